//! Says how a contest's file differs from the contest.

use std::collections::BTreeMap;

use arena_host::stored_settings;
use arena_store::data::Setup;
use arena_text::excerpt;
use arena_tournament::config::LimitSettings;
use serde_json::{Value, json};

use crate::error::{Error, Result};

pub(super) const FROZEN: &str = "The edit is ignored, since the deadline has passed.";
const MAX_LISTED: usize = 100;

/// A sentence for each setting that is not the same in `old` and in the `file`. `now` is what holds.
pub(super) fn of_settings(old: &Setup, file: &Setup, now: &Setup) -> Result<Vec<String>> {
    let (before, wanted, after) = (settings(old)?, settings(file)?, settings(now)?);
    let mut keys: Vec<&String> = before.keys().chain(wanted.keys()).collect();
    keys.sort();
    keys.dedup();
    let describe = |&key: &&String| {
        let spell = |settings: &BTreeMap<String, Value>| {
            settings.get(key).map_or("not set".to_owned(), |it| excerpt(it.to_string(), 80))
        };
        let (was, is) = (spell(&before), spell(&wanted));
        match &**key {
            _ if after.get(key) == wanted.get(key) => format!("`{key}` was {was}, and is now {is}."),
            "server.private" => "The file does not set `server.private`, so the contest stays private. To make it public, write `private = false`.".to_owned(),
            _ => format!("`{key}` is {was}, and in the file it is {is}. {FROZEN}"),
        }
    };
    keys.retain(|&key| before.get(key) != wanted.get(key));
    let mut sentences: Vec<String> = keys.iter().take(MAX_LISTED).map(describe).collect();
    if keys.len() > MAX_LISTED {
        sentences.push(format!("{} more settings differ.", keys.len() - MAX_LISTED));
    }
    if now.terms != old.terms {
        sentences.push("The ladder's earlier bouts were played under other rules or limits. They count again if those are restored.".to_owned());
    }
    Ok(sentences)
}

/// By their keys in the file.
fn settings(setup: &Setup) -> Result<BTreeMap<String, Value>> {
    let rules = stored_settings(&setup.terms)
        .map_err(|it| Error::host(format!("the data folder: {it}")))?;
    let tree = json!({
        "game": setup.terms.game_hash().map(|hash| format!("hash {hash:.12}")),
        "name": setup.name,
        "runtime": setup.terms.runtime,
        "seats": setup.schedule.seats,
        "positions": setup.schedule.positions,
        "max_groups": setup.schedule.max_groups,
        "bots": {"number": setup.numbers},
        "rules": rules,
        "limits": LimitSettings { bot: setup.terms.limits, guards: setup.guards },
        "server": setup.settings,
    });
    let (mut leaves, mut branches) = (BTreeMap::new(), vec![(String::new(), tree)]);
    while let Some((path, value)) = branches.pop() {
        match value {
            Value::Object(table) => {
                branches.extend(table.into_iter().map(|(key, it)| (format!("{path}.{key}"), it)))
            }
            Value::Null => {}
            leaf => drop(leaves.insert(path[1..].to_owned(), leaf)),
        }
    }
    Ok(leaves)
}
