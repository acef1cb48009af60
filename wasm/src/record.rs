//! Games with their variations, as `client-web/assets/engine/engine.js` types them.

use noughts_engine::{Cell, GameTree, RecordError, RecordFormat, Variant};
use noughts_protocol::Refusal;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Record {
    variant: String,
    tree: Vec<(usize, Cell)>,
}

pub(crate) fn read(record: &[u8], variant: Option<Variant>) -> Result<Record, Refusal> {
    let tree = GameTree::from_record(record, variant).map_err(refusal)?;
    Ok(Record { variant: tree.main_line().variant().to_string(), tree: tree.moves().to_vec() })
}

/// Only SGF can hold more than the main line.
pub(crate) fn write(
    variant: Variant,
    moves: &[(usize, Cell)],
    format: RecordFormat,
) -> Result<String, Refusal> {
    let tree = GameTree::new(variant, moves).map_err(refusal)?;
    Ok(if format == RecordFormat::Sgf { tree.to_sgf() } else { tree.main_line().to_record(format) })
}

fn refusal(cause: RecordError) -> Refusal {
    Refusal::bad_request(cause.to_string())
}
