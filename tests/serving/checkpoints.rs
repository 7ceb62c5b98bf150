//! Checkpoints: who meets whom, what is kept, and who sees it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::server::{SHORT, Server, talker, wait_for};
use crate::folder::list;
use crate::stages::{QUICK, bomber};

fn games(run: &Value) -> BTreeSet<&str> {
    list(&run["bouts"])
        .iter()
        .flat_map(|it| list(&it["game_ids"]))
        .map(|it| it.as_str().unwrap())
        .collect()
}

#[test]
fn everyone_meets_the_same_bots_and_a_second_time_changes_nothing() {
    let mut server =
        Server::start(&format!("{QUICK}server.interval_seconds = 0"), "builtin:imp builtin:stone");
    let tokens = server.import("Name,ID,Team\nAda,1,Red\nBo,2,Red\nCy,3,Blue\nDi,4,Green\n");
    server.admin("checkpoint one").fails(2, &["nothing to assess"]);
    server.submit(&tokens[0], &bomber(1));
    server.submit(&tokens[2], &bomber(2));
    for (flags, words) in [
        ("../one", "will not do"),
        ("one --against ston", "did you mean `stone`"),
        ("one --positions 0", "from 1"),
        ("one --update --for Cy", "no such checkpoint"),
    ] {
        server.admin(&format!("checkpoint {flags}")).fails(2, &[words]);
    }

    let first = server.admin("checkpoint one --positions 3 --json").json();
    let fixtures = Vec::from_iter(
        list(&first["bouts"]).iter().map(|it| format!("{} {}", it["bots"], it["position"])),
    );
    let expected = ["Blue", "Red"].into_iter().flat_map(|team| {
        ["imp", "stone"]
            .into_iter()
            .flat_map(move |bot| (0..3).map(move |it| format!("{} {it}", json!([team, bot]))))
    });
    assert_eq!(fixtures, Vec::from_iter(expected));
    server.folder.arena("verify data/checkpoints/one --bots data/modules").ok();
    server.folder.arena("publish data/checkpoints/one").ok();
    server.folder.arena("verify site").ok();
    let played = server.get("queue", "")["games_played"].as_u64();
    wait_for("the ladder", || {
        (server.get("queue", "")["games_played"].as_u64() > played).then_some(())
    });

    let marks = server.marks("--checkpoint one");
    assert_eq!(marks.column("status"), ["playing", "playing", "playing", "not_assessed"]);
    for (row, token) in marks.rows.iter().zip(&tokens[..3]) {
        let own = &server.get("me", token)["checkpoints"][0];
        assert_eq!(own["points"].as_f64(), row["points"].parse().ok());
        assert_eq!(own["against"][1]["losses"].to_string(), row["losses v stone"]);
        assert_eq!(
            ["wins", "ties", "losses"]
                .map(|it| row[&format!("{it} v imp")].parse::<u32>().unwrap())
                .iter()
                .sum::<u32>(),
            3
        );
    }

    // Neither a new version, a move, other rules nor a restore changes a mark.
    server.submit(&tokens[1], &bomber(3));
    server.submit(&tokens[3], &bomber(4));
    server.admin("move Bo --team Blue").ok();
    server.admin("backup copy").ok();
    server.kill();
    server.admin("restore copy").ok();
    server.folder.tournament(&QUICK.replace("rounds = 1", "rounds = 2"), "builtin:imp");
    server.restart("");
    let again = server.admin("checkpoint ONE --json");
    assert!(again.stderr.contains("--update") && again.json() == first);
    assert_eq!(server.marks("--checkpoint one").rows, marks.rows);
    server
        .page(server.get("me", &tokens[1])["checkpoints"][0]["url"].as_str().unwrap(), &tokens[1]);
    server.admin("checkpoint one --positions 4").fails(2, &["other opponents or positions"]);

    let extended = server.admin("checkpoint one --update --for Di --json").json();
    assert!(games(&extended).is_superset(&games(&first)));
    assert_eq!(server.marks("--checkpoint one").column("version"), ["1"; 4]);
    server.admin("checkpoint one --update --for Red").ok();
    let of_red = server.marks("--checkpoint one");
    assert_eq!(
        [of_red.column("version"), of_red.column("team")],
        [["2", "2", "1", "1"], ["Red", "Red", "Blue", "Green"]]
    );
    server.admin("checkpoint one --update").ok();
    let updated = server.marks("--checkpoint one");
    assert_eq!(
        [updated.column("version"), updated.column("team")],
        [["2", "1", "1", "1"], ["Red", "Blue", "Blue", "Green"]]
    );
    server.admin("marks other --checkpoint two").fails(2, &["no such checkpoint"]);
}

#[test]
fn a_student_sees_only_their_own_games_and_no_position_is_used_again() {
    let server = Server::start(SHORT, "builtin:idle");
    let [ann, bob] = ["ann", "bob"].map(|it| server.add_user(it));
    server.submit(&ann, &talker("ann's plan"));
    server.submit(&bob, &talker("bob's plan"));
    let [one, two] = ["one", "two --against idle builtin:random"]
        .map(|it| server.admin(&format!("checkpoint {it} --json")).json());

    let url = server.get("me", &ann)["checkpoints"][0]["url"].as_str().unwrap().to_owned();
    assert!(server.page("/users/1", &ann).contains(&url));
    server.send("GET", &url, &bob, &[], b"").refused(403, "its owner");
    let follow = |page: &str, to: &str| {
        assert!(!page.contains("bob"), "{page}");
        let rest =
            page.split_once(&format!("{url}/{to}")).unwrap().1.split(['"', '&']).next().unwrap();
        server.send("GET", &format!("{url}/{to}{rest}"), &ann, &[], b"")
    };
    let game = follow(&follow(&server.page(&url, &ann), "bouts/").text(), "games/").text();
    assert!(follow(&game, "notes/").unzipped().contains("ann's plan"));
    assert_eq!(follow(&game, "replays/").status, 200);
    let of_bob = one["bouts"][1]["game_ids"][0].as_str().unwrap();
    for path in
        [format!("replays/{of_bob}.replay"), format!("notes/{of_bob}"), "results.db".to_owned()]
    {
        server.send("GET", &format!("{url}/{path}"), &ann, &[], b"").refused(404, "no such page");
    }

    server.admin("deadline now").ok();
    let finale = server.admin("final --json").json();
    assert!(games(&one).is_disjoint(&games(&two)) && games(&one).is_disjoint(&games(&finale)));
    let secret = server.get("final", "")["secret"].as_str().unwrap().to_owned();
    assert!(
        server
            .folder
            .files("data/checkpoints")
            .values()
            .all(|it| !String::from_utf8_lossy(it).contains(&secret))
    );
}

#[test]
fn games_for_one_and_for_three_have_checkpoints_too() {
    for (seats, house, bouts) in [(1, "", 1), (1, "builtin:courier", 2), (3, "builtin:courier", 1)]
    {
        let server =
            Server::start(&format!("game = 'delivery'\nseats = {seats}\npositions = 1"), house);
        let token = server.add_user("ann");
        server.submit(&token, &talker("hello"));
        let run = server.admin("checkpoint one --json").json();
        assert_eq!(
            (list(&run["bouts"]).len(), list(&run["bouts"][0]["bots"]).len()),
            (bouts, seats)
        );
        assert_eq!(server.marks("--checkpoint one").column("rank"), ["1"]);
        assert!(server.page("/assessments/1", &token).contains("/assessments/1/bouts/"));
        server.folder.arena("publish data/checkpoints/one").ok();
        server.folder.arena("verify site").ok();
    }
}
