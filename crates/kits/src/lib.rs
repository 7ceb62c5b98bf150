//! Creates and builds bots and games: the work behind `arena new`, `arena game new` and
//! `arena build`.
//!
//! A [`Language`] writes a bot's folder, with a library and a starter for the game. A [`GameKit`]
//! writes a small game's folder in the same way. [`build()`] compiles either folder to wasm with
//! that language's toolchain, and [`build_interpreter`] builds the interpreter for scripts.
//!
//! The kits' sources are in the repository's `sdk/`. `cargo xtask kits` packs them into this crate.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let python = arena_kits::Language::named("py").unwrap();
//! python.create(folder.path(), "orts", &Default::default())?;
//! assert!(folder.path().join("bot.py").is_file());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod create;
mod game;
mod interpreter;
mod stale;
mod tool;

use std::io;
use std::path::{Path, PathBuf};

pub use game::GameKit;
pub use interpreter::{build_interpreter, check_can_build_interpreter, interpreter_edition};
pub use stale::newer_source;
pub use tool::cargo;

/// What a build makes, inside the bot's folder.
pub const OUTPUT: &str = "bot.wasm";
/// The same, inside a game's folder.
pub const GAME_OUTPUT: &str = "game.wasm";

/// A language that has a starter kit.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,
    /// As people write it.
    pub title: &'static str,
    /// Completes "You need …", for a contestant who uses a server's interpreter.
    pub needs: &'static str,
    pub aliases: &'static [&'static str],
    /// The file that holds the starter's strategy.
    pub entry_point: &'static str,
    /// The kit's folder, and what it calls the entry point. Two languages may share a kit.
    kit: (&'static str, &'static str),
    /// A file that marks a folder as a bot in this language.
    marker: &'static str,
    build: Builder,
}

/// Compiles a folder into the file of this name within it.
type Builder = fn(&Path, &str) -> Result<(), KitError>;

/// Why a bot or a game could not be created or built.
#[derive(Debug, thiserror::Error)]
pub enum KitError {
    /// The user gave the wrong folder.
    #[error("{}: {problem}", dir.display())]
    Folder { dir: PathBuf, problem: String },
    #[error("{what} is not installed; install it with:\n\n  {install}")]
    MissingTool { what: &'static str, install: &'static str },
    #[error("the build failed: `{0}` reported the errors above")]
    Build(String),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
}

impl Language {
    /// In the order in which [`build()`] tries them.
    #[rustfmt::skip]
    pub const ALL: &[Self] = &[
        Self { name: "rust", title: "Rust", needs: "Rust, with the target wasm32-wasip1", aliases: &["rs"], entry_point: "src/main.rs", kit: ("rust", "src/main.rs"), marker: "Cargo.toml", build: build::rust },
        Self { name: "c", title: "C", needs: "Zig, which \"pip install ziglang\" installs", aliases: &[], entry_point: "bot.c", kit: ("c", "bot.c"), marker: "bot.c", build: build::c },
        Self { name: "cpp", title: "C++", needs: "Zig, which \"pip install ziglang\" installs", aliases: &["c++"], entry_point: "bot.cpp", kit: ("c", "bot.c"), marker: "bot.cpp", build: build::c },
        Self { name: "go", title: "Go", needs: "Go 1.21 or later", aliases: &["golang"], entry_point: "main.go", kit: ("go", "main.go"), marker: "go.mod", build: build::go },
        Self { name: "python", title: "Python", needs: "nothing else, not even Python", aliases: &["py"], entry_point: "bot.py", kit: ("python", "bot.py"), marker: "bot.py", build: build::python },
        Self { name: "typescript", title: "TypeScript", needs: "Node.js 20 or later", aliases: &["ts"], entry_point: "bot.ts", kit: ("typescript", "bot.ts"), marker: "bot.ts", build: build::node },
        Self { name: "javascript", title: "JavaScript", needs: "Node.js 20 or later", aliases: &["js"], entry_point: "bot.js", kit: ("typescript", "bot.ts"), marker: "bot.js", build: build::node },
    ];

    /// By its name or an alias, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        Self::ALL
            .iter()
            .find(|language| language.name == name || language.aliases.contains(&&*name))
    }

    /// The language of the bot in `dir`.
    fn of(dir: &Path) -> Result<&'static Self, KitError> {
        Self::ALL.iter().find(|language| dir.join(language.marker).is_file()).ok_or_else(|| {
            let markers: Vec<&str> = Self::ALL.iter().map(|language| language.marker).collect();
            let problem = match dir.is_dir() {
                true => format!("it holds none of {}, in just that spelling", markers.join(", ")),
                false => "there is no such folder".to_owned(),
            };
            KitError::Folder {
                dir: dir.to_owned(),
                problem: problem
                    + "; `arena new DIR --lang L` creates a bot, and `arena game new` a game",
            }
        })
    }
}

/// Compiles the bot or the game in `dir`, and gives the path of the result. The toolchain's own
/// messages go to stderr.
pub fn build(dir: &Path) -> Result<PathBuf, KitError> {
    let (builder, output) = recipe(dir)?;
    builder(dir, output).map(|()| dir.join(output))
}

fn recipe(dir: &Path) -> Result<(Builder, &'static str), KitError> {
    match GameKit::of(dir) {
        Some(kit) => Ok((kit.build, GAME_OUTPUT)),
        None => Ok((Language::of(dir)?.build, OUTPUT)),
    }
}

/// Names the path in an I/O error.
fn at(path: &Path) -> impl FnOnce(io::Error) -> KitError {
    move |source| KitError::Io { path: path.to_owned(), source }
}
