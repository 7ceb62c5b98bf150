//! What the requests and the players of one server share.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, OnceLock};

use arena_host::{BotCache, Executor, Host, Ruleset, Source};
use arena_store::data::{Data, Setup, Tables};
use tokio::sync::watch;
use tokio::task::block_in_place;

use crate::Organiser;
use crate::error::Result;
use crate::http::{FinalCache, SentForms};
use crate::metrics::Metrics;
use crate::play::tries::Tries;
use crate::play::{Board, Event, Queue};
use crate::welcome::Welcome;

pub(crate) struct App {
    pub data: Arc<Data>,
    pub setup: Setup,
    pub ruleset: Ruleset,
    pub host: Host,
    /// By source and class.
    pub bots: BotCache<(Source, Option<String>)>,
    /// Set once the server runs.
    pub executor: OnceLock<Arc<dyn Executor>>,
    pub metrics: Metrics,
    pub board: watch::Sender<Arc<Board>>,
    pub queue: watch::Sender<Arc<Queue>>,
    /// To the director.
    pub events: Sender<Event>,
    /// By user, how many uploads are arriving.
    pub arriving: Mutex<BTreeMap<u32, u32>>,
    pub welcome: Welcome,
    pub tries: Tries,
    pub sent_forms: SentForms,
    pub finale: FinalCache,
}

impl App {
    pub(crate) fn board(&self) -> Arc<Board> {
        self.board.borrow().clone()
    }

    pub(crate) fn queue(&self) -> Arc<Queue> {
        self.queue.borrow().clone()
    }

    /// [`Data::read`], for a request's task.
    pub(crate) fn read<T>(&self, query: impl FnOnce(&Tables) -> Result<T>) -> Result<T> {
        block_in_place(|| self.data.read(query))
    }

    /// [`Data::write`], for a request's task.
    pub(crate) fn write<T>(&self, change: impl FnOnce(&Tables) -> Result<T>) -> Result<T> {
        let outcome = block_in_place(|| self.data.write(change))?;
        self.tell(Event::Changed);
        Ok(outcome)
    }

    pub(crate) fn organiser(&self) -> Organiser {
        Organiser::of(self.data.clone())
    }

    /// One of the organiser's tasks, for a request's task.
    pub(crate) fn organise<T>(&self, task: impl FnOnce(&Organiser) -> Result<T>) -> Result<T> {
        block_in_place(|| task(&self.organiser())).inspect(|_| self.tell(Event::Changed))
    }

    pub(crate) fn tell(&self, event: Event) {
        // The director is gone only when the server is stopping.
        let _ = self.events.send(event);
    }
}
