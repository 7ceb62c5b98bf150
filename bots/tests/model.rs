//! The forward model, and what the SDK knows to start it from, against the real game.

use arena_bots::orts::{Champion, Tuning};
use arena_game::{Game, Rules, Seed, TextFile};
use arena_orts::{Model, Orts, OrtsGame, Sent};
use arena_sdk::Seat;
use arena_sdk::orts::{
    Action, Activity, Bot, Driver, Kind, Object, Orders, Owner, Settings, World,
};
use arena_sdk::protocol::{Limits, Start};

/// A game that is played in this process.
struct Table<B> {
    game: OrtsGame,
    seats: [(Driver<B>, Sent); 2],
}

impl<B: Bot> Table<B> {
    /// Everything is in sight, and no damage is rolled.
    fn new(map: Option<&str>, bot: impl Fn() -> B) -> Self {
        let mut settings = Settings { sheep: 0, ..Settings::default() };
        for unit in
            [&mut settings.stats.worker, &mut settings.stats.marine, &mut settings.stats.tank]
        {
            (unit.sight, unit.max_damage) = (64, unit.min_damage);
        }
        let map = Vec::from_iter(map.map(|text| TextFile { text: text.to_owned() }));
        let game = Orts { settings, map }.start(Seed::from_text("model"), 2);
        let start = |seat| Start {
            protocol: 1,
            game: "orts".to_owned(),
            seat,
            seats: 2,
            seed: 0,
            limits: Limits::default(),
            setup: game.setup(seat),
        };
        Self { seats: [0, 1].map(|seat| (Driver::new(bot(), start(seat)), Sent::default())), game }
    }

    /// Shows each bot the tick, and gives its actions.
    fn ask(&mut self) -> [Vec<Action>; 2] {
        [0, 1].map(|seat| {
            let (driver, sent) = &mut self.seats[seat];
            let (view, events) =
                (self.game.view(seat, sent, true), self.game.take_events(seat).collect());
            driver.tick(self.game.tick(), view, events).actions
        })
    }

    fn world(&self, seat: usize) -> &World {
        &self.seats[seat].0.world
    }
}

/// Shoots the weakest enemy in range. A tank with none drives along its row.
fn stand_and_shoot(world: &World, orders: &mut Orders) {
    for unit in world.objects().iter().filter(|it| it.owner == Owner::Me) {
        let in_range = world.enemies().filter(|it| world.in_range(unit, it));
        match in_range.min_by_key(|it| (it.hp, it.id)) {
            Some(enemy) => orders.attack(unit, enemy),
            None if unit.is(Activity::Idle) && unit.x != 520 => {
                orders.act(Action::Move { id: unit.id, x: 520, y: unit.y, speed: None })
            }
            None => {}
        }
    }
}

#[test]
fn from_any_tick_of_a_fight_the_model_plays_on_as_the_game_does() {
    let map = "t...........M\nm...........T\n".repeat(5);
    for first_tick in [0, 5, 13, 30, 61] {
        // Both seats see everything at once, and so use the same ids.
        let mut table = Table::new(Some(&map), || stand_and_shoot);
        let mut actions = table.ask();
        for _ in 0..first_tick {
            table.game.advance(&actions);
            actions = table.ask();
        }
        let (mut situation, theirs) = (table.world(0).situation(), table.world(1).situation());
        for (piece, known) in situation
            .pieces
            .iter_mut()
            .zip(theirs.pieces)
            .filter(|it| it.0.object.owner == Owner::Enemy)
        {
            (piece.order, piece.reload) = (known.order, known.reload);
        }

        let mut model = Model::new(&situation, 7);
        while table.game.outcome().is_none() && table.game.tick() < 300 {
            assert_eq!(model.step(&actions[0], &actions[1]), table.game.advance(&actions));
            actions = table.ask();
            let world = table.world(0);
            assert_eq!(
                Vec::from_iter(model.objects()),
                world.objects(),
                "{first_tick}, {}",
                world.tick()
            );
            assert!(world.own(Kind::Tank).all(|it| world.reload(it) == model.reload(it.id)));
        }
        assert!(model.objects().count() < 10, "most have died");
    }
}

#[test]
fn a_model_goes_on_mining_building_and_training_and_a_copy_is_its_own() {
    let mut table = Table::new(None, || Champion::new(Tuning::default()));
    for _ in 0..120 {
        let actions = table.ask();
        table.game.advance(&actions);
    }
    table.ask();
    let mut model = Model::new(&table.world(0).situation(), 0);
    let (copy, before) = (model.clone(), Vec::from_iter(model.objects()));
    assert!(before.iter().any(|it| it.owner == Owner::Me && it.is(Activity::UnderConstruction)));

    for _ in 0..150 {
        model.step(&[], &[]);
        table.game.advance(&[Vec::new(), Vec::new()]);
        let real = table.game.view(0, &mut Sent::default(), false).objects;
        // Where a unit comes out of a building is drawn, and a walker may be in its way.
        let work = |objects: &[Object]| {
            let own = objects.iter().filter(|it| it.owner == Owner::Me);
            Vec::from_iter(own.map(|it| {
                (
                    it.kind,
                    it.carrying,
                    it.activity.filter(|&it| it != Activity::Moving && it != Activity::Idle),
                )
            }))
        };
        assert_eq!(work(&Vec::from_iter(model.objects())), work(&real), "{}", model.tick());
    }
    assert_eq!(model.objects().count(), before.len() + 1, "a worker was trained");
    assert_eq!(Vec::from_iter(copy.objects()), before);
}

#[test]
fn units_that_overlap_once_rounded_can_still_move() {
    let mut table = Table::new(Some("mm.M"), || stand_and_shoot);
    table.ask();
    let mut situation = table.world(0).situation();
    (situation.pieces[1].object.x, situation.pieces[1].object.y) =
        (situation.pieces[0].object.x + 6, situation.pieces[0].object.y + 5);
    let (mut model, Object { id, x, y, .. }) =
        (Model::new(&situation, 0), situation.pieces[0].object);
    model.step(&[Action::Move { id, x, y: y - 30, speed: None }], &[]);
    assert_eq!(model.object(id).unwrap().y, y - 3);
}
