//! `exec:` seats: a native process with no sandbox, fuel or watchdog, for use under a debugger.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{ChildStderr, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use arena_player::{FaultKind, HostError, Output, Player, RunState};
use process_wrap::std::{ChildWrapper, CommandWrap};

/// How long a process gets to exit by itself once its stdin or stdout has ended.
const GRACE: Duration = Duration::from_secs(2);
/// After this long without output, the user is told what the host is waiting for.
const PATIENCE: Duration = Duration::from_secs(5);

/// By id. Killing one kills all that it started.
type Children = BTreeMap<u32, Box<dyn ChildWrapper>>;

/// The processes that are playing now.
static RUNNING: Mutex<Children> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, Children> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every `exec:` process, with all that it started, and exits with `status`.
pub fn exit_with_children(status: i32) -> ! {
    // Held to the end, so that no other starts and no game takes the death for a fault.
    let mut running = running();
    running.values_mut().for_each(|child| drop(child.start_kill()));
    std::process::exit(status)
}

pub(crate) struct Process {
    command: String,
    /// Its key among those that are running, until it has ended.
    child: Result<u32, ExitStatus>,
    stdin: Option<Sender<Vec<u8>>>,
    output: Receiver<Chunk>,
    /// When it will be killed, once the game is over.
    deadline: Option<Instant>,
    has_hinted: bool,
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl Process {
    /// Runs `command` in the system's shell, in `dir`.
    pub(crate) fn spawn(command: &str, dir: &Path) -> io::Result<Self> {
        let mut shell = shell(command);
        shell
            .current_dir(Path::new(".").join(dir))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut shell = CommandWrap::from(shell);
        #[cfg(unix)]
        shell.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        shell.wrap(process_wrap::std::JobObject);
        let mut running = running();
        let mut child = shell.spawn()?;

        // Threads of their own, since the process may block on any pipe.
        let (stdin, messages) = mpsc::channel::<Vec<u8>>();
        let (sender, output) = mpsc::sync_channel(16);
        let mut pipe = child.stdin().take().expect("it is piped");
        thread::spawn(move || messages.iter().try_for_each(|message| pipe.write_all(&message)));
        let pipes = child.stdout().take().zip(child.stderr().take());
        forward(pipes.expect("they are piped"), sender);
        let id = child.id();
        running.insert(id, child);
        Ok(Self {
            command: command.to_owned(),
            child: Ok(id),
            stdin: Some(stdin),
            output,
            deadline: None,
            has_hinted: false,
        })
    }

    fn stop(&mut self) -> Result<RunState, HostError> {
        let status = self.kill().map_err(|error| HostError::System(error.to_string()))?;
        Ok(match status.code() {
            Some(code) => RunState::Stopped(
                FaultKind::Exit,
                format!("exited with status {code} before the game ended"),
            ),
            None => RunState::Stopped(FaultKind::Trap, format!("ended with {status}")),
        })
    }

    fn kill(&mut self) -> io::Result<ExitStatus> {
        let id = match self.child {
            Ok(id) => id,
            Err(status) => return Ok(status),
        };
        let is_running =
            || running().get_mut(&id).is_some_and(|it| matches!(it.try_wait(), Ok(None)));
        // Its pipes close a moment before its status can be read.
        let deadline = self.deadline.unwrap_or_else(Instant::now);
        while is_running() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let mut child = running().remove(&id).ok_or(io::ErrorKind::NotFound)?;
        // That fails if they have all ended.
        let _ = child.start_kill();
        child.wait().inspect(|&status| self.child = Err(status))
    }
}

impl Player for Process {
    fn send(&mut self, bytes: &[u8]) {
        // If it has closed its stdin, `run` will find out what became of it.
        let _ = self.stdin.as_ref().map(|stdin| stdin.send(bytes.to_vec()));
    }

    fn close(&mut self) {
        (self.stdin, self.deadline) = (None, Some(Instant::now() + GRACE));
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        loop {
            let timeout = match self.deadline {
                Some(deadline) if Instant::now() >= deadline => return self.stop(),
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => PATIENCE,
            };
            match self.output.recv_timeout(timeout) {
                Ok(Chunk::Stdout(bytes)) if bytes.is_empty() => {
                    self.deadline = self.deadline.or(Some(Instant::now() + GRACE))
                }
                Ok(Chunk::Stdout(mut bytes)) => break output.stdout.append(&mut bytes),
                Ok(Chunk::Stderr(mut bytes)) => break output.stderr.append(&mut bytes),
                Err(RecvTimeoutError::Disconnected) => return self.stop(),
                Err(RecvTimeoutError::Timeout) if self.deadline.is_none() && !self.has_hinted => {
                    self.has_hinted = true;
                    crate::hint(format_args!(
                        "waiting for `{}`; unless it is in a debugger, it has probably forgotten to flush stdout",
                        self.command
                    ));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        Ok(RunState::Listening)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Passes on what the pipes give. What was logged before an answer arrives before it.
#[cfg(unix)]
fn forward((mut stdout, mut stderr): (ChildStdout, ChildStderr), sender: SyncSender<Chunk>) {
    use rustix::event::{PollFd, PollFlags, poll};

    thread::spawn(move || {
        let (mut buffer, mut is_open) = (vec![0; 64 << 10], [true; 2]);
        while is_open == [true; 2] {
            let mut pipes =
                [PollFd::new(&stdout, PollFlags::IN), PollFd::new(&stderr, PollFlags::IN)];
            // It is interrupted by a signal, and then nothing is ready.
            let _ = poll(&mut pipes, None);
            let [has_stdout, has_stderr] = pipes.map(|it| !it.revents().is_empty());
            // The log may have been written after it was polled, and yet before the answer was.
            if has_stderr
                || has_stdout && rustix::io::ioctl_fionread(&stderr).is_ok_and(|it| it > 0)
            {
                is_open[1] = pass_on(&mut stderr, &mut buffer, Chunk::Stderr, &sender);
            }
            if has_stdout {
                is_open[0] = pass_on(&mut stdout, &mut buffer, Chunk::Stdout, &sender);
            }
        }
        while is_open[0] && pass_on(&mut stdout, &mut buffer, Chunk::Stdout, &sender) {}
        while is_open[1] && pass_on(&mut stderr, &mut buffer, Chunk::Stderr, &sender) {}
    });
}

/// Here two pipes cannot be waited for at once, so a line of the log may get a later tick.
#[cfg(not(unix))]
fn forward((mut stdout, mut stderr): (ChildStdout, ChildStderr), sender: SyncSender<Chunk>) {
    let (other, mut buffers) = (sender.clone(), (vec![0; 64 << 10], vec![0; 64 << 10]));
    thread::spawn(move || while pass_on(&mut stdout, &mut buffers.0, Chunk::Stdout, &sender) {});
    thread::spawn(move || while pass_on(&mut stderr, &mut buffers.1, Chunk::Stderr, &other) {});
}

/// Sends one chunk, which is empty at the pipe's end. False if no more can follow.
fn pass_on(
    pipe: &mut impl Read,
    buffer: &mut [u8],
    wrap: fn(Vec<u8>) -> Chunk,
    sender: &SyncSender<Chunk>,
) -> bool {
    let length = pipe.read(buffer).unwrap_or(0);
    sender.send(wrap(buffer[..length].to_vec())).is_ok() && length > 0
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", command]);
    shell
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}
