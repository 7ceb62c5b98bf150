//! The round robin: one round, in which every group of entrants plays every position.

use crate::format::Scheduler;
use crate::round::Scheme;
use crate::{
    Bout, Fixture, Format, Lineup, Pairing, PastRound, Round, Table, cross_table, standings,
};

pub(crate) const SCHEDULER: Scheduler = Scheduler {
    noun: "round robin",
    max_entrants: 2000,
    needs_two_seats: false,
    is_endless: false,
    next_round,
};

fn next_round(lineup: &Lineup, so_far: &[PastRound]) -> Option<Round> {
    so_far.is_empty().then(|| Round {
        seed: Some(lineup.seed.to_owned()),
        numbers: lineup.numbers.to_vec(),
        ..Round::undrawn(lineup.schedule, Pairing::RoundRobin)
    })
}

pub(crate) struct AllPlayAll;

impl Scheme for AllPlayAll {
    fn format(&self) -> Format {
        Format::RoundRobin
    }

    fn fixtures(&self, round: &Round, entrants: usize) -> Vec<Fixture> {
        round.schedule.fixtures(entrants, &round.draw())
    }

    fn most_bouts(&self, round: &Round, entrants: usize) -> u64 {
        round.schedule.bouts(entrants)
    }

    fn table(&self, _round: &Round, names: &[String], bouts: &[Bout]) -> Table {
        let standings = standings(names, bouts);
        Table {
            cross_table: cross_table(names, &standings, bouts),
            standings,
            meetings: Vec::new(),
        }
    }
}
