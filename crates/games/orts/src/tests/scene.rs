//! A hand-made state on open ground.

use arena_game::{Game, Seed};
use arena_protocol::orts::{Action, Event, Id, Kind, Object, Point, Settings, TileSet, View};

use crate::entity::{Entity, Key, to_fine};
use crate::orders::Illegal;
use crate::world::World;
use crate::{OrtsGame, Sent};

pub(super) struct Scene {
    pub game: OrtsGame,
    /// Each seat's control center, at (100, 100) and (900, 900).
    pub bases: [Key; 2],
}

impl Scene {
    pub(super) fn new() -> Self {
        Self::seeded(0)
    }

    pub(super) fn seeded(seed: u64) -> Self {
        let (settings, mut world) = (Settings::default(), World::new(TileSet::default()));
        let bases = [(0, 100), (1, 900)].map(|(seat, at)| {
            world.spawn(
                &settings.stats,
                Kind::ControlCenter,
                Some(seat),
                to_fine(Point::new(at, at)),
            )
        });
        let position = Seed::from_text("scene").derive("case", seed);
        Self { game: OrtsGame::in_world(settings, world, position), bases }
    }

    pub(super) fn add(
        &mut self,
        seat: impl Into<Option<usize>>,
        kind: Kind,
        x: i32,
        y: i32,
    ) -> Key {
        let at = to_fine(Point::new(x, y));
        let key = self.game.world.spawn(&self.game.settings.stats, kind, seat.into(), at);
        self.game.look();
        key
    }

    /// The owner's id for an entity.
    pub(super) fn id(&self, key: Key) -> Id {
        self.id_for(self[key].owner.unwrap_or(0), key)
    }

    pub(super) fn id_for(&self, seat: usize, key: Key) -> Id {
        self[key].ids[seat].expect("the seat has seen it")
    }

    /// Plays a tick in which seat 0 sends `actions`, and returns the reasons for refusals.
    pub(super) fn send(&mut self, actions: &[Action]) -> Vec<String> {
        self.send_both(actions, &[])
    }

    pub(super) fn send_both(&mut self, first: &[Action], second: &[Action]) -> Vec<String> {
        let refusals = self.game.advance(&[first.to_vec(), second.to_vec()]);
        refusals.into_iter().map(|refusal| refusal.reason).collect()
    }

    #[track_caller]
    pub(super) fn accept(&mut self, action: Action) {
        assert_eq!(self.send(&[action]), [""; 0]);
    }

    #[track_caller]
    pub(super) fn refuse(&mut self, action: Action, why: Illegal) {
        assert_eq!(self.send(&[action]), [why.to_string()]);
    }

    pub(super) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| drop(self.send(&[])));
    }

    pub(super) fn view(&self, seat: usize) -> View {
        self.game.view(seat, &mut Sent::default(), false)
    }

    pub(super) fn seen(&self, seat: usize, key: Key) -> Option<Object> {
        self.view(seat).objects.into_iter().find(|object| Some(object.id) == self[key].ids[seat])
    }

    pub(super) fn events(&mut self, seat: usize) -> Vec<Event> {
        self.game.take_events(seat).collect()
    }

    pub(super) fn count(&self, seat: usize, kind: Kind) -> usize {
        self.game.world.owned_by(seat).filter(|entity| entity.kind == kind).count()
    }

    pub(super) fn stock(&self) -> u32 {
        self.game.players[0].minerals
    }

    pub(super) fn walk(&self, key: Key, x: i32, y: i32) -> Action {
        Action::Move { id: self.id(key), x, y, speed: None }
    }

    pub(super) fn attack(&self, key: Key, target: Key) -> Action {
        Action::Attack { id: self.id(key), target: self.id_for(self[key].owner.unwrap(), target) }
    }

    pub(super) fn mine(&self, key: Key, patch: Key) -> Action {
        Action::Mine { id: self.id(key), target: self.id_for(self[key].owner.unwrap(), patch) }
    }

    pub(super) fn build(&self, key: Key, kind: Kind, x: i32, y: i32) -> Action {
        Action::Build { id: self.id(key), kind, x, y }
    }

    pub(super) fn train(&self, key: Key, kind: Kind) -> Action {
        Action::Train { id: self.id(key), kind }
    }

    pub(super) fn stop(&self, key: Key) -> Action {
        Action::Stop { id: self.id(key) }
    }

    /// The site that `builder` is in.
    pub(super) fn site_of(&self, builder: Key) -> Key {
        let is_around =
            |site: &Entity| site.is_site() && site.shape.centre == self[builder].shape.centre;
        self.game.world.iter().find(|(_, entity)| is_around(entity)).expect("a site").0
    }
}

impl std::ops::Index<Key> for Scene {
    type Output = Entity;

    fn index(&self, key: Key) -> &Entity {
        &self.game.world[key]
    }
}

/// Asserts that a contest played under 400 seeds goes each way about half the time.
#[track_caller]
pub(super) fn assert_even(first_wins: impl Fn(Scene) -> bool) {
    let wins = (0..400).filter(|&seed| first_wins(Scene::seeded(seed))).count();
    assert!((165..=235).contains(&wins), "the first won {wins} of 400");
}
