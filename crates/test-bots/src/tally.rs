//! A toy game that has had two versions of its rules, and has gained a setting.

use arena_game::{
    Checksum, Checksummer, Description, Game, IllegalAction, Outcome, Placing, Rules, Score, Seed,
    SettingError, Viewable, rank_by,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The action that makes the game report an error of its own.
pub const BREAK: i64 = -1;
/// The action that makes the game panic.
pub const PANIC: i64 = -2;

/// Each seat adds up its actions. Version 2 counts each of them twice.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub ticks: u32,
    /// What each seat starts with. The first release of the game did not have it.
    pub head_start: i64,
    #[serde(skip)]
    is_version_1: bool,
}

#[derive(Clone)]
pub struct TallyGame {
    rules: Tally,
    tick: u32,
    sums: Vec<i64>,
    is_broken: bool,
}

impl Default for Tally {
    fn default() -> Self {
        Self { ticks: 3, head_start: 0, is_version_1: false }
    }
}

impl Rules for Tally {
    type Game = TallyGame;

    fn describe(&self) -> Description {
        Description {
            rules_version: 2,
            added_settings: vec!["head_start".to_owned()],
            ..Description::new("tally", "Add up", 1..=4)
        }
    }

    fn at_earlier_version(self, version: u32) -> Option<Self> {
        (version == 1).then_some(Self { is_version_1: true, ..self })
    }

    fn validate(&self) -> Result<(), SettingError> {
        Ok(())
    }

    fn start(&self, _position: Seed, seats: usize) -> TallyGame {
        TallyGame {
            rules: self.clone(),
            tick: 0,
            sums: vec![self.head_start; seats],
            is_broken: false,
        }
    }

    fn for_trial(&self) -> Self {
        self.clone()
    }
}

impl Game for TallyGame {
    type Setup = ();
    type View = i64;
    type Event = ();
    type Action = i64;
    type Sent = ();

    fn setup(&self, _seat: usize) {}

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, _seat: usize) -> bool {
        true
    }

    fn view(&self, seat: usize, _sent: &mut (), _delta: bool) -> i64 {
        self.sums[seat]
    }

    fn take_events(&mut self, _seat: usize) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn advance(&mut self, actions: &[Vec<i64>]) -> Vec<IllegalAction> {
        for (sum, actions) in self.sums.iter_mut().zip(actions) {
            assert!(!actions.contains(&PANIC), "the game was asked to panic");
            self.is_broken |= actions.contains(&BREAK);
            *sum += actions.iter().sum::<i64>() * if self.rules.is_version_1 { 1 } else { 2 };
        }
        self.tick += 1;
        Vec::new()
    }

    fn forfeit(&mut self, _seats: &[usize]) {}

    fn outcome(&self) -> Option<Outcome> {
        let placing = |(rank, &sum)| Placing { rank, score: Score::ratio(sum, 1), outright: false };
        let seats = rank_by(&self.sums).into_iter().zip(&self.sums).map(placing);
        (self.tick >= self.rules.ticks)
            .then(|| Outcome { ticks: self.tick, seats: seats.collect() })
    }

    fn error(&self) -> Option<String> {
        self.is_broken.then(|| "it was asked to break".to_owned())
    }

    fn checksum(&self) -> Checksum {
        let mut checksummer = Checksummer::default();
        checksummer.add(self.sums.iter().copied());
        checksummer.finish()
    }
}

impl Viewable for TallyGame {
    type Stage = ();
    type Scene = Vec<i64>;

    const GAUGES: &'static [&'static str] = &[];

    fn stage(&self) {}

    fn scene(&self, _seat: Option<usize>) -> Vec<i64> {
        self.sums.clone()
    }

    fn gauges(&self, _seat: usize) -> Vec<Score> {
        Vec::new()
    }
}
