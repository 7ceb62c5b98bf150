//! The replay viewer's engine: the referee and the games, compiled to wasm.
//!
//! The viewer writes a replay at `buffer` and calls the other exports. Each gives the length of
//! its answer, which is JSON at `answer`: `{"Ok": …}` or `{"Err": "why"}`. The shapes are in
//! `viewer/src/types.ts`.

#![expect(unsafe_code, reason = "exports need fixed names, and nothing else here has those names")]

mod recording;
mod report;
mod timeline;

use std::cell::RefCell;
use std::io::Cursor;

use arena_game::{Rules, Viewable};
use arena_referee::replay::{Header, Reader, ReplayError};
use serde::Serialize;
use serde_json::value::RawValue;

use crate::recording::Recording;
use crate::report::{Frame, Opening, Progress};
use crate::timeline::Timeline;

/// A replay that can be shown at any tick that has been loaded.
trait Show {
    /// Plays and checks up to `ticks` more.
    fn load(&mut self, ticks: u32) -> Progress;

    fn frame(&mut self, tick: u32, seat: Option<usize>) -> Result<Frame, &'static str>;
}

type Opened = Result<(Opening, Box<dyn Show>), ReplayError>;
type Opener = fn(Header, Reader<'static>) -> Opened;
type Namer = fn() -> String;

/// Every game that this engine can play. A game program is shown from its [`Recording`].
const GAMES: &[(Namer, Opener)] = &[
    game::<arena_orts::Orts>(),
    game::<arena_corewar::Corewar>(),
    game::<arena_delivery::Delivery>(),
    game::<arena_transit::Transit>(),
    game::<arena_restocker::Restocker>(),
];

/// How to get its name, and how to open its replays.
const fn game<R: Rules<Game: Viewable>>() -> (Namer, Opener) {
    (|| R::default().describe().name, Timeline::open::<R>)
}

fn open_game(header: Header, reader: Reader<'static>) -> Opened {
    if header.terms.program.is_some() {
        return Recording::open(header, reader);
    }
    let game = GAMES.iter().find(|(name, _)| name() == header.terms.game);
    let (_, open) = game.ok_or_else(|| header.terms.too_new())?;
    open(header, reader)
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SHOW: RefCell<Option<Box<dyn Show>>> = RefCell::default();
}

/// Makes room for a replay of `length` bytes.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn open() -> usize {
    let opened = Reader::open(Cursor::new(BUFFER.take()))
        .and_then(|(header, reader)| open_game(header, reader));
    reply(opened.map(|(opening, show)| {
        SHOW.set(Some(show));
        opening
    }))
}

#[unsafe(no_mangle)]
extern "C" fn load(ticks: u32) -> usize {
    with_show(|show| Ok(show.load(ticks)))
}

/// A negative `seat` sees everything.
#[unsafe(no_mangle)]
extern "C" fn scene(tick: u32, seat: i32) -> usize {
    with_show(|show| show.frame(tick, seat.try_into().ok()))
}

fn with_show<T: Serialize>(ask: impl FnOnce(&mut dyn Show) -> Result<T, &'static str>) -> usize {
    reply(SHOW.with_borrow_mut(|show| ask(show.as_deref_mut().ok_or("no replay is open")?)))
}

fn reply(result: Result<impl Serialize, impl ToString>) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.clear();
        serde_json::to_writer(&mut *buffer, &result.map_err(|error| error.to_string()))
            .expect("answers serialise");
        buffer.len()
    })
}

fn to_json(value: &impl Serialize) -> Box<RawValue> {
    serde_json::value::to_raw_value(value).expect("scenes serialise")
}
