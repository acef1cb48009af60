//! What a request's headers say, by RFC 9110.

use axum::http::{HeaderMap, HeaderName, header};

/// The items of a list, which may be spread over several lines.
fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}

pub(super) fn bearer_token(request: &HeaderMap) -> Option<&str> {
    let (scheme, token) = request.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim_start())
}

/// Of a language tag, or of the first in a list.
pub(super) fn is_chinese(language: &str) -> bool {
    language.to_ascii_lowercase().starts_with("zh")
}

pub(super) fn wants_html(request: &HeaderMap) -> bool {
    items(request, header::ACCEPT).any(|kind| kind.starts_with("text/html"))
}

pub(super) fn is_cached(request: &HeaderMap, etag: &str) -> bool {
    let matches = |tag: &str| tag == "*" || tag.strip_prefix("W/").unwrap_or(tag) == etag;
    items(request, header::IF_NONE_MATCH).any(matches)
}

/// Whether gzip is acceptable, and wanted no less than the plain file.
pub(super) fn takes_gzip(request: &HeaderMap) -> bool {
    let weight_of = |wanted: &str| {
        items(request, header::ACCEPT_ENCODING).find_map(|item| {
            let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
            let weight = weight.split_once('=').and_then(|(_, it)| it.trim().parse::<f32>().ok());
            coding.trim().eq_ignore_ascii_case(wanted).then(|| weight.unwrap_or(0.0))
        })
    };
    let gzip = ["gzip", "x-gzip", "*"].into_iter().find_map(weight_of).unwrap_or(0.0);
    gzip > 0.0 && weight_of("identity").is_none_or(|plain| plain <= gzip)
}
