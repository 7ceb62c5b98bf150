//! Puts the words of each `-@ FILE` in its place on the command line.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::Result;

use crate::failure::bad_input;

const MAX_FILE_BYTES: u64 = 64 << 10;
/// Files may name other files, and so themselves.
const MAX_FILES: u32 = 64;
/// Ends the words of a command line or of a file. On stdin, warriors may follow on the next line.
const END: &str = "$";
/// The flags that take no value.
const SWITCHES: &str = "8APbfko";

/// Any command line but that of `arena redcode` comes back as it is.
pub(crate) fn with_option_files(words: Vec<OsString>) -> Result<Vec<OsString>> {
    if words.get(1).is_none_or(|it| it != "redcode") {
        return Ok(words);
    }
    let mut expanded = Vec::new();
    expand(words, &mut 0, &mut expanded).map(|()| expanded)
}

fn expand(words: Vec<OsString>, files: &mut u32, into: &mut Vec<OsString>) -> Result<()> {
    let mut words = words.into_iter().take_while(|it| it != END);
    while let Some(word) = words.next() {
        let group = word.to_str().and_then(flags_before_file);
        let Some((group, file)) = group.and_then(|group| Some((group, words.next()?))) else {
            into.push(word);
            continue;
        };
        into.extend((group != "-").then(|| group.into()));
        let file = Path::new(&file);
        *files += 1;
        if *files > MAX_FILES {
            let problem =
                format!("-@ has read {MAX_FILES} files, which is the limit; does one name itself?");
            return Err(bad_input(file.display(), problem));
        }
        expand(read(file)?, files, into)?;
    }
    Ok(())
}

/// The rest of a group such as `-bk@`, if `word` is one whose last flag takes an option file.
fn flags_before_file(word: &str) -> Option<&str> {
    let is_group = |it: &&str| {
        it.strip_prefix('-').is_some_and(|it| it.chars().all(|it| SWITCHES.contains(it)))
    };
    if word == "--options" { Some("-") } else { word.strip_suffix('@').filter(is_group) }
}

fn read(file: &Path) -> Result<Vec<OsString>> {
    let unreadable = |error| bad_input(file.display(), format!("cannot read it: {error}"));
    let bytes = match file == "-" {
        true => read_up_to_end(io::stdin().lock()),
        false => File::open(file).and_then(|it| read_up_to_end(BufReader::new(it))),
    };
    let bytes = bytes.map_err(unreadable)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let problem =
            format!("it is over {} KiB, which is the limit for options", MAX_FILE_BYTES >> 10);
        return Err(bad_input(file.display(), problem));
    }
    words_in(file, &bytes)
}

fn words_in(file: &Path, bytes: &[u8]) -> Result<Vec<OsString>> {
    let text = arena_text::decode(bytes).map_err(|error| bad_input(file.display(), error))?;
    let mut words = Vec::new();
    for (line, number) in arena_text::with_unix_newlines(&text).lines().zip(1..) {
        let unclosed =
            || bad_input(format!("{}:{number}", file.display()), "a quotation mark is not closed");
        words.extend(words_of(line).ok_or_else(unclosed)?.into_iter().map(OsString::from));
    }
    Ok(words)
}

/// Leaves unread what follows the line with [`END`].
fn read_up_to_end(source: impl BufRead) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(MAX_FILE_BYTES + 1), Vec::new());
    loop {
        let length = source.read_until(b'\n', &mut bytes)?;
        let line = String::from_utf8_lossy(&bytes[bytes.len() - length..]);
        if length == 0 || words_of(&line).is_some_and(|words| words.contains(&END)) {
            return Ok(bytes);
        }
    }
}

/// Double quotes hold a word together, and `;` begins a comment. A backslash is an ordinary character.
fn words_of(mut line: &str) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    loop {
        line = line.trim_start();
        let word;
        (word, line) = match line.strip_prefix('"') {
            Some(rest) => rest.split_once('"')?,
            None if line.is_empty() || line.starts_with(';') => return Some(words),
            None => line.split_at(
                line.find(|it: char| it.is_whitespace() || it == ';').unwrap_or(line.len()),
            ),
        };
        words.push(word);
    }
}

#[cfg(test)]
mod tests {
    use arena_test_bots::mangling::{config, mangled};
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(config(2000))]

        #[test]
        fn a_damaged_file_gives_words_of_its_own_or_an_error_that_names_it(
            bytes in mangled(&["-s 8000 ; the core\r\n-= \"(W*W-1)/S\" -bk\n$\nMOV 0, 1"]),
        ) {
            let bytes = read_up_to_end(&bytes[..]).unwrap();
            match words_in(Path::new("a.opt"), &bytes) {
                Ok(words) => {
                    let text = arena_text::decode(&bytes).unwrap();
                    prop_assert!(words.iter().all(|it| text.contains(it.to_str().unwrap())));
                }
                Err(error) => prop_assert!(error.to_string().starts_with("a.opt")),
            }
        }
    }
}
