use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use arena_host::{GameInfo, resolve};

use crate::failure::bad_input;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder to write it in [default: this one]
    dir: Option<PathBuf>,
    /// The game
    #[arg(long, value_name = "G", default_value = "orts")]
    game: String,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let game = resolve(&args.game).map_err(|error| bad_input("--game", error))?;
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(|error| anyhow!("cannot get a random seed: {error}"))?;
    let text = template(&game, u128::from_le_bytes(secret));

    let dir = args.dir.unwrap_or_default();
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

fn template(game: &GameInfo, seed: u128) -> String {
    let entry = |bot: &arena_host::Builtin| {
        format!(
            "\n# {1}.\n[[bots]]\nname = \"{0}\"\nsource = \"builtin:{0}\"\n",
            bot.name, bot.summary
        )
    };
    let (bots, extension) = (game.builtins.iter().map(entry).collect::<String>(), game.extension());
    let seats = match game.seats.clone().into_inner() {
        (fewest, most) if fewest == most => String::new(),
        (fewest, most) => format!(
            "\n# Bots in each game, from {fewest} to {most}.\nseats = {}\n",
            game.usual_seats()
        ),
    };
    let (is_wasm, game) = (game.source.is_none(), &game.name);
    if is_wasm {
        format!(
            include_str!("tournament.template.toml"),
            game = game,
            seats = seats,
            seed = seed,
            bots = bots
        )
    } else {
        format!(
            include_str!("hill.template.toml"),
            game = game,
            seed = seed,
            bots = bots,
            extension = extension
        )
    }
}
