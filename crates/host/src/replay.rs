use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use arena_player::HostError;
use arena_referee::replay::{Finding, Header, Listener, Reader, ReplayError, Rerun};
use arena_referee::{GameRecord, Observer};

use crate::{Bot, Ruleset, stored_settings};

/// A replay file whose header has been read.
pub struct Replay {
    pub header: Header,
    reader: Reader<'static>,
}

impl Replay {
    /// The outer error means that there is no file to read.
    pub fn open(path: &Path) -> io::Result<Result<Self, ReplayError>> {
        let metadata = fs::metadata(path)?;
        // Opening a pipe or reading a device might never end.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        let file = File::open(path)?;
        Ok(Reader::check_size(metadata.len()).and_then(|()| Reader::open(file)).and_then(
            |(header, reader)| stored_settings(&header.terms).map(|_| Self { header, reader }),
        ))
    }

    /// Plays it through the rules, checks it, and gives its result. `ruleset` has its terms.
    pub fn play_back(
        self,
        ruleset: &Ruleset,
        listener: Option<Listener>,
    ) -> Result<GameRecord, ReplayError> {
        ruleset.rules.play_back(&self.header, self.reader, listener)
    }

    /// Sends `bot` what `seat` was sent, and compares its answers with the recorded ones.
    /// The bot gets the seat's parameters, unless it has its own.
    pub fn rerun(
        mut self,
        ruleset: &Ruleset,
        bot: &Bot,
        seat: usize,
        observer: &dyn Observer,
    ) -> Result<Result<Finding, ReplayError>, HostError> {
        if !bot.params().is_empty() {
            self.header.seats[seat].params.clone_from(bot.params());
        }
        let player = ruleset.seat(bot, self.header.position, seat)?;
        let mut rerun = Rerun::new(player, seat, self.header.terms.limits, observer);
        let played = self.play_back(
            ruleset,
            Some(Listener {
                seat,
                wants_full_views: false,
                hear: &mut |exchange| rerun.hear(exchange),
            }),
        );
        let finding = rerun.finish()?;
        Ok(played.map(|_| finding))
    }
}

/// Where the logs and drawings of the replay at `path` are kept.
pub fn notes_path(path: &Path) -> PathBuf {
    if path.extension().is_some_and(|it| it == "replay") {
        path.with_extension("notes")
    } else {
        path.with_added_extension("notes")
    }
}
