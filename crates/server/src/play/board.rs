//! The standings, made ready once for all who ask.

use std::collections::BTreeMap;

use arena_host::Ruleset;
use arena_site::{Page, Site};
use arena_store::data::{Competitor, Data, Setup};
use arena_tournament::Standing;
use axum::body::Bytes;
use schemars::JsonSchema;
use serde::Serialize;

use crate::contest::stage::Stage;
use crate::error::{Error, Result};
use crate::http::{decoration, surroundings};
use crate::ladder::Snapshot;

pub(crate) struct Board {
    pub site: Site,
    pub stage: Stage,
    /// By entrant.
    pub competitors: Vec<Competitor>,
    /// The two that are asked for most.
    pub leaderboard: Bytes,
    pub standings_json: Bytes,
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
}

impl Board {
    pub(crate) fn new(
        ruleset: &Ruleset,
        setup: &Setup,
        snapshot: Snapshot,
        data: &Data,
    ) -> Result<Self> {
        let Snapshot { mut manifest, results, competitors, history } = snapshot;
        let (live, users, stage) = data.read(|tables| {
            Ok::<_, Error>((
                decoration(tables, setup)?,
                tables.users()?,
                Stage::read(data, tables)?,
            ))
        })?;
        let names: BTreeMap<u32, &str> = users.iter().map(|it| (it.id, &*it.name)).collect();
        let owner = |entrant: usize| names.get(&competitors[entrant].owner?).copied();
        let is_hill = setup.format.is_endless();
        for (index, entrant) in manifest.entrants.iter_mut().enumerate() {
            // A source file can name anyone as its author.
            entrant.author = owner(index).filter(|_| is_hill).map(str::to_owned);
        }

        let mut site = Site::new(ruleset.clone(), manifest, results);
        (site.history, site.live) = (history, Some(live));
        let served = data.read(|tables| surroundings(tables, &site, stage))?;
        let out_of_play = served.out_of_play.clone();
        site.served = Some(served);
        let line = |&entrant: &usize| Line {
            standing: site.standing(entrant),
            owner: owner(entrant),
            submission: competitors[entrant].submission,
            out_of_play: out_of_play.get(&site.results.names[entrant]).copied(),
        };
        let json = StandingsJson {
            standings: site.order.iter().map(line).collect(),
            run: site.hill().map(|run| run.number),
        };
        Ok(Self {
            standings_json: serde_json::to_vec(&json).map_err(Error::host)?.into(),
            leaderboard: site.render(Page::Leaderboard).into_string().into(),
            site,
            stage,
            competitors,
        })
    }

    /// The entrant that a version is, if it is on the ladder.
    pub(crate) fn entrant(&self, submission: u32) -> Option<usize> {
        self.competitors.iter().position(|it| it.submission == Some(submission))
    }
}
