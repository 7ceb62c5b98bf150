//! People, teams and sections.

use serde_json::{Value, json};

use super::server::{Server, all_played, names};
use crate::folder::{Folder, list};
use crate::stages::{QUICK, bomber};

const TEAMS: &str = "Name,ID,Email,Team,Section\nAda Quill,1,a@example.org,Red,A\nAda Quill,2,b@example.org,Blue,B\nBo Marsh,3,c@example.org,Red,A\n";

/// Each person as `name/id/plays as/section/status`.
fn people(server: &Server) -> Vec<String> {
    let line = |it: &Value| {
        ["name", "reference", "plays_as", "section", "status"]
            .map(|key| it[key].as_str().unwrap_or(""))
            .join("/")
    };
    list(&server.admin("users --json").json()["users"]).iter().map(line).collect()
}

#[test]
fn members_have_tokens_of_their_own_and_one_entry() {
    let server = Server::start(QUICK, "builtin:imp");
    let [ada, other_ada, bo] = <[String; 3]>::try_from(server.import(TEAMS)).unwrap();
    let first = server.submit(&ada, &bomber(1));
    server.submit(&other_ada, &bomber(2));
    assert_eq!(server.submit(&bo, &bomber(3))["version"], 2);
    let path = format!("submissions/{}/activate", first["id"]);
    server.api("POST", &path, &other_ada, "").refused(403, "its owner");
    server.api("POST", &path, &bo, "").json();
    let me = server.get("me", &bo);
    assert_eq!(
        [&me["name"], &me["team"], &me["members"], &me["section"]],
        [&json!("Bo Marsh"), &json!("Red"), &json!(["Ada Quill", "Bo Marsh"]), &json!("A")]
    );

    assert_eq!(names(&server.standings("", all_played(3))), ["Blue", "Red", "imp"]);
    let section = server.get("standings?section=b", "");
    assert_eq!(
        (names(list(&section["standings"])), &section["standings"][0]["rank_in_section"]),
        (vec!["Blue"], &json!(1))
    );
    for path in ["/?section=B", "/index.html?section=B", "/standings.csv?section=B"] {
        let page = server.page(path, "");
        assert!(page.contains("Blue") && !page.contains("Red") && !page.contains("Ada"), "{page}");
    }
    server.api("GET", "standings?section=C", "", "").refused(404, "use one of: A, B");

    server.admin("new-token a@example.org").ok();
    server.api("GET", "me", &ada, "").refused(401, "revoked");
    assert_eq!(server.get("me", &bo)["plays_as"], "Red");
    server.admin("revoke Red").fails(2, &["Ada Quill (id 1) or Bo Marsh (id 3)"]);
    let mut command = server.folder.command("admin disqualify");
    crate::folder::Ran::from(command.arg("ada quill").output().unwrap())
        .fails(2, &["(id 1) or Ada Quill (id 2)"]);

    server.settle();
    let marks = server.marks("");
    assert_eq!(
        [marks.column("team"), marks.column("section"), marks.column("version")],
        [["Red", "Blue", "Red"], ["A", "B", "A"], ["1"; 3]]
    );
    assert_eq!(marks.column("email")[2], "c@example.org");
    assert!(
        marks.rows[0]["rank"] == marks.rows[2]["rank"]
            && server.folder.files("marks/sources").len() == 2
    );
    assert!(server.admin("disqualify 3").ok().starts_with("Red is disqualified"));
}

