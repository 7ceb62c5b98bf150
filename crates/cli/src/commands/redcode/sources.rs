//! Finds and assembles the warriors that a command line names.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_corewar::{
    Assembly, MAX_SOURCE_BYTES, MAX_WARRIORS, Parameters, assemble, split_sources,
};

use crate::failure::bad_input;
use crate::terminal;

const STDIN: &str = "-";
const EXTENSIONS: [&str; 2] = ["red", "rc"];

/// A file for each warrior, with `3-` written out as three times `-`.
pub(super) fn one_each(files: &[PathBuf]) -> Result<Vec<&Path>> {
    let each = files.iter().flat_map(|file| {
        match file.to_str().and_then(|it| it.strip_suffix(STDIN)?.parse().ok()) {
            Some(count @ 1..) => std::iter::repeat_n(Path::new(STDIN), count),
            _ => std::iter::repeat_n(file.as_path(), 1),
        }
    });
    let each = Vec::from_iter(each.take(MAX_WARRIORS as usize + 1));
    if each.len() > MAX_WARRIORS as usize {
        return Err(bad_input("the warriors", format!("a battle has at most {MAX_WARRIORS}")));
    }
    Ok(each)
}

/// Puts each folder's warriors in its place, in order of name.
pub(super) fn within_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_warrior = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        let is_hidden = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
        EXTENSIONS.iter().any(|it| extension.eq_ignore_ascii_case(it)) && !is_hidden
    };
    let files_of = |path: &PathBuf| {
        if !path.is_dir() {
            return Ok(vec![path.clone()]);
        }
        let files = fs::read_dir(path).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<_> = files.map_err(|error| unreadable(path, error))?;
        files.retain(is_warrior);
        files.sort();
        match files.is_empty() {
            true => Err(bad_input(path.display(), "this folder has no .red or .rc file")),
            false => Ok(files),
        }
    };
    Ok(paths.iter().map(files_of).collect::<Result<Vec<_>>>()?.concat())
}

pub(super) fn load_one(file: &Path, parameters: &Parameters) -> Result<Assembly> {
    Ok(load(&[file], parameters)?.remove(0))
}

pub(super) fn load(files: &[&Path], parameters: &Parameters) -> Result<Vec<Assembly>> {
    let dashes = files.iter().filter(|&&it| it == STDIN).count();
    let stdin = read(io::stdin(), dashes).map_err(|error| unreadable(Path::new(STDIN), error))?;
    let mut piped = if dashes > 1 { split_sources(&stdin) } else { vec![&stdin[..]] }.into_iter();
    let mut lines_before = 0;
    let load = |(seat, &file): (usize, &&Path)| {
        let parameters = &Parameters { presets_registers: seat == 0, ..*parameters };
        if file != STDIN {
            let source = File::open(file).and_then(|it| read(it, 1));
            return assemble_at(file, 0, &source.map_err(|it| unreadable(file, it))?, parameters);
        }
        let source = piped.next().ok_or_else(|| {
            bad_input(
                STDIN,
                format!(
                    "stdin has fewer than {dashes} warriors; each must begin with a line `;redcode`"
                ),
            )
        })?;
        let assembly = assemble_at(file, lines_before, source, parameters);
        lines_before += source.iter().filter(|&&byte| byte == b'\n').count() as u32;
        assembly
    };
    files.iter().enumerate().map(load).collect()
}

fn assemble_at(
    file: &Path,
    lines_before: u32,
    source: &[u8],
    parameters: &Parameters,
) -> Result<Assembly> {
    let at = |line| format!("{}:{}", file.display(), lines_before + line);
    let assembly = assemble(source, parameters).map_err(|it| bad_input(at(it.line), it.problem))?;
    for warning in &assembly.warnings {
        terminal::warn(format_args!("{}: {}", at(warning.line), warning.problem));
    }
    Ok(assembly)
}

/// Reads enough to show whether any of so many `warriors` is too large.
fn read(source: impl Read, warriors: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take((warriors * (MAX_SOURCE_BYTES + 1)) as u64).read_to_end(&mut bytes).map(|_| bytes)
}

fn unreadable(path: &Path, error: io::Error) -> anyhow::Error {
    bad_input(path.display(), format!("cannot read it: {error}"))
}
