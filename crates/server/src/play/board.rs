//! The standings, made ready once for all who ask.

use std::collections::{BTreeMap, BTreeSet};

use arena_host::Ruleset;
use arena_site::{Page, Site};
use arena_store::data::{Competitor, Data, Setup, Tables};
use arena_tournament::Standing;
use axum::body::Bytes;
use schemars::JsonSchema;
use serde::Serialize;

use crate::contest::circumstances::Circumstances;
use crate::error::{Error, Result};
use crate::http::{decoration, surroundings};
use crate::ladder::{Ladder, Snapshot};

pub(crate) struct Board {
    pub site: Site,
    pub sources: Sources,
    /// By entrant.
    pub competitors: Vec<Competitor>,
    /// By entrant, the contestant's name.
    owners: Vec<Option<String>>,
    /// The two that are asked for most.
    pub leaderboard: Bytes,
    pub standings_json: Bytes,
}

/// What a board is made from. It is made again when any of these changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Sources {
    generation: u64,
    revision: u64,
    pub circumstances: Circumstances,
}

impl Sources {
    pub(crate) fn read(data: &Data, tables: &Tables, ladder: &dyn Ladder) -> Result<Self> {
        Ok(Self {
            generation: ladder.generation(),
            revision: tables.revision()?,
            circumstances: Circumstances::read(data, tables)?,
        })
    }
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Standings")]
pub(crate) struct StandingsJson<'a> {
    standings: Vec<Line<'a>>,
    /// On a hill, the number of the last run.
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Standing")]
struct Line<'a> {
    #[serde(flatten)]
    standing: &'a Standing,
    /// The contestant's name; null for a house bot.
    owner: Option<&'a str>,
    /// The id of the version that played.
    submission: Option<u32>,
    /// On a hill, until its next run ends: `retired`, `suspended` or `disqualified`.
    out_of_play: Option<&'static str>,
    /// Only if the standings were narrowed to a section.
    #[serde(skip_serializing_if = "Option::is_none")]
    rank_in_section: Option<u32>,
}

impl Board {
    pub(crate) fn new(
        ruleset: &Ruleset,
        setup: &Setup,
        snapshot: Snapshot,
        sources: Sources,
        data: &Data,
    ) -> Result<Self> {
        let Snapshot { mut manifest, results, competitors, history } = snapshot;
        let (live, users) = data.read_at_length(|tables| {
            Ok::<_, Error>((decoration(tables, setup, sources.circumstances)?, tables.users()?))
        })?;
        let names: BTreeMap<u32, &str> = users.iter().map(|it| (it.id, &*it.name)).collect();
        let owner = |entrant: usize| names.get(&competitors[entrant].owner?).copied();
        let owners = Vec::from_iter((0..competitors.len()).map(|it| owner(it).map(str::to_owned)));
        let is_hill = setup.format.is_endless();
        for (index, entrant) in manifest.entrants.iter_mut().enumerate() {
            // A source file can name anyone as its author.
            entrant.author = owner(index).filter(|_| is_hill).map(str::to_owned);
        }

        let mut site = Site::new(ruleset.clone(), manifest, results);
        (site.history, site.live) = (history, Some(live));
        let users = Vec::from_iter(competitors.iter().map(|it| it.owner));
        site.served = Some(data.read_at_length(|tables| {
            surroundings(tables, setup, &site, &users, sources.circumstances)
        })?);

        let leaderboard = site.render(Page::Leaderboard).into_string().into();
        let mut board =
            Self { site, sources, competitors, owners, leaderboard, standings_json: Bytes::new() };
        board.standings_json = board.to_json(None)?;
        Ok(board)
    }

    /// With a `section`, only its entrants.
    pub(crate) fn to_json(&self, section: Option<&BTreeSet<usize>>) -> Result<Bytes> {
        let Self { site, competitors, owners, .. } = self;
        let line = |(entrant, rank_in_section): (usize, Option<u32>)| Line {
            standing: site.standing(entrant),
            owner: owners[entrant].as_deref(),
            submission: competitors[entrant].submission,
            out_of_play: site
                .served
                .as_ref()
                .and_then(|it| it.out_of_play.get(&site.results.names[entrant]).copied()),
            rank_in_section,
        };
        let json = StandingsJson {
            standings: site.listed(section).into_iter().map(line).collect(),
            run: site.hill().map(|run| run.number),
        };
        Ok(serde_json::to_vec(&json).map_err(Error::host)?.into())
    }

    /// The entrant that a version is, if it is on the ladder.
    pub(crate) fn entrant(&self, submission: u32) -> Option<usize> {
        self.competitors.iter().position(|it| it.submission == Some(submission))
    }
}
