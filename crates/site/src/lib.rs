//! A contest's pages and its replay viewer.
//!
//! A [`Publication`] is a set of files that follows from a results folder. [`Publication::write`]
//! puts them in a folder, and [`Publication::check`] compares them with one. Every link is
//! relative, and no path is made from a user's text.

mod folder;
mod layout;
mod pages;
mod publication;
mod site;
pub mod viewer;
pub mod words;

pub use folder::Changes;
pub use publication::{Disclosure, Publication};

/// Changes with anything that decides how a page looks.
const EDITION: &str = env!("EDITION");
