//! Text on its way in and out: [`decode`] reads a user's file, [`printable`] makes a stranger's
//! text safe to show, and [`counted`] and its kin put numbers in words.
//!
//! ```
//! let name = arena_text::decode(b"\xef\xbb\xbfann\x1b").unwrap();
//! assert_eq!(arena_text::printable(&name), "ann\\u{1b}");
//! ```

mod encoding;
mod safe;
mod words;

pub use encoding::{NotText, decode, decode_windows_1252, with_unix_newlines, without_bom};
pub use safe::{excerpt, json_cause, printable};
pub use words::{counted, counted_in_groups, grouped, rounded};
