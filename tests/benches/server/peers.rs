//! The comparison with the floor and the peers.

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

use crate::contender::{Contender, Running, earlier_build};
use crate::load::{self, AT_ONCE};
use crate::{bare_commit, chart, figure, median, middle_half, print_heading, with_spread};

const STEADY_RATE: u32 = 1000;

#[derive(Parser)]
pub(crate) struct Options {
    /// Runs these beside the floor [default: all]
    #[arg(long, value_delimiter = ',')]
    only: Vec<Contender>,
    /// Measures these [default: all]
    #[arg(long, value_delimiter = ',')]
    rows: Vec<Row>,
    /// Each figure is the median of this many rounds
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    rounds: u16,
    /// Draws the figures in this SVG file, relative to the repository
    #[arg(long)]
    chart: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Row {
    Games,
    Moves,
    /// Two rows: CPU and latency
    Steady,
    Spectators,
    Memory,
}

/// A row's figure in each round, for each contender, the floor first.
pub(crate) type Figures = Vec<(Contender, Vec<f64>)>;

impl Row {
    fn titles(self) -> &'static [&'static str] {
        match self {
            Row::Games => &["CPU µs per move, 500 games on new connections"],
            Row::Moves => &["CPU µs per move, saturated"],
            Row::Steady => &[
                "CPU µs per move, at 1,000 moves/s",
                "Median ms to the opponent, at 1,000 moves/s",
            ],
            Row::Spectators => &["CPU µs per update to 1,000 spectators"],
            Row::Memory => &["RSS KiB per seated player, at 5,000"],
        }
    }

    /// Unmeasured rounds, in which Node compiles its hot code.
    fn warm_ups(self) -> u16 {
        if self == Row::Memory { 0 } else { 3 }
    }

    /// A figure for each title.
    async fn sample(self, server: &mut Running) -> Vec<f64> {
        match self {
            Row::Games => vec![load::whole_games(server, AT_ONCE).await],
            Row::Moves => vec![load::moves_only(server, AT_ONCE).await],
            Row::Steady => load::steady_moves(server, STEADY_RATE).await.into(),
            Row::Spectators => vec![load::spectators(server, 1000).await],
            Row::Memory => vec![load::memory(&mut server.contender.start(), 5000).await],
        }
    }

    /// The contenders take turns within each round, so that a busy spell falls on all alike.
    async fn measure(self, contenders: &[Contender], rounds: u16) -> Vec<(&'static str, Figures)> {
        let mut servers = Vec::from_iter(contenders.iter().map(|contender| contender.start()));
        let blank = Figures::from_iter(contenders.iter().map(|&contender| (contender, Vec::new())));
        let mut rows = Vec::from_iter(self.titles().iter().map(|&title| (title, blank.clone())));
        eprintln!("{}", self.titles().join("; "));
        for round in 0..self.warm_ups() + rounds {
            let counts = round >= self.warm_ups();
            eprint!("  {}:", if counts { "measure" } else { "warm-up" });
            for (index, server) in servers.iter_mut().enumerate() {
                eprint!("  {}", server.contender.name());
                for ((_, figures), sample) in rows.iter_mut().zip(self.sample(server).await) {
                    eprint!(" {}", figure(sample));
                    figures[index].1.extend(counts.then_some(sample));
                }
            }
            eprintln!();
        }
        rows
    }
}

pub(crate) async fn run(options: Options) {
    let mut contenders = Contender::value_variants().to_vec();
    contenders
        .retain(|c| *c == Contender::Floor || options.only.is_empty() || options.only.contains(c));
    contenders.retain(|c| *c != Contender::Earlier || earlier_build().is_some());
    let rows = if options.rows.is_empty() { Row::value_variants() } else { &options.rows };
    let mut results = Vec::new();
    for &row in rows {
        results.extend(row.measure(&contenders, options.rounds).await);
    }

    let names = contenders.iter().map(|contender| contender.name());
    print_heading(&Vec::from_iter(
        ["Figure (its ratio to the floor, and that ratio's middle half)"].into_iter().chain(names),
    ));
    for (title, figures) in &results {
        let floor = &figures[0].1;
        let cells: String = figures[1..].iter().map(|(_, rounds)| cell(rounds, floor)).collect();
        println!("| {title} | {} |{cells}", with_spread(floor));
    }
    if rows.contains(&Row::Steady) {
        println!("\n{}", bare_commit::describe(STEADY_RATE, options.rounds));
    }
    if let Some(file) = options.chart {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        std::fs::write(repository.join(file), chart::draw(&results)).expect("a writable chart");
    }
}

/// Each round is compared with the floor's own round, which ran just before it.
fn cell(rounds: &[f64], floor: &[f64]) -> String {
    let ratios = Vec::from_iter(rounds.iter().zip(floor).map(|(value, floor)| value / floor));
    let (ratio, [low, high]) = (median(&ratios), middle_half(&ratios));
    let spread = if ratios.len() > 1 { format!(", {low:.2} to {high:.2}") } else { String::new() };
    format!(" {} ({ratio:.2}x{spread}) |", figure(median(rounds)))
}
