//! The Swiss, the knock-out and playoffs, through `arena run`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::folder::{Folder, list, replays_of};

/// Battles that take a moment, and that often have a winner.
pub(crate) const QUICK: &str =
    "game = 'corewar'\nrules.rounds = 1\nrules.cycles = 4000\nrules.core_size = 800\n";

/// A warrior that bombs in steps of its own size.
pub(crate) fn bomber(number: usize) -> String {
    format!(";redcode-94\nadd #{}, 3\nmov 2, @2\njmp -2\ndat #0, #0\n", 4 + 12 * number)
}

/// `name` gives each bomber's name.
fn field(settings: &str, count: usize, name: impl Fn(usize) -> String) -> Folder {
    let folder = Folder::new();
    (0..count).for_each(|it| _ = folder.write(&format!("bots/{}.red", name(it)), bomber(it)));
    folder.tournament(&format!("{QUICK}entries = 'bots/*.red'\npositions = 2\n{settings}"), "");
    folder
}

fn numbered(settings: &str, count: usize) -> Folder {
    field(settings, count, |it| format!("bot{it}"))
}

fn stages_and_rounds(run: &Value) -> Vec<String> {
    let mut rounds = Vec::from_iter(
        list(&run["bouts"])
            .iter()
            .map(|it| format!("{} {}", it["stage"].as_str().unwrap(), it["round"])),
    );
    rounds.dedup();
    rounds
}

