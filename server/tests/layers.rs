//! Imports point down the road that a move takes, in the order in which `lib.rs` lists it.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Item, UseTree};

/// What a path names when it takes the whole crate, by a glob or under another name.
const EVERYTHING: &str = "the whole crate";

/// Collects what the paths of one file name at the crate's root.
struct Reach {
    /// How many modules lie between the code being read and the root.
    depth: usize,
    named: Vec<String>,
}

impl Reach {
    fn note(&mut self, path: &[String]) {
        let path = path.strip_prefix(&["self".to_owned()]).unwrap_or(path);
        let ups = path.iter().take_while(|segment| *segment == "super").count();
        let from_root = match path.first().map(String::as_str) {
            Some("crate") => &path[1..],
            _ if ups == self.depth => &path[ups..],
            _ => return,
        };
        let name = from_root.first().filter(|name| *name != "self");
        self.named.push(name.map_or(EVERYTHING, |name| name.trim_start_matches("r#")).to_owned());
    }

    fn note_path(&mut self, path: &syn::Path) {
        // A lone `crate` or `super` is a visibility, as in `pub(crate)`.
        if path.segments.len() > 1 {
            self.note(&Vec::from_iter(path.segments.iter().map(|part| part.ident.to_string())));
        }
    }

    fn note_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.note_tree(&with(&path.ident), &path.tree),
            UseTree::Name(name) => self.note(&with(&name.ident)),
            UseTree::Rename(rename) => self.note(&with(&rename.ident)),
            UseTree::Glob(_) => self.note(prefix),
            UseTree::Group(group) => group.items.iter().for_each(|t| self.note_tree(prefix, t)),
        }
    }

    /// The arguments of macros and attributes have no grammar, so a path is tried at each word.
    fn note_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let is_colon = |at: usize| tokens.get(at).is_some_and(|token| token.to_string() == ":");
        for (at, token) in tokens.iter().enumerate() {
            let continues_a_path = at >= 2 && is_colon(at - 1) && is_colon(at - 2);
            match token {
                TokenTree::Group(group) => self.note_tokens(group.stream()),
                TokenTree::Ident(_) if is_colon(at + 1) && !continues_a_path => {
                    if let Some(tree) = at_start(&tokens[at..]) {
                        self.note_tree(&[], &tree);
                    } else if let Some(path) = at_start::<syn::Path>(&tokens[at..]) {
                        self.note_path(&path);
                    }
                }
                // Serde takes paths in strings.
                TokenTree::Literal(text) => {
                    if let Ok(path) = syn::parse_str(text.to_string().trim_matches('"')) {
                        self.visit_path(&path);
                    }
                }
                _ => {}
            }
        }
    }
}

/// What `tokens` begin with, if it is a `T`.
fn at_start<T: Parse>(tokens: &[TokenTree]) -> Option<T> {
    let read = |input: ParseStream| Ok((input.parse::<T>()?, input.parse::<TokenStream>()?));
    read.parse2(tokens.iter().cloned().collect()).ok().map(|(start, _rest)| start)
}

impl Visit<'_> for Reach {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.depth += 1;
        visit::visit_item_mod(self, module);
        self.depth -= 1;
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.note_tree(&[], &item.tree);
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        if item.ident == "self" {
            self.named.push(EVERYTHING.to_owned());
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note_path(path);
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.note_tokens(call.tokens.clone());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.note_tokens(attribute.tokens.clone());
    }
}

/// The modules of `lib.rs` from the top down. Those that only tests have may use all the others.
fn road(lib: &str) -> Vec<String> {
    let mut modules: Vec<syn::ItemMod> = (syn::parse_file(lib).unwrap().items.into_iter())
        .filter_map(|item| if let Item::Mod(module) = item { Some(module) } else { None })
        .collect();
    let is_test = |attribute: &syn::Attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<syn::Ident>().is_ok_and(|c| c == "test")
    };
    modules.sort_by_key(|module| !module.attrs.iter().any(is_test));
    modules.iter().map(|module| module.ident.to_string()).collect()
}

