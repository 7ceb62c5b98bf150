//! `transit`: couriers, routes and fares, after the programming game BusRider.
//!
//! [`Transit`] holds the settings, and starts a [`TransitGame`] on a position. A tick is one
//! decision of one player: the game asks a [`Question`](arena_protocol::transit::Question), and the
//! player answers with an [`Action`](arena_protocol::transit::Action). The conductor decides for a
//! player who gives none. The rules are in the manual's `transit` page.
//!
//! ```
//! use arena_game::{Game, Rules, Seed};
//! use arena_protocol::transit::{Action, Question};
//! use arena_transit::Transit;
//!
//! let mut game = Transit::default().start(Seed::from_text("example"), 2);
//! let question = game.view(0, &mut (), false).question;
//! let Question::Destination { offers } = question else { panic!("that is asked first") };
//! game.advance(&[vec![Action::Destination { junction: offers[1].junction }], Vec::new()]);
//! assert_eq!(game.view(0, &mut (), false).state.players[0].destination, Some(offers[1]));
//! ```

mod conductor;
mod decisions;
mod game;
mod generate;
mod scene;

#[cfg(test)]
mod tests;

use arena_game::{Description, Rules, Seed, SettingError, check_range};
use arena_protocol::transit::Constants;
use serde::{Deserialize, Serialize};

pub use game::TransitGame;

const MAX_AMOUNT: i32 = 10_000;
const TRIAL_ROUNDS: u32 = 30;

/// The rules of `transit`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Transit {
    #[serde(flatten)]
    pub constants: Constants,
    /// Of the lattice of junctions.
    pub columns: usize,
    pub rows: usize,
    /// The most segments that are taken out of it.
    pub removed_segments: usize,
    pub max_route_segments: usize,
    pub termini: usize,
}

impl Default for Transit {
    fn default() -> Self {
        Self {
            constants: Constants::default(),
            columns: 7,
            rows: 5,
            removed_segments: 8,
            max_route_segments: 5,
            termini: 14,
        }
    }
}

impl Rules for Transit {
    type Game = TransitGame;

    fn describe(&self) -> Description {
        let summary = "Couriers take turns to ride, buy routes and charge fares";
        Description { tick: "decision".to_owned(), ..Description::new("transit", summary, 2..=6) }
    }

    fn validate(&self) -> Result<(), SettingError> {
        let it = &self.constants;
        [
            ("initial_cash", it.initial_cash),
            ("wealthy_cash", it.wealthy_cash),
            ("winning_cash", it.winning_cash),
            ("unowned_fare", it.unowned_fare),
            ("rival_fare", it.rival_fare),
            ("sold_out_fare", it.sold_out_fare),
            ("right_of_way_price", it.right_of_way_price),
            ("min_route_price", it.min_route_price),
            ("base_payoff", it.base_payoff),
        ]
        .into_iter()
        .try_for_each(|(key, amount)| check_range(key, amount, 0..=MAX_AMOUNT))?;
        check_range("max_rounds", it.max_rounds, 1..=2000)?;
        check_range("columns", self.columns, 2..=16)?;
        check_range("rows", self.rows, 2..=16)?;
        check_range("removed_segments", self.removed_segments, 0..=200)?;
        check_range("max_route_segments", self.max_route_segments, 1..=20)?;
        check_range("termini", self.termini, 3..=self.columns * self.rows)
    }

    fn start(&self, position: Seed, seats: usize) -> TransitGame {
        let board = generate::board(self, &mut position.derive("board", 0).rng());
        TransitGame::new(self.constants, board, seats, position)
    }

    fn for_trial(&self) -> Self {
        let max_rounds = self.constants.max_rounds.min(TRIAL_ROUNDS);
        Self { constants: Constants { max_rounds, ..self.constants }, ..self.clone() }
    }
}
