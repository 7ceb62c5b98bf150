//! The games. No other part of the host names one.

use std::any::Any;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use arena_game::{Assembled, Dialect, Entry, Game, Outcome, Rules, Seed, SettingError, Verdict};
use arena_player::Player;
use arena_protocol::{Answer, Limits, Message};
use arena_referee::replay::{self, Header, Listener, Reader, Recorder, ReplayError};
use arena_referee::{GameRecord, Observer, PlayError};
use arena_tournament::config::{self, read_over, suggest};
use schemars::{JsonSchema, Schema, schema_for};
use serde_json::Value;

/// Embeds the bots in `builtin/GAME/`.
macro_rules! builtins {
    ($game:literal, $extension:literal, { $($name:literal: $summary:literal,)* }) => {
        &[$(Builtin {
            name: $name,
            summary: $summary,
            module: include_bytes!(concat!("../builtin/", $game, "/", $name, ".", $extension)),
        }),*]
    };
}

/// Every game that this build can play.
pub static GAMES: &[GameInfo] = &[
    GameInfo::of::<arena_orts::Orts, _>(builtins!("orts", "wasm", {
        "idle": "Does nothing",
        "random": "Gives random legal orders",
        "rush": "Builds barracks first and attacks with groups of marines",
        "tanks": "Defends, climbs the tech tree and moves out with tanks",
        "expand": "Takes further mineral clusters and wins on economy",
    })),
    GameInfo::assembled::<arena_corewar::Corewar, _>(builtins!("corewar", "red", {
        "imp": "A ring of three imps, which is hard to kill",
        "stone": "Bombs every fifth cell",
        "paper": "Copies itself all over the core",
        "scanner": "Looks for the enemy, stuns it and clears the core",
        "clear": "An LP warrior that wipes the core from two places",
        "switch": "Plays stone or paper, and remembers in p-space which one lost",
    })),
    GameInfo::of::<arena_delivery::Delivery, _>(builtins!("delivery", "wasm", {
        "courier": "Takes the nearest packages to the nearest destination, and always bids 1",
        "quicksilver": "Hides packages, bids by the danger and drowns loaded rivals",
    })),
    GameInfo::of::<arena_transit::Transit, _>(builtins!("transit", "wasm", {
        "default": "Leaves everything to the conductor",
        "tycoon": "Values routes and plans its trips",
    })),
    GameInfo::of::<arena_restocker::Restocker, _>(builtins!("restocker", "wasm", {
        "naive": "Does the nearest job next, with equal gold in each chest",
        "planner": "Searches for the best treasure and tour before it takes a step",
    })),
];

/// A game, before any rules are chosen.
pub struct GameInfo {
    pub name: &'static str,
    pub summary: &'static str,
    pub rules_version: u32,
    pub seats: RangeInclusive<usize>,
    /// What people call a tick.
    pub tick: &'static str,
    pub seats_are_equal: bool,
    pub dialect: Option<Dialect>,
    pub(crate) files: &'static [&'static str],
    /// Set if its entrants are not wasm.
    pub source: Option<SourceKind>,
    /// The first is the opponent in a trial game.
    pub builtins: &'static [Builtin],
    pub schemas: fn() -> Schemas,
    pub(crate) read_rules: fn(&Value) -> Result<Arc<dyn AnyRules>, SettingError>,
}

/// The source that a game takes in place of wasm.
pub struct SourceKind {
    pub extension: &'static str,
    pub max_bytes: usize,
    pub(crate) assemble: Assembler,
}

/// [`Assembled::assemble`], with the action as JSON.
type Assembler = fn(&dyn Any, &[u8], Option<&str>) -> Result<Entry<String>, String>;

/// JSON Schemas, generated from the types that are read and written.
pub struct Schemas {
    /// Every line that the host writes.
    pub message: Schema,
    /// Every line that a bot writes.
    pub answer: Schema,
    /// `tournament.toml`.
    pub tournament: Schema,
}

/// A bot that ships with the program. It is admitted and run like any other.
pub struct Builtin {
    pub name: &'static str,
    pub summary: &'static str,
    pub module: &'static [u8],
}

