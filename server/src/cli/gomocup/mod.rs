//! `noughts gomocup`: the bot on standard input and output, for Gomoku match managers.

mod brain;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};

use noughts_engine::Strength;

use self::brain::Brain;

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
    let mut follows_unknown = false;
    while let Some(line) = lines.next() {
        // An unknown command may begin a block of points, and has had its one answer.
        if follows_unknown && (line == "DONE" || !line.starts_with(char::is_alphabetic)) {
            follows_unknown = line != "DONE";
            continue;
        }
        follows_unknown = false;
        let mut block = || Vec::from_iter(lines.by_ref().take_while(|line| line != "DONE"));
        let (command, argument) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        let answer = match command {
            "END" => break,
            "INFO" => {
                brain.note(argument.trim());
                continue;
            }
            "ABOUT" => Ok(format!("name=\"Noughts\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            "START" | "RECTSTART" => brain.start(argument),
            "RESTART" => brain.restart(),
            "BEGIN" => brain.begin(),
            "TURN" => brain.turn(argument),
            "BOARD" => brain.board(&block()),
            "SWAP2BOARD" => brain.swap2(&block()),
            "TAKEBACK" => brain.take_back(argument),
            _ => {
                follows_unknown = true;
                Ok("UNKNOWN command".to_owned())
            }
        };
        writeln!(output, "{}", answer.unwrap_or_else(|error| format!("ERROR {error:#}")))?;
        output.flush()?;
    }
    Ok(())
}
