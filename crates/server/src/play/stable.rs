//! Keeps the bots that played last ready to play again.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use arena_host::{AdmissionError, Bot, Source};
use arena_store::data::{Competitor, Shelf};

use crate::app::App;

/// Of their files together. Compiled code is about three times as large.
const MAX_BYTES: u64 = 128 << 20;
/// What the smallest bot counts as.
const MIN_BYTES: u64 = 256 << 10;

/// The one that was used last is at the front.
#[derive(Default)]
pub(super) struct Stable(Mutex<VecDeque<(Source, Option<String>, Bot)>>);

impl Stable {
    pub(super) fn fetch(&self, app: &App, competitor: &Competitor) -> Result<Bot, AdmissionError> {
        let Competitor { entrant, submission, .. } = competitor;
        let source = match (submission, &entrant.blake3) {
            (Some(_), Some(hash)) => Source::File(
                app.data
                    .shelf(Shelf::Modules)
                    .join(hash)
                    .with_extension(app.contest.game.extension()),
            ),
            _ => Source::parse(&entrant.name, Path::new("")),
        };
        let stalls = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_it = |(other, class, _): &(Source, Option<String>, Bot)| {
            (other, class) == (&source, &entrant.class)
        };
        let kept = stalls().iter().find(|it| is_it(it)).map(|(.., bot)| bot.clone());
        let bot = kept.map_or_else(
            || app.host.admit_in_class(&source, entrant.class.as_deref(), &app.contest),
            Ok,
        )?;

        let (mut stalls, mut total) = (stalls(), 0);
        stalls.retain(|it| !is_it(it));
        stalls.push_front((source, entrant.class.clone(), bot.clone()));
        stalls.retain(|(.., bot)| {
            total += bot.module().map_or(0, |it| it.bytes).max(MIN_BYTES);
            total <= MAX_BYTES
        });
        Ok(bot)
    }
}
