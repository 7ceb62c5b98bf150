//! Gives random legal orders.

use arena_sdk::orts::{
    self, Action, Activity, Kind, MAP_POINTS, Object, Orders, Owner, Point, TileRect, World,
};

fn main() {
    orts::run(|world: &World, orders: &mut Orders| {
        // One order at a time, so that no two compete for minerals, a patch or a site.
        let idle: Vec<&Object> =
            world.objects().iter().filter(|it| it.is(Activity::Idle)).collect();
        if let Some(object) = idle.get(orders.rng().below(idle.len())) {
            let choices = legal_orders(world, orders, object);
            let choice = choices[orders.rng().below(choices.len())];
            orders.act(choice);
        }
        orders.sleep(3);
    });
}

fn legal_orders(world: &World, orders: &mut Orders, object: &Object) -> Vec<Action> {
    let (id, settings) = (object.id, world.settings());
    let mut choices = vec![Action::Stop { id }];
    if let Some(kind) = object.kind.trains() {
        let units = world
            .objects()
            .iter()
            .filter(|it| it.owner == Owner::Me && it.kind.is_unit() || it.is(Activity::Training));
        let has_room = units.count() < settings.max_units as usize;
        choices.extend((has_room && orders.can_afford(kind)).then_some(Action::Train { id, kind }));
        return choices;
    }
    let anywhere =
        Point::new(orders.rng().within(0..=MAP_POINTS), orders.rng().within(0..=MAP_POINTS));
    let something = world.objects()[orders.rng().below(world.objects().len())].position();
    choices.extend([anywhere, something].map(|Point { x, y }| Action::Move {
        id,
        x,
        y,
        speed: None,
    }));
    choices.extend(
        world
            .enemies()
            .filter(|it| world.in_range(object, it))
            .map(|it| Action::Attack { id, target: it.id }),
    );
    let Some(load) = object.carrying else { return choices };

    let is_crowded = |patch: &Object| {
        let workers = world.objects().iter().filter(|it| it.kind == Kind::Worker);
        workers.filter(|it| world.reaches(it, settings.mine_reach + 2, patch)).count()
            > settings.miners_per_patch as usize
    };
    let patches = world
        .known_patches()
        .filter(|it| load < settings.max_load && world.reaches(object, settings.mine_reach, it));
    choices
        .extend(patches.filter(|it| !is_crowded(it)).map(|it| Action::Mine { id, target: it.id }));
    let finished = |kind| world.own(kind).filter(|it| !it.is(Activity::UnderConstruction));
    let depots = finished(Kind::ControlCenter)
        .filter(|it| load > 0 && world.reaches(object, settings.return_reach, it));
    choices.extend(depots.map(|it| Action::Return { id, target: it.id }));

    for kind in [Kind::ControlCenter, Kind::Barracks, Kind::Factory] {
        let mut around = world.stats().hull(kind).at(object.position());
        around.hull.radius = 1;
        let (low, high) = around.bounds();
        let is_legal = orders.can_afford(kind)
            && kind.prerequisites().iter().all(|&needed| finished(needed).next().is_some())
            && low.x.min(low.y) >= 0
            && high.x.max(high.y) <= MAP_POINTS
            && world.visible().contains_all(TileRect::under(around))
            && !world.solids_near(around).any(|solid| solid.overlaps(around))
            && !world.objects().iter().any(|it| it.id != id && world.shape(it).overlaps(around));
        choices.extend(is_legal.then_some(Action::Build { id, kind, x: object.x, y: object.y }));
    }
    choices
}
