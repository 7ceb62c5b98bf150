use arena_protocol::orts::{Action, Activity, Event, Kind, Point};

use super::scene::{Scene, assert_even};
use crate::entity::{Key, Task};
use crate::orders::Illegal;

/// A patch at (300, 300) with workers in reach all round it.
fn miners(scene: &mut Scene, seats: &[usize]) -> (Key, Vec<Key>) {
    let patch = scene.add(None, Kind::Minerals, 300, 300);
    let places = [(310, 300), (290, 300), (300, 310), (300, 290), (307, 307)];
    (
        patch,
        seats
            .iter()
            .zip(places)
            .map(|(&seat, (x, y))| scene.add(seat, Kind::Worker, x, y))
            .collect(),
    )
}

#[test]
fn given_a_worker_mines_one_mineral_in_four_ticks_and_holds_ten() {
    let mut scene = Scene::new();
    let (patch, workers) = miners(&mut scene, &[0]);
    for tick in 1..=40 {
        scene.accept(scene.mine(workers[0], patch));
        assert_eq!(scene[workers[0]].minerals, tick / 4, "repeating the order resets nothing");
    }
    assert_eq!((scene[workers[0]].task, scene[patch].minerals), (Task::Idle, 990));
    scene.refuse(scene.mine(workers[0], patch), Illegal::Full);
}

#[test]
fn given_mining_needs_a_worker_close_to_the_patch() {
    let mut scene = Scene::new();
    let patch = scene.add(None, Kind::Minerals, 300, 300);
    let (near, far) = (scene.add(0, Kind::Worker, 311, 300), scene.add(0, Kind::Worker, 288, 300));
    let marine = scene.add(0, Kind::Marine, 300, 310);
    scene.accept(scene.mine(near, patch));
    scene.refuse(scene.mine(far, patch), Illegal::OutOfReach(2));
    scene.refuse(scene.mine(marine, patch), Illegal::Unable(Kind::Marine, "mine"));
}

#[test]
fn given_at_most_four_workers_mine_one_patch_and_stopping_ends_mining() {
    let mut scene = Scene::new();
    let (patch, workers) = miners(&mut scene, &[0; 5]);
    workers[..4].iter().for_each(|&worker| scene.accept(scene.mine(worker, patch)));
    scene.refuse(scene.mine(workers[4], patch), Illegal::Crowded(4));
    assert!(scene.send(&[scene.mine(workers[4], patch), scene.stop(workers[0])]).is_empty());
    assert_eq!(scene[workers[0]].task, Task::Idle);
}

#[test]
fn the_last_place_at_a_patch_favours_no_seat() {
    assert_even(|mut scene| {
        let (patch, workers) = miners(&mut scene, &[0, 0, 0, 0, 1]);
        workers[..3].iter().for_each(|&worker| scene.accept(scene.mine(worker, patch)));
        scene.send_both(&[scene.mine(workers[3], patch)], &[scene.mine(workers[4], patch)]);
        scene[workers[3]].task != Task::Idle
    });
}

#[test]
fn the_last_mineral_favours_no_seat_and_the_empty_patch_disappears() {
    assert_even(|mut scene| {
        let (patch, workers) = miners(&mut scene, &[0, 1]);
        let id = scene.id(patch);
        scene.game.world[patch].minerals = 1;
        scene.send_both(&[scene.mine(workers[0], patch)], &[scene.mine(workers[1], patch)]);
        scene.wait(3);
        assert_eq!(scene.events(0), [Event::Exhausted { id }]);
        assert!(
            scene.game.world.get(patch).is_none()
                && workers.iter().all(|&it| scene[it].task == Task::Idle)
        );
        scene[workers[0]].minerals == 1
    });
}

#[test]
fn given_a_load_is_returned_instantly_close_to_a_control_center() {
    let mut scene = Scene::new();
    let (near, far) = (scene.add(0, Kind::Worker, 137, 100), scene.add(0, Kind::Worker, 138, 120));
    (scene.game.world[near].minerals, scene.game.world[far].minerals) = (7, 7);
    let hand_in =
        |worker| Action::Return { id: scene.id(worker), target: scene.id(scene.bases[0]) };
    let (from_near, from_far) = (hand_in(near), hand_in(far));
    scene.refuse(from_far, Illegal::OutOfReach(3));
    scene.accept(from_near);
    assert_eq!((scene.stock(), scene[near].minerals), (607, 0));
    scene.refuse(from_near, Illegal::Empty);
}

#[test]
fn given_each_building_trains_its_own_unit() {
    for (building, unit, ticks) in [
        (Kind::ControlCenter, Kind::Worker, 56),
        (Kind::Barracks, Kind::Marine, 64),
        (Kind::Factory, Kind::Tank, 160),
    ] {
        let mut scene = Scene::new();
        let key = scene.add(0, building, 300, 300);
        for other in [Kind::Worker, Kind::Marine, Kind::Tank, Kind::Sheep]
            .into_iter()
            .filter(|&it| it != unit)
        {
            scene.refuse(scene.train(key, other), Illegal::CannotMake(building, other));
        }
        (1..ticks).for_each(|_| scene.accept(scene.train(key, unit)));
        assert_eq!(scene.count(0, unit), 0);
        scene.wait(1);
        assert_eq!(scene.count(0, unit), 1);
        assert_eq!(scene.stock(), 600 - scene.game.settings.stats.cost(unit), "there is no queue");
    }
}

