//! Notices a build that is older than its sources.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{GAME_OUTPUT, GameKit, Language, OUTPUT};

/// If `arena build` made `module`, a source of that build which has been changed since.
pub fn newer_source(module: &Path) -> Option<PathBuf> {
    let dir = Path::new(".").join(module.parent()?);
    let (entry_point, output) = match GameKit::of(&dir) {
        Some(kit) => (kit.entry_point, GAME_OUTPUT),
        None => (Language::of(&dir).ok()?.entry_point, OUTPUT),
    };
    let modified = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
    let built = modified(module).filter(|_| module.ends_with(output))?;
    sources(&dir.join(entry_point)).into_iter().find(|it| modified(it) > Some(built))
}

/// The files beside `entry_point` that are part of its build.
///
/// Some compilers take every file of their language. Otherwise a file counts if one that counts
/// names it in an import.
fn sources(entry_point: &Path) -> Vec<PathBuf> {
    let has = |path: &Path, extensions: &[&str]| {
        extensions.iter().any(|it| path.extension() == Some(it.as_ref()))
    };
    let (always, imported, keywords): (&[&str], &[&str], &[&str]) =
        match entry_point.extension().and_then(|it| it.to_str()) {
            Some("c" | "cpp") => (&["c", "cc", "cpp"], &["h", "hpp"], &["include"]),
            Some("go") => (&["go"], &[], &[]),
            Some("py") => (&[], &["py"], &["import"]),
            Some("rs") => (&[], &["rs"], &["mod", "include"]),
            _ => (&[], &["js", "mjs", "ts"], &["from", "import"]),
        };
    let files = entry_point
        .parent()
        .into_iter()
        .flat_map(fs::read_dir)
        .flatten()
        .flatten()
        .map(|it| it.path());
    let is_for_the_build = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && !name.ends_with("_test.go")
    };
    let (mut sources, mut others): (Vec<_>, Vec<_>) =
        files.filter(is_for_the_build).partition(|it| it == entry_point || has(it, always));
    others.retain(|it| has(it, imported));

    let mut read = 0;
    while let Some(source) = sources.get(read) {
        let text = fs::read_to_string(source).unwrap_or_default();
        let lines = text.lines().map(|line| {
            Vec::from_iter(line.split(|it: char| !it.is_alphanumeric() && !"_-".contains(it)))
        });
        let words = Vec::from_iter(
            lines.filter(|words| keywords.iter().any(|it| words.contains(it))).flatten(),
        );
        sources.extend(
            others.extract_if(.., |it| {
                words.iter().any(|word| it.file_stem() == Some(word.as_ref()))
            }),
        );
        read += 1;
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_build_reads_is_a_source() {
        let names = |files: &[(&str, &str)]| {
            let dir = tempfile::tempdir().unwrap();
            files.iter().for_each(|(name, text)| fs::write(dir.path().join(name), text).unwrap());
            let found = sources(&dir.path().join(files[0].0));
            let mut names =
                Vec::from_iter(found.iter().map(|it| it.file_name().unwrap().to_str().unwrap()));
            names.sort_unstable();
            names.join(" ")
        };
        assert_eq!(
            names(&[
                ("bot.py", "from army import plot\ntune = 1"),
                ("army.py", "import paths"),
                ("paths.py", ""),
                ("tune.py", "import bot"),
                ("x.c", "")
            ]),
            "army.py bot.py paths.py"
        );
        assert_eq!(
            names(&[
                ("bot.c", "#include \"a.h\""),
                ("a.h", ""),
                ("old.h", ""),
                ("more.c", ""),
                ("._bot.c", ""),
                ("plot.py", "")
            ]),
            "a.h bot.c more.c"
        );
        assert_eq!(
            names(&[("main.go", ""), ("army.go", ""), ("army_test.go", "")]),
            "army.go main.go"
        );
        assert_eq!(
            names(&[("main.rs", "mod army;"), ("army.rs", ""), ("old.rs", "")]),
            "army.rs main.rs"
        );
        assert_eq!(
            names(&[("bot.ts", "} from \"./my-army.ts\";"), ("my-army.ts", ""), ("bundle.js", "")]),
            "bot.ts my-army.ts"
        );
    }
}
