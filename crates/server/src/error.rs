use arena_store::StoreError;
use arena_tournament::config::ConfigError;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something was not done. All but the last are the asker's doing, and may be shown to them.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Invalid(String),
    #[error("this needs you to sign in, or to send your token: Authorization: Bearer TOKEN")]
    Anonymous,
    /// What they signed in with is wrong.
    #[error("{0}")]
    NotSignedIn(String),
    #[error("{0}")]
    Forbidden(String),
    #[error("there is no such {0}")]
    NotFound(String),
    /// It is well formed, but the contest as it stands rules it out.
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{0}")]
    TooSlow(String),
    #[error("{message}")]
    TooOften { message: String, retry_seconds: u32 },
    #[error(transparent)]
    Host(#[from] arena_runner::Error),
}

impl Error {
    pub(crate) fn host(cause: impl ToString) -> Self {
        arena_runner::Error::Host(cause.to_string()).into()
    }

    /// Logs `cause`, which is for the organiser.
    pub(crate) fn no_interpreter(cause: &arena_host::AdmissionError) -> Self {
        tracing::warn!("a contestant needs the interpreter, and {cause}");
        Self::Conflict("the server has no Python interpreter; tell the organiser".to_owned())
    }

    pub(crate) fn no(thing: &str) -> Self {
        Self::NotFound(thing.to_owned())
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        Self::Host(error.into())
    }
}

impl From<ConfigError> for Error {
    fn from(error: ConfigError) -> Self {
        Self::Host(error.into())
    }
}
