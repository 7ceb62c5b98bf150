//! A native bot that answers every line at once.

use std::io::{self, BufRead, Write};

fn main() -> io::Result<()> {
    let (mut stdin, mut stdout) = (io::stdin().lock(), io::stdout().lock());
    while stdin.skip_until(b'\n')? > 0 {
        stdout.write_all(b"{\"delta\":true}\n")?;
    }
    Ok(())
}
