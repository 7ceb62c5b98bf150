use arena_game::Game;
use arena_protocol::orts::{Action, Activity, Kind, Point};

use super::scene::Scene;
use crate::Sent;
use crate::entity::{FINE, Task};
use crate::orders::Illegal;

#[test]
fn given_fog_hides_an_object_unless_a_tile_under_it_is_seen() {
    let mut scene = Scene::new();
    // In tile 20, so it sees up to tile 26, which ends at x = 431.
    scene.add(0, Kind::Marine, 328, 328);
    let (edge, beyond) =
        (scene.add(1, Kind::Marine, 435, 320), scene.add(1, Kind::Marine, 436, 336));
    assert!(scene.seen(0, edge).is_some());
    assert_eq!((scene.seen(0, beyond), scene.seen(0, scene.bases[1])), (None, None));
}

#[test]
fn terrain_is_sent_once_when_first_seen() {
    let mut scene = Scene::new();
    scene.game.world.blocked.insert(20, 20);
    let mut sent = Sent::default();
    assert!(
        scene
            .game
            .view(0, &mut sent, false)
            .tiles
            .iter()
            .all(|&(x, _, blocked)| x < 13 && blocked == 0)
    );
    scene.add(0, Kind::Marine, 300, 300);
    assert!(scene.game.view(0, &mut sent, false).tiles.contains(&(20, 20, 1)));
    assert_eq!(scene.game.view(0, &mut sent, false).tiles, []);
}

#[test]
fn an_enemy_shows_its_hp_and_construction_and_nothing_else() {
    let mut scene = Scene::new();
    let (miner, site) =
        (scene.add(1, Kind::Worker, 150, 100), scene.add(1, Kind::Barracks, 100, 170));
    scene.game.world[miner].minerals = 5;
    scene.game.world[site].task = Task::Rise { ticks_left: 9 };
    assert_eq!(
        serde_json::to_string(&scene.seen(0, miner)).unwrap(),
        r#"{"id":2,"kind":"worker","owner":"enemy","x":150,"y":100,"hp":60}"#
    );
    assert_eq!(scene.seen(0, site).unwrap().activity, Some(Activity::UnderConstruction));
}

#[test]
fn ids_follow_first_sight_and_survive_a_spell_in_the_fog() {
    let mut scene = Scene::new();
    let (older, newer) =
        (scene.add(1, Kind::Marine, 100, 260), scene.add(1, Kind::Marine, 150, 100));
    scene.send_both(&[], &[scene.walk(older, 100, 150), scene.walk(newer, 400, 100)]);
    scene.wait(60);
    assert_eq!((scene.seen(0, older).unwrap().id, scene.seen(0, newer)), (3, None));
    scene.send_both(&[], &[scene.walk(newer, 150, 100)]);
    scene.wait(60);
    assert_eq!(scene.seen(0, newer).unwrap().id, 2);
}

#[test]
fn the_hidden_and_the_dead_are_refused_alike() {
    let mut scene = Scene::new();
    let (marine, enemy) =
        (scene.add(0, Kind::Marine, 300, 300), scene.add(1, Kind::Worker, 390, 300));
    let attack @ Action::Attack { target, .. } = scene.attack(marine, enemy) else {
        unreachable!()
    };
    scene.send_both(&[], &[scene.walk(enemy, 600, 300)]);
    scene.wait(30);
    scene.refuse(attack, Illegal::NotInSight(target));
    scene.game.world.remove(enemy);
    scene.refuse(attack, Illegal::NotInSight(target));
}

#[test]
fn with_the_default_stats_a_builder_sees_any_site_in_its_reach() {
    for (offset, sign) in (0..16 * FINE).step_by(97).flat_map(|offset| [(offset, 1), (offset, -1)])
    {
        for (dx, dy) in [(38, 31), (37, 34), (36, 35), (35, 36), (31, 38)] {
            let mut scene = Scene::new();
            let worker = scene.add(0, Kind::Worker, 500, 500);
            scene.game.world.shift(worker, Point::new(500 * FINE + offset, 500 * FINE + offset));
            scene.game.look();
            let at = scene[worker].position() + Point::new(dx * sign, dy * sign);
            let refusals = scene.send(&[scene.build(worker, Kind::ControlCenter, at.x, at.y)]);
            assert!(!refusals.contains(&Illegal::SiteUnseen.to_string()));
        }
    }
}

#[test]
fn a_site_in_the_fog_is_refused_whatever_stands_there() {
    let mut scene = Scene::new();
    scene.game.settings.stats.worker.sight = 2;
    let worker = scene.add(0, Kind::Worker, 500, 500);
    scene.refuse(scene.build(worker, Kind::Barracks, 537, 500), Illegal::SiteUnseen);
}
