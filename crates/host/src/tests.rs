//! The path from a ruleset to a sealed bout, with a toy game.

use std::fs::File;
use std::sync::atomic::{AtomicU32, Ordering};

use arena_game::Seed;
use arena_referee::GameRecord;
use arena_referee::replay::{Reader, Terms};
use arena_sandbox::Compiler;
use arena_test_bots::tally::{BREAK, PANIC, Tally};
use arena_test_bots::wat;

use super::*;

fn ruleset(rules_version: u32) -> Ruleset {
    let terms = Terms {
        rules_version,
        ..Terms::new(&Tally::default(), Default::default(), &Runtime::LATEST.to_string())
    };
    Ruleset::of_game(GameInfo::of::<Tally, _>(Vec::new()).into(), &terms, Default::default())
        .unwrap()
}

/// Bots that each play one number on every tick.
fn bots<const N: usize>(numbers: [i64; N]) -> [Bot; N] {
    let host = Host::with_cache(Compiler::InProcess, None).unwrap();
    numbers.map(|it| {
        host.admit_module(
            wat::saying(&format!(r#"{{"actions":[{it}]}}"#)).as_bytes(),
            None,
            &ruleset(2),
        )
        .unwrap()
    })
}

fn spec<'a>(ruleset: &'a Ruleset, bots: &'a [Bot], files: Vec<GameFiles>) -> BoutSpec<'a> {
    BoutSpec {
        ruleset,
        position: Seed::from_text("test"),
        bots: bots.iter().collect(),
        games: bots.len(),
        files,
    }
}

/// Fails so many times, and then plays on this machine.
struct Flaky(AtomicU32, Interruption);

impl Executor for Flaky {
    fn width(&self) -> usize {
        1
    }

    fn tries(&self) -> u32 {
        TRIES
    }

    fn play(&self, bout: &BoutSpec) -> Result<Vec<GameRecord>, Interruption> {
        match self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
        {
            Ok(_) => Err(self.1.clone()),
            Err(_) => LocalExecutor.play(bout),
        }
    }

    fn spread(&self, count: usize, attempt: &Attempt) {
        LocalExecutor.spread(count, attempt);
    }
}

#[test]
fn both_versions_of_a_game_are_played_and_played_back() {
    let (folder, bots) = (tempfile::tempdir().unwrap(), bots([5]));
    for (version, score) in [(1, 15.0), (2, 30.0)] {
        let path = folder.path().join("game.replay");
        let played = play_bout(
            &LocalExecutor,
            &spec(&ruleset(version), &bots, vec![GameFiles::at(path.clone())]),
        )
        .unwrap();
        assert_eq!(f64::from(played.games[0].seats[0].placing.score), score);

        let (header, reader) = Reader::open(File::open(path).unwrap()).unwrap();
        let stored = Ruleset::of_game(ruleset(2).game, &header.terms, Default::default()).unwrap();
        assert_eq!(stored.rules.play_back(&header, reader, None).unwrap(), played.games[0]);
    }
}

#[test]
fn a_game_that_breaks_blames_nobody_a_bot_that_crashes_arena_is_found_and_no_file_is_left() {
    for number in [BREAK, PANIC] {
        let folder = tempfile::tempdir().unwrap();
        let files = (0..3)
            .map(|game| GameFiles::at(folder.path().join(format!("{game}.replay"))))
            .collect();
        let error = play_bout(&LocalExecutor, &spec(&ruleset(2), &bots([1, number, 2]), files))
            .unwrap_err();
        let is_right = match &error {
            BoutError::Game(cause) => number == BREAK && cause.contains("asked to break"),
            BoutError::Suspend { bot: 1, cause } => {
                number == PANIC && cause.contains("arena crashed")
            }
            _ => false,
        };
        assert!(is_right, "{error:?}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn a_failure_that_passes_costs_nobody_and_one_that_hits_all_blames_nobody() {
    let (ruleset, bots) = (ruleset(2), bots([1, 2]));
    let failure = Interruption::Failed { bot: Some(0), cause: "no memory".to_owned() };
    let play = |failures: u32| {
        play_bout(&Flaky(failures.into(), failure.clone()), &spec(&ruleset, &bots, Vec::new()))
    };
    assert_eq!(play(TRIES - 1).unwrap().verdict.winner(), Some(1));
    assert_eq!(play(u32::MAX), Err(BoutError::GivenUp("no memory".to_owned())));
}

#[test]
fn a_fatal_interruption_is_not_tried_again() {
    let full = Flaky(1.into(), Interruption::Fatal("the disk is full".to_owned()));
    let outcome = play_bout(&full, &spec(&ruleset(2), &bots([1, 2]), Vec::new()));
    assert_eq!(outcome, Err(BoutError::Fatal("the disk is full".to_owned())));
}

#[test]
fn an_admission_that_panics_is_a_host_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.wat");
    std::fs::write(&path, wat::saying(&format!(r#"{{"actions":[{PANIC}]}}"#))).unwrap();
    let host = Host::with_cache(Compiler::InProcess, None).unwrap();
    assert!(matches!(
        host.check(&Source::File(path), &Params::new(), &ruleset(2), 2),
        Err(CheckError::Panic(_))
    ));
}
