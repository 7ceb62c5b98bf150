//! The meetings of a Swiss or a knock-out.

use arena_tournament::{Decider, Format, MeetingResult};
use maud::{Markup, html};

use super::Here;
use crate::layout::table;
use crate::site::Page;

/// The page of one round of a Swiss.
pub(super) fn round(here: Here, number: u32) -> Markup {
    let of_swiss = here.results.meetings.iter().filter(|it| it.stage == Format::Swiss);
    let mut halves = vec![0; here.order.len()];
    for meeting in of_swiss.clone().filter(|it| it.round < number) {
        match meeting.winner {
            Some(winner) => halves[winner] += 2,
            None => meeting.entrants.iter().for_each(|&it| halves[it] += 1),
        }
    }
    let mut byes = here.swiss().iter().map(|it| it.bye);
    byes.by_ref().take(number as usize - 1).flatten().for_each(|it| halves[it] += 2);

    let side = |meeting: &MeetingResult, entrant: usize| {
        html! { td.lost[meeting.loser() == Some(entrant)] { (here.bot_link(entrant)) " " small { "(" (f64::from(halves[entrant]) / 2.0) ")" } } }
    };
    let rows = html! {
        thead { tr { th { "Bot" } th { "Bouts won" } th { "Opponent" } } }
        tbody { @for meeting in of_swiss.filter(|it| it.round == number) {
            @let [upper, lower] = meeting.entrants;
            tr { (side(meeting, upper)) td { a href=(link(here, meeting)) { (score(meeting, upper)) } } (side(meeting, lower)) }
        } }
    };
    let content = html! {
        h1 { "Round " (number) }
        nav.choices aria-label="Rounds" { @for other in 1..=here.swiss().len() as u32 {
            a href=(here.link(Page::Round(other))) aria-current=[(other == number).then_some("page")] { (other) }
        } }
        (here.banner())
        (table("Meetings", "meetings", rows))
        @if let Some(entrant) = byes.next().flatten() { p { (here.bot_link(entrant)) " had a bye, which is worth 1 point." } }
        p.note { "Beside each name are the bot’s points before this round. Choose a result for its bouts." }
        @if number as usize == here.swiss().len() { (early_end(here)) }
    };
    here.frame(&format!("Round {number}"), content)
}

pub(super) fn early_end(here: Here) -> Markup {
    html! { @if here.manifest.has_ended_early() {
        p.panel.verdict { "The Swiss ended after round " (here.swiss().len()) ", since every further pairing would have repeated a meeting." }
    } }
}

/// An entrant's meetings, in order, for its own page.
pub(super) fn of_entrant(here: Here, entrant: usize) -> Markup {
    let Some(stages) = here.manifest.round.stages() else { return html! {} };
    let mut meetings =
        Vec::from_iter(here.bouts_of[entrant].iter().filter_map(|&it| here.meeting_of(it)));
    meetings.dedup();
    let bye = here.standing(entrant).bye;
    let row = |meeting: &&MeetingResult| {
        let result = match meeting.winner {
            None => "Tied",
            Some(winner) if winner == entrant => "Won",
            Some(_) => "Lost",
        };
        html! { tr {
            th scope="row" { (stages.name_of(meeting)) }
            td { (here.bot_link(meeting.opponent_of(entrant))) }
            td { a href=(link(here, meeting)) { (result) " " (score(meeting, entrant)) } " " small { (tie_break(meeting)) } }
        } }
    };
    let mut rows = Vec::from_iter(meetings.iter().map(row));
    if let Some(round) = bye {
        let row = html! { tr { th scope="row" { "Round " (round) } td.muted { "A bye" } td { "1 point" } } };
        rows.insert(rows.len().min(round as usize - 1), row);
    }
    html! { @if !rows.is_empty() {
        h2 { "Meetings" }
        (table("Meetings", "opponents", html! {
            thead { tr { th { "Round" } th { "Opponent" } th { "Result" } } }
            tbody { @for row in rows { (row) } }
        }))
    } }
}

/// The `bouts` of two entrants, under a heading for each stage in which they met.
pub(super) fn by_stage(here: Here, bouts: &[usize]) -> Markup {
    let stages = here.manifest.round.stages();
    html! { @for bouts in bouts.chunk_by(|&a, &b| here.meeting_of(a) == here.meeting_of(b)) {
        @match stages.zip(here.meeting_of(bouts[0])) {
            Some((stages, meeting)) => {
                h2 id=(meeting.stage) { (stages.name_of(meeting)) }
                p { (outcome(here, meeting)) }
            }
            None => h2 { "Round robin" },
        }
        (here.bout_list(bouts))
    } }
}

pub(super) fn outcome(here: Here, meeting: &MeetingResult) -> Markup {
    html! { @match meeting.winner {
        None => { "The meeting was level at " (score(meeting, meeting.entrants[0])) "." }
        Some(winner) => {
            strong { (here.name(winner)) }
            @match meeting.decider {
                Decider::Bouts => { " won " (score(meeting, winner)) "." }
                Decider::ExtraBout => { " won " (score(meeting, winner)) ", by an extra bout." }
                Decider::Seeding => " won as the better seed, since even the extra bouts were level.",
                Decider::Coin => " won by the coin, since even the extra bouts were level.",
            }
        }
    } }
}

/// What settled a meeting whose own bouts did not.
pub(super) fn tie_break(meeting: &MeetingResult) -> &'static str {
    match meeting.decider {
        Decider::Bouts => "",
        Decider::ExtraBout => "by an extra bout",
        Decider::Seeding => "by the seeding",
        Decider::Coin => "by the coin",
    }
}

pub(super) fn link(here: Here, meeting: &MeetingResult) -> String {
    format!(
        "{}#{}",
        here.link(Page::Pairing(meeting.entrants[0], meeting.entrants[1])),
        meeting.stage
    )
}

/// Such as `3–1`, from the side of `entrant`.
fn score(meeting: &MeetingResult, entrant: usize) -> String {
    format!("{}–{}", meeting.wins_of(entrant), meeting.wins_of(meeting.opponent_of(entrant)))
}
