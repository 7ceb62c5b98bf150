use anyhow::Result;
use arena_runner::Comparison;
use arena_tournament::Record;
use arena_tournament::ratings::{MEAN_ELO, rate};
use arena_tournament::sprt::{Decision, Sprt};
use serde_json::json;

use crate::duels;
use crate::failure::bad_input;
use crate::json;
use crate::setup::{self, JobsArg, RulesetArgs};
use crate::terminal::{self, counted};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot that may be stronger
    new: String,
    /// The bot to measure it against
    old: String,
    /// NEW's lead in Elo if it is no better
    #[arg(long, default_value_t = 0.0, allow_negative_numbers = true)]
    elo0: f64,
    /// NEW's lead in Elo if it is better. Halving the gap takes four times the bouts
    #[arg(long, default_value_t = 50.0, allow_negative_numbers = true)]
    elo1: f64,
    /// The chance of finding NEW better when its lead is elo0
    #[arg(long, default_value_t = 0.05)]
    alpha: f64,
    /// The chance of finding NEW no better when its lead is elo1
    #[arg(long, default_value_t = 0.05)]
    beta: f64,
    /// Give up after this many bouts
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    max_bouts: u32,
    #[command(flatten)]
    ruleset: RulesetArgs,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let test = Sprt { elo0: args.elo0, elo1: args.elo1, alpha: args.alpha, beta: args.beta };
    test.validate().map_err(|error| bad_input(format!("--{}", error.key), error))?;
    let host = setup::host("")?;
    let (config, ruleset) = args.ruleset.load(&host, &args.new)?;
    args.jobs.apply(&ruleset, ruleset.game.usual_seats())?;
    let mut duels = duels::admit(&host, &config, ruleset, [&args.new, &args.old])?;
    let (progress, (lower, upper)) = (terminal::spinner(), test.bounds());
    let on_batch = |record| {
        let ratio = test.log_likelihood_ratio(record);
        progress.set_message(format!(
            "{}; evidence {ratio:+.2}, to stop at {lower:+.2} or {upper:+.2}",
            tally(record)
        ));
    };
    let comparison = duels.compare(&config, &test, args.max_bouts, on_batch);
    progress.finish_and_clear();
    let Comparison { seed, bouts, record, decision } = comparison?;

    // Each of two ratings is half the lead away from their mean.
    let rating =
        rate(2, bouts.iter().map(|bout| (&bout.fixture.entrants[..], &bout.verdict.ranks[..])))[0];
    let [lead, low, high] =
        [rating.elo, rating.low, rating.high].map(|elo| 2 * (elo - MEAN_ELO as i32));
    if args.json {
        return Ok(json::print(&json!({
            "verdict": decision.map_or(json!("undecided"), |decision| json!(decision)),
            "bouts": record.bouts(),
            "wins": record.wins,
            "ties": record.ties,
            "losses": record.losses,
            "lead": {"elo": lead, "low": low, "high": high},
            "llr": {"value": test.log_likelihood_ratio(record), "lower": lower, "upper": upper},
            "test": test,
        }))?);
    }
    let mut paragraphs = vec![format!(
        "{}\nIn {} it {}: a lead of about {lead} Elo ({low} to {high}).",
        verdict(decision, &test, high, [&args.new, &args.old]),
        counted(bouts.len(), "bout"),
        tally(record),
    )];
    paragraphs.extend(bouts.iter().find(|bout| bout.verdict.winner() == Some(1)).map(|lost| {
        let position = lost.fixture.position;
        format!("To watch a bout that it lost, give `arena play` the bots in either order, and: --seed {seed} --position {position} --view")
    }));
    paragraphs.extend(duels::fault_notes(&duels.names, &bouts));
    Ok(terminal::print(paragraphs.join("\n\n"))?)
}

fn tally(record: Record) -> String {
    format!("won {}, tied {} and lost {}", record.wins, record.ties, record.losses)
}

/// `highest_lead` is the top of the interval round the estimate.
fn verdict(
    decision: Option<Decision>,
    test: &Sprt,
    highest_lead: i32,
    [new, old]: [&str; 2],
) -> String {
    let Sprt { elo0, elo1, .. } = *test;
    match decision {
        Some(Decision::Stronger) if elo0 == 0.0 => format!("{new} is stronger than {old}."),
        Some(Decision::Stronger) if elo0 > 0.0 => {
            format!("{new} is stronger than {old}, by more than {elo0} Elo.")
        }
        Some(Decision::Stronger) => {
            format!("{new} is less than {} Elo weaker than {old}, if it is weaker at all.", -elo0)
        }
        Some(Decision::NotStronger) if elo1 > 0.0 && highest_lead >= 0 => {
            format!("{new} is less than {elo1} Elo stronger than {old}, if it is stronger at all.")
        }
        Some(Decision::NotStronger) => format!("{new} is weaker than {old}."),
        Some(Decision::Level) => format!("{new} is level with {old}: every bout was tied."),
        None => format!(
            "Undecided whether {new} is stronger than {old}; raise --max-bouts, or widen --elo0 and --elo1."
        ),
    }
}
