//! The line protocol with one bot: who owes whom a line, and what counts as one.

use arena_player::{FaultKind, HostError, Output, Player, RunState};
use arena_text::{excerpt, without_bom};

use crate::answer::Answer;
use crate::drawing_quota::DrawingQuota;
use crate::log::Log;
use crate::{Fault, Incident, fees};

pub(crate) struct Conversation<'a> {
    pub player: Box<dyn Player>,
    pub log: Log<'a>,
    drawing_quota: DrawingQuota,
    /// Its stdout holds only a line that has no ending yet.
    output: Output,
    answer_bytes: usize,
    /// Bytes of stdout since the last message.
    written: usize,
    /// The start of the last line since then that was no answer.
    stray_line: Vec<u8>,
    owes_answer: bool,
    wants_message: bool,
}

/// What came of letting a bot run.
pub(crate) enum Reply {
    Answer(Answer),
    /// It used its fuel, or is ready for a message, and gave no answer.
    Nothing,
    Fault(FaultKind, String),
}

impl<'a> Conversation<'a> {
    pub(crate) fn new(player: Box<dyn Player>, log: Log<'a>, answer_bytes: u32) -> Self {
        Self {
            player,
            log,
            drawing_quota: DrawingQuota::default(),
            output: Output::default(),
            answer_bytes: answer_bytes as usize,
            written: 0,
            stray_line: Vec::new(),
            owes_answer: false,
            wants_message: false,
        }
    }

    /// Whether it has answered everything and come back to stdin for more.
    pub(crate) fn wants_message(&self) -> bool {
        self.wants_message
    }

    pub(crate) fn begin_tick(&mut self, tick: u32, fuel: u64) {
        self.log.begin_tick(tick);
        self.player.grant(tick, fuel);
    }

    /// A fault on this tick, with the end of the log.
    pub(crate) fn fault(&self, kind: FaultKind, message: String) -> Fault {
        if let Some((_, detail)) = message.split_once('\n') {
            self.log.reporter.report(Incident::FaultDetail(detail));
        }
        Fault { kind, tick: self.log.reporter.tick, message: self.log.with_tail(message) }
    }

    pub(crate) fn ask(&mut self, line: &[u8]) {
        self.player.send(line);
        self.written = self.output.stdout.len();
        self.stray_line.clear();
        (self.owes_answer, self.wants_message) = (true, false);
    }

    /// Runs the bot until it wants a message, has used its fuel or has a fault.
    pub(crate) fn listen(&mut self) -> Result<Reply, HostError> {
        let mut reply = Reply::Nothing;
        while !self.wants_message {
            let already_read = self.output.stdout.len();
            let status = self.player.run(&mut self.output)?;
            self.log.write(&self.output.stderr);
            self.output.stderr.clear();
            if let Some(message) = self.check_volume(already_read) {
                return Ok(Reply::Fault(FaultKind::Protocol, message));
            }
            if let Some(answer) = self.read_lines(already_read) {
                reply = Reply::Answer(answer);
            }
            match status {
                RunState::Stopped(kind, message) => return Ok(Reply::Fault(kind, message)),
                RunState::Blocked if self.owes_answer => {
                    return Ok(Reply::Fault(FaultKind::Protocol, self.explain_silence()));
                }
                RunState::Blocked | RunState::Listening => self.wants_message = !self.owes_answer,
                RunState::Busy => {}
                RunState::Paused => break,
            }
        }
        Ok(reply)
    }

    /// Sends the last message and lets the bot finish its log. Nothing it does now matters.
    pub(crate) fn say_goodbye(&mut self, line: &[u8]) {
        self.ask(line);
        self.player.close();
        let _ = self.listen();
    }

    /// What it was doing when it ran out of time.
    pub(crate) fn explain_delay(&self) -> &'static str {
        if self.owes_answer {
            "it was still working on its answer; look for an endless loop, or do less on each tick"
        } else {
            "it answered but never read its next message; look for an endless loop"
        }
    }

    fn check_volume(&mut self, already_read: usize) -> Option<String> {
        let fresh = &self.output.stdout[already_read..];
        self.written += fresh.len();
        let ending =
            fresh.iter().rev().take(2).take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        (!fresh.is_empty() && self.written - ending > self.answer_bytes).then(|| {
            let limit = self.answer_bytes;
            format!(
                "wrote more than {limit} bytes to stdout for one message, which is the limit, answer_bytes; \
                 write one line for each message, and log to stderr"
            )
        })
    }

    fn read_lines(&mut self, already_read: usize) -> Option<Answer> {
        let end = already_read
            + self.output.stdout[already_read..].iter().rposition(|&byte| byte == b'\n')?;
        let mut answer = None;
        for line in self.output.stdout[..end].split(|&byte| byte == b'\n') {
            let line = without_bom(line).trim_ascii();
            if line.is_empty() {
                continue;
            }
            self.player.charge(fees::LINE);
            if !self.owes_answer && line.starts_with(b"{") {
                self.log.warn("dropped a surplus answer", line);
            } else if let Some(parsed) = Answer::parse(line) {
                parsed.warning.inspect(|warning| self.log.warn(warning, line));
                self.drawing_quota.replace(parsed.draw.as_deref(), &mut self.log);
                (answer, self.owes_answer) = (Some(parsed), false);
            } else {
                self.log.warn("stdout is for answers, and this is not a JSON object", line);
                self.stray_line.clear();
                self.stray_line.extend(line.iter().take(100));
            }
        }
        self.output.stdout.drain(..=end);
        answer
    }

    fn explain_silence(&self) -> String {
        let mut message = "waits on stdin while it still owes an answer; it has probably forgotten to flush stdout".to_owned();
        if !self.output.stdout.trim_ascii().is_empty() {
            message += &format!(
                ", or to end this line with a newline:\n  {}",
                excerpt(&self.output.stdout, 80)
            );
        } else if !self.stray_line.is_empty() {
            message += &format!(
                ", or meant this as its answer, which is not a JSON object:\n  {}",
                excerpt(&self.stray_line, 80)
            );
        } else {
            message += "\nA read of stdin blocks the whole bot, and in Go every goroutine, so answer before you read again";
        }
        message
    }
}
