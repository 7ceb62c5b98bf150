//! Reads the repository's source files the same way on every system.

use std::fs;

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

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
    "game.wasm",
    ".DS_Store",
];

/// The files under `folder`, sorted, as paths from there with `/` between their parts.
pub(crate) fn files_under(folder: &str) -> Result<Vec<String>> {
    let (top, mut files) = (root().join(folder), Vec::new());
    let is_kept = |entry: &DirEntry| LEFTOVERS.iter().all(|&it| entry.file_name() != it);
    for entry in WalkDir::new(&top).into_iter().filter_entry(is_kept) {
        let entry = entry.with_context(|| format!("cannot list {folder}"))?;
        if !entry.file_type().is_dir() {
            files.push(entry.path().strip_prefix(&top)?.to_string_lossy().replace('\\', "/"));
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
