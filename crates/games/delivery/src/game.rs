//! The state of a game, and what a seat may know of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use arena_game::{
    Checksum, Checksummer, Game, IllegalAction, Outcome, Placing, Rng, Score, Seed, rank_by,
};
use arena_protocol::delivery::{self, Action, Event, Package, Point, Setup, View};

use crate::Delivery;
use crate::board::{Board, Stock};

/// One game of `delivery`. The viewer keeps hundreds of copies, so they share what is large.
#[derive(Clone, Debug)]
pub struct DeliveryGame {
    pub(crate) setup: Arc<Setup>,
    pub(crate) board: Arc<Board>,
    pub(crate) packages: Arc<BTreeMap<u32, Package>>,
    /// The ids of the packages on each tile that has any, sorted.
    pub(crate) piles: BTreeMap<Point, Arc<Vec<u32>>>,
    pub(crate) robots: Vec<Robot>,
    pub(crate) tick: u32,
    /// Breaks ties between bids, and chooses what a pushed robot drops.
    pub(crate) rng: Rng,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Robot {
    pub at: Point,
    pub death: Option<Death>,
    pub money: u32,
    pub score: u64,
    /// Sorted ids.
    pub cargo: Vec<u32>,
    pub load: u32,
    pub has_fault: bool,
    /// In the last turn.
    pub bid: Option<i64>,
    pub was_pushed: bool,
    /// What it has yet to be told.
    pub news: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Death {
    Drowned,
    /// It bid nothing, or more than it had.
    Bid,
    /// The board had no room for it.
    Crowded,
}

impl Robot {
    pub(crate) fn is_alive(&self) -> bool {
        self.death.is_none()
    }
}

impl DeliveryGame {
    pub(crate) fn new(
        rules: &Delivery,
        board: Board,
        mut stock: Stock,
        starts: &[Point],
        seats: usize,
        position: Seed,
    ) -> Self {
        let ((width, height), &Delivery { capacity, money, max_ticks, .. }) = (board.size(), rules);
        let mut piles = BTreeMap::<_, Arc<Vec<u32>>>::new();
        stock.sort_by_key(|(_, package)| package.id);
        stock.iter().for_each(|(at, it)| Arc::make_mut(piles.entry(*at).or_default()).push(it.id));
        let robot = |seat| match starts.get(seat) {
            Some(&at) => Robot { at, money, ..Robot::default() },
            None => Robot { death: Some(Death::Crowded), ..Robot::default() },
        };
        Self {
            setup: Setup { width, height, rows: board.rows(), capacity, money, max_ticks }.into(),
            board: board.into(),
            packages: Arc::new(stock.into_iter().map(|(_, it)| (it.id, it)).collect()),
            piles,
            robots: (0..seats).map(robot).collect(),
            tick: 0,
            rng: position.derive("turns", 0).rng(),
        }
    }

    pub(crate) fn pile(&self, at: Point) -> &[u32] {
        self.piles.get(&at).map_or(&[], |pile| pile)
    }
}

impl DeliveryGame {
    /// Why it is over, if it is.
    fn ending(&self) -> Option<&'static str> {
        if !self.robots.iter().any(Robot::is_alive) {
            Some("no robot is left alive")
        } else if self.piles.is_empty() && self.robots.iter().all(|it| it.cargo.is_empty()) {
            Some("no package is left to deliver")
        } else {
            (self.tick >= self.setup.max_ticks).then_some("time ran out")
        }
    }
}

impl Game for DeliveryGame {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;
    /// The packages that a view has listed.
    type Sent = BTreeSet<u32>;

    fn setup(&self, _seat: usize) -> Setup {
        Setup::clone(&self.setup)
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn is_due(&self, seat: usize) -> bool {
        self.robots[seat].is_alive()
    }

    fn view(&self, seat: usize, sent: &mut Self::Sent, delta: bool) -> View {
        let own = &self.robots[seat];
        let mut list = |ids: &[u32]| {
            ids.iter()
                .filter(|&&id| !delta || sent.insert(id))
                .map(|id| self.packages[id])
                .collect()
        };
        let living = self.robots.iter().enumerate().filter(|(_, it)| it.is_alive());
        View {
            robots: living
                .map(|(seat, it)| delivery::Robot { seat, at: it.at, packages: it.cargo.len() })
                .collect(),
            money: own.money,
            score: own.score,
            cargo: list(&own.cargo),
            here: list(self.pile(own.at)),
        }
    }

    fn take_events(&mut self, seat: usize) -> impl Iterator<Item = Event> {
        self.robots[seat].news.drain(..)
    }

    fn advance(&mut self, actions: &[Vec<Action>]) -> Vec<IllegalAction> {
        self.play_turn(actions)
    }

    fn forfeit(&mut self, seats: &[usize]) {
        seats.iter().for_each(|&seat| self.robots[seat].has_fault = true);
    }

    fn score(&self, seat: usize) -> Option<Score> {
        Some(Score::ratio(self.robots[seat].score as i64, 1))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending()?;
        let score = |it: &Robot| if it.has_fault && self.robots.len() == 1 { 0 } else { it.score };
        let merits: Vec<_> = self.robots.iter().map(|it| (!it.has_fault, score(it))).collect();
        let placing = |(rank, &(_, score)): (u32, &(bool, u64))| Placing {
            rank,
            score: Score::ratio(score as i64, 1),
            outright: false,
        };
        Some(Outcome {
            ticks: self.tick,
            seats: rank_by(&merits).into_iter().zip(&merits).map(placing).collect(),
        })
    }

    fn reason(&self) -> Option<String> {
        self.ending().map(str::to_owned)
    }

    fn checksum(&self) -> Checksum {
        let mut checksum = Checksummer::default();
        checksum.add([self.tick.into(), self.rng.clone().next_u64()]);
        for robot in &self.robots {
            checksum.add([robot.at.x, robot.at.y, robot.is_alive().into(), robot.has_fault.into()]);
            checksum.add([robot.money.into(), robot.score, robot.cargo.len() as u64]);
            checksum.add(robot.cargo.iter().copied());
        }
        for (at, pile) in &self.piles {
            checksum.add([at.x, at.y, pile.len() as i32]);
            checksum.add(pile.iter().copied());
        }
        checksum.finish()
    }
}
