//! A cache in memory whose values are bounded in total size.

use std::hash::Hash;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

/// Keeps a value of any size, since one that was left out would be made again for every game.
pub type SizedCache<K, V> = Cache<K, V, BySize<V>>;

/// `size` gives what a value counts as, in bytes.
pub fn sized_cache<K: Eq + Hash, V: Clone>(
    max_bytes: u64,
    size: fn(&V) -> u64,
) -> SizedCache<K, V> {
    // So few items make one shard, which then has room for the largest value.
    Cache::with_weighter(32, max_bytes, BySize { size, largest: max_bytes / 2 })
}

#[derive(Clone)]
pub struct BySize<V> {
    size: fn(&V) -> u64,
    largest: u64,
}

impl<K, V> Weighter<K, V> for BySize<V> {
    fn weight(&self, _key: &K, value: &V) -> u64 {
        (self.size)(value).min(self.largest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_a_value_that_is_over_its_bound_and_drops_others_to_stay_within_it() {
        let cache = sized_cache(1000, |&size: &u64| size);
        (0..50).for_each(|key| cache.insert(key, 100));
        assert_eq!(cache.len(), 10);
        cache.insert(50, 5000);
        assert_eq!((cache.get(&50), cache.len()), (Some(5000), 6));
    }
}
