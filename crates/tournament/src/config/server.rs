use arena_game::{SettingError, check_range};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{check_text, read_over};
use crate::Structure;

/// The `[server]` table, which only `arena serve` uses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ServerSettings {
    /// When entries close, with an offset from UTC, such as `2027-03-01T17:00:00+01:00`.
    pub deadline: Option<String>,
    /// Only those who are signed in see the standings and the games.
    pub private: bool,
    /// Describes a value that nobody can know until after the deadline, such as a lottery's numbers. It joins the final's draw.
    pub public_value: Option<String>,
    /// A Markdown file with your own text for the start page.
    pub welcome: Option<String>,
    /// A folder of builds of arena, which the start page offers.
    pub builds: Option<String>,
    /// Every upload must come with a source archive, unless it is a script or Redcode.
    pub require_source: bool,
    /// The size of a source archive, in MiB.
    pub source_mb: u32,
    /// All of one contestant's uploads together, in MiB.
    pub storage_mb: u32,
    /// For each contestant, refused ones included.
    pub uploads_per_hour: u32,
    /// How many uploads are checked at once. Each may use `limits.compile_mb`.
    pub admissions: u32,
    /// How many entries a contestant may have on a DynaHill at one time.
    pub entries_per_contestant: u32,
    /// The unrated bouts that a contestant may ask for in 24 hours.
    pub unrated_per_day: u32,
    /// The games that a contestant may try from the editor in an hour.
    pub tries_per_hour: u32,
    /// How many of a version's latest bouts count on a round robin's ladder.
    pub ladder_bouts: u32,
    /// The rest between a DynaHill's runs, or between bouts once a ladder has all it needs.
    pub interval_seconds: u32,
    /// Past this many MiB of replays and logs, the oldest bouts that do not count are deleted.
    pub replay_mb: u32,
    /// The format of the final. By default a round robin.
    #[serde(rename = "final")]
    pub finale: Structure,
}

impl Default for ServerSettings {
    fn default() -> Self {
        Self {
            deadline: None,
            private: false,
            public_value: None,
            welcome: None,
            builds: None,
            require_source: false,
            source_mb: 16,
            storage_mb: 2048,
            uploads_per_hour: 30,
            admissions: 6,
            entries_per_contestant: 5,
            unrated_per_day: 20,
            tries_per_hour: 300,
            ladder_bouts: 50,
            interval_seconds: 30,
            replay_mb: 2048,
            finale: Structure::default(),
        }
    }
}

impl ServerSettings {
    pub(super) fn read(table: &Value, positions: u32) -> Result<Self, SettingError> {
        let mut settings: Self = read_over(table)?;
        settings.public_value.take_if(|it| it.trim().is_empty());
        settings.public_value.iter().try_for_each(|it| check_text("public_value", it, 500))?;
        check_range("source_mb", settings.source_mb, 1..=1024)?;
        check_range("storage_mb", settings.storage_mb, 1..=1 << 20)?;
        check_range("uploads_per_hour", settings.uploads_per_hour, 1..=100_000)?;
        check_range("admissions", settings.admissions, 1..=256)?;
        check_range("entries_per_contestant", settings.entries_per_contestant, 1..=1000)?;
        check_range("unrated_per_day", settings.unrated_per_day, 0..=10_000)?;
        check_range("tries_per_hour", settings.tries_per_hour, 0..=10_000)?;
        check_range("ladder_bouts", settings.ladder_bouts, 1..=10_000)?;
        check_range("interval_seconds", settings.interval_seconds, 0..=31 * 86_400)?;
        check_range("replay_mb", settings.replay_mb, 1..=1 << 30)?;
        if settings.finale.format.is_endless() {
            let problem = "must be one that ends: round-robin, swiss or knockout";
            return Err(SettingError::new("final.format", problem));
        }
        settings.finale.check(positions).map_err(|it| it.within("final"))?;
        Ok(settings)
    }
}
