use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use arena_game::{Outcome, Seed, SettingError, Verdict, check_range};
use arena_player::{HostError, Player};
use arena_referee::replay::{Recorder, ReplayError, Terms};
use arena_referee::{GameRecord, Observer, PlayError, seat_seed};
use arena_store::{Archive, DATABASE};
use arena_tournament::config::{Config, ConfigError, Document, Format, Guards, Limits};

use crate::registry::AnyRules;
use crate::{Bot, Error, GameInfo, rule_files};

/// Changes with wasmtime's line, with any price in fuel, and with the encoding of messages.
pub const RUNTIME: &str = "1 (wasmtime 48)";

/// A game, its rules and the limits: with the bots and a position, all that decides a result.
#[derive(Clone)]
pub struct Contest {
    pub game: &'static GameInfo,
    pub limits: Limits,
    pub(crate) rules: Arc<dyn AnyRules>,
}

impl Contest {
    /// # Errors
    ///
    /// When the game is unknown or refuses a setting. `document` says where that was written.
    pub fn new(config: &Config, document: &Document) -> Result<Self, ConfigError> {
        let game = GameInfo::find(&config.game).map_err(|error| document.blame(error))?;
        let rules = rule_files::read_rules(game, &config.rules, document)?;
        Ok(Self { game, limits: config.limits, rules })
    }

    /// The contest that a replay or a results folder was played under.
    pub fn from_terms(terms: &Terms, guards: Guards) -> Result<Self, ReplayError> {
        let game = GameInfo::find(&terms.game)
            .ok()
            .filter(|game| game.rules_version >= terms.rules_version);
        let game = game.ok_or_else(|| terms.too_new())?;
        let limits = Limits { bot: terms.limits, guards };
        let rules = limits.validate().and_then(|()| (game.read_rules)(&terms.rules));
        Ok(Self {
            game,
            limits,
            rules: rules
                .map_err(|error| ReplayError::Damaged { line: 1, cause: error.to_string() })?,
        })
    }

    /// Reads a results folder or a site, and what its games were played under.
    pub fn open_archive(dir: &Path) -> Result<(Self, Archive), Error> {
        let archive = Archive::open(dir)?.ok_or_else(|| {
            let problem = format!(
                "it has no {DATABASE} with results; give the folder that `arena run` wrote"
            );
            Error::input(dir.display(), problem)
        })?;
        Ok((Self::of_archive(&archive)?, archive))
    }

    pub fn of_archive(archive: &Archive) -> Result<Self, Error> {
        Self::from_terms(&archive.manifest.terms, archive.manifest.guards)
            .map_err(|error| Error::Host(format!("{}: {error}", archive.index().display())))
    }

    pub fn terms(&self) -> Terms {
        Terms {
            game: self.game.name.to_owned(),
            rules_version: self.game.rules_version,
            rules: self.rules.to_json(),
            limits: self.limits.bot,
            runtime: RUNTIME.to_owned(),
        }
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
        recorder: &mut Recorder,
    ) -> Result<GameRecord, PlayError> {
        let start = |(seat, bot): (usize, &&Bot)| {
            self.seat(bot, position, seat).map_err(|cause| PlayError { seat, cause })
        };
        let players = bots.iter().enumerate().map(start).collect::<Result<_, _>>()?;
        self.rules.play(position, &self.limits.bot, players, observer, recorder)
    }

    /// How many can play under these rules.
    pub fn possible_seats(&self) -> RangeInclusive<usize> {
        *self.game.seats.start()..=self.rules.most_seats()
    }

    /// How many seats a game of `config`'s tournament has.
    pub fn seats(&self, config: &Config) -> Result<usize, SettingError> {
        let is_hill = config.format == Format::Dynahill;
        let seats = config.seats.unwrap_or(self.game.usual_seats());
        check_range("seats", seats, self.possible_seats())?;
        if is_hill && seats != 2 {
            let problem =
                format!("is dynahill, which needs games of two seats, and these have {seats}");
            return Err(SettingError::new("format", problem));
        }
        Ok(seats)
    }

    pub fn judge(&self, games: &[Outcome]) -> Verdict {
        self.rules.judge(games)
    }

    /// Says why a bout was judged as it was. `names` are by entrant.
    pub fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        self.rules.explain(games, names)
    }

    pub(crate) fn seat(
        &self,
        bot: &Bot,
        position: Seed,
        seat: usize,
    ) -> Result<Box<dyn Player>, HostError> {
        bot.start(seat_seed(position, seat).derive("wasi", 0), &self.limits)
    }

    /// The same contest, cut down to a game that takes a moment.
    pub(crate) fn for_trial(&self) -> Self {
        Self { rules: self.rules.for_trial(), ..*self }
    }
}
