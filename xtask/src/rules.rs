//! Copies the manual's pages of rules into the crates that embed them.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::root;

const PAGES: [&str; 6] = ["corewar", "delivery", "orts", "protocol", "restocker", "transit"];

pub(crate) fn copy() -> Result<()> {
    PAGES.into_iter().try_for_each(|name| Ok(fs::write(copy_of(name), excerpt(name)?)?))
}

fn copy_of(name: &str) -> PathBuf {
    let folder = if name == "protocol" { "site/assets" } else { "host/rules" };
    root().join(format!("crates/{folder}/{name}.md"))
}

/// A page without its title, and without the commands that a contestant's browser cannot run.
fn excerpt(name: &str) -> Result<String> {
    let page = fs::read_to_string(root().join(format!("docs/{name}.md")))?;
    let mut parts = page.split_once("\n\n").map_or("", |(_, rest)| rest).split("```sh\n");
    let first = parts.next().unwrap_or_default();
    let others = parts.map(|it| it.split_once("```\n").map_or("", |(_, rest)| rest));
    // A rules page puts each heading one level down.
    Ok([first].into_iter().chain(others).collect::<String>().replace("\n##", "\n#"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copies_are_those_of_the_manual() {
        for name in PAGES {
            assert!(
                fs::read_to_string(copy_of(name)).unwrap() == excerpt(name).unwrap(),
                "run `cargo xtask rules`"
            );
        }
    }
}
