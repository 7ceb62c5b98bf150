//! The built replay viewer, and a page that holds it together with one replay.

use arena_text::printable;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, PreEscaped, html};
use serde::{Serialize, Serializer};

use crate::layout::{document, isolated, isolated_text};

const SITE_STYLE: &str = include_str!("../assets/site.css");
const STYLE: &str = include_str!("../assets/viewer.css");
const SCRIPT: &str = include_str!("../assets/viewer.js");
const ENGINE: &[u8] = include_bytes!("../assets/engine.wasm");

/// The files that pages link to, by their paths from the top of the site.
pub const ASSETS: [(&str, &[u8]); 4] = [
    ("assets/site.css", SITE_STYLE.as_bytes()),
    ("assets/viewer.css", STYLE.as_bytes()),
    ("assets/viewer.js", SCRIPT.as_bytes()),
    ("assets/engine.wasm", ENGINE),
];

/// Those that only [`Served`](crate::Served) pages link to.
pub const LIVE_ASSETS: [(&str, &[u8]); 4] = [
    ("assets/editor.js", include_bytes!("../assets/editor.js")),
    ("assets/live.css", include_bytes!("../assets/live.css")),
    ("assets/live.js", include_bytes!("../assets/live.js")),
    ("assets/show.js", include_bytes!("../assets/show.js")),
];

/// The largest replay, or file of notes, in one page. Both together must fit a browser's string.
pub const MAX_EMBEDDED_BYTES: u64 = 128 << 20;

/// What the viewer reads from its element. The first three are URLs.
#[derive(Serialize)]
pub(crate) struct Sources<'a> {
    pub engine: String,
    pub replay: String,
    pub notes: Option<String>,
    #[serde(serialize_with = "as_printable")]
    pub names: Vec<&'a str>,
}

fn as_printable<S: Serializer>(names: &[&str], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(names.iter().map(|name| printable(name)))
}

impl Sources<'_> {
    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("text serialises")
    }
}

/// One HTML file that shows `replay` and needs nothing else. `names` are by seat.
pub fn standalone(replay: &[u8], notes: Option<&[u8]>, names: &[String]) -> String {
    let url =
        |kind, bytes| format!("data:application/{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    let sources = Sources {
        engine: url("wasm", ENGINE),
        replay: url("octet-stream", replay),
        notes: notes.map(|notes| url("octet-stream", notes)),
        names: names.iter().map(String::as_str).collect(),
    };
    let body = html! {
        header.site { span.brand { "arena replay" } }
        main.watch {
            div.headline { h1 { (versus(&sources.names)) } }
            div data-viewer=(sources.to_json()) { p { "The viewer needs JavaScript." } }
        }
        script { (PreEscaped(SCRIPT)) }
    };
    let head = html! { style { (PreEscaped(SITE_STYLE)) (PreEscaped(STYLE)) } };
    document(&versus_text(&sources.names), head, body).into_string()
}

/// A server's page that is only the viewer, for another page to hold. The first two are URLs.
/// One that `is_projected` has no controls, and plays its game through in a short time.
pub fn bare(replay: String, notes: Option<String>, names: Vec<&str>, is_projected: bool) -> Markup {
    let sources = Sources { engine: "/assets/engine.wasm".to_owned(), replay, notes, names };
    let head = html! {
        @for name in ["site", "viewer"] { link rel="stylesheet" href={ "/assets/" (name) ".css" }; }
        script defer src="/assets/viewer.js" {}
    };
    let body =
        html! { main.bare.projected[is_projected] { div data-viewer=(sources.to_json()) {} } };
    document(&versus_text(&sources.names), head, body)
}

/// Such as "ann v bob".
pub fn versus(names: &[&str]) -> Markup {
    html! {
        @for (index, name) in names.iter().enumerate() {
            @if index > 0 { span.versus { " v " } }
            (isolated(name))
        }
    }
}

pub(crate) fn versus_text(names: &[&str]) -> String {
    names.iter().map(|name| isolated_text(name)).collect::<Vec<_>>().join(" v ")
}
