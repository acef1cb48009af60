//! A stretch of network that a test can silence.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, RwLock};
use std::thread;

pub struct Relay {
    pub address: SocketAddr,
    gate: Arc<RwLock<()>>,
}

impl Relay {
    pub fn to(target: &str) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Relay { address: listener.local_addr().unwrap(), gate: Arc::default() };
        let (target, gate) = (target.to_owned(), relay.gate.clone());
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(&target) else { break };
                let back = (far.try_clone().unwrap(), near.try_clone().unwrap());
                for (from, to) in [(near, far), back] {
                    let gate = gate.clone();
                    thread::spawn(move || carry(from, to, &gate));
                }
            }
        });
        relay
    }

    /// Holds back all bytes, and closes nothing, until the result is dropped.
    pub fn stall(&self) -> impl Sized {
        self.gate.write().unwrap()
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, gate: &RwLock<()>) {
    let _ = to.set_nodelay(true);
    let mut buffer = [0; 8192];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        drop(gate.read());
        if to.write_all(&buffer[..length]).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Write);
}
