//! Our own JSON: a state, a position, or any object with `moves`.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::{Cause, malformed, read_list};
use crate::{Game, Variant};

pub(super) fn read(record: &str, asked: Option<Variant>) -> Result<Game, Cause> {
    let object: BTreeMap<String, &RawValue> = serde_json::from_str(record)
        .map_err(|cause| Cause::Malformed(format!("the record is not JSON: {cause}")))?;
    let field = |name| object.get(name).map_or("null", |value| value.get());
    let (name, moves) = (field("variant"), field("moves"));
    let variant = match serde_json::from_str::<Option<String>>(name) {
        Ok(name) => name.map(|name| name.parse()).transpose()?.or(asked),
        Err(_) => return Err(malformed("variant", name, "a name")),
    };
    match serde_json::from_str::<String>(moves) {
        Ok(list) => read_list(&list, variant),
        Err(_) if moves.starts_with('[') => read_list(moves, variant),
        Err(_) => Err(malformed("moves", moves, "a list of cells")),
    }
}
