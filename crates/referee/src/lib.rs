//! Plays one game between running bots, and writes, reads and verifies its replay.
//!
//! The referee asks the game who is due, shows those seats their views, and applies what they
//! answer. It knows no game's rules and no way of running a bot.

mod answer;
mod conversation;
mod fees;
mod incident;
mod ledger;
mod log;
mod record;
pub mod replay;
mod seat;
mod sketchbook;

use arena_game::{Game, Rules, Seed};
use arena_player::{HostError, Player};
use arena_protocol::Limits;

pub use incident::{Incident, Observer};
pub use ledger::Turn;
pub use record::{Fault, Fuel, GameRecord, SeatRecord};

use crate::ledger::Ledger;
use crate::replay::Recorder;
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

/// Plays `position` with one player a seat; their number must be within [`Rules::SEATS`].
///
/// `observer` hears what the bots' authors may want to know, and `recorder` gets the replay.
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
    recorder: &mut Recorder,
) -> Result<GameRecord, PlayError> {
    let (mut game, mut ledgers) = Ledger::open(rules, position, limits, players.len());
    let count = players.len();
    let new_seat = |(index, player)| Seat::new(index, count, player, limits, observer);
    let mut seats: Vec<Seat> = players.into_iter().enumerate().map(new_seat).collect();

    let mut turns = Vec::new();
    for (seat, ledger) in seats.iter_mut().zip(&ledgers) {
        turns.push(seat.start(ledger.start_message())?);
    }
    forfeit(&mut game, &turns);
    let outcome = loop {
        for mut turn in turns.drain(..) {
            seats[turn.seat].settle(&mut turn);
            recorder.write(&turn);
            ledgers[turn.seat].book(&turn);
        }
        if let Some(outcome) = game.outcome() {
            break outcome;
        }
        recorder.checkpoint(&game);
        let mut actions: Vec<Vec<_>> = (0..count).map(|_| Vec::new()).collect();
        for (seat, ledger) in seats.iter_mut().zip(&mut ledgers) {
            if ledger.has_turn(&mut game) {
                let turn;
                (turn, actions[ledger.seat]) = seat.take_turn(&game, ledger)?;
                turns.push(turn);
            }
        }
        if !forfeit(&mut game, &turns) {
            let mut refusals = game.advance(&actions);
            refusals.sort();
            for refusal in refusals {
                let turn = turns.iter_mut().find(|turn| turn.seat == refusal.seat);
                seats[refusal.seat].refuse(turn.expect("only a seat with a turn acts"), refusal);
            }
        }
    };

    for (seat, ledger) in seats.iter_mut().zip(&mut ledgers) {
        seat.end(outcome.ticks, ledger.end_message(&mut game, &outcome));
    }
    let record = Ledger::close(R::NAME, ledgers, &game, outcome);
    recorder.write(&record.public());
    Ok(record)
}

/// Tells the game of a tick's faults all at once, so that none counts as the earlier.
/// True if that ends the game.
fn forfeit(game: &mut impl Game, turns: &[Turn]) -> bool {
    let faulted = faulted_seats(turns);
    !faulted.is_empty() && {
        game.forfeit(&faulted);
        game.outcome().is_some()
    }
}

fn faulted_seats(turns: &[Turn]) -> Vec<usize> {
    turns.iter().filter(|turn| turn.fault.is_some()).map(|turn| turn.seat).collect()
}
