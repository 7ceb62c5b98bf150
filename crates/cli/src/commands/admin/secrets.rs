//! Hands over tokens and codes, which are shown only once. A closed pipe is an error here.

use std::path::Path;
use std::{fs, io};

use anyhow::Result;
use arena_server::{Credentials, Imported, Newcomer, Organiser};
use arena_text::printable;
use arena_tournament::export;
use serde::Serialize;
use serde_json::json;

use super::Args;
use crate::failure::bad_input;
use crate::json;
use crate::terminal::{self, counted};

impl Args {
    pub(super) fn show_token(&self, credentials: &Credentials) -> io::Result<()> {
        let Credentials { name, token } = credentials;
        self.show(credentials, &format!("The token of {name}, which is not shown again:\n{token}"))
    }

    pub(super) fn show_code(&self, code: &str) -> io::Result<()> {
        self.show(&json!({"code": code}), &format!("Sign-up is open with the code {code}\nOr send a link to your server that ends in /start?code={code}"))
    }

    pub(super) fn import(
        &self,
        organiser: &Organiser,
        roster: &Path,
        out: Option<&Path>,
    ) -> Result<()> {
        let create = |path: &Path| {
            arena_disk::create_private_file(path)
                .map_err(|error| bad_input(path.display(), format!("{error}; give a new file")))
        };
        let file = out.map(create).transpose()?;
        let deliver = |imported: &Imported| {
            if let Some((file, path)) = file.zip(out) {
                save(file, path, &export::for_excel(&to_csv(imported)))
                    .map_err(failed_at(path.display()))?;
            } else if !self.json {
                to_stdout(&to_csv(imported))?;
            }
            if self.json { to_stdout(&json::line(imported)?) } else { Ok(()) }
        };
        let imported =
            organiser.import(roster, deliver).inspect_err(|_| _ = out.map(fs::remove_file))?;
        if !self.json {
            imported.notes.iter().for_each(terminal::warn);
            let (added, existing) =
                (counted(imported.added.len(), "contestant"), imported.existing.len());
            terminal::tell(format_args!(
                "Added {added}; {existing} had an account already. The tokens are not shown again."
            ));
        }
        Ok(())
    }

    fn show(&self, document: &impl Serialize, text: &str) -> io::Result<()> {
        to_stdout(&if self.json {
            json::line(document)?
        } else {
            format!("{}\n", printable(text)).into()
        })
    }
}

fn to_csv(imported: &Imported) -> Vec<u8> {
    let row = |Newcomer { credentials, reference }: &Newcomer| {
        let [name, reference] =
            [&credentials.name, reference.as_deref().unwrap_or_default()].map(export::text);
        vec![name, reference, credentials.token.clone()]
    };
    export::write(
        ["name", "reference", "token"].map(String::from).into(),
        imported.added.iter().map(row),
    )
}

fn save(mut file: fs::File, path: &Path, contents: &[u8]) -> io::Result<()> {
    io::Write::write_all(&mut file, contents)?;
    file.sync_all()?;
    arena_disk::sync_folder(arena_disk::folder_of(path))
}

fn to_stdout(bytes: &[u8]) -> io::Result<()> {
    terminal::deliver(bytes).map_err(failed_at("stdout"))
}

fn failed_at(place: impl std::fmt::Display) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{place}: {error}"))
}