impl GameInfo {
    /// # Errors
    ///
    /// Blames the setting `game`, and lists the games.
    pub fn find(name: &str) -> Result<&'static Self, SettingError> {
        GAMES.iter().find(|game| game.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let advice = suggest(name, GAMES.iter().map(|game| game.name));
            SettingError::new("game", format!("is {name:?}, which is not a game; {advice}"))
        })
    }

    /// The game whose source has the extension of `path`.
    pub fn of_source(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        GAMES
            .iter()
            .find(|game| game.source.is_some() && extension.eq_ignore_ascii_case(game.extension()))
    }

    /// How many play unless the organiser says otherwise.
    pub fn usual_seats(&self) -> usize {
        2.clamp(*self.seats.start(), *self.seats.end())
    }

    /// Of an entrant's file.
    pub fn extension(&self) -> &'static str {
        self.source.as_ref().map_or("wasm", |source| source.extension)
    }

    const fn assembled<R, G>(builtins: &'static [Builtin]) -> Self
    where
        R: Assembled<Game = G> + JsonSchema,
        G: Game<Setup: JsonSchema, View: JsonSchema, Event: JsonSchema, Action: JsonSchema>,
    {
        let assemble: Assembler = |rules, source, class| {
            let rules: &R = rules.downcast_ref().expect("the rules are this game's");
            let Entry { action, summary, title, author, warnings } =
                rules.assemble(source, class)?;
            let action = serde_json::to_string(&action).expect("actions serialise");
            Ok(Entry { action, summary, title, author, warnings })
        };
        let source =
            SourceKind { extension: R::EXTENSION, max_bytes: R::MAX_SOURCE_BYTES, assemble };
        Self { source: Some(source), ..Self::of::<R, G>(builtins) }
    }

    const fn of<R, G>(builtins: &'static [Builtin]) -> Self
    where
        R: Rules<Game = G> + JsonSchema,
        G: Game<Setup: JsonSchema, View: JsonSchema, Event: JsonSchema, Action: JsonSchema>,
    {
        Self {
            name: R::NAME,
            summary: R::SUMMARY,
            rules_version: R::VERSION,
            seats: R::SEATS,
            tick: R::TICK,
            seats_are_equal: R::SEATS_ARE_EQUAL,
            dialect: R::DIALECT,
            files: R::FILES,
            source: None,
            builtins,
            schemas: || Schemas {
                message: schema_for!(Message<G::Setup, G::View, G::Event>),
                answer: schema_for!(Answer<G::Action>),
                tournament: config::schema::<R>(),
            },
            read_rules: |table| {
                let rules: R = read_over(table)?;
                rules.validate()?;
                Ok(Arc::new(rules))
            },
        }
    }
}

/// [`Rules`] with the game's types erased.
pub(crate) trait AnyRules: Any + Send + Sync {
    fn play(
        &self,
        position: Seed,
        limits: &Limits,
        players: Vec<Box<dyn Player>>,
        observer: &dyn Observer,
        recorder: &mut Recorder,
    ) -> Result<GameRecord, PlayError>;

    fn judge(&self, games: &[Outcome]) -> Verdict;

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String;

    fn most_seats(&self) -> usize;

    fn for_trial(&self) -> Arc<dyn AnyRules>;

    fn play_back<'a>(
        &self,
        header: &Header,
        reader: Reader<'a>,
        listener: Option<Listener<'a>>,
    ) -> Result<GameRecord, ReplayError>;

    fn to_json(&self) -> Value;
}

impl<R: Rules> AnyRules for R {
    fn play(
        &self,
        position: Seed,
        limits: &Limits,
        players: Vec<Box<dyn Player>>,
        observer: &dyn Observer,
        recorder: &mut Recorder,
    ) -> Result<GameRecord, PlayError> {
        arena_referee::play(self, position, limits, players, observer, recorder)
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        Rules::judge(self, games)
    }

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        Rules::explain(self, games, names)
    }

    fn most_seats(&self) -> usize {
        Rules::most_seats(self)
    }

    fn for_trial(&self) -> Arc<dyn AnyRules> {
        Arc::new(Rules::for_trial(self))
    }

    fn play_back<'a>(
        &self,
        header: &Header,
        reader: Reader<'a>,
        listener: Option<Listener<'a>>,
    ) -> Result<GameRecord, ReplayError> {
        replay::play_back(self, header, reader, listener)
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("rules serialise")
    }
}
