use anyhow::Result;

use crate::{setup, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to describe
    subject: Subject,
    /// A built-in game, or the file of a game program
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
    let schemas = setup::game(&setup::host("")?, &args.game, None)?.schemas();
    let schema = match args.subject {
        Subject::Message => schemas.message,
        Subject::Answer => schemas.answer,
        Subject::Tournament => schemas.tournament,
    };
    Ok(terminal::print(serde_json::to_string_pretty(&schema)?)?)
}
