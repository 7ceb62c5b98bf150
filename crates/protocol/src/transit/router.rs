use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Board;

/// The distance that the conductor will go to save one unit of cash.
pub const FARE_WEIGHT: u32 = 8;

/// Finds the paths that minimise `fare_weight` × fares + distance.
#[derive(Clone, Debug)]
pub struct Router<'a> {
    pub board: &'a Board,
    /// By route, as [`Constants::fares`](super::Constants::fares) gives them.
    pub fares: Vec<i32>,
    pub fare_weight: u32,
}

/// The best paths from one junction to all the others.
pub struct Trips<'a> {
    router: &'a Router<'a>,
    riding: Option<usize>,
    /// By arrival, the arrival before it.
    previous: Vec<Option<Arrival>>,
    /// By junction. The start has none.
    best: Vec<Option<Arrival>>,
}

/// Twice a segment, plus which of its ends is reached. What comes next costs according to its route.
type Arrival = usize;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trip {
    pub segments: Vec<usize>,
    /// The routes that are boarded on the way.
    pub boardings: Vec<usize>,
    pub distance: u32,
    pub fares: i32,
}

impl<'a> Router<'a> {
    /// The conductor's own.
    pub fn new(board: &'a Board, fares: Vec<i32>) -> Self {
        Self { board, fares, fare_weight: FARE_WEIGHT }
    }

    /// `riding` is the route that can be gone on with for nothing.
    pub fn from(&self, start: usize, riding: Option<usize>) -> Trips<'_> {
        let Board { junctions, segments, .. } = self.board;
        let (mut costs, mut previous) =
            (vec![u32::MAX; 2 * segments.len()], vec![None; 2 * segments.len()]);
        let (mut best, mut queue) =
            (vec![None; junctions.len()], BinaryHeap::from([Reverse((0, None::<Arrival>))]));
        while let Some(Reverse((cost, arrival))) = queue.pop() {
            let (junction, route) = match arrival {
                Some(arrival) if cost > costs[arrival] => continue,
                Some(arrival) => {
                    (segments[arrival / 2].ends[arrival % 2], Some(segments[arrival / 2].route))
                }
                None => (start, riding),
            };
            best[junction] = best[junction].or(arrival.filter(|_| junction != start));
            for &index in &junctions[junction].segments {
                let segment = &segments[index];
                let fare =
                    if route == Some(segment.route) { 0 } else { self.fares[segment.route] as u32 };
                let (next, cost) = (
                    2 * index + usize::from(segment.ends[0] == junction),
                    cost + self.fare_weight * fare + segment.length,
                );
                if cost < costs[next] {
                    (costs[next], previous[next]) = (cost, arrival);
                    queue.push(Reverse((cost, Some(next))));
                }
            }
        }
        Trips { router: self, riding, previous, best }
    }
}

impl Trips<'_> {
    /// To the start itself, it is empty.
    pub fn to(&self, junction: usize) -> Trip {
        let arrivals = std::iter::successors(self.best[junction], |&it| self.previous[it]);
        let mut trip = Trip { segments: arrivals.map(|it| it / 2).collect(), ..Trip::default() };
        trip.segments.reverse();
        for segment in trip.segments.iter().map(|&it| &self.router.board.segments[it]) {
            trip.distance += segment.length;
            if trip.boardings.last().copied().or(self.riding) != Some(segment.route) {
                trip.boardings.push(segment.route);
                trip.fares += self.router.fares[segment.route];
            }
        }
        trip
    }
}
