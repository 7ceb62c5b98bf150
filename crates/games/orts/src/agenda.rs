//! Who takes part in each phase of a tick.

use arena_protocol::orts::Kind;

use crate::entity::{Key, Task};
use crate::step::{Contact, Step};
use crate::world::World;

/// The entities by their tasks once the orders are in. Some may be dead by the time of their phase.
///
/// Sorting them once is much quicker than having every phase look through them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    pub attackers: Vec<Key>,
    pub resting_sheep: Vec<Key>,
    pub walkers: Vec<Key>,
    pub miners: Vec<Key>,
    /// Sites, their builders, and buildings that train.
    pub producers: Vec<Key>,
    /// These three are only room to work in.
    pub steps: Vec<Step>,
    pub contact: Contact,
    pub doubtful: Vec<Key>,
}

impl Agenda {
    /// Keeps its lists from tick to tick, so as not to allocate.
    pub(crate) fn draw_up(&mut self, world: &World) {
        let Self { attackers, resting_sheep, walkers, miners, producers, .. } = self;
        [&mut *attackers, resting_sheep, walkers, miners, producers]
            .into_iter()
            .for_each(Vec::clear);
        for (key, entity) in world.iter() {
            match entity.task {
                Task::Idle if entity.kind == Kind::Sheep => resting_sheep.push(key),
                Task::Idle => {}
                Task::Move { .. } => walkers.push(key),
                Task::Attack { .. } => attackers.push(key),
                Task::Mine { .. } => miners.push(key),
                Task::Build { .. } | Task::Train { .. } | Task::Rise { .. } => producers.push(key),
            }
        }
    }
}
