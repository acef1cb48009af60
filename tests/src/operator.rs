//! Whoever runs a server, at its admin routes.

use serde_json::{Value, json};

use crate::{Reply, Server, Site};

pub struct Operator {
    pub key: String,
    pub site: Site,
}

impl Server {
    /// Runs `admin-link` with the server's own flags, which replaces any earlier key.
    #[track_caller]
    pub fn operator(&self) -> Operator {
        let printed = self.launch.and_args(&["admin-link"]).succeeds();
        let key = printed.split_once("admin#key=").expect("a link").1.lines().next().unwrap();
        Operator { key: key.to_owned(), site: self.signed_in(key) }
    }
}

impl Operator {
    pub fn try_to_take(&self, measure: Value) -> Reply {
        self.site.send("POST", "/api/admin/measures", &measure.to_string()).unwrap()
    }

    #[track_caller]
    pub fn take(&self, measure: Value) -> Value {
        let reply = self.try_to_take(measure);
        assert_eq!(reply.status, 200, "{}", reply.body);
        reply.json()
    }

    #[track_caller]
    pub fn take_on(&self, player: &str, kind: &str) -> Value {
        self.take(json!({"kind": kind, "player": player}))
    }

    pub fn try_to_undo(&self, measure: &Value) -> Reply {
        let route = format!("/api/admin/measures/{}/undo", measure["id"].as_str().expect("an id"));
        self.site.send("POST", &route, "").unwrap()
    }

    #[track_caller]
    pub fn undo(&self, measure: &Value) {
        let reply = self.try_to_undo(measure);
        assert_eq!(reply.status, 200, "{}", reply.body);
    }

    #[track_caller]
    pub fn find(&self, sought: &str) -> Value {
        let encoded: String = sought.bytes().map(|byte| format!("%{byte:02x}")).collect();
        self.site.json(&format!("/api/admin/players?q={encoded}"))["players"].take()
    }

    #[track_caller]
    pub fn overview(&self) -> Value {
        self.site.json("/api/admin/overview")
    }

    #[track_caller]
    pub fn log(&self, query: &str) -> Value {
        self.site.list(&format!("/api/admin/measures?limit=2&{query}"), "measures").into()
    }
}
