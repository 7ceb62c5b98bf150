//! Bots for `transit`.
//!
//! A bot is a [`Strategy`]. It implements only the notifications and decisions that it cares for:
//!
//! ```no_run
#![doc = include_str!("../../examples/transit.rs")]
//! ```

mod strategy;

pub use arena_protocol::transit::*;
use arena_protocol::{Answer, Start};
pub use strategy::{Purchase, Strategy};

use crate::{Rng, Seat, TypedSession};

/// All that a strategy knows. A notification sees the state as it is at the next decision.
pub struct World {
    pub seat: usize,
    /// For an [`Rng`], so that the bot plays the same natively.
    pub seed: u64,
    pub constants: Constants,
    pub board: Board,
    pub state: State,
}

impl World {
    /// What everyone knows of this player.
    pub fn me(&self) -> &Player {
        &self.state.players[self.seat]
    }

    /// The conductor's router, with the fares that this player pays now.
    pub fn router(&self) -> Router<'_> {
        Router::new(&self.board, self.constants.fares(&self.state.owners, self.seat))
    }

    /// The way that the conductor would take it from where it is.
    pub fn trip_to(&self, junction: usize) -> Trip {
        self.router().from(self.me().junction, self.me().riding).to(junction)
    }

    pub fn rng(&self) -> Rng {
        Rng::new(self.seed)
    }
}

/// Plays one game on stdin and stdout.
pub fn run(strategy: impl Strategy) {
    crate::serve(TypedSession::new(|start| Driver::new(strategy, start)));
}

/// A [`Strategy`] in a game, with what it knows.
pub struct Driver<S> {
    pub strategy: S,
    pub world: World,
}

impl<S: Strategy> Driver<S> {
    pub fn new(mut strategy: S, Start { seat, seed, setup, .. }: Start<Setup>) -> Self {
        let world = World {
            seat,
            seed,
            constants: setup.constants,
            board: setup.board,
            state: setup.state,
        };
        strategy.started(&world);
        Self { strategy, world }
    }

    fn notify(&mut self, event: Event) {
        let Self { strategy, world } = self;
        match event {
            Event::RightOfWayBought { seat } => strategy.right_of_way_bought(world, seat),
            Event::RouteChangedOwner { route, owner } => {
                strategy.route_changed_owner(world, route, owner)
            }
            Event::FareReceived { from, route, amount } => {
                strategy.fare_received(world, from, route, amount)
            }
            Event::TurnBegan { round } => strategy.turn_began(world, round),
            Event::DestinationsOffered { offers } => strategy.destinations_offered(world, offers),
            Event::Arrived { junction, payoff } => strategy.arrived(world, junction, payoff),
            Event::WentBankrupt => strategy.went_bankrupt(world),
            Event::TurnEnded => strategy.turn_ended(world),
            Event::GameEnded { winner } => strategy.game_ended(world, winner),
            Event::Rejected(rejection) => strategy.rejected(world, &rejection.reason),
        }
    }

    fn ask(&mut self, question: Question) -> Option<Action> {
        let Self { strategy, world } = self;
        Some(match question {
            Question::Destination { offers } => Action::Destination {
                junction: strategy.choose_destination(world, offers)?.junction,
            },
            Question::Segment { segments, moves_left } => {
                Action::Segment { segment: strategy.choose_segment(world, &segments, moves_left)? }
            }
            Question::Purchase { routes, right_of_way } => {
                match strategy.choose_purchase(world, &routes, right_of_way)? {
                    Purchase::Route(route) => Action::BuyRoute { route },
                    Purchase::RightOfWay => Action::BuyRightOfWay,
                }
            }
            Question::Sale { routes } => {
                Action::Sell { route: strategy.choose_sale(world, &routes)? }
            }
        })
    }
}

impl<S: Strategy> Seat for Driver<S> {
    type Setup = Setup;
    type View = View;
    type Event = Event;
    type Action = Action;

    fn tick(&mut self, _tick: u32, view: View, events: Vec<Event>) -> Answer<Action> {
        self.world.state = view.state;
        events.into_iter().for_each(|event| self.notify(event));
        Answer { actions: self.ask(view.question).into_iter().collect(), ..Answer::default() }
    }

    fn end(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.notify(event));
    }
}
