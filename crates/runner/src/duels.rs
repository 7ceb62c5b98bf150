//! Bouts of one bot against others that are not stored, for `arena compare` and `arena gauntlet`.

use arena_game::Verdict;
use arena_host::{Bot, LocalExecutor, Ruleset};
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
    field: Field,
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
        let version = |bot: &Bot| {
            let params = bot.params().iter().map(|(key, value)| format!(",{key}={value}"));
            bot.hash().into_iter().chain(params).collect::<String>()
        };
        // Each version meets positions of its own, so that no bot is tuned to one set of them.
        let hashes: Vec<_> = self.field.bots.iter().map(version).collect();
        let seed = blake3::hash(format!("{} {}", config.seed, hashes.join(" ")).as_bytes())
            .to_hex()[..16]
            .to_owned();
        self.field.draw = Draw::new(&seed, config.numbers());

        let mut so_far =
            Comparison { seed, bouts: Vec::new(), record: Record::default(), decision: None };
        let fixtures: Vec<Fixture> =
            (0..max_bouts).map(|position| Fixture { entrants: vec![0, 1], position }).collect();
        for batch in fixtures.chunks(BATCH_PER_JOB * rayon::current_num_threads()) {
            for bout in self.play(batch, || {})? {
                so_far.record.add(&bout);
                so_far.bouts.push(bout);
                so_far.decision = test.decide(so_far.record);
                if so_far.decision.is_some() {
                    return Ok(so_far);
                }
            }
            on_batch(so_far.record);
        }
        Ok(so_far)
    }

    fn play(&self, fixtures: &[Fixture], on_bout: impl Fn() + Sync) -> Result<Vec<Bout>, Error> {
        if self.field.games_per_bout > 1 {
            return self.play_each(fixtures, |_| on_bout());
        }
        // In a game for one, each plays the position alone, and the higher score wins. A fault loses.
        let alone = |it: &Fixture| {
            [0, 1].map(|side| Fixture { entrants: vec![it.entrants[side]], position: it.position })
        };
        let on_half = |half: &Bout| {
            if half.fixture.entrants != [0] {
                on_bout()
            }
        };
        let halves = self.play_each(&Vec::from_iter(fixtures.iter().flat_map(alone)), on_half)?;
        let join = |(fixture, halves): (&Fixture, &[Bout])| {
            let games: Vec<_> = halves.iter().flat_map(|it| it.games.clone()).collect();
            let scores: Vec<_> = games
                .iter()
                .map(|it| (it.seats[0].fault.is_none(), it.seats[0].placing.score))
                .collect();
            Bout { fixture: fixture.clone(), verdict: Verdict::new(&scores, "score"), games }
        };
        Ok(fixtures.iter().zip(halves.chunks(2)).map(join).collect())
    }

    /// Any host error ends the command, since a missing bout would bias the result.
    fn play_each(
        &self,
        fixtures: &[Fixture],
        on_bout: impl Fn(&Bout) + Sync,
    ) -> Result<Vec<Bout>, Error> {
        let keep = |bout| Ok(bout).inspect(&on_bout);
        let played = self.field.play_all(&LocalExecutor, fixtures, |_| Vec::new(), keep)?;
        match played.iter().find_map(|bout| bout.as_ref().err()?.explain(&self.names)) {
            Some(cause) => Err(Error::Host(cause)),
            None => Ok(played.into_iter().flatten().collect()),
        }
    }
}
