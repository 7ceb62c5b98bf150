//! One round of a tournament, in any format.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::config::MAX_POSITIONS;
use crate::gauntlet::Gauntlet;
use crate::hill::Run;
use crate::round_robin::AllPlayAll;
use crate::{
    Bout, Draw, Fixture, Format, MAX_BOUTS, MeetingResult, Record, Schedule, Stages, Standing,
};

/// They come one by one, since a tournament may have millions.
pub type Fixtures = Box<dyn Iterator<Item = Fixture>>;

/// Bouts that can all be played at once: who meets whom, and on which positions.
///
/// A round robin is one round, and so is each run of a hill. A round of [`Stages`] also holds those
/// before it, since the standings follow from them all. Entrants are numbered in order of name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// `None` on a site that keeps it secret.
    pub seed: Option<String>,
    /// The contestants' shares of the draw, sorted.
    pub numbers: Vec<i64>,
    /// Stands in for a secret seed and the numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawn: Option<Draw>,
    pub schedule: Schedule,
    #[serde(flatten)]
    pub pairing: Pairing,
}

/// What a format has decided about one round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredPairing", into = "StoredPairing")]
pub enum Pairing {
    RoundRobin,
    Hill(Run),
    Stages(Stages),
    Gauntlet(Gauntlet),
}

/// Each format but the round robin has a key of its own.
#[derive(Default, Serialize, Deserialize)]
struct StoredPairing {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hill: Option<Run>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stages: Option<Stages>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gauntlet: Option<Gauntlet>,
}

/// What the bouts of a round add up to.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub standings: Vec<Standing>,
    /// Empty unless the format judges the bouts of two entrants together.
    pub meetings: Vec<MeetingResult>,
    /// With rows and columns in the order of the standings. Empty unless all can meet.
    pub cross_table: Vec<Vec<Record>>,
}

/// How one format plays a round. [`Round`]'s methods say what each part means.
pub(crate) trait Scheme {
    fn format(&self) -> Format;

    fn fixtures(&self, round: &Round, entrants: usize) -> Fixtures;

    fn most_bouts(&self, round: &Round, entrants: usize) -> u64;

    fn table(&self, round: &Round, names: &[String], bouts: &[Bout]) -> Table;

    fn number(&self) -> u32 {
        1
    }

    fn order(&self, entrants: usize) -> Vec<usize> {
        (0..entrants).collect()
    }

    fn games_per_bout(&self, round: &Round) -> usize {
        round.schedule.seats
    }

    fn following(&self, _round: &Round, _names: &[String], _bouts: &[Bout]) -> Option<Pairing> {
        None
    }

    /// How many positions its draw must cover.
    fn positions(&self, round: &Round) -> u32 {
        round.schedule.positions
    }

    fn fewest_entrants(&self, round: &Round) -> usize {
        round.schedule.seats
    }

    fn is_sound(&self, _round: &Round, _entrants: usize) -> bool {
        true
    }
}

impl Round {
    /// A round with no draw, for a server's ladder, which draws each position as it goes.
    pub fn undrawn(schedule: Schedule, pairing: Pairing) -> Self {
        Self { seed: None, numbers: Vec::new(), drawn: None, schedule, pairing }
    }

    pub fn format(&self) -> Format {
        self.scheme().format()
    }

    /// From 1.
    pub fn number(&self) -> u32 {
        self.scheme().number()
    }

    /// The entrants as they stand before the round, from the top.
    pub fn order(&self, entrants: usize) -> Vec<usize> {
        self.scheme().order(entrants)
    }

    pub fn fixtures(&self, entrants: usize) -> Fixtures {
        self.scheme().fixtures(self, entrants)
    }

    /// At least as many as there are fixtures, and found without listing them.
    pub fn most_bouts(&self, entrants: usize) -> u64 {
        self.scheme().most_bouts(self, entrants)
    }

