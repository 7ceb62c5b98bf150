//! Mining, construction and training.

use arena_protocol::orts::{Kind, Point};

use crate::OrtsGame;
use crate::entity::{FINE, Key, Task, fine_hull};
use crate::fog::News;
use crate::lots::Purpose;

impl OrtsGame {
    pub(crate) fn mine(&mut self, miners: &mut Vec<Key>) {
        miners.retain(|&key| match self.world.get_mut(key).map(|it| &mut it.task) {
            Some(Task::Mine { ticks_done, .. }) => {
                *ticks_done += 1;
                *ticks_done == self.settings.mining_ticks
            }
            _ => false,
        });
        // Drawn, because a patch may hold too little for all of them.
        for key in self.lots.queue(&self.world, miners) {
            let worker = &mut self.world[key];
            let Task::Mine { patch, .. } = worker.task else { continue };
            worker.minerals += 1;
            let is_full = worker.minerals == self.settings.max_load;
            worker.task = if is_full { Task::Idle } else { Task::Mine { patch, ticks_done: 0 } };
            self.world[patch].minerals -= 1;
            if self.world[patch].minerals == 0 {
                self.exhaust(patch);
            }
        }
    }

    fn exhaust(&mut self, key: Key) {
        if let Some(patch) = self.world.remove(key) {
            self.announce(&patch, News::Exhausted);
        }
        for (_, worker) in self.world.iter_mut() {
            if matches!(worker.task, Task::Mine { patch, .. } if patch == key) {
                worker.task = Task::Idle;
            }
        }
    }

    /// Advances sites and training, and puts out the units that are ready and have room.
    pub(crate) fn produce(&mut self, producers: &mut Vec<Key>) {
        producers.retain(|&key| self.world.get(key).is_some());
        for &key in &*producers {
            let building = &mut self.world[key];
            match &mut building.task {
                Task::Rise { ticks_left: 1 } => building.task = Task::Idle,
                Task::Rise { ticks_left } | Task::Train { ticks_left, .. } => {
                    *ticks_left = ticks_left.saturating_sub(1);
                }
                _ => {}
            }
        }
        let is_ready = |task| match task {
            Task::Train { ticks_left, .. } => ticks_left == 0,
            Task::Build { site } => !self.world[site].is_site(),
            _ => false,
        };
        producers.retain(|&key| is_ready(self.world[key].task));
        for key in self.lots.queue(&self.world, producers) {
            match self.world[key].task {
                Task::Train { unit, .. } => {
                    if let Some(spot) = self.exit_of(key, unit) {
                        self.world.spawn(&self.settings.stats, unit, self.world[key].owner, spot);
                        self.world[key].task = Task::Idle;
                    }
                }
                Task::Build { site } => {
                    if let Some(spot) = self.exit_of(site, Kind::Worker) {
                        self.world.leave_site(key, spot);
                    }
                }
                _ => {}
            }
        }
    }

    fn exit_of(&self, building: Key, unit: Kind) -> Option<Point> {
        let (building, hull) = (&self.world[building], fine_hull(self.settings.stats.hull(unit)));
        self.world.spot_beside(building.shape, hull, FINE, self.lots.draw(Purpose::Spot, building))
    }
}
