//! The final: an ordinary round robin between what was entered at the deadline.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use arena_host::{AdmissionError, Executor, Host, Ruleset, Source, TRIES, retry};
use arena_runner::{
    AdmittedEntry, KeptBuiltins, Plan, RoundReport, Tournament, open_archive, ruleset_of,
};
use arena_site::{Disclosure, Publication};
use arena_store::data::{Competitor, Finale, Lock, Setup, State, Subfolder, Submission, Tables};
use arena_store::{Entrant, PublicValue, Refused, Store};
use arena_tournament::{Draw, Format, MAX_BOUTS};
use jiff::Timestamp;
use rayon::prelude::*;

use super::Organiser;
use crate::contest::{clock, game_errors, opening, submissions};
use crate::error::{Error, Result};
use crate::play::admission;

const FORMAT: Format = Format::RoundRobin;
const MAX_PUBLIC_VALUE_CHARS: usize = 500;

/// What the organiser gives the final.
#[derive(Clone, Copy, Default)]
pub struct FinalOptions<'a> {
    /// Leave out the entries that are suspended.
    pub skip_suspended: bool,
    /// What the contest's public value turned out to be.
    pub public_value: Option<&'a str>,
}

/// A final, as far as it could be played.
pub struct FinalReport {
    pub round: RoundReport,
    pub folder: PathBuf,
}

/// All that the final is played from, apart from the contest's settings.
struct Frozen {
    /// In order of name.
    entries: Vec<(Submission, Competitor)>,
    refused: Vec<Refused>,
    numbers: Vec<i64>,
    public_value: Option<PublicValue>,
}

