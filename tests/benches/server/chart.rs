//! The comparison as bars, one panel to a row.

use crate::contender::Contender;
use crate::peers::Figures;
use crate::{figure, median};

const PANEL_WIDTH: usize = 400;
const LONGEST_BAR: f64 = 230.0;
const LINE: usize = 22;

pub(crate) fn draw(results: &[(&str, Figures)]) -> String {
    let panel_height = (results[0].1.len() + 2) * LINE;
    let (width, height) = (2 * PANEL_WIDTH, results.len().div_ceil(2) * panel_height + LINE / 2);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
         font-family='system-ui, sans-serif' font-size='13' fill='#222'>\n\
         <title>Noughts beside the floor and its peers. Shorter bars are better.</title>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n"
    );
    for (index, (title, figures)) in results.iter().enumerate() {
        let (x, y) = (index % 2 * PANEL_WIDTH + 16, index / 2 * panel_height + 28);
        svg += &format!("<g transform='translate({x} {y})'>\n{}</g>\n", panel(title, figures));
    }
    svg + "</svg>\n"
}

fn panel(title: &str, figures: &Figures) -> String {
    let figures = Vec::from_iter(figures.iter().map(|(who, rounds)| (*who, median(rounds))));
    let largest = figures.iter().map(|(_, value)| *value).fold(0.0, f64::max);
    let mut svg = format!("<text font-weight='600'>{title}</text>\n");
    for (index, &(contender, value)) in figures.iter().enumerate() {
        let (y, length) = ((index + 1) * LINE, value / largest * LONGEST_BAR);
        let colour = if contender == Contender::Noughts { "#1f6feb" } else { "#b6bcc4" };
        svg += &format!(
            "<text y='{y}'>{}</text>\
             <rect x='96' y='{}' width='{length:.1}' height='15' fill='{colour}'/>\
             <text x='{:.1}' y='{y}'>{}</text>\n",
            contender.name(),
            y - 12,
            102.0 + length,
            figure(value),
        );
    }
    svg
}
