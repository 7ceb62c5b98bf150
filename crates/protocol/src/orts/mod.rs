//! The messages of `orts`, with the geometry that the game and its bots must agree on.

mod action;
pub mod compact;
mod coverage;
mod settings;
mod shape;
mod situation;
mod tiles;
mod view;

pub use action::Action;
pub use coverage::Coverage;
pub use settings::{BuildingStats, PatchStats, Settings, Setup, SheepStats, Stats, UnitStats};
pub use shape::{Hull, Point, Shape};
pub use situation::{Piece, Situation};
pub use tiles::{MAP_POINTS, MAP_TILES, TILE, TileRect, TileSet};
pub use view::{Activity, Event, Id, Kind, Object, Owner, View};
