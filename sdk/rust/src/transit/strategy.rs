use super::{Offer, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purchase {
    Route(usize),
    RightOfWay,
}

/// One method for each notification and each decision. A decision of `None` is left to the conductor.
#[expect(unused_variables, reason = "the names document the parameters")]
pub trait Strategy {
    /// The game begins. This runs on `fuel_at_start`, so there is time to prepare.
    fn started(&mut self, world: &World) {}

    fn right_of_way_bought(&mut self, world: &World, seat: usize) {}

    /// With no `owner`, it was sold to the bank.
    fn route_changed_owner(&mut self, world: &World, route: usize, owner: Option<usize>) {}

    fn fare_received(&mut self, world: &World, from: usize, route: usize, amount: i32) {}

    fn turn_began(&mut self, world: &World, round: u32) {}

    fn destinations_offered(&mut self, world: &World, offers: [Offer; 2]) {}

    fn arrived(&mut self, world: &World, junction: usize, payoff: i32) {}

    /// After this it hears only of the end of the turn and of the game.
    fn went_bankrupt(&mut self, world: &World) {}

    fn turn_ended(&mut self, world: &World) {}

    fn game_ended(&mut self, world: &World, winner: Option<usize>) {}

    /// Its last decision was illegal, and the conductor made it instead.
    fn rejected(&mut self, world: &World, reason: &str) {}

    /// The conductor takes the first.
    fn choose_destination(&mut self, world: &World, offers: [Offer; 2]) -> Option<Offer> {
        None
    }

    /// The conductor takes the first of [`World::trip_to`] its destination.
    fn choose_segment(
        &mut self,
        world: &World,
        segments: &[usize],
        moves_left: u32,
    ) -> Option<usize> {
        None
    }

    /// It can afford `routes`, and perhaps a right-of-way. The conductor buys nothing.
    fn choose_purchase(
        &mut self,
        world: &World,
        routes: &[usize],
        right_of_way: bool,
    ) -> Option<Purchase> {
        None
    }

    /// The conductor sells the cheapest.
    fn choose_sale(&mut self, world: &World, routes: &[usize]) -> Option<usize> {
        None
    }
}
