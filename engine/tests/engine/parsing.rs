use noughts_engine::{Cell, Variant, parse_moves};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn variants_are_read_as_meant() {
    for (typed, meant) in [
        ("Classic", "classic"),
        ("\u{feff} GOMOKU\r\n", "gomoku"),
        ("Ｕｌｔｉｍａｔｅ", "ultimate"),
        ("mnk:3,3,3", "classic"),
        ("MNK : 15, 15, 5,", "gomoku"),
        ("mnk：７，６、４", "mnk:7,6,4"),
        ("mnk:3 15 15", "mnk:3,15,15"),
    ] {
        assert_eq!(typed.parse::<Variant>().unwrap().to_string(), meant);
    }
}

#[test]
fn an_impossible_variant_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("chess", "\"chess\" is not a variant"),
        ("mnk:4,4", "three whole numbers"),
        ("mnk:4,,4,4", "three whole numbers"),
        ("mnk:-4,4,4", "three whole numbers"),
        ("mnk:2,9,3", "not 2x9"),
        ("mnk:259,9,3", "not 259x9"),
        ("mnk:4,5,6", "3 to 5 in a row, not 6"),
        ("mnk:4,5,2", "3 to 5 in a row, not 2"),
    ] {
        let message = typed.parse::<Variant>().unwrap_err().to_string();
        assert!(message.contains(cause), "{typed}: {message}");
    }
}

#[test]
fn move_lists_are_read_as_meant() {
    for typed in
        ["4,0,8", " 4, 0 ,8, ", "4 0\t8\r\n", "[4, 0, 8]", "４，０、８，", "4;0;8", "\"4,0,8\""]
    {
        assert_eq!(parse_moves(typed), Ok(vec![4, 0, 8]), "{typed}");
    }
    assert_eq!(parse_moves(" "), Ok(vec![]));
}

#[test]
fn a_bad_move_list_is_refused_with_the_place_and_the_text() {
    for (typed, cause) in [
        ("4,x", "move 2 is \"x\""),
        ("4,,8", "move 2 is \"\""),
        ("-1", "move 1 is \"-1\""),
        ("4 0 256", "move 3 is \"256\""),
        ("4.0", "move 1 is \"4.0\""),
    ] {
        let message = parse_moves(typed).unwrap_err().to_string();
        assert!(message.starts_with(cause), "{typed}: {message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_list_survives_any_way_of_typing_it(
        moves in prop::collection::vec((any::<Cell>(), "[ \t]{0,2}[,，、; ][ \u{3000}]{0,2}"), 0..40),
    ) {
        let typed: String = moves.iter().map(|(cell, gap)| format!("{cell}{gap}")).collect();
        prop_assert_eq!(parse_moves(&typed), Ok(moves.iter().map(|(cell, _)| *cell).collect()));
    }

    #[test]
    fn any_refusal_is_one_short_line(text in "(mnk:)?(?s).{0,500}") {
        let refusals = [
            parse_moves(&text).err().map(|error| error.to_string()),
            text.parse::<Variant>().err().map(|error| error.to_string()),
        ];
        for message in refusals.into_iter().flatten() {
            prop_assert!(message.len() < 400 && !message.contains(char::is_control), "{message}");
        }
    }
}