#[test]
fn a_later_roster_corrects_people_and_regroups_them_without_losing_a_bot() {
    let server = Server::start(QUICK, "builtin:imp");
    let tokens = server.import("Name,ID\nAda Quil,001\nBo,2\nBo,3\nCy,4\n");
    tokens[..3]
        .iter()
        .enumerate()
        .for_each(|(index, token)| _ = server.submit(token, &bomber(index)));
    assert_eq!(names(&server.standings("", all_played(4))), ["Ada Quil", "Bo", "Bo 2", "imp"]);

    // A spreadsheet has dropped the zeros.
    assert_eq!(
        server.import("Name,ID,Team\nAda Quill,1,\nBo,2,Red\nBo,3,Red\nCy,4,red\nDi,5,Red\n").len(),
        1
    );
    let regrouped = [
        "Ada Quill/001/Ada Quill//playing",
        "Bo/2/Red//playing",
        "Bo/3/Red//playing",
        "Cy/4/Red//playing",
        "Di/5/Red//playing",
    ];
    assert_eq!(people(&server), regrouped);
    server.standings("", |all| names(all) == ["Ada Quill", "Red", "imp"] && all_played(3)(all));
    assert_eq!(
        server.get("me", &tokens[3])["submissions"][0]["blake3"],
        blake3::hash(bomber(2).as_bytes()).to_string()
    );

    let renamed = "Name,ID,Team\nBo,2,Pink\nBo,3,Pink\nCy,4,Pink\nDi,5,Pink\n";
    let changed = || {
        server.folder.write("again.csv", renamed).arena("admin import again.csv --json").json()["changed"].clone()
    };
    assert_eq!([changed(), changed()], [json!(["The team Red is now called Pink."]), json!([])]);

    server.admin("rename Pink imp").fails(2, &["repeats \"imp\""]);
    for task in [
        "rename 4 Rose --team",
        "move 2 --alone --section A",
        "rename 001 Ada",
        "move Rose --section a",
        "remove-user Di",
    ] {
        server.admin(task).ok();
    }
    assert_eq!(
        people(&server),
        [
            "Ada/001/Ada//playing",
            "Bo/2/Bo/A/withdrawn",
            "Bo/3/Rose/A/playing",
            "Cy/4/Rose/A/playing"
        ]
    );
    server.admin("deadline now").ok();
    server.admin("move Ada --team Rose").fails(2, &["the deadline has frozen its entry"]);
    server.admin("remove-user Ada").fails(2, &["has taken part"]);
}

#[test]
fn a_roster_with_another_kind_of_id_is_recognised_or_else_questioned() {
    let server = Server::start(QUICK, "");
    server.import("Name,ID\nAda,1\nBo,2\nCy,3\n");
    for (roster, words) in [
        ("Name,ID\nDi,1\nEd,2\nFay,3\n", "other.csv:2: Di has the id of Ada"),
        ("Name,ID\nAda,501\nBo,502\nCy,503\n", "someone of that name has the id 1"),
        ("Name,ID\nAda,1\nAl,2\nBo,3\nCy,4\n", "other.csv:3: Al has the id of Bo"),
        ("Name\nAda\nada\n", "no id says which is which"),
    ] {
        server.folder.write("other.csv", roster).arena("admin import other.csv").fails(2, &[words]);
    }
    assert!(server.import("Name,Email\nAda,a@x\nBo,b@x\n").is_empty());
    assert!(server.import("Name,ID,Email\nAda,501,A@x\n").is_empty());
    assert_eq!(
        people(&server),
        ["Ada/501/Ada//no_upload", "Bo/2/Bo//no_upload", "Cy/3/Cy//no_upload"]
    );
}

#[test]
fn a_dry_run_shows_the_columns_and_the_rows_passed_over_and_changes_nothing() {
    let folder = Folder::new();
    folder.write("canvas.csv", "Student,ID,SIS Login ID,Bot (1)\n,,,Manual Posting\n    Points Possible,,,10.00\n\"Quill, Ada\",501,aquill,\n");
    let text = folder.arena("admin import canvas.csv --dry-run --out tokens.csv").ok();
    for words in [
        "Quill, Ada  501",
        "Name      \"Student\"",
        "Not used  \"SIS Login ID\"",
        "line 2, since it has no id",
        "line 3",
        "Would add 1",
    ] {
        assert!(text.contains(words), "{words}: {text}");
    }
    assert_eq!(folder.files(".").len(), 1);
    assert!(
        folder
            .arena("admin import canvas.csv --id-column 3")
            .stderr
            .contains("Id        \"SIS Login ID\"")
    );

    let rehearsal =
        folder.write("teams.csv", TEAMS).arena("admin import teams.csv --dry-run --json").json();
    assert_eq!(
        rehearsal["added"][2],
        json!({"name": "Bo Marsh", "reference": "3", "email": "c@example.org", "team": "Red", "section": "A"})
    );
    assert_eq!(list(&folder.arena("admin users --json").json()["users"]).len(), 1);
}

