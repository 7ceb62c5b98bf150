//! Brings the contest's people into line with a roster.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;

use arena_store::data::{Person, Tables};
use serde::Serialize;

use super::Organiser;
use super::roster::{self, ColumnChoice, ColumnsUsed, PassedOver, Roster, Row};
use crate::contest::directory::{Details, Directory, id_key};
use crate::contest::{accounts, final_size, names};
use crate::error::{Error, Result};

const MAX_PROBLEMS_LISTED: usize = 20;

/// What came of a roster.
#[derive(Serialize)]
pub struct Imported {
    /// Nothing was changed, and nobody has a token.
    pub dry_run: bool,
    pub columns: ColumnsUsed,
    pub passed_over: Vec<PassedOver>,
    pub added: Vec<Newcomer>,
    /// Those who had an account already.
    pub existing: Vec<String>,
    /// A sentence for each change to one of those.
    pub changed: Vec<String>,
    /// What the organiser should check.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Newcomer {
    #[serde(flatten)]
    pub details: Details,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
}

impl Organiser {
    /// Takes in everyone in a CSV file, or else nobody.
    pub fn import(
        &self,
        path: &Path,
        choice: &ColumnChoice,
        deliver: impl FnOnce(&Imported) -> io::Result<()>,
    ) -> Result<Imported> {
        let roster = roster::read(path, choice)?;
        self.hand_over(deliver, |tables| apply(tables, roster, path, choice))
    }

    /// What [`Organiser::import`] would do.
    pub fn rehearse_import(&self, path: &Path, choice: &ColumnChoice) -> Result<Imported> {
        let roster = roster::read(path, choice)?;
        let mut imported = self.data.rehearse(|tables| apply(tables, roster, path, choice))?;
        imported.added.iter_mut().for_each(|it| it.token = None);
        Ok(Imported { dry_run: true, ..imported })
    }
}

/// Collects what is wrong with the rows, so that one import finds it all.
struct Problems<'a> {
    path: &'a Path,
    found: Vec<(u64, String)>,
}

impl Problems<'_> {
    fn note<T>(&mut self, line: u64, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Ok(value) => return Ok(Some(value)),
            Err(error @ Error::Host(_)) => return Err(error),
            Err(problem) => self.found.push((line, problem.to_string())),
        }
        Ok(None)
    }

    fn check(mut self) -> Result<()> {
        self.found.sort();
        let mut lines = Vec::from_iter(
            self.found
                .iter()
                .map(|(line, problem)| format!("{}:{line}: {problem}", self.path.display())),
        );
        if let Some(more @ 1..) = lines.len().checked_sub(MAX_PROBLEMS_LISTED) {
            lines.splice(MAX_PROBLEMS_LISTED.., [format!("And {more} more.")]);
        }
        if lines.is_empty() {
            Ok(())
        } else {
            Err(Error::Invalid(format!("{}\nNobody was added.", lines.join("\n"))))
        }
    }
}

fn apply(tables: &Tables, roster: Roster, path: &Path, choice: &ColumnChoice) -> Result<Imported> {
    let (Roster { rows: as_read, columns, passed_over, mut notes }, people) =
        (roster, tables.people()?);
    let (mut problems, mut rows) = (Problems { path, found: Vec::new() }, Vec::new());
    for Row { line, details } in as_read {
        rows.extend(problems.note(line, details.tidied())?.map(|details| Row { line, details }));
    }
    let known = recognise(&rows, &people, &mut problems)?;
    for Doubt { line, text, is_grave } in doubts(&rows, &known, &people) {
        if is_grave && choice.id.is_none() {
            let advice = "If the ids are right, confirm their column with --id-column; to go by addresses and names instead, give --id-column none";
            return Err(Error::Invalid(format!("{}:{line}: {text}. {advice}", path.display())));
        }
        notes.push(format!("on line {line}, {text}"));
    }

    let organisers = BTreeSet::from_iter(
        tables.users()?.into_iter().filter(|it| it.is_organiser).map(|it| it.id),
    );
    let (mut directory, mut moves) = (Directory::read(tables)?, BTreeMap::new());
    let (mut added, mut existing) = (Vec::new(), Vec::new());
    for (Row { line, details }, person) in
        rows.iter().zip(&known).filter_map(|(row, it)| Some((row, (*it)?)))
    {
        // An address stands in for an id, and never replaces one.
        let reference = details.reference.clone().filter(|it| match &person.reference {
            Some(old) => id_key(old) != id_key(it) && !has_address_as_id(details),
            None => true,
        });
        problems
            .note(*line, directory.correct(person.id, &Details { reference, ..details.clone() }))?;
        moves.extend(
            details
                .team
                .clone()
                .filter(|_| !organisers.contains(&person.user))
                .map(|it| (person.id, Some(it))),
        );
        existing.push(details.name.clone());
    }
    directory.regroup(&moves)?;
    for (Row { line, details }, _) in rows.into_iter().zip(&known).filter(|(_, it)| it.is_none()) {
        if let Some(person) = problems.note(line, directory.add(&details, false))? {
            if let Some(user) =
                tables.user(person.user)?.filter(|it| it.team().is_none() && it.name != person.name)
            {
                notes.push(format!(
                    "{} of line {line} shares a name, and so plays as {}",
                    person.name, user.name
                ));
            }
            added.push(Newcomer {
                details,
                token: Some(accounts::issue_token(tables, &person)?.token),
            });
        }
    }
    problems.check()?;
    let changed = directory.finish()?;
    notes.extend(final_size::warning(tables)?);
    Ok(Imported { dry_run: false, columns, passed_over, added, existing, changed, notes })
}

