//! What `compare` and `gauntlet` share: bots from the command line, in bouts that are not stored.

use anyhow::{Result, anyhow};
use arena_game::{Outcome, Verdict};
use arena_host::{Contest, Field};
use arena_referee::GameRecord;
use arena_tournament::config::Config;
use arena_tournament::{Bout, Fixture, Interruption, Venue, play_bouts};

use crate::failure::bad_input;
use crate::setup;
use crate::terminal::{counted, hanging};

pub(crate) struct Duels {
    pub field: Field,
    pub names: Vec<String>,
}

impl Duels {
    pub(crate) fn admit<'a>(
        config: &Config,
        contest: Contest,
        arguments: impl IntoIterator<Item = &'a String>,
    ) -> Result<Self> {
        if contest.game.usual_seats() > 2
            || contest.game.usual_seats() > *contest.possible_seats().end()
        {
            return Err(bad_input(
                contest.game.name,
                "it cannot be played by two; use `arena run`",
            ));
        }
        let host = setup::host("")?;
        let (names, bots) = arguments
            .into_iter()
            .map(|argument| setup::admit(&host, &contest, argument))
            .collect::<Result<_>>()?;
        Ok(Self { field: Field { contest, draw: config.draw(), bots }, names })
    }

    /// Any host error ends the command, since a missing bout would bias the result.
    pub(crate) fn play(
        &self,
        fixtures: &[Fixture],
        on_bout: impl Fn() + Sync,
    ) -> Result<Vec<Bout>> {
        let played = play_bouts(self, fixtures, |_| {
            on_bout();
            Ok(())
        });
        let played = played.map_err(|cause| anyhow!(cause))?;
        match played.iter().find_map(|bout| bout.as_ref().err()?.explain(&self.names)) {
            Some(cause) => Err(anyhow!(cause)),
            None => Ok(played.into_iter().flatten().collect()),
        }
    }

    /// A score that comes from crashes says little of strategy, so they are pointed out.
    pub(crate) fn fault_notes<'a>(
        &'a self,
        bouts: &'a [Bout],
    ) -> impl Iterator<Item = String> + 'a {
        self.names.iter().enumerate().filter_map(move |(entrant, name)| {
            let own =
                bouts.iter().flat_map(Bout::seats).filter(|&(_, _, seated, _)| seated == entrant);
            let mut faults = own.filter_map(|(.., record)| record.fault.as_ref());
            let first = hanging(&faults.next()?.to_string());
            Some(format!(
                "{name} had {}. The first:\n  {first}",
                counted(1 + faults.count(), "fault")
            ))
        })
    }
}

/// In a game for one, a duel is the same position played by each, and the higher score wins.
impl Venue for Duels {
    fn play(&self, fixture: &Fixture) -> Result<Vec<GameRecord>, Interruption> {
        let seats = self.field.contest.game.usual_seats();
        fixture.play_games(|seating| self.field.play_game(&seating[..seats], fixture.position))
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        match self.field.contest.game.usual_seats() {
            1 => Verdict::new(&Vec::from_iter(games.iter().map(|it| it.seats[0].score)), "score"),
            _ => self.field.contest.judge(games),
        }
    }
}
