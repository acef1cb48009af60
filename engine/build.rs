//! Lists the characters that stand for ASCII, such as full-width letters, for `rules/text.rs`.
//!
//! Unicode's whole tables would be a fifth of the WebAssembly.

use std::path::Path;
use std::{env, fs};

use unicode_normalization::UnicodeNormalization;

fn main() {
    let forms: Vec<(char, String)> = ('\u{80}'..=char::MAX)
        .map(|form| {
            (form, form.nfkd().map(|c| if c == '、' { ',' } else { c }).collect::<String>())
        })
        .filter(|(_, meaning)| meaning.is_ascii())
        .collect();
    let folder = env::var_os("OUT_DIR").expect("Cargo sets it");
    fs::write(Path::new(&folder).join("ascii_forms.rs"), format!("&{forms:?}")).unwrap();
    println!("cargo::rerun-if-changed=build.rs");
}
