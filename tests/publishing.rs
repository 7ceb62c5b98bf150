//! `publish`, auditing a site, and the viewer's pages. `viewer/tests` has what needs a browser.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;

use serde_json::{Value, json};

use crate::folder::{Folder, list};
use crate::wat;

const SEED: &str = "a-secret-seed";
const SECRET: &str = "my plan";

/// Logs and draws on every tick, and traps on its third.
fn gossip() -> String {
    let draw = r#"{"draw":[{"shape":"text","x":1,"y":2,"text":"my plan"}]}"#;
    let items = format!(
        r#"(global $ticks (mut i32) (i32.const 0))
        (data (i32.const 5000) "{SECRET}\n") (data (i32.const 5100) "{}\n")"#,
        draw.replace('"', "\\\"")
    );
    let on_tick = format!(
        "(call $write (i32.const 2) (i32.const 5000) (i32.const 8))
        (global.set $ticks (i32.add (global.get $ticks) (i32.const 1)))
        (if (i32.eq (global.get $ticks) (i32.const 3)) (then unreachable))
        (call $write (i32.const 1) (i32.const 5100) (i32.const {}))",
        draw.len() + 1
    );
    wat::module(&items, &on_tick)
}

fn played(bots: &str) -> Folder {
    let folder = Folder::new();
    folder.write("bots/gossip.wat", gossip()).write("bots/polite.wat", wat::polite());
    folder.tournament(&format!("seed = '{SEED}'\npositions = 2\nrules.max_ticks = 20"), bots);
    folder.arena("run").ok();
    folder
}

fn published() -> Folder {
    let folder = played("gossip=bots/gossip.wat polite=bots/polite.wat builtin:random");
    folder.arena("publish").ok();
    folder
}

/// Every file as text, unpacked.
fn texts(folder: &Folder, dir: &str) -> BTreeMap<String, String> {
    let text = |bytes: Vec<u8>| {
        let mut unpacked = String::new();
        let is_packed = flate2::read::GzDecoder::new(&*bytes).read_to_string(&mut unpacked).is_ok();
        if is_packed { unpacked } else { String::from_utf8_lossy(&bytes).into_owned() }
    };
    folder.files(dir).into_iter().map(|(name, bytes)| (name, text(bytes))).collect()
}

fn files_with(folder: &Folder, text: &str) -> Vec<String> {
    let files = texts(folder, "site").into_iter();
    files.filter(|(_, contents)| contents.contains(text)).map(|(name, _)| name).collect()
}

fn problems(folder: &Folder, arguments: &str) -> String {
    let ran = folder.arena(&format!("verify {arguments}"));
    assert_eq!(ran.status, Some(1), "{}{}", ran.stdout, ran.stderr);
    ran.stdout
}

#[test]
fn every_link_is_relative_and_leads_to_a_file() {
    let folder = published();
    let pages = texts(&folder, "site").into_iter().filter(|(name, _)| name.ends_with(".html"));
    let mut count = 0;
    for (name, page) in pages {
        let here = folder.path("site").join(&name).parent().unwrap().to_owned();
        for rest in page.split(" href=\"").skip(1).chain(page.split(" src=\"").skip(1)) {
            let url = rest.split(['"', '#']).next().unwrap();
            let is_file = !url.starts_with('/') && here.join(url).is_file();
            assert!(is_file || url.starts_with("data:"), "{name} links to {url}");
        }
        count += 1;
    }
    // The three at the top, and one for each bot, pairing, bout and game.
    assert_eq!(count, 3 + 3 + 3 + 6 + 12);
}

#[test]
fn the_downloads_are_those_of_the_run() {
    let folder = played("polite=bots/polite.wat builtin:random");
    folder.arena("publish").ok();
    let (site, run) = (folder.files("site"), folder.arena("run --json").json());
    let read = |name: &str| serde_json::from_slice::<Value>(&site[name]).unwrap();
    assert_eq!(read("results.json"), run);
    assert_eq!(read("standings.json"), json!({"standings": run["standings"]}));
    assert_eq!(site["games.csv"], folder.files("results")["games.csv"]);
}

