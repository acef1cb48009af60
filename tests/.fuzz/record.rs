//! Any bytes are refused with a reason, or are a game that every format reads back.
#![no_main]

use noughts_engine::{Game, GameTree, RecordFormat};

libfuzzer_sys::fuzz_target!(|record: &[u8]| {
    match Game::from_record(record, None) {
        Err(reason) => assert!(!reason.to_string().is_empty()),
        Ok(game) => {
            for format in [RecordFormat::Text, RecordFormat::Sgf, RecordFormat::Psq] {
                let again = Game::from_record(game.to_record(format).as_bytes(), None);
                assert_eq!(again.as_ref(), Ok(&game));
            }
        }
    }
    if let Ok(tree) = GameTree::from_record(record, None) {
        assert_eq!(GameTree::from_record(tree.to_sgf().as_bytes(), None), Ok(tree));
    }
});
