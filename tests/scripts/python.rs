//! What a script can do in the real interpreter. The first of these tests to run builds it.

use serde_json::Value;

use crate::folder::{Folder, Ran, list};

const LOOP: &str = "\nimport sys\nfor line in sys.stdin:\n    print('{}', flush=True)\n";
const SHORT: &str = "builtin:idle --set rules.max_ticks=3";

#[track_caller]
fn seat(folder: &Folder, bot: &str) -> Value {
    folder.arena(&format!("play {bot} {SHORT} --json")).json()["seats"][0].clone()
}

/// The script's assertions hold.
#[track_caller]
fn assert_plays(folder: &Folder, bot: &str) {
    let fault = &seat(folder, bot)["fault"];
    assert!(fault.is_null(), "{}", fault["message"].as_str().unwrap());
}

#[track_caller]
fn fault(folder: &Folder, bot: &str) -> String {
    seat(folder, bot)["fault"]["message"].as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs componentize-py"]
fn the_starter_plays_as_it_does_natively_with_its_own_kit_or_without() {
    let folder = Folder::new();
    folder.arena("new mine --lang python").ok();
    let play = |bot: &str| {
        let mut command = folder.command("play --json --set rules.max_ticks=600");
        Ran::from(command.args([bot, "builtin:random"]).output().unwrap()).json()
    };
    let (file, unchanged) = (play("mine/bot.py"), play("mine"));
    assert_eq!(play("mine"), unchanged);
    let host = std::fs::read_to_string(folder.path("mine/arena/host.py")).unwrap();
    folder.write(
        "mine/arena/host.py",
        host + "\nprint('changed', fuel_left() > 0, file=sys.stderr)\n",
    );
    assert!(folder.arena(&format!("play mine {SHORT} --log")).stderr.contains("changed True"));
    let changed = play("mine");
    for game in [&unchanged, &changed, &play("exec:python3 mine/bot.py")] {
        assert_eq!(game["checksum"], file["checksum"]);
    }
    let start = |game: &Value| game["seats"][0]["fuel"]["start"].as_u64().unwrap();
    assert!(2 * start(&unchanged) < start(&changed), "an unchanged kit is already loaded");
}

#[test]
#[ignore = "needs componentize-py"]
fn the_standard_library_works_and_the_scripts_own_modules_come_first() {
    let script = r#"
import importlib, sys
for name in "asyncio ast calendar configparser gzip ipaddress secrets shlex sqlite3 tomllib unittest.mock uuid xml.etree.ElementTree zipfile".split():
    importlib.import_module(name)
for codec in "cp1252 cp437 utf-16 utf-32 utf-8-sig iso8859_15 shift_jis idna".split():
    assert "abc".encode(codec).decode(codec) == "abc"
import collections, datetime, decimal, hashlib, importlib.util, sqlite3
assert collections.Counter("aab").most_common(1) == [("a", 2)]
assert datetime.datetime.strptime("2001-02-03", "%Y-%m-%d").day == 3
assert hashlib.sha256(b"").hexdigest()[:4] == "e3b0" and decimal.Decimal("0.1") * 3 == decimal.Decimal("0.3")
assert sqlite3.connect(":memory:").execute("select 1 + 1").fetchone() == (2,)
assert importlib.util.find_spec("numpy") is None
import html, interpreter.own, queue, plans.rush
assert queue.OWN and html.escape("<") == "&lt;" and plans.rush.NAME == "plans.rush"
assert (__name__, sys.argv) == ("__main__", ["bot.py"])
"#;
    let folder = Folder::new();
    folder.write("bot.py", format!("{script}{LOOP}")).write("queue.py", "OWN = True");
    folder.write("sys.py", "").write("interpreter/own.py", "");
    assert_plays(folder.write("html/page.txt", "").write("plans/rush.py", "NAME = __name__"), ".");
}

#[test]
#[ignore = "needs componentize-py"]
fn a_script_reads_its_own_files_and_nothing_else_and_changes_nothing() {
    let script = r#"
import builtins, errno, glob, json, os, pathlib
assert json.load(open("data/weights.json")) == [1, 2]
assert (pathlib.Path(__file__).parent / "data/../data/weights.json").read_text() == "[1, 2]"
assert os.listdir("data") == ["big.bin", "weights.json"] and glob.glob("*/*.json") == ["data/weights.json"]
with open("data/big.bin", "rb") as file:
    assert file.read() == bytes(range(250)) * 1000 and os.path.getsize(file.name) == 250_000
    file.seek(-2, os.SEEK_END)
    assert file.read(9) == bytes([248, 249]) and file.read() == b""
assert os.path.isdir("data") and not os.path.samefile("bot.py", "data/big.bin")
def fails(code, action, *arguments):
    try:
        action(*arguments)
    except OSError as error:
        assert code in (None, error.errno), error
    else:
        assert False, arguments
for path in ["../secret.txt", "/etc/passwd", ".env", "/python/os.py", "/proc/self/environ", SECRET]:
    fails(errno.ENOENT, open, path)
for mode in ["w", "a", "x", "r+"]:
    fails(errno.EROFS, open, "data/weights.json", mode)
for action in [os.remove, os.mkdir, os.rmdir, os.utime]:
    fails(None, action, "data/weights.json")
fails(errno.EROFS, os.rename, "bot.py", "other.py")
fails(errno.EISDIR, open, "data")
fails(errno.ENOTDIR, open, "bot.py/x")
assert not os.environ and not hasattr(builtins, "earlier")
builtins.earlier = True
"#;
    let folder = Folder::new();
    let secret = format!("SECRET = {:?}", folder.write("secret.txt", "hush").path("secret.txt"));
    folder.write("mine/bot.py", format!("{secret}{script}{LOOP}")).write("mine/.env", "hush");
    folder.write("mine/data/weights.json", "[1, 2]");
    folder.write("mine/data/big.bin", Vec::from_iter((0..250).cycle().take(250_000)));
    assert_plays(&folder, "mine");
    let run = folder
        .tournament("positions = 2\nrules.max_ticks = 3", "mine builtin:idle")
        .arena("run -j 1 --json")
        .json();
    assert!(list(&run["standings"]).iter().all(|it| it["faults"] == 0));

    // Past the limit on handles, the failure is the script's and not the host's.
    folder.write("hoard.py", "import os\nwhile True:\n    os.open('bot.py', os.O_RDONLY)");
    assert_eq!(seat(&folder, "hoard.py")["fault"]["tick"], 0);
}

#[test]
#[ignore = "needs componentize-py"]
fn mistakes_are_shown_with_their_files_and_lines() {
    let folder = Folder::new();
    folder.write("mine.py", "x = 1\nif x\n    pass\n");
    folder
        .arena(&format!("play mine.py {SHORT}"))
        .fails(2, &["mine.py, line 2: SyntaxError: expected ':'", "if x"]);
    folder
        .write("mine/bot.py", "import plans.rush\nplans.rush.go()")
        .write("mine/plans/rush.py", "\n\nreturn\n");
    let check = folder.arena("check mine");
    assert!(check.status == Some(1) && check.stdout.contains("plans/rush.py, line 3: SyntaxError"));
    for (source, words) in [
        (b"\xff\xfex\0=\0y\0".to_vec(), "line 1: Python cannot read UTF-16"),
        (b"\nname = 'Andr\xe9'\n".to_vec(), "line 2: SyntaxError"),
        (b"# coding: klingon\n".to_vec(), "unknown encoding"),
        ("-".repeat(100_000).into_bytes(), "mine.py"),
    ] {
        folder.write("mine.py", source).arena(&format!("play mine.py {SHORT}")).fails(2, &[words]);
    }

    let deep = folder.write("mine/plans/rush.py", "1+".repeat(20_000) + "1").arena("check mine");
    assert!(deep.status == Some(1) && deep.stdout.contains("plans/rush.py"), "{}", deep.stdout);

    let traceback =
        fault(folder.write("mine/plans/rush.py", "def go():\n    return 1 // 0\n"), "mine");
    for words in
        ["File \"bot.py\", line 2", "File \"plans/rush.py\", line 2, in go", "return 1 // 0"]
    {
        assert!(traceback.contains(words), "{traceback}");
    }
    assert!(fault(&folder, "mine/bot.py").contains("give arena their folder"));
    assert!(
        fault(folder.write("mine.py", "import numpy as np"), "mine.py")
            .contains("numpy is made of native code")
    );
    let caught = format!("try:\n    import numpy\nexcept ImportError:\n    pass{LOOP}");
    assert_plays(folder.write("mine.py", caught), "mine.py");
}

#[test]
#[ignore = "needs componentize-py"]
fn a_long_answer_arrives_whole_from_a_script_and_from_its_build() {
    let folder = Folder::new();
    folder.arena("new . --lang python").ok();
    let answer = r#"print('{"actions": [', " " * 100_000, "0]}")"#;
    folder
        .write("bot.py", format!("import sys\nfor line in sys.stdin:\n    {answer}"))
        .arena("build")
        .ok();
    for bot in [".", "bot.wasm"] {
        assert_eq!(seat(&folder, bot)["rejected_actions"], 4);
    }
}

#[test]
#[ignore = "needs componentize-py"]
fn source_is_read_as_python_reads_it() {
    let (folder, text) = (Folder::new(), format!("assert '''é\n''' == '\\xe9\\n'{LOOP}"));
    let latin_1 = format!("# -*- coding: latin-1 -*-\n{text}").chars().map(|it| it as u8).collect();
    for source in
        [text.replace('\n', "\r\n").into_bytes(), format!("\u{feff}{text}").into_bytes(), latin_1]
    {
        assert_plays(folder.write("mine.py", source), "mine.py");
    }
}

#[test]
#[ignore = "needs componentize-py"]
fn randomness_follows_the_game_and_a_search_stops_in_time() {
    let folder = Folder::new();
    let script = "import random, sys, time\nprint(random.random(), random.Random().random(), time.process_time() < 0.1, file=sys.stderr)";
    folder.write("mine.py", format!("{script}{LOOP}"));
    let log = |seed| {
        let stderr = folder.arena(&format!("play mine.py {SHORT} --log --seed {seed}")).stderr;
        stderr
            .lines()
            .find(|it| it.contains("True"))
            .unwrap()
            .split_whitespace()
            .rev()
            .skip(1)
            .take(2)
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let [first, other] = [1, 2].map(log);
    assert!(first == log(1) && first.iter().all(|it| !other.contains(it)));

    folder.write("mine.py", arena_test_bots::searchers::source("python"));
    let seat = seat(&folder, "mine.py,spare=1000000");
    assert!(seat["missed_ticks"] == 0 && seat["fuel"]["p50"].as_u64() > Some(19_000_000), "{seat}");
}
