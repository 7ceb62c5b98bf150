//! Bouts of one bot against others with no results folder, for `compare`, `gauntlet` and `tune`.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use arena_game::Verdict;
use arena_host::{Bot, GameFiles, LocalExecutor, Params, Ruleset};
use arena_tournament::config::Config;
use arena_tournament::sprt::{Decision, Sprt};
use arena_tournament::{Bout, Draw, Fixture, Record};

use crate::{Error, Field};

/// Bouts played at once for each thread. Those past the deciding one are thrown away.
const BATCH_PER_JOB: usize = 3;

/// A bot, which is entrant 0, and its opponents.
pub struct Duels {
    /// By entrant.
    pub names: Vec<String>,
    /// Where the replays are kept, if anywhere.
    pub folder: Option<PathBuf>,
    pub field: Field,
}

/// What came of a sequential test.
pub struct Comparison {
    /// What its positions were drawn from.
    pub seed: String,
    pub bouts: Vec<Bout>,
    pub record: Record,
    /// `None` if it ran out of bouts.
    pub decision: Option<Decision>,
}

impl Duels {
    /// `admit` gives each bot with its name. It is not called for a game that two cannot play.
    pub fn new<E: From<Error>>(
        config: &Config,
        ruleset: Ruleset,
        admit: impl FnOnce(&Ruleset) -> Result<Vec<(String, Bot)>, E>,
    ) -> Result<Self, E> {
        let seats = ruleset.game.usual_seats();
        if seats > 2 || seats > *ruleset.possible_seats().end() {
            return Err(Error::input(
                &ruleset.game.name,
                "it cannot be played by two; use `arena run`",
            )
            .into());
        }
        ruleset.check_seats(seats).map_err(|error| Error::input(ruleset.game.argument(), error))?;
        let (names, bots) = admit(&ruleset)?.into_iter().unzip();
        Ok(Self {
            names,
            folder: None,
            field: Field { ruleset, draw: config.draw(), games_per_bout: seats, bots },
        })
    }

    /// Plays so many `positions` against each opponent in turn.
    pub fn gauntlet(&self, positions: u32, on_bout: impl Fn() + Sync) -> Result<Vec<Bout>, Error> {
        let against = |opponent| {
            (0..positions).map(move |position| Fixture { entrants: vec![0, opponent], position })
        };
        self.play(&Vec::from_iter((1..self.names.len()).flat_map(against)), on_bout)
    }

    /// Plays the first opponent until `test` decides. `on_batch` is told the record so far.
    ///
    /// It takes bouts in order of position, so that the number of threads cannot change the verdict.
    pub fn compare(
        &mut self,
        config: &Config,
        test: &Sprt,
        max_bouts: u32,
        on_batch: impl Fn(Record),
    ) -> Result<Comparison, Error> {
        let seed = derived_seed(&config.seed, &self.field.bots);
        self.field.draw = Draw::new(&seed, config.numbers());

        let mut so_far =
            Comparison { seed, bouts: Vec::new(), record: Record::default(), decision: None };
        let fixtures: Vec<Fixture> =
            (0..max_bouts).map(|position| Fixture { entrants: vec![0, 1], position }).collect();
        for batch in fixtures.chunks(batch_size()) {
            on_batch(so_far.record);
            let mut played = self.play(batch, || {})?.into_iter();
            while let Some(bout) = played.next() {
                so_far.record.add(&bout);
                so_far.bouts.push(bout);
                so_far.decision = test.decide(so_far.record);
                if so_far.decision.is_some() {
                    played.for_each(|surplus| self.discard(&surplus.fixture));
                    return Ok(so_far);
                }
            }
        }
        Ok(so_far)
    }

    /// The same bots on other positions, with no replays kept.
    pub(crate) fn on_positions(&self, draw: Draw) -> Self {
        let (ruleset, bots) = (self.field.ruleset.clone(), self.field.bots.clone());
        Self {
            names: self.names.clone(),
            folder: None,
            field: Field { ruleset, draw, bots, ..self.field },
        }
    }

    /// Enters the first bot again with `params` over its own, and gives the new entrant.
    pub(crate) fn add_version(&mut self, params: Params) -> usize {
        let bot = self.field.bots[0].clone();
        let params = bot.params().clone().into_iter().chain(params).collect();
        self.field.bots.push(bot.with_params(&params));
        self.names.push(self.names[0].clone());
        self.names.len() - 1
    }

