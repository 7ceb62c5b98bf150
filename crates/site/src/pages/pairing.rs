use maud::{Markup, html};

use super::{Here, record_bar};
use crate::viewer::versus_text;
use crate::words::counted;

pub(super) fn render(here: Here, a: usize, b: usize) -> Markup {
    let result = |a: usize, b: usize| here.results.cross_table[here.places[a]][here.places[b]];
    let bouts = here.bouts_between(a, b);
    let content = html! {
        h1 { (here.bot_link(a)) span.versus { " v " } (here.bot_link(b)) }
        p.tally { strong { (result(a, b).points()) } (record_bar(&result(a, b))) strong { (result(b, a).points()) } }
        h2 { (counted(bouts.len(), "bout")) }
        (here.bout_list(bouts))
    };
    here.frame(&versus_text(&here.names(&[a, b])), content)
}
