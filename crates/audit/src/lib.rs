//! `arena verify`: checks a results folder or a published site, trusting nothing in it.
//!
//! [`verify`] checks an [`Archive`]: that each bout follows from its replays, that each round is
//! the one that its format gives, and that a site's pages follow from its data. [`Options`] ask
//! for more, such as that the seed matches the [`commitment`] that a server published. The
//! [`Findings`] list each [`Problem`], and the results are verified if there is none.
//!
//! ```
//! use arena_audit::{Options, commitment, verify};
//! use arena_runner::{Error, open_archive, ruleset_of};
//!
//! fn is_verified(host: &arena_host::Host, dir: &str, published: &str) -> Result<bool, Error> {
//!     let archive = open_archive(dir.as_ref())?;
//!     let ruleset = ruleset_of(host, &archive, None)?;
//!     let options = Options { commitment: Some(published), ..Options::default() };
//!     Ok(verify(host, ruleset, archive, options, |_, _| {})?.problems.is_empty())
//! }
//!
//! // Anyone can check a commitment without arena.
//! assert_eq!(commitment("the seed"), blake3::hash(b"the seed").to_string());
//! ```

mod edition;
mod files;
mod old_pages;
mod round;
mod schedule;
mod site;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use arena_host::{GameFile, Host, Ruleset};
use arena_runner::{Error, ruleset_of};
use arena_store::Archive;

use crate::round::RoundAudit;

/// What to check besides the results themselves.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// Play every game again, with the built-in bots and the files under this folder.
    pub bots: Option<&'a Path>,
    /// The file that the game must be.
    pub game: Option<&'a GameFile>,
    /// The hash that the seed must have.
    pub commitment: Option<&'a str>,
}

/// What came of an audit.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many distinct games were checked.
    pub games: usize,
    /// The hashes of the game programs that they were played through.
    pub game_hashes: BTreeSet<String>,
    /// The results are verified if there are none.
    pub problems: Vec<Problem>,
    /// What could not be checked.
    pub notes: Vec<String>,
}

/// Something that is wrong with one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub path: PathBuf,
    pub text: String,
    /// Whether the file is a replay, which a results folder can play again.
    pub is_in_replay: bool,
}

impl Problem {
    fn new(path: impl Into<PathBuf>, text: impl ToString) -> Self {
        Self { path: path.into(), text: text.to_string(), is_in_replay: false }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.text)
    }
}

/// What a server publishes before it reveals `secret`: its BLAKE3 hash.
pub fn commitment(secret: &str) -> String {
    blake3::hash(secret.as_bytes()).to_string()
}

/// Checks what [`arena_runner::open_archive`] gives. `ruleset` is its [own](ruleset_of).
///
/// `on_bout` is called after each bout, with how many of its round are checked and how many there are.
pub fn verify(
    host: &Host,
    ruleset: Ruleset,
    archive: Archive,
    options: Options,
    on_bout: impl Fn(usize, usize) + Sync,
) -> Result<Findings, Error> {
    let (mut findings, mut previous) = (Findings::default(), None);
    let mut check = |ruleset: &Ruleset, archive: &Archive| {
        let audit = RoundAudit::new(host, ruleset, archive, options.bots)?;
        findings.game_hashes.extend(ruleset.terms().game_hash().map(str::to_owned));
        findings.games += audit.games();
        findings.problems.extend(audit.run(&on_bout)?);
        findings.problems.extend(schedule::check(ruleset, archive, previous.as_ref()));
        previous = archive.manifest.as_past_round();
        Ok::<_, Error>(())
    };
    let rounds = archive.manifest.round.number();
    for earlier in (1..rounds).map_while(|number| archive.earlier_run(number).transpose()) {
        let earlier = earlier?;
        check(&ruleset_of(host, &earlier, options.game)?, &earlier)?;
    }
    check(&ruleset, &archive)?;

    let seed = archive.manifest.round.seed.as_deref();
    if options.commitment.is_some_and(|it| seed.map(commitment) != Some(it.trim().to_lowercase())) {
        let problem = "its seed is not revealed, or is not the one that has that hash";
        findings.problems.push(Problem::new(archive.index(), problem));
    }
    if rounds > 1 && archive.edition.is_some() {
        findings.notes.push("A site has the games of a hill's last run only. For earlier runs, the movement was checked against the records.".to_owned());
    }
    if seed.is_none() {
        findings.notes.push(
            "The seed is not revealed, so the draw of the positions was not checked.".to_owned(),
        );
    }
    findings.notes.extend(archive.manifest.interpreters().iter().map(|hash| {
        format!("The scripts ran on the organiser's build of the Python interpreter, whose hash is {hash:.64}. Nothing can check how that was built.")
    }));
    findings.notes.extend(archive.manifest.public_value.iter().map(|it| {
        format!(
            "The draw includes the public value {:?}. Check for yourself that this is {:?}.",
            it.value, it.description
        )
    }));
    findings.notes.extend(archive.manifest.replaced_games.iter().map(|hash| {
        format!("The organiser mended the game after the deadline. Until then its file had the hash {hash:.64}.")
    }));
    // One wrong bout would make thousands of pages differ.
    if archive.edition.is_some() && findings.problems.is_empty() {
        site::check(ruleset, archive, &mut findings)?;
    }
    Ok(findings)
}
