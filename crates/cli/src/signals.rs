//! Ctrl-C and SIGTERM. A hang-up is left alone, so that `nohup` works.

use std::{io, thread};

use anyhow::{Context, Result};
use tokio::runtime::Builder;

/// Calls `handle` on another thread for each, from now on.
pub(crate) fn on_stop(handle: impl Fn() + Send + 'static) -> Result<()> {
    let listen = || {
        let runtime = Builder::new_current_thread().enable_io().build()?;
        let mut next = runtime.block_on(async { listener() })?;
        thread::Builder::new().spawn(move || {
            // Outside the runtime, since a handler may wait on another.
            while runtime.block_on(next()).is_some() {
                handle();
            }
        })
    };
    listen().map(drop).context("cannot handle Ctrl-C")
}

#[cfg(unix)]
fn listener() -> io::Result<impl AsyncFnMut() -> Option<()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move || tokio::select! { it = interrupt.recv() => it, it = terminate.recv() => it })
}

#[cfg(windows)]
fn listener() -> io::Result<impl AsyncFnMut() -> Option<()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move || interrupt.recv().await)
}
