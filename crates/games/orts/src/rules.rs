//! The settings of `orts`: the numbers that bots are told, and the maps, which they are not.

use std::fmt;

use arena_game::{Description, Outcome, Rules, Seed, SettingError, TextFile, Verdict};
use arena_protocol::orts::Settings;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{OrtsGame, judge, scenario, validate};

/// Long enough for a bot to mine, build and train.
const TRIAL_TICKS: u32 = 600;
const MAP_KEY: &str = "map";
const MAX_MAPS: usize = 64;

/// The rules of `orts`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Orts {
    #[serde(flatten)]
    pub settings: Settings,
    /// A drawn map, or several for each position to draw one from. With none, maps are generated.
    #[cfg_attr(feature = "schema", schemars(extend("type" = ["string", "array"])))]
    pub map: Vec<TextFile>,
}

impl From<Settings> for Orts {
    fn from(settings: Settings) -> Self {
        Self { settings, map: Vec::new() }
    }
}

impl Rules for Orts {
    type Game = OrtsGame;

    fn describe(&self) -> Description {
        Description {
            late_answers_apply: true,
            files: vec![MAP_KEY.to_owned()],
            added_settings: vec![MAP_KEY.to_owned()],
            ..Description::new("orts", "Real-time strategy under fog of war", 2..=2)
        }
    }

    fn validate(&self) -> Result<(), SettingError> {
        validate::validate(&self.settings)?;
        if self.map.len() > MAX_MAPS {
            return Err(SettingError::new(
                MAP_KEY,
                format!("has {} maps, and the limit is {MAX_MAPS}", self.map.len()),
            ));
        }
        for (index, map) in self.map.iter().enumerate() {
            scenario::read(&map.text, &self.settings)
                .map_err(|error| error.in_file(&format!("{MAP_KEY}[{index}]")))?;
        }
        Ok(())
    }

    fn start(&self, position: Seed, _seats: usize) -> OrtsGame {
        let Some(map) = position.derive("scenario", 0).rng().choose(&self.map) else {
            return OrtsGame::new(self.settings.clone(), position);
        };
        let world = scenario::read(&map.text, &self.settings).expect("the rules were validated");
        OrtsGame::in_scenario(self.settings.clone(), world, position)
    }

    fn for_trial(&self) -> Self {
        let mut trial = self.clone();
        trial.settings.max_ticks = self.settings.max_ticks.min(TRIAL_TICKS);
        trial
    }

    fn judge(&self, games: &[Outcome]) -> Verdict {
        judge::judge_bout(games)
    }

    fn explain(&self, games: &[Outcome], names: &[&str]) -> String {
        judge::explain_bout(games, names)
    }
}

/// As `flatten` would read it, but that buffers the table, and an error could not name its key.
impl<'de> Deserialize<'de> for Orts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(OrtsVisitor)
    }
}

struct OrtsVisitor;

impl<'de> Visitor<'de> for OrtsVisitor {
    type Value = Orts;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Orts, A::Error> {
        let mut map = Vec::new();
        let settings =
            Settings::deserialize(MapAccessDeserializer::new(WithoutMap { table, map: &mut map }))?;
        Ok(Orts { settings, map })
    }
}

/// Passes on a table's entries, and keeps that of the maps.
struct WithoutMap<'a, A> {
    table: A,
    map: &'a mut Vec<TextFile>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithoutMap<'_, A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(key) = self.table.next_key::<String>()? {
            if key != MAP_KEY {
                return seed.deserialize(key.into_deserializer()).map(Some);
            }
            *self.map = self.table.next_value()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.table.next_value_seed(seed)
    }
}
