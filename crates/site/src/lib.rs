//! A contest's pages and its replay viewer.
//!
//! A [`Publication`] is a set of files that follows from a results folder. [`Publication::write`]
//! puts them in a folder. Every link is relative,
//! and no path is made from a user's text.
//!
//! A server renders the same [`Page`]s on demand, from a [`Site`] that is [`Live`].

mod flame;
mod folder;
pub mod layout;
mod live;
pub mod markdown;
mod pages;
mod publication;
mod site;
pub mod viewer;

pub use flame::flame_graph;
pub use folder::Changes;
pub use live::{Frame, Live, Served};
pub use pages::{explain_stages, replaced_games};
pub use publication::{Disclosure, FileKind, MODULES, Publication};
pub use site::{Page, Site};

/// Changes with anything that decides how a page looks.
pub const EDITION: &str = env!("EDITION");
