//! What `--database` names. A slip must never make a file, and no error quotes the text, which
//! may hold a password.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use percent_encoding::percent_decode_str;

use super::postgres::{self, starts_with_option};

/// It has no `Debug`, as a connection string may hold a password.
#[derive(Clone, PartialEq)]
pub(crate) enum Location {
    Memory,
    File(PathBuf),
    /// A URL, or libpq's `name=value` pairs.
    Postgres(String),
}

impl Location {
    pub(crate) fn parse(given: &str) -> Result<Location> {
        let text = tidy(given);
        // Version 0.1.0 took nearly any text for a file's name, and what it stored must still open.
        let is_old_file = text != ":memory:" && Path::new(given).is_file();
        if starts_with_option(text) {
            let advice = "a SQLite file here has that whole text as its name; rename the file";
            ensure!(!is_old_file, "--database is a PostgreSQL connection string, but {advice}");
            return Ok(Location::Postgres(text.to_owned()));
        }
        let (scheme, rest) = text.split_once(':').unwrap_or_default();
        match scheme.to_lowercase().as_str() {
            "file" => file_url(rest),
            _ if is_old_file => Ok(Location::File(given.into())),
            "postgres" | "postgresql" => Ok(Location::Postgres(text.to_owned())),
            // Programs disagree on whether `sqlite:///a` is relative.
            "sqlite" | "sqlite3" if rest.starts_with("//") => {
                bail!("--database takes a SQLite file's path, with no sqlite:// before it")
            }
            "sqlite" | "sqlite3" => path(rest),
            _ => path(text),
        }
    }

    /// Where games are kept, for the host to read. Ask before opening, to learn if a file is new.
    pub(crate) fn describe(&self) -> String {
        match self {
            Location::Memory => "in memory only, until the server stops".into(),
            Location::File(path) => {
                let whole = dunce::canonicalize(path).or_else(|_| std::path::absolute(path));
                let age = if path.exists() { "the existing" } else { "a new" };
                format!("in {age} file {}", whole.as_ref().unwrap_or(path).display())
            }
            Location::Postgres(settings) => {
                format!("in PostgreSQL {}", postgres::describe(settings))
            }
        }
    }
}

/// Without the spaces and quotes that come with pasting, or from a file of variables.
pub(crate) fn tidy(text: &str) -> &str {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let text = text.trim_matches(is_blank);
    let mut quotes = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')].into_iter();
    let inner = quotes.find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    inner.map_or(text, |inner| inner.trim_matches(is_blank))
}

/// What follows `file:`, as SQLite reads it.
fn file_url(rest: &str) -> Result<Location> {
    let (name, query) = rest.split_once('?').unwrap_or((rest, ""));
    for option in query.split('&') {
        let is_usual = ["", "mode=rwc", "cache=private", "cache=shared"].contains(&option);
        let (name, _) = option.split_once('=').unwrap_or_default();
        ensure!(is_usual, "--database takes no SQLite option, such as {name:?}");
    }
    let name = match name.strip_prefix("//") {
        Some(rest) => Some(rest.strip_prefix("localhost").unwrap_or(rest))
            .filter(|path| path.starts_with('/'))
            .context("--database names a file on another host; write file:///PATH, or the path")?,
        None => name,
    };
    path(&percent_decode_str(name).decode_utf8().ok().context("--database is not UTF-8")?)
}

fn path(text: &str) -> Result<Location> {
    if text.eq_ignore_ascii_case(":memory:") {
        return Ok(Location::Memory);
    }
    if let Some(rest) = text.strip_prefix("~/") {
        let home =
            std::env::home_dir().context("--database starts with ~, but there is no home")?;
        return Ok(Location::File(home.join(rest)));
    }
    ensure!(!text.is_empty(), "--database must name a file");
    let is_explicit = Path::new(text).is_absolute() || text.starts_with("./");
    let is_odd = text.starts_with(['~', '$', '%', '-'])
        || text.contains(|c: char| c.is_control() || ":=\"：＝".contains(c));
    ensure!(
        (is_explicit || !is_odd) && !text.contains("://"),
        "--database must be a SQLite file's path, :memory:, a postgres:// URL or libpq's \
         name=value pairs; if it is a file with an unusual name, put ./ before it"
    );
    Ok(Location::File(text.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_is_read_as_meant() {
        let file = |path: &str| Location::File(path.into());
        let postgres = |text: &str| Location::Postgres(text.into());
        for (text, meant) in [
            (" n.db\r\n", file("n.db")),
            ("\u{feff}\"俱乐部 games.db\"", file("俱乐部 games.db")),
            ("sqlite:n.db", file("n.db")),
            ("file:my%20games.db?mode=rwc", file("my games.db")),
            ("FILE:///var/n.db", file("/var/n.db")),
            ("./a=b:c.db", file("./a=b:c.db")),
            ("~/n.db", Location::File(std::env::home_dir().unwrap().join("n.db"))),
            (":MEMORY:", Location::Memory),
            ("file::memory:", Location::Memory),
            ("sqlite::memory:", Location::Memory),
            ("'POSTGRES://h/x'", postgres("POSTGRES://h/x")),
            ("host=h dbname=x password='a b'", postgres("host=h dbname=x password='a b'")),
        ] {
            assert!(Location::parse(text).unwrap() == meant, "{text}");
        }
    }

    #[test]
    fn what_is_no_file_name_is_refused_without_being_quoted() {
        for text in [
            "",
            ":memory",
            "me:secret@host",
            "mysql://me:secret@host/x",
            "jdbc:postgresql://host/x?password=secret",
            "Host=h;Password=secret",
            "DATABASE_URL=postgres://me:secret@host/x",
            "psql 'postgres://me:secret@host/x'",
            "$DATABASE_URL",
            "~someone/n.db",
            "sqlite:///n.db",
            "file:n.db?mode=ro",
            "file://host/n.db",
        ] {
            let complaint = Location::parse(text).err().expect(text).to_string();
            assert!(complaint.contains("--database") && !complaint.contains("secret"), "{text}");
        }
    }
}
