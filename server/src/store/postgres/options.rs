//! Reads a connection string as libpq does: a URL or `name=value` pairs, then the `PG*` variables.
//! No error quotes a value, since a slip of punctuation can put a password in any of them.

use std::collections::BTreeMap;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::percent_decode_str;

/// Each of libpq's options, and the variable that stands in for it.
const KNOWN: &[(&str, &str)] = &[
    ("application_name", "PGAPPNAME"),
    ("channel_binding", "PGCHANNELBINDING"),
    ("client_encoding", "PGCLIENTENCODING"),
    ("connect_timeout", "PGCONNECT_TIMEOUT"),
    ("dbname", "PGDATABASE"),
    ("fallback_application_name", ""),
    ("gssdelegation", "PGGSSDELEGATION"),
    ("gssencmode", "PGGSSENCMODE"),
    ("gsslib", "PGGSSLIB"),
    ("host", "PGHOST"),
    ("hostaddr", "PGHOSTADDR"),
    ("keepalives", ""),
    ("keepalives_count", ""),
    ("keepalives_idle", ""),
    ("keepalives_interval", ""),
    ("keepalives_retries", ""),
    ("krbsrvname", "PGKRBSRVNAME"),
    ("load_balance_hosts", "PGLOADBALANCEHOSTS"),
    ("max_protocol_version", "PGMAXPROTOCOLVERSION"),
    ("min_protocol_version", "PGMINPROTOCOLVERSION"),
    ("options", "PGOPTIONS"),
    ("passfile", "PGPASSFILE"),
    ("password", "PGPASSWORD"),
    ("port", "PGPORT"),
    ("replication", ""),
    ("require_auth", "PGREQUIREAUTH"),
    ("requirepeer", "PGREQUIREPEER"),
    ("requiressl", "PGREQUIRESSL"),
    ("service", "PGSERVICE"),
    ("ssl", ""),
    ("ssl_max_protocol_version", "PGSSLMAXPROTOCOLVERSION"),
    ("ssl_min_protocol_version", "PGSSLMINPROTOCOLVERSION"),
    ("sslcert", "PGSSLCERT"),
    ("sslcertmode", "PGSSLCERTMODE"),
    ("sslcompression", "PGSSLCOMPRESSION"),
    ("sslcrl", "PGSSLCRL"),
    ("sslcrldir", "PGSSLCRLDIR"),
    ("sslkey", "PGSSLKEY"),
    ("sslmode", "PGSSLMODE"),
    ("sslnegotiation", "PGSSLNEGOTIATION"),
    ("sslpassword", ""),
    ("sslrootcert", "PGSSLROOTCERT"),
    ("sslsni", "PGSSLSNI"),
    ("target_session_attrs", "PGTARGETSESSIONATTRS"),
    ("tcp_user_timeout", ""),
    ("user", "PGUSER"),
];

/// Whoever honours an option takes it out, so what is left at the end can be refused.
#[derive(Default)]
pub(super) struct Options(BTreeMap<&'static str, Given>);

struct Given {
    value: String,
    /// The option's name, or its variable's.
    spelled: &'static str,
}

fn known(name: &str) -> Option<&'static str> {
    KNOWN.iter().map(|&(known, _)| known).find(|&known| known == name)
}

/// Whether the text starts with one of libpq's options, as in `host=…`.
pub(in crate::store) fn starts_with_option(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, _)| known(name.trim()).is_some())
}

impl Options {
    pub(super) fn parse(text: &str, variable: impl Fn(&str) -> Option<String>) -> Result<Options> {
        let mut options = Options::default();
        let mut follows_password = false;
        for (name, value) in if starts_with_option(text) { pairs(text)? } else { url(text)? } {
            let Some(name) = known(&name) else {
                ensure!(!follows_password, "what follows the password is not an option of libpq's");
                bail!("{name:?} is not an option of libpq's");
            };
            follows_password = name.ends_with("password");
            if !value.is_empty() {
                options.0.insert(name, Given { value, spelled: name });
            }
        }
        for &(name, spelled) in KNOWN.iter().filter(|(_, variable)| !variable.is_empty()) {
            if let Some(value) = variable(spelled).filter(|value| !value.is_empty()) {
                options.0.entry(name).or_insert(Given { value, spelled });
            }
        }
        Ok(options)
    }

    pub(super) fn text(&mut self, name: &str) -> Option<String> {
        self.0.remove(name).map(|given| given.value)
    }

    /// A list with commas, in which an empty item stands for the default.
    pub(super) fn list<T: FromStr>(&mut self, name: &str, kind: &str) -> Result<Vec<Option<T>>> {
        let Some(Given { value, spelled }) = self.0.remove(name) else { return Ok(Vec::new()) };
        let items = value.split(',').map(str::trim);
        let items = items.map(|item| (!item.is_empty()).then(|| item.parse()).transpose());
        items.collect::<Result<_, _>>().map_err(|_| anyhow!("{spelled} must be {kind}"))
    }