fn has_address_as_id(details: &Details) -> bool {
    details.email.is_some() && details.reference == details.email
}

/// For each row, who that is already: by their id, else by their address, else by their name.
fn recognise<'a>(
    rows: &[Row],
    people: &'a [Person],
    problems: &mut Problems,
) -> Result<Vec<Option<&'a Person>>> {
    type Key = fn(&str, &Option<String>, &Option<String>) -> Option<String>;
    let keys: [Key; 3] = [
        |_, id, _| id.as_deref().map(id_key),
        |_, _, email| email.as_deref().map(id_key),
        |name, _, _| Some(names::key(name)),
    ];
    let (mut known, mut claimed) = (vec![None; rows.len()], BTreeSet::new());
    for (step, key) in keys.into_iter().enumerate() {
        let mut by_key = BTreeMap::<_, (Vec<usize>, Vec<&Person>)>::new();
        for (index, Row { details: it, .. }) in
            rows.iter().enumerate().filter(|&(index, _)| known[index].is_none())
        {
            by_key.entry(key(&it.name, &it.reference, &it.email)).or_default().0.push(index);
        }
        for it in people.iter().filter(|it| !claimed.contains(&it.id)) {
            by_key.entry(key(&it.name, &it.reference, &it.email)).or_default().1.push(it);
        }
        by_key.remove(&None);

        for (indices, candidates) in by_key.into_values() {
            let may_be = |index: usize, person: &Person| {
                let (row, is_alone) =
                    (&rows[index].details, indices.len() == 1 && candidates.len() == 1);
                let has_same_name = || names::key(&row.name) == names::key(&person.name);
                match step {
                    0 => is_alone || has_same_name(),
                    1 => is_alone && !differ_by_id(row, person) || has_same_name(),
                    _ => !differ_by_id(row, person),
                }
            };
            for &index in &indices {
                let mut fitting = candidates.iter().filter(|it| may_be(index, it));
                let Some(&person) = fitting.next() else { continue };
                if fitting.next().is_some() || !claimed.insert(person.id) {
                    let problem = format!(
                        "more than one row or account is called {:?}, and no id says which is which",
                        person.name
                    );
                    problems.note::<()>(rows[index].line, Err(Error::Invalid(problem)))?;
                }
                known[index] = Some(person);
            }
        }
    }
    Ok(known)
}

/// Whether both have an id of the same kind, which is then not the same one.
fn differ_by_id(row: &Details, person: &Person) -> bool {
    let is_address = person.email.is_some() && person.reference == person.email;
    row.reference.is_some()
        && person.reference.is_some()
        && (has_address_as_id(row) == is_address || differ_by_address(row, person))
}

fn differ_by_address(row: &Details, person: &Person) -> bool {
    row.email.as_deref().zip(person.email.as_deref()).is_some_and(|(a, b)| id_key(a) != id_key(b))
}

/// A sign that the roster's ids are of another kind than the last one's, such as the numbers of its rows.
struct Doubt {
    line: u64,
    text: String,
    /// Too unlikely to be chance, and so the organiser is asked.
    is_grave: bool,
}

fn doubts(rows: &[Row], known: &[Option<&Person>], people: &[Person]) -> Vec<Doubt> {
    let words = |name: &str| {
        BTreeSet::from_iter(
            names::key(name)
                .split(|it: char| !it.is_alphanumeric())
                .filter(|it| !it.is_empty())
                .map(str::to_owned),
        )
    };
    let pairs = Vec::from_iter(rows.iter().zip(known).filter_map(|(row, it)| Some((row, (*it)?))));
    let kept = BTreeSet::from_iter(
        pairs
            .iter()
            .filter(|(row, it)| names::key(&row.details.name) == names::key(&it.name))
            .map(|(_, it)| it.id),
    );
    let displaced = BTreeMap::from_iter(
        people.iter().filter(|it| !kept.contains(&it.id)).map(|it| (names::key(&it.name), it)),
    );
    let is_most = |count: usize, of: usize| count >= 2 && 2 * count > of;

    let strangers = Vec::from_iter(
        pairs.iter().filter(|(row, it)| words(&row.details.name).is_disjoint(&words(&it.name))),
    );
    let of_stranger = |&&(Row { line, details }, person): &&(&Row, &Person)| Doubt {
        line: *line,
        text: format!(
            "{} has the id of {}, and so takes over that account",
            details.name, person.name
        ),
        is_grave: is_most(strangers.len(), pairs.len())
            || differ_by_address(details, person)
            || displaced.contains_key(&names::key(&details.name)),
    };
    let new = rows.iter().zip(known).filter(|(_, it)| it.is_none()).map(|(row, _)| row);
    let namesakes = Vec::from_iter(
        new.filter(|it| it.details.reference.is_some())
            .filter_map(|it| Some((it, *displaced.get(&names::key(&it.details.name))?))),
    );
    let of_namesake = |&(Row { line, details }, person): &(&Row, &Person)| Doubt {
        line: *line,
        text: format!(
            "{} counts as a new person, though someone of that name has the id {}",
            details.name,
            person.reference.as_deref().unwrap_or_default()
        ),
        is_grave: is_most(namesakes.len(), rows.len())
            || has_address_as_id(details)
            || pairs.iter().any(|it| it.1.id == person.id),
    };
    strangers.iter().map(of_stranger).chain(namesakes.iter().map(of_namesake)).collect()
}
