//! Seeded property tests, played on a crowded and hurried variant so that everything happens.

use std::collections::BTreeSet;

use arena_game::{Game, Rng, Rules, Seed, Viewable, conformance};
use arena_protocol::orts::{
    Action, Activity, Event, Hull, Kind, MAP_TILES, Object, Owner, Point, Settings, Shape,
    TileRect, TileSet, View, compact,
};
use arena_protocol::{Answer, Drawing, Figure, Message, Rejection};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::entity::{Entity, FINE, Key, Task, fine_hull, fine_shape, to_fine};
use crate::step::{Contact, Step};
use crate::world::is_inside_map;
use crate::{Orts, OrtsGame, Sent};

const TICKS: u32 = 300;

pub(super) fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2007),
        failure_persistence: None,
        ..Default::default()
    }
}

fn position(seed: u64) -> Seed {
    Seed::from_text("properties").derive("case", seed)
}

fn hurried() -> Orts {
    let mut settings = Settings {
        max_ticks: TICKS,
        starting_minerals: 4000,
        mining_ticks: 1,
        ..Settings::default()
    };
    let stats = &mut settings.stats;
    (stats.minerals.amount, stats.worker.speed, stats.barracks.hp) = (12, 16, 60);
    (stats.worker.build_ticks, stats.marine.build_ticks, stats.tank.build_ticks) = (5, 5, 5);
    (stats.control_center.build_ticks, stats.barracks.build_ticks, stats.factory.build_ticks) =
        (30, 30, 30);
    Orts::from(settings)
}

/// A generated position with raiders of each seat dropped into the other's base.
fn skirmish(seed: u64) -> (OrtsGame, Rng) {
    let (mut game, mut rng) = (hurried().start(position(seed), 2), position(seed).rng());
    for seat in (0..12).map(|index| index % 2) {
        let kind = [Kind::Worker, Kind::Marine, Kind::Tank][rng.below(3)];
        let base = game.world.owned_by(1 - seat).next().unwrap().shape;
        let hull = fine_hull(game.settings.stats.hull(kind));
        if let Some(spot) = game.world.spot_beside(base, hull, 60 * FINE, rng.next_u64()) {
            game.world.spawn(&game.settings.stats, kind, Some(seat), spot);
        }
    }
    game.look();
    (game, rng)
}

/// Orders that are often legal, aimed at whatever is nearby.
fn policy(view: &View, rng: &mut Rng) -> Vec<Action> {
    let mut actions = Vec::new();
    for object in view.objects.iter().filter(|object| object.owner == Owner::Me) {
        if rng.below(if object.is(Activity::Idle) { 2 } else { 12 }) != 0 {
            continue;
        }
        let nearest = |wanted: &dyn Fn(&Object) -> bool| {
            let candidates = view.objects.iter().filter(|other| wanted(other));
            *candidates
                .min_by_key(|other| other.position().distance(object.position()))
                .unwrap_or(object)
        };
        let (patch, depot) = (
            nearest(&|it| it.kind == Kind::Minerals),
            nearest(&|it| it.kind == Kind::ControlCenter),
        );
        let (id, x, y) =
            (object.id, object.x + rng.within(-40..=40), object.y + rng.within(-40..=40));
        let building =
            [Kind::ControlCenter, Kind::Barracks, Kind::Barracks, Kind::Factory][rng.below(4)];
        let errand = if object.carrying > Some(0) { depot } else { patch };
        let mut choices = [
            Action::Move { id, x, y, speed: None },
            Action::Move { id, x: errand.x, y: errand.y, speed: Some(rng.within(0..=20)) },
            Action::Attack { id, target: nearest(&|it| it.owner == Owner::Enemy).id },
            Action::Attack { id, target: rng.below(80) as u32 },
            Action::Mine { id, target: patch.id },
            Action::Return { id, target: depot.id },
            Action::Build { id, kind: building, x, y },
            Action::Train { id, kind: object.kind.trains().unwrap_or(Kind::Tank) },
        ];
        rng.shuffle(&mut choices);
        actions.extend(&choices[..4]);
        actions.extend((rng.below(10) == 0).then_some(Action::Stop { id }));
    }
    actions
}

fn full_view(game: &OrtsGame, seat: usize) -> View {
    game.view(seat, &mut Sent::default(), false)
}

