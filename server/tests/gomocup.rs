//! The binary as a match manager starts it.
#![cfg(unix)]

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

#[test]
fn under_an_engines_name_it_plays_instead_of_serving() {
    let starts: [(&str, &[&str]); 3] = [
        ("./engines/pbrain-noughts", &[]),
        ("PBRAIN-Noughts.exe", &["--strength", "2"]),
        ("pbrain-noughts", &["gomocup"]),
    ];
    for (name, arguments) in starts {
        let mut command = Command::new(env!("CARGO_BIN_EXE_noughts"));
        // Were it to serve, this would make it fail at once.
        command.arg0(name).args(arguments).env_clear().env("NOUGHTS_DATABASE", "/");
        command.env("NOUGHTS_LISTEN", "127.0.0.1:0");
        let mut engine = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let commands = b"START 15\r\nRESTART\r\nEND\r\n";
        engine.stdin.take().unwrap().write_all(commands).unwrap();
        assert_eq!(engine.wait_with_output().unwrap().stdout, b"OK\nOK\n", "{name}");
    }
}