    /// A replay is called after the opponent, the position and the game of the bout.
    fn files(&self, fixture: &Fixture) -> Vec<GameFiles> {
        let Some((folder, &opponent)) = self.folder.as_ref().zip(fixture.entrants.last()) else {
            return Vec::new();
        };
        let plain = |it: char| if it.is_alphanumeric() { it } else { '_' };
        let name = String::from_iter(self.names[opponent].chars().map(plain).take(40));
        let game = |rotation: usize| GameFiles {
            names: fixture.seating(rotation).into_iter().map(|it| self.names[it].clone()).collect(),
            ..GameFiles::at(folder.join(format!(
                "{opponent}-{name}-{:04}-{}.replay",
                fixture.position,
                rotation + 1
            )))
        };
        (0..self.field.games_per_bout).map(game).collect()
    }

    fn discard(&self, fixture: &Fixture) {
        let played = if self.field.games_per_bout > 1 {
            vec![fixture.clone()]
        } else {
            halves(fixture).into()
        };
        for GameFiles { replay, notes, .. } in played.iter().flat_map(|it| self.files(it)) {
            let _ = (fs::remove_file(replay), fs::remove_file(notes));
        }
    }

    pub(crate) fn play(
        &self,
        fixtures: &[Fixture],
        on_bout: impl Fn() + Sync,
    ) -> Result<Vec<Bout>, Error> {
        if self.field.games_per_bout > 1 {
            return self.play_each(fixtures, |_| on_bout());
        }
        // In a game for one, each plays the position alone, and the higher score wins. A fault loses.
        let on_half = |half: &Bout| {
            if half.fixture.entrants != [0] {
                on_bout()
            }
        };
        let key = |half: &Fixture| (half.entrants[0], half.position);
        let distinct =
            BTreeMap::from_iter(fixtures.iter().flat_map(halves).map(|it| (key(&it), it)));
        let played = self.play_each(&Vec::from_iter(distinct.into_values()), on_half)?;
        let played = BTreeMap::from_iter(played.into_iter().map(|it| (key(&it.fixture), it.games)));
        let join = |fixture: &Fixture| {
            let games: Vec<_> =
                halves(fixture).iter().flat_map(|it| played[&key(it)].clone()).collect();
            let scores: Vec<_> = games
                .iter()
                .map(|it| (it.seats[0].fault.is_none(), it.seats[0].placing.score))
                .collect();
            Bout { fixture: fixture.clone(), verdict: Verdict::new(&scores, "score"), games }
        };
        Ok(fixtures.iter().map(join).collect())
    }

    /// Any host error ends the command, since a missing bout would bias the result.
    fn play_each(
        &self,
        fixtures: &[Fixture],
        on_bout: impl Fn(&Bout) + Sync,
    ) -> Result<Vec<Bout>, Error> {
        let keep = |bout| Ok(bout).inspect(&on_bout);
        let played = self.field.play_all(&LocalExecutor, fixtures, |it| self.files(it), keep)?;
        match played.iter().find_map(|bout| bout.as_ref().err()?.explain(&self.names)) {
            Some(cause) => Err(Error::Host(cause)),
            None => Ok(played.into_iter().flatten().collect()),
        }
    }
}

/// How many bouts a sequential test plays at once.
pub(crate) fn batch_size() -> usize {
    BATCH_PER_JOB * rayon::current_num_threads()
}

/// Each version of `bots` meets positions of its own, so that no bot is tuned to one set of them.
pub(crate) fn derived_seed(seed: &str, bots: &[Bot]) -> String {
    let version = |bot: &Bot| {
        let params = bot.params().iter().map(|(key, value)| format!(",{key}={value}"));
        bot.hash().into_iter().chain(params).collect::<String>()
    };
    let versions = Vec::from_iter(bots.iter().map(version)).join(" ");
    blake3::hash(format!("{seed} {versions}").as_bytes()).to_hex()[..16].to_owned()
}

/// A fixture of two, as a game for one plays it.
fn halves(fixture: &Fixture) -> [Fixture; 2] {
    [0, 1]
        .map(|side| Fixture { entrants: vec![fixture.entrants[side]], position: fixture.position })
}
