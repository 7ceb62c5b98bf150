//! What the viewer shows.

use arena_game::{Breakdown, Part, Score, Viewable};
use arena_protocol::restocker::{Action, Emitter, Setup, View};
use serde::Serialize;

use crate::game::RestockerGame;
use crate::level::rows;

#[derive(Serialize)]
pub struct Stage {
    #[serde(flatten)]
    setup: Setup,
    designer_emitters: Vec<Emitter>,
}

#[derive(Serialize)]
pub struct Scene {
    #[serde(flatten)]
    view: View,
    /// What the player is in the middle of.
    task: Option<Action>,
    /// By row and then column.
    heat: Vec<Vec<u8>>,
    /// As if the player left now.
    breakdown: Breakdown,
}

impl Viewable for RestockerGame {
    type Stage = Stage;
    type Scene = Scene;

    const GAUGES: &'static [&'static str] = &["Score"];

    fn stage(&self) -> Stage {
        Stage { setup: Setup::clone(&self.setup), designer_emitters: self.level.emitters.clone() }
    }

    fn scene(&self, _seat: Option<usize>) -> Scene {
        let heat = rows(&self.level.heat(&self.view.emitters));
        let mut breakdown = self.explain();
        if self.has_fault {
            breakdown.parts.push(Part {
                name: "fault".to_owned(),
                points: Score::ratio(-self.grade().score, 1000),
                out_of: None,
                reason: "a fault scores 0".to_owned(),
            });
        }
        Scene { view: self.view.clone(), task: self.task.map(|it| it.0), heat, breakdown }
    }

    fn gauges(&self, _seat: usize) -> Vec<Score> {
        vec![self.points()]
    }
}
