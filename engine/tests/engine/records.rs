use noughts_engine::{Game, GameTree, MAX_RECORD_BYTES, RecordFormat, Variant};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::SmallRng;

use crate::{game, random_positions};

const FORMATS: [RecordFormat; 3] = [RecordFormat::Text, RecordFormat::Sgf, RecordFormat::Psq];

/// Each is h8 and then i9 on 15x15.
const TWO_STONES: [&str; 17] = [
    "1 h8 2 i9",
    "1) h8\n2) i9",
    "1.h8,2.i9",
    "h8-i9",
    "1. h8 i9 0-1",
    "1 h8 i9 1/2-1/2",
    "112, 98",
    "15x15\nh8 i9 *",
    "(;GM[4]SZ[15];B[hh];W[ig])",
    "From a forum (page 2):\n( ;GM[1]RU[Japanese]C[a \\] and a ) \\\\]\n;B [hh]\n;W[ig];B[];)",
    "(;SZ[15:15];B[hh](;W[ig]LB[aa:1][bb:2])(;W[ih];B[aa]))(;B[aa])",
    "(;AB[hh];W[ig])",
    "(;AW[ig]AB[hh])",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n",
    "Piskvorky 15 x 15\n\n8, 8\n9, 7, 5\npbrain-a.exe\n7zip.exe\n-1\n0,Freestyle",
    "{\n\"variant\": \"gomoku\", \"moves\": [112, 98], \"room\": \"(;\"}",
    "{\"moves\": \"h8 i9\"}",
];

fn read(record: impl AsRef<[u8]>) -> Result<Game, String> {
    Game::from_record(record.as_ref(), None).map_err(|cause| cause.to_string())
}

fn read_tree(record: impl AsRef<[u8]>) -> Result<GameTree, String> {
    GameTree::from_record(record.as_ref(), None).map_err(|cause| cause.to_string())
}

