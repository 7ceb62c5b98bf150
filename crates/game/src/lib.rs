//! The traits that a game implements, and the seeded randomness that it may use.
//!
//! [`Rules`] are a game's settings, and [`Game`] is one play-through under them. Both are pure:
//! no I/O, no floats, no clock, and no randomness but what a [`Seed`] gives. A [`Description`] has
//! the game's name and how many may play. A game ends in an [`Outcome`], and the rules judge a
//! bout's outcomes to give a [`Verdict`]. The [`conformance`] suite checks a game against the
//! promises made here.
//!
//! ```
//! use arena_game::{Seed, rank_by};
//!
//! // Each seat has dice of its own, which follow from the position alone.
//! let position = Seed::from_text("example");
//! let roll = |seat| position.derive("dice", seat).rng().within(1..=6);
//! assert_eq!([0, 1, 2].map(roll), [0, 1, 2].map(roll));
//!
//! // The highest score ranks first, and level seats share a rank.
//! assert_eq!(rank_by(&[4, 6, 4]), [2, 1, 2]);
//! ```

mod assembled;
mod breakdown;
mod checksum;
pub mod conformance;
mod description;
mod dialect;
mod outcome;
mod random;
mod setting;
mod viewable;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

pub use assembled::{Assembled, AssembledBot};
pub use breakdown::{Breakdown, Part};
pub use checksum::{Checksum, Checksummer};
pub use description::Description;
pub use dialect::{Client, Dialect, Translator};
pub use outcome::{Outcome, Placing, Score, Verdict, entrant_in, explain_summed_ranks, rank_by};
pub use random::{Rng, Seed};
pub use setting::{LineError, SettingError, TextFile, check_range};
pub use viewable::Viewable;

/// A game's settings: what `[rules]` holds.
///
/// The default, serialised, must show every key that a user may set.
pub trait Rules: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// One play-through.
    type Game: Game;

    /// The game's name and nature. No setting changes them.
    fn describe(&self) -> Description;

    /// These settings under an earlier `version` of the rules, which stored games were played by.
    ///
    /// A game that raises its [version](Description::rules_version) keeps the version in a field that
    /// serde skips, and sets that here. `None` means that it cannot play that version.
    fn at_earlier_version(self, _version: u32) -> Option<Self> {
        None
    }

    /// Checks that every setting is in range. No other method need cope with rules that fail.
    fn validate(&self) -> Result<(), SettingError>;

    /// How many can play under these settings.
    fn most_seats(&self) -> usize {
        *self.describe().seats.end()
    }

    /// Sets up `position` for a number of seats that its [description](Description::seats) allows.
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

    /// Lets a game read its usual actions in less time than serde takes. `None` leaves it to serde.
    fn read_action_quickly(_json: &str) -> Option<Self::Action> {
        None
    }

    /// Plays one tick with each seat's actions, and returns those that were illegal. A seat is told
    /// of its own in that order.
    ///
    /// A seat with no actions gets the game's default. No action may cause a panic.
    fn advance(&mut self, actions: &[Vec<Self::Action>]) -> Vec<IllegalAction>;

    /// Records that the bots in `seats` had a fault on this tick, before it is played.
    fn forfeit(&mut self, seats: &[usize]);

    /// The score of `seat` so far, in a game that keeps one. A learner's rewards come from it, and
    /// so does a game program's chart.
    fn score(&self, _seat: usize) -> Option<Score> {
        None
    }

    /// The result, once the game is over.
    fn outcome(&self) -> Option<Outcome>;

    /// Why the game cannot go on, if it has broken down. The referee asks after every step.
    fn error(&self) -> Option<String> {
        None
    }

    /// How the score of `seat` came about, once the game is over.
    fn breakdown(&self, _seat: usize) -> Option<Breakdown> {
        None
    }

    /// Why the game ended, once it has. `{0}` stands for the name of seat 0, and so on.
    fn reason(&self) -> Option<String> {
        None
    }

    /// A hash of the whole state, equal on every machine.
    fn checksum(&self) -> Checksum;

    /// The replay's line for the last step, in a game that the viewer cannot play by itself.
    ///
    /// The host's adaptor for game programs has such lines. A game that is written in Rust has none.
    fn take_moment(&mut self) -> Option<Box<RawValue>> {
        None
    }
}

/// An illegal action, which changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IllegalAction {
    pub seat: usize,
    /// Its place in the seat's list.
    pub index: usize,
    /// Why, in words that reveal nothing hidden from the seat.
    pub reason: String,
}
