//! What the viewer shows.

use arena_game::{Score, Viewable};
use arena_protocol::transit::{Board, Constants, Player, Question, Router};
use serde::Serialize;

use crate::game::TransitGame;

#[derive(Serialize)]
pub struct Stage {
    constants: Constants,
    #[serde(flatten)]
    board: Board,
}

#[derive(Serialize)]
pub struct Scene {
    round: u32,
    /// The seat that is deciding. `None` once the game is over.
    turn: Option<usize>,
    /// `None` also in a rival's view.
    question: Option<Question>,
    owners: Vec<Option<usize>>,
    players: Vec<Figure>,
}

#[derive(Serialize)]
struct Figure {
    #[serde(flatten)]
    player: Player,
    /// `None` in a rival's view.
    cash: Option<i32>,
    /// The segments by which the conductor would take it on from its next junction.
    way: Vec<usize>,
}

impl Viewable for TransitGame {
    type Stage = Stage;
    type Scene = Scene;

    const GAUGES: &'static [&'static str] = &["Cash", "Routes"];

    fn stage(&self) -> Stage {
        Stage { constants: self.constants, board: Board::clone(&self.board) }
    }

    fn scene(&self, seat: Option<usize>) -> Scene {
        let is_shown = |own: usize| seat.is_none_or(|seat| seat == own);
        let figure = |(index, player): (usize, Player)| {
            let next = player.leg.map_or(player.junction, |it| {
                self.board.segments[it.segment].other_end(player.junction)
            });
            let router = Router::new(&self.board, self.constants.fares(&self.owners, index));
            let way = player
                .destination
                .map(|it| router.from(next, player.riding).to(it.junction).segments);
            Figure {
                cash: is_shown(index).then_some(self.couriers[index].cash),
                way: way.unwrap_or_default(),
                player,
            }
        };
        let turn = (!self.is_over).then_some(self.turn.seat);
        Scene {
            round: self.round,
            turn,
            question: turn.filter(|&it| is_shown(it)).map(|_| self.question.clone()),
            owners: self.owners.clone(),
            players: self.state(0).players.into_iter().enumerate().map(figure).collect(),
        }
    }

    fn gauges(&self, seat: usize) -> Vec<Score> {
        [self.couriers[seat].cash.into(), self.routes_of(Some(seat)).count() as i64]
            .map(|it| Score::ratio(it, 1))
            .into()
    }
}
