//! Seeking in a refereed game: from the nearest snapshot, through the recorded actions.

use arena_game::{Rules, Viewable};
use arena_referee::replay::{Header, Playback, Reader, ReplayError};

use crate::report::{Frame, Opening, Progress};
use crate::{Opened, Show, to_json};

const FIRST_SPACING: usize = 32;
/// Past this, every other snapshot is dropped, so that a long game takes no more memory.
const MAX_SNAPSHOTS: usize = 512;

pub(crate) struct Timeline<G: Viewable> {
    /// `None` once it has ended or failed.
    playback: Option<Playback<'static, G>>,
    /// By tick.
    moves: Vec<Move<G::Action>>,
    /// In a game whose ticks have moments, where each tick starts on the timeline.
    chapters: Vec<u32>,
    /// The end of the timeline so far.
    loaded: u32,
    /// The game at every `spacing`-th tick.
    snapshots: Vec<G>,
    spacing: usize,
    /// The game at the tick that was last shown.
    cursor: G,
    /// The final state, which a fault can make differ from the one that the moves lead to.
    end: Option<G>,
    unreported: Progress,
}

struct Move<A> {
    faulted: Vec<usize>,
    actions: Vec<Vec<A>>,
}

impl<G: Viewable + 'static> Timeline<G> {
    pub(crate) fn open<R: Rules<Game = G>>(header: Header, reader: Reader<'static>) -> Opened {
        let rules: R = header.terms.rules()?;
        let (playback, turns) = Playback::open(&rules, &header, reader, None)?;
        let (game, seats) = (playback.game().clone(), header.seats.len());
        let opening = Opening {
            game: header.terms.game,
            is_program: false,
            seats: header.seats,
            fuel_per_tick: G::HAS_FUEL.then_some(header.terms.limits.fuel_per_tick),
            gauges: G::GAUGES,
            stage: to_json(&game.stage()),
        };
        let mut timeline = Self {
            playback: Some(playback),
            moves: Vec::new(),
            chapters: Vec::new(),
            loaded: 0,
            snapshots: vec![game.clone()],
            spacing: FIRST_SPACING,
            cursor: game,
            end: None,
            unreported: Progress::new(G::GAUGES.len(), seats),
        };
        timeline.unreported.remark_on(&turns);
        Ok((opening, Box::new(timeline)))
    }

    fn load_tick(&mut self, mut playback: Playback<'static, G>) -> Result<(), ReplayError> {
        let game = playback.game();
        let tick = self.loaded;
        let gauges: Vec<_> = (0..self.seats()).map(|seat| game.gauges(seat)).collect();
        if let Some(outcome) = game.outcome() {
            self.unreported.sample(tick, |seat| (gauges[seat].clone(), 0));
            self.end = Some(game.clone());
            self.unreported.result = Some(playback.finish(outcome)?);
            return Ok(());
        }
        let step = playback.step()?;
        self.unreported.remark_on(&step.turns);
        if let Some(actions) = step.actions {
            let fuel = |seat| step.turns.iter().find(|it| it.seat == seat).map_or(0, |it| it.fuel);
            self.unreported.sample(tick, |seat| (gauges[seat].clone(), fuel(seat)));
            self.moves.push(Move { faulted: step.faulted, actions });
            self.extend_timeline(playback.game());
            self.take_snapshot(playback.game());
        }
        self.playback = Some(playback);
        Ok(())
    }

    fn extend_timeline(&mut self, game: &G) {
        let Some(moments) = game.moments() else { return self.loaded += 1 };
        if self.chapters.is_empty() {
            // Such ticks are few, and dear to play again.
            self.spacing = 1;
        }
        let start = self.loaded + u32::from(!self.chapters.is_empty());
        self.chapters.push(start);
        self.unreported.chapters.push(start);
        self.loaded = start + moments - 1;
    }

    fn take_snapshot(&mut self, game: &G) {
        if self.moves.len().is_multiple_of(self.spacing) {
            self.snapshots.push(game.clone());
        }
        if self.snapshots.len() > MAX_SNAPSHOTS {
            self.snapshots = self.snapshots.drain(..).step_by(2).collect();
            self.spacing *= 2;
        }
    }

    fn wind_to(&mut self, tick: usize) {
        let snapshot = &self.snapshots[tick / self.spacing];
        if !(snapshot.tick() as usize..=tick).contains(&(self.cursor.tick() as usize)) {
            self.cursor = snapshot.clone();
        }
        for Move { faulted, actions } in &self.moves[self.cursor.tick() as usize..tick] {
            (0..actions.len()).for_each(|seat| self.cursor.take_events(seat).for_each(drop));
            if !faulted.is_empty() {
                self.cursor.forfeit(faulted);
            }
            self.cursor.advance(actions);
        }
    }

    fn seats(&self) -> usize {
        self.unreported.seats()
    }
}

impl<G: Viewable + 'static> Show for Timeline<G> {
    fn load(&mut self, ticks: u32) -> Progress {
        let goal = self.loaded.saturating_add(ticks);
        while self.loaded < goal
            && let Some(playback) = self.playback.take()
        {
            self.unreported.error = self.load_tick(playback).err().map(|error| error.to_string());
        }
        self.unreported.take(self.loaded)
    }

    fn frame(&mut self, tick: u32, seat: Option<usize>) -> Result<Frame, &'static str> {
        if tick > self.loaded {
            return Err("that tick is not loaded");
        } else if seat.is_some_and(|seat| seat >= self.seats()) {
            return Err("the game has no such seat");
        }
        let begun = self.chapters.partition_point(|&start| start <= tick);
        let moment = self.chapters[..begun].last().map(|start| tick - start);
        self.wind_to(if moment.is_some() { begun } else { tick as usize });
        let game = self.end.as_ref().filter(|_| tick == self.loaded).unwrap_or(&self.cursor);
        let scene = moment.map_or_else(|| game.scene(seat), |moment| game.moment(moment));
        Ok(Frame { tick, checksum: Some(game.checksum()), scene: to_json(&scene) })
    }
}

#[cfg(test)]
mod tests {
    use arena_envelope::Limits;
    use arena_game::Seed;
    use arena_referee::replay::{Recorder, Terms};
    use arena_referee::{Match, Occupant, Step};
    use arena_test_bots::tally::Tally;

    use super::*;

    #[test]
    fn a_replay_is_shown_by_its_own_version_of_the_rules() {
        let (limits, position) = (Limits::default(), Seed::from_text("versions"));
        for (rules_version, last_scene) in [(1, "[15]"), (2, "[30]")] {
            // These lack the setting that was added, as the first release's did.
            let terms = Terms { rules_version, ..Terms::new(&Tally::default(), limits, "") };
            let file = tempfile::NamedTempFile::new().unwrap();
            let header = Header::new(&terms, position, [Default::default()].into_iter());
            let mut recorder = Recorder::new(Box::new(file.reopen().unwrap()), &header);
            let rules: Tally = terms.rules().unwrap();
            let mut game =
                Match::new(&rules, position, &limits, vec![Occupant::Caller], &(), &mut recorder)
                    .unwrap();
            game.step().unwrap();
            while game.record().is_none() {
                game.answer(0, br#"{"actions": [5]}"#);
                game.step().unwrap();
            }
            drop(game);
            recorder.finish().unwrap();

            let (header, reader) = Reader::open(file).unwrap();
            let (_, mut show) = Timeline::open::<Tally>(header, reader).unwrap();
            assert_eq!(show.load(10).error, None);
            assert_eq!(show.frame(3, None).unwrap().scene.get(), last_scene);
        }
    }
}
