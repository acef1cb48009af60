//! The files under `assets/` as they are written, and the version that names all of them together.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{LazyLock, PoisonError, RwLock};

/// Embedded in release builds; read from disk in debug builds, so that edits show on reload.
#[derive(rust_embed::Embed)]
#[folder = "assets/"]
pub(crate) struct Files;

static FOLDER: LazyLock<RwLock<String>> = LazyLock::new(|| RwLock::new(name_folder()));

/// Where pages load this version's files from, such as `v/3f9a0c1e77b2d405/`. Any change to any
/// file changes it, so a browser never mixes two versions and need never ask for a file twice.
pub(crate) fn version_folder() -> String {
    FOLDER.read().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Starts a new version if a debug build's files were edited.
pub(crate) fn notice_edits() {
    if cfg!(debug_assertions) {
        let folder = name_folder();
        *FOLDER.write().unwrap_or_else(PoisonError::into_inner) = folder;
    }
}

pub(crate) fn text_of(path: &str) -> Option<String> {
    Some(String::from_utf8_lossy(&Files::get(path)?.data).into_owned())
}

fn name_folder() -> String {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    for path in Files::iter() {
        path.hash(&mut hasher);
        if cfg!(debug_assertions) {
            // Reading every file for every page would be slow.
            let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(&*path);
            file.metadata().and_then(|file| file.modified()).ok().hash(&mut hasher);
        } else {
            Files::get(&path).map(|file| file.metadata.sha256_hash()).hash(&mut hasher);
        }
    }
    format!("v/{:016x}/", hasher.finish())
}
