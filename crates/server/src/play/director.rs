//! The one thread that decides what is checked and played next.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use arena_host::{Executor, catch_panic};
use arena_store::LiveBoutId;
use arena_store::data::{Finale, LiveBout, Occasion, Request, State, Submission};

use super::{Board, Queue, Sources, admission, bout, give_way};
use crate::app::App;

use crate::contest::submissions::status_word;
use crate::error::{Error, Result};
use crate::ladder::{Ladder, PendingBout};

/// How soon the organiser's changes and the timers are noticed, and how often pages can change.
const HEARTBEAT: Duration = Duration::from_millis(250);
/// After a failure of the host, such as a full disk.
const BACK_OFF: Duration = Duration::from_secs(10);
/// How long bouts may go on once the server is stopping. The rest are played again.
const GRACE: Duration = Duration::from_secs(5);
/// Publishing waits this many times as long as it took, so that it never crowds out the games.
const PUBLISHING_REST: u32 = 4;
/// But no longer than this, so that a result is soon in the standings of even the largest contest.
const LONGEST_PUBLISHING_REST: Duration = Duration::from_secs(2);

pub(crate) enum Event {
    /// The tables have changed.
    Changed,
    /// An upload of this owner's has been dealt with.
    Checked(Option<u32>, Result<()>),
    Played(PendingBout, Duration, Box<Result<Option<LiveBout>>>),
    /// The board has been made anew, in this time.
    Published(Duration, Result<()>),
    Stop,
}

pub(crate) struct Director {
    app: Arc<App>,
    inbox: Receiver<Event>,
    ladder: Box<dyn Ladder>,
    executor: Arc<dyn Executor>,
    /// The tables as they were at `revision`.
    revision: Option<u64>,
    state: State,
    pending: Vec<Submission>,
    requests: Vec<Request>,
    /// The owners whose uploads are being checked.
    checking: BTreeSet<Option<u32>>,
    running: Vec<PendingBout>,
    last_was_unrated: bool,
    resume_at: Instant,
    /// `None` while another thread makes the board.
    publish_at: Option<Instant>,
}

impl Director {
    pub(crate) fn new(
        app: Arc<App>,
        ladder: Box<dyn Ladder>,
        inbox: Receiver<Event>,
        executor: Arc<dyn Executor>,
    ) -> Self {
        Self {
            app,
            inbox,
            ladder,
            executor,
            revision: None,
            state: State::default(),
            pending: Vec::new(),
            requests: Vec::new(),
            checking: BTreeSet::new(),
            running: Vec::new(),
            last_was_unrated: false,
            resume_at: Instant::now(),
            publish_at: Some(Instant::now()),
        }
    }

    pub(crate) fn run(mut self) {
        loop {
            self.step().unwrap_or_else(|error| self.back_off(&error));
            let first = self.inbox.recv_timeout(HEARTBEAT);
            for event in Vec::from_iter(first.into_iter().chain(self.inbox.try_iter())) {
                if let Event::Stop = event {
                    return self.wind_down();
                }
                self.take_in(event).unwrap_or_else(|error| self.back_off(&error));
            }
        }
    }

    fn step(&mut self) -> Result<()> {
        self.refresh()?;
        if Instant::now() >= self.resume_at {
            self.start_admissions()?;
            self.start_bouts()?;
        }
        if self.publish_at.is_some_and(|it| Instant::now() >= it) {
            self.publish_at = Some(Instant::now() + HEARTBEAT);
            self.publish()?;
        }
        Ok(())
    }

