//! The one way in which a bout is played, sealed and judged, and the one policy for its failures.

use std::fs;

use arena_disk::{Draft, Durability};
use arena_game::Verdict;
use arena_referee::GameRecord;

use crate::{Bot, BoutSpec, Executor, GameFiles, Interruption, catch_panic, retry};

/// A bout whose replays, if it keeps any, are whole and in their places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayedBout {
    pub games: Vec<GameRecord>,
    pub verdict: Verdict,
}

/// Why a bout has no result, and so what its caller is to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoutError {
    /// The host cannot run the bot with this index. Take it out of play, and go on.
    #[error("{cause}")]
    Suspend { bot: usize, cause: String },
    /// Nobody is to blame. Go on without this bout.
    #[error("{0}")]
    GivenUp(String),
    /// The game broke down, and the text ends with a command that shows that again. Go on without
    /// this bout, and tell the organiser who played, since one of them may have caused it.
    #[error("{0}")]
    Game(String),
    /// Nothing more can be played, as when the disk is full.
    #[error("{0}")]
    Fatal(String),
}

/// Has `executor` play a bout, trying again if that fails, and gives its games and its verdict.
///
/// It never panics.
pub fn play_bout(executor: &dyn Executor, bout: &BoutSpec) -> Result<PlayedBout, BoutError> {
    let is_failure = |it: &Interruption| matches!(it, Interruption::Failed { .. });
    let error = match retry(executor.tries(), is_failure, || try_once(executor, bout)) {
        Ok(played) => return seal(&bout.files).map(|()| played),
        Err(Interruption::TimeUp { bot, cause }) => {
            BoutError::Suspend { bot, cause: cause.to_string() }
        }
        Err(Interruption::Failed { bot, cause }) => match find_culprit(executor, bout, bot) {
            Some(bot) => BoutError::Suspend { bot, cause },
            None => BoutError::GivenUp(cause),
        },
        Err(Interruption::Game { rotation, cause }) => {
            let (bots, is_kept) = (bout.seating(rotation), !bout.files.is_empty());
            BoutError::Game(bout.ruleset.with_reproduction(&cause, &bots, bout.position, is_kept))
        }
        Err(Interruption::Lost(cause)) => BoutError::GivenUp(cause),
        Err(Interruption::Fatal(cause)) => BoutError::Fatal(cause),
    };
    bout.files.iter().for_each(|files| drop(fs::remove_file(&files.draft)));
    Err(error)
}

fn try_once(executor: &dyn Executor, bout: &BoutSpec) -> Result<PlayedBout, Interruption> {
    let play = || {
        executor.play(bout).map(|games| PlayedBout { verdict: bout.ruleset.judge(&games), games })
    };
    catch_panic(play).unwrap_or_else(|cause| Err(Interruption::Failed { bot: None, cause }))
}

fn seal(files: &[GameFiles]) -> Result<(), BoutError> {
    files.iter().try_for_each(|GameFiles { replay, .. }| {
        Draft::written_for(replay)
            .and_then(|draft| draft.save(replay, Durability::Whole))
            .map_err(|error| BoutError::Fatal(format!("{}: {error}", replay.display())))
    })
}

/// The bot that makes `bout` fail, if one does. `running` is the one that ran when it failed.
///
/// That one may be innocent: another may have taken all the memory, or the machine may be unable
/// to run anything. So each bot first plays the position against copies of itself.
fn find_culprit(executor: &dyn Executor, bout: &BoutSpec, running: Option<usize>) -> Option<usize> {
    let is_first_of_its_kind = |&index: &usize| {
        bout.bots[..index].iter().all(|earlier| earlier.identity() != bout.bots[index].identity())
    };
    let distinct: Vec<usize> = (0..bout.bots.len()).filter(is_first_of_its_kind).collect();
    // A bot outside the sandbox may have a person behind it, who expects no further games.
    if distinct.len() == 1 || bout.bots.iter().any(|bot| bot.module().is_none()) {
        return running;
    }
    let scratch = tempfile::tempdir().ok()?;
    let fails_alone = |bot: &Bot| {
        let (bots, files) =
            (vec![bot; bout.bots.len()], vec![GameFiles::at(scratch.path().join("mirror"))]);
        catch_panic(|| executor.play(&BoutSpec { bots, games: 1, files, ..*bout }).is_err())
            .unwrap_or(true)
    };
    match Vec::from_iter(distinct.into_iter().filter(|&it| fails_alone(bout.bots[it])))[..] {
        [] => running,
        [only] => Some(only),
        _ => None,
    }
}
