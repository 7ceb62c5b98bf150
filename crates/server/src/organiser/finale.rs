//! The final: an ordinary round robin between what was entered at the deadline.

use arena_host::{Contest, Crew, Field, Host, Plan, Results, Source};
use arena_site::{Disclosure, Publication};
use arena_store::data::{Finale, Lock, Setup, Shelf, Status, Submission, Tables};
use arena_store::{Manifest, Refused, Store};
use arena_tournament::config::Format;
use arena_tournament::{MAX_BOUTS, Unplayed};
use jiff::Timestamp;
use rayon::prelude::*;

use super::Organiser;
use crate::contest::{clock, opening, submissions};
use crate::error::{Error, Result};
use crate::ladder;
use crate::play::admission;

/// A final, as far as it could be played.
pub struct FinalReport {
    pub manifest: Manifest,
    pub results: Results,
    pub unplayed: Vec<Unplayed>,
    pub folder: std::path::PathBuf,
}

impl Organiser {
    /// Plays what the final lacks. Once it is whole, it is published and the secret is revealed.
    ///
    /// `progress` is told how many bouts have just ended, and how many there are to play.
    pub fn play_final(
        &self,
        host: &Host,
        crew: &dyn Crew,
        skip_suspended: bool,
        progress: impl Fn(usize, usize) + Sync,
    ) -> Result<FinalReport> {
        let (_lock, setup) = (self.lock_final()?, self.setup()?);
        let contest = opening::contest_of(&setup)?;
        self.check_closed()?;
        let (manifest, entries) = loop {
            for submission in self.data.read(|tables| tables.pending_submissions())? {
                admission::admit(&self.data, &setup, host, &contest, &submission)?;
            }
            if let Some(frozen) =
                self.data.write(|tables| freeze(tables, &setup, skip_suspended))?
            {
                break frozen;
            }
        };

        let admit = |entry: &Submission| {
            let source = Source::File(self.data.upload_path(Shelf::Modules, &entry.module));
            let class = entry.entrant.as_ref().and_then(|it| it.class.as_deref());
            host.admit_in_class(&source, class, &contest).or_else(|error| {
                if let failure @ arena_host::Error::Host(_) =
                    error.clone().at(format!("submission {}", entry.id))
                {
                    return Err(failure.into());
                }
                let reason = format!("it can no longer be loaded: {error}");
                self.data.write(|tables| submissions::suspend(tables, entry.id, &reason))?;
                Err(Error::Conflict(format!("submission {} is now suspended: {reason}", entry.id)))
            })
        };
        let field =
            Field::of(&contest, &manifest, entries.par_iter().map(admit).collect::<Result<_>>()?);
        let folder = self.data.final_results();
        let store = Store::write(&folder)?;
        let plan = Plan::new(&manifest, Some(&store))?;
        let missing = plan.missing.len();
        let (results, unplayed) =
            plan.carry_out(crew, &field, manifest.clone(), &store, |bouts| {
                progress(bouts, missing)
            })?;
        drop(store);

        if unplayed.is_empty() {
            let (contest, archive) = Contest::open_archive(&folder)?;
            let disclosure = Disclosure { seed: true, ..Disclosure::default() };
            Publication::new(contest, archive, &disclosure)?
                .write(&self.data.final_site(), || {})?;
            self.change(|state| {
                state.finale = Finale::Finished;
                Ok(())
            })?;
        }
        Ok(FinalReport { manifest, results, unplayed, folder })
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

/// Begins the final, and gives it with its entries by entrant. `None` while an upload lacks a verdict.
fn freeze(
    tables: &Tables,
    setup: &Setup,
    skip_suspended: bool,
) -> Result<Option<(Manifest, Vec<Submission>)>> {
    let (mut state, users) = (tables.state()?, tables.users()?);
    if clock::check_open(&clock::extended(state.clone(), &users), Timestamp::now()).is_ok() {
        return Err(Error::Conflict("the deadline has just been moved".to_owned()));
    } else if !tables.pending_submissions()?.is_empty() {
        return Ok(None);
    }
    let owner = |id: Option<u32>| users.iter().find(|user| Some(user.id) == id);
    let name = |it: &Submission| {
        let name = it.entrant.as_ref().map(|it| &it.name).or(owner(it.owner).map(|it| &it.name));
        name.cloned().unwrap_or_default()
    };
    let (mut entries, mut suspended) =
        (submissions::entered(tables)?, tables.suspended_submissions()?);
    entries.retain(|it| it.status == Status::Accepted);
    entries.sort_by_key(name);
    suspended.retain(|it| {
        owner(it.owner).map_or(it.is_active, |user| submissions::is_held_up(it, user))
    });
    if !(suspended.is_empty() || skip_suspended) {
        let list: Vec<_> =
            suspended.iter().map(|it| format!("{} (submission {})", name(it), it.id)).collect();
        return Err(Error::Conflict(format!(
            "these entries are suspended: {}. Let each play with `arena admin reinstate`, or leave them out with --skip-suspended",
            list.join(", ")
        )));
    }

    let mut numbers: Vec<i64> =
        users.iter().flat_map(|it| it.number).chain(setup.numbers.clone()).collect();
    numbers.sort_unstable();
    let mut competitors: Vec<_> = entries.iter().filter_map(submissions::competitor).collect();
    for it in &mut competitors {
        it.entrant.author = owner(it.owner)
            .map(|user| user.name.clone())
            .filter(|_| setup.format == Format::Dynahill);
    }
    let manifest = Manifest {
        name: format!("{}: the final", setup.name),
        seed: Some(setup.secret.clone()),
        numbers,
        refused: suspended
            .iter()
            .map(|it| Refused { name: name(it), reason: it.reason.clone().unwrap_or_default() })
            .collect(),
        ..ladder::manifest(setup, &competitors)
    };
    let sizes = setup.schedule.seats..=Format::RoundRobin.max_entrants();
    if !sizes.contains(&entries.len()) || manifest.most_bouts() > MAX_BOUTS {
        return Err(Error::Conflict(format!(
            "a final takes {} to {} entries and at most {MAX_BOUTS} bouts; this has {} and {}",
            sizes.start(),
            sizes.end(),
            entries.len(),
            manifest.most_bouts()
        )));
    }
    if state.finale == Finale::NotStarted {
        state.finale = Finale::Started;
        tables.set_state(&state)?;
    }
    Ok(Some((manifest, entries)))
}
