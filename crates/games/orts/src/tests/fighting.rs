use std::collections::BTreeSet;

use arena_protocol::orts::{Event, Kind};

use super::scene::Scene;
use crate::entity::Task;
use crate::orders::Illegal;

#[test]
fn given_workers_marines_and_tanks_attack_within_their_range() {
    for (kind, radius, range) in [(Kind::Worker, 3, 4), (Kind::Marine, 4, 64), (Kind::Tank, 7, 112)]
    {
        let mut scene = Scene::new();
        let unit = scene.add(0, kind, 300, 300);
        let near = scene.add(1, Kind::Worker, 303 + radius + range, 300);
        let far = scene.add(1, Kind::Worker, 296 - radius - range, 300);
        scene.refuse(scene.attack(unit, far), Illegal::OutOfReach(range));
        scene.accept(scene.attack(unit, near));
        assert!(scene[near].hp < 60);
    }
}

#[test]
fn damage_is_a_uniform_roll_less_armor_and_at_least_one() {
    for (armor, expected) in [(2, vec![3, 4, 5]), (50, vec![1])] {
        let hit = |seed| {
            let mut scene = Scene::seeded(seed);
            scene.game.settings.stats.tank.armor = armor;
            let (marine, tank) =
                (scene.add(0, Kind::Marine, 300, 300), scene.add(1, Kind::Tank, 340, 300));
            scene.accept(scene.attack(marine, tank));
            150 - scene[tank].hp
        };
        assert_eq!(Vec::from_iter((0..40).map(hit).collect::<BTreeSet<_>>()), expected);
    }
}

#[test]
fn given_stopping_ends_attacking_and_no_order_resets_the_cooldown() {
    let mut scene = Scene::new();
    let (marine, depot) = (scene.add(0, Kind::Marine, 840, 900), scene.bases[1]);
    let mut hits = Vec::new();
    for tick in 0..40 {
        let before = scene[depot].hp;
        match tick {
            0 | 2 | 5 => scene.accept(scene.attack(marine, depot)),
            4 | 20 => scene.accept(scene.stop(marine)),
            _ => scene.wait(1),
        }
        hits.extend((scene[depot].hp < before).then_some(tick));
    }
    assert_eq!(hits, [0, 8, 16]);
}

#[test]
fn all_shots_of_a_tick_land_together() {
    let mut scene = Scene::new();
    let (ours, theirs) =
        (scene.add(0, Kind::Marine, 300, 300), scene.add(1, Kind::Marine, 340, 300));
    (scene.game.world[ours].hp, scene.game.world[theirs].hp) = (1, 1);
    let deaths = [ours, theirs].map(|key| Event::Died { id: scene.id_for(0, key) });
    scene.send_both(&[scene.attack(ours, theirs)], &[scene.attack(theirs, ours)]);
    assert_eq!(scene.events(0), deaths);
}

#[test]
fn units_neither_chase_nor_pick_targets() {
    let mut scene = Scene::new();
    let (marine, runner) =
        (scene.add(0, Kind::Marine, 300, 300), scene.add(1, Kind::Worker, 370, 300));
    let bystander = scene.add(1, Kind::Worker, 300, 320);
    scene.send_both(&[scene.attack(marine, runner)], &[scene.walk(runner, 380, 300)]);
    assert_eq!(scene[marine].task, Task::Idle);
    scene.wait(20);
    assert_eq!((scene[marine].position().x, scene[bystander].hp), (300, 60));
}

#[test]
fn own_and_neutral_objects_cannot_be_attacked() {
    let mut scene = Scene::new();
    let marine = scene.add(0, Kind::Marine, 150, 100);
    for target in [
        scene.bases[0],
        scene.add(None, Kind::Sheep, 170, 100),
        scene.add(None, Kind::Minerals, 150, 130),
    ] {
        scene.refuse(scene.attack(marine, target), Illegal::WrongTarget("an enemy"));
    }
}

#[test]
fn a_builder_dies_with_its_site_and_both_count_as_destroyed() {
    let mut scene = Scene::new();
    let (worker, tank) = (scene.add(0, Kind::Worker, 300, 300), scene.add(1, Kind::Tank, 400, 300));
    scene
        .send_both(&[scene.build(worker, Kind::Barracks, 300, 300)], &[scene.attack(tank, worker)]);
    assert_eq!(scene[worker].hp, 60, "it is off the map before the shot");
    let site = scene.site_of(worker);
    let enemy_sees = [Event::Died { id: scene.id_for(1, site) }];
    scene.game.world[site].hp = 1;
    scene.send_both(&[], &[scene.attack(tank, site)]);
    assert_eq!((scene.count(0, Kind::Worker), scene.game.players[1].destroyed), (0, 450));
    assert_eq!((scene.events(0).len(), scene.events(1)), (2, enemy_sees.to_vec()));
}
