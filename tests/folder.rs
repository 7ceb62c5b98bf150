//! A scratch folder to run `arena` in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

pub(crate) const ARENA: &str = env!("CARGO_BIN_EXE_arena");

const STAND_IN: &str = ".interpreter.wat";

pub(crate) struct Folder(tempfile::TempDir);

pub(crate) struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    /// Its stdout, after checking that it succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    /// Checks the exit status, and that stderr has each of `words`.
    #[track_caller]
    pub(crate) fn fails(&self, status: i32, words: &[&str]) {
        assert!(
            self.status == Some(status) && words.iter().all(|word| self.stderr.contains(word)),
            "expected status {status} and {words:?}, got {:?}:\n{}",
            self.status,
            self.stderr
        );
    }
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    /// Makes a bot stand in for this machine's Python interpreter, so that a test needs no toolchain.
    /// Every script then plays as that bot does.
    pub(crate) fn stand_in(&self, bot: String) -> &Self {
        self.write(STAND_IN, as_interpreter(bot))
    }

    /// Every file under `dir`, by its path from there.
    pub(crate) fn files(&self, dir: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(dir)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                files.extend(
                    self.files(&format!("{dir}/{name}"))
                        .into_iter()
                        .map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
                );
            } else {
                files.insert(name, fs::read(entry.path()).unwrap());
            }
        }
        files
    }

    /// Writes `tournament.toml` from its settings and a list of `name=source` or `source`.
    pub(crate) fn tournament(&self, settings: &str, bots: &str) -> &Self {
        let entry = |bot: &str| {
            let (name, source) = bot
                .split_once('=')
                .unwrap_or((bot.trim_start_matches("builtin:").trim_end_matches(".wat"), bot));
            format!("[[bots]]\nname = \"{name}\"\nsource = \"{source}\"\n")
        };
        self.write(
            "tournament.toml",
            format!("{settings}\n{}", bots.split_whitespace().map(entry).collect::<String>()),
        )
    }

    /// `arena` with `arguments`, which are split at spaces. All tests share one cache.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(ARENA);
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("ARENA_CACHE_DIR", cache);
        command.envs(
            Some(self.path(STAND_IN)).filter(|it| it.exists()).map(|it| ("ARENA_INTERPRETER", it)),
        );
        command
    }

    /// As [`Folder::command`], after the shell has run `setup`, such as `ulimit -f 1`.
    pub(crate) fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let (arena, mut shell) = (self.command(arguments), Command::new("sh"));
        shell.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), ARENA]).args(arena.get_args());
        shell
            .current_dir(self.0.path())
            .envs(arena.get_envs().map(|(key, value)| (key, value.unwrap())));
        shell
    }

    /// Keeps a run into `dir` from ever finishing `bout`, which is one of `run --json`. It gives the
    /// named pipe that does so, in the place of a replay's draft.
    pub(crate) fn hold_up(&self, dir: &str, bout: &Value) -> PathBuf {
        let pipe = arena_disk::draft_path(&self.path(dir).join(&replays_of(bout)[0]));
        fs::create_dir_all(pipe.parent().unwrap()).unwrap();
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        pipe
    }

    /// How many replays the results folder `dir` has.
    pub(crate) fn replays(&self, dir: &str) -> usize {
        let entries = fs::read_dir(self.path(dir).join("replays")).into_iter().flatten().flatten();
        entries.filter(|it| it.path().extension().is_some_and(|it| it == "replay")).count()
    }

    pub(crate) fn arena(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }
}

/// Marks a bot in the text format as arena marks the interpreters that it builds.
pub(crate) fn as_interpreter(bot: String) -> String {
    bot + "\n;; arena interpreter, version 1"
}

/// `name` is such as `INT`.
#[track_caller]
pub(crate) fn signal(name: &str, process: u32) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

/// The top of the repository.
pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").canonicalize().unwrap()
}

/// The replays of a bout of `run --json`, from the results folder.
pub(crate) fn replays_of(bout: &Value) -> Vec<String> {
    list(&bout["game_ids"])
        .iter()
        .map(|id| format!("replays/{}.replay", id.as_str().unwrap()))
        .collect()
}

/// The elements of a JSON list.
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Other people's files with expected results, which are not ours to ship.
pub(crate) fn test_data() -> PathBuf {
    std::env::var_os("ARENA_TEST_DATA").expect("ARENA_TEST_DATA names the folder").into()
}
