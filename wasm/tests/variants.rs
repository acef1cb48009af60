//! Generates what the client knows of the variants without asking the engine, and fails when the
//! committed file is stale. `NOUGHTS_REGENERATE=1 cargo test --workspace --test variants` rewrites it.

use noughts_engine::{Game, Mark, Variant};

const FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../client-web/assets/core/engine-facts.js");

fn plain_boards() -> Vec<Variant> {
    (0..=u8::MAX).filter_map(|side| format!("mnk:{side},{side},3").parse().ok()).collect()
}

fn generate() -> String {
    let sizes =
        |it: Variant| format!("  [\"{it}\", [{}, {}, {}]],\n", it.width(), it.height(), it.run());
    let (sizes, boards) = (String::from_iter(Variant::named().map(sizes)), plain_boards());
    let (smallest, largest) = (boards[0], boards[boards.len() - 1]);
    let (shortest, longest) = (smallest.width(), largest.width());
    let columns = String::from_iter(largest.column_labels());
    let rows = Vec::from_iter(largest.row_labels().map(|row| row.to_string())).join(", ");
    let with_opening = Variant::named().filter(|&it| Game::new(it).has_opening());
    let with_opening = Vec::from_iter(with_opening.map(|it| it.to_string()));
    let first = if Game::new(largest).to_act() == Some(Mark::X) { "x" } else { "o" };
    format!(
        "// Generated from the engine by wasm/tests/variants.rs.

/** Width, height, and how many in a row win. */
export const NAMED_SIZES = new Map([
{sizes}]);
export const SHORTEST_SIDE = {shortest};
export const LONGEST_SIDE = {longest};
/** From the left. A narrower board has the first ones. */
export const COLUMN_LABELS = \"{columns}\";
/** From the top. A lower board has the last ones. */
export const ROW_LABELS = [{rows}];
/** Who starts every game, on any cell. */
export const FIRST_TO_MOVE = \"{first}\";
/** Those in which a game is more than its moves, since it begins with a choice of sides. */
export const WITH_OPENING = {with_opening:?};
"
    )
}

#[test]
fn the_committed_facts_are_current() {
    if std::env::var_os("NOUGHTS_REGENERATE").is_some() {
        std::fs::write(FILE, generate()).unwrap();
    }
    let committed = std::fs::read_to_string(FILE).unwrap();
    assert!(committed == generate(), "{FILE} is stale: see the top of {}", file!());
}

#[test]
fn what_they_say_of_every_board_is_so() {
    let boards = plain_boards();
    let largest = boards[boards.len() - 1];
    let (columns, rows) =
        (Vec::from_iter(largest.column_labels()), Vec::from_iter(largest.row_labels()));
    for variant in Variant::named().chain(boards) {
        let (game, width, height) = (Game::new(variant), variant.width(), variant.height());
        assert_eq!(game.to_act(), Game::new(largest).to_act());
        assert_eq!(game.legal(), Vec::from_iter(0..width * height));
        for cell in game.legal() {
            let row = rows[rows.len() - usize::from(height - cell / width)];
            let name = format!("{}{row}", columns[usize::from(cell % width)]);
            assert_eq!(variant.cell_name(cell), Some(name));
        }
    }
}
