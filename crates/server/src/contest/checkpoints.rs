//! What a checkpoint assesses: which versions, against whom, and for which people.

use std::collections::{BTreeMap, BTreeSet};

use arena_host::GameInfo;
use arena_store::Entrant;
use arena_store::data::{Assessment, Checkpoint, Competitor, Setup, Tables};
use arena_text::excerpt;
use arena_tournament::config::suggest;
use arena_tournament::{MAX_BOUTS, Schedule};
use jiff::Timestamp;

use super::accounts::Whom;
use super::names::{self, Names};
use super::submissions;
use crate::error::{Error, Result};
use crate::ladder::by_name;

const MAX_CHECKPOINTS: usize = 1000;
const MAX_NAME_CHARS: usize = 64;
const MAX_POSITIONS: u32 = 10_000;

/// What the organiser asks of a checkpoint. What is left out stays as it was, or has its default.
#[derive(Clone, Debug, Default)]
pub struct CheckpointOptions {
    pub name: String,
    /// House bots by name, or `builtin:NAME`. By default every house bot.
    pub against: Vec<String>,
    pub positions: Option<u32>,
    /// Take the versions that are active now, though the checkpoint has been taken before.
    pub update: bool,
    /// Do that for this contestant only.
    pub update_for: Option<String>,
}

/// In any letter case, since its folder may be on a disk that ignores case.
pub(crate) fn called(tables: &Tables, name: &str) -> Result<Checkpoint> {
    let all = tables.checkpoints()?;
    all.iter().find(|it| it.name.eq_ignore_ascii_case(name)).cloned().ok_or_else(|| {
        let advice = match all.is_empty() {
            true => "none has been taken".to_owned(),
            false => suggest(name, all.iter().map(|it| &*it.name)),
        };
        Error::NotFound(format!("checkpoint as {:?}; {advice}", excerpt(name, 100)))
    })
}

/// The checkpoint as `options` would have it, and the versions that it would newly take.
pub(crate) struct CheckpointPlan {
    checkpoint: Checkpoint,
    /// `None` if it keeps those that it has.
    versions: Option<Vec<Competitor>>,
    /// The only user whose versions change.
    only: Option<u32>,
}

impl CheckpointPlan {
    pub(crate) fn new(
        tables: &Tables,
        setup: &Setup,
        game: &GameInfo,
        options: &CheckpointOptions,
    ) -> Result<Self> {
        let (CheckpointOptions { name, against, positions, .. }, all) =
            (options, tables.checkpoints()?);
        check_name(name)?;
        let old = all.iter().find(|it| it.name.eq_ignore_ascii_case(name));
        let only = options
            .update_for
            .as_deref()
            .map(|it| Whom::Called(it).user(tables))
            .transpose()?
            .map(|it| it.id);
        let (house, mut versions): (Vec<_>, Vec<_>) =
            submissions::field(tables)?.into_iter().partition(|it| it.owner.is_none());
        let opponents = match old {
            Some(old) if against.is_empty() => old.opponents.clone(),
            _ => opponents(against, house, game)?,
        };
        let schedule = old.map_or(setup.schedule, |it| it.schedule);
        let schedule = Schedule { positions: positions.unwrap_or(schedule.positions), ..schedule };
        let names = |opponents: &[Competitor]| {
            Vec::from_iter(opponents.iter().map(|it| it.entrant.name.clone()))
        };

        versions.retain(|it| only.is_none_or(|user| it.owner == Some(user)));
        let checkpoint = match old {
            Some(old) if !options.update || only.is_some() => {
                if (schedule, names(&opponents)) != (old.schedule, names(&old.opponents)) {
                    return Err(Error::Conflict(format!(
                        "the checkpoint {} was taken with other opponents or positions; choose another name, or take all of it anew with --update",
                        old.name
                    )));
                } else if only.is_none() {
                    return Ok(Self { checkpoint: old.clone(), versions: None, only });
                }
                old.clone()
            }
            None if only.is_some() => {
                return Err(called(tables, name).err().unwrap_or(Error::no("checkpoint")));
            }
            None if all.len() >= MAX_CHECKPOINTS => {
                return Err(Error::Conflict(format!(
                    "the contest has its limit of {MAX_CHECKPOINTS} checkpoints"
                )));
            }
            _ => Checkpoint {
                id: old.map_or(0, |it| it.id),
                name: old.map_or(name, |it| &it.name).clone(),
                taken: Timestamp::now(),
                terms: setup.terms.clone(),
                schedule: Schedule { positions: schedule.positions, ..setup.schedule },
                opponents,
                is_finished: false,
                error: None,
            },
        };

        let bouts = (versions.len() * checkpoint.opponents.len().max(1)) as u64
            * u64::from(schedule.positions);
        let problem = if !(1..=MAX_POSITIONS).contains(&schedule.positions) {
            format!("a checkpoint has from 1 to {MAX_POSITIONS} positions")
        } else if checkpoint.opponents.is_empty() && setup.schedule.seats > 1 {
            format!(
                "the contest has no house bot to play against; name a built-in bot, as in --against builtin:{}",
                game.sparring_bot().name
            )
        } else if versions.is_empty() && tables.pending_submissions()?.is_empty() {
            format!(
                "{} a bot in play, so there is nothing to assess",
                if only.is_some() { "that contestant lacks" } else { "no contestant has" }
            )
        } else if bouts > MAX_BOUTS {
            format!(
                "that makes {bouts} bouts, and the limit is {MAX_BOUTS}; give fewer positions or opponents"
            )
        } else {
            return Ok(Self { checkpoint, versions: Some(versions), only });
        };
        Err(Error::Invalid(problem))
    }

