use anyhow::Result;
use arena_runner::{Tuner, Tuning};
use arena_tournament::sprt::Sprt;
use arena_tournament::spsa::Range;
use serde_json::json;

use crate::failure::bad_input;
use crate::interruption::SoFar;
use crate::setup::{JobsArg, RulesetArgs};
use crate::terminal::{self, counted};
use crate::verdict::{TestArgs, TestState};
use crate::{duels, json};

const MAX_PARAMS: usize = 64;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot to tune. A value that it is given, as in bot.wasm,depth=3, is where the search begins
    bot: String,
    /// A parameter and its range. It takes whole numbers, unless an end has a decimal point
    #[arg(long = "param", value_name = "KEY=LOW..HIGH", required = true, num_args = 1..)]
    ranges: Vec<Range>,
    /// The field [default: the bot plays itself]
    #[arg(long, value_name = "BOT", num_args = 1..)]
    against: Vec<String>,
    /// Bouts for the search, before the test
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    bouts: u32,
    #[command(flatten)]
    test: TestArgs,
    #[command(flatten)]
    ruleset: RulesetArgs,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// How to print a tuning.
#[derive(Clone)]
struct Report {
    test: Sprt,
    has_field: bool,
    can_resume: bool,
    as_json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let test = args.test.read()?;
    check_keys(&args.ranges)?;
    let (so_far, host) = SoFar::with_host()?;
    let (config, ruleset) = args.ruleset.load(&host, &args.bot)?;
    if ruleset.game.source.is_some() {
        return Err(bad_input(
            &args.bot,
            "its game runs it from source, so it takes no parameters",
        ));
    }
    args.jobs.apply(&ruleset, ruleset.game.usual_seats())?;
    let duels =
        duels::admit(&host, &config, ruleset, [&args.bot].into_iter().chain(&args.against))?;

    let mut tuner = Tuner::new(&duels, &config, host.cache_dir());
    let (has_field, can_resume) = (!args.against.is_empty(), tuner.can_resume());
    let report = Report { test, has_field, can_resume, as_json: args.json };
    let on_batch = |tuning: &Tuning| {
        so_far.progress.set_message(match tuning.test.bouts() {
            0 => format!(
                "{} of {} bouts; best so far {}",
                tuning.bouts,
                args.bouts,
                &spelt(tuning)[1..]
            ),
            _ => format!(
                "testing {}: {}",
                &spelt(tuning)[1..],
                TestState::so_far(test, tuning.test).evidence()
            ),
        });
        let (report, tuning) = (report.clone(), tuning.clone());
        so_far.set(move || report.print(&tuning, true, Vec::new()));
    };
    let max_trials = args.test.max_bouts.div_ceil(1 + u32::from(has_field));
    let mut tuned = tuner.search(args.ranges, args.bouts, &on_batch);
    let has_given_up = tuner.has_given_up();
    if tuned.is_ok() && !has_given_up {
        tuned = tuner.test(&test, max_trials, &on_batch);
    }
    so_far.take();
    tuned?;
    let faults = duels::fault_notes(&duels.names, &tuner.faulty_bouts);
    if has_given_up {
        faults.iter().for_each(terminal::warn);
        let bouts = tuner.progress.bouts;
        let problem = format!(
            "it had a fault in each of {bouts} bouts, and no value made a difference; check that it can take every value in its ranges"
        );
        return Err(bad_input(&args.bot, problem));
    }
    report.print(&tuner.progress, false, faults)
}

fn check_keys(ranges: &[Range]) -> Result<()> {
    if ranges.len() > MAX_PARAMS {
        return Err(bad_input("--param", format!("at most {MAX_PARAMS} can be tuned at once")));
    }
    match ranges
        .iter()
        .enumerate()
        .find(|&(index, range)| ranges[..index].iter().any(|it| it.key == range.key))
    {
        Some((_, twice)) => Err(bad_input("--param", format!("{:?} has two ranges", twice.key))),
        None => Ok(()),
    }
}

fn with_capital(mut sentence: String) -> String {
    sentence[..1].make_ascii_uppercase();
    sentence
}

/// As they follow a bot on the command line.
fn spelt(tuning: &Tuning) -> String {
    tuning.params.iter().map(|(key, value)| format!(",{key}={value}")).collect()
}

impl Report {
    fn print(&self, tuning: &Tuning, is_interrupted: bool, faults: Vec<String>) -> Result<()> {
        let verdict = TestState {
            test: self.test,
            record: tuning.test,
            decision: tuning.decision,
            is_interrupted,
        };
        if self.as_json {
            let mut document = verdict.to_json();
            document["params"] = json!(tuning.params);
            document["search"] = json!({"bouts": tuning.bouts, "trials": tuning.trials.bouts(), "ties": tuning.trials.ties});
            document["resumed_bouts"] = tuning.resumed_bouts.into();
            // They are only those of this run, so they are no part of the result.
            faults.iter().for_each(terminal::warn);
            return Ok(json::print(&document)?);
        }
        let unit = if self.has_field { "trial" } else { "bout" };
        let mut paragraphs = vec![
            format!(
                "The best values after {}: {}",
                counted(tuning.bouts as usize, "bout"),
                &spelt(tuning)[1..]
            ),
            with_capital(verdict.in_words(["the tuned bot", "the original"], unit)),
        ];
        let is_all_tied = tuning.trials.bouts() > 0 && tuning.trials.ties == tuning.trials.bouts();
        if is_all_tied && !faults.is_empty() {
            paragraphs.insert(0, "These values mean nothing: every trial was tied, and there were faults. Check that the bot can take every value in its ranges.".to_owned());
        } else if is_all_tied {
            let or_field = if self.has_field {
                ", and that it neither always beats nor always loses to the field"
            } else {
                ""
            };
            paragraphs.push(format!("No value ever made a difference. Check that the bot reads these parameters{or_field}."));
        }
        if is_interrupted && self.can_resume {
            paragraphs.push("Give the same command again to go on from here.".to_owned());
        } else if tuning.resumed_bouts > 0 {
            paragraphs.push(format!(
                "An earlier run had left the results of {}. Another --seed plays new ones.",
                counted(tuning.resumed_bouts as usize, "bout")
            ));
        }
        Ok(terminal::print([paragraphs, faults].concat().join("\n\n"))?)
    }
}
