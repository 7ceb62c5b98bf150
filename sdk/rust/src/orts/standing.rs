//! Works out what no view says: each own object's order, and when it can shoot again.

use std::collections::BTreeMap;

use arena_protocol::orts::{Action, Activity, Event, Id, Object, Stats};
use serde::Deserialize;

#[derive(Clone, Debug, Default)]
pub(super) struct StandingOrders {
    /// The last answer's. The next message tells which of them were rejected.
    pub sent: Vec<Action>,
    /// Each object's last legal order, and its tick.
    given: BTreeMap<Id, (Action, u32)>,
    reloaded_at: BTreeMap<Id, u32>,
}

impl StandingOrders {
    /// Follows the ticks from `then` until `now`. `objects` are as they were then.
    pub(super) fn update(
        &mut self,
        objects: &[Object],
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
        let find = |id| objects.binary_search_by_key(&id, |it| it.id).ok().map(|it| &objects[it]);
        for action in self.sent.drain(..) {
            let goes_on = matches!(action, Action::Mine { .. } | Action::Train { .. })
                && find(action.id()).is_some_and(|it| !it.is(Activity::Idle))
                && self.given.get(&action.id()).is_some_and(|it| it.0 == action);
            if !goes_on {
                self.given.insert(action.id(), (action, then));
            }
        }
        for (&id, &(action, since)) in &self.given {
            if let Action::Attack { .. } = action
                && let Some(unit) =
                    find(id).filter(|it| since == then || it.is(Activity::Attacking))
                && let Some(weapon) = stats.unit(unit.kind)
            {
                let reloaded_at = self.reloaded_at.entry(id).or_default();
                while *reloaded_at < now {
                    *reloaded_at = then.max(*reloaded_at) + weapon.cooldown;
                }
            }
        }
        for event in events {
            if let Event::Died { id } = event {
                self.given.remove(id);
                self.reloaded_at.remove(id);
            }
        }
    }

    /// With the tick on which it was given.
    pub(super) fn of(&self, object: &Object) -> Option<(Action, u32)> {
        if object.is(Activity::UnderConstruction) {
            let placed_it = |order: &&(Action, u32)| matches!(order.0, Action::Build { x, y, .. } if (x, y) == (object.x, object.y));
            return self.given.values().filter(placed_it).max_by_key(|it| it.1).copied();
        }
        self.given.get(&object.id).filter(|_| !object.is(Activity::Idle)).copied()
    }

    pub(super) fn reloaded_at(&self, id: Id) -> u32 {
        self.reloaded_at.get(&id).copied().unwrap_or(0)
    }
}
