//! One seat through a game: when it is asked, what it is owed, and how it is doing.

use arena_game::{Game, Placing, Refusal};
use arena_player::{FaultKind, Player, excerpt};
use arena_protocol::{Limits, Message, Rejection, Start};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::answer::{Answer, describe_error};
use crate::conversation::{Conversation, Reply};
use crate::incident::Reporter;
use crate::log::Log;
use crate::{Fault, Fuel, Incident, Observer, PlayError, SeatRecord, fees};

pub(crate) struct Seat<'a, G: Game> {
    index: usize,
    limits: &'a Limits,
    conversation: Conversation<'a>,
    line: Vec<u8>,
    sent: G::Sent,
    delta: bool,
    events: Vec<Notice<G::Event>>,
    /// The text of each action that the game was given on this tick.
    submitted: Vec<Box<RawValue>>,
    ticks_to_sleep: u32,
    missed_in_a_row: u32,
    missed_ticks: u32,
    rejected_actions: u64,
    fuel_at_start: u64,
    fuel_by_tick: Vec<u64>,
    fault: Option<Fault>,
    is_forfeited: bool,
}

/// An entry of `events`.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Notice<E> {
    Rejected(Rejection<Box<RawValue>>),
    #[serde(untagged)]
    Game(E),
}

impl<'a, G: Game> Seat<'a, G> {
    pub(crate) fn new(
        index: usize,
        player: Box<dyn Player>,
        limits: &'a Limits,
        observer: &'a dyn Observer,
    ) -> Self {
        let log = Log::new(Reporter { observer, seat: index, tick: 0 }, limits.log_bytes);
        Self {
            index,
            limits,
            conversation: Conversation::new(player, log, limits.answer_bytes),
            line: Vec::new(),
            sent: G::Sent::default(),
            delta: false,
            events: Vec::new(),
            submitted: Vec::new(),
            ticks_to_sleep: 0,
            missed_in_a_row: 0,
            missed_ticks: 0,
            rejected_actions: 0,
            fuel_at_start: 0,
            fuel_by_tick: Vec::new(),
            fault: None,
            is_forfeited: false,
        }
    }

    pub(crate) fn start(&mut self, start: Start<G::Setup>) -> Result<(), PlayError> {
        let fuel = self.limits.fuel_at_start;
        self.begin_tick(0, fuel);
        self.encode(&Message::Start(start));
        self.conversation.ask(&self.line);
        match self.listen()? {
            Reply::Answer(answer) => {
                (self.delta, self.ticks_to_sleep) = (answer.delta, answer.sleep);
                for action in answer.actions {
                    self.reject(action, "the answer to start takes no actions".to_owned());
                }
            }
            Reply::Nothing => self.fail(
                FaultKind::Timeout,
                format!("used {fuel} fuel, the limit fuel_at_start, without answering `start`; look for an endless loop"),
            ),
            Reply::Fault(kind, message) => self.fail(kind, message),
        }
        self.fuel_at_start = self.conversation.player.fuel_used();
        Ok(())
    }

    /// Gives the seat its turn, if it has one on this tick, and returns its well-formed actions.
    pub(crate) fn act(&mut self, game: &mut G) -> Result<Vec<G::Action>, PlayError> {
        self.events.extend(game.take_events(self.index).map(Notice::Game));
        if self.fault.is_some() || !game.is_due(self.index) {
            return Ok(Vec::new());
        }
        if self.ticks_to_sleep > 0 {
            self.ticks_to_sleep -= 1;
            return Ok(Vec::new());
        }
        let fuel_before = self.conversation.player.fuel_used();
        self.begin_tick(game.tick(), self.limits.fuel_per_tick);
        let mut actions = Vec::new();
        match self.take_turn(game)? {
            Reply::Answer(answer) => actions = self.accept(answer),
            Reply::Nothing => self.miss(),
            Reply::Fault(kind, message) => self.fail(kind, message),
        }
        self.fuel_by_tick.push(self.conversation.player.fuel_used() - fuel_before);
        Ok(actions)
    }

