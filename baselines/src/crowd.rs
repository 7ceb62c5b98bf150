//! How the time of a tick grows with the units.

use std::time::Duration;

use arena_game::{Game, Rules};
use arena_orts::Orts;
use arena_sdk::orts::{Action, MAP_POINTS, Settings};

use crate::{position, replay};

/// In which the units leave their bases.
const SPREADING_TICKS: usize = 1500;
const TIMED_TICKS: usize = 500;

/// With so many workers, each of which is sent somewhere new whenever it stops.
pub(crate) fn tick_time(units: u32) -> Duration {
    let rules = Orts::from(Settings {
        starting_workers: units / 2,
        max_units: units / 2,
        ..Settings::default()
    });
    let (mut game, mut rng) = (rules.start(position(0), 2), position(0).rng());
    let mut wander = |game: &mut arena_orts::OrtsGame| {
        let mut orders = |seat| {
            let objects = game.view(seat, &mut Default::default(), false).objects.into_iter();
            let idle =
                objects.filter(|it| it.kind.is_unit() && it.is(arena_sdk::orts::Activity::Idle));
            idle.map(|it| Action::Move {
                id: it.id,
                x: rng.within(0..=MAP_POINTS - 1),
                y: rng.within(0..=MAP_POINTS - 1),
                speed: None,
            })
            .collect()
        };
        let actions = vec![orders(0), orders(1)];
        game.advance(&actions);
        actions
    };
    (0..SPREADING_TICKS).for_each(|_| drop(wander(&mut game)));
    let start = game.clone();
    let actions: Vec<_> = (0..TIMED_TICKS).map(|_| wander(&mut game)).collect();
    replay(&start, &actions) / TIMED_TICKS as u32
}
