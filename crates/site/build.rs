//! Names the edition of the pages after their sources, so `arena verify` knows which it can redraw.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for folder in ["src", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
        add_files(Path::new(folder), &mut hash)?;
    }
    println!("cargo::rustc-env=EDITION={hash:016x}");
    Ok(())
}

/// FNV-1a, which is the same in every version of Rust.
fn add_files(path: &Path, hash: &mut u64) -> io::Result<()> {
    if path.is_dir() {
        let mut paths =
            fs::read_dir(path)?.map(|it| Ok(it?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_for_each(|path| add_files(path, hash));
    }
    for byte in fs::read(path)? {
        *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    Ok(())
}
