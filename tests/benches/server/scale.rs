//! Costs with many connections, against the same costs with a tenth as many.

use crate::contender::Contender;
use crate::{load, print_comparison, print_heading};

const ROUNDS: usize = 3;
const COSTS: [&str; 3] =
    ["CPU µs per move", "CPU µs per update to a spectator", "RSS KiB per player"];

pub(crate) async fn run(connections: usize) {
    let sizes = [connections / 10, connections];
    let mut samples: [[Vec<f64>; 2]; 3] = Default::default();
    for round in 1..=ROUNDS {
        for (size, &count) in sizes.iter().enumerate() {
            eprintln!("round {round} of {ROUNDS}: {count} connections");
            let mut server = Contender::Noughts.start();
            if round == 1 {
                samples[2][size].push(load::memory(&mut server, count).await);
            }
            samples[0][size].push(load::moves_only(&mut server, count / 2).await);
            samples[1][size].push(load::spectators(&mut server, count).await);
        }
    }
    print_heading(&["Connections", &sizes[0].to_string(), &sizes[1].to_string(), "Ratio"]);
    for (cost, samples) in COSTS.iter().zip(samples) {
        print_comparison(cost, &samples);
    }
}
