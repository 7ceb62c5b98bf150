use std::cmp::Ordering;

use arena_text::counted;
use arena_tournament::Record;
use maud::{Markup, html};

use super::{Here, hill, meetings, record_bar};
use crate::site::Page;
use crate::viewer::versus_text;

pub(super) fn render(here: Here, a: usize, b: usize) -> Markup {
    let (bouts, has_others) = (here.bouts_between(a, b), here.manifest.round.schedule.seats > 2);
    let result = |a, b| Record::between(bouts.iter().map(|&bout| &here.results.bouts[bout]), a, b);
    let content = html! {
        h1 { (here.bot_link(a)) span.versus { " v " } (here.bot_link(b)) }
        p.tally { strong { (result(a, b).points()) } (record_bar(&result(a, b))) strong { (result(b, a).points()) } }
        @if has_others { p.note { "This counts the bouts in which each was placed above the other, whoever won them. A tie is half for each." } }
        (hill::coin(here, a, b))
        @if here.manifest.round.stages().is_some() { (meetings::by_stage(here, bouts)) } @else {
            h2 { (counted(bouts.len(), "bout")) }
            @if has_others {
                ul.panel.rows { @for &bout in bouts { (among_others(here, bout, a, b)) } }
            } @else {
                (here.bout_list(bouts))
            }
        }
    };
    here.frame(&versus_text(&here.names(&[a, b])), content)
}

fn among_others(here: Here, index: usize, a: usize, b: usize) -> Markup {
    let bout = &here.results.bouts[index];
    let mut places = Vec::from_iter(bout.verdict.ranks.iter().zip(&bout.fixture.entrants));
    places.sort();
    let rank = |entrant| places.iter().find(|it| *it.1 == entrant).map(|it| it.0);
    html! {
        li {
            a href=(here.link(Page::Bout(index))) { (here.bout_label(index)) }
            div {
                strong { @match rank(a).cmp(&rank(b)) {
                    Ordering::Less => { (here.name(a)) " beat " (here.name(b)) "." }
                    Ordering::Equal => "They tied.",
                    Ordering::Greater => { (here.name(b)) " beat " (here.name(a)) "." }
                } }
                span.muted { @for &(rank, &entrant) in &places { " · " (rank) ". " (here.name(entrant)) } }
            }
        }
    }
}
