//! Walking and collisions.

use arena_protocol::orts::{Point, Shape};

use crate::OrtsGame;
use crate::entity::{FINE, Key, Task};
use crate::fog::News;
use crate::lots::Purpose;
use crate::orders::on_map;
use crate::world::is_inside_map;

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
    pub(crate) fn walk(&mut self, walkers: &[Key]) {
        let queue = self.lots.queue(&self.world, walkers);
        let mut steps: Vec<Step> = queue.into_iter().map(|key| self.step_of(key)).collect();
        // Those held up go again after the rest, since what was in the way may have moved on.
        steps.retain(|&step| !self.try_full_step(step));
        let mut solids = Vec::new();
        for step in steps {
            self.list_solids_near(step, &mut solids);
            if step.is_clear_of(&solids) {
                self.take(step);
            } else {
                self.step_to_contact(step, &solids);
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

    fn take(&mut self, Step { walker, to, .. }: Step) {
        self.world.shift(walker, to);
        if matches!(self.world[walker].task, Task::Move { goal, .. } if goal == to) {
            self.world[walker].task = Task::Idle;
        }
    }

    /// All that `step` or a part of it could hit. Sifting once takes a seventh off a crowd's tick.
    fn list_solids_near(&self, step: Step, solids: &mut Vec<Shape>) {
        // A shortened step ends less than 2 off the line, by rounding.
        let wider = step.body.hull.radius + 2;
        solids.clear();
        self.world.any_solid(step.bounds(), Some(step.walker), |solid| {
            solids.extend(solid.obstructs(wider, step.body.centre, step.to).then_some(solid));
            false
        });
    }

    fn step_to_contact(&mut self, step: Step, solids: &[Shape]) {
        let (from, whole) = (step.body.centre, step.body.centre.distance(step.to));
        let shortened =
            |length| Step { to: from + (step.to - from).scaled(length, whole.max(1)), ..step };
        let (mut clear, mut obstructed) = (0, whole);
        while obstructed - clear > 1 {
            let middle = clear.midpoint(obstructed);
            if shortened(middle).is_clear_of(solids) {
                clear = middle;
            } else {
                obstructed = middle;
            }
        }
        self.world.shift(step.walker, shortened(clear).to);
        let walker = &mut self.world[step.walker];
        walker.task = Task::Idle;
        if let Some(seat) = walker.owner
            && let Some(id) = walker.ids[seat]
        {
            self.players[seat].fog.tell(self.tick, News::Blocked, id);
        }
    }

    fn step_of(&self, key: Key) -> Step {
        let body = self.world[key].shape;
        let to = match self.world[key].task {
            Task::Move { goal, speed } => match body.centre.distance(goal) {
                distance if distance > speed => {
                    body.centre + (goal - body.centre).scaled(speed, distance)
                }
                _ => goal,
            },
            _ => body.centre,
        };
        Step { walker: key, body, to }
    }
}

/// A circle's straight move.
#[derive(Clone, Copy)]
struct Step {
    walker: Key,
    body: Shape,
    to: Point,
}

impl Step {
    fn bounds(self) -> (Point, Point) {
        let (from, to, extent) = (self.body.centre, self.to, self.body.hull.extent());
        (
            Point::new(from.x.min(to.x), from.y.min(to.y)) - extent,
            Point::new(from.x.max(to.x), from.y.max(to.y)) + extent,
        )
    }

    fn is_on_map(self) -> bool {
        is_inside_map(self.body.hull.at(self.to))
    }

    fn is_clear_of(self, solids: &[Shape]) -> bool {
        self.is_on_map() && !solids.iter().any(|&solid| self.hits(solid))
    }

    fn hits(self, solid: Shape) -> bool {
        // On the way the body is 1/256 point thinner, or rounding would snag it on what it grazes.
        let thinner = self.body.hull.radius - 1;
        solid.overlaps(self.body.hull.at(self.to))
            || solid.obstructs(thinner, self.body.centre, self.to)
    }
}
