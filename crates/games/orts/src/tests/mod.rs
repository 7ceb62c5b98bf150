//! Tests sit inside the crate because they set up states that play could not reach quickly.

mod economy;
mod fighting;
mod fog;
mod judging;
mod moving;
mod properties;
mod scenarios;
mod scene;
