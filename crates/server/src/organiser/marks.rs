//! The marking export: one row for each contestant, and their source archives.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use arena_host::Host;
use arena_runner::{Results, open_archive};
use arena_store::data::{Finale, Subfolder, Submission};
use arena_tournament::export::{self, text};
use arena_tournament::{Record, Standing};

use super::{Organiser, Overview, Participant, check_empty};
use crate::contest::opening::ruleset_in;
use crate::contest::submissions;
use crate::error::{Error, Result};
use crate::ladder;

const HEADER: &str = "name,reference,status,rank,rank_among_contestants,elo,elo_low,elo_high,points,wins,ties,losses,faults,entry,version,submission_status,reason,received,late,blake3,same_file_as,source_file";

impl Organiser {
    /// Writes `marks.csv` and `sources/` into the new folder `to`. True if the marks are the final's.
    pub fn export_marks(&self, host: &Host, to: &Path) -> Result<bool> {
        check_empty(to)?;
        let setup = self.setup()?;
        let game = ruleset_in(host, &self.data, &setup)?.game;
        let is_final = self.data.read(|tables| tables.state())?.finale == Finale::Finished;
        let (overview, submissions, results) = self.data.read(|tables| {
            let results = match is_final {
                true => Results::of(&open_archive(&self.data.final_results())?),
                false => ladder::load(tables, &setup, &game)?.snapshot().results,
            };
            let field = ladder::by_name(submissions::field(tables)?);
            if is_final && !field.iter().map(|it| &it.entrant.name).eq(&results.names) {
                return Err(Error::Conflict("the entrants have changed since the final; `arena admin final` brings it up to date".to_owned()));
            }
            Ok::<_, Error>((Overview::new(&self.data, tables)?, tables.submissions()?, results))
        })?;
        let place = |it: &Submission| {
            let name = &it.entrant.as_ref().filter(|_| it.is_active)?.name;
            let standing = results.standings.iter().find(|it| it.name == *name)?;
            Some((results.names.binary_search(name).ok()?, standing))
        };
        let house: Vec<_> =
            submissions.iter().filter(|it| it.owner.is_none()).filter_map(place).collect();
        let failed = |error| Error::host(format!("{}: {error}", to.display()));
        fs::create_dir_all(to.join("sources")).map_err(failed)?;

        let mut rows = Vec::new();
        for user in overview.users.iter().filter(|it| it.status != "organiser") {
            // Their best entry, or else the last that was accepted, or else their last try.
            let own = submissions.iter().rev().filter(|it| it.owner == Some(user.id));
            let marked = own.min_by_key(|it| {
                (place(it).map_or(u32::MAX, |(_, it)| it.rank), !it.is_active, it.entrant.is_none())
            });
            let placed = marked.and_then(place).filter(|_| user.status != "disqualified");
            let mut row = vec![
                text(&user.name),
                text(user.reference.as_deref().unwrap_or_default()),
                user.status.to_owned(),
            ];
            row.extend(placed.map_or_else(Default::default, |(_, standing)| {
                result_cells(
                    standing,
                    house.iter().filter(|(_, bot)| bot.rank < standing.rank).count(),
                )
            }));
            row.extend(match marked {
                Some(submission) => self
                    .submission_cells(user, submission, &overview, &submissions, to)
                    .map_err(failed)?,
                None => Default::default(),
            });
            for &(bot, _) in &house {
                let record =
                    placed.map(|(entrant, _)| Record::between(results.bouts.iter(), entrant, bot));
                row.extend(record.map_or_else(Default::default, |it| {
                    [it.wins, it.ties, it.losses].map(|it| it.to_string())
                }));
            }
            rows.push(row);
        }
        let against = house.iter().flat_map(|(_, bot)| {
            ["wins", "ties", "losses"].map(|it| text(&format!("{it} v {}", bot.name)))
        });
        let csv = export::write(
            HEADER.split(',').map(str::to_owned).chain(against).collect(),
            rows.into_iter(),
        );

        fs::write(to.join("marks.csv"), export::for_excel(&csv)).map_err(failed)?;
        Ok(is_final)
    }

    /// Also copies its source archive.
    fn submission_cells(
        &self,
        user: &Participant,
        submission: &Submission,
        overview: &Overview,
        all: &[Submission],
        to: &Path,
    ) -> std::io::Result<[String; 9]> {
        let twins = all.iter().filter(|it| it.module.blake3 == submission.module.blake3);
        let owners: BTreeSet<_> =
            twins.filter_map(|it| it.owner).filter(|&it| it != user.id).collect();
        let twins = overview.users.iter().filter(|it| owners.contains(&it.id)).map(|it| &*it.name);
        let mut archive = String::new();
        let own = submissions::is_source(&submission.module)
            .then_some((Subfolder::Modules, &submission.module));
        if let Some((subfolder, source)) =
            submission.source.as_ref().map(|it| (Subfolder::Sources, it)).or(own)
        {
            let name: String = user
                .name
                .chars()
                .take(40)
                .map(|it| if it.is_alphanumeric() { it } else { '_' })
                .collect();
            archive = format!("sources/{name}-{}.{}", user.id, source.extension);
            fs::copy(self.data.upload_path(subfolder, source), to.join(&archive))?;
        }
        Ok([
            submission.entrant.as_ref().map_or(String::new(), |it| text(&it.name)),
            submission.version.to_string(),
            submissions::status_word(submission.status).to_owned(),
            text(submission.reason.iter().flat_map(|it| it.lines()).next().unwrap_or_default()),
            format!("{:.0}", submission.received),
            overview.deadline.is_some_and(|it| submission.received > it).to_string(),
            submission.module.blake3.clone(),
            text(&Vec::from_iter(twins).join(", ")),
            archive,
        ])
    }
}

fn result_cells(standing: &Standing, house_bots_above: usize) -> [String; 10] {
    let [elo, low, high] = standing
        .rating
        .map_or_else(Default::default, |it| [it.elo, it.low, it.high].map(|it| it.to_string()));
    let Record { wins, ties, losses } = standing.record;
    let [rank, wins, ties, losses] = [standing.rank, wins, ties, losses].map(|it| it.to_string());
    [
        rank,
        (standing.rank as usize - house_bots_above).to_string(),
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