    /// Passes on the game's refusal of one of this tick's actions.
    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        self.reject(self.submitted[refusal.index].clone(), refusal.reason);
    }

    /// True once after a fault.
    pub(crate) fn take_new_fault(&mut self) -> bool {
        self.fault.is_some() && !std::mem::replace(&mut self.is_forfeited, true)
    }

    pub(crate) fn end(mut self, game: &mut G, ranks: &[u32], placing: Placing) -> SeatRecord {
        let total = self.conversation.player.fuel_used();
        if self.fault.is_none() {
            self.begin_tick(game.tick(), self.limits.fuel_per_tick);
            let mut events = std::mem::take(&mut self.events);
            events.extend(game.take_events(self.index).map(Notice::Game));
            self.encode(&Message::End { ranks: ranks.to_vec(), events });
            self.conversation.say_goodbye(&self.line);
        }
        self.conversation.log.flush();
        SeatRecord {
            placing,
            missed_ticks: self.missed_ticks,
            rejected_actions: self.rejected_actions,
            fuel: Fuel::summarise(total, self.fuel_at_start, self.fuel_by_tick),
            fault: self.fault,
        }
    }

    fn take_turn(&mut self, game: &G) -> Result<Reply, PlayError> {
        // A bot that is still thinking finishes first, so that its next message is current.
        match self.listen()? {
            Reply::Answer(_) if !G::LATE_ANSWERS_APPLY => {
                self.conversation.log.warn("dropped a late answer", b"its question has expired");
            }
            Reply::Nothing => {}
            late_answer_or_fault => return Ok(late_answer_or_fault),
        }
        if !self.conversation.wants_message() {
            return Ok(Reply::Nothing);
        }
        let view = game.view(self.index, &mut self.sent, self.delta);
        let events = std::mem::take(&mut self.events);
        self.encode(&Message::Tick { tick: game.tick(), view, events });
        self.conversation.ask(&self.line);
        self.listen()
    }

    fn accept(&mut self, answer: Answer) -> Vec<G::Action> {
        (self.missed_in_a_row, self.ticks_to_sleep) = (0, answer.sleep);
        let fee = |text: &RawValue| fees::ACTION + fees::ACTION_BYTE * text.get().len() as u64;
        self.conversation.player.charge(answer.actions.iter().map(|text| fee(text)).sum());
        self.submitted.clear();
        let mut actions = Vec::with_capacity(answer.actions.len());
        for text in answer.actions {
            match serde_json::from_str(text.get()) {
                Ok(action) => {
                    actions.push(action);
                    self.submitted.push(text);
                }
                Err(error) => self.reject(text, describe_error(&error)),
            }
        }
        if let Some((text, reason)) = answer.unusable {
            self.reject(text, reason);
        }
        actions
    }

    fn reject(&mut self, action: Box<RawValue>, reason: String) {
        self.conversation.player.charge(fees::REJECTION);
        self.rejected_actions += 1;
        self.report(Incident::Rejected { action: &excerpt(action.get(), 200), reason: &reason });
        self.events.push(Notice::Rejected(Rejection { action, reason }));
    }

    fn miss(&mut self) {
        self.missed_ticks += 1;
        self.missed_in_a_row += 1;
        self.report(Incident::Missed);
        let Limits { max_missed_ticks, fuel_per_tick, .. } = *self.limits;
        if self.missed_in_a_row > max_missed_ticks {
            let cause = self.conversation.explain_delay();
            self.fail(
                FaultKind::Timeout,
                format!("missed more than {max_missed_ticks} ticks in a row, at {fuel_per_tick} fuel each: {cause}"),
            );
        }
    }

    fn fail(&mut self, kind: FaultKind, mut message: String) {
        let log = &self.conversation.log;
        let tail = log.tail();
        if !tail.is_empty() {
            message += "\nits log ends:";
            tail.lines().for_each(|line| message.extend(["\n  ", line]));
        }
        self.fault = Some(Fault { kind, tick: log.reporter.tick, message });
    }

    fn begin_tick(&mut self, tick: u32, fuel: u64) {
        self.conversation.log.reporter.tick = tick;
        self.conversation.player.grant(tick, fuel);
    }

    fn listen(&mut self) -> Result<Reply, PlayError> {
        self.conversation.listen().map_err(|cause| PlayError { seat: self.index, cause })
    }

    fn encode(&mut self, message: &Message<G::Setup, G::View, Notice<G::Event>>) {
        self.line.clear();
        serde_json::to_writer(&mut self.line, message).expect("a game's messages serialise");
        self.line.push(b'\n');
    }

    fn report(&self, incident: Incident<'_>) {
        self.conversation.log.reporter.report(incident);
    }
}
