//! A round robin that never ends: each version is rated on its latest bouts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use arena_game::Seed;
use arena_runner::Results;
use arena_store::data::{BoutResult, Competitor, Data, LiveBout, Occasion, Setup, Tables};
use arena_store::terms_digest;
use arena_tournament::ladder::{self, LadderEntrant, Window};
use arena_tournament::{Bout, Fixture};
use jiff::Timestamp;

use super::shares::{HALF_LIFE, Shares};
use super::{Ladder, Outlook, PendingBout, PendingSnapshot, Snapshot, by_name, manifest};
use crate::contest::{secrets, submissions};
use crate::error::Result;

pub(super) struct RoundRobin {
    setup: Setup,
    terms: String,
    /// In order of name.
    field: Vec<Competitor>,
    /// The latest first.
    counted: Vec<Counted>,
    /// The bouts that were lately given up, and when. They count as met, so that others come next.
    given_up: Vec<(Instant, Vec<Competitor>)>,
    shares: Shares,
    last_bout: Timestamp,
    generation: u64,
}

/// A bout that counts. It is cheap to copy.
#[derive(Clone)]
struct Counted {
    number: u32,
    entrants: Vec<usize>,
    result: Arc<BoutResult>,
}

impl RoundRobin {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            terms: terms_digest(&setup.terms),
            field: Vec::new(),
            counted: Vec::new(),
            given_up: Vec::new(),
            shares: Shares::new(),
            last_bout: Timestamp::now(),
            generation: 0,
        }
    }

    fn window(&self) -> Window {
        Window::new(self.field.len(), self.setup.settings.ladder_bouts)
    }

    /// `None` if one of them has left.
    fn entrants(&self, competitors: &[Competitor]) -> Option<Vec<usize>> {
        let find = |wanted: &Competitor| {
            let index = self.field.partition_point(|it| it.entrant.name < wanted.entrant.name);
            (self.field.get(index)?.submission == wanted.submission).then_some(index)
        };
        competitors.iter().map(find).collect()
    }

    /// The entrants of each bout that is `running` on the ladder, or that was lately given up.
    fn unfinished(&self, running: &[PendingBout]) -> Vec<Vec<usize>> {
        let rated =
            running.iter().filter(|it| it.occasion == Occasion::Ladder).map(|it| &it.competitors);
        let given_up = self.given_up.iter().filter(|it| it.0.elapsed() < HALF_LIFE).map(|it| &it.1);
        rated.chain(given_up).filter_map(|it| self.entrants(it)).collect()
    }

    fn states(&self, unfinished: &[Vec<usize>]) -> Vec<LadderEntrant> {
        let at_rest =
            |it| LadderEntrant { spent: self.shares.spent(it), ..LadderEntrant::default() };
        let mut states: Vec<LadderEntrant> = self.field.iter().map(at_rest).collect();
        let played = self.counted.iter().map(|it| (&it.entrants, Some(it.number)));
        for (entrants, number) in played.chain(unfinished.iter().map(|it| (it, None))) {
            for &entrant in entrants {
                let state = &mut states[entrant];
                state.bouts += 1;
                state.is_playing |= number.is_none();
                state.last_played = state.last_played.max(number.unwrap_or(u32::MAX));
            }
        }
        states
    }

    fn place_of(&self, number: u32) -> Result<usize, usize> {
        self.counted.binary_search_by(|it| number.cmp(&it.number))
    }

    fn rest_ends(&self) -> Timestamp {
        self.last_bout + Duration::from_secs(self.setup.settings.interval_seconds.into())
    }
}

