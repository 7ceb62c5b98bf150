//! What the referee charges, in fuel, for reading what a bot wrote.

use serde_json::value::RawValue;

/// Each line on stdout that is not blank.
pub(crate) const LINE: u64 = 500;
/// Each action in an answer.
const ACTION: u64 = 1000;
/// Each byte of an action. Serde buffers a tagged value whole, unknown fields included.
const ACTION_BYTE: u64 = 80;
/// Each action that is rejected, on top of those.
pub(crate) const REJECTION: u64 = 1000;

pub(crate) fn for_actions(actions: &[Box<RawValue>]) -> u64 {
    actions.iter().map(|it| ACTION + ACTION_BYTE * it.get().len() as u64).sum()
}
