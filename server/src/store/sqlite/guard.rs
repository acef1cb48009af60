//! Notices when the database is deleted or replaced under a running server. SQLite does not: it
//! goes on writing to files that no restart will find, or into the backup that took their place.
//!
//! A file that was deleted or moved over shows by its inode. One that was copied over keeps its
//! inode, and shows by its header. There the guard keeps a mark, in SQLite's schema version:
//! drawn afresh at each start and raised after each checkpoint, so that no earlier copy has it.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant, SystemTime};

use rusqlite::Connection;

use super::file::beside;
use super::rescue::{self, Loss};
use crate::store::{StoreError, StoreResult};

/// How far the mark may rise between two looks, as it also does if the host adds an index.
const MARK_LEEWAY: u32 = 1000;
/// Raising it has every connection read the schema again.
const MARK_KEPT_FOR: Duration = Duration::from_secs(1);
/// A database this small fits in a connection's cache, where a copy over it cannot reach.
const CACHED_BYTES: u64 = 1500 << 10;

/// Says what went wrong, once anything has. Every connection to the file shares it.
#[derive(Clone, Default)]
pub(super) struct Alarm(Arc<OnceLock<StoreError>>);

impl Alarm {
    pub(super) fn require_silent(&self) -> StoreResult<()> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }
}

pub(super) struct Guard {
    database: Watched,
    /// SQLite's `-wal` and `-shm`.
    companions: [Watched; 2],
    /// Stays open, since closing any descriptor of a file drops the process's locks on it.
    file: File,
    /// The file's size and time when its header was last read.
    seen: (u64, Option<SystemTime>),
    header: Header,
    /// The lowest mark that a changed header may have.
    next_mark: u32,
    marked_at: Instant,
    is_mark_due: bool,
    alarm: Alarm,
}

pub(super) struct Watched {
    pub path: PathBuf,
    identity: Identity,
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    /// False in what `noughts backup` writes.
    pub uses_log: bool,
    pages: u32,
    mark: u32,
}

impl Header {
    /// `None` if the file is too short to have one.
    pub(super) fn of(mut file: &File) -> io::Result<Option<Header>> {
        let mut bytes = [0; 44];
        file.rewind()?;
        match file.read_exact(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Ok(None),
            outcome => outcome?,
        }
        let number = |at: usize| u32::from_be_bytes(std::array::from_fn(|index| bytes[at + index]));
        Ok(Some(Header { uses_log: bytes[18] != 1, pages: number(28), mark: number(40) }))
    }
}

/// A file's device and inode.
type Identity = (u64, u64);

/// Asks for nothing more. Once a file's times have been read, Linux records its next write to the
/// nanosecond, and that makes the sync after it a fifth slower.
#[cfg(target_os = "linux")]
fn identity(path: &Path) -> io::Result<Identity> {
    use rustix::fs::{AtFlags, CWD, StatxFlags, makedev, statx};
    match statx(CWD, path, AtFlags::empty(), StatxFlags::INO) {
        Ok(file) => Ok((makedev(file.stx_dev_major, file.stx_dev_minor), file.stx_ino)),
        Err(rustix::io::Errno::NOSYS) => Ok(identity_in(&path.metadata()?)),
        Err(error) => Err(error.into()),
    }
}

#[cfg(not(target_os = "linux"))]
fn identity(path: &Path) -> io::Result<Identity> {
    Ok(identity_in(&path.metadata()?))
}

#[cfg(unix)]
fn identity_in(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Windows lets nobody delete or move a file that SQLite has open.
#[cfg(not(unix))]
fn identity_in(_: &Metadata) -> Identity {
    (0, 0)
}

fn if_found<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}

impl Watched {
    fn at(path: PathBuf) -> io::Result<Watched> {
        Ok(Watched { identity: identity(&path)?, path })
    }

    /// Whether the path still leads to the same file.
    pub(super) fn is_in_place(&self) -> io::Result<bool> {
        Ok(if_found(identity(&self.path))? == Some(self.identity))
    }

