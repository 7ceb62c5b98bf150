use arena_tournament::Record;
use maud::{Markup, html};

use super::{Here, hill, record_bar};
use crate::viewer::versus_text;
use arena_text::counted;

pub(super) fn render(here: Here, a: usize, b: usize) -> Markup {
    let bouts = here.bouts_between(a, b);
    let result = |a, b| Record::between(bouts.iter().map(|&bout| &here.results.bouts[bout]), a, b);
    let content = html! {
        h1 { (here.bot_link(a)) span.versus { " v " } (here.bot_link(b)) }
        p.tally { strong { (result(a, b).points()) } (record_bar(&result(a, b))) strong { (result(b, a).points()) } }
        (hill::coin(here, a, b))
        h2 { (counted(bouts.len(), "bout")) }
        (here.bout_list(bouts))
    };
    here.frame(&versus_text(&here.names(&[a, b])), content)
}
