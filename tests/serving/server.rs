//! A running server, and a client for it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::folder::{Folder, Ran, list};
use crate::wat;

pub(crate) const SERVE: &str = "serve --listen 127.0.0.1:0";
/// Games that take a moment.
pub(crate) const SHORT: &str = "positions = 1\nrules.max_ticks = 20\n";
pub(crate) const FORM: (&str, &str) = ("content-type", "application/x-www-form-urlencoded");
pub(crate) const MULTIPART: (&str, &str) =
    ("content-type", "multipart/form-data; boundary=frontier");

pub(crate) struct Server {
    pub folder: Folder,
    pub child: Child,
    pub address: String,
}

pub(crate) struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Server {
    /// Takes what [`Folder::tournament`] does.
    pub(crate) fn start(settings: &str, house_bots: &str) -> Self {
        let folder = Folder::new();
        folder.tournament(settings, house_bots);
        Self::in_folder(folder, "")
    }

    pub(crate) fn in_folder(folder: Folder, flags: &str) -> Self {
        Self::by(folder.command(&format!("{SERVE} {flags}")), folder)
    }

    /// `command` runs [`SERVE`] in `folder`.
    pub(crate) fn by(command: Command, folder: Folder) -> Self {
        let (child, address) = spawn(&folder, command);
        Self { folder, child, address }
    }

    /// As `kill -9` does, and starts it again.
    pub(crate) fn restart(&mut self, flags: &str) {
        self.kill();
        (self.child, self.address) =
            spawn(&self.folder, self.folder.command(&format!("{SERVE} {flags}")));
    }

    pub(crate) fn kill(&mut self) {
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }

    pub(crate) fn log(&self) -> String {
        std::fs::read_to_string(self.folder.path("log")).unwrap()
    }

    pub(crate) fn admin(&self, arguments: &str) -> Ran {
        self.folder.arena(&format!("admin {arguments}"))
    }

    /// Gives their token.
    pub(crate) fn add_user(&self, arguments: &str) -> String {
        self.admin(&format!("add-user {arguments} --json")).json()["token"]
            .as_str()
            .unwrap()
            .to_owned()
    }

    /// Runs `arena` with the server's address and a token.
    pub(crate) fn arena(&self, token: &str, arguments: &str) -> Ran {
        let mut command =
            self.folder.command(&format!("{arguments} --server http://{}", self.address));
        command.env("ARENA_TOKEN", token).output().unwrap().into()
    }

    /// `path` starts after `/api/v1/`. An empty token is a stranger's.
    pub(crate) fn api(&self, method: &str, path: &str, token: &str, body: &str) -> Reply {
        self.send(method, &format!("/api/v1/{path}"), token, &[], body.as_bytes())
    }

    #[track_caller]
    pub(crate) fn get(&self, path: &str, token: &str) -> Value {
        self.api("GET", path, token, "").json()
    }

    pub(crate) fn page(&self, path: &str, token: &str) -> String {
        self.send("GET", path, token, &[], b"").text()
    }

    pub(crate) fn send(
        &self,
        method: &str,
        path: &str,
        token: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Reply {
        let mut stream = self.begin(method, path, token, headers, body.len()).unwrap();
        stream.write_all(body).unwrap();
        Reply::read(stream).unwrap()
    }

    /// Sends just the head of a request.
    pub(crate) fn begin(
        &self,
        method: &str,
        path: &str,
        token: &str,
        headers: &[(&str, &str)],
        length: usize,
    ) -> Option<TcpStream> {
        begin(&self.address, &format!("{method} {path}"), token, headers, length)
    }

    pub(crate) fn upload(&self, token: &str, parts: &[(&str, &str)]) -> Reply {
        self.send("POST", "/api/v1/submissions", token, &[MULTIPART], multipart(parts).as_bytes())
    }

    /// Uploads a bot, and gives its submission once that has a verdict.
    #[track_caller]
    pub(crate) fn submit(&self, token: &str, bot: &str) -> Value {
        self.verdict(token, &self.upload(token, &[("bot", bot)]).json())
    }

    pub(crate) fn verdict(&self, token: &str, submission: &Value) -> Value {
        let path = format!("submissions/{}", submission["id"]);
        wait_for("a verdict", || {
            Some(self.get(&path, token)).filter(|it| it["status"] != "pending")
        })
    }

    /// Waits until the standings pass `test`.
    pub(crate) fn standings(&self, token: &str, test: impl Fn(&[Value]) -> bool) -> Vec<Value> {
        wait_for("the standings", || {
            Some(list(&self.get("standings", token)["standings"]).to_vec()).filter(|it| test(it))
        })
    }

    /// Imports a roster, and gives the new tokens in its order.
    pub(crate) fn import(&self, roster: &str) -> Vec<String> {
        let imported =
            self.folder.write("roster.csv", roster).arena("admin import roster.csv --json").json();
        list(&imported["added"]).iter().map(|it| it["token"].as_str().unwrap().to_owned()).collect()
    }

    /// Runs `arena admin marks` into a new folder.
    pub(crate) fn marks(&self, flags: &str) -> Marks {
        let _ = std::fs::remove_dir_all(self.folder.path("marks"));
        let ran = self.admin(&format!("marks {flags}"));
        assert_eq!(ran.status, Some(0), "{}", ran.stderr);
        Marks::read(&std::fs::read(self.folder.path("marks/marks.csv")).unwrap(), ran.stderr)
    }

    /// Pauses the games, and waits until the last has been counted.
    pub(crate) fn settle(&self) {
        self.admin("pause").ok();
        let is_still =
            |queue: &Value| queue["paused"] == true && list(&queue["playing"]).is_empty();
        wait_for("the games to stop", || is_still(&self.get("queue", "")).then_some(()));
    }
}

pub(crate) struct Marks {
    pub rows: Vec<BTreeMap<String, String>>,
    pub warnings: String,
}

impl Marks {
    pub(crate) fn read(csv: &[u8], warnings: String) -> Self {
        Self {
            rows: csv::Reader::from_reader(csv).deserialize().map(Result::unwrap).collect(),
            warnings,
        }
    }

    pub(crate) fn column(&self, name: &str) -> Vec<&str> {
        self.rows.iter().map(|row| &*row[name]).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn spawn(folder: &Folder, mut command: Command) -> (Child, String) {
    let log = File::options().create(true).append(true).open(folder.path("log")).unwrap();
    let (mut child, mut line) =
        (command.stdout(Stdio::piped()).stderr(log).spawn().unwrap(), String::new());
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let address = line.trim().split_once("http://").map(|(_, address)| address.to_owned());
    (
        child,
        address
            .unwrap_or_else(|| panic!("{}", std::fs::read_to_string(folder.path("log")).unwrap())),
    )
}

pub(crate) fn begin(
    address: &str,
    request: &str,
    token: &str,
    headers: &[(&str, &str)],
    length: usize,
) -> Option<TcpStream> {
    let mut head = format!("{request} HTTP/1.0\r\nhost: {address}\r\ncontent-length: {length}\r\n");
    let bearer = format!("Bearer {token}");
    for (name, value) in
        headers.iter().copied().chain((!token.is_empty()).then_some(("authorization", &*bearer)))
    {
        head += &format!("{name}: {value}\r\n");
    }
    let mut stream = TcpStream::connect(address).ok()?;
    stream.write_all(format!("{head}\r\n").as_bytes()).ok().map(|()| stream)
}

impl Reply {
    /// Sends nothing more.
    pub(crate) fn read(stream: TcpStream) -> Option<Self> {
        let _ = stream.shutdown(Shutdown::Write);
        Self::await_on(stream)
    }

    pub(crate) fn await_on(mut stream: TcpStream) -> Option<Self> {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).ok()?;
        let end = bytes.windows(4).position(|it| it == b"\r\n\r\n")?;
        let head = String::from_utf8(bytes[..end].to_vec()).unwrap();
        Some(Self { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) })
    }

    /// After checking that it succeeded.
    #[track_caller]
    pub(crate) fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.body).into_owned();
        assert!(self.status < 300, "{}: {text}", self.status);
        text
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    pub(crate) fn unzipped(&self) -> String {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(&self.body[..]).read_to_end(&mut bytes).unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    #[track_caller]
    pub(crate) fn refused(&self, status: u16, cause: &str) {
        let text = String::from_utf8_lossy(&self.body);
        assert!(
            self.status == status && text.contains(cause),
            "expected {status} and {cause:?}, got {}: {text}",
            self.status
        );
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }
}

/// Each part is a file called `NAME.zip`.
pub(crate) fn multipart(parts: &[(&str, &str)]) -> String {
    let part = |(name, contents): &(&str, &str)| {
        format!(
            "--frontier\r\ncontent-disposition: form-data; name=\"{name}\"; filename=\"{name}.zip\"\r\n\r\n{contents}\r\n"
        )
    };
    parts.iter().map(part).collect::<String>() + "--frontier--\r\n"
}

/// A bot that logs `words` on every tick.
pub(crate) fn talker(words: &str) -> String {
    let data = format!("(data (i32.const 5000) \"{words}\\n\")");
    wat::module(
        &data,
        &format!("(call $write (i32.const 2) (i32.const 5000) (i32.const {}))", words.len() + 1),
    )
}

/// The limit is generous, so that a busy machine fails nothing.
#[track_caller]
pub(crate) fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(150), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub(crate) fn names(standings: &[Value]) -> Vec<&str> {
    let mut names: Vec<&str> = standings.iter().map(|it| it["name"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

/// Whether `count` bots are listed, and all have played.
pub(crate) fn all_played(count: usize) -> impl Fn(&[Value]) -> bool {
    move |standings| standings.len() == count && standings.iter().all(|it| it["games"] != 0)
}
