//! Seats such as `icfp:PORT`: a client on loopback that speaks a game's own protocol.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use arena_game::{Client, Translator};
use arena_player::{HostError, Output, Player, RunState};

const MAX_LINE_BYTES: u64 = 128 << 10;

pub(crate) fn listen(port: u16) -> io::Result<TcpListener> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    // There is no other way to give `accept` a time limit.
    listener.set_nonblocking(true).map(|()| listener)
}

pub(crate) struct Socket {
    translator: Box<dyn Translator>,
    connection: Connection,
    message: Option<Vec<u8>>,
}

struct Connection {
    stream: BufReader<TcpStream>,
    unsent: Vec<u8>,
    log: Vec<u8>,
    has_timed_out: bool,
    patience: Duration,
}

impl Socket {
    /// Waits for a client, as it later does for each line, for `patience` at most.
    pub(crate) fn accept(
        listener: &TcpListener,
        translator: Box<dyn Translator>,
        patience: Duration,
    ) -> Result<Self, HostError> {
        let accept = || {
            crate::hint(format_args!("waiting for a client on {}", listener.local_addr()?));
            let deadline = Instant::now() + patience;
            let (stream, _) = loop {
                match listener.accept() {
                    Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                    Err(_) if Instant::now() > deadline => {
                        return Err(ErrorKind::TimedOut.into());
                    }
                    Err(_) => thread::sleep(Duration::from_millis(10)),
                    Ok(accepted) => break accepted,
                }
            };
            stream.set_nonblocking(false)?;
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(patience))?;
            stream.set_write_timeout(Some(patience)).map(|()| BufReader::new(stream))
        };
        let stream = accept().map_err(|error| match is_timeout(&error) {
            true => HostError::Silent(patience),
            false => HostError::System(error.to_string()),
        })?;
        let connection = Connection {
            stream,
            unsent: Vec::new(),
            log: Vec::new(),
            has_timed_out: false,
            patience,
        };
        Ok(Self { translator, connection, message: None })
    }
}

impl Player for Socket {
    fn send(&mut self, bytes: &[u8]) {
        self.message = Some(bytes.to_vec());
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        let answer =
            self.message.take().and_then(|it| self.translator.relay(&it, &mut self.connection));
        self.connection.flush();
        output.stdout.extend(answer.iter().flat_map(|it| it.bytes().chain([b'\n'])));
        output.stderr.append(&mut self.connection.log);
        match self.connection.has_timed_out {
            true => Err(HostError::Silent(self.connection.patience)),
            false => Ok(RunState::Blocked),
        }
    }
}

impl Connection {
    fn flush(&mut self) {
        // If the client has gone, the next read finds that out.
        let written = self.stream.get_mut().write_all(&self.unsent);
        self.has_timed_out |= written.is_err_and(|it| is_timeout(&it));
        self.unsent.clear();
    }
}

impl Client for Connection {
    fn send(&mut self, line: &str) {
        self.unsent.extend(line.bytes().chain([b'\n']));
    }

    fn receive(&mut self) -> Result<String, String> {
        self.flush();
        let mut line = Vec::new();
        let read = self.stream.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
        self.has_timed_out |= read.is_err_and(|it| is_timeout(&it));
        match line.strip_suffix(b"\n") {
            Some(line) => Ok(String::from_utf8_lossy(arena_text::without_bom(line)).into_owned()),
            None if line.len() as u64 > MAX_LINE_BYTES => {
                Err(format!("the client sent a line over {} KiB", MAX_LINE_BYTES >> 10))
            }
            None => Err("the client hung up".to_owned()),
        }
    }

    fn log(&mut self, line: &str) {
        self.log.extend(line.bytes().chain([b'\n']));
    }
}

fn is_timeout(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
}
