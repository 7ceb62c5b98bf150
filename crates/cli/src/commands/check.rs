use anyhow::Result;
use arena_host::{Check, Ruleset, Source};
use arena_runner::report::GameJson;
use serde_json::json;

use crate::failure::Failed;
use crate::json;
use crate::setup::{self, RulesetArgs};
use crate::terminal::{self, counted, hanging, rounded};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .wasm, .wat, .py or .red file, a folder that holds bot.py, builtin:NAME, or exec:COMMAND
    bot: String,
    #[command(flatten)]
    ruleset: RulesetArgs,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let host = setup::host("")?;
    let (ruleset, seats) = args.ruleset.load_with_seats(&host, &args.bot)?;
    let (source, params) = setup::source(&args.bot)?;
    let check =
        host.check(&source, &params, &ruleset, seats).map_err(|it| it.at(source.to_string()))?;
    if args.json {
        let names = [
            source.default_name(),
            check.opponent.clone().unwrap_or_else(|| source.default_name()),
        ];
        let names = names.iter().chain(std::iter::repeat(&names[1]));
        json::print(&json!({
            "status": if check.refusal.is_none() { "accepted" } else { "refused" },
            "reason": check.refusal,
            "module": check.module.as_ref().map(|module| {
                json!({"bytes": module.bytes, "blake3": module.hash.to_string(), "component": module.is_component, "interpreter": module.interpreter})
            }),
            "trial": check.trial.as_ref().map(|trial| GameJson::new(trial, names)),
            "notes": check.notes,
        }))?;
    } else {
        terminal::print(describe(&source, &check, &ruleset))?;
    }
    if check.refusal.is_some() { Err(Failed.into()) } else { Ok(()) }
}

fn describe(source: &Source, check: &Check, ruleset: &Ruleset) -> String {
    let mut paragraphs = vec![match &check.refusal {
        None => format!("{source} is admitted to {}.", ruleset.game.name),
        Some(refusal) => format!("{source} is refused: {}", hanging(refusal)),
    }];
    if let Some(summary) = &check.summary {
        paragraphs.push(format!(
            "It is {summary}. Replays hold its assembled code, so it is public once it plays."
        ));
    } else if let (Some(module), Some(trial)) = (&check.module, &check.trial) {
        let form = match module {
            _ if module.interpreter.is_some() => "Python script",
            _ if module.is_component => "WASI preview 2 component",
            _ => "WASI preview 1 module",
        };
        let ticks = counted(trial.ticks as usize, &ruleset.game.tick);
        let company = match (trial.seats.len(), &check.opponent) {
            (1, _) => "alone".to_owned(),
            (2, Some(opponent)) => format!("against builtin:{opponent}"),
            (seats, Some(opponent)) => {
                format!("against builtin:{opponent} in {} other seats", seats - 1)
            }
            (_, None) => "against itself".to_owned(),
        };
        paragraphs.push(format!("It is a {form}, and played {ticks} {company}."));

        let (fuel, limits) = (trial.seats[0].fuel, ruleset.limits);
        let rows = [
            ("Size in bytes", module.bytes, u64::from(limits.guards.module_mb) << 20),
            ("Fuel at start", fuel.start, limits.bot.fuel_at_start),
            ("Fuel a tick, median", fuel.p50, limits.bot.fuel_per_tick),
            ("Fuel a tick, p99", fuel.p99, limits.bot.fuel_per_tick),
            ("Fuel a tick, most", fuel.max, limits.bot.fuel_per_tick),
        ];
        let row = |(label, used, limit): (&str, u64, u64)| {
            [
                label.to_owned(),
                rounded(used),
                rounded(limit),
                format!("{:.1}%", 100.0 * used as f64 / limit as f64),
            ]
        };
        paragraphs.push(terminal::table(["", ">Used", ">Limit", ">Share"], rows.map(row)));
    }
    paragraphs.extend(check.notes.iter().cloned());
    paragraphs.join("\n\n")
}
