//! The one HTML document, which starts the client on any of its routes.

use crate::asset::{Asset, template};
use crate::files::{notice_edits, version_folder};

const DEFAULT_TITLE: &str = "Noughts";
const DEFAULT_DESCRIPTION: &str =
    "Play tic-tac-toe, Ultimate and Gomoku with a friend, a stranger or the bot. No sign-up.";

/// Whether the client has a page at `path`, such as `r/k7m2x9qd4r`. Mirrors `assets/routes.js`.
pub fn is_page(path: &str) -> bool {
    let path = path.strip_suffix('/').unwrap_or(path);
    match path.split_once('/') {
        Some((section, name)) => {
            matches!(section, "r" | "g" | "p") && !name.is_empty() && !name.contains('/')
        }
        None => {
            matches!(path, "" | "watch" | "games" | "leaderboard" | "groups" | "me" | "admin")
                || matches!(path, "analysis" | "rules" | "lesson" | "learn" | "puzzles")
        }
    }
}

/// Whether `path` is a page's once its case and whatever a sentence stuck to it are ignored, as in
/// `R/K7M2X9QD4R).` The client corrects the address itself.
pub fn means_page(path: &str) -> bool {
    let in_path = |c: char| c.is_ascii_alphanumeric() || c == '/';
    let (start, stuck) = path.split_at(path.find(|c| !in_path(c)).unwrap_or(path.len()));
    let is_file_name =
        stuck.strip_prefix(['.', '-', '_']).is_some_and(|it| it.starts_with(in_path));
    let start = start.trim_start_matches('/').to_ascii_lowercase();
    let names_something = ["r/", "g/", "p/"].iter().any(|section| start.starts_with(section));
    names_something || (is_page(&start) && !is_file_name)
}

/// The document for a client mounted at `base_path`, which starts and ends with `/`.
///
/// `title` and `description` are plain text, for the preview of a pasted link.
pub fn page(base_path: &str, title: Option<&str>, description: Option<&str>) -> Asset {
    notice_edits();
    let html = template()
        .replace("{version}", &version_folder())
        .replace("{base}", &escape(base_path))
        .replace("{title}", &escape(title.unwrap_or(DEFAULT_TITLE)))
        .replace("{description}", &escape(description.unwrap_or(DEFAULT_DESCRIPTION)));
    Asset::new("text/html; charset=utf-8", html.into_bytes().into())
}

/// Escapes `{` too, so that a name cannot pass for a placeholder.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        .replace('{', "&#123;")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn html(asset: &Asset) -> &str {
        std::str::from_utf8(&asset.bytes).unwrap()
    }

    #[test]
    fn pages_are_told_from_other_paths() {
        for path in ["", "watch", "watch/", "r/abc", "r/abc/", "g/%E7%8F%AD", "p/p1", "learn"] {
            assert!(is_page(path), "{path:?}");
        }
        for path in ["r", "r/", "r//", "r/a/b", "x/abc", "watch/a", "main.js", "api/rooms"] {
            assert!(!is_page(path), "{path:?}");
        }
    }

    #[test]
    fn a_page_is_meant_whatever_is_stuck_to_its_link() {
        for path in [").", "Watch", "watch.", "me%E3%80%82", "/r/abc", "R/ABC).", "r/abc/%20hi"] {
            assert!(means_page(path), "{path:?}");
        }
        for path in ["setings", "me.js", ".env", "watch-list", "api/rooms", "v/0/main.js", "r"] {
            assert!(!means_page(path), "{path:?}");
        }
    }

    #[test]
    fn every_placeholder_is_filled() {
        let page = page("/games/", None, None);
        assert!(html(&page).contains(r#"<base href="/games/">"#));
        assert!(html(&page).contains("<title>Noughts</title>"));
        assert!(!html(&page).contains('{'));
    }

    #[test]
    fn a_title_stays_text() {
        let named = page("/", Some(r#""><b>&{description}"#), Some("Join in"));
        assert!(html(&named).contains("<title>&quot;&gt;&lt;b&gt;&amp;&#123;description}</title>"));
        assert!(html(&named).contains(r#"<meta property="og:description" content="Join in">"#));
        assert_ne!(named.etag, page("/", None, None).etag);
    }
}
