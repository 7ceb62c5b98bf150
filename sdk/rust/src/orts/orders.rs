//! Orders that do the walking for you.

use arena_protocol::orts::{Action, Activity, Hull, Kind, Object, Owner, Point, Shape};
use arena_protocol::{Answer, Drawing, Figure};

use super::harvest::{Harvest, depots};
use super::id_map::IdMap;
use super::navigator::Navigator;
use super::{World, cell_at};
use crate::Rng;

/// What [`Orders`] keeps from tick to tick.
pub(super) struct Memory {
    rng: Rng,
    navigator: Navigator,
    harvest: Harvest,
    /// Where each explorer is bound.
    destinations: IdMap<Point>,
}

impl Memory {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Rng::new(seed),
            navigator: Navigator::default(),
            harvest: Harvest::default(),
            destinations: IdMap::default(),
        }
    }
}

/// One tick's answer.
///
/// Apart from [`act`](Self::act), each method states an aim: call it on every tick for as long as
/// the aim holds. It finds the path, gets round other units, and sends an action only when the
/// object needs a new one and it is legal.
pub struct Orders<'a> {
    world: &'a World,
    memory: &'a mut Memory,
    answer: Answer<Action>,
    minerals: u32,
}

impl<'a> Orders<'a> {
    pub(super) fn new(world: &'a World, memory: &'a mut Memory) -> Self {
        memory.navigator.begin_tick(world);
        Self { world, memory, answer: Answer::default(), minerals: world.minerals() }
    }

    pub(super) fn into_answer(self) -> Answer<Action> {
        self.answer
    }

