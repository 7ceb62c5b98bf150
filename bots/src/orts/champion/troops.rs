//! The champion's soldiers. They move as one body, and fight only where they are the stronger.

use arena_sdk::orts::{
    Action, Activity, Kind, MAP_POINTS, Object, Orders, Owner, Point, TILE, World,
};

use super::{Tuning, enemy_army, own_army, percent};
use crate::orts::army::rally_point;
use crate::orts::fight::Fight;
use crate::orts::footwork::back_off;
use crate::orts::{is_soldier, is_within, own_buildings, strength};

/// Units this close to a soldier take part in its fight.
const FIELD: i32 = 13 * TILE;
/// An enemy this close to a building is fought, whatever the odds.
const ALARM: i32 = 12 * TILE;
/// An enemy that left sight is taken to be where it was for this long.
const MEMORY_TICKS: u32 = 40;
/// Soldiers this close to one another count as one body.
const BODY: i32 = 6 * TILE;
/// The map is searched in this many strips each way.
const SECTORS: i32 = 4;

#[derive(Default)]
pub(in crate::orts) struct Troops {
    is_attacking: bool,
    has_seen_a_building: bool,
    /// It does not attack again straight after falling back.
    resting_until: u32,
}

/// What all the soldiers go by on one tick.
struct Briefing<'a> {
    world: &'a World,
    tuning: &'a Tuning,
    /// The place and strength of each own unit that would fight, and of each enemy one.
    friends: Vec<(Point, u32)>,
    foes: Vec<(Point, u32)>,
    intruder: Option<&'a Object>,
    rally: Point,
}

impl Troops {
    pub(in crate::orts) fn tick(
        &mut self,
        world: &World,
        orders: &mut Orders,
        tuning: &Tuning,
        home: Point,
    ) {
        let soldiers = Vec::from_iter(world.own(Kind::Tank).chain(world.own(Kind::Marine)));
        let company = |soldier: &&&Object| {
            soldiers
                .iter()
                .filter(|it| is_within(it.position(), BODY, soldier.position()))
                .map(|it| world.stats().cost(it.kind))
                .sum::<u32>()
        };
        let Some(&leader) = soldiers.iter().rev().max_by_key(company) else { return };
        let body = Vec::from_iter(
            soldiers
                .iter()
                .map(|it| it.position())
                .filter(|&it| is_within(it, BODY, leader.position())),
        );
        let centre =
            body.iter().fold(Point::default(), |sum, &it| sum + it).scaled(1, body.len() as i32);

        let briefing = Briefing::new(world, tuning, home);
        let target = world
            .known_enemies()
            .filter(|it| it.kind.is_building())
            .min_by_key(|it| it.position().distance_squared(centre));
        self.has_seen_a_building |= target.is_some();
        self.choose_stance(&briefing, centre);

        let mut fight = Fight::new(world);
        let is_unopposed =
            enemy_army(world) + 2 * world.stats().cost(Kind::Tank) < own_army(world) / 3;
        let rally_radius = TILE + 8 * soldiers.len().isqrt() as i32;
        for (index, &soldier) in soldiers.iter().enumerate() {
            let here = soldier.position();
            if fight.shoot(orders, soldier)
                || briefing.skirmish(orders, &fight, soldier, self.is_attacking)
            {
                continue;
            }
            let is_nearer = |intruder: &&Object| {
                !self.is_attacking
                    || target.is_none_or(|it| {
                        here.distance(intruder.position()) < here.distance(it.position())
                    })
            };
            if let Some(intruder) = briefing.intruder.filter(is_nearer) {
                orders.attack(soldier, intruder);
            } else if !self.is_attacking || briefing.is_outmatched(here) {
                if !is_within(here, rally_radius, briefing.rally) {
                    orders.walk(soldier, briefing.rally);
                }
            } else if let Some(target) = target {
                let lead = centre.distance(target.position()) - here.distance(target.position());
                let is_apart = !is_within(here, 3 * BODY, centre);
                if world.in_range(soldier, target)
                    || is_unopposed
                    || !is_apart
                        && (lead <= tuning.slack
                            || lead <= tuning.slack + 4 * TILE + rally_radius
                                && world.tick() % 6 < 4)
                {
                    orders.attack(soldier, target);
                } else if is_apart {
                    orders.walk(soldier, centre);
                } else {
                    halt(orders, soldier);
                }
            } else if self.has_seen_a_building && is_unopposed {
                let sector = |it: Point| {
                    it.x * SECTORS / MAP_POINTS + SECTORS * (it.y * SECTORS / MAP_POINTS)
                };
                let shares = soldiers.len().min(SECTORS.pow(2) as usize);
                orders.explore_where(soldier, |place| {
                    sector(place) as usize % shares == index % shares
                });
            } else {
                orders.explore(soldier);
            }
        }
    }

    fn choose_stance(&mut self, briefing: &Briefing, centre: Point) {
        let Briefing { world, tuning, .. } = *briefing;
        let (own, least) = (own_army(world), tuning.first_attack.max(1) as u32);
        // With nothing to build from, waiting only helps the enemy.
        let must = world.own(Kind::Worker).next().is_none() || own as i32 >= tuning.all_in;
        if self.is_attacking && !must && (briefing.is_outmatched(centre) || own < least / 3) {
            (self.is_attacking, self.resting_until) = (false, world.tick() + 2 * MEMORY_TICKS);
        } else if must
            || world.tick() >= self.resting_until
                && own >= least.max(percent(enemy_army(world), tuning.attack_ratio))
        {
            self.is_attacking = true;
        }
    }
}

