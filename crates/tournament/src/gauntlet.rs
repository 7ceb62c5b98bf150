//! The gauntlet: every other entrant meets each house bot, on the same positions.

use serde::{Deserialize, Serialize};

use crate::format::Scheduler;
use crate::round::{Fixtures, Scheme};
use crate::{Bout, Format, Lineup, Pairing, PastRound, Round, Table, standings};

pub(crate) const SCHEDULER: Scheduler = Scheduler {
    noun: "gauntlet",
    max_entrants: 100_000,
    needs_two_seats: false,
    is_endless: false,
    next_round,
};

/// In a game of three or more, one house bot fills all the other seats. In a game for one, each
/// house bot plays alone as the others do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gauntlet {
    /// The entrants that the others meet, in rising order.
    pub house: Vec<usize>,
}

fn next_round(lineup: &Lineup, so_far: &[PastRound]) -> Option<Round> {
    let by_name = lineup.by_name().into_iter().enumerate();
    let house =
        by_name.filter(|&(_, it)| lineup.house_bots.iter().any(|name| name == lineup.names[it]));
    let gauntlet = Gauntlet { house: house.map(|(entrant, _)| entrant).collect() };
    so_far.is_empty().then(|| lineup.drawn(Pairing::Gauntlet(gauntlet)))
}

impl Gauntlet {
    fn is_house(&self, entrant: usize) -> bool {
        self.house.binary_search(&entrant).is_ok()
    }
}

impl Scheme for Gauntlet {
    fn format(&self) -> Format {
        Format::Gauntlet
    }

    fn fixtures(&self, round: &Round, entrants: usize) -> Fixtures {
        let against = |entrant: usize| {
            let rivals = round.schedule.seats - 1;
            self.house.iter().map(move |&bot| [vec![entrant], vec![bot; rivals]].concat())
        };
        round.schedule.on_each_position(match round.schedule.seats {
            1 => (0..entrants).map(|entrant| vec![entrant]).collect(),
            _ => (0..entrants).filter(|&it| !self.is_house(it)).flat_map(against).collect(),
        })
    }

    fn most_bouts(&self, round: &Round, entrants: usize) -> u64 {
        let groups = match round.schedule.seats {
            1 => entrants,
            _ => entrants.saturating_sub(self.house.len()) * self.house.len(),
        };
        (groups as u64).saturating_mul(round.schedule.positions.into())
    }

    /// The house bots come last, since their points are not of the same bouts as the others'.
    fn table(&self, _round: &Round, names: &[String], bouts: &[Bout]) -> Table {
        let mut table = standings::scored(names, bouts);
        standings::add_ratings(&mut table, bouts, &Vec::from_iter(0..names.len()));
        let merits = table.iter().map(|it| it.points).collect();
        standings::rank(&mut table, bouts, merits);

        let ranks = table
            .iter()
            .enumerate()
            .map(|(entrant, it)| (!self.is_house(entrant)).then_some(std::cmp::Reverse(it.rank)));
        let ranks = standings::ranks(&Vec::from_iter(ranks));
        table.iter_mut().zip(ranks).for_each(|(standing, rank)| standing.rank = rank);
        table.sort_by_key(|standing| standing.rank);
        Table { standings: table, ..Table::default() }
    }

    fn is_sound(&self, _round: &Round, entrants: usize) -> bool {
        self.house.is_sorted_by(|a, b| a < b) && self.house.iter().all(|&it| it < entrants)
    }

    fn fewest_entrants(&self, round: &Round) -> usize {
        round.schedule.seats.min(2)
    }
}
