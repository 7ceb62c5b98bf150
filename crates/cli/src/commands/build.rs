use std::path::PathBuf;

use anyhow::Result;

use super::new::blame;
use crate::terminal::{self, rounded};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder of a bot or of a game
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let module = arena_kits::build(&args.dir).map_err(blame)?;
    Ok(terminal::print(format!(
        "Built {} ({}B).",
        module.display(),
        rounded(module.metadata()?.len())
    ))?)
}
