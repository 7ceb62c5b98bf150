//! The game as a bot's forward model.

use arena_game::{Game, IllegalAction, Seed};
use arena_protocol::orts::{Action, Activity, Id, Kind, Object, Owner, Piece, Point, Situation};

use crate::OrtsGame;
use crate::entity::{FINE, Key, Task, fine_hull, to_fine};
use crate::orders::on_map;
use crate::view::describe;
use crate::world::World;

/// The bot's seat in a model.
const ME: usize = 0;

/// The real rules, started from what a bot knows. Clone it to try out several futures.
///
/// Objects keep the bot's ids, in the orders of both sides. One that is made later gets the next
/// id after the highest.
///
/// ```
/// # use arena_orts::Model;
/// # use arena_protocol::orts::{Action, Owner, Situation};
/// /// The enemy's hit points after a second, if it stands still.
/// fn enemy_hp(situation: &Situation, orders: &[Action]) -> u32 {
///     let mut model = Model::new(situation, 0);
///     model.step(orders, &[]);
///     (1..8).for_each(|_| _ = model.step(&[], &[]));
///     model.objects().filter(|it| it.owner == Owner::Enemy).filter_map(|it| it.hp).sum()
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Model {
    game: OrtsGame,
}

impl Model {
    /// `seed` decides the damage rolls and the contested moves. The enemy has no minerals.
    pub fn new(situation: &Situation, seed: u64) -> Self {
        let Situation { settings, tick, minerals, blocked, pieces } = situation;
        let position = Seed::from_text("model").derive("seed", seed);
        let mut game = OrtsGame::in_world(settings.clone(), World::new(blocked.clone()), position);
        (game.tick, game.players[ME].minerals, game.players[1 - ME].minerals) =
            (*tick, *minerals, 0);

        let mut model = Self { game };
        // Units are fitted in among what cannot move.
        let can_move =
            |piece: &&Piece| piece.object.kind.is_unit() || piece.object.kind == Kind::Sheep;
        for piece in pieces.iter().filter(|it| !can_move(it)).chain(pieces.iter().filter(can_move))
        {
            model.place(piece);
        }
        pieces.iter().for_each(|piece| model.resume(piece));
        model.game.look();
        model
    }

    /// Plays one tick with the bot's actions and the enemy's. It gives those that were illegal,
    /// where the bot is seat 0.
    pub fn step(&mut self, own: &[Action], enemy: &[Action]) -> Vec<IllegalAction> {
        let known = self.game.players[ME].fog.keys.len();
        let illegal = self.game.advance(&[own.to_vec(), enemy.to_vec()]);
        (0..2).for_each(|seat| self.game.take_events(seat).for_each(drop));

        // Each side has numbered the newcomers in its own way.
        if self.game.players.iter().any(|it| it.fog.keys.len() > known) {
            self.game.players.iter_mut().for_each(|it| it.fog.keys.truncate(known));
            let is_new = |ids: [Option<Id>; 2]| ids[ME].is_none_or(|id| id as usize > known);
            let newcomers =
                Vec::from_iter(self.game.world.iter().filter(|it| is_new(it.1.ids)).map(|it| it.0));
            newcomers.into_iter().zip(known as Id + 1..).for_each(|(key, id)| self.name(key, id));
        }
        illegal
    }

    pub fn tick(&self) -> u32 {
        self.game.tick
    }

    /// The bot's stock.
    pub fn minerals(&self) -> u32 {
        self.game.players[ME].minerals
    }

    /// Everything in the model, in sight or not, in order of id.
    pub fn objects(&self) -> impl Iterator<Item = Object> + Clone {
        (1..=self.game.players[ME].fog.keys.len() as Id).filter_map(|id| self.object(id))
    }

    /// `None` if it is gone.
    pub fn object(&self, id: Id) -> Option<Object> {
        Some(describe(self.game.world.get(self.key(id)?)?, id, ME))
    }

    /// Ticks until a unit of either side can shoot again.
    pub fn reload(&self, id: Id) -> u32 {
        let unit = self.key(id).and_then(|key| self.game.world.get(key));
        unit.map_or(0, |it| it.reloaded_at.saturating_sub(self.game.tick))
    }

    fn key(&self, id: Id) -> Option<Key> {
        self.game.players[ME].fog.key_of(id).filter(|&key| self.game.world.get(key).is_some())
    }

    /// Gives an entity the same id on both sides.
    fn name(&mut self, key: Key, id: Id) {
        self.game.world[key].ids = [Some(id); 2];
        for keys in self.game.players.iter_mut().map(|it| &mut it.fog.keys) {
            keys.resize(keys.len().max(id as usize), Key::default());
            keys[id as usize - 1] = key;
        }
    }

    fn place(&mut self, &Piece { object, reload, .. }: &Piece) {
        let OrtsGame { world, settings, tick, .. } = &mut self.game;
        let (hull, rounded) =
            (fine_hull(settings.stats.hull(object.kind)), to_fine(object.position()));
        // Two that touch can overlap once their places are rounded, and then neither could move.
        let nudges = [0, 1, 2, 4].into_iter().flat_map(|quarters| {
            let ring = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
            ring.map(|(x, y)| Point::new(x, y).scaled(quarters * FINE / 4 - quarters.min(1), 1))
        });
        let at = nudges.map(|it| rounded + it).find(|&at| world.has_room(hull.at(at), None));
        let owner = match object.owner {
            Owner::Me => Some(ME),
            Owner::Enemy => Some(1 - ME),
            Owner::Neutral => None,
        };
        let key = world.spawn(&settings.stats, object.kind, owner, at.unwrap_or(rounded));
        let entity = &mut world[key];
        entity.hp = object.hp.unwrap_or(entity.hp);
        entity.minerals = object.amount.or(object.carrying).unwrap_or(entity.minerals);
        entity.reloaded_at = *tick + reload;
        self.name(key, object.id.max(1));
    }

    /// Has a piece go on with what it was doing.
    fn resume(&mut self, &Piece { object, order, .. }: &Piece) {
        let Some(key) = self.key(object.id) else { return };
        let settings = &self.game.settings;
        let elapsed = order.map_or(0, |(_, since)| self.game.tick.saturating_sub(since));
        let ticks_left = |kind| settings.stats.build_ticks(kind).saturating_sub(elapsed);
        let task = match order.map(|it| it.0) {
            _ if object.is(Activity::UnderConstruction) => {
                Some(Task::Rise { ticks_left: ticks_left(object.kind).max(1) })
            }
            _ if object.is(Activity::Building) => {
                let site = self
                    .game
                    .world
                    .iter()
                    .find(|it| it.1.kind.is_building() && it.1.position() == object.position());
                return site
                    .map(|it| it.0)
                    .into_iter()
                    .for_each(|site| self.game.world.enter_site(key, site));
            }
            Some(Action::Move { x, y, speed, .. }) => {
                self.game.order_move(key, on_map(x, y), speed).ok()
            }
            Some(Action::Attack { target, .. }) => {
                self.key(target).map(|target| Task::Attack { target })
            }
            Some(Action::Mine { target, .. }) => self
                .key(target)
                .map(|patch| Task::Mine { patch, ticks_done: elapsed % settings.mining_ticks }),
            Some(Action::Train { kind, .. }) => {
                Some(Task::Train { unit: kind, ticks_left: ticks_left(kind) })
            }
            _ => None,
        };
        self.game.world[key].task = task.unwrap_or(Task::Idle);
    }
}
