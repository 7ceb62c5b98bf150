//! Seeded draws.
//!
//! Each entity's lot is a hash of the tick's secret and its own identity. With one shared stream,
//! something hidden that took a number would change the next one, and so show itself.

use crate::entity::{Entity, Key};
use crate::world::World;

/// What a lot decides. Lots for different purposes are independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Turn,
    Patch,
    Damage,
    Spot,
    Wander,
}

/// One tick's lots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lots(pub u64);

impl Lots {
    pub(crate) fn draw(self, purpose: Purpose, entity: &Entity) -> u64 {
        let owner = entity.owner.unwrap_or(2) as u64;
        let identity = (purpose as u64) << 40 | owner << 32 | u64::from(entity.serial);
        mix(self.0 ^ mix(identity))
    }

    /// The seat that goes first when both buy on this tick.
    pub(crate) fn first_seat(self) -> usize {
        (self.0 & 1) as usize
    }

    /// Those of `keys` that are alive, in a drawn order.
    pub(crate) fn queue<'a>(
        self,
        world: &World,
        keys: &'a [Key],
    ) -> impl Iterator<Item = Key> + use<'a> {
        // Bare numbers sort several times as fast as pairs, so each carries its place in its low bits.
        let mask = keys.len().next_power_of_two() as u64 - 1;
        let lot_of = |key| Some(self.draw(Purpose::Turn, world.get(key)?));
        let mut tickets = Vec::with_capacity(keys.len());
        tickets.extend(
            keys.iter().zip(0..).filter_map(|(&key, place)| Some(lot_of(key)? & !mask | place)),
        );
        tickets.sort_unstable();
        let key_of = move |ticket: u64| keys[(ticket & mask) as usize];
        if tickets.array_windows().any(|[a, b]| a ^ b <= mask) {
            tickets.sort_by_key(|&ticket| lot_of(key_of(ticket)));
        }
        tickets.into_iter().map(key_of)
    }
}

/// The finaliser of SplitMix64. It is one-to-one, so two entities never draw the same lot.
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
