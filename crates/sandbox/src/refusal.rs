use std::fmt::Display;

/// Why a bot could not be loaded.
#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    /// The bot is at fault.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The host is.
    #[error("the sandbox failed: {0}")]
    Host(String),
    /// Real time ran far past the limit while the CPU time stayed within it. Nobody is at fault.
    #[error("the machine gave the compiler almost no CPU time in {0} s")]
    Stalled(u64),
}

impl LoadError {
    pub(crate) fn host(error: impl Display) -> Self {
        Self::Host(format!("{error:#}"))
    }
}

/// What is wrong with a bot, and what its author should change. Its text is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "it is {:.1} MiB ({bytes} bytes), and the limit, module_mb, is {limit_mb} MiB; \
         build it in release mode and strip its debug information",
        *bytes as f64 / f64::from(1 << 20)
    )]
    TooLarge { bytes: u64, limit_mb: u32 },
    #[error(
        "it is {0}, not WebAssembly; a bot is a .wasm file built for WASI, as `arena build` makes. A Python script's name must end in .py"
    )]
    NotWasm(&'static str),
    #[error("it is not valid WebAssembly for the arena: {0}")]
    Invalid(String),
    #[error(
        "compiling it took over {0} s of CPU time, which is the limit, compile_seconds; split its largest functions"
    )]
    CompileTime(u32),
    #[error(
        "the compiler ran out of memory or crashed; the limit, compile_mb, is {0} MiB; split its largest functions"
    )]
    CompileMemory(u32),
    #[error("it imports {import}, which the sandbox does not provide; {advice}")]
    UnknownImport { import: String, advice: &'static str },
    #[error("its imports or exports do not match WASI: {0}")]
    WrongImport(String),
    #[error("it has no entry point: {0}")]
    NoEntryPoint(&'static str),
}
