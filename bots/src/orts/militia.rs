//! Workers mine, and as many as it takes leave off to drive out an intruder.

use std::collections::BTreeSet;

use arena_sdk::orts::{Activity, Id, Kind, Object, Orders, Owner, TILE, World};

use super::fight::Fight;
use super::{is_soldier, is_within, own_buildings, strength};

/// An enemy this close to a building is an intruder.
const PERIMETER: i32 = 8 * TILE;
/// Once the workers are out, they follow it this far from the building.
const LEASH: i32 = 11 * TILE;
/// Those farther than this from the nearest intruder would come too late.
const EARSHOT: i32 = 16 * TILE;
/// A lone worker is taken for a scout, unless it has done harm within this many ticks.
const GRUDGE_TICKS: u32 = 24;
/// The defenders are to be this many times as strong as the intruders.
const SUPERIORITY: u32 = 2;

#[derive(Default)]
pub(super) struct Militia {
    drafted: BTreeSet<Id>,
    /// Each own worker's and building's hit points on the last look, in order of id.
    health: Vec<(Id, Option<u32>)>,
    angry_until: u32,
}

impl Militia {
    pub(super) fn is_out(&self) -> bool {
        !self.drafted.is_empty()
    }

    /// Decides who fights.
    pub(super) fn muster(&mut self, world: &World) {
        let perimeter = if self.is_out() { LEASH } else { PERIMETER };
        let is_inside = |enemy: &&Object| {
            // A soldier need not come as close to do harm.
            let range = world.stats().unit(enemy.kind).map(|it| it.range / 2);
            range.is_some_and(|range| {
                own_buildings(world)
                    .any(|it| is_within(it.position(), perimeter + range, enemy.position()))
            })
        };
        let intruders = Vec::from_iter(world.enemies().filter(is_inside));
        let earlier = std::mem::take(&mut self.drafted);
        if intruders.is_empty() {
            return self.health.clear();
        }
        self.note_harm(world);
        if matches!(intruders[..], [only] if !is_soldier(only)) && world.tick() >= self.angry_until
        {
            return;
        }

        let distance = |unit: &Object| {
            intruders.iter().map(|it| it.position().distance(unit.position())).min().unwrap_or(0)
        };
        let own = world.objects().iter().filter(|it| it.owner == Owner::Me);
        let soldiers = own.filter(|it| is_soldier(it) && distance(it) <= EARSHOT);
        let mut defence: u32 = soldiers.map(|it| strength(world, it)).sum();
        let threat: u32 = intruders.iter().map(|it| strength(world, it)).sum();

        let workers = world.own(Kind::Worker).filter(|it| !it.is(Activity::Building));
        let mut workers =
            Vec::from_iter(workers.map(|it| (distance(it), it)).filter(|it| it.0 <= EARSHOT));
        workers.sort_by_key(|&(distance, worker)| (!earlier.contains(&worker.id), distance));
        for (_, worker) in workers {
            if defence <= SUPERIORITY * threat {
                defence += strength(world, worker);
                self.drafted.insert(worker.id);
            }
        }
    }

    /// Has the drafted workers fight, and gives the rest. It leaves out those that are `busy`.
    pub(super) fn command<'a>(
        &self,
        world: &'a World,
        orders: &mut Orders,
        busy: &[Option<Id>],
    ) -> Vec<&'a Object> {
        let workers = world.own(Kind::Worker).filter(|it| !busy.contains(&Some(it.id)));
        let (drafted, miners): (Vec<_>, _) = workers.partition(|it| self.drafted.contains(&it.id));
        if !drafted.is_empty() {
            let mut fight = Fight::new(world);
            drafted.into_iter().for_each(|worker| fight.brawl(orders, worker));
        }
        miners
    }

    fn note_harm(&mut self, world: &World) {
        let is_hurt = |&(id, hp): &(Id, Option<u32>)| world.object(id).is_none_or(|it| it.hp < hp);
        if self.health.iter().any(is_hurt) {
            self.angry_until = world.tick() + GRUDGE_TICKS;
        }
        let at_home = world.own(Kind::Worker).chain(own_buildings(world));
        self.health = at_home.map(|it| (it.id, it.hp)).collect();
    }
}
