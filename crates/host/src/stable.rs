//! Keeps the bots that played last ready to play again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::Bot;

/// Of their files together. Compiled code is about three times as large.
const MAX_BYTES: u64 = 128 << 20;
/// What the smallest bot counts as.
const MIN_BYTES: u64 = 256 << 10;

/// Admitted bots by key. The one that was used last is at the front.
pub struct Stable<K>(Mutex<VecDeque<(K, Arc<Stall>)>>);

#[derive(Default)]
struct Stall {
    bot: OnceLock<Bot>,
    /// Held while it is admitted, so that many threads do not compile one bot.
    door: Mutex<()>,
}

impl<K> Default for Stable<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq> Stable<K> {
    /// The bot that is kept under `key`, or else the one that `admit` gives.
    pub fn fetch<E>(&self, key: K, admit: impl FnOnce() -> Result<Bot, E>) -> Result<Bot, E> {
        let stall = self.stall(key);
        let _door = stall.door.lock().unwrap_or_else(PoisonError::into_inner);
        let bot = stall.bot.get().cloned().map_or_else(admit, Ok)?;
        Ok(stall.bot.get_or_init(|| bot).clone())
    }

    fn stall(&self, key: K) -> Arc<Stall> {
        let mut stalls = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = stalls.iter().position(|(other, _)| *other == key);
        let stall = kept.and_then(|it| stalls.remove(it)).map(|it| it.1).unwrap_or_default();
        let mut total = 0;
        stalls.retain(|(_, other)| {
            total += other.bot.get().and_then(Bot::module).map_or(0, |it| it.bytes).max(MIN_BYTES);
            total <= MAX_BYTES
        });
        stalls.push_front((key, stall.clone()));
        stall
    }
}
