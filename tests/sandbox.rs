//! The sandbox's promises, as tables of misbehaving modules and components.

use serde_json::Value;

use crate::folder::Folder;
use crate::hogs::hogs;
use crate::wat::{component, forever, module, polite, repeat, wasi};

const QUICK: &str =
    "--set rules.max_ticks=30 --set limits.max_missed_ticks=8 --set limits.fuel_at_start=1e7";

/// How `source` did in seat 0 against `idle`.
fn play(source: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("bot.wat", source);
    folder.arena(&format!("play bot.wat builtin:idle --json {QUICK} {flags}")).json()["seats"][0]
        .clone()
}

/// What `source` logs in two ticks against itself.
fn log_of(source: &str, flags: &str) -> String {
    let folder = Folder::new();
    let mut command = folder
        .write("bot.wat", source)
        .command(&format!("play bot.wat bot.wat --log --set rules.max_ticks=2 {flags}"));
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

/// Logs the eight bytes at `address` as one line of letters.
fn dump(address: u32) -> String {
    let letter = format!(
        "(i32.store8 offset=999 (local.get $i) (i32.add (i32.const 97) (i32.wrap_i64 (i64.and (i64.const 15)
           (i64.shr_u (i64.load (i32.const {address})) (i64.extend_i32_u (i32.mul (local.get $i) (i32.const 4))))))))"
    );
    format!(
        "{} (i32.store8 (i32.const 1016) (i32.const 10)) (call $write (i32.const 2) (i32.const 1000) (i32.const 17))",
        repeat(16, &letter)
    )
}

/// Traps unless `condition` holds.
fn ensure(condition: &str) -> String {
    format!("(if (i32.eqz {condition}) (then unreachable))")
}

