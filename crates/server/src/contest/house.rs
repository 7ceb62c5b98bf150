//! The bots in the contest's file, which play beside the contestants'.

use arena_host::{Host, Ruleset, bundle_extension};
use arena_runner::{
    AdmittedEntry, Earlier, KeptBuiltins, KeptInterpreters, TournamentFile, house_bots,
};
use arena_store::Entrant;
use arena_store::data::{Data, Subfolder, Submission, SubmissionStatus, Tables};
use jiff::Timestamp;

use super::names::Names;
use crate::error::{Error, Result};

/// A built-in bot that has played in `data` goes on as the build that played.
pub(super) fn admit(
    host: &Host,
    ruleset: &Ruleset,
    file: &TournamentFile,
    data: Option<&Data>,
) -> Result<Vec<AdmittedEntry>> {
    let earlier = |data: &Data| {
        let mut versions = data.read(|tables| tables.submissions_of(None))?;
        versions.sort_by_key(|it| (it.is_active, it.id));
        let entrants = versions.into_iter().rev().filter_map(|it| it.entrant).collect();
        Ok::<_, Error>(Earlier { entrants, builtins: KeptBuiltins::new(&ruleset.game, data.dir()) })
    };
    let earlier = data.map(earlier).transpose()?;
    Ok(house_bots(host, ruleset, file, earlier.as_ref(), &mut |it| tracing::warn!("{it}"))?)
}

/// How `house` differs from the house bots that are playing, as sentences with no full stop.
pub(super) fn differences(house: &[AdmittedEntry], tables: &Tables) -> Result<Vec<String>> {
    let active = tables.submissions_of(None)?.into_iter().filter(|it| it.is_active);
    let playing: Vec<Entrant> = active.filter_map(|it| it.entrant).collect();
    let left = playing.iter().filter(|old| house.iter().all(|it| it.entrant.name != old.name));
    let changed = house.iter().filter_map(|AdmittedEntry { entrant, .. }| {
        match playing.iter().find(|old| old.name == entrant.name) {
            Some(old) if old == entrant => None,
            Some(_) => Some(format!("The house bot {:?} has changed", entrant.name)),
            None => Some(format!("The file adds the house bot {:?}", entrant.name)),
        }
    });
    Ok(left
        .map(|it| format!("The file leaves out the house bot {:?}", it.name))
        .chain(changed)
        .collect())
}

/// A house bot whose file has changed is a new version, and one that has left is retired. One that
/// comes back is the version that it was, so its bouts count again.
pub(super) fn seat(
    house: &[AdmittedEntry],
    ruleset: &Ruleset,
    data: &Data,
    tables: &Tables,
) -> Result<()> {
    let earlier = tables.submissions_of(None)?;
    for old in earlier.iter().filter(|it| it.is_active) {
        if house.iter().all(|it| old.entrant.as_ref() != Some(&it.entrant)) {
            tables.save_submission(&mut Submission { is_active: false, ..old.clone() })?;
        }
    }
    let entries = tables.active_submissions()?.into_iter().filter(|it| it.owner.is_some());
    let users = tables.users()?.into_iter().map(|it| it.name);
    let taken: Names = users.chain(entries.filter_map(|it| Some(it.entrant?.name))).collect();
    let builtins = KeptBuiltins::new(&ruleset.game, data.dir());
    for AdmittedEntry { entrant, bot } in house {
        bot.builtin().into_iter().try_for_each(|it| builtins.keep(it))?;
        if let Some(interpreter) = bot.interpreter() {
            KeptInterpreters::new(data.dir()).keep(interpreter).map_err(Error::host)?;
        }
        let same = earlier
            .iter()
            .filter(|it| it.entrant.as_ref() == Some(entrant))
            .max_by_key(|it| it.is_active);
        if same.is_some_and(|it| it.is_active) {
            continue;
        } else if let Some(twin) = taken.twin_of(&entrant.name) {
            let name = &entrant.name;
            return Err(Error::Conflict(format!(
                "the house bot {name:?} repeats the contestant's name {twin:?}; rename it"
            )));
        } else if let Some(same) = same {
            tables.save_submission(&mut Submission { is_active: true, ..same.clone() })?;
            continue;
        }
        let contents = bot.contents().map_err(Error::host)?;
        let extension =
            bot.interpreter().map_or(ruleset.game.extension(), |_| bundle_extension(&contents));
        let mut draft = data.draft(extension)?;
        draft.append(&contents)?;
        let module = draft.seal()?;
        data.keep(draft, Subfolder::Modules, &module)?;
        let namesakes =
            earlier.iter().flat_map(|it| &it.entrant).filter(|it| it.name == entrant.name);
        tables.save_submission(&mut Submission {
            id: 0,
            owner: None,
            version: namesakes.count() as u32 + 1,
            received: Timestamp::now(),
            module,
            source: None,
            wanted_name: None,
            entrant: Some(entrant.clone()),
            status: SubmissionStatus::Accepted,
            reason: None,
            notes: Vec::new(),
            is_active: true,
            form: None,
        })?;
    }
    Ok(())
}
