use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use arena_host::{Source, built_in_game, bundle_extension, read_script};
use arena_tournament::config::Guards;
use serde_json::{Value, json};
use ureq::unversioned::multipart::{Form, Part};

use crate::client::{Client, Declined};
use crate::failure::{Failed, bad_input};
use crate::terminal::{self, hanging};
use crate::{json, setup};

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// How long the server may be away, as for a restart, while the verdict is awaited.
const OUTAGE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .wasm, .wat, .py or .red file, a folder that holds bot.py, or builtin:NAME
    bot: String,
    /// The contest's address
    #[arg(long, value_name = "URL", env = "ARENA_SERVER")]
    server: String,
    /// An archive of the bot's source, which only you and the organiser can see
    #[arg(long, value_name = "FILE")]
    source: Option<PathBuf>,
    /// What to call the entry on a DynaHill [default: the name in its source, or yours]
    #[arg(long)]
    name: Option<String>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let client = Client::new(&args.server)?;
    let (verdict, is_open_source) = match submit(&args, &client) {
        Ok(outcome) => outcome,
        Err(error) => {
            (json!({"status": "refused", "reason": error.downcast::<Declined>()?.reason}), false)
        }
    };
    if args.json {
        json::print(&verdict)?;
    } else {
        terminal::print(describe(&args.bot, &verdict, &client.url, is_open_source))?;
    }
    if verdict["status"] == "accepted" { Ok(()) } else { Err(Failed.into()) }
}

/// Gives the submission, and whether the game makes its entries public.
fn submit(args: &Args, client: &Client) -> Result<(Value, bool)> {
    if client.token.is_none() {
        return Err(bad_input(
            "ARENA_TOKEN",
            "it is not set; set it to the token that you were given",
        ));
    }
    let (source, params) = setup::source(&args.bot)?;
    if !params.is_empty() {
        return Err(bad_input(
            source,
            "an upload has no parameters; make those values the defaults in its code",
        ));
    } else if !source.is_sandboxed() {
        return Err(bad_input(source, "a server runs nothing outside the sandbox; give a file"));
    }
    let contest = client.contest()?;
    let bot = match &source {
        Source::File(dir) if dir.is_dir() && source.is_script() => {
            let bundle =
                read_script(dir, contest.module_mb().unwrap_or(Guards::default().module_mb));
            let bundle = bundle.map_err(|problem| bad_input(&source, problem))?;
            let name = format!("bot.{}", bundle_extension(&bundle));
            Some(Part::owned_reader(Cursor::new(bundle)).file_name(&name))
        }
        Source::File(path) => Some(open(path)?),
        _ => {
            let game = client.game_of(&setup::host("")?, &contest)?;
            game.builtin(&source.default_name())
                .map(|it| Part::owned_reader(Cursor::new(it.module.clone())))
        }
    };
    let bot =
        bot.ok_or_else(|| bad_input(&source, "the contest's game has no such built-in bot"))?;
    let mut form = Form::new().part("bot", bot);
    if let Some(archive) = &args.source {
        form = form.part("source", open(archive)?);
    }
    if let Some(name) = &args.name {
        form = form.text("name", name);
    }
    let submission = await_verdict(client, client.upload(form)?)?;
    Ok((submission, built_in_game(contest.game_name()).is_ok_and(|it| it.source.is_some())))
}

fn open<'a>(path: &Path) -> Result<Part<'a>> {
    let unreadable = |error| bad_input(path.display(), format!("cannot read it: {error}"));
    if !fs::metadata(path).map_err(unreadable)?.is_file() {
        return Err(bad_input(path.display(), "it is not a file"));
    }
    // The server keeps only the extension, and quotes or accents would need escaping.
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .replace(|it: char| !it.is_ascii_alphanumeric() && it != '.', "_");
    Ok(Part::file(path).map_err(unreadable)?.file_name(&name))
}

fn await_verdict(client: &Client, mut submission: Value) -> Result<Value> {
    let (spinner, mut last_heard) =
        (terminal::spinner().with_message("received; being checked"), Instant::now());
    while submission["status"] == "pending" {
        spinner.tick();
        sleep(POLL_INTERVAL);
        match client.get(&format!("submissions/{}", submission["id"])) {
            Ok(current) => (submission, last_heard) = (current, Instant::now()),
            Err(error) if error.is::<Declined>() || last_heard.elapsed() > OUTAGE => {
                return Err(anyhow::anyhow!("{error}")).context(
                    "the upload was received, but its verdict is not known; your page will show it",
                );
            }
            Err(_) => {}
        }
    }
    Ok(submission)
}

fn describe(bot: &str, verdict: &Value, url: &str, is_open_source: bool) -> String {
    let text = |key: &str| verdict[key].as_str().unwrap_or_default();
    let mut paragraphs = vec![match text("status") {
        "accepted" if verdict["active"] == true => {
            format!(
                "{bot} is accepted as version {}, and plays as {}. Follow it at {url}/me",
                verdict["version"],
                text("name")
            )
        }
        "accepted" => format!(
            "{bot} is accepted as version {}, but a later choice of yours stands.",
            verdict["version"]
        ),
        status => format!("{bot} is {status}: {}", hanging(text("reason"))),
    }];
    if is_open_source && text("status") == "accepted" {
        paragraphs
            .push("Replays hold its assembled code, so it is public once it plays.".to_owned());
    }
    paragraphs.extend(
        verdict["notes"]
            .as_array()
            .into_iter()
            .flatten()
            .flat_map(Value::as_str)
            .map(str::to_owned),
    );
    paragraphs.join("\n\n")
}
