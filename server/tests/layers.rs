//! Imports point down the road that a move takes, in the order in which `lib.rs` lists it.

use std::path::Path;

fn sources(path: &Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![std::fs::read_to_string(path.with_extension("rs")).unwrap()],
    }
}

#[test]
fn no_module_imports_from_one_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = std::fs::read_to_string(src.join("lib.rs")).unwrap();
    let road: Vec<_> = lib
        .lines()
        .filter_map(|line| Some(line.strip_prefix("mod ")?.split_once("; //")?.0))
        .collect();
    assert!(road.contains(&"connection") && road.contains(&"store"), "{road:?}");
    for (stop, module) in road.iter().enumerate() {
        for source in sources(&src.join(module)) {
            for above in &road[..stop] {
                assert!(!source.contains(&format!("crate::{above}")), "{module} imports {above}");
            }
        }
    }
}
