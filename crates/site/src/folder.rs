//! Brings a folder up to date, and touches no file that is someone else's.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use arena_disk::Durability;
use arena_runner::Error;
use arena_store::DATABASE;
use rayon::prelude::*;

/// The files that were written here, one to a line. Only these are ever replaced or removed.
const LIST: &str = ".arena-files";
/// Room for the largest tournament.
const MAX_LIST_BYTES: u64 = 1 << 30;

/// What [`Publication::write`](crate::Publication::write) did, in files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Changes {
    pub written: usize,
    pub unchanged: usize,
    pub removed: usize,
}

pub(crate) fn update(
    dir: &Path,
    names: &[&str],
    bytes_of: impl Fn(&str) -> Result<Vec<u8>, Error> + Sync,
    on_file: impl Fn() + Sync,
) -> Result<Changes, Error> {
    if dir.is_file() || dir.join(DATABASE).exists() {
        let what = if dir.is_file() { "a file" } else { "a results folder" };
        return Err(Error::input(dir.display(), format!("it is {what}; choose another with --to")));
    }
    if dir.join(LIST).metadata().is_ok_and(|it| it.len() > MAX_LIST_BYTES) {
        let problem = format!("it is over {} GiB, so arena did not write it", MAX_LIST_BYTES >> 30);
        return Err(Error::input(dir.join(LIST).display(), problem));
    }
    let list = match fs::read_to_string(dir.join(LIST)) {
        Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
        list => list.map_err(failure(&dir.join(LIST)))?,
    };
    let before: BTreeSet<&str> = list.lines().map(str::trim).filter(|it| is_plain(it)).collect();

    let is_ours = |name| {
        let path = dir.join(name);
        if before.contains(name) || path.symlink_metadata().is_err() {
            Ok(Some(name))
        } else if holds(&path, &bytes_of(name)?) {
            Ok(None)
        } else {
            let problem = "arena did not write it, and will not overwrite it; move it, or choose another folder with --to";
            Err(Error::input(path.display(), problem))
        }
    };
    let ours: Vec<Option<&str>> =
        names.par_iter().copied().map(is_ours).collect::<Result<_, _>>()?;
    let ours: BTreeSet<&str> = ours.into_iter().flatten().collect();

    // Listed before they are written, so that an interrupted call can be repeated.
    put(&dir.join(LIST), &lines(before.union(&ours)))?;
    let write = |name: &&str| put(&dir.join(name), &bytes_of(name)?).inspect(|_| on_file());
    let written = ours.par_iter().map(|name| write(name).map(usize::from)).sum::<Result<_, _>>()?;
    let mut removed = 0;
    for name in before.difference(&ours) {
        removed += usize::from(remove(dir, name).map_err(failure(&dir.join(name)))?);
    }
    put(&dir.join(LIST), &lines(ours.iter()))?;
    Ok(Changes { written, unchanged: names.len() - written, removed })
}

/// Whether a line of the list could be one of our names. The list may come from anyone.
fn is_plain(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|it: char| it.is_ascii_alphanumeric())
            && part.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '.' | '-'))
    };
    name == ".nojekyll" || name.splitn(2, '/').all(is_part)
}

fn lines<'a>(names: impl Iterator<Item = &'a &'a str>) -> Vec<u8> {
    names.flat_map(|name| name.bytes().chain([b'\n'])).collect()
}

fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|it| it.is_file() && it.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}

/// Whether it had to be written. A web server never sees half of it.
fn put(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    if holds(path, bytes) {
        return Ok(false);
    }
    let write = || arena_disk::write(path, bytes, Durability::Unsynced);
    let written =
        write().or_else(|_| fs::create_dir_all(arena_disk::folder_of(path)).and_then(|()| write()));
    written.map(|()| true).map_err(failure(path))
}

/// Whether there was a file. Its folder goes too, if that leaves it empty.
fn remove(dir: &Path, name: &str) -> io::Result<bool> {
    let folder = name.split_once('/').map(|(folder, _)| dir.join(folder));
    if folder.as_ref().is_some_and(|folder| folder.is_symlink()) || !dir.join(name).is_file() {
        return Ok(false);
    }
    fs::remove_file(dir.join(name))?;
    let _ = folder.map(fs::remove_dir);
    Ok(true)
}

fn failure(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |error| Error::Host(format!("{}: {error}", path.display()))
}
