//! Agreement with pMARS 0.9.4 on public warriors, which are not ours to ship.

use std::path::PathBuf;

use arena_corewar::{Assembly, Battle, Diagnostic, Parameters, Placement, assemble};
use serde_json::{Value, json};

fn read(name: &str) -> Vec<u8> {
    let data = PathBuf::from(std::env::var_os("ARENA_TEST_DATA").expect("set ARENA_TEST_DATA"));
    std::fs::read(data.join("redcode").join(name)).unwrap()
}

fn cases(name: &str) -> Vec<Value> {
    serde_json::Deserializer::from_slice(&read(name)).into_iter().map(Result::unwrap).collect()
}

fn parameters(case: &Value) -> Parameters {
    let number = |key| case[key].as_u64().unwrap_or(0) as u32;
    Parameters {
        length: 200,
        distance: 200,
        processes: number("processes"),
        rounds: number("rounds"),
        ..Parameters::default()
    }
}

fn load(case: &Value, key: &str, warriors: u32) -> Result<Assembly, Diagnostic> {
    let source = read(&format!("warriors/{}", case[key].as_str().unwrap()));
    assemble(&source, &Parameters { warriors, ..parameters(case) })
}

#[test]
#[ignore = "needs the public warriors in ARENA_TEST_DATA"]
fn every_listing_agrees() {
    let cases = cases("assembled.jsonl");
    assert_eq!(cases.len(), 620);
    for case in cases {
        let expected =
            case["error"].is_null().then(|| json!({"start": case["start"], "code": case["code"]}));
        assert_eq!(
            load(&case, "file", 1).ok().map(|it| json!(it.warrior)),
            expected,
            "{}",
            case["file"]
        );
    }
}

#[test]
#[ignore = "needs the public warriors in ARENA_TEST_DATA"]
fn every_battle_agrees() {
    let cases = cases("battles.jsonl");
    assert_eq!(cases.len(), 400);
    for case in cases {
        let [a, b] = ["a", "b"].map(|key| load(&case, key, 2).unwrap());
        let warriors = [&a, &b].map(|it| (&it.warrior, it.pin.map(|pin| pin.1)));
        let position = case["seed"].as_u64().unwrap() as u32;
        let mut battle = Battle::new(parameters(&case), &warriors, Placement::Drawn(position));
        let mut counts = [0; 3];
        (0..parameters(&case).rounds)
            .for_each(|_| counts[battle.play_round().winner().unwrap_or(2)] += 1);
        assert_eq!(json!(counts), json!([case["a_wins"], case["b_wins"], case["ties"]]), "{case}");
    }
}
