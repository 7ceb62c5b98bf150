use std::ops::RangeInclusive;

use std::sync::Arc;

use arena_game::{Outcome, Seed, SettingError, Verdict, check_range, entrant_in};
use arena_player::{HostError, Player};
use arena_referee::replay::{Recorder, ReplayError, Terms};
use arena_referee::{GameRecord, Observer, Occupant, PlayError, Step, seat_seed};
use arena_sandbox::Runtime;
use arena_text::counted;
use arena_tournament::config::{Config, ConfigError, Document, Guards, LimitSettings};
use serde_json::Value;

use crate::game_info::AnyRules;
use crate::{Bot, Error, GameInfo, GameOptions, Host, InterpreterSource, StoredFiles, rule_files};

/// A game, its rules and the limits: with the bots and a position, all that decides a result.
#[derive(Clone)]
pub struct Ruleset {
    pub game: Arc<GameInfo>,
    pub limits: LimitSettings,
    /// What scripts are admitted on. With `None` that is the host's own.
    pub(crate) interpreter: Option<InterpreterSource>,
    terms: Arc<Terms>,
    pub(crate) rules: Arc<dyn AnyRules>,
}

impl Ruleset {
    /// Finds the game that `config` names, and gives it its settings.
    ///
    /// # Errors
    ///
    /// When there is no such game, or it refuses a setting. `document` says where that was written.
    pub fn read(
        host: &Host,
        config: &Config,
        document: &Document,
        options: GameOptions,
    ) -> Result<Self, Error> {
        let game = host.resolve(&config.game, document.folder_of("game"), &options);
        let game = game.map_err(|error| error.at(document.origin("game")))?;
        Ok(Self { interpreter: options.interpreter, ..Self::new(game, config, document)? })
    }

    /// As [`Ruleset::read`], with `game` in place of the one that `config` names.
    pub fn new(
        game: Arc<GameInfo>,
        config: &Config,
        document: &Document,
    ) -> Result<Self, ConfigError> {
        let limits = LimitSettings { bot: game.limits, guards: Guards::default() }
            .overlaid(&config.limits)
            .map_err(|error| document.blame(error.within("limits")))?;
        let rules = rule_files::read_rules(&game, &config.rules, document)?;
        let runtime =
            config.runtime.map_or(Some(Runtime::LATEST), Runtime::numbered).ok_or_else(|| {
                let problem = format!(
                    "must be from 1 to {}; a later one needs a newer arena",
                    Runtime::LATEST as u32
                );
                document.blame(SettingError::new("runtime", problem))
            })?;
        Ok(Self {
            game,
            limits,
            interpreter: None,
            terms: rules.terms(limits.bot, runtime).into(),
            rules,
        })
    }

    /// The same game, rules and limits on the runtime that `other` names.
    pub fn on_runtime_of(&self, other: &Terms) -> Self {
        Self {
            terms: Terms { runtime: other.runtime.clone(), ..self.terms().clone() }.into(),
            ..self.clone()
        }
    }

    /// The same, with a contest's interpreter for the scripts that are admitted under it.
    pub fn with_interpreter(self, source: impl Into<InterpreterSource>) -> Self {
        Self { interpreter: Some(source.into()), ..self }
    }

    /// `None` if it is that of a later release. Replays can be checked even then.
    pub fn runtime(&self) -> Option<Runtime> {
        Runtime::named(&self.terms.runtime)
    }

    /// What a replay, a results folder or a server's contest was played under.
    pub fn from_terms(
        host: &Host,
        terms: &Terms,
        guards: Guards,
        files: &dyn StoredFiles,
    ) -> Result<Self, ReplayError> {
        Self::of_game(
            host.resolve_stored(&terms.game, terms.program.as_ref(), files)?,
            terms,
            guards,
        )
    }

    /// As [`Ruleset::from_terms`], with a game that the caller has found. It must be that of `terms`.
    pub fn of_game(
        game: Arc<GameInfo>,
        terms: &Terms,
        guards: Guards,
    ) -> Result<Self, ReplayError> {
        let identify = |name: &str, hash: Option<&str>| match hash {
            Some(hash) => format!("{name:.40}, whose file has the hash {hash:.64}"),
            None => format!("{name:.40}"),
        };
        // Nothing says which file a native game was.
        let hash = game.file().filter(|_| !terms.has_native_game()).map(|it| &*it.hash);
        if (&game.name, hash) != (&terms.game, terms.game_hash()) {
            return Err(ReplayError::NoGame(format!(
                "its game is {}, and {} is {}",
                identify(&terms.game, terms.game_hash()),
                game.argument(),
                identify(&game.name, hash)
            )));
        }
        let (rules, limits) =
            (game.reader.read_terms(terms)?, LimitSettings { bot: terms.limits, guards });
        limits.validate().map_err(|it| ReplayError::Damaged { line: 1, cause: it.to_string() })?;
        Ok(Self { game, limits, interpreter: None, terms: terms.clone().into(), rules })
    }

