//! Plays one game between running bots.
//!
//! The referee asks the game who is due, shows those seats their views, and applies what they
//! answer. It knows no game's rules and no way of running a bot.

mod answer;
mod conversation;
mod fees;
mod incident;
mod log;
mod record;
mod seat;

use arena_game::{Game, Rules, Seed};
use arena_player::{HostError, Player};
use arena_protocol::{Limits, Start};

pub use incident::{Incident, Observer};
pub use record::{Fault, Fuel, GameRecord, SeatRecord};

use crate::seat::Seat;

/// The host failed while running the bot in `seat`. The game has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seat {seat}: {cause}")]
pub struct PlayError {
    pub seat: usize,
    pub cause: HostError,
}

/// The root of all that is random for the bot in `seat`. It does not lead back to the position.
pub fn seat_seed(position: Seed, seat: usize) -> Seed {
    position.derive("seat", seat as u64)
}

/// Plays `position` with one player a seat, and tells `observer` what the bots' authors may want
/// to know. The number of players must be within [`Rules::SEATS`].
///
/// # Errors
///
/// Only when the host fails. A bot's fault is part of the record.
pub fn play<R: Rules>(
    rules: &R,
    position: Seed,
    limits: &Limits,
    players: Vec<Box<dyn Player>>,
    observer: &dyn Observer,
) -> Result<GameRecord, PlayError> {
    let seat_count = players.len();
    let mut game = rules.start(position.derive("world", 0), seat_count);
    let mut seats = Vec::new();
    for (index, player) in players.into_iter().enumerate() {
        let mut seat = Seat::<R::Game>::new(index, player, limits, observer);
        seat.start(Start {
            protocol: arena_protocol::VERSION,
            game: R::NAME.to_owned(),
            seat: index,
            seats: seat_count,
            seed: seat_seed(position, index).derive("message", 0).to_number(),
            limits: *limits,
            setup: game.setup(index),
        })?;
        seats.push(seat);
    }
    forfeit_new_faults(&mut game, &mut seats);

    let outcome = loop {
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        let actions =
            seats.iter_mut().map(|seat| seat.act(&mut game)).collect::<Result<Vec<_>, _>>()?;
        if forfeit_new_faults(&mut game, &mut seats)
            && let Some(outcome) = game.outcome()
        {
            break outcome;
        }
        let mut refusals = game.advance(&actions);
        refusals.sort();
        refusals.into_iter().for_each(|refusal| seats[refusal.seat].refuse(refusal));
    };

    let ranks: Vec<u32> = outcome.seats.iter().map(|placing| placing.rank).collect();
    let seats = seats
        .into_iter()
        .zip(outcome.seats)
        .map(|(seat, placing)| seat.end(&mut game, &ranks, placing))
        .collect();
    Ok(GameRecord {
        game: R::NAME.to_owned(),
        ticks: outcome.ticks,
        checksum: game.checksum(),
        seats,
    })
}

/// Tells the game of this tick's faults all at once, so that none counts as the earlier.
fn forfeit_new_faults<G: Game>(game: &mut G, seats: &mut [Seat<G>]) -> bool {
    let faulted: Vec<usize> =
        (0..seats.len()).filter(|&index| seats[index].take_new_fault()).collect();
    if !faulted.is_empty() {
        game.forfeit(&faulted);
    }
    !faulted.is_empty()
}
