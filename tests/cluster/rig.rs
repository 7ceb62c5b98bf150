//! A broker of a test's own, processes that use it, and a client that looks at it.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{self, Context, Message};
use futures_util::{StreamExt, TryStreamExt};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::folder::{Folder, Ran};
use crate::serving::server::wait_for;

/// It is killed when it is dropped.
pub(crate) struct Process {
    child: Child,
    output: TempDir,
}

pub(super) struct Broker {
    process: Process,
    folder: Folder,
    pub address: String,
}

/// Stands in for another machine.
pub(super) struct Peer {
    pub runtime: Runtime,
    pub jetstream: Context,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command) -> Self {
        let output = tempfile::tempdir().unwrap();
        let file = |name| File::create(output.path().join(name)).unwrap();
        let child = command.stdout(file("stdout")).stderr(file("stderr")).spawn();
        Self { child: child.unwrap_or_else(|error| panic!("{command:?}: {error}")), output }
    }

    pub(super) fn log(&self) -> String {
        self.read("stderr")
    }

    #[track_caller]
    pub(super) fn await_log(&self, words: &str) {
        let has_ended = |log: &str| log.lines().any(|line| line.starts_with("error: "));
        let log =
            wait_for(words, || Some(self.log()).filter(|it| it.contains(words) || has_ended(it)));
        assert!(log.contains(words), "expected {words:?}");
    }

    pub(super) fn signal(&self, name: &str) {
        crate::folder::signal(name, self.child.id());
    }

    #[track_caller]
    pub(super) fn wait(&mut self) -> Ran {
        let status = wait_for("a process to end", || self.child.try_wait().unwrap());
        Ran { status: status.code(), stdout: self.read("stdout"), stderr: self.log() }
    }

    fn read(&self, stream: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.output.path().join(stream)).unwrap()).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            eprintln!("--- process {}:\n{}", self.child.id(), self.log());
        }
    }
}

impl Broker {
    pub(super) fn start() -> Self {
        Self::with("jetstream { store_dir: store }")
    }

    pub(super) fn with(config: &str) -> Self {
        let folder = Folder::new();
        folder.write("nats.conf", config);
        let (process, address) = Self::spawn(&folder, "-1");
        Self { process, folder, address }
    }

    /// As `kill -9` does. `while_down` gets the folder that it stores in.
    pub(super) fn restart(&mut self, while_down: impl FnOnce(PathBuf)) {
        self.process.signal("KILL");
        self.process.wait();
        while_down(self.folder.path("store"));
        (self.process, _) = Self::spawn(&self.folder, self.address.split_once(':').unwrap().1);
    }

    pub(super) fn worker(&self, folder: &Folder, flags: &str) -> Process {
        let arguments = format!("worker {} --jobs 1 --log-level debug {flags}", self.address);
        let worker = Process::spawn(&mut folder.command(&arguments));
        worker.await_log("waiting for bouts");
        worker
    }

    /// Starts `arena run --json`, into the folder `remote`.
    pub(super) fn run(&self, folder: &Folder, flags: &str) -> Process {
        let arguments =
            format!("run --json --out remote --cluster nats://{} {flags}", self.address);
        Process::spawn(&mut folder.command(&arguments))
    }

    pub(super) fn peer(&self) -> Peer {
        let runtime = Runtime::new().unwrap();
        let connect = async { jetstream::new(async_nats::connect(&self.address).await.unwrap()) };
        Peer { jetstream: runtime.block_on(connect), runtime }
    }

    /// Checks that no run has left anything.
    #[track_caller]
    pub(super) fn assert_clean(&self) {
        assert_eq!(self.peer().streams(), [("ARENA_JOBS".to_owned(), 0)]);
    }

    fn spawn(folder: &Folder, port: &str) -> (Process, String) {
        let mut command = Command::new("nats-server");
        command
            .args(["-c", "nats.conf", "-a", "127.0.0.1", "-p", port])
            .current_dir(folder.path(""));
        let process = Process::spawn(&mut command);
        process.await_log("Server is ready");
        let log = process.log();
        let (_, rest) = log.split_once("Listening for client connections on ").unwrap();
        (process, rest.lines().next().unwrap().to_owned())
    }
}

impl Peer {
    /// By name, with how many messages each holds.
    pub(super) fn streams(&self) -> Vec<(String, u64)> {
        let streams = self.jetstream.streams().map_ok(|it| (it.config.name, it.state.messages));
        let mut streams: Vec<_> = self.runtime.block_on(streams.try_collect()).unwrap();
        streams.sort();
        streams
    }

    /// Takes a job as a worker does.
    pub(super) fn take_job(&self) -> Message {
        let take = async || {
            let stream = self.jetstream.get_stream("ARENA_JOBS").await.ok()?;
            let subject = stream.info_with_subjects(">").await.ok()?.next().await?.ok()?.0;
            let name = subject.split('.').nth(2)?;
            let config = jetstream::consumer::pull::Config {
                durable_name: Some(name.to_owned()),
                filter_subject: format!("arena.jobs.{name}.*"),
                ..Default::default()
            };
            let consumer: PullConsumer = stream.get_or_create_consumer(name, config).await.ok()?;
            let request = consumer.batch().max_messages(1).expires(Duration::from_secs(1));
            request.messages().await.ok()?.next().await?.ok()
        };
        wait_for("a job", || self.runtime.block_on(take()))
    }

    /// Sends `report` as the answer to `job`, and acknowledges that.
    pub(super) fn answer(&self, job: &Message, report: String) {
        let mut headers = async_nats::HeaderMap::new();
        headers.insert("Arena-Ticket", &blake3::hash(&job.payload).to_hex()[..32]);
        let subject = format!("arena.reports.{}", run_of(job));
        self.runtime.block_on(async {
            let sent = self.jetstream.publish_with_headers(subject, headers, report.into()).await;
            sent.unwrap().await.unwrap();
            job.double_ack().await.unwrap();
        });
    }

    pub(super) fn publish(&self, subject: &str, payload: impl Into<Vec<u8>>) {
        let client = self.jetstream.client();
        self.runtime.block_on(client.publish(subject.to_owned(), payload.into().into())).unwrap();
        self.runtime.block_on(client.flush()).unwrap();
    }
}

pub(super) fn run_of(job: &Message) -> &str {
    job.subject.rsplit('.').next().unwrap()
}

/// Checks that `ran` printed and stored what a run on this machine does.
#[track_caller]
pub(super) fn assert_as_local(folder: &Folder, ran: &Ran, flags: &str) {
    let local = folder.arena(&format!("run --json --out local {flags}")).ok();
    assert!(ran.stdout == local, "the outputs differ: {}", ran.stderr);
    // The database's bytes depend on the order in which bouts ended.
    let [local, remote] = ["local", "remote"].map(|dir| {
        let mut files = folder.files(dir);
        files.remove("results.db").unwrap();
        files
    });
    assert!(local == remote, "{:?} and {:?} differ", local.keys(), remote.keys());
}

/// A tournament of two bots that do nothing, for so many bouts.
pub(super) fn short(bouts: u32) -> Folder {
    let folder = Folder::new();
    folder.tournament(
        &format!("positions = {bouts}\nrules.max_ticks = 10"),
        "builtin:idle builtin:random",
    );
    folder
}
