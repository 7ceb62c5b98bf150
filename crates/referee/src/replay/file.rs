//! Writes and reads a replay a line at a time, so that its size never decides the memory used.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use arena_game::Game;
use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{CHECKPOINT_TICKS, ChecksumLine, Header, ReplayError, VERSION};
use crate::seat::{GAME_ACTION_BYTES, OVERSHOOT_PARTS};

/// The most that a replay's file may hold. Bots can put 640 MiB there that do not compress.
const MAX_BYTES: u64 = 1 << 30;
/// How many times its own bytes an action or a rejection can take, with the JSON round it.
const MAX_GROWTH: u64 = 10;
/// The most once it is unpacked: all the actions that bots may send, and the turns that hold them.
const MAX_UNPACKED_BYTES: u64 = 8 << 30;
const _: () = {
    let actions = (GAME_ACTION_BYTES + GAME_ACTION_BYTES / OVERSHOOT_PARTS) as u64;
    assert!(actions < MAX_BYTES && MAX_GROWTH * actions + (1 << 30) < MAX_UNPACKED_BYTES);
};
/// A line may also hold an answer twice, once as actions and once as rejections.
const MAX_LINE_BYTES: u64 = 8 << 20;
/// What a moment adds: all of one answer of a game program, and all its images.
const MAX_MOMENT_BYTES: u64 = 32 << 20;
const MAX_ANSWER_BYTES: u32 = 64 << 20;
/// Higher levels take twice as long to save a tenth.
const LEVEL: u32 = 3;

type Sink = BufWriter<GzEncoder<Box<dyn Write>>>;

/// Writes a replay as the game goes. The default writes nothing.
#[derive(Default)]
pub struct Recorder {
    /// After an error it holds that, and the game goes on unrecorded.
    sink: Option<io::Result<Sink>>,
}

impl Recorder {
    pub fn new(sink: Box<dyn Write>, header: &Header) -> Self {
        Self::begin(Ok(sink), header)
    }

    pub(super) fn begin(sink: io::Result<Box<dyn Write>>, header: &impl Serialize) -> Self {
        let gzip = sink.map(|sink| GzEncoder::new(sink, Compression::new(LEVEL)));
        let mut recorder =
            Self { sink: Some(gzip.map(|gzip| BufWriter::with_capacity(64 << 10, gzip))) };
        recorder.write(header);
        recorder
    }

    /// # Errors
    ///
    /// The first that the sink gave at any time.
    pub fn finish(self) -> io::Result<()> {
        let Some(sink) = self.sink else { return Ok(()) };
        sink?.into_inner()?.finish()?.flush()
    }

    pub(crate) fn write(&mut self, line: &impl Serialize) {
        if let Some(Ok(sink)) = &mut self.sink
            && let Err(error) = serde_json::to_writer(&mut *sink, line)
                .map_err(io::Error::from)
                .and_then(|()| sink.write_all(b"\n"))
        {
            self.sink = Some(Err(error));
        }
    }

    /// Whether it writes anything.
    pub fn is_on(&self) -> bool {
        self.sink.is_some()
    }

    pub(crate) fn moment(&mut self, game: &mut impl Game) {
        game.take_moment().iter().for_each(|line| self.write(line));
    }

    pub(crate) fn checkpoint(&mut self, game: &impl Game) {
        if self.is_on() && game.tick().is_multiple_of(CHECKPOINT_TICKS) {
            self.write(&ChecksumLine { tick: game.tick(), checksum: game.checksum() });
        }
    }
}

/// A replay that is being read. Nothing in it is trusted.
pub struct Reader<'a> {
    source: Box<dyn BufRead + 'a>,
    line: Vec<u8>,
    line_number: u64,
    line_limit: u64,
    bytes_read: u64,
}

impl<'a> Reader<'a> {
    /// Reads the header. It also takes a replay that has been unpacked.
    pub fn open(source: impl Read + 'a) -> Result<(Header, Self), ReplayError> {
        #[derive(Deserialize)]
        struct Version {
            arena_replay: u32,
        }

        let mut source = BufReader::new(source.take(MAX_BYTES));
        let is_packed = source.fill_buf().is_ok_and(|start| start.starts_with(b"\x1f\x8b"));
        let source: Box<dyn BufRead> = if is_packed {
            Box::new(BufReader::new(MultiGzDecoder::new(source)))
        } else {
            Box::new(source)
        };
        let mut reader = Self {
            source,
            line: Vec::new(),
            line_number: 0,
            line_limit: MAX_LINE_BYTES,
            bytes_read: 0,
        };
        reader.read_line()?;
        match reader.parse::<Version>().map_err(|_| ReplayError::NotAReplay)?.arena_replay {
            0 => return Err(ReplayError::NotAReplay),
            1..=VERSION => {}
            newer => return Err(ReplayError::TooNew(format!("replay format {newer}"))),
        }
        let header: Header = reader.parse()?;
        if header.arena_replay != Header::version_for(&header.terms) {
            return Err(reader.damage("its version does not fit its game".to_owned()));
        }
        reader.line_limit += 2 * u64::from(header.terms.limits.answer_bytes.min(MAX_ANSWER_BYTES));
        reader.line_limit += header.terms.program.as_ref().map_or(0, |_| MAX_MOMENT_BYTES);
        Ok((header, reader))
    }

    /// Refuses a file by its size alone.
    pub fn check_size(bytes: u64) -> Result<(), ReplayError> {
        if bytes > MAX_BYTES {
            return Err(ReplayError::TooLarge(format!(
                "a replay holds at most {} MiB",
                MAX_BYTES >> 20
            )));
        }
        Ok(())
    }

    pub(super) fn next<T: DeserializeOwned>(&mut self) -> Result<T, ReplayError> {
        self.read_line()?;
        if self.line.is_empty() {
            return Err(self.damage("it ends before the game does".to_owned()));
        }
        self.parse()
    }

    /// Reading to the end is also what makes gzip check its CRC.
    pub(super) fn expect_end(&mut self) -> Result<(), ReplayError> {
        self.read_line()?;
        if self.line.is_empty() {
            Ok(())
        } else {
            Err(self.damage("there is more after the result".to_owned()))
        }
    }

    fn read_line(&mut self) -> Result<(), ReplayError> {
        self.line.clear();
        self.line_number += 1;
        let length = (&mut self.source).take(self.line_limit + 1).read_until(b'\n', &mut self.line);
        let length = length.map_err(|error| self.damage(error.to_string()))? as u64;
        if length > self.line_limit {
            return Err(ReplayError::TooLarge(format!(
                "line {} is over {} MiB",
                self.line_number,
                self.line_limit >> 20
            )));
        }
        self.bytes_read += length;
        if self.bytes_read > MAX_UNPACKED_BYTES {
            let limit = MAX_UNPACKED_BYTES >> 30;
            return Err(ReplayError::TooLarge(format!("a replay unpacks to at most {limit} GiB")));
        }
        Ok(())
    }

    pub(super) fn line_length(&self) -> usize {
        self.line.len()
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, ReplayError> {
        let line = arena_text::without_bom(&self.line);
        serde_json::from_slice(line).map_err(|error| self.damage(arena_text::json_cause(&error)))
    }

    /// Blames the line that was last read.
    pub fn damage(&self, cause: String) -> ReplayError {
        ReplayError::Damaged { line: self.line_number, cause }
    }
}
