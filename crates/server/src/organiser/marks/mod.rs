//! The marking export: one row for each person, and the contestants' sources.

mod basis;
mod copies;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_host::GameInfo;
use arena_store::data::{AssessmentResult, Data, Subfolder, Submission, User};
use arena_tournament::export::{self, text};
use arena_tournament::{Record, Standing, ranks};
use jiff::Timestamp;
use serde::Serialize;

use self::basis::Basis;
use self::copies::Copies;
use super::{Organiser, Overview, Participant, check_empty};
use crate::contest::{clock, submissions};
use crate::error::{Error, Result};

const HEADER: &str = "name,reference,status,rank,rank_among_contestants,elo,elo_low,elo_high,points,wins,ties,losses,faults,entry,version,submission_status,reason,received,late,blake3,same_file_as,source_file";
/// These follow the house bots' columns, so that no earlier column moves.
const LATER_HEADER: &str = "email,team,section,games,extension,used_extension";

#[derive(Serialize)]
pub struct Marks {
    /// `checkpoint`, `final` or `ladder`.
    pub from: &'static str,
    /// Why they may mislead.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub(crate) csv: Vec<u8>,
    /// By the path that the table gives it, each source in the data folder.
    #[serde(skip)]
    sources: BTreeMap<String, PathBuf>,
}

/// All that the rows are made from.
struct Sheet<'a> {
    data: &'a Data,
    basis: Basis,
    deadline: Option<Timestamp>,
    users: BTreeMap<Option<u32>, &'a User>,
    submissions: BTreeMap<u32, &'a Submission>,
    by_owner: BTreeMap<Option<u32>, Vec<&'a Submission>>,
    /// By user, for those that have a result and are not disqualified.
    ranks: BTreeMap<Option<u32>, u32>,
    copies: Copies,
    sources: BTreeMap<String, PathBuf>,
}

impl Organiser {
    /// Writes `marks.csv` and `sources/` into the new folder `to`.
    pub fn export_marks(
        &self,
        game: &GameInfo,
        checkpoint: Option<&str>,
        to: &Path,
    ) -> Result<Marks> {
        check_empty(to)?;
        let marks = self.marks(game, checkpoint)?;
        let write = || {
            fs::create_dir_all(to.join("sources"))?;
            marks
                .sources
                .iter()
                .try_for_each(|(name, from)| fs::copy(from, to.join(name)).map(drop))?;
            fs::write(to.join("marks.csv"), &marks.csv)
        };
        write().map_err(|error| Error::host(format!("{}: {error}", to.display())))?;
        Ok(marks)
    }

    pub(crate) fn marks(&self, game: &GameInfo, checkpoint: Option<&str>) -> Result<Marks> {
        let (data, setup) = (&*self.data, self.setup()?);
        let (basis, overview, users, submissions) = data.read_at_length(|tables| {
            let basis = match checkpoint {
                Some(name) => Basis::of_checkpoint(tables, name)?,
                None => Basis::of_contest(data, tables, &setup, game)?,
            };
            Ok::<_, Error>((
                basis,
                Overview::new(data, tables)?,
                tables.users()?,
                tables.submissions()?,
            ))
        })?;
        let mut sheet = Sheet::new(data, game, basis, overview.deadline, &users, &submissions);
        let against =
            sheet.basis.opponents.iter().flat_map(|bot| {
                ["wins", "ties", "losses"].map(|it| text(&format!("{it} v {bot}")))
            });
        let columns = |header: &'static str| header.split(',').map(str::to_owned);
        let header = columns(HEADER).chain(against).chain(columns(LATER_HEADER)).collect();
        let rows =
            overview.users.iter().filter(|it| it.status != "organiser").map(|it| sheet.row(it));
        let csv = export::for_excel(&export::write(header, rows));
        Ok(Marks {
            from: sheet.basis.name,
            warnings: sheet.basis.warnings,
            csv,
            sources: sheet.sources,
        })
    }
}

impl<'a> Sheet<'a> {
    fn new(
        data: &'a Data,
        game: &GameInfo,
        basis: Basis,
        deadline: Option<Timestamp>,
        users: &'a [User],
        submissions: &'a [Submission],
    ) -> Self {
        let copies = Copies::find(data, game, users, submissions);
        let users = BTreeMap::from_iter(users.iter().map(|it| (Some(it.id), it)));
        let (mut by_owner, mut best) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for it in submissions {
            by_owner.entry(it.owner).or_default().push(it);
            if let Some(result) = basis
                .results
                .get(&it.id)
                .filter(|_| users.get(&it.owner).is_some_and(|it| !it.is_disqualified))
            {
                let merit = best.entry(it.owner).or_insert(Reverse(u32::MAX));
                *merit = Reverse(result.standing.rank).max(*merit);
            }
        }
        Self {
            ranks: best.keys().copied().zip(ranks(&Vec::from_iter(best.values()))).collect(),
            submissions: submissions.iter().map(|it| (it.id, it)).collect(),
            sources: BTreeMap::new(),
            data,
            basis,
            deadline,
            users,
            by_owner,
            copies,
        }
    }

