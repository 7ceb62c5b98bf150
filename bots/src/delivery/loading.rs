//! Which packages to take.

use arena_sdk::delivery::{Orders, Package, World};

/// Of a larger pile, only so many are weighed up, which bounds the fuel of a turn.
const CONSIDERED: usize = 200;
/// A stop costs a turn to drop, besides the way there.
const STOP: u64 = 2;

/// Fills the robot from its tile, each time with what adds most weight for the detour.
pub(super) fn choose(world: &World, orders: &mut Orders) -> Vec<u32> {
    let mut room = u64::from(world.room());
    let fitting = || world.here().filter(|it| it.weight <= world.room() && world.can_deliver(it));
    if fitting().map(|it| u64::from(it.weight)).sum::<u64>() <= room {
        return fitting().map(|it| it.id).collect();
    }

    let mut candidates: Vec<(Package, u32)> = fitting()
        .take(CONSIDERED)
        .map(|it| {
            let stops = world.cargo().take(8).map(|it| it.destination).chain([world.position()]);
            (it, stops.map(|stop| orders.distance(stop, it.destination)).min().unwrap_or(0))
        })
        .collect();
    let mut load = Vec::new();
    let worth =
        |(it, detour): &(Package, u32)| (u64::from(it.weight) << 20) / (u64::from(*detour) + STOP);
    while let Some(best) = (0..candidates.len()).max_by_key(|&index| worth(&candidates[index])) {
        let (taken, _) = candidates.swap_remove(best);
        load.push(taken.id);
        room -= u64::from(taken.weight);
        candidates.retain(|(it, _)| u64::from(it.weight) <= room);
        for (it, detour) in &mut candidates {
            *detour = orders.distance(taken.destination, it.destination).min(*detour);
        }
    }
    load
}