impl<'a> Briefing<'a> {
    fn new(world: &'a World, tuning: &'a Tuning, home: Point) -> Self {
        let weigh =
            |it: &Object| (it.position(), strength(world, it) / if is_soldier(it) { 1 } else { 2 });
        let lately = world
            .out_of_sight()
            .iter()
            .filter(|it| world.tick() <= it.tick + MEMORY_TICKS)
            .map(|it| &it.object);
        let units = world.objects().iter().chain(lately).filter(|it| it.kind.is_unit());
        let (friends, foes): (Vec<&Object>, Vec<&Object>) =
            units.partition(|it| it.owner == Owner::Me);
        let depth = |enemy: &Object| {
            own_buildings(world).map(|it| it.position().distance(enemy.position())).min()
        };
        let intruders = world.enemies().filter(|it| it.kind.is_unit()).filter_map(|it| {
            let reach = if is_soldier(it) { ALARM } else { ALARM / 2 };
            Some((depth(it).filter(|&depth| depth <= reach)?, it))
        });
        Self {
            world,
            tuning,
            friends: friends.into_iter().map(weigh).collect(),
            foes: foes.into_iter().map(weigh).collect(),
            intruder: intruders.min_by_key(|&(depth, it)| (!is_soldier(it), depth)).map(|it| it.1),
            rally: rally_point(world, home),
        }
    }

    /// Whether the enemies about `place` are too strong for the friends there.
    fn is_outmatched(&self, place: Point) -> bool {
        let about = |units: &[(Point, u32)], centre: Point| -> u32 {
            units.iter().filter(|it| is_within(it.0, FIELD, centre)).map(|it| it.1).sum()
        };
        let is_free_to_go = self.world.own(Kind::Worker).next().is_some()
            && !own_buildings(self.world).any(|it| is_within(it.position(), ALARM, place));
        let foes = about(&self.foes, place);
        foes > 0
            && is_free_to_go
            && foes > percent(about(&self.friends, place), self.tuning.retreat_ratio)
    }

    /// Moves a soldier that is not shooting on this tick. False if no fight concerns it.
    fn skirmish(
        &self,
        orders: &mut Orders,
        fight: &Fight,
        soldier: &Object,
        is_attacking: bool,
    ) -> bool {
        let (here, range) = (soldier.position(), fight.range(soldier));
        let near =
            Vec::from_iter(fight.enemies().filter(|it| is_within(it.position(), FIELD, here)));
        let Some(&nearest) = near
            .iter()
            .min_by_key(|it| fight.gap(soldier, it) + if is_soldier(it) { 0 } else { 3 * TILE })
        else {
            return false;
        };
        let places = |is_danger: &dyn Fn(&Object) -> bool| {
            Vec::from_iter(near.iter().filter(|it| is_danger(it)).map(|it| it.position()))
        };

        let is_outmatched = self.is_outmatched(here);
        if self.world.reload(soldier) > 0 || is_outmatched {
            let full = self.world.stats().hp(soldier.kind);
            let is_shy =
                is_outmatched || soldier.hp.unwrap_or(0) <= percent(full, self.tuning.flinch);
            let dangers = places(&|enemy| match fight.range(enemy) {
                theirs if theirs < range => fight.gap(soldier, enemy) < range - 6,
                theirs => {
                    is_shy
                        && (theirs == range || is_outmatched)
                        && fight.gap(soldier, enemy) < theirs + 4
                }
            });
            let is_outranged = near.iter().any(|it| fight.range(it) > range);
            let is_close = |it: &Point| is_within(*it, 2 * TILE, here);
            if !dangers.is_empty()
                && (is_shy || !is_outranged || dangers.iter().any(is_close))
                && back_off(self.world, orders, soldier, &dangers, self.rally)
            {
                return true;
            }
        }
        let is_guarding =
            !is_attacking && !is_within(here, ALARM, self.rally) && self.intruder.is_none();
        if is_outmatched || is_guarding {
            return false;
        } else if !fight.has_target(soldier) {
            // A worker is too quick to catch.
            let is_worth_it = is_soldier(nearest) || near.len() > 2 && is_attacking;
            if is_worth_it {
                orders.attack(soldier, nearest);
            }
            return is_worth_it;
        }
        // Stepping up makes room for those behind, and keeps a longer gun from slipping away.
        let keeps = if fight.range(nearest) > range { range / 3 } else { range - 16 };
        if is_soldier(nearest)
            && fight.range(nearest) >= range
            && fight.gap(soldier, nearest) > keeps
        {
            orders.approach(soldier, self.world.shape(nearest));
        } else {
            halt(orders, soldier);
        }
        true
    }
}

fn halt(orders: &mut Orders, soldier: &Object) {
    if soldier.is(Activity::Moving) {
        orders.act(Action::Stop { id: soldier.id });
    }
}
