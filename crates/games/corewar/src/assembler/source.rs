//! From a file's bytes to lines of tokens.

use std::fmt;
use std::rc::Rc;

use super::{Diagnostic, MAX_SOURCE_BYTES, Tag};

/// Longer than any name in a real warrior. It keeps `&` from building huge ones.
pub(super) const MAX_TOKEN_CHARS: usize = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Name(Rc<str>),
    Digits(Rc<str>),
    Sign(char),
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Code(Vec<Token>),
    Assert(Vec<Token>),
    /// `;name`, `;author` or `;redcode` in lower case, and the text after it.
    Remark(&'static str, String),
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    /// From 1.
    pub number: u32,
    pub content: Content,
}

impl Line {
    /// About what reading it costs.
    pub(super) fn length(&self) -> usize {
        1 + if let Content::Code(tokens) = &self.content { tokens.len() } else { 0 }
    }
}

impl Token {
    pub(super) fn is(&self, keyword: &str) -> bool {
        matches!(self, Self::Name(name) if name.eq_ignore_ascii_case(keyword))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Name(text) | Self::Digits(text) => f.write_str(text),
            Self::Sign(sign) if sign.is_ascii_graphic() => write!(f, "{sign}"),
            Self::Sign(sign) => write!(f, "{}", sign.escape_unicode()),
        }
    }
}

pub(super) struct Source {
    pub tag: Option<Tag>,
    /// From the first `;redcode`, if there is one, up to a second.
    pub lines: Vec<Line>,
}

pub(super) fn read(bytes: &[u8]) -> Result<Source, Diagnostic> {
    if bytes.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 10;
        return Err(Diagnostic::new(
            1,
            format!("the file is over {limit} KiB, which is the limit"),
        ));
    }
    let text = decode(bytes).replace("\r\n", "\n");
    let is_control = |it: &char| it.is_ascii_control() && !it.is_ascii_whitespace();
    // Real warriors have a few NULs or Ctrl-Zs, or are padded with them at the end.
    let body = text.trim_end_matches(|it: char| it.is_ascii_control());
    if body.starts_with("\0asm") || body.chars().filter(is_control).count() > 16 + body.len() / 16 {
        return Err(Diagnostic::new(1, "this is a binary file, not Redcode source"));
    }

    let (mut lines, mut tag, mut is_first) = (Vec::new(), None, true);
    // Only a file with no other line endings can be from an old Mac.
    let mut rows = text.split(if text.contains('\n') { '\n' } else { '\r' }).zip(1..);
    while let Some((row, number)) = rows.next() {
        let mut row = up_to_nul(row).to_owned();
        let mut has_comment = row.contains(';');
        while !has_comment
            && row.ends_with('\\')
            && let Some((next, _)) = rows.next()
        {
            row.pop();
            row += up_to_nul(next);
            has_comment = next.contains(';');
        }
        match classify(row.trim()) {
            Some(Content::Remark("redcode", _)) if tag.is_some() => break,
            Some(Content::Remark("redcode", text)) => {
                (tag, lines) = (Some(Tag { line: number, text, is_first }), Vec::new());
            }
            content => lines.extend(content.map(|content| Line { number, content })),
        }
        is_first &= row.trim().is_empty();
    }
    Ok(Source { tag, lines })
}

/// Warriors that are older than Unicode have their authors' names in a code page.
fn decode(bytes: &[u8]) -> String {
    arena_text::decode(bytes)
        .unwrap_or_else(|_| arena_text::decode_windows_1252(bytes))
        .into_owned()
}

fn up_to_nul(row: &str) -> &str {
    row.split(['\0', '\x1a']).next().unwrap_or_default()
}

fn classify(row: &str) -> Option<Content> {
    let Some(comment) = row.strip_prefix(';') else {
        return Some(tokenise(row)).filter(|tokens| !tokens.is_empty()).map(Content::Code);
    };
    let (is_spaced, comment) = (comment.starts_with(char::is_whitespace), comment.trim_start());
    let (word, rest) =
        comment.split_at(comment.find(|it| !is_in_name(it)).unwrap_or(comment.len()));
    let is_word = |keyword: &&str| word.eq_ignore_ascii_case(keyword);
    match ["assert", "name", "author", "redcode"].into_iter().find(is_word)? {
        "assert" => Some(Content::Assert(tokenise(rest))),
        "redcode" if is_spaced => None,
        keyword => Some(Content::Remark(keyword, rest.trim().to_owned())),
    }
}

fn tokenise(row: &str) -> Vec<Token> {
    let mut rest = row.split(';').next().unwrap_or_default().trim_start();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let run = |is_in: fn(char) -> bool| rest.find(|it| !is_in(it)).unwrap_or(rest.len());
        let (length, token): (usize, fn(Rc<str>) -> Token) = match first {
            '0'..='9' => (run(|it| it.is_ascii_digit()), Token::Digits),
            _ if is_in_name(first) => (run(is_in_name), Token::Name),
            _ => {
                tokens.push(Token::Sign(first));
                rest = rest[first.len_utf8()..].trim_start();
                continue;
            }
        };
        let length = length.min(MAX_TOKEN_CHARS);
        tokens.push(token(rest[..length].into()));
        rest = rest[length..].trim_start();
    }
    tokens
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
