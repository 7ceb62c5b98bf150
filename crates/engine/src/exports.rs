//! What the viewer calls.
//!
//! It writes a replay at `buffer` and calls the other exports. Each gives the length of its answer,
//! which is JSON at `answer`: `{"Ok": …}` or `{"Err": "why"}`. The shapes are in `viewer/src/types.ts`.

#![cfg_attr(
    target_family = "wasm",
    expect(
        unsafe_code,
        reason = "exports need fixed names, and nothing else here has those names"
    )
)]
#![cfg_attr(
    not(target_family = "wasm"),
    expect(dead_code, reason = "natively they would clash with the C library's")
)]

use std::cell::RefCell;
use std::io::Cursor;

use arena_referee::replay::Reader;
use serde::Serialize;

use crate::{Show, open_game};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    static SHOW: RefCell<Option<Box<dyn Show>>> = RefCell::default();
}

/// Makes room for a replay of `length` bytes.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn answer() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn open() -> usize {
    let opened = Reader::open(Cursor::new(BUFFER.take()))
        .and_then(|(header, reader)| open_game(header, reader));
    reply(opened.map(|(opening, show)| {
        SHOW.set(Some(show));
        opening
    }))
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn load(ticks: u32) -> usize {
    with_show(|show| Ok(show.load(ticks)))
}

/// A negative `seat` sees everything.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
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
