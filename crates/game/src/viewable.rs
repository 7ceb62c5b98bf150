use serde::Serialize;

use crate::{Game, Score};

/// What the replay viewer shows of a game. The game's renderer is the only reader.
pub trait Viewable: Game + Clone {
    /// What never changes during a game, such as the terrain.
    type Stage: Serialize;
    /// One moment.
    type Scene: Serialize;

    /// The titles of the charts.
    const GAUGES: &'static [&'static str];
    /// False if the game runs its entrants itself.
    const HAS_FUEL: bool = true;

    fn stage(&self) -> Self::Stage;

    /// Everything, or just what `seat` may know.
    fn scene(&self, seat: Option<usize>) -> Self::Scene;

    /// The present value of each of [`Viewable::GAUGES`].
    fn gauges(&self, seat: usize) -> Vec<Score>;

    /// In a game whose ticks are long enough to watch, how many moments the last one had.
    ///
    /// The viewer's timeline then counts those, and each tick is a chapter of it.
    fn moments(&self) -> Option<u32> {
        None
    }

    /// One of those [moments](Viewable::moments).
    fn moment(&self, _index: u32) -> Self::Scene {
        self.scene(None)
    }
}
