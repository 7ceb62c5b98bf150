//! The pages and the API.

mod access;
mod api;
mod connections;
mod files;
mod forms;
mod openapi;
mod pages;
mod proxy;
mod reply;
mod routes;
mod shapes;
mod upload;
mod visitor;

use std::sync::Arc;

pub(crate) use connections::serve;
pub(crate) use pages::decoration;
pub use routes::route_names;

/// How a handler gets at the server.
type Shared = axum::extract::State<Arc<crate::app::App>>;
