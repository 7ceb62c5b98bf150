use arena_sdk::orts::{self, Kind, Orders, World};

fn main() {
    orts::run(tick);
}

fn tick(world: &World, orders: &mut Orders) {
    let Some(home) = world.own(Kind::ControlCenter).next() else { return };

    // Workers fight whatever comes near their home. Otherwise the first one puts up barracks
    // whenever there are minerals to spare, and the rest mine.
    let intruders = world.enemies().filter(|it| it.position().distance(home.position()) < 120);
    for (index, worker) in world.own(Kind::Worker).enumerate() {
        if let Some(enemy) =
            intruders.clone().min_by_key(|it| it.position().distance(worker.position()))
        {
            orders.attack(worker, enemy);
            continue;
        }
        let can_build = index == 0 && orders.can_afford(Kind::Barracks);
        match can_build.then(|| world.site_near(Kind::Barracks, home.position())).flatten() {
            Some(site) => orders.build(worker, Kind::Barracks, site),
            None => orders.harvest(worker),
        }
    }

    if world.own(Kind::Worker).count() < 10 {
        orders.train(home);
    }
    for barracks in world.own(Kind::Barracks) {
        orders.train(barracks);
    }

    // Marines fight what is near. With eight or more, they go looking.
    let is_strong = world.own(Kind::Marine).count() >= 8;
    for marine in world.own(Kind::Marine) {
        let distance = |enemy: &&orts::Object| enemy.position().distance(marine.position());
        match world.known_enemies().min_by_key(distance) {
            Some(enemy) if is_strong || distance(&enemy) < 150 => orders.attack(marine, enemy),
            _ if is_strong => orders.explore(marine),
            _ => {}
        }
    }
}
