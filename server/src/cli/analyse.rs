//! `noughts analyse`: the engine's view of a position, in a terminal.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use noughts_engine::{
    Analysis, Budget, Game, MAX_RECORD_BYTES, Proof, ScoredMove, Searcher, Variant, Verdict,
};

const TABLE_BYTES: usize = 256 << 20;
const PROGRESS_EVERY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct Flags {
    /// A saved game: a move list, SGF, .psq or JSON. - reads standard input.
    #[arg(conflicts_with = "moves")]
    file: Option<PathBuf>,
    /// classic, ultimate, gomoku, standard, swap2, renju or mnk:W,H,K [default: the file's, or classic]
    #[arg(long)]
    variant: Option<Variant>,
    /// The cells played so far: names such as b2 a3 c1, or numbers from 0 at the top left
    #[arg(long, num_args = 1.., value_name = "CELLS")]
    moves: Vec<String>,
    /// The longest to search; it ends sooner once every move is proved
    #[arg(long, default_value_t = 5_000, value_name = "MS")]
    time_ms: u64,
    /// How many of the best moves to list
    #[arg(long, default_value_t = 10, value_name = "COUNT")]
    top: usize,
}

pub(super) fn run(flags: &Flags) -> anyhow::Result<()> {
    let game = match &flags.file {
        Some(file) => open(file, flags.variant).with_context(|| file.display().to_string())?,
        None => Game::read(flags.variant.unwrap_or(Variant::CLASSIC), &flags.moves.join(" "))?,
    };
    let mut progress = Progress::start(Duration::from_millis(flags.time_ms));
    let analysis = Searcher::new(TABLE_BYTES).analyse(&game, &mut progress);
    progress.bar.finish_and_clear();
    let analysis = analysis.context("the game is over")?;
    match print(&mut io::stdout().lock(), &game, &analysis, flags.top) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => Ok(printed?),
    }
}

/// A finished game is taken up before its last move, since nothing is left to analyse after it.
fn open(file: &Path, variant: Option<Variant>) -> anyhow::Result<Game> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut record = Vec::new();
    source.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut record)?;
    let game = Game::from_record(&record, variant)?;
    let kept = game.moves().len() - usize::from(game.outcome().is_some());
    Ok(Game::from_moves(game.variant(), &game.moves()[..kept])?)
}

fn print(out: &mut impl Write, game: &Game, analysis: &Analysis, top: usize) -> io::Result<()> {
    let variant = game.variant();
    let name = |cell| variant.cell_name(cell).unwrap_or_default();
    writeln!(out, "{variant}, {:?} to move\n", game.turn())?;
    let board: Vec<String> = game.board().chars().map(String::from).collect();
    for (row, number) in board.chunks(variant.width().into()).zip(variant.row_labels()) {
        writeln!(out, "{number:>2}  {}", row.join(" "))?;
    }
    let columns: Vec<String> = variant.column_labels().map(String::from).collect();
    writeln!(out, "    {}\n\nmove  cell  worth", columns.join(" "))?;
    for scored in analysis.moves.iter().take(top) {
        writeln!(out, "{:<4}  {:>4}  {}", name(scored.cell), scored.cell, worth(scored))?;
    }
    let line: Vec<String> = analysis.line.iter().map(|&cell| name(cell)).collect();
    writeln!(out, "\nbest line: {}\n{}", line.join(" "), effort(analysis))
}

fn worth(scored: &ScoredMove) -> String {
    match scored.proof {
        Some(Proof { verdict: Verdict::Win, plies: Some(plies), .. }) => format!("win in {plies}"),
        Some(Proof { verdict: Verdict::Loss, plies: Some(plies), .. }) => {
            format!("loss in {plies}")
        }
        Some(_) => "draw".to_owned(),
        None => format!("{:+} (estimate)", scored.score),
    }
}

fn effort(analysis: &Analysis) -> String {
    let proved = analysis.moves.iter().filter(|scored| scored.proof.is_some()).count();
    let (depth, nodes, legal) = (analysis.depth, HumanCount(analysis.nodes), analysis.moves.len());
    format!("depth {depth}, {nodes} positions, {proved} of {legal} moves proved")
}

/// A time limit that shows how the search is going: as a bar, or as lines if nobody watches.
struct Progress {
    started: Instant,
    limit: Duration,
    next_update: Duration,
    bar: ProgressBar,
}

impl Progress {
    fn start(limit: Duration) -> Progress {
        let style = ProgressStyle::with_template("{bar:16} {pos}/{len} s  {wide_msg}");
        let bar =
            ProgressBar::new(limit.as_secs()).with_style(style.expect("the template is valid"));
        Progress { started: Instant::now(), limit, next_update: PROGRESS_EVERY, bar }
    }
}

impl Budget for Progress {
    fn spent(&mut self) -> f32 {
        let elapsed = self.started.elapsed();
        if elapsed >= self.limit {
            return 1.0;
        }
        if elapsed >= self.next_update {
            self.next_update = elapsed + PROGRESS_EVERY;
            self.bar.set_position(elapsed.as_secs());
            if self.bar.is_hidden() {
                let _ = writeln!(io::stderr(), "{} s: {}", elapsed.as_secs(), self.bar.message());
            }
        }
        elapsed.div_duration_f32(self.limit)
    }

    fn report(&mut self, analysis: &Analysis) {
        let (best, worth) = (analysis.best, worth(&analysis.moves[0]));
        self.bar.set_message(format!("cell {best}, {worth}; {}", effort(analysis)));
    }
}
