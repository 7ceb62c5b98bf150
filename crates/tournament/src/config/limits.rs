use arena_game::{SettingError, check_range};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::overlay::{decode, lay_over};

const MAX_FUEL: u64 = 1_000_000_000_000;

/// The `[limits]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Limits")]
pub struct LimitSettings {
    /// The limits that bots are told, and that can decide a result.
    #[serde(flatten)]
    pub bot: arena_envelope::Limits,
    #[serde(flatten)]
    pub guards: Guards,
}

/// The limits that protect the host. They refuse a bot or raise an error, and never decide a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Guards {
    /// The size of a bot's file, in MiB.
    pub module_mb: u32,
    /// CPU time to compile a bot.
    pub compile_seconds: u32,
    /// Memory to compile a bot, in MiB.
    pub compile_mb: u32,
    /// CPU time for one seat over a whole game.
    pub watchdog_seconds: u32,
}

impl Default for Guards {
    fn default() -> Self {
        Self { module_mb: 64, compile_seconds: 120, compile_mb: 4096, watchdog_seconds: 600 }
    }
}

impl LimitSettings {
    /// These limits, with those that `table` has in their places.
    pub fn overlaid(&self, table: &Value) -> Result<Self, SettingError> {
        // In two parts, because serde forgets the key of an error inside `flatten`.
        let merged = lay_over(self, table)?;
        let limits = Self { bot: decode(&merged)?, guards: decode(&merged)? };
        limits.validate().map(|()| limits)
    }

    pub fn validate(&self) -> Result<(), SettingError> {
        let Self { bot, guards } = self;
        check_range("fuel_per_tick", bot.fuel_per_tick, 1..=MAX_FUEL)?;
        check_range("fuel_at_start", bot.fuel_at_start, 1..=MAX_FUEL)?;
        check_range("max_missed_ticks", bot.max_missed_ticks, 0..=1_000_000)?;
        check_range("memory_mb", bot.memory_mb, 1..=4096)?;
        check_range("answer_bytes", bot.answer_bytes, 2..=64 << 20)?;
        check_range("log_bytes", bot.log_bytes, 0..=1 << 30)?;
        check_range("module_mb", guards.module_mb, 1..=1024)?;
        check_range("compile_seconds", guards.compile_seconds, 1..=86_400)?;
        check_range("compile_mb", guards.compile_mb, 256..=1 << 20)?;
        check_range("watchdog_seconds", guards.watchdog_seconds, 1..=1_000_000)
    }
}

impl Guards {
    /// With each raised to that of `floor`, where it is lower.
    pub fn at_least(self, floor: Self) -> Self {
        Self {
            module_mb: self.module_mb.max(floor.module_mb),
            compile_seconds: self.compile_seconds.max(floor.compile_seconds),
            compile_mb: self.compile_mb.max(floor.compile_mb),
            watchdog_seconds: self.watchdog_seconds.max(floor.watchdog_seconds),
        }
    }
}
