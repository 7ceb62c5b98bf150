//! Which files make up a script.

use arena_host::read_script;
use proptest::prelude::*;
use serde_json::Value;

use crate::folder::{Folder, Ran};
use crate::wat;

fn folder() -> Folder {
    let folder = Folder::new();
    folder
        .stand_in(wat::polite())
        .write("mine/bot.py", "import helper\n")
        .write("mine/data/table.txt", "1\n");
    folder
}

#[track_caller]
fn hash(folder: &Folder, bot: &str) -> Value {
    folder.arena(&format!("check {bot} --json")).json()["module"]["blake3"].clone()
}

#[track_caller]
fn assert_refused(folder: &Folder, bot: &str, words: &str) {
    let ran = folder.arena(&format!("check {bot}"));
    assert!(ran.status == Some(1) && ran.stdout.contains(words), "{}{}", ran.stdout, ran.stderr);
    folder.arena(&format!("play builtin:idle {bot}")).fails(2, &[words]);
}

#[test]
fn a_folder_has_a_hash_that_no_release_and_no_litter_changes() {
    let folder = folder();
    folder.write(&format!("mine/{}.py", "long".repeat(30)), "");
    let clean = hash(&folder, "mine");
    assert_eq!(clean, "d64885e386bcfec83f2fe5c9012d33789dfdaa2ada206ee4ee205d45607e5a38");
    for litter in [
        ".env",
        ".git/HEAD",
        "data/.DS_Store",
        "__pycache__/helper.pyc",
        "bot.wasm",
        "bot.py~",
        "last.replay",
        "last.notes",
        "fuel.svg",
        "fuel.folded",
        "tournament.toml",
        "results/results.db",
        "venv/pyvenv.cfg",
        "venv/lib/six.py",
        "conda/conda-meta/history",
    ] {
        folder.write(&format!("mine/{litter}"), "litter");
    }
    assert_eq!(hash(&folder, "mine/"), clean);
    folder.write("packed.tar", read_script(&folder.path("mine"), 1).unwrap());
    assert_eq!(hash(&folder, "packed.tar"), clean);
    assert_ne!(hash(folder.write("mine/data/table.txt", "2\n"), "mine"), clean);
}

#[test]
fn a_lone_file_is_the_same_bot_under_any_name_and_in_a_folder() {
    let folder = folder();
    folder.write("alone/bot.py", "pass").write("OTHER.PY", "pass");
    let expected = blake3::hash(b"pass").to_string();
    for bot in ["alone", "alone/bot.py", "OTHER.PY"] {
        assert_eq!(hash(&folder, bot), expected);
    }
    let mut command = folder.command("play . builtin:idle --set rules.max_ticks=1 --json");
    let game = Ran::from(command.current_dir(folder.path("alone")).output().unwrap()).json();
    assert_eq!(game["seats"][0]["name"], "alone");
}

#[test]
fn a_folder_has_limits() {
    let folder = folder();
    folder.write("mine/weights.bin", vec![0; 1 << 20]);
    assert_refused(
        &folder,
        "mine --set limits.module_mb=1",
        "its weights.bin takes the script over the limit, module_mb, of 1 MiB",
    );
    (0..997).for_each(|index| _ = folder.write(&format!("mine/many/{index}"), ""));
    hash(&folder, "mine");
    assert_refused(folder.write("mine/more", ""), "mine", "more than 1000 files");
    folder
        .write("other/main.py", "")
        .arena("check other")
        .fails(2, &["a folder that holds bot.py"]);
    folder.arena("play mine builtin:imp --game corewar").fails(2, &["corewar takes .red files"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_folder() {
    let (folder, copied) = (folder(), folder());
    let link =
        |target: &str, name: &str| std::os::unix::fs::symlink(target, folder.path(name)).unwrap();
    link("data/table.txt", "mine/same.txt");
    link("nowhere", "mine/.#bot.py");
    assert_eq!(hash(&folder, "mine"), hash(copied.write("mine/same.txt", "1\n"), "mine"));
    folder.write("secret/key", "hush");
    for (target, words) in [
        ("../secret/key", "its odd is a link out of the folder"),
        ("../secret", "its odd is a link out of the folder"),
        (".", "its odd cannot be read: it is a loop of links"),
        ("nowhere", "its odd cannot be read"),
    ] {
        link(target, "mine/odd");
        assert_refused(&folder, "mine", words);
        std::fs::remove_file(folder.path("mine/odd")).unwrap();
    }
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path("mine/odd"))
            .status()
            .unwrap()
            .success()
    );
    assert_refused(&folder, "mine", "its odd is not a plain file");
}

#[test]
fn an_archive_holds_only_plain_files_of_its_own() {
    let folder = folder();
    let archive = |name: &str, kind| {
        let (mut archive, mut header) = (tar::Builder::new(Vec::new()), tar::Header::new_ustar());
        header.as_mut_bytes()[..name.len()].copy_from_slice(name.as_bytes());
        header.set_entry_type(kind);
        header.set_size(4);
        header.set_cksum();
        archive.append(&header, &b"pass"[..]).unwrap();
        archive.into_inner().unwrap()
    };
    let sound = archive("./bot.py", tar::EntryType::Regular);
    hash(folder.write("bot.tar", &sound), "bot.tar");
    for (bytes, words) in [
        (archive("../bot.py", tar::EntryType::Regular), "leads out of the archive"),
        (archive("bot.py", tar::EntryType::Symlink), "is not a plain file"),
        (archive("mine/bot.py", tar::EntryType::Regular), "no bot.py at the top"),
        (b"\x1f\x8b\0".to_vec(), "not a plain tar archive"),
        (sound[..514].to_vec(), "is cut short"),
    ] {
        assert_refused(folder.write("bot.tar", bytes), "bot.tar", words);
    }
}

#[test]
fn a_damaged_archive_is_admitted_or_refused_and_never_blamed_on_the_host() {
    let folder = folder();
    let sound = read_script(&folder.path("mine"), 1).unwrap();
    let config = ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(40)
    };
    proptest!(config, |(at in 0..1536usize, byte: u8, length in 300..=sound.len())| {
        let mut bytes = sound.clone();
        bytes[at] = byte;
        let ran = folder.write("bot.tar", &bytes[..length]).arena("play bot.tar builtin:idle --set rules.max_ticks=1");
        prop_assert!(matches!(ran.status, Some(0 | 2)), "{}", ran.stderr);
    });
}
