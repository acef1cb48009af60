//! A process's own CPU time and memory, as the kernel counts them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::time::Duration;

pub(crate) struct Meter {
    pid: u32,
    /// Nanoseconds by thread, kept so that a thread that ends takes no time with it.
    threads: HashMap<OsString, u64>,
}

impl Meter {
    pub(crate) fn new(pid: u32) -> Meter {
        Meter { pid, threads: HashMap::new() }
    }

    /// User and kernel time over all threads.
    pub(crate) fn cpu_us(&mut self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.pid));
        for thread in threads.into_iter().flatten().flatten() {
            if let Ok(stat) = fs::read_to_string(thread.path().join("schedstat")) {
                let ran_ns = stat.split(' ').next().unwrap().parse().unwrap();
                self.threads.insert(thread.file_name(), ran_ns);
            }
        }
        self.threads.values().sum::<u64>() as f64 / 1000.0
    }

    /// The CPU time once the process has gone quiet, so that work put off still counts.
    pub(crate) async fn settled_cpu_us(&mut self) -> f64 {
        let mut before = self.cpu_us();
        for _ in 0..50 {
            tokio::time::sleep(Duration::from_millis(100)).await;
            let earlier = std::mem::replace(&mut before, self.cpu_us());
            if before - earlier < 2000.0 {
                break;
            }
        }
        before
    }

    pub(crate) fn rss_kib(&self) -> f64 {
        self.kib("VmRSS:")
    }

    pub(crate) fn peak_rss_kib(&self) -> f64 {
        self.kib("VmHWM:")
    }

    fn kib(&self, field: &str) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid)).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap();
        line.trim_end_matches("kB").trim().parse().unwrap()
    }
}
