//! What follows from a seat's turns: its messages, and its record.
//!
//! A live game and a replay share this, so a replay rebuilds the very bytes that were sent.

use arena_envelope::{Limits, Message, Params, Rejection, Start};
use arena_game::{Game, Outcome, Seed};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::answer::bounded_list;
use crate::{Fault, Fuel, GameError, GameRecord, SeatRecord, seat_seed};

/// All that a seat did with one allowance of fuel. It is also a line of a replay.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Turn {
    pub tick: u32,
    pub seat: usize,
    /// It was still busy with an earlier message, and was sent none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub busy: bool,
    /// It gave no answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub missed: bool,
    /// As it wrote them, the rejected ones included.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "bounded_list")]
    pub actions: Vec<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "bounded_list")]
    pub rejected: Vec<Rejection<Box<RawValue>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sleep: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub delta: bool,
    pub fuel: u64,
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "public_part")]
    pub fault: Option<Fault>,
}

fn public_part<S: Serializer>(fault: &Option<Fault>, serializer: S) -> Result<S::Ok, S::Error> {
    fault.as_ref().map(Fault::public).serialize(serializer)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// An entry of `events`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Notice<E> {
    Rejected(Rejection<Box<RawValue>>),
    #[serde(untagged)]
    Game(E),
}

#[derive(Serialize)]
struct FirstMessage<'a, M> {
    #[serde(flatten)]
    message: M,
    #[serde(skip_serializing_if = "Params::is_empty")]
    params: &'a Params,
}

pub(crate) struct SeatState<G: Game> {
    pub seat: usize,
    /// The last message.
    line: Vec<u8>,
    sent: G::Sent,
    delta: bool,
    events: Vec<Notice<G::Event>>,
    ticks_to_sleep: u32,
    missed_ticks: u32,
    rejected_actions: u64,
    /// The answer to `start` comes first.
    fuel_by_turn: Vec<u64>,
    fault: Option<Fault>,
}

impl<G: Game> SeatState<G> {
    /// A state for each seat of a `game` that has just been set up, given the parameters of its bot.
    pub(crate) fn open(
        game: &G,
        name: &str,
        position: Seed,
        limits: &Limits,
        params: &[&Params],
    ) -> Result<Vec<Self>, GameError> {
        let seats = params.len();
        GameError::check(name, game)?;
        let open = |seat| {
            let mut state = Self {
                seat,
                line: Vec::new(),
                sent: G::Sent::default(),
                delta: false,
                events: Vec::new(),
                ticks_to_sleep: 0,
                missed_ticks: 0,
                rejected_actions: 0,
                fuel_by_turn: Vec::new(),
                fault: None,
            };
            let message = Message::Start(Start {
                protocol: arena_envelope::VERSION,
                game: name.to_owned(),
                seat,
                seats,
                seed: seat_seed(position, seat).derive("message", 0).to_number(),
                limits: *limits,
                setup: game.setup(seat),
            });
            state.write(&FirstMessage::<Message<_, (), ()>> { message, params: params[seat] });
            state
        };
        Ok((0..seats).map(open).collect())
    }

    /// At first that is `start`.
    pub(crate) fn last_message(&self) -> &[u8] {
        &self.line
    }

    /// Whether the seat is due, awake and without a fault. Call it once a tick.
    pub(crate) fn has_turn(&mut self, game: &mut G) -> bool {
        self.events.extend(game.take_events(self.seat).map(Notice::Game));
        if self.fault.is_some() || !game.is_due(self.seat) {
            return false;
        }
        let is_awake = self.ticks_to_sleep == 0;
        self.ticks_to_sleep = self.ticks_to_sleep.saturating_sub(1);
        is_awake
    }

    pub(crate) fn tick_message(&mut self, game: &G) -> &[u8] {
        let (view, events) =
            (game.view(self.seat, &mut self.sent, self.delta), std::mem::take(&mut self.events));
        self.encode(&Message::Tick { tick: game.tick(), view, events })
    }

    /// Makes the next view a full one.
    pub(crate) fn forget_views(&mut self) {
        (self.sent, self.delta) = (G::Sent::default(), false);
    }

    /// Forgets the events of a message that nobody needs to see.
    pub(crate) fn skip_message(&mut self) {
        self.events.clear();
    }

    /// A seat with a fault gets none.
    pub(crate) fn end_message(&mut self, game: &mut G, outcome: &Outcome) -> Option<&[u8]> {
        let mut events = std::mem::take(&mut self.events);
        events.extend(game.take_events(self.seat).map(Notice::Game));
        let ranks = outcome.seats.iter().map(|placing| placing.rank).collect();
        self.fault.is_none().then(|| self.encode(&Message::End { ranks, events }))
    }

    pub(crate) fn book(&mut self, turn: &Turn) {
        self.delta |= turn.delta && self.fuel_by_turn.is_empty();
        self.fuel_by_turn.push(turn.fuel);
        self.ticks_to_sleep = turn.sleep;
        self.missed_ticks += u32::from(turn.missed);
        self.rejected_actions += turn.rejected.len() as u64;
        self.events.extend(turn.rejected.iter().cloned().map(Notice::Rejected));
        self.fault.clone_from(&turn.fault);
    }

    pub(crate) fn close(name: &str, states: &mut [Self], game: &G, outcome: Outcome) -> GameRecord {
        let record = |(state, placing): (&mut Self, _)| SeatRecord {
            placing,
            missed_ticks: state.missed_ticks,
            rejected_actions: state.rejected_actions,
            fuel: Fuel::summarise(std::mem::take(&mut state.fuel_by_turn)),
            fault: state.fault.clone(),
            breakdown: game.breakdown(state.seat).map(Box::new),
        };
        let seats: Vec<SeatRecord> = states.iter_mut().zip(outcome.seats).map(record).collect();
        let faults = seats
            .iter()
            .enumerate()
            .filter_map(|(seat, it)| Some(format!("{{{seat}}} {}", it.fault.as_ref()?.in_words())));
        let reasons = Vec::from_iter(faults.chain(game.reason()));
        GameRecord {
            game: name.to_owned(),
            ticks: outcome.ticks,
            checksum: game.checksum(),
            seats,
            reason: (!reasons.is_empty()).then(|| reasons.join("; ")),
        }
    }

    fn encode(&mut self, message: &Message<G::Setup, G::View, Notice<G::Event>>) -> &[u8] {
        self.write(message)
    }

    fn write(&mut self, message: &impl Serialize) -> &[u8] {
        self.line.clear();
        serde_json::to_writer(&mut self.line, message).expect("a game's messages serialise");
        self.line.push(b'\n');
        &self.line
    }
}
