use anyhow::Result;
use arena_runner::Comparison;

use crate::duels::{self, OutArg};
use crate::interruption::SoFar;
use crate::setup::{JobsArg, RulesetArgs};
use crate::verdict::{TestArgs, TestState};
use crate::{json, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot that may be stronger
    new: String,
    /// The bot to measure it against
    old: String,
    #[command(flatten)]
    test: TestArgs,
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
    let test = args.test.read()?;
    let (so_far, host) = SoFar::with_host()?;
    let (config, ruleset) = args.ruleset.load(&host, &args.new)?;
    args.jobs.apply(&ruleset, ruleset.game.usual_seats())?;
    let mut duels = duels::admit(&host, &config, ruleset, [&args.new, &args.old])?;
    args.out.apply(&host, &mut duels)?;

    let (bots, as_json) = ([args.new, args.old], args.json);
    let on_batch = |record| {
        let (verdict, bots) = (TestState::so_far(test, record), bots.clone());
        so_far.progress.set_message(verdict.evidence());
        so_far.set(move || print(verdict, &bots, Vec::new(), as_json));
    };
    let comparison = duels.compare(&config, &test, args.test.max_bouts, on_batch);
    so_far.take();
    let Comparison { seed, bouts, record, decision } = comparison?;

    let lost = bouts.iter().find(|bout| bout.verdict.winner() == Some(1)).map(|lost| {
        let position = lost.fixture.position;
        format!("To watch a bout that it lost, give `arena play` the bots in either order, and: --seed {seed} --position {position} --view")
    });
    let notes =
        lost.into_iter().chain(args.out.note()).chain(duels::fault_notes(&duels.names, &bouts));
    print(
        TestState { test, record, decision, is_interrupted: false },
        &bots,
        notes.collect(),
        as_json,
    )
}

fn print(
    verdict: TestState,
    [new, old]: &[String; 2],
    mut notes: Vec<String>,
    as_json: bool,
) -> Result<()> {
    if as_json {
        return Ok(json::print(&verdict.to_json())?);
    }
    notes.insert(0, verdict.in_words([new, old], "bout"));
    Ok(terminal::print(notes.join("\n\n"))?)
}
