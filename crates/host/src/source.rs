use std::fmt;
use std::path::{Path, PathBuf};

use arena_game::Dialect;

use crate::{game_of_source, games, is_script, script_extension};

/// For a path with a control character, which is what TOML makes of `bots\new.wasm`.
pub const BACKSLASH_ADVICE: &str = "write paths with / in place of \\";

/// Where a bot comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Builtin(String),
    /// A file, or a script's folder.
    File(PathBuf),
    /// A shell command, run in `dir` with no sandbox.
    Exec {
        command: String,
        dir: PathBuf,
    },
    /// A client that will connect to this port, and speak a game's own protocol.
    Socket {
        scheme: &'static str,
        port: String,
    },
}

impl Source {
    /// Reads `builtin:NAME`, a game's `SCHEME:PORT`, or a path or `exec:COMMAND` relative to `base`.
    pub fn parse(text: &str, base: &Path) -> Self {
        match text.split_once(':') {
            Some((scheme, name)) if scheme.trim().eq_ignore_ascii_case("builtin") => {
                Self::Builtin(name.trim().to_lowercase())
            }
            Some(("exec", command)) => {
                Self::Exec { command: command.trim().to_owned(), dir: base.to_owned() }
            }
            Some((scheme, port)) if let Some(dialect) = dialect_of(scheme) => {
                Self::Socket { scheme: dialect.scheme, port: port.trim().to_owned() }
            }
            _ => Self::File(path_from(base, text)),
        }
    }

    pub fn is_sandboxed(&self) -> bool {
        matches!(self, Self::Builtin(_) | Self::File(_))
    }

    pub fn is_script(&self) -> bool {
        matches!(self, Self::File(path) if path.exists() && is_script(path))
    }

    /// What to call the bot when it was given no name.
    pub fn default_name(&self) -> String {
        match self {
            Self::Builtin(name) => name.clone(),
            Self::File(path) if path.is_dir() => {
                let dir = path
                    .file_name()
                    .map_or_else(|| path.canonicalize().unwrap_or_default(), Into::into);
                dir.file_name().unwrap_or_default().to_string_lossy().into_owned()
            }
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Socket { scheme, .. } => (*scheme).to_owned(),
            Self::Exec { command, .. } => {
                let last_word = command.split_whitespace().rfind(|word| !word.starts_with('-'));
                Self::File(last_word.unwrap_or_default().into()).default_name()
            }
        }
    }
}

/// Splits `BOT,KEY=VALUE,…` from the command line into the bot and its parameters. A path that
/// exists is never split, and a command only where a comma is followed by a plain `KEY=`.
pub fn split_params(argument: &str) -> (&str, &str) {
    let is_path = |text: &str| path_from(Path::new(""), text).exists();
    if is_path(argument) {
        return (argument, "");
    }
    let commas = || argument.match_indices(',').map(|(at, _)| at);
    // In `exec:prog --set a=1,b=2` the comma is the command's own.
    let starts_params = |&at: &usize| {
        let (last_word, rest) =
            (argument[..at].rsplit(' ').next().unwrap_or_default(), &argument[at + 1..]);
        let key = rest.split_once('=').map_or("", |(key, _)| key);
        !(key.is_empty() || last_word.contains(['=', '\'', '"']))
            && key.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    let comma = match argument.starts_with("exec:") {
        true => commas().next().filter(starts_params),
        false => commas().rfind(|&at| is_path(&argument[..at])).or_else(|| commas().next()),
    };
    comma.map_or((argument, ""), |at| (&argument[..at], &argument[at + 1..]))
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Builtin(name) => write!(f, "builtin:{name}"),
            Self::File(path) => path.display().fmt(f),
            Self::Exec { command, .. } => write!(f, "exec:{command}"),
            Self::Socket { scheme, port } => write!(f, "{scheme}:{port}"),
        }
    }
}

fn dialect_of(scheme: &str) -> Option<Dialect> {
    games()
        .iter()
        .flat_map(|game| game.dialect)
        .find(|it| it.scheme.eq_ignore_ascii_case(scheme.trim()))
}

/// `text` may have been written on Windows.
pub(crate) fn path_from(base: &Path, text: &str) -> PathBuf {
    Some(base.join(text))
        .filter(|it| it.exists())
        .unwrap_or_else(|| base.join(text.replace('\\', "/")))
}

/// Whether it has the extension of a bot's file in some game.
pub fn is_bot_file(path: &Path) -> bool {
    let is = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    is("wasm") || is("wat") || script_extension(path).is_some() || game_of_source(path).is_some()
}
