//! `noughts gomocup`: the bot on standard input and output, for Gomoku match managers.

use std::io::{self, BufRead, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use noughts_engine::{Cell, Game, Level, Searcher, Strength, Variant};

const TABLE_BYTES: usize = 32 << 20;
const DEFAULT_TURN_MS: u64 = 1_000;
/// The share of the match's remaining time that one move may take.
const MOVES_TO_BUDGET_FOR: u64 = 15;
/// The share of a move's time that is used, so that the answer arrives within it.
const SAFETY: f32 = 0.95;

#[derive(clap::Args)]
pub(super) struct Flags {
    /// The bot's step on the ladder, from 1 to 8
    #[arg(long, default_value_t = Strength::STRONGEST, value_name = "STEP")]
    strength: Strength,
}

pub(super) fn run(flags: &Flags) -> anyhow::Result<()> {
    Ok(converse(flags.strength, io::stdin().lock(), io::stdout().lock())?)
}

fn converse(strength: Strength, input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let text = |line: Vec<u8>| {
        String::from_utf8_lossy(&line).replace('\u{feff}', "").trim().to_uppercase()
    };
    let mut lines =
        input.split(b'\n').map_while(Result::ok).map(text).filter(|line| !line.is_empty());
    let mut brain = Brain::new(strength);
    while let Some(line) = lines.next() {
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let answer = match command {
            "END" => break,
            "INFO" => {
                brain.note(argument.trim());
                continue;
            }
            "ABOUT" => Ok(format!("name=\"Noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            "START" => brain.start(&format!("{argument},{argument}")),
            "RECTSTART" => brain.start(argument),
            "RESTART" => brain.restart(),
            "BEGIN" => brain.think(Stones::default()),
            "TURN" => brain.turn(argument),
            "BOARD" => brain.board(lines.by_ref().take_while(|line| line != "DONE").collect()),
            "TAKEBACK" => brain.take_back(argument),
            _ => Ok("UNKNOWN command".to_owned()),
        };
        writeln!(output, "{}", answer.unwrap_or_else(|error| format!("ERROR {error:#}")))?;
        output.flush()?;
    }
    Ok(())
}

/// The protocol tells whose each stone is, but not in which order they were played.
#[derive(Clone, Default)]
struct Stones {
    own: Vec<Cell>,
    other: Vec<Cell>,
}

struct Brain {
    searcher: Searcher,
    strength: Strength,
    variant: Option<Variant>,
    stones: Stones,
    turn_ms: u64,
    /// What is left of the match's time, if it is limited.
    match_ms: Option<u64>,
    unlimited_match: bool,
    /// As the protocol numbers them.
    rule: u64,
}

impl Brain {
    fn new(strength: Strength) -> Brain {
        Brain {
            searcher: Searcher::new(TABLE_BYTES),
            strength,
            variant: None,
            stones: Stones::default(),
            turn_ms: DEFAULT_TURN_MS,
            match_ms: None,
            unlimited_match: false,
            rule: 0,
        }
    }

    /// `INFO` gets no answer, so what is not understood is passed over.
    fn note(&mut self, setting: &str) {
        let (key, value) = setting.split_once(char::is_whitespace).unwrap_or_default();
        // A manager may report time that has been overdrawn.
        let Ok(value) = value.trim().parse().map(|value: i64| value.max(0) as u64) else { return };
        match key {
            "TIMEOUT_TURN" => self.turn_ms = value,
            "TIMEOUT_MATCH" => (self.match_ms, self.unlimited_match) = (Some(value), value == 0),
            "TIME_LEFT" => self.match_ms = Some(value),
            "MAX_MEMORY" if value > 0 && value / 2 < TABLE_BYTES as u64 => {
                self.searcher = Searcher::new(value as usize / 2);
            }
            "RULE" => self.rule = value,
            _ => {}
        }
    }

    fn start(&mut self, size: &str) -> anyhow::Result<String> {
        let variant =
            format!("mnk:{size},5").parse().ok().context("sizes from 5 to 15 are played")?;
        self.variant = Some(variant);
        // The engine builds its tables on first use, which should not count against a move.
        for variant in [variant, Variant::STANDARD] {
            self.searcher.choose(&Game::new(variant), Level::Expert, 0, &mut || 1.0);
        }
        self.restart()
    }

    fn restart(&mut self) -> anyhow::Result<String> {
        self.variant()?;
        self.stones = Stones::default();
        Ok("OK".to_owned())
    }

    fn turn(&mut self, point: &str) -> anyhow::Result<String> {
        let mut stones = self.stones.clone();
        stones.other.push(self.cell(point)?);
        self.think(stones)
    }

    fn board(&mut self, lines: Vec<String>) -> anyhow::Result<String> {
        let mut stones = Stones::default();
        for line in lines {
            match line.rsplit_once(',').map(|(point, owner)| (point, owner.trim())) {
                Some((point, "1")) => stones.own.push(self.cell(point)?),
                Some((point, "2")) => stones.other.push(self.cell(point)?),
                _ => bail!("a stone is X,Y,1 for the engine's or X,Y,2 for the opponent's"),
            }
        }
        self.think(stones)
    }

    fn take_back(&mut self, point: &str) -> anyhow::Result<String> {
        let cell = self.cell(point)?;
        let Stones { own, other } = &mut self.stones;
        let side = [own, other].into_iter().find(|side| side.contains(&cell));
        side.context("there is no stone there")?.retain(|&stone| stone != cell);
        Ok("OK".to_owned())
    }

    /// Answers `stones` with a move, and keeps them only if it can.
    fn think(&mut self, mut stones: Stones) -> anyhow::Result<String> {
        let started = Instant::now();
        let game = Game::from_stones(self.ruled_variant()?, &stones.own, &stones.other)?;
        let share =
            self.match_ms.filter(|_| !self.unlimited_match).map(|ms| ms / MOVES_TO_BUDGET_FOR);
        let time = Duration::from_millis(self.turn_ms.min(share.unwrap_or(u64::MAX)).max(1));
        let mut budget = || started.elapsed().div_duration_f32(time) / SAFETY;
        let cell =
            self.searcher.choose_as(&game, self.strength.into(), rand::random(), &mut budget);
        let cell = cell.context("the game is over")?;
        let (x, y) = game.variant().column_and_row(cell).expect("the bot plays on the board");
        stones.own.push(cell);
        self.stones = stones;
        Ok(format!("{x},{y}"))
    }

    fn variant(&self) -> anyhow::Result<Variant> {
        self.variant.context("START comes first")
    }

    fn ruled_variant(&self) -> anyhow::Result<Variant> {
        match (self.rule, self.variant()?) {
            (0, variant) => Ok(variant),
            (1, Variant::GOMOKU) => Ok(Variant::STANDARD),
            (4, Variant::GOMOKU) => Ok(Variant::RENJU),
            _ => bail!("only rule 0 is played, and rules 1 and 4 on 15x15"),
        }
    }

    fn cell(&self, point: &str) -> anyhow::Result<Cell> {
        let variant = self.variant()?;
        let number = |text: &str| text.trim().parse().ok();
        let cell = point.split_once(',').and_then(|(x, y)| variant.cell_at(number(x)?, number(y)?));
        let (right, bottom) = (variant.width() - 1, variant.height() - 1);
        cell.with_context(|| format!("a point is X,Y from 0,0 to {right},{bottom}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(commands: &str) -> Vec<String> {
        answers_at(Strength::STRONGEST, commands)
    }

    fn answers_at(strength: Strength, commands: &str) -> Vec<String> {
        let mut output = Vec::new();
        converse(strength, format!("INFO timeout_turn 0\n{commands}").as_bytes(), &mut output)
            .unwrap();
        String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
    }

    /// The engine has four in the top row, and the opponent four in the second.
    const RACE: &str = "BOARD\n0,1,2\n1,1,2\n2,1,2\n3,1,2\n0,0,1\n1,0,1\n2,0,1\n3,0,1\nDONE\n";

    #[test]
    fn it_wins_blocks_and_takes_back_whatever_the_order_of_the_stones() {
        let commands = format!(
            "\u{feff}rectstart 9, 7\r\n\r\n{RACE}TAKEBACK 4,0\nTAKEBACK 3,0\nTAKEBACK 3,1\nturn 4,1\nEND\nABOUT\n"
        );
        assert_eq!(answers(&commands), ["OK", "4,0", "OK", "OK", "OK", "3,1"]);
    }

    #[test]
    fn only_a_weak_step_ever_overlooks_a_four() {
        let four = "BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n7,7,1\n7,9,1\n9,8,1\nDONE\n";
        let always_blocks = |step: &str| {
            let answers =
                answers_at(step.parse().unwrap(), &format!("START 15\n{}", four.repeat(400)));
            answers[1..].iter().all(|answer| answer == "4,0")
        };
        assert_eq!(["1", "3"].map(always_blocks), [false, true]);
    }

    #[test]
    fn six_in_a_row_is_made_only_where_it_wins() {
        // The engine can make six at 3,0, or else must block at 4,9.
        let own = [0, 1, 2, 4, 5].map(|x| format!("{x},0,1\n")).concat();
        let other = [0, 1, 2, 3, 9].map(|x| format!("{x},9,2\n")).concat();
        let answer =
            |rule| answers(&format!("START 15\nINFO rule {rule}\nBOARD\n{own}{other}DONE\n"));
        assert_eq!([0, 1, 4].map(|rule| answer(rule).remove(1)), ["3,0", "4,9", "4,9"]);
    }

    #[test]
    fn a_bad_command_is_refused_with_its_cause_and_changes_nothing() {
        let setup = format!("START 15\n{RACE}TAKEBACK 4,0\nTAKEBACK 3,1\n");
        for (command, cause) in [
            ("START 20", "ERROR sizes from 5 to 15 are played"),
            ("TURN 15,0", "ERROR a point is X,Y from 0,0 to 14,14"),
            ("TURN 0,0", "ERROR cell 0 is taken"),
            ("TAKEBACK 9,9", "ERROR there is no stone there"),
            ("BOARD\n1,1,3\n2,2,1\nDONE", "ERROR a stone is X,Y,1"),
            ("BOARD\n1,1,1\nDONE", "ERROR the opponent must have as many stones"),
            ("INFO rule 8\nTURN 9,9\nINFO rule 0", "ERROR only rule 0 is played"),
            ("SWAP2BOARD", "UNKNOWN"),
        ] {
            let answers = answers(&format!("{setup}{command}\nTURN 9,9\n"));
            assert!(answers[4].starts_with(cause), "{command}: {answers:?}");
            assert_eq!(answers[5..], ["4,0"], "{command}");
        }
        assert_eq!(answers("BEGIN\n"), ["ERROR START comes first"]);
    }
}
