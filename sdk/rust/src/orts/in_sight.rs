//! The objects in sight, with the indexes that make the usual questions cheap.

use arena_protocol::orts::{
    Activity, Coverage, Id, Kind, Object, Owner, Stats, TileRect, TileSet, View,
};

use super::id_map::IdMap;

/// The lists of own objects come first, one for each kind.
const ENEMIES: usize = Kind::Sheep as usize + 1;
const PATCHES: usize = ENEMIES + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct InSight {
    /// In order of id.
    objects: Vec<Object>,
    /// These two hold places in `objects`.
    places: IdMap<u32>,
    lists: [Vec<u32>; PATCHES + 1],
    /// The tiles from which each own object is counted in `coverage`.
    lookouts: IdMap<TileRect>,
    coverage: Coverage,
}

impl InSight {
    /// As [`View::apply_delta`]. It says whether the tiles in sight may have changed.
    pub(super) fn update(&mut self, view: &View, stats: &Stats) -> bool {
        let mut has_changed = false;
        for &id in &view.gone {
            has_changed |= self.look(id, false, stats);
        }
        if !view.gone.is_empty() || !view.objects.is_empty() {
            self.replace(&view.gone, &view.objects);
        }
        view.hp.iter().for_each(|&(id, hp)| self.edit(id, |it| it.hp = Some(hp)));
        view.amount.iter().for_each(|&(id, amount)| self.edit(id, |it| it.amount = Some(amount)));
        view.carrying.iter().for_each(|&(id, load)| self.edit(id, |it| it.carrying = Some(load)));
        view.activity.iter().for_each(|&(id, activity)| self.edit(id, |it| it.activity = activity));
        for &(id, x, y) in &view.moved {
            self.edit(id, |it| (it.x, it.y) = (x, y));
            has_changed |= self.look(id, true, stats);
        }
        for &(id, activity) in &view.activity {
            if (activity == Some(Activity::Building)) == self.lookouts.get(id).is_some() {
                has_changed |= self.look(id, true, stats);
            }
        }
        view.objects.iter().fold(has_changed, |any, it| self.look(it.id, true, stats) | any)
    }

    pub(super) fn all(&self) -> &[Object] {
        &self.objects
    }

    pub(super) fn get(&self, id: Id) -> Option<&Object> {
        self.objects.get(self.places.get(id)? as usize)
    }

    pub(super) fn own(&self, kind: Kind) -> impl Iterator<Item = &Object> + Clone {
        self.list(kind as usize)
    }

    pub(super) fn enemies(&self) -> impl Iterator<Item = &Object> + Clone {
        self.list(ENEMIES)
    }

    pub(super) fn patches(&self) -> impl Iterator<Item = &Object> + Clone {
        self.list(PATCHES)
    }

    pub(super) fn visible(&self) -> &TileSet {
        self.coverage.visible()
    }

    fn list(&self, list: usize) -> impl Iterator<Item = &Object> + Clone {
        self.lists[list].iter().map(|&place| &self.objects[place as usize])
    }

    fn edit(&mut self, id: Id, edit: impl FnOnce(&mut Object)) {
        if let Some(place) = self.places.get(id) {
            edit(&mut self.objects[place as usize]);
        }
    }

    fn replace(&mut self, gone: &[Id], new: &[Object]) {
        let Self { objects, places, lists, .. } = self;
        if !gone.is_empty() {
            gone.iter().for_each(|&id| _ = places.remove(id));
            objects.retain(|it| places.get(it.id).is_some());
        }
        for &object in new {
            objects.insert(objects.partition_point(|other| other.id < object.id), object);
        }
        lists.iter_mut().for_each(Vec::clear);
        for (object, place) in objects.iter().zip(0..) {
            *places.entry(object.id) = Some(place);
            match (object.owner, object.kind) {
                (Owner::Me, kind) => lists[kind as usize].push(place),
                (Owner::Enemy, _) => lists[ENEMIES].push(place),
                (_, Kind::Minerals) => lists[PATCHES].push(place),
                _ => {}
            }
        }
    }

    /// Counts an own object's sight from where it is now. True if any tile came or went.
    #[inline(always)]
    fn look(&mut self, id: Id, is_present: bool, stats: &Stats) -> bool {
        let Some(object) = self.get(id).filter(|it| it.owner == Owner::Me) else { return false };
        let (kind, can_see) = (object.kind, is_present && !object.is(Activity::Building));
        let to = can_see.then(|| TileRect::under(stats.hull(kind).at(object.position())));
        let from = std::mem::replace(self.lookouts.entry(id), to);
        from != to && self.coverage.shift(from, to, stats.sight(kind)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_agrees_with_the_plain_list_and_the_formula_of_the_fog() {
        let (mut rng, stats) = (Rng::new(1), Stats::default());
        let (mut in_sight, mut objects) = (InSight::default(), Vec::<Object>::new());
        for _ in 0..500 {
            let mut view = View::default();
            for id in 1..30 {
                let (x, y, roll) = (rng.below(1024) as i32, rng.below(1024) as i32, rng.below(12));
                let activity = [Activity::Idle, Activity::Building][rng.below(2)].into();
                let kind = [Kind::Worker, Kind::Tank, Kind::Factory][id as usize % 3];
                let owner = [Owner::Me, Owner::Enemy][id as usize % 2];
                let (hp, amount, carrying) = Default::default();
                match (objects.iter().any(|it| it.id == id), roll) {
                    (false, 0) => view.objects.push(Object {
                        id,
                        kind,
                        owner,
                        x,
                        y,
                        hp,
                        amount,
                        activity,
                        carrying,
                    }),
                    (true, 0) => view.gone.push(id),
                    (true, 1..6) => {
                        view.moved.extend((roll < 4).then_some((id, x, y)));
                        view.activity.extend((roll > 2).then_some((id, activity)));
                    }
                    _ => {}
                }
            }
            let before = in_sight.visible().clone();
            let has_changed = in_sight.update(&view, &stats);
            view.apply_delta(&mut objects);

            let (own, mut visible) =
                (objects.iter().filter(|it| it.owner == Owner::Me), TileSet::default());
            for it in own.clone().filter(|it| !it.is(Activity::Building)) {
                visible.insert_sight(
                    TileRect::under(stats.hull(it.kind).at(it.position())),
                    stats.sight(it.kind),
                );
            }
            assert_eq!((in_sight.all(), in_sight.visible()), (&objects[..], &visible));
            assert!(has_changed || visible == before);
            assert!(in_sight.own(Kind::Tank).eq(own.filter(|it| it.kind == Kind::Tank)));
            assert!(in_sight.enemies().eq(objects.iter().filter(|it| it.owner == Owner::Enemy)));
            assert!((0..31).all(|id| in_sight.get(id) == objects.iter().find(|it| it.id == id)));
        }
    }
}
