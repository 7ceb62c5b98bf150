//! Reads a user's table over the defaults, which double as the list of known keys.

use arena_game::SettingError;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads a `T` whose missing keys, at any depth, keep their defaults.
///
/// # Errors
///
/// Names the first key that is unknown or has the wrong type.
pub fn read_over<T: Default + Serialize + DeserializeOwned>(
    given: &Value,
) -> Result<T, SettingError> {
    decode(&lay_over(&T::default(), given)?)
}

/// Advice for a word that is none of `known`: the likeliest one, or else all of them.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known = Vec::from_iter(known);
    match likeliest(word, known.iter().copied()) {
        Some(best) => format!("did you mean `{best}`?"),
        None => format!("use one of: {}", known.join(", ")),
    }
}

/// The one of `known` that `word` is a slip for, if any is close.
pub fn likeliest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&word, candidate);
    known
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .filter(|it| likeness(it) > 0.85)
}

/// `defaults`, with the values of `given` in their places. It fails on a key that they lack.
pub fn lay_over(defaults: &impl Serialize, given: &Value) -> Result<Value, SettingError> {
    let mut merged = serde_json::to_value(defaults).expect("defaults serialise");
    merge(&mut merged, given)?;
    Ok(merged)
}

fn merge(target: &mut Value, given: &Value) -> Result<(), SettingError> {
    match (&mut *target, given) {
        // An empty table among the defaults takes any keys.
        (Value::Object(known), Value::Object(table)) if !known.is_empty() => {
            for (key, value) in table {
                let Some(slot) = known.get_mut(key) else {
                    let advice = suggest(key, known.keys().map(String::as_str));
                    return Err(SettingError::new(key, format!("is not a setting here; {advice}")));
                };
                merge(slot, value).map_err(|error| error.within(key))?;
            }
        }
        (Value::Object(_), other) if !other.is_object() => {
            return Err(SettingError::new("", "must be a table"));
        }
        (Value::Array(_), Value::Object(_)) => {
            return Err(SettingError::new(
                "",
                "must be a list; write [[double brackets]] above each of its tables",
            ));
        }
        // People write 2e7 for twenty million.
        (_, Value::Number(number))
            if let Some(whole) = number
                .as_f64()
                .filter(|it| number.is_f64() && it.fract() == 0.0 && it.abs() < 1e18) =>
        {
            *target = (whole as i64).into();
        }
        _ => target.clone_from(given),
    }
    Ok(())
}

pub(super) fn decode<T: DeserializeOwned>(value: &Value) -> Result<T, SettingError> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let plain = [
            ("expected u32", "expected a whole number from 0 to 4294967295"),
            ("expected u64", "expected a whole number that is not negative"),
            ("expected i32", "expected a whole number"),
            ("expected i64", "expected a whole number"),
            ("expected a string", "expected text in quotes"),
            ("invalid type:", "found"),
            ("invalid value:", "found"),
            ("unknown variant", "found"),
        ];
        let cause =
            plain.iter().fold(error.inner().to_string(), |text, (from, to)| text.replace(from, to));
        SettingError::new(error.path().to_string().trim_matches('.'), format!("is wrong: {cause}"))
    })
}
