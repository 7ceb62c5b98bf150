//! The results that marks come from: a checkpoint's, the final's or the ladder's.

use std::collections::BTreeMap;

use arena_host::GameInfo;
use arena_runner::{Results, open_archive};
use arena_store::data::{AssessmentResult, Competitor, Data, Setup, Tables};
use arena_store::terms_digest;
use arena_text::counted;
use arena_tournament::Record;

use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::{checkpoints, submissions};
use crate::error::{Error, Result};
use crate::ladder;

/// A submission, and the team that it played for.
type Credit = (u32, Option<String>);

pub(super) struct Basis {
    /// `checkpoint`, `final` or `ladder`.
    pub name: &'static str,
    /// The house bots that each result has a record against.
    pub opponents: Vec<String>,
    /// By submission, for those that have played.
    pub results: BTreeMap<u32, AssessmentResult>,
    /// For a checkpoint: by person, what was assessed for them.
    pub assessed: Option<BTreeMap<u32, Vec<Credit>>>,
    /// Why the marks may mislead.
    pub warnings: Vec<String>,
}

impl Basis {
    pub(super) fn of_checkpoint(tables: &Tables, name: &str) -> Result<Self> {
        let checkpoint = checkpoints::called(tables, name)?;
        if !checkpoint.is_finished {
            return Err(Error::Conflict(format!(
                "the checkpoint is not finished; `arena admin checkpoint {}` goes on with it",
                checkpoint.name
            )));
        }
        let assessments = BTreeMap::from_iter(
            tables.assessments_in(checkpoint.id)?.into_iter().map(|it| (it.id, it)),
        );
        let mut assessed = BTreeMap::<_, Vec<_>>::new();
        for (person, id) in tables.credits_in(checkpoint.id)? {
            let it = &assessments[&id];
            assessed
                .entry(person)
                .or_default()
                .extend(it.competitor.submission.map(|id| (id, it.team.clone())));
        }
        Ok(Self {
            name: "checkpoint",
            opponents: checkpoint.opponents.into_iter().map(|it| it.entrant.name).collect(),
            results: assessments
                .into_values()
                .filter_map(|it| it.competitor.submission.zip(it.result))
                .collect(),
            assessed: Some(assessed),
            warnings: Vec::new(),
        })
    }

    /// The final once that is played, and until then the ladder.
    pub(super) fn of_contest(
        data: &Data,
        tables: &Tables,
        setup: &Setup,
        game: &GameInfo,
    ) -> Result<Self> {
        let (circumstances, field) =
            (Circumstances::read(data, tables)?, submissions::field(tables)?);
        match circumstances.final_state {
            FinalState::Outdated => Err(Error::Conflict(
                "the entrants have changed since the final; `arena admin final` brings it up to date".to_owned(),
            )),
            FinalState::Played => {
                let mut basis = Self::new("final", &Results::of(&open_archive(&data.final_results())?), &field);
                basis.warnings.extend(
                    circumstances
                        .revealed
                        .map(|_| "these ranks give away the knock-out, which is not all revealed".to_owned()),
                );
                Ok(basis)
            }
            _ => {
                let snapshot = ladder::load(tables, setup, game)?.snapshot()();
                let mut listed = field.clone();
                listed.retain(|it| {
                    snapshot
                        .competitors
                        .iter()
                        .any(|other| other.submission == it.submission)
                });
                let mut basis = Self::new("ladder", &snapshot.results, &listed);
                basis.warn_of_ladder(tables, setup, circumstances, &field)?;
                Ok(basis)
            }
        }
    }

    /// `field` has those of the entrants that are in play, the oldest first.
    fn new(name: &'static str, results: &Results, field: &[Competitor]) -> Self {
        let entrant = |it: &Competitor| results.names.binary_search(&it.entrant.name).ok();
        let house =
            Vec::from_iter(field.iter().filter(|it| it.owner.is_none()).filter_map(entrant));
        let mut against_house = vec![Vec::new(); results.names.len()];
        for bout in results
            .bouts
            .iter()
            .filter(|it| it.fixture.entrants.iter().any(|it| house.contains(it)))
        {
            bout.fixture.entrants.iter().for_each(|&it| against_house[it].push(bout));
        }
        let standings = BTreeMap::from_iter(
            results.standings.iter().filter(|it| it.games > 0).map(|it| (&it.name, it)),
        );
        let result = |it: &Competitor| {
            let (own, standing) = (entrant(it)?, (*standings.get(&it.entrant.name)?).clone());
            let against = house
                .iter()
                .map(|&bot| Record::between(against_house[own].iter().copied(), own, bot))
                .collect();
            Some((it.submission?, AssessmentResult { standing, against }))
        };
        Self {
            name,
            opponents: house.iter().map(|&it| results.names[it].clone()).collect(),
            results: field.iter().filter(|it| it.owner.is_some()).filter_map(result).collect(),
            assessed: None,
            warnings: Vec::new(),
        }
    }

    fn warn_of_ladder(
        &mut self,
        tables: &Tables,
        setup: &Setup,
        circumstances: Circumstances,
        field: &[Competitor],
    ) -> Result<()> {
        let unplayed = field.iter().filter(|it| it.owner.is_some()).count() - self.results.len();
        let has_opponents = setup.schedule.seats > 1;
        let unmet = self
            .results
            .values()
            .filter(|it| has_opponents && it.against.iter().any(|it| it.bouts() == 0))
            .count();
        let last_run = tables.runs()?.into_iter().find(|it| it.ending.is_some());
        let warnings = [
            (unplayed > 0).then(|| {
                format!(
                    "no game counts yet for {}, which therefore have no rank; after a change to the rules or limits, the ladder starts again",
                    counted(unplayed, "bot")
                )
            }),
            last_run
                .filter(|it| it.terms != terms_digest(&setup.terms))
                .map(|_| "the hill's last run was played under other rules or limits".to_owned()),
            (unmet > 0).then(|| {
                format!(
                    "some house bot has no counted bout against {}; `arena admin checkpoint` has everyone meet the same",
                    counted(unmet, "bot")
                )
            }),
            (circumstances.game_errors > 0).then(|| "the game broke down in some bouts, so these marks may mislead; `arena admin status` says more".to_owned()),
            (circumstances.final_state != FinalState::NotBegun).then(|| "the final is not finished, so these marks are the ladder's".to_owned()),
        ];
        self.warnings.extend(warnings.into_iter().flatten());
        Ok(())
    }
}
