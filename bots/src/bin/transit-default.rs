//! Leaves everything to the conductor.

use arena_sdk::transit::{self, Strategy};

struct Passenger;

impl Strategy for Passenger {}

fn main() {
    transit::run(Passenger);
}
