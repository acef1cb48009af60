//! What a connection string comes to: the hosts to try, and how. Every option is either honoured
//! here or refused by name.

use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio_postgres::Config;
use tokio_postgres::config::{ChannelBinding, Host, LoadBalanceHosts, SslNegotiation};

use super::READ_PATIENCE;
use super::options::Options;
use super::passfile::Passfile;
use super::tls::Tls;

const DEFAULT_PORT: u16 = 5432;
/// Where Linux distributions have PostgreSQL's socket, and where other builds do.
const DEFAULT_HOST: &str = match (cfg!(target_os = "linux"), cfg!(unix)) {
    (true, _) => "/var/run/postgresql",
    (_, true) => "/tmp",
    _ => "localhost",
};

pub(super) struct Target {
    /// One for each host, in the order given.
    pub(super) hosts: Vec<Config>,
    pub(super) tls: Tls,
    /// For each host, from the first packet until it is ready for queries.
    pub(super) connect_timeout: Duration,
    /// Whether a host that takes no writes is passed over.
    pub(super) needs_primary: bool,
}

impl Target {
    pub(super) fn parse(text: &str) -> Result<Target> {
        Target::parse_with(text, |name| std::env::var(name).ok())
            .context("cannot read the PostgreSQL settings")
    }

    pub(super) fn parse_with(
        text: &str,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Target> {
        let mut options = Options::parse(text, &variable)?;
        let tls = Tls::new(&mut options)?;
        let mut common = login(&mut options)?;
        tune_sockets(&mut options, &mut common)?;
        let connect_timeout = match options.number("connect_timeout")? {
            Some(0) => Duration::MAX,
            seconds => seconds.map_or(READ_PATIENCE, |seconds| Duration::from_secs(seconds.into())),
        };
        let mut hosts = hosts(&mut options, &common)?;
        let passfile = options.text("passfile");
        if common.get_password().is_none() {
            let passfile = Passfile::read(passfile, variable("HOME"))?;
            let login_name = variable("USER").unwrap_or_default();
            hosts.iter_mut().for_each(|host| look_up_password(host, &passfile, &login_name));
        }
        if common.get_load_balance_hosts() == LoadBalanceHosts::Random {
            rand::seq::SliceRandom::shuffle(&mut hosts[..], &mut rand::rng());
        }
        let kinds = [("any", false), ("read-write", true), ("primary", true)];
        // A standby is no use to a node, so a list is searched for the primary in any case.
        let needs_primary =
            options.choice("target_session_attrs", &kinds)? == Some(true) || hosts.len() > 1;
        options.only("client_encoding", &["UTF8", "UTF-8", "unicode", "auto"])?;
        options.only("gssencmode", &["disable", "prefer"])?;
        options.refuse_the_rest()?;
        Ok(Target { hosts, tls, connect_timeout, needs_primary })
    }
}

fn login(options: &mut Options) -> Result<Config> {
    let mut config = Config::new();
    options.text("user").map(|user| config.user(user));
    options.text("password").map(|password| config.password(password));
    options.text("dbname").map(|name| config.dbname(name));
    options.text("options").map(|settings| config.options(settings));
    let names = ["application_name", "fallback_application_name"].map(|name| options.text(name));
    config.application_name(names.into_iter().flatten().next().unwrap_or("noughts".into()));
    let bindings = [
        ("disable", ChannelBinding::Disable),
        ("prefer", ChannelBinding::Prefer),
        ("require", ChannelBinding::Require),
    ];
    options.choice("channel_binding", &bindings)?.map(|binding| config.channel_binding(binding));
    let ways = [("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)];
    options.choice("sslnegotiation", &ways)?.map(|way| config.ssl_negotiation(way));
    let orders = [("disable", LoadBalanceHosts::Disable), ("random", LoadBalanceHosts::Random)];
    options.choice("load_balance_hosts", &orders)?.map(|order| config.load_balance_hosts(order));
    Ok(config)
}

/// By default a host that has vanished is noticed within about 15 s.
fn tune_sockets(options: &mut Options, config: &mut Config) -> Result<()> {
    config.keepalives(options.number("keepalives")? != Some(0));
    let mut positive = |name, default| -> Result<_> {
        Ok(options.number(name)?.or(default).filter(|&number| number > 0))
    };
    let seconds = |number: u32| Duration::from_secs(number.into());
    positive("keepalives_idle", Some(10))?.map(|idle| config.keepalives_idle(seconds(idle)));
    positive("keepalives_interval", None)?.map(|gap| config.keepalives_interval(seconds(gap)));
    let count = positive("keepalives_count", None)?.or(positive("keepalives_retries", None)?);
    count.map(|count| config.keepalives_retries(count));
    positive("tcp_user_timeout", Some(15_000))?
        .map(|ms| config.tcp_user_timeout(Duration::from_millis(ms.into())));
    Ok(())
}

fn hosts(options: &mut Options, common: &Config) -> Result<Vec<Config>> {
    let names: Vec<Option<String>> = options.list("host", "names")?;
    let addresses: Vec<Option<IpAddr>> = options.list("hostaddr", "IP addresses")?;
    let ports: Vec<Option<u16>> = options.list("port", "a number up to 65535")?;
    let count = names.len().max(addresses.len()).max(1);
    let pairs_up = [names.len(), addresses.len()].iter().all(|&it| it == 0 || it == count);
    ensure!(pairs_up, "host and hostaddr must list as many as each other");
    ensure!(ports.len() <= 1 || ports.len() == count, "give one port, or one for each host");
    let host = |index: usize| {
        let (mut config, address) = (common.clone(), addresses.get(index).copied().flatten());
        let name = names.get(index).cloned().flatten().or(address.map(|it| it.to_string()));
        let name = name.as_deref().unwrap_or(DEFAULT_HOST);
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "-._:%".contains(c));
        ensure!(is_name || name.starts_with('/'), "host must be a name, an address or a folder");
        address.map(|address| config.hostaddr(address));
        let port = ports.get(index).or(ports.first()).copied().flatten();
        config.host(name).port(port.unwrap_or(DEFAULT_PORT));
        Ok(config)
    };
    (0..count).map(host).collect()
}

fn look_up_password(host: &mut Config, passfile: &Passfile, login_name: &str) {
    let (name, port) = (name_of(host), host.get_ports()[0].to_string());
    let name = if name == DEFAULT_HOST { "localhost" } else { &name };
    let user = host.get_user().unwrap_or(login_name);
    let found = passfile.password_for([name, &port, host.get_dbname().unwrap_or(user), user]);
    found.map(|password| host.password(password));
}

fn name_of(host: &Config) -> String {
    match &host.get_hosts()[0] {
        Host::Tcp(name) => name.clone(),
        #[cfg(unix)]
        Host::Unix(folder) => folder.display().to_string(),
    }
}

pub(super) fn address_of(host: &Config) -> String {
    format!("{}:{}", name_of(host), host.get_ports()[0])
}

/// The hosts and ports alone.
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {}", Vec::from_iter(self.hosts.iter().map(address_of)).join(", "))
    }
}
