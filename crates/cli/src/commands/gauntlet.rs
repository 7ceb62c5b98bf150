use anyhow::Result;
use arena_runner::report::BoutJson;
use arena_tournament::Record;
use serde_json::json;

use crate::duels::{self, OutArg};
use crate::json;
use crate::setup::{self, JobsArg, RulesetArgs};
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot to score
    bot: String,
    /// The field
    #[arg(long, value_name = "BOT", required = true, num_args = 1..)]
    against: Vec<String>,
    /// Bouts against each opponent [default: as the tournament file's, which is 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    positions: Option<u32>,
    #[command(flatten)]
    out: OutArg,
    #[command(flatten)]
    ruleset: RulesetArgs,
    #[command(flatten)]
    jobs: JobsArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let host = setup::host("")?;
    let (config, ruleset) = args.ruleset.load(&host, &args.bot)?;
    args.jobs.apply(&ruleset, ruleset.game.usual_seats())?;
    let mut duels =
        duels::admit(&host, &config, ruleset, [&args.bot].into_iter().chain(&args.against))?;
    args.out.apply(&host, &mut duels)?;
    let positions = args.positions.unwrap_or(config.positions);
    let progress = terminal::progress(args.against.len() * positions as usize, "bouts");
    let bouts = duels.gauntlet(positions, || progress.inc(1));
    progress.finish_and_clear();
    let bouts = bouts?;

    let (mut total, mut records) = (Record::default(), vec![Record::default(); args.against.len()]);
    for bout in &bouts {
        total.add(bout);
        records[bout.fixture.entrants[1] - 1].add(bout);
    }
    let lines = duels.names[1..].iter().zip(records);
    if args.json {
        let line = |name: &String, record: Record| json!({"name": name, "points": record.points(), "wins": record.wins, "ties": record.ties, "losses": record.losses});
        return Ok(json::print(&json!({
            "total": line(&duels.names[0], total),
            "opponents": lines.map(|(name, record)| line(name, record)).collect::<Vec<_>>(),
            "bouts": bouts.iter().map(|bout| BoutJson::new(bout, &duels.names, None)).collect::<Vec<_>>(),
        }))?);
    }
    let row = |(name, record): (&String, Record)| {
        let points = f64::from(record.points());
        let [wins, ties, losses] =
            [record.wins, record.ties, record.losses].map(|count| count.to_string());
        [
            name.clone(),
            format!("{points:.1}"),
            wins,
            ties,
            losses,
            format!("{:.0}%", 100.0 * points / f64::from(record.bouts())),
        ]
    };
    let (heading, all) = (format!("{} against", duels.names[0]), "all".to_owned());
    let table = terminal::table(
        [&*heading, ">Points", ">Won", ">Tied", ">Lost", ">Share"],
        lines.chain([(&all, total)]).map(row),
    );
    Ok(terminal::print(
        [table]
            .into_iter()
            .chain(args.out.note())
            .chain(duels::fault_notes(&duels.names, &bouts))
            .collect::<Vec<_>>()
            .join("\n\n"),
    )?)
}