#[test]
fn a_contest_whose_final_would_be_too_large_is_told_so_at_once() {
    let mut server = Server::start(QUICK, "");
    assert!(server.log().contains("the final has room for 1000 entries"), "{}", server.log());
    let roster = |count| {
        String::from_iter(
            ["Name,ID\n".to_owned()]
                .into_iter()
                .chain((0..count).map(|it| format!("Same Name,{it}\n"))),
        )
    };
    server
        .folder
        .write("all.csv", roster(1901))
        .arena("admin import all.csv")
        .fails(2, &["limit of 1900 users"]);
    let advice = "too large to play: a round robin of 1900 makes 7216200 bouts, and the limit is 2000000. In the contest's file, set format = \"swiss\"";
    assert!(
        server
            .folder
            .write("all.csv", roster(1900))
            .arena("admin import all.csv")
            .stderr
            .contains(advice)
    );
    assert!(server.admin("status").ok().contains(advice));
    server.restart("");
    assert!(server.log().contains("too large to play"));

    server.folder.tournament(&format!("{QUICK}format = 'swiss'"), "");
    server
        .folder
        .arena("serve --listen 127.0.0.1:0")
        .fails(2, &["toml:5", "move it to [server.final]"]);
    server.folder.tournament(&format!("{QUICK}server.final.format = 'swiss'"), "");
    server.restart("");
    assert_eq!(server.admin("status --json").json()["final_warning"], Value::Null);
}

#[test]
fn teams_that_swap_their_numbers_keep_their_bots_and_a_number_can_be_a_team_or_an_id() {
    let server = Server::start(QUICK, "");
    let tokens = server.import("Name,ID,Team\nAda,1,2\nBo,2,1\nCy,3,1\nDi,4,1\n");
    let bots = [0, 1].map(|it| server.submit(&tokens[it], &bomber(it))["id"].clone());
    // Di has dropped out.
    server.import("Name,ID,Team\nAda,1,1\nBo,2,2\nCy,3,2\n");
    let own = [0, 1].map(|it| server.get("me", &tokens[it]));
    assert_eq!(
        (own.each_ref().map(|it| it["submissions"][0]["id"].clone()), &own[0]["team"]),
        (bots, &json!("1"))
    );

    server.admin("move Ada --team 3").ok();
    server.admin("disqualify 3").fails(2, &["the team 3 or Cy (id 3)", "`team:` or `person:`"]);
    assert!(
        server.admin("disqualify person:3").ok().starts_with("2 is")
            && server.admin("disqualify team:3").ok().starts_with("3 is")
    );
    assert!(
        server.admin("move Cy --alone").ok().contains("no longer shares the disqualification of 2")
    );
}

#[test]
fn a_changed_address_that_is_someones_id_is_questioned() {
    let server = Server::start(QUICK, "");
    server.import("Name,Email\nAda,a@x\nBo,b@x\n");
    let import = |flags: &str| {
        server
            .folder
            .write("new.csv", "Name,Email\nAda,ada@x\nBo,b@x\n")
            .arena(&format!("admin import new.csv --json {flags}"))
    };
    import("").fails(2, &["new.csv:2", "has the id a@x", "--id-column none"]);
    assert_eq!(
        import("--id-column none").json()["changed"],
        json!(["The email address of Ada is now ada@x."])
    );
    assert_eq!(import("").json()["added"], json!([]));
}
