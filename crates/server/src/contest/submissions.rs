//! The life of an upload: received, checked, and then active, set aside or suspended.

use std::collections::BTreeMap;

use arena_host::Check;
use arena_store::Entrant;
use arena_store::data::{Competitor, Setup, Submission, SubmissionStatus, Tables, Upload, User};
use arena_tournament::Format;
use jiff::{SignedDuration, Timestamp};

use super::names::{self, Names};
use super::{accounts, clock};
use crate::error::{Error, Result};

/// What a contestant sent.
pub(crate) struct NewSubmission {
    pub received: Timestamp,
    pub module: Upload,
    pub source: Option<Upload>,
    pub name: Option<String>,
    /// The hash of the secret in the form that sent it, if a form did.
    pub form: Option<String>,
}

/// Whether an uploaded bot is its own source, as a script and a warrior are.
pub(crate) fn is_source(bot: &Upload) -> bool {
    bot.extension != "wasm"
}

/// Whether it plays, or will if it is accepted.
pub(crate) fn is_or_may_be_active(submission: &Submission) -> bool {
    submission.is_active || submission.status == SubmissionStatus::Pending
}

/// Checks all that can be known before an upload is read, and gives the owner's earlier ones.
pub(crate) fn check_may_upload(
    tables: &Tables,
    setup: &Setup,
    owner: u32,
    moment: Timestamp,
) -> Result<Vec<Submission>> {
    may_change(tables, owner, moment)?;
    let (earlier, settings) = (tables.submissions_of(Some(owner))?, &setup.settings);
    let hour = SignedDuration::from_hours(1);
    clock::check_rate(
        earlier.iter().map(|it| it.received),
        settings.uploads_per_hour,
        hour,
        "uploads an hour",
    )?;
    let entries = earlier.iter().filter(|it| is_or_may_be_active(it)).count();
    if setup.format == Format::Dynahill && entries >= settings.entries_per_contestant as usize {
        return Err(Error::Conflict(format!(
            "the limit is {} entries on the hill for each contestant; retire one first",
            settings.entries_per_contestant
        )));
    }
    Ok(earlier)
}

pub(crate) fn receive(
    tables: &Tables,
    setup: &Setup,
    owner: u32,
    arrival: NewSubmission,
) -> Result<Submission> {
    let NewSubmission { received, module, source, name, form } = arrival;
    let wanted_name = name.as_deref().map(names::tidy).transpose().map_err(Error::Invalid)?;
    let is_repeated = |it: &Submission| {
        form.is_some()
            && (&it.form, &it.module, &it.source, &it.wanted_name)
                == (&form, &module, &source, &wanted_name)
    };
    if let Some(first) = tables.submissions_of(Some(owner))?.into_iter().find(is_repeated) {
        return Ok(first);
    }
    let earlier = check_may_upload(tables, setup, owner, received)?;
    if setup.settings.require_source && source.is_none() && !is_source(&module) {
        return Err(Error::Invalid(
            "this contest requires a source archive with each compiled bot; `arena submit` takes it as --source".to_owned(),
        ));
    }
    if name.is_some() && setup.format != Format::Dynahill {
        return Err(Error::Invalid(
            "only an entry on a hill has a name; here a bot plays under its owner's".to_owned(),
        ));
    }
    let mut submission = Submission {
        id: 0,
        owner: Some(owner),
        version: earlier.len() as u32 + 1,
        received,
        module,
        source,
        wanted_name,
        form,
        entrant: None,
        status: SubmissionStatus::Pending,
        reason: None,
        notes: Vec::new(),
        is_active: false,
    };
    let files =
        earlier.iter().chain([&submission]).flat_map(|it| it.source.iter().chain([&it.module]));
    let distinct: BTreeMap<_, _> =
        files.map(|it| ((&it.blake3, &it.extension), it.bytes)).collect();
    if distinct.values().sum::<u64>() > u64::from(setup.settings.storage_mb) << 20 {
        return Err(Error::TooLarge(format!(
            "your uploads would take more than the limit, storage_mb, of {} MiB; ask the organiser to raise it",
            setup.settings.storage_mb
        )));
    }
    tables.save_submission(&mut submission)?;
    Ok(submission)
}

