//! The Noughts browser client, embedded for a server to serve.
//!
//! Paths are relative to where the client is mounted, with no leading slash. Answer a path with
//! [`page`] if it [`is_page`], else with its [`asset`], else with a 404.

mod asset;
mod comments;
mod files;
mod names;
mod page;

pub use asset::{Asset, asset, is_immutable};
pub use names::name_in_chinese;
pub use page::{is_page, means_page, page};

/// The policy that the client is written to run under: nothing inline, and no other origin.
pub const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; \
    script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
    manifest-src 'self'; worker-src 'self'; base-uri 'self'; form-action 'none'; \
    frame-ancestors 'none'";
