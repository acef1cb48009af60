//! libpq's password file, whose lines are `host:port:database:user:password`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(Default)]
pub(super) struct Passfile(Vec<Vec<String>>);

impl Passfile {
    /// The file that was named, which must be usable, or else `~/.pgpass` if that is.
    pub(super) fn read(named: Option<String>, home: Option<String>) -> Result<Passfile> {
        match (named, home) {
            (Some(file), _) => Passfile::at(file.into()).context("cannot use passfile"),
            (None, Some(home)) => {
                Ok(Passfile::at(PathBuf::from(home).join(".pgpass")).unwrap_or_default())
            }
            (None, None) => Ok(Passfile::default()),
        }
    }

    fn at(path: PathBuf) -> Result<Passfile> {
        #[cfg(unix)]
        anyhow::ensure!(
            std::os::unix::fs::MetadataExt::mode(&path.metadata()?) & 0o077 == 0,
            "others have access to it; give it mode 600"
        );
        let text = fs::read_to_string(path)?;
        let lines = text.trim_start_matches('\u{feff}').lines();
        Ok(Passfile(lines.filter(|line| !line.starts_with('#')).map(fields).collect()))
    }

    /// From the first line that fits the host, port, database and user. A `*` fits any.
    pub(super) fn password_for(&self, wanted: [&str; 4]) -> Option<&String> {
        let fits = |line: &&Vec<String>| line.iter().zip(wanted).all(|(a, b)| a == "*" || a == b);
        self.0.iter().filter(fits).find_map(|line| line.get(4))
    }
}

fn fields(line: &str) -> Vec<String> {
    let (mut fields, mut field, mut chars) = (Vec::new(), String::new(), line.chars());
    while let Some(c) = chars.next() {
        match c {
            ':' => fields.push(std::mem::take(&mut field)),
            '\\' => field.push(chars.next().unwrap_or('\\')),
            _ => field.push(c),
        }
    }
    fields.push(field);
    fields
}
