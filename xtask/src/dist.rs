//! Packs the program for this system: an archive with the manual, completions and man pages, and a
//! wheel with the Python package.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{cargo, licences, output, root, run, sources, target, tool};

const COMPLETIONS: [(&str, &str); 4] = [
    ("bash", "arena.bash"),
    ("zsh", "_arena"),
    ("fish", "arena.fish"),
    ("powershell", "arena.ps1"),
];

const NOTICES: &str = "LICENSE-THIRD-PARTY";

/// Prints the path of the archive, and then that of the wheel.
pub(crate) fn pack(is_debug: bool) -> Result<()> {
    let (profile, folder) = if is_debug { ("dev", "debug") } else { ("release", "release") };
    // Before the long build.
    output(Command::new("maturin").arg("--version"))
        .context("the wheel needs `pip install maturin`")?;
    run(&mut cargo(&format!("build --locked --profile {profile}")))?;
    // maturin takes licences only from beside pyproject.toml.
    let notices =
        licences::of_dependencies()? + &fs::read_to_string(root().join(crate::viewer::NOTICES))?;
    fs::write(root().join(NOTICES), notices)?;
    fs::create_dir_all(target().join("dist"))?;
    let packed = archive(&target().join(folder)).and_then(|it| Ok([it, wheel(profile)?]));
    fs::remove_file(root().join(NOTICES))?;
    packed?.iter().for_each(|path| println!("{}", path.display()));
    Ok(())
}

fn wheel(profile: &str) -> Result<PathBuf> {
    // Its name depends on the system's libraries, so it is found in a folder of its own.
    let folder = tempfile::tempdir_in(target())?;
    let mut maturin = tool("maturin", &format!("build --profile {profile} --out"));
    run(maturin.arg(folder.path()).stdout(std::io::stderr()))?;
    let wheel = fs::read_dir(&folder)?.next().context("maturin made no wheel")??;
    let path = target().join("dist").join(wheel.file_name());
    fs::rename(wheel.path(), &path)?;
    Ok(path)
}

/// `build` is the folder that has the program.
fn archive(build: &Path) -> Result<PathBuf> {
    let program = format!("arena{}", std::env::consts::EXE_SUFFIX);
    let (binary, stage) = (build.join(&program), tempfile::tempdir()?);
    let place = |name: &str| stage.path().join(name);
    fs::copy(&binary, place(&program))?;
    for file in ["README.md", "ARCHITECTURE.md", "LICENSE-APACHE", "LICENSE-MIT", NOTICES] {
        fs::copy(root().join(file), place(file))?;
    }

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
    Ok(path)
}

fn write_archive(path: &Path, name: &str, stage: &Path) -> Result<()> {
    let mut tar = tar::Builder::new(GzEncoder::new(File::create(path)?, Compression::default()));
    tar.mode(tar::HeaderMode::Deterministic);
    tar.append_dir_all(name, stage)?;
    for folder in ["docs", "examples"] {
        for path in sources::files_under(folder)?.iter().map(|it| format!("{folder}/{it}")) {
            tar.append_path_with_name(root().join(&path), format!("{name}/{path}"))?;
        }
    }
    tar.into_inner()?.finish()?;
    Ok(())
}
