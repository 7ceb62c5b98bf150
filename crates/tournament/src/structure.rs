//! A format together with the settings that shape it.

use arena_game::{SettingError, check_range};
use arena_text::counted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Format, MAX_BOUTS, Schedule};

/// The time to pair a round grows with the cube of this.
pub(crate) const MAX_ROUNDS: u32 = 200;
/// Extra bouts are played one after another.
pub(crate) const MAX_KNOCKOUT_POSITIONS: u32 = 1000;

/// Which stages a tournament has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Structure {
    pub format: Format,
    /// Of a Swiss. By default two more than a knock-out would have.
    pub rounds: Option<u32>,
    /// After a round robin or a Swiss, this many of the best play a knock-out.
    pub playoff: Option<u32>,
}

impl From<Format> for Structure {
    fn from(format: Format) -> Self {
        Self { format, ..Self::default() }
    }
}

impl Structure {
    /// Whether it ends with a knock-out.
    pub fn has_bracket(&self) -> bool {
        self.format == Format::Knockout || self.playoff.is_some()
    }

    /// With the number of rounds and the size of the playoff that so many `entrants` have.
    pub fn for_entrants(self, entrants: usize) -> Self {
        let rounds = self.rounds.unwrap_or(knockout_rounds(entrants) + 2);
        Self {
            format: self.format,
            rounds: (self.format == Format::Swiss)
                .then(|| rounds.min(entrants.saturating_sub(1) as u32)),
            playoff: self.playoff.map(|it| it.min(entrants as u32)),
        }
    }

    /// How many of `entrants` play in the knock-out.
    pub(crate) fn bracket_size(&self, entrants: usize) -> usize {
        match self.format {
            Format::Knockout => entrants,
            _ => entrants.min(self.playoff.unwrap_or(0) as usize),
        }
    }

    /// For a format with an end, the most bouts that `entrants` can have.
    pub fn most_bouts(&self, schedule: Schedule, entrants: usize) -> u64 {
        let positions = u64::from(schedule.positions);
        let opening = match (self.format, self.for_entrants(entrants).rounds) {
            (Format::Knockout, _) => 0,
            (_, Some(rounds)) => u64::from(rounds) * (entrants as u64 / 2) * positions,
            (_, None) => schedule.bouts(entrants),
        };
        opening.saturating_add(2 * positions * self.bracket_size(entrants) as u64)
    }

    /// Why so many `entrants` cannot play it, as a clause, if they are too many.
    pub fn excess(&self, schedule: Schedule, entrants: usize) -> Option<String> {
        let (noun, limit) = (self.format.noun(), self.format.max_entrants());
        match self.most_bouts(schedule, entrants) {
            _ if entrants > limit => {
                Some(format!("a {noun} takes {limit} entrants, and this has {entrants}"))
            }
            ..=MAX_BOUTS => None,
            bouts => Some(format!(
                "a {noun} of {entrants} makes {bouts} bouts, and the limit is {MAX_BOUTS}"
            )),
        }
    }

    /// Such as "a Swiss of 7 rounds with a playoff of the best 8".
    pub fn describe(&self) -> String {
        let mut text = format!("a {}", self.format.noun());
        text.extend(self.rounds.map(|it| format!(" of {}", counted(it as usize, "round"))));
        text.extend(self.playoff.map(|it| format!(" with a playoff of the best {it}")));
        text
    }

    pub fn check_seats(&self, seats: usize) -> Result<(), SettingError> {
        let (key, what) = match self.playoff {
            _ if seats == 2 => return Ok(()),
            _ if self.format.needs_two_seats() => ("format", self.format.to_string()),
            Some(_) => ("playoff", "a knock-out".to_owned()),
            None => return Ok(()),
        };
        Err(SettingError::new(
            key,
            format!("is {what}, which needs games of two seats, and these have {seats}"),
        ))
    }

    pub(crate) fn check(&self, positions: u32) -> Result<(), SettingError> {
        let noun = self.format.noun();
        self.rounds.iter().try_for_each(|&it| check_range("rounds", it, 1..=MAX_ROUNDS))?;
        let most = self.format.max_entrants() as u32;
        self.playoff.iter().try_for_each(|&it| check_range("playoff", it, 2..=most))?;
        let (key, problem) = if self.rounds.is_some() && self.format != Format::Swiss {
            ("rounds", format!("is for format = \"swiss\", and this is a {noun}; remove it"))
        } else if self.playoff.is_some()
            && !matches!(self.format, Format::RoundRobin | Format::Swiss)
        {
            (
                "playoff",
                format!("follows a round robin or a Swiss, and this is a {noun}; remove it"),
            )
        } else if self.has_bracket() && positions > MAX_KNOCKOUT_POSITIONS {
            let key = if self.playoff.is_some() { "playoff" } else { "format" };
            (
                key,
                format!(
                    "makes a knock-out, which takes at most {MAX_KNOCKOUT_POSITIONS} positions; lower `positions`"
                ),
            )
        } else {
            return Ok(());
        };
        Err(SettingError::new(key, problem))
    }
}

/// How many rounds a knock-out of so many `entrants` has.
pub(crate) fn knockout_rounds(entrants: usize) -> u32 {
    entrants.next_power_of_two().ilog2()
}
