//! The servers under comparison, and how to start each.

use std::io::{BufRead, BufReader, Lines};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{ChildStdout, Command, Stdio};

use noughts_tests::{Launch, Process, Server};

use crate::meter::Meter;

const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Contender {
    Floor,
    Noughts,
    /// The build of Noughts at $NOUGHTS_EARLIER_BIN, if that is set
    Earlier,
    SocketIo,
    Colyseus,
    BoardgameIo,
}

/// Where a contender listens, and so which protocol to speak there.
#[derive(Clone, Copy)]
pub(crate) struct Venue {
    pub(crate) contender: Contender,
    pub(crate) address: SocketAddr,
}

pub(crate) struct Running {
    pub(crate) contender: Contender,
    pub(crate) venue: Venue,
    pub(crate) meter: Meter,
    child: Child,
}

enum Child {
    Noughts { _server: Box<Server> },
    Other(Process, Lines<BufReader<ChildStdout>>),
}

/// Starts Noughts with its database on the disk that holds the build, as `/tmp` may be memory.
pub(crate) fn on_disk(args: &[&str]) -> Launch {
    Launch::inside(Path::new(env!("CARGO_TARGET_TMPDIR")), &[args, &["--no-rate-limits"]].concat())
}

pub(crate) fn earlier_build() -> Option<PathBuf> {
    std::env::var_os("NOUGHTS_EARLIER_BIN").map(PathBuf::from)
}

impl Venue {
    pub(crate) fn of(server: &Server) -> Venue {
        Venue { contender: Contender::Noughts, address: server.address }
    }
}

impl Contender {
    pub(crate) fn name(self) -> &'static str {
        ["Floor", "Noughts", "Earlier build", "Socket.IO", "Colyseus", "boardgame.io"]
            [self as usize]
    }

    pub(crate) fn start(self) -> Running {
        let mut command = match self {
            Contender::Noughts | Contender::Earlier => {
                let launch = match earlier_build().filter(|_| self == Contender::Earlier) {
                    Some(program) => on_disk(&[]).program(&program),
                    None => on_disk(&[]),
                };
                let server = Box::new(launch.start());
                let (venue, meter) = (Venue::of(&server), Meter::new(server.process.id()));
                return Running {
                    contender: self,
                    venue,
                    meter,
                    child: Child::Noughts { _server: server },
                };
            }
            Contender::Floor => {
                let mut this_program = Command::new(std::env::current_exe().unwrap());
                this_program.arg("floor");
                this_program
            }
            Contender::SocketIo => node("socket-io.js"),
            Contender::Colyseus => node("colyseus.js"),
            Contender::BoardgameIo => node("boardgame-io.js"),
        };
        let mut process = Process::spawn(command.stdout(Stdio::piped()));
        let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines();
        let address = lines
            .find_map(|line| line.ok()?.strip_prefix("listening on http://")?.parse().ok())
            .unwrap_or_else(|| panic!("{} did not start", self.name()));
        let (venue, meter) = (Venue { contender: self, address }, Meter::new(process.id()));
        Running { contender: self, venue, meter, child: Child::Other(process, lines) }
    }
}

/// A peer's script, on the Node 22 that is installed with its packages.
fn node(script: &str) -> Command {
    let node = Path::new(PEERS).join("node_modules/.bin/node");
    if !node.exists() {
        eprintln!("installing the peers");
        let install = Command::new("npm").args(["ci", "--no-audit"]).current_dir(PEERS).status();
        assert!(install.expect("npm is needed for the peers").success());
    }
    let mut command = Command::new(node);
    command.args(["--expose-gc", script]).env("NODE_ENV", "production").current_dir(PEERS);
    command
}

impl Running {
    /// Resident memory, after a garbage collection where there is a collector.
    pub(crate) async fn live_kib(&mut self) -> f64 {
        if let Child::Other(process, lines) = &mut self.child
            && self.venue.contender != Contender::Floor
        {
            process.signal("USR2");
            assert!(lines.any(|line| line.unwrap() == "collected"));
        }
        self.meter.settled_cpu_us().await;
        self.meter.rss_kib()
    }
}
