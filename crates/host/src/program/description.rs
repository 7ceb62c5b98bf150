//! What a game program says of itself, in answer to `describe`.

use std::collections::BTreeMap;

use arena_envelope::Limits;
use arena_game::{Description, SettingError, check_range};
use arena_referee::replay::Moment;
use arena_text::{excerpt, printable};
use arena_tournament::config::LimitSettings;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::channel::{Channel, FUEL_AT_START, Silence, parse};
use super::message::{Message, PROTOCOL};
use crate::AdmissionError;

const MAX_SEATS: usize = 64;
const MAX_NAME_CHARS: usize = 64;
const MAX_SUMMARY_BYTES: usize = 300;
/// Of the rules page, of each starter, of each image, and of the settings.
const MAX_PART_BYTES: usize = 1 << 20;
const NOT_A_GAME: &str = "it does not answer `describe`, so it seems to be a bot, and not a game";

/// A description that has been checked.
pub(super) struct Declaration {
    pub name: String,
    pub summary: String,
    pub seats: [usize; 2],
    pub settings: Map<String, Value>,
    pub rules: Option<String>,
    pub tick: String,
    pub ticks_per_second: Option<f64>,
    pub max_ticks: Option<u32>,
    pub late_answers_apply: bool,
    pub limits: Limits,
    pub starters: BTreeMap<String, String>,
    pub images: BTreeMap<String, String>,
}

/// As it is written. A field that is null is as good as missing.
#[derive(Deserialize)]
struct Answer {
    name: Option<String>,
    summary: Option<String>,
    seats: Option<[usize; 2]>,
    settings: Option<Map<String, Value>>,
    rules: Option<String>,
    tick: Option<String>,
    ticks_per_second: Option<f64>,
    max_ticks: Option<u32>,
    late_answers_apply: Option<bool>,
    limits: Option<Map<String, Value>>,
    starters: Option<BTreeMap<String, String>>,
    images: Option<BTreeMap<String, String>>,
}

impl Declaration {
    pub(super) fn ask(mut channel: Channel) -> Result<Self, AdmissionError> {
        let line = channel
            .ask(0, FUEL_AT_START, &Message::Describe { protocol: PROTOCOL })
            .map_err(|silence| match silence {
                Silence::Waits(cause) => {
                    AdmissionError::Refused(format!("{NOT_A_GAME}. If it is a game, {cause}"))
                }
                Silence::Failed(cause) => {
                    broken(format!("{cause}\nIt may also be that this is a bot, and not a game."))
                }
            })?;
        Self::read(&line)
    }

    pub(super) fn read(line: &str) -> Result<Self, AdmissionError> {
        match parse(line).map_err(broken)? {
            Answer { name: None, summary: None, seats: None, .. } => {
                Err(AdmissionError::Refused(NOT_A_GAME.to_owned()))
            }
            answer => Self::check(answer).map_err(|error| broken(error.to_string())),
        }
    }

    pub(super) fn description(&self) -> Description {
        Description {
            tick: self.tick.clone(),
            late_answers_apply: self.late_answers_apply,
            ..Description::new(&self.name, &self.summary, self.seats[0]..=self.seats[1])
        }
    }

    fn check(answer: Answer) -> Result<Self, SettingError> {
        let missing = |key| SettingError::new(key, "is missing");
        let it = Self {
            name: answer.name.ok_or_else(|| missing("name"))?,
            summary: one_line(&answer.summary.ok_or_else(|| missing("summary"))?),
            seats: answer.seats.ok_or_else(|| missing("seats"))?,
            settings: answer.settings.unwrap_or_default(),
            rules: answer.rules,
            tick: answer.tick.unwrap_or_else(|| "tick".to_owned()),
            ticks_per_second: answer.ticks_per_second,
            max_ticks: answer.max_ticks.map(|it| it.min(Moment::MAX_TICKS)),
            late_answers_apply: answer.late_answers_apply.unwrap_or_default(),
            limits: read_limits(answer.limits.unwrap_or_default())
                .map_err(|it| it.within("limits"))?,
            starters: answer.starters.unwrap_or_default(),
            images: answer.images.unwrap_or_default(),
        };
        check_name("name", &it.name)?;
        check_name("tick", &it.tick)?;
        check_range("seats[0]", it.seats[0], 1..=MAX_SEATS)?;
        check_range("seats[1]", it.seats[1], it.seats[0]..=MAX_SEATS)?;
        check_range("ticks_per_second", it.ticks_per_second.unwrap_or(1.0), 0.01..=1000.0)?;
        check_range("max_ticks", it.max_ticks.unwrap_or(1), 1..=Moment::MAX_TICKS)?;
        check_size("settings", &json!(it.settings).to_string())?;
        check_size("rules", it.rules.as_deref().unwrap_or_default())?;
        for (language, text) in &it.starters {
            check_size(&format!("starters.{}", excerpt(language, 40)), text)?;
        }
        for (name, image) in &it.images {
            let key = format!("images.{}", excerpt(name, 40));
            check_size(&key, image)?;
            if !image.starts_with("data:image/") {
                return Err(SettingError::new(key, "must begin with data:image/"));
            }
        }
        Ok(it)
    }
}

fn broken(cause: String) -> AdmissionError {
    AdmissionError::BrokenGame(format!("the game failed to describe itself: {cause}"))
}

/// A game suggests only the limits that bots are told. Those that guard the host are not its own.
fn read_limits(mut table: Map<String, Value>) -> Result<Limits, SettingError> {
    let known = json!(Limits::default());
    table.retain(|key, _| known.get(key).is_some());
    Ok(LimitSettings::default().overlaid(&table.into())?.bot)
}

fn one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    excerpt(words.join(" ").trim_end_matches('.'), MAX_SUMMARY_BYTES)
}

/// Such a word goes into messages and tables as it is.
fn check_name(key: &str, name: &str) -> Result<(), SettingError> {
    let is_plain = (1..=MAX_NAME_CHARS).contains(&name.trim().chars().count())
        && !name.contains(char::is_control)
        && printable(name) == name;
    let problem =
        format!("must be one line of 1 to {MAX_NAME_CHARS} characters that can be printed");
    is_plain.then_some(()).ok_or_else(|| SettingError::new(key, problem))
}

pub(super) fn check_size(key: &str, text: &str) -> Result<(), SettingError> {
    match text.len() {
        ..=MAX_PART_BYTES => Ok(()),
        _ => Err(SettingError::new(
            key,
            format!("is over the limit of {} MiB", MAX_PART_BYTES >> 20),
        )),
    }
}
