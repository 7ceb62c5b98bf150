//! Who may work for whom.

use std::collections::BTreeMap;

use arena_host::{GAME_PROTOCOL, Runtime, games};
use arena_text::excerpt;
use serde::{Deserialize, Serialize};

/// All that could change the bytes of a result, by name. Machines work together only if theirs are equal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Version(BTreeMap<String, String>);

impl Version {
    pub(crate) fn ours() -> Self {
        let program = [
            ("arena", env!("CARGO_PKG_VERSION")),
            ("runtime", &Runtime::LATEST.to_string()),
            ("game protocol", &GAME_PROTOCOL.to_string()),
        ];
        let program = program.map(|(part, version)| (part.to_owned(), version.to_owned()));
        let rules =
            games().iter().map(|it| (format!("{} rules", it.name), it.rules_version.to_string()));
        Self(rules.chain(program).collect())
    }

    /// Short, and fit for a subject. Each version has a queue of its own under this name.
    pub(crate) fn token(&self) -> String {
        let json = serde_json::to_vec(self).expect("a version serialises");
        blake3::hash(&json).to_hex()[..16].to_owned()
    }

    /// How this one, which is another machine's, differs from ours.
    pub(crate) fn difference(&self) -> Option<String> {
        let ours = Self::ours();
        let part =
            ours.0.keys().chain(self.0.keys()).find(|&it| self.0.get(it) != ours.0.get(it))?;
        let [theirs, ours] =
            [self, &ours].map(|it| excerpt(it.0.get(part).map_or("none", |it| it), 40));
        Some(format!("it has {} version {theirs}, and this machine has {ours}", excerpt(part, 40)))
    }
}
