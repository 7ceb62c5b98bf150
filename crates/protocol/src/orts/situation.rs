use super::{Action, Object, Settings, TileSet};

/// What one seat knows at one tick, which is what a forward model starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub settings: Settings,
    pub tick: u32,
    /// The seat's stock.
    pub minerals: u32,
    /// Every other tile is taken to be open.
    pub blocked: TileSet,
    pub pieces: Vec<Piece>,
}

/// An object, with what no view says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub object: Object,
    /// The order that it is carrying out, and the tick on which that was given. A site has the
    /// order of its builder.
    pub order: Option<(Action, u32)>,
    /// Ticks until it can shoot again.
    pub reload: u32,
}
