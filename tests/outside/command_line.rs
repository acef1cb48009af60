//! What a host sees on starting the program.

use noughts_tests::{Launch, Server, eventually};
use serde_json::json;

use crate::assert_has;

#[test]
fn help_gives_every_flag_its_variable() {
    let help = Launch::new(&["--help"]).succeeds();
    for word in ["--listen", "127.0.0.1:8080", "--database", "--no-rate-limits", "backup"] {
        assert!(help.contains(word), "no {word} in {help}");
    }
    let flags = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
    for flag in flags {
        let variable = format!("NOUGHTS_{}", flag.to_uppercase().replace('-', "_"));
        assert!(help.contains(&variable), "--{flag} has no {variable}");
    }
}

#[test]
fn version_is_the_packages() {
    let version = Launch::new(&["--version"]).succeeds();
    assert_eq!(version.trim(), concat!("noughts ", env!("CARGO_PKG_VERSION")));
}

#[test]
fn settings_come_from_the_environment_unless_a_flag_is_given() {
    let launch = Launch::new(&[]).env("NOUGHTS_DATABASE", "俱乐部 games.db");
    for switch in ["1", "true"] {
        drop(launch.clone().env("NOUGHTS_NO_RATE_LIMITS", switch).start());
    }
    assert!(launch.path("俱乐部 games.db").exists() && !launch.path("noughts.db").exists());
    drop(launch.with_args(&["--database", "flag.db"]).start());
    assert!(launch.path("flag.db").exists());
}

#[test]
fn a_port_in_use_says_so_and_names_the_flag() {
    let server = Server::start();
    let complaint = Launch::new(&["--listen", &server.address.to_string()]).fails();
    assert!(complaint.contains("in use") && complaint.contains("--listen"), "{complaint}");
}

#[test]
fn an_impossible_setting_is_named() {
    for (flag, value, cause) in [
        ("--listen", "127.0.0.1:99999", "--listen"),
        ("--database", "no/such/folder/games.db", "no/such/folder"),
        ("--trusted-proxy", "everyone", "--trusted-proxy"),
        ("--public-url", "not a url", "--public-url"),
        ("--io-threads", "0", "--io-threads"),
        ("--log-format", "xml", "--log-format"),
    ] {
        let complaint = Launch::new(&[flag, value]).fails();
        assert!(complaint.contains(cause), "{flag} {value}: {complaint}");
    }
}

#[test]
fn on_loopback_it_says_how_to_let_others_in_and_offers_no_invitation_address() {
    let server = Server::start();
    assert!(server.stdout().starts_with(&format!("listening on http://{}\n", server.address)));
    let hint = || (server.stdout() + &server.log()).contains("--listen 0.0.0.0").then_some(());
    eventually("it says how to let others in", hint);
    assert_has!(server.json("/api/server"), {"invite_url": null});
}

#[test]
fn on_all_interfaces_it_prints_the_address_that_invitations_use() {
    let server = Server::with(&["--listen", "0.0.0.0:0"]);
    match server.json("/api/server")["invite_url"].as_str() {
        Some(url) => {
            assert!(server.stdout().contains(url), "{}", server.stdout());
            assert!(url.ends_with(&format!(":{}/", server.address.port())), "{url}");
            assert!(!["//0.", "//127.", "localhost"].iter().any(|own| url.contains(own)), "{url}");
        }
        None => assert!(server.stdout().contains("no network address")),
    }
}

#[test]
fn the_client_is_served_at_each_of_its_addresses() {
    let server = Server::start();
    let room = server.guest().create(json!({}));
    for route in ["/", &format!("/r/{room}"), "/g/class-7b"] {
        let page = server.get(route);
        assert_eq!(page.status, 200, "{route}");
        assert!(page.header("content-type").starts_with("text/html"), "{route}");
        assert!(page.header("content-security-policy").contains("default-src"), "{route}");
    }
}
