//! What the organiser adds to the start page.

use std::fs;
use std::path::{Path, PathBuf};

use arena_game::SettingError;
use arena_runner::TournamentFile;
use maud::Markup;

use crate::error::Result;

const MAX_TEXT_BYTES: u64 = 1 << 20;
const MAX_BUILDS: usize = 100;

pub(crate) struct Welcome {
    pub text: Option<Markup>,
    builds: Option<PathBuf>,
}

impl Welcome {
    pub(crate) fn read(file: &TournamentFile) -> Result<Self> {
        let settings = &file.config.server;
        let blame = |key, path: &Path, problem: String| {
            file.document
                .blame(SettingError::new(key, format!("names {}, but {problem}", path.display())))
        };
        let text = settings.welcome.as_ref().map(|name| file.base.join(name)).map(|path| {
            read_text(&path).map_err(|problem| blame("server.welcome", &path, problem))
        });
        let builds = settings.builds.as_ref().map(|name| file.base.join(name));
        if let Some(dir) = &builds {
            // Anyone can download what the folder holds, and the contest's own has secrets.
            let is_own =
                dir.canonicalize().ok() == Path::new(".").join(file.base).canonicalize().ok();
            if !dir.is_dir() || is_own {
                return Err(blame(
                    "server.builds",
                    dir,
                    "it must be a folder that holds only the builds".to_owned(),
                )
                .into());
            }
        }
        Ok(Self { text: text.transpose()?.map(|it| arena_site::markdown::render(&it)), builds })
    }

    /// The files that are in the folder of builds now, by name. Only plain names count.
    pub(crate) fn builds(&self) -> Vec<(String, PathBuf)> {
        let is_plain = |name: &String| {
            name.starts_with(|it: char| it.is_ascii_alphanumeric())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.+".contains(it))
        };
        let entries = self.builds.iter().flat_map(fs::read_dir).flatten().flatten();
        let files = entries.filter(|it| it.path().is_file());
        let mut builds = Vec::from_iter(files.filter_map(|it| {
            Some((it.file_name().into_string().ok().filter(is_plain)?, it.path()))
        }));
        builds.sort();
        builds.truncate(MAX_BUILDS);
        builds
    }
}

fn read_text(path: &Path) -> Result<String, String> {
    let unreadable = |error| format!("it cannot be read: {error}");
    let metadata = path.metadata().map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > MAX_TEXT_BYTES {
        return Err(format!("it is not a file of at most {} MiB", MAX_TEXT_BYTES >> 20));
    }
    let bytes = fs::read(path).map_err(unreadable)?;
    Ok(arena_text::decode(&bytes).map_err(|it| it.to_string())?.into_owned())
}
