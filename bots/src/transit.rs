//! `tycoon`: treats the game as a race, and buys what most widens its lead.

use arena_sdk::transit::{Offer, Purchase, Router, Strategy, Trip, World};

/// It forecasts from the trips between at most so many termini, which bounds a decision's fuel.
const SAMPLED_TERMINI: usize = 14;
/// The most segments that the forecasts of one decision may search.
const SEARCH_BUDGET: usize = 5500;
/// Cash that it keeps for fares, so as not to sell at half price.
const RESERVE: i32 = 3;
/// A step is worth about half a unit of cash, so the conductor's 8 goes too far to save a fare.
const OWN_FARE_WEIGHT: u32 = 2;

#[derive(Default)]
pub struct Tycoon {
    /// Every other sampled terminus, with the payoff from there to each of the others.
    payoffs: Vec<(usize, Vec<(usize, i32)>)>,
}

/// What a player can expect of each of its turns.
struct Forecast {
    earnings: f32,
    /// The part of its fares that goes to the tycoon.
    tribute: f32,
}

impl Strategy for Tycoon {
    fn started(&mut self, world: &World) {
        let termini: Vec<usize> = world.board.termini().take(SAMPLED_TERMINI).collect();
        let router = Router::new(&world.board, vec![0; world.board.routes.len()]);
        for &from in termini.iter().step_by(2) {
            let (shortest, others) =
                (router.from(from, None), termini.iter().filter(|&&to| to != from));
            self.payoffs.push((
                from,
                others.map(|&to| (to, world.constants.payoff(shortest.to(to).distance))).collect(),
            ));
        }
    }

    fn choose_destination(&mut self, world: &World, offers: [Offer; 2]) -> Option<Offer> {
        let rate = |offer: &Offer| {
            let trip = own_trip(world, offer.junction);
            (offer.payoff - trip.fares) as f32 / turns(&trip, world.me().has_right_of_way)
        };
        offers.into_iter().max_by(|a, b| rate(a).total_cmp(&rate(b)))
    }

    fn choose_segment(
        &mut self,
        world: &World,
        _segments: &[usize],
        _moves_left: u32,
    ) -> Option<usize> {
        own_trip(world, world.me().destination?.junction).segments.first().copied()
    }

    fn choose_purchase(
        &mut self,
        world: &World,
        routes: &[usize],
        right_of_way: bool,
    ) -> Option<Purchase> {
        if world.state.cash >= world.constants.winning_cash {
            return None;
        }
        let affordable = SEARCH_BUDGET / (self.payoffs.len() * world.board.segments.len());
        let mut routes = routes.to_vec();
        routes.sort_by_key(|&it| -world.board.routes[it].price);
        let purchases = routes
            .into_iter()
            .take(affordable)
            .map(Purchase::Route)
            .chain(right_of_way.then_some(Purchase::RightOfWay));
        let own = [false, true].map(|has_right_of_way| {
            self.forecast(world, &world.state.owners, world.seat, has_right_of_way).earnings
        });
        let leads = purchases.map(Some).chain([None]).map(|it| (self.lead(world, own, it), it));
        leads.max_by(|a, b| a.0.total_cmp(&b.0))?.1
    }
}

impl Tycoon {
    /// By how many rounds it expects to win after `purchase`. It earns `own` without a right-of-way, and with one.
    fn lead(&self, world: &World, own: [f32; 2], purchase: Option<Purchase>) -> f32 {
        let (state, constants) = (&world.state, &world.constants);
        let (mut owners, mut cash) = (state.owners.clone(), state.cash);
        match purchase {
            Some(Purchase::Route(route)) => {
                (owners[route], cash) = (Some(world.seat), cash - world.board.routes[route].price)
            }
            Some(Purchase::RightOfWay) => cash -= constants.right_of_way_price,
            None => {}
        }
        if purchase.is_some() && cash < RESERVE {
            return f32::MIN;
        }
        let rivals = || {
            state
                .players
                .iter()
                .enumerate()
                .filter(|&(seat, it)| seat != world.seat && !it.is_bankrupt)
        };
        let rival =
            self.forecast(world, &owners, usize::MAX, rivals().any(|(_, it)| it.has_right_of_way));
        let has_right_of_way =
            world.me().has_right_of_way || purchase == Some(Purchase::RightOfWay);
        let income = own[usize::from(has_right_of_way)] + rival.tribute * rivals().count() as f32;

        // Their cash is hidden, but grows by about 3 a round until the flag says more.
        let guess = (constants.initial_cash + 3 * state.round as i32).min(constants.wealthy_cash);
        let best_rival = if rivals().any(|(_, it)| it.is_wealthy) {
            (constants.wealthy_cash + constants.winning_cash) / 2
        } else {
            guess
        };
        let rounds =
            |cash: i32, income: f32| (constants.winning_cash - cash) as f32 / income.max(0.5);
        rounds(best_rival, rival.earnings) - rounds(cash, income)
    }

    /// For `seat`, if it rode as the conductor does.
    fn forecast(
        &self,
        world: &World,
        owners: &[Option<usize>],
        seat: usize,
        has_right_of_way: bool,
    ) -> Forecast {
        let router = Router::new(&world.board, world.constants.fares(owners, seat));
        let (mut earnings, mut tribute, mut time) = (0, 0, 0.0);
        for (from, deliveries) in &self.payoffs {
            let trips = router.from(*from, None);
            for &(to, payoff) in deliveries {
                let trip = trips.to(to);
                earnings += payoff - trip.fares;
                tribute += trip
                    .boardings
                    .iter()
                    .filter(|&&it| owners[it] == Some(world.seat))
                    .map(|&it| router.fares[it])
                    .sum::<i32>();
                time += turns(&trip, has_right_of_way);
            }
        }
        Forecast { earnings: earnings as f32 / time, tribute: tribute as f32 / time }
    }
}

fn own_trip(world: &World, destination: usize) -> Trip {
    let router = Router { fare_weight: OWN_FARE_WEIGHT, ..world.router() };
    router.from(world.me().junction, world.me().riding).to(destination)
}

/// On arrival the rest of the roll is lost, which is half a turn.
fn turns(trip: &Trip, has_right_of_way: bool) -> f32 {
    trip.distance as f32 / if has_right_of_way { 10.5 } else { 7.0 } + 0.5
}
