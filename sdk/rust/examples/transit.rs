use arena_sdk::transit::{self, Offer, Purchase, Strategy, World};

struct Courier;

impl Strategy for Courier {
    // The delivery that pays most for its length.
    fn choose_destination(&mut self, world: &World, offers: [Offer; 2]) -> Option<Offer> {
        offers.into_iter().max_by_key(|offer| {
            let trip = world.trip_to(offer.junction);
            100 * (offer.payoff - trip.fares) / (trip.distance as i32 + 4)
        })
    }

    // A third die pays for itself, if it is bought early.
    fn choose_purchase(
        &mut self,
        world: &World,
        _routes: &[usize],
        right_of_way: bool,
    ) -> Option<Purchase> {
        let reserve = world.state.cash - world.constants.right_of_way_price;
        (right_of_way && (3..40).contains(&reserve)).then_some(Purchase::RightOfWay)
    }
}

fn main() {
    transit::run(Courier);
}
