//! Bouts that a contestant asks for, and that count for nothing.

use arena_game::Seed;
use arena_host::GameInfo;
use arena_store::Entrant;
use arena_store::data::{Competitor, Request, Setup, Tables};
use arena_text::excerpt;
use jiff::{SignedDuration, Timestamp};

use super::clock::{self, Phase};
use super::names::Names;
use super::{accounts, secrets, submissions};
use crate::error::{Error, Result};

const DAY: SignedDuration = SignedDuration::from_hours(24);

/// Queues a bout of a version against `opponents`, who are repeated if there are seats to spare.
pub(crate) fn ask(
    tables: &Tables,
    setup: &Setup,
    game: &GameInfo,
    submission: u32,
    opponents: &[String],
) -> Result<Request> {
    let (submission, now) = (submissions::by_id(tables, submission)?, Timestamp::now());
    let owner = submissions::contestant_of(&submission)?;
    submissions::check_qualified(&accounts::by_id(tables, owner)?)?;
    let (limit, rivals) = (setup.settings.unrated_per_day, setup.schedule.seats - 1);
    if limit == 0 {
        return Err(Error::Forbidden("this contest has no unrated bouts".to_owned()));
    } else if matches!(Phase::at(now, &tables.state()?), Phase::Final | Phase::Finished) {
        return Err(Error::Conflict(
            "the final has begun, so the server plays nothing else".to_owned(),
        ));
    } else if opponents.len() > rivals || opponents.is_empty() && rivals > 0 {
        let given = opponents.len();
        return Err(Error::Invalid(format!(
            "the number of opponents must be from {} to {rivals}, and is {given}",
            rivals.min(1)
        )));
    }
    let earlier = tables.requests_of(owner)?;
    clock::check_rate(earlier.iter().map(|it| it.asked), limit, DAY, "unrated bouts a day")?;
    for stale in
        earlier.iter().filter(|it| now.duration_since(it.asked) >= DAY && it.outcome.is_some())
    {
        tables.delete_request(stale.id)?;
    }

    let (choices, mut competitors) =
        (choices(tables, game)?, vec![submissions::check_playable(&submission)?]);
    for name in opponents.iter().cycle().take(rivals) {
        let wanted = Names::from_iter([name]);
        let found = choices.iter().find(|it| wanted.twin_of(&it.entrant.name).is_some());
        competitors.push(found.cloned().ok_or_else(|| {
            Error::Invalid(format!(
                "{:?} is neither on the ladder nor a built-in bot",
                excerpt(name, 200)
            ))
        })?);
    }
    let position = Seed::from_text(&secrets::random()?);
    let mut request = Request { id: 0, owner, asked: now, competitors, position, outcome: None };
    tables.save_request(&mut request)?;
    Ok(request)
}

/// Whom one may ask for: the ladder's bots by name, and then the built-in ones.
pub(crate) fn choices(tables: &Tables, game: &GameInfo) -> Result<Vec<Competitor>> {
    let mut choices = submissions::field(tables)?;
    choices.sort_by_cached_key(|it| it.entrant.name.to_lowercase());
    choices.extend(game.builtins.iter().map(|bot| Competitor {
        entrant: Entrant { name: format!("builtin:{}", bot.name), ..Entrant::default() },
        submission: None,
        owner: None,
    }));
    Ok(choices)
}
