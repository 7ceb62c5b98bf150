//! A bot's parameters, from a file or from the command line.

use arena_envelope::Params;
use serde_json::Value;

/// Of all a bot's parameters, as JSON.
const MAX_BYTES: usize = 16 << 10;

/// Reads `KEY=VALUE,KEY=VALUE`. A value is JSON if it parses, and text otherwise.
///
/// On failure, the text completes "The parameters …".
pub fn parse_params(mut text: &str) -> Result<Params, String> {
    let mut params = Params::new();
    while !text.is_empty() {
        let (key, rest) = text
            .split_once('=')
            .filter(|(key, _)| !key.contains(','))
            .ok_or("must each be KEY=VALUE, as in bot.wasm,depth=3")?;
        // JSON may have commas of its own.
        let mut ends = rest.match_indices(',').map(|(at, _)| at).chain([rest.len()]).peekable();
        let first = *ends.peek().expect("it has the end of the text");
        let json = ends.find_map(|end| Some((serde_json::from_str(&rest[..end]).ok()?, end)));
        let (value, end) = json.unwrap_or_else(|| (Value::from(&rest[..first]), first));
        if params.insert(key.trim().to_owned(), value).is_some() {
            return Err(format!("have {key:?} twice"));
        }
        text = rest.get(end + 1..).unwrap_or_default();
    }
    check_params(params)
}

/// Also sorts the keys within them, since they are part of a bout's id.
pub(super) fn check_params(mut params: Params) -> Result<Params, String> {
    params.values_mut().for_each(Value::sort_all_objects);
    if params.contains_key("") {
        Err("have a key that is empty".to_owned())
    } else if serde_json::to_vec(&params).expect("JSON serialises").len() > MAX_BYTES {
        Err(format!("take over {} KiB as JSON, which is the limit", MAX_BYTES >> 10))
    } else {
        Ok(params)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_value_is_json_if_it_parses_and_may_then_hold_commas() {
        let params =
            parse_params(r#"depth=3,style=a=b,w=[1,2],q="x,y",on=true,none=,odd=[1"#).unwrap();
        let expected = json!({"depth": 3, "style": "a=b", "w": [1, 2], "q": "x,y", "on": true, "none": "", "odd": "[1"});
        assert_eq!(json!(params), expected);
    }

    #[test]
    fn a_mistake_is_named() {
        let long = format!("a={}", "x".repeat(MAX_BYTES));
        for (text, words) in [
            ("depth", "KEY=VALUE"),
            ("a=1,b,c=2", "KEY=VALUE"),
            ("a=1,a=2", "twice"),
            ("=1", "empty"),
            (&long, "limit"),
        ] {
            assert!(parse_params(text).unwrap_err().contains(words), "{text}");
        }
    }
}
