//! What the viewer shows.

use arena_game::{Score, Viewable};
use arena_protocol::delivery::{Package, Point, Setup};
use serde::Serialize;

use crate::game::{Death, DeliveryGame, Robot};

/// A scene lists this many packages of a pile or a cargo, and counts the rest.
const LISTED: usize = 24;

#[derive(Serialize)]
pub struct Scene {
    /// By seat.
    robots: Vec<Figure>,
    /// A seat sees only the one under its robot.
    piles: Vec<Pile>,
}

#[derive(Serialize)]
struct Figure {
    at: Point,
    is_alive: bool,
    packages: usize,
    /// `None` in a rival's view.
    private: Option<Private>,
}

#[derive(Serialize)]
struct Private {
    money: u32,
    score: u64,
    /// Of the last turn.
    bid: Option<i64>,
    was_pushed: bool,
    death: Option<Death>,
    load: u32,
    cargo: Vec<Package>,
}

#[derive(Serialize)]
struct Pile {
    at: Point,
    count: usize,
    weight: u64,
    packages: Vec<Package>,
}

impl Viewable for DeliveryGame {
    type Stage = Setup;
    type Scene = Scene;

    const GAUGES: &'static [&'static str] = &["Delivered", "Money"];

    fn stage(&self) -> Setup {
        Setup::clone(&self.setup)
    }

    fn scene(&self, seat: Option<usize>) -> Scene {
        let list = |ids: &[u32]| ids.iter().take(LISTED).map(|id| self.packages[id]).collect();
        let figure = |(index, it): (usize, &Robot)| Figure {
            at: it.at,
            is_alive: it.is_alive(),
            packages: it.cargo.len(),
            private: seat.is_none_or(|seat| seat == index).then(|| Private {
                money: it.money,
                score: it.score,
                bid: it.bid,
                was_pushed: it.was_pushed,
                death: it.death,
                load: it.load,
                cargo: list(&it.cargo),
            }),
        };
        let is_seen = |at: Point| {
            seat.is_none_or(|seat| self.robots[seat].is_alive() && self.robots[seat].at == at)
        };
        let piles = self.piles.iter().filter(|(at, _)| is_seen(**at)).map(|(&at, ids)| Pile {
            at,
            count: ids.len(),
            weight: ids.iter().map(|id| u64::from(self.packages[id].weight)).sum(),
            packages: list(ids),
        });
        Scene {
            robots: self.robots.iter().enumerate().map(figure).collect(),
            piles: piles.collect(),
        }
    }

    fn gauges(&self, seat: usize) -> Vec<Score> {
        let robot = &self.robots[seat];
        [robot.score as i64, robot.money.into()].map(|it| Score::ratio(it, 1)).into()
    }
}
