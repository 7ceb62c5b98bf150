//! Recognises the usual ways of submitting the wrong thing.

use arena_text::{excerpt, without_bom};
use wasmparser::{CanonicalFunction, Parser, Payload, Validator, WasmFeatures};
use wasmtime::component::Component;
use wasmtime::component::types::ComponentItem;
use wasmtime::{ExternType, Module, UnknownImportError};

use crate::{Refusal, preview1, preview2};

pub(crate) const MAX_MESSAGE_BYTES: usize = 600;

const FOR_ASSEMBLYSCRIPT: &str = "it was built by AssemblyScript for a browser; install @assemblyscript/wasi-shim, \
    and build with --config node_modules/@assemblyscript/wasi-shim/asconfig.json";
const FOR_WASI_3: &str = "it needs WASI 0.3, and the sandbox has 0.1 and 0.2; build it for wasm32-wasip1 or wasm32-wasip2";

/// What the engine has switched off, and the way out for a bot that needs it.
const MISSING_FEATURES: [(WasmFeatures, &str); 5] = [
    (
        WasmFeatures::GC.union(WasmFeatures::FUNCTION_REFERENCES),
        "it needs WebAssembly's garbage collector (gc), which the sandbox does not have. Kotlin, Dart, Java and OCaml \
         build such modules; use a compiler that manages memory itself, such as those of the starter kits",
    ),
    (
        WasmFeatures::EXCEPTIONS.union(WasmFeatures::LEGACY_EXCEPTIONS),
        "it needs WebAssembly's exceptions, which the sandbox does not have; build it without them, \
         as with -fno-exceptions in C++ or panic = \"abort\" in Rust, and use no setjmp",
    ),
    (
        WasmFeatures::THREADS,
        "it needs threads, and a bot has one thread; build it without thread support",
    ),
    (
        WasmFeatures::MEMORY64,
        "it needs memory64, and a bot's memory has 32-bit addresses; build it for wasm32",
    ),
    (WasmFeatures::CM_ASYNC, FOR_WASI_3),
];

/// How a file starts, and what that makes it.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x7fELF", "a native Linux executable"),
    (b"MZ", "a native Windows executable"),
    (b"\xcf\xfa\xed\xfe", "a native macOS executable"),
    (b"\xca\xfe\xba\xbe", "a native macOS executable or a Java class"),
    (b"PK\x03\x04", "a zip archive"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"!<arch>", "a static library"),
    (b"\xff\xfe", "UTF-16 text (save a .wat file as UTF-8)"),
    (b"\xfe\xff", "UTF-16 text (save a .wat file as UTF-8)"),
    (b"version https://git-lfs", "a Git LFS pointer"),
];

/// Passes binary wasm, and text that starts as `.wat` does.
pub(crate) fn check_format(source: &[u8]) -> Result<(), Refusal> {
    let text = without_bom(source).trim_ascii_start();
    if source.starts_with(b"\0asm") || text.starts_with(b"(") || text.starts_with(b";;") {
        return Ok(());
    }
    Err(Refusal::NotWasm(
        match SIGNATURES.iter().find(|(signature, _)| source.starts_with(signature)) {
            Some((_, what)) => what,
            None if text.is_empty() => "an empty file",
            None if str::from_utf8(text).is_ok() => "text or source code",
            None => "a file of unknown format",
        },
    ))
}

pub(crate) fn check_module(module: &Module) -> Result<(), Refusal> {
    // A module for another host usually lacks `_start` too, and its imports tell more.
    if let Some(import) =
        module.imports().find(|it| ![preview1::MODULE, preview1::OWN_MODULE].contains(&it.module()))
    {
        let foreign = module
            .imports()
            .find(|it| {
                it.module() != preview1::MODULE
                    && toolchain_advice(it.module(), it.name()).is_some()
            })
            .unwrap_or(import);
        return Err(unknown_import(foreign.module(), foreign.name()));
    }
    match module.get_export("_start") {
        Some(ExternType::Func(start)) if start.params().len() + start.results().len() == 0 => {
            Ok(())
        }
        Some(_) => Err(Refusal::NoEntryPoint(
            "its `_start` must be a function with no parameters and no results",
        )),
        None if module.get_export("__pin").is_some() => {
            Err(Refusal::NoEntryPoint(FOR_ASSEMBLYSCRIPT))
        }
        None if module.get_export("main").is_some() => Err(Refusal::NoEntryPoint(
            "it exports `main` but not `_start`, so it was not built for WASI; in Rust, use the SDK or the target wasm32-wasip1",
        )),
        None => Err(Refusal::NoEntryPoint(
            "it does not export `_start`, so it is a library; build a program with a `main` function",
        )),
    }
}

