//! How a game's rules are stored, and read again by any later release.

use arena_envelope::Limits;
use arena_game::Rules;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::ReplayError;

/// What decides a result, besides the bots and the position.
///
/// Its JSON is part of a bout's id, so equal terms must give the same bytes in every release. A
/// new field, here or in [`Limits`], must be skipped while it has its default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub game: String,
    pub rules_version: u32,
    /// Every setting, but for [added](arena_game::Description::added_settings) ones at their default.
    #[serde(serialize_with = "with_sorted_keys")]
    pub rules: Value,
    pub limits: Limits,
    /// Covers wasmtime, the prices of fuel and the encoding of messages.
    pub runtime: String,
    /// Set if the game is a program, and not built in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramId>,
}

/// Which game program it was.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramId {
    /// Of its file; `None` for a native process.
    pub blake3: Option<String>,
    /// For a script, the hash of the interpreter that it ran on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interpreter: Option<String>,
}

impl Terms {
    /// The terms of a game under the latest version of `rules`.
    pub fn new<R: Rules>(rules: &R, limits: Limits, runtime: &str) -> Self {
        let (description, defaults) = (rules.describe(), to_json(&R::default()));
        let mut rules = to_json(rules);
        for path in &description.added_settings {
            let pointer = format!("/{}", path.replace('.', "/"));
            let (table, key) = pointer.rsplit_once('/').expect("it starts with a slash");
            if rules.pointer(&pointer) == defaults.pointer(&pointer) {
                rules.pointer_mut(table).and_then(Value::as_object_mut).map(|it| it.remove(key));
            }
        }
        let (game, rules_version) = (description.name, description.rules_version);
        Self { game, rules_version, rules, limits, runtime: runtime.to_owned(), program: None }
    }

    /// The hash of the game's file, if it has one.
    pub fn game_hash(&self) -> Option<&str> {
        self.program.as_ref()?.blake3.as_deref()
    }

    /// The hash of the interpreter that the game runs on, if it is a script.
    pub fn game_interpreter(&self) -> Option<&str> {
        self.program.as_ref()?.interpreter.as_deref()
    }

    /// Whether the game ran outside the sandbox, so that nothing says what it was.
    pub fn has_native_game(&self) -> bool {
        self.program.is_some() && self.game_hash().is_none()
    }

    /// The rules as they were played: at their version, and with the default of every setting
    /// that they lack. The command line and the viewer both read them here.
    pub fn rules<R: Rules>(&self) -> Result<R, ReplayError> {
        let defaults = R::default();
        let (latest, mut settings) = (defaults.describe().rules_version, to_json(&defaults));
        if self.rules_version > latest {
            return Err(self.too_new());
        }
        lay_over(&mut settings, &self.rules).map_err(|key| {
            ReplayError::TooNew(format!("game {:.40}, with the setting {key:.40?}", self.game))
        })?;
        let damaged = |cause| ReplayError::Damaged { line: 1, cause };
        let mut rules = R::deserialize(&settings).map_err(|error| damaged(error.to_string()))?;
        if self.rules_version < latest {
            let unknown = || damaged(format!("there is no rules version {}", self.rules_version));
            rules = rules.at_earlier_version(self.rules_version).ok_or_else(unknown)?;
        }
        rules.validate().map_err(|error| damaged(error.to_string()))?;
        Ok(rules)
    }

    /// The error for a game, or a version of it, that this build lacks.
    pub fn too_new(&self) -> ReplayError {
        ReplayError::TooNew(format!("game {:.40}, rules version {}", self.game, self.rules_version))
    }
}

fn to_json(rules: &impl Rules) -> Value {
    serde_json::to_value(rules).expect("rules serialise")
}

/// Fails with the first key of `stored` that `settings` lacks.
fn lay_over<'a>(settings: &mut Value, stored: &'a Value) -> Result<(), &'a str> {
    match (settings, stored) {
        // An empty table among the defaults takes any keys.
        (Value::Object(known), Value::Object(stored)) if !known.is_empty() => stored
            .iter()
            .try_for_each(|(key, value)| lay_over(known.get_mut(key).ok_or(&**key)?, value)),
        (setting, _) => {
            setting.clone_from(stored);
            Ok(())
        }
    }
}

/// Any dependency can turn on the feature of `serde_json` that keeps keys in the order they came.
fn with_sorted_keys<S: Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    let mut value = value.clone();
    value.sort_all_objects();
    value.serialize(serializer)
}