#[test]
fn a_site_holds_nothing_private_unless_asked_and_loses_it_again() {
    let folder = published();
    assert!(folder.arena("run").ok().contains(SECRET), "the organiser sees the end of the log");
    let plain = folder.files("site");
    for private in [SEED, SECRET, "on_tick"] {
        assert_eq!(files_with(&folder, private), [""; 0], "{private}");
    }

    folder.arena("publish --with-seed --with-logs --with-bots bots").ok();
    assert_eq!(files_with(&folder, SEED), ["audit.json", "rules.html"]);
    assert_eq!(files_with(&folder, r#""log":"my plan""#).len(), 8);
    assert_eq!(
        files_with(&folder, r#""draw":[{"shape":"text","x":1.0,"y":2.0,"text":"my plan""#).len(),
        8
    );
    assert_eq!(folder.files("site/modules").len(), 2);
    let audit = folder.arena("verify site --bots site --json").json();
    assert_eq!((&audit["verified"], &audit["notes"]), (&json!(true), &json!([])));

    folder.arena("publish").ok();
    assert!(folder.files("site") == plain);
    folder.arena("publish --with-bots results").fails(2, &["gossip, polite"]);
}

#[test]
fn publishing_again_writes_only_what_changed() {
    let folder = played("polite=bots/polite.wat builtin:random");
    let first = folder.arena("publish --json").json();
    let again = folder.arena("publish --json").json();
    assert_eq!(again, json!({"written": 0, "unchanged": first["written"], "removed": 0}));

    let before = folder.files("site");
    let settings = format!("seed = '{SEED}'\npositions = 2\nrules.max_ticks = 20");
    folder.tournament(&settings, "polite=bots/polite.wat builtin:random builtin:idle");
    folder.arena("run").ok();
    let grown = folder.arena("publish --json").json();
    let after = folder.files("site");
    let changed = after.iter().filter(|&(name, bytes)| before.get(name) != Some(bytes));
    let changed: Vec<&String> = changed.map(|(name, _)| name).collect();
    assert_eq!(grown["written"], changed.len() - 1, "all but the list of files");
    assert!(!changed.iter().any(|name| name.starts_with("games/") && before.contains_key(*name)));
}

#[test]
fn other_files_are_never_deleted_or_overwritten() {
    let folder = played("polite=bots/polite.wat builtin:random");
    let others = ["site/CNAME", "site/bots/mine.html", "site/.git/HEAD", "outside"];
    others.iter().for_each(|name| _ = folder.write(name, "mine"));
    folder.write("site/.arena-files", "../outside\r\n.git/HEAD\r\n/etc/x\r\nbots/../CNAME\r\n");
    folder.arena("publish").ok();
    folder.arena("publish").ok();
    assert!(others.iter().all(|name| fs::read(folder.path(name)).unwrap() == b"mine"));

    folder.write("home/index.html", "mine");
    folder.arena("publish --to home").fails(2, &["index.html", "will not overwrite"]);
    assert_eq!(folder.files("home").len(), 1);
    folder.arena("publish --to results").fails(2, &["it is a results folder"]);
    folder.arena("publish --to outside").fails(2, &["it is a file"]);
    folder.arena("publish site --to other").fails(2, &["it is a site"]);
    folder.arena("publish nowhere").fails(2, &["nowhere", "arena run"]);
}

#[test]
fn a_damaged_or_missing_replay_is_not_published() {
    let folder = played("polite=bots/polite.wat builtin:random");
    let name = folder.files("results/replays").into_keys().next().unwrap();
    folder.write(&format!("results/replays/{name}"), "oops");
    folder.arena("publish").fails(2, &[&name, "has been changed"]);
    fs::remove_file(folder.path(&format!("results/replays/{name}"))).unwrap();
    folder.arena("publish").fails(2, &[&name, "is missing"]);
    folder.arena("run").ok();
    folder.arena("publish").ok();
    let database = rusqlite::Connection::open(folder.path("results/results.db")).unwrap();
    database.execute("DELETE FROM bouts", []).unwrap();
    folder.arena("publish").fails(2, &["do not follow"]);
    folder.arena("verify site").ok();
}

#[test]
fn names_stay_text_and_choose_no_path() {
    let folder = Folder::new();
    let names = ["<script>alert(1)</script>", "../../up", "a\"b'c&d", "🐑\u{202e}gnp", "CON"];
    let entry = |name: &str| format!("[[bots]]\nname = {}\nsource = 'builtin:idle'\n", json!(name));
    let entries = names.map(entry).concat();
    folder.write(
        "tournament.toml",
        format!("name = '</title><b>'\npositions = 1\nrules.max_ticks = 1\n{entries}"),
    );
    folder.arena("run").ok();
    folder.arena("publish").ok();
    for (name, text) in texts(&folder, "site").iter().filter(|(name, _)| name.ends_with(".html")) {
        assert!(name.chars().all(|it| it.is_ascii_alphanumeric() || "/-.".contains(it)), "{name}");
        for markup in ["<script>alert", "</title><b>", "a\"b", "\u{202e}"] {
            assert!(!text.contains(markup), "{name} has {markup}");
        }
    }
    assert!(files_with(&folder, "&lt;script&gt;alert(1)").contains(&"index.html".to_owned()));
    assert_eq!((folder.files("site/bots").len(), folder.files("site/bouts").len()), (5, 10));
    folder.arena("verify site").ok();
}

#[test]
fn verify_finds_whatever_was_changed_on_a_site() {
    let folder = published();
    assert!(folder.arena("verify site --bots bots").ok().contains("seed is not revealed"));
    let (bytes, texts) = (folder.files("site"), texts(&folder, "site"));
    let first = |prefix: &str| texts.keys().find(|name| name.starts_with(prefix)).unwrap().as_str();
    for (name, old, new, expected) in [
        ("index.html", "polite", "rude", "index.html: it does not follow"),
        (first("bouts/"), "Position", "Place", "it does not follow"),
        ("assets/viewer.js", "(", "((", "viewer.js: it does not follow"),
        ("standings.json", "\"rank\":1", "\"rank\":2", "standings.json: it does not follow"),
        ("standings.csv", "polite", "rude", "standings.csv: it does not follow"),
        ("audit.json", "\"wins\":0", "\"wins\":9", "the standings do not follow"),
        ("audit.json", "\"reason\":\"wipeout\"", "\"reason\":\"score\"", "the verdict of bout"),
        ("audit.json", "\"positions\":2", "\"positions\":3", "do not fit together"),
        ("audit.json", "\"seed\":null", "\"seed\":\"guess\"", "it lacks the bout"),
        ("audit.json", "\"arena_site\":1", "\"arena_site\":3", "newer version"),
        ("audit.json", "}", "", "it is damaged"),
        (first("replays/"), "\"fuel\":", "\"fuel\":1", ".replay: it"),
    ] {
        assert!(texts[name].contains(old), "{name} lacks {old}");
        folder.write(&format!("site/{name}"), texts[name].replacen(old, new, 1));
        let found = problems(&folder, "site");
        assert!(found.contains(expected), "{name}: {found}");
        folder.write(&format!("site/{name}"), &bytes[name]);
    }
    fs::remove_file(folder.path("site/rules.html")).unwrap();
    assert!(problems(&folder, "site").contains("rules.html: it is missing"));
    fs::copy(folder.path("results/results.db"), folder.path("site/results.db")).unwrap();
    assert!(problems(&folder, "site").contains("remove one of the two"));
}

#[test]
fn a_site_verifies_after_a_checkout_on_windows_but_not_as_an_edition_that_was_never_released() {
    let folder = published();
    let texts = texts(&folder, "site");
    for name in ["audit.json", "games.csv", "assets/site.css", "index.html"] {
        folder.write(
            &format!("site/{name}"),
            format!("\u{feff}{}", texts[name].replace('\n', "\r\n")),
        );
    }
    folder.arena("verify site").ok();

    folder.write(
        "site/audit.json",
        texts["audit.json"].replace("\"edition\":\"", "\"edition\":\"old"),
    );
    folder.write("site/index.html", "another layout");
    assert!(problems(&folder, "site").contains("no release of arena"));
}

/// What an exported page gives its viewer.
fn sources(page: &str) -> Value {
    let attribute = page.split("data-viewer=\"").nth(1).unwrap().split('"').next().unwrap();
    serde_json::from_str(&attribute.replace("&quot;", "\"")).unwrap()
}

#[test]
fn an_export_has_notes_only_if_asked_and_only_its_own() {
    let folder = played("gossip=bots/gossip.wat polite=bots/polite.wat");
    let export = |arguments: &str| {
        folder.arena(&format!("replay view {arguments} --export out.html")).ok();
        sources(&fs::read_to_string(folder.path("out.html")).unwrap())
    };
    folder.arena("play bots/gossip.wat builtin:idle --replay a.replay").ok();
    assert!(export("a.replay")["notes"].is_null());
    assert!(export("a.replay --with-logs")["notes"].is_string());
    assert_eq!(export("a.replay")["names"], json!(["gossip", "idle"]));

    let quiet = "play builtin:idle builtin:idle --set rules.max_ticks=5 --replay";
    folder.arena(&format!("{quiet} b.replay")).ok();
    fs::copy(folder.path("a.notes"), folder.path("b.notes")).unwrap();
    assert!(export("b.replay --with-logs")["notes"].is_null());
    folder.arena(&format!("{quiet} a.replay")).ok();
    assert!(!folder.path("a.notes").exists());
    folder.write("c.notes", "by hand").arena(&format!("{quiet} c.replay")).fails(2, &["c.notes"]);

    let run = folder.arena("run --json").json();
    let id = list(&run["bouts"][0]["game_ids"])[1].as_str().unwrap();
    assert_eq!(
        export(&format!("results/replays/{id}.replay"))["names"],
        json!(["polite", "gossip"])
    );
    folder.arena("replay view a.replay --export b.replay").fails(2, &["not overwritten"]);
    folder.arena("replay view tournament.toml").fails(2, &["not an arena replay"]);
}

#[cfg(unix)]
#[test]
fn view_opens_a_private_page_with_the_logs() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    folder.write("gossip.wat", gossip()).write("tmp/.keep", "");
    for (browser, expected) in
        [("true", "Opening "), ("no-such-browser", "could be started. Open ")]
    {
        let mut command = folder.command("play gossip.wat builtin:idle --view");
        let output = command.env("BROWSER", browser).env("TMPDIR", folder.path("tmp")).output();
        let ran = crate::folder::Ran::from(output.unwrap());
        let path = ran.stderr.split_once(expected).unwrap().1.trim().to_owned();
        assert!(ran.ok().contains("gossip crashed at tick"));
        assert!(sources(&fs::read_to_string(&path).unwrap())["notes"].is_string());
        assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
    }
}
