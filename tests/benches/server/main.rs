//! The server's benchmarks and soaks. `docs/performance.md` has their method and results.
//! They read `/proc`, so they need Linux.

mod bare_commit;
mod chart;
mod churn;
mod cluster;
mod contender;
mod crashes;
mod flood;
mod flooder;
mod floor;
mod history;
mod idle;
mod load;
mod meter;
mod peers;
mod scale;
mod search;
mod seat;
mod tournaments;

use std::process::Command;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(bin_name = "cargo bench -p noughts-tests --")]
#[command(about = "Measures a release build of the server, or the binary at $NOUGHTS_BIN")]
struct Arguments {
    #[command(subcommand)]
    benchmark: Option<Benchmark>,
    /// Cargo passes this.
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Benchmark {
    /// CPU, memory and latency beside a bare relay and three frameworks (the default)
    Peers(peers::Options),
    /// Whether costs stay flat from a tenth of the connections to all of them
    Scale {
        #[arg(long, default_value_t = 18_000)]
        connections: usize,
    },
    /// kill -9 under load, again and again
    Crashes {
        #[arg(long, default_value_t = 100)]
        rounds: usize,
    },
    /// Whether rooms, tasks and memory come back after visitors come and go
    Churn {
        #[arg(long, default_value_t = 600)]
        seconds: u64,
    },
    /// Start-up and lists with many stored games, against a hundredth as many
    History {
        #[arg(long, default_value_t = 1_000_000)]
        games: u32,
    },
    /// People's latency while expert bots think about Gomoku
    Search {
        #[arg(long, default_value_t = 200)]
        games: usize,
    },
    /// People's latency and share of the search while one address does its worst, route by route
    Flood {
        /// Only the floods whose names hold one of these, beside the cheapest
        #[arg(long, value_delimiter = ',')]
        only: Vec<String>,
    },
    /// What groups cost while nothing happens in them, and what a rename costs among many rooms
    Idle {
        #[arg(long, default_value_t = 1000)]
        groups: usize,
    },
    /// How long a round of 256 players takes to pair and store
    Pairing,
    /// One, two and three nodes against PostgreSQL's bare rate
    Cluster,
    /// Serves as the bare relay
    #[command(hide = true)]
    Floor,
}

fn main() {
    let default = || Benchmark::Peers(peers::Options::parse_from(["peers"]));
    let benchmark = Arguments::parse().benchmark.unwrap_or_else(default);
    rlimit::increase_nofile_limit(u64::MAX).expect("a limit on open files");
    if std::env::var_os("NOUGHTS_BIN").is_none() && !matches!(benchmark, Benchmark::Floor) {
        let build =
            Command::new(env!("CARGO")).args(["build", "--release", "-p", "noughts"]).status();
        assert!(build.unwrap().success(), "the server did not build");
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    match benchmark {
        Benchmark::Peers(options) => runtime.block_on(peers::run(options)),
        Benchmark::Scale { connections } => runtime.block_on(scale::run(connections)),
        Benchmark::Crashes { rounds } => crashes::run(rounds),
        Benchmark::Churn { seconds } => churn::run(seconds),
        Benchmark::History { games } => history::run(games),
        Benchmark::Search { games } => runtime.block_on(search::run(games)),
        Benchmark::Flood { only } => runtime.block_on(flood::run(&only)),
        Benchmark::Idle { groups } => runtime.block_on(idle::run(groups)),
        Benchmark::Pairing => tournaments::run(),
        Benchmark::Cluster => runtime.block_on(cluster::run()),
        Benchmark::Floor => floor::serve(),
    }
}

/// The value that this share of the samples does not exceed.
fn quantile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

fn median(samples: &[f64]) -> f64 {
    quantile(samples, 0.5)
}

/// The lowest and the highest sample, once a quarter of them has been left out at each end.
fn middle_half(samples: &[f64]) -> [f64; 2] {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let quarter = sorted.len() / 4;
    [sorted[quarter], sorted[sorted.len() - 1 - quarter]]
}

/// The median, and the middle half if there is more than one sample.
fn with_spread(samples: &[f64]) -> String {
    let (typical, [low, high]) = (figure(median(samples)), middle_half(samples).map(figure));
    if samples.len() > 1 { format!("{typical} ({low} to {high})") } else { typical }
}

/// A row that compares one cost in two conditions.
fn print_comparison(title: &str, [first, second]: &[Vec<f64>; 2]) {
    let ratio = median(second) / median(first);
    println!("| {title} | {} | {} | {ratio:.2}x |", with_spread(first), with_spread(second));
}

/// Three significant digits, or all before the point.
fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

/// Starts a Markdown table.
fn print_heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
