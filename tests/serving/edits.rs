//! A server that starts with a file which has been edited.

use serde_json::{Value, json};

use super::server::{SHORT, Server, all_played, names, talker};
use crate::folder::list;

fn differences(server: &Server) -> String {
    server.admin("status --json").json()["file_changes"]["differences"].to_string()
}

fn house(settings: &str, number: i64) -> String {
    format!("{settings}\n[[bots]]\nname = 'idle'\nsource = 'builtin:idle'\nnumber = {number}")
}

#[test]
fn after_the_deadline_no_edit_changes_the_final() {
    let mut server = Server::start(&house(SHORT, 1), "builtin:random");
    let ann = server.add_user("ann");
    server.api("PUT", "me/number", &ann, r#"{"number": 5}"#).json();
    assert_eq!(server.get("contest", "")["numbers"], Value::Null);
    server.admin("deadline now").ok();
    server.admin("deadline 2999-01-01T00:00:00Z --for ann").ok();
    server.api("PUT", "me/number", &ann, r#"{"number": 6}"#).refused(409, "numbers are frozen");
    server.admin("deadline none --for ann").ok();
    server.admin("backup before").ok();

    let edits = "positions = 2\nrules.max_ticks = 21\nlimits = { module_mb = 1, watchdog_seconds = 999 }\nserver = { deadline = 2001-01-01T00:00:00Z, public_value = 'dice', ladder_bouts = 7 }";
    server.folder.tournament(&house(edits, 2), "builtin:rush");
    server.restart("");
    let contest = server.get("contest", "");
    assert_eq!(
        (&contest["numbers"], &contest["server"]["ladder_bouts"]),
        (&json!([1, 5]), &json!(7))
    );
    assert_eq!(
        [&contest["limits"]["module_mb"], &contest["limits"]["watchdog_seconds"]],
        [64, 999]
    );
    let told = list(&server.admin("status --json").json()["file_changes"]["differences"]).to_vec();
    for key in [
        "bots.number",
        "positions",
        "rules.max_ticks",
        "limits.module_mb",
        "server.deadline",
        "server.public_value",
        "rush",
        "random",
    ] {
        let sentence =
            told.iter().map(|it| it.as_str().unwrap()).find(|it| it.contains(key)).unwrap();
        assert!(sentence.contains("is ignored") && server.log().contains(key), "{sentence}");
    }
    server.folder.tournament(SHORT, "gone.wat");
    server.restart("");
    assert!(differences(&server).contains("house bots cannot play"));
    assert_eq!(
        server.admin("final --json").json(),
        server.admin("--data before final --json").json()
    );
}

#[test]
fn a_contest_that_is_opened_again_says_so_to_everyone() {
    let mut server = Server::start(&house(SHORT, 1), "");
    server.admin("deadline now").ok();
    server
        .folder
        .tournament(&house(&format!("{SHORT}server.deadline = 2999-01-01T00:00:00Z"), 2), "");
    server.restart("");
    assert_eq!(server.get("contest", "")["phase"], "open");
    for task in ["deadline now", "deadline now", "deadline none", "deadline now"] {
        server.admin(task).ok();
    }
    server.restart("");
    let contest = server.get("contest", "");
    assert_eq!((&contest["numbers"], list(&contest["lifted_deadlines"]).len()), (&json!([2]), 2));
    assert!(server.page("/rules.html", "").contains("opened it again"));
}

#[test]
fn entries_cannot_be_made_to_look_earlier_than_they_were() {
    let mut server = Server::start(SHORT, "");
    server.folder.tournament(&format!("{SHORT}server.deadline = 2001-01-01T00:00:00Z"), "");
    server.restart("");
    let contest = server.get("contest", "");
    assert!(
        contest["phase"] == "closed" && !contest["deadline"].as_str().unwrap().starts_with("2001")
    );

    let token = server.add_user("ann");
    server.admin("deadline 2999-01-01T00:00:00Z --for ann").ok();
    let submission = server.submit(&token, &talker("late"));
    server.admin("deadline none --for ann").ok();
    server.restart("");
    assert_eq!(server.get("contest", "")["last_late_entry"], submission["received"]);
    assert!(server.page("/rules.html", "").contains("gave someone more time"));
}

#[test]
fn a_public_value_is_named_beforehand_and_given_once() {
    let mut server = Server::start(
        &format!("{SHORT}server.public_value = 'Friday’s <lottery>'"),
        "builtin:idle builtin:random",
    );
    assert!(server.page("/rules.html", "").contains("Friday’s &lt;lottery&gt;"));
    server.admin("deadline now").ok();
    server.admin("backup other").ok();
    server.admin("final").fails(2, &["Friday’s <lottery>", "--public-value"]);
    server.admin("final --public-value ,").fails(2, &["--public-value"]);
    assert_eq!(server.get("contest", "")["phase"], "closed");

    let run = server.admin("final --public-value 4,8,15 --json").json();
    assert_ne!(
        server.admin("--data other final --public-value 4,8,16 --json").json()["bouts"],
        run["bouts"]
    );
    server.admin("final --public-value 4,8,16").fails(2, &["cannot change"]);
    assert_eq!(server.admin("final --json").json(), run);
    server.restart("");
    assert_eq!(server.get("final", "")["public_value"]["value"], "4,8,15");
    assert!(
        server.page("/rules.html", "").contains("4,8,15")
            && server.page("/final/rules.html", "").contains("4,8,15")
    );
    assert!(server.folder.arena("verify data/final-site").ok().contains("\"4,8,15\""));

    let index = std::fs::read_to_string(server.folder.path("data/final-site/audit.json")).unwrap();
    server.folder.write("data/final-site/audit.json", index.replace("4,8,15", "4,8,16"));
    assert!(server.folder.arena("verify data/final-site").stdout.contains("not part of its draw"));
}

#[test]
fn a_contest_that_named_no_public_value_takes_none() {
    let server = Server::start(SHORT, "builtin:idle builtin:random");
    server.admin("deadline now").ok();
    server.admin("final --public-value 7").fails(2, &["named no public value"]);
}

#[test]
fn a_fresh_file_does_not_end_privacy_and_every_difference_is_shown() {
    let original = format!("{SHORT}server.private = true");
    let mut server = Server::start(&original, "builtin:idle");
    let [ann, eve] = ["ann", "eve --organiser"].map(|it| server.add_user(it));
    server.submit(&ann, &talker("hello"));
    server.standings(&ann, all_played(2));
    server.admin("pause").ok();
    server.restart("");
    let before = server.get("standings", &ann);
    assert_eq!(differences(&server), "null");

    server.folder.tournament("", "builtin:rush");
    server.restart("");
    server.api("GET", "standings", "", "").refused(401, "sign in");
    assert_eq!(names(list(&server.get("standings", &ann)["standings"])), ["ann", "rush"]);
    for told in [server.log(), server.admin("status").ok(), server.page("/organiser", &eve)] {
        for words in [
            "stays private",
            "`rules.max_ticks` was 20",
            "leaves out the house bot",
            "adds the house bot",
            "count again",
        ] {
            assert!(told.contains(words), "{words}: {told}");
        }
    }

    server.folder.tournament(&original, "builtin:idle");
    server.restart("");
    assert_eq!(server.get("standings", &ann), before);
    server.folder.tournament(&format!("{SHORT}server.private = false"), "builtin:idle");
    server.restart("");
    assert_eq!(server.get("standings", ""), before);
    assert!(differences(&server).contains("was true, and is now false"));
}
