//! Hands over tokens and codes, which are shown only once. A closed pipe is an error here.

use std::path::Path;
use std::{fs, io};

use arena_server::Credentials;
use arena_text::printable;
use serde::Serialize;
use serde_json::json;

use super::Args;
use crate::json;
use crate::terminal;

impl Args {
    pub(super) fn show_token(&self, credentials: &Credentials) -> io::Result<()> {
        let Credentials { name, token } = credentials;
        self.show(credentials, &format!("The token of {name}, which is not shown again:\n{token}"))
    }

    pub(super) fn show_code(&self, code: &str) -> io::Result<()> {
        self.show(&json!({"code": code}), &format!("Sign-up is open with the code {code}\nOr send a link to your server that ends in /start?code={code}"))
    }

    fn show(&self, document: &impl Serialize, text: &str) -> io::Result<()> {
        to_stdout(&if self.json {
            json::line(document)?
        } else {
            format!("{}\n", printable(text)).into()
        })
    }
}

pub(super) fn save(mut file: fs::File, path: &Path, contents: &[u8]) -> io::Result<()> {
    io::Write::write_all(&mut file, contents)?;
    file.sync_all()?;
    arena_disk::sync_folder(arena_disk::folder_of(path))
}

pub(super) fn to_stdout(bytes: &[u8]) -> io::Result<()> {
    terminal::deliver(bytes).map_err(failed_at("stdout"))
}

pub(super) fn failed_at(place: impl std::fmt::Display) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{place}: {error}"))
}
