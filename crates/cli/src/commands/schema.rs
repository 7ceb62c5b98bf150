use anyhow::Result;
use arena_host::resolve;

use crate::failure::bad_input;
use crate::terminal;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to describe
    subject: Subject,
    /// The game
    #[arg(long, value_name = "G", default_value = "orts")]
    game: String,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Subject {
    /// A line from the host
    Message,
    /// A line from a bot
    Answer,
    /// tournament.toml
    Tournament,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let schemas = (resolve(&args.game).map_err(|error| bad_input("--game", error))?.schemas)();
    let schema = match args.subject {
        Subject::Message => schemas.message,
        Subject::Answer => schemas.answer,
        Subject::Tournament => schemas.tournament,
    };
    Ok(terminal::print(serde_json::to_string_pretty(&schema)?)?)
}
