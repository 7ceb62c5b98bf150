//! A server with 200 contestants: its pages under load, a rush at the deadline, and its memory.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Bench, memory_mb, release_binary};
use crate::root;

const CONTESTANTS: usize = 200;
const LATECOMERS: usize = 50;
const REQUESTS_PER_SECOND: u32 = 500;
const CONNECTIONS: u32 = 20;
const LOAD_SECONDS: u32 = 10;

pub(super) fn print(bench: &Bench) -> Result<()> {
    let server = Server::start(bench, "full", "")?;
    let tokens = server.enter_everyone("rush", "tanks")?;
    println!("\n| {CONTESTANTS} contestants | Result |\n|---|---|");
    for path in ["/", "/api/v1/standings"] {
        let times = server.load(path)?;
        let [p50, p99] = [50, 99].map(|it| times[times.len() * it / 100].as_secs_f64() * 1e3);
        println!(
            "| `{path}` at {REQUESTS_PER_SECOND} requests a second | p50 {p50:.1} ms, p99 {p99:.1} ms |"
        );
    }

    let began = Instant::now();
    let submission = server.upload(&tokens[0], "expand", 0)?;
    let has_played = |it: &Value| it["submission"] == submission["id"] && it["games"] != 0;
    server.wait("standings", |it| {
        it["standings"].as_array().is_some_and(|all| all.iter().any(has_played))
    })?;
    println!(
        "| From an upload to its first result in the standings | {:.1} s |",
        began.elapsed().as_secs_f64()
    );

    server.admin(&format!("deadline {}", jiff::Timestamp::now() + Duration::from_secs(3)))?;
    let began = Instant::now();
    let on_time = thread::scope(|scope| {
        let server = &server;
        let upload = |(index, token): (usize, &'_ String)| {
            let token = token.clone();
            scope.spawn(move || server.upload(&token, "expand", index + 1))
        };
        let uploads: Vec<_> = tokens[..LATECOMERS].iter().enumerate().map(upload).collect();
        uploads.into_iter().filter_map(|it| it.join().ok()?.ok()).count()
    });
    let received = began.elapsed().as_secs_f64();
    server.wait_for_verdicts()?;
    println!(
        "| {LATECOMERS} uploads 3 s before the deadline | {on_time} on time; all received in {received:.1} s, and checked in {:.0} s |",
        began.elapsed().as_secs_f64()
    );
    drop(server);

    let server =
        Server::start(bench, "short", "rules.max_ticks = 40\nserver.interval_seconds = 0")?;
    server.enter_everyone("idle", "random")?;
    for games in [1000, 10_000, 20_000, 30_000] {
        server.wait("queue", |it| it["games_played"].as_u64() >= Some(games))?;
        println!(
            "| Memory after {games} short games | {} MB |",
            memory_mb(server.child.id(), "VmRSS").unwrap_or(0)
        );
    }
    Ok(())
}

pub(super) struct Server {
    child: Child,
    address: String,
    data: PathBuf,
}

impl Server {
    pub(super) fn start(bench: &Bench, name: &str, settings: &str) -> Result<Self> {
        let file = bench.write(&format!("{name}.toml"), settings)?;
        let data = file.with_extension("data");
        let mut command = Command::new(release_binary());
        command.arg("serve").arg(file).args(["--listen", "127.0.0.1:0", "--log-level", "warn"]);
        command.env("ARENA_DATA", &data).env("ARENA_CACHE_DIR", bench.scratch.path().join("cache"));
        let (mut child, mut line) = (command.stdout(Stdio::piped()).spawn()?, String::new());
        BufReader::new(child.stdout.take().context("no stdout")?).read_line(&mut line)?;
        let address =
            line.trim().split_once("http://").context("the server did not start")?.1.to_owned();
        Ok(Self { child, address, data })
    }

    pub(super) fn admin(&self, arguments: &str) -> Result<Value> {
        let mut command = Command::new(release_binary());
        command.args(["admin", "--json"]).args(arguments.split(' ')).env("ARENA_DATA", &self.data);
        Ok(serde_json::from_slice(&command.output()?.stdout)?)
    }

    pub(super) fn process(&self) -> u32 {
        self.child.id()
    }

    /// Gives their token.
    pub(super) fn add_user(&self, name: &str) -> Result<String> {
        let user = self.admin(&format!("add-user {name}"))?;
        Ok(user["token"].as_str().context("no token")?.to_owned())
    }

