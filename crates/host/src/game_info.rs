//! A game with its types erased. Within a game's [`Match`] they are not.

use std::any::Any;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

use arena_envelope::{Answer, Limits, Message};
use arena_game::{
    Assembled, AssembledBot, Description, Game, Outcome, Rules, Seed, SettingError, Verdict,
};
use arena_referee::replay::{Header, Listener, Playback, Reader, Recorder, ReplayError, Terms};
use arena_referee::{GameError, GameRecord, Match, Observer, Occupant, Step};
use arena_sandbox::Runtime;
use arena_tournament::config::{self, read_over};
use bytes::Bytes;
use schemars::{JsonSchema, Schema, schema_for};
use serde_json::Value;

use crate::program::GameProgram;
use crate::{GameFile, Interpreter};

/// A game, before any rules are chosen. It has the fields of its [`Description`] too.
pub struct GameInfo {
    description: Description,
    /// Set if its entrants are not wasm.
    pub source: Option<SourceKind>,
    /// The first is the opponent in a trial game.
    pub builtins: Vec<Builtin>,
    /// How many of those, from the first, a new tournament begins with.
    house_bots: usize,
    /// Builds of those that a release has had.
    earlier_builtins: Vec<Builtin>,
    /// Files that ship with it, which a setting can name as `builtin:NAME`.
    pub maps: Vec<BuiltinMap>,
    /// The bots' limits, unless the organiser sets others.
    pub limits: Limits,
    /// Its rules and messages, in Markdown. A game program may have none. The text is not trusted.
    pub rules_page: Option<String>,
    /// By language, the main file of a starter bot of its own.
    pub starters: BTreeMap<String, String>,
    pub(crate) program: Option<Arc<GameProgram>>,
    pub(crate) reader: Box<dyn RulesReader>,
}

/// Gives a game its settings.
pub(crate) trait RulesReader: Send + Sync {
    /// Reads a user's `[rules]`.
    fn read_settings(&self, table: &Value) -> Result<Arc<dyn AnyRules>, SettingError>;

    /// Reads stored rules.
    fn read_terms(&self, terms: &Terms) -> Result<Arc<dyn AnyRules>, ReplayError>;

    fn defaults(&self) -> Value;

    fn schemas(&self) -> Schemas;
}

/// The source that a game takes in place of wasm.
pub struct SourceKind {
    pub extension: &'static str,
    pub max_bytes: usize,
    pub(crate) assemble: Assembler,
}

/// [`Assembled::assemble`], with the action as JSON.
type Assembler = fn(&dyn Any, &[u8], Option<&str>) -> Result<AssembledBot<String>, String>;

/// JSON Schemas, generated from the types that are read and written.
pub struct Schemas {
    /// Every line that the host writes.
    pub message: Schema,
    /// Every line that a bot writes.
    pub answer: Schema,
    /// `tournament.toml`.
    pub tournament: Schema,
}

/// One build of a bot that ships with the program. It is admitted and run like any other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Builtin {
    pub name: String,
    pub summary: String,
    pub module: Bytes,
}

/// A map that ships with the program.
pub struct BuiltinMap {
    pub name: &'static str,
    pub text: &'static str,
}

impl BuiltinMap {
    /// Its first line, which is a comment.
    pub fn summary(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_matches([';', ' ', '.'])
    }
}

impl Builtin {
    pub fn new(name: &str, summary: &str, module: impl Into<Bytes>) -> Self {
        Self { name: name.to_owned(), summary: summary.to_owned(), module: module.into() }
    }

    /// In hexadecimal.
    pub fn hash(&self) -> String {
        blake3::hash(&self.module).to_string()
    }
}

impl Deref for GameInfo {
    type Target = Description;

    fn deref(&self) -> &Description {
        &self.description
    }
}