    /// Randomness from the seat's own seed.
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.memory.rng
    }

    /// Shows a line in the replay viewer until the next answer. Add `.color("red")` if you like.
    pub fn draw_line(&mut self, from: Point, to: Point) -> &mut Drawing {
        self.draw(from, Figure::Line { x2: to.x as f32, y2: to.y as f32 })
    }

    /// As [`draw_line`](Self::draw_line).
    pub fn draw_circle(&mut self, centre: Point, radius: i32) -> &mut Drawing {
        self.draw(centre, Figure::Circle { radius: radius as f32 })
    }

    /// As [`draw_line`](Self::draw_line).
    pub fn draw_text(&mut self, at: Point, text: impl Into<String>) -> &mut Drawing {
        self.draw(at, Figure::Text { text: text.into() })
    }

    fn draw(&mut self, at: Point, figure: Figure) -> &mut Drawing {
        self.answer.draw.push_mut(Drawing { figure, x: at.x as f32, y: at.y as f32, color: None })
    }

    /// The stock, less what this tick's orders have spent or reserved.
    pub fn minerals(&self) -> u32 {
        self.minerals
    }

    pub fn can_afford(&self, kind: Kind) -> bool {
        self.minerals >= self.world.stats().cost(kind)
    }

    /// Keeps the price of `kind`, or all there is, from this tick's later orders.
    pub fn reserve(&mut self, kind: Kind) {
        self.minerals = self.minerals.saturating_sub(self.world.stats().cost(kind));
    }

    /// Skips the next `ticks` ticks at no cost. Standing orders carry on.
    pub fn sleep(&mut self, ticks: u32) {
        self.answer.sleep = ticks;
    }

    /// Sends an action as it is.
    pub fn act(&mut self, action: Action) {
        if let Action::Move { id, .. } = action {
            self.memory.navigator.forget(id);
        }
        self.answer.actions.push(action);
    }

    /// Goes to `goal`.
    pub fn walk(&mut self, unit: &Object, goal: Point) {
        self.approach(unit, Hull::default().at(goal));
    }

    /// Goes until it touches `target`.
    pub fn approach(&mut self, unit: &Object, target: Shape) {
        let Memory { navigator, rng, .. } = self.memory;
        if takes_orders(unit)
            && self.world.object(unit.id).is_some()
            && let Some(Point { x, y }) = navigator.steer(self.world, rng, unit, target)
        {
            self.answer.actions.push(Action::Move { id: unit.id, x, y, speed: None });
        }
    }

    /// Gets in range of `target`, which may be a remembered one, and shoots.
    pub fn attack(&mut self, unit: &Object, target: &Object) {
        if self.world.order_of(unit) == Some(Action::Attack { id: unit.id, target: target.id }) {
            return;
        }
        if takes_orders(unit)
            && self.world.object(target.id).is_some()
            && self.world.in_range(unit, target)
        {
            self.act(Action::Attack { id: unit.id, target: target.id });
        } else {
            self.approach(unit, self.world.shape(target));
        }
    }

    /// Mines the best known patch and carries each load to the nearest control center.
    /// With no patch left, it explores.
    pub fn harvest(&mut self, worker: &Object) {
        let (world, id) = (self.world, worker.id);
        if worker.is(Activity::Mining) || !takes_orders(worker) || world.object(id).is_none() {
            return;
        }
        let (settings, load) = (world.settings(), worker.carrying.unwrap_or(0));
        let patch = if load < settings.max_load {
            self.memory.harvest.patch_for(world, worker)
        } else {
            None
        };
        let depot = || {
            depots(world).min_by_key(|depot| depot.position().distance_squared(worker.position()))
        };
        match patch {
            Some(patch) if world.reaches(worker, settings.mine_reach, &patch) => {
                self.act(Action::Mine { id, target: patch.id })
            }
            Some(patch) => self.approach(worker, world.shape(&patch)),
            None => match depot() {
                Some(_) if load == 0 => self.explore(worker),
                Some(depot) if world.reaches(worker, settings.return_reach, depot) => {
                    self.memory.harvest.release(id);
                    self.act(Action::Return { id, target: depot.id });
                }
                Some(depot) => self.approach(worker, world.shape(depot)),
                None => {}
            },
        }
    }

    /// Goes to `site` and starts a building there, once it is paid for and nothing is in the way.
    /// Its price is reserved meanwhile, and own idle units are sent off the site.
    pub fn build(&mut self, worker: &Object, kind: Kind, site: Point) {
        let (world, can_pay) = (self.world, self.can_afford(kind));
        self.reserve(kind);
        self.memory.harvest.release(worker.id);
        let footprint = world.stats().hull(kind).at(site);
        if !world.shape(worker).is_within(world.settings().build_reach - 1, footprint) {
            return self.approach(worker, footprint);
        }
        let is_on_site =
            |other: &&Object| other.id != worker.id && world.shape(other).is_within(1, footprint);
        let mut is_clear = true;
        for other in world.objects().iter().filter(is_on_site) {
            is_clear = false;
            if other.owner == Owner::Me && other.kind.is_unit() && other.is(Activity::Idle) {
                self.walk(other, site.towards(other.position() + Point::new(1, 0), 64));
            }
        }
        let is_finished = |&needed: &Kind| world.own(needed).any(takes_orders);
        if is_clear
            && can_pay
            && takes_orders(worker)
            && kind.prerequisites().iter().all(is_finished)
        {
            self.act(Action::Build { id: worker.id, kind, x: site.x, y: site.y });
        }
    }

    /// Trains the building's unit, if the building is free and there are minerals for it.
    pub fn train(&mut self, building: &Object) {
        let is_free = building.is(Activity::Idle);
        if let Some(kind) = building.kind.trains().filter(|&kind| is_free && self.can_afford(kind))
        {
            self.reserve(kind);
            self.act(Action::Train { id: building.id, kind });
        }
    }

    /// Goes to see a place that is near and has long been out of sight, then the next.
    pub fn explore(&mut self, unit: &Object) {
        self.explore_where(unit, |_| true);
    }

    /// As [`explore`](Self::explore), among the places that are `wanted`.
    pub fn explore_where(&mut self, unit: &Object, wanted: impl Fn(Point) -> bool) {
        let (world, destinations) = (self.world, &mut self.memory.destinations);
        let is_unseen =
            |&place: &Point| !world.visible().contains(cell_at(place).x, cell_at(place).y);
        let kept = destinations.get(unit.id).filter(is_unseen);
        let destination = kept.or_else(|| {
            let staleness = |seen: Option<u32>| seen.map_or(-2000, |tick| tick as i32);
            let places = world.landmarks().filter(|(place, _)| is_unseen(place) && wanted(*place));
            places
                .min_by_key(|&(place, seen)| staleness(seen) + place.distance(unit.position()))
                .map(|(place, _)| place)
        });
        if let Some(destination) = destination.filter(|_| world.object(unit.id).is_some()) {
            *destinations.entry(unit.id) = Some(destination);
            self.walk(unit, destination);
        }
    }
}

fn takes_orders(object: &Object) -> bool {
    !object.is(Activity::Building) && !object.is(Activity::UnderConstruction)
}
