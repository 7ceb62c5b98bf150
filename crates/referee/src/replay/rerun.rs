//! Feeds one seat's recorded game to a bot again.

use arena_envelope::Limits;
use arena_player::{FaultKind, HostError, Player};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Exchange;
use crate::conversation::{Conversation, Reply};
use crate::incident::Reporter;
use crate::log::Log;
use crate::{Fault, Observer, fees};

/// A bot that is sent what a seat was sent, until it first behaves differently.
pub struct Rerun<'a> {
    conversation: Conversation<'a>,
    limits: Limits,
    /// The tick of the last message, and what the bot made of it.
    pending: Option<(u32, Result<Value, Fault>)>,
    answers: u32,
    finding: Option<Result<Finding, HostError>>,
}

/// How a rerun compares with the recording.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It gave this many answers, all as recorded, and then the same kind of fault if there was one.
    Same { answers: u32, fault: Option<Fault> },
    /// The first message, that of `tick`, to which it replied otherwise.
    Differs { tick: u32, recorded: Result<Value, Fault>, now: Result<Value, Fault> },
}

impl<'a> Rerun<'a> {
    pub fn new(
        player: Box<dyn Player>,
        seat: usize,
        limits: Limits,
        observer: &'a dyn Observer,
    ) -> Self {
        let log = Log::new(Reporter { observer, seat: Some(seat), tick: 0 }, limits.log_bytes);
        Self {
            conversation: Conversation::new(player, log, limits.answer_bytes),
            limits,
            pending: None,
            answers: 0,
            finding: None,
        }
    }

    /// Takes each exchange of the seat, from a [`Playback`](super::Playback).
    pub fn hear(&mut self, exchange: Exchange<'_>) {
        if self.finding.is_none() {
            self.finding = self.follow(exchange).transpose();
        }
    }

    pub fn finish(mut self) -> Result<Finding, HostError> {
        self.conversation.log.flush();
        self.finding.unwrap_or(Ok(Finding::Same { answers: self.answers, fault: None }))
    }

    fn follow(&mut self, exchange: Exchange<'_>) -> Result<Option<Finding>, HostError> {
        let recorded = match exchange {
            Exchange::Start(line) => return self.ask(0, line, self.limits.fuel_at_start, 0),
            Exchange::Tick(tick, line) => {
                return self.ask(
                    tick,
                    line,
                    self.limits.fuel_per_tick,
                    self.limits.max_missed_ticks,
                );
            }
            Exchange::End(tick, line) => {
                self.conversation.begin_tick(tick, self.limits.fuel_per_tick);
                self.conversation.say_goodbye(line);
                return Ok(None);
            }
            Exchange::Answer { actions, rejected, sleep, delta } => {
                // As in the game, so that the bot's clock and its profile are the same.
                let for_actions = if self.answers > 0 { fees::for_actions(actions) } else { 0 };
                self.conversation.player.charge(for_actions + fees::REJECTION * rejected as u64);
                Ok(normal_form(actions, sleep, delta))
            }
            Exchange::Fault(fault) => Err(fault.clone()),
        };
        // With nothing pending, the fault came after an answer: the bot never read on.
        let Some((tick, now)) = self.pending.take() else {
            return self
                .think(
                    self.conversation.log.reporter.tick + 1,
                    self.limits.fuel_per_tick,
                    self.limits.max_missed_ticks,
                )
                .map(|now| {
                    let tick = self.conversation.log.reporter.tick;
                    self.compare(tick, recorded, now.unwrap_or(Ok(Value::Null)))
                });
        };
        Ok(self.compare(tick, recorded, now))
    }

    fn compare(
        &mut self,
        tick: u32,
        recorded: Result<Value, Fault>,
        now: Result<Value, Fault>,
    ) -> Option<Finding> {
        match (&recorded, &now) {
            (Ok(recorded), Ok(now)) if recorded == now => {
                self.answers += 1;
                None
            }
            (Err(recorded), Err(now)) if recorded.kind == now.kind => {
                Some(Finding::Same { answers: self.answers, fault: Some(now.clone()) })
            }
            _ => Some(Finding::Differs { tick, recorded, now }),
        }
    }

    fn ask(
        &mut self,
        tick: u32,
        line: &[u8],
        fuel: u64,
        spare_ticks: u32,
    ) -> Result<Option<Finding>, HostError> {
        self.conversation.ask(line);
        let mut reply = self.think(tick, fuel, spare_ticks)?;
        // Only the answer to `start` can ask for deltas.
        if let Some(Ok(answer)) = reply.as_mut().filter(|_| self.answers > 0) {
            answer.as_object_mut().map(|fields| fields.remove("delta"));
        }
        self.pending = reply.map(|reply| (tick, reply));
        Ok(None)
    }

    /// Grants allowances until the bot replies. `None` if it owes nothing and wants a message.
    fn think(
        &mut self,
        from: u32,
        fuel: u64,
        spare_ticks: u32,
    ) -> Result<Option<Result<Value, Fault>>, HostError> {
        for tick in from..=from.saturating_add(spare_ticks) {
            self.conversation.begin_tick(tick, fuel);
            match self.conversation.listen()? {
                Reply::Answer(answer) => {
                    return Ok(Some(Ok(normal_form(&answer.actions, answer.sleep, answer.delta))));
                }
                Reply::Fault(kind, message) => {
                    return Ok(Some(Err(self.conversation.fault(kind, message))));
                }
                Reply::Nothing if self.conversation.wants_message() => return Ok(None),
                Reply::Nothing => {}
            }
        }
        Ok(Some(Err(self
            .conversation
            .fault(FaultKind::Timeout, self.conversation.explain_delay().to_owned()))))
    }
}

/// An answer without the differences of spacing and order that change nothing.
fn normal_form(actions: &[Box<RawValue>], sleep: u32, delta: bool) -> Value {
    let action = |text: &RawValue| {
        serde_json::from_str(text.get()).unwrap_or_else(|_| Value::from(text.get()))
    };
    let mut answer = json!({"actions": actions.iter().map(|text| action(text)).collect::<Value>()});
    if sleep > 0 {
        answer["sleep"] = sleep.into();
    }
    if delta {
        answer["delta"] = true.into();
    }
    answer
}
