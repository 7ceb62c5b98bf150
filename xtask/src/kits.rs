//! Packs the starter kits in `sdk/` into the crate that embeds them.

use std::fs;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::root;
use crate::sources::{files_under, read_text};

const ARCHIVE: &str = "crates/kits/kits.tar.gz";

/// Where each part of the Rust kit comes from. It carries the SDK's crates, so needs none published.
const RUST_KIT: &[(&str, &str)] = &[
    ("sdk/rust/kit", "rust/common"),
    ("sdk/rust/src", "rust/common/arena/sdk/src"),
    ("sdk/rust/examples", "rust/common/arena/sdk/examples"),
    ("crates/envelope/src", "rust/common/arena/envelope/src"),
    ("crates/grid/src", "rust/common/arena/grid/src"),
    ("crates/protocol/src", "rust/common/arena/protocol/src"),
    ("crates/game/src", "rust/common/arena/game/src"),
    ("crates/games/orts/src", "rust/common/arena/orts/src"),
    ("crates/game/src", "rust/game/arena/game/src"),
    ("sdk/rust-game/src", "rust/game/arena/game-kit/src"),
    ("sdk/rust-game/kit", "rust/game"),
];
/// These are laid out as a bot is, with a folder of starters on top.
const OTHER_KITS: [&str; 4] = ["c", "go", "python", "typescript"];
/// The Rust game is an example of its kit's crate, so that the workspace compiles it.
const RUST_GAME: [(&str, &str); 2] = [
    ("sdk/rust-game/examples/nim/main.rs", "rust/game/src/main.rs"),
    ("sdk/rust-game/examples/nim/rules.md", "rust/game/src/rules.md"),
];

pub(crate) fn pack() -> Result<()> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    std::io::copy(&mut &tarball()?[..], &mut gzip)?;
    Ok(fs::write(root().join(ARCHIVE), gzip.finish()?)?)
}

fn tarball() -> Result<Vec<u8>> {
    let starter = |name: String| {
        (
            format!("sdk/rust/examples/{name}"),
            format!("rust/starters/{}/src/main.rs", name.trim_end_matches(".rs")),
        )
    };
    let mut files: Vec<_> = files_under("sdk/rust/examples")?.into_iter().map(starter).collect();
    for (from, to) in RUST_KIT {
        // A real Cargo.toml there would be taken for a package of this repository.
        let place = |name: String| {
            (format!("{from}/{name}"), format!("{to}/{}", name.trim_end_matches(".in")))
        };
        files.extend(
            files_under(from)?.into_iter().filter(|it| !it.starts_with("tests/")).map(place),
        );
    }
    for kit in OTHER_KITS {
        let is_for_users =
            |name: &String| !name.starts_with("tests/") && !name.ends_with("_test.go");
        for name in files_under(&format!("sdk/{kit}"))?.into_iter().filter(is_for_users) {
            let place = match name.split_once('/') {
                Some(("starters", _)) => name.clone(),
                Some(("interpreter", _)) => format!("shared/{name}"),
                _ => format!("common/{name}"),
            };
            files.push((format!("sdk/{kit}/{name}"), format!("{kit}/{place}")));
        }
        let place = |name| (format!("sdk/games/{kit}/{name}"), format!("{kit}/game/{name}"));
        files.extend(files_under(&format!("sdk/games/{kit}"))?.into_iter().map(place));
    }
    files.extend(RUST_GAME.map(|(from, to)| (from.to_owned(), to.to_owned())));
    for kit in OTHER_KITS.into_iter().chain(["rust"]) {
        let place = |name| (format!("sdk/games/{name}"), format!("{kit}/game/{name}"));
        files.extend(["README.md", ".gitignore"].map(place));
    }

    let mut tar = tar::Builder::new(Vec::new());
    for (from, to) in files {
        let (text, mut header) = (read_text(&from)?, tar::Header::new_gnu());
        header.set_size(text.len() as u64);
        header.set_mode(0o644);
        tar.append_data(&mut header, to, text.as_bytes())?;
    }
    Ok(tar.into_inner()?)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn the_embedded_kits_are_these_sources() {
        let mut embedded = Vec::new();
        flate2::read::GzDecoder::new(fs::File::open(root().join(ARCHIVE)).unwrap())
            .read_to_end(&mut embedded)
            .unwrap();
        assert!(embedded == tarball().unwrap(), "run `cargo xtask kits`");
    }
}
