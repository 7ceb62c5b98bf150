//! Keeps the bots that are in play ready to play again.

use std::hash::Hash;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::Bot;

/// Of their files together. Compiled code is about three times as large.
const MAX_BYTES: u64 = 128 << 20;
/// What the smallest bot counts as.
const MIN_BYTES: u64 = 256 << 10;

/// Admitted bots by key, within a bound on their size.
pub struct BotCache<K>(Cache<K, Bot, BySize>);

#[derive(Clone)]
struct BySize;

impl<K> Weighter<K, Bot> for BySize {
    fn weight(&self, _key: &K, bot: &Bot) -> u64 {
        // Any bot is kept, since it would otherwise be loaded for every bout.
        bot.module().map_or(0, |it| it.bytes).clamp(MIN_BYTES, MAX_BYTES / 2)
    }
}

impl<K: Clone + Eq + Hash> Default for BotCache<K> {
    fn default() -> Self {
        // So few items make one shard, which then has room for the largest bot.
        Self(Cache::with_weighter(32, MAX_BYTES, BySize))
    }
}

impl<K: Clone + Eq + Hash> BotCache<K> {
    /// The bot that is kept under `key`, or else the one that `admit` gives. Of many threads that
    /// ask at once, one admits it.
    pub fn fetch<E>(&self, key: &K, admit: impl FnOnce() -> Result<Bot, E>) -> Result<Bot, E> {
        self.0.get_or_insert_with(key, admit)
    }
}
