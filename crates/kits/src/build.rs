//! Each language's way to a `.wasm` file.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use wasmparser::{Parser, Payload};

use crate::tool::{Tool, capture, cargo, output_of, run, rust_tool};
use crate::{KitError, at};

/// The SDK supplies what the second lacks.
const RUST_TARGETS: [&str; 2] = ["wasm32-wasip1", "wasm32-unknown-unknown"];

const WORLD: &str = "arena/wasm/world.wit";

const ZIG: Tool = Tool {
    what: "Zig, which compiles C and C++ to wasm,",
    spellings: &["zig", "python3 -m ziglang", "python -m ziglang", "python-zig"],
    probe: "version",
    install: "pip install ziglang",
};
const GO: Tool = Tool {
    what: "Go",
    spellings: &["go"],
    probe: "version",
    install: "conda install -c conda-forge go-nocgo   # or from https://go.dev/dl",
};
const COMPONENTIZE_PY: Tool = Tool {
    what: "componentize-py, which compiles Python to wasm,",
    spellings: &["componentize-py"],
    probe: "--version",
    install: "pip install componentize-py==0.25.1",
};
const NPM: Tool = Tool {
    what: "Node.js",
    spellings: &["npm", "npm.cmd"],
    probe: "--version",
    install: "conda install -c conda-forge nodejs   # or from https://nodejs.org",
};

pub(crate) fn rust(dir: &Path, output: &str) -> Result<(), KitError> {
    if output_of(cargo().arg("--version")).is_none() {
        let install = "curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- --target wasm32-wasip1";
        return Err(KitError::MissingTool { what: "Rust", install });
    }
    let is_installed = |target: &&str| {
        let libraries = output_of(
            rust_tool("rustc")
                .args(["--print", "target-libdir", "--target", target])
                .current_dir(dir),
        );
        libraries.is_some_and(|path| Path::new(path.trim()).is_dir())
    };
    let missing = KitError::MissingTool {
        what: "Rust's wasm target",
        install: "rustup target add wasm32-wasip1",
    };
    let target = RUST_TARGETS.into_iter().find(is_installed).ok_or(missing)?;
    if target != RUST_TARGETS[0] {
        let _ = writeln!(
            io::stderr(),
            "warning: building for {target}, since {0} is not installed. There `Instant` and `SystemTime` trap and \
         `eprintln!` prints nothing, so use `arena_sdk::now` and `arena_sdk::log!`. Or run: rustup target add {0}",
            RUST_TARGETS[0]
        );
    }

    let arguments =
        ["build", "--release", "--target", target, "--message-format=json-render-diagnostics"];
    let messages = capture(cargo().args(arguments), dir)?;
    let messages =
        serde_json::Deserializer::from_slice(&messages).into_iter::<Value>().map_while(Result::ok);
    let programs: Vec<PathBuf> =
        messages.filter_map(|message| Some(message["executable"].as_str()?.into())).collect();
    let [program] = &programs[..] else {
        let problem =
            format!("its Cargo.toml builds {} programs, and it must build one", programs.len());
        return Err(KitError::Folder { dir: dir.to_owned(), problem });
    };
    fs::read(program).and_then(|module| fs::write(dir.join(output), module)).map_err(at(program))
}

pub(crate) fn c(dir: &Path, output: &str) -> Result<(), KitError> {
    let extension = |path: &Path| {
        path.extension().and_then(|extension| extension.to_str()).unwrap_or("").to_owned()
    };
    let mut sources = Vec::new();
    for folder in [Path::new("."), Path::new("arena")] {
        let entries = fs::read_dir(dir.join(folder)).into_iter().flatten().flatten();
        sources.extend(entries.map(|entry| folder.join(entry.file_name())));
    }
    // macOS leaves a hidden `._bot.c` beside each file.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    sources.retain(|path| ["c", "cc", "cpp"].contains(&&*extension(path)) && !is_hidden(path));
    sources.sort();

    let mut zig = ZIG.find()?;
    zig.arg(if sources.iter().all(|path| extension(path) == "c") { "cc" } else { "c++" });
    // Zig's -O2 drops asserts. And in wasm, address 0 is memory like any other unless it is checked.
    zig.args([
        "-target",
        "wasm32-wasi",
        "-O2",
        "-UNDEBUG",
        "-fno-exceptions",
        "-fsanitize=null",
        "-fsanitize-trap=null",
    ]);
    run(zig.args(sources).args(["-o", output]), dir)?;

    let path = dir.join(output);
    fs::read(&path)
        .and_then(|module| fs::write(&path, without_dwarf(&module).unwrap_or(module)))
        .map_err(at(&path))
}

pub(crate) fn go(dir: &Path, output: &str) -> Result<(), KitError> {
    let arguments = ["build", "-trimpath", "-buildvcs=false", "-o", output, "."];
    run(
        GO.find()?.args(arguments).envs([
            ("GOOS", "wasip1"),
            ("GOARCH", "wasm"),
            ("GOWORK", "off"),
        ]),
        dir,
    )
}

pub(crate) fn python(dir: &Path, output: &str) -> Result<(), KitError> {
    if !dir.join(WORLD).is_file() {
        let problem = "it lacks the kit's `arena` folder; run `arena new DIR --lang python` and move bot.py there, or for a game `arena game new`";
        return Err(KitError::Folder { dir: dir.to_owned(), problem: problem.to_owned() });
    }
    componentize(&mut componentize_py()?, "arena.wasm.entry", dir, output)
}

/// pip installs it beside the wheel's arena, in a folder that need not be on the path.
pub(crate) fn componentize_py() -> Result<Command, KitError> {
    let name = format!("componentize-py{}", std::env::consts::EXE_SUFFIX);
    match std::env::current_exe().and_then(fs::canonicalize).map(|it| it.with_file_name(name)) {
        Ok(beside) if beside.is_file() => Ok(Command::new(beside)),
        _ => COMPONENTIZE_PY.find(),
    }
}

pub(crate) fn componentize(
    tool: &mut Command,
    module: &str,
    dir: &Path,
    output: &str,
) -> Result<(), KitError> {
    tool.args(["-q", "-d", WORLD, "-w", "arena-bot", "componentize", module, "-o", output]);
    // The tool is written in Rust, and its own backtrace would bury the Python one.
    run(tool.env("RUST_BACKTRACE", "0"), dir)
}

/// Its `package.json` names the output.
pub(crate) fn node(dir: &Path, _output: &str) -> Result<(), KitError> {
    // npm writes this last, so an interrupted install is run again.
    if !dir.join("node_modules/.package-lock.json").is_file() {
        run(NPM.find()?.args(["install", "--no-audit", "--no-fund", "--loglevel=error"]), dir)?;
    }
    run(NPM.find()?.args(["run", "--silent", "build"]), dir)
}

/// Zig can strip its megabyte of DWARF only along with the function names that backtraces need.
fn without_dwarf(module: &[u8]) -> Option<Vec<u8>> {
    let mut stripped = wasm_encoder::Module::new();
    for payload in Parser::new(0).parse_all(module) {
        let payload = payload.ok()?;
        let is_dwarf = matches!(&payload, Payload::CustomSection(section) if section.name().starts_with(".debug_"));
        if let Some((id, range)) = payload.as_section().filter(|_| !is_dwarf) {
            stripped.section(&wasm_encoder::RawSection { id, data: module.get(range)? });
        }
    }
    Some(stripped.finish())
}