/// Records the admission test's verdict, unless another process already has.
pub(crate) fn decide(tables: &Tables, setup: &Setup, id: u32, check: Check) -> Result<Submission> {
    let mut submission = by_id(tables, id)?;
    if submission.status != SubmissionStatus::Pending {
        return Ok(submission);
    }
    submission.status = if check.refusal.is_some() {
        SubmissionStatus::Refused
    } else {
        SubmissionStatus::Accepted
    };
    (submission.reason, submission.notes) = (check.refusal, check.notes);
    submission.is_active &= submission.status == SubmissionStatus::Accepted;
    if let (SubmissionStatus::Accepted, None, Some(owner)) =
        (submission.status, &submission.entrant, submission.owner)
    {
        let (mut owner, [title, author]) = (accounts::by_id(tables, owner)?, check.credits);
        let name = match setup.format {
            Format::Dynahill => {
                let wanted =
                    submission.wanted_name.clone().or_else(|| names::tidy(title.as_ref()?).ok());
                let others =
                    tables.users()?.into_iter().filter(|it| it.id != owner.id).map(|it| it.name);
                Names::from_iter(others.chain(tables.entrant_names()?))
                    .claim_like(wanted.as_ref().unwrap_or(&owner.name))
            }
            _ => owner.name.clone(),
        };
        let blake3 = Some(submission.module.blake3.clone());
        let interpreter = check.module.and_then(|it| it.interpreter);
        submission.entrant =
            Some(Entrant { name, blake3, interpreter, title, author, ..Entrant::default() });
        submission.is_active = submission.received >= owner.chose_at;
        if submission.is_active && setup.format == Format::RoundRobin {
            set_all_aside(tables, &mut owner, submission.received)?;
        }
    }
    tables.save_submission(&mut submission)?;
    Ok(submission)
}

/// Takes a version out of play because the host cannot run it. That is no result.
pub(crate) fn suspend(tables: &Tables, id: u32, reason: &str) -> Result<()> {
    let mut submission = by_id(tables, id)?;
    (submission.status, submission.reason) = (SubmissionStatus::Suspended, Some(reason.to_owned()));
    let (name, version) = (name_of(tables, &submission)?, submission.version);
    tracing::warn!(
        submission = id,
        owner = submission.owner,
        name,
        version,
        reason,
        "suspended a version"
    );
    Ok(tables.save_submission(&mut submission)?)
}

/// Sends each upload that could not be checked through the admission test again.
pub(crate) fn check_suspended_again(tables: &Tables) -> Result<()> {
    for it in tables.suspended_submissions()?.into_iter().filter(|it| it.entrant.is_none()) {
        tables.save_submission(&mut Submission {
            status: SubmissionStatus::Pending,
            reason: None,
            ..it
        })?;
    }
    Ok(())
}

/// What it plays as, or else the name of its owner.
pub(crate) fn name_of(tables: &Tables, submission: &Submission) -> Result<String> {
    Ok(match &submission.entrant {
        Some(entrant) => entrant.name.clone(),
        None => accounts::by_id(tables, contestant_of(submission)?)?.name,
    })
}

/// Whether it would be playing for `owner`, but for being suspended.
pub(crate) fn is_held_up(submission: &Submission, owner: &User) -> bool {
    let was_never_checked = submission.entrant.is_none() && submission.received >= owner.chose_at;
    submission.status == SubmissionStatus::Suspended
        && !owner.is_disqualified
        && (submission.is_active || was_never_checked)
}

/// Makes an earlier version the one that plays.
pub(crate) fn activate(tables: &Tables, setup: &Setup, id: u32) -> Result<Submission> {
    let (mut submission, now) = (by_id(tables, id)?, Timestamp::now());
    let mut owner = may_change(tables, contestant_of(&submission)?, now)?;
    if setup.format == Format::Dynahill {
        return Err(Error::Conflict(
            "a retired entry cannot return to the hill; upload it as a new one".to_owned(),
        ));
    }
    check_playable(&submission)?;
    set_all_aside(tables, &mut owner, now)?;
    submission.is_active = true;
    tables.save_submission(&mut submission)?;
    Ok(submission)
}

/// Takes one version or entry out of play.
pub(crate) fn retire(tables: &Tables, id: u32) -> Result<Submission> {
    let mut submission = by_id(tables, id)?;
    may_change(tables, contestant_of(&submission)?, Timestamp::now())?;
    if submission.status == SubmissionStatus::Pending {
        return Err(Error::Conflict(
            "it is still being checked; retire it once it has a verdict".to_owned(),
        ));
    }
    submission.is_active = false;
    tables.save_submission(&mut submission)?;
    Ok(submission)
}

/// Takes all of a contestant's bots out of play, those being checked too. Their number stays.
pub(crate) fn withdraw(tables: &Tables, owner: u32) -> Result<()> {
    let now = Timestamp::now();
    set_all_aside(tables, &mut may_change(tables, owner, now)?, now)
}

