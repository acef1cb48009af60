//! `kill -9` under load. The crowd panics if anything that it was told is ever missing.

use std::time::Duration;

use noughts_tests::{Crowd, Tally};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::contender::on_disk;

const PAIRS: u64 = 32;

pub(crate) fn run(rounds: usize) {
    let mut server = on_disk(&[]).fixed_port().start();
    let (crowd, mut chance) = (Crowd::start(&server, PAIRS), StdRng::seed_from_u64(1));
    for round in 1..=rounds {
        crowd.plays_on(2);
        std::thread::sleep(Duration::from_millis(chance.random_range(0..300)));
        server.restart();
        eprint!("\rkill {round} of {rounds}");
    }
    crowd.plays_on(2);
    eprintln!("\nreading every game back");
    let Tally { games, moves, interruptions } = crowd.audit();
    println!(
        "{rounds} kills cut off {PAIRS} pairs {interruptions} times. \
         All {moves} acknowledged moves, in {games} games, were stored."
    );
}
