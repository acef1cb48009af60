//! Real nginx, running the set-up that the project ships.

use std::fs;
use std::net::{SocketAddr, TcpStream};
use std::ops::Deref;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::process::run;
use crate::{Process, Site, eventually, free_port};

const SHIPPED: &str = include_str!("../../deploy/nginx.conf");

/// Serves its nodes in turn under `/games/`.
pub struct Nginx {
    _process: Process,
    _dir: TempDir,
    site: Site,
}

impl Nginx {
    pub fn before(nodes: &[SocketAddr]) -> Nginx {
        let dir = tempfile::tempdir().unwrap();
        let certificate = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 \
            -subj /CN=example.org -keyout privkey.pem -out fullchain.pem";
        run(Command::new("openssl").args(certificate.split(' ')).current_dir(&dir));
        let address = SocketAddr::from(([127, 0, 0, 1], free_port()));
        fs::write(dir.path().join("nginx.conf"), configuration(address, nodes)).unwrap();

        // Debian keeps it off an ordinary user's PATH.
        let debian = "/usr/sbin/nginx";
        let mut nginx = Command::new(if Path::new(debian).exists() { debian } else { "nginx" });
        nginx.args(["-e", "error.log", "-c", "nginx.conf", "-p"]).arg(dir.path());
        let mut process = Process::spawn(&mut nginx);
        eventually("nginx listens", || {
            assert_eq!(process.0.try_wait().unwrap(), None, "nginx refused its configuration");
            TcpStream::connect(address).ok()
        });
        Nginx { _process: process, _dir: dir, site: Site::at(address).under("/games") }
    }
}

/// The shipped file with this test's addresses, and a plain port beside the TLS one.
fn configuration(address: SocketAddr, nodes: &[SocketAddr]) -> String {
    let upstream = SHIPPED.lines().find(|line| line.contains("server 127.0.0.1:8080")).unwrap();
    let upstreams =
        nodes.iter().map(|node| upstream.replace("127.0.0.1:8080", &node.to_string()) + "\n");
    let listen = format!("listen {address}; listen 127.0.0.1:{} ssl;", free_port());
    let site = SHIPPED
        .replace(upstream, &upstreams.collect::<String>())
        .replace("listen 443 ssl;", &listen)
        .replace("/etc/letsencrypt/live/example.org/", "");
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
         http {{ access_log off; {folders}\n{site} }}"
    )
}

impl Deref for Nginx {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}
