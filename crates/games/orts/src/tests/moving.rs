use arena_protocol::orts::{Action, Event, Kind, Point};

use super::scene::{Scene, assert_even};
use crate::entity::Task;
use crate::orders::Illegal;

#[test]
fn given_units_move_at_a_chosen_speed_or_the_maximum() {
    for (speed, expected) in [(None, 340), (Some(2), 320), (Some(99), 340)] {
        let mut scene = Scene::new();
        let worker = scene.add(0, Kind::Worker, 300, 300);
        scene.accept(Action::Move { id: scene.id(worker), x: 500, y: 300, speed });
        scene.wait(9);
        assert_eq!(scene[worker].position(), Point::new(expected, 300));
        scene.refuse(
            Action::Move { id: scene.id(worker), x: 0, y: 0, speed: Some(0) },
            Illegal::TooSlow,
        );
    }
}

#[test]
fn given_stopping_ends_moving() {
    let mut scene = Scene::new();
    let tank = scene.add(0, Kind::Tank, 300, 300);
    scene.accept(scene.walk(tank, 300, 500));
    scene.accept(scene.stop(tank));
    scene.wait(5);
    assert_eq!(scene[tank].position(), Point::new(300, 303));
}

#[test]
fn given_players_act_simultaneously() {
    let mut scene = Scene::new();
    let (ours, theirs) =
        (scene.add(0, Kind::Marine, 300, 300), scene.add(1, Kind::Marine, 600, 600));
    scene.send_both(&[scene.walk(ours, 0, 300)], &[scene.walk(theirs, 0, 600)]);
    assert_eq!((scene[ours].position().x, scene[theirs].position().x), (297, 597));
}

#[test]
fn given_sheep_wander_at_random() {
    let ends = [0, 1].map(|seed| {
        let mut scene = Scene::seeded(seed);
        let sheep = scene.add(None, Kind::Sheep, 500, 500);
        scene.wait(400);
        scene[sheep].position()
    });
    assert!(ends[0] != ends[1] && !ends.contains(&Point::new(500, 500)));
}

#[test]
fn a_unit_arrives_exactly_and_is_not_told_that_it_was_blocked() {
    let mut scene = Scene::new();
    let marine = scene.add(0, Kind::Marine, 300, 300);
    scene.accept(scene.walk(marine, 317, 289));
    scene.wait(10);
    assert_eq!((scene[marine].position(), scene[marine].task), (Point::new(317, 289), Task::Idle));
    assert_eq!(scene.events(0), []);
}

#[test]
fn a_unit_stops_on_contact_and_can_then_move_along_or_away() {
    let mut scene = Scene::new();
    (18..24).for_each(|y| scene.game.world.blocked.insert(20, y));
    let marine = scene.add(0, Kind::Marine, 300, 300);
    scene.accept(scene.walk(marine, 400, 333));
    scene.wait(20);
    assert_eq!((scene[marine].position().x, scene[marine].task), (316, Task::Idle));
    assert_eq!(scene.events(0), [Event::Blocked { id: scene.id(marine) }]);

    for (x, y) in [(316, 370), (300, 370)] {
        scene.accept(scene.walk(marine, x, y));
        scene.wait(30);
        assert_eq!((scene[marine].position(), scene.events(0)), (Point::new(x, y), vec![]));
    }
}

#[test]
fn a_unit_can_leave_along_the_tangent_of_a_circle() {
    for (dx, dy) in [(4, -3), (-4, 3)] {
        let mut scene = Scene::new();
        scene.add(None, Kind::Minerals, 306, 308);
        let marine = scene.add(0, Kind::Marine, 300, 300);
        scene.accept(scene.walk(marine, 300 + 7 * dx, 300 + 7 * dy));
        scene.wait(20);
        assert_eq!(scene[marine].position(), Point::new(300 + 7 * dx, 300 + 7 * dy));
    }
}

#[test]
fn goals_are_clamped_and_the_edge_is_a_wall() {
    let mut scene = Scene::new();
    let tank = scene.add(0, Kind::Tank, 20, 500);
    scene.accept(scene.walk(tank, i32::MIN, 500));
    scene.wait(20);
    assert_eq!(scene[tank].position(), Point::new(7, 500));
}

#[test]
fn a_follower_is_not_stopped_by_a_leader_that_moves_on() {
    let mut scene = Scene::new();
    let (leader, follower) =
        (scene.add(0, Kind::Marine, 308, 300), scene.add(0, Kind::Marine, 300, 300));
    scene.send(&[scene.walk(leader, 408, 300), scene.walk(follower, 400, 300)]);
    scene.wait(40);
    assert_eq!(scene[follower].position().x, 400);
}

#[test]
fn the_last_legal_order_counts() {
    let mut scene = Scene::new();
    let worker = scene.add(0, Kind::Worker, 300, 300);
    let illegal = scene.build(worker, Kind::Factory, 335, 300);
    let overridden = scene.build(worker, Kind::Barracks, 335, 300);
    let refusals = scene.send(&[overridden, scene.walk(worker, 0, 300), illegal]);
    assert_eq!(refusals, [Illegal::Needs(Kind::Factory, Kind::Barracks).to_string()]);
    assert_eq!((scene[worker].position().x, scene.stock()), (296, 600));
}

#[test]
fn only_own_units_move() {
    let mut scene = Scene::new();
    let enemy = scene.add(1, Kind::Marine, 150, 100);
    let id = scene.id_for(0, enemy);
    scene.refuse(Action::Move { id, x: 0, y: 0, speed: None }, Illegal::NotYours(id));
    scene.refuse(scene.walk(scene.bases[0], 0, 0), Illegal::Unable(Kind::ControlCenter, "move"));
}

#[test]
fn a_contested_place_favours_no_seat() {
    assert_even(|mut scene| {
        let (ours, theirs) =
            (scene.add(0, Kind::Marine, 300, 300), scene.add(1, Kind::Marine, 312, 300));
        scene.send_both(&[scene.walk(ours, 400, 300)], &[scene.walk(theirs, 0, 300)]);
        scene[ours].position().x == 303
    });
}
