//! Copies a data folder that is in use, and puts such a copy back.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use arena_disk::{Draft, Durability, folder_of, sync_folder};
use rusqlite::{Connection, OpenFlags};
use walkdir::WalkDir;

use super::locks::{lock, try_lock};
use super::{
    CHECKPOINTS, DATABASE, Data, FINAL_RESULTS, FINAL_SITE, Lock, SERVED_FILE, Subfolder,
    create_private_dir, log_files,
};
use crate::schema::SERVER;
use crate::{BUILTIN_FOLDER, GAME_FOLDER, INTERPRETER_FOLDER, StoreError, io, sql};

/// What a backup calls the contest's file.
const CONTEST_FILE: &str = "tournament.toml";
/// Within a data folder: the copy of a backup, until all of it is in place.
const RESTORING: &str = "restoring";

impl Data {
    /// Fills the empty folder `to` with a data folder as this one was at one moment, and syncs it.
    /// Gives the contest's file within it, unless no server has left one here.
    ///
    /// The caller holds [`Lock::Final`] and [`Lock::Checkpoint`].
    pub fn back_up(&self, to: &Path) -> Result<Option<PathBuf>, StoreError> {
        let _lock = self.lock(Lock::Pruning)?;
        let reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        copy_data(&reader, &self.dir, to, [SERVED_FILE, CONTEST_FILE])?;
        Ok(Some(to.join(CONTEST_FILE)).filter(|it| it.exists()))
    }

    /// Makes `dir` a copy of the data folder `backup`, however damaged `dir` is.
    /// Gives the folder within `dir` that now has what was there before, if anything was.
    pub fn restore(dir: &Path, backup: &Path) -> Result<Option<PathBuf>, StoreError> {
        let source = open_checked(&backup.join(DATABASE))?;
        create_private_dir(dir)?;
        let claim = |what| try_lock(dir, what)?.ok_or_else(|| StoreError::InUse(dir.to_owned()));
        let _locks = [
            claim(Lock::Serving)?,
            claim(Lock::Final)?,
            claim(Lock::Checkpoint)?,
            lock(dir, Lock::Opening)?,
        ];

        // Within the folder, whose parent may not be ours to write in.
        let staged = dir.join(RESTORING);
        if staged.exists() {
            fs::remove_dir_all(&staged).map_err(io(&staged))?;
        }
        copy_data(&source, backup, &staged, [CONTEST_FILE, SERVED_FILE])?;
        swap_in(dir, &staged).map_err(io(dir))
    }
}

/// Without this check, a restore that was killed halfway would pass for a new contest.
pub(super) fn check_not_half_restored(dir: &Path) -> Result<(), StoreError> {
    if dir.join(RESTORING).exists() && !dir.join(DATABASE).exists() {
        let cause = "`arena admin restore` was interrupted; run it again".to_owned();
        return Err(StoreError::Damaged { path: dir.to_owned(), cause });
    }
    Ok(())
}

fn open_checked(path: &Path) -> Result<Connection, StoreError> {
    let database =
        Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY).map_err(sql(path))?;
    let has_tables = SERVER.identify(&database, path)?;
    let check = database.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    match check.map_err(sql(path))? {
        verdict if verdict == "ok" && has_tables => Ok(database),
        verdict => Err(StoreError::Damaged {
            path: path.to_owned(),
            cause: if has_tables { verdict } else { "it is empty".to_owned() },
        }),
    }
}

/// The folders that hold what the database names.
fn folders() -> impl Iterator<Item = &'static str> {
    let subfolders = [Subfolder::Modules, Subfolder::Sources, Subfolder::Replays];
    subfolders.map(Subfolder::name).into_iter().chain([
        BUILTIN_FOLDER,
        GAME_FOLDER,
        INTERPRETER_FOLDER,
        CHECKPOINTS,
        FINAL_RESULTS,
        FINAL_SITE,
    ])
}

/// `database` is that of the folder `from`. `contest_file` is that file's name in `from` and in `to`.
fn copy_data(
    database: &Connection,
    from: &Path,
    to: &Path,
    contest_file: [&str; 2],
) -> Result<(), StoreError> {
    create_private_dir(to)?;
    let target = to.join(DATABASE);
    let draft = Draft::of(&target).map_err(io(&target))?;
    // Every file that this copy names is there by now, and stays.
    database.execute("VACUUM INTO ?", [draft.path().to_string_lossy()]).map_err(sql(&target))?;
    for [old, new] in folders().map(|name| [name; 2]).chain([contest_file]) {
        copy_synced(&from.join(old), &to.join(new))?;
    }
    // Last, so that a copy which was cut short is not taken for a whole one.
    sync_folder(to).and_then(|()| draft.save(&target, Durability::Synced)).map_err(io(&target))?;
    sync_folder(folder_of(to)).map_err(io(to))
}

/// Passes over what is not there: a bout that is abandoned takes its files with it.
fn copy_synced(from: &Path, to: &Path) -> Result<(), StoreError> {
    for entry in WalkDir::new(from).contents_first(true) {
        let entry = match entry.map_err(io::Error::from) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            entry => entry.map_err(io(from))?,
        };
        let mut target = to.to_owned();
        target.extend(entry.path().strip_prefix(from).expect("the walk began there"));
        let copied = if entry.path().is_dir() {
            fs::create_dir_all(&target).and_then(|()| sync_folder(&target))
        } else {
            copy_file(entry.path(), &target)
        };
        if entry.path().exists() {
            copied.map_err(io(&target))?;
        }
    }
    Ok(())
}

/// Unlike `fs::copy`, it gives a copy that can be written even if the original cannot.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(to))?;
    let (mut original, mut copy) = (File::open(from)?, File::create(to)?);
    io::copy(&mut original, &mut copy)?;
    copy.sync_data()
}

/// The database leaves first and arrives last, so that a mixture never passes for a whole folder.
fn swap_in(dir: &Path, staged: &Path) -> io::Result<Option<PathBuf>> {
    let database = PathBuf::from(DATABASE);
    let mut names = vec![database.clone()];
    names.extend(log_files(&database));
    names.extend(folders().chain([SERVED_FILE]).map(PathBuf::from));

    let mut unused = (1..).map(|number| dir.join(format!("replaced-{number}")));
    let aside = unused.find(|it| !it.exists()).expect("numbers never end");
    let move_over = |name: &PathBuf, from: &Path, to: &Path| {
        if from.join(name).exists() {
            fs::create_dir_all(to)?;
            fs::rename(from.join(name), to.join(name))?;
        }
        sync_folder(dir)
    };
    names.iter().try_for_each(|name| move_over(name, dir, &aside))?;
    names.iter().rev().try_for_each(|name| move_over(name, staged, dir))?;
    fs::remove_dir(staged)?;
    Ok(Some(aside).filter(|it| it.exists()))
}
