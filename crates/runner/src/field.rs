//! Plays many bouts between the same bots.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use arena_host::{Bot, BoutError, BoutSpec, Executor, GameFiles, PlayedBout, Ruleset, play_bout};
use arena_tournament::{Bout, Draw, Fixture, Round};

use crate::Error;

/// The bots of one round, and all that decides their bouts.
pub struct Field {
    pub ruleset: Ruleset,
    pub draw: Draw,
    pub games_per_bout: usize,
    /// By entrant.
    pub bots: Vec<Bot>,
}

/// A bout that the host could not finish. It has no result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unplayed {
    pub fixture: Fixture,
    /// The entrant that the host cannot run, if one is to blame.
    pub entrant: Option<usize>,
    /// `None` if it was not tried, because that entrant had already been suspended.
    pub cause: Option<String>,
    /// Whether it was the game that broke down.
    pub is_game_error: bool,
}

impl Field {
    /// `bots` are the entrants of `round`, in its order.
    pub fn of(ruleset: &Ruleset, round: &Round, bots: Vec<Bot>) -> Self {
        Self {
            ruleset: ruleset.clone(),
            draw: round.draw().into_owned(),
            games_per_bout: round.games_per_bout(),
            bots,
        }
    }

    /// Plays one bout into `files`. The outer error means that nothing more can be played.
    pub fn play(
        &self,
        executor: &dyn Executor,
        fixture: &Fixture,
        files: Vec<GameFiles>,
    ) -> Result<Result<Bout, Unplayed>, Error> {
        let spec = BoutSpec {
            ruleset: &self.ruleset,
            position: self.draw.position(fixture.position),
            bots: fixture.entrants.iter().map(|&entrant| &self.bots[entrant]).collect(),
            games: self.games_per_bout,
            files,
        };
        let unplayed = |entrant, cause| Unplayed {
            fixture: fixture.clone(),
            entrant,
            cause: Some(cause),
            is_game_error: false,
        };
        Ok(match play_bout(executor, &spec) {
            Ok(PlayedBout { games, verdict }) => {
                Ok(Bout { fixture: fixture.clone(), games, verdict })
            }
            Err(BoutError::Suspend { bot, cause }) => {
                Err(unplayed(Some(fixture.entrants[bot]), cause))
            }
            Err(BoutError::GivenUp(cause)) => Err(unplayed(None, cause)),
            Err(BoutError::Game(cause)) => {
                Err(Unplayed { is_game_error: true, ..unplayed(None, cause) })
            }
            Err(BoutError::Fatal(cause)) => return Err(Error::Host(cause)),
        })
    }

    /// Plays `fixtures` at once, and gives what `keep` makes of each bout, in their order.
    ///
    /// An entrant that the host cannot run is suspended until this returns, and the others go on.
    pub(crate) fn play_all<T: Send + Sync>(
        &self,
        executor: &dyn Executor,
        fixtures: &[Fixture],
        files: impl Fn(&Fixture) -> Vec<GameFiles> + Sync,
        keep: impl Fn(Bout) -> Result<T, Error> + Sync,
    ) -> Result<Vec<Result<T, Unplayed>>, Error> {
        let suspended = Mutex::new(BTreeSet::new());
        let suspended = || suspended.lock().unwrap_or_else(PoisonError::into_inner);
        let play = |fixture: &Fixture| {
            if let Some(&entrant) = fixture.entrants.iter().find(|it| suspended().contains(*it)) {
                return Ok(Err(Unplayed {
                    fixture: fixture.clone(),
                    entrant: Some(entrant),
                    cause: None,
                    is_game_error: false,
                }));
            }
            match self.play(executor, fixture, files(fixture))? {
                Ok(bout) => keep(bout).map(Ok),
                Err(unplayed) => {
                    suspended().extend(unplayed.entrant);
                    Ok(Err(unplayed))
                }
            }
        };
        let outcomes: Vec<OnceLock<_>> = fixtures.iter().map(|_| OnceLock::new()).collect();
        executor.spread(fixtures.len(), &|index| match outcomes[index]
            .get_or_init(|| play(&fixtures[index]))
        {
            Ok(_) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        });
        outcomes.into_iter().filter_map(OnceLock::into_inner).collect()
    }
}

impl Unplayed {
    /// Its cause, with the entrant's name.
    pub fn explain(&self, names: &[String]) -> Option<String> {
        let cause = self.cause.clone()?;
        Some(self.entrant.map_or(cause.clone(), |it| format!("{}: {cause}", names[it])))
    }
}
