//! A contest's pages and its replay viewer.
//!
//! A [`Site`] holds all that the pages show, and renders each [`Page`]. A [`Publication`] is the
//! set of files that follows from a results folder, and its [`Disclosure`] says whether the seed,
//! the logs and the bots are among them. [`Publication::write`] puts the files in a folder. Every
//! link is relative, no path is made from a user's text, and all text is escaped.
//!
//! A server renders the same pages on demand, from a site that is [`Served`]. The site of its
//! ladder is also [`Live`].
//!
//! ```
//! use arena_runner::{Error, open_archive, ruleset_of};
//! use arena_site::{Changes, Disclosure, Publication, markdown};
//!
//! fn publish(host: &arena_host::Host, results: &str, to: &str) -> Result<Changes, Error> {
//!     let archive = open_archive(results.as_ref())?;
//!     let ruleset = ruleset_of(host, &archive, None)?;
//!     Publication::new(ruleset, archive, &Disclosure::default())?.write(to.as_ref(), || {})
//! }
//!
//! // A game's rules are a stranger's Markdown.
//! let rules = markdown::render("*Win* <b>now").into_string();
//! assert_eq!(rules, "<p><em>Win</em> &lt;b&gt;now</p>\n");
//! ```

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
