//! Child processes that end with their owner.

use std::net::TcpListener;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::eventually;

/// A child that is killed when dropped.
pub struct Process(pub Child);

impl Process {
    #[track_caller]
    pub fn spawn(command: &mut Command) -> Process {
        match command.spawn() {
            Ok(child) => Process(child),
            Err(error) => panic!("cannot run {:?}: {error}", command.get_program()),
        }
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Sends a signal by its name, such as `TERM`.
    pub fn signal(&self, name: &str) {
        run(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.id())));
    }

    /// Changes a resource limit, given as `prlimit` takes it. Linux only.
    pub fn limit(&self, limit: &str) {
        run(Command::new("prlimit").arg(format!("--pid={}", self.id())).arg(limit));
    }

    /// `kill -9`, and waits for the end.
    pub fn kill(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }

    #[track_caller]
    pub fn exit_status(&mut self) -> ExitStatus {
        eventually("the process exits", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub(crate) fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?} failed:\n{out}{err}");
    out.trim().to_owned()
}

/// A port for what cannot bind port 0 or must come back at the same address. It lies below the
/// range that the kernel hands out, so no other socket takes it during a restart.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let first = std::process::id().wrapping_mul(97) % 12_000;
    (0..12_000)
        .map(|_| (20_000 + (first + TAKEN.fetch_add(1, Ordering::Relaxed)) % 12_000) as u16)
        .find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok())
        .expect("a free port")
}