    pub fn games_per_bout(&self) -> usize {
        self.scheme().games_per_bout(self)
    }

    /// `bouts` are in the order of the fixtures, and may lack some.
    pub fn table(&self, names: &[String], bouts: &[Bout]) -> Table {
        self.scheme().table(self, names, bouts)
    }

    /// This round with the bouts that come next, or `None` if the tournament is over. It is a pure
    /// function. `bouts` are all of this round's in order, and only their verdicts matter.
    pub fn following(&self, names: &[String], bouts: &[Bout]) -> Option<Self> {
        let pairing = self.scheme().following(self, names, bouts)?;
        let Self { seed, numbers, drawn, schedule, .. } = self;
        Some(Self {
            seed: seed.clone(),
            numbers: numbers.clone(),
            drawn: drawn.clone(),
            schedule: *schedule,
            pairing,
        })
    }

    pub fn stages(&self) -> Option<&Stages> {
        if let Pairing::Stages(stages) = &self.pairing { Some(stages) } else { None }
    }

    /// In a tournament of stages: the stage that plays on `position`, and the round of that stage.
    pub fn stage_of(&self, position: u32) -> Option<(Format, u32)> {
        Some(self.stages()?.stage_of(position, self.schedule.positions))
    }

    pub fn draw(&self) -> Cow<'_, Draw> {
        match (&self.seed, &self.drawn) {
            (None, Some(drawn)) => Cow::Borrowed(drawn),
            (seed, _) => {
                let seed = seed.as_deref().unwrap_or_default();
                Cow::Owned(Draw::new(seed, self.numbers.iter().copied()))
            }
        }
    }

    /// Keeps its positions, and forgets whatever would give away other positions.
    pub fn hide_seed(&mut self) {
        if !self.format().is_endless() {
            self.drawn = Some(self.draw().sealed(self.scheme().positions(self)));
            (self.seed, self.numbers) = (None, Vec::new());
        }
    }

    /// Whether the other methods can rely on it, since a stored round may come from anyone.
    pub fn is_sound(&self, entrants: usize) -> bool {
        let (format, Schedule { seats, positions, .. }) = (self.format(), self.schedule);
        let mut order = self.order(entrants);
        order.sort_unstable();
        entrants.max(self.numbers.len()) <= format.max_entrants()
            && (1..=64).contains(&seats)
            && entrants >= self.scheme().fewest_entrants(self)
            && (seats == 2 || !format.needs_two_seats())
            && (self.seed.is_some() || !format.is_endless())
            && self.number() < u32::MAX
            && order.into_iter().eq(0..entrants)
            && (1..=MAX_POSITIONS).contains(&positions)
            && self.scheme().is_sound(self, entrants)
            && self.draw().covers(self.scheme().positions(self))
            && self.most_bouts(entrants) <= MAX_BOUTS
    }

    fn scheme(&self) -> &dyn Scheme {
        match &self.pairing {
            Pairing::RoundRobin => &AllPlayAll,
            Pairing::Hill(run) => run,
            Pairing::Stages(stages) => stages,
            Pairing::Gauntlet(gauntlet) => gauntlet,
        }
    }
}

impl From<StoredPairing> for Pairing {
    fn from(stored: StoredPairing) -> Self {
        let StoredPairing { hill, stages, gauntlet } = stored;
        hill.map(Self::Hill)
            .or(stages.map(Self::Stages))
            .or(gauntlet.map(Self::Gauntlet))
            .unwrap_or(Self::RoundRobin)
    }
}

impl From<Pairing> for StoredPairing {
    fn from(pairing: Pairing) -> Self {
        match pairing {
            Pairing::RoundRobin => Self::default(),
            Pairing::Hill(it) => Self { hill: Some(it), ..Self::default() },
            Pairing::Stages(it) => Self { stages: Some(it), ..Self::default() },
            Pairing::Gauntlet(it) => Self { gauntlet: Some(it), ..Self::default() },
        }
    }
}
