//! A knock-out's bracket.

use arena_tournament::knockout::Slot;
use maud::{Markup, html};

use super::{Here, meetings};

/// How many rounds fit a screen, with all that leads to one meeting of the last of them.
const ROUNDS_ON_SCREEN: usize = 4;

pub(super) fn render(here: Here) -> Markup {
    let is_seeded = here.manifest.round.stages().is_some_and(|it| it.structure.playoff.is_some());
    let content = html! {
        h1 { "Bracket" }
        p.lead {
            @if is_seeded { "Before each name is its seed, and after it the bouts that it won. " } @else { "The bracket was drawn by lot. After each name are the bouts that it won. " }
            "Choose a meeting for its games."
        }
        (here.banner())
        div.scroll role="region" aria-label="Bracket" tabindex="0" { (chart(here, None)) }
    };
    here.frame("Bracket", content)
}

/// With a `focus`, it marks the meeting of those two, and shows only as much as fits a screen.
pub(super) fn chart(here: Here, focus: Option<[usize; 2]>) -> Markup {
    let Some(bracket) = here.bracket() else { return html! {} };
    let tree = bracket.tree(&here.results.meetings);
    let (depth, is_focus) =
        (tree.rounds.len(), |slot: &Slot| focus.is_some_and(|it| slot.entrants == it.map(Some)));
    let mut rounds = tree.rounds.iter().enumerate();
    let (round, place) = rounds
        .find_map(|(round, slots)| Some((round, slots.iter().position(is_focus)?)))
        .unwrap_or((depth - 1, 0));
    let count = if focus.is_some() { depth.min(ROUNDS_ON_SCREEN) } else { depth };
    let last = (round + count).min(depth) - 1;
    let top = place >> (last - round);

    html! {
        div.bracket { @for index in last + 1 - count..=last {
            section {
                h2 { (bracket.name_of_round(index as u32 + 1)) }
                ol { @for it in &tree.rounds[index][top << (last - index)..(top + 1) << (last - index)] {
                    li { (slot(here, it, is_focus(it))) }
                } }
                @if let Some(it) = tree.third_place.filter(|_| index + 1 == depth) {
                    div.third { h2 { "Third place" } (slot(here, &it, is_focus(&it))) }
                }
            }
        } }
    }
}

fn slot(here: Here, slot: &Slot, is_current: bool) -> Markup {
    let sides = html! {
        @for entrant in slot.entrants {
            @match entrant {
                Some(entrant) => span.side.through[slot.result.is_some() && slot.winner() == Some(entrant)] {
                    @if let Some(seed) = here.standing(entrant).seeded { small { (seed) } }
                    (here.name(entrant))
                    @if here.is_house_bot(entrant) { small.house { "house bot" } }
                    @if let Some(result) = slot.result { b { (result.wins_of(entrant)) } }
                },
                None => span.side.muted { @if slot.is_bye { "A bye" } @else { "…" } },
            }
        }
        @if let Some(words) = slot.result.map(meetings::tie_break).filter(|it| !it.is_empty()) { small.how { (words) } }
    };
    html! { @match slot.result {
        Some(result) => a.slot.current[is_current] href=(meetings::link(here, result)) { (sides) },
        None => div.slot.current[is_current] { (sides) },
    } }
}
