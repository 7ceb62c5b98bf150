//! Starts a server, and stops it.

use std::fs::File;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;

use arena_host::{Executor, Host, Ruleset};
use arena_runner::TournamentFile;
use arena_store::data::{Data, Lock};

use tokio::sync::{Notify, watch};

use crate::app::App;
use crate::contest::final_size;
use crate::contest::opening::{self, Opening};
use crate::error::{Error, Result};
use crate::http;
use crate::ladder::{self, Ladder};
use crate::metrics::Metrics;
use crate::play::{Board, Director, Event, Sources};
use crate::welcome::Welcome;

/// A server that has its data folder and its address, and has not yet begun.
pub struct Server {
    app: Arc<App>,
    ladder: Box<dyn Ladder>,
    inbox: mpsc::Receiver<Event>,
    listener: TcpListener,
    stop: Arc<Notify>,
    _lock: File,
}

impl Server {
    /// What `file` has the games played under, and how many seats they have. `dir` is the data folder.
    pub fn settings(file: &TournamentFile, dir: &Path, host: &Host) -> Result<(Ruleset, usize)> {
        let existing = Data::exists(dir).then(|| Data::open(dir)).transpose()?;
        let (ruleset, schedule) = opening::settings_of(file, host, existing.as_ref())?;
        Ok((ruleset, schedule.seats))
    }

    /// Brings the data folder `dir` into line with `file`.
    pub fn open(
        file: &TournamentFile,
        dir: &Path,
        host: Host,
        listener: TcpListener,
    ) -> Result<Self> {
        // A file that is refused leaves no folder behind.
        let existing = Data::exists(dir).then(|| Data::open(dir)).transpose()?;
        let welcome = Welcome::read(file)?;
        let (opening, house) = Opening::read(file, &host, existing.as_ref())?;
        let data = existing.map_or_else(|| Data::open(dir), Ok)?;
        let lock = data.try_lock(Lock::Serving)?.ok_or_else(|| {
            Error::Conflict(format!("{}: another server is using this folder", dir.display()))
        })?;
        data.sweep()?;
        let setup = opening.apply(house, &data)?;
        data.keep_served_file(file.document.bytes())?;
        let ruleset = opening::ruleset_in(&host, &data, &setup)?;

        let (ladder, sources) = data.read(|tables| {
            let ladder = ladder::load(tables, &setup, &ruleset.game)?;
            final_size::report(tables, &setup)?;
            Sources::read(&data, tables, &*ladder).map(|it| (ladder, it))
        })?;
        let board = Board::new(&ruleset, &setup, ladder.snapshot()(), sources, &data)?;
        let ((events, inbox), metrics) = (mpsc::channel(), Metrics::new());
        metrics.entrants.set(board.competitors.len() as i64);
        let app = Arc::new(App {
            metrics,
            executor: Default::default(),
            board: watch::Sender::new(board.into()),
            queue: watch::Sender::default(),
            arriving: Default::default(),
            bots: Default::default(),
            tries: Default::default(),
            sent_forms: Default::default(),
            finale: Default::default(),
            welcome,
            data: data.into(),
            setup,
            ruleset,
            host,
            events,
        });
        Ok(Self { app, ladder, inbox, listener, stop: Arc::default(), _lock: lock })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        self.listener.local_addr().map_err(Error::host)
    }

    /// Gives a function that makes it stop.
    pub fn stopper(&self) -> impl Fn() + Send + use<> {
        let stop = self.stop.clone();
        move || stop.notify_one()
    }

    /// Serves until it is stopped, and then lets requests and bouts finish for a few seconds.
    pub fn run(self, executor: Arc<dyn Executor>) -> Result<()> {
        let Self { app, ladder, inbox, listener, stop, _lock } = self;
        tracing::info!(jobs = executor.width(), "started");
        app.executor.get_or_init(|| executor.clone());
        let director = Director::new(app.clone(), ladder, inbox, executor);
        let runtime = tokio::runtime::Runtime::new().map_err(Error::host)?;
        let (alive, has_died) = tokio::sync::oneshot::channel::<()>();
        let director = thread::spawn(move || {
            let _alive = alive;
            director.run();
        });
        let served = runtime.block_on(async {
            let stop = async {
                tokio::select! { () = stop.notified() => {}, _ = has_died => {} }
                tracing::info!("stopping");
                app.tell(Event::Stop);
            };
            http::serve(listener, app.clone(), stop).await
        });
        served.map_err(Error::host)?;
        director.join().map_err(|_| Error::host("the thread that directs the games has crashed"))
    }
}
