use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use arena_host::GameInfo;
use arena_text::grouped;
use serde_json::Value;

use crate::failure::bad_input;
use crate::{setup, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write it in [default: this one]
    dir: Option<PathBuf>,
    /// A built-in game, or the file of a game program
    #[arg(long, value_name = "G", default_value = "orts")]
    game: String,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let game = setup::game(&setup::host("")?, &args.game, None)?;
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot get a random seed: {error}"))?;
    let dir = args.dir.unwrap_or_default();
    let text = template(&game, &name_from(&dir, &game)?, u128::from_le_bytes(secret));

    let path = dir.join("tournament.toml");
    fs::create_dir_all(&dir)
        .map_err(|error| bad_input(dir.display(), format!("cannot make this folder: {error}")))?;
    match File::create_new(&path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            return Err(bad_input(
                path.display(),
                "it exists already; delete it first, or give another folder",
            ));
        }
        file => file
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?,
    }
    let argument =
        if dir.as_os_str().is_empty() { String::new() } else { format!(" {}", path.display()) };
    Ok(terminal::print(format!("Wrote {}. Play it with: arena run{argument}", path.display()))?)
}

/// What a file in `dir` must call `game`.
fn name_from(dir: &Path, game: &GameInfo) -> Result<String> {
    let Some(file) = game.file() else { return Ok(game.argument().to_owned()) };
    if file.holds(dir) {
        let problem =
            "contestants can download all of a game's folder, so write the contest outside it";
        return Err(bad_input(&file.place, problem));
    }
    let (path, dir) = (Path::new(&file.place), Path::new(".").join(dir));
    let (whole, dir) = (std::path::absolute(path)?, std::path::absolute(dir)?);
    let shared = dir.ancestors().position(|it| whole.starts_with(it));
    let shared = shared.filter(|_| path.is_relative() && !dir.iter().any(|it| it == ".."));
    let name = match shared {
        Some(steps) => PathBuf::from_iter(vec![".."; steps])
            .join(PathBuf::from_iter(whole.iter().skip(dir.iter().count() - steps))),
        None => whole,
    };
    let name = name.to_string_lossy().replace('\\', "/");
    // A bare word could be taken for a built-in game.
    Ok(if name.contains(['.', '/']) { name } else { format!("./{name}") })
}

/// The settings that are plain to write, each at its default and turned into a comment.
fn commented_settings(game: &GameInfo) -> String {
    let defaults = game.default_settings();
    let settings = defaults.as_object().into_iter().flatten();
    let is_plain = |(key, value): &(&String, &Value)| {
        key.chars().all(|it| it.is_ascii_alphanumeric() || "_-".contains(it))
            && (value.is_number()
                || value.is_boolean()
                || value.as_str().is_some_and(|it| it.len() < 80 && !it.contains(char::is_control)))
    };
    settings.filter(is_plain).map(|(key, value)| format!("# {key} = {value}\n")).collect()
}

fn template(game: &GameInfo, name: &str, seed: u128) -> String {
    let entry = |(index, bot): (usize, &arena_host::Builtin)| {
        let copy = index / game.house_bots().len();
        let suffix = if copy == 0 { String::new() } else { format!(" {}", copy + 1) };
        format!(
            "\n# {1}.\n[[bots]]\nname = \"{0}{suffix}\"\nsource = \"builtin:{0}\"\n",
            bot.name, bot.summary
        )
    };
    let entries =
        game.house_bots().iter().cycle().take(game.house_bots().len().max(game.usual_seats()));
    let (bots, extension) = (entries.enumerate().map(entry).collect::<String>(), game.extension());
    let seats = match game.seats.clone().into_inner() {
        (fewest, most) if fewest == most => String::new(),
        (fewest, most) => format!(
            "\n# Bots in each game, from {fewest} to {most}.\nseats = {}\n",
            game.usual_seats()
        ),
    };
    if game.source.is_none() {
        format!(
            include_str!("tournament.template.toml"),
            game = Value::from(name),
            fuel_per_tick = grouped(game.limits.fuel_per_tick).replace(',', "_"),
            max_missed_ticks = game.limits.max_missed_ticks,
            memory_mb = game.limits.memory_mb,
            settings = commented_settings(game),
            seats = seats,
            seed = seed,
            bots = bots
        )
    } else {
        format!(
            include_str!("hill.template.toml"),
            game = name,
            seed = seed,
            bots = bots,
            extension = extension
        )
    }
}
