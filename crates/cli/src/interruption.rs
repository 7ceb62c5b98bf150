//! What a long command prints when Ctrl-C stops it.

use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use arena_host::Host;
use indicatif::ProgressBar;

use crate::{setup, terminal};

type Report = Box<dyn FnOnce() -> Result<()> + Send>;

/// The latest account of the work, and the line that shows its progress.
#[derive(Clone)]
pub(crate) struct SoFar {
    report: Arc<Mutex<Option<Report>>>,
    pub progress: ProgressBar,
}

impl SoFar {
    /// As [`setup::host`].
    pub(crate) fn with_host() -> Result<(Self, Host)> {
        let so_far = Self { report: Arc::default(), progress: terminal::spinner() };
        let handler = so_far.clone();
        let host = setup::host_with(move || drop(handler.take().map(|report| report())))?;
        Ok((so_far, host))
    }

    /// `report` runs only if the command is stopped before the next call.
    pub(crate) fn set(&self, report: impl FnOnce() -> Result<()> + Send + 'static) {
        *self.report.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(report));
    }

    /// Clears the line of progress, and leaves nothing to report.
    pub(crate) fn take(&self) -> Option<Report> {
        self.progress.finish_and_clear();
        self.report.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
