//! Hands each report to the thread that waits for it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_nats::jetstream::{Context, Message};
use futures_util::TryStreamExt;
use tokio::sync::mpsc;

use super::{Notice, Notify, lock};
use crate::Fallible;
use crate::broker::is_connected;
use crate::job::{OBJECT, TICKET};
use crate::layout::{self, RunId};

/// The broker drops a client that falls 64 MiB behind, and a report may be half a MiB.
const BATCH: usize = 64;
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Inbox {
    /// By ticket.
    waiting: Mutex<BTreeMap<String, mpsc::Sender<Message>>>,
    is_closed: AtomicBool,
}

/// The reports for one ticket, until it is dropped.
pub(super) struct Mailbox<'a> {
    inbox: &'a Inbox,
    ticket: String,
    pub reports: mpsc::Receiver<Message>,
}

impl Inbox {
    pub(super) fn expect(&self, ticket: String) -> Mailbox<'_> {
        // Room for an honest report behind a malformed one.
        let (sender, reports) = mpsc::channel(4);
        lock(&self.waiting).insert(ticket.clone(), sender);
        Mailbox { inbox: self, ticket, reports }
    }

    pub(super) fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::Relaxed)
    }

    /// Never ends. After any error it sets the run up again, in case the broker has lost it.
    pub(super) async fn sort(self: Arc<Self>, jetstream: Context, run: RunId, notify: Notify) {
        let mut told = None;
        loop {
            let error = self
                .sort_until_error(&jetstream, run, &notify)
                .await
                .err()
                .map(|it| it.to_string());
            if let Some(error) =
                error.filter(|it| is_connected(&jetstream) && told.as_ref() != Some(it))
            {
                notify(Notice::Warning(format!(
                    "cannot read reports, and will try again: {error}"
                )));
                told = Some(error);
            }
            tokio::time::sleep(PATIENCE).await;
        }
    }

    async fn sort_until_error(
        &self,
        jetstream: &Context,
        run: RunId,
        notify: &Notify,
    ) -> Fallible<()> {
        let consumer = run.provision(jetstream).await?;
        loop {
            let mut batch =
                consumer.batch().max_messages(BATCH).expires(PATIENCE).messages().await?;
            let mut is_idle = true;
            while let Some(report) = batch.try_next().await? {
                is_idle = false;
                let Some(ticket) = header(&report, TICKET) else {
                    let warning = layout::set_aside(jetstream, &report, "it has no ticket").await;
                    notify(Notice::Warning(warning));
                    continue;
                };
                // At once: if this process dies before it has stored the bout, it posts it again.
                report.ack().await?;
                let waiter = lock(&self.waiting).get(ticket).cloned();
                match (waiter, header(&report, OBJECT)) {
                    (Some(waiter), _) => drop(waiter.try_send(report)),
                    // The bout was played twice, and the first report counted.
                    (None, Some(name)) => drop(run.bucket(jetstream).await?.delete(name).await),
                    (None, None) => {}
                }
            }
            // A request to a consumer that is gone may just go unanswered.
            if is_idle {
                consumer.get_info().await?;
            }
        }
    }
}

impl Drop for Mailbox<'_> {
    fn drop(&mut self) {
        lock(&self.inbox.waiting).remove(&self.ticket);
    }
}

pub(super) fn header<'a>(message: &'a Message, name: &str) -> Option<&'a str> {
    Some(message.headers.as_ref()?.get(name)?.as_str())
}
