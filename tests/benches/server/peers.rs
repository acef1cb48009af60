//! The comparison with the floor and the peers.

use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum};

use crate::contender::{Contender, Running};
use crate::load::{self, AT_ONCE};
use crate::{chart, figure, median, print_heading};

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
pub(crate) enum Row {
    Games,
    Moves,
    Spectators,
    Memory,
    Latency,
}

/// A row's figure for each contender, the floor first.
pub(crate) type Figures = Vec<(Contender, f64)>;

impl Row {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Row::Games => "CPU µs per move, 500 games on new connections",
            Row::Moves => "CPU µs per move, moves only",
            Row::Spectators => "CPU µs per update to 1,000 spectators",
            Row::Memory => "RSS KiB per seated player, at 5,000",
            Row::Latency => "Median ms to the opponent, at 1,000 moves/s",
        }
    }

    /// Unmeasured rounds, in which Node compiles its hot code.
    fn warm_ups(self) -> u16 {
        match self {
            Row::Games | Row::Moves | Row::Spectators => 3,
            Row::Latency => 1,
            Row::Memory => 0,
        }
    }

    async fn sample(self, server: &mut Running) -> f64 {
        match self {
            Row::Games => load::whole_games(server, AT_ONCE).await,
            Row::Moves => load::moves_only(server, AT_ONCE).await,
            Row::Spectators => load::spectators(server, 1000).await,
            Row::Memory => load::memory(&mut server.venue.contender.start(), 5000).await,
            Row::Latency => {
                let pairs = load::seat_pairs(server.venue, 250).await;
                server.meter.settled_cpu_us().await;
                median(&load::latencies(pairs, 1000).await)
            }
        }
    }

    /// The contenders take turns within each round, so that a busy spell falls on all alike.
    async fn measure(self, contenders: &[Contender], rounds: u16) -> Figures {
        // Memory barely varies, and each round of it needs a new process.
        let rounds = if self == Row::Memory { 1 } else { rounds };
        let mut servers: Vec<_> = contenders.iter().map(|c| (c.start(), Vec::new())).collect();
        eprintln!("{}", self.title());
        for round in 0..self.warm_ups() + rounds {
            eprint!("  {}:", if round < self.warm_ups() { "warm-up" } else { "measure" });
            for (server, samples) in &mut servers {
                let sample = self.sample(server).await;
                eprint!("  {} {}", server.venue.contender.name(), figure(sample));
                samples.extend((round >= self.warm_ups()).then_some(sample));
            }
            eprintln!();
        }
        servers.iter().map(|(server, samples)| (server.venue.contender, median(samples))).collect()
    }
}

pub(crate) async fn run(options: Options) {
    let mut contenders = Contender::value_variants().to_vec();
    contenders
        .retain(|c| *c == Contender::Floor || options.only.is_empty() || options.only.contains(c));
    let rows = if options.rows.is_empty() { Row::value_variants() } else { &options.rows };
    let mut results = Vec::new();
    for &row in rows {
        results.push((row, row.measure(&contenders, options.rounds).await));
    }

    let names = contenders.iter().map(|contender| contender.name());
    print_heading(&Vec::from_iter(
        ["Figure (and its ratio to the floor)"].into_iter().chain(names),
    ));
    for (row, figures) in &results {
        let floor = figures[0].1;
        let cell = |&(_, value): &(_, f64)| format!(" {} ({:.2}x) |", figure(value), value / floor);
        let cells: String = figures[1..].iter().map(cell).collect();
        println!("| {} | {} |{cells}", row.title(), figure(floor));
    }
    if let Some(file) = options.chart {
        let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        std::fs::write(repository.join(file), chart::draw(&results)).expect("a writable chart");
    }
}
