//! `arena serve`: a contest with accounts, uploads, a live ladder and a final.
//!
//! The data folder is the only truth, so the server may be killed at any time, and an
//! [`Organiser`] in another process may change the contest while it runs.
//!
//! - `contest` has the rules for people, submissions and checkpoints, each as one transaction.
//! - `ladder` knows which bouts count and which to play next.
//! - `play` has the threads that check uploads, play bouts and play tries. They publish what pages show.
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
pub use contest::clock::Phase;
pub use contest::deadline::Moved;
pub use contest::directory::Details;
pub use contest::reveal::{Extent, Revealed};
pub use contest::stage::FinalState;
pub use error::Error;
pub use http::route_names;
pub use organiser::{
    CheckpointReport, CheckpointSummary, ColumnChoice, ColumnsUsed, Destination, FinalOptions,
    FinalReport, Imported, Marks, Means, Newcomer, Organiser, Overview, Participant, PassedOver,
    PendingCheckpoint,
};
pub use server::Server;
