//! Walking and collisions.

use arena_protocol::orts::Point;

use crate::OrtsGame;
use crate::agenda::Agenda;
use crate::entity::{FINE, Key, Task};
use crate::fog::News;
use crate::lots::Purpose;
use crate::orders::on_map;
use crate::step::Step;

/// An idle sheep sets off on one tick in this many.
const SHEEP_REST_TICKS: u64 = 32;
/// The farthest that a sheep goes along each axis in one walk, in whole points.
const SHEEP_RANGE: i32 = 48;

impl OrtsGame {
    /// Sends some idle sheep to a random place nearby.
    pub(crate) fn wander(&mut self, resting_sheep: &[Key], walkers: &mut Vec<Key>) {
        for &key in resting_sheep {
            let sheep = &mut self.world[key];
            let lot = self.lots.draw(Purpose::Wander, sheep);
            if lot.is_multiple_of(SHEEP_REST_TICKS) {
                let offset =
                    |bits: u64| i32::from(bits as u16) % (2 * SHEEP_RANGE + 1) - SHEEP_RANGE;
                let here = sheep.position();
                let goal = on_map(here.x + offset(lot >> 16), here.y + offset(lot >> 32));
                sheep.task = Task::Move { goal, speed: self.settings.stats.sheep.speed * FINE };
                walkers.push(key);
            }
        }
    }

    /// Moves everything one step, one at a time in a drawn order.
    pub(crate) fn walk(&mut self, Agenda { walkers, steps, contact, .. }: &mut Agenda) {
        let queue = self.lots.queue(&self.world, walkers);
        steps.extend(queue.map(|key| self.step_of(key)));
        // Those held up go again after the rest, since what was in the way may have moved on.
        steps.retain(|&step| !self.try_full_step(step));
        for step in steps.drain(..) {
            contact.survey(step, &self.world);
            if contact.allows(step) {
                self.take(step);
            } else {
                self.halt(step.walker, contact.farthest(step));
            }
        }
    }

    fn try_full_step(&mut self, step: Step) -> bool {
        let is_clear = step.is_on_map()
            && !self.world.any_solid(step.bounds(), Some(step.walker), |it| step.hits(it));
        if is_clear {
            self.take(step);
        }
        is_clear
    }

    #[inline(always)]
    fn take(&mut self, Step { walker, to, .. }: Step) {
        self.world.shift(walker, to);
        if matches!(self.world[walker].task, Task::Move { goal, .. } if goal == to) {
            self.world[walker].task = Task::Idle;
        }
    }

    fn halt(&mut self, walker: Key, at: Point) {
        self.world.shift(walker, at);
        let walker = &mut self.world[walker];
        walker.task = Task::Idle;
        if let Some(seat) = walker.owner
            && let Some(id) = walker.ids[seat]
        {
            self.players[seat].fog.tell(self.tick, News::Blocked, id);
        }
    }

    fn step_of(&self, key: Key) -> Step {
        let walker = &self.world[key];
        let (goal, speed) = match walker.task {
            Task::Move { goal, speed } => (goal, speed),
            _ => (walker.shape.centre, 1),
        };
        let whole = Step { walker: key, body: walker.shape, to: goal };
        let distance = walker.shape.centre.distance(goal).max(speed);
        whole.shortened(speed, distance)
    }
}
