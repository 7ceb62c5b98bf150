//! What is refused before it runs, and the compiler and cache behind that.

use crate::folder::Folder;
use crate::wat::{component, module, polite};

#[test]
fn each_unfit_file_is_refused_with_advice() {
    let imports = |from: &str, name: &str| {
        module(&format!(r#"(import "{from}" "{name}" (func))"#), "").into_bytes()
    };
    let with = |item: &str| module(item, "").into_bytes();
    let edited = |from: &str, to: &str| component("").replacen(from, to, 1).into_bytes();
    let cases: [(Vec<u8>, &str); 23] = [
        (Vec::new(), "an empty file"),
        (b"\x7fELF\x02\x01".into(), "a native Linux executable"),
        (b"MZ\x90\0".into(), "a native Windows executable"),
        (b"print('{}')".into(), "source code"),
        (b"\0asm\x01\0\0\0\x0a\xff\xff\xff\xff\x0f".into(), "not valid WebAssembly"),
        (
            [b"\0asm\x01\0\0\0", &vec![0; 2 << 20][..]].concat(),
            "it is 2.0 MiB (2097160 bytes), and the limit, module_mb, is 1 MiB",
        ),
        (imports("__wbindgen_placeholder__", "__wbindgen_describe"), "built for a browser"),
        (imports("gojs", "runtime.wasmExit"), "GOOS=wasip1"),
        (imports("env", "emscripten_notify_memory_growth"), "built with Emscripten"),
        (imports("wasi", "thread-spawn"), "one thread"),
        (imports("env", "abort"), "@assemblyscript/wasi-shim"),
        (imports("wasi_snapshot_preview1", "fd_close"), "do not match WASI"),
        (br#"(module (func (export "add")))"#.into(), "it is a library"),
        (br#"(module (func (export "_start") (param i32)))"#.into(), "no parameters"),
        (with("(memory 1 1 shared)"), "threads"),
        (with("(memory i64 1)"), "memory64"),
        (with("(type (struct))"), "garbage collector"),
        (with("(tag)"), "-fno-exceptions"),
        (b"(component)".into(), "does not export wasi:cli/run"),
        (
            edited("(import", r#"(import "wasi:cli/stdin@0.3.0" (instance)) (import"#),
            "needs WASI 0.3",
        ),
        (
            edited("(import", r#"(import "my:own/thing" (instance)) (import"#),
            "only WASI's interfaces",
        ),
        (
            edited(r#"(export "now""#, r#"(export "resolution" (func)) (export "now""#),
            "do not match WASI",
        ),
        (
            edited(
                "(core module",
                "(type $mine (resource (rep i32))) (core func (canon resource.new $mine)) (core module",
            ),
            "resource type of its own",
        ),
    ];
    for (bytes, words) in cases {
        let folder = Folder::new();
        folder
            .write("bot.wasm", bytes)
            .arena("play bot.wasm builtin:idle --set limits.module_mb=1")
            .fails(2, &["bot.wasm: ", words]);
    }
}

#[test]
fn compilation_is_bounded_in_time_and_memory() {
    // Cranelift needs minutes and gigabytes for one function this deep and wide.
    let folder = Folder::new();
    folder.write("bomb.wat", crate::wat::compiler_bomb());
    folder
        .arena(
            "play bomb.wat bomb.wat --set limits.compile_seconds=1 --set limits.compile_mb=65536",
        )
        .fails(2, &["over 1 s", "compile_seconds"]);
    if cfg!(target_os = "linux") {
        folder
            .arena("play bomb.wat bomb.wat --set limits.compile_mb=256")
            .fails(2, &["compile_mb, is 256 MiB"]);
    }
}

#[test]
fn runs_share_a_cache_and_rebuild_a_damaged_entry() {
    let folder = Folder::new();
    folder.write("a.wat", polite()).write("b.wat", component(""));
    let spawn = || {
        let mut command = folder.command("play a.wat b.wat --json --set rules.max_ticks=5");
        command
            .env("ARENA_CACHE_DIR", folder.path("cache"))
            .stdout(std::process::Stdio::piped())
            .spawn()
            .unwrap()
    };
    let finish = |child: std::process::Child| {
        crate::folder::Ran::from(child.wait_with_output().unwrap()).ok()
    };
    let cold = [spawn(), spawn(), spawn()].map(finish);
    assert!(cold.iter().all(|json| *json == cold[0]));

    let entries: Vec<_> = std::fs::read_dir(folder.path("cache"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    let whole: Vec<Vec<u8>> = entries.iter().map(|path| std::fs::read(path).unwrap()).collect();
    assert_eq!(entries.len(), 2);
    let mut flipped = whole[0].clone();
    flipped[5000] ^= 1;
    std::fs::write(&entries[0], flipped).unwrap();
    std::fs::write(&entries[1], &whole[1][..100]).unwrap();
    assert_eq!(finish(spawn()), cold[0]);
    assert!(entries.iter().zip(&whole).all(|(path, bytes)| std::fs::read(path).unwrap() == *bytes));
}

#[test]
#[cfg(target_os = "linux")]
fn time_in_which_the_compiler_does_not_run_is_not_held_against_a_bot() {
    use crate::folder::signal;

    let folder = Folder::new();
    folder.write("bomb.wat", crate::wat::compiler_bomb());
    let mut command = folder.command("check bomb.wat --set limits.compile_seconds=3");
    let mut check = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let compiler = crate::serving::server::wait_for("the compiler", || {
        std::fs::read_dir("/proc").unwrap().flatten().find_map(|process| {
            let status = std::fs::read_to_string(process.path().join("status")).ok()?;
            status
                .contains(&format!("\nPPid:\t{}\n", check.id()))
                .then(|| process.file_name().to_str()?.parse().ok())?
        })
    });
    signal("STOP", compiler);
    // Longer than the limit.
    std::thread::sleep(std::time::Duration::from_secs(4));
    let is_waiting = check.try_wait().unwrap().is_none();
    signal("CONT", compiler);
    let verdict = String::from_utf8(check.wait_with_output().unwrap().stdout).unwrap();
    assert!(is_waiting && verdict.contains("is refused"), "{verdict}");
}

#[test]
fn a_part_of_wasi_that_the_sandbox_lacks_traps_only_when_it_is_called() {
    let import = r#"(import "wasi_snapshot_preview1" "sock_open" (func $open))"#;
    let interfaces = r#"(import "wasi:http/types@0.2.0" (instance (export "fields" (type (sub resource)))))
        (import "wasi:clocks/timezone@0.2.0" (instance $zone (export "offset" (func)))) (import"#;
    let with_more = |on_tick: &str| {
        let lowered = r#"(core func $now (canon lower (func $zone "offset"))) (core func $unused"#;
        let component = component(on_tick).replacen("(import", interfaces, 1).replace(
            r#"(export "now" (func (result"#,
            r#"(export "then" (func)) (export "now" (func (result"#,
        );
        component
            .replace("(core func $now", lowered)
            .replace("(func $now (result i64))", "(func $now)")
    };
    let folder = Folder::new();
    let fault = |source: String| {
        let game = folder
            .write("bot.wat", source)
            .arena("play bot.wat builtin:idle --set rules.max_ticks=2 --json")
            .json();
        game["seats"][0]["fault"]["message"].as_str().map(str::to_owned)
    };
    assert_eq!([fault(module(import, "")), fault(with_more(""))], [None, None]);
    assert!(fault(module(import, "(call $open)")).unwrap().contains("it called `sock_open`"));
    assert!(
        fault(with_more("(call $now)"))
            .unwrap()
            .contains("it called `wasi:clocks/timezone@0.2.0#offset`")
    );
}

#[test]
#[cfg(unix)]
fn a_field_may_have_more_bots_than_the_process_may_open_files_or_the_cache_may_hold() {
    let folder = Folder::new();
    for number in 0..400 {
        folder.write(
            &format!("bots/{number}.wat"),
            module(&format!("(global i32 (i32.const {number}))"), ""),
        );
    }
    folder.tournament(
        "game = 'delivery'\nseats = 1\npositions = 1\nrules.max_ticks = 1\nentries = 'bots/*.wat'",
        "",
    );
    let run = || {
        let mut command = folder.command_after("ulimit -n 330", "run --jobs 2");
        command.env("ARENA_CACHE_DIR", folder.path("cache")).env("ARENA_CACHE_MB", "1");
        crate::folder::Ran::from(command.output().unwrap()).fails(0, &["raise ARENA_CACHE_MB"]);
        let entries = std::fs::read_dir(folder.path("cache")).unwrap();
        let mut files: Vec<_> = entries
            .map(|it| std::os::unix::fs::MetadataExt::ino(&it.unwrap().metadata().unwrap()))
            .collect();
        files.sort_unstable();
        files
    };
    let compiled = run();
    assert!(compiled.len() == 400 && run() == compiled, "nothing is compiled twice");
}
