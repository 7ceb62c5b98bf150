//! Recognises the usual ways of submitting the wrong thing.

use arena_text::{excerpt, without_bom};
use wasmparser::{CanonicalFunction, Parser, Payload};
use wasmtime::component::Component;
use wasmtime::component::types::ComponentItem;
use wasmtime::{ExternType, Module, UnknownImportError};

use crate::{Refusal, preview1};

pub(crate) const MAX_MESSAGE_BYTES: usize = 600;

/// What a component may import from.
const PACKAGES: [&str; 6] =
    ["wasi:cli/", "wasi:clocks/", "wasi:filesystem/", "wasi:io/", "wasi:random/", "wasi:sockets/"];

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
    if let Some(import) = module.imports().find(|import| import.module() != preview1::MODULE) {
        let foreign = module
            .imports()
            .find(|it| toolchain_advice(it.module(), it.name()).is_some())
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
        PACKAGES.iter().any(|package| name.starts_with(package)) && name.contains("@0.2.")
    };
    let mut functions = signature
        .imports(engine)
        .filter(|(_, import)| !matches!(import.ty, ComponentItem::Type(_)));
    if let Some((name, _)) = functions.find(|(name, _)| !is_provided(name)) {
        let advice = if name.starts_with("wasi:http/") {
            "a bot has no network; with jco, pass `--disable http fetch-event`"
        } else {
            "a component may import only the interfaces of the world wasi:cli/command, version 0.2"
        };
        return Err(Refusal::UnknownImport { import: format!("`{}`", excerpt(name, 80)), advice });
    }
    if signature.exports(engine).any(|(name, _)| name.starts_with("wasi:cli/run@0.2.")) {
        return Ok(());
    }
    Err(Refusal::NoEntryPoint(
        "it does not export wasi:cli/run, version 0.2, so it is a library or a server; build a command",
    ))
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
    } else if module == "wasi_unstable" {
        "that is an obsolete WASI; build it with a current toolchain"
    } else if mentions("thread") {
        "a bot has one thread; build it without thread support"
    } else if name.starts_with("sock_") {
        "a bot has no network"
    } else {
        return None;
    })
}
