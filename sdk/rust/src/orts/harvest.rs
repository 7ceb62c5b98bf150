//! Spreads workers over patches.

use std::collections::BTreeMap;

use arena_protocol::orts::{Activity, Id, Kind, Object};

use super::World;

/// A worker already at a patch counts as this many points of extra distance.
const CROWDING_PENALTY: i32 = 24;

#[derive(Default)]
pub(super) struct Harvest {
    patch_of: BTreeMap<Id, Object>,
}

impl Harvest {
    /// Lets `worker` choose afresh on its next trip.
    pub(super) fn release(&mut self, worker: Id) {
        self.patch_of.remove(&worker);
    }

    /// The patch that `worker` is bound for, as last seen.
    pub(super) fn patch_for(&mut self, world: &World, worker: &Object) -> Option<Object> {
        let known =
            |id| world.object(id).or_else(|| world.known_patches().find(|patch| patch.id == id));
        if let Some(patch) = self.patch_of.get(&worker.id).and_then(|patch| known(patch.id)) {
            return Some(*patch);
        }
        self.patch_of.retain(|&id, _| id != worker.id && world.object(id).is_some());
        let depots: Vec<&Object> = depots(world).collect();
        let cost = |patch: &Object| {
            let crowd = self.patch_of.values().filter(|other| other.id == patch.id).count();
            let haul =
                depots.iter().map(|depot| depot.position().distance(patch.position())).min()?;
            let has_room = crowd < world.settings().miners_per_patch as usize;
            has_room.then(|| {
                haul + CROWDING_PENALTY * crowd as i32
                    + worker.position().distance(patch.position()) / 12
            })
        };
        let (_, patch) = world
            .known_patches()
            .filter_map(|patch| Some((cost(patch)?, *patch)))
            .min_by_key(|it| it.0)?;
        self.patch_of.insert(worker.id, patch);
        Some(patch)
    }
}

/// The bot's finished control centers.
pub(super) fn depots(world: &World) -> impl Iterator<Item = &Object> {
    world.own(Kind::ControlCenter).filter(|depot| !depot.is(Activity::UnderConstruction))
}