pub(crate) fn check_component(component: &Component) -> Result<(), Refusal> {
    let (signature, engine) = (component.component_type(), component.engine());
    let is_provided = |name: &str| {
        name == preview2::OWN_INTERFACE || name.starts_with("wasi:") && !name.contains("@0.3.")
    };
    let mut functions = signature
        .imports(engine)
        .filter(|(_, import)| !matches!(import.ty, ComponentItem::Type(_)));
    if let Some((name, _)) = functions.find(|(name, _)| !is_provided(name)) {
        let advice = if name.starts_with("wasi:") {
            FOR_WASI_3
        } else {
            "a component may import only WASI's interfaces"
        };
        return Err(Refusal::UnknownImport { import: format!("`{}`", excerpt(name, 80)), advice });
    }
    if signature.exports(engine).any(|(name, _)| name.starts_with("wasi:cli/run@0.2.")) {
        return Ok(());
    } else if signature.exports(engine).any(|(name, _)| name.starts_with("wasi:cli/run@0.3.")) {
        return Err(Refusal::NoEntryPoint(FOR_WASI_3));
    }
    Err(Refusal::NoEntryPoint(
        "it does not export wasi:cli/run, version 0.2, so it is a library or a server; build a command",
    ))
}

/// For wasm that the engine refuses and that is valid elsewhere, what it needs in plain words.
pub(crate) fn missing_feature(binary: &[u8]) -> Option<&'static str> {
    let is_valid = |features| Validator::new_with_features(features).validate_all(binary).is_ok();
    let mut features =
        MISSING_FEATURES.iter().filter(|(it, _)| !is_valid(WasmFeatures::all() - *it));
    is_valid(WasmFeatures::all()).then(|| features.next())?.map(|&(_, advice)| advice)
}

/// The trap of a function that stands in for one that the sandbox lacks.
pub(crate) fn call_of_missing(function: &str) -> String {
    format!("it called `{}`, a part of WASI that the sandbox does not have", excerpt(function, 120))
}

/// Whether a component makes handles of its own. Wasmtime keeps those outside every limit.
pub(crate) fn creates_resources(binary: &[u8]) -> bool {
    Parser::new(0).parse_all(binary).map_while(Result::ok).any(|payload| match payload {
        Payload::ComponentCanonicalSection(section) => section
            .into_iter()
            .map_while(Result::ok)
            .any(|it| matches!(it, CanonicalFunction::ResourceNew { .. })),
        _ => false,
    })
}

pub(crate) fn explain_link_error(error: &wasmtime::Error) -> Refusal {
    match error.downcast_ref::<UnknownImportError>() {
        Some(import) => unknown_import(import.module(), import.name()),
        None => Refusal::WrongImport(excerpt(format!("{error:#}"), MAX_MESSAGE_BYTES)),
    }
}

fn unknown_import(module: &str, name: &str) -> Refusal {
    let advice = toolchain_advice(module, name).unwrap_or(if module == "env" {
        "that is usually a function that was declared but never defined or linked"
    } else {
        "a bot may import only the functions of wasi_snapshot_preview1"
    });
    Refusal::UnknownImport {
        import: format!("`{}` from `{}`", excerpt(name, 80), excerpt(module, 80)),
        advice,
    }
}

fn toolchain_advice(module: &str, name: &str) -> Option<&'static str> {
    let mentions = |word| module.contains(word) || name.contains(word);
    Some(if mentions("wbindgen") || mentions("wbg") {
        "it was built for a browser with wasm-bindgen; drop that and build for wasm32-wasip1"
    } else if mentions("emscripten")
        || name.starts_with("__syscall_")
        || name.starts_with("invoke_")
    {
        "it was built with Emscripten; build it with `zig cc -target wasm32-wasi` or wasi-sdk"
    } else if module == "gojs" || module == "go" {
        "it was built for a browser; build it with GOOS=wasip1 GOARCH=wasm"
    } else if module == "env"
        && ["abort", "trace", "seed", "console.log", "Date.now"].contains(&name)
    {
        FOR_ASSEMBLYSCRIPT
    } else if module == "wasi_unstable" {
        "that is an obsolete WASI; build it with a current toolchain"
    } else if mentions("thread") {
        "a bot has one thread; build it without thread support"
    } else {
        return None;
    })
}
