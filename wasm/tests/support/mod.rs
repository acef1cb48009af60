//! The same engine twice: compiled for this machine, and as the committed WebAssembly under Node.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

use noughts_wasm::{Engine, Host};
use serde_json::{Value, json};

/// The two builds: with vector instructions, and for browsers that lack them.
pub(crate) const BUILDS: [&str; 2] = ["engine.wasm", "engine-plain.wasm"];

pub(crate) struct Native(Engine, Clock);

struct Clock(Instant);

impl Host for Clock {
    fn now_ms(&self) -> f64 {
        self.0.elapsed().as_secs_f64() * 1000.0
    }

    fn report(&self, _progress: &str) {}
}

impl Native {
    pub(crate) fn start() -> Native {
        Native(Engine::default(), Clock(Instant::now()))
    }

    pub(crate) fn load_network(&mut self, variant: &str) {
        let file = self.ask(&json!({"ask": "missing_network", "variant": variant}))["reply"].take();
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../engine/networks");
        let weights = std::fs::read(format!("{folder}/{}", file.as_str().unwrap())).unwrap();
        assert_eq!(self.0.load_network(variant, &weights), json!({"reply": file}).to_string());
    }

    pub(crate) fn ask(&mut self, question: &Value) -> Value {
        serde_json::from_str(&self.0.answer(&question.to_string(), &self.1)).unwrap()
    }
}

pub(crate) struct Wasm(Child, BufReader<ChildStdout>);

impl Wasm {
    pub(crate) fn start(build: &str) -> Wasm {
        let mut node = Command::new("node")
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/run.js"))
            .arg(build)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("Node is on PATH: scripts/setup installs it");
        let answers = BufReader::new(node.stdout.take().unwrap());
        Wasm(node, answers)
    }

    pub(crate) fn load_network(&mut self, variant: &str) {
        let file = self.ask(&json!({"ask": "missing_network", "variant": variant}))["reply"].take();
        assert_eq!(self.ask(&json!({"load": file, "variant": variant}))["reply"], file);
    }

    pub(crate) fn ask(&mut self, question: &Value) -> Value {
        writeln!(self.0.stdin.as_ref().unwrap(), "{question}").unwrap();
        let mut answer = String::new();
        self.1.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap_or_else(|_| panic!("no answer to {question}"))
    }
}

impl Drop for Wasm {
    fn drop(&mut self) {
        // Waiting closes its input, at which it ends.
        let _ = self.0.wait();
    }
}
