//! An address where Noughts answers, and HTTP requests to it.

use std::net::SocketAddr;

use serde_json::Value;
use ureq::http::{HeaderMap, Request};

use crate::{PATIENCE, eventually};

/// A server or a proxy, as one visitor reaches it.
#[derive(Clone, Debug)]
pub struct Site {
    pub address: SocketAddr,
    /// What precedes every route: nothing, or a path such as `/games`.
    pub prefix: String,
    pub(crate) headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Site {
    pub fn at(address: SocketAddr) -> Site {
        Site { address, prefix: String::new(), headers: Vec::new() }
    }

    pub fn under(&self, prefix: &str) -> Site {
        Site { prefix: prefix.to_owned(), ..self.clone() }
    }

    /// The same site, with a header on every request and handshake.
    pub fn with(&self, name: &'static str, value: &str) -> Site {
        let mut site = self.clone();
        site.headers.push((name, value.to_owned()));
        site
    }

    /// As a trusted proxy would pass on a visitor from that address.
    pub fn forwarded_for(&self, address: &str) -> Site {
        self.with("x-forwarded-for", address)
    }

    pub fn signed_in(&self, token: &str) -> Site {
        self.with("authorization", &format!("Bearer {token}"))
    }

    pub fn socket_url(&self) -> String {
        format!("ws://{}{}/ws", self.address, self.prefix)
    }

    pub fn send(&self, method: &str, route: &str, body: &str) -> Result<Reply, ureq::Error> {
        let url = format!("http://{}{}{route}", self.address, self.prefix);
        let mut request = Request::builder().method(method).uri(url);
        for (name, value) in &self.headers {
            request = request.header(*name, value);
        }
        let config = ureq::Agent::config_builder().proxy(None).max_redirects(0);
        let config = config.http_status_as_error(false).timeout_global(Some(PATIENCE));
        let (head, mut body) = config.build().new_agent().run(request.body(body)?)?.into_parts();
        let body = String::from_utf8_lossy(&body.read_to_vec()?).into_owned();
        Ok(Reply { status: head.status.as_u16(), headers: head.headers, body })
    }

    #[track_caller]
    pub fn get(&self, route: &str) -> Reply {
        match self.send("GET", route, "") {
            Ok(reply) => reply,
            Err(error) => panic!("GET {route}: {error}"),
        }
    }

    /// The body of a request that must succeed.
    #[track_caller]
    pub fn json(&self, route: &str) -> Value {
        let reply = self.get(route);
        assert_eq!(reply.status, 200, "GET {route}: {}", reply.body);
        reply.json()
    }

    #[track_caller]
    pub fn room(&self, room: &str) -> Value {
        self.json(&format!("/api/rooms/{room}"))
    }

    /// Every item of a paged list, which its pages hold under `field`.
    #[track_caller]
    pub fn list(&self, route: &str, field: &str) -> Vec<Value> {
        let joiner = if route.contains('?') { '&' } else { '?' };
        let (mut page, mut items) = (self.json(route), Vec::new());
        loop {
            items.extend_from_slice(page[field].as_array().expect("a list"));
            match page.get("next").expect("a page has `next`").as_str() {
                Some(next) => page = self.json(&format!("{route}{joiner}cursor={next}")),
                None => return items,
            }
        }
    }

    /// One series of `/metrics`, named with its labels. One that is absent counts as 0.
    #[track_caller]
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").body;
        let value = text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' '));
        value.map_or(0.0, |value| value.parse().unwrap())
    }

    #[track_caller]
    pub fn await_status(&self, route: &str, status: u16) {
        eventually(&format!("{route} gives {status}"), || {
            self.send("GET", route, "").ok().filter(|reply| reply.status == status)
        });
    }
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert!(self.header("content-type").starts_with("application/"), "{self:?}");
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("not JSON: {self:?}"))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Checks that this is a coded failure, and returns its message.
    #[track_caller]
    pub fn refusal(&self, status: u16, code: &str) -> String {
        let body = self.json();
        assert_eq!((self.status, body["code"].as_str()), (status, Some(code)), "{body}");
        body["message"].as_str().expect("a message").to_owned()
    }
}
