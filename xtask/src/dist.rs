//! Packs the program for this system, with its licences, manual, completions and man pages.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{cargo, licences, output, root, run, target};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "arena.bash"),
    ("zsh", "_arena"),
    ("fish", "arena.fish"),
    ("powershell", "arena.ps1"),
];

/// Packs `binary`, or else a release build.
pub(crate) fn pack(binary: Option<PathBuf>) -> Result<()> {
    let program = format!("arena{}", std::env::consts::EXE_SUFFIX);
    if binary.is_none() {
        run(&mut cargo("build --locked --release"))?;
    }
    let binary = binary.unwrap_or_else(|| target().join("release").join(&program));

    let stage = tempfile::tempdir()?;
    let place = |name: &str| stage.path().join(name);
    fs::copy(&binary, place(&program))?;
    for file in ["README.md", "ARCHITECTURE.md", "LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(file), place(file))?;
    }
    fs::write(
        place("LICENSE-THIRD-PARTY"),
        licences::of_dependencies()? + &fs::read_to_string(root().join(crate::viewer::NOTICES))?,
    )?;
    ["completions", "man"].into_iter().try_for_each(|it| fs::create_dir(place(it)))?;
    for (shell, file) in COMPLETIONS {
        fs::write(
            place("completions").join(file),
            output(Command::new(&binary).args(["completions", shell]))?,
        )?;
    }
    run(Command::new(&binary).arg("write-man-pages").arg(place("man")))?;

    let system = output(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let name = format!("arena-{}-{}", env!("CARGO_PKG_VERSION"), system.trim());
    let path = target().join("dist").join(format!("{name}.tar.gz"));
    write_archive(&path, &name, stage.path())
        .with_context(|| format!("cannot write {}", path.display()))?;
    println!("{}", path.display());
    Ok(())
}

fn write_archive(path: &Path, name: &str, stage: &Path) -> Result<()> {
    fs::create_dir_all(target().join("dist"))?;
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(path)?, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(name, stage)?;
    tar.append_dir_all(format!("{name}/docs"), root().join("docs"))?;
    tar.into_inner()?.finish()?;
    Ok(())
}
