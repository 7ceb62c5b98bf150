use std::ops::RangeInclusive;

use crate::Dialect;

/// What the host must know of a game besides how to play it.
#[derive(Clone)]
pub struct Description {
    /// The name on the command line and in messages.
    pub name: String,
    /// One line for the list of games.
    pub summary: String,
    /// The latest version of the rules. It goes up whenever any outcome changes.
    pub rules_version: u32,
    /// How many may play.
    pub seats: RangeInclusive<usize>,
    /// What people call a tick.
    pub tick: String,
    /// If no seat has an advantage, a meeting on a hill is one game and not several bouts.
    pub seats_are_equal: bool,
    /// Whether an answer that missed its tick still applies on the tick that it arrives.
    pub late_answers_apply: bool,
    /// The settings that are a [`TextFile`](crate::TextFile). A user gives a path, and the host reads it.
    pub files: Vec<String>,
    /// The settings that came after the game's first release, as dotted paths. The default of each
    /// must play as the game did without it. At that default it is left out of stored rules, and
    /// so out of bouts' ids.
    pub added_settings: Vec<String>,
    /// The protocol of the game's original clients, if they can play.
    pub dialect: Option<Dialect>,
}

impl Description {
    /// Version 1 of a game with nothing special.
    pub fn new(name: &str, summary: &str, seats: RangeInclusive<usize>) -> Self {
        Self {
            name: name.to_owned(),
            summary: summary.to_owned(),
            rules_version: 1,
            seats,
            tick: "tick".to_owned(),
            seats_are_equal: false,
            late_answers_apply: false,
            files: Vec::new(),
            added_settings: Vec::new(),
            dialect: None,
        }
    }

    /// How many play unless the organiser says otherwise.
    pub fn usual_seats(&self) -> usize {
        2.clamp(*self.seats.start(), *self.seats.end())
    }
}
