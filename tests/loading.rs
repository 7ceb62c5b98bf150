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
        (imports("wasi_snapshot_preview1", "sock_open"), "no network"),
        (imports("wasi_snapshot_preview1", "fd_close"), "do not match WASI"),
        (br#"(module (func (export "add")))"#.into(), "it is a library"),
        (br#"(module (func (export "_start") (param i32)))"#.into(), "no parameters"),
        (with("(memory 1 1 shared)"), "threads"),
        (with("(memory i64 1)"), "memory64"),
        (with("(type (struct))"), "gc"),
        (with("(tag)"), "exceptions"),
        (b"(component)".into(), "does not export wasi:cli/run"),
        (
            edited("(import", r#"(import "wasi:http/types@0.2.0" (instance)) (import"#),
            "--disable http",
        ),
        (
            edited("(import", r#"(import "my:own/thing" (instance)) (import"#),
            "only the interfaces of the world wasi:cli/command",
        ),
        (
            edited(r#"(export "now""#, r#"(export "then" (func)) (export "now""#),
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
