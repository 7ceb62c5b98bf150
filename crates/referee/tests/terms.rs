//! Stored rules. `.ci/run` also runs these with the features of `serde_json` that change its output.

use arena_envelope::Limits;
use arena_referee::replay::{ReplayError, Terms};
use arena_test_bots::tally::Tally;
use serde_json::json;

fn terms(rules: &Tally) -> Terms {
    Terms::new(rules, Limits::default(), "1")
}

#[test]
fn equal_terms_are_the_same_bytes_whatever_order_their_keys_came_in() {
    let rules =
        serde_json::from_str(r#"{"z": [{"b": 1, "a": 2.5}], "a": {"y": null, "x": -7}}"#).unwrap();
    assert_eq!(
        serde_json::to_string(&Terms { rules, ..terms(&Tally::default()) }).unwrap(),
        concat!(
            r#"{"game":"tally","rules_version":2,"rules":{"a":{"x":-7,"y":null},"z":[{"a":2.5,"b":1}]},"#,
            r#""limits":{"fuel_per_tick":20000000,"fuel_at_start":5000000000,"max_missed_ticks":80,"#,
            r#""memory_mb":256,"answer_bytes":1048576,"log_bytes":1048576},"runtime":"1"}"#
        )
    );
}

#[test]
fn an_added_setting_is_stored_only_when_it_is_not_at_its_default() {
    let mut rules = Tally::default();
    assert_eq!(terms(&rules).rules, json!({"ticks": 3}));
    assert_eq!(terms(&rules).rules::<Tally>().unwrap().head_start, 0);
    rules.head_start = 4;
    assert_eq!(terms(&rules).rules::<Tally>().unwrap().head_start, 4);
}

#[test]
fn a_later_version_or_an_unknown_setting_asks_for_an_upgrade() {
    let now = terms(&Tally::default());
    for later in [
        Terms { rules_version: 3, ..now.clone() },
        Terms { rules: json!({"wind": 1}), ..now.clone() },
    ] {
        assert!(matches!(later.rules::<Tally>(), Err(ReplayError::TooNew(_))));
    }
    assert!(matches!(
        Terms { rules_version: 0, ..now }.rules::<Tally>(),
        Err(ReplayError::Damaged { .. })
    ));
}
