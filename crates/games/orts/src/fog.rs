//! What each seat sees, what it calls those things, and what it is told about them.

use arena_protocol::orts::{Coverage, Event, Id, TileSet};

use crate::OrtsGame;
use crate::entity::{Entity, Key};
use crate::game::Player;
use crate::world::Crossing;

/// One seat's knowledge.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fog {
    coverage: Coverage,
    /// Every tile that has ever been visible.
    pub explored: TileSet,
    /// The entity behind each of the seat's ids, from id 1.
    pub keys: Vec<Key>,
    /// What the seat's view lists, in order of id.
    pub listed: Vec<(Id, Key)>,
    untold: Vec<(u32, News, Id)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum News {
    Died,
    Blocked,
    Exhausted,
}

impl Fog {
    pub(crate) fn visible(&self) -> &TileSet {
        self.coverage.visible()
    }

    pub(crate) fn key_of(&self, id: Id) -> Option<Key> {
        self.keys.get(id.checked_sub(1)? as usize).copied()
    }

    pub(crate) fn tell(&mut self, tick: u32, news: News, id: Id) {
        self.untold.push((tick, news, id));
    }

    pub(crate) fn take_events(&mut self) -> impl Iterator<Item = Event> {
        // The order within a tick would otherwise show how the game stores things.
        self.untold.sort_unstable();
        self.untold.drain(..).map(|(_, news, id)| match news {
            News::Died => Event::Died { id },
            News::Blocked => Event::Blocked { id },
            News::Exhausted => Event::Exhausted { id },
        })
    }
}

impl OrtsGame {
    /// Works out what each seat sees now, and numbers what it sees for the first time.
    pub(crate) fn look(&mut self) {
        self.look_with(&mut Vec::new());
    }

    /// The same. `doubtful` is room for the entities that may have come into sight, or left it.
    pub(crate) fn look_with(&mut self, doubtful: &mut Vec<Key>) {
        let mut has_changed = [false; 2];
        for &Crossing { key, kind, owner, from, to } in &self.world.crossings {
            doubtful.push(key);
            if let Some(seat) = owner
                && let Some(tiles) =
                    self.players[seat].fog.coverage.shift(from, to, self.settings.stats.sight(kind))
            {
                self.world.list_on(tiles, doubtful);
                has_changed[seat] = true;
            }
        }
        self.world.crossings.clear();
        for (Player { fog, .. }, _) in self.players.iter_mut().zip(has_changed).filter(|it| it.1) {
            fog.explored.insert_all(fog.coverage.visible());
        }

        let mut newcomers = Vec::new();
        for key in doubtful.drain(..) {
            let mut entity = self.world.get_mut(key);
            for (seat, Player { fog, .. }) in self.players.iter_mut().enumerate() {
                let Some(entity) = &mut entity else {
                    fog.listed.retain(|it| it.1 != key);
                    continue;
                };
                let is_listed = (entity.owner == Some(seat))
                    | entity.is_on_map() & fog.visible().contains_any(entity.tiles);
                if std::mem::replace(&mut entity.listed[seat], is_listed) == is_listed {
                    continue;
                }
                match entity.ids[seat] {
                    None => newcomers.push((entity.position(), key, seat)),
                    Some(id) if is_listed => {
                        fog.listed.insert(fog.listed.partition_point(|it| it.0 < id), (id, key))
                    }
                    Some(_) => fog.listed.retain(|it| it.1 != key),
                }
            }
        }
        // By place, which the seat sees, and not by age, which it does not.
        newcomers.sort_unstable();
        for (_, key, seat) in newcomers {
            let Fog { keys, listed, .. } = &mut self.players[seat].fog;
            keys.push(key);
            listed.push((keys.len() as Id, key));
            self.world[key].ids[seat] = Some(keys.len() as Id);
        }
    }

    /// Tells the seats that had `entity` in view.
    pub(crate) fn announce(&mut self, entity: &Entity, news: News) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if entity.is_seen_by(seat)
                && let Some(id) = entity.ids[seat]
            {
                player.fog.tell(self.tick, news, id);
            }
        }
    }
}
