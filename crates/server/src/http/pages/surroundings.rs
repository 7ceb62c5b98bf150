//! What every page says of where the contest stands: its tabs and its banner.

use std::collections::{BTreeMap, BTreeSet};

use arena_site::{Served, Site};
use arena_store::data::{Setup, SubmissionStatus, Tables};
use arena_text::counted;
use arena_tournament::Format;
use maud::{Markup, html};

use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::{Phase, spell};
use crate::error::Result;

/// As the ladder has them. The final's differ in their root and their title.
/// `owners` are by entrant.
pub(crate) fn surroundings(
    tables: &Tables,
    setup: &Setup,
    site: &Site,
    owners: &[Option<u32>],
    circumstances: Circumstances,
) -> Result<Served> {
    let structure = setup.settings.finale;
    let (has_final, has_opponents) =
        (circumstances.final_state.has_results(), site.manifest.round.schedule.seats > 1);
    let tabs = [
        ("/start", "Start", !has_final),
        ("/final/index.html", "Final", has_final),
        ("/final", "Final", circumstances.final_state == FinalState::UnderWay),
        ("/final/bracket.html", "Bracket", has_final && structure.has_bracket()),
        ("/final/rounds/1.html", "Rounds", has_final && structure.format == Format::Swiss),
        (
            "/final/cross-table.html",
            "Cross table",
            has_final && has_opponents && structure.format == Format::RoundRobin,
        ),
        ("/index.html", if has_final { "Ladder" } else { "Leaderboard" }, true),
        ("/cross-table.html", "Cross table", !has_final && site.has_cross_table()),
        ("/rules.html", "Rules", true),
        ("/editor", "Editor", true),
        ("/queue", "Queue", !has_final),
        ("/me", "My page", true),
    ];
    Ok(Served {
        root: "/".to_owned(),
        tabs: tabs.into_iter().filter(|it| it.2).map(|(url, label, _)| (url, label)).collect(),
        title: if has_final { "Ladder" } else { "Leaderboard" },
        banner: banner_of(circumstances, site.live.is_none()),
        out_of_play: out_of_play(tables, site)?,
        sections: sections(tables, owners)?,
        has_bouts_only: false,
    })
}

/// A team is in the section of each of its members.
fn sections(tables: &Tables, owners: &[Option<u32>]) -> Result<BTreeMap<String, BTreeSet<usize>>> {
    let (mut entrants, mut sections) =
        (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, BTreeSet<_>>::new());
    owners
        .iter()
        .enumerate()
        .for_each(|(entrant, &owner)| entrants.entry(owner).or_default().push(entrant));
    for person in tables.people()? {
        let Some(section) = person.section else { continue };
        sections
            .entry(section)
            .or_default()
            .extend(entrants.get(&Some(person.user)).into_iter().flatten());
    }
    Ok(sections)
}

/// A hill's last run and a final both go on listing those who have left since.
fn out_of_play(tables: &Tables, site: &Site) -> Result<BTreeMap<String, &'static str>> {
    let mut absent =
        BTreeMap::from_iter(site.results.names.iter().map(|name| (name.clone(), "retired")));
    let barred = Vec::from_iter(
        tables.users()?.into_iter().filter(|it| it.is_disqualified).map(|it| Some(it.id)),
    );
    for version in tables.active_submissions()? {
        let Some(name) = version.entrant.map(|it| it.name).filter(|it| absent.contains_key(it))
        else {
            continue;
        };
        match version.status {
            _ if barred.contains(&version.owner) => absent.insert(name, "disqualified"),
            SubmissionStatus::Accepted => absent.remove(&name),
            _ => absent.insert(name, "suspended"),
        };
    }
    Ok(absent)
}

pub(super) fn banner(circumstances: Circumstances) -> Markup {
    banner_of(circumstances, false)
}

fn banner_of(circumstances: Circumstances, is_on_the_final: bool) -> Markup {
    let results =
        html! { @if !is_on_the_final { " " a href="/final/index.html" { "See its results" } "." } };
    let news = html! {
        @match (circumstances.final_state, circumstances.deadline.map(spell)) {
            (FinalState::Played, _) if circumstances.is_revealing() => { "The final has been played, and the organiser is revealing its knock-out. " a href="/show" { "Watch the show" } "." }
            (FinalState::Played, _) => @if !is_on_the_final { "The final has been played, and it alone decides the contest." (results) },
            (FinalState::Outdated, _) => { "The final is out of date, since its entrants have changed. Its ranks may change when the organiser runs it again." (results) }
            (FinalState::UnderWay, _) => "The final is being played, and the ladder has stopped.",
            (FinalState::Interrupted, _) => "The final was interrupted, and the ladder has stopped. The final goes on when the organiser runs it again.",
            (FinalState::NotBegun, Some(deadline)) if circumstances.phase == Phase::Closed => {
                "Entries closed at " (deadline) ". "
                @match circumstances.extension {
                    Some(until) => { "Someone has an extension until " (spell(until)) ", and the final waits for that. If it is yours, " a href="/me" { "your page" } " shows it as your deadline." }
                    None => "The final is next.",
                }
            }
            (FinalState::NotBegun, Some(deadline)) => { "Entries close at " strong { (deadline) } "." }
            (FinalState::NotBegun, None) => {}
        }
        @if circumstances.is_paused && circumstances.final_state == FinalState::NotBegun { " The organiser has paused the games." }
    };
    html! {
        div #banner {
            @if !news.0.is_empty() { p.panel.notice.bad[circumstances.final_state.advice().is_some()] { (news) } }
            @if circumstances.game_errors > 0 && !circumstances.final_state.has_results() {
                p.panel.notice.bad { "The game has broken down in " (counted(circumstances.game_errors as usize, "bout")) ". Those have no result, so the standings may mislead." }
            }
        }
    }
}
