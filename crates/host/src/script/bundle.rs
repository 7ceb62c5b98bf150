//! A script's files as one file: its source alone, or else a tar archive.
//!
//! A folder's hash is that of its archive, so the bytes that [`read_script`] gives never change.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;
use std::path::Path;

use arena_text::excerpt;
use bytes::Bytes;
use tar::EntryType;
use walkdir::{DirEntry, WalkDir};

use super::BOT_FILE;

const MAX_FILES: usize = 1000;
/// Of files and folders together, those that are passed over too.
const MAX_VISITED: usize = 10 * MAX_FILES;
const MAX_PATH_BYTES: usize = 200;
const SOURCE: &str = "py";
const ARCHIVE: &str = "tar";
/// What a script's file may end in.
pub const SCRIPT_EXTENSIONS: [&str; 2] = [SOURCE, ARCHIVE];

/// By path, with `/` between the parts.
pub(super) type Sources = BTreeMap<String, Bytes>;

/// The extension of a script's file that is called `name`, in lower case.
pub fn script_extension(name: &Path) -> Option<&'static str> {
    let extension = name.extension()?;
    SCRIPT_EXTENSIONS.into_iter().find(|it| extension.eq_ignore_ascii_case(it))
}

/// The extension that suits what [`read_script`] gave.
pub fn bundle_extension(bundle: &[u8]) -> &'static str {
    // No Python source has a zero byte.
    match bundle.get(257..265) {
        Some(b"ustar\x0000" | b"ustar  \0") => ARCHIVE,
        _ => SOURCE,
    }
}

/// Whether `path` is a script's file or folder.
pub fn is_script(path: &Path) -> bool {
    if path.is_dir() { path.join(BOT_FILE).is_file() } else { script_extension(path).is_some() }
}

/// Reads a script's file, or packs its folder. The error completes "The script is refused: …".
pub fn read_script(path: &Path, module_mb: u32) -> Result<Vec<u8>, String> {
    read_bundle(path, BOT_FILE, module_mb)
}

/// As [`read_script`], for a script whose folder must hold `main_file`.
pub(crate) fn read_bundle(path: &Path, main_file: &str, module_mb: u32) -> Result<Vec<u8>, String> {
    let mut room = Room { left: u64::from(module_mb) << 20, module_mb };
    if !path.is_dir() {
        let bundle = room.read(path).map_err(|problem| format!("it {problem}"))?;
        if script_extension(path) == Some(ARCHIVE) && bundle_extension(&bundle) != ARCHIVE {
            return Err("it is not a plain tar archive; unpack it, and give its folder".to_owned());
        }
        return Ok(bundle);
    }
    let mut files = read_folder(path, &mut room)?;
    // So that identical source is an identical bot, in a folder or not.
    if let (1, Some(source)) = (files.len(), files.get_mut(main_file)) {
        return Ok(std::mem::take(source).into());
    }
    let mut archive = tar::Builder::new(Vec::new());
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        header.set_mode(0o644);
        archive.append_data(&mut header, &name, &*contents).map_err(|it| about(&name, it))?;
    }
    let archive = archive.into_inner().map_err(|it| it.to_string())?;
    match archive.len() as u64 > u64::from(module_mb) << 20 {
        true => Err(format!("it {}", room.exceeded())),
        false => Ok(archive),
    }
}

/// The files of what [`read_script`] gave, or of anything that claims to be such.
pub(super) fn unpack(bundle: Bytes, main_file: &str) -> Result<Sources, String> {
    if bundle_extension(&bundle) == SOURCE {
        return Ok([(main_file.to_owned(), bundle)].into());
    }
    let damaged =
        |error: io::Error| format!("its archive is damaged: {}", excerpt(error.to_string(), 200));
    let mut files = Sources::new();
    for entry in tar::Archive::new(&*bundle).entries().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let parts: Vec<&str> = name.split('/').filter(|it| !matches!(*it, "" | ".")).collect();
        match entry.header().entry_type() {
            _ if parts.contains(&"..") => return Err(about(&name, "leads out of the archive")),
            _ if parts.iter().any(|it| is_litter(it.as_ref())) => {}
            EntryType::Directory | EntryType::XGlobalHeader => {}
            EntryType::Regular if !parts.is_empty() => {
                let start = entry.raw_file_position();
                let end = start.checked_add(entry.size()).filter(|&it| it <= bundle.len() as u64);
                let end = end.ok_or_else(|| about(&name, "is cut short"))?;
                add(&mut files, parts.join("/"), bundle.slice(start as usize..end as usize))?;
            }
            _ => return Err(about(&name, "is not a plain file")),
        }
    }
    match files.contains_key(main_file) {
        true => Ok(files),
        false => Err(format!("its archive has no {main_file} at the top")),
    }
}

