//! Core War's tools, with the flags and the output of pMARS.

mod battle;
mod flags;
mod listing;
mod option_files;
mod score;
mod sources;

use std::path::PathBuf;

use anyhow::Result;

use self::flags::{Flags, is_on};
pub(crate) use self::option_files::with_option_files;
use crate::{json, terminal};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Print a warrior's listing
    #[command(args_override_self = true)]
    Assemble {
        /// Redcode source, or - for stdin
        file: PathBuf,
        #[command(flatten)]
        flags: Flags,
    },
    /// Play from 1 to 36 warriors in one core
    #[command(args_override_self = true)]
    Battle {
        /// Redcode source, - for the next warrior on stdin, or N- for the next N
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Score a warrior against each of many others
    #[command(args_override_self = true)]
    Score {
        /// Redcode source, or - for stdin
        file: PathBuf,
        /// Redcode source, or folders of .red and .rc files
        #[arg(required = true)]
        opponents: Vec<PathBuf>,
        #[command(flatten)]
        flags: Flags,
    },
}

pub(crate) fn execute(args: Args) -> Result<()> {
    match args {
        Args::Assemble { file, flags } => {
            let parameters = flags.parameters(1, 1)?;
            let assembly = sources::load_one(&file, &parameters)?;
            if flags.json {
                json::print(&assembly.warrior)?;
            } else if !is_on(flags.brief) {
                terminal::print(listing::of(&assembly, &parameters, is_on(flags.assemble_only)))?;
            }
            Ok(())
        }
        Args::Battle { files, flags } => battle::execute(&files, &flags),
        Args::Score { file, opponents, flags } => score::execute(&file, &opponents, &flags),
    }
}
