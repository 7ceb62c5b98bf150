//! Keeps the bots that are in play ready to play again.

use std::hash::Hash;

use arena_sandbox::{SizedCache, sized_cache};

use crate::Bot;

/// Of their files together. Compiled code is about three times as large.
const MAX_BYTES: u64 = 128 << 20;
/// What the smallest bot counts as.
const MIN_BYTES: u64 = 256 << 10;

/// Admitted bots by key, within a bound on their size.
pub struct BotCache<K>(SizedCache<K, Bot>);

impl<K: Clone + Eq + Hash> Default for BotCache<K> {
    fn default() -> Self {
        Self(sized_cache(MAX_BYTES, |bot| bot.module().map_or(0, |it| it.bytes).max(MIN_BYTES)))
    }
}

impl<K: Clone + Eq + Hash> BotCache<K> {
    /// The bot that is kept under `key`, or else the one that `admit` gives. Of many threads that
    /// ask at once, one admits it.
    pub fn fetch<E>(&self, key: &K, admit: impl FnOnce() -> Result<Bot, E>) -> Result<Bot, E> {
        self.0.get_or_insert_with(key, admit)
    }
}