fn read_folder(dir: &Path, room: &mut Room) -> Result<Sources, String> {
    let root = dir.canonicalize().map_err(|error| format!("cannot read it: {error}"))?;
    let name_of = |path: &Path| {
        let parts = path.strip_prefix(&root).unwrap_or(path).iter().map(OsStr::to_string_lossy);
        parts.collect::<Vec<_>>().join("/")
    };
    let mut walk =
        WalkDir::new(&root).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let mut files = Sources::new();
    for _ in 0..MAX_VISITED {
        let entry = match walk.next() {
            None => return Ok(files),
            Some(Ok(entry)) => entry,
            // An editor's lock file is a hidden link to nothing.
            Some(Err(error)) if error.path().and_then(Path::file_name).is_some_and(is_litter) => {
                continue;
            }
            Some(Err(error)) => {
                let cause = error
                    .io_error()
                    .map_or("it is a loop of links".to_owned(), ToString::to_string);
                return Err(about(
                    &name_of(error.path().unwrap_or(dir)),
                    format!("cannot be read: {cause}"),
                ));
            }
        };
        let (path, name) = (entry.path(), name_of(entry.path()));
        if is_litter(entry.file_name()) || is_generated(&entry) {
            if entry.file_type().is_dir() {
                walk.skip_current_dir();
            }
        } else if entry.path_is_symlink()
            && !path.canonicalize().is_ok_and(|it| it.starts_with(&root))
        {
            return Err(about(
                &name,
                "is a link out of the folder; copy what it leads to, or remove it",
            ));
        } else if entry.file_name().to_str().is_none() {
            return Err(about(&name, "has a name that is not Unicode; rename it"));
        } else if !entry.file_type().is_dir() {
            let contents = room.read(path).map_err(|problem| about(&name, problem))?;
            add(&mut files, name, contents.into())?;
        }
    }
    Err(format!(
        "it has more than {MAX_VISITED} files and folders; give the script a folder of its own"
    ))
}

fn add(files: &mut Sources, name: String, contents: Bytes) -> Result<(), String> {
    if name.len() > MAX_PATH_BYTES {
        return Err(about(&name, format!("has a path of over {MAX_PATH_BYTES} bytes")));
    } else if files.len() == MAX_FILES {
        return Err(format!(
            "it has more than {MAX_FILES} files; give the script a folder of its own"
        ));
    }
    files.insert(name, contents);
    Ok(())
}

/// What tools leave in a bot's folder. It would make the same source a different bot, and a
/// tournament's file holds a secret.
fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.')
        || ["__pycache__", "bot.wasm", "game.wasm", "tournament.toml", "Thumbs.db"]
            .contains(&&*name)
        || [".replay", ".notes", ".svg", ".folded", "~"].iter().any(|it| name.ends_with(it))
}

/// A virtual environment of Python's or conda's, or results, a site or server data of arena's.
fn is_generated(entry: &DirEntry) -> bool {
    ["pyvenv.cfg", "conda-meta", "results.db", "server.db", ".arena-files"]
        .iter()
        .any(|it| entry.path().join(it).exists())
}

fn about(name: &str, problem: impl std::fmt::Display) -> String {
    format!("its {} {problem}", excerpt(name, MAX_PATH_BYTES))
}

/// What is left of the limit on a script's size.
struct Room {
    left: u64,
    module_mb: u32,
}

impl Room {
    fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        let unreadable = |error| format!("cannot be read: {error}");
        let metadata = path.metadata().map_err(unreadable)?;
        // Opening a pipe or reading a device might never end.
        if !metadata.is_file() {
            return Err("is not a plain file".to_owned());
        }
        self.left = self.left.checked_sub(metadata.len()).ok_or_else(|| self.exceeded())?;
        arena_disk::read_up_to(path, metadata.len()).map_err(unreadable)
    }

    fn exceeded(&self) -> String {
        format!("takes the script over the limit, module_mb, of {} MiB", self.module_mb)
    }
}

#[cfg(test)]
mod tests {
    use arena_test_bots::mangling::{config, mangled};
    use proptest::prelude::*;

    use super::*;

    /// The name and the size are written as they are, under a checksum that fits them.
    fn archive(name: &[u8], size: &[u8], kind: u8) -> Bytes {
        let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_gnu());
        header.set_size(2);
        archive.append_data(&mut header, "bot.py", &b"1\n"[..]).unwrap();
        let fields = header.as_old_mut();
        (fields.name, fields.size, fields.linkflag) = ([0; 100], [0; 12], [kind]);
        fields
            .name
            .iter_mut()
            .zip(name)
            .chain(fields.size.iter_mut().zip(size))
            .for_each(|(to, from)| *to = *from);
        header.set_cksum();
        archive.append(&header, &b"lib/a.py"[..]).unwrap();
        let mut last = tar::Header::new_gnu();
        last.set_size(0);
        archive.append_data(&mut last, "last.py", io::empty()).unwrap();
        archive.into_inner().unwrap().into()
    }

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn a_damaged_archive_is_refused_or_stays_inside_its_folder(
            name in mangled(&["lib/a.py", "./data/b.txt"]),
            size in prop_oneof![Just(b"10".to_vec()), mangled(&["00000000010"])],
            kind in prop::sample::select(&b"000125LKxgS"[..]),
        ) {
            if let Ok(files) = unpack(archive(&name, &size, kind), "bot.py") {
                prop_assert!(files.contains_key("bot.py"));
                prop_assert!(files.keys().flat_map(|it| it.split('/')).all(|it| !["", ".", ".."].contains(&it)));
            }
        }
    }
}