/// What `source`, the text of `file` under `src/`, names that is not at or below its own stop.
fn forbidden(road: &[String], file: &Path, source: &str) -> Vec<String> {
    let stem = file.with_extension("");
    let module: Vec<_> = stem.iter().filter(|part| *part != "mod").collect();
    let stop = road.iter().position(|name| module[0] == name.as_str());
    let allowed = &road[stop.unwrap_or_else(|| panic!("lib.rs does not list {file:?}"))..];
    let mut reach = Reach { depth: module.len(), named: Vec::new() };
    reach.visit_file(&syn::parse_file(source).unwrap());
    reach.named.retain(|name| !allowed.contains(name));
    reach.named
}

fn rust_files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then_some(path)),
    }
}

#[test]
fn no_module_imports_from_one_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let road = road(&fs::read_to_string(src.join("lib.rs")).unwrap());
    let (mut faults, mut files_read) = (Vec::new(), 0);
    for path in rust_files(src.clone()) {
        let file = path.strip_prefix(&src).unwrap();
        if file != "lib.rs" && file != "main.rs" {
            let names = forbidden(&road, file, &fs::read_to_string(&path).unwrap());
            faults.extend(names.iter().map(|name| format!("{} uses {name}", file.display())));
            files_read += 1;
        }
    }
    assert!(files_read > road.len(), "only {files_read} files were read");
    assert!(faults.is_empty(), "imports point up the road:\n{}", faults.join("\n"));
}

const LIB: &str =
    "mod http; mod store; mod values; #[cfg(test)] mod simulation; pub use http::run;";

/// Ways for a file to reach the module `M`.
const PLANTED: [(&str, &str); 18] = [
    ("store/rooms.rs", "use crate::M::App;"),
    ("store/rooms.rs", "use crate::{M};"),
    ("store/rooms.rs", "use crate::{store::Page, M::{self as other}};"),
    ("store/rooms.rs", "pub(crate) use {std::io, crate :: M :: *};"),
    ("store/rooms.rs", "use crate::r#M;"),
    ("store/rooms.rs", "use super::super::M;"),
    ("store/rooms.rs", "use self::super::{super::M};"),
    ("store/mod.rs", "use super::M;"),
    ("store.rs", "mod tests { use super::super::M; }"),
    ("store/sqlite/file.rs", "fn f() { use super::super::super::M; }"),
    ("store/rooms.rs", "fn f() { crate::M::serve(); }"),
    ("store/rooms.rs", "struct S(Vec<super::super::M::App>);"),
    ("store/rooms.rs", "impl crate::M::Reply for S {}"),
    ("store/rooms.rs", "fn f() { crate::M::refuse!(); }"),
    ("store/rooms.rs", "fn f() { select! { a = (super::super::M::serve::<u8>()) => {} } }"),
    ("store/rooms.rs", "fn f() { vec![S { field: crate::M::ZERO }]; }"),
    ("store/rooms.rs", "macro_rules! m { () => { use $crate::{M}; } }"),
    ("store/rooms.rs", r#"struct S(#[serde(with = "crate::M::form")] u8);"#),
];

fn check(file: &str, source: &str) -> Vec<String> {
    forbidden(&road(LIB), Path::new(file), source)
}

#[test]
fn each_way_of_importing_is_caught_going_up_and_allowed_going_down() {
    for (file, source) in PLANTED {
        for above in ["http", "simulation", "run"] {
            assert_eq!(check(file, &source.replace('M', above)), [above], "{source}");
        }
        assert!(check(file, &source.replace('M', "values")).is_empty(), "{source}");
    }
}

#[test]
fn the_whole_crate_cannot_be_taken_under_another_name() {
    for source in [
        "use crate::*;",
        "use crate as root;",
        "use crate::{self as root};",
        "use super::super::*;",
        "extern crate self as root;",
    ] {
        assert_eq!(check("store/rooms.rs", source), [EVERYTHING], "{source}");
    }
}

#[test]
fn a_name_that_only_looks_like_a_module_above_is_no_import() {
    let source = r#"
        //! Called by [`crate::http`].
        use super::http;
        use axum::http::Uri;
        mod tests { use super::super::*; }
        pub(crate) fn f() { log!(axum::http::OK, "see crate::http for more"); }"#;
    assert!(check("store/rooms.rs", source).is_empty());
}
