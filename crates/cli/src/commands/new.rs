use std::path::PathBuf;

use anyhow::Result;
use arena_kits::{KitError, Language};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::client::Client;
use crate::failure::bad_input;
use crate::{setup, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A new or empty folder for the bot
    dir: PathBuf,
    /// The language
    #[arg(long, value_name = "L", ignore_case = true, value_parser = languages())]
    lang: &'static Language,
    /// A built-in game, or the file of a game program
    #[arg(long, value_name = "G", default_value = "orts")]
    game: String,
    /// Take the game from the contest at this address
    #[arg(long, value_name = "URL", conflicts_with = "game")]
    server: Option<String>,
}

fn languages() -> impl TypedValueParser<Value = &'static Language> {
    let names = Language::ALL
        .iter()
        .map(|language| PossibleValue::new(language.name).aliases(language.aliases));
    PossibleValuesParser::new(names).try_map(|name| Language::named(&name).ok_or("not a language"))
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let host = setup::host("")?;
    let (game, flag) = match args.server.as_deref().map(Client::new).transpose()? {
        Some(client) => {
            (client.game_of(&host, &client.contest()?)?, format!("--server {}", client.url))
        }
        None => {
            let game = setup::game(&host, &args.game, None)?;
            let flag = format!("--game {}", terminal::quoted(game.argument()));
            (game, flag)
        }
    };
    if let Some(source) = &game.source {
        let problem = format!(
            "its entries need no kit: write a .{} file, and try it with `arena check`",
            source.extension
        );
        return Err(bad_input(&game.name, problem));
    }
    args.lang.create(&args.dir, &game.name, &game.starters).map_err(blame)?;
    let rival = game.sparring_bot();
    let (dir, rival) = (args.dir.display(), &rival.name);
    let opponents = format!(" builtin:{rival}").repeat(game.usual_seats() - 1);
    let (build, bot) = match args.lang.name {
        "python" => (String::new(), args.dir.clone()),
        _ => (format!("  arena build {dir}\n"), args.dir.join(arena_kits::OUTPUT)),
    };
    Ok(terminal::print(format!(
        "Wrote a bot for {}. Its strategy is in {}. Next:\n\n{build}  arena play {}{opponents} {flag}",
        game.name,
        args.dir.join(args.lang.entry_point).display(),
        bot.display(),
    ))?)
}

/// A wrong folder is bad input; a failing or missing toolchain is not.
pub(super) fn blame(error: KitError) -> anyhow::Error {
    match error {
        KitError::Folder { dir, problem } => bad_input(dir.display(), problem),
        error => error.into(),
    }
}
