//! Results, hills and server data outlive a rebuild of the built-in bots that played in them.

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, list, repository};
use crate::serving::server::{SHORT, Server, all_played};
use crate::wat;

const HILL: &str = "format = 'dynahill'\n";

/// Makes the folder `dir` what a release would have left whose `builtin:idle` was `module`.
fn keep(folder: &Folder, dir: &str, module: &[u8]) {
    folder.write(&format!("{dir}/builtin/{}-idle.wasm", blake3::hash(module)), module);
}

/// Plays `module` under the name `idle`, and then enters `builtin:idle` in its place.
fn played_by(module: &[u8], settings: &str) -> (Folder, Value) {
    let folder = Folder::new();
    folder.write("then.wasm", module).tournament(settings, "idle=then.wasm builtin:random");
    let run = folder.arena("run --json").json();
    fs::remove_file(folder.path("then.wasm")).unwrap();
    folder.write("none/empty", "").tournament(settings, "builtin:idle builtin:random");
    (folder, run)
}

fn first_release() -> Vec<u8> {
    fs::read(repository().join("crates/host/builtin/0.1.0/orts/idle.wasm")).unwrap()
}

#[test]
fn the_first_releases_bots_are_all_still_there() {
    let builds: Vec<String> =
        arena_host::games().iter().flat_map(|game| game.all_builds().map(|it| it.hash())).collect();
    let released = "c61631c6ba83 ef659f82b623 9bedc625c8de f2782e337a3b 00800400f0a8 ce548237113d \
        ddfaf25d3066 cc462e6acdf2 ae4fb71c6d7d 1ed893c672bc 73e0d0e9b877 5bd45cc8b3d6 \
        c9061c5de24f 45ef93177df1 bc0fa239e55a 73a490e934f6 764ade24aff7";
    for hash in released.split_whitespace() {
        assert!(builds.iter().any(|it| it.starts_with(hash)), "{hash}");
    }
}

#[test]
fn a_results_folder_and_its_site_keep_the_built_in_bots_that_played() {
    let folder = Folder::new();
    folder.tournament(SHORT, "builtin:idle builtin:random").arena("run").ok();
    folder.arena("publish").ok();
    let module = fs::read(repository().join("crates/host/builtin/orts/idle.wasm")).unwrap();
    let name = format!("{}-idle.wasm", blake3::hash(&module));
    assert!(
        folder.files("results/builtin")[&name] == module
            && folder.files("site/builtin")[&name] == module
    );

    let ran = folder.write(&format!("site/builtin/{name}"), "forged").arena("verify site");
    assert!(ran.status == Some(1) && ran.stdout.contains("it has been changed"));
}

#[test]
fn a_hill_goes_on_with_the_build_that_entered_it() {
    for (module, is_kept) in [(first_release(), false), (wat::polite().into_bytes(), true)] {
        let (folder, _) = played_by(&module, &format!("{HILL}{SHORT}"));
        if is_kept {
            folder.arena("run").fails(2, &["idle is on the hill, and its source has changed"]);
            keep(&folder, "results", &module);
        }
        folder.arena("verify --bots none").ok();
        assert_eq!(folder.arena("run --json").json()["run"], 2);
        folder.arena("publish").ok();
        folder.arena("verify site --bots none").ok();
        assert!(folder.files("results/builtin").values().any(|it| *it == module));
    }
}

#[test]
fn a_round_robin_is_not_played_again_and_says_which_build_plays() {
    let module = wat::polite().into_bytes();
    let (folder, before) = played_by(&module, SHORT);
    keep(&folder, "results", &module);
    let again = folder.arena("run --json");
    assert!(again.stderr.contains("goes on as the build that has played here"));
    assert_eq!(again.json(), before);
    let replay = &crate::folder::replays_of(&list(&before["bouts"])[0])[0];
    folder.arena(&format!("replay rerun results/{replay} builtin:idle")).ok();

    folder.tournament(SHORT, "idle=builtin:rush builtin:random");
    assert_eq!(
        folder.arena("run --dry-run --json").json()["missing"][0]["reason"],
        "idle has changed"
    );
}

#[test]
fn a_house_bot_keeps_its_version_and_its_final_can_be_played_again() {
    let folder = Folder::new();
    folder.write("then.wasm", first_release()).tournament(SHORT, "idle=then.wasm builtin:random");
    let mut server = Server::in_folder(folder, "");
    let versions = |server: &Server| {
        let mut versions = Vec::from_iter(
            server.standings("", all_played(2)).iter().map(|it| it["submission"].as_u64()),
        );
        versions.sort();
        versions
    };
    let before = versions(&server);
    server.folder.write("none/empty", "").tournament(SHORT, "builtin:idle builtin:random");
    server.restart("");
    assert_eq!(versions(&server), before);
    server.admin("deadline now").ok();
    server.admin("final").ok();
    assert!(server.folder.files("data/final/builtin").values().any(|it| *it == first_release()));
    server.folder.arena("verify data/final --bots none").ok();
}
