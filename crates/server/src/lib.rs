//! `arena serve`: a contest with accounts, uploads, a live ladder and a final.
//!
//! A [`Server`] brings a data folder into line with the contest's file, and then answers requests
//! and plays the ladder. An [`Organiser`] does the tasks of `arena admin` on the same folder: it
//! adds people, hands out their [`Credentials`], plays the final and gives an [`Overview`].
//!
//! The data folder is the only truth, so the server may be killed at any time, and an organiser in
//! another process may change the contest while it runs.
//!
//! ```
//! use arena_server::{Details, Organiser};
//!
//! let folder = tempfile::tempdir()?;
//! let organiser = Organiser::create(&folder.path().join("data"))?;
//! let ann = Details { name: "ann".to_owned(), ..Details::default() };
//! let credentials = organiser.add_user(&ann, false, |_| Ok(()))?;
//! assert_eq!(credentials.name, "ann");
//! assert!(organiser.overview()?.users[0].lacks_bot());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Most of the crate is in four private modules.
//!
//! - `contest` has the rules for people, submissions and checkpoints, each as one transaction.
//! - `ladder` knows which bouts count and which to play next.
//! - `play` has the threads that check uploads and play bouts and tries. They publish what pages
//!   show.
//! - `http` has the table of routes, and guards each of them.

mod app;
mod contest;
mod error;
mod http;
mod ladder;
mod metrics;
mod organiser;
mod play;
mod server;
mod welcome;

pub use contest::accounts::{Credentials, Whom};
pub use contest::checkpoints::CheckpointOptions;
pub use contest::circumstances::FinalState;
pub use contest::clock::Phase;
pub use contest::deadline::Moved;
pub use contest::directory::Details;
pub use contest::reveal::{Extent, Revealed};
pub use error::Error;
pub use http::route_names;
pub use organiser::{
    CheckpointReport, CheckpointSummary, ColumnChoice, ColumnsUsed, Destination, FinalOptions,
    FinalReport, Imported, Marks, Newcomer, Organiser, Overview, Participant, PassedOver,
    PendingCheckpoint, PlayContext,
};
pub use server::Server;
