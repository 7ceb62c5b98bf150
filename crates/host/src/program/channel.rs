//! The line protocol with one instance of a game program: one line in, and one line out.

use arena_player::{FaultKind, HostError, Output, Player, RunState};
use arena_referee::{Log, Observer};
use arena_text::{excerpt, rounded, without_bom};
use serde::{Deserialize, Serialize};

/// What a game program may use to start, and to answer `describe` or `start`.
pub const FUEL_AT_START: u64 = 10_000_000_000;
/// What it may use to answer each `step`.
pub const FUEL_PER_STEP: u64 = 2_000_000_000;
/// On top of those, so that no bot can starve the game with a long action.
const FUEL_PER_BYTE: u64 = 2000;
const MAX_ANSWER_BYTES: usize = 16 << 20;
const MAX_LOG_BYTES: u32 = 1 << 20;

pub(super) struct Channel<'a> {
    player: Box<dyn Player>,
    log: Log<'a>,
    output: Output,
    most_fuel: u64,
}

/// Why a message got no answer.
pub(super) enum Silence {
    /// The program went back to reading.
    Waits(String),
    Failed(String),
}

impl From<Silence> for String {
    fn from((Silence::Waits(cause) | Silence::Failed(cause)): Silence) -> Self {
        cause
    }
}

impl<'a> Channel<'a> {
    pub(super) fn new(player: Box<dyn Player>, observer: &'a dyn Observer) -> Self {
        let log = Log::of_game(observer, MAX_LOG_BYTES);
        Self { player, log, output: Output::default(), most_fuel: u64::MAX }
    }

    /// The same, with no more than `fuel` for any message.
    pub(super) fn within(mut self, fuel: u64) -> Self {
        self.most_fuel = fuel;
        self
    }

    pub(super) fn fuel_used(&self) -> u64 {
        self.player.fuel_used()
    }

    /// Sends `message`, and gives the line that answers it, with nothing in it that ends a line.
    pub(super) fn ask(
        &mut self,
        tick: u32,
        fuel: u64,
        message: &impl Serialize,
    ) -> Result<String, Silence> {
        let mut line = serde_json::to_vec(message).expect("messages serialise");
        line.push(b'\n');
        self.log.begin_tick(tick);
        self.player.grant(tick, self.most_fuel.min(fuel + FUEL_PER_BYTE * line.len() as u64));
        self.player.send(&line);
        let end = self.listen(fuel)?;

        let (line, rest) = self.output.stdout.split_at(end);
        let answer = match str::from_utf8(without_bom(line).trim_ascii()) {
            Ok(text) if text.starts_with('{') && rest.trim_ascii().is_empty() => {
                Ok(on_one_line(text))
            }
            Ok(text) if text.starts_with('{') => Err(format!(
                "it answered one message with several lines; write one line of JSON, and log to stderr. The second is: {}",
                excerpt(rest.trim_ascii().split(|&it| it == b'\n').next().unwrap_or_default(), 200)
            )),
            Ok(_) => Err(format!(
                "its stdout is for answers, and this is not a JSON object; log to stderr: {}",
                excerpt(line.trim_ascii(), 200)
            )),
            Err(_) => Err("its answer is not UTF-8".to_owned()),
        };
        self.output.stdout.clear();
        answer.map_err(|cause| Silence::Failed(self.log.with_tail(cause)))
    }

    /// Runs the program until it has written a line that is not blank, and says where that ends.
    fn listen(&mut self, fuel: u64) -> Result<usize, Silence> {
        let mut has_begun = false;
        loop {
            let mut searched = self.output.stdout.len();
            let state = self.player.run(&mut self.output);
            self.log.write(&self.output.stderr);
            self.output.stderr.clear();
            let stdout = &self.output.stdout;
            if !has_begun {
                searched = stdout.len() - stdout[searched..].trim_ascii_start().len();
                has_begun = searched < stdout.len();
            }
            let end = stdout[searched..].iter().position(|&it| it == b'\n').map(|it| searched + it);
            let cause = match (end, state) {
                _ if end.unwrap_or(stdout.len()) > MAX_ANSWER_BYTES => {
                    format!("its answer is over the limit of {} MiB", MAX_ANSWER_BYTES >> 20)
                }
                (_, Err(HostError::Watchdog(limit))) => {
                    format!("it took more than {} s of CPU time in one game", limit.as_secs())
                }
                (_, Err(error)) => error.to_string(),
                (Some(end), _) => return Ok(end),
                (None, Ok(RunState::Busy | RunState::Listening)) => continue,
                (None, Ok(RunState::Blocked)) => {
                    let cause = "it waits on stdin while it still owes an answer; end each answer with a newline, and flush stdout";
                    return Err(Silence::Waits(self.log.with_tail(cause.to_owned())));
                }
                (None, Ok(RunState::Paused)) => format!(
                    "it used {} fuel, which is the limit, without answering; look for an endless loop",
                    rounded(fuel)
                ),
                // The rest of such a message is advice for a bot.
                (None, Ok(RunState::Stopped(FaultKind::Exit, cause))) => {
                    format!("it {}", cause.split(';').next().unwrap_or_default())
                }
                (None, Ok(RunState::Stopped(FaultKind::Memory, cause))) => {
                    format!("it {}", cause.replace("the limit, memory_mb,", "the limit for a game"))
                }
                (None, Ok(RunState::Stopped(_, cause))) => cause,
            };
            return Err(Silence::Failed(self.log.with_tail(cause)));
        }
    }
}

impl Drop for Channel<'_> {
    fn drop(&mut self) {
        self.log.flush();
        self.player.close();
    }
}

/// Reads an answer. An error names the field that is wrong.
pub(super) fn parse<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, String> {
    serde_json::from_str(line).map_err(|error| {
        // Keeping track of the path takes time, so it is done only now.
        let again =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(line));
        let path = again.err().map(|it| it.path().to_string()).filter(|it| it != "." && it != "?");
        let place = path.map_or(String::new(), |it| format!(" at `{}`", excerpt(it, 100)));
        let cause = arena_text::json_cause(&error);
        format!("its answer is wrong{place}: {cause}; it begins {}", excerpt(line, 200))
    })
}

/// The same JSON, without the characters that some languages take for the end of a line.
pub(super) fn on_one_line(json: &str) -> String {
    // Each of them begins with one of these bytes.
    if !json.bytes().any(|byte| matches!(byte, b'\r' | 0xc2 | 0xe2)) {
        return json.to_owned();
    }
    // A carriage return can stand only between values, and the others only within a string.
    [('\r', " "), ('\u{85}', "\\u0085"), ('\u{2028}', "\\u2028"), ('\u{2029}', "\\u2029")]
        .into_iter()
        .fold(json.to_owned(), |text, (from, to)| text.replace(from, to))
}