    /// As it is stored.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// Every setting of the game, defaults included.
    pub fn settings(&self) -> Value {
        self.rules.to_json()
    }

    /// Sets up one game, with a fresh instance of each of `bots`, in seat order. The caller
    /// answers for each seat that has `None`.
    pub fn start<'a>(
        &self,
        bots: &[Option<&Bot>],
        position: Seed,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Box<dyn Step + 'a>, PlayError> {
        let occupant = |(seat, bot): (usize, &Option<&Bot>)| match bot {
            Some(bot) => {
                let player = self.seat(bot, position, seat);
                player
                    .map(|it| Occupant::Bot(it, bot.params().clone()))
                    .map_err(|cause| PlayError::Seat { seat, cause })
            }
            None => Ok(Occupant::Caller),
        };
        let occupants = bots.iter().enumerate().map(occupant).collect::<Result<_, _>>()?;
        self.start_with(occupants, position, observer, recorder)
    }

    /// As [`Ruleset::start`], with players that are running already.
    pub fn start_with<'a>(
        &self,
        occupants: Vec<Occupant>,
        position: Seed,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Box<dyn Step + 'a>, PlayError> {
        Ok(self.rules.start(position, &self.limits.bot, occupants, observer, recorder)?)
    }

    /// Plays one game between `bots` to its end. A bot's fault is part of the record.
    pub fn play(
        &self,
        bots: &[&Bot],
        position: Seed,
        observer: &dyn Observer,
        recorder: &mut Recorder,
    ) -> Result<GameRecord, PlayError> {
        let bots: Vec<_> = bots.iter().copied().map(Some).collect();
        self.start(&bots, position, observer, recorder)?.play_out()
    }

    /// How many can play under these rules.
    pub fn possible_seats(&self) -> RangeInclusive<usize> {
        *self.game.seats.start()..=self.rules.most_seats()
    }

    /// Asks the game whether it can start under these rules, with a possible number of `seats`.
    pub fn check_seats(&self, seats: usize) -> Result<(), SettingError> {
        self.rules.objection(seats).map_or(Ok(()), |objection| {
            let (name, seats) = (&self.game.name, counted(seats, "seat"));
            Err(SettingError::new(
                "rules",
                format!("will not do for {name} with {seats}: {objection}"),
            ))
        })
    }

    /// How many seats a game of `config`'s tournament has.
    pub fn seats(&self, config: &Config) -> Result<usize, SettingError> {
        let seats = config.seats.unwrap_or(self.game.usual_seats());
        check_range("seats", seats, self.possible_seats())?;
        config.structure.check_seats(seats)?;
        self.check_seats(seats).map(|()| seats)
    }

    /// Applies the game's own rule to the games of a bout.
    pub fn judge(&self, games: &[GameRecord]) -> Verdict {
        self.rules.judge(&outcomes(games))
    }

    /// Says why a bout was judged as it was. `names` are by entrant.
    pub fn explain(&self, games: &[GameRecord], names: &[&str]) -> String {
        let mut sentences = Vec::new();
        for (rotation, game) in games.iter().enumerate() {
            for (seat, fault) in game
                .seats
                .iter()
                .enumerate()
                .filter_map(|(seat, it)| Some((seat, it.fault.as_ref()?)))
            {
                let name = names[entrant_in(seat, rotation, names.len())];
                sentences.push(format!("In game {}, {name} {}.", rotation + 1, fault.in_words()));
            }
        }
        // The game's own words would then credit the winner with what it never did.
        let is_walkover = |game: &GameRecord| {
            game.seats.iter().any(|it| it.placing.outright)
                && game.seats.iter().flat_map(|it| &it.fault).any(|it| it.tick == game.ticks)
        };
        sentences.push(match games.iter().any(is_walkover) {
            true => "A win by a fault counts as an outright win at that tick.".to_owned(),
            false => self.rules.explain(&outcomes(games), names),
        });
        sentences.join(" ")
    }

    pub(crate) fn seat(
        &self,
        bot: &Bot,
        position: Seed,
        seat: usize,
    ) -> Result<Box<dyn Player>, HostError> {
        let too_new =
            || HostError::System(format!("runtime {:.40} needs a newer arena", self.terms.runtime));
        bot.start(
            seat_seed(position, seat).derive("wasi", 0),
            &self.limits,
            self.runtime().ok_or_else(too_new)?,
        )
    }

    /// The same, cut down to a game that takes a moment and is never stored.
    pub(crate) fn for_trial(&self) -> Self {
        Self { rules: self.rules.for_trial(), ..self.clone() }
    }
}

fn outcomes(games: &[GameRecord]) -> Vec<Outcome> {
    games.iter().map(GameRecord::outcome).collect()
}
