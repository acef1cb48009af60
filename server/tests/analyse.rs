//! `noughts analyse`, as typed in a terminal.

use std::process::Command;

fn analyse(arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
    let output = command.env_clear().arg("analyse").args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn it_draws_the_position_and_ranks_the_moves() {
    let expected = "classic, X to move

 3  x x .
 2  o o .
 1  . . .
    a b c

move  cell  worth
c3       2  win in 1
c2       5  draw
a1       6  loss in 2

best line: c3
depth 5, 5 positions, 5 of 5 moves proved
";
    assert_eq!(analyse(&["--moves", "0,3,1,4", "--top", "3"]).unwrap(), expected);
    assert_eq!(analyse(&["--top=3", "--moves", "0,", "3", "1，4,"]).unwrap(), expected);
    assert_eq!(analyse(&["--top=3", "--moves", "1.", "A3a2", "2.b3", "4"]).unwrap(), expected);
}

#[test]
fn it_stops_once_everything_is_proved() {
    let report = analyse(&["--variant", "MNK:4,4,4", "--time-ms", "3600000"]).unwrap();
    assert!(report.contains("draw") && report.ends_with("16 of 16 moves proved\n"), "{report}");
}

#[test]
fn it_names_what_is_wrong() {
    for (arguments, cause) in [
        (["--moves", "4,4"], "move 2 is illegal: cell 4 is taken"),
        (["--moves", "b2 d1"], "move 2 is \"d1\", which is not a cell: write names from a1 to c3"),
        (["--moves", "4,x"], "move 2 is \"x\""),
        (["--moves", "0,3,1,4,2"], "the game is over"),
        (["--variant", "mnk:2,2,2"], "3 to 15 cells each way"),
    ] {
        let message = analyse(&arguments).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn it_opens_a_saved_game_at_its_last_choice() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    let file = path.to_str().unwrap();
    assert!(analyse(&[file]).unwrap_err().contains(file));
    std::fs::write(&path, "(;SZ[3];B[aa];W[ab];B[ba];W[bb];B[ca])").unwrap();
    assert_eq!(analyse(&[file]).unwrap(), analyse(&["--moves", "0,3,1,4"]).unwrap());
    assert!(analyse(&[file, "--variant", "gomoku"]).unwrap_err().contains("a 3x3 board"));
}