    /// A person's best entry, or else the last that was accepted, or else their last upload.
    /// Also gives the team that it counts for.
    fn marked(&self, person: &Participant) -> (Option<&'a Submission>, Option<String>) {
        let entries = match &self.basis.assessed {
            Some(assessed) => Vec::from_iter(
                assessed
                    .get(&person.person)
                    .into_iter()
                    .flatten()
                    .map(|(id, team)| (self.submissions[id], team)),
            ),
            None => Vec::from_iter(
                self.by_owner
                    .get(&Some(person.id))
                    .into_iter()
                    .flatten()
                    .map(|&it| (it, &person.team)),
            ),
        };
        let best = entries.into_iter().rev().min_by_key(|(it, _)| {
            (
                self.basis.results.get(&it.id).map_or(u32::MAX, |it| it.standing.rank),
                !it.is_active,
                it.entrant.is_none(),
            )
        });
        best.map_or((None, person.team.clone()), |(it, team)| (Some(it), team.clone()))
    }

    fn row(&mut self, person: &Participant) -> Vec<String> {
        let (submission, team) = self.marked(person);
        let owner = self.users[&submission.map_or(Some(person.id), |it| it.owner)];
        let rank = self.ranks.get(&Some(owner.id)).copied();
        let result = submission
            .and_then(|it| self.basis.results.get(&it.id))
            .filter(|_| rank.is_some())
            .cloned();
        let status = match (&self.basis.assessed, submission, &result) {
            (None, ..) => person.status,
            _ if owner.is_disqualified => "disqualified",
            (_, None, _) => "not_assessed",
            (_, _, None) => "suspended",
            _ => "playing",
        };
        let extension = clock::extension_of(owner, self.deadline);
        let is_past_deadline =
            submission.map(|it| self.deadline.is_some_and(|deadline| it.received > deadline));
        let used_extension = submission.map(|it| {
            is_past_deadline == Some(true) && extension.is_some_and(|until| it.received <= until)
        });

        let cell = |field: &Option<String>| text(field.as_deref().unwrap_or_default());
        let mut row = vec![text(&person.name), cell(&person.reference), status.to_owned()];
        row.extend(
            result
                .as_ref()
                .zip(rank)
                .map_or_else(Default::default, |(it, rank)| result_cells(&it.standing, rank)),
        );
        row.extend(submission.map_or_else(Default::default, |it| {
            self.submission_cells(it, owner, is_past_deadline != used_extension)
        }));
        match &result {
            Some(AssessmentResult { against, .. }) => {
                row.extend(against.iter().flat_map(record_cells))
            }
            None => row.extend(vec![String::new(); 3 * self.basis.opponents.len()]),
        }
        row.extend([&person.email, &team, &person.section].map(cell));
        let others = [
            result.map(|it| it.standing.games.to_string()),
            extension.map(|it| format!("{it:.0}")),
            used_extension.map(|it| it.to_string()),
        ];
        row.extend(others.map(Option::unwrap_or_default));
        row
    }

    fn submission_cells(
        &mut self,
        submission: &Submission,
        owner: &User,
        is_late: bool,
    ) -> [String; 9] {
        let own = submissions::is_source(&submission.module)
            .then_some((Subfolder::Modules, &submission.module));
        let source = submission.source.as_ref().map(|it| (Subfolder::Sources, it)).or(own).map(
            |(subfolder, source)| {
                let name = String::from_iter(
                    owner
                        .name
                        .chars()
                        .take(40)
                        .map(|it| if it.is_alphanumeric() { it } else { '_' }),
                );
                let path = format!("sources/{name}-{}.{}", owner.id, source.extension);
                self.sources.insert(path.clone(), self.data.upload_path(subfolder, source));
                path
            },
        );
        [
            submission.entrant.as_ref().map_or(String::new(), |it| text(&it.name)),
            submission.version.to_string(),
            submissions::status_word(submission.status).to_owned(),
            text(submission.reason.iter().flat_map(|it| it.lines()).next().unwrap_or_default()),
            format!("{:.0}", submission.received),
            is_late.to_string(),
            submission.module.blake3.clone(),
            text(&self.copies.of(submission)),
            source.unwrap_or_default(),
        ]
    }
}

fn result_cells(standing: &Standing, rank_among_contestants: u32) -> [String; 10] {
    let [elo, low, high] = standing
        .rating
        .map_or_else(Default::default, |it| [it.elo, it.low, it.high].map(|it| it.to_string()));
    let [wins, ties, losses] = record_cells(&standing.record);
    [
        standing.rank.to_string(),
        rank_among_contestants.to_string(),
        elo,
        low,
        high,
        standing.points.to_string(),
        wins,
        ties,
        losses,
        standing.faults.to_string(),
    ]
}

fn record_cells(record: &Record) -> [String; 3] {
    [record.wins, record.ties, record.losses].map(|it| it.to_string())
}
