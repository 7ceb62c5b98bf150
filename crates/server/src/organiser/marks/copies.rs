//! Finds the uploads that are the same as someone else's, or as a bot that anyone can get.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Read;

use arena_host::GameInfo;
use arena_store::data::{Data, Subfolder, Submission, Upload, User};

use crate::http::starter_for_editor;

/// A larger file is compared by its bytes alone.
const MAX_BYTES_READ: u64 = 4 << 20;
const MAX_LISTED: usize = 20;

/// Who has each file. A bot and a source archive count alike.
pub(super) struct Copies {
    /// By fingerprint: each holder's name, and their id if they are a contestant.
    holders: BTreeMap<String, BTreeSet<(String, Option<u32>)>>,
    /// By submission.
    fingerprints: BTreeMap<u32, Vec<String>>,
}

impl Copies {
    pub(super) fn find(
        data: &Data,
        game: &GameInfo,
        users: &[User],
        submissions: &[Submission],
    ) -> Self {
        let names = BTreeMap::from_iter(users.iter().map(|it| (Some(it.id), &it.name)));
        let mut copies = Self { holders: BTreeMap::new(), fingerprints: BTreeMap::new() };
        let mut add = |print: &str, name: String, owner| {
            copies.holders.entry(print.to_owned()).or_default().insert((name, owner))
        };
        for it in game.all_builds() {
            add(&of_contents(&it.module), format!("builtin:{}", it.name), None);
        }
        add(&of_contents(starter_for_editor(game).as_bytes()), "the starter".to_owned(), None);
        for it in submissions {
            let files =
                [(Subfolder::Modules, Some(&it.module)), (Subfolder::Sources, it.source.as_ref())];
            let prints = Vec::from_iter(
                files
                    .into_iter()
                    .filter_map(|(subfolder, file)| Some(of_upload(data, subfolder, file?))),
            );
            let of_house = || it.entrant.as_ref().map(|it| format!("the house bot {}", it.name));
            let name =
                names.get(&it.owner).map(|&it| it.clone()).or_else(of_house).unwrap_or_default();
            prints.iter().for_each(|print| _ = add(print, name.clone(), it.owner));
            copies.fingerprints.insert(it.id, prints);
        }
        copies
    }

    /// The others who have one of its files, with the bots that anyone can get first.
    pub(super) fn of(&self, submission: &Submission) -> String {
        let holders = self.fingerprints[&submission.id].iter().flat_map(|it| &self.holders[it]);
        let others = holders.filter(|(_, owner)| *owner != submission.owner);
        let others = BTreeSet::from_iter(others.map(|(name, owner)| (owner, &**name)));
        let listed = Vec::from_iter(others.iter().take(MAX_LISTED).map(|it| it.1)).join(", ");
        match others.len().saturating_sub(MAX_LISTED) {
            0 => listed,
            more => format!("{listed}, and {more} more"),
        }
    }
}

fn of_upload(data: &Data, subfolder: Subfolder, upload: &Upload) -> String {
    let may_be_text = upload.extension != "wasm" || upload.bytes < 1 << 16;
    let read = (may_be_text && upload.bytes <= MAX_BYTES_READ)
        .then(|| fs::read(data.upload_path(subfolder, upload)));
    match read.and_then(Result::ok) {
        Some(bytes) if upload.extension == "tar" => {
            of_folder(&bytes).unwrap_or_else(|| of_contents(&bytes))
        }
        Some(bytes) => of_contents(&bytes),
        None => upload.blake3.clone(),
    }
}

/// Text counts without what an editor adds when it saves: its line endings and any blanks before those.
fn of_contents(bytes: &[u8]) -> String {
    match arena_text::decode(bytes).ok().filter(|it| !it.contains('\0')) {
        Some(text) => {
            let text = arena_text::with_unix_newlines(&text);
            blake3::hash(
                Vec::from_iter(text.trim_end().lines().map(str::trim_end)).join("\n").as_bytes(),
            )
        }
        None => blake3::hash(bytes),
    }
    .to_string()
}

/// A script's folder counts by its files' contents, and not by their names or times.
fn of_folder(archive: &[u8]) -> Option<String> {
    let mut prints = BTreeSet::new();
    for entry in tar::Archive::new(archive).entries().ok()? {
        let (entry, mut contents) = (entry.ok()?, Vec::new());
        if entry.header().entry_type().is_file() {
            entry.take(MAX_BYTES_READ).read_to_end(&mut contents).ok()?;
            prints.insert(of_contents(&contents));
        }
    }
    (!prints.is_empty()).then(|| String::from_iter(prints))
}
