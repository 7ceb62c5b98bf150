//! Plays one bout and stores it.

use std::path::Path;

use arena_host::{
    AdmissionError, Bot, BoutError, BoutSpec, Executor, GameFiles, PlayedBout, SCRIPT_EXTENSIONS,
    Source, TRIES, play_bout, retry,
};
use arena_referee::GameRecord;
use arena_referee::replay::Participant;
use arena_runner::KeptBuiltins;
use arena_store::data::{Competitor, LiveBout, Occasion, Subfolder, Tables};
use arena_store::{LiveBoutId, terms_digest};
use jiff::Timestamp;

use crate::app::App;
use crate::contest::{game_errors, submissions};
use crate::error::{Error, Result};
use crate::ladder::PendingBout;

/// Files and rows take up whole blocks of a disk.
const BLOCK_BYTES: u64 = 4096;

/// `None` if the bout was given up. An error means that nothing can be played for now.
pub(super) fn play(
    app: &App,
    executor: &dyn Executor,
    pending: &PendingBout,
) -> Result<Option<LiveBout>> {
    let id = LiveBoutId::of_position(pending.position);
    let files: Vec<_> =
        (0..pending.games).map(|game| GameFiles::at(app.data.replay_path(id, game))).collect();
    let played = load_bots(app, &pending.competitors).and_then(|bots| {
        let spec = BoutSpec {
            ruleset: &app.ruleset,
            position: pending.position,
            bots: bots.iter().collect(),
            games: pending.games,
            files: files.clone(),
        };
        Ok((play_bout(executor, &spec)?, bots))
    });
    let outcome = match played {
        Ok((played, bots)) => store(app, pending, played, &bots, &files).map(Some),
        Err(error) => give_up(app, pending, error).map(|()| None),
    };
    if !matches!(outcome, Ok(Some(_))) {
        app.data.delete_replays(id, pending.games);
    }
    outcome
}

fn load_bots(app: &App, competitors: &[Competitor]) -> Result<Vec<Bot>, BoutError> {
    let load = |(bot, competitor)| {
        retry(TRIES, AdmissionError::is_hosts, || fetch(app, competitor)).map_err(|error| {
            match error {
                AdmissionError::Interpreter(_) => BoutError::Fatal(error.to_string()),
                _ if error.is_stall() => BoutError::GivenUp(error.to_string()),
                _ => BoutError::Suspend {
                    bot,
                    cause: format!("it can no longer be loaded: {error}"),
                },
            }
        })
    };
    competitors.iter().enumerate().map(load).collect()
}

pub(super) fn fetch(app: &App, competitor: &Competitor) -> Result<Bot, AdmissionError> {
    let Competitor { entrant, submission, .. } = competitor;
    let source = match (submission, &entrant.blake3) {
        (Some(_), Some(hash)) => {
            let file = |extension| {
                app.data.subfolder(Subfolder::Modules).join(hash).with_extension(extension)
            };
            let scripts = entrant.interpreter.iter().flat_map(|_| SCRIPT_EXTENSIONS);
            let script = scripts.map(file).find(|it| it.exists());
            Source::File(script.unwrap_or_else(|| file(app.ruleset.game.extension())))
        }
        _ => Source::parse(&entrant.name, Path::new("")),
    };
    // On the pool, since a cluster has far more bouts under way than this machine could compile for.
    let admit = || {
        rayon::scope(|_| {
            super::give_way();
            app.host.admit_in_class(&source, entrant.class.as_deref(), &app.ruleset)
        })
    };
    app.bots
        .fetch(&(source.clone(), entrant.class.clone()), admit)
        .map(|it| it.with_params(&entrant.params))
}

fn store(
    app: &App,
    pending: &PendingBout,
    played: PlayedBout,
    bots: &[Bot],
    files: &[GameFiles],
) -> Result<LiveBout> {
    let (builtins, mut competitors) =
        (KeptBuiltins::new(&app.ruleset.game, app.data.dir()), pending.competitors.clone());
    for (competitor, bot) in competitors.iter_mut().zip(bots) {
        let Participant { blake3, interpreter, .. } = bot.identity();
        (competitor.entrant.blake3, competitor.entrant.interpreter) = (blake3, interpreter);
        bot.builtin().into_iter().try_for_each(|it| builtins.keep(it))?;
    }
    app.data.sync(Subfolder::Replays)?;
    let sizes = files.iter().flat_map(|it| [&it.replay, &it.notes]).flat_map(|it| it.metadata());
    let mut bout = LiveBout {
        number: 0,
        id: LiveBoutId::of_position(pending.position),
        occasion: pending.occasion,
        terms: terms_digest(&app.setup.terms),
        competitors,
        verdict: played.verdict,
        games: played.games.iter().map(GameRecord::public).collect(),
        ended: Timestamp::now(),
        bytes: BLOCK_BYTES + sizes.map(|it| it.len().next_multiple_of(BLOCK_BYTES)).sum::<u64>(),
    };
    app.data.write(|tables| {
        tables.add_bout(&mut bout)?;
        answer_request(tables, pending, Ok(bout.id))
    })?;
    Ok(bout)
}

fn give_up(app: &App, pending: &PendingBout, error: BoutError) -> Result<()> {
    let bots: Vec<&str> = pending.competitors.iter().map(|it| &*it.entrant.name).collect();
    app.data.write(|tables| {
        let excuse = match &error {
            BoutError::Fatal(cause) => return Err(Error::host(cause)),
            BoutError::GivenUp(_) => "the host could not play it".to_owned(),
            BoutError::Game(cause) => {
                game_errors::record(tables, &bots, cause)?;
                "the game broke down, and the organiser has been told".to_owned()
            }
            BoutError::Suspend { bot, cause } => {
                pending.competitors[*bot]
                    .submission
                    .iter()
                    .try_for_each(|&id| submissions::suspend(tables, id, cause))?;
                format!("the host could not run {}", bots[*bot])
            }
        };
        tracing::error!(?bots, %error, "gave up a bout");
        answer_request(tables, pending, Err(excuse))
    })
}

fn answer_request(
    tables: &Tables,
    pending: &PendingBout,
    outcome: Result<LiveBoutId, String>,
) -> Result<()> {
    if let Occasion::Unrated { request } = pending.occasion
        && let Some(mut request) = tables.request(request)?
    {
        request.outcome = Some(outcome);
        tables.save_request(&mut request)?;
    }
    Ok(())
}
