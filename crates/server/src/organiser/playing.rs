//! Plays a server's entries into a results folder, for the final and for checkpoints.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use arena_host::{AdmissionError, Executor, Host, Ruleset, Source, TRIES, retry};
use arena_runner::{AdmittedEntry, KeptBuiltins, Plan, RoundReport, Tournament};
use arena_store::data::{Competitor, Lock, Progress, Subfolder};
use arena_store::{Entrant, Store};
use rayon::prelude::*;

use super::Organiser;
use crate::contest::{game_errors, submissions};
use crate::error::{Error, Result};
use crate::play::admission;

/// How often other processes are told of the progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(250);

/// What plays the games, and who follows them.
#[derive(Clone, Copy)]
pub struct PlayContext<'a> {
    pub host: &'a Host,
    pub executor: &'a dyn Executor,
    pub on_progress: &'a (dyn Fn(&Progress) + Sync),
}

impl Organiser {
    /// Gives a verdict to each upload that waits for one now.
    pub(super) fn admit_pending(&self, host: &Host, ruleset: &Ruleset) -> Result<()> {
        let (setup, pending) =
            (self.setup()?, self.data.read(|tables| tables.pending_submissions())?);
        pending
            .iter()
            .try_for_each(|it| admission::admit(&self.data, &setup, host, ruleset, it).map(drop))
    }

    /// Suspends an entry that cannot be loaded.
    pub(super) fn load(
        &self,
        host: &Host,
        ruleset: &Ruleset,
        competitors: &[Competitor],
    ) -> Result<Vec<AdmittedEntry>> {
        competitors.par_iter().map(|it| self.load_one(host, ruleset, it)).collect()
    }

    fn load_one(
        &self,
        host: &Host,
        ruleset: &Ruleset,
        competitor: &Competitor,
    ) -> Result<AdmittedEntry> {
        let Competitor { entrant, submission, owner } = competitor.clone();
        let version = submission
            .map(|id| self.data.read(|tables| submissions::by_id(tables, id)))
            .transpose()?;
        // The results folder keeps the built-in bots that play in it.
        let builtins = KeptBuiltins::new(&ruleset.game, self.data.dir());
        let builtin =
            entrant.blake3.as_ref().filter(|_| owner.is_none()).and_then(|it| builtins.find(it));
        let file =
            version.map(|it| Source::File(self.data.upload_path(Subfolder::Modules, &it.module)));
        let admit = || match (&builtin, &file) {
            (Some(builtin), _) => host.admit_builtin(builtin, entrant.class.as_deref(), ruleset),
            (None, Some(file)) => host.admit_in_class(file, entrant.class.as_deref(), ruleset),
            (None, None) => {
                Err(AdmissionError::Unreadable("the build that played is gone".to_owned()))
            }
        };
        match (retry(TRIES, AdmissionError::is_hosts, admit), submission) {
            (Ok(bot), _) => {
                builtin.iter().try_for_each(|it| builtins.keep(it))?;
                Ok(AdmittedEntry {
                    bot: bot.clone().with_params(&entrant.params),
                    entrant: Entrant { interpreter: bot.identity().interpreter, ..entrant },
                })
            }
            (Err(error), Some(id))
                if !error.is_stall() && !matches!(error, AdmissionError::Interpreter(_)) =>
            {
                let reason = format!("it can no longer be loaded: {error}");
                self.data.write(|tables| submissions::suspend(tables, id, &reason))?;
                Err(Error::Conflict(format!("submission {id} is now suspended: {reason}")))
            }
            (Err(error), _) => Err(Error::host(format!("{}: {error}", entrant.name))),
        }
    }

    /// Plays what `folder` lacks, and suspends any entry that the host cannot run.
    ///
    /// `competitors` are the entries in order of name. The caller holds `lock`, and `part` names
    /// what is played unless the tournament has stages.
    pub(super) fn play(
        &self,
        tournament: &Tournament,
        competitors: &[Competitor],
        folder: &Path,
        (lock, part): (Lock, &str),
        context: PlayContext,
    ) -> Result<RoundReport> {
        let state = Mutex::new((Progress::default(), Instant::now()));
        let report = |change: &dyn Fn(&mut Progress)| {
            let (progress, due) = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
            change(progress);
            (context.on_progress)(progress);
            if progress.bouts_played == 0 || Instant::now() >= *due {
                self.data.set_progress(lock, progress);
                *due = Instant::now() + PROGRESS_INTERVAL;
            }
        };
        let before = |plan: &Plan| {
            let part = plan.manifest.round.stages().map_or(part.to_owned(), |it| it.latest());
            report(&|it| {
                *it = Progress { part: part.clone(), bouts_played: 0, bouts: plan.missing_count() }
            });
            Ok(())
        };
        let on_bout = |bouts| report(&|it| it.bouts_played += bouts);
        let round =
            tournament.play(context.executor, &Store::write(folder)?, 1, before, on_bout)?;

        self.data.write(|tables| {
            for it in &round.unplayed {
                let culprit = it.entrant.and_then(|it| competitors[it].submission);
                match (&it.cause, culprit) {
                    (Some(cause), Some(id)) => submissions::suspend(tables, id, cause)?,
                    (Some(cause), None) if it.is_game_error => {
                        let names = Vec::from_iter(
                            it.fixture.entrants.iter().map(|&it| &*round.results.names[it]),
                        );
                        game_errors::record(tables, &names, cause)?;
                    }
                    _ => {}
                }
            }
            Ok::<_, Error>(())
        })?;
        Ok(round)
    }
}
