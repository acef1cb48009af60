//! How a game begins: from moves that are given, and by Swap2.

use noughts_engine::{self as engine, Cell, Game, Variant};
use noughts_protocol::{Choice, Opening, Refusal};

use crate::position::mark;

const CHOICES: [(Choice, engine::Choice); 3] = [
    (Choice::X, engine::Choice::Side(engine::Mark::X)),
    (Choice::O, engine::Choice::Side(engine::Mark::O)),
    (Choice::PlaceTwo, engine::Choice::PlaceTwo),
];

/// The game that starts from the `moves` of a `create`, which must leave something to play.
pub fn read_start(variant: Variant, moves: &[u64]) -> Result<Game, Refusal> {
    let refusal = |cause: String| Refusal::bad_request(format!("moves: {cause}"));
    let cell = |&cell: &u64| {
        Cell::try_from(cell).map_err(|_| refusal(format!("cell {cell} is off the board")))
    };
    let cells: Vec<Cell> = moves.iter().map(cell).collect::<Result<_, _>>()?;
    let game = Game::starting_from(variant, &cells).map_err(|cause| refusal(cause.to_string()))?;
    game.to_act().map(|_| game).ok_or_else(|| refusal("the game is over".to_owned()))
}

/// The engine's word for a choice.
pub fn read_choice(choice: Choice) -> Result<engine::Choice, Refusal> {
    let known = CHOICES.iter().find(|(word, _)| *word == choice).map(|&(_, known)| known);
    known.ok_or_else(|| Refusal::bad_request("choice: expected x, o or place_two"))
}

/// The protocol's word for a choice.
pub fn choice(choice: engine::Choice) -> Choice {
    CHOICES.iter().find(|(_, known)| *known == choice).map_or(Choice::Unknown, |&(word, _)| word)
}

/// The `choices` of a state in which somebody is to act.
pub fn choices(game: &Game) -> Option<Vec<Choice>> {
    (!game.choices().is_empty()).then(|| words(game.choices()))
}

/// The `opening` of a state. Unless somebody is to act, nothing is being placed.
pub fn opening(game: &Game, is_playing: bool) -> Option<Opening> {
    game.has_opening().then(|| {
        let placing = game.to_place().filter(|_| is_playing).map(mark).collect();
        let opening = Opening::builder().placing(placing).chosen(words(game.chosen()));
        opening.exchanged(game.is_exchanged()).build()
    })
}

fn words(choices: &[engine::Choice]) -> Vec<Choice> {
    choices.iter().copied().map(choice).collect()
}
