//! Spreads workers over patches.

use arena_protocol::orts::{Activity, Id, Kind, Object};

use super::World;
use super::id_map::IdMap;

/// A worker already at a patch counts as this many points of extra distance.
const CROWDING_PENALTY: i32 = 24;

#[derive(Default)]
pub(super) struct Harvest {
    /// The workers in `patch_of`, some of which may have died.
    bound: Vec<Id>,
    patch_of: IdMap<Id>,
    /// For each patch, the workers that are bound for it.
    crowds: IdMap<u32>,
}

impl Harvest {
    /// Lets `worker` choose afresh on its next trip.
    pub(super) fn release(&mut self, worker: Id) {
        if let Some(patch) = self.patch_of.remove(worker) {
            *self.crowds.entry(patch).get_or_insert(1) -= 1;
            self.bound.retain(|&it| it != worker);
        }
    }

    /// The patch that `worker` is bound for, as last seen.
    pub(super) fn patch_for(&mut self, world: &World, worker: &Object) -> Option<Object> {
        let known =
            |id| world.object(id).or_else(|| world.known_patches().find(|patch| patch.id == id));
        if let Some(patch) = self.patch_of.get(worker.id).and_then(known) {
            return Some(*patch);
        }
        self.release(worker.id);
        while let Some(&dead) = self.bound.iter().find(|&&id| world.object(id).is_none()) {
            self.release(dead);
        }
        let depots: Vec<&Object> = depots(world).collect();
        let cost = |patch: &Object| {
            let crowd = self.crowds.get(patch.id).unwrap_or(0);
            let haul =
                depots.iter().map(|depot| depot.position().distance(patch.position())).min()?;
            (crowd < world.settings().miners_per_patch).then(|| {
                haul + CROWDING_PENALTY * crowd as i32
                    + worker.position().distance(patch.position()) / 12
            })
        };
        let patches = world.known_patches().filter_map(|patch| Some((cost(patch)?, patch)));
        let (_, &patch) = patches.min_by_key(|it| it.0)?;
        *self.patch_of.entry(worker.id) = Some(patch.id);
        *self.crowds.entry(patch.id).get_or_insert(0) += 1;
        self.bound.push(worker.id);
        Some(patch)
    }
}

/// The bot's finished control centers.
pub(super) fn depots(world: &World) -> impl Iterator<Item = &Object> {
    world.own(Kind::ControlCenter).filter(|depot| !depot.is(Activity::UnderConstruction))
}
