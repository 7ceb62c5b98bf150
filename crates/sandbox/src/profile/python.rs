//! Reads the Python stack out of a guest's memory, as a debugger would, so the guest pays nothing.
//!
//! CPython's runtime begins with a table of its own structures' offsets, `_Py_DebugOffsets`. The
//! memory is the guest's, so every read is checked and every walk is bounded.

use arena_text::excerpt;

use crate::engine::MAX_FRAMES;

/// The table's first word.
const COOKIE: &[u8] = b"xdebugpy";
/// The table's layout is fixed within a minor version.
const VERSION: u32 = 0x03_0e;
/// A frame whose owner is this or more belongs to the interpreter, and runs no function.
const OWNED_BY_INTERPRETER: u32 = 3;
const MAX_NAME_CHARS: u32 = 160;

/// A field, as the place of its offset among the table's 64-bit words.
#[derive(Clone, Copy)]
enum Field {
    FirstInterpreter = 5,
    FirstThread = 9,
    CurrentFrame = 26,
    PreviousFrame = 32,
    FrameCode = 33,
    FrameOwner = 36,
    CodeFile = 40,
    CodeName = 42,
    StringState = 78,
    StringLength = 79,
    AsciiData = 80,
}

#[derive(Default)]
pub(super) struct Python {
    /// The runtime's address, if it has one, once it has been looked for.
    runtime: Option<Option<u32>>,
}

struct Interpreter<'a> {
    memory: &'a [u8],
    runtime: u32,
}

impl Python {
    /// From the innermost. There are none if the guest is not running Python.
    pub(super) fn frames(&mut self, memory: &[u8]) -> Vec<String> {
        let runtime = *self.runtime.get_or_insert_with(|| find_runtime(memory));
        runtime.map_or_else(Vec::new, |runtime| Interpreter { memory, runtime }.frames())
    }
}

fn find_runtime(memory: &[u8]) -> Option<u32> {
    let places = memory.chunks_exact(COOKIE.len()).zip((0..).step_by(COOKIE.len()));
    let mut found = places.filter(|it| it.0 == COOKIE).map(|it: (_, u64)| it.1 as u32);
    found.find(|&runtime| {
        Interpreter { memory, runtime }
            .word(runtime.saturating_add(8))
            .is_some_and(|it| it >> 16 == VERSION)
    })
}

impl Interpreter<'_> {
    fn frames(&self) -> Vec<String> {
        let path = [Field::FirstInterpreter, Field::FirstThread, Field::CurrentFrame];
        let innermost =
            path.into_iter().try_fold(self.runtime, |object, field| self.follow(object, field));
        let frames =
            std::iter::successors(innermost, |&frame| self.follow(frame, Field::PreviousFrame));
        frames
            .take(2 * MAX_FRAMES)
            .filter_map(|frame| self.name_of(frame))
            .take(MAX_FRAMES)
            .collect()
    }

    fn name_of(&self, frame: u32) -> Option<String> {
        self.field(frame, Field::FrameOwner).filter(|it| it & 0xff < OWNED_BY_INTERPRETER)?;
        // The lowest bits are tags.
        let code = self.follow(frame, Field::FrameCode)? & !3;
        let [name, path] =
            [Field::CodeName, Field::CodeFile].map(|it| self.string(self.follow(code, it)?));
        Some(excerpt(format!("{} ({})", name?, path?.rsplit('/').next()?), 200))
    }

    fn string(&self, object: u32) -> Option<String> {
        let state = self.field(object, Field::StringState)?;
        let (width, is_ascii) = (state >> 2 & 7, state >> 6 & 1 == 1);
        // Any other string has two more words before its characters.
        let data = object
            .checked_add(self.offset(Field::AsciiData)?)?
            .checked_add(if is_ascii { 0 } else { 8 })?;
        let mask = u32::MAX.checked_shr(32u32.checked_sub(8 * width)?)?;
        let character = |index| char::from_u32(self.word(data.checked_add(index * width)?)? & mask);
        (0..self.field(object, Field::StringLength)?.min(MAX_NAME_CHARS)).map(character).collect()
    }

    /// A field that is a pointer, unless it is null.
    fn follow(&self, object: u32, field: Field) -> Option<u32> {
        self.field(object, field).filter(|&it| it != 0)
    }

    fn field(&self, object: u32, field: Field) -> Option<u32> {
        self.word(object.checked_add(self.offset(field)?)?)
    }

    fn offset(&self, field: Field) -> Option<u32> {
        self.word(self.runtime.checked_add(8 * field as u32)?)
    }

    fn word(&self, address: u32) -> Option<u32> {
        Some(u32::from_le_bytes(*self.memory.get(address as usize..)?.first_chunk()?))
    }
}
