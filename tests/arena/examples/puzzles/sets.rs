//! The graded sets, and the file that holds them.

use noughts_engine::puzzle::Attack;
use noughts_engine::{Game, Variant};

pub(crate) struct Set {
    pub variant: Variant,
    /// In five in a row, how its puzzles are won. Those won by threats have no win by fours.
    pub attack: Option<Attack>,
    /// How many moves the solver makes.
    pub win_in: u32,
    pub size: usize,
    pub puzzles: Vec<Puzzle>,
}

pub(crate) struct Puzzle {
    pub id: String,
    pub game: Game,
}

/// Empty sets, from the easiest of each variant up. 3x3 has few wins in three to find.
pub(crate) fn wanted() -> Vec<Set> {
    [
        (Variant::CLASSIC, None, 1..=3, 40),
        (Variant::ULTIMATE, None, 1..=6, 85),
        (Variant::GOMOKU, Some(Attack::Fours), 1..=4, 50),
        (Variant::GOMOKU, Some(Attack::Fours), 5..=6, 30),
        (Variant::GOMOKU, Some(Attack::Threats), 3..=6, 50),
    ]
    .into_iter()
    .flat_map(|(variant, attack, lengths, size)| {
        lengths.map(move |win_in| Set { variant, attack, win_in, size, puzzles: Vec::new() })
    })
    .collect()
}

impl Set {
    pub(crate) fn is_full(&self) -> bool {
        self.puzzles.len() >= self.size
    }

    pub(crate) fn id(&self) -> String {
        let kind = self.kind().map(|kind| format!("-{kind}")).unwrap_or_default();
        format!("{}{kind}-{}", self.variant, self.win_in)
    }

    fn kind(&self) -> Option<&'static str> {
        self.attack.map(|attack| if attack == Attack::Fours { "fours" } else { "threats" })
    }

    /// Emptier boards come first: they are easier to read.
    fn json(&self) -> String {
        let mut puzzles: Vec<&Puzzle> = self.puzzles.iter().collect();
        puzzles.sort_by_key(|puzzle| puzzle.game.moves().len());
        let lines: Vec<String> = puzzles.iter().map(|puzzle| puzzle.json()).collect();
        let kind = self.kind().map_or("null".to_owned(), |kind| format!("\"{kind}\""));
        let (id, Set { variant, win_in, .. }, lines) = (self.id(), self, lines.join(",\n"));
        format!(
            "{{\"id\":\"{id}\",\"variant\":\"{variant}\",\"kind\":{kind},\"win_in\":{win_in},\
             \"puzzles\":[\n{lines}\n]}}"
        )
    }
}

impl Puzzle {
    fn json(&self) -> String {
        let name = |&cell| self.game.variant().cell_name(cell);
        let moves: String = self.game.moves().iter().filter_map(name).collect();
        format!("[\"{}\",\"{moves}\"]", self.id)
    }
}

/// One line for each puzzle, so that a change to the file can be read.
pub(crate) fn json(sets: &[Set]) -> String {
    let sets: Vec<String> =
        sets.iter().filter(|set| !set.puzzles.is_empty()).map(Set::json).collect();
    format!("{{\"sets\":[\n{}\n]}}", sets.join(",\n"))
}