/// An extension does not apply, since whoever gave a number last could steer the draw.
pub(crate) fn set_number(tables: &Tables, owner: u32, number: Option<i64>) -> Result<()> {
    let user = may_change(tables, owner, Timestamp::now())?;
    clock::check_open(&tables.state()?, Timestamp::now())?;
    Ok(tables.save_user(&mut User { number, ..user })?)
}

/// The contestants' and the house bots' shares of the draw, sorted.
pub(crate) fn numbers(tables: &Tables, setup: &Setup) -> Result<Vec<i64>> {
    let mut numbers = setup.numbers.clone();
    numbers.extend(tables.users()?.iter().flat_map(|it| it.number));
    numbers.sort_unstable();
    Ok(numbers)
}

/// The [`numbers`], once the deadline has frozen them.
pub(crate) fn frozen_numbers(tables: &Tables, setup: &Setup) -> Result<Option<Vec<i64>>> {
    let is_frozen = clock::check_open(&tables.state()?, Timestamp::now()).is_err();
    is_frozen.then(|| numbers(tables, setup)).transpose()
}

/// When an entry was last uploaded or chosen, if that was after the deadline.
pub(crate) fn last_late_entry(tables: &Tables) -> Result<Option<Timestamp>> {
    let Some(deadline) = tables.state()?.deadline else { return Ok(None) };
    let choices = tables.users()?.into_iter().map(|it| it.chose_at);
    let uploads = tables
        .active_submissions()?
        .into_iter()
        .filter(|it| it.owner.is_some())
        .map(|it| it.received);
    Ok(choices.chain(uploads).max().filter(|&it| it > deadline))
}

/// The active versions of all who are not disqualified, oldest first. Some may be suspended.
pub(crate) fn entered(tables: &Tables) -> Result<Vec<Submission>> {
    let barred: Vec<u32> =
        tables.users()?.iter().filter(|it| it.is_disqualified).map(|it| it.id).collect();
    let mut entered = tables.active_submissions()?;
    entered.retain(|it| it.owner.is_none_or(|owner| !barred.contains(&owner)));
    Ok(entered)
}

/// Those of the [`entered`] that can play.
pub(crate) fn field(tables: &Tables) -> Result<Vec<Competitor>> {
    Ok(entered(tables)?.iter().filter_map(competitor).collect())
}

/// `None` unless it is accepted.
pub(crate) fn competitor(submission: &Submission) -> Option<Competitor> {
    let entrant =
        submission.entrant.clone().filter(|_| submission.status == SubmissionStatus::Accepted)?;
    Some(Competitor { entrant, submission: Some(submission.id), owner: submission.owner })
}

pub(crate) fn check_playable(submission: &Submission) -> Result<Competitor> {
    competitor(submission).ok_or_else(|| {
        let status = status_word(submission.status);
        Error::Conflict(format!(
            "version {} is {status}, and only an accepted one can play",
            submission.version
        ))
    })
}

pub(crate) fn status_word(status: SubmissionStatus) -> &'static str {
    match status {
        SubmissionStatus::Pending => "being checked",
        SubmissionStatus::Accepted => "accepted",
        SubmissionStatus::Refused => "refused",
        SubmissionStatus::Suspended => "suspended",
    }
}

pub(crate) fn by_id(tables: &Tables, id: u32) -> Result<Submission> {
    tables.submission(id)?.ok_or_else(|| Error::no("submission"))
}

pub(crate) fn contestant_of(submission: &Submission) -> Result<u32> {
    submission
        .owner
        .ok_or_else(|| Error::Conflict("it is a house bot; change the contest's file".to_owned()))
}

pub(crate) fn check_qualified(user: &User) -> Result<()> {
    if user.is_disqualified {
        return Err(Error::Forbidden(format!("the organiser has disqualified {}", user.name)));
    }
    Ok(())
}

fn may_change(tables: &Tables, owner: u32, moment: Timestamp) -> Result<User> {
    let user = accounts::by_id(tables, owner)?;
    check_qualified(&user)?;
    clock::check_open(&clock::extended(tables.state()?, [&user]), moment).map(|()| user)
}

pub(super) fn set_all_aside(tables: &Tables, owner: &mut User, moment: Timestamp) -> Result<()> {
    for submission in tables.submissions_of(Some(owner.id))?.into_iter().filter(|it| it.is_active) {
        tables.save_submission(&mut Submission { is_active: false, ..submission })?;
    }
    owner.chose_at = moment;
    Ok(tables.save_user(owner)?)
}
