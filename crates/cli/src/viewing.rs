//! Puts a replay into one HTML file with the viewer, and opens that.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use arena_host::notes_path;
use arena_referee::replay::{Header, Notes, Participant};
use arena_site::viewer::{MAX_EMBEDDED_BYTES, standalone};
use arena_store::{Archive, Store};

use crate::failure::bad_input;

/// The page for the replay at `path`, which begins with `header`.
pub(crate) fn page(path: &Path, header: &Header, with_logs: bool) -> Result<String> {
    let read = |path: &Path| {
        if path.metadata()?.len() > MAX_EMBEDDED_BYTES {
            let limit = MAX_EMBEDDED_BYTES >> 20;
            return Err(bad_input(path.display(), format!("the viewer takes at most {limit} MiB")));
        }
        fs::read(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let notes =
        notes_of(path, header).filter(|_| with_logs).map(|notes| read(&notes)).transpose()?;
    Ok(standalone(&read(path)?, notes.as_deref(), &names(path, header)))
}

/// The file with that game's logs and drawings, if it is beside the replay.
pub(crate) fn notes_of(replay: &Path, header: &Header) -> Option<PathBuf> {
    let belongs = |notes: &PathBuf| {
        notes.is_file() && File::open(notes).is_ok_and(|file| Notes::belong_to(file, header))
    };
    Some(notes_path(replay)).filter(belongs)
}

/// By seat. A replay in a results folder has none of its own, so they come from that folder.
pub(crate) fn names(path: &Path, header: &Header) -> Vec<String> {
    let dir = path.parent().unwrap_or(Path::new("")).join("..");
    let is_unnamed = header.seats.iter().any(|seat| seat.name.is_none());
    let manifest = is_unnamed.then(|| match Store::read(&dir).ok()? {
        Some(store) => store.manifest().ok()?,
        None => Some(Archive::open(&dir).ok()??.manifest),
    });
    let entrants = manifest.flatten().map_or_else(Vec::new, |manifest| manifest.entrants);
    let name = |seat: &Participant| {
        let hash = seat.blake3.as_ref()?;
        let entrant = entrants.iter().find(|entrant| entrant.blake3.as_ref() == Some(hash));
        Some(entrant.map_or_else(|| format!("{hash:.8}"), |entrant| entrant.name.clone()))
    };
    let name = |seat: &Participant| seat.name.clone().or_else(|| name(seat));
    header.seats.iter().map(|seat| name(seat).unwrap_or_else(|| "exec".to_owned())).collect()
}

/// Opens `page` in the program that `BROWSER` names, or else in the system's browser.
pub(crate) fn open(page: &str) -> Result<()> {
    // Only this user can read it. It stays, since the browser reads it later and again on reload.
    let mut file = tempfile::Builder::new().prefix("arena-").suffix(".html").tempfile()?;
    file.write_all(page.as_bytes()).context("cannot write the viewer's page")?;
    let path = file.keep()?.1;
    let opened = match std::env::var_os("BROWSER").filter(|browser| !browser.is_empty()) {
        Some(browser) => {
            let mut browser = Command::new(browser);
            browser.arg(&path).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            browser.spawn().map(drop)
        }
        None => open::that_detached(&path),
    };
    match opened {
        Ok(()) => crate::terminal::tell(format_args!("Opening {}", path.display())),
        Err(_) => crate::terminal::tell(format_args!(
            "No browser could be started. Open {}",
            path.display()
        )),
    }
    Ok(())
}