impl Ladder for RoundRobin {
    fn refresh(&mut self, tables: &Tables) -> Result<()> {
        let field = by_name(submissions::field(tables)?);
        if field == self.field {
            return Ok(());
        }
        let entrant_of: BTreeMap<_, _> =
            field.iter().zip(0..).map(|(it, index)| (it.submission, index)).collect();
        let (mut window, mut counted) =
            (Window::new(field.len(), self.setup.settings.ladder_bouts), Vec::new());
        for seats in tables.ladder_seats(&self.terms)?.chunk_by(|a, b| a.0 == b.0) {
            let (number, entrants) = (
                seats[0].0,
                seats
                    .iter()
                    .map(|(_, it)| entrant_of.get(it).copied())
                    .collect::<Option<Vec<usize>>>(),
            );
            if let Some(entrants) =
                entrants.filter(|it| it.len() == self.setup.schedule.seats && window.counts(it))
            {
                // Every upload changes the field, and few of the bouts that count.
                let result = match self.place_of(number) {
                    Ok(place) => Some(self.counted[place].result.clone()),
                    Err(_) => tables.bout_result(number)?.map(Arc::new),
                };
                counted.extend(result.map(|result| Counted { number, entrants, result }));
            }
        }
        (self.field, self.counted, self.generation) = (field, counted, self.generation + 1);
        Ok(())
    }

    fn next(&mut self, _data: &Data, running: &[PendingBout]) -> Result<Option<PendingBout>> {
        let unfinished = self.unfinished(running);
        let (entrants, now) = (self.states(&unfinished), Timestamp::now());
        let bouts =
            self.counted.iter().map(|it| &it.entrants).chain(&unfinished).map(Vec::as_slice);
        let waiting = ladder::waiting(&entrants, self.setup.settings.ladder_bouts);
        let leader = waiting
            .first()
            .copied()
            .or_else(|| ladder::most_rested(&entrants).filter(|_| now >= self.rest_ends()));
        let Some(group) =
            leader.and_then(|it| ladder::group(&entrants, bouts, it, self.setup.schedule.seats))
        else {
            return Ok(None);
        };
        self.last_bout = now;
        Ok(Some(PendingBout {
            occasion: Occasion::Ladder,
            competitors: group.iter().map(|&entrant| self.field[entrant].clone()).collect(),
            position: Seed::from_text(&secrets::random()?),
            games: group.len(),
        }))
    }

    fn record(&mut self, bout: LiveBout, time: Duration) {
        self.shares.charge(&bout.competitors, &bout.games, time);
        let Some(entrants) = self.entrants(&bout.competitors) else { return };
        // It may have been loaded already, and bouts do not come back in the order of their numbers.
        let (LiveBout { number, id, verdict, games, .. }, mut window) = (bout, self.window());
        if let Err(place) = self.place_of(number) {
            self.counted.insert(
                place,
                Counted { number, entrants, result: BoutResult { id, verdict, games }.into() },
            );
        }
        self.counted.retain(|it| window.counts(&it.entrants));
        self.generation += 1;
    }

    fn give_up(&mut self, bout: &PendingBout, time: Duration) {
        self.shares.charge(&bout.competitors, &[], time);
        self.given_up.retain(|it| it.0.elapsed() < HALF_LIFE);
        self.given_up.push((Instant::now(), bout.competitors.clone()));
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn snapshot(&self) -> PendingSnapshot {
        let (manifest, competitors, counted) =
            (manifest(&self.setup, &self.field), self.field.clone(), self.counted.clone());
        Box::new(move || {
            let bouts = counted.into_iter().map(|Counted { number, entrants, result }| {
                // A ladder has no positions to number, so a fixture's is its bout's number.
                let fixture = Fixture { entrants, position: number };
                (
                    result.id,
                    Bout { fixture, games: result.games.clone(), verdict: result.verdict.clone() },
                )
            });
            let results = Results::of_ladder(&manifest, bouts, ladder::table);
            Snapshot { manifest, results, competitors, history: Vec::new() }
        })
    }

    fn outlook(&self, running: &[PendingBout]) -> Outlook {
        let waiting = ladder::waiting(
            &self.states(&self.unfinished(running)),
            self.setup.settings.ladder_bouts,
        );
        Outlook {
            resting_until: (waiting.is_empty() && !self.field.is_empty()).then(|| self.rest_ends()),
            waiting: waiting.into_iter().map(|it| self.field[it].entrant.name.clone()).collect(),
            bouts_left: None,
        }
    }

    fn needed(&self) -> BTreeSet<u32> {
        self.counted.iter().map(|it| it.number).collect()
    }
}
