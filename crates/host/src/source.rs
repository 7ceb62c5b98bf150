use std::fmt;
use std::path::{Path, PathBuf};

/// Where a bot comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Builtin(String),
    File(PathBuf),
    /// A shell command, run in `dir` with no sandbox.
    Exec {
        command: String,
        dir: PathBuf,
    },
}

impl Source {
    /// Reads `builtin:NAME`, or a path or `exec:COMMAND` relative to `base`.
    pub fn parse(text: &str, base: &Path) -> Self {
        match text.split_once(':') {
            Some((scheme, name)) if scheme.trim().eq_ignore_ascii_case("builtin") => {
                Self::Builtin(name.trim().to_lowercase())
            }
            Some(("exec", command)) => {
                Self::Exec { command: command.trim().to_owned(), dir: base.to_owned() }
            }
            _ if base.join(text).exists() => Self::File(base.join(text)),
            // The file may have been written on Windows.
            _ => Self::File(base.join(text.replace('\\', "/"))),
        }
    }

    /// What to call the bot when it was given no name.
    pub fn default_name(&self) -> String {
        match self {
            Self::Builtin(name) => name.clone(),
            Self::File(path) => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Exec { command, .. } => {
                let last_word = command.split_whitespace().rfind(|word| !word.starts_with('-'));
                Self::File(last_word.unwrap_or_default().into()).default_name()
            }
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Builtin(name) => write!(f, "builtin:{name}"),
            Self::File(path) => path.display().fmt(f),
            Self::Exec { command, .. } => write!(f, "exec:{command}"),
        }
    }
}
