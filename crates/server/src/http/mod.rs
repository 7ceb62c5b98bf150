//! The pages and the API.

mod access;
mod api;
mod assessments;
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
mod sections;
mod shapes;
mod starters;
mod tasks;
mod tries;
mod upload;
mod visitor;

use std::sync::Arc;

pub(crate) use connections::serve;
pub(crate) use finale::FinalCache;
pub(crate) use once::SentForms;
pub(crate) use pages::{decoration, surroundings};
pub use routes::route_names;
pub(crate) use starters::starter_for_editor;

/// How a handler gets at the server.
type Shared = axum::extract::State<Arc<crate::app::App>>;
