//! Fits the engine's weights and trains its networks, on its own games.

mod games;
mod network;
mod order;
mod value;

use std::error::Error;
use std::io::stdin;
use std::path::PathBuf;

use clap::Parser;
use noughts_engine::tuning::Block;
use noughts_engine::tuning::boards::UltimateModel;
use noughts_engine::tuning::rows::RowsModel;
use noughts_engine::{Network, Searcher, Variant};

use crate::games::Played;
use crate::network::{BoardsLearner, RowsLearner};

/// Small, so that it stays in the processor's cache.
const TABLE_BYTES: usize = 1 << 18;

/// Fits the engine's weights and trains its networks, on its own games.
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
        /// The file of a network to play with. Without one, it plays by the tuned weights alone.
        #[arg(long)]
        network: Option<PathBuf>,
    },
    /// Read games from standard input and print a new weights.rs
    Fit,
    /// Read games from standard input and train the network of the last one's variant
    Train {
        /// The file to write
        network: PathBuf,
        /// How many times to go through the games
        #[arg(long, default_value_t = 8)]
        passes: usize,
        /// The file of a network to start from
        #[arg(long)]
        from: Option<PathBuf>,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    match Command::parse() {
        Command::Play { variant, games, nodes, seed, network } => {
            let mut searcher = Searcher::without_networks(TABLE_BYTES);
            if let Some(file) = network {
                searcher.load_network(network_of(variant)?, &std::fs::read(file)?)?;
            }
            games::play(searcher, variant, games, nodes, seed);
        }
        Command::Fit => fit()?,
        Command::Train { network: file, passes, from } => {
            let (games, variant) = read_games()?;
            let (network, from) = (network_of(variant)?, from.map(std::fs::read).transpose()?);
            let train = match network {
                Network::Ultimate => network::train::<BoardsLearner>,
                _ => network::train::<RowsLearner>,
            };
            train((network, &file), &games, passes, from)?;
        }
    }
    Ok(())
}

fn network_of(variant: Variant) -> Result<Network, String> {
    Network::of(variant).ok_or_else(|| format!("{variant} has no network"))
}

/// The games on standard input, and the variant of the last.
fn read_games() -> Result<(Vec<Played>, Variant), Box<dyn Error>> {
    let games = stdin().lines().map(|line| line?.parse()).collect::<Result<Vec<Played>, _>>()?;
    let variant = games.last().ok_or("there are no games on standard input")?.variant;
    Ok((games, variant))
}

fn fit() -> Result<(), Box<dyn Error>> {
    let (games, variant) = read_games()?;
    let samples = Vec::from_iter(games.iter().flat_map(|it| it.samples(|game| Some(game.clone()))));
    if variant == Variant::ULTIMATE {
        print_weights(&value::fit::<UltimateModel>(&samples), "f32", 3);
    } else {
        print_weights(
            &[value::fit::<RowsModel>(&samples), order::fit(&samples)].concat(),
            "i16",
            0,
        );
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
