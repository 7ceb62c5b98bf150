mod secrets;
mod status;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use arena_host::{Executor, Host};
use arena_runner::RoundReport;
use arena_runner::report::RunJson;
use arena_server::{FinalOptions, FinalReport, Organiser};
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;

use crate::cluster::{self, ClusterArgs};
use crate::setup::{self, JobsArg};
use crate::{json, leaderboard, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The server's data folder
    #[arg(long, global = true, value_name = "DIR", default_value = "data", env = "ARENA_DATA")]
    data: PathBuf,
    /// Print one JSON document
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    task: Task,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Show the phase, the deadline and what needs attention
    Status,
    /// List the users
    Users,
    /// Add a contestant, and print their token
    AddUser {
        name: String,
        /// Add an organiser, who sees everyone's files and logs and enters no bot
        #[arg(long)]
        organiser: bool,
    },
    /// Add everyone in a CSV roster, and print their tokens as CSV
    Import {
        roster: PathBuf,
        /// Write the tokens to this new file instead
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Open sign-up, and print the new invitation code
    Invite {
        /// Close sign-up instead
        #[arg(long)]
        close: bool,
    },
    /// Give a user a new token in place of the old one
    NewToken { name: String },
    /// End a user's token and sessions. Their bots play on
    Revoke { name: String },
    /// Delete an account that has no upload and no number
    RemoveUser { name: String },
    /// Take a contestant's bots out of the ladder and the final, and refuse their uploads
    Disqualify {
        name: String,
        /// Let them back in
        #[arg(long)]
        undo: bool,
    },
    /// Check a suspended version again, so that it can play
    Reinstate { submission: u32 },
    /// Stop starting games. Uploads are still taken
    Pause,
    /// Start games again
    Resume,
    /// Move the deadline
    Deadline {
        /// Such as 2027-03-01T17:00:00+01:00, or `now`, or `none`
        when: String,
        /// Give only this contestant more time. With `none`, take that away
        #[arg(long = "for", value_name = "NAME")]
        contestant: Option<String>,
    },
    /// After the deadline, play the final and reveal the secret. A rerun plays only what is missing
    Final {
        /// Leave out the entries that are suspended
        #[arg(long)]
        skip_suspended: bool,
        /// What the value that the contest's `public_value` describes turned out to be
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        public_value: Option<String>,
        #[command(flatten)]
        jobs: JobsArg,
        #[command(flatten)]
        cluster: Box<ClusterArgs>,
    },
    /// Copy the data folder, as it is at one moment, to a new folder
    Backup { dir: PathBuf },
    /// Make the data folder what a backup is. Stop the server first
    Restore { backup: PathBuf },
    /// Write marks.csv and each contestant's source archive to a new folder
    Marks {
        #[arg(default_value = "marks")]
        dir: PathBuf,
    },
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let organiser = match &args.task {
        // The folder may be too damaged to open.
        Task::Restore { backup } => return restore(&args, backup),
        Task::AddUser { .. } | Task::Import { .. } | Task::Invite { .. } => {
            Organiser::open(&args.data).or_else(|_| {
                let organiser = Organiser::create(&args.data)?;
                terminal::tell(format_args!("Created the data folder {}.", args.data.display()));
                anyhow::Ok(organiser)
            })?
        }
        _ => Organiser::open(&args.data)?,
    };
    let done = |text: &str| args.report(&json!({}), text);
    match &args.task {
        Task::Status => {
            let overview = organiser.overview()?;
            args.report(&overview, status::describe(&overview))
        }
        Task::Users => {
            let users = organiser.overview()?.users;
            args.report(&json!({"users": users}), status::user_table(&users))
        }
        Task::AddUser { name, organiser: is_organiser } => {
            Ok(organiser.add_user(name, *is_organiser, |it| args.show_token(it)).map(drop)?)
        }
        Task::NewToken { name } => {
            Ok(organiser.new_token(name, |it| args.show_token(it)).map(drop)?)
        }
        Task::Import { roster, out } => args.import(&organiser, roster, out.as_deref()),
        Task::Invite { close: false } => Ok(organiser.invite(|it| args.show_code(it)).map(drop)?),
        Task::Invite { close: true } => {
            organiser.close_sign_up()?;
            args.report(&json!({"code": null}), "Sign-up is closed.")
        }
        Task::Revoke { name } => {
            organiser.revoke(name)?;
            done("The token is revoked. `arena admin new-token` gives another.")
        }
        Task::RemoveUser { name } => {
            organiser.remove_user(name).map(|()| done("The account is deleted."))?
        }
        Task::Disqualify { name, undo } => {
            organiser.disqualify(name, !undo)?;
            let advice = if organiser.overview()?.final_state.advice().is_some() {
                " Run `arena admin final` again to apply that to the final."
            } else {
                ""
            };
            done(&format!(
                "{name} is {}disqualified.{advice}",
                if *undo { "no longer " } else { "" }
            ))
        }
        Task::Reinstate { submission } => {
            organiser.reinstate(*submission)?;
            done("It will be checked again, and plays if it is accepted and active.")
        }
        Task::Pause => organiser.pause(true).map(|()| done("The games are paused."))?,
        Task::Resume => organiser.pause(false).map(|()| done("The games go on."))?,
        Task::Deadline { when, contestant } => {
            let deadline = organiser.set_deadline(when, contestant.as_deref())?;
            let text = deadline.map_or("There is no deadline.".to_owned(), |it| {
                format!(
                    "{} deadline is {it:.0}.",
                    if contestant.is_some() { "Their" } else { "The" }
                )
            });
            args.report(&json!({"deadline": deadline}), text)
        }
        Task::Final { skip_suspended, public_value, jobs, cluster } => {
            let options = FinalOptions {
                skip_suspended: *skip_suspended,
                public_value: public_value.as_deref(),
            };
            let host = setup::host(
                "Interrupted. Finished bouts are saved; run the same command to go on.",
            )?;
            let (ruleset, seats) = organiser.ruleset(&host)?;
            jobs.apply(&ruleset, seats)?;
            let id_file = args.data.join(format!("final-{}", cluster::ID_FILE));
            let progress = terminal::idle_progress("bouts");
            cluster.connect()?.with_executor(&id_file, cluster::beside(&progress), |executor| {
                play_final(&args, &organiser, &host, &*executor, options, &progress)
            })
        }
        Task::Backup { dir } => {
            let file = organiser.back_up(dir)?;
            if file.is_none() {
                terminal::warn(
                    "the backup lacks the contest's file, since no server of this release has read it",
                );
            }
            let text =
                format!("Backed up to {0}. To restore it: arena admin restore {0}", dir.display());
            args.report(&json!({"file": file}), text)
        }
        Task::Restore { .. } => unreachable!("it needs no open folder"),
        Task::Marks { dir } => {
            let basis =
                if organiser.export_marks(&setup::host("")?, dir)? { "final" } else { "ladder" };
            if basis == "ladder" && organiser.overview()?.game_errors.is_some() {
                terminal::warn(
                    "the game broke down in some bouts, so these marks may mislead; `arena admin status` says more",
                );
            }
            args.report(
                &json!({"from": basis}),
                format!("Wrote {}, from the {basis}.", dir.join("marks.csv").display()),
            )
        }
    }
}

impl Args {
    fn report(&self, document: &impl Serialize, text: impl AsRef<str>) -> Result<()> {
        Ok(if self.json { json::print(document) } else { terminal::print(text) }?)
    }
}

fn restore(args: &Args, backup: &Path) -> Result<()> {
    let replaced = Organiser::restore(&args.data, backup)?;
    let mut text = format!("Restored {} from {}.", args.data.display(), backup.display());
    text.extend(replaced.iter().map(|it| {
        format!(" What it held is now in {}; delete that once all is well.", it.display())
    }));
    args.report(&json!({"replaced": replaced}), text)
}

fn play_final(
    args: &Args,
    organiser: &Organiser,
    host: &Host,
    executor: &dyn Executor,
    options: FinalOptions,
    progress: &ProgressBar,
) -> Result<()> {
    let report = organiser.play_final(host, executor, options, |bouts, total| {
        progress.set_length(total as u64);
        progress.inc(bouts as u64);
    });
    progress.finish_and_clear();
    let FinalReport { round: RoundReport { manifest, results, unplayed }, folder } = report?;
    args.report(
        &RunJson::new(&manifest, &results),
        leaderboard::describe(&manifest, &results, &folder),
    )?;
    if !unplayed.is_empty() {
        let advice = match unplayed.iter().any(|it| it.is_game_error) {
            true => {
                "Mend the game's file, start the server with it, and run the final again. Keep its seats and the values of its settings. The rules page will say that the game was mended."
            }
            false => {
                "Run the final again to try those bouts. An entry that the host could not run is now suspended."
            }
        };
        bail!("{}\n{advice}", leaderboard::describe_unplayed(&unplayed, &results.names));
    }
    Ok(())
}
