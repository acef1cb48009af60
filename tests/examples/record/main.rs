//! Writes this version's fixtures, which `outside/compatibility.rs` holds every later one to.
//! Run it once for each new format, after `cargo build`, with the name of a new folder such as
//! `format-3`. It never replaces a fixture.

mod database;
mod exchange;

use std::path::Path;

use serde_json::{Value, json};

fn main() {
    let name = std::env::args().nth(1).expect("the name of the fixtures' folder");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    let write = |file, record: &dyn Fn() -> Vec<Value>| {
        let file = folder.join(file);
        if !file.exists() {
            let text: String = record().iter().map(|line| format!("{line}\n")).collect();
            std::fs::write(&file, text).unwrap();
            println!("wrote {}", file.display());
        }
    };
    write("reads.jsonl", &|| database::record_sqlite(&folder.join("noughts.db")));
    write("postgres-reads.jsonl", &|| database::record_postgres(&folder.join("postgres.sql")));
    write("exchange.jsonl", &exchange::record);
}

/// Keeps only the type of these fields, whose values differ from run to run.
fn blur(value: &mut Value, fields: &[&str]) {
    match value {
        Value::Object(object) => {
            for (name, value) in object {
                match value {
                    Value::Number(_) if fields.contains(&name.as_str()) => {
                        *value = json!("<number>")
                    }
                    Value::String(_) if fields.contains(&name.as_str()) => *value = json!("<text>"),
                    Value::Array(_) if fields.contains(&name.as_str()) => *value = json!("<list>"),
                    _ => blur(value, fields),
                }
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| blur(item, fields)),
        _ => {}
    }
}