/// Plays a skirmish and shows `check` each tick's state before, actions, and state after.
fn play(seed: u64, mut check: impl FnMut(&OrtsGame, &[Vec<Action>], &OrtsGame)) {
    let (mut game, mut rng) = skirmish(seed);
    while game.outcome().is_none() {
        let actions = [0, 1].map(|seat| policy(&full_view(&game, seat), &mut rng));
        let before = game.clone();
        game.advance(&actions);
        check(&before, &actions, &game);
    }
}

fn walls(game: &OrtsGame) -> impl Iterator<Item = Shape> {
    let tiles: Vec<_> = game.world.blocked.difference(&Default::default()).collect();
    tiles.into_iter().map(|(x, y)| fine_shape(TileRect::square(x, y)))
}

/// Minerals in stock, in loads and patches, and spent on what stands, is in training or fell.
fn minerals_accounted_for(game: &OrtsGame) -> u64 {
    let cost = |kind| u64::from(game.settings.stats.cost(kind));
    let held = |entity: &Entity| {
        let in_training = if let Task::Train { unit, .. } = entity.task { cost(unit) } else { 0 };
        u64::from(entity.minerals) + cost(entity.kind) + in_training
    };
    game.players.iter().map(|player| u64::from(player.minerals) + player.destroyed).sum::<u64>()
        + game.world.iter().map(|(_, entity)| held(entity)).sum::<u64>()
}

/// Changes whatever `seat` cannot see. Anything within `margin` points of its sight stays solid.
fn scramble_hidden(game: &mut OrtsGame, seat: usize, margin: i32, rng: &mut Rng) {
    let (visible, enemy) = (game.players[seat].fog.visible().clone(), 1 - seat);
    let is_hidden = |shape: Shape| {
        let around = Hull { radius: shape.hull.radius + margin * FINE, ..shape.hull };
        !visible.contains_any(crate::entity::tiles_under(around.at(shape.centre)))
    };
    let removable = |it: &Entity| !it.kind.is_building() && it.is_on_map() && is_hidden(it.shape);
    let doomed: Vec<Key> = game
        .world
        .iter()
        .filter(|(_, it)| removable(it) && it.kind != Kind::Minerals)
        .map(|it| it.0)
        .collect();
    for key in doomed.into_iter().filter(|_| rng.below(2) == 0) {
        game.world.remove(key);
    }
    for _ in 0..20 {
        let (x, y) = (rng.within(0..=MAP_TILES - 1), rng.within(0..=MAP_TILES - 1));
        let tile = fine_shape(TileRect::square(x, y));
        if is_hidden(tile) && game.world.has_room(tile, None) {
            if game.players[seat].fog.explored.contains(x, y) || rng.below(2) == 0 {
                let key =
                    game.world.spawn(&game.settings.stats, Kind::Tank, Some(enemy), tile.centre);
                game.world[key].task = Task::Move { goal: to_fine(Point::new(0, 0)), speed: FINE };
            } else if margin == 0 {
                game.world.blocked.insert(x, y);
            }
        }
    }
    game.players[enemy].minerals += 1000;
    if margin == 0 {
        for (_, it) in game
            .world
            .iter_mut()
            .filter(|(_, it)| it.owner == Some(enemy) && it.is_on_map() && !it.is_site())
        {
            (it.task, it.minerals, it.reloaded_at) = (Task::Idle, 3, 77);
        }
    }
    game.look();
}

/// Everything that `seat` would be sent.
fn bytes_for(game: &mut OrtsGame, seat: usize) -> String {
    json!([game.setup(seat), full_view(game, seat), game.take_events(seat).collect::<Vec<_>>()])
        .to_string()
}

fn any_field() -> impl Strategy<Value = Value> {
    prop_oneof![
        12 => (0..40).prop_map(Value::from),
        4 => (-100.0..1200.0).prop_map(Value::from),
        2 => prop::sample::select(vec![json!(i32::MIN), json!(u32::MAX), json!(1e308), json!(-1e308), json!(u64::MAX)]),
        1 => prop::sample::select(vec![json!(null), json!("7"), json!([]), json!({}), json!(true)]),
    ]
}

fn any_action() -> impl Strategy<Value = Value> {
    let verb = prop::sample::select(vec![
        "move", "attack", "mine", "return", "build", "train", "stop", "fly",
    ]);
    let kind = prop::sample::select(vec![
        "worker",
        "tank",
        "barracks",
        "control_center",
        "minerals",
        "sheep",
        "x",
    ]);
    (verb, kind, prop::array::uniform5(any_field())).prop_map(|(verb, kind, [id, target, x, y, speed])| json!({"do": verb, "kind": kind, "id": id, "target": target, "x": x, "y": y, "speed": speed}))
}

