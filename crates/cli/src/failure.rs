//! Errors and exit statuses.

use std::io;
use std::process::ExitCode;

use arena_player::printable;
use arena_store::StoreError;
use arena_tournament::config::ConfigError;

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
        Ok(refusal) => {
            eprintln!("error: {}", printable(&refusal.to_string()));
            return ExitCode::from(2);
        }
        Err(other) => other,
    };
    // As in `arena run | head`: the reader has what it wanted.
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if error.is::<Failed>() {
        return ExitCode::FAILURE;
    }
    let print = |message: String| eprintln!("error: {}", printable(&message));
    if let Some(arena_host::Error::Input(problems)) = error.downcast_ref() {
        problems.iter().for_each(|problem| print(problem.to_string()));
        return ExitCode::from(2);
    }
    print(format!("{error:#}"));
    let of_host = if let Some(arena_host::Error::Store(error)) = error.downcast_ref() {
        Some(error)
    } else {
        None
    };
    let is_bad_folder = of_host
        .or(error.downcast_ref())
        .is_some_and(|error| !matches!(error, StoreError::Io { .. }));
    let is_bad_access = matches!(error.downcast_ref(), Some(arena_cluster::Error::Input(_)));
    ExitCode::from(if error.is::<ConfigError>() || is_bad_folder || is_bad_access { 2 } else { 1 })
}
