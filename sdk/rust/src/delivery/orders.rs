use arena_protocol::{Answer, Drawing};

use super::routes::Routes;
use super::{Action, Command, Direction, Point, World};
use crate::Rng;

/// After this many turns on which it got no nearer, the robot steps aside.
const PATIENCE: u32 = 8;

/// The robot's command for this turn. A later one replaces an earlier one, and with none it waits.
pub struct Orders<'a> {
    world: &'a World,
    memory: &'a mut Memory,
    action: Action,
    answer: Answer<Action>,
}

/// What lasts from turn to turn.
pub(super) struct Memory {
    routes: Routes,
    rng: Rng,
    /// Where the last step of a route should have led.
    expected: Option<Point>,
    setbacks: u32,
}

impl Memory {
    pub(super) fn new(world: &World, shore_cost: u8, seed: u64) -> Self {
        Self {
            routes: Routes::new(world, shore_cost),
            rng: Rng::new(seed),
            expected: None,
            setbacks: 0,
        }
    }
}

impl<'a> Orders<'a> {
    pub(super) fn new(world: &'a World, memory: &'a mut Memory) -> Self {
        memory.routes.begin_turn();
        match memory.expected.take() {
            Some(expected) if expected != world.position() => memory.setbacks += 2,
            _ => memory.setbacks = memory.setbacks.saturating_sub(1),
        }
        Self { world, memory, action: Action::default(), answer: Answer::default() }
    }

    /// What has been ordered so far.
    pub fn action(&self) -> &Action {
        &self.action
    }

    /// It is 1 unless this is called. A bid of 0, or of more than the robot has, kills it.
    pub fn bid(&mut self, bid: i64) {
        self.action.bid = bid;
    }

    /// It does not look out for water.
    pub fn step(&mut self, direction: Direction) {
        self.action.command = Command::Move { direction };
    }

    pub fn pick(&mut self, ids: impl IntoIterator<Item = u32>) {
        self.action.command = Command::Pick { packages: ids.into_iter().collect() };
    }

    pub fn drop(&mut self, ids: impl IntoIterator<Item = u32>) {
        self.action.command = Command::Drop { packages: ids.into_iter().collect() };
    }

    /// Drops the packages that are at their destination, and says whether there are any.
    pub fn deliver(&mut self) -> bool {
        let world = self.world;
        let due: Vec<u32> =
            world.cargo().filter(|it| it.destination == world.position()).map(|it| it.id).collect();
        !due.is_empty() && {
            self.drop(due);
            true
        }
    }

    /// Takes one of the best steps towards `goal`, at random. On a large board the robot may first
    /// wait for a few turns, while the way is worked out.
    pub fn go_to(&mut self, goal: Point) {
        let (world, from) = (self.world, self.world.position());
        let mut steps = self.memory.routes.steps(from, goal);
        if self.memory.setbacks > PATIENCE {
            self.memory.setbacks -= 3;
            steps = Direction::ALL.map(|it| {
                (steps[it as usize].is_none() && world.tile(from.step(it)).is_land()).then_some(it)
            });
        }
        let choice = self.memory.rng.below(steps.iter().flatten().count());
        if let Some(direction) = steps.into_iter().flatten().nth(choice) {
            self.memory.expected = Some(from.step(direction));
            self.step(direction);
        }
    }

    /// The cost of walking between two tiles. On a board of over 12,000 tiles, or once much of the
    /// turn's fuel has gone on this, it ignores what is in the way.
    pub fn distance(&mut self, from: Point, to: Point) -> u32 {
        self.memory.routes.distance(from, to)
    }

    /// By [distance](Self::distance) from the robot. Its last goal stays the nearest while it walks there.
    pub fn nearest(&mut self, tiles: impl Iterator<Item = Point>) -> Option<Point> {
        let (from, last) = (self.world.position(), self.memory.routes.last_goal());
        let tiles: Vec<Point> = tiles.collect();
        last.filter(|it| tiles.contains(it))
            .or_else(|| tiles.into_iter().min_by_key(|&it| self.distance(from, it)))
    }

    /// The seat's own random numbers.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.memory.rng
    }

    /// Shows a shape in the viewer, to the bot's author alone.
    pub fn draw(&mut self, drawing: Drawing) {
        self.answer.draw.push(drawing);
    }

    /// Skips so many turns after this one. Each still costs a bid of 1.
    pub fn sleep(&mut self, turns: u32) {
        self.answer.sleep = turns;
    }

    pub(super) fn into_answer(self) -> Answer<Action> {
        let actions = Vec::from_iter(Some(self.action).filter(|it| *it != Action::default()));
        Answer { actions, ..self.answer }
    }
}
