//! Plays one game of a check, and notes all that it shows of the game.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::rc::Rc;

use arena_game::Seed;
use arena_host::{Params, Ruleset};
use arena_referee::replay::{Header, Participant, Recorder};
use arena_referee::{GameIncident, GameRecord, Incident, Observer, Occupant};

use super::bots::{Move, Style, TestBot, Transcript};

/// How many lines of the game's log are kept.
const MAX_LOG_LINES: usize = 200;

/// One game of a check. Its number decides its position and all that its bots do.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub number: u32,
    pub style: Style,
    pub seats: usize,
}

/// What came of a [`Sample`].
pub struct Played {
    pub sample: Sample,
    /// Or else the game's error.
    pub record: Result<GameRecord, String>,
    pub moves: Vec<Move>,
    /// Each with its tick.
    pub log: Vec<(u32, String)>,
    pub fuel_at_start: u64,
    pub most_fuel_in_a_step: u64,
    /// The host ended it, at a limit that the game did not ask for.
    pub is_cut_off: bool,
    pub replay_bytes: u64,
}

#[derive(Default)]
struct Watcher {
    log: RefCell<Vec<(u32, String)>>,
    fuel_at_start: Cell<u64>,
    most_fuel_in_a_step: Cell<u64>,
    is_cut_off: Cell<bool>,
}

#[derive(Clone, Default)]
struct ByteCount(Rc<Cell<u64>>);

impl Sample {
    pub(super) fn position(&self, seed: Seed) -> Seed {
        seed.derive("position", self.number.into())
    }

    /// `seed` is that of the whole check.
    pub(super) fn play(
        self,
        ruleset: &Ruleset,
        seed: Seed,
        position: Seed,
        pictures: bool,
    ) -> Played {
        let (transcript, watcher, size) =
            (Transcript::default(), Watcher::default(), ByteCount::default());
        let bot = |seat: usize| {
            let mut rng = seed.derive("bots", self.number.into()).derive("seat", seat as u64).rng();
            // Some games go on without a bot, and that is worth seeing too.
            let is_sound = self.style == Style::Crashing
                && seat != self.number as usize % self.seats
                && rng.below(3) > 0;
            let style = if is_sound { Style::Random } else { self.style };
            let bot = TestBot { style, seat, rng, transcript: transcript.clone(), message: None };
            Occupant::Bot(Box::new(bot), Params::new())
        };
        let header =
            Header::new(ruleset.terms(), position, (0..self.seats).map(|_| Participant::default()));
        let mut recorder = if pictures {
            Recorder::new(Box::new(size.clone()), &header)
        } else {
            Recorder::default()
        };
        let record = ruleset
            .start_with((0..self.seats).map(bot).collect(), position, &watcher, &mut recorder)
            .and_then(|mut game| game.play_out());
        recorder.finish().expect("counting never fails");
        Played {
            sample: self,
            record: record.map_err(|error| error.to_string()),
            moves: transcript.take(),
            log: watcher.log.take(),
            fuel_at_start: watcher.fuel_at_start.get(),
            most_fuel_in_a_step: watcher.most_fuel_in_a_step.get(),
            is_cut_off: watcher.is_cut_off.get(),
            replay_bytes: size.0.get(),
        }
    }
}

impl Observer for Watcher {
    fn observe(&self, _seat: usize, _tick: u32, _incident: Incident<'_>) {}

    fn observe_game(&self, tick: u32, incident: GameIncident<'_>) {
        match incident {
            GameIncident::Log(_) if self.log.borrow().len() == MAX_LOG_LINES => {}
            GameIncident::Log(line) => self.log.borrow_mut().push((tick, line.to_owned())),
            GameIncident::Started { fuel } => self.fuel_at_start.set(fuel),
            GameIncident::Stepped { fuel } => {
                self.most_fuel_in_a_step.update(|most| most.max(fuel))
            }
            GameIncident::CutOff => self.is_cut_off.set(true),
        }
    }
}

impl Write for ByteCount {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(|count| count + bytes.len() as u64);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
