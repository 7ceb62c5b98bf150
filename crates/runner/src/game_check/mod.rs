//! `arena game check`: plays a game many times with bots of several styles, to find what is wrong.

mod bots;
mod sample;

use std::collections::BTreeSet;

use arena_game::Seed;
use arena_host::Ruleset;
use arena_text::counted;
use rayon::prelude::*;
use serde::Serialize;

pub use self::bots::{Move, Style};
pub use self::sample::{Played, Sample};

/// The styles of the games, over and over. Most are random, since those show a seat's advantage.
const STYLES: [Style; 10] = {
    use Style::{Crashing, Idle, Nonsense, Random};
    [Random, Idle, Nonsense, Crashing, Random, Nonsense, Random, Nonsense, Random, Crashing]
};
/// How many games are played again, without pictures and on other positions.
const REPEATS: usize = 5;
/// How likely a fair game is, at most, to get the warning that a seat has an advantage.
const FALSE_ALARMS: f64 = 0.01;

/// The games of one check.
pub struct GameCheck<'a> {
    ruleset: &'a Ruleset,
    seed: Seed,
    /// The numbers of seats that are tried.
    seats: Vec<usize>,
}

/// What a check found.
#[derive(Default)]
pub struct Findings {
    pub games: u32,
    /// The first game that showed each distinct failure, and how many did.
    pub failures: Vec<(Played, u32)>,
    pub warnings: Vec<String>,
    pub figures: Figures,
    /// The first game that ended well.
    pub example: Option<Played>,
}

/// Over the games that ended well.
#[derive(Default, Serialize)]
pub struct Figures {
    pub fewest_ticks: Option<u32>,
    pub most_ticks: u32,
    pub most_fuel_at_start: u64,
    pub most_fuel_in_a_step: u64,
    pub most_replay_bytes: u64,
    /// Of the games between random bots, for each number of seats.
    pub wins: Vec<Wins>,
}

#[derive(Serialize)]
pub struct Wins {
    pub games: u32,
    /// By seat. Those who share the first place share its win.
    pub by_seat: Vec<f64>,
}

impl<'a> GameCheck<'a> {
    /// It tries `seats`, and the fewest and the most that the game will start with.
    pub fn new(ruleset: &'a Ruleset, seed: &str, seats: usize) -> Self {
        let (fewest, most) = ruleset.possible_seats().into_inner();
        let others = BTreeSet::from([fewest, most]).into_iter();
        let others = others.filter(|&it| it != seats && ruleset.check_seats(it).is_ok());
        Self {
            ruleset,
            seed: Seed::from_text(seed),
            seats: [seats].into_iter().chain(others).collect(),
        }
    }

    /// Plays just the game with this number.
    pub fn run_only(&self, number: u32) -> Findings {
        let mut findings = Findings::default();
        findings.add(self.play(number));
        findings
    }

    fn play(&self, number: u32) -> Played {
        let index = number as usize;
        let (style, seats) =
            (STYLES[index % STYLES.len()], self.seats[index / STYLES.len() % self.seats.len()]);
        let sample = Sample { number, style, seats };
        sample.play(self.ruleset, self.seed, sample.position(self.seed), true)
    }

    /// Plays so many `games`, or fewer if the game is plainly broken.
    pub fn run(&self, games: u32, on_game: impl Fn() + Sync) -> Findings {
        let (mut findings, mut repeats, mut has_legal) = (Findings::default(), Vec::new(), false);
        for batch in Vec::from_iter(0..games).chunks(STYLES.len()) {
            let batch: Vec<_> =
                batch.par_iter().map(|&it| self.play(it)).inspect(|_| on_game()).collect();
            for played in batch {
                has_legal |= played.moves.iter().any(|it| it.had_legal);
                if let (Style::Random, Ok(record)) = (played.sample.style, &played.record) {
                    repeats.extend(
                        (repeats.len() < REPEATS && !played.is_cut_off)
                            .then(|| (played.sample, record.clone())),
                    );
                }
                findings.add(played);
            }
            // A game that is endless or broken throughout would only show the same again.
            let failed: u32 = findings.failures.iter().map(|(_, count)| count).sum();
            if 2 * failed >= findings.games || findings.failures.iter().any(|(it, _)| it.is_cut_off)
            {
                break;
            }
        }

        let differs = |position: &(dyn Fn(&Sample) -> Seed + Sync), pictures| {
            repeats.par_iter().any(|(it, record)| {
                it.play(self.ruleset, self.seed, position(it), pictures).record.as_ref()
                    != Ok(record)
            })
        };
        let mut warn = |is_due: bool, warning: &str| {
            findings.warnings.extend(is_due.then(|| warning.to_owned()))
        };
        warn(
            differs(&|it| it.position(self.seed), false),
            "The game goes differently when it draws no pictures, so `compare` and `gauntlet` would not play the game that a tournament does. Drawing must change nothing, and use no random numbers of the game's.",
        );
        warn(
            !repeats.is_empty() && !differs(&|it| it.position(self.seed).derive("other", 0), true),
            "All positions are alike. That is allowed, but bots that use no randomness then play the same game on each. To vary the start, draw it from the seed.",
        );
        warn(
            !has_legal && findings.failures.is_empty(),
            "No view has a list `legal`, so the random bots did nothing, and little of the game was tried. `builtin:random` and the starter bots need that list too.",
        );
        warn(
            repeats.iter().flat_map(|(_, it)| &it.seats).any(|it| it.rejected_actions > 0),
            "The game rejected an action that a random bot took from the view's `legal`.",
        );
        warn(
            self.ruleset.game.rules_page.is_none(),
            "It has no rules page, so contestants will see only its summary. In the Python kit, the rules are the class's docstring after its first paragraph.",
        );
        findings.warnings.extend(findings.figures.wins.iter().filter_map(Wins::advantage));
        findings
    }
}

