//! Errors and exit statuses.

use std::fmt::Display;
use std::process::ExitCode;

use arena_runner::Error;
use arena_store::StoreError;
use arena_tournament::config::ConfigError;

use crate::terminal;

/// Something that the user gave is wrong.
pub(crate) fn bad_input(origin: impl ToString, problem: impl ToString) -> anyhow::Error {
    ConfigError { origin: origin.to_string(), problem: problem.to_string() }.into()
}

/// A check said no, and has already said why.
#[derive(Debug, thiserror::Error)]
#[error("the check failed")]
pub(crate) struct Failed;

/// Prints `error`, and gives 2 for bad input and 1 for anything else.
pub(crate) fn report(error: anyhow::Error) -> ExitCode {
    let error = match error.downcast() {
        Ok(arena_server::Error::Host(error)) => error.into(),
        Ok(refusal) => return refuse([refusal]),
        Err(other) => other,
    };
    let error = error
        .downcast::<arena_host::Error>()
        .map_or_else(|other| other, |it| Error::from(it).into());
    let is_bad_folder = |error: &StoreError| !matches!(error, StoreError::Io { .. });
    match error.downcast_ref() {
        Some(Error::Input(problems)) => refuse(problems),
        Some(Error::Store(error)) if is_bad_folder(error) => refuse([error]),
        _ if error.is::<Failed>() => ExitCode::FAILURE,
        _ if error.is::<ConfigError>()
            || error.downcast_ref().is_some_and(is_bad_folder)
            || matches!(error.downcast_ref(), Some(arena_cluster::Error::Input(_))) =>
        {
            refuse([error])
        }
        _ => {
            terminal::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn refuse(problems: impl IntoIterator<Item = impl Display>) -> ExitCode {
    problems.into_iter().for_each(|problem| terminal::tell(format_args!("error: {problem:#}")));
    ExitCode::from(2)
}
