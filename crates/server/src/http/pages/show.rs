//! The projector's page. Its script is `viewer/src/show.ts`.

use std::cmp::Reverse;

use arena_runner::Results;
use arena_site::layout::{isolated, record_text};
use arena_site::viewer::versus;
use arena_site::{Frame, Site};
use arena_store::data::Lock;
use arena_tournament::{Format, MeetingResult};
use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use jiff::Timestamp;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

use super::{Page, frame, progress, projected};
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::{Phase, roughly};
use crate::error::{Error, Result};
use crate::http::Shared;
use crate::http::files::GameId;
use crate::http::finale::Final;
use crate::http::visitor::Visitor;

/// As many rows as can be read from the back of a room.
const ROWS: usize = 12;
/// It plays the games of this many of the best, and this many of each.
const LEADERS: usize = 6;
const GAMES_EACH: usize = 2;

#[derive(Deserialize)]
pub(crate) struct ShowQuery {
    /// The organiser's screen plays a game of this meeting, if that is the next to be revealed.
    meeting: Option<u32>,
}

/// What the script is to do.
#[derive(Default, Serialize)]
struct Programme {
    /// The URLs of the games to play, one after another.
    games: Vec<String>,
    /// A game that is not among them must stop at once, since the caption is not about it.
    has_caption: bool,
    /// Only for the organiser, while a meeting is still to be revealed.
    controls: Option<Controls>,
}

#[derive(Serialize)]
struct Controls {
    /// How many meetings are public after the next one, and after the last of its round.
    next: u32,
    end_of_round: u32,
    /// The game is one of the next meeting's.
    is_preview: bool,
    csrf: String,
}

/// What fills the screen under its heading.
struct Scene {
    programme: Programme,
    caption: Markup,
    side: Markup,
}

pub(crate) async fn show(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Query(query): Query<ShowQuery>,
) -> Result<Page> {
    let (board, finale) = (app.board(), Final::of(&app).ok());
    let circumstances =
        finale.as_ref().map_or(board.sources.circumstances, |it| it.circumstances());
    let Scene { programme, caption, side } = match &finale {
        Some(finale) if finale.site.bracket().is_some() => {
            of_knockout(finale, &visitor, query.meeting)
        }
        Some(finale) => of_standings(&finale.site),
        None => of_standings(&board.site),
    };
    let content = html! {
        header #masthead data-show=(serde_json::json!(programme)) {
            h1 { (isolated(&app.setup.name)) }
            @match app.data.progress(Lock::Playing)? {
                Some(it) => (progress::bar(&it)),
                None => p { (news(circumstances)) },
            }
        }
        section #feature aria-label="Game" {
            div #caption role="status" { (caption) }
            div #screen { p { "No game has been played yet." } }
        }
        section #side aria-label="Standings" { (side) }
        footer #keys { @match &programme.controls {
            Some(it) if it.is_preview => { kbd { "Space" } " reveals the result now" }
            Some(_) => { kbd { "Space" } " plays the next meeting · " kbd { "R" } " reveals the rest of its round" }
            None => {}
        } }
    };
    Ok(frame(&app, Frame::Show, "", "Show", content))
}

fn news(circumstances: Circumstances) -> String {
    match (circumstances.final_state, circumstances.deadline) {
        (FinalState::Outdated, _) => "The final is out of date".to_owned(),
        (FinalState::Played, _) => "The final".to_owned(),
        (FinalState::UnderWay | FinalState::Interrupted, _) => "The final has begun".to_owned(),
        _ if circumstances.phase == Phase::Closed => "Entries have closed".to_owned(),
        _ if circumstances.is_paused => "The games are paused".to_owned(),
        (_, Some(deadline)) => {
            format!("Entries close in {}", roughly(deadline.duration_since(Timestamp::now())))
        }
        (_, None) => "Live standings".to_owned(),
    }
}

fn of_standings(site: &Site) -> Scene {
    let (is_rated, leaders) =
        (site.live.is_some() && site.hill().is_none(), site.order.iter().take(ROWS));
    let side = html! {
        table.leaders {
            thead { tr {
                th.number { "Rank" } th { "Bot" }
                @if site.has_opponents() { th.number { "Won–tied–lost" } }
                th.number { @if is_rated && site.has_opponents() { "Rating" } @else { "Points" } }
            } }
            tbody { @for &entrant in leaders.filter(|&&it| site.standing(it).games > 0) {
                @let it = site.standing(entrant);
                tr {
                    td.number.muted { (it.rank) }
                    th scope="row" { (isolated(&it.name)) @if site.is_house_bot(entrant) { " " small { "house bot" } } }
                    @if site.has_opponents() { td.number.muted { (record_text(&it.record)) } }
                    td.number { strong { @match it.rating.filter(|_| is_rated) {
                        Some(rating) => (rating.elo),
                        None => (arena_site::layout::points(it.points)),
                    } } }
                }
            } }
        }
    };
    Scene {
        programme: Programme { games: games_of_leaders(site), ..Programme::default() },
        caption: html! {},
        side,
    }
}

