//! The adaptor: one running game program, as the referee knows any game.

use std::sync::Arc;

use arena_game::{Checksum, Game, IllegalAction, Outcome, Placing, Score, Seed, rank_by};
use arena_referee::{GameIncident, Observer};
use arena_text::counted_in_groups;
use serde_json::value::RawValue;

use super::GameProgram;
use super::action::Action;
use super::answer::{Answer, Ending};
use super::channel::{Channel, FUEL_AT_START, FUEL_PER_STEP};
use super::description::Declaration;
use super::message::{Message, PROTOCOL};
use super::moments::Moments;
use super::rules::ProgramRules;

/// For a game that states no limit of its own.
const DEFAULT_MAX_TICKS: u32 = 10_000;
/// Of all the events of a game. A limit on those that are owed would let a sleeping bot void a game.
const MAX_EVENT_BYTES: usize = 128 << 20;
/// What keeping an event takes, besides its text.
const EVENT_OVERHEAD_BYTES: usize = 64;

pub(super) struct ProgramGame<'a> {
    /// Or else why the game cannot go on.
    channel: Result<Channel<'a>, String>,
    observer: &'a dyn Observer,
    program: Arc<GameProgram>,
    declaration: Arc<Declaration>,
    max_ticks: Option<u32>,
    tick: u32,
    seats: Vec<Seat>,
    /// The seats whose faults the game is yet to hear of.
    new_faults: Vec<usize>,
    /// The game's own reason not to start.
    objection: Option<String>,
    end: Option<End>,
    event_bytes: usize,
    /// Of all that it has said, but for its pictures.
    checksum: blake3::Hasher,
    /// `None` unless it draws.
    moments: Option<Moments>,
    unrecorded: Option<Box<RawValue>>,
}

#[derive(Clone, Default)]
struct Seat {
    setup: Option<Box<RawValue>>,
    view: Option<Box<RawValue>>,
    events: Vec<Box<RawValue>>,
    score: Score,
    /// The tick on which its bot failed.
    fault: Option<u32>,
}

/// What ended a game.
enum End {
    Result(Ending),
    /// Too few bots are left. The game may have ranked the seats all the same.
    Faults(Option<Ending>),
    LastTick,
}

impl<'a> ProgramGame<'a> {
    /// If that fails, the game has an [error](Game::error).
    pub(super) fn start(
        rules: &ProgramRules,
        world: Seed,
        seats: usize,
        pictures: bool,
        observer: &'a dyn Observer,
    ) -> Self {
        let mut game = Self {
            channel: rules
                .program
                .open(world.derive("wasi", 0), observer)
                .map_err(|it| it.to_string()),
            observer,
            program: rules.program.clone(),
            declaration: rules.declaration.clone(),
            max_ticks: rules.max_ticks,
            tick: 0,
            seats: vec![Seat::default(); seats],
            new_faults: Vec::new(),
            objection: None,
            end: None,
            event_bytes: 0,
            checksum: blake3::Hasher::new(),
            moments: pictures.then(Moments::default),
            unrecorded: None,
        };
        let (seed, settings) = (world.derive("seed", 0).to_number(), &rules.settings);
        let message = Message::Start { protocol: PROTOCOL, seats, seed, settings, pictures, world };
        game.exchange(&message, &vec![0; seats]);
        game
    }

    pub(super) fn objection(self) -> Option<String> {
        self.objection
    }

    /// Sends a message, and takes in its answer. `actions` says how many each seat gave.
    fn exchange(&mut self, message: &Message, actions: &[usize]) -> Vec<IllegalAction> {
        self.try_exchange(message, actions).unwrap_or_else(|cause| {
            self.channel = Err(self.program.explain(&cause));
            Vec::new()
        })
    }

    fn try_exchange(
        &mut self,
        message: &Message,
        actions: &[usize],
    ) -> Result<Vec<IllegalAction>, String> {
        let channel = self.channel.as_mut().map_err(|cause| cause.clone())?;
        let (is_start, used) = (matches!(message, Message::Start { .. }), channel.fuel_used());
        let line = channel.ask(
            self.tick,
            if is_start { FUEL_AT_START } else { FUEL_PER_STEP },
            message,
        )?;
        let fuel = channel.fuel_used() - used;
        let incident =
            if is_start { GameIncident::Started { fuel } } else { GameIncident::Stepped { fuel } };
        self.observer.observe_game(self.tick, incident);

        let mut answer = Answer::read(&line, actions, is_start)?;
        match answer.error.take() {
            Some(objection) if is_start => {
                return Err(format!("it would not start: {}", self.objection.insert(objection)));
            }
            Some(error) => return Err(format!("it gave up: {error}")),
            None => {}
        }
        if let Some(moments) = &mut self.moments {
            self.unrecorded = Some(moments.record(&answer, actions.len(), &self.declaration)?);
        }
        if is_start {
            for (seat, &setup) in self.seats.iter_mut().zip(answer.setup.iter().flatten()) {
                self.checksum.update(setup.get().as_bytes());
                seat.setup = Some(setup.to_owned());
            }
        }
        self.update_seats(&answer)?;
        let illegal = answer.illegal_actions();
        self.end = answer.result.map(End::Result);
        Ok(illegal)
    }