    fn take_in(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Changed | Event::Stop => Ok(()),
            Event::Published(time, outcome) => {
                self.publish_at = Some(
                    Instant::now()
                        + (time * PUBLISHING_REST).clamp(HEARTBEAT, LONGEST_PUBLISHING_REST),
                );
                outcome
            }
            Event::Checked(owner, outcome) => {
                self.checking.remove(&owner);
                outcome
            }
            Event::Played(pending, time, outcome) => {
                self.running.retain(|it| it.position != pending.position);
                let Some(bout) = (*outcome)? else {
                    self.app.metrics.host_errors.inc();
                    if !is_unrated(&pending) {
                        self.ladder.give_up(&pending, time);
                    }
                    return Ok(());
                };
                self.app.metrics.games.inc_by(bout.games.len() as u64);
                self.app.metrics.bout_seconds.observe(time.as_secs_f64());
                tracing::debug!(bout = %bout.id, seconds = time.as_secs_f64(), "played a bout");
                if !is_unrated(&pending) {
                    self.ladder.record(bout, time);
                }
                Ok(())
            }
        }
    }

    fn back_off(&mut self, error: &Error) {
        tracing::error!(%error, "the host failed, and will try again");
        self.app.metrics.host_errors.inc();
        self.resume_at = Instant::now() + BACK_OFF;
    }

    fn wind_down(mut self) {
        let end = Instant::now() + GRACE;
        while !self.running.is_empty()
            && let Ok(event) =
                self.inbox.recv_timeout(end.saturating_duration_since(Instant::now()))
        {
            // What was played is stored already.
            let _ = self.take_in(event);
        }
    }

    fn refresh(&mut self) -> Result<()> {
        self.app.data.read_at_length(|tables| {
            let revision = Some(tables.revision()?);
            if revision != self.revision {
                self.state = tables.state()?;
                self.pending = tables.pending_submissions()?;
                self.requests = tables.waiting_requests()?;
                self.ladder.refresh(tables)?;
                self.app.metrics.pending.set(self.pending.len() as i64);
                self.app.metrics.suspended.set(tables.suspended_submissions()?.len() as i64);
                self.revision = revision;
            }
            Ok(())
        })
    }

    /// One at a time for each owner, so that a module which never compiles delays only them.
    fn start_admissions(&mut self) -> Result<()> {
        for submission in &self.pending {
            let is_full = self.checking.len() >= self.app.setup.settings.admissions as usize;
            if is_full || self.checking.contains(&submission.owner) {
                continue;
            }
            let (app, owner, submission) = (self.app.clone(), submission.owner, submission.clone());
            let check = move || {
                give_way();
                let App { data, setup, host, ruleset, metrics, .. } = &*app;
                let outcome =
                    without_panic(|| admission::admit(data, setup, host, ruleset, &submission))
                        .map(|it| {
                            let verdict = status_word(it.status);
                            metrics.admissions.get_or_create(&[("verdict", verdict)]).inc();
                            tracing::info!(submission = it.id, owner, verdict, "checked an upload");
                        });
                app.tell(Event::Checked(owner, outcome));
            };
            thread::Builder::new().spawn(check).map_err(Error::host)?;
            self.checking.insert(owner);
        }
        Ok(())
    }

    fn start_bouts(&mut self) -> Result<()> {
        while !self.state.is_paused
            && self.state.finale == Finale::NotStarted
            && self.running.len() < self.executor.width()
            && let Some(pending) = self.next_bout()?
        {
            self.last_was_unrated = is_unrated(&pending);
            let (app, executor, running) =
                (self.app.clone(), self.executor.clone(), pending.clone());
            let play = move || {
                give_way();
                let began = Instant::now();
                let outcome = without_panic(|| bout::play(&app, &*executor, &pending));
                app.tell(Event::Played(pending, began.elapsed(), outcome.into()));
            };
            thread::Builder::new().spawn(play).map_err(Error::host)?;
            self.running.push(running);
        }
        Ok(())
    }

    /// Unrated bouts go one at a time, and take turns with the ladder's.
    fn next_bout(&mut self) -> Result<Option<PendingBout>> {
        let request = self.requests.first().filter(|_| !self.running.iter().any(is_unrated));
        let unrated = request.map(|it| PendingBout {
            occasion: Occasion::Unrated { request: it.id },
            competitors: it.competitors.clone(),
            position: it.position,
            games: it.competitors.len(),
        });
        if unrated.is_some() && !self.last_was_unrated {
            return Ok(unrated);
        }
        Ok(self.ladder.next(&self.app.data, &self.running)?.or(unrated))
    }

    /// The queue is published after the board, so that it never tells of a result that the board lacks.
    fn publish(&mut self) -> Result<()> {
        let (app, is_failing) = (self.app.clone(), Instant::now() < self.resume_at);
        let (running, outlook) = (self.running.clone(), self.ladder.outlook(&self.running));
        let publish_queue = move |app: &App| {
            let queue = app.data.read_at_length(|tables| {
                app.metrics.replay_bytes.set(tables.bout_bytes()? as i64);
                Queue::new(tables, &running, outlook, is_failing)
            })?;
            app.queue.send_replace(queue.into());
            Ok(())
        };

        let sources =
            app.data.read_at_length(|tables| Sources::read(&app.data, tables, &*self.ladder))?;
        if sources == app.board().sources {
            publish_queue(&app)?;
        } else {
            let snapshot = self.ladder.snapshot();
            let publish = move || {
                let began = Instant::now();
                let outcome = without_panic(|| {
                    let board =
                        Board::new(&app.ruleset, &app.setup, snapshot(), sources, &app.data)?;
                    app.metrics.entrants.set(board.competitors.len() as i64);
                    app.board.send_replace(board.into());
                    publish_queue(&app)
                });
                app.tell(Event::Published(began.elapsed(), outcome));
            };
            thread::Builder::new().spawn(publish).map_err(Error::host)?;
            self.publish_at = None;
        }
        self.prune()
    }

    fn prune(&self) -> Result<()> {
        let app = &self.app;
        let max_bytes = u64::from(app.setup.settings.replay_mb) << 20;
        // These may be stored by now, though the ladder has not heard of them.
        let playing: Vec<_> =
            self.running.iter().map(|pending| LiveBoutId::of_position(pending.position)).collect();
        Ok(app.data.prune(max_bytes, || self.ladder.needed(), &playing)?)
    }
}

/// A thread that died without a word would leave its work under way for ever.
pub(super) fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(work).map_err(Error::host)?
}

fn is_unrated(pending: &PendingBout) -> bool {
    matches!(pending.occasion, Occasion::Unrated { .. })
}
