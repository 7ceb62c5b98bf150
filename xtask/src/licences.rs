//! The licences of the crates that are linked into the program.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{cargo, output};

/// None asks more than its notice of a program that links the crate unchanged, except that
/// MPL-2.0 also asks that the crate's source can be had.
const ALLOWED: &[&str] = &[
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "MPL-2.0",
    "Unicode-3.0",
    "Zlib",
];

/// A list of the crates, and then each distinct text once.
pub(crate) fn of_dependencies() -> Result<String> {
    let cargo = |arguments| output(&mut cargo(arguments));
    let tree = cargo("tree --locked --package arena --edges normal,no-proc-macro --prefix none")?;
    let linked: BTreeSet<Vec<&str>> =
        tree.lines().map(|it| it.split(' ').take(2).collect()).collect();
    let metadata: Value = serde_json::from_str(&cargo("metadata --locked --format-version 1")?)?;

    let mut list =
        "arena includes these crates. Their source is at https://crates.io.\n\n".to_owned();
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("no packages")? {
        let [name, version, licence, manifest] = ["name", "version", "license", "manifest_path"]
            .map(|key| package[key].as_str().unwrap_or_default());
        if package["source"].is_null() || !linked.contains(&vec![name, &format!("v{version}")]) {
            continue;
        }
        ensure!(
            is_allowed(licence),
            "{name} {version} has the licence {licence:?}, which is not on the list"
        );
        list += &format!("{name} {version}: {licence}\n");
        for entry in fs::read_dir(Path::new(manifest).with_file_name(""))? {
            let path = entry?.path();
            let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
            if path.is_file() && ["LICEN", "COPY", "NOTICE"].iter().any(|it| file.starts_with(it)) {
                texts
                    .entry(String::from_utf8_lossy(&fs::read(path)?).into())
                    .or_default()
                    .push(name.to_owned());
            }
        }
    }
    list.extend(
        texts.iter().map(|(text, names)| format!("\n==== {} ====\n\n{text}", names.join(", "))),
    );
    Ok(list)
}

/// Reads SPDX as crates write it: choices, of which all that are joined by `AND` must be met.
fn is_allowed(expression: &str) -> bool {
    expression
        .replace(['(', ')'], "")
        .replace('/', " OR ")
        .split(" AND ")
        .all(|choices| choices.split(" OR ").any(|licence| ALLOWED.contains(&licence.trim())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_allowed_choice_is_enough_but_every_obligation_counts() {
        assert!(["MIT/GPL-3.0", "(GPL-3.0 OR MIT) AND Unicode-3.0"].into_iter().all(is_allowed));
        assert!(!["", "GPL-3.0", "MIT AND GPL-3.0"].into_iter().any(is_allowed));
    }
}
