//! What each seat sees, what it calls those things, and what it is told about them.

use arena_protocol::orts::{Event, Id, TileSet};

use crate::OrtsGame;
use crate::entity::{Entity, Key};
use crate::game::Player;

/// One seat's knowledge.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fog {
    pub visible: TileSet,
    /// Every tile that has ever been visible.
    pub explored: TileSet,
    /// The entity behind each of the seat's ids, from id 1.
    pub keys: Vec<Key>,
    untold: Vec<(u32, News, Id)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum News {
    Died,
    Blocked,
    Exhausted,
}

impl Fog {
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
        let mut visible = [TileSet::default(), TileSet::default()];
        for (_, entity) in self.world.iter().filter(|(_, it)| it.is_on_map()) {
            if let Some(seat) = entity.owner {
                visible[seat].insert_sight(entity.tiles, self.settings.stats.sight(entity.kind));
            }
        }
        let mut newcomers = Vec::new();
        for (key, entity) in self.world.iter_mut() {
            for (seat, visible) in visible.iter().enumerate() {
                entity.listed[seat] = (entity.owner == Some(seat))
                    | entity.is_on_map() & visible.contains_any(entity.tiles);
                if entity.listed[seat] & entity.ids[seat].is_none() {
                    newcomers.push((entity.position(), key, seat));
                }
            }
        }
        // By place, which the seat sees, and not by age, which it does not.
        newcomers.sort_unstable();
        for (_, key, seat) in newcomers {
            let keys = &mut self.players[seat].fog.keys;
            keys.push(key);
            self.world[key].ids[seat] = Some(keys.len() as Id);
        }
        for (Player { fog, .. }, visible) in self.players.iter_mut().zip(visible) {
            fog.explored.insert_all(&visible);
            fog.visible = visible;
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
