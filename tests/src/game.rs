//! A game seen from both seats.

use serde_json::{Value, json};

use crate::Client;

/// Two players in a room.
pub struct Game {
    pub x: Client,
    pub o: Client,
    pub room: String,
    /// How many moves `play` has made.
    pub ply: usize,
}

impl Game {
    /// X wins along the top row.
    pub const X_WINS: [u8; 5] = [0, 3, 1, 4, 2];
    /// The board fills with no line.
    pub const DRAWN: [u8; 9] = [4, 0, 8, 2, 1, 7, 6, 3, 5];

    /// `x` creates a room with these fields, and `o` joins it.
    #[track_caller]
    pub fn between(mut x: Client, mut o: Client, mut fields: Value) -> Game {
        fields["side"] = json!("x");
        let room = x.create(fields);
        assert_eq!(o.join(&room), "o");
        Game { x, o, room, ply: 0 }
    }

    /// Both seek with these fields, and are paired.
    #[track_caller]
    pub fn quick(mut one: Client, mut other: Client, fields: Value) -> Game {
        one.ok("seek", fields.clone());
        other.ok("seek", fields);
        Game::matched(one, other)
    }

    /// The game that both are about to be told of.
    #[track_caller]
    pub fn matched(mut one: Client, mut other: Client) -> Game {
        let (first, second) = (one.pushed("matched"), other.pushed("matched"));
        assert_eq!(first["room"], second["room"]);
        let (x, o) = match (first["role"].as_str(), second["role"].as_str()) {
            (Some("x"), Some("o")) => (one, other),
            (Some("o"), Some("x")) => (other, one),
            roles => panic!("paired as {roles:?}"),
        };
        Game { x, o, room: first["room"].as_str().unwrap().to_owned(), ply: 0 }
    }

    /// Plays these moves in turn, and returns the state that X is then sent.
    #[track_caller]
    pub fn play(&mut self, cells: &[u8]) -> Value {
        for &cell in cells {
            let mover = if self.ply.is_multiple_of(2) { &mut self.x } else { &mut self.o };
            mover.play(&self.room, self.ply, cell);
            self.ply += 1;
        }
        self.x.at_ply(&self.room, self.ply)
    }

    /// The fields of a request that names only this room.
    pub fn here(&self) -> Value {
        json!({"room": self.room})
    }

    /// The fields of an offer, or of its answer.
    pub fn about(&self, what: &str) -> Value {
        json!({"room": self.room, "what": what})
    }
}