    /// Whether the checkpoint only goes on with the versions that it has.
    pub(crate) fn is_repeat(&self) -> bool {
        self.versions.is_none()
    }

    pub(crate) fn save(self, tables: &Tables) -> Result<Checkpoint> {
        let Self { mut checkpoint, versions: Some(versions), only } = self else {
            return Ok(self.checkpoint);
        };
        if versions.is_empty() {
            return Err(Error::Conflict(
                "no upload was accepted, so there is nothing to assess".to_owned(),
            ));
        }
        checkpoint.is_finished = false;
        tables.save_checkpoint(&mut checkpoint)?;

        let mut names = Names::from_iter(checkpoint.opponents.iter().map(|it| &it.entrant.name));
        let (mut credits, mut earlier) = (tables.credits_in(checkpoint.id)?, BTreeSet::new());
        for old in tables.assessments_in(checkpoint.id)? {
            if only.is_some_and(|user| old.competitor.owner != Some(user)) {
                names.insert(&old.competitor.entrant.name);
            } else {
                tables.delete_assessment(old.id)?;
                earlier.insert(old.id);
            }
        }
        // Updating one contestant changes nobody's team, and only credits those who had no mark.
        credits.retain(|_| only.is_some());
        let credited = BTreeSet::from_iter(credits.iter().map(|it| it.0));
        let staying =
            BTreeSet::from_iter(credits.iter().filter(|it| earlier.contains(&it.1)).map(|it| it.0));
        let teams = BTreeMap::from_iter(
            tables.users()?.into_iter().map(|it| (Some(it.id), it.team().map(str::to_owned))),
        );
        for mut competitor in versions {
            // Someone may since have taken a name that the checkpoint has.
            competitor.entrant.name = names.claim_like(&competitor.entrant.name);
            let (owner, team) = (
                competitor.owner.unwrap_or_default(),
                teams.get(&competitor.owner).cloned().flatten(),
            );
            let mut assessment =
                Assessment { id: 0, checkpoint: checkpoint.id, competitor, team, result: None };
            tables.save_assessment(&mut assessment)?;
            let newcomers = tables
                .members_of(owner)?
                .into_iter()
                .map(|it| it.id)
                .filter(|it| !credited.contains(it));
            staying
                .iter()
                .copied()
                .chain(newcomers)
                .try_for_each(|it| tables.credit(it, assessment.id))?;
        }
        Ok(checkpoint)
    }
}

/// It names a folder, on any system.
fn check_name(name: &str) -> Result<()> {
    let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it))
        && name.starts_with(|it: char| it.is_ascii_alphanumeric())
        && !name.ends_with('.');
    if !is_plain || name.len() > MAX_NAME_CHARS {
        return Err(Error::Invalid(format!(
            "{:?} will not do as a checkpoint's name; use up to {MAX_NAME_CHARS} letters, digits and -_. as in week-1",
            excerpt(name, 100)
        )));
    }
    Ok(())
}

/// In order of name.
fn opponents(
    wanted: &[String],
    house: Vec<Competitor>,
    game: &GameInfo,
) -> Result<Vec<Competitor>> {
    let builtins = game.builtins.iter().map(|bot| Competitor {
        entrant: Entrant {
            name: format!("builtin:{}", bot.name),
            blake3: Some(bot.hash()),
            ..Entrant::default()
        },
        submission: None,
        owner: None,
    });
    let choices = Vec::from_iter(house.iter().cloned().chain(builtins));
    let find = |name: &String| {
        choices
            .iter()
            .find(|it| names::key(&it.entrant.name) == names::key(name))
            .cloned()
            .ok_or_else(|| {
                let advice = suggest(name, choices.iter().map(|it| &*it.entrant.name));
                Error::Invalid(format!(
                    "{:?} is neither a house bot nor a built-in bot; {advice}",
                    excerpt(name, 100)
                ))
            })
    };
    let mut opponents = by_name(if wanted.is_empty() {
        house
    } else {
        wanted.iter().map(find).collect::<Result<_>>()?
    });
    opponents.dedup();
    Ok(opponents)
}
