//! Works out which column of a roster holds what.

use std::collections::BTreeSet;

use arena_text::excerpt;
use serde::Serialize;

use super::headings::{self, holds_one_of, is_among, plain};
use super::sheet::Cells;
use crate::contest::directory::{Details, id_key};

const MAX_HEADINGS_LISTED: usize = 40;

/// The columns that the organiser chose, each by its heading or its number from 1.
/// For all but the name, `none` chooses no column.
#[derive(Clone, Debug, Default)]
pub struct ColumnChoice {
    /// Their cells together are the name.
    pub name: Vec<String>,
    pub id: Option<String>,
    pub email: Option<String>,
    pub team: Option<String>,
    pub section: Option<String>,
    /// Every row is a person.
    pub has_no_heading: bool,
    /// An empty team is that of the row above, as merged cells leave it.
    pub fills_down: bool,
    /// Teams of one name in two sections are two teams.
    pub has_teams_by_section: bool,
}

impl ColumnChoice {
    pub(super) fn all(&self) -> impl Iterator<Item = &String> {
        self.name
            .iter()
            .chain([&self.id, &self.email, &self.team, &self.section].into_iter().flatten())
    }
}

/// The columns that were read, by their headings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ColumnsUsed {
    /// The line of the headings, if there are any.
    pub line: Option<u64>,
    pub name: Vec<String>,
    pub id: Option<String>,
    pub email: Option<String>,
    pub team: Option<String>,
    pub section: Option<String>,
    pub unused: Vec<String>,
}

pub(super) struct Columns {
    header: Vec<String>,
    name: Vec<usize>,
    /// Those that may hold the id, the likeliest first. [`Columns::settle`] leaves at most one.
    ids: Vec<usize>,
    email: Option<usize>,
    team: Option<usize>,
    section: Option<usize>,
}

/// The column of `header` that `chosen` names. The inner `None` is for the word `none`.
pub(super) fn chosen_column(header: &[String], chosen: &str) -> Option<Option<usize>> {
    let exact = header.iter().position(|it| it == chosen.trim());
    let alike = || {
        header
            .iter()
            .position(|it| is_whole(it) && !plain(it).is_empty() && plain(it) == plain(chosen))
    };
    let by_number =
        || chosen.trim().parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < header.len());
    exact.or_else(alike).or_else(by_number).map(Some).or((plain(chosen) == "none").then_some(None))
}

/// With the wrong separator, `First,Name` would pass for one heading.
fn is_whole(heading: &str) -> bool {
    !heading.contains([',', ';', '\t'])
}

/// Such as `1 "Name", 2 "ID"`.
pub(super) fn list(header: &[String]) -> String {
    let listed = header.iter().zip(1..).filter(|it| !it.0.is_empty()).take(MAX_HEADINGS_LISTED);
    Vec::from_iter(listed.map(|(heading, number)| format!("{number} {:?}", excerpt(heading, 60))))
        .join(", ")
}

impl Columns {
    /// `None` unless `header` has a column for the name, and all that were chosen.
    pub(super) fn find(header: &[String], choice: &ColumnChoice) -> Option<Self> {
        let mut used = BTreeSet::new();
        for chosen in choice.all() {
            used.extend(chosen_column(header, chosen)?);
        }
        let headings = Vec::from_iter(
            header.iter().map(|it| if is_whole(it) { plain(it) } else { String::new() }),
        );
        let all = |list: &str, used: &BTreeSet<usize>| {
            let columns =
                list.split(' ').filter_map(|known| headings.iter().position(|it| it == known));
            Vec::from_iter(columns.filter(|it| !used.contains(it)))
        };
        let first = |list: &str| all(list, &used).first().copied();
        let name = match (
            first(headings::FIRST_NAME),
            first(headings::LAST_NAME),
            first(headings::WHOLE_OR_PART),
        ) {
            _ if !choice.name.is_empty() => choice
                .name
                .iter()
                .map(|it| chosen_column(header, it).flatten())
                .collect::<Option<_>>()?,
            (Some(given), Some(last), _)
            | (Some(given), None, Some(last))
            | (None, Some(last), Some(given)) => {
                [Some(given), first(headings::PARTICLE), Some(last)].into_iter().flatten().collect()
            }
            // A list of teams alone has an account for each.
            _ => vec![first(headings::NAME).or(first(headings::TEAM)).or(first(headings::NAMES))?],
        };
        used.extend(&name);
        let columns = |chosen: &Option<String>, list| match chosen {
            Some(chosen) => Vec::from_iter(chosen_column(header, chosen).flatten()),
            None => all(list, &used),
        };
        Some(Self {
            header: header.to_vec(),
            ids: columns(&choice.id, headings::ID),
            email: columns(&choice.email, headings::EMAIL).first().copied(),
            team: columns(&choice.team, headings::TEAM).first().copied(),
            section: columns(&choice.section, headings::SECTION).first().copied(),
            name,
        })
    }

