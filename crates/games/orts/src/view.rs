//! Full and delta views.

use arena_protocol::orts::{Activity, Id, Kind, Object, Owner, TileSet, View};

use crate::OrtsGame;
use crate::entity::{Entity, Task};

/// What a seat was told in its earlier views.
#[derive(Clone, Debug, Default)]
pub struct Sent {
    tiles: TileSet,
    /// The full list at the last delta.
    objects: Vec<Object>,
}

impl OrtsGame {
    pub(crate) fn view_for(&self, seat: usize, sent: &mut Sent, delta: bool) -> View {
        let player = &self.players[seat];
        let mut view = View { minerals: player.minerals, ..View::default() };
        if sent.tiles != player.fog.explored {
            let discovered = player.fog.explored.difference(&sent.tiles);
            discovered.for_each(|(x, y)| {
                view.tiles.push((x, y, self.world.blocked.contains(x, y).into()))
            });
            sent.tiles.clone_from(&player.fog.explored);
        }
        let listed = player.fog.listed.iter();
        let objects = Vec::from_iter(listed.map(|&(id, key)| describe(&self.world[key], id, seat)));
        if delta {
            list_changes(&sent.objects, &objects, &mut view);
            sent.objects = objects;
        } else {
            view.objects = objects;
        }
        view
    }
}

/// All that `seat` may know of `entity`.
pub(crate) fn describe(entity: &Entity, id: Id, seat: usize) -> Object {
    let owner = match entity.owner {
        None => Owner::Neutral,
        Some(owner) if owner == seat => Owner::Me,
        Some(_) => Owner::Enemy,
    };
    let activity = match entity.task {
        Task::Idle => Activity::Idle,
        Task::Move { .. } => Activity::Moving,
        Task::Attack { .. } => Activity::Attacking,
        Task::Mine { .. } => Activity::Mining,
        Task::Build { .. } => Activity::Building,
        Task::Train { .. } => Activity::Training,
        Task::Rise { .. } => Activity::UnderConstruction,
    };
    let position = entity.position();
    Object {
        id,
        kind: entity.kind,
        owner,
        x: position.x,
        y: position.y,
        hp: (owner != Owner::Neutral).then_some(entity.hp),
        amount: (entity.kind == Kind::Minerals).then_some(entity.minerals),
        activity: (owner == Owner::Me || entity.is_site()).then_some(activity),
        carrying: (owner == Owner::Me && entity.kind == Kind::Worker).then_some(entity.minerals),
    }
}

/// Both lists are in order of id.
fn list_changes(before: &[Object], after: &[Object], view: &mut View) {
    view.moved.reserve(after.len());
    let mut before = before.iter().peekable();
    for new in after {
        while let Some(lost) = before.next_if(|old| old.id < new.id) {
            view.gone.push(lost.id);
        }
        let Some(old) = before.next_if(|old| old.id == new.id) else {
            view.objects.push(*new);
            continue;
        };
        if old == new {
            continue;
        }
        let id = new.id;
        let changed = |old: Option<u32>, new: Option<u32>| Some((id, new.filter(|_| new != old)?));
        view.moved.extend((old.position() != new.position()).then_some((id, new.x, new.y)));
        view.hp.extend(changed(old.hp, new.hp));
        view.amount.extend(changed(old.amount, new.amount));
        view.activity.extend((old.activity != new.activity).then_some((id, new.activity)));
        view.carrying.extend(changed(old.carrying, new.carrying));
    }
    view.gone.extend(before.map(|lost| lost.id));
}
