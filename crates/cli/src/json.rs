use std::io;

use serde::Serialize;

/// Writes one document to stdout.
pub(crate) fn print(document: &impl Serialize) -> io::Result<()> {
    crate::terminal::write_out(&line(document)?)
}

pub(crate) fn line(document: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(document)?;
    line.push(b'\n');
    Ok(line)
}
