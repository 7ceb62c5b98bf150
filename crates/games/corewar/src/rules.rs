use arena_game::{Description, Outcome, Rules, Score, Seed, SettingError, Verdict, check_range};
use serde::{Deserialize, Serialize};

use crate::{Class, CorewarGame, Parameters};

const TRIAL_ROUNDS: u32 = 10;

/// The rules of `corewar`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Corewar {
    /// Rounds in a battle.
    pub rounds: u32,
    /// Cells in the core.
    pub core_size: u32,
    /// Instructions for each warrior before a round is a tie.
    pub cycles: u32,
    /// The most instructions in a warrior.
    pub length: u32,
    /// The least distance between the warriors' first instructions.
    pub distance: u32,
    /// Cells in each warrior's p-space; by default the core's size over its largest divisor up to 16.
    pub pspace_size: Option<u32>,
    /// The most processes of one warrior. By default it follows from the warriors' classes.
    pub processes: Option<u32>,
    /// The class of a warrior whose `;redcode` line gives none that is clear.
    pub class: Option<Class>,
    /// A warrior must start with `;redcode-94` or `;redcode-lp`, and not even assert `MAXPROCESSES`.
    pub strict: bool,
}

impl Default for Corewar {
    fn default() -> Self {
        let Parameters { core_size, cycles, .. } = Parameters::default();
        Self {
            rounds: 250,
            core_size,
            cycles,
            length: 200,
            distance: 200,
            pspace_size: None,
            processes: None,
            class: None,
            strict: false,
        }
    }
}

impl Corewar {
    /// `processes` is the limit for a hill that sets none.
    pub(crate) fn parameters(&self, processes: u32) -> Parameters {
        let processes = self.processes.unwrap_or(processes);
        let Self { rounds, core_size, cycles, length, distance, pspace_size, .. } = *self;
        let pspace_size = pspace_size.unwrap_or(Parameters::default_pspace_size(core_size));
        Parameters {
            core_size,
            cycles,
            processes,
            length,
            distance,
            pspace_size,
            rounds,
            ..Parameters::default()
        }
    }
}

impl Rules for Corewar {
    type Game = CorewarGame;

    fn describe(&self) -> Description {
        let summary = "Core War, between Redcode warriors whose code is public";
        Description {
            tick: "round".to_owned(),
            added_settings: vec!["processes".to_owned()],
            // The warriors take turns to move first, and only the distance between them matters.
            seats_are_equal: true,
            ..Description::new("corewar", summary, 2..=2)
        }
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("rounds", self.rounds, 1..=1000)?;
        check_range("cycles", self.cycles, 1..=1_000_000)?;
        if self.strict && self.processes.is_some() {
            return Err(SettingError::new(
                "processes",
                "cannot be set under strict rules, where the classes decide it",
            ));
        }
        self.parameters(1).validate()
    }

    fn start(&self, position: Seed, _seats: usize) -> CorewarGame {
        CorewarGame::new(self.clone(), position)
    }

    fn for_trial(&self) -> Self {
        Self { rounds: self.rounds.min(TRIAL_ROUNDS), ..self.clone() }
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        Verdict::new(&rounds_won(games), "rounds")
    }

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        let (won, rounds) =
            (rounds_won(games), games.iter().map(|it| u64::from(it.ticks)).sum::<u64>());
        match self.judge(games).winner() {
            Some(first) => format!(
                "Of {rounds} rounds, {} won {} and {} won {}.",
                names[first],
                won[first],
                names[1 - first],
                won[1 - first]
            ),
            None => format!("Of {rounds} rounds, each won {}.", won[0]),
        }
    }
}

/// By entrant.
fn rounds_won(games: &[Outcome]) -> [Score; 2] {
    [0, 1].map(|entrant| Outcome::placings_of(entrant, games).map(|(_, it)| it.score).sum())
}