impl GameInfo {
    /// Of an entrant's file.
    pub fn extension(&self) -> &'static str {
        self.source.as_ref().map_or("wasm", |source| source.extension)
    }

    /// The current build of the built-in bot `name`.
    pub fn builtin(&self, name: &str) -> Option<&Builtin> {
        self.builtins.iter().find(|bot| bot.name == name)
    }

    /// The built-in bots that a new tournament begins with.
    pub fn house_bots(&self) -> &[Builtin] {
        &self.builtins[..self.house_bots]
    }

    /// The built-in bot to suggest as a beginner's first opponent.
    pub fn sparring_bot(&self) -> &Builtin {
        self.builtin("random").or(self.builtins.get(1)).unwrap_or(&self.builtins[0])
    }

    /// Every build of its built-in bots that this program holds, the current ones first.
    pub fn all_builds(&self) -> impl Iterator<Item = &Builtin> {
        self.builtins.iter().chain(&self.earlier_builtins)
    }

    pub fn schemas(&self) -> Schemas {
        self.reader.schemas()
    }

    /// Every setting, at its default.
    pub fn default_settings(&self) -> Value {
        self.reader.defaults()
    }

    /// Takes the game's page of the manual, which `cargo xtask rules` copies to this crate.
    pub(crate) fn with_rules(self, page: &str) -> Self {
        Self { rules_page: Some(page.to_owned()), ..self }
    }

    /// How the command line names it.
    pub fn argument(&self) -> &str {
        self.program.as_ref().map_or(&self.name, |it| &it.argument)
    }

    /// The file that a contest must keep, if the game has one.
    pub fn file(&self) -> Option<&GameFile> {
        self.program.as_ref()?.file()
    }

    /// What it runs on, if it is a script.
    pub fn interpreter(&self) -> Option<&Interpreter> {
        self.program.as_ref()?.interpreter()
    }

    pub(crate) fn new(
        description: Description,
        builtins: Vec<Builtin>,
        reader: impl RulesReader + 'static,
    ) -> Self {
        Self {
            description,
            source: None,
            house_bots: builtins.len(),
            builtins,
            earlier_builtins: Vec::new(),
            maps: Vec::new(),
            limits: Limits::default(),
            rules_page: None,
            starters: BTreeMap::new(),
            program: None,
            reader: Box::new(reader),
        }
    }

    /// Adds built-in bots that play only where they are asked for.
    pub(crate) fn with_practice_bots(mut self, bots: Vec<Builtin>) -> Self {
        self.builtins.extend(bots);
        self
    }

    pub(crate) fn with_maps(self, maps: Vec<BuiltinMap>) -> Self {
        Self { maps, ..self }
    }

    pub(crate) fn with_earlier(self, earlier_builtins: Vec<Builtin>) -> Self {
        Self { earlier_builtins, ..self }
    }

    pub(crate) fn assembled<R, G>(builtins: Vec<Builtin>) -> Self
    where
        R: Assembled<Game = G> + JsonSchema,
        G: Game<Setup: JsonSchema, View: JsonSchema, Event: JsonSchema, Action: JsonSchema>,
    {
        let assemble: Assembler = |rules, source, class| {
            let rules: &R = rules.downcast_ref().expect("the rules are this game's");
            let AssembledBot { action, summary, title, author, warnings } =
                rules.assemble(source, class)?;
            let action = serde_json::to_string(&action).expect("actions serialise");
            Ok(AssembledBot { action, summary, title, author, warnings })
        };
        let source =
            SourceKind { extension: R::EXTENSION, max_bytes: R::MAX_SOURCE_BYTES, assemble };
        Self { source: Some(source), ..Self::of::<R, G>(builtins) }
    }

    pub(crate) fn of<R, G>(builtins: Vec<Builtin>) -> Self
    where
        R: Rules<Game = G> + JsonSchema,
        G: Game<Setup: JsonSchema, View: JsonSchema, Event: JsonSchema, Action: JsonSchema>,
    {
        Self::new(R::default().describe(), builtins, BuiltIn::<R>(PhantomData))
    }
}

/// Reads the rules of a game that is compiled in.
struct BuiltIn<R>(PhantomData<R>);

impl<R, G> RulesReader for BuiltIn<R>
where
    R: Rules<Game = G> + JsonSchema,
    G: Game<Setup: JsonSchema, View: JsonSchema, Event: JsonSchema, Action: JsonSchema>,
{
    fn read_settings(&self, table: &Value) -> Result<Arc<dyn AnyRules>, SettingError> {
        let rules: R = read_over(table)?;
        rules.validate()?;
        Ok(Arc::new(rules))
    }

    fn read_terms(&self, terms: &Terms) -> Result<Arc<dyn AnyRules>, ReplayError> {
        Ok(Arc::new(terms.rules::<R>()?))
    }

    fn defaults(&self) -> Value {
        R::default().to_json()
    }

    fn schemas(&self) -> Schemas {
        Schemas {
            message: schema_for!(Message<G::Setup, G::View, G::Event>),
            answer: schema_for!(Answer<G::Action>),
            tournament: config::schema::<R>(),
        }
    }
}

/// [`Rules`] with the game's types erased.
pub(crate) trait AnyRules: Any + Send + Sync {
    fn start<'a>(
        &self,
        position: Seed,
        limits: &Limits,
        occupants: Vec<Occupant>,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Box<dyn Step + 'a>, GameError>;

    fn terms(&self, limits: Limits, runtime: Runtime) -> Terms;

    fn judge(&self, games: &[Outcome]) -> Verdict;

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String;

    fn most_seats(&self) -> usize;

    /// Why the game will not start under these settings with so many `seats`, if it says so.
    fn objection(&self, _seats: usize) -> Option<String> {
        None
    }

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
    fn start<'a>(
        &self,
        position: Seed,
        limits: &Limits,
        occupants: Vec<Occupant>,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Box<dyn Step + 'a>, GameError> {
        Ok(Box::new(Match::new(self, position, limits, occupants, observer, recorder)?))
    }

    fn terms(&self, limits: Limits, runtime: Runtime) -> Terms {
        Terms::new(self, limits, &runtime.to_string())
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
        Playback::open(self, header, reader, listener)?.0.play_out()
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("rules serialise")
    }
}