#[test]
fn conforms() {
    conformance::check(&hurried(), policy);
}

/// The properties below would hold of a game in which nothing happened.
#[test]
fn the_skirmish_exercises_every_activity() {
    let (mut activities, mut deaths) = (BTreeSet::new(), 0);
    play(0, |_, _, game| {
        activities
            .extend(full_view(game, 0).objects.iter().filter_map(|it| Some(it.activity? as u8)));
        deaths = game.players[0].destroyed;
    });
    assert!(activities.len() == 7 && deaths > 0, "{activities:?} {deaths}");
}

#[test]
fn the_most_crowded_settings_still_give_a_map() {
    let mut settings = Settings {
        starting_workers: 400,
        extra_clusters: 6,
        patches_per_cluster: 12,
        sheep: 200,
        ..Settings::default()
    };
    let stats = &mut settings.stats;
    (
        stats.control_center.width,
        stats.control_center.height,
        stats.worker.radius,
        stats.minerals.radius,
    ) = (80, 80, 7, 7);
    let rules = Orts::from(settings);
    assert_eq!(rules.validate(), Ok(()));
    let game = rules.start(position(0), 2);
    assert_eq!(game.world.iter().count(), 2 * 401 + 8 * 12 + 200);
    assert!(game.world.iter().all(|(key, entity)| game.world.has_room(entity.shape, Some(key))));
}

