//! A running bot in its seat: turns what it does with its fuel into a [`Turn`].

use arena_envelope::{Limits, Rejection};
use arena_game::{Game, IllegalAction};
use arena_player::{FaultKind, Player};
use arena_text::{excerpt, json_cause};
use serde_json::value::RawValue;

use crate::answer::{Answer, read_action};
use crate::conversation::{Conversation, Reply};
use crate::incident::Reporter;
use crate::log::Log;
use crate::seat_state::Turn;
use crate::{Incident, Observer, PlayError, fees};

/// Bytes of actions and rejections that the seats of one game share equally. It bounds a replay.
pub(crate) const GAME_ACTION_BYTES: usize = 512 << 20;
/// A seat's last answer may take it past its share, by one part in this many.
pub(crate) const OVERSHOOT_PARTS: usize = 4;

pub(crate) struct Seat<'a> {
    index: usize,
    limits: Limits,
    conversation: Conversation<'a>,
    /// For each action that the game was given on this tick, its place in the turn.
    submitted: Vec<usize>,
    missed_in_a_row: u32,
    /// Fuel that earlier turns account for.
    fuel_settled: u64,
    action_bytes: usize,
    max_action_bytes: usize,
}

impl<'a> Seat<'a> {
    pub(crate) fn new(
        index: usize,
        seats: usize,
        player: Box<dyn Player>,
        limits: Limits,
        observer: &'a dyn Observer,
    ) -> Self {
        let log = Log::new(Reporter { observer, seat: Some(index), tick: 0 }, limits.log_bytes);
        Self {
            index,
            limits,
            conversation: Conversation::new(player, log, limits.answer_bytes),
            submitted: Vec::new(),
            missed_in_a_row: 0,
            fuel_settled: 0,
            action_bytes: 0,
            max_action_bytes: GAME_ACTION_BYTES / seats,
        }
    }

    pub(crate) fn start(&mut self, message: &[u8]) -> Result<Turn, PlayError> {
        let fuel = self.limits.fuel_at_start;
        let mut turn = self.begin(0, fuel);
        self.conversation.ask(message);
        match self.listen()? {
            Reply::Answer(answer) if !self.has_room_for(&answer) => self.fail_for_size(&mut turn),
            Reply::Answer(answer) => {
                (turn.delta, turn.sleep) = (answer.delta, answer.sleep);
                for action in &answer.actions {
                    self.reject(
                        &mut turn,
                        action.clone(),
                        "the answer to start takes no actions".to_owned(),
                    );
                }
                turn.actions = answer.actions;
            }
            Reply::Nothing => {
                let message = format!(
                    "used {fuel} fuel, the limit fuel_at_start, without answering `start`; look for an endless loop"
                );
                self.fail(&mut turn, FaultKind::Timeout, message);
            }
            Reply::Fault(kind, message) => self.fail(&mut turn, kind, message),
        }
        Ok(turn)
    }