    /// Zero stands for any number below it too.
    pub(super) fn number(&mut self, name: &str) -> Result<Option<u32>> {
        let Some(Given { value, spelled }) = self.0.remove(name) else { return Ok(None) };
        let number: i32 =
            value.trim().parse().map_err(|_| anyhow!("{spelled} must be a whole number"))?;
        Ok(Some(number.max(0).unsigned_abs()))
    }

    pub(super) fn choice<T: Copy>(&mut self, name: &str, all: &[(&str, T)]) -> Result<Option<T>> {
        let Some(Given { value, spelled }) = self.0.remove(name) else { return Ok(None) };
        let chosen = all.iter().find(|(word, _)| word.eq_ignore_ascii_case(value.trim()));
        let words = || all.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(", ");
        let chosen = chosen.with_context(|| format!("Noughts takes for {spelled}: {}", words()))?;
        Ok(Some(chosen.1))
    }

    /// For an option of which Noughts has only the behaviour that these values ask for.
    pub(super) fn only(&mut self, name: &str, words: &[&str]) -> Result<()> {
        self.choice(name, &Vec::from_iter(words.iter().map(|&word| (word, ())))).map(drop)
    }

    pub(super) fn refuse_the_rest(self) -> Result<()> {
        let names: Vec<_> = self.0.values().map(|given| given.spelled).collect();
        ensure!(names.is_empty(), "Noughts does not support {}", names.join(" or "));
        Ok(())
    }
}

/// `name=value name='a value'`, with backslashes to escape.
fn pairs(mut text: &str) -> Result<Vec<(String, String)>> {
    let mut pairs = Vec::new();
    while !text.trim().is_empty() {
        let pair = text.split_once('=').map(|(name, rest)| (name.trim(), rest.trim_start()));
        let (name, rest) = pair
            .filter(|(name, _)| !name.contains(char::is_whitespace))
            .context("expected name=value pairs; put 'quotes' around a value with spaces")?;
        let (is_quoted, mut value) = (rest.starts_with('\''), String::new());
        let mut chars = rest[usize::from(is_quoted)..].chars();
        loop {
            match chars.next() {
                Some('\\') => value.extend(chars.next()),
                Some('\'') if is_quoted => break,
                Some(c) if is_quoted || !c.is_whitespace() => value.push(c),
                None if is_quoted => bail!("a quote is never closed"),
                _ => break,
            }
        }
        pairs.push((name.to_owned(), value));
        text = chars.as_str();
    }
    Ok(pairs)
}

/// `postgres://USER:PASSWORD@HOST:PORT,HOST:PORT/NAME?OPTION=VALUE`, where each part is optional.
fn url(text: &str) -> Result<Vec<(String, String)>> {
    let is_ours = |scheme: &str| ["postgres", "postgresql"].contains(&&*scheme.to_lowercase());
    let (_, rest) = text
        .split_once("://")
        .filter(|(scheme, _)| is_ours(scheme))
        .context("a database URL must start with postgres://")?;
    // People leave punctuation in passwords, so the last `@` before the options ends theirs.
    let mut marks = rest.match_indices('?').map(|(at, _)| at);
    let options_at = marks.find(|at| starts_with_option(&rest[at + 1..])).unwrap_or(rest.len());
    let (login, rest) =
        rest[..options_at].rfind('@').map_or(("", rest), |at| (&rest[..at], &rest[at + 1..]));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (hosts, dbname) = place.split_once('/').unwrap_or((place, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(host_and_port).unzip();
    let ports = if ports.concat().is_empty() { String::new() } else { ports.join(",") };
    let hosts = hosts.join(",");
    let mut pairs = vec![("password", password), ("user", user), ("dbname", dbname)];
    pairs.extend([("host", hosts.as_str()), ("port", ports.as_str())]);
    for option in query.split('&').filter(|option| !option.is_empty()) {
        pairs.push(option.split_once('=').context("an option in the URL has no value")?);
    }
    let decode = |text| {
        let decoded = percent_decode_str(text).decode_utf8();
        decoded.map(String::from).map_err(|_| anyhow!("write a % in the URL as %25"))
    };
    pairs.into_iter().map(|(name, value)| Ok((decode(name)?, decode(value)?))).collect()
}

fn host_and_port(text: &str) -> (&str, &str) {
    match text.strip_prefix('[').and_then(|ipv6| ipv6.split_once(']')) {
        Some((host, port)) => (host, port.strip_prefix(':').unwrap_or(port)),
        None => text.split_once(':').unwrap_or((text, "")),
    }
}