#[test]
fn a_swiss_with_a_playoff_runs_verifies_and_publishes() {
    let folder = numbered("format = 'swiss'\nrounds = 3\nplayoff = 4", 9);
    let run = folder.arena("run --json").json();
    assert_eq!(
        stages_and_rounds(&run),
        ["swiss 1", "swiss 2", "swiss 3", "knockout 1", "knockout 2"]
    );
    let (standings, meetings) = (list(&run["standings"]), list(&run["meetings"]));
    assert_eq!(standings.iter().map(|it| it["points"].as_f64().unwrap()).sum::<f64>(), 3.0 * 5.0);
    assert_eq!(standings.iter().filter(|it| it["bye"].is_u64()).count(), 3);
    let [.., third, last] = meetings else { unreachable!() };
    assert_eq!(
        [&last["winner"], &third["winner"], &third["name"]],
        [&standings[0]["name"], &standings[2]["name"], &json!("Third place")]
    );
    let text = folder.arena("run").ok();
    assert!(
        ["a Swiss of 3 rounds with a playoff of the best 4", "Buchholz", "Semi-final"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );

    folder.arena("verify results --bots bots").ok();
    for flags in ["--with-seed", ""] {
        folder.arena(&format!("publish {flags}")).ok();
        folder.arena("verify site").ok();
    }
    let site = folder.files("site");
    let page = |name: &str| String::from_utf8(site[name].clone()).unwrap();
    let link = |page: &str, to: &str| {
        to.to_owned() + page.rsplit_once(to).unwrap().1.split(['"', '#']).next().unwrap()
    };
    assert!(page("rounds/3.html").contains("had a bye") && !site.contains_key("rounds/4.html"));
    let meeting = page(&link(&page("bracket.html"), "pairings/"));
    assert!(meeting.contains("<h2 id=\"knockout\">Third place</h2>"), "{meeting}");
    assert!(page(&link(&page(&link(&meeting, "bouts/")), "games/")).contains("data-viewer"));
    assert!(page("games.csv").lines().last().unwrap().ends_with(",knockout,2"));

    // These forgeries leave every bout as it is.
    let index: Value = serde_json::from_str(&page("audit.json")).unwrap();
    for (pointer, words) in [
        ("/lots", "pairings do not follow"),
        ("/swiss/1/pairs", "pairings do not follow"),
        ("/swiss/0/pairs/0", ""),
    ] {
        let mut forged = index.clone();
        let part =
            forged["manifest"]["stages"].pointer_mut(pointer).unwrap().as_array_mut().unwrap();
        if words.is_empty() {
            part[0] = 99.into()
        } else {
            part.swap(0, 1)
        }
        let ran = folder.write("site/audit.json", forged.to_string()).arena("verify site");
        assert!(ran.status == Some(1) && ran.stdout.contains(words), "{pointer}: {}", ran.stdout);
    }
}

#[test]
fn names_change_nothing_and_each_format_has_its_stages() {
    for (settings, rounds) in [
        ("format = 'knockout'", &["knockout 1", "knockout 2", "knockout 3"][..]),
        ("playoff = 3", &["round-robin 1", "knockout 1", "knockout 2"]),
        ("format = 'swiss'\nrounds = 2", &["swiss 1", "swiss 2"]),
    ] {
        let (folder, renamed) =
            (numbered(settings, 6), field(settings, 6, |it| format!("{}", 9 - it)));
        let [run, other] = [&folder, &renamed].map(|it| it.arena("run --json").json());
        assert_eq!(stages_and_rounds(&run), rounds);
        assert_eq!(list(&run["cross_table"]).is_empty(), !settings.contains("playoff"));
        let games =
            |run: &Value| BTreeSet::from_iter(list(&run["bouts"]).iter().flat_map(replays_of));
        assert_eq!(games(&run), games(&other));
        folder.arena("publish").ok();
        folder.arena("verify site").ok();
    }
}

#[test]
fn stored_bouts_are_reused_and_a_dry_run_says_what_is_not_known_yet() {
    let folder = numbered("format = 'swiss'\nplayoff = 2", 8);
    let text = folder.arena("run --dry-run").ok();
    assert!(
        ["8 of 8 bouts", "round 1 of 5", "can change every later pairing"]
            .iter()
            .all(|it| text.contains(it)),
        "{text}"
    );
    let run = folder.arena("run --json").json();
    assert_eq!(folder.arena("run --dry-run --json").json()["missing"], json!([]));

    let lost = list(&run["bouts"]).iter().find(|it| it["round"] == 2).unwrap();
    fs::remove_file(folder.path("results").join(&replays_of(lost)[0])).unwrap();
    let missing = &folder.arena("run --dry-run --json").json()["missing"];
    assert_eq!(
        *missing,
        json!([{"position": lost["position"], "bots": lost["bots"], "reason": "a replay file is missing", "stage": "swiss", "round": 2}])
    );
    assert_eq!(folder.arena("run --json").json(), run);

    folder.write("bots/late.red", bomber(20));
    let fresh = folder.arena("run --out fresh --json").json();
    assert!(fresh != run && folder.arena("run --json").json() == fresh);
    folder.arena("verify results").ok();
}

#[cfg(unix)]
#[test]
fn a_run_that_is_killed_in_a_later_round_goes_on_to_the_same_result() {
    let folder = numbered("format = 'swiss'\nrounds = 3\nplayoff = 2", 6);
    let whole = folder.arena("run --out whole --json").json();
    let pipe = folder
        .hold_up("results", list(&whole["bouts"]).iter().find(|it| it["round"] == 3).unwrap());
    let mut run = folder.command("run").stdout(std::process::Stdio::null()).spawn().unwrap();
    crate::serving::server::wait_for("the third round", || {
        let plan = folder.arena("run --dry-run --json");
        (plan.status == Some(0) && plan.json()["missing"][0]["round"] == 3).then_some(())
    });
    run.kill().and_then(|()| run.wait()).unwrap();
    fs::remove_file(pipe).unwrap();
    folder.arena("publish").fails(2, &["did not finish"]);
    assert_eq!(folder.arena("run --json").json(), whole);
}

#[test]
fn copies_of_one_bot_play_every_extra_bout_and_the_page_says_who_went_through() {
    for (settings, words) in
        [("format = 'knockout'", "by the coin"), ("playoff = 8", "as the better seed")]
    {
        let folder = Folder::new();
        folder.tournament(
            &format!("{QUICK}positions = 2\n{settings}"),
            "a=builtin:imp b=builtin:imp",
        );
        let run = folder.arena("run --json").json();
        assert_eq!(list(&run["bouts"]).iter().filter(|it| it["stage"] == "knockout").count(), 4);
        assert_eq!([&run["standings"][0]["rank"], &run["standings"][1]["rank"]], [1, 2]);
        folder.arena("publish").ok();
        assert!(
            folder
                .files("site/pairings")
                .values()
                .all(|it| String::from_utf8_lossy(it).contains(words))
        );
    }
}

#[test]
fn settings_that_do_not_fit_the_format_are_refused_with_their_line() {
    let folder = Folder::new();
    for (settings, words) in [
        ("rounds = 3", "toml:1: `rounds` is for format = \"swiss\""),
        ("format = 'swiss'\nrounds = 0", "toml:2: `rounds`"),
        ("format = 'knockout'\nplayoff = 2", "toml:2: `playoff` follows a round robin or a Swiss"),
        ("playoff = 1", "toml:1: `playoff`"),
        ("format = 'knockout'\npositions = 1001", "at most 1000 positions"),
        ("format = 'gauntlet'", "`format` is wrong"),
        (
            "game = 'delivery'\nseats = 3\nplayoff = 2",
            "toml:3: `playoff` is a knock-out, which needs games of two seats",
        ),
        ("server.final.format = 'dynahill'", "`server.final.format` must be one that ends"),
        ("positions = 100000", "or set format = \"swiss\""),
    ] {
        let bots = String::from_iter((0..7).map(|it| format!("{it}=builtin:idle ")));
        folder.tournament(settings, &bots).arena("run").fails(2, &[words]);
    }
    let ran = numbered("format = 'swiss'\nrounds = 9", 4).arena("run --json");
    assert!(ran.stderr.contains("this is a Swiss of 3 rounds") && ran.json()["rounds"] == 3);
}
