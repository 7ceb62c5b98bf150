//! `arena game`: the commands for the author of a game.

mod check;

use std::path::PathBuf;

use anyhow::Result;
use arena_kits::{GAME_OUTPUT, GameKit, Language};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::new::blame;
use crate::terminal::{self, quoted};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Write a small, complete game to start from
    New {
        /// A new or empty folder for the game
        dir: PathBuf,
        /// The language
        #[arg(long, value_name = "L", ignore_case = true, value_parser = kits())]
        lang: &'static GameKit,
    },
    /// Play a game many times with idle, random, crashing and nonsense bots, and explain each failure
    Check(check::Args),
}

fn kits() -> impl TypedValueParser<Value = &'static GameKit> {
    let languages = GameKit::ALL.iter().filter_map(|kit| Language::named(kit.name));
    let names =
        languages.map(|language| PossibleValue::new(language.name).aliases(language.aliases));
    PossibleValuesParser::new(names).try_map(|name| GameKit::named(&name).ok_or("not a language"))
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let (dir, kit) = match args {
        Args::New { dir, lang } => (dir, lang),
        Args::Check(args) => return check::execute(args),
    };
    kit.create(&dir).map_err(blame)?;
    let source = dir.join(kit.entry_point);
    let (build, game) = match kit.name {
        "python" => (String::new(), dir.clone()),
        _ => (format!("  arena build {}\n", quoted(&dir.to_string_lossy())), dir.join(GAME_OUTPUT)),
    };
    let game = quoted(&game.to_string_lossy());
    Ok(terminal::print(format!(
        "Wrote the game Nim. Its rules are in {}. Next:\n\n{build}  arena game check {game}\n  \
         arena play builtin:random builtin:random --game {game} --view",
        source.display()
    ))?)
}
