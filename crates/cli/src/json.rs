use std::io::{self, Write};

use serde::{Serialize, Serializer};

/// Writes one document to stdout.
pub(crate) fn print(document: &impl Serialize) -> io::Result<()> {
    // As it is made, since a list may have millions of elements.
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    let written = serde_json::to_writer(&mut stdout, document).map_err(io::Error::from);
    crate::terminal::unless_unread(
        written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()),
    )
}

/// A list whose elements are made as it is written.
pub(crate) struct Streamed<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Streamed<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

pub(crate) fn line(document: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(document)?;
    line.push(b'\n');
    Ok(line)
}
