//! The pages and the API.

mod access;
mod api;
mod body;
mod connections;
mod files;
mod finale;
mod forms;
mod once;
mod openapi;
mod pages;
mod proxy;
mod reply;
mod routes;
mod shapes;
mod starters;
mod tries;
mod upload;
mod visitor;

use std::sync::Arc;

pub(crate) use connections::serve;
pub(crate) use finale::FinalCache;
pub(crate) use once::SentForms;
pub(crate) use pages::{decoration, surroundings};
pub use routes::route_names;

/// How a handler gets at the server.
type Shared = axum::extract::State<Arc<crate::app::App>>;
