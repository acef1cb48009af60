//! Another program as a player, spoken to in the Gomocup protocol.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use noughts_engine::{Cell, Game, Variant};

use crate::{Error, Player};

/// How many seconds an engine may stay silent beyond its time for a move.
const PATIENCE_S: u64 = 30;
/// How many times a second an engine is asked whether it is listening.
const CALLS_PER_S: u32 = 10;

/// A running engine. It is ended when dropped.
#[derive(Debug)]
pub struct OutsideEngine {
    child: Child,
    input: ChildStdin,
    output: Receiver<String>,
    turn_time: Duration,
    started: bool,
    /// Whether it knows this game up to the opponent's last move.
    in_step: bool,
}

impl OutsideEngine {
    /// Starts the engine at `path`, which will be told that it has `turn_time` for each move.
    pub fn launch(path: &Path, turn_time: Duration) -> Result<OutsideEngine, Error> {
        let mut child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = child.stdin.take().expect("stdin is piped");
        let lines = BufReader::new(child.stdout.take().expect("stdout is piped")).split(b'\n');
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let text = |line: Vec<u8>| String::from_utf8_lossy(&line).trim().to_owned();
            lines.map_while(Result::ok).try_for_each(|line| sender.send(text(line)))
        });
        Ok(OutsideEngine { child, input, output, turn_time, started: false, in_step: false })
    }

    /// Waits for an answer to `ABOUT`, since Rapfi drops a command that follows its move too closely.
    fn get_attention(&mut self) -> Result<(), Error> {
        for _ in 0..PATIENCE_S * u64::from(CALLS_PER_S) {
            self.input.write_all(b"ABOUT\n")?;
            let next_line = || self.output.recv_timeout(Duration::from_secs(1) / CALLS_PER_S).ok();
            if std::iter::from_fn(next_line).any(|line| line.contains("name=") || is_answer(&line))
            {
                return Ok(());
            }
        }
        Err(Error::Silent)
    }

    fn ask(&mut self, command: &str) -> Result<String, Error> {
        if self.started {
            self.get_attention()?;
        }
        self.input.write_all(format!("{command}\n").as_bytes())?;
        // Counted in ticks, so that a match may be suspended and resumed.
        let mut ticks_left = PATIENCE_S + self.turn_time.as_secs();
        loop {
            match self.output.recv_timeout(Duration::from_secs(1)) {
                Ok(line) if is_answer(&line) => return Ok(line),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) if ticks_left > 0 => ticks_left -= 1,
                Err(_) => return Err(Error::Silent),
            }
        }
    }
}

/// Engines print more than the protocol allows, so all but its answers is passed over.
fn is_answer(line: &str) -> bool {
    line.starts_with(|first: char| first.is_ascii_digit())
        || ["OK", "ERROR", "UNKNOWN"].iter().any(|word| line.starts_with(word))
}

impl Player for OutsideEngine {
    fn start(&mut self, opening: &Game) -> Result<(), Error> {
        let command = match (opening.variant().width(), opening.variant().height()) {
            (width, height) if width == height => format!("START {width}"),
            (width, height) => format!("RECTSTART {width},{height}"),
        };
        // RESTART is optional: an engine that does not know it is started again.
        if !self.started || self.ask("RESTART")? != "OK" {
            let answer = self.ask(&command)?;
            if answer != "OK" {
                return Err(Error::Refused(answer));
            }
        }
        (self.started, self.in_step) = (true, false);
        let turn_ms = self.turn_time.as_millis();
        // Some engines misread 0, the protocol's "no limit", so the match gets a day.
        let limits = "INFO timeout_match 86400000\nINFO time_left 86400000";
        let rule = match opening.variant() {
            Variant::STANDARD | Variant::SWAP2 => 1,
            Variant::RENJU => 4,
            _ => 0,
        };
        Ok(writeln!(self.input, "INFO rule {rule}\nINFO timeout_turn {turn_ms}\n{limits}")?)
    }

    fn choose(&mut self, game: &Game) -> Result<Cell, Error> {
        let variant = game.variant();
        let point = |cell: Cell| {
            let (x, y) = variant.column_and_row(cell).expect("a game's moves are on its board");
            format!("{x},{y}")
        };
        let command = match game.moves() {
            [] => "BEGIN".to_owned(),
            [.., last] if self.in_step => format!("TURN {}", point(*last)),
            moves => {
                let owner = |cell| if game.mark_at(cell) == Some(game.turn()) { 1 } else { 2 };
                let stone = |&cell| format!("{},{}\n", point(cell), owner(cell));
                format!("BOARD\n{}DONE", moves.iter().map(stone).collect::<String>())
            }
        };
        self.in_step = true;
        let answer = self.ask(&command)?;
        let number = |text: &str| text.trim().parse::<u8>().ok();
        let cell =
            answer.split_once(',').and_then(|(x, y)| variant.cell_at(number(x)?, number(y)?));
        cell.ok_or(Error::Refused(answer))
    }
}

impl Drop for OutsideEngine {
    fn drop(&mut self) {
        // It may have exited already, which is all that these ask for.
        let _ = writeln!(self.input, "END");
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
