//! Plays a checkpoint that the organiser has asked for on a page, beside the ladder.

use std::sync::Arc;

use std::thread;

use arena_host::{BoutSpec, Executor, Interruption};
use arena_referee::GameRecord;

use super::director::without_panic;
use super::give_way;
use crate::app::App;
use crate::error::{Error, Result};
use crate::{CheckpointOptions, PlayContext};

/// Returns once the checkpoint is known to be sound. Its record then says how it goes.
pub(crate) fn begin(app: Arc<App>, options: CheckpointOptions) -> Result<()> {
    let pending = app.organiser().prepare_checkpoint(&app.ruleset.game, options)?;
    let executor = Halved(
        app.executor.get().cloned().ok_or_else(|| Error::host("the server has not started"))?,
    );
    let play = move || {
        give_way();
        let context = PlayContext { host: &app.host, executor: &executor, on_progress: &|_| {} };
        if let Err(error) = without_panic(|| app.organiser().play_checkpoint(pending, context)) {
            tracing::error!(%error, "a checkpoint failed");
        }
    };
    thread::Builder::new().spawn(play).map(drop).map_err(Error::host)
}

/// Plays half as many bouts at once as an executor could, and leaves its pool of threads free.
struct Halved(Arc<dyn Executor>);

impl Executor for Halved {
    fn width(&self) -> usize {
        self.0.width().div_ceil(2).max(1)
    }

    fn tries(&self) -> u32 {
        self.0.tries()
    }

    fn play(&self, bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption> {
        self.0.play(bout)
    }
}