#[test]
fn every_format_is_read_however_it_was_saved() {
    for record in TWO_STONES {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let marked = format!("\u{feff}{record}");
        let mut saved: Vec<Vec<u8>> = vec![
            record.into(),
            record.replace('\n', "\r\n").into(),
            record.replace('\n', "\r").into(),
            record.to_lowercase().into(),
            format!("\n  {record} \t\r\n\x1a").into(),
            utf16(record, u16::to_le_bytes),
            utf16(record, u16::to_be_bytes),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
        ];
        saved.extend((!record.starts_with('{')).then(|| record.to_uppercase().into()));
        for bytes in saved {
            assert_eq!(read(&bytes), Ok(game("gomoku", &[112, 98])), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn a_byte_of_a_name_or_comment_is_not_taken_for_a_bracket() {
    for record in [
        // In GBK, two characters whose second bytes are `]` and `\`.
        &b"(;CA[gb2312]PB[\x81]);\x81\\];B[hh];W[ig])"[..],
        b"(;PB[\xd5\xc5\x81\\];B[hh];W[ig])",
        // In Latin-1, a letter just before the bracket.
        b"(;PB[Ren\xe9];B[hh];W[ig])",
        b"(;CA[ISO-8859-1];B[hh]C[Ren\xe9];W[ig])",
        // A move list in GBK's full-width forms.
        b"\xa3\xc8\xa3\xb8\xa1\xa2\xa1\xa1\xa3\xe9\xa3\xb9",
    ] {
        assert_eq!(read(record), Ok(game("gomoku", &[112, 98])), "{}", record.escape_ascii());
    }
    assert!(read(b"(;B[hh]C[\xe9];W[ig])").unwrap_err().contains("save it as UTF-8"));
}

#[test]
fn the_variant_asked_for_settles_only_what_the_record_leaves_open() {
    for (record, asked, expected) in [
        ("b2 a3", None, "classic"),
        ("b2 a3", Some("gomoku"), "gomoku"),
        ("e5 d6", Some("ultimate"), "ultimate"),
        ("ultimate\ne5 d6", Some("gomoku"), "ultimate"),
        ("(;SZ[3];B[bb])", None, "classic"),
        ("(;SZ[7:6];B[bb])", Some("mnk:7,6,4"), "mnk:7,6,4"),
        ("(;SZ[15];B[bb])", Some("mnk:15,15,6"), "mnk:15,15,6"),
        (r#"{"variant":"classic","moves":[]}"#, Some("gomoku"), "classic"),
    ] {
        let game = Game::from_record(record.as_bytes(), asked.map(|name| name.parse().unwrap()));
        assert_eq!(game.unwrap().variant().to_string(), expected, "{record}");
    }
    let refusal = Game::from_record(b"(;SZ[9])", Some(Variant::GOMOKU)).unwrap_err();
    assert_eq!(refusal.to_string(), "the record is of a 9x9 board, and gomoku is 15x15");
}

#[test]
fn what_is_ambiguous_or_cannot_be_played_is_refused_with_its_cause() {
    for (record, cause) in [
        (" \r\n", "the record is empty"),
        ("7,8 6,9", "may be pairs of coordinates"),
        ("(7,8), (6,9)", "may be pairs of coordinates"),
        ("7 8\n6 12\n", "may be pairs of coordinates"),
        (r#"{"moves":[[7,8],[6,9]]}"#, "may be pairs of coordinates"),
        ("1 h8 2 i9 4 j10", "move 3 is numbered 4"),
        ("h8 i9 h8", "move 3 is illegal: cell 112 is taken (h8)"),
        ("(;SZ[19];B[hh])", "of a 19x19 board"),
        ("(;SZ[9];B[ee])", "what wins on its 9x9 board"),
        ("(;B[hh];W[pp])", "move 2 is off the board"),
        ("(;B[hh];B[ig])", "move 2 is by the side that has just moved"),
        ("(;B[hh];W[];B[ig])", "move 2 is a pass"),
        ("(;B[hh];W[hh])", "move 2 is illegal: cell 112 is taken (h8)"),
        ("(;B[h8])", "B is \"h8\": expected two letters"),
        ("(;B[hh];AW[ig])", "AW changes the board"),
        ("(;AB[hh][ii])", "as many stones as White"),
        ("(;B[hh];W[ig]", "ends before its closing bracket"),
        ("Piskvorky 20x20, 7:7, 0\n10,10,456", "of a 20x20 board"),
        ("Piskvorky big\n8,8,0", "the board's size is \"big\""),
        ("Piskvorky 15x15\n8,8,0\n0,7,0", "move 2 is off the board"),
        ("Piskvorky 15x15\n8,8,0\n9,x,0", "move 2 is \"9,x,0\""),
        ("Piskvorky 15x15\n8,8,0\n?\n9,7,0", "move 2 is \"?\""),
        (r#"{"variant":"chess","moves":[]}"#, "\"chess\" is not a variant"),
        (r#"{"variant":"gomoku"}"#, "moves is \"null\""),
        (r#"{"moves":[112"#, "not JSON"),
    ] {
        let message = read(record).unwrap_err();
        assert!(message.contains(cause), "{record}: {message}");
        assert_eq!(read_tree(record).unwrap_err(), message);
    }
}

#[test]
fn variations_are_read_in_the_order_written() {
    for (record, moves) in [
        ("h8 i9", &[(0, 112), (1, 98)][..]),
        ("(;(;B[aa])(;B[ba]))(;B[ca])", &[(0, 0), (0, 1)]),
        ("(;AB[aa](;W[ba];B[])(;W[ca]))", &[(0, 0), (1, 1), (1, 2)]),
        (
            "(;B[aa]C[(;](;W[ba](;B[ca])(;B[da];W[ea]))\r\n(;C[a name]SZ[9](;W[fa])))",
            &[(0, 0), (1, 1), (2, 2), (2, 3), (3, 4), (1, 5)],
        ),
    ] {
        assert_eq!(read_tree(record).unwrap().moves(), moves, "{record}");
    }
    let tree = GameTree::new(Variant::CLASSIC, &[(0, 0), (1, 1), (2, 2), (2, 3), (1, 4)]).unwrap();
    let moves = ";B[aa]\n(;W[ba]\n(;B[ca])\n(;B[ab]))\n(;W[bb]))\n";
    assert_eq!(tree.to_sgf(), format!("(;FF[4]GM[4]CA[UTF-8]SZ[3]RU[classic]{moves}"));
}

#[test]
fn a_fault_in_a_variation_is_named_and_spoils_only_the_tree() {
    for (variations, cause) in [
        ("(;W[aa])(;W[bb];B[hh]))", "in variation 2, move 3 is illegal: cell 112 is taken (h8)"),
        ("(;W[zz]))", "in variation 1, move 2 is off the board"),
        ("(;W[aa])(;B[aa]))", "in variation 2, move 2 is by the side that has just moved"),
        ("(;W[];B[aa]))", "in variation 1, move 2 is a pass"),
        ("(;AW[aa]))", "in variation 1, AW changes the board"),
        ("(;W[aa]", "the SGF ends before"),
    ] {
        let record = format!("(;B[hh](;W[ig]){variations}");
        let message = read_tree(&record).unwrap_err();
        assert!(message.starts_with(cause), "{record}: {message}");
        assert_eq!(read(&record), Ok(game("gomoku", &[112, 98])));
    }
    let detached = GameTree::new(Variant::CLASSIC, &[(0, 4), (2, 0)]).unwrap_err();
    assert_eq!(detached.to_string(), "move 3 has no move before it");
}

#[test]
fn no_size_or_depth_is_too_much_to_refuse() {
    let filled = |start: &str, filler: &str| {
        start.to_owned() + &filler.repeat((MAX_RECORD_BYTES - start.len()) / filler.len())
    };
    for (record, cause) in [
        (filled("", " ") + "4", "at most 256 KiB"),
        (filled("", "(;"), "more than 1000 branches deep"),
        (filled("(", ";B[hh];W[hh]"), "more than 10000 moves"),
        (filled("x", "( "), "move 1"),
        (filled("{\"moves\":", "["), "not JSON"),
        (filled("", "h8"), "move 2 is illegal"),
        (filled("", "9"), "move 1"),
        (filled("Piskvorky 15x15\n", "1,1,1\n"), "move 2 is illegal"),
    ] {
        let message = read(record).unwrap_err();
        assert!(message.contains(cause) && message.len() < 400, "{cause}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_game_is_read_back_from_any_format(
        variant in "classic|gomoku|standard|swap2|renju|ultimate|mnk:7,6,4|mnk:15,15,6|mnk:3,9,3",
        seed: u64,
        ply: prop::sample::Index,
    ) {
        let games = random_positions(variant.parse().unwrap(), &mut SmallRng::seed_from_u64(seed));
        let game = ply.get(&games);
        for format in FORMATS {
            let record = game.to_record(format);
            prop_assert_eq!(&read(&record), &Ok(game.clone()), "{}", record);
        }
    }

    #[test]
    fn any_tree_is_read_back_from_sgf(
        variant in "classic|renju|ultimate|mnk:7,6,4",
        steps in prop::collection::vec((0..4_usize, any::<prop::sample::Index>()), 0..80),
    ) {
        let (mut line, mut moves) = (Vec::new(), Vec::new());
        for (back, choice) in steps {
            line.truncate(line.len().saturating_sub(back.saturating_sub(1)));
            let legal = game(&variant, &line).legal();
            if !legal.is_empty() {
                moves.push((line.len(), *choice.get(&legal)));
                line.push(*choice.get(&legal));
            }
        }
        let tree = GameTree::new(variant.parse().unwrap(), &moves).unwrap();
        let record = tree.to_sgf();
        prop_assert_eq!(tree.moves(), moves);
        prop_assert_eq!(&read(&record).unwrap(), tree.main_line());
        prop_assert_eq!(read_tree(&record), Ok(tree), "{}", record);
    }

    #[test]
    fn a_damaged_record_is_read_or_refused_in_one_short_line(
        record in prop::sample::select(TWO_STONES.to_vec()),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = record.as_bytes().to_vec();
        for (at, byte) in damage {
            *at.get_mut(&mut bytes) = byte;
        }
        for message in [read(&bytes).err(), read_tree(&bytes).err()].into_iter().flatten() {
            prop_assert!(message.len() < 400 && !message.contains(char::is_control), "{message}");
        }
    }
}
