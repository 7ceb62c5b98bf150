//! A seat whose answers come from whoever steps the match.

use std::cell::RefCell;
use std::rc::Rc;

use arena_player::{HostError, Output, Player, RunState};

/// Hands the caller's line to the referee as a bot would, so that it is read by the same rules.
#[derive(Clone, Default)]
pub(crate) struct Caller(Rc<RefCell<Vec<u8>>>);

impl Caller {
    pub(crate) fn set_answer(&self, line: &[u8]) {
        line.clone_into(&mut self.0.borrow_mut());
    }
}

impl Player for Caller {
    fn send(&mut self, _bytes: &[u8]) {}

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        let line = self.0.take();
        output.stdout.extend(if line.is_empty() { b"{}" } else { &line[..] });
        output.stdout.push(b'\n');
        Ok(RunState::Blocked)
    }
}
