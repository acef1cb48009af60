//! Any `VARIANT|MOVES` is refused with a reason, or is a game that agrees with its own moves.
#![no_main]

use noughts_engine::{Game, Variant, parse_moves};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (variant, moves) = text.split_once('|').unwrap_or(("classic", text));
    if let Err(reason) = check(variant, moves) {
        assert!(!reason.to_string().is_empty());
    }
});

fn check(variant: &str, moves: &str) -> Result<(), Box<dyn std::error::Error>> {
    let variant: Variant = variant.parse()?;
    assert_eq!(variant.to_string().parse().ok(), Some(variant));
    let moves = parse_moves(moves)?;
    let written: Vec<String> = moves.iter().map(ToString::to_string).collect();
    assert_eq!(parse_moves(&written.join(",")).ok().as_ref(), Some(&moves));

    let game = Game::from_moves(variant, &moves)?;
    assert_eq!(game.moves(), moves);
    assert_eq!(game.board().matches(['x', 'o']).count(), moves.len());
    assert_eq!(game.legal().is_empty(), game.outcome().is_some());
    assert!(game.legal().iter().all(|cell| !moves.contains(cell)));
    Ok(())
}
