//! The committed WebAssembly's speed under Node, as a share of the native engine's.
//!
//! Both do the very same searches, in turns. The best of several rounds counts for each, which
//! leaves out time lost to other programs.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use self::support::{BUILDS, Native, Wasm};

const NODES: u32 = 150_000;
const ROUNDS: usize = 7;
const LEAST_SHARE: f64 = 0.7;

const POSITIONS: [(&str, [&str; 3]); 2] = [
    ("gomoku", ["h8 i9 j7", "h8 h9 i10 g7 j9 i8", "h8 g9 f8 g8 g7 i9 h9 h10"]),
    ("ultimate", ["", "e5 d6 b8 e4", "e5 f4 h2 e6 e8 d5 a5 b4 d2 c6"]),
];

fn timed(ask: impl FnOnce() -> Value) -> (Value, Duration) {
    let start = Instant::now();
    (ask(), start.elapsed())
}

/// The time that the native engine takes over `games`, and the time that `build` takes.
fn race(build: &str, variant: &str, games: [&str; 3]) -> [Duration; 2] {
    let mut best = games.map(|_| [Duration::MAX; 2]);
    for _ in 0..ROUNDS {
        let (mut native, mut wasm) = (Native::start(), Wasm::start(build));
        // As in the browser, the plain build does without.
        if build == BUILDS[0] {
            native.load_network(variant);
            wasm.load_network(variant);
        }
        // The first search builds the tables, and is not counted.
        for (index, moves) in ["e5"].iter().chain(&games).enumerate() {
            let question =
                json!({"ask": "analysis", "variant": variant, "moves": moves, "nodes": NODES});
            let runs = [timed(|| native.ask(&question)), timed(|| wasm.ask(&question))];
            assert!(runs[0].0 == runs[1].0 && runs[0].0["reply"].is_object(), "{}", runs[0].0);
            if let Some(best) = index.checked_sub(1).map(|game| &mut best[game]) {
                *best = [0, 1].map(|engine| best[engine].min(runs[engine].1));
            }
        }
    }
    [0, 1].map(|engine| best.iter().map(|times| times[engine]).sum())
}

fn main() -> ExitCode {
    let mut is_fast_enough = true;
    for build in BUILDS {
        for (variant, games) in POSITIONS {
            let [native, wasm] = race(build, variant, games);
            let share = native.div_duration_f64(wasm);
            println!(
                "{build}, {variant}: {:.0}% of native speed ({wasm:.0?} against {native:.0?})",
                share * 100.0
            );
            is_fast_enough &= share >= LEAST_SHARE;
        }
    }
    if is_fast_enough { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