    fn update_seats(&mut self, answer: &Answer) -> Result<(), String> {
        let scores = answer.scores();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let view = answer.views.as_ref().and_then(|it| it[index]);
            let events =
                answer.events.as_ref().and_then(|it| it[index].as_deref()).unwrap_or_default();
            self.event_bytes +=
                events.iter().map(|it| it.get().len() + EVENT_OVERHEAD_BYTES).sum::<usize>();
            if self.event_bytes > MAX_EVENT_BYTES {
                return Err(format!(
                    "its events have taken over {} MiB, which is the limit for one game",
                    MAX_EVENT_BYTES >> 20
                ));
            }
            seat.view = view.map(ToOwned::to_owned);
            seat.events.extend(events.iter().map(|&it| it.to_owned()));
            seat.score = scores.as_ref().map_or(seat.score, |it| it[index]);
            for text in view.iter().chain(events) {
                self.checksum.update(text.get().as_bytes()).update(b"\n");
            }
            self.checksum.update(&f64::from(seat.score).to_le_bytes());
        }
        Ok(())
    }

    /// Ends the game where the host must, whatever the game says.
    fn enforce_ending(&mut self) {
        let left = self.seats.iter().filter(|it| it.fault.is_none()).count();
        if left < self.seats.len().min(2) {
            let ending =
                if let Some(End::Result(ending)) = self.end.take() { Some(ending) } else { None };
            self.end = Some(End::Faults(ending));
        } else if self.end.is_none() && self.tick >= self.max_ticks.unwrap_or(DEFAULT_MAX_TICKS) {
            self.end = Some(End::LastTick);
            if self.max_ticks.is_none() {
                self.observer.observe_game(self.tick, GameIncident::CutOff);
            }
        }
    }
}

impl Game for ProgramGame<'_> {
    type Setup = Box<RawValue>;
    type View = Option<Box<RawValue>>;
    type Event = Box<RawValue>;
    type Action = Action;
    type Sent = ();

    fn setup(&self, seat: usize) -> Box<RawValue> {
        let nothing = || RawValue::from_string("{}".to_owned()).expect("that is JSON");
        self.seats[seat].setup.clone().unwrap_or_else(nothing)
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, seat: usize) -> bool {
        self.seats[seat].view.is_some()
    }

    fn view(&self, seat: usize, (): &mut (), _delta: bool) -> Self::View {
        self.seats[seat].view.clone()
    }

    fn take_events(&mut self, seat: usize) -> impl Iterator<Item = Self::Event> {
        self.seats[seat].events.drain(..)
    }

    fn advance(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        let (faults, counts) =
            (std::mem::take(&mut self.new_faults), Vec::from_iter(actions.iter().map(Vec::len)));
        let illegal = self.exchange(&Message::Step { actions, faults: &faults }, &counts);
        if self.channel.is_ok() {
            self.tick += 1;
            self.enforce_ending();
        }
        illegal
    }

    /// The game hears of it with the tick's actions, so it never ends here.
    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.seats[seat].fault = Some(self.tick));
        self.new_faults.extend(seats);
        self.new_faults.sort_unstable();
    }

    fn score(&self, seat: usize) -> Option<Score> {
        Some(self.seats[seat].score)
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending = match self.end.as_ref()? {
            End::Result(ending) | End::Faults(Some(ending)) => Some(ending),
            End::Faults(None) | End::LastTick => None,
        };
        // Those with a fault come last, and among them only the time of the fault counts.
        let merit = |(index, seat): (usize, &Seat)| match (seat.fault, ending) {
            (Some(tick), _) => (false, i64::from(tick), Score::default()),
            (None, Some(ending)) => (true, -i64::from(ending.ranks[index]), Score::default()),
            (None, None) => (true, 0, seat.score),
        };
        let ranks = rank_by(&Vec::from_iter(self.seats.iter().enumerate().map(merit)));
        let placing = |(index, seat): (usize, &Seat)| Placing {
            rank: ranks[index],
            score: seat.score,
            outright: seat.fault.is_none()
                && ending.and_then(|it| it.outright.as_ref()).is_some_and(|it| it[index]),
        };
        Some(Outcome {
            ticks: self.tick,
            seats: self.seats.iter().enumerate().map(placing).collect(),
        })
    }

    fn error(&self) -> Option<String> {
        self.channel.as_ref().err().cloned()
    }

    fn reason(&self) -> Option<String> {
        match self.end.as_ref()? {
            End::Result(ending) => ending.reason.clone().filter(|it| !it.trim().is_empty()),
            End::Faults(_) => None,
            End::LastTick => Some(format!(
                "the game reached its limit of {}",
                counted_in_groups(self.tick.into(), &self.declaration.tick)
            )),
        }
    }

    fn checksum(&self) -> Checksum {
        self.checksum.finalize().into()
    }

    fn take_moment(&mut self) -> Option<Box<RawValue>> {
        self.unrecorded.take()
    }
}
