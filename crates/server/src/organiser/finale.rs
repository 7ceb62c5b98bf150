//! The final: an ordinary tournament between what was entered at the deadline.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use arena_runner::{RoundReport, Tournament, open_archive, ruleset_of};
use arena_site::{Disclosure, Publication};
use arena_store::data::{Competitor, Finale, Lock, Progress, Reveal, Setup, State, Tables};
use arena_store::{Entrant, PublicValue, Refused, Store};
use arena_tournament::Draw;
use jiff::Timestamp;

use super::{Organiser, PlayContext};
use crate::contest::reveal::{self, Extent, Revealed};

use crate::contest::{clock, final_size, opening, submissions};
use crate::error::{Error, Result};
use crate::ladder::by_name;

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
    /// While some of its knock-out is still to be revealed, how many meetings are public.
    pub revealed: Option<u32>,
}

/// All that the final is played from, apart from the contest's settings.
struct FinalInputs {
    /// In order of name.
    entries: Vec<Competitor>,
    refused: Vec<Refused>,
    numbers: Vec<i64>,
    public_value: Option<PublicValue>,
}

impl Organiser {
    /// Plays what the final lacks. Once it is whole it is published, and the secret is revealed,
    /// unless it has a knock-out to [reveal](Organiser::reveal) first.
    pub fn play_final(&self, options: FinalOptions, context: PlayContext) -> Result<FinalReport> {
        let _lock = self.lock_final()?;
        let (setup, host) = (self.setup()?, context.host);
        self.check_closed()?;
        self.withhold_if_outdated()?;
        self.data.set_progress(Lock::Playing, &Progress::default());
        let playing = self.data.lock(Lock::Playing)?;
        let ruleset = opening::ruleset_in(host, &self.data, &setup)?;
        let FinalInputs { entries, refused, numbers, public_value } = loop {
            self.admit_pending(host, &ruleset)?;
            if let Some(frozen) = self.data.write(|tables| freeze(tables, &setup, options))? {
                break frozen;
            }
        };
        let tournament = Tournament {
            name: format!("{}: the final", setup.name),
            structure: setup.settings.finale,
            entries: self.load(host, &ruleset, &entries)?,
            ruleset,
            seed: setup.secret,
            numbers,
            public_value,
            replaced_games: self.data.read(|tables| tables.state())?.replaced_games,
            house_bots: entries
                .iter()
                .filter(|it| it.owner.is_none())
                .map(|it| it.entrant.name.clone())
                .collect(),
            schedule: setup.schedule,
            refused,
        };
        let folder = self.data.final_results();
        let round =
            self.play(&tournament, &entries, &folder, (Lock::Playing, "the round robin"), context)?;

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
        drop(playing);
        let circumstances = self.circumstances()?;
        Ok(FinalReport {
            round,
            folder,
            revealed: circumstances.revealed.filter(|_| circumstances.is_revealing()),
        })
    }

    /// Makes more of the final's knock-out public.
    pub fn reveal(&self, extent: Extent) -> Result<Revealed> {
        self.data.write(|tables| reveal::advance(&self.data, tables, extent))
    }

    /// With other bots, the first meetings of the knock-out are others than were revealed.
    fn withhold_if_outdated(&self) -> Result<()> {
        if self.circumstances()?.revealed.is_none_or(|it| it == 0) {
            return Ok(());
        }
        let played =
            Store::read(&self.data.final_results())?.map(|it| it.manifest()).transpose()?.flatten();
        let (field, pending) = self.data.read(|tables| {
            Ok::<_, Error>((field_with_copies(tables)?, tables.pending_submissions()?))
        })?;
        let field = Vec::from_iter(field.into_iter().map(|it| it.entrant));
        if pending.is_empty()
            && played.is_some_and(|it| draw_keys(&it.entrants) == draw_keys(&field))
        {
            return Ok(());
        }
        self.change(|state| {
            state.reveal = Reveal::default();
            Ok(())
        })
    }

