//! The manual's commands run, its tournament files load, and its links lead somewhere.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::folder::{ARENA, Folder, Ran, repository};
use crate::serving::server::{SHORT, Server};

/// A line with one of these needs another machine, a client or a file that is not ours. Its flags
/// are checked here, and other tests do the same with stand-ins.
const NOT_RUN: &[&str] = &["hub:4222", "icfp:", "cross.map", "target/release", "HASH"];
/// These set up tools, which `.ci/run` has done.
const OTHER_PROGRAMS: &[&str] = &["cargo", "git", "nats-server", "pip", "rustup", "sudo", "tar"];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(repository().join("docs")).unwrap().map(|it| it.unwrap().path());
    let paths = docs.chain(["README.md", "ARCHITECTURE.md"].map(|it| repository().join(it)));
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each fenced block, with its language.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The first block of a page in `docs` that is in `language` and begins with `start`.
pub(crate) fn recipe(page: &str, language: &str, start: &str) -> String {
    let page = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    blocks(&page).find(|it| it.0 == language && it.1.starts_with(start)).unwrap().1.to_owned()
}

fn lines(block: &str) -> impl Iterator<Item = &str> {
    block.lines().map(|line| line.split(" #").next().unwrap().trim())
}

fn shell(folder: &Folder, line: &str) -> Ran {
    let path =
        format!("{}:{}", Path::new(ARENA).parent().unwrap().display(), env::var("PATH").unwrap());
    let arena = folder.command("");
    let mut command = Command::new("sh");
    command
        .args(["-c", line])
        .current_dir(folder.path(""))
        .env("PATH", path)
        .env("BROWSER", "true");
    command.envs(arena.get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.env("TMPDIR", folder.path("")).output().unwrap().into()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        kept.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|it| !it.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let has_heading =
                |text: String| text.lines().any(|it| it.starts_with('#') && anchor(it) == heading);
            let is_there = target.exists()
                && (heading.is_empty() || fs::read_to_string(&target).is_ok_and(has_heading));
            assert!(is_there, "{}: {link}", path.display());
        }
    }
}

#[test]
fn every_command_is_in_the_reference_and_every_example_has_real_flags() {
    let (folder, reference) =
        (Folder::new(), fs::read_to_string(repository().join("docs/commands.md")).unwrap());
    let help = folder.arena("--help").ok();
    let commands = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap().lines();
    for command in commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        assert!(
            ["", "help"].contains(&command) || reference.contains(&format!("`arena {command}")),
            "{command}"
        );
    }
    for (_, page) in pages() {
        let examples = blocks(&page).filter(|it| it.0 == "sh").flat_map(|it| lines(it.1));
        for example in
            examples.flat_map(|it| it.split(" && ")).filter(|it| it.starts_with("arena "))
        {
            shell(&folder, &format!("{} --help", example.split(" >").next().unwrap())).ok();
        }
    }
}

/// A reader who has the files that the examples name, and types what a page says.
struct Reader {
    server: Server,
    token: String,
}

impl Reader {
    fn new() -> Self {
        let (folder, builtin) = (Folder::new(), repository().join("crates/host/builtin"));
        for (names, source) in [
            (
                "mine.wasm bot.wasm new.wasm source.zip mybot.wasm submissions/ann.wasm",
                "orts/rush.wasm",
            ),
            ("old.wasm submissions/bob.wasm", "orts/idle.wasm"),
            ("mine.red a.red b.red entries/mine.red", "corewar/stone.red"),
        ] {
            names
                .split(' ')
                .for_each(|name| _ = folder.write(name, fs::read(builtin.join(source)).unwrap()));
        }
        folder
            .write("roster.csv", "Name\nCleo\nDev\n")
            .tournament(SHORT, "builtin:idle builtin:random");
        for example in ["examples/bots/connect4_search.py", "examples/games/connect4.py"] {
            folder.write(example, fs::read(repository().join(example)).unwrap());
        }
        let server = Server::in_folder(folder, "--jobs 1");
        Self { token: server.add_user("reader"), server }
    }

    /// The server that is always running stands in for `arena serve`.
    /// It gives what was printed.
    fn type_in(&self, line: &str) -> String {
        let Self { server, token } = self;
        if line.starts_with("arena init") {
            let _ = (
                fs::remove_file(server.folder.path("tournament.toml")),
                fs::remove_dir_all(server.folder.path("results")),
            );
        } else if line.contains("data/final") && !server.folder.path("data/final").exists() {
            server.admin("deadline now").ok();
            server.admin("final").ok();
        } else if line.starts_with("arena admin checkpoint") {
            server.arena(token, "submit mine.wasm").ok();
        }
        let program = line.split(' ').next().unwrap();
        if line == "arena serve"
            || program == "export"
            || OTHER_PROGRAMS.contains(&program)
            || NOT_RUN.iter().any(|it| line.contains(it))
        {
            return String::new();
        }
        // Whole games would make these take minutes.
        let is_long = ["compare", "gauntlet", "tune"]
            .iter()
            .any(|it| line.starts_with(&format!("arena {it}")))
            && !line.contains("--game");
        let line = line.replace("URL", &format!("http://{}", server.address))
            + if is_long { " --set rules.max_ticks=100" } else { "" };
        let ran = shell(&server.folder, &format!("export ARENA_TOKEN={token}; {line}"));
        assert_eq!(ran.status, Some(0), "{line}\n{}{}", ran.stdout, ran.stderr);
        ran.stdout
    }

    /// A method whose first line says so goes into a class.
    fn add_method(&self, block: &str) {
        if let Some(file) =
            block.lines().next().unwrap().trim().strip_prefix("# Add this to the class in ")
        {
            let path = self.server.folder.path(file.trim_end_matches('.'));
            let class = fs::read_to_string(&path).unwrap();
            fs::write(path, class.replacen("    def ", &format!("{block}\n    def "), 1)).unwrap();
        }
    }

    /// A block is a whole file, or else it goes on the end of one.
    fn save(&self, block: &str) {
        let folder = &self.server.folder;
        let bots = "bots = [{ name = 'a', source = 'builtin:idle' }, { name = 'b', source = 'builtin:random' }]\n";
        let start = match block.lines().next().unwrap() {
            "[[bots]]" => "[[bots]]\nname = 'a'\nsource = 'builtin:idle'\n",
            table if table.starts_with('[') => bots,
            _ => "",
        };
        folder.write("tournament.toml", format!("{start}{block}")).arena("run --dry-run").ok();
    }
}

#[test]
#[ignore = "needs the kits' toolchains and curl; .ci/run installs them"]
fn every_page_works_when_it_is_typed_in() {
    // `.ci/install` follows that one, with a browser.
    let pages = pages().into_iter().filter(|it| !it.0.ends_with("new-game.md"));
    for (path, page) in pages.filter(|it| blocks(&it.1).any(|it| ["sh", "toml"].contains(&it.0))) {
        println!("{}", path.display());
        let reader = Reader::new();
        for (language, block) in blocks(&page) {
            match language {
                "sh" => {
                    for (line, whole) in lines(block).zip(block.lines()) {
                        let printed = reader.type_in(line);
                        let expected =
                            whole.split_once("# shows \"").map_or("", |it| it.1.trim_matches('"'));
                        assert!(printed.contains(expected), "{whole}\n{printed}");
                    }
                }
                "python" => reader.add_method(block),
                "toml" => reader.save(block),
                _ => {}
            }
        }
    }
}