#[test]
fn given_stopping_a_building_ends_its_training() {
    let mut scene = Scene::new();
    scene.accept(scene.train(scene.bases[0], Kind::Worker));
    assert_eq!(scene.stock(), 550);
    scene.accept(scene.stop(scene.bases[0]));
    scene.wait(100);
    assert_eq!((scene.stock(), scene.count(0, Kind::Worker)), (600, 0));
}

#[test]
fn a_trained_unit_waits_for_room() {
    let mut scene = Scene::new();
    let barracks = scene.add(0, Kind::Barracks, 31, 23);
    let walls = [scene.add(0, Kind::Factory, 93, 23), scene.add(0, Kind::Factory, 31, 69)];
    scene.game.world.blocked.insert(4, 3);
    scene.accept(scene.train(barracks, Kind::Marine));
    scene.wait(100);
    assert_eq!(scene.count(0, Kind::Marine), 0);
    scene.game.world.remove(walls[0]);
    scene.wait(1);
    assert_eq!(scene.count(0, Kind::Marine), 1);
}

#[test]
fn the_unit_limit_counts_units_in_training() {
    let mut scene = Scene::new();
    scene.game.settings.max_units = 1;
    let barracks = scene.add(0, Kind::Barracks, 300, 300);
    scene.accept(scene.train(scene.bases[0], Kind::Worker));
    scene.refuse(scene.train(barracks, Kind::Marine), Illegal::UnitLimit(1));
}

#[test]
fn minerals_are_spent_in_the_order_sent() {
    let mut scene = Scene::new();
    let worker = scene.add(0, Kind::Worker, 300, 300);
    let refusals = scene.send(&[
        scene.train(scene.bases[0], Kind::Worker),
        scene.build(worker, Kind::ControlCenter, 335, 300),
    ]);
    assert_eq!(refusals, [Illegal::TooDear { cost: 600, stock: 550 }.to_string()]);
}

#[test]
fn given_barracks_need_a_control_center_and_a_factory_needs_both() {
    let mut scene = Scene::new();
    scene.game.players[0].minerals = 5000;
    let [first, second, third] = [300, 400, 500].map(|y| scene.add(0, Kind::Worker, 300, y));
    let factory = scene.build(second, Kind::Factory, 335, 400);
    scene.accept(scene.build(first, Kind::Barracks, 335, 300));
    scene.refuse(factory, Illegal::Needs(Kind::Factory, Kind::Barracks));
    scene.wait(198);
    scene.accept(factory);

    scene.game.world.remove(scene.bases[0]);
    for kind in [Kind::Barracks, Kind::Factory] {
        scene.refuse(scene.build(third, kind, 335, 500), Illegal::Needs(kind, Kind::ControlCenter));
    }
    scene.accept(scene.build(third, Kind::ControlCenter, 335, 500));
}

#[test]
fn given_building_ties_up_a_worker_who_reappears_beside_the_building() {
    let mut scene = Scene::new();
    let worker = scene.add(0, Kind::Worker, 300, 300);
    scene.add(1, Kind::Marine, 300, 350);
    scene.accept(scene.build(worker, Kind::Barracks, 310, 300));
    let site = scene.site_of(worker);
    let listed = scene.seen(0, worker).unwrap();
    assert_eq!(
        (listed.position(), listed.activity),
        (Point::new(310, 300), Some(Activity::Building))
    );
    assert_eq!((scene.seen(1, worker), scene.stock()), (None, 200));
    scene.refuse(scene.stop(worker), Illegal::Building);
    scene.refuse(scene.train(site, Kind::Marine), Illegal::Unfinished);

    scene.wait(196);
    assert!(scene[site].is_site());
    scene.wait(1);
    assert_eq!((scene[site].task, scene[worker].task), (Task::Idle, Task::Idle));
    assert!(
        scene[worker].reaches(3, scene[site].shape)
            && !scene[worker].shape.overlaps(scene[site].shape)
    );
}

#[test]
fn a_site_must_be_in_reach_clear_and_on_the_map() {
    let mut scene = Scene::new();
    let worker = scene.add(0, Kind::Worker, 20, 300);
    scene.add(0, Kind::Marine, 60, 350);
    scene.game.world.blocked.insert(3, 15);
    for (x, y, why) in [
        (59, 300, Illegal::OutOfReach(4)),
        (50, 324, Illegal::SiteTaken),
        (50, 278, Illegal::SiteTaken),
        (30, 300, Illegal::SiteTaken),
    ] {
        scene.refuse(scene.build(worker, Kind::Barracks, x, y), why);
    }
    scene.refuse(
        scene.build(worker, Kind::Tank, 50, 300),
        Illegal::CannotMake(Kind::Worker, Kind::Tank),
    );
    scene.accept(scene.build(worker, Kind::Barracks, 58, 300));
}

#[test]
fn a_contested_site_favours_no_seat() {
    assert_even(|mut scene| {
        let (ours, theirs) =
            (scene.add(0, Kind::Worker, 465, 500), scene.add(1, Kind::Worker, 535, 500));
        let [first, second] =
            [ours, theirs].map(|worker| [scene.build(worker, Kind::Barracks, 500, 500)]);
        assert_eq!(scene.send_both(&first, &second), [Illegal::SiteTaken.to_string()]);
        scene.count(0, Kind::Barracks) == 1
    });
}
