//! The traits that a game implements, and the seeded randomness that it may use.
//!
//! [`Rules`] are a game's settings, and [`Game`] is one play-through under them. Both are pure:
//! no I/O, no floats, no clock, and no randomness but what a [`Seed`] gives. The
//! [`conformance`] suite checks a game against the promises made here.

mod assembled;
mod breakdown;
mod checksum;
pub mod conformance;
mod dialect;
mod outcome;
mod random;
mod setting;
mod spectacle;

use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use assembled::{Assembled, Entry};
pub use breakdown::{Breakdown, Part};
pub use checksum::{Checksum, Checksummer};
pub use dialect::{Client, Dialect, Interpreter};
use outcome::explain_summed_ranks;
pub use outcome::{Outcome, Placing, Score, Verdict, entrant_in, rank_by};
pub use random::{Rng, Seed};
pub use setting::{LineError, SettingError, TextFile, check_range};
pub use spectacle::Spectacle;

/// A game's settings: what `[rules]` holds.
///
/// The default, serialised, must show every key that a user may set.
pub trait Rules: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// One play-through.
    type Game: Game;

    /// The name on the command line and in messages.
    const NAME: &'static str;
    /// One line for the list of games.
    const SUMMARY: &'static str;
    /// Goes up whenever any outcome changes.
    const VERSION: u32;
    /// How many may play.
    const SEATS: RangeInclusive<usize>;
    /// What people call a tick.
    const TICK: &'static str = "tick";
    /// If no seat has an advantage, a meeting on a hill is one game and not several bouts.
    const SEATS_ARE_EQUAL: bool = false;
    /// The settings that are a [`TextFile`]. A user gives a path, and the host reads it.
    const FILES: &'static [&'static str] = &[];
    /// The protocol of the game's original clients, if they can play.
    const DIALECT: Option<Dialect> = None;

    /// Checks that every setting is in range. No other method need cope with rules that fail.
    fn validate(&self) -> Result<(), SettingError>;

    /// How many can play under these settings.
    fn most_seats(&self) -> usize {
        *Self::SEATS.end()
    }

    /// Sets up `position` for a number of seats within [`Rules::SEATS`].
    fn start(&self, position: Seed, seats: usize) -> Self::Game;

    /// These rules cut down to a game that takes a moment, for trying out a bot.
    fn for_trial(&self) -> Self;

    /// Judges a bout: one position played once per rotation of the seats.
    ///
    /// [`entrant_in`] says who sat where. The default compares summed ranks.
    fn judge(&self, games: &[Outcome]) -> Verdict {
        Verdict::by_summed_ranks(games)
    }

    /// Says why [`Rules::judge`] decided as it did, in a sentence or two. `names` are by entrant.
    fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        explain_summed_ranks(games, names)
    }
}

/// The state of one play-through.
///
/// On each tick the referee shows a view to the seats that are due, then calls
/// [`advance`](Game::advance) once. Looking changes nothing, so the actions alone replay a game.
pub trait Game {
    /// The constants in the `start` message.
    type Setup: Serialize;
    /// What a seat may know at one tick.
    type View: Serialize;
    /// Something that a seat is told once.
    type Event: Serialize;
    /// Something that a seat does.
    type Action: Serialize + DeserializeOwned;
    /// What one seat has been sent so far, for views that list only news.
    type Sent: Default;

    /// Whether an answer that missed its tick still applies on the tick that it arrives.
    const LATE_ANSWERS_APPLY: bool;

    /// The constants for `seat`.
    fn setup(&self, seat: usize) -> Self::Setup;

    /// How many ticks have been played.
    fn tick(&self) -> u32;

    /// Whether `seat` is asked to act on this tick.
    fn is_due(&self, seat: usize) -> bool;

    /// What `seat` may know now. With `delta`, a game may leave out what `sent` already holds.
    fn view(&self, seat: usize, sent: &mut Self::Sent, delta: bool) -> Self::View;

    /// Hands over the events owed to `seat`, oldest first.
    fn take_events(&mut self, seat: usize) -> impl Iterator<Item = Self::Event>;

    /// Plays one tick with each seat's actions, and returns those that it refused.
    ///
    /// A seat with no actions gets the game's default. No action may cause a panic.
    fn advance(&mut self, actions: &[Vec<Self::Action>]) -> Vec<Refusal>;

    /// Records that the bots in `seats` had a fault on this tick, before it is played.
    fn forfeit(&mut self, seats: &[usize]);

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// How the score of `seat` came about, once the game is over.
    fn breakdown(&self, _seat: usize) -> Option<Breakdown> {
        None
    }

    /// A hash of the whole state, equal on every machine.
    fn checksum(&self) -> Checksum;
}

/// An illegal action, which changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Refusal {
    pub seat: usize,
    /// Its place in the seat's list.
    pub index: usize,
    /// Why, in words that reveal nothing hidden from the seat.
    pub reason: String,
}