    /// Gives the turn, and those of its actions that are well-formed.
    pub(crate) fn take_turn<'m, G: Game>(
        &mut self,
        tick: u32,
        late_answers_apply: bool,
        message: impl FnOnce() -> &'m [u8],
    ) -> Result<(Turn, Vec<G::Action>), PlayError> {
        let mut turn = Turn { busy: true, ..self.begin(tick, self.limits.fuel_per_tick) };
        // A bot that is still thinking finishes first, so that its next message is current.
        let mut reply = self.listen()?;
        if matches!(reply, Reply::Answer(_)) && !late_answers_apply {
            self.conversation.log.warn("dropped a late answer", b"its question has expired");
            reply = Reply::Nothing;
        }
        if matches!(reply, Reply::Nothing) && self.conversation.wants_message() {
            self.conversation.ask(message());
            (turn.busy, reply) = (false, self.listen()?);
        }
        let mut actions = Vec::new();
        match reply {
            Reply::Answer(answer) if !self.has_room_for(&answer) => self.fail_for_size(&mut turn),
            Reply::Answer(answer) => actions = self.accept::<G>(&mut turn, answer),
            Reply::Nothing => self.miss(&mut turn),
            Reply::Fault(kind, message) => self.fail(&mut turn, kind, message),
        }
        Ok((turn, actions))
    }

    /// Rejects one of this turn's actions, which the game found illegal.
    pub(crate) fn refuse(&mut self, turn: &mut Turn, illegal: IllegalAction) {
        self.reject(turn, turn.actions[self.submitted[illegal.index]].clone(), illegal.reason);
    }

    /// Fills in the turn's fuel, once nothing more can be charged for it.
    pub(crate) fn settle(&mut self, turn: &mut Turn) {
        turn.fuel = self.conversation.player.fuel_used() - self.fuel_settled;
        self.fuel_settled += turn.fuel;
    }

    pub(crate) fn end(&mut self, tick: u32, message: Option<&[u8]>) {
        if let Some(message) = message {
            self.begin(tick, self.limits.fuel_per_tick);
            self.conversation.say_goodbye(message);
        }
        self.conversation.log.flush();
    }

    fn has_room_for(&self, answer: &Answer) -> bool {
        let unusable = answer.unusable.iter().map(|(text, _)| text);
        let bytes: usize = answer.actions.iter().chain(unusable).map(|it| it.get().len()).sum();
        let most = self.max_action_bytes + self.max_action_bytes / OVERSHOOT_PARTS;
        // An action that is rejected counts twice.
        self.action_bytes <= self.max_action_bytes && self.action_bytes + 2 * bytes <= most
    }

    fn fail_for_size(&self, turn: &mut Turn) {
        let limit = self.max_action_bytes >> 20;
        let message =
            format!("sent more than {limit} MiB of actions in one game, which is the limit");
        self.fail(turn, FaultKind::Protocol, message);
    }

    fn accept<G: Game>(&mut self, turn: &mut Turn, answer: Answer) -> Vec<G::Action> {
        (self.missed_in_a_row, turn.sleep) = (0, answer.sleep);
        let bytes: usize = answer.actions.iter().map(|text| text.get().len()).sum();
        self.action_bytes += bytes;
        self.conversation.player.charge(fees::for_actions(&answer.actions));
        self.submitted.clear();
        let mut actions = Vec::with_capacity(answer.actions.len());
        for (index, text) in answer.actions.iter().enumerate() {
            match read_action::<G>(text.get()) {
                Ok(action) => {
                    actions.push(action);
                    self.submitted.push(index);
                }
                Err(error) => self.reject(turn, text.clone(), json_cause(&error)),
            }
        }
        if let Some((text, reason)) = answer.unusable {
            self.reject(turn, text, reason);
        }
        turn.actions = answer.actions;
        actions
    }

    fn reject(&mut self, turn: &mut Turn, action: Box<RawValue>, reason: String) {
        self.conversation.player.charge(fees::REJECTION);
        self.action_bytes += action.get().len() + reason.len();
        self.report(Incident::Rejected { action: &excerpt(action.get(), 200), reason: &reason });
        turn.rejected.push(Rejection { action, reason });
    }

    fn miss(&mut self, turn: &mut Turn) {
        turn.missed = true;
        self.missed_in_a_row += 1;
        self.report(Incident::Missed);
        let Limits { max_missed_ticks, fuel_per_tick, .. } = self.limits;
        if self.missed_in_a_row > max_missed_ticks {
            let cause = self.conversation.explain_delay();
            let message = format!(
                "missed more than {max_missed_ticks} ticks in a row, at {fuel_per_tick} fuel each: {cause}"
            );
            self.fail(turn, FaultKind::Timeout, message);
        }
    }

    fn fail(&self, turn: &mut Turn, kind: FaultKind, message: String) {
        turn.fault = Some(self.conversation.fault(kind, message));
    }

    fn begin(&mut self, tick: u32, fuel: u64) -> Turn {
        self.conversation.begin_tick(tick, fuel);
        Turn { tick, seat: self.index, ..Turn::default() }
    }

    fn listen(&mut self) -> Result<Reply, PlayError> {
        self.conversation.listen().map_err(|cause| PlayError::Seat { seat: self.index, cause })
    }

    fn report(&self, incident: Incident<'_>) {
        self.conversation.log.reporter.report(incident);
    }
}
