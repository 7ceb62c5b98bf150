use std::io::{self, BufWriter, Write};

use serde::Serialize;

/// Writes one document to stdout.
pub(crate) fn print(document: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut stdout, document)?;
    writeln!(stdout)?;
    stdout.flush()
}
