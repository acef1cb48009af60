//! The files under `assets/`, ready to send.

use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use flate2::Compression;
use flate2::write::GzEncoder;

/// Embedded in release builds; read from disk in debug builds, so that edits show on reload.
#[derive(rust_embed::Embed)]
#[folder = "assets/"]
struct Files;

/// The one file that is served only through [`page`](crate::page).
const TEMPLATE: &str = "index.html";

/// A response body, and what its headers need.
#[derive(Debug)]
#[non_exhaustive]
pub struct Asset {
    pub content_type: &'static str,
    /// Quoted, as the header wants it.
    pub etag: String,
    pub bytes: Cow<'static, [u8]>,
    /// The same bytes compressed, where that makes them fewer.
    pub gzipped: Option<Vec<u8>>,
}

impl Asset {
    pub(crate) fn new(content_type: &'static str, bytes: Cow<'static, [u8]>) -> Asset {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let etag = format!("\"{:016x}\"", hasher.finish());
        let gzipped = gzip(&bytes).ok().filter(|gzipped| gzipped.len() < bytes.len());
        Asset { content_type, etag, bytes, gzipped }
    }
}

/// The file at `path`, such as `sw.js`. It is compressed on first use and then shared.
pub fn asset(path: &str) -> Option<Arc<Asset>> {
    // Keyed by content, so that an edited file misses and no spelling of a path adds an entry.
    type Key = ([u8; 32], &'static str);
    static CACHE: LazyLock<Mutex<HashMap<Key, Arc<Asset>>>> = LazyLock::new(Mutex::default);

    let content_type = content_type(path)?;
    let file = Files::get(path)?;
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let entry = cache.entry((file.metadata.sha256_hash(), content_type));
    Some(Arc::clone(entry.or_insert_with(|| Arc::new(Asset::new(content_type, file.data)))))
}

pub(crate) fn template() -> String {
    let file = Files::get(TEMPLATE).expect("the client has an index.html");
    String::from_utf8_lossy(&file.data).into_owned()
}

fn content_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1 {
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        _ => return None,
    })
}

fn gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn every_file_but_the_template_is_served_and_unzips_to_itself() {
        for path in Files::iter().filter(|path| path != TEMPLATE) {
            let asset = asset(&path).unwrap_or_else(|| panic!("{path} has no content type"));
            let Some(gzipped) = &asset.gzipped else { continue };
            let mut unzipped = Vec::new();
            flate2::read::GzDecoder::new(&gzipped[..]).read_to_end(&mut unzipped).unwrap();
            assert_eq!(unzipped, &asset.bytes[..], "{path}");
        }
    }

    #[test]
    fn a_file_is_compressed_once() {
        assert!(Arc::ptr_eq(&asset("main.js").unwrap(), &asset("main.js").unwrap()));
    }

    #[test]
    fn nothing_else_is_served() {
        for path in ["", TEMPLATE, "missing.js", "../../protocol/schema.json", "main\0.js"] {
            assert!(asset(path).is_none(), "{path:?}");
        }
    }
}
