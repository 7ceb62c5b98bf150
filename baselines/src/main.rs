//! `baselines MEASURE` prints one JSON document, for `cargo xtask bench`.

mod crowd;
mod direct;

use std::time::{Duration, Instant};

use arena_bots::delivery::Quicksilver;
use arena_bots::orts::{Commander, RUSH, TANKS};
use arena_delivery::Delivery;
use arena_game::{Game, Seed};
use arena_orts::{Orts, OrtsGame};
use arena_sdk::orts::Action;
use arena_sdk::{delivery, orts};
use serde_json::{Value, json};

use crate::direct::Direct;

/// As `arena gauntlet --seed bench --positions 10` draws them.
const POSITIONS: u64 = 10;
const TRIES: usize = 5;

fn main() {
    let figures = match std::env::args().nth(1).as_deref() {
        Some("duel") => duel(),
        Some("engine") => engine(),
        Some("crowd") => {
            json!({"few": crowd::tick_time(80).as_secs_f64(), "many": crowd::tick_time(800).as_secs_f64()})
        }
        Some("quicksilver") => quicksilver(),
        _ => return eprintln!("give one of duel, engine, crowd and quicksilver"),
    };
    println!("{figures}");
}

fn position(index: u64) -> Seed {
    Seed::from_text("bench").derive("position", index)
}

fn duels() -> impl Iterator<Item = Direct<OrtsGame, orts::Driver<Commander>>> {
    let games =
        (0..POSITIONS).flat_map(|index| [(index, [&RUSH, &TANKS]), (index, [&TANKS, &RUSH])]);
    games.map(|(index, plans)| {
        Direct::new(&Orts::default(), position(index), 2, |start| {
            orts::Driver::new(Commander::new(plans[start.seat]), start)
        })
    })
}

fn duel() -> Value {
    let (began, mut checksums) = (Instant::now(), Vec::new());
    for mut duel in duels() {
        while duel.step(|seat| seat()).is_some() {}
        checksums.push(duel.game.checksum());
    }
    json!({"seconds": began.elapsed().as_secs_f64(), "checksums": checksums})
}

/// The middle third of each game, with no views and no bots.
fn engine() -> Value {
    let (mut ticks, mut time) = (0, Duration::ZERO);
    for mut duel in duels() {
        let mut game = duel.game.clone();
        let actions: Vec<_> = std::iter::from_fn(|| duel.step(|seat| seat())).collect();
        let third = actions.len() / 3;
        actions[..third].iter().for_each(|it| drop(game.advance(it)));
        time += replay(&game, &actions[third..2 * third]);
        ticks += third;
    }
    json!({"ticks": ticks, "seconds": time.as_secs_f64()})
}

/// The quickest of several tries.
fn replay(from: &OrtsGame, actions: &[Vec<Vec<Action>>]) -> Duration {
    let attempt = |_| {
        let (mut game, began) = (from.clone(), Instant::now());
        for actions in actions {
            std::hint::black_box((game.advance(actions), game.outcome()));
            (0..2).for_each(|seat| game.take_events(seat).for_each(drop));
        }
        began.elapsed()
    };
    (0..TRIES).map(attempt).min().expect("there are tries")
}

/// The bot's own time for a turn, in nanoseconds, with its world kept up to date.
fn quicksilver() -> Value {
    let largest = Delivery {
        width: 1000,
        height: 1000,
        bases: 100,
        package_count: 10_000,
        ..Delivery::default()
    };
    let measure = |rules: &Delivery, seats, positions| {
        let mut times = Vec::new();
        for index in 0..positions {
            let mut game = Direct::new(rules, position(index), seats, |start| {
                delivery::Driver::new(Quicksilver::default(), start)
            });
            let mut timed = |seat: &mut dyn FnMut()| {
                let began = Instant::now();
                seat();
                times.push(began.elapsed());
            };
            while game.step(&mut timed).is_some() {}
        }
        times.sort_unstable();
        json!({"median": times[times.len() / 2].as_nanos(), "mean": times.iter().sum::<Duration>().as_nanos() / times.len() as u128})
    };
    json!({"alone": measure(&Delivery::default(), 1, 20), "four": measure(&Delivery::default(), 4, 20), "largest": measure(&largest, 8, 1)})
}
