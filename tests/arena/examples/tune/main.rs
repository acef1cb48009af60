//! Fits the engine's weights to its own games.

mod games;
mod order;
mod value;

use std::error::Error;
use std::io::stdin;

use clap::Parser;
use noughts_engine::Variant;
use noughts_engine::tuning::{Block, RowsModel, UltimateModel};

/// Fits the engine's weights to its own games. The variant is gomoku or ultimate.
#[derive(Parser)]
enum Command {
    /// Play games and print one on each line
    Play {
        variant: Variant,
        #[arg(long, default_value_t = 5_000)]
        games: u64,
        /// Positions searched for each move
        #[arg(long, default_value_t = 5_000)]
        nodes: u32,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Read games from standard input and print a new weights.rs
    Fit { variant: Variant },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Play { variant, games, nodes, seed } => games::play(variant, games, nodes, seed),
        Command::Fit { variant: Variant::ULTIMATE } => {
            let samples = games::read(Variant::ULTIMATE, stdin().lock())?;
            print_weights(&value::fit::<UltimateModel>(&samples), "f32", 3);
        }
        Command::Fit { variant } => {
            let samples = games::read(variant, stdin().lock())?;
            print_weights(
                &[value::fit::<RowsModel>(&samples), order::fit(&samples)].concat(),
                "i16",
                0,
            );
        }
    }
    Ok(())
}

/// All the weights of `blocks`, end to end.
fn flatten(blocks: &[Block]) -> Vec<f32> {
    blocks.iter().flat_map(|block| block.values.clone()).collect()
}

/// `blocks` with `weights` in place of their own.
fn refill(mut blocks: Vec<Block>, weights: &[f32]) -> Vec<Block> {
    let values = blocks.iter_mut().flat_map(|block| &mut block.values);
    values.zip(weights).for_each(|(value, &weight)| *value = weight);
    blocks
}

fn print_weights(blocks: &[Block], number_type: &str, decimals: usize) {
    println!(
        "//! Fitted to self-play by the `tune` example of `tests/arena`: see `docs/engine.md`."
    );
    for Block { name, values } in blocks {
        println!("\npub(super) const {name}: [{number_type}; {}] = [", values.len());
        for row in values.chunks(13 - decimals) {
            let number = |value: &f32| format!(" {value:.decimals$},").replace("-0,", "0,");
            println!("   {}", row.iter().map(number).collect::<String>());
        }
        println!("];");
    }
}