    /// How much its row looks like a row of headings.
    pub(super) fn merit(&self) -> [usize; 3] {
        [
            self.in_use().filter(|&it| !self.header[it].is_empty()).count(),
            self.width(),
            self.header.len(),
        ]
    }

    /// Up to the last that has a heading, or all if none has.
    pub(super) fn width(&self) -> usize {
        self.header.iter().rposition(|it| !it.is_empty()).map_or(self.header.len(), |it| it + 1)
    }

    /// Whether a row with neither an id nor an address is no person, among rows that have those.
    pub(super) fn needs_id(&self, cells: &[String], choice: &ColumnChoice) -> bool {
        let has_whole_name = [self.name.first(), self.name.last()]
            .into_iter()
            .flatten()
            .all(|&it| cell(cells, it).is_some());
        self.ids
            .first()
            .is_some_and(|&it| Some(it) != self.email || choice.id.is_some() || !has_whole_name)
    }

    /// Whether both read each thing from the same place.
    pub(super) fn is_laid_out_as(&self, other: &Self) -> bool {
        let places =
            |it: &Self| (it.name.clone(), it.ids.first().copied(), it.email, it.team, it.section);
        places(self) == places(other)
    }

    /// The unused columns, such as `Role`, that may set some rows apart from the contestants.
    pub(super) fn standings(&self, rows: &[&Cells]) -> Vec<&str> {
        let varies = |&column: &usize| {
            BTreeSet::from_iter(rows.iter().filter_map(|it| value(&it.1, column))).len() > 1
        };
        let headings = self.unused().filter(varies).map(|it| &*self.header[it]);
        headings.filter(|it| is_among(headings::STANDING, it)).collect()
    }

    /// Whether its names are those of teams.
    pub(super) fn lists_teams(&self) -> bool {
        matches!(self.name[..], [it] if is_among(headings::TEAM, &self.header[it]))
    }

    /// Decides what the headings alone do not, or says what the organiser must choose.
    pub(super) fn settle(&mut self, rows: &[&Cells], choice: &ColumnChoice) -> Result<(), String> {
        let values = |column: usize| rows.iter().filter_map(move |(_, cells)| value(cells, column));
        let is_filled = |column: &usize| values(*column).next().is_some();
        self.ids = Vec::from_iter(self.ids.iter().copied().find(is_filled));
        if let Some(chosen) =
            choice.id.as_ref().filter(|it| self.ids.is_empty() && plain(it) != "none")
        {
            return Err(format!("the column {chosen:?} is empty, so it holds no ids"));
        }
        if choice.email.is_none() {
            let is_address = |it: &str| it.contains('@') && !it.contains(char::is_whitespace);
            let is_own = |&it: &usize| {
                !self.name.contains(&it)
                    && !holds_one_of(headings::OF_OTHERS, &self.header[it])
                    && self.is_personal(it, rows)
            };
            let by_content = (0..self.header.len())
                .find(|it| is_filled(it) && values(*it).all(is_address) && is_own(it));
            self.email = self.email.filter(is_filled).or(by_content);
        }

        let fallback = self
            .email
            .filter(|it| self.ids.is_empty() && choice.id.is_none() && self.is_personal(*it, rows));
        self.ids.extend(fallback);
        self.team = self.team.filter(is_filled);
        self.section = self.section.filter(is_filled);

        let is_chosen = |column| choice.all().any(|it| it.trim().parse() == Ok(column + 1));
        let has_twin = |&column: &usize| {
            self.unused().any(|it| {
                plain(&self.header[it]) == plain(&self.header[column])
                    && !values(it).eq(values(column))
            })
        };
        if let Some(column) = self.in_use().find(|it| !is_chosen(*it) && has_twin(it)) {
            return Err(format!(
                "two columns are headed {:?}; choose one by its number, with --name-column, --id-column, --email-column, --team-column or --section-column. The columns are {}",
                self.header[column],
                list(&self.header)
            ));
        }
        match self
            .unused()
            .find(|&it| choice.name.is_empty() && self.may_hold_more_of_the_name(it, rows))
        {
            Some(column) => Err(format!(
                "the column {:?} may hold more of each name; give --name-column once for each column of the name, in order. The columns are {}",
                self.header[column],
                list(&self.header)
            )),
            None => Ok(()),
        }
    }