impl Organiser {
    /// Plays what the final lacks. Once it is whole, it is published and the secret is revealed.
    ///
    /// `progress` is told how many bouts have just ended, and how many there are to play.
    pub fn play_final(
        &self,
        host: &Host,
        executor: &dyn Executor,
        options: FinalOptions,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<FinalReport> {
        let _locks = (self.lock_final()?, self.data.lock(Lock::Playing)?);
        let setup = self.setup()?;
        self.check_closed()?;
        let ruleset = opening::ruleset_in(host, &self.data, &setup)?;
        let Frozen { entries, refused, numbers, public_value } = loop {
            for submission in self.data.read(|tables| tables.pending_submissions())? {
                admission::admit(&self.data, &setup, host, &ruleset, &submission)?;
            }
            if let Some(frozen) = self.data.write(|tables| freeze(tables, &setup, options))? {
                break frozen;
            }
        };
        let tournament = Tournament {
            name: format!("{}: the final", setup.name),
            format: FORMAT,
            entries: entries
                .par_iter()
                .map(|it| self.load(host, &ruleset, it))
                .collect::<Result<_>>()?,
            ruleset,
            seed: setup.secret,
            numbers,
            public_value,
            replaced_games: self.data.read(|tables| tables.state())?.replaced_games,
            house_bots: entries
                .iter()
                .filter(|(it, _)| it.owner.is_none())
                .map(|(_, it)| it.entrant.name.clone())
                .collect(),
            schedule: setup.schedule,
            refused,
        };

        let (folder, missing) = (self.data.final_results(), AtomicUsize::new(0));
        let before = |plan: &Plan| {
            missing.store(plan.missing.len(), Ordering::Relaxed);
            Ok(())
        };
        let on_bout = |bouts| progress(bouts, missing.load(Ordering::Relaxed));
        let round = tournament.play(executor, &Store::write(&folder)?, 1, before, on_bout)?;
        for (entrant, cause) in
            round.unplayed.iter().filter_map(|it| it.entrant.zip(it.cause.as_ref()))
        {
            self.data.write(|tables| submissions::suspend(tables, entries[entrant].0.id, cause))?;
        }
        self.data.write(|tables| {
            round.unplayed.iter().filter(|it| it.is_game_error).try_for_each(|it| {
                let names =
                    Vec::from_iter(it.fixture.entrants.iter().map(|&it| &*round.results.names[it]));
                game_errors::record(tables, &names, it.cause.as_deref().unwrap_or_default())
            })
        })?;
        if round.unplayed.is_empty() {
            let archive = open_archive(&folder)?;
            let ruleset = ruleset_of(host, &archive, None)?;
            let disclosure = Disclosure { seed: true, ..Disclosure::default() };
            Publication::new(ruleset, archive, &disclosure)?
                .write(&self.data.final_site(), || {})?;
            self.change(|state| {
                state.finale = Finale::Finished;
                Ok(())
            })?;
        }
        Ok(FinalReport { round, folder })
    }

    /// Suspends an entry that cannot be loaded.
    fn load(
        &self,
        host: &Host,
        ruleset: &Ruleset,
        (submission, competitor): &(Submission, Competitor),
    ) -> Result<AdmittedEntry> {
        let (id, entrant) = (submission.id, competitor.entrant.clone());
        // The final's folder keeps the built-in bots that play in it.
        let builtins =
            submission.owner.is_none().then(|| KeptBuiltins::new(&ruleset.game, self.data.dir()));
        let builtin = builtins.and_then(|it| it.find(&submission.module.blake3));
        let file = Source::File(self.data.upload_path(Subfolder::Modules, &submission.module));
        let admit = || match &builtin {
            Some(builtin) => host.admit_builtin(builtin, entrant.class.as_deref(), ruleset),
            None => host.admit_in_class(&file, entrant.class.as_deref(), ruleset),
        };
        match retry(TRIES, AdmissionError::is_hosts, admit) {
            Ok(bot) => Ok(AdmittedEntry {
                bot: bot.clone().with_params(&entrant.params),
                entrant: Entrant { interpreter: bot.identity().interpreter, ..entrant },
            }),
            Err(error) if error.is_stall() || matches!(error, AdmissionError::Interpreter(_)) => {
                Err(Error::host(format!("submission {id}: {error}")))
            }
            Err(error) => {
                let reason = format!("it can no longer be loaded: {error}");
                self.data.write(|tables| submissions::suspend(tables, id, &reason))?;
                Err(Error::Conflict(format!("submission {id} is now suspended: {reason}")))
            }
        }
    }

    /// Also waits for the uploads that were received in time to be stored.
    fn check_closed(&self) -> Result<()> {
        let (state, users) =
            self.data.read(|tables| Ok::<_, Error>((tables.state()?, tables.users()?)))?;
        let (deadline, now) = (state.deadline, Timestamp::now());
        let extended =
            users.iter().find_map(|it| Some((&it.name, it.extension.filter(|&it| it > now)?)));
        let problem = match deadline {
            None => "there is no deadline".to_owned(),
            Some(deadline) if deadline > now => {
                format!("entries are open until {}", clock::spell(deadline))
            }
            Some(_) if let Some((name, until)) = extended => {
                return Err(Error::Conflict(format!(
                    "{name} may enter until {}; `arena admin deadline now --for NAME` ends that",
                    clock::spell(until)
                )));
            }
            Some(_) => return Ok(self.data.lock(Lock::Receiving).map(drop)?),
        };
        Err(Error::Conflict(format!("{problem}; `arena admin deadline now` closes entries")))
    }
}

/// Begins the final. `None` while an upload lacks a verdict.
fn freeze(tables: &Tables, setup: &Setup, options: FinalOptions) -> Result<Option<Frozen>> {
    let (mut state, users) = (tables.state()?, tables.users()?);
    let is_open =
        clock::check_open(&clock::extended(state.clone(), &users), Timestamp::now()).is_ok();
    if is_open || state.setup.as_ref() != Some(setup) {
        return Err(Error::Conflict("the contest has just been changed; try again".to_owned()));
    } else if !tables.pending_submissions()?.is_empty() {
        return Ok(None);
    }
    let public_value = public_value(setup, &state, options.public_value)?;
    let owner = |id: Option<u32>| users.iter().find(|user| Some(user.id) == id);

    let (mut refused, mut held_up) = (Vec::new(), Vec::new());
    for it in tables.suspended_submissions()? {
        if owner(it.owner).map_or(it.is_active, |user| submissions::is_held_up(&it, user)) {
            let name = submissions::name_of(tables, &it)?;
            held_up.push(format!("{name} (submission {})", it.id));
            // An earlier version may play under that name.
            let plays = submissions::field(tables)?.iter().any(|it| it.entrant.name == name);
            let name = if plays { format!("version {} of {name}", it.version) } else { name };
            refused.push(Refused { name, reason: it.reason.unwrap_or_default() });
        }
    }
    if !(held_up.is_empty() || options.skip_suspended) {
        return Err(Error::Conflict(format!(
            "these entries are suspended: {}. Let each play with `arena admin reinstate`, or leave them out with --skip-suspended",
            held_up.join(", ")
        )));
    }

    let with_competitor = |submission: Submission| {
        let mut competitor = submissions::competitor(&submission)?;
        // On a hill a name is an entry's, and says nothing of its owner.
        competitor.entrant.author =
            owner(submission.owner).map(|it| it.name.clone()).filter(|_| setup.format.is_endless());
        Some((submission, competitor))
    };
    let mut entries: Vec<_> =
        submissions::entered(tables)?.into_iter().filter_map(with_competitor).collect();
    entries.sort_by(|(_, a), (_, b)| a.entrant.name.cmp(&b.entrant.name));
    let (sizes, bouts) =
        (setup.schedule.seats..=FORMAT.max_entrants(), setup.schedule.bouts(entries.len()));
    if !sizes.contains(&entries.len()) || bouts > MAX_BOUTS {
        return Err(Error::Conflict(format!(
            "a final takes {} to {} entries and at most {MAX_BOUTS} bouts; this has {} and {bouts}",
            sizes.start(),
            sizes.end(),
            entries.len(),
        )));
    }

    let mut numbers = submissions::numbers(tables, setup)?;
    numbers.extend(public_value.iter().map(|it| Draw::number_of(&it.value)));
    numbers.sort_unstable();
    if state.finale == Finale::NotStarted {
        (state.finale, state.public_value) =
            (Finale::Started, public_value.clone().map(|it| it.value));
        tables.set_state(&state)?;
    }
    Ok(Some(Frozen { entries, refused, numbers, public_value }))
}

/// The first value that is `given` stands, so that the organiser cannot try several draws.
fn public_value(setup: &Setup, state: &State, given: Option<&str>) -> Result<Option<PublicValue>> {
    let is_sound = |value: &str| {
        value.contains(char::is_alphanumeric)
            && value.chars().count() <= MAX_PUBLIC_VALUE_CHARS
            && !value.contains(char::is_control)
    };
    let (description, value) = match (
        &setup.settings.public_value,
        &state.public_value,
        given.map(str::trim),
    ) {
        (None, _, None) => return Ok(None),
        (None, _, Some(_)) => {
            return Err(Error::Conflict("the contest named no public value before its deadline, so the final takes none; leave out --public-value".to_owned()));
        }
        (Some(_), Some(first), Some(given)) if Draw::number_of(first) != Draw::number_of(given) => {
            return Err(Error::Conflict(format!(
                "the final began with the public value {first:?}, and that cannot change"
            )));
        }
        (Some(description), Some(first), _) => (description, first.clone()),
        (Some(description), None, Some(given)) if is_sound(given) => {
            (description, given.to_owned())
        }
        (Some(description), None, _) => {
            return Err(Error::Invalid(format!(
                "the draw needs the public value {description:?}; give it with --public-value, as one line of up to {MAX_PUBLIC_VALUE_CHARS} characters"
            )));
        }
    };
    Ok(Some(PublicValue { description: description.clone(), value }))
}
