//! Brings a data folder into line with the contest's file.

use arena_game::SettingError;
use arena_host::{Contest, Host, house_bots};
use arena_store::Entrant;
use arena_store::data::{Data, Finale, Setup, Shelf, Status, Submission, Tables};
use arena_tournament::Schedule;
use jiff::Timestamp;

use super::names::Names;
use super::{clock, secrets};
use crate::ContestFile;
use crate::error::{Error, Result};

/// A file that has been checked, with its house bots admitted.
pub(crate) struct Opening {
    contest: Contest,
    setup: Setup,
    deadline: Option<Timestamp>,
    house: Vec<(Entrant, Vec<u8>)>,
}

impl Opening {
    pub(crate) fn read(
        &ContestFile { config, document, base }: &ContestFile,
        host: &Host,
    ) -> Result<Self> {
        let blame = |error| arena_host::Error::from(document.blame(error));
        let contest = Contest::new(config, document).map_err(arena_host::Error::from)?;
        let seats = contest.seats(config).map_err(blame)?;
        let deadline = config.server.deadline.as_deref().map(clock::parse_deadline).transpose();
        let deadline = deadline.map_err(|it| blame(SettingError::new("server.deadline", it)))?;
        let house =
            house_bots(host, &contest, config, document, base, &mut |it| tracing::warn!("{it}"))?;
        let setup = Setup {
            name: config.name.clone(),
            format: config.format,
            terms: contest.terms(),
            guards: contest.limits.guards,
            schedule: Schedule {
                seats,
                positions: config.positions,
                max_groups: config.max_groups,
            },
            settings: config.server.clone(),
            numbers: config.numbers(),
            secret: secrets::random()?,
        };
        Ok(Self { contest, setup, deadline, house })
    }

    pub(crate) fn apply(self, data: &Data) -> Result<Setup> {
        data.write(|tables| {
            let (mut state, mut setup) = (tables.state()?, self.setup.clone());
            let old = state.setup.take();
            if let Some(old) = &old {
                check_same_contest(data, old, &setup)?;
                setup.secret.clone_from(&old.secret);
            }
            match old {
                Some(old) if state.finale != Finale::NotStarted => {
                    if (&old.terms, old.schedule, &old.numbers) != (&setup.terms, setup.schedule, &setup.numbers) {
                        tracing::warn!("the final has begun, so it keeps the rules and numbers that it began with");
                    }
                    setup = Setup { name: setup.name, guards: setup.guards, settings: setup.settings, ..old };
                }
                _ => {
                    // Until the file's deadline is edited, one that the organiser moved stands.
                    if old.and_then(|old| old.settings.deadline) != setup.settings.deadline {
                        state.deadline = self.deadline;
                    }
                    self.seat_house_bots(data, tables)?;
                }
            }
            state.setup = Some(setup.clone());
            tables.set_state(&state)?;
            Ok(setup)
        })
    }

    /// A house bot whose file has changed is a new version, and one that has left is retired.
    fn seat_house_bots(&self, data: &Data, tables: &Tables) -> Result<()> {
        let earlier = tables.submissions_of(None)?;
        let (staying, leaving): (Vec<_>, Vec<_>) =
            earlier.iter().filter(|it| it.is_active).partition(|old| {
                self.house.iter().any(|(entrant, _)| old.entrant.as_ref() == Some(entrant))
            });
        for old in leaving {
            tables.save_submission(&mut Submission { is_active: false, ..old.clone() })?;
        }
        let entries = tables.active_submissions()?.into_iter().filter(|it| it.owner.is_some());
        let users = tables.users()?.into_iter().map(|it| it.name);
        let taken: Names = users.chain(entries.filter_map(|it| Some(it.entrant?.name))).collect();
        for (entrant, contents) in &self.house {
            if staying.iter().any(|old| old.entrant.as_ref() == Some(entrant)) {
                continue;
            } else if let Some(twin) = taken.twin_of(&entrant.name) {
                let name = &entrant.name;
                return Err(Error::Conflict(format!(
                    "the house bot {name:?} repeats the contestant's name {twin:?}; rename it"
                )));
            }
            let mut draft = data.draft(self.contest.game.extension())?;
            draft.append(contents)?;
            let module = draft.seal()?;
            data.keep(draft, Shelf::Modules, &module)?;
            let namesakes =
                earlier.iter().flat_map(|it| &it.entrant).filter(|it| it.name == entrant.name);
            tables.save_submission(&mut Submission {
                id: 0,
                owner: None,
                version: namesakes.count() as u32 + 1,
                received: Timestamp::now(),
                module,
                source: None,
                wanted_name: None,
                entrant: Some(entrant.clone()),
                status: Status::Accepted,
                reason: None,
                notes: Vec::new(),
                is_active: true,
            })?;
        }
        Ok(())
    }
}

pub(crate) fn contest_of(setup: &Setup) -> Result<Contest> {
    Contest::from_terms(&setup.terms, setup.guards)
        .map_err(|it| Error::host(format!("the data folder: {it}")))
}

fn check_same_contest(data: &Data, old: &Setup, new: &Setup) -> Result<()> {
    let differs =
        [(old.terms.game != new.terms.game, "game"), (old.format != new.format, "format")];
    differs.into_iter().find(|&(differs, _)| differs).map_or(Ok(()), |(_, what)| {
        Err(Error::Conflict(format!(
            "{}: it holds the contest {:?}, which has another {what}; give this one its own folder, with --data",
            data.dir().display(),
            old.name
        )))
    })
}
