//! The small games that an organiser starts from.

use std::fs;
use std::path::Path;

use crate::create::{check_is_unused, files_under, write_files};
use crate::{Builder, KitError, Language, build};

/// A language that has such a game.
#[derive(Debug)]
pub struct GameKit {
    /// As its [`Language`] is called.
    pub name: &'static str,
    /// The file that holds the rules.
    pub entry_point: &'static str,
    /// The parts of the bots' kit that it uses, by how their paths begin.
    library: &'static [&'static str],
    /// Whether a folder with the entry point holds a game. A bot may have a file of that name too.
    is_game: fn(&Path) -> bool,
    pub(crate) build: Builder,
}

impl GameKit {
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self { name: "python", entry_point: "game.py", library: &["arena/", "pyproject.toml"], is_game: has_no_bot, build: build::python },
        Self { name: "rust", entry_point: "src/main.rs", library: &["arena/"], is_game: |dir| mentions(dir, "Cargo.toml", "arena-game-kit"), build: build::rust },
        Self { name: "go", entry_point: "game.go", library: &[], is_game: |dir| mentions(dir, "go.mod", "module game"), build: build::go },
        Self { name: "c", entry_point: "game.c", library: &["arena/json.", "arena/support."], is_game: has_no_bot, build: build::c },
        Self { name: "typescript", entry_point: "game.ts", library: &["arena/wit/", "arena/environment.", "arena/modules.", "tsconfig.json", ".npmrc"], is_game: has_no_bot, build: build::node },
    ];

    /// By its language's name or an alias, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let language = Language::named(name)?;
        Self::ALL.iter().find(|it| it.name == language.name)
    }

    /// The kit of the game in `dir`, if that holds one.
    pub(crate) fn of(dir: &Path) -> Option<&'static Self> {
        Self::ALL.iter().find(|it| dir.join(it.entry_point).is_file() && (it.is_game)(dir))
    }

    /// Writes the game and its library into `dir`, which must be new or empty.
    pub fn create(&self, dir: &Path) -> Result<(), KitError> {
        check_is_unused(dir)?;
        let mut library = files_under(&format!("{}/common/", self.name));
        library.retain(|(name, _)| self.library.iter().any(|it| name.starts_with(it)));
        write_files(dir, [library, files_under(&format!("{}/game/", self.name))].concat())
    }
}

fn has_no_bot(dir: &Path) -> bool {
    Language::of(dir).is_err()
}

fn mentions(dir: &Path, file: &str, words: &str) -> bool {
    fs::read_to_string(dir.join(file)).is_ok_and(|text| text.contains(words))
}
