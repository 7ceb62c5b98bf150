//! The built-in bots play well, and the game is balanced. Run with `--nocapture` for the figures.

use arena_bots::orts::STYLES;
use serde_json::Value;

use crate::folder::{Folder, list};

const STRATEGIES: [&str; 3] = ["rush", "tanks", "expand"];

/// `ARENA_POSITIONS` asks for a larger sample than there is usually time for.
fn positions(usually: u32) -> u32 {
    std::env::var("ARENA_POSITIONS").map_or(usually, |it| it.parse().unwrap())
}

/// The share of the points that `bot` takes from `opponent`, in percent. It must miss no tick.
fn share_against(bot: &str, opponent: &str, positions: u32) -> u32 {
    let arguments = format!(
        "gauntlet builtin:{bot} --against builtin:{opponent} --positions {positions} --seed league --json"
    );
    let report = Folder::new().arena(&arguments).json();
    let games = list(&report["bouts"]).iter().flat_map(|bout| list(&bout["games"]));
    for seat in games.flat_map(|game| list(&game["seats"])) {
        assert!(seat["missed_ticks"] == 0 && seat["fault"].is_null(), "{seat}");
    }
    let share = (100.0 * report["total"]["points"].as_f64().unwrap()) as u32 / positions;
    println!("{bot} takes {share}% against {opponent}");
    share
}

fn bouts(positions: u32, bots: &str) -> Vec<Value> {
    let run = Folder::new()
        .tournament(&format!("positions = {positions}\nseed = 'balance'"), bots)
        .arena("run --json")
        .json();
    list(&run["bouts"]).to_vec()
}

/// The share of the games against `idle` that end in a wipe-out, in percent.
fn wipeouts_of_idle(bot: &str, positions: u32) -> usize {
    let bouts = bouts(positions, &format!("builtin:{bot} builtin:idle"));
    let seats =
        bouts.iter().flat_map(|bout| list(&bout["games"])).flat_map(|game| list(&game["seats"]));
    let own: Vec<&Value> = seats.filter(|seat| seat["name"] == bot).collect();
    assert!(own.iter().all(|seat| seat["fault"].is_null()));
    100 * own.iter().filter(|seat| seat["outright"] == true).count() / own.len()
}

#[test]
fn each_strategy_wipes_out_idle() {
    assert_eq!(STRATEGIES.map(|bot| wipeouts_of_idle(bot, 2)), [100; 3]);
}

#[test]
fn random_gives_only_legal_orders() {
    for bout in bouts(3, "builtin:random builtin:idle") {
        let seat = &bout["games"][0]["seats"][1];
        assert!(
            seat["name"] == "random" && seat["rejected_actions"] == 0 && seat["score"] != 1200.0,
            "{seat}"
        );
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_strategy_wipes_out_idle_in_95_percent_of_its_games() {
    for bot in STRATEGIES {
        let share = wipeouts_of_idle(bot, positions(40));
        println!("{bot} wipes out idle in {share}% of games");
        assert!(share >= 95);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_strategy_takes_90_percent_from_a_worker_rush() {
    for bot in STRATEGIES {
        for style in ["worker_rush", "focus_rush"] {
            assert!(share_against(bot, &format!("sparring,style={style}"), positions(10)) >= 90);
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_champion_takes_90_percent_from_each_strategy_and_70_from_each_sparring_bot() {
    for bot in STRATEGIES {
        assert!(share_against("champion", bot, positions(10)) >= 90);
    }
    for style in STYLES {
        assert!(share_against("champion", &format!("sparring,style={style}"), positions(4)) >= 70);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn no_strategy_takes_over_85_percent_against_both_others() {
    let bouts = bouts(60, "builtin:rush builtin:tanks builtin:expand");
    for bot in STRATEGIES {
        let share = |other: &str| {
            let met: Vec<&Value> = bouts
                .iter()
                .filter(|bout| list(&bout["bots"]).iter().all(|it| it == bot || it == other))
                .collect();
            let half_points: usize =
                met.iter()
                    .map(|bout| {
                        if bout["winner"] == bot {
                            2
                        } else {
                            usize::from(bout["winner"].is_null())
                        }
                    })
                    .sum();
            println!("{bot} takes {}% against {other}", 50 * half_points / met.len());
            50 * half_points / met.len()
        };
        let shares: Vec<usize> =
            STRATEGIES.into_iter().filter(|&other| other != bot).map(share).collect();
        assert!(shares.iter().sum::<usize>() / 2 <= 85, "{bot}: {shares:?}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn seat_0_takes_about_half_of_1000_mirror_games() {
    // The two games of a mirror bout are the same game, so this plays just the first.
    let half_points = |positions: std::ops::Range<u32>| -> u64 {
        let folder = Folder::new();
        let play = |position| {
            folder
                .arena(&format!(
                    "play builtin:rush builtin:rush --seed mirror --position {position} --json"
                ))
                .json()
        };
        positions
            .map(play)
            .map(|game| {
                1 + game["seats"][1]["rank"].as_u64().unwrap()
                    - game["seats"][0]["rank"].as_u64().unwrap()
            })
            .sum()
    };
    let total = std::thread::scope(|scope| {
        let first_half = scope.spawn(|| half_points(0..500));
        half_points(500..1000) + first_half.join().unwrap()
    });
    println!("seat 0 takes {}%", total as f64 / 20.0);
    assert!((900..=1100).contains(&total));
}
