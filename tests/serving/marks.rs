//! Marks that can be trusted, and the extensions that bear on them.

use serde_json::json;

use super::server::{SHORT, Server, all_played, talker};
use crate::folder::{Folder, list};
use crate::stages::{QUICK, bomber};

#[test]
fn on_a_hill_the_rank_among_contestants_counts_people_and_not_entries() {
    let server = Server::start(
        &format!("{QUICK}format = 'dynahill'\nserver.interval_seconds = 0"),
        "builtin:imp",
    );
    let [ann, bob] = ["ann", "bob"].map(|it| server.add_user(it));
    (0..3).for_each(|it| _ = server.submit(&ann, &format!(";redcode-94\n;{it}\njmp 0\n")));
    server.submit(&bob, ";redcode-94\njmp 1\ndat 0, 0\n");
    for task in ["deadline now", "final"] {
        server.admin(task).ok();
    }
    let marks = server.marks("");
    assert_eq!(
        [marks.column("rank"), marks.column("rank_among_contestants")],
        [["2", "5"], ["1", "2"]]
    );
}

#[test]
fn after_a_change_of_rules_nobody_has_a_rank_and_the_organiser_is_warned() {
    let mut server = Server::start(QUICK, "builtin:imp");
    server.submit(&server.add_user("ann"), &bomber(1));
    server.standings("", all_played(2));
    server.settle();
    assert_eq!(server.marks("").warnings, "");
    server.folder.tournament(&QUICK.replace("rounds = 1", "rounds = 2"), "builtin:imp");
    server.restart("");
    let marks = server.marks("");
    assert!(
        ["rank", "rank_among_contestants", "points", "wins v imp"]
            .iter()
            .all(|it| marks.column(it) == [""])
    );
    assert!(marks.warnings.contains("no game counts yet for 1 bot"), "{}", marks.warnings);
    assert!(server.page("/", "").contains("<span class=\"rank\">–</span>"));
}

#[test]
fn extensions_are_listed_and_only_those_in_force_hold_up_the_final() {
    let server = Server::start(SHORT, "builtin:idle builtin:random");
    ["ann", "bob", "cy", "di"].into_iter().for_each(|it| _ = server.add_user(it));
    let extend = |name: &str, year: u32| {
        server.admin(&format!("deadline {year}-01-01T00:00:00Z --for {name}")).stderr
    };
    assert!(extend("ann", 2990).contains("no effect, since the contest has no deadline"));
    server.admin("deadline 2991-01-01T00:00:00Z").ok();
    assert!(extend("ann", 2990).contains("no effect, since everyone may enter until 2991"));
    assert_eq!([extend("bob", 2992), extend("cy", 2999), extend("di", 2999)], [""; 3]);
    for task in ["deadline 2993-01-01T00:00:00Z", "disqualify cy", "deadline now"] {
        server.admin(task).ok();
    }
    let status = server.admin("status --json").json();
    assert_eq!(status["extensions"], json!([{"name": "di", "until": "2999-01-01T00:00:00Z"}]));
    assert!(
        server.admin("status").ok().contains("di has an extension until 2999")
            && server.admin("users").ok().contains("2999")
    );
    let refusal = server.admin("final").stderr;
    assert!(refusal.contains("di may enter") && !refusal.contains("cy"), "{refusal}");
    server.admin("deadline now --for di").ok();
    assert_eq!(list(&server.admin("final --json").json()["standings"]).len(), 2);
}

#[test]
fn copies_are_flagged_as_scripts_as_archives_and_of_a_house_bot() {
    let folder = Folder::new();
    folder
        .stand_in(talker("python"))
        .write("house.wat", talker("house"))
        .tournament(SHORT, "house.wat");
    folder
        .write("unix.py", "x = 1\nprint(x)\n")
        .write("windows.py", "\u{feff}x = 1 \r\nprint(x)")
        .write("other.py", "x = 2\n");
    let mut archive = tar::Builder::new(Vec::new());
    archive.append_path_with_name(folder.path("unix.py"), "bot.py").unwrap();
    folder.write("packed.tar", archive.into_inner().unwrap());
    let server = Server::in_folder(folder, "");
    let tokens = server.import("a\nb\nc\nd\ne\nf\ng\n");
    for (token, file) in
        tokens.iter().zip(["unix.py", "windows.py", "packed.tar", "other.py", "house.wat"])
    {
        server.arena(token, &format!("submit {file}")).ok();
    }
    for (token, words) in tokens[5..].iter().zip(["one build", "another build"]) {
        server.verdict(
            token,
            &server.upload(token, &[("bot", &talker(words)), ("source", "PK\0 the same")]).json(),
        );
    }
    assert_eq!(
        server.marks("").column("same_file_as"),
        ["b, c", "a, c", "a, b", "", "the house bot house", "g", "f"]
    );
}