    /// Also waits for the uploads that were received in time to be stored.
    fn check_closed(&self) -> Result<()> {
        let (state, users) =
            self.data.read(|tables| Ok::<_, Error>((tables.state()?, tables.users()?)))?;
        let (deadline, now) = (state.deadline, Timestamp::now());
        let extended = users
            .iter()
            .filter(|it| !it.is_disqualified)
            .filter_map(|it| Some((&it.name, it.extension.filter(|&it| it > now)?)));
        let extended = Vec::from_iter(
            extended.map(|(name, until)| format!("{name} may enter until {}", clock::spell(until))),
        );
        let problem = match deadline {
            None => "there is no deadline".to_owned(),
            Some(deadline) if deadline > now => {
                format!("entries are open until {}", clock::spell(deadline))
            }
            Some(_) if !extended.is_empty() => {
                return Err(Error::Conflict(format!(
                    "{}; `arena admin deadline now --for NAME` ends that",
                    extended.join(", and ")
                )));
            }
            Some(_) => return Ok(self.data.lock(Lock::Receiving).map(drop)?),
        };
        Err(Error::Conflict(format!("{problem}; `arena admin deadline now` closes entries")))
    }
}

/// All that the draw depends on.
fn draw_keys(entrants: &[Entrant]) -> BTreeSet<String> {
    entrants.iter().map(Entrant::lot).collect()
}

/// Tells copies of one bot apart by the order of their uploads, so that no new name changes the draw.
fn field_with_copies(tables: &Tables) -> Result<Vec<Competitor>> {
    let (mut field, mut copies) = (by_name(submissions::field(tables)?), BTreeMap::new());
    field.sort_by_key(|it| it.submission);
    for Competitor { entrant, .. } in &mut field {
        let earlier = *copies.entry(entrant.lot()).and_modify(|count| *count += 1).or_insert(0);
        entrant.earlier_copies = (earlier > 0).then_some(earlier);
    }
    Ok(field)
}

/// Begins the final. `None` while an upload lacks a verdict.
fn freeze(tables: &Tables, setup: &Setup, options: FinalOptions) -> Result<Option<FinalInputs>> {
    let (mut state, users) = (tables.state()?, tables.users()?);
    let is_open =
        clock::check_open(&clock::extended(state.clone(), &users), Timestamp::now()).is_ok();
    if is_open || state.setup.as_ref() != Some(setup) {
        return Err(Error::Conflict("the contest has just been changed; try again".to_owned()));
    } else if !tables.pending_submissions()?.is_empty() {
        return Ok(None);
    }
    let public_value = public_value(setup, &state, options.public_value)?;
    let owners = BTreeMap::from_iter(users.iter().map(|user| (Some(user.id), user)));
    let owner = |id: Option<u32>| owners.get(&id);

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

    let mut entries = by_name(field_with_copies(tables)?);
    for it in &mut entries {
        // On a hill a name is an entry's, and says nothing of its owner.
        it.entrant.author =
            owner(it.owner).map(|it| it.name.clone()).filter(|_| setup.format.is_endless());
    }
    let (seats, count) = (setup.schedule.seats, entries.len());
    if count < seats {
        return Err(Error::Conflict(format!(
            "a final takes at least {seats} entries, and this has {count}"
        )));
    } else if let Some(problem) = final_size::problem(setup, count) {
        return Err(Error::Conflict(format!("the final is too large to play: {problem}")));
    }

    let mut numbers = submissions::numbers(tables, setup)?;
    numbers.extend(public_value.iter().map(|it| Draw::number_of(&it.value)));
    numbers.sort_unstable();
    if state.finale == Finale::NotStarted {
        (state.finale, state.public_value) =
            (Finale::Started, public_value.clone().map(|it| it.value));
        tables.set_state(&state)?;
    }
    Ok(Some(FinalInputs { entries, refused, numbers, public_value }))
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