    /// Gives the verdict.
    pub(super) fn submit(&self, token: &str, bot: &Path) -> Result<Value> {
        let mut command = Command::new(release_binary());
        command.arg("submit").arg(bot).args(["--json", "--server", &self.address]);
        Ok(serde_json::from_slice(&command.env("ARENA_TOKEN", token).output()?.stdout)?)
    }

    /// Gives their tokens. The games wait until all have entered.
    fn enter_everyone(&self, one_bot: &str, other_bot: &str) -> Result<Vec<String>> {
        self.admin("pause")?;
        let enter = |index: usize| {
            let token = self.add_user(&format!("contestant-{index}"))?;
            self.upload(&token, [one_bot, other_bot][index % 2], index).map(|_| token)
        };
        let tokens = (0..CONTESTANTS).map(enter).collect::<Result<_>>()?;
        self.wait_for_verdicts()?;
        self.admin("resume")?;
        self.wait("queue", |it| it["games_played"].as_u64() > Some(20)).map(|()| tokens)
    }

    /// A custom section makes each `edition` a file that has to be compiled.
    fn upload(&self, token: &str, bot: &str, edition: usize) -> Result<Value> {
        let module = fs::read(root().join(format!("crates/host/builtin/orts/{bot}.wasm")))?;
        self.upload_file(token, &[module, format!("\0\x05\x04{edition:04}").into()].concat())
    }

    pub(super) fn upload_file(&self, token: &str, file: &[u8]) -> Result<Value> {
        let opening = "--frontier\r\ncontent-disposition: form-data; name=\"bot\"\r\n\r\n";
        let body = [opening.as_bytes(), file, b"\r\n--frontier--\r\n"].concat();
        let head = format!(
            "POST /api/v1/submissions HTTP/1.1\r\nauthorization: Bearer {token}\r\ncontent-type: multipart/form-data; boundary=frontier"
        );
        Ok(serde_json::from_slice(&exchange(&mut self.connect()?, &head, &body)?)?)
    }

    pub(super) fn wait_for_verdicts(&self) -> Result<()> {
        while self.admin("status")?["pending"] != 0 {
            thread::sleep(Duration::from_millis(500));
        }
        Ok(())
    }

    pub(super) fn wait(&self, path: &str, test: impl Fn(&Value) -> bool) -> Result<()> {
        let (mut stream, head) = (self.connect()?, format!("GET /api/v1/{path} HTTP/1.1"));
        while !test(&serde_json::from_slice(&exchange(&mut stream, &head, &[])?)?) {
            thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }

    /// Sorted times, each from when its request was due, so that a stall counts for all that it delays.
    fn load(&self, path: &str) -> Result<Vec<Duration>> {
        let (began, head) = (Instant::now(), format!("GET {path} HTTP/1.1"));
        let client = |first: u32| {
            let mut stream = self.connect()?;
            let request = |number: u32| {
                let due = began + Duration::from_secs(number.into()) / REQUESTS_PER_SECOND;
                thread::sleep(due.saturating_duration_since(Instant::now()));
                exchange(&mut stream, &head, &[]).map(|_| due.elapsed())
            };
            (first..REQUESTS_PER_SECOND * LOAD_SECONDS)
                .step_by(CONNECTIONS as usize)
                .map(request)
                .collect::<Result<Vec<_>>>()
        };
        let times = thread::scope(|scope| {
            let clients: Vec<_> =
                (0..CONNECTIONS).map(|first| scope.spawn(move || client(first))).collect();
            clients
                .into_iter()
                .map(|it| it.join().expect("no client panics"))
                .collect::<Result<Vec<_>>>()
        });
        let mut times = times?.concat();
        times.sort_unstable();
        Ok(times)
    }

    fn connect(&self) -> Result<BufReader<TcpStream>> {
        Ok(BufReader::new(TcpStream::connect(&self.address)?))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Gives the body of a successful answer.
fn exchange(stream: &mut BufReader<TcpStream>, head: &str, body: &[u8]) -> Result<Vec<u8>> {
    let head = format!("{head}\r\nhost: bench\r\ncontent-length: {}\r\n\r\n", body.len());
    stream.get_mut().write_all(&[head.as_bytes(), body].concat())?;
    let lines: Vec<String> =
        stream.lines().map_while(|it| it.ok().filter(|it| !it.is_empty())).collect();
    let length =
        lines.iter().find_map(|it| it.strip_prefix("content-length: ")).context("no length")?;
    let mut answer = vec![0; length.parse()?];
    stream.read_exact(&mut answer)?;
    ensure!(
        lines[0].starts_with("HTTP/1.1 2"),
        "{}: {}",
        lines[0],
        String::from_utf8_lossy(&answer)
    );
    Ok(answer)
}
