//! The top of a contestant's page: where they stand, and what to do next.

use arena_site::Page;
use arena_site::layout::{figures, isolated, record_text};
use arena_store::data::{LiveBout, Submission, SubmissionStatus, User};
use arena_text::counted;
use arena_tournament::Fixture;
use maud::{Markup, html};

use super::{bouts_of_site, sentence, url};
use crate::contest::clock::Phase;
use crate::contest::submissions::is_held_up;
use crate::http::finale::Final;
use crate::play::Board;

/// The API has no such limit.
const LISTED_FINAL_BOUTS: usize = 200;

pub(super) struct AccountSummary<'a> {
    pub user: &'a User,
    pub versions: &'a [Submission],
    pub phase: Phase,
    pub board: &'a Board,
    pub finale: Option<&'a Final>,
}

impl AccountSummary<'_> {
    /// Those of their versions that play.
    pub(super) fn playing(&self) -> impl DoubleEndedIterator<Item = &Submission> {
        let plays = |it: &&Submission| it.is_active && it.status == SubmissionStatus::Accepted;
        self.versions.iter().filter(plays).filter(|_| !self.user.is_disqualified)
    }

    fn finalists(&self) -> Vec<usize> {
        let finale = self.finale.filter(|_| !self.user.is_disqualified).into_iter();
        finale
            .flat_map(|it| {
                it.site
                    .order
                    .iter()
                    .copied()
                    .filter(|&entrant| it.owners[entrant] == Some(self.user.id))
            })
            .collect()
    }

    /// Their best entry's rank. Once there is a final, only that counts.
    pub(super) fn rank(&self) -> Markup {
        let (label, site, entrant) = match self.finale {
            Some(finale) if finale.site.is_partial() => return html! {},
            Some(finale) => ("Final rank", &finale.site, self.finalists().first().copied()),
            None => {
                let entrants = self.playing().filter_map(|it| self.board.entrant(it.id));
                (
                    "Ladder rank",
                    &self.board.site,
                    entrants.min_by_key(|&it| self.board.site.places[it]),
                )
            }
        };
        let Some(entrant) = entrant.filter(|&it| site.standing(it).games > 0) else {
            return html! {};
        };
        let (standing, house) = (site.standing(entrant), site.manifest.house_bots.len());
        let rank = html! {
            a href=(url(site, Page::Bot(entrant))) { (standing.rank) " of " (site.order.len()) }
            @if house > 0 { small { "with " (counted(house, "house bot")) } }
        };
        let record = match standing.record {
            it if it.bouts() > 0 => ("Won–tied–lost", html! { (record_text(&it)) }),
            _ => ("Mean score", html! { (standing.points) }),
        };
        figures([
            (label, rank),
            record,
            (
                "Faults",
                html! { (standing.faults) small { "in " (counted(standing.games as usize, "game")) } },
            ),
        ])
    }

    pub(super) fn next_step(&self) -> Markup {
        let (editor, last) = (html! { a href="/editor" { "the editor" } }, self.versions.last());
        let playing = self.playing().next_back().map(|it| it.version);
        let has_played = self
            .playing()
            .next_back()
            .and_then(|it| self.board.entrant(it.id))
            .is_some_and(|it| self.board.site.standing(it).games > 0);
        let others = match self.playing().count() {
            0 | 1 => String::new(),
            count => format!(" You have {count} entries in play."),
        };
        html! {
            p.panel.notice.bad[self.user.is_disqualified] {
                @match (self.phase, playing, last.map(|it| it.status)) {
                    _ if self.user.is_disqualified => "The organiser has disqualified you, so you have no rank.",
                    _ if self.finale.is_some() && self.finalists().is_empty() => "You had no bot in the final.",
                    _ if self.finale.is_some_and(|it| it.site.is_partial()) => "The final is being revealed. Your bouts so far are below, and your rank follows at the end.",
                    _ if self.finale.is_some() => "Your bouts of the final are below, with your bot’s log.",
                    (_, _, Some(SubmissionStatus::Pending)) => "Your last upload is being checked.",
                    (Phase::Open, None, None) => { "You have no bot yet. Write one in " (editor) ", or see " a href="/start" { "how to start" } "." }
                    (Phase::Open, None, _) if self.versions.iter().any(|it| it.status == SubmissionStatus::Accepted) => {
                        "You are out: no bot of yours is on the ladder, or will be in the final. To come back, submit one from " (editor) ", or upload one."
                    }
                    (Phase::Open, None, _) => { "No bot of yours has been accepted yet. The reason is below. Mend the bot in " (editor) ", or upload another." }
                    (Phase::Open, Some(version), Some(SubmissionStatus::Refused)) => {
                        "Your last upload was refused, for the reason below. Version " (version) " plays on."
                    }
                    (Phase::Open, Some(version), _) if !has_played => { "Version " (version) " is accepted, and waits for its first games." (others) }
                    (Phase::Open, Some(version), _) => { "Version " (version) " is playing." (others) " Watch its games below, and improve it in " (editor) "." }
                    (_, Some(version), _) => { "Version " (version) " is entered for the final." (others) " There is nothing more to do." }
                    (_, None, _) => "You are out: entries have closed, and no bot of yours is entered.",
                }
            }
            @for it in self.versions.iter().filter(|it| is_held_up(it, self.user)) {
                p.panel.notice.bad {
                    strong { "Version " (it.version) " is suspended, and does not play. " }
                    (sentence(it.reason.as_deref().unwrap_or_default()))
                    @if self.phase == Phase::Open { " Enter another, or ask" } @else { " Ask" } " the organiser to reinstate it."
                }
            }
        }
    }

    /// A notice for each version that had a fault in at least a quarter of its games in `bouts`.
    pub(super) fn crashes(&self, bouts: &[LiveBout]) -> Markup {
        let notice = |version: &Submission| {
            let mut games = Vec::new();
            for (bout, (rotation, game)) in bouts
                .iter()
                .flat_map(|bout| bout.games.iter().enumerate().map(move |it| (bout, it)))
            {
                let seats = Fixture::of_seats(game.seats.len())
                    .seating(rotation)
                    .into_iter()
                    .zip(&game.seats);
                let own = seats.filter(|&(entrant, _)| {
                    bout.competitors[entrant].submission == Some(version.id)
                });
                games.extend(
                    own.map(|(_, seat)| seat.fault.as_ref().map(|it| (bout.id.game(rotation), it))),
                );
            }
            let faults = Vec::from_iter(games.iter().flatten());
            let (game, fault) =
                faults.first().filter(|_| faults.len() >= 2 && 4 * faults.len() >= games.len())?;
            Some(html! {
                p.panel.notice.bad {
                    strong { "Version " (version.version) " keeps crashing. " }
                    "It had a fault in " (faults.len()) " of its last " (counted(games.len(), "game")) ". In the latest it "
                    (fault.in_words()) ": " (isolated(&sentence(&fault.message))) " "
                    a href={ "/games/" (game) ".html#tick=" (fault.tick) } { "See its log there" } "."
                }
            })
        };
        html! { @if self.finale.is_none() { @for notice in self.playing().filter_map(notice) { (notice) } } }
    }

    pub(super) fn bouts_of_final(&self) -> Markup {
        let Some(Final { site, .. }) = self.finale else { return html! {} };
        let mut bouts = Vec::from_iter(
            self.finalists().into_iter().flat_map(|it| site.bouts_of[it].iter().copied()),
        );
        bouts.sort_unstable();
        bouts.dedup();
        html! {
            @if !bouts.is_empty() {
                h2 { "Your bouts in the final" }
                p.note { "The viewer shows you your own bot’s log and drawings." @if bouts.len() > LISTED_FINAL_BOUTS { " Your rank leads to all of them." } }
                (bouts_of_site(site, &bouts[..bouts.len().min(LISTED_FINAL_BOUTS)]))
            }
        }
    }
}
