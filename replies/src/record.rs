//! Games as files.

use noughts_engine::{Game, RecordFormat, Variant};
use noughts_protocol::Refusal;

/// The game in the body of `POST /api/records`.
pub fn read_record(record: &[u8], variant: Option<Variant>) -> Result<Game, Refusal> {
    Game::from_record(record, variant).map_err(|cause| Refusal::bad_request(cause.to_string()))
}

/// The format of this name, which is `text` if there is none, and how its files' names end.
pub fn read_format(name: Option<&str>) -> Result<(RecordFormat, &'static str), Refusal> {
    match name.unwrap_or("text").to_ascii_lowercase().as_str() {
        "text" => Ok((RecordFormat::Text, "txt")),
        "sgf" => Ok((RecordFormat::Sgf, "sgf")),
        "psq" => Ok((RecordFormat::Psq, "psq")),
        _ => Err(Refusal::bad_request("format: expected text, sgf or psq")),
    }
}
