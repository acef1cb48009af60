//! Cargo sees edits to the embedded files by itself, but not files being added or removed.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
