//! The bouts of two entrants that are judged together.

use std::ops::Range;

use crate::{Bout, Format};

/// How a meeting came out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MeetingResult {
    /// The format of the stage that it belongs to.
    pub stage: Format,
    /// From 1 in each stage.
    pub round: u32,
    /// Its bouts, among those of the table.
    pub bouts: Range<usize>,
    /// The upper entrant, and the lower.
    pub entrants: [usize; 2],
    /// The bouts that each of them won.
    pub wins: [u32; 2],
    /// Only a Swiss meeting can have none.
    pub winner: Option<usize>,
    pub decider: Decider,
    /// False for the 16th meeting of the bottom entry of an odd hill.
    pub counts_for_lower: bool,
}

/// What settled a meeting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    Bouts,
    ExtraBout,
    Seeding,
    Coin,
}

impl MeetingResult {
    /// Goes to whoever won more of the `own` among `bouts`. All of those seat `entrants` in order.
    pub(crate) fn by_bouts(
        (stage, round): (Format, u32),
        entrants: [usize; 2],
        own: Range<usize>,
        bouts: &[Bout],
    ) -> Self {
        let won =
            |side| bouts[own.clone()].iter().filter(|it| it.verdict.winner() == Some(side)).count();
        let wins = [won(0) as u32, won(1) as u32];
        Self {
            stage,
            round,
            bouts: own,
            entrants,
            wins,
            winner: (wins[0] != wins[1]).then(|| entrants[usize::from(wins[1] > wins[0])]),
            decider: Decider::Bouts,
            counts_for_lower: true,
        }
    }

    /// As a hill reports it: `coin`, `bouts` if it had several, or else the reason of its one bout.
    pub fn reason<'a>(&self, bouts: &'a [Bout]) -> &'a str {
        match (self.decider, &bouts[self.bouts.clone()]) {
            (Decider::Coin, _) => "coin",
            (_, [bout]) => &bout.verdict.reason,
            _ => "bouts",
        }
    }

    pub fn loser(&self) -> Option<usize> {
        Some(self.opponent_of(self.winner?))
    }

    pub fn opponent_of(&self, entrant: usize) -> usize {
        self.entrants[usize::from(self.entrants[0] == entrant)]
    }

    /// The bouts that `entrant` won.
    pub fn wins_of(&self, entrant: usize) -> u32 {
        self.wins[usize::from(self.entrants[0] != entrant)]
    }
}
