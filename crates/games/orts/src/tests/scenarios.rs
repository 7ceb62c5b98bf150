use arena_game::{Game, Rules, Seed, TextFile, Viewable};
use arena_protocol::orts::{Kind, Owner, Settings};
use arena_test_bots::mangling::mangled;
use proptest::prelude::*;
use serde_json::json;

use super::properties::config;
use crate::{Orts, Sent};

const BASES: &str = "w.........\n..........\n..c....B..\n..........\n.........W";

fn drawn(maps: &[&str]) -> Orts {
    let map = maps.iter().map(|&text| TextFile { text: text.to_owned() }).collect();
    Orts { settings: Settings::default(), map }
}

#[test]
fn a_small_picture_lies_in_the_middle_with_each_piece_on_its_tile() {
    let game =
        drawn(&["; a comment\n\n  w#*. ; and another\n  .o.T"]).start(Seed::from_text(""), 2);
    let view = game.view(0, &mut Sent::default(), false);
    let pieces = Vec::from_iter(view.objects.iter().map(|it| (it.kind, it.owner, it.x, it.y)));
    assert_eq!(
        pieces,
        [
            (Kind::Worker, Owner::Me, 488, 504),
            (Kind::Sheep, Owner::Neutral, 504, 520),
            (Kind::Minerals, Owner::Neutral, 520, 504),
            (Kind::Tank, Owner::Enemy, 536, 520)
        ]
    );
    assert_eq!(Vec::from_iter(view.tiles.into_iter().filter(|it| it.2 == 1)), [(31, 31, 1)]);
    assert_eq!(json!(game.setup(0)).get("map"), None, "the fog hides a drawn map too");
}

#[test]
fn a_malformed_map_is_refused_with_its_line() {
    let (wide, tall, long) =
        ("m".repeat(65), "mM\n".repeat(65), format!("mM\n;{}", "x".repeat(20_000)));
    for (text, problem) in [
        ("; only this", "line 1: the file has no picture"),
        ("mM\n\nm?", "line 3: '?' in column 2 means nothing"),
        ("# a title\nmM", "line 1: ' ' in column 2 means nothing"),
        ("mM\nm.M", "line 2: it has 3 tiles, and line 1 has 2"),
        (";\nmm", "line 2: the picture gives seat 1 nothing"),
        ("c..M\n.w..", "line 2: 'w' in column 2 has no room"),
        (&wide, "line 1: the picture is larger than the map"),
        (&tall, "line 65: the picture is larger than the map"),
        (&long, "line 2: the file is over the limit of 16 KiB"),
    ] {
        let error = drawn(&["mM", text]).validate().unwrap_err();
        assert!(error.key == "map[1]" && error.problem.starts_with(problem), "{error}");
    }
    let mut crowded = drawn(&["mM\nm."]);
    (crowded.settings.max_units, crowded.settings.starting_workers) = (1, 0);
    assert!(crowded.validate().unwrap_err().problem.starts_with("line 2: 'm' in column 1 is over"));
}

#[test]
fn a_player_that_began_with_no_building_loses_with_its_last_unit() {
    let mut game = drawn(&["t.M"]).start(Seed::from_text(""), 2);
    let shot = serde_json::from_value(json!({"do": "attack", "id": 1, "target": 2})).unwrap();
    while game.outcome().is_none() {
        game.advance(&[vec![shot], Vec::new()]);
    }
    assert_eq!((game.tick(), game.reason().unwrap()), (25, "{1} has no unit left".to_owned()));
}

#[test]
fn each_position_draws_one_of_several_maps() {
    let rules = drawn(&["m.M", "t.T", "w.W"]);
    let army = |number| rules.start(Seed::from_text("").derive("", number), 2).gauges(0)[1];
    let armies = Vec::from_iter((0..60).map(army));
    for first in &armies {
        assert!((10..=30).contains(&armies.iter().filter(|&it| it == first).count()));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_text_is_refused_or_can_be_played(text in "([.]{3}[.#*omMtTcCwé;]{2}[.]{3}\n){0,9}") {
        let rules = drawn(&[&text]);
        match rules.validate() {
            Ok(()) => prop_assert!(rules.start(Seed::from_text(""), 2).outcome().is_none()),
            Err(error) => prop_assert!(error.problem.starts_with("line ")),
        }
    }

    #[test]
    fn a_damaged_map_is_refused_or_can_be_played(bytes in mangled(&[BASES, "t..#..MM ; a fight\nt.*o..MM"])) {
        let rules = drawn(&[&String::from_utf8_lossy(&bytes)]);
        if rules.validate().is_ok() {
            let mut game = rules.start(Seed::from_text(""), 2);
            prop_assert!(game.advance(&[vec![], vec![]]).is_empty() && game.outcome().is_none());
        }
    }
}
