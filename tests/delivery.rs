//! `delivery` through the binary: its files, its bots and the contest's clients.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::folder::{Folder, Ran, list, test_data};

const MAP: &str = "..~..\n.#.#.\n...@.\n";
const PACKAGES: &str =
    "[((4,1),[Mk {uid=7, dest=(1,3), weight=30},\n Mk {uid=8, dest=(5,3), weight=40}])]";
const LOADED: &str = "--game delivery --set rules.map=a.map --set rules.packages=a.packs --json";

fn with_files() -> Folder {
    let folder = Folder::new();
    folder.write("a.map", MAP).write("a.packs", PACKAGES);
    folder
}

#[test]
fn files_read_the_same_however_they_were_saved_and_a_replay_needs_none() {
    let folder = with_files();
    let game =
        folder.arena(&format!("play builtin:quicksilver {LOADED} --replay clean.replay")).json();
    assert_eq!(game["seats"][0]["score"], 70.0);
    let utf16: Vec<u8> =
        format!("\u{feff}{PACKAGES}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    folder
        .write("a.map", format!("\u{feff}{}\r\n\r\n", MAP.replace('\n', " \r\n")))
        .write("a.packs", utf16);
    folder.arena(&format!("play builtin:quicksilver {LOADED} --replay saved.replay")).ok();
    let files = folder.files(".");
    assert!(files["clean.replay"] == files["saved.replay"]);

    folder
        .write("a.map", "...\n..\n")
        .arena(&format!("play builtin:courier {LOADED}"))
        .fails(2, &["a.map: line 2"]);
    folder
        .write("a.map", "...\n".repeat(1 << 20))
        .arena(&format!("play builtin:courier {LOADED}"))
        .fails(2, &["a.map", "limit"]);
    folder.write("a.map", "@.").arena("play builtin:courier builtin:courier builtin:courier --game delivery --set rules.map=a.map").fails(2, &["1 to 2 seats"]);
    std::fs::remove_file(folder.path("a.map")).unwrap();
    assert_eq!(
        folder.arena("replay verify clean.replay --json").json()["game"]["checksum"],
        game["checksum"]
    );
}

#[test]
fn a_round_robin_of_three_seats_is_rated_published_and_verified() {
    let folder = Folder::new();
    let bots = "bots = [{ name = 'q', source = 'builtin:quicksilver' }, { name = 'a', source = 'builtin:courier' }, \
                { name = 'b', source = 'builtin:courier' }, { name = 'idle', source = 'idle.wat' }]";
    let settings = "game = 'delivery'\nseats = 3\npositions = 1\nrules = { map = 'maps\\a.map', max_ticks = 300, package_count = 30 }";
    folder
        .write("cup/t.toml", format!("{settings}\n{bots}"))
        .write("cup/idle.wat", crate::wat::polite());
    let run = folder
        .write("cup/maps/a.map", ".........\n..@...~..\n.........\n......@..")
        .arena("run cup/t.toml --json")
        .json();
    assert!(
        list(&run["bouts"]).len() == 4
            && list(&run["standings"])
                .iter()
                .all(|it| it["games"] == 9 && it["rating"].is_object())
    );
    assert_eq!(run["standings"][3]["name"], "idle");
    folder.arena("publish").ok();
    folder.arena("verify site").ok();

    folder.write("cup/t.toml", "game = 'delivery'\n[[bots]]\nname = 'old'\nsource = 'icfp:0'");
    folder.arena("run cup/t.toml").fails(2, &["outside the sandbox", "--allow-exec"]);
    folder.arena("serve cup/t.toml --listen 127.0.0.1:0").fails(2, &["outside the sandbox"]);
    folder.arena("play icfp:0 builtin:idle").fails(2, &["cannot play orts"]);
}

/// A client of the contest's, which knows only the wire.
struct Client {
    host: Child,
    stream: BufReader<TcpStream>,
    /// Kept open, since the host logs to it.
    log: BufReader<std::process::ChildStderr>,
}

impl Client {
    fn connect(folder: &Folder, arguments: &str) -> Self {
        let mut host = folder
            .command(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut log, mut line) = (BufReader::new(host.stderr.take().unwrap()), String::new());
        log.read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("waiting for a client on ").unwrap();
        assert!(address.starts_with("127.0.0.1:"));
        Self { stream: BufReader::new(TcpStream::connect(address).unwrap()), host, log }
    }

    fn say(&mut self, line: &str) {
        self.stream.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// `None` once the server has closed the connection.
    fn hear(&mut self) -> Option<String> {
        self.stream.by_ref().lines().next().map(Result::unwrap)
    }

    fn finish(self) -> (Value, String) {
        drop(self.stream);
        let log = std::io::read_to_string(self.log).unwrap();
        (Ran::from(self.host.wait_with_output().unwrap()).json(), log)
    }
}

type Point = (i32, i32);
const STEPS: [(&str, Point); 4] = [("N", (0, 1)), ("E", (1, 0)), ("S", (0, -1)), ("W", (-1, 0))];

fn numbers(line: &str) -> Vec<i32> {
    line.split_whitespace().map(|it| it.parse().unwrap()).collect()
}

fn first_step(tiles: &BTreeMap<Point, char>, from: Point, goal: Point) -> &'static str {
    let (mut seen, mut queue) = (vec![goal], VecDeque::from([goal]));
    loop {
        let at = queue.pop_front().unwrap();
        for (name, (dx, dy)) in STEPS {
            let before = (at.0 - dx, at.1 - dy);
            if before == from {
                return name;
            } else if matches!(tiles.get(&before), Some('.' | '@')) && !seen.contains(&before) {
                seen.push(before);
                queue.push_back(before);
            }
        }
    }
}

#[test]
fn a_client_written_from_the_wire_table_plays_a_whole_game() {
    let folder = with_files();
    let mut client = Client::connect(&folder, &format!("play icfp:0 {LOADED}"));
    client.say("Player");
    assert_eq!(client.hear().unwrap(), "5 3");
    let mut tiles = BTreeMap::new();
    for y in 1..=3 {
        tiles.extend(client.hear().unwrap().chars().zip(1..).map(|(tile, x)| ((x, y), tile)));
    }
    assert_eq!([client.hear().unwrap(), client.hear().unwrap()], ["1 50 10000", "#1 X 1 Y 1"]);

    let base = *tiles.iter().find(|it| *it.1 == '@').unwrap().0;
    let (mut at, mut cargo, mut updates) = ((1, 1), None, Vec::new());
    while let Some(here) = client.hear() {
        client.say(&match (cargo, &numbers(&here)[..]) {
            (Some((id, goal)), _) if goal == at => {
                format!("-1 Drop {} \r", cargo.take().map_or(id, |it| it.0))
            }
            (Some((_, goal)), _) => format!("2 Move {}", first_step(&tiles, at, goal)),
            (None, &[id, x, y, _, ..]) => format!("1 Pick {} ", cargo.insert((id, (x, y))).0),
            (None, _) => format!("1 Move {}", first_step(&tiles, at, base)),
        });
        let update = client.hear().unwrap();
        for (_, (dx, dy)) in
            STEPS.iter().filter(|(name, _)| update.split(' ').any(|it| it == *name))
        {
            at = (at.0 + dx, at.1 + dy);
        }
        updates.push(update);
    }
    assert_eq!(updates[2..4], ["#1 E", "#1 P 7"]);
    assert_eq!(updates.last().unwrap(), "#1 D 8");
    let (game, _) = client.finish();
    assert_eq!((&game["seats"][0]["score"], &game["ticks"]), (&70.0.into(), &updates.len().into()));
}

#[test]
fn a_client_that_hangs_up_or_sends_nonsense_kills_only_its_own_robot() {
    let folder = with_files();
    for (lines, cause) in [
        ("", "began with"),
        ("Player", "hung up"),
        ("Player\n1 Move N E", "no command"),
        (&format!("Player\n{}", "1".repeat(200_000)), "over 128 KiB"),
    ] {
        let mut client =
            Client::connect(&folder, &format!("play icfp:0 builtin:courier {LOADED} --log"));
        client.say(lines);
        client.stream.get_ref().shutdown(std::net::Shutdown::Write).unwrap();
        let _ = std::io::copy(&mut client.stream, &mut std::io::sink());
        let (game, log) = client.finish();
        assert!(log.contains(cause), "{log}");
        assert_eq!([0, 1].map(|it| game["seats"][it]["score"].clone()), [0.0, 70.0]);
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn quicksilver_has_the_best_mean_rank_against_three_couriers() {
    let bots = "builtin:quicksilver a=builtin:courier b=builtin:courier c=builtin:courier";
    let run = Folder::new()
        .tournament("game = 'delivery'\nseats = 4\npositions = 200\nseed = 2002", bots)
        .arena("run --json")
        .json();
    let (mut ranks, games) =
        (BTreeMap::new(), list(&run["bouts"]).iter().flat_map(|it| list(&it["games"])));
    for seat in games.flat_map(|it| list(&it["seats"])) {
        *ranks.entry(seat["name"].as_str().unwrap()).or_insert(0.0) +=
            seat["rank"].as_f64().unwrap() / 800.0;
    }
    println!("mean ranks: {ranks:.2?}");
    assert!(["a", "b", "c"].iter().all(|it| ranks["quicksilver"] < ranks[it]));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_largest_board_plays_within_the_default_limits() {
    for bases in [1, 100] {
        let settings = format!(
            "--set rules.width=1000 --set rules.height=1000 --set rules.package_count=10000 --set rules.bases={bases}"
        );
        let game = Folder::new()
            .arena(&format!(
                "play {} --game delivery {settings} --json",
                "builtin:quicksilver ".repeat(8)
            ))
            .json();
        for seat in list(&game["seats"]) {
            println!("{bases} bases: {seat}");
            assert!(
                seat["fault"].is_null()
                    && seat["score"].as_f64() > Some(0.0)
                    && seat["missed_ticks"].as_u64().unwrap() < 100
            );
        }
    }
}

#[test]
#[ignore = "needs the public data; .ci/run runs it"]
fn public_data_quicksilver_delivers_everything_on_the_contests_maps() {
    let folder = Folder::new();
    let play = |map: &str, packages: &str| {
        let setting =
            |key, file| format!("rules.{key}={}", test_data().join("icfp").join(file).display());
        let mut command = folder.command("play builtin:quicksilver --game delivery --json");
        Ran::from(
            command
                .args(["--set", &setting("map", map), "--set", &setting("packages", packages)])
                .output()
                .unwrap(),
        )
    };
    for (map, packages, weight) in [
        ("cross.map", "cross.packs", 440.0),
        ("water-cross.map", "cross.packs", 440.0),
        ("board4.map", "board4.packs", 820.0),
    ] {
        let game = play(map, packages).json();
        println!("{map}: {} turns", game["ticks"]);
        assert_eq!(game["seats"][0]["score"], weight);
    }
    play("malformed.map", "cross.packs").fails(2, &["malformed.map: line 23"]);
    play("board4.map", "malformed.packs").fails(2, &["malformed.packs: line "]);
}
