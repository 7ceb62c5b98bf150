//! What a roster may mean otherwise than it was read, for the organiser to check.

use std::collections::{BTreeMap, BTreeSet};

use super::columns::{Columns, ColumnsUsed};
use super::sheet::Cells;
use super::{Roster, headings};
use crate::contest::directory::{Details, id_key};

impl Roster {
    pub(super) fn note_doubts(&mut self, columns: &Columns, body: &[&Cells]) {
        let ColumnsUsed { id, email, team, unused, .. } = &self.columns;
        let lines = |is_asked: bool, test: &dyn Fn(&Details) -> bool| {
            Vec::from_iter(
                self.rows.iter().filter(|it| is_asked && test(&it.details)).map(|it| it.line),
            )
        };
        let people = || self.rows.iter().map(|it| &it.details);
        let (mut sections, mut addresses) =
            (BTreeMap::<_, BTreeSet<_>>::new(), BTreeMap::<_, u32>::new());
        for it in people() {
            sections.entry(&it.team).or_default().extend(&it.section);
            *addresses.entry((it.email.as_deref().map(id_key), &it.name)).or_default() += 1;
        }
        let ids = Vec::from_iter(
            people().filter_map(|it| it.reference.as_deref()).filter(|it| !it.contains('@')),
        );
        let numbers = ids.iter().filter(|id| id.bytes().all(|it| it.is_ascii_digit())).count();
        let by_line = [
            (
                "these lines are in a team that has members in several sections; if each section names its own teams, give --teams-by-section",
                lines(true, &|it| it.team.is_some() && sections[&it.team].len() > 1),
            ),
            (
                "these lines are all in one team, called 0; if that means no team, empty those cells",
                lines(true, &|it| it.team.as_deref() == Some("0")),
            ),
            (
                "these lines have one name and one address, but other ids, so each is a person of its own",
                lines(true, &|it| {
                    it.email.is_some()
                        && addresses[&(it.email.as_deref().map(id_key), &it.name)] > 1
                }),
            ),
            (
                "these lines have an id with no digit, unlike the rest; put quotes round a name with a comma",
                lines(2 * numbers >= ids.len(), &|it| {
                    it.reference.as_deref().is_some_and(|id| !has_digit(id) && !id.contains('@'))
                }),
            ),
            (
                "these lines were taken for people, but look like titles; to give teams or sections, add a column for them",
                lines(
                    !columns.lists_teams() && !people().all(|it| begins_as_a_title(&it.name)),
                    &|it| begins_as_a_title(&it.name),
                ),
            ),
            (
                "these lines have no team, so a new person there plays alone; if the team's cells were merged, give --fill-down",
                lines(team.is_some(), &|it| it.team.is_none()),
            ),
            ("these lines have no email address", lines(email.is_some(), &|it| it.email.is_none())),
            (
                "these lines have an address in the name, which the standings will show",
                lines(true, &|it| it.team.is_none() && it.name.contains('@')),
            ),
        ];
        let group =
            unused.iter().find(|it| team.is_none() && headings::holds_one_of(headings::GROUP, it));
        let other_id = unused.iter().find(|it| headings::holds_one_of(headings::PART_OF_ID, it));
        let is_generic = id.as_ref().is_some_and(|it| headings::plain(it) == "id");
        let others = [
            other_id.filter(|_| is_generic).map(|it| format!("the column {it:?} was not used; if it holds the ids, give it to --id-column")),
            columns.standings(body).first().map(|it| format!("the rows differ under {it:?}, and all were taken; delete those of people who do not take part")),
            group.map(|it| format!("the column {it:?} was not used; if it holds teams or sections, give it to --team-column or --section-column")),
            columns.lists_teams().then(|| "each team gets one token; for a token for each member, list one person to a row, with a column Team".to_owned()),
            (id.is_none() && !unused.is_empty()).then(|| "no column was taken for ids, so a name that is corrected later will be a new person; --id-column chooses one".to_owned()),
        ];
        self.notes.extend(others.into_iter().flatten());
        by_line.into_iter().for_each(|(text, lines)| self.note(text, lines));
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|it: char| it.is_ascii_digit())
}

/// As `Team Red` or `Section 2` does.
fn begins_as_a_title(name: &str) -> bool {
    name.split_once(' ').is_some_and(|(word, _)| {
        [headings::TEAM, headings::SECTION, headings::GROUP]
            .iter()
            .any(|it| headings::is_among(it, word))
    })
}
