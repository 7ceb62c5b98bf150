//! Takes the seat of an entry that the game runs itself.

use arena_player::{HostError, Output, Player, RunState};

/// Answers `start`, hands in one action at the first tick, and uses no fuel.
pub(crate) struct AssembledPlayer {
    /// The next is last.
    answers: Vec<String>,
    is_asked: bool,
}

impl AssembledPlayer {
    /// `action` is JSON.
    pub(crate) fn new(action: &str) -> Self {
        Self {
            answers: vec![format!("{{\"actions\":[{action}]}}"), "{}".to_owned()],
            is_asked: false,
        }
    }
}

impl Player for AssembledPlayer {
    fn send(&mut self, _bytes: &[u8]) {
        self.is_asked = true;
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        if std::mem::take(&mut self.is_asked) {
            output
                .stdout
                .extend(self.answers.pop().as_deref().unwrap_or("{}").bytes().chain([b'\n']));
        }
        Ok(RunState::Blocked)
    }
}
