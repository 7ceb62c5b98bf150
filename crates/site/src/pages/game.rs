use maud::{Markup, html};

use super::{Here, bout};
use crate::site::Page;
use crate::viewer::{versus, versus_text};

pub(super) fn render(here: Here, index: usize, rotation: usize) -> Markup {
    let (sources, bout) = (here.sources(index, rotation), &here.results.bouts[index]);
    let next = (rotation + 1) % bout.games.len();
    let content = html! {
        div.headline {
            h1 { (versus(&sources.names)) }
            p {
                a href=(here.link(Page::Bout(index))) { (here.bout_label(index)) }
                @if next != rotation { " · " a href=(here.link(Page::Game(index, next))) { "Go to game " (next + 1) } }
            }
        }
        div data-viewer=(sources.to_json()) {
            div.panel.game {
                (bout::seats(here, index, rotation))
                p {
                    "The viewer needs JavaScript. You can also " a download href=(sources.replay) { "download the replay" }
                    " and open it with " code { "arena replay view" } "."
                }
            }
        }
        p.note.expiry { (here.expiry()) }
    };
    here.frame(&format!("{}, game {}", versus_text(&sources.names), rotation + 1), content)
}