proptest! {
    #![proptest_config(config(8))]

    #[test]
    fn nothing_overlaps_or_tunnels(seed: u64) {
        play(seed, |before, _, after| {
            let bodies: Vec<_> = after.world.iter().filter(|(_, it)| it.is_on_map()).collect();
            let walls: Vec<Shape> = walls(after).collect();
            for &(key, body) in &bodies {
                let others = bodies.iter().filter(|&&(other, _)| other != key);
                assert!(is_inside_map(body.shape) && walls.iter().all(|wall| !wall.overlaps(body.shape)));
                assert!(others.clone().all(|(_, other)| !other.shape.overlaps(body.shape)));

                let Some(from) = before.world.get(key).filter(|it| it.is_on_map()).map(|it| it.shape.centre) else { continue };
                let speed = after.settings.stats.unit(body.kind).map_or(1, |unit| unit.speed);
                assert!(from.distance(body.shape.centre) <= speed * FINE + 1);
                let stood_still = others.filter(|(other, it)| before.world.get(*other).is_some_and(|old| old.shape == it.shape));
                let mut solids = stood_still.map(|(_, it)| it.shape).chain(walls.iter().copied());
                assert!(from == body.shape.centre || !solids.any(|solid| solid.obstructs(body.shape.hull.radius - 1, from, body.shape.centre)));
            }
        });
    }

    #[test]
    fn minerals_are_conserved(seed: u64) {
        play(seed, |before, actions, after| {
            // What the dead held or were training is lost, as it stood once orders were taken.
            let mut ordered = before.clone();
            ordered.take_orders(actions);
            let lost = ordered.world.iter().filter(|(key, it)| it.owner.is_some() && after.world.get(*key).is_none()).map(|(_, it)| {
                it.minerals + if let Task::Train { unit, .. } = it.task { after.settings.stats.cost(unit) } else { 0 }
            });
            assert_eq!(minerals_accounted_for(before), minerals_accounted_for(after) + u64::from(lost.sum::<u32>()));
        });
    }

    #[test]
    fn states_that_differ_only_in_hidden_things_give_a_seat_the_same_bytes(seed: u64, seat in 0..2usize) {
        let mut rng = position(seed).derive("scramble", 0).rng();
        play(seed, |before, actions, _| {
            if before.tick % 5 != 0 {
                return;
            }
            let (mut plain, mut scrambled) = (before.clone(), before.clone());
            scramble_hidden(&mut scrambled, seat, 0, &mut rng);
            assert_ne!(plain.checksum(), scrambled.checksum());
            assert_eq!(bytes_for(&mut plain, seat), bytes_for(&mut scrambled, seat));

            // What is too far off to come into sight changes neither refusals, rolls nor ids.
            let (mut plain, mut scrambled) = (before.clone(), before.clone());
            scramble_hidden(&mut scrambled, seat, 160, &mut rng);
            let mut own_actions = [Vec::new(), Vec::new()];
            own_actions[seat].clone_from(&actions[seat]);
            assert_eq!(plain.advance(&own_actions), scrambled.advance(&own_actions));
            assert_eq!(bytes_for(&mut plain, seat), bytes_for(&mut scrambled, seat));
        });
    }

    #[test]
    fn the_viewer_shows_a_seat_just_what_its_view_holds(seed: u64, seat in 0..2usize) {
        play(seed, |_, _, game| {
            let scene = serde_json::to_value(game.scene(Some(seat))).unwrap();
            let mut things = scene["things"].as_array().unwrap().clone();
            things.sort_by_key(|thing| thing["ids"][seat].as_u64());
            let objects = full_view(game, seat).objects;
            assert_eq!(things.len(), objects.len());
            for (thing, object) in things.iter().zip(objects) {
                let known = serde_json::to_value(object).unwrap();
                assert!(["kind", "hp", "amount", "carrying"].iter().all(|key| thing[key] == known[key]));
                assert_eq!(thing["ids"][seat], known["id"]);
                assert_eq!(thing["order"].is_null(), object.activity.is_none());
                assert!(thing["ids"][1 - seat].is_null());
            }
            assert!(scene["minerals"][1 - seat].is_null());
        });
    }

    #[test]
    fn deltas_rebuild_the_full_view(seed: u64, seat in 0..2usize, every in 1..9u32) {
        let (mut sent, mut objects, mut tiles) = (Sent::default(), Vec::new(), BTreeSet::new());
        play(seed, |_, _, game| {
            if game.tick % every == 0 {
                let wire = serde_json::to_string(&game.view(seat, &mut sent, true)).unwrap();
                let (delta, full) = (serde_json::from_str::<View>(&wire).unwrap(), full_view(game, seat));
                delta.apply_delta(&mut objects);
                assert!(delta.tiles.iter().all(|&tile| tiles.insert(tile)), "no tile comes twice");
                assert_eq!((delta.minerals, &objects, &tiles), (full.minerals, &full.objects, &BTreeSet::from_iter(full.tiles)));
            }
        });
    }

    #[test]
    fn the_fog_that_is_kept_up_to_date_is_the_fog_worked_out_afresh(seed: u64, seat in 0..2usize) {
        play(seed, |before, _, game| {
            let mut visible = TileSet::default();
            for entity in game.world.owned_by(seat).filter(|it| it.is_on_map()) {
                visible.insert_sight(entity.tiles, game.settings.stats.sight(entity.kind));
            }
            let mut explored = before.players[seat].fog.explored.clone();
            explored.insert_all(&visible);
            let fog = &game.players[seat].fog;
            assert_eq!((fog.visible(), &fog.explored), (&visible, &explored));
            let is_seen = |it: &Entity| it.owner == Some(seat) || it.is_on_map() && visible.contains_any(it.tiles);
            assert!(game.world.iter().all(|(_, it)| it.listed[seat] == is_seen(it)));
            let seen = game.world.iter().filter(|it| is_seen(it.1)).map(|(key, it)| (it.ids[seat].unwrap(), key));
            assert_eq!(fog.listed, Vec::from_iter(BTreeSet::from_iter(seen)));
        });
    }

    #[test]
    fn a_step_ends_where_a_plain_bisection_would_end_it(seed: u64) {
        let (mut rng, mut contact, mut obstructed_steps) = (position(seed).rng(), Contact::default(), 0);
        play(seed, |_, _, game| {
            let mut units = game.world.iter().filter(|(_, it)| it.kind.is_unit() && it.is_on_map());
            let Some((walker, &Entity { shape: body, .. })) = units.nth(rng.below(12)) else { return };
            let others = game.world.iter().filter(|it| it.0 != walker && it.1.is_on_map()).map(|it| it.1.shape);
            let solids = Vec::from_iter(others.chain(walls(game)).filter(|it| it.is_within(17 * FINE, body)));
            let is_clear = |to| {
                let hits = |it: &Shape| it.overlaps(body.hull.at(to)) || it.obstructs(body.hull.radius - 1, body.centre, to);
                is_inside_map(body.hull.at(to)) && !solids.iter().any(hits)
            };
            for _ in 0..20 {
                let path = Point::new(rng.within(-11 * FINE..=11 * FINE), rng.within(-11 * FINE..=11 * FINE));
                let step = Step { walker, body, to: body.centre + path };
                contact.survey(step, &game.world);
                assert_eq!(contact.allows(step), is_clear(step.to));
                if !is_clear(step.to) {
                    let whole = path.distance(Point::default());
                    let (mut clear, mut obstructed) = (0, whole);
                    while obstructed - clear > 1 {
                        let middle = (clear + obstructed) / 2;
                        *if is_clear(body.centre + path.scaled(middle, whole)) { &mut clear } else { &mut obstructed } = middle;
                    }
                    assert_eq!(contact.farthest(step), body.centre + path.scaled(clear, whole.max(1)));
                    obstructed_steps += 1;
                }
            }
        });
        prop_assert!(obstructed_steps > 0);
    }

    #[test]
    fn the_compact_forms_are_those_of_serde(seed: u64, delta: bool) {
        let (mut sent, mut view, mut events) = (Sent::default(), View::default(), Vec::new());
        play(seed, |before, actions, game| {
            let mut owed = Vec::from_iter(game.clone().take_events(0).skip(before.clone().take_events(0).count()));
            owed.extend((game.tick % 9 == 0).then(|| Event::Rejected(Rejection { action: json!(["]}"]), reason: "\"".into() })));
            let message = Message::<(), _, _>::Tick { tick: game.tick, view: game.view(0, &mut sent, delta), events: owed };
            let line = serde_json::to_string(&message).unwrap() + "\n";
            let tick = compact::read_tick(line.as_bytes(), &mut view, &mut events).unwrap();
            assert_eq!(Message::Tick { tick, view: view.clone(), events: events.clone() }, message);

            let draw = Drawing { figure: Figure::Circle { radius: 1.5 }, x: 0.0, y: 1.0, color: None };
            let answer = Answer {
                actions: actions[0].clone(),
                sleep: tick % 3 * 50,
                delta: tick.is_multiple_of(7),
                draw: vec![draw; tick as usize % 5 / 3],
            };
            let mut line = Vec::new();
            compact::write_answer(&answer, &mut line).unwrap();
            assert_eq!(line, serde_json::to_vec(&answer).unwrap());
            for action in &answer.actions {
                let read = compact::read_action(&serde_json::to_vec(action).unwrap());
                assert!(read == Some(*action) || read.is_none() && !matches!(action, Action::Attack { .. }));
            }
        });
    }

    #[test]
    fn no_action_panics_the_game(seed: u64, ticks in prop::collection::vec(prop::collection::vec(any_action(), 60), 40)) {
        let (mut game, _) = skirmish(seed);
        for sent in &ticks {
            let actions: Vec<Action> = sent.iter().filter_map(|action| serde_json::from_str(&action.to_string()).ok()).collect();
            game.advance(&[actions.clone(), actions]);
        }
        prop_assert_eq!(game.tick(), 40);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn given_every_map_is_connected_with_small_obstacles_a_base_each_and_four_more_clusters(seed: u64) {
        let game = Orts::default().start(position(seed), 2);
        let blocked = &game.world.blocked;
        let is_ground = |&(x, y): &(i32, i32)| (0..64).contains(&x) && (0..64).contains(&y) && !blocked.contains(x, y);
        let base = |seat| game.world.owned_by(seat).find(|it| it.kind == Kind::ControlCenter).unwrap().position();
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![(base(0).x / 16, base(0).y / 16)]);
        while let Some((x, y)) = frontier.pop() {
            if reached.insert((x, y)) {
                frontier.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].into_iter().filter(is_ground));
            }
        }
        let obstacles = walls(&game).count();
        prop_assert_eq!(reached.len() + obstacles, 64 * 64);
        prop_assert!((150..700).contains(&obstacles), "{} blocked tiles", obstacles);

        let count = |kind| game.world.iter().filter(|(_, it)| it.kind == kind).count();
        prop_assert_eq!([Kind::ControlCenter, Kind::Worker, Kind::Minerals, Kind::Sheep].map(count), [2, 12, 6 * 8, 20]);
        for seat in [0, 1] {
            let view = full_view(&game, seat);
            let near = |it: &&Object| it.kind == Kind::Minerals && it.position().distance(base(seat)) < 100;
            prop_assert_eq!((view.objects.iter().filter(near).count(), view.minerals), (8, 600));
            prop_assert!(view.objects.iter().all(|it| it.owner != Owner::Enemy));
        }
    }
}
