mod import;
mod playing;
mod secrets;
mod status;

use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_server::Whom::Called;
use arena_server::{Destination, Details, Extent, Organiser, Phase, Revealed};
use serde::Serialize;
use serde_json::json;

use crate::{json, setup, terminal};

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
    /// List everyone, with their team, status and extension
    Users,
    /// Add a person, and print their token
    AddUser {
        name: String,
        /// Add an organiser, who sees everyone's files and logs and enters no bot
        #[arg(long)]
        organiser: bool,
        /// Such as a student number. Two people may share a name if each has one
        #[arg(long)]
        id: Option<String>,
        #[arg(long, value_name = "ADDRESS")]
        email: Option<String>,
        /// The team that they join, which is made if it is new
        #[arg(long)]
        team: Option<String>,
        #[arg(long)]
        section: Option<String>,
    },
    /// Add everyone in a CSV roster, print their tokens as CSV, and bring those who exist up to date
    Import(import::Args),
    /// Give a person or a team another name
    Rename {
        /// A name, an id or an email address; `person:` or `team:` before it says which is meant
        name: String,
        new_name: String,
        /// Rename that person's team
        #[arg(long)]
        team: bool,
    },
    /// Put a person, or all of a team, in another team or section
    #[command(group = clap::ArgGroup::new("to").required(true).multiple(true))]
    Move {
        /// A name, an id or an email address; `person:` or `team:` before it says which is meant
        name: String,
        /// It is made if it is new
        #[arg(long, group = "to")]
        team: Option<String>,
        /// Take them out of their team, to play alone
        #[arg(long, group = "to", conflicts_with = "team")]
        alone: bool,
        /// With "", they are in none
        #[arg(long, group = "to")]
        section: Option<String>,
    },
    /// Open sign-up, and print the new invitation code
    Invite {
        /// Close sign-up instead
        #[arg(long)]
        close: bool,
    },
    /// Give a person a new token in place of the old one
    NewToken { name: String },
    /// End a person's token and sessions. Their bots play on
    Revoke { name: String },
    /// Delete a person who has not taken part, or whose team goes on without them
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
        /// Give only this contestant a later deadline. `now` closes their entries, and `none` puts them back on the common deadline
        #[arg(long = "for", value_name = "NAME")]
        contestant: Option<String>,
    },
    /// Play every contestant's active version against the house bots. A rerun plays only what is missing
    Checkpoint(Box<playing::CheckpointArgs>),
    /// After the deadline, play the final. A rerun plays only what is missing
    Final(Box<playing::FinalArgs>),
    /// Make the next meeting of the final's knock-out public
    Reveal {
        /// The rest of its round
        #[arg(long)]
        round: bool,
        /// All of the final, with the secret
        #[arg(long, conflicts_with = "round")]
        all: bool,
    },
    /// Copy the data folder, as it is at one moment, to a new folder
    Backup { dir: PathBuf },
    /// Make the data folder what a backup is. Stop the server first
    Restore { backup: PathBuf },
    /// Write marks.csv and each contestant's source archive to a new folder
    Marks {
        #[arg(default_value = "marks")]
        dir: PathBuf,
        /// Take them from this checkpoint, and not from the final or the ladder
        #[arg(long, value_name = "NAME")]
        checkpoint: Option<String>,
    },
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let organiser = match &args.task {
        // The folder may be too damaged to open.
        Task::Restore { backup } => return restore(&args, backup),
        Task::Import(import) if import.dry_run => return import.rehearse(&args),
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
        Task::AddUser { name, organiser: is_organiser, id, email, team, section } => {
            let [reference, email, team, section] = [id, email, team, section].map(Clone::clone);
            let details = Details { name: name.clone(), reference, email, team, section };
            organiser.add_user(&details, *is_organiser, |it| args.show_token(it))?;
            if *is_organiser { Ok(()) } else { warn_if_closed(&organiser) }
        }
        Task::NewToken { name } => {
            Ok(organiser.new_token(Called(name), |it| args.show_token(it)).map(drop)?)
        }
        Task::Import(import) => import.execute(&args, &organiser),
        Task::Rename { name, new_name, team } => {
            args.report_changes(&organiser, organiser.rename(Called(name), new_name, *team)?)
        }
        Task::Move { name, team, alone, section } => {
            let to = Destination {
                team: team.clone().or(alone.then(String::new)),
                section: section.clone(),
            };
            args.report_changes(&organiser, organiser.change_person(Called(name), None, &to)?)
        }
        Task::Invite { close: false } => Ok(organiser.invite(|it| args.show_code(it)).map(drop)?),
        Task::Invite { close: true } => {
            organiser.close_sign_up()?;
            args.report(&json!({"code": null}), "Sign-up is closed.")
        }
        Task::Revoke { name } => {
            organiser.revoke(Called(name))?;
            done("The token is revoked. `arena admin new-token` gives another.")
        }
        Task::RemoveUser { name } => {
            args.report_changes(&organiser, organiser.remove_user(Called(name))?)
        }
        Task::Disqualify { name, undo } => {
            let (name, advice) =
                (organiser.disqualify(Called(name), !undo)?, advice_on_final(&organiser)?);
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
        Task::Resume => organiser.pause(false).map(|()| done("The games are no longer paused."))?,
        Task::Deadline { when, contestant } => {
            let moved = organiser.set_deadline(when, contestant.as_deref().map(Called))?;
            moved.warning.iter().for_each(terminal::warn);
            let text = match (moved.deadline, &moved.contestant) {
                (None, _) => "There is no deadline.".to_owned(),
                (Some(deadline), None) => format!("The deadline is {deadline:.0}."),
                (Some(deadline), Some(name)) => format!("The deadline of {name} is {deadline:.0}."),
            };
            args.report(&moved, text)
        }
        Task::Checkpoint(checkpoint) => checkpoint.execute(&args, &organiser),
        Task::Final(finale) => finale.execute(&args, &organiser),
        Task::Reveal { round, all } => {
            let extent = match (round, all) {
                (_, true) => Extent::Meetings(u32::MAX),
                (true, _) => Extent::RestOfRound,
                _ => Extent::NextMeeting,
            };
            let so_far @ Revealed { revealed, meetings } = organiser.reveal(extent)?;
            let text = match revealed == meetings {
                true => "All of the final is public, with the secret.".to_owned(),
                false => {
                    format!("The public has {revealed} of the knock-out's {meetings} meetings.")
                }
            };
            args.report(&so_far, text)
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
        Task::Marks { dir, checkpoint } => {
            let (ruleset, _) = organiser.ruleset(&setup::host("")?)?;
            let marks = organiser.export_marks(&ruleset.game, checkpoint.as_deref(), dir)?;
            marks.warnings.iter().for_each(terminal::warn);
            args.report(
                &marks,
                format!("Wrote {}, from the {}.", dir.join("marks.csv").display(), marks.from),
            )
        }
    }
}

/// For a command that adds people.
fn warn_if_closed(organiser: &Organiser) -> Result<()> {
    match organiser.phase()? {
        Phase::Open => {}
        Phase::Closed => terminal::warn(
            "entries have closed, so a newcomer needs an extension to enter a bot; see `arena admin deadline --help`",
        ),
        Phase::Final | Phase::Finished => {
            terminal::warn(
                "entries closed for good when the final began, so a newcomer cannot enter a bot",
            );
        }
    }
    Ok(())
}

fn advice_on_final(organiser: &Organiser) -> Result<&'static str> {
    let advice = organiser.final_state()?.advice();
    Ok(advice.map_or("", |_| " Run `arena admin final` again to apply that to the final."))
}

impl Args {
    fn report_changes(&self, organiser: &Organiser, changes: Vec<String>) -> Result<()> {
        let text = match changes.is_empty() {
            true => "That changes nothing.".to_owned(),
            false => changes.join("\n") + advice_on_final(organiser)?,
        };
        self.report(&json!({"changed": changes}), text)
    }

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