    /// `None` unless it is in place.
    fn metadata(&self) -> io::Result<Option<Metadata>> {
        Ok(if_found(self.path.metadata())?.filter(|found| identity_in(found) == self.identity))
    }
}

impl Guard {
    /// `writer` is the connection that will be passed to every other method.
    pub(super) fn start(path: &Path, writer: &Connection, alarm: Alarm) -> anyhow::Result<Guard> {
        let mark = rand::random_range(1 << 16..1 << 30);
        writer.pragma_update(None, "schema_version", mark)?;
        writer.query_one("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
        let path = path.canonicalize()?;
        let file = File::open(&path)?;
        let (found, header) = (file.metadata()?, Header::of(&file)?);
        let header = header.ok_or_else(|| anyhow::anyhow!("it was emptied as it was opened"))?;
        if found.len() <= CACHED_BYTES {
            writer.query_one("PRAGMA quick_check(1)", [], |_| Ok(()))?;
        }
        Ok(Guard {
            companions: [Watched::at(beside(&path, "-wal"))?, Watched::at(beside(&path, "-shm"))?],
            database: Watched::at(path)?,
            file,
            seen: (found.len(), found.modified().ok()),
            header,
            next_mark: mark,
            marked_at: Instant::now(),
            is_mark_due: true,
            alarm,
        })
    }

    /// A commit may end in a checkpoint, which must not be written into someone's backup.
    pub(super) fn before_commit(&mut self, writer: &Connection) -> StoreResult<()> {
        self.check(writer, Guard::look_at_database)
    }

    /// Succeeds if a restart would find all that has been committed.
    pub(super) fn require_whole(&mut self, writer: &Connection) -> StoreResult<()> {
        self.check(writer, Guard::look_at_all)
    }

    /// Within a transaction, so that it costs no sync of its own.
    pub(super) fn raise_mark_if_due(&mut self, writer: &Connection) -> StoreResult<()> {
        if self.is_mark_due && self.marked_at.elapsed() >= MARK_KEPT_FOR {
            let mark: u32 = writer.pragma_query_value(None, "schema_version", |row| row.get(0))?;
            writer.pragma_update(None, "schema_version", mark + 1)?;
            (self.is_mark_due, self.marked_at) = (false, Instant::now());
        }
        Ok(())
    }

    fn check(
        &mut self,
        writer: &Connection,
        look: fn(&mut Guard) -> io::Result<Option<Loss>>,
    ) -> StoreResult<()> {
        self.alarm.require_silent()?;
        let found = look(self).map_err(|error| StoreError(format!("its file: {error}")))?;
        let Some(loss) = found else { return Ok(()) };
        let error = self.alarm.0.get_or_init(|| StoreError(loss.describe(&self.database.path)));
        rescue::carry_out(loss, writer, &self.database.path, &self.companions);
        Err(error.clone())
    }

    fn look_at_all(&mut self) -> io::Result<Option<Loss>> {
        let [log, index] = &self.companions;
        let has_both = log.is_in_place()? && index.is_in_place()?;
        Ok(self.look_at_database()?.or((!has_both).then_some(Loss::Companion)))
    }

    fn look_at_database(&mut self) -> io::Result<Option<Loss>> {
        let Some(found) = self.database.metadata()? else { return Ok(Some(Loss::Gone)) };
        let seen = (found.len(), found.modified().ok());
        if seen != self.seen {
            let Some(header) = Header::of(&self.file)?.filter(|&it| self.may_become(it)) else {
                return Ok(Some(Loss::Overwritten));
            };
            if header.mark != self.header.mark {
                self.next_mark = header.mark + 1;
            }
            (self.seen, self.header, self.is_mark_due) = (seen, header, true);
        }
        Ok(None)
    }

    /// Whether a checkpoint, ours or another program's, could have written this header.
    fn may_become(&self, new: Header) -> bool {
        new.uses_log
            && match new.mark == self.header.mark {
                true => new.pages >= self.header.pages,
                false => (self.next_mark..self.next_mark + MARK_LEEWAY).contains(&new.mark),
            }
    }
}
