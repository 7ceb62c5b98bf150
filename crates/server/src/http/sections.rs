//! Narrows standings to the section that a request names.

use std::collections::BTreeSet;

use arena_site::{Page, Site};
use arena_text::excerpt;
use arena_tournament::config::suggest;
use maud::Markup;
use serde::Deserialize;

use crate::contest::names;
use crate::error::{Error, Result};

#[derive(Deserialize)]
pub(crate) struct Narrowing {
    #[serde(default)]
    section: String,
}

impl Narrowing {
    /// The section as `site` spells it, and its entrants. `None` if none is asked for.
    fn find<'a>(&self, site: &'a Site) -> Result<Option<(&'a String, &'a BTreeSet<usize>)>> {
        if self.section.is_empty() {
            return Ok(None);
        }
        let (sections, wanted) =
            (site.served.iter().flat_map(|it| &it.sections), names::key(&self.section));
        sections.clone().find(|(name, _)| names::key(name) == wanted).map(Some).ok_or_else(|| {
            let advice = match sections.clone().next() {
                Some(_) => suggest(&self.section, sections.map(|(name, _)| &**name)),
                None => "this contest has none".to_owned(),
            };
            Error::NotFound(format!("section as {:?}; {advice}", excerpt(&self.section, 100)))
        })
    }

    pub(super) fn entrants<'a>(&self, site: &'a Site) -> Result<Option<&'a BTreeSet<usize>>> {
        Ok(self.find(site)?.map(|(_, entrants)| entrants))
    }

    pub(super) fn is_asked_for(&self) -> bool {
        !self.section.is_empty()
    }

    pub(super) fn leaderboard(&self, site: &Site) -> Result<Markup> {
        Ok(self
            .find(site)?
            .map_or_else(|| site.render(Page::Leaderboard), |(name, _)| site.render_section(name)))
    }
}
