//! The public Core War battles, split into those that are timed and those that may be tuned on.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::Value;

/// One battle in this many is timed.
const TIMED_SHARE: usize = 16;

#[derive(Clone)]
pub(crate) struct Pairing {
    pub files: [PathBuf; 2],
    pub processes: u32,
    pub position: u32,
}

/// It has a folder for each hill.
pub(crate) fn folder() -> Result<PathBuf> {
    let data = env::var_os("ARENA_TEST_DATA").map(PathBuf::from).context("set ARENA_TEST_DATA")?;
    Ok(data.join("redcode/warriors").canonicalize()?)
}

pub(crate) fn timed() -> Result<Vec<Pairing>> {
    Ok(all()?.into_iter().skip(TIMED_SHARE / 2).step_by(TIMED_SHARE).collect())
}

/// The battles that share no warrior with a timed one.
pub(crate) fn untimed() -> Result<Vec<Pairing>> {
    let timed = Vec::from_iter(timed()?.into_iter().flat_map(|it| it.files));
    Ok(all()?.into_iter().filter(|it| !it.files.iter().any(|file| timed.contains(file))).collect())
}

fn all() -> Result<Vec<Pairing>> {
    let folder = folder()?;
    let pairing = |battle: Value| {
        let file = |key| battle[key].as_str().map(|name| folder.join(name));
        let number = |key| u32::try_from(battle[key].as_u64()?).ok();
        Some(Pairing {
            files: [file("a")?, file("b")?],
            processes: number("processes")?,
            position: number("seed")?,
        })
    };
    let lines = fs::read_to_string(folder.with_file_name("battles.jsonl"))?;
    lines.lines().map(|line| pairing(line.parse()?).context("a battle lacks a field")).collect()
}
