//! The log of a seat or of a game program: its stderr and the referee's warnings, within a limit.

use arena_text::{excerpt, printable};

use crate::incident::{Incident, Observer, Reporter};

/// How much of the end of stderr a fault quotes. It is kept even after the log is cut.
const TAIL_BYTES: usize = 3000;
const QUOTED_LINE_BYTES: usize = 200;

/// Splits a program's stderr into lines for an [`Observer`].
pub struct Log<'a> {
    pub(crate) reporter: Reporter<'a>,
    /// `None` once the log is cut.
    room: Option<usize>,
    unfinished_line: Vec<u8>,
    tail: Vec<u8>,
}

impl<'a> Log<'a> {
    pub(crate) fn new(reporter: Reporter<'a>, limit: u32) -> Self {
        Self { reporter, room: Some(limit as usize), unfinished_line: Vec::new(), tail: Vec::new() }
    }

    /// A game program's own, which keeps so many bytes.
    pub fn of_game(observer: &'a dyn Observer, limit: u32) -> Self {
        Self::new(Reporter { observer, seat: None, tick: 0 }, limit)
    }

    /// Lines belong to this tick from now on.
    pub fn begin_tick(&mut self, tick: u32) {
        self.reporter.tick = tick;
    }

    pub fn write(&mut self, stderr: &[u8]) {
        self.tail.extend_from_slice(&stderr[stderr.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));

        let Some(room) = self.room else { return };
        for piece in stderr[..stderr.len().min(room)].split_inclusive(|&byte| byte == b'\n') {
            self.unfinished_line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.flush();
            }
        }
        self.spend(stderr.len());
    }

    /// Notes what was wrong with a line of stdout.
    pub(crate) fn warn(&mut self, problem: &str, line: &[u8]) {
        if self.room.is_some() {
            let warning = format!("{problem}: {}", excerpt(line, QUOTED_LINE_BYTES));
            if self.spend(warning.len()) {
                self.reporter.report(Incident::Warning(&warning));
            }
        }
    }

    /// Reports a line that has no ending yet.
    pub fn flush(&mut self) {
        if !self.unfinished_line.is_empty() {
            let line = String::from_utf8_lossy(&self.unfinished_line);
            self.reporter.report(Incident::Log(&printable(line.trim_end_matches(['\n', '\r']))));
            self.unfinished_line.clear();
        }
    }

    /// `message`, followed by the end of stderr if there is any.
    pub fn with_tail(&self, mut message: String) -> String {
        let tail = self.tail();
        if !tail.is_empty() {
            message += "\nits log ends:";
            tail.lines().for_each(|line| message.extend(["\n  ", line]));
        }
        message
    }

    /// The end of stderr, from the start of a line.
    fn tail(&self) -> String {
        let text = String::from_utf8_lossy(&self.tail).replace("\r\n", "\n");
        let whole_lines =
            text.trim_end().split_once('\n').filter(|_| self.tail.len() == TAIL_BYTES);
        printable(whole_lines.map_or(&*text, |(_, rest)| rest).trim_end().trim_start_matches('\n'))
    }

    /// Whether `bytes` still fitted. If not, the log is cut here.
    fn spend(&mut self, bytes: usize) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(bytes));
        if self.room.is_none() {
            self.flush();
            self.reporter.report(Incident::Warning("the log is cut here, at the limit log_bytes"));
        }
        self.room.is_some()
    }
}