impl Played {
    /// What is wrong with the game, if this one shows anything.
    pub fn failure(&self) -> Option<String> {
        match &self.record {
            Err(error) => Some(error.clone()),
            Ok(record) => self.is_cut_off.then(|| {
                format!(
                    "the game had not ended after {}; end it in the rules, or give it `max_ticks`",
                    counted(record.ticks as usize, "tick")
                )
            }),
        }
    }

    /// Equal for two failures that most likely have one cause.
    fn symptom(&self) -> Option<String> {
        let failure = self.failure()?;
        let (first, last) = (failure.lines().next()?, failure.lines().last()?);
        // What follows a colon tends to quote the action.
        let parts = first.split(':').take(2).chain(last.split(':').take(1));
        Some(parts.collect::<String>().replace(|it: char| it.is_ascii_digit(), ""))
    }
}

impl Findings {
    fn add(&mut self, played: Played) {
        self.games += 1;
        if let Some(symptom) = played.symptom() {
            return match self
                .failures
                .iter_mut()
                .find(|(it, _)| it.symptom().as_ref() == Some(&symptom))
            {
                Some((_, count)) => *count += 1,
                None => self.failures.push((played, 1)),
            };
        }
        self.figures.add(&played);
        self.example.get_or_insert(played);
    }
}

impl Figures {
    fn add(&mut self, played: &Played) {
        let Ok(record) = &played.record else { return };
        self.fewest_ticks = Some(self.fewest_ticks.map_or(record.ticks, |it| it.min(record.ticks)));
        self.most_ticks = self.most_ticks.max(record.ticks);
        self.most_fuel_at_start = self.most_fuel_at_start.max(played.fuel_at_start);
        self.most_fuel_in_a_step = self.most_fuel_in_a_step.max(played.most_fuel_in_a_step);
        self.most_replay_bytes = self.most_replay_bytes.max(played.replay_bytes);

        let seats = record.seats.len();
        if played.sample.style != Style::Random || seats == 1 {
            return;
        }
        let index =
            self.wins.iter().position(|it| it.by_seat.len() == seats).unwrap_or_else(|| {
                self.wins.push(Wins { games: 0, by_seat: vec![0.0; seats] });
                self.wins.len() - 1
            });
        let firsts = Vec::from_iter((0..seats).filter(|&it| record.seats[it].placing.rank == 1));
        self.wins[index].games += 1;
        firsts.iter().for_each(|&seat| self.wins[index].by_seat[seat] += 1.0 / firsts.len() as f64);
    }
}

impl Wins {
    fn advantage(&self) -> Option<String> {
        let (games, even) = (f64::from(self.games), 1.0 / self.by_seat.len() as f64);
        let (seat, wins) = self.by_seat.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
        // Chernoff's bound, which also holds for a handful of games.
        let term =
            |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
        let share = wins / games;
        let chance = (-games * (term(share, even) + term(1.0 - share, 1.0 - even))).exp();
        (chance < FALSE_ALARMS * even).then(|| {
            format!(
                "With {}, seat {seat} has an advantage: it won {:.0}% of the games between random bots. Tournaments stay fair, since each bout is played from every seat, but more bouts will be tied.",
                counted(self.by_seat.len(), "seat"),
                100.0 * share
            )
        })
    }
}
