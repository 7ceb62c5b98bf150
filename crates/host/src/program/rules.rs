//! A game program with its settings, in the place of a built-in game's rules.

use std::sync::Arc;

use arena_envelope::{Answer, Limits, Message, Rejection};
use arena_game::{Outcome, Seed, SettingError, Verdict, explain_summed_ranks};
use arena_referee::replay::{Header, Listener, Playback, Reader, Recorder, ReplayError, Terms};
use arena_referee::{GameError, GameRecord, Match, Observer, Occupant, Step, world_seed};
use arena_sandbox::Runtime;
use arena_tournament::config;
use schemars::{JsonSchema, schema_for};
use serde_json::{Value, json};

use super::description::Declaration;
use super::game::ProgramGame;
use super::{GameProgram, settings};
use crate::Schemas;
use crate::game_info::{AnyRules, RulesReader};

/// The most ticks of a game that tries out a bot.
const TRIAL_TICKS: u32 = 200;

#[derive(Clone)]
pub(super) struct ProgramRules {
    pub program: Arc<GameProgram>,
    pub declaration: Arc<Declaration>,
    pub settings: Value,
    /// `None` for the host's own limit.
    pub max_ticks: Option<u32>,
}

/// An entry of `events`.
#[derive(JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[expect(dead_code, reason = "it is only described")]
enum Event {
    Rejected(Rejection),
    #[serde(untagged)]
    Game(Value),
}

impl ProgramRules {
    pub(super) fn by_default(program: Arc<GameProgram>, declaration: Arc<Declaration>) -> Self {
        let (settings, max_ticks) = (json!(declaration.settings), declaration.max_ticks);
        Self { program, declaration, settings, max_ticks }
    }
}

impl RulesReader for ProgramRules {
    fn read_settings(&self, table: &Value) -> Result<Arc<dyn AnyRules>, SettingError> {
        let settings = settings::read(&self.declaration.settings, table)?;
        Ok(Arc::new(Self { settings, ..self.clone() }))
    }

    fn read_terms(&self, terms: &Terms) -> Result<Arc<dyn AnyRules>, ReplayError> {
        // The game would get settings that the host can never have sent it.
        self.read_settings(&terms.rules)
            .map_err(|it| ReplayError::Damaged { line: 1, cause: it.to_string() })?;
        Ok(Arc::new(Self { settings: terms.rules.clone(), ..self.clone() }))
    }

    fn defaults(&self) -> Value {
        self.settings.clone()
    }

    fn schemas(&self) -> Schemas {
        let mut tournament = config::schema::<Value>();
        tournament.ensure_object()["properties"]["rules"] = settings::schema(&self.settings);
        let (message, answer) =
            (schema_for!(Message<Value, Value, Event>), schema_for!(Answer<Value>));
        Schemas { message, answer, tournament }
    }
}

impl AnyRules for ProgramRules {
    fn start<'a>(
        &self,
        position: Seed,
        limits: &Limits,
        occupants: Vec<Occupant>,
        observer: &'a dyn Observer,
        recorder: &'a mut Recorder,
    ) -> Result<Box<dyn Step + 'a>, GameError> {
        let game = ProgramGame::start(
            self,
            world_seed(position),
            occupants.len(),
            recorder.is_on(),
            observer,
        );
        let description = self.declaration.description();
        Ok(Box::new(Match::of_game(
            description,
            game,
            position,
            limits,
            occupants,
            observer,
            recorder,
        )?))
    }

    fn terms(&self, limits: Limits, runtime: Runtime) -> Terms {
        Terms {
            game: self.declaration.name.clone(),
            // Any change to its rules changes its hash.
            rules_version: 1,
            rules: self.settings.clone(),
            limits,
            runtime: runtime.to_string(),
            program: Some(self.program.id()),
        }
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        Verdict::by_summed_ranks(games)
    }

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        explain_summed_ranks(games, names)
    }

    fn most_seats(&self) -> usize {
        self.declaration.seats[1]
    }

    /// If the game breaks down instead, that is left for a real game to report.
    fn objection(&self, seats: usize) -> Option<String> {
        ProgramGame::start(self, Seed::from_text("objection"), seats, false, &()).objection()
    }

    fn for_trial(&self) -> Arc<dyn AnyRules> {
        let max_ticks = Some(self.max_ticks.map_or(TRIAL_TICKS, |it| it.min(TRIAL_TICKS)));
        Arc::new(Self { max_ticks, ..self.clone() })
    }

    fn play_back<'a>(
        &self,
        header: &Header,
        reader: Reader<'a>,
        listener: Option<Listener<'a>>,
    ) -> Result<GameRecord, ReplayError> {
        let start = |world, seats| ProgramGame::start(self, world, seats, true, &());
        Playback::of_game(self.declaration.description(), start, header, reader, listener)?
            .0
            .play_out()
    }

    fn to_json(&self) -> Value {
        self.settings.clone()
    }
}
