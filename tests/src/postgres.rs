//! A PostgreSQL database that lasts as long as a test.

use std::fs;
use std::net::TcpStream;
use std::os::unix::fs::chown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use tempfile::TempDir;
use tokio_postgres::{NoTls, SimpleQueryMessage};

use crate::process::run;
use crate::{Process, eventually, free_port};

const MISSING: &str = "PostgreSQL's initdb was not found: install PostgreSQL, or name a server \
    in NOUGHTS_TEST_POSTGRES";

pub struct Postgres {
    admin_url: String,
    url: String,
    databases: Mutex<Vec<String>>,
    instance: Option<Instance>,
}

impl Postgres {
    /// The password of a throwaway instance.
    pub const PASSWORD: &str = "never-log-this-7c1e";

    /// An empty database, on the server that `NOUGHTS_TEST_POSTGRES` names or else a throwaway one.
    pub fn start() -> Postgres {
        match std::env::var("NOUGHTS_TEST_POSTGRES") {
            Ok(url) if !url.is_empty() => Postgres::on(url, None),
            _ => Postgres::throwaway(),
        }
    }

    /// An empty database on an instance of its own, which the test may stop and configure.
    pub fn throwaway() -> Postgres {
        let instance = Instance::create();
        instance.resume();
        let url = format!("postgres://noughts:{}@localhost:{}", Self::PASSWORD, instance.port);
        Postgres::on(url + "/postgres", Some(instance))
    }

    fn on(admin_url: String, instance: Option<Instance>) -> Postgres {
        let mut postgres =
            Postgres { admin_url, url: String::new(), databases: Mutex::default(), instance };
        postgres.url = postgres.new_database();
        postgres
    }

    pub fn url(&self) -> String {
        self.url.clone()
    }

    /// The URL of one more empty database on the same server.
    pub fn new_database(&self) -> String {
        let name = format!("noughts_test_{:016x}", rand::random::<u64>());
        query(&self.admin_url, &format!("CREATE DATABASE {name}")).expect("a new database");
        let (place, options) = self.admin_url.split_once('?').unwrap_or((&self.admin_url, ""));
        let (scheme, rest) = place.split_once("://").expect("a postgres:// URL");
        let host = rest.split('/').next().unwrap_or_default();
        let url = format!("{scheme}://{host}/{name}?{options}");
        self.databases.lock().unwrap().push(name);
        url.trim_end_matches('?').to_owned()
    }

    /// The first column of each row that `sql` gives.
    #[track_caller]
    pub fn query(&self, sql: &str) -> Vec<String> {
        query(&self.url, sql).unwrap_or_else(|error| panic!("{sql}: {error:?}"))
    }

    /// The whole database as plain SQL.
    pub fn dump(&self) -> String {
        let options = ["--no-owner", "--no-privileges", "--inserts", "--dbname", &self.url];
        let dump = run(Command::new(programs().expect(MISSING).join("pg_dump")).args(options));
        // Without the comments, and the commands that only psql knows.
        let is_sql =
            |line: &&str| !line.is_empty() && !line.starts_with("--") && !line.starts_with('\\');
        dump.lines().filter(is_sql).map(|line| format!("{line}\n")).collect()
    }

    /// Stops the instance as a crash would.
    pub fn crash(&self) {
        run(self.instance().pg_ctl().args(["stop", "--mode=immediate"]));
    }

    pub fn resume(&self) {
        self.instance().resume();
    }

    /// Restarts the instance to accept TLS alone, and returns the authority that signed for it.
    pub fn require_tls(&self) -> PathBuf {
        let request = "req -x509 -nodes -days 2 -newkey rsa:2048";
        self.openssl(&format!("{request} -subj /CN=authority -keyout ca.key -out ca.crt"));
        self.openssl(&format!(
            "{request} -subj /CN=localhost -CA ca.crt -CAkey ca.key \
             -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE \
             -keyout data/server.key -out data/server.crt"
        ));
        self.restart_with_tls("hostssl all all all password");
        self.path("ca.crt")
    }

    /// Takes up `data/server.crt` and its key, and admits connections by this `pg_hba.conf`.
    pub fn restart_with_tls(&self, access: &str) {
        let authority = self.path("root.crt").exists().then_some("ssl_ca_file = '../root.crt'\n");
        let settings = format!("ssl = on\n{}", authority.unwrap_or_default());
        fs::write(self.path("data/postgresql.auto.conf"), settings).unwrap();
        fs::write(self.path("data/pg_hba.conf"), format!("{access}\n")).unwrap();
        self.crash();
        self.resume();
    }

    /// Runs in the instance's folder, as its user.
    pub fn openssl(&self, arguments: &str) {
        run(self.instance().command("openssl").args(arguments.split(' ')));
    }

    /// A file in the instance's folder.
    pub fn path(&self, file: &str) -> PathBuf {
        self.instance().dir.path().join(file)
    }

    /// Where a throwaway instance listens, as the URL has it.
    pub fn address(&self) -> String {
        format!("localhost:{}", self.instance().port)
    }

