//! Plays a checkpoint: every contestant against the same opponents, while the ladder goes on.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use arena_game::Seed;
use arena_host::GameInfo;
use arena_runner::{Results, RoundReport, Tournament};
use arena_store::Refused;
use arena_store::data::{AssessmentResult, Checkpoint, Lock, Progress, Setup, Tables};
use arena_tournament::{Format, Record};
use jiff::Timestamp;

use super::{Organiser, PlayContext};
use crate::contest::checkpoints::{CheckpointOptions, CheckpointPlan};
use crate::contest::opening;
use crate::error::{Error, Result};
use crate::ladder::by_name;

/// A checkpoint that can be played, while no other is.
pub struct PendingCheckpoint {
    options: CheckpointOptions,
    is_repeat: bool,
    _lock: File,
}

/// A checkpoint, as far as it could be played.
pub struct CheckpointReport {
    pub round: RoundReport,
    pub folder: PathBuf,
    /// When it took its versions, if it has kept them from an earlier time.
    pub repeats: Option<Timestamp>,
}

impl Organiser {
    /// Finds at once whatever is wrong with `options`.
    pub fn prepare_checkpoint(
        &self,
        game: &GameInfo,
        options: CheckpointOptions,
    ) -> Result<PendingCheckpoint> {
        let (lock, setup) = (self.lock_checkpoints()?, self.setup()?);
        self.data.set_progress(
            Lock::Checkpoint,
            &Progress { part: options.name.clone(), ..Progress::default() },
        );
        let is_repeat = self
            .data
            .read(|tables| CheckpointPlan::new(tables, &setup, game, &options))?
            .is_repeat();
        Ok(PendingCheckpoint { options, is_repeat, _lock: lock })
    }

    /// Plays what the checkpoint lacks. Once it is whole, each contestant sees their result.
    pub fn play_checkpoint(
        &self,
        pending: PendingCheckpoint,
        context: PlayContext,
    ) -> Result<CheckpointReport> {
        let setup = self.setup()?;
        let ruleset = opening::ruleset_in(context.host, &self.data, &setup)?;
        if !pending.is_repeat {
            self.admit_pending(context.host, &ruleset)?;
        }
        let mut checkpoint = self.data.write(|tables| {
            CheckpointPlan::new(tables, &setup, &ruleset.game, &pending.options)?.save(tables)
        })?;
        let folder = self.data.checkpoint_results(&checkpoint.name);
        let played = self.play_assessments(&checkpoint, setup, context);

        checkpoint.error = match &played {
            Ok(round) => round.unplayed.iter().find_map(|it| it.explain(&round.results.names)),
            Err(error) => Some(error.to_string()),
        };
        // One that was whole before keeps its results, whatever went wrong this time.
        checkpoint.is_finished |= checkpoint.error.is_none();
        self.data.write(|tables| {
            played
                .iter()
                .filter(|it| it.unplayed.is_empty())
                .try_for_each(|it| record(tables, &checkpoint, &it.results))?;
            Ok::<_, Error>(tables.save_checkpoint(&mut checkpoint)?)
        })?;
        Ok(CheckpointReport {
            round: played?,
            folder,
            repeats: pending.is_repeat.then_some(checkpoint.taken),
        })
    }

    fn play_assessments(
        &self,
        checkpoint: &Checkpoint,
        setup: Setup,
        context: PlayContext,
    ) -> Result<RoundReport> {
        let setup = Setup { terms: checkpoint.terms.clone(), ..setup };
        let ruleset = opening::ruleset_in(context.host, &self.data, &setup)?;
        let (assessments, suspended) = self.data.read(|tables| {
            Ok::<_, Error>((tables.assessments_in(checkpoint.id)?, tables.suspended_submissions()?))
        })?;
        let (mut competitors, mut refused) = (checkpoint.opponents.clone(), Vec::new());
        for it in assessments {
            // A version that is suspended later keeps the result that it has.
            match suspended
                .iter()
                .find(|version| Some(version.id) == it.competitor.submission && it.result.is_none())
            {
                Some(version) => refused.push(Refused {
                    name: it.competitor.entrant.name,
                    reason: version.reason.clone().unwrap_or_default(),
                }),
                None => competitors.push(it.competitor),
            }
        }
        if competitors.len() == checkpoint.opponents.len() {
            return Err(Error::Conflict("every version in the checkpoint is suspended".to_owned()));
        }

        let competitors = by_name(competitors);
        let tournament = Tournament {
            name: format!("{}: {}", setup.name, checkpoint.name),
            structure: Format::Gauntlet.into(),
            entries: self.load(context.host, &ruleset, &competitors)?,
            ruleset,
            // A hash, which leads neither to the secret nor to another checkpoint's positions.
            seed: Seed::from_text(&setup.secret)
                .derive("checkpoint", checkpoint.id.into())
                .to_string(),
            numbers: Vec::new(),
            public_value: None,
            replaced_games: Vec::new(),
            house_bots: checkpoint.opponents.iter().map(|it| it.entrant.name.clone()).collect(),
            schedule: checkpoint.schedule,
            refused,
        };
        let folder = self.data.checkpoint_results(&checkpoint.name);
        self.play(&tournament, &competitors, &folder, (Lock::Checkpoint, &checkpoint.name), context)
    }

    pub(super) fn lock_checkpoints(&self) -> Result<File> {
        // A page that looks at the lock holds it for a moment, so trying for it could fail in vain.
        if self.data.is_locked(Lock::Checkpoint)? {
            return Err(Error::Conflict(
                "a checkpoint or a backup is under way; try again when it has ended".to_owned(),
            ));
        }
        Ok(self.data.lock(Lock::Checkpoint)?)
    }
}

fn record(tables: &Tables, checkpoint: &Checkpoint, results: &Results) -> Result<()> {
    let standings = BTreeMap::from_iter(results.standings.iter().map(|it| (&it.name, it)));
    let opponents = Vec::from_iter(
        checkpoint
            .opponents
            .iter()
            .filter_map(|it| results.names.binary_search(&it.entrant.name).ok()),
    );
    for mut assessment in tables.assessments_in(checkpoint.id)? {
        let name = &assessment.competitor.entrant.name;
        assessment.result = results.names.binary_search(name).ok().map(|entrant| {
            // A gauntlet's bouts are in order of the entrant that is assessed.
            let first_of =
                |entrant| results.bouts.partition_point(|it| it.fixture.entrants[0] < entrant);
            let own = &results.bouts[first_of(entrant)..first_of(entrant + 1)];
            let against =
                opponents.iter().map(|&it| Record::between(own.iter(), entrant, it)).collect();
            AssessmentResult { standing: standings[name].clone(), against }
        });
        tables.save_assessment(&mut assessment)?;
    }
    Ok(())
}