#[test]
fn each_misbehaving_bot_gets_its_fault() {
    let write = |fd: u32, length: u32| {
        format!("(call $write (i32.const {fd}) (i32.const 0) (i32.const {length}))")
    };
    let hog = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 100)) (i32.const -1)))) unreachable";
    let bare = |items: &str| format!(r#"(module {items} (func (export "_start")))"#);
    let fd_write = |arguments: &str| format!("(drop (call $fd_write (i32.const 1) {arguments}))");
    let sleep = "(i64.store (i32.const 4120) (i64.const -1)) (drop (call $poll_oneoff (i32.const 4096) (i32.const 8192) (i32.const 1) (i32.const 64)))";
    let cases = [
        (module("", &forever("")), "timeout", "more than 8 ticks in a row"),
        (bare("(func $spin (loop (br 0))) (start $spin)"), "timeout", "fuel_at_start"),
        (
            module("", &format!("(call $answer) {}", forever(""))),
            "timeout",
            "never read its next message",
        ),
        (
            module("", "(memory.fill (i32.const 0) (i32.const 0) (i32.const -1))"),
            "timeout",
            "still working",
        ),
        (
            module(&wasi("poll_oneoff", "i32 i32 i32 i32"), &forever(sleep)),
            "timeout",
            "still working",
        ),
        (
            module(&wasi("sched_yield", ""), &forever("(drop (call $sched_yield))")),
            "timeout",
            "still working",
        ),
        (module("", &forever(&write(2, 65536))), "timeout", "its log ends"),
        (module("", hog), "memory", "the limit, memory_mb, is 256 MiB"),
        (module("", "(drop (memory.grow (i32.const -1))) unreachable"), "memory", "memory_mb"),
        (
            module(
                &wasi("proc_exit", "i32"),
                "(drop (memory.grow (i32.const 5000))) (call $proc_exit (i32.const 2))",
            ),
            "memory",
            "status 2",
        ),
        (bare("(memory 5000)"), "memory", "asking for 313 MiB"),
        (bare("(memory 3000) (memory 3000)"), "memory", "asking for 375 MiB"),
        (bare("(table 1000000 funcref)"), "memory", "1000000 table elements"),
        (
            module(
                "(table 1 funcref)",
                "(drop (table.grow (ref.null func) (i32.const 300000))) unreachable",
            ),
            "memory",
            "the limit is 250000",
        ),
        (bare(&"(memory 1)".repeat(9)), "trap", "memory count too high"),
        (bare(&"(table 1 funcref)".repeat(33)), "trap", "table count too high"),
        (module("", "(call $on_tick)"), "trap", "call stack exhausted"),
        (
            module("", "(drop (i32.div_u (i32.const 1) (local.get $i)))"),
            "trap",
            "divide by zero\n  at on_tick",
        ),
        (
            module("", "(i32.store (i32.const -4) (i32.const 0))"),
            "trap",
            "out of bounds memory access",
        ),
        (bare(r#"(memory 1) (data (i32.const 65535) "ab")"#), "trap", "out of bounds"),
        (
            module("", &write(1, u32::MAX)),
            "trap",
            "4294967295 bytes at 0x0, which is out of bounds",
        ),
        (
            module("", &fd_write("(i32.const -8) (i32.const 2) (i32.const 8)")),
            "trap",
            "out of bounds",
        ),
        (
            module(
                &wasi("random_get", "i32 i32"),
                "(drop (call $random_get (i32.const 1) (i32.const -1)))",
            ),
            "trap",
            "out of bounds",
        ),
        (polite().replace(r#"(export "memory")"#, ""), "trap", "exported `memory`"),
        (
            module("", "unreachable")
                .replace("(func $on_tick", r#"(func $on_tick (@name "\1b[2J")"#),
            "trap",
            "at \\u{1b}[2J",
        ),
        (bare(""), "exit", "status 0 before the game ended"),
        (
            module(&wasi("proc_exit", "i32"), "(call $proc_exit (i32.const 200))"),
            "exit",
            "status 200",
        ),
        (
            module("", &format!("(drop (memory.grow (i32.const 40))) {}", write(1, 2 << 20))),
            "protocol",
            "answer_bytes",
        ),
        (
            module("", &forever("(call $answer)"))
                .replace("(i32.const 16) (i32.const 3)", "(i32.const 16) (i32.const 999)"),
            "protocol",
            "answer_bytes",
        ),
        (module("", "(drop (call $read_line))"), "protocol", "forgotten to flush"),
        (
            module(
                "",
                "(call $write (i32.const 1) (i32.const 16) (i32.const 2)) (drop (call $read_line))",
            ),
            "protocol",
            "with a newline",
        ),
        (component(&forever("")), "timeout", "more than 8 ticks in a row"),
        (
            component(&forever(
                "(call $read (i32.load (i32.const 32)) (i64.const 9) (i32.const 0))",
            )),
            "timeout",
            "still working",
        ),
        (component(hog), "memory", "the limit, memory_mb, is 256 MiB"),
        (component("unreachable"), "trap", "at on_tick"),
        (component(&forever("(drop (call $get_stdout))")), "trap", "no free keys"),
        (component(&forever("(call $block (call $timer (i64.const -1)))")), "trap", "no free keys"),
        (component("(call $block (i32.const 77))"), "trap", "unknown handle"),
        (
            component(
                "(call $resolve (call $network) (i32.const 0) (i32.const 2000000) (i32.const 0))",
            ),
            "trap",
            "too much data",
        ),
        (component(&write(1, 2_000_000)), "trap", "too much data"),
        (
            component("(call $poll (i32.const 4096) (i32.const 400000) (i32.const 0))"),
            "trap",
            "too much data",
        ),
        (
            component("(call $random_bytes (i64.const -1) (i32.const 0))"),
            "trap",
            "the limit is 1048576",
        ),
        (component("(call $exit (i32.const 1))"), "exit", "status 1"),
        (component(&forever(&write(1, 4096))), "protocol", "answer_bytes"),
        (component("(drop (call $read_line))"), "protocol", "forgotten to flush"),
    ];
    let surprises = cases.iter().enumerate().filter_map(|(index, (source, kind, words))| {
        let seat = play(source, "");
        let is_expected = seat["rank"] == 2
            && seat["fault"]["kind"] == *kind
            && seat["fault"]["message"].as_str().is_some_and(|message| message.contains(words));
        (!is_expected).then(|| {
            format!(
                "case {index}: expected {kind} with {words:?}, got {:.600}",
                seat["fault"].to_string()
            )
        })
    });
    assert_eq!(surprises.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn every_hog_is_metered() {
    for hog in hogs() {
        let seat = play(&hog.source, "--set limits.fuel_per_tick=100000");
        assert_eq!(seat["fault"]["kind"], "timeout", "{}: {seat}", hog.name);
    }
}

#[test]
fn harmless_oddities_are_no_fault() {
    let poll = |count: u32| {
        format!(
            "(call $poll_oneoff (i32.const 4096) (i32.const 8192) (i32.const {count}) (i32.const 64))"
        )
    };
    let poll_import = wasi("poll_oneoff", "i32 i32 i32 i32");
    // Waits for stdin with a timeout, as `select` would, and never blocks without one.
    let select = format!(
        "(call $answer) (i32.store8 (i32.const 4104) (i32.const 1)) (i64.store (i32.const 4168) (i64.const 1000))
         (loop (drop {}) (br_if 0 (i32.eqz (i32.load8_u (i32.const 8202)))))",
        poll(2)
    );
    let spin_on_read = "(call $answer) (loop (call $read (i32.load (i32.const 32)) (i64.const 0) (i32.const 0))
        (call $read (i32.load (i32.const 32)) (i64.const 1) (i32.const 0)) (br_if 0 (i32.eqz (i32.or (i32.load8_u (i32.const 0)) (i32.load (i32.const 8))))))";
    let without_own_answer =
        |source: String| source.replace("(call $on_tick) (call $answer)", "(call $on_tick)");
    let cases = [
        component(""),
        module("", &ensure("(i32.eq (memory.grow (i32.const 5000)) (i32.const -1))")),
        module(&poll_import, &ensure(&format!("(i32.eq {} (i32.const 28))", poll(1_000_000)))),
        without_own_answer(module(&poll_import, &select)),
        without_own_answer(component(spin_on_read)),
        // NaNs are canonical, and relaxed SIMD has one meaning.
        module(
            "",
            &ensure(
                "(i64.eq (i64.reinterpret_f64 (f64.div (local.get $x) (local.get $x))) (i64.const 0x7ff8000000000000))",
            ),
        ),
        module(
            "",
            &ensure(
                "(i32.eqz (i32x4.extract_lane 0 (i32x4.relaxed_trunc_f32x4_s (f32x4.splat (f32.demote_f64 (f64.div (local.get $x) (local.get $x)))))))",
            ),
        ),
    ];
    for (index, source) in cases.iter().enumerate() {
        let seat = play(source, "");
        assert!(seat["fault"].is_null() && seat["missed_ticks"] == 0, "case {index}: {seat}");
    }
}

#[test]
fn a_bot_has_no_files_environment_or_network() {
    let imports = [
        wasi("fd_prestat_get", "i32 i32"),
        wasi("environ_sizes_get", "i32 i32"),
        wasi("sock_accept", "i32 i32 i32"),
        wasi("path_open", "i32 i32 i32 i32 i32 i64 i64 i32 i32"),
    ];
    let for_each_fd = |call: &str| {
        repeat(9, &ensure(&call.replace("FD", "(i32.sub (local.get $i) (i32.const 1))")))
    };
    let preview1 = [
        for_each_fd("(call $fd_prestat_get FD (i32.const 64))"),
        for_each_fd("(call $sock_accept FD (i32.const 0) (i32.const 64))"),
        "(i32.store8 (i32.const 80) (i32.const 46))".to_owned(),
        for_each_fd(
            "(call $path_open FD (i32.const 0) (i32.const 80) (i32.const 1) (i32.const 0) (i64.const 2) (i64.const 0) (i32.const 0) (i32.const 64))",
        ),
        "(drop (call $environ_sizes_get (i32.const 64) (i32.const 68)))".to_owned(),
        ensure("(i64.eqz (i64.load (i32.const 64)))"),
    ];
    let (is_empty, is_error) =
        (ensure("(i32.eqz (i32.load (i32.const 68)))"), ensure("(i32.load8_u (i32.const 64))"));
    let preview2 = format!(
        "(call $environment (i32.const 64)) {is_empty} (call $directories (i32.const 64)) {is_empty}
         (call $tcp (i32.const 0) (i32.const 64)) {is_error} (call $udp (i32.const 0) (i32.const 64)) {is_error}
         (i64.store (i32.const 80) (i64.const 0x736f686c61636f6c)) (i32.store8 (i32.const 88) (i32.const 116))
         (call $resolve (call $network) (i32.const 80) (i32.const 9) (i32.const 64)) {is_error}"
    );
    for source in [module(&imports.concat(), &preview1.concat()), component(&preview2)] {
        assert_eq!(play(&source, "")["fault"], Value::Null);
    }
}

#[test]
fn no_wasi_function_panics_the_host_whatever_its_arguments() {
    const FUNCTIONS: &str = "args_get ii,args_sizes_get ii,clock_res_get ii,clock_time_get ili,environ_get ii,fd_advise illi,\
        fd_allocate ill,fd_close i,fd_datasync i,fd_fdstat_get ii,fd_fdstat_set_flags ii,fd_fdstat_set_rights ill,fd_filestat_get ii,\
        fd_filestat_set_size il,fd_filestat_set_times illi,fd_pread iiili,fd_prestat_dir_name iii,fd_pwrite iiili,fd_readdir iiili,\
        fd_renumber ii,fd_seek ilii,fd_sync i,fd_tell ii,path_create_directory iii,path_filestat_get iiiii,path_link iiiiiii,\
        path_filestat_set_times iiiilli,path_readlink iiiiii,path_remove_directory iii,path_rename iiiiii,path_symlink iiiii,\
        path_unlink_file iii,poll_oneoff iiii,proc_raise i,sock_recv iiiiii,sock_send iiiii,sock_shutdown ii";
    for (name, kinds) in FUNCTIONS.split(',').filter_map(|entry| entry.split_once(' ')) {
        let kinds: Vec<&str> =
            kinds.chars().map(|kind| if kind == 'i' { "i32" } else { "i64" }).collect();
        let call = |(first, rest): (i32, i32)| {
            let arguments = kinds.iter().enumerate().map(|(index, kind)| {
                format!("({kind}.const {})", if index == 0 { first } else { rest })
            });
            format!("(drop (call ${name} {}))", arguments.collect::<String>())
        };
        let calls =
            [(0, 0), (1, 0), (2, 0), (3, 0), (0, 4096), (1, 4096), (2, 4097), (0, -1), (-1, -1)]
                .map(call)
                .concat();
        let fault = &play(&module(&wasi(name, &kinds.join(" ")), &calls), "")["fault"];
        assert!(fault.is_null() || fault["kind"] == "trap", "{name}: {fault}");
    }
}

#[test]
fn on_runtime_1_clocks_count_ticks_and_a_sleep_returns_at_once() {
    let now = |clock: u32| {
        format!(
            "(block (result i64) (drop (call $clock_time_get (i32.const {clock}) (i64.const 0) (i32.const 64))) (i64.load (i32.const 64)))"
        )
    };
    // Each tick sleeps for a day, so tick n begins at 1 s + n × (125 ms + 1 day).
    let check = |now: &str| {
        ensure(&format!(
            "(i64.eq {now} (i64.add (i64.const 1000000000) (i64.mul (i64.load (i32.const 96)) (i64.const 86400125000000))))"
        ))
    };
    let count = "(i64.store (i32.const 96) (i64.add (i64.load (i32.const 96)) (i64.const 1)))";
    let sleep = "(i64.store (i32.const 4120) (i64.const 86400000000000)) (drop (call $poll_oneoff (i32.const 4096) (i32.const 8192) (i32.const 1) (i32.const 64)))";
    let imports = wasi("clock_time_get", "i32 i64 i32") + &wasi("poll_oneoff", "i32 i32 i32 i32");
    let preview1 =
        module(&imports, &format!("{} {} {sleep} {count}", check(&now(0)), check(&now(1))));
    let preview2 = component(&format!(
        "{} (call $block (call $timer (i64.const 86400000000000))) {count}",
        check("(call $now)")
    ));
    for source in [preview1, preview2] {
        assert_eq!(play(&source, "--set runtime=1")["fault"], Value::Null);
    }
}

#[test]
fn all_randomness_follows_the_position_and_the_seat() {
    let logged = |fill: &str| format!("{fill} {}", dump(64));
    let sources = [
        module(
            &wasi("random_get", "i32 i32"),
            &logged("(drop (call $random_get (i32.const 64) (i32.const 8)))"),
        ),
        component(&logged("(i64.store (i32.const 64) (call $random))")),
        component(&logged("(i64.store (i32.const 64) (call $insecure))")),
        component(&logged("(call $insecure_seed (i32.const 64))")),
        component(&logged(
            "(call $random_bytes (i64.const 8) (i32.const 0)) (i64.store (i32.const 64) (i64.load (i32.const 65536)))",
        )),
    ];
    for source in sources {
        let log = log_of(&source, "--seed 1");
        let by_seat: Vec<&str> =
            log.lines().take(2).map(|line| line.rsplit_once("| ").unwrap().1).collect();
        assert_ne!(by_seat[0], by_seat[1]);
        assert_eq!(log, log_of(&source, "--seed 1"));
        assert_ne!(log, log_of(&source, "--seed 2"));
    }
}

#[test]
fn nothing_is_left_from_an_earlier_game() {
    // On its first tick it checks memory, new pages and a global, and then dirties them all.
    let is_zero = |address: u32| ensure(&format!("(i64.eqz (i64.load (i32.const {address})))"));
    let body = format!(
        "(if (i32.eq (memory.size) (i32.const 2)) (then (drop (memory.grow (i32.const 2))) {} {} {}
           (memory.fill (i32.const 4096) (i32.const 255) (i32.const 250000)) (global.set $g (i32.const 1))))",
        is_zero(8192),
        is_zero(200_000),
        ensure("(i32.eqz (global.get $g))"),
    );
    let folder = Folder::new();
    folder.write("bot.wat", module("(global $g (mut i32) (i32.const 0))", &body));
    let run = folder
        .tournament("positions = 5\nrules.max_ticks = 3", "a=bot.wat b=bot.wat")
        .arena("run --json --jobs 1")
        .ok();
    assert_eq!(run.matches(r#""fault":null"#).count(), 20);
}

/// The margin is the one in docs/threat-model.md.
#[test]
#[cfg(target_os = "linux")]
fn the_host_stays_within_the_seats_memory_plus_64_mib() {
    let fill_memory = "(loop (if (i32.ne (memory.grow (i32.const 16)) (i32.const -1)) (then
        (memory.fill (i32.mul (i32.sub (memory.size) (i32.const 16)) (i32.const 65536)) (i32.const 1) (i32.const 0x100000)) (br 1))))";
    let flood = "(call $write (i32.const 2) (i32.const 0x100000) (i32.const 0x3000000))";
    let folder = Folder::new();
    folder.write("hog.wat", module("", &format!("{fill_memory} {flood}")));
    let limits =
        "--set limits.memory_mb=64 --set limits.fuel_per_tick=1e9 --set rules.max_ticks=40";
    let mut child = folder
        .command(&format!("play hog.wat hog.wat {limits}"))
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let mut peak_kb = 0;
    while child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let reading = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kb = reading.unwrap_or(peak_kb);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    assert!(
        child.wait().unwrap().success() && (120 << 10..(2 * 64 + 64) << 10).contains(&peak_kb),
        "{peak_kb} kB"
    );
}
