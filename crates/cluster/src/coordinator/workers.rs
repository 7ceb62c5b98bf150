//! Counts the workers, and tells the organiser when they or the broker come and go.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use async_nats::jetstream::Context;
use futures_util::{Stream, StreamExt};
use tokio::time::{Instant, interval_at};

use super::{Notice, Notify};
use crate::broker::is_connected;
use crate::presence::{INTERVAL, Presence};

/// A worker that has said nothing for so long has gone.
const SILENCE: Duration = Duration::from_secs(5);

/// Keeps `threads` at the number that can play for us.
pub(super) async fn keep(
    mut workers: impl Stream<Item = Presence> + Unpin,
    jetstream: Context,
    threads: Arc<AtomicUsize>,
    notify: Notify,
) {
    // By name and instance: when it was last heard, and its threads. One of another version has none.
    let mut known = BTreeMap::<(String, u32), (Instant, usize)>::new();
    // By the first call, every worker has had its turn to speak.
    let mut calls = interval_at(Instant::now() + INTERVAL * 3 / 2, INTERVAL);
    let (mut told, mut was_connected) = (None, true);
    loop {
        tokio::select! {
            Some(Presence { name, instance, threads: offered, version }) = workers.next() => {
                let difference = version.difference();
                let offered = if difference.is_none() { offered.into() } else { 0 };
                if known.insert((name.clone(), instance), (Instant::now(), offered)).is_none() {
                    threads.fetch_add(offered, Ordering::Relaxed);
                    if let Some(difference) = difference {
                        notify(Notice::Warning(format!("worker {name} takes no work: {difference}")));
                    }
                }
            }
            _ = calls.tick() => {
                if std::mem::replace(&mut was_connected, is_connected(&jetstream)) && !was_connected {
                    notify(Notice::Warning("lost the broker; waiting for it to come back".to_owned()));
                    told = None;
                }
                known.retain(|_, (heard, _)| heard.elapsed() < SILENCE);
                let offers = || known.values().map(|it| it.1).filter(|&it| it > 0);
                threads.store(offers().sum(), Ordering::Relaxed);
                let notice = Notice::Workers { count: offers().count(), threads: offers().sum() };
                if was_connected && told.replace(notice.clone()).as_ref() != Some(&notice) {
                    notify(notice);
                }
            }
        }
    }
}
