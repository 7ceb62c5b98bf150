//! `delivery`: robots, sealed bids and pushing, after the ICFP 2002 programming contest.
//!
//! [`Delivery`] holds the settings, and starts a [`DeliveryGame`] on a position. On each tick every
//! living robot gives one [`Action`](arena_protocol::delivery::Action), which is a command with a
//! bid. The highest bid goes first. The rules are in the manual's `delivery` page.
//!
//! ```
//! use arena_delivery::Delivery;
//! use arena_game::{Game, Rules, Seed};
//! use arena_protocol::delivery::Action;
//!
//! let rules = Delivery { money: 100, ..Delivery::default() };
//! let mut game = rules.start(Seed::from_text("example"), 1);
//! game.advance(&[vec![Action { bid: 7, ..Action::default() }]]);
//! assert_eq!(game.view(0, &mut Default::default(), false).money, 93);
//! ```

mod board;
mod files;
mod game;
mod generate;
mod scene;
mod turn;
mod wire;

#[cfg(test)]
mod tests;

use arena_game::{Description, Rules, Seed, SettingError, TextFile, check_range};
use serde::{Deserialize, Serialize};

pub use game::DeliveryGame;

use crate::board::{Board, Stock};

const MAX_SIDE: i32 = 1000;
const MAX_PACKAGES: u32 = 10_000;
/// Of a weight, the capacity and the money.
const MAX_AMOUNT: u32 = 1_000_000_000;
const TRIAL_TICKS: u32 = 300;

/// The rules of `delivery`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Delivery {
    pub max_ticks: u32,
    /// The most weight that a robot carries.
    pub capacity: u32,
    /// What each robot has for its bids.
    pub money: u32,
    /// A map file of the contest's. Without one, each position has a board of its own.
    pub map: Option<TextFile>,
    /// A package file for that map. Without one, each position has packages of its own.
    pub packages: Option<TextFile>,
    /// Of a generated board.
    pub width: i32,
    pub height: i32,
    pub bases: u32,
    /// How many packages are generated.
    pub package_count: u32,
    /// Of a generated package.
    pub max_weight: u32,
}

impl Default for Delivery {
    fn default() -> Self {
        Self {
            max_ticks: 10_000,
            capacity: 50,
            money: 10_000,
            map: None,
            packages: None,
            width: 40,
            height: 28,
            bases: 6,
            package_count: 90,
            max_weight: 20,
        }
    }
}

impl Rules for Delivery {
    type Game = DeliveryGame;

    fn describe(&self) -> Description {
        let summary = "Robots deliver packages, with sealed bids and pushing";
        Description {
            tick: "turn".to_owned(),
            files: vec!["map".to_owned(), "packages".to_owned()],
            dialect: Some(wire::ICFP),
            ..Description::new("delivery", summary, 1..=20)
        }
    }

    fn validate(&self) -> Result<(), SettingError> {
        check_range("max_ticks", self.max_ticks, 1..=100_000)?;
        check_range("capacity", self.capacity, 1..=MAX_AMOUNT)?;
        check_range("money", self.money, 1..=MAX_AMOUNT)?;
        check_range("width", self.width, 8..=MAX_SIDE)?;
        check_range("height", self.height, 8..=MAX_SIDE)?;
        check_range("bases", self.bases, 1..=1000)?;
        check_range("package_count", self.package_count, 1..=MAX_PACKAGES)?;
        check_range("max_weight", self.max_weight, 1..=MAX_AMOUNT)?;
        self.load().map(drop)
    }

    fn most_seats(&self) -> usize {
        let board = self.load().ok().and_then(|(board, _)| board);
        board.map_or(usize::MAX, |board| board.land().count()).min(*self.describe().seats.end())
    }

    fn start(&self, position: Seed, seats: usize) -> DeliveryGame {
        let (board, stock) = self.load().expect("the rules are valid");
        let rng = |label| position.derive(label, 0).rng();
        let is_contest_solo = board.is_some() && seats == 1;
        let board = board.unwrap_or_else(|| generate::board(self, &mut rng("board")));
        let stock = stock.unwrap_or_else(|| generate::stock(self, &board, &mut rng("packages")));
        let starts = match is_contest_solo {
            true => board.land().take(1).collect(),
            false => generate::starts(&board, &stock, seats, &mut rng("robots")),
        };
        DeliveryGame::new(self, board, stock, &starts, seats, position)
    }

    fn for_trial(&self) -> Self {
        Self { max_ticks: self.max_ticks.min(TRIAL_TICKS), ..self.clone() }
    }
}

impl Delivery {
    fn load(&self) -> Result<(Option<Board>, Option<Stock>), SettingError> {
        let board = self.map.as_ref().map(|file| files::read_map(&file.text));
        let board = board.transpose().map_err(|error| error.in_file("map"))?;
        let stock = match (&board, &self.packages) {
            (Some(board), Some(file)) => {
                Some(files::read_packages(&file.text, board).map_err(|it| it.in_file("packages"))?)
            }
            (None, Some(_)) => {
                return Err(SettingError::new("map", "is missing, and the packages need it"));
            }
            (Some(board), None) if board.bases().next().is_none() => {
                return Err(SettingError::new(
                    "packages",
                    "is missing, and the map has no base to put any on",
                ));
            }
            (_, None) => None,
        };
        Ok((board, stock))
    }
}
