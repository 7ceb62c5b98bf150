//! The messages of `transit`, and the router that the conductor and the bots share.
//!
//! Junctions, segments and routes go by their places in the [`Board`]'s lists.

mod board;
mod router;

use serde::{Deserialize, Serialize};

pub use board::{Board, Constants, Junction, Route, Segment};
pub use router::{FARE_WEIGHT, Router, Trip, Trips};

use crate::Rejection;

/// What a player is told at the start.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Setup {
    pub constants: Constants,
    #[serde(flatten)]
    pub board: Board,
    #[serde(flatten)]
    pub state: State,
}

/// What a player is shown with each decision.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct View {
    pub question: Question,
    #[serde(flatten)]
    pub state: State,
}

/// The game as one player may know it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct State {
    /// From 1.
    pub round: u32,
    /// Its own.
    pub cash: i32,
    /// By seat, its own included.
    pub players: Vec<Player>,
    /// The seat that owns each route.
    pub owners: Vec<Option<usize>>,
}

/// What everyone knows of a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Player {
    /// Where it is, or the last that it left.
    pub junction: usize,
    /// Set while it is between junctions.
    pub leg: Option<Leg>,
    /// The route that it has paid to board during this delivery.
    pub riding: Option<usize>,
    pub destination: Option<Offer>,
    pub has_right_of_way: bool,
    pub is_wealthy: bool,
    pub is_bankrupt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Leg {
    pub segment: usize,
    pub travelled: u32,
}

/// A delivery: a terminus, and what arriving there pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    pub junction: usize,
    pub payoff: i32,
}

/// A decision, with every legal choice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Question {
    Destination {
        offers: [Offer; 2],
    },
    Segment {
        segments: Vec<usize>,
        moves_left: u32,
    },
    /// It lists only what the player can afford. Buying nothing is always legal.
    Purchase {
        routes: Vec<usize>,
        right_of_way: bool,
    },
    Sale {
        routes: Vec<usize>,
    },
}

/// An answer to a [`Question`]. With none, the conductor decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Action {
    Destination { junction: usize },
    Segment { segment: usize },
    BuyRoute { route: usize },
    BuyRightOfWay,
    BuyNothing,
    Sell { route: usize },
}

/// A notification. A bankrupt player hears of that, of the end of that turn and of the end of the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// To everyone.
    RightOfWayBought {
        seat: usize,
    },
    /// To everyone. With no owner, it was sold to the bank.
    RouteChangedOwner {
        route: usize,
        owner: Option<usize>,
    },
    /// To the route's owner.
    FareReceived {
        from: usize,
        route: usize,
        amount: i32,
    },
    /// This and the next four are only for the player whose turn it is.
    TurnBegan {
        round: u32,
    },
    DestinationsOffered {
        offers: [Offer; 2],
    },
    Arrived {
        junction: usize,
        payoff: i32,
    },
    WentBankrupt,
    TurnEnded,
    /// To everyone.
    GameEnded {
        winner: Option<usize>,
    },
    Rejected(Rejection),
}
