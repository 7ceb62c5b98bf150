//! Compiles a stranger's module within limits.
//!
//! Cranelift can be neither interrupted nor capped in-process, so the work goes to a child.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use arena_text::{excerpt, without_bom};
use cpu_time::ProcessTime;
use wasmtime::Engine;

use crate::inspect::{MAX_MESSAGE_BYTES, creates_resources, missing_feature};
use crate::watchdog::backstop;
use crate::{LoadError, Refusal, engine};

/// The child's exit status when its stdout holds the reason why the module is invalid.
const INVALID: u8 = 3;
/// Its exit status when it has used up its CPU time.
const TOO_SLOW: u8 = 4;

/// What a module must stay within to be admitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompileLimits {
    /// The size of its file, in MiB.
    pub module_mb: u32,
    /// CPU time to compile it, over all threads. Only [`Compiler::Child`] enforces this.
    pub seconds: u32,
    /// Memory to compile it, in MiB. Only [`Compiler::Child`] enforces this, and only on Linux.
    pub memory_mb: u32,
}

impl CompileLimits {
    /// Lets a caller refuse a file before reading it.
    pub fn check_size(&self, bytes: u64) -> Result<(), Refusal> {
        if bytes > u64::from(self.module_mb) << 20 {
            return Err(Refusal::TooLarge { bytes, limit_mb: self.module_mb });
        }
        Ok(())
    }
}

/// Where compilation happens.
#[derive(Clone, Debug)]
pub enum Compiler {
    /// In this process, with no limits. For trusted modules only.
    InProcess,
    /// In `program`, run with `argument` and then the limits on memory and time. It must be this
    /// very build, and pass those limits to [`serve_compilation`].
    Child { program: PathBuf, argument: &'static str },
}

impl Compiler {
    pub(crate) fn compile(
        &self,
        engine: &Engine,
        source: &[u8],
        limits: &CompileLimits,
    ) -> Result<Vec<u8>, LoadError> {
        match self {
            Self::InProcess => Ok(precompile(engine, source).map_err(Refusal::Invalid)?),
            Self::Child { program, argument } => {
                let mut command = Command::new(program);
                command
                    .arg(argument)
                    .args([limits.memory_mb, limits.seconds].map(|it| it.to_string()));
                compile_in_child(command, source, limits).unwrap_or_else(|error| {
                    Err(LoadError::Host(format!("cannot run the compiler: {error}")))
                })
            }
        }
    }
}

/// The child's side of [`Compiler::Child`]: compiles stdin to stdout.
pub fn serve_compilation(memory_mb: u32, seconds: u32) -> ExitCode {
    let serve = || -> wasmtime::Result<ExitCode> {
        confine(u64::from(memory_mb) << 20)?;
        thread::Builder::new().spawn(move || exit_after(Duration::from_secs(seconds.into())))?;
        let mut source = Vec::new();
        io::stdin().read_to_end(&mut source)?;
        let (reply, status) = match precompile(&engine::new()?, &source) {
            Ok(artifact) => (artifact, ExitCode::SUCCESS),
            Err(reason) => (reason.into_bytes(), ExitCode::from(INVALID)),
        };
        io::stdout().write_all(&reply)?;
        io::stdout().flush()?;
        Ok(status)
    };
    serve().unwrap_or(ExitCode::FAILURE)
}

/// Ends this process once it has used `limit` of CPU time.
fn exit_after(limit: Duration) {
    let cores = thread::available_parallelism().map_or(1, |it| it.get() as u32);
    while let Some(left) = limit.checked_sub(ProcessTime::now().as_duration()) {
        thread::sleep((left / cores).max(Duration::from_millis(10)));
    }
    std::process::exit(TOO_SLOW.into());
}

fn precompile(engine: &Engine, source: &[u8]) -> Result<Vec<u8>, String> {
    let explain = |error: &dyn std::fmt::Display| excerpt(format!("{error:#}"), MAX_MESSAGE_BYTES);
    let binary = wat::parse_bytes(without_bom(source)).map_err(|error| explain(&error))?;
    let artifact = if !wasmparser::Parser::is_component(&binary) {
        engine.precompile_module(&binary)
    } else if creates_resources(&binary) {
        return Err(
            "it defines a resource type of its own; export nothing but wasi:cli/run".to_owned()
        );
    } else {
        engine.precompile_component(&binary)
    };
    artifact
        .map_err(|error| missing_feature(&binary).map_or_else(|| explain(&error), str::to_owned))
}

fn compile_in_child(
    mut command: Command,
    source: &[u8],
    limits: &CompileLimits,
) -> io::Result<Result<Vec<u8>, LoadError>> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut stdin, mut stdout) =
        child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let (sender, receiver) = mpsc::channel();
    let patience = backstop(Duration::from_secs(limits.seconds.into()));
    let reply = thread::scope(|scope| {
        scope.spawn(move || {
            // If the child has died, its exit status says more than this error would.
            let _ = stdin.write_all(source);
            drop(stdin);
            let mut reply = Vec::new();
            let _ = sender.send(stdout.read_to_end(&mut reply).map(|_| reply));
        });
        let reply = receiver.recv_timeout(patience);
        reply.inspect_err(|_| drop(child.kill()))
    });
    let status = child.wait()?;
    let Ok(reply) = reply else { return Ok(Err(LoadError::Stalled(patience.as_secs()))) };
    Ok(match status.code() {
        Some(0) => Ok(reply?),
        Some(code) if code == TOO_SLOW.into() => Err(Refusal::CompileTime(limits.seconds).into()),
        Some(code) if code == INVALID.into() => {
            Err(Refusal::Invalid(String::from_utf8_lossy(&reply?).into()).into())
        }
        _ if is_outside_failure(status) => {
            Err(LoadError::Host(format!("the compiler ended with {status}")))
        }
        _ => Err(Refusal::CompileMemory(limits.memory_mb).into()),
    })
}

/// A failed allocation aborts and a compiler bug panics. Anything else was not the module's doing.
fn is_outside_failure(status: std::process::ExitStatus) -> bool {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        use rustix::process::Signal;
        return ![Signal::ABORT, Signal::SEGV].map(Signal::as_raw).contains(&signal);
    }
    // A panic; and on Windows an abort and a stack overflow.
    !status.code().is_some_and(|code| [101, 0xC000_0409, 0xC000_00FD].contains(&(code as u32)))
}

#[cfg(target_os = "linux")]
fn confine(bytes: u64) -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    // Nobody would read its answer.
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
    // When memory runs out, the system should kill this and not the server.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
    // Unlike the address space, this leaves out what the allocator merely reserves per thread.
    let ceiling = getrlimit(Resource::Data).maximum;
    let current = Some(ceiling.map_or(bytes, |ceiling| ceiling.min(bytes)));
    setrlimit(Resource::Data, Rlimit { current, maximum: ceiling })?;
    Ok(setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

#[cfg(not(target_os = "linux"))]
fn confine(_bytes: u64) -> io::Result<()> {
    Ok(())
}