    /// Whether no two people share a value of it. Some lists give a whole team one address.
    fn is_personal(&self, column: usize, rows: &[&Cells]) -> bool {
        let people = rows
            .iter()
            .filter_map(|(_, cells)| Some((id_key(value(cells, column)?), self.name_in(cells))));
        Vec::from_iter(BTreeSet::from_iter(people)).windows(2).all(|it| it[0].0 != it[1].0)
    }

    fn may_hold_more_of_the_name(&self, column: usize, rows: &[&Cells]) -> bool {
        let lacking =
            rows.iter().filter_map(|(_, cells)| Some((self.name_in(cells), cell(cells, column)?)));
        let lacking =
            Vec::from_iter(lacking.filter(|(name, part)| !words(name).is_superset(&words(part))));
        let heading = &self.header[column];
        let is_most = |count: usize| 2 * count > rows.len();
        if holds_one_of(headings::PART_OF_NAME, heading) {
            return is_most(lacking.len());
        }
        // Otherwise it takes names of one word each, and different words like those right beside them.
        let looks_like_a_name = |it: &str| {
            it.chars().count() > 1
                && !it.starts_with(char::is_lowercase)
                && it.chars().all(|it| it.is_alphabetic() || " -'’".contains(it))
        };
        let alike = lacking.iter().filter(|(name, part)| {
            !name.contains(' ') && looks_like_a_name(name) && looks_like_a_name(part)
        });
        matches!(self.name[..], [name] if name.abs_diff(column) == 1 && is_among(headings::WHOLE_OR_PART, &self.header[name]))
            && !holds_one_of(headings::GROUP, heading)
            && ![headings::OTHER, headings::TEAM, headings::SECTION]
                .iter()
                .any(|it| is_among(it, heading))
            && is_most(BTreeSet::from_iter(alike.map(|(_, part)| part)).len())
    }

    /// The name is empty if the row has none.
    pub(super) fn read(&self, cells: &[String]) -> Details {
        let text = |column: Option<usize>| value(cells, column?).map(str::to_owned);
        let email = text(self.email).filter(|it| it.contains('@'));
        // Brightspace puts a `#` before each id.
        let own_id = text(self.ids.first().copied().filter(|&it| Some(it) != self.email))
            .map(|it| it.trim_start_matches('#').to_owned());
        Details {
            name: self.name_in(cells),
            reference: own_id.or(email.clone().filter(|_| !self.ids.is_empty())),
            email,
            team: text(self.team),
            section: text(self.section),
        }
    }

    fn name_in(&self, cells: &[String]) -> String {
        let parts = Vec::from_iter(
            self.name.iter().filter_map(|&column| Some((column, cell(cells, column)?))),
        );
        let is_whole_name = |&&(column, text): &&(usize, &str)| {
            is_among(headings::WHOLE_OR_PART, &self.header[column])
                && words(text).len() > 1
                && parts.iter().all(|it| words(text).is_superset(&words(it.1)))
        };
        parts.iter().find(is_whole_name).map_or_else(
            || Vec::from_iter(parts.iter().map(|it| it.1)).join(" "),
            |it| it.1.to_owned(),
        )
    }

    /// `line` is that of the headings.
    pub(super) fn used(&self, line: Option<u64>) -> ColumnsUsed {
        let heading = |column: usize| match &*self.header[column] {
            "" => format!("column {}", column + 1),
            heading => excerpt(heading, 60),
        };
        ColumnsUsed {
            line,
            name: self.name.iter().copied().map(heading).collect(),
            id: self.ids.first().copied().map(heading),
            email: self.email.map(heading),
            team: self.team.map(heading),
            section: self.section.map(heading),
            unused: self.unused().take(MAX_HEADINGS_LISTED).map(heading).collect(),
        }
    }

    fn in_use(&self) -> impl Iterator<Item = usize> {
        self.name
            .iter()
            .chain(self.ids.first())
            .copied()
            .chain([self.email, self.team, self.section].into_iter().flatten())
    }

    fn unused(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(|&column| {
            !self.header[column].is_empty() && self.in_use().all(|it| it != column)
        })
    }
}

fn cell(cells: &[String], column: usize) -> Option<&str> {
    cells.get(column).map(String::as_str).filter(|it| !it.is_empty())
}

/// As [`cell`], unless that only stands for no value.
fn value(cells: &[String], column: usize) -> Option<&str> {
    cell(cells, column).filter(|it| {
        !it.bytes().all(|it| it.is_ascii_punctuation()) && !is_among(headings::NOTHING, it)
    })
}

fn words(text: &str) -> BTreeSet<String> {
    text.split([' ', ',']).filter(|it| !it.is_empty()).map(str::to_lowercase).collect()
}
