//! One game in which the caller answers for some seats.

use std::path::Path;

use anyhow::{Result, anyhow};
use arena_envelope::Rejection;
use arena_game::Seed;
use arena_host::{Bot, Ruleset};
use arena_referee::replay::{Header, Notes, Participant, Recorder};
use arena_referee::{PlayError, Step};
use arena_runner::report::GameJson;
use self_cell::{MutBorrow, self_cell};
use serde_json::value::RawValue;

use super::messages::Progress;
use crate::bot_log::LogPrinter;
use crate::json;
use crate::replay_file::ReplayFiles;

/// What results and replays call a seat of the caller's.
const LEARNER: &str = "learner";

pub(super) struct Episode {
    game: Game,
    /// By seat.
    names: Vec<String>,
    is_callers: Vec<bool>,
    replay: Option<ReplayFiles>,
}

/// What a match borrows for as long as it is played.
struct Outputs {
    recorder: MutBorrow<Recorder>,
    observers: (Option<LogPrinter>, Option<Notes<'static>>),
}

type AnyMatch<'a> = Box<dyn Step + 'a>;

self_cell!(
    struct Game {
        owner: Outputs,
        #[covariant]
        dependent: AnyMatch,
    }
);

impl Episode {
    /// `bots` are by seat, with their names. The caller has each seat that is `None`.
    pub(super) fn start(
        ruleset: &Ruleset,
        bots: &[Option<(String, Bot)>],
        position: Seed,
        replay: Option<&Path>,
        shows_log: bool,
    ) -> Result<Self> {
        let names = Vec::from_iter(
            bots.iter().map(|it| it.as_ref().map_or(LEARNER, |it| &it.0).to_owned()),
        );
        let bots = Vec::from_iter(bots.iter().map(|it| it.as_ref().map(|it| &it.1)));
        let seat = |(name, bot): (&String, &Option<&Bot>)| Participant {
            name: Some(name.clone()),
            ..bot.map(Bot::identity).unwrap_or_default()
        };
        let header = || Header::new(ruleset.terms(), position, names.iter().zip(&bots).map(seat));
        let replay = replay.map(ReplayFiles::new).transpose()?;
        let (recorder, notes) = replay.as_ref().map(|it| it.begin(&header())).transpose()?.unzip();
        let outputs = Outputs {
            recorder: MutBorrow::new(recorder.unwrap_or_default()),
            observers: (shows_log.then(|| LogPrinter { names: names.clone(), only: None }), notes),
        };
        let game = Game::try_new(outputs, |it| {
            ruleset.start(&bots, position, &it.observers, it.recorder.borrow_mut())
        });
        let game = game.map_err(|error| explain(&error, &names))?;
        Ok(Self { game, names, is_callers: bots.iter().map(Option::is_none).collect(), replay })
    }

    /// The line with the `start` messages.
    pub(super) fn opening(&self) -> Result<Vec<u8>> {
        self.progress(vec![Vec::new(); self.names.len()])
    }

    /// Takes the caller's answers, by seat. An answer for a seat that is not due is passed over.
    pub(super) fn answer(&mut self, answers: &[Option<&RawValue>]) -> Result<(), String> {
        let answers = || answers.iter().enumerate().filter_map(|(seat, it)| Some((seat, (*it)?)));
        if let Some((seat, _)) =
            answers().find(|&(seat, _)| self.is_callers.get(seat) != Some(&true))
        {
            return Err(format!("seat {seat} is not yours, so its place in answers must be null"));
        }
        self.game.with_dependent_mut(|_, game| {
            answers().for_each(|(seat, it)| game.answer(seat, it.get().as_bytes()))
        });
        Ok(())
    }

    /// Plays until the caller has a message or the game is over, and gives the line that says so.
    pub(super) fn advance(&mut self) -> Result<Vec<u8>> {
        let Self { game, names, is_callers, .. } = self;
        let rejected = game.with_dependent_mut(|_, game| {
            game.step()?;
            let of_seat = |(seat, &is_callers)| {
                if is_callers { game.rejected(seat).to_vec() } else { Vec::new() }
            };
            let rejected = is_callers.iter().enumerate().map(of_seat).collect();
            while game.record().is_none() && (0..names.len()).all(|it| game.message(it).is_none()) {
                game.step()?;
            }
            Ok(rejected)
        });
        let rejected = rejected.map_err(|error| explain(&error, names))?;
        self.progress(rejected)
    }

    pub(super) fn is_over(&self) -> bool {
        self.game.borrow_dependent().record().is_some()
    }

    /// Writes the replay of a game that is over. False if none was asked for.
    pub(super) fn save(self) -> Result<bool> {
        let Outputs { recorder, observers: (_, notes) } = self.game.into_owner();
        let Some((replay, notes)) = self.replay.zip(notes) else { return Ok(false) };
        replay.save(recorder.into_inner(), notes).map(|()| true)
    }

    fn progress(&self, rejected: Vec<Vec<Rejection<Box<RawValue>>>>) -> Result<Vec<u8>> {
        let (game, seats) = (self.game.borrow_dependent(), 0..self.names.len());
        let messages =
            seats.clone().map(|seat| game.message(seat).map(serde_json::from_slice).transpose());
        // Another seat's score would tell what the fog hides.
        let score =
            |seat: usize| self.is_callers[seat].then(|| game.score(seat).unwrap_or_default());
        Ok(json::line(&Progress {
            messages: messages.collect::<Result<_, _>>()?,
            scores: seats.map(score).collect(),
            rejected,
            result: game.record().map(|record| GameJson::new(record, &self.names)),
        })?)
    }
}

fn explain(error: &PlayError, names: &[String]) -> anyhow::Error {
    anyhow!(error.explain(|seat| names[seat].clone()))
}
