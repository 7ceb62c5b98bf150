//! Reads the repository's source files the same way on every system.

use std::fs;

use anyhow::{Context, Result};

use crate::root;

/// What tools and editors leave among the sources.
const LEFTOVERS: &[&str] = &[
    "__pycache__",
    ".mypy_cache",
    ".ruff_cache",
    "node_modules",
    "package-lock.json",
    ".build",
    "bot.wasm",
    ".DS_Store",
];

/// The files under `folder`, sorted, as paths from there with `/` between their parts.
pub(crate) fn files_under(folder: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(root().join(folder)).with_context(|| format!("cannot list {folder}"))?
    {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if LEFTOVERS.contains(&&*name) {
            continue;
        } else if entry.file_type()?.is_dir() {
            files.extend(
                files_under(&format!("{folder}/{name}"))?
                    .iter()
                    .map(|inner| format!("{name}/{inner}")),
            );
        } else {
            files.push(name);
        }
    }
    files.sort();
    Ok(files)
}

/// With LF line endings.
pub(crate) fn read_text(path: &str) -> Result<String> {
    Ok(fs::read_to_string(root().join(path))
        .with_context(|| format!("cannot read {path}"))?
        .replace("\r\n", "\n"))
}

/// A line that changes with any file under `folders`, apart from their tests.
pub(crate) fn hash(folders: &[&str]) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for folder in folders {
        for path in files_under(folder)?.iter().map(|name| format!("{folder}/{name}")) {
            if !path.contains("/tests/") {
                hasher.update(format!("{path}\0{}\0", read_text(&path)?).as_bytes());
            }
        }
    }
    Ok(format!("{}\n", hasher.finalize()))
}
