//! What a server adds to the pages.

use std::collections::BTreeSet;

use maud::Markup;

/// Marks a [`Site`](crate::Site) as a ladder that is being played. Its links start at the root.
#[derive(Clone, Default)]
pub struct Live {
    pub is_hill: bool,
    /// Further tabs, as paths and labels.
    pub tabs: &'static [(&'static str, &'static str)],
    /// Goes under the leaderboard's heading.
    pub banner: Markup,
    /// Takes the place of what the rules say about the format and auditing.
    pub rules: Markup,
    /// For a site of one bout, what to call it.
    pub bout_label: Option<String>,
    /// For a site of one bout, the entrants that are not on the ladder and so have no page.
    pub absent: BTreeSet<usize>,
}
