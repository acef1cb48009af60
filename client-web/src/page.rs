//! The one HTML document, which starts the client on any of its routes.

use crate::asset::{Asset, template};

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
        None => matches!(
            path,
            "" | "watch" | "games" | "leaderboard" | "groups" | "me" | "analysis" | "learn"
        ),
    }
}

/// The document for a client mounted at `base_path`, which starts and ends with `/`.
///
/// `title` and `description` are plain text, for the preview of a pasted link.
pub fn page(base_path: &str, title: Option<&str>, description: Option<&str>) -> Asset {
    let html = template()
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
