//! A sequential test's flags, and its outcome in words and in JSON.

use anyhow::Result;
use arena_tournament::Record;
use arena_tournament::ratings::{MEAN_ELO, rate};
use arena_tournament::sprt::{Decision, Sprt};
use serde_json::{Value, json};

use crate::failure::bad_input;
use crate::terminal::counted;

#[derive(clap::Args)]
pub(crate) struct TestArgs {
    /// The new bot's lead in Elo if it is no better
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    elo0: f64,
    /// Its lead in Elo if it is better. Halving the gap takes four times the bouts
    #[arg(long, default_value_t = 50.0, allow_negative_numbers = true)]
    elo1: f64,
    /// The chance of finding it better when its lead is elo0
    #[arg(long, default_value_t = 0.05)]
    alpha: f64,
    /// The chance of finding it no better when its lead is elo1
    #[arg(long, default_value_t = 0.05)]
    beta: f64,
    /// Give up the test after this many bouts
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub max_bouts: u32,
}

/// Where a test stands.
#[derive(Clone, Copy)]
pub(crate) struct TestState {
    pub test: Sprt,
    pub record: Record,
    pub decision: Option<Decision>,
    pub is_interrupted: bool,
}

impl TestArgs {
    pub(crate) fn read(&self) -> Result<Sprt> {
        let test = Sprt { elo0: self.elo0, elo1: self.elo1, alpha: self.alpha, beta: self.beta };
        test.validate().map_err(|error| bad_input(format!("--{}", error.key), error))?;
        Ok(test)
    }
}

impl TestState {
    /// As it is before the test has ended.
    pub(crate) fn so_far(test: Sprt, record: Record) -> Self {
        Self { test, record, decision: None, is_interrupted: true }
    }

    /// For the line of progress.
    pub(crate) fn evidence(&self) -> String {
        let (ratio, (lower, upper)) = (self.ratio(), self.test.bounds());
        format!("{}; evidence {ratio:+.2}, to stop at {lower:+.2} or {upper:+.2}", self.tally())
    }

    pub(crate) fn to_json(self) -> Value {
        let (Self { test, record, decision, .. }, [lead, low, high]) = (self, self.lead());
        let (lower, upper) = test.bounds();
        json!({
            "verdict": decision.map_or(json!("undecided"), |decision| json!(decision)),
            "interrupted": self.is_interrupted,
            "bouts": record.bouts(),
            "wins": record.wins,
            "ties": record.ties,
            "losses": record.losses,
            "lead": {"elo": lead, "low": low, "high": high},
            "llr": {"value": self.ratio(), "lower": lower, "upper": upper},
            "test": test,
        })
    }

    /// `unit` is what the record counts.
    pub(crate) fn in_words(&self, [new, old]: [&str; 2], unit: &str) -> String {
        let (Sprt { elo0, elo1, .. }, [lead, low, high]) = (self.test, self.lead());
        let finding = match self.decision {
            Some(Decision::Stronger) if elo0 == 0.0 => format!("{new} is stronger than {old}."),
            Some(Decision::Stronger) if elo0 > 0.0 => {
                format!("{new} is stronger than {old}, by more than {elo0} Elo.")
            }
            Some(Decision::Stronger) => format!(
                "{new} is less than {} Elo weaker than {old}, if it is weaker at all.",
                -elo0
            ),
            Some(Decision::NotStronger) if elo1 > 0.0 && high >= 0 => {
                format!(
                    "{new} is less than {elo1} Elo stronger than {old}, if it is stronger at all."
                )
            }
            Some(Decision::NotStronger) => format!("{new} is weaker than {old}."),
            Some(Decision::Level) => format!("{new} is level with {old}: every {unit} was tied."),
            None if self.is_interrupted => {
                format!("Stopped before it was decided whether {new} is stronger than {old}.")
            }
            None => format!(
                "Undecided whether {new} is stronger than {old}; raise --max-bouts, or widen --elo0 and --elo1."
            ),
        };
        match self.record.bouts() as usize {
            0 => finding,
            count => format!(
                "{finding}\nIn {} it {}: a lead of about {lead} Elo ({low} to {high}).",
                counted(count, unit),
                self.tally()
            ),
        }
    }

    fn ratio(&self) -> f64 {
        self.test.log_likelihood_ratio(self.record)
    }

    fn tally(&self) -> String {
        let Record { wins, ties, losses } = self.record;
        format!("won {wins}, tied {ties} and lost {losses}")
    }

    /// In Elo: the estimate, and the ends of the interval round it.
    fn lead(&self) -> [i32; 3] {
        let Record { wins, ties, losses } = self.record;
        let results = [(wins, &[1, 2]), (ties, &[1, 1]), (losses, &[2, 1])];
        let bouts = results
            .into_iter()
            .flat_map(|(count, ranks)| (0..count).map(|_| (&[0, 1][..], &ranks[..])));
        let rating = rate(2, bouts)[0];
        // Each of two ratings is half the lead away from their mean.
        [rating.elo, rating.low, rating.high].map(|elo| 2 * (elo - MEAN_ELO as i32))
    }
}
