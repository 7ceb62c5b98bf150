//! What `compare` and `gauntlet` share.

use anyhow::Result;
use arena_host::{Host, Ruleset};
use arena_runner::Duels;
use arena_tournament::Bout;
use arena_tournament::config::Config;

use crate::setup;
use crate::terminal::{counted, hanging};

/// Admits the bots that the command line names.
pub(crate) fn admit<'a>(
    host: &Host,
    config: &Config,
    ruleset: Ruleset,
    arguments: impl IntoIterator<Item = &'a String>,
) -> Result<Duels> {
    Duels::new(config, ruleset, |ruleset| {
        arguments.into_iter().map(|argument| setup::admit(host, ruleset, argument)).collect()
    })
}

/// A score that comes from crashes says little of strategy, so they are pointed out.
pub(crate) fn fault_notes(names: &[String], bouts: &[Bout]) -> Vec<String> {
    let note = |(entrant, name)| {
        let own = bouts.iter().flat_map(Bout::seats).filter(|&(_, _, seated, _)| seated == entrant);
        let mut faults = own.filter_map(|(.., record)| record.fault.as_ref());
        let first = hanging(&faults.next()?.to_string());
        Some(format!("{name} had {}. The first:\n  {first}", counted(1 + faults.count(), "fault")))
    };
    names.iter().enumerate().filter_map(note).collect()
}
