//! A replay's private side file, with the bots' logs and drawings. It too is gzipped JSON lines.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};

use arena_envelope::Shape;
use arena_game::Seed;
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};

use super::{Header, Participant, Recorder};
use crate::{Incident, Observer};

/// Far more than the header of any game takes.
const MAX_HEADER_BYTES: u64 = 1 << 20;

/// Says which replay the notes belong to.
#[derive(PartialEq, Serialize, Deserialize)]
struct NotesHeader {
    arena_notes: u32,
    position: Seed,
    seats: Vec<Participant>,
}

#[derive(Serialize)]
struct Note<'a> {
    seat: usize,
    tick: u32,
    #[serde(flatten)]
    content: Content<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Content<'a> {
    Log(&'a str),
    Warning(&'a str),
    Draw(&'a [Shape]),
}

type Opener<'a> = Box<dyn FnOnce() -> io::Result<Box<dyn Write>> + 'a>;

/// Writes the notes of one game. A game with none gets no file.
pub struct Notes<'a> {
    header: NotesHeader,
    open: RefCell<Option<Opener<'a>>>,
    recorder: RefCell<Recorder>,
}

impl<'a> Notes<'a> {
    /// `open` is called at the first note.
    pub fn new<W: Write + 'static>(
        replay: &Header,
        open: impl FnOnce() -> io::Result<W> + 'a,
    ) -> Self {
        let open: Opener = Box::new(|| Ok(Box::new(open()?)));
        Self { header: replay.into(), open: Some(open).into(), recorder: RefCell::default() }
    }

    /// Whether there were any notes.
    ///
    /// # Errors
    ///
    /// The first that opening or writing gave.
    pub fn finish(self) -> io::Result<bool> {
        self.recorder.into_inner().finish().map(|()| self.open.into_inner().is_none())
    }

    /// A copy of `file` with only the notes of `seats`.
    pub fn of_seats(file: impl Read, seats: &[usize]) -> io::Result<Vec<u8>> {
        #[derive(Deserialize)]
        struct Author {
            /// The header has none.
            seat: Option<usize>,
        }

        let mut copy = GzEncoder::new(Vec::new(), Compression::fast());
        for line in BufReader::new(MultiGzDecoder::new(file)).lines() {
            let line = line? + "\n";
            if serde_json::from_str::<Author>(&line)?.seat.is_none_or(|it| seats.contains(&it)) {
                copy.write_all(line.as_bytes())?;
            }
        }
        copy.finish()
    }

    /// Whether `file` holds the notes of the game that `replay` begins.
    pub fn belong_to(file: impl Read, replay: &Header) -> bool {
        let mut line = Vec::new();
        let mut unpacked = BufReader::new(MultiGzDecoder::new(file).take(MAX_HEADER_BYTES));
        unpacked.read_until(b'\n', &mut line).is_ok()
            && serde_json::from_slice::<NotesHeader>(&line).is_ok_and(|it| it == replay.into())
    }
}

impl Observer for Notes<'_> {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        let content = match incident {
            Incident::Log(line) => Content::Log(line),
            Incident::Warning(text) | Incident::FaultDetail(text) => Content::Warning(text),
            Incident::Drew(drawings) => Content::Draw(drawings),
            // The replay has these.
            Incident::Rejected { .. } | Incident::Missed => return,
        };
        if let Some(open) = self.open.take() {
            self.recorder.replace(Recorder::begin(open(), &self.header));
        }
        self.recorder.borrow_mut().write(&Note { seat, tick, content });
    }
}

impl From<&Header> for NotesHeader {
    fn from(replay: &Header) -> Self {
        Self { arena_notes: 1, position: replay.position, seats: replay.seats.clone() }
    }
}