    /// PgBouncer in session mode before the instance, and the URL of this database through it.
    pub fn pooler(&self) -> (Process, String) {
        let (instance, port) = (self.instance(), free_port());
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={}\n[pgbouncer]\npool_mode = session\n\
             listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n\
             auth_type = plain\nauth_file = users.txt\n",
            instance.port
        );
        fs::write(self.path("pgbouncer.ini"), settings).unwrap();
        fs::write(self.path("users.txt"), format!("\"noughts\" \"{}\"\n", Self::PASSWORD)).unwrap();
        // Debian keeps it off an ordinary user's PATH.
        let program = Some("/usr/sbin/pgbouncer").filter(|debian| Path::new(debian).exists());
        let mut pgbouncer = instance.command(program.unwrap_or("pgbouncer"));
        let process = Process::spawn(pgbouncer.args(["--quiet", "pgbouncer.ini"]));
        eventually("PgBouncer listens", || TcpStream::connect(("127.0.0.1", port)).ok());
        (process, self.url.replace(&self.address(), &format!("127.0.0.1:{port}")))
    }

    /// Stops the instance, and gives a second one that holds all that it held.
    pub fn stop_and_copy(&self) -> Postgres {
        run(self.instance().pg_ctl().args(["stop", "--mode=fast"]));
        let instance = Instance::without_data();
        run(instance.command("cp").arg("-a").arg(self.path("data")).arg("data"));
        let moved =
            |url: &str| url.replace(&self.address(), &format!("localhost:{}", instance.port));
        let (admin_url, url) = (moved(&self.admin_url), moved(&self.url));
        Postgres { admin_url, url, databases: Mutex::default(), instance: Some(instance) }
    }

    /// Crashes, and comes back with the data of a copy that is not running.
    pub fn go_back_to(&self, copy: &Postgres) {
        self.crash();
        fs::remove_dir_all(self.path("data")).unwrap();
        fs::rename(copy.path("data"), self.path("data")).unwrap();
        self.resume();
    }

    fn instance(&self) -> &Instance {
        self.instance.as_ref().expect("only a throwaway instance can be stopped or configured")
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        if self.instance.is_none() {
            for name in self.databases.get_mut().unwrap() {
                let _ = query(&self.admin_url, &format!("DROP DATABASE {name} WITH (FORCE)"));
            }
        }
    }
}

/// Runs on a thread of its own, so that async tests may call it too.
fn query(url: &str, sql: &str) -> Result<Vec<String>, tokio_postgres::Error> {
    let ask = async {
        let (client, connection) = tokio_postgres::connect(url, NoTls).await?;
        tokio::spawn(connection);
        let rows =
            client.simple_query(sql).await?.into_iter().filter_map(|message| match message {
                SimpleQueryMessage::Row(row) => Some(row.get(0).unwrap_or_default().to_owned()),
                _ => None,
            });
        Ok(rows.collect())
    };
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    std::thread::scope(|scope| scope.spawn(|| runtime().block_on(ask)).join().unwrap())
}

struct Instance {
    dir: TempDir,
    programs: PathBuf,
    port: u16,
    /// PostgreSQL refuses to run as root, which lends it this user instead.
    user: Option<u32>,
    /// Stops the instance when its input closes, so even a killed test leaves nothing running.
    reaper: Option<Process>,
}

impl Instance {
    fn create() -> Instance {
        let instance = Instance::without_data();
        fs::write(instance.dir.path().join("password"), Postgres::PASSWORD).unwrap();
        let options = "-D data -U noughts -A password --pwfile=password -E UTF8 --no-locale -N";
        run(instance.command(instance.programs.join("initdb")).args(options.split(' ')));
        instance
    }

    fn without_data() -> Instance {
        let id = |user: &[&str]| run(Command::new("id").arg("-u").args(user)).parse().unwrap();
        let mut instance = Instance {
            dir: tempfile::Builder::new().prefix("noughts-postgres-").tempdir().unwrap(),
            programs: programs().expect(MISSING),
            port: free_port(),
            user: (id(&[]) == 0).then(|| id(&["postgres"])),
            reaper: None,
        };
        chown(instance.dir.path(), instance.user, None).unwrap();
        let mut reaper = instance.command("sh");
        reaper.args(["-c", r#"read -r _; "$0" stop -s -D data -m immediate; rm -rf "$1""#]);
        reaper.arg(instance.programs.join("pg_ctl")).arg(instance.dir.path()).process_group(0);
        reaper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        instance.reaper = Some(Process::spawn(&mut reaper));
        instance
    }

    fn resume(&self) {
        // After a crash PostgreSQL would otherwise sync each of its thousand files in turn.
        let syncfs = if cfg!(target_os = "linux") { "syncfs" } else { "fsync" };
        let options = format!("-p {} -k '' --recovery-init-sync-method={syncfs}", self.port);
        run(self.pg_ctl().args(["start", "--log=log", "-o", &options]));
    }

    fn pg_ctl(&self) -> Command {
        let mut command = self.command(self.programs.join("pg_ctl"));
        command.args(["--pgdata=data", "--wait"]);
        command
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.dir);
        if let Some(user) = self.user {
            command.uid(user);
        }
        command
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        if let Some(reaper) = &mut self.reaper {
            // Waiting closes its input.
            let _ = reaper.0.wait();
        }
    }
}

/// The folder that holds `initdb`.
fn programs() -> Option<PathBuf> {
    let configured = Command::new("pg_config").arg("--bindir").output().ok();
    let configured = configured.map(|out| String::from_utf8_lossy(&out.stdout).trim().into());
    let debian = fs::read_dir("/usr/lib/postgresql").into_iter().flatten().flatten();
    let path = std::env::var_os("PATH").unwrap_or_default();
    configured
        .into_iter()
        .chain(debian.map(|version| version.path().join("bin")))
        .chain(std::env::split_paths(&path))
        .find(|dir: &PathBuf| dir.join("initdb").exists())
}
