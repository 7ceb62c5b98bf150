//! What a command does when nobody reads its output, or when that cannot be written.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::folder::{Folder, Ran, list};
use crate::wat;

/// The exit status, when the readers of both stdout and stderr have gone.
fn status_unread(folder: &Folder, arguments: &str) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    folder
        .command(arguments)
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .status()
        .unwrap()
        .code()
}

#[test]
fn the_exit_status_does_not_depend_on_who_reads_the_output() {
    let folder = Folder::new();
    folder
        .write("crash.wat", wat::module("", "unreachable"))
        .write("spin.wat", wat::module("", &wat::forever("")));
    folder.tournament("positions = 1\nrules.max_ticks = 5", "builtin:idle builtin:random");
    assert_eq!(status_unread(&folder, "run"), Some(0));
    assert_eq!(status_unread(&folder, "verify"), Some(0));

    folder.write("results/standings.csv", "forged");
    folder.tournament(
        "positions = 1\nlimits = { fuel_per_tick = 1e12, watchdog_seconds = 1 }",
        "builtin:idle spin.wat",
    );
    for command in ["verify", "check crash.wat", "run --out other"] {
        for flags in ["", "--json"] {
            assert_eq!(
                status_unread(&folder, &format!("{command} {flags}")),
                Some(1),
                "{command} {flags}"
            );
        }
    }
    assert_eq!(status_unread(&folder, "run missing.toml"), Some(2));
}

#[test]
fn an_account_is_made_only_if_its_token_is_handed_over() {
    let folder = Folder::new();
    folder.write(
        "class.csv",
        String::from_iter((0..1500).map(|it| format!("{it} {}\n", "x".repeat(55)))),
    );
    folder.arena("admin add-user ann").ok();
    let state = || {
        let database = rusqlite::Connection::open(folder.path("data/server.db")).unwrap();
        let dump = |table| {
            let mut rows = database.prepare(&format!("SELECT * FROM {table}")).unwrap();
            let columns = rows.column_count();
            let row = |row: &rusqlite::Row| {
                Ok(Vec::from_iter(
                    (0..columns).map(|it| row.get_unwrap::<_, rusqlite::types::Value>(it)),
                ))
            };
            rows.query_map([], row).unwrap().map(Result::unwrap).collect::<Vec<_>>()
        };
        (dump("users"), folder.arena("admin status --json").json())
    };
    let before = state();
    for task in
        ["import class.csv", "import class.csv --json", "add-user bob", "new-token ann", "invite"]
    {
        assert_eq!(status_unread(&folder, &format!("admin {task}")), Some(1), "{task}");
    }
    // A limit on file size fails writes as a full disk does. This one leaves room for the database.
    let mut import = folder
        .command_after("trap '' XFSZ; ulimit -f 200", "admin import class.csv --out tokens.csv");
    Ran::from(import.output().unwrap()).fails(1, &["tokens.csv", "nothing was changed"]);
    assert!(state() == before && !folder.path("tokens.csv").exists());

    folder.arena("admin import class.csv --out tokens.csv").ok();
    assert_eq!(
        fs::metadata(folder.path("tokens.csv")).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert_eq!(list(&folder.arena("admin users --json").json()["users"]).len(), 1501);
}
