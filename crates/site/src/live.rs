//! What a server adds to the pages.

use std::collections::{BTreeMap, BTreeSet};

use maud::Markup;

/// Marks a [`Site`](crate::Site) as one that a server shows: its ladder, or its final.
#[derive(Clone, Default)]
pub struct Served {
    /// What the paths of its pages and files begin with.
    pub root: String,
    /// The whole navigation, as URLs and labels.
    pub tabs: Vec<(&'static str, &'static str)>,
    /// The heading of the leaderboard.
    pub title: &'static str,
    /// Goes under the heading of each page that shows a rank.
    pub banner: Markup,
    /// By name, why an entrant is no longer in play.
    pub out_of_play: BTreeMap<String, &'static str>,
    /// By section, the entrants that have a member in it.
    pub sections: BTreeMap<String, BTreeSet<usize>>,
    /// Only the pages of its bouts and games are served.
    pub has_bouts_only: bool,
}

/// Marks a [`Site`](crate::Site) as a server's ladder.
#[derive(Clone, Default)]
pub struct Live {
    pub is_hill: bool,
    /// The final has begun.
    pub has_stopped: bool,
    /// Takes the place of what the rules say about the format and auditing.
    pub rules: Markup,
    /// For a site of one bout, what to call it.
    pub bout_label: Option<String>,
    /// For a site of one bout, the entrants that are not on the ladder and so have no page.
    pub absent: BTreeSet<usize>,
}

/// What a page has round its content, besides the site's header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frame {
    Still,
    /// It keeps itself current.
    Current,
    /// It has posters.
    Posters,
    Viewer,
    Editor,
    /// It fills a projector's screen, and has no navigation.
    Show,
}
