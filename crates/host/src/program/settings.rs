//! A game program's settings, whose defaults say which keys and types there are.

use arena_game::SettingError;
use arena_tournament::config::lay_over;
use serde_json::{Map, Value, json};

use super::description::check_size;

/// `defaults`, with the values of a user's `table` in their places.
pub(super) fn read(defaults: &Map<String, Value>, table: &Value) -> Result<Value, SettingError> {
    // An empty table among the defaults takes any keys, but a game with no settings takes none.
    if let Some(key) =
        table.as_object().and_then(|it| it.keys().next()).filter(|_| defaults.is_empty())
    {
        return Err(SettingError::new(key, "is not a setting here; this game has none"));
    }
    let mut settings = lay_over(defaults, table)?;
    conform(&mut settings, &json!(defaults))?;
    settings.sort_all_objects();
    check_size("", &settings.to_string()).map(|()| settings)
}

/// Checks that each value has the type of its default. A default of null takes any.
fn conform(value: &mut Value, default: &Value) -> Result<(), SettingError> {
    match (&mut *value, default) {
        (Value::Object(table), Value::Object(_)) => {
            table.iter_mut().try_for_each(|(key, value)| {
                conform(value, &default[key]).map_err(|it| it.within(key))
            })
        }
        // So that 2 and 2.0 make the same bouts.
        (Value::Number(number), _) if default.is_f64() => {
            *value = number.as_f64().into();
            Ok(())
        }
        (value, _) if default.is_null() || type_of(value) == type_of(default) => Ok(()),
        _ => Err(SettingError::new(
            "",
            format!("is {}, but must be {}", type_of(value).1, type_of(default).1),
        )),
    }
}

/// The JSON Schema of the settings.
pub(super) fn schema(default: &Value) -> Value {
    match default {
        Value::Null => json!({}),
        Value::Object(table) if !table.is_empty() => {
            let properties: Map<_, _> =
                table.iter().map(|(key, it)| (key.clone(), schema(it))).collect();
            json!({"type": "object", "properties": properties, "additionalProperties": false})
        }
        _ => json!({"type": type_of(default).0, "default": default}),
    }
}

/// As a schema calls it, and as a message does.
fn type_of(value: &Value) -> (&'static str, &'static str) {
    match value {
        Value::Null => ("null", "nothing"),
        Value::Bool(_) => ("boolean", "true or false"),
        Value::Number(number) if number.is_f64() => ("number", "a number with a decimal point"),
        Value::Number(_) => ("integer", "a whole number"),
        Value::String(_) => ("string", "text in quotes"),
        Value::Array(_) => ("array", "a list"),
        Value::Object(_) => ("object", "a table"),
    }
}
