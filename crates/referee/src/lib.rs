//! Plays one game between running bots, and writes, reads and verifies its replay.
//!
//! A [`Match`] is one game in progress, with an [`Occupant`] in each seat: a bot, or the caller. On
//! each [step](Step::step) it asks the game who is due, shows those seats their views, and applies
//! what they answer. [`play`] steps a match to its end, and gives the [`GameRecord`]. A
//! [`Recorder`](replay::Recorder) writes the replay, and a [`Playback`](replay::Playback) steps the
//! game again with the answers from that replay.
//!
//! The referee knows no game's rules and no way of running a bot.
//!
//! ```
//! use arena_referee::{Match, Occupant, Step, replay::Recorder};
//! use arena_test_bots::tally::Tally;
//!
//! let (position, limits) = (arena_game::Seed::from_text("example"), Default::default());
//! let (seats, mut recorder) = (vec![Occupant::Caller, Occupant::Caller], Recorder::default());
//! let mut game = Match::new(&Tally::default(), position, &limits, seats, &(), &mut recorder)?;
//! game.step()?; // Both seats answer `start` with `{}`.
//! game.answer(1, br#"{"actions": [5]}"#);
//! let record = game.play_out()?;
//! assert_eq!([record.seats[0].placing.rank, record.seats[1].placing.rank], [2, 1]);
//! # Ok::<(), arena_referee::PlayError>(())
//! ```

mod answer;
mod caller;
mod conversation;
mod drawing_quota;
mod fees;
mod incident;
mod live;
mod log;
mod record;
pub mod replay;
mod seat;
mod seat_state;

use arena_game::{Game, Seed};
use arena_player::HostError;

pub use incident::{GameIncident, Incident, Observer};
pub use live::{Match, Occupant, Step, play};
pub use log::Log;
pub use record::{Fault, Fuel, GameRecord, SeatRecord};
pub use seat_state::Turn;

/// Why a game has no result. A bot's fault is not one of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayError {
    /// The host failed while it ran the bot in `seat`.
    #[error("seat {seat}: {cause}")]
    Seat { seat: usize, cause: HostError },
    #[error(transparent)]
    Game(#[from] GameError),
}

/// The game itself broke down. No seat is to blame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game {game} failed at tick {tick}: {cause}")]
pub struct GameError {
    pub game: String,
    pub tick: u32,
    pub cause: String,
}

impl PlayError {
    /// Puts it in words, with the bot's name in place of its seat.
    pub fn explain(&self, name_in: impl FnOnce(usize) -> String) -> String {
        match self {
            Self::Seat { seat, cause } => format!("{}: {cause}", name_in(*seat)),
            Self::Game(error) => error.to_string(),
        }
    }
}

impl GameError {
    /// Fails if `game`, which is called `name`, says that it has.
    fn check(name: &str, game: &impl Game) -> Result<(), Self> {
        game.error()
            .map_or(Ok(()), |cause| Err(Self { game: name.to_owned(), tick: game.tick(), cause }))
    }
}

/// The root of all that is random in the game itself.
pub fn world_seed(position: Seed) -> Seed {
    position.derive("world", 0)
}

/// The root of all that is random for the bot in `seat`. It does not lead back to the position.
pub fn seat_seed(position: Seed, seat: usize) -> Seed {
    position.derive("seat", seat as u64)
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
