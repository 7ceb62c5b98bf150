//! Works out what no view says: each own object's order, and when it can shoot again.

use arena_protocol::orts::{Action, Activity, Event, Id, Object, Stats};
use serde::Deserialize;

use super::id_map::IdMap;
use super::in_sight::InSight;

#[derive(Clone, Debug, Default)]
pub(super) struct StandingOrders {
    /// The last answer's. The next message tells which of them were rejected.
    pub sent: Vec<Action>,
    /// Each object's last legal order, and its tick.
    given: IdMap<(Action, u32)>,
    reloaded_at: IdMap<u32>,
    /// The units that were told to attack, and are not known to have stopped.
    attackers: Vec<Id>,
}

impl StandingOrders {
    /// Follows the ticks from `then` until `now`. `objects` are as they were then.
    pub(super) fn update(
        &mut self,
        objects: &InSight,
        (then, now): (u32, u32),
        events: &[Event],
        stats: &Stats,
    ) {
        for event in events {
            if let Event::Rejected(rejection) = event
                && let Ok(rejected) = Action::deserialize(&rejection.action)
            {
                self.sent.retain(|&action| action != rejected);
            }
        }
        // An id that the bot made up was rejected, and must not size a table.
        for action in self.sent.drain(..).filter(|it| objects.get(it.id()).is_some()) {
            let (id, given) = (action.id(), self.given.entry(action.id()));
            let goes_on = matches!(action, Action::Mine { .. } | Action::Train { .. })
                && objects.get(id).is_some_and(|it| !it.is(Activity::Idle))
                && given.is_some_and(|it| it.0 == action);
            if !goes_on {
                *given = Some((action, then));
            }
            if matches!(action, Action::Attack { .. }) && !self.attackers.contains(&id) {
                self.attackers.push(id);
            }
        }
        self.attackers.retain(|&id| {
            let Some((Action::Attack { .. }, since)) = self.given.get(id) else { return false };
            let unit = objects.get(id).filter(|it| since == then || it.is(Activity::Attacking));
            let Some(weapon) = unit.and_then(|it| stats.unit(it.kind)) else { return false };
            let reloaded_at = self.reloaded_at.entry(id).get_or_insert(0);
            while *reloaded_at < now {
                *reloaded_at = then.max(*reloaded_at) + weapon.cooldown;
            }
            true
        });
        for event in events {
            if let Event::Died { id } = *event {
                self.given.remove(id);
                self.reloaded_at.remove(id);
            }
        }
    }

    /// With the tick on which it was given.
    pub(super) fn of(&self, object: &Object) -> Option<(Action, u32)> {
        if object.is(Activity::UnderConstruction) {
            let placed_it = |order: &(Action, u32)| matches!(order.0, Action::Build { x, y, .. } if (x, y) == (object.x, object.y));
            return self.given.values().filter(placed_it).max_by_key(|it| it.1);
        }
        self.given.get(object.id).filter(|_| !object.is(Activity::Idle))
    }

    pub(super) fn reloaded_at(&self, id: Id) -> u32 {
        self.reloaded_at.get(id).unwrap_or(0)
    }
}
