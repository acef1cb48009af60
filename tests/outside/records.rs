//! Games as files, in and out.

use noughts_tests::Server;
use serde_json::json;

use crate::assert_has;

#[test]
fn a_rooms_game_is_read_back_from_every_format() {
    let server = Server::start();
    let mut person = server.guest();
    for (variant, moves) in [("gomoku", [112, 98]), ("ultimate", [40, 30]), ("mnk:7,6,4", [0, 41])]
    {
        let room = person.create(json!({"opponent": "self", "variant": variant}));
        moves.iter().enumerate().for_each(|(ply, &cell)| person.play(&room, ply, cell));
        for route in ["/record", "/record?format=SGF", "/record?format=psq", ""] {
            let saved = server.get(&format!("/api/rooms/{room}{route}"));
            let read = server.send("POST", "/api/records", &saved.body).unwrap();
            assert_has!(read.json(), {"variant": variant, "moves": moves});
        }
        let refusal = server.get(&format!("/api/rooms/{room}/record?format=pdf"));
        assert!(refusal.refusal(400, "bad_request").starts_with("format: "));
    }
    server.get("/api/rooms/nope/record").refusal(404, "no_such_room");
}

#[test]
fn a_record_that_cannot_be_read_gets_a_400_that_names_the_cause() {
    let server = Server::start();
    for (query, record, cause) in [
        ("", "7,8 6,9", "pairs of coordinates"),
        ("?variant=classic", "(;SZ[15];B[hh])", "classic is 3x3"),
        ("?variant=chess", "h8", "variant: "),
        ("", &" ".repeat((256 << 10) + 1), "at most 256 KiB"),
    ] {
        let reply = server.send("POST", &format!("/api/records{query}"), record).unwrap();
        let message = reply.refusal(400, "bad_request");
        assert!(message.contains(cause), "{message}");
    }
}
