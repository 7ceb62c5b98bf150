//! What the replay viewer is shown. No rule reads any of it.

use arena_game::{Score, Viewable};
use arena_protocol::orts::{Id, Kind, MAP_TILES, Point, Setup};
use serde::Serialize;

use crate::OrtsGame;
use crate::entity::{Entity, FINE, Key, Task};

/// Long enough for an explosion to fade.
const EFFECT_TICKS: u32 = 16;

#[derive(Serialize)]
pub struct Stage {
    #[serde(flatten)]
    setup: Setup,
    /// To a point. Every place in a scene is in steps.
    steps: i32,
    terrain: Vec<String>,
}

#[derive(Serialize)]
pub struct Scene {
    minerals: [Option<u32>; 2],
    things: Vec<Thing>,
    effects: Vec<Effect>,
    fog: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Thing {
    key: u32,
    kind: Kind,
    seat: Option<usize>,
    x: i32,
    y: i32,
    ids: [Option<Id>; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    hp: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    amount: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    carrying: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Order>,
}

#[derive(Serialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Order {
    Idle,
    Move { x: i32, y: i32 },
    Attack { target: u32 },
    Mine { target: u32 },
    Build { target: u32 },
    Train { kind: Kind, ticks_left: u32 },
    Rise { ticks_left: Option<u32> },
}

/// A recent shot or death.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Effect {
    #[serde(flatten)]
    what: Happening,
    tick: u32,
    kind: Kind,
    seat: Option<usize>,
    x: i32,
    y: i32,
    #[serde(skip)]
    known_to: [bool; 2],
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Happening {
    Shot { x2: i32, y2: i32 },
    Death,
}

impl OrtsGame {
    /// No bot is told of the enemy's shots, so only the shooter's seat knows of one.
    pub(crate) fn show_shot(&mut self, shooter: Key, target: Key) {
        let (shooter, Point { x: x2, y: y2 }) =
            (&self.world[shooter], self.world[target].shape.centre);
        let known_to = [0, 1].map(|seat| shooter.owner == Some(seat));
        self.effects.push_back(self.effect(Happening::Shot { x2, y2 }, shooter, known_to));
    }

    pub(crate) fn show_death(&mut self, victim: &Entity) {
        let known_to = [0, 1].map(|seat| victim.is_seen_by(seat));
        self.effects.push_back(self.effect(Happening::Death, victim, known_to));
    }

    pub(crate) fn fade_effects(&mut self) {
        while self.effects.front().is_some_and(|effect| effect.tick + EFFECT_TICKS <= self.tick) {
            self.effects.pop_front();
        }
    }

    fn effect(&self, what: Happening, entity: &Entity, known_to: [bool; 2]) -> Effect {
        let Point { x, y } = entity.shape.centre;
        Effect { what, tick: self.tick, kind: entity.kind, seat: entity.owner, x, y, known_to }
    }

    fn thing(&self, entity: &Entity, viewer: Option<usize>) -> Thing {
        let may_see = |seat| viewer.is_none_or(|viewer| viewer == seat);
        let is_open = entity.owner.is_some_and(may_see);
        let key = |key| self.world.get(key).map_or(0, name_of);
        let order = match entity.task {
            Task::Rise { ticks_left } => {
                Some(Order::Rise { ticks_left: is_open.then_some(ticks_left) })
            }
            _ if !is_open => None,
            Task::Idle => Some(Order::Idle),
            Task::Move { goal, .. } => Some(Order::Move { x: goal.x, y: goal.y }),
            Task::Attack { target } => Some(Order::Attack { target: key(target) }),
            Task::Mine { patch, .. } => Some(Order::Mine { target: key(patch) }),
            Task::Build { site } => Some(Order::Build { target: key(site) }),
            Task::Train { unit, ticks_left } => Some(Order::Train { kind: unit, ticks_left }),
        };
        Thing {
            key: name_of(entity),
            kind: entity.kind,
            seat: entity.owner,
            x: entity.shape.centre.x,
            y: entity.shape.centre.y,
            ids: [0, 1].map(|seat| entity.ids[seat].filter(|_| may_see(seat))),
            hp: entity.owner.map(|_| entity.hp),
            amount: (entity.kind == Kind::Minerals).then_some(entity.minerals),
            carrying: (is_open && entity.kind == Kind::Worker).then_some(entity.minerals),
            order,
        }
    }
}

impl Viewable for OrtsGame {
    type Stage = Stage;
    type Scene = Scene;

    const GAUGES: &'static [&'static str] = &["Minerals", "Army", "Score"];

    fn stage(&self) -> Stage {
        let terrain = picture(|x, y| if self.world.blocked.contains(x, y) { '#' } else { '.' });
        Stage { setup: self.settings.clone().into(), steps: FINE, terrain }
    }

    fn scene(&self, viewer: Option<usize>) -> Scene {
        let knows = |seats: [bool; 2]| viewer.is_none_or(|seat| seats[seat]);
        let listed = self.world.iter().filter(|(_, entity)| knows(entity.listed));
        let stock =
            |seat: usize| knows([seat == 0, seat == 1]).then_some(self.players[seat].minerals);
        let fog = |seat: usize| {
            let fog = &self.players[seat].fog;
            picture(|x, y| match (fog.visible().contains(x, y), fog.explored.contains(x, y)) {
                (true, _) => 'v',
                (false, true) => 'e',
                (false, false) => '-',
            })
        };
        Scene {
            minerals: [0, 1].map(stock),
            things: listed.map(|(_, entity)| self.thing(entity, viewer)).collect(),
            effects: self.effects.iter().filter(|it| knows(it.known_to)).copied().collect(),
            fog: viewer.map(fog),
        }
    }

    fn gauges(&self, seat: usize) -> Vec<Score> {
        let fighters =
            self.world.owned_by(seat).filter(|it| matches!(it.kind, Kind::Marine | Kind::Tank));
        let army = fighters.map(|unit| i64::from(self.settings.stats.cost(unit.kind))).sum();
        let minerals = self.players[seat].minerals.into();
        vec![Score::ratio(minerals, 1), Score::ratio(army, 1), self.points(seat)]
    }
}

/// A number that no other entity of the game ever has. It is never 0.
fn name_of(entity: &Entity) -> u32 {
    3 * entity.serial + entity.owner.map_or(2, |seat| seat as u32)
}

/// The map's rows from the top, with one character a tile.
fn picture(tile: impl Fn(i32, i32) -> char) -> Vec<String> {
    (0..MAP_TILES).map(|y| (0..MAP_TILES).map(|x| tile(x, y)).collect()).collect()
}
