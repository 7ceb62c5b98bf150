use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use arena_host::Crew;
use arena_host::report::RunJson;
use arena_player::printable;
use arena_server::{Credentials, FinalReport, Newcomer, Organiser, Overview, Participant, Phase};
use arena_tournament::export;
use indicatif::ProgressBar;
use serde::Serialize;
use serde_json::json;

use crate::cluster::{self, ClusterArgs};
use crate::failure::bad_input;
use crate::setup::{self, JobsArg};
use crate::terminal::{self, counted};
use crate::{json, leaderboard};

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
        #[command(flatten)]
        jobs: JobsArg,
        #[command(flatten)]
        cluster: Box<ClusterArgs>,
    },
    /// Copy the data folder, as it is at one moment, to a new folder
    Backup { dir: PathBuf },
    /// Write marks.csv and each contestant's source archive to a new folder
    Marks {
        #[arg(default_value = "marks")]
        dir: PathBuf,
    },
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let organiser = match args.task {
        Task::AddUser { .. } | Task::Import { .. } | Task::Invite { .. } => {
            Organiser::open(&args.data).or_else(|_| {
                let organiser = Organiser::create(&args.data)?;
                eprintln!("Created the data folder {}.", args.data.display());
                anyhow::Ok(organiser)
            })?
        }
        _ => Organiser::open(&args.data)?,
    };
    let done = |text: &str| args.report(&json!({}), text);
    match &args.task {
        Task::Status => {
            let overview = organiser.overview()?;
            args.report(&overview, status(&overview))
        }
        Task::Users => {
            let users = organiser.overview()?.users;
            args.report(&json!({"users": users}), user_table(&users))
        }
        Task::AddUser { name, organiser: is_organiser } => {
            args.report_token(&organiser.add_user(name, *is_organiser)?)
        }
        Task::NewToken { name } => args.report_token(&organiser.new_token(name)?),
        Task::Import { roster, out } => import(&args, &organiser, roster, out.as_deref()),
        Task::Invite { close } => {
            let code = organiser.invite(!close)?;
            let text = code.as_ref().map_or("Sign-up is closed.".to_owned(), |it| {
                format!("Sign-up is open with the code {it}")
            });
            args.report(&json!({"code": code}), text)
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
            let has_final = organiser.overview()?.phase == Phase::Finished;
            let advice = if has_final {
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
        Task::Final { skip_suspended, jobs, cluster } => {
            let (contest, seats) = organiser.contest()?;
            jobs.apply(&contest, seats)?;
            let id_file = args.data.join(format!("final-{}", cluster::ID_FILE));
            let progress = terminal::idle_progress("bouts");
            cluster.connect()?.with_crew(&id_file, cluster::beside(&progress), |crew| {
                play_final(&args, &organiser, &*crew, *skip_suspended, &progress)
            })
        }
        Task::Backup { dir } => {
            organiser.back_up(dir)?;
            done(&format!("Backed up to {0}. To restore it: arena serve --data {0}", dir.display()))
        }
        Task::Marks { dir } => {
            let basis = if organiser.export_marks(dir)? { "final" } else { "ladder" };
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

    fn report_token(&self, credentials: &Credentials) -> Result<()> {
        let Credentials { name, token } = credentials;
        self.report(credentials, format!("The token of {name}, which is not shown again:\n{token}"))
    }
}

fn import(args: &Args, organiser: &Organiser, roster: &Path, out: Option<&Path>) -> Result<()> {
    // First, since a token that cannot be written is lost.
    let create = |path: &Path| {
        File::create_new(path)
            .map_err(|error| bad_input(path.display(), format!("{error}; give a new file")))
    };
    let file = out.map(create).transpose()?;
    let imported = organiser.import(roster).inspect_err(|_| _ = out.map(fs::remove_file))?;
    let row = |Newcomer { credentials, reference }: &Newcomer| {
        let [name, reference] =
            [&credentials.name, reference.as_deref().unwrap_or_default()].map(export::text);
        vec![name, reference, credentials.token.clone()]
    };
    let csv = export::write(
        ["name", "reference", "token"].map(String::from).into(),
        imported.added.iter().map(row),
    );
    match file {
        // Without the mark, Excel garbles accents.
        Some(mut file) => file.write_all(&["\u{feff}".as_bytes(), &csv].concat())?,
        None if !args.json => io::stdout().write_all(&csv)?,
        None => {}
    }
    if args.json {
        return Ok(json::print(&imported)?);
    }
    imported.notes.iter().for_each(|note| eprintln!("warning: {}", printable(note)));
    let (added, existing) = (counted(imported.added.len(), "contestant"), imported.existing.len());
    eprintln!("Added {added}; {existing} had an account already. The tokens are not shown again.");
    Ok(())
}

fn play_final(
    args: &Args,
    organiser: &Organiser,
    crew: &dyn Crew,
    skip_suspended: bool,
    progress: &ProgressBar,
) -> Result<()> {
    let host =
        setup::host("Interrupted. Finished bouts are saved; run the same command to go on.")?;
    let report = organiser.play_final(&host, crew, skip_suspended, |bouts, total| {
        progress.set_length(total as u64);
        progress.inc(bouts as u64);
    });
    progress.finish_and_clear();
    let FinalReport { manifest, results, unplayed, folder } = report?;
    args.report(
        &RunJson::new(&manifest, &results),
        leaderboard::describe(&manifest, &results, &folder),
    )?;
    if !unplayed.is_empty() {
        bail!(
            "{}\nRun the final again to try those bouts, or first disqualify that contestant.",
            leaderboard::describe_unplayed(&unplayed, &results.names)
        );
    }
    Ok(())
}

fn status(overview: &Overview) -> String {
    let playing = overview.users.iter().filter(|it| it.status == "playing").count();
    let yes_or_no = |flag| if flag { "yes" } else { "no" }.to_owned();
    let rows = [
        ("Deadline", overview.deadline.map_or("none".to_owned(), |it| format!("{it:.0}"))),
        ("Paused", yes_or_no(overview.paused)),
        ("Sign-up open", yes_or_no(overview.sign_up_open)),
        ("Users", format!("{}, of whom {playing} playing", overview.users.len())),
        ("Being checked", overview.pending.to_string()),
        ("Games played", overview.games_played.to_string()),
        (
            "Secret's hash",
            overview.commitment.clone().unwrap_or("none until a server has run".to_owned()),
        ),
    ];
    let phase = format!("{:?}", overview.phase).to_lowercase();
    let mut text =
        terminal::table(["Phase", &phase], rows.map(|(label, value)| [label.to_owned(), value]));
    for it in &overview.suspended {
        text += &format!(
            "\n\nSubmission {}, version {} of {}, is suspended: {}",
            it.submission, it.version, it.name, it.reason
        );
    }
    text
}

fn user_table(users: &[Participant]) -> String {
    let row = |it: &Participant| {
        let active: Vec<String> = it.active_versions.iter().map(u32::to_string).collect();
        [
            it.name.clone(),
            it.reference.clone().unwrap_or_default(),
            it.status.to_owned(),
            it.uploads.to_string(),
            active.join(", "),
        ]
    };
    terminal::table(
        ["Name", "Reference", "Status", ">Uploads", "Active versions"],
        users.iter().map(row),
    )
}
