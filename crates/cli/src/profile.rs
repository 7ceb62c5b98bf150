//! `--profile`: writes where a bot's fuel went, and names its dearest functions.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_disk::Durability;
use arena_host::Bot;
use arena_sandbox::Profile;
use arena_text::{excerpt, grouped};

use crate::failure::bad_input;
use crate::terminal;

const FUNCTIONS_NAMED: usize = 10;

#[derive(clap::Args)]
pub(crate) struct ProfileArg {
    /// Write the bot's fuel by function here: a flame graph for .svg, or folded stacks for .folded
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
}

/// A profile that a game is to fill.
pub(crate) struct Profiler {
    path: PathBuf,
    profile: Profile,
    name: String,
}

impl ProfileArg {
    /// If a profile is wanted, has `bot` fill it.
    pub(crate) fn attach(&self, name: &str, bot: &mut Bot) -> Result<Option<Profiler>> {
        let Some(path) = self.profile.clone() else { return Ok(None) };
        if !has_extension(&path, "svg") && !has_extension(&path, "folded") {
            return Err(bad_input(path.display(), "a profile's name must end in .svg or .folded"));
        } else if !arena_disk::folder_of(&path).is_dir() {
            return Err(bad_input(path.display(), "its folder does not exist"));
        } else if path.is_dir() {
            return Err(bad_input(path.display(), "it is a folder"));
        }
        let profile = Profile::default();
        *bot = bot.profiled(&profile).ok_or_else(|| {
            bad_input(name, "it does not run in the sandbox, so it uses no fuel to profile")
        })?;
        Ok(Some(Profiler { path, profile, name: name.to_owned() }))
    }
}

impl Profiler {
    /// Writes the file, and gives a summary.
    pub(crate) fn save(self) -> Result<String> {
        let stacks = self.profile.stacks();
        let total: u64 = stacks.values().sum();
        let title = format!("{} used {} fuel", self.name, grouped(total));
        let contents = match has_extension(&self.path, "svg") {
            true => arena_site::flame_graph(&title, &stacks),
            false => stacks.iter().map(|(stack, fuel)| format!("{stack} {fuel}\n")).collect(),
        };
        let cannot_write = || format!("cannot write {}", self.path.display());
        arena_disk::write(&self.path, contents.as_bytes(), Durability::Whole)
            .with_context(cannot_write)?;

        let mut by_function = BTreeMap::<&str, u64>::new();
        for (stack, fuel) in &stacks {
            *by_function.entry(stack.rsplit(';').next().unwrap_or_default()).or_default() += fuel;
        }
        let mut dearest = Vec::from_iter(by_function);
        dearest.sort_by_key(|&(_, fuel)| std::cmp::Reverse(fuel));
        let row = |(name, fuel): (&str, u64)| {
            [format!("{:.1}%", 100.0 * fuel as f64 / total as f64), excerpt(name, 100)]
        };
        let table = terminal::table(
            [">Own fuel", "Function"],
            dearest.into_iter().take(FUNCTIONS_NAMED).map(row),
        );
        Ok(format!("{title}. Its profile is in {}.\n\n{table}", self.path.display()))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}
