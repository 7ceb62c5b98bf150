//! The tasks that play games: a checkpoint and the final.

use anyhow::{Result, bail};
use arena_runner::RoundReport;
use arena_runner::report::RunJson;
use arena_server::{
    CheckpointOptions, CheckpointReport, FinalOptions, FinalReport, Organiser, PlayContext,
};
use arena_store::data::Progress;
use std::path::Path;

use super::Args;
use crate::cluster::{self, ClusterArgs};
use crate::setup::{self, JobsArg};
use crate::{leaderboard, terminal};

#[derive(clap::Args)]
pub(super) struct CheckpointArgs {
    /// Letters, digits and -_. such as week-1
    name: String,
    /// House bots by name, or builtin:NAME [default: every house bot]
    #[arg(long, value_name = "HOUSE_BOT", num_args = 1..)]
    against: Vec<String>,
    /// How many bouts each plays against each of those [default: the contest's `positions`]
    #[arg(long, value_name = "N")]
    positions: Option<u32>,
    /// For a checkpoint that has been taken: take the versions that are active now instead
    #[arg(long)]
    update: bool,
    /// Do that for this contestant only
    #[arg(long = "for", value_name = "NAME", requires = "update")]
    contestant: Option<String>,
    #[command(flatten)]
    machines: Machines,
}

#[derive(clap::Args)]
pub(super) struct FinalArgs {
    /// Leave out the entries that are suspended
    #[arg(long)]
    skip_suspended: bool,
    /// What the value that the contest's `public_value` describes turned out to be
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    public_value: Option<String>,
    #[command(flatten)]
    machines: Machines,
}

#[derive(clap::Args)]
struct Machines {
    #[command(flatten)]
    jobs: JobsArg,
    #[command(flatten)]
    cluster: ClusterArgs,
}

impl CheckpointArgs {
    pub(super) fn execute(&self, args: &Args, organiser: &Organiser) -> Result<()> {
        let options = CheckpointOptions {
            name: self.name.clone(),
            against: self.against.clone(),
            positions: self.positions,
            update: self.update,
            update_for: self.contestant.clone(),
        };
        let CheckpointReport { round, folder, repeats } =
            self.machines.play(args, organiser, "checkpoint", |context| {
                let pending = organiser
                    .prepare_checkpoint(&organiser.ruleset(context.host)?.0.game, options)?;
                Ok(organiser.play_checkpoint(pending, context)?)
            })?;
        if let Some(taken) = repeats {
            terminal::tell(format_args!(
                "This checkpoint keeps the versions that it took at {taken:.0}. To take those that are active now, add --update."
            ));
        }
        report(
            args,
            &round,
            &folder,
            "Run the checkpoint again to try those bouts. A version that the host could not run is now suspended, and is left out.",
        )
    }
}

impl FinalArgs {
    pub(super) fn execute(&self, args: &Args, organiser: &Organiser) -> Result<()> {
        let options = FinalOptions {
            skip_suspended: self.skip_suspended,
            public_value: self.public_value.as_deref(),
        };
        let FinalReport { round, folder, revealed } =
            self.machines.play(args, organiser, "final", |context| {
                Ok(organiser.play_final(options, context)?)
            })?;
        let advice = match round.unplayed.iter().any(|it| it.is_game_error) {
            true => {
                "Mend the game's file, start the server with it, and run the final again. Keep its seats and the values of its settings. The rules page will say that the game was mended."
            }
            false => {
                "Run the final again to try those bouts. An entry that the host could not run is now suspended."
            }
        };
        report(args, &round, &folder, advice)?;
        if let Some(count) = revealed {
            terminal::tell(format_args!(
                "The public has {} of the knock-out. Reveal the rest on the server's page /show, signed in as an organiser, or with `arena admin reveal`.",
                terminal::counted(count as usize, "meeting")
            ));
        }
        Ok(())
    }
}

impl Machines {
    /// `task` tells this job from the others of the data folder on a cluster.
    fn play<T>(
        &self,
        args: &Args,
        organiser: &Organiser,
        task: &str,
        play: impl FnOnce(PlayContext) -> Result<T>,
    ) -> Result<T> {
        let host =
            setup::host("Interrupted. Finished bouts are saved; run the same command to go on.")?;
        let (ruleset, seats) = organiser.ruleset(&host)?;
        self.jobs.apply(&ruleset, seats)?;
        let (id_file, bar) = (
            args.data.join(format!("{task}-{}", cluster::ID_FILE)),
            terminal::idle_progress("bouts"),
        );
        let on_progress = |it: &Progress| {
            bar.set_length(it.bouts as u64);
            bar.set_position(it.bouts_played as u64);
            bar.set_message(format!(" in {}", it.part));
        };
        self.cluster.connect()?.with_executor(&id_file, cluster::beside(&bar), |executor| {
            let outcome =
                play(PlayContext { host: &host, executor: &*executor, on_progress: &on_progress });
            bar.finish_and_clear();
            outcome
        })
    }
}

/// `advice` is for when some bouts could not be played.
fn report(args: &Args, round: &RoundReport, folder: &Path, advice: &str) -> Result<()> {
    let RoundReport { manifest, results, unplayed } = round;
    args.report(
        &RunJson::new(manifest, results),
        leaderboard::describe(manifest, results, folder),
    )?;
    if !unplayed.is_empty() {
        bail!("{}\n{advice}", leaderboard::describe_unplayed(unplayed, &results.names));
    }
    Ok(())
}
