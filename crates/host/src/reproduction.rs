//! The command that plays one game again, for the author of a game that broke down.

use arena_game::Seed;
use serde_json::{Value, json};

use crate::{Bot, Ruleset};

impl Ruleset {
    /// `cause`, followed by a command that plays the game between `bots` again. A game that
    /// `is_kept` in a replay also draws its pictures.
    pub fn with_reproduction(
        &self,
        cause: &str,
        bots: &[&Bot],
        position: Seed,
        is_kept: bool,
    ) -> String {
        let mut words = vec!["arena".to_owned(), "play".to_owned()];
        words.extend(bots.iter().map(|bot| bot.argument()));
        words.extend(
            ["--game", self.game.argument(), "--position", &position.to_string()]
                .map(str::to_owned),
        );
        let defaults = json!({"rules": self.game.default_settings(), "limits": self.game.limits});
        let chosen = json!({"rules": self.settings(), "limits": self.limits.bot});
        for setting in differences("", &defaults, &chosen) {
            words.extend(["--set".to_owned(), setting]);
        }
        words.extend(is_kept.then_some("--view").into_iter().chain(["--log"]).map(str::to_owned));
        // Only a zero byte cannot be quoted, and no path has one.
        let command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        format!("{cause}\nTo see it again: {command}")
    }
}

/// Each setting in `chosen` that is not at its default, as `KEY=VALUE`.
fn differences(path: &str, default: &Value, chosen: &Value) -> Vec<String> {
    match chosen {
        _ if default == chosen => Vec::new(),
        Value::Object(table) => table
            .iter()
            .flat_map(|(key, value)| differences(&format!("{path}.{key}"), &default[key], value))
            .collect(),
        _ => vec![format!("{}={}", &path[1..], to_toml(chosen))],
    }
}

fn to_toml(value: &Value) -> String {
    match value {
        Value::Array(list) => format!("[{}]", Vec::from_iter(list.iter().map(to_toml)).join(",")),
        Value::Object(table) => {
            let pairs =
                table.iter().map(|(key, value)| format!("{}={}", json!(key), to_toml(value)));
            format!("{{{}}}", Vec::from_iter(pairs).join(","))
        }
        // JSON and TOML spell these alike.
        _ => value.to_string(),
    }
}
