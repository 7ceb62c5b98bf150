//! `orts`: real-time strategy under fog of war, after Game 3 of the 2007 ORTS competition.
//!
//! The rules are in the manual's `orts` page. Each phase of a tick has a module, and
//! [`OrtsGame`]'s `advance` lists them in order. A bot can play them forward as a [`Model`].

mod agenda;
mod combat;
mod economy;
mod entity;
mod fog;
mod game;
mod judge;
mod lots;
mod map;
mod model;
mod movement;
mod orders;
mod rules;
mod scenario;
mod scene;
mod solids;
mod step;
mod validate;
mod view;
mod world;

#[cfg(test)]
mod tests;

pub use game::OrtsGame;
pub use model::Model;
pub use rules::Orts;
pub use view::Sent;