/// Of each leader's latest bouts, those against the best opponents.
fn games_of_leaders(site: &Site) -> Vec<String> {
    let (bouts, mut chosen) = (&site.results.bouts, Vec::new());
    for &leader in site.order.iter().take(LEADERS) {
        let mut own = site.bouts_of[leader].clone();
        own.sort_by_key(|&it| Reverse(bouts[it].fixture.position));
        own.truncate(if site.live.is_some() { ROWS } else { usize::MAX });
        own.retain(|it| !chosen.contains(it));
        own.sort_by_key(|&it| bouts[it].fixture.entrants.iter().map(|&it| site.places[it]).max());
        chosen.extend(own.into_iter().take(GAMES_EACH));
    }
    let url = |bout| match site.live {
        Some(_) => format!("/show/ladder/{}", site.results.game_id(bout, 0)),
        None => format!("/show/final/{bout}-0"),
    };
    chosen.into_iter().map(url).collect()
}

fn of_knockout(finale: &Final, visitor: &Visitor, wished: Option<u32>) -> Scene {
    let (site, revealed) = (&finale.site, finale.circumstances().revealed.unwrap_or_default());
    let last = site.results.meetings.last().filter(|it| it.stage == Format::Knockout);
    // Who meets next is no secret, since it follows from what is public.
    let upcoming = finale.withheld.as_deref().and_then(|whole| {
        let bracket = whole.archive.manifest.round.stages()?.bracket.as_ref()?;
        Some((whole.results.meetings.get(site.results.meetings.len())?, bracket, &whole.results))
    });
    let may_reveal =
        visitor.is_organiser() && finale.circumstances().final_state == FinalState::Played;
    let controls = upcoming.filter(|_| may_reveal).map(|(meeting, bracket, _)| Controls {
        next: revealed + 1,
        end_of_round: bracket.meetings_by_round()[meeting.round as usize - 1],
        is_preview: wished == Some(revealed + 1),
        csrf: visitor.csrf_token(),
    });
    let is_preview = controls.as_ref().is_some_and(|it| it.is_preview);
    let pair = |it: &MeetingResult| versus(&it.entrants.map(|it| &*site.results.names[it]));

    let (focus, games, caption) = match (upcoming, last.zip(site.bracket())) {
        (Some((next, bracket, results)), _) if is_preview => {
            let caption = html! { h2 { (bracket.name_of(next)) } p { (pair(next)) } };
            (next.entrants, games_of(next, results).into_iter().take(1).collect(), caption)
        }
        (_, Some((last, bracket))) => {
            let title =
                if upcoming.is_some() { bracket.name_of(last) } else { "The champion".to_owned() };
            (
                last.entrants,
                games_of(last, &site.results),
                html! { h2.champion[upcoming.is_none()] { (title) } p { (site.render_outcome(last)) } },
            )
        }
        (Some((next, ..)), None) => (
            next.entrants,
            games_of_leaders(site),
            html! { h2 { "The knock-out begins with" } p { (pair(next)) } h2 { "Until then, an earlier game" } },
        ),
        (None, None) => return of_standings(site),
    };
    Scene {
        programme: Programme { games, has_caption: true, controls },
        caption,
        side: site.render_bracket_round(focus),
    }
}

/// It begins with the last game that the meeting's winner won.
fn games_of(meeting: &MeetingResult, results: &Results) -> Vec<String> {
    let of_bout = |bout: usize| {
        let it = &results.bouts[bout];
        let has_won = |entrant| Some(entrant) == meeting.winner;
        let winners = it.seats().filter(move |&(.., entrant, _)| has_won(entrant));
        winners.map(move |(rotation, seat, _, own)| {
            let is_ahead = own.placing.rank < it.games[rotation].seats[1 - seat].placing.rank;
            (
                it.verdict.winner().is_some_and(|side| has_won(it.fixture.entrants[side])),
                is_ahead,
                bout,
                rotation,
            )
        })
    };
    let mut games = Vec::from_iter(meeting.bouts.clone().flat_map(of_bout));
    games.sort_unstable_by_key(|&it| Reverse(it));
    games
        .into_iter()
        .take(ROWS)
        .map(|(.., bout, rotation)| format!("/show/final/{bout}-{rotation}"))
        .collect()
}

pub(crate) async fn game_of_ladder(State(app): Shared, Path(id): Path<String>) -> Result<Response> {
    let (replay, names) = app.read(|tables| GameId::find(tables, &id))?.replay_and_names();
    Ok(projected(replay, &names))
}

/// `id` is the number of a bout and of its game.
pub(crate) async fn game_of_final(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Response> {
    let finale = Final::of(&app)?;
    let results = finale
        .withheld
        .as_ref()
        .filter(|_| visitor.is_organiser())
        .map_or(&finale.site.results, |it| &it.results);
    let numbers = id
        .split_once('-')
        .and_then(|(bout, game)| Some((bout.parse::<usize>().ok()?, game.parse().ok()?)));
    let (bout, game) = numbers
        .filter(|&(bout, game)| results.bouts.get(bout).is_some_and(|it| game < it.games.len()))
        .ok_or_else(|| Error::no("game"))?;
    let names =
        results.bouts[bout].fixture.seating(game).into_iter().map(|it| results.names[it].clone());
    Ok(projected(format!("/final/{}", results.replay_name(bout, game)), &Vec::from_iter(names)))
}
