//! `play --log`, and `exec:` seats.

use crate::folder::Folder;
use crate::wat::{module, polite, repeat};

#[test]
fn log_shows_lines_rejections_warnings_and_missed_ticks_by_tick() {
    let text = r#"(data (i32.const 4096) "hi \1b[31m\n" "debug\n{\"actions\":[{\"do\":\"stop\",\"id\":99}]}\n")"#;
    let writes = "(call $write (i32.const 2) (i32.const 4096) (i32.const 9)) (call $write (i32.const 1) (i32.const 4105) (i32.const 42))";
    let folder = Folder::new();
    folder.write("noisy.wat", module(text, &format!("{} {writes}", repeat(30_000, ""))));
    folder.write("polite.wat", polite());
    let play = |flag: &str| {
        folder.arena(&format!("play noisy.wat polite.wat --set rules.max_ticks=2 --set limits.fuel_per_tick=1e5 {flag}"))
    };
    let logged = play("--log --json").stderr;
    insta::assert_snapshot!(logged);
    assert_eq!((play("--log=0").stderr, play("--log=1").stderr), (logged, String::new()));
    assert!(play("").ok().contains("Add --log"));
    play("--log=2").fails(2, &["the seats are 0 to 1"]);
}

#[test]
fn a_file_may_name_a_command_only_with_allow_exec() {
    let folder = Folder::new();
    folder
        .tournament("", "a=exec:true builtin:idle")
        .arena("run")
        .fails(2, &["tournament.toml:4: exec:true", "--allow-exec"]);
}

#[cfg(unix)]
mod native {
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use crate::folder::{Folder, Ran};

    const POLITE: &str = "while read -r line; do echo '{}'; done";
    /// Starts a grandchild that ignores its stdin and polite signals.
    const STUBBORN: &str = "trap '' INT TERM HUP; sleep 600 & echo $! > pid.tmp; mv pid.tmp pid;";

    fn play(folder: &Folder, script: &str) -> Command {
        let mut command = folder.command("play --json --set rules.max_ticks=20");
        command.arg(format!("exec:{script}")).arg("builtin:idle");
        command
    }

    #[test]
    fn a_line_that_is_logged_before_an_answer_has_that_answers_tick() {
        let folder = Folder::new();
        let mut command = folder.command("play --log=0 --set rules.max_ticks=500");
        let script = "exec:read -r setup; echo '{}'; n=0; while read -r line; do echo \"at $n.\" >&2; echo '{}'; n=$((n+1)); done";
        let log = Ran::from(command.args([script, "builtin:idle"]).output().unwrap()).stderr;
        let numbers = |line: &str| {
            Vec::from_iter(line.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<u32>))
        };
        let lines =
            Vec::from_iter(log.lines().filter(|it| it.ends_with('.')).map(numbers).take(500));
        assert!(lines.len() == 500 && lines.iter().all(|it| it.first() == it.last()), "{log}");
    }

    fn eventually(condition: impl Fn() -> bool) -> bool {
        let began = Instant::now();
        while !condition() && began.elapsed() < Duration::from_secs(30) {
            std::thread::sleep(Duration::from_millis(10));
        }
        condition()
    }

    fn grandchild_is_gone(folder: &Folder) -> bool {
        let pid = std::fs::read_to_string(folder.path("pid")).unwrap();
        // A zombie has ended, though nobody has collected it.
        let is_zombie = std::fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
            .is_ok_and(|stat| stat.contains(") Z"));
        is_zombie
            || !Command::new("sh")
                .args(["-c", &format!("kill -0 {pid}")])
                .output()
                .unwrap()
                .status
                .success()
    }

    #[test]
    fn a_command_plays_and_its_failure_is_a_fault() {
        let folder = Folder::new();
        let seat =
            |script| Ran::from(play(&folder, script).output().unwrap()).json()["seats"][0].clone();
        assert!(seat(POLITE)["fault"].is_null());
        let fault = &seat("read -r line; echo sorry >&2; exit 3")["fault"];
        assert_eq!(
            (&fault["kind"], &fault["message"]),
            (
                &"exit".into(),
                &"exited with status 3 before the game ended\nits log ends:\n  sorry".into()
            )
        );
        assert_eq!(seat("kill -SEGV $$")["fault"]["kind"], "trap");
        assert_eq!(seat("yes")["fault"]["kind"], "protocol");

        folder.write("cup/bot.sh", POLITE).write("cup/cup.toml", "rules.max_ticks = 5\nbots = [{ name = 'a', source = 'exec:sh bot.sh' }, { name = 'b', source = 'builtin:idle' }]");
        assert_eq!(
            folder.arena("run cup/cup.toml --allow-exec --json").json()["standings"][0]["ties"],
            4
        );
    }

    #[test]
    fn the_child_ends_with_the_game() {
        let folder = Folder::new();
        Ran::from(play(&folder, &format!("{STUBBORN} {POLITE}; wait")).output().unwrap()).ok();
        assert!(eventually(|| grandchild_is_gone(&folder)));
    }

    #[test]
    fn the_child_ends_on_ctrl_c() {
        let folder = Folder::new();
        let mut arena =
            play(&folder, &format!("{STUBBORN} wait")).stdout(Stdio::null()).spawn().unwrap();
        assert!(eventually(|| folder.path("pid").exists()));
        Command::new("sh").args(["-c", &format!("kill -INT {}", arena.id())]).status().unwrap();
        assert_eq!(arena.wait().unwrap().code(), Some(130));
        assert!(eventually(|| grandchild_is_gone(&folder)));
    }
}
