use serde::{Deserialize, Serialize};

/// The amounts of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Constants {
    pub initial_cash: i32,
    /// From here on, rivals see that a player is wealthy.
    pub wealthy_cash: i32,
    pub winning_cash: i32,
    /// For a route that nobody owns. One's own is free.
    pub unowned_fare: i32,
    pub rival_fare: i32,
    /// For a rival's route, while every route is owned.
    pub sold_out_fare: i32,
    pub right_of_way_price: i32,
    pub min_route_price: i32,
    /// A delivery pays this, and half of its shortest distance.
    pub base_payoff: i32,
    pub max_rounds: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Board {
    pub junctions: Vec<Junction>,
    pub segments: Vec<Segment>,
    pub routes: Vec<Route>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Junction {
    /// Its column and row. They are only for drawing.
    pub x: i32,
    pub y: i32,
    pub is_terminus: bool,
    /// Those that meet here.
    pub segments: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Segment {
    pub ends: [usize; 2],
    pub length: u32,
    pub route: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Route {
    /// From one end to the other.
    pub segments: Vec<usize>,
    pub price: i32,
}

impl Default for Constants {
    fn default() -> Self {
        Self {
            initial_cash: 20,
            wealthy_cash: 150,
            winning_cash: 200,
            unowned_fare: 1,
            rival_fare: 5,
            sold_out_fare: 10,
            right_of_way_price: 40,
            min_route_price: 4,
            base_payoff: 4,
            max_rounds: 200,
        }
    }
}

impl Constants {
    /// What `seat` pays to board each route.
    pub fn fares(&self, owners: &[Option<usize>], seat: usize) -> Vec<i32> {
        let rival = if owners.contains(&None) { self.rival_fare } else { self.sold_out_fare };
        let fare = |owner: &Option<usize>| {
            owner.map_or(self.unowned_fare, |it| if it == seat { 0 } else { rival })
        };
        owners.iter().map(fare).collect()
    }

    pub fn payoff(&self, shortest_distance: u32) -> i32 {
        self.base_payoff + shortest_distance as i32 / 2
    }
}

impl Board {
    pub fn termini(&self) -> impl Iterator<Item = usize> {
        (0..self.junctions.len()).filter(|&it| self.junctions[it].is_terminus)
    }
}

impl Segment {
    /// Where it leads from `junction`.
    pub fn other_end(&self, junction: usize) -> usize {
        self.ends[usize::from(self.ends[0] == junction)]
    }
}

impl Route {
    /// What the bank pays for it.
    pub fn sale_value(&self) -> i32 {
        self.price / 2
    }
}
