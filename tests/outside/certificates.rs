//! TLS to PostgreSQL. Certificates made as its manual makes them are taken as libpq takes them.

use std::fs;

use noughts_tests::{Game, Postgres};
use serde_json::json;

use crate::assert_has;
use crate::postgres::launch;

const NEW_KEY: &str = "req -new -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
const TLS_ONLY: &str = "hostssl all all all password";

/// Writes `FILE.crt` and `FILE.key`. Unless it is an authority, it has no extensions: version 1.
fn issue(postgres: &Postgres, file: &str, name: &str, signer: &str, more: &str) {
    fs::write(postgres.path("authority.cnf"), "basicConstraints = critical,CA:true\n").unwrap();
    postgres.openssl(&format!("{NEW_KEY} -out request.csr -keyout {file}.key -subj /CN={name}"));
    let signer = match signer == file {
        true => format!("-signkey {file}.key"),
        false => format!("-CA {signer}.crt -CAkey {signer}.key -CAcreateserial"),
    };
    postgres
        .openssl(format!("x509 -req -in request.csr {signer} -out {file}.crt {more}").trim_end());
}

fn serve_chain(postgres: &Postgres, files: &[&str], access: &str) {
    let read = |file: &&str| fs::read_to_string(postgres.path(&format!("{file}.crt"))).unwrap();
    fs::write(postgres.path("data/server.crt"), String::from_iter(files.iter().map(read))).unwrap();
    postgres.restart_with_tls(access);
}

/// Starts a server, or gives its complaint. A `~` in the options stands for the instance's folder.
fn try_to_start(postgres: &Postgres, host: &str, options: &str, complaint: Option<&str>) {
    let options = options.replace('~', postgres.path("").to_str().unwrap());
    let launch = launch(&format!("{}?{options}", postgres.url().replace("localhost", host)));
    match complaint {
        None => drop(launch.start().guest()),
        Some(expected) => {
            let complaint = launch.fails();
            assert!(complaint.contains(expected), "{options}: {complaint}");
        }
    }
}

#[test]
fn a_certificate_that_signs_itself_is_its_own_root() {
    let postgres = Postgres::throwaway();
    let recipe = "req -new -x509 -days 365 -nodes -text -subj /CN=localhost";
    postgres.openssl(&format!("{recipe} -out data/server.crt -keyout data/server.key"));
    postgres.openssl(&format!("{recipe} -out impostor.crt -keyout impostor.key"));
    postgres.restart_with_tls(TLS_ONLY);
    for (host, options, complaint) in [
        ("localhost", "", None),
        ("localhost", "sslmode=allow", None),
        ("localhost", "sslmode=verify-full&sslrootcert=~data/server.crt", None),
        ("127.0.0.1", "sslmode=verify-ca&sslrootcert=~data/server.crt", None),
        ("127.0.0.1", "sslmode=verify-full&sslrootcert=~data/server.crt", Some("NotValidForName")),
        ("localhost", "sslmode=verify-ca&sslrootcert=~impostor.crt", Some("UnknownIssuer")),
        ("localhost", "sslmode=verify-ca", Some("certificate")),
    ] {
        try_to_start(&postgres, host, options, complaint);
    }
    postgres.restart_with_tls("hostnossl all all all password");
    try_to_start(&postgres, "localhost", "sslmode=prefer", None);
    try_to_start(&postgres, "localhost", "sslmode=require", Some("pg_hba.conf"));
}

#[test]
fn a_version_1_certificate_is_followed_to_its_root_through_authorities_alone() {
    let postgres = Postgres::throwaway();
    let as_authority = "-extfile authority.cnf";
    issue(&postgres, "root", "root", "root", as_authority);
    issue(&postgres, "impostor", "root", "impostor", as_authority);
    issue(&postgres, "middle", "middle", "root", as_authority);
    issue(&postgres, "client", "noughts", "root", "");
    issue(&postgres, "data/server", "localhost", "middle", "");
    serve_chain(&postgres, &["data/server", "middle"], TLS_ONLY);
    let verified = "sslmode=verify-full&sslrootcert=~root.crt";
    for (host, options, complaint) in [
        ("localhost", "sslmode=prefer", None),
        ("localhost", verified, None),
        ("localhost", &format!("{verified}&ssl_max_protocol_version=TLSv1.2"), None),
        ("127.0.0.1", "sslmode=verify-ca&sslrootcert=~root.crt", None),
        ("127.0.0.1", verified, Some("NotValidForName")),
        ("localhost", "sslmode=require&sslrootcert=~impostor.crt", Some("UnknownIssuer")),
    ] {
        try_to_start(&postgres, host, options, complaint);
    }

    postgres.restart_with_tls("hostssl all all all cert");
    try_to_start(&postgres, "localhost", verified, Some("client certificate"));
    try_to_start(&postgres, "localhost", "sslcert=~client.crt&sslkey=~client.key", None);

    for (signer, more, complaint) in
        [("client", "", "UnknownIssuer"), ("middle", "-days -1", "Expired")]
    {
        issue(&postgres, "data/server", "localhost", signer, more);
        serve_chain(&postgres, &["data/server", signer], TLS_ONLY);
        try_to_start(&postgres, "localhost", verified, Some(complaint));
    }
}

#[test]
fn tls_to_the_database_is_verified_and_the_password_is_never_shown() {
    let postgres = Postgres::throwaway();
    let authority = postgres.require_tls();
    let trusting = |url: &str| launch(url).env("SSL_CERT_FILE", authority.to_str().unwrap());
    let url = postgres.url() + "?sslmode=verify-full";

    let mut server = trusting(&url).start();
    assert_has!(server.game(json!({})).play(&Game::X_WINS), {"status": "finished"});
    launch(&url.replace("verify-full", "require")).start().guest();
    launch(&format!("{url}&sslrootcert={}", authority.display())).start().guest();
    for shown in [
        trusting(&url.replace("@localhost", "@127.0.0.1")).fails(),
        server.stop() + &server.stdout(),
        launch(&url).with_args(&["--help"]).succeeds(),
        launch(&url).fails(),
        launch(&url).with_args(&["backup", "copy.db"]).fails(),
        trusting(&url.replace("verify-full", "disable")).fails(),
        trusting(&url.replace("verify-full", "nonsense")).fails(),
        trusting(&url.replace("//noughts:", "//nobody:")).fails(),
    ] {
        assert!(!shown.is_empty() && !shown.contains(Postgres::PASSWORD), "{shown}");
    }
}
