//! What browsers, caches and balancers expect of any HTTP server.

use std::io::{Read, Write};

use noughts_tests::{Server, Stream};
use serde_json::json;

#[test]
fn a_file_is_compressed_only_for_those_who_take_gzip() {
    let server = Server::start();
    let page = server.get("/").body;
    let script = page.split(" src=\"").nth(1).and_then(|rest| rest.split('"').next()).unwrap();
    let script = format!("/{}", script.trim_start_matches('/'));
    for (accepted, encoding) in [
        ("gzip", "gzip"),
        ("br;q=1.0, GZIP ; q=0.5", "gzip"),
        ("*", "gzip"),
        ("gzip;q=0", ""),
        ("gzip;q=0.000, *", ""),
        ("*;q=0, identity", ""),
        ("gzip;q=0.1, identity", ""),
        ("nogzip", ""),
    ] {
        let reply = server.with("accept-encoding", accepted).get(&script);
        assert_eq!((reply.status, reply.header("content-encoding")), (200, encoding), "{accepted}");
    }
}

#[test]
fn a_cached_page_is_recognised_by_its_tag_or_a_star() {
    let server = Server::start();
    let tag = server.get("/").header("etag").to_owned();
    let status = |tags: &str| server.with("if-none-match", tags).get("/").status;
    for tags in [&tag, "*", &format!("\"other\", {tag}"), tag.trim_start_matches("W/")] {
        assert_eq!(status(tags), 304, "{tags}");
    }
    assert_eq!(status("\"other\""), 200);
    assert_eq!(server.with("if-none-match", "*").get("/no/such/file.js").status, 404);
}

#[test]
fn a_wrong_method_or_socket_version_is_told_the_right_one() {
    let server = Server::start();
    for (method, route, allowed) in [
        ("POST", "/", "GET,HEAD"),
        ("DELETE", "/api/games", "GET,HEAD"),
        ("PUT", "/healthz", "GET,HEAD"),
        ("GET", "/api/qr", "POST"),
        ("POST", "/ws", "GET"),
    ] {
        let reply = server.send(method, route, "").unwrap();
        reply.refusal(405, "bad_request");
        assert_eq!(reply.header("allow"), allowed, "{method} {route}");
    }
    let old = server.with("connection", "upgrade").with("upgrade", "websocket");
    let old = old.with("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA==");
    let reply = old.with("sec-websocket-version", "8").get("/ws");
    assert_eq!((reply.status, reply.header("sec-websocket-version")), (400, "13"));
}

#[test]
fn an_idle_connection_outlasts_one_that_never_asked() {
    let server = Server::start();
    let ask = |stream: &mut Stream| {
        stream.write_all(b"GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n").unwrap();
        let mut answer = Vec::new();
        while !answer.ends_with(b"ok\n") {
            let mut byte = [0];
            stream.read_exact(&mut byte).expect("an open connection");
            answer.extend(byte);
        }
        String::from_utf8(answer).unwrap()
    };
    let mut idle = Stream::connect(server.address).unwrap();
    assert!(ask(&mut idle).contains("keep-alive: timeout=70\r\n"));
    let mut halting = Stream::connect(server.address).unwrap();
    halting.write_all(b"GET / HTTP/1.1\r\nHost").unwrap();
    assert_eq!(halting.read(&mut [0]).unwrap(), 0, "it is closed after 10 s");
    assert!(ask(&mut idle).starts_with("HTTP/1.1 200"));
}

#[test]
fn pages_from_an_allowed_origin_may_call_the_api_and_no_others() {
    let server = Server::with(&["--allow-origin", "https://friend.example"]);
    let friend = server.with("origin", "https://friend.example");
    for route in ["/api/games", "/api/rooms/none", "/healthz"] {
        let reply = friend.get(route);
        assert_eq!(reply.header("access-control-allow-origin"), "https://friend.example");
        assert!(reply.header("vary").contains("origin"), "{reply:?}");
    }
    let preflight = friend.with("access-control-request-method", "GET");
    let preflight = preflight.with("access-control-request-headers", "authorization");
    let reply = preflight.send("OPTIONS", "/api/players/someone/games", "").unwrap();
    assert_eq!(reply.status, 200);
    assert_eq!(reply.header("access-control-allow-origin"), "https://friend.example");
    assert!(reply.header("access-control-allow-headers").contains("authorization"));

    let stranger = server.with("origin", "https://friend.example.net");
    for reply in [stranger.get("/api/games"), friend.get("/metrics")] {
        assert_eq!(reply.header("access-control-allow-origin"), "");
    }
}

#[test]
fn a_browser_gets_the_clients_own_not_found_page() {
    let server = Server::start();
    let browser = server.with("accept", "text/html,application/xhtml+xml");
    let page = browser.get("/setings");
    assert!(page.status == 404 && page.header("content-type").starts_with("text/html"), "{page:?}");
    browser.get("/api/setings").refusal(404, "not_found");
    server.get("/setings").refusal(404, "not_found");
}

#[test]
fn tokens_go_into_a_cookie_for_one_port_and_come_back() {
    let server = Server::start();
    let put = |authorization| {
        server.with("authorization", authorization).send("PUT", "/api/tokens?port=80", "").unwrap()
    };
    for authorization in ["Bearer one.two", "bearer  one.two"] {
        let reply = put(authorization);
        let (cookie, attributes) = reply.header("set-cookie").split_once("; ").expect("a cookie");
        assert!(attributes.contains("HttpOnly") && attributes.contains("Path=/api/tokens"));
        let browser = server.with("cookie", &format!("other=1; {cookie}"));
        assert_eq!(browser.json("/api/tokens?port=80"), json!(["one", "two"]));
        assert_eq!(browser.json("/api/tokens?port=81"), json!([]));
    }
    put("Bearer one;Domain=example.org").refusal(400, "bad_request");
}
