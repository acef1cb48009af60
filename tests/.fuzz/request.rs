//! Any text is refused briefly, or is a request that survives being written out and read again.
#![no_main]

use noughts_protocol::{ClientFrame, ErrorCode};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match ClientFrame::parse(text) {
        (_, Err(refusal)) => {
            assert_eq!(refusal.code, ErrorCode::BadRequest);
            assert!((1..=200).contains(&refusal.message.chars().count()));
        }
        (_, Ok(request)) => {
            let written = serde_json::to_string(&request).unwrap();
            assert_eq!(ClientFrame::parse(&written), (None, Ok(request)));
        }
    }
});
