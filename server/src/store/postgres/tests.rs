//! Reading connection strings. Nothing here connects.

use std::time::Duration;

use super::target::Target;
use super::tls::Mode;

fn parse(text: &str, variables: &[(&str, &str)]) -> anyhow::Result<Target> {
    let variable = |name: &str| variables.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
    Target::parse_with(text, variable)
}

/// The user, the password, the database and the hosts.
fn summary(target: &Target) -> String {
    let host = &target.hosts[0];
    let password = String::from_utf8_lossy(host.get_password().unwrap_or_default());
    let [user, name] = [host.get_user(), host.get_dbname()].map(Option::unwrap_or_default);
    format!("{user}|{password}|{name}|{target}")
}

#[test]
fn urls_and_pairs_are_read_as_libpq_reads_them() {
    for (text, meant) in [
        ("postgres://me:pw@h/games", "me|pw|games|at h:5432"),
        ("PostgreSQL://me:p%40w%25@h:1,[::1]:2,k/g%20s", "me|p@w%|g s|at h:1, ::1:2, k:5432"),
        ("postgres://me:p@s/s?w=d@h/games?sslmode=allow", "me|p@s/s?w=d|games|at h:5432"),
        ("postgres://h/games?user=me@site&password=a@b&port=7", "me@site|a@b|games|at h:7"),
        ("postgres:///games?host=a,b&port=7", "||games|at a:7, b:7"),
        ("postgres://%2Frun%2Fpg/games", "||games|at /run/pg:5432"),
        (r"host = h dbname='my games' password='it\'s' user=me", "me|it's|my games|at h:5432"),
        ("hostaddr=192.0.2.1 gssencmode=disable client_encoding=utf8", "|||at 192.0.2.1:5432"),
    ] {
        assert_eq!(summary(&parse(text, &[]).unwrap()), meant);
    }
}

#[test]
fn variables_fill_in_what_is_not_given() {
    let variables = [
        ("PGHOST", "h"),
        ("PGPORT", "7"),
        ("PGUSER", "other"),
        ("PGPASSWORD", "pw"),
        ("PGSSLMODE", "require"),
        ("PGCONNECT_TIMEOUT", "9"),
        ("PGSERVICE", ""),
    ];
    let target = parse("postgres://me@/games", &variables).unwrap();
    assert_eq!(summary(&target), "me|pw|games|at h:7");
    assert_eq!((target.tls.mode, target.connect_timeout), (Mode::Require, Duration::from_secs(9)));
}

#[cfg(unix)]
#[test]
fn a_password_file_serves_each_host_unless_others_can_read_it() {
    use std::os::unix::fs::PermissionsExt;

    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(".pgpass");
    std::fs::write(&file, "#*:*:*:*:no\r\nb:5432:games:me:one\\:two\r\n*:*:*:me:any\r\n").unwrap();
    let passwords = |mode, variable| {
        std::fs::set_permissions(&file, PermissionsExt::from_mode(mode)).unwrap();
        let hosts = parse("postgres://me@a,b/games", &[variable])?.hosts;
        anyhow::Ok(Vec::from_iter(hosts.iter().filter_map(|it| it.get_password().map(Vec::from))))
    };
    let by_home = ("HOME", home.path().to_str().unwrap());
    assert_eq!(passwords(0o600, by_home).unwrap(), [&b"any"[..], b"one:two"]);
    assert!(passwords(0o644, by_home).unwrap().is_empty());
    let complaint = passwords(0o644, ("PGPASSFILE", file.to_str().unwrap())).unwrap_err();
    assert!(format!("{complaint:#}").contains("mode 600"));
}

#[test]
fn what_is_not_honoured_is_refused_by_name_and_no_value_is_shown() {
    let complaint = |text: &str, variables: &[(&str, &str)]| {
        let complaint = format!("{:#}", parse(text, variables).err().expect(text));
        assert!(!complaint.contains("secret"), "{complaint}");
        complaint
    };
    for (option, name) in [
        ("gssencmode=require", "gssencmode"),
        ("client_encoding=LATIN1", "client_encoding"),
        ("target_session_attrs=standby", "target_session_attrs"),
        ("sslmode=secret", "sslmode"),
        ("sslcrl=secret", "sslcrl"),
        ("sslpassword=secret", "sslpassword"),
        ("sslcert=secret", "sslkey"),
        ("sslrootcert=secret", "sslrootcert"),
        ("service=secret", "service"),
        ("connect_timeout=secret", "connect_timeout"),
        ("port=secret", "port"),
        ("pgbouncer=true", "pgbouncer"),
        ("password=my&secret=word", "password"),
    ] {
        assert!(complaint(&format!("postgres://me:secret@h/x?{option}"), &[]).contains(name));
    }
    assert!(complaint("host=h", &[("PGREQUIREPEER", "secret")]).contains("PGREQUIREPEER"));
    assert!(complaint("host=h password=my secret", &[]).contains("quotes"));
    assert!(complaint("host=h;password=secret", &[]).contains("host"));
    assert!(complaint("postgres:me:secret@h", &[]).contains("postgres://"));
}
