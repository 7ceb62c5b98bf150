use arena_game::{Outcome, Seed, Verdict};
use arena_referee::{GameRecord, Observer, PlayError, seat_seed};
use arena_tournament::config::{Config, ConfigError, Document, Limits};

use crate::registry::AnyRules;
use crate::{Bot, GameInfo};

/// A game, its rules and the limits: with the bots and a position, all that decides a result.
pub struct Contest {
    pub game: &'static GameInfo,
    pub limits: Limits,
    rules: Box<dyn AnyRules>,
}

impl Contest {
    /// # Errors
    ///
    /// When the game is unknown or refuses a setting. `document` says where that was written.
    pub fn new(config: &Config, document: &Document) -> Result<Self, ConfigError> {
        let game = GameInfo::find(&config.game).map_err(|error| document.blame(error))?;
        let rules = (game.read_rules)(&config.rules)
            .map_err(|error| document.blame(error.within("rules")))?;
        Ok(Self { game, limits: config.limits, rules })
    }

    /// Plays one game, with a fresh instance of each of `bots`, in seat order.
    ///
    /// # Errors
    ///
    /// Only when the host fails.
    pub fn play(
        &self,
        bots: &[&Bot],
        position: Seed,
        observer: &dyn Observer,
    ) -> Result<GameRecord, PlayError> {
        let start = |(seat, bot): (usize, &&Bot)| {
            let seed = seat_seed(position, seat).derive("wasi", 0);
            bot.start(seed, &self.limits).map_err(|cause| PlayError { seat, cause })
        };
        let players = bots.iter().enumerate().map(start).collect::<Result<_, _>>()?;
        self.rules.play(position, &self.limits.bot, players, observer)
    }

    /// The same contest, cut down to a game that takes a moment.
    pub(crate) fn for_trial(&self) -> Self {
        Self { rules: self.rules.for_trial(), ..*self }
    }

    pub fn judge(&self, games: &[Outcome]) -> Verdict {
        self.rules.judge(games)
    }
}
