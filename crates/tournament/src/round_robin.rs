//! The round robin: one round, in which every group of entrants plays every position.

use crate::format::Scheduler;
use crate::round::{Fixtures, Scheme};
use crate::{
    Bout, Format, Lineup, Pairing, PastRound, Round, Table, cross_table, stages, standings,
};

pub(crate) const SCHEDULER: Scheduler = Scheduler {
    noun: "round robin",
    max_entrants: 2000,
    needs_two_seats: false,
    is_endless: false,
    next_round,
};

fn next_round(lineup: &Lineup, so_far: &[PastRound]) -> Option<Round> {
    match lineup.playoff {
        Some(_) => stages::first_round(Format::RoundRobin, lineup, so_far),
        None => so_far.is_empty().then(|| lineup.drawn(Pairing::RoundRobin)),
    }
}

pub(crate) struct AllPlayAll;

impl Scheme for AllPlayAll {
    fn format(&self) -> Format {
        Format::RoundRobin
    }

    fn fixtures(&self, round: &Round, entrants: usize) -> Fixtures {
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
