use std::path::PathBuf;

use anyhow::Result;
use arena_kits::Language;

use super::new::blame;
use crate::terminal::{self, rounded};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The bot's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    let module =
        Language::of(&args.dir).and_then(|language| language.build(&args.dir)).map_err(blame)?;
    Ok(terminal::print(format!(
        "Built {} ({}B).",
        module.display(),
        rounded(module.metadata()?.len())
    ))?)
}
