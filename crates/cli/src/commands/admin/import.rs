//! `arena admin import`. Tokens go to stdout or a file, and the report to stderr.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::Result;
use arena_server::{ColumnChoice, ColumnsUsed, Details, Imported, Newcomer, Organiser};
use arena_store::data::Data;
use arena_tournament::export;

use super::secrets::{failed_at, save, to_stdout};
use crate::failure::bad_input;
use crate::json;
use crate::terminal::{self, counted};

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Args {
    roster: PathBuf,
    /// Write the tokens to this new file instead
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show how the roster is read and what would change, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// The column of the names, by heading or number. Give it again for each further part of a name
    #[arg(long, value_name = "C")]
    name_column: Vec<String>,
    /// The column of the ids, or `none`
    #[arg(long, value_name = "C")]
    id_column: Option<String>,
    /// The column of the email addresses, or `none`
    #[arg(long, value_name = "C")]
    email_column: Option<String>,
    /// The column of the teams, or `none`
    #[arg(long, value_name = "C")]
    team_column: Option<String>,
    /// The column of the sections, or `none`
    #[arg(long, value_name = "C")]
    section_column: Option<String>,
    /// The roster has no headings, so its first line is a person too
    #[arg(long)]
    no_heading: bool,
    /// A row with no team is in that of the row above, as when its cells were merged
    #[arg(long)]
    fill_down: bool,
    /// Each section names its own teams, so put the section before a team's name
    #[arg(long)]
    teams_by_section: bool,
}

impl Args {
    pub(super) fn execute(&self, admin: &super::Args, organiser: &Organiser) -> Result<()> {
        let create = |path: &Path| {
            arena_disk::create_private_file(path).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => {
                    bad_input(path.display(), "it exists, and may hold tokens; give a new file")
                }
                _ => bad_input(path.display(), error),
            })
        };
        let out = self.out.as_deref();
        let file = out.map(create).transpose()?;
        let deliver = |imported: &Imported| {
            if let Some((file, path)) = file.zip(out) {
                save(file, path, &export::for_excel(&tokens(imported)))
                    .map_err(failed_at(path.display()))?;
            } else if !admin.json {
                to_stdout(&tokens(imported))?;
            }
            if admin.json { to_stdout(&json::line(imported)?) } else { Ok(()) }
        };
        let imported = organiser
            .import(&self.roster, &self.choice(), deliver)
            .inspect_err(|_| _ = out.map(fs::remove_file))?;
        if !admin.json {
            terminal::tell(describe(&imported) + super::advice_on_final(organiser)?);
            imported.notes.iter().for_each(terminal::warn);
        }
        if imported.added.is_empty() { Ok(()) } else { super::warn_if_closed(organiser) }
    }

    /// It does not even make the data folder.
    pub(super) fn rehearse(&self, admin: &super::Args) -> Result<()> {
        let scratch = (!Data::exists(&admin.data)).then(tempfile::tempdir).transpose()?;
        let organiser = Organiser::create(scratch.as_ref().map_or(&admin.data, |it| it.path()))?;
        let imported = organiser.rehearse_import(&self.roster, &self.choice())?;
        let people = terminal::table(
            ["Name", "Id", "Email", "Team", "Section"],
            imported.added.iter().map(|it| cells(&it.details).map(str::to_owned)),
        );
        let people = if imported.added.is_empty() { String::new() } else { people + "\n\n" };
        admin.report(&imported, people + &describe(&imported))?;
        imported.notes.iter().filter(|_| !admin.json).for_each(terminal::warn);
        Ok(())
    }

    fn choice(&self) -> ColumnChoice {
        let [id, email, team, section] =
            [&self.id_column, &self.email_column, &self.team_column, &self.section_column]
                .map(Clone::clone);
        ColumnChoice {
            name: self.name_column.clone(),
            id,
            email,
            team,
            section,
            has_no_heading: self.no_heading,
            fills_down: self.fill_down,
            has_teams_by_section: self.teams_by_section,
        }
    }
}

fn cells(Details { name, reference, email, team, section }: &Details) -> [&str; 5] {
    let [reference, email, team, section] =
        [reference, email, team, section].map(|it| it.as_deref().unwrap_or_default());
    [name, reference, email, team, section]
}

/// One row for each person, for a mail merge.
fn tokens(imported: &Imported) -> Vec<u8> {
    let row = |Newcomer { details, token }: &Newcomer| {
        let [name, reference, email, team, section] = cells(details).map(export::text);
        vec![name, reference, token.clone().unwrap_or_default(), email, team, section]
    };
    export::write(
        ["name", "reference", "token", "email", "team", "section"].map(String::from).into(),
        imported.added.iter().map(row),
    )
}

fn describe(imported: &Imported) -> String {
    let ColumnsUsed { line, name, id, email, team, section, unused } = &imported.columns;
    let quoted = |headings: &[String], between| {
        Vec::from_iter(headings.iter().map(|it| format!("{it:?}"))).join(between)
    };
    let mut lines =
        vec![line.map_or("It has no headings.".to_owned(), |it| {
            format!("The headings are on line {it}.")
        })];
    for (what, headings) in [
        ("Name", &name[..]),
        ("Id", id.as_slice()),
        ("Email", email.as_slice()),
        ("Team", team.as_slice()),
        ("Section", section.as_slice()),
    ] {
        lines.push(format!(
            "  {what:9} {}",
            if headings.is_empty() { "none".to_owned() } else { quoted(headings, " + ") }
        ));
    }
    lines.extend((!unused.is_empty()).then(|| format!("  Not used  {}", quoted(unused, ", "))));
    lines.extend(
        imported
            .passed_over
            .iter()
            .map(|it| format!("Passed over line {}, since {}: {}", it.line, it.reason, it.text)),
    );
    if !imported.changed.is_empty() {
        lines.push(
            if imported.dry_run {
                "It would make these changes:"
            } else {
                "It made these changes:"
            }
            .to_owned(),
        );
        lines.extend(imported.changed.iter().map(|it| format!("  {it}")));
    }
    let teams = BTreeSet::from_iter(
        imported.added.iter().filter_map(|it| it.details.team.as_deref().map(str::to_lowercase)),
    );
    let mut added = match imported.added.len() {
        1 => "1 person".to_owned(),
        count => format!("{count} people"),
    };
    added.extend(
        (!teams.is_empty()).then(|| format!(", with {} among them", counted(teams.len(), "team"))),
    );
    let existing = imported.existing.len();
    lines.push(match imported.dry_run {
        true => {
            format!("Would add {added}; {existing} had an account already. Nothing was changed.")
        }
        false => format!(
            "Added {added}; {existing} had an account already. The tokens are not shown again."
        ),
    });
    lines.join("\n")
}
