//! Brings a data folder into line with the contest's file.

use arena_game::SettingError;
use arena_host::{Host, InterpreterSource, Ruleset};
use arena_runner::{AdmittedEntry, KeptInterpreters, TournamentFile};
use arena_store::data::{Data, FileChanges, Finale, Setup, State, Tables};
use arena_tournament::config::ServerSettings;
use jiff::Timestamp;

use super::clock::{self, Phase};
use super::{differences, house, secrets};
use crate::error::{Error, Result};

/// A file that has been checked.
pub(crate) struct Opening {
    ruleset: Ruleset,
    setup: Setup,
    deadline: Option<Timestamp>,
    says_whether_private: bool,
}

/// The file's house bots, or why they were not admitted. That does not matter after the deadline.
type House = Result<Vec<AdmittedEntry>>;

impl Opening {
    /// `data` is the contest's folder, unless that is still to be made.
    pub(crate) fn read(
        file: &TournamentFile,
        host: &Host,
        data: Option<&Data>,
    ) -> Result<(Self, House)> {
        let (config, (mut ruleset, schedule)) = (file.config, file.settings()?);
        // An upgrade of arena then changes nothing in a contest that is under way.
        let state = data.map(|it| it.read(|tables| tables.state())).transpose()?;
        if let Some(old) = state.and_then(|it| it.setup).filter(|_| config.runtime.is_none()) {
            ruleset = ruleset.on_runtime_of(&old.terms);
        }
        if let Some(data) = data {
            ruleset = ruleset.with_interpreter(interpreter_of(data)?);
        }
        let deadline = config.server.deadline.as_deref().map(clock::parse_deadline).transpose();
        let deadline =
            deadline.map_err(|it| file.document.blame(SettingError::new("server.deadline", it)))?;
        let house = match house::admit(host, &ruleset, file, data) {
            Err(error) if data.is_none() => return Err(error),
            house => house,
        };
        let setup = Setup {
            name: config.name.clone(),
            format: config.format,
            terms: ruleset.terms().clone(),
            guards: ruleset.limits.guards,
            schedule,
            settings: config.server.clone(),
            numbers: config.numbers(),
            secret: secrets::random()?,
        };
        let says_whether_private = !file.document.root()["server"]["private"].is_null();
        Ok((Self { ruleset, setup, deadline, says_whether_private }, house))
    }

    /// Gives the contest as it now is. Each way in which the file differed is logged and kept.
    pub(crate) fn apply(self, house: House, data: &Data) -> Result<Setup> {
        let (setup, differences) = data.write(|tables| {
            let (mut state, now) = (tables.state()?, Timestamp::now());
            let (setup, differences) = match state.setup.take() {
                Some(old) => self.apply_over(&old, house, &mut state, data, tables)?,
                None => {
                    state.deadline = self.deadline;
                    house::seat(&house?, &self.ruleset, data, tables)?;
                    (self.setup.clone(), Vec::new())
                }
            };
            if !differences.is_empty() {
                state.file_changes =
                    Some(FileChanges { found: now, differences: differences.clone() });
            }
            tables.set_state(&State { setup: Some(setup.clone()), ..state })?;
            Ok::<_, Error>((setup, differences))
        })?;
        differences.iter().for_each(|difference| tracing::warn!("{difference}"));
        Ok(setup)
    }

    fn apply_over(
        &self,
        old: &Setup,
        house: House,
        state: &mut State,
        data: &Data,
        tables: &Tables,
    ) -> Result<(Setup, Vec<String>)> {
        check_same_contest(data, old, &self.setup)?;
        let now = Timestamp::now();
        // Until the file's deadline is edited, one that the organiser moved stands.
        let is_edited = old.settings.deadline != self.setup.settings.deadline;
        let reopens =
            state.finale == Finale::NotStarted && self.deadline.is_some_and(|it| it > now);
        if is_edited && (reopens || Phase::at(now, state) == Phase::Open) {
            // A contest that is open cannot have closed in the past.
            clock::move_deadline(state, self.deadline.map(|it| it.max(now)), now);
        } else if Phase::at(now, state) != Phase::Open {
            return self.apply_after_deadline(old, house, tables);
        }
        let (setup, house) = (self.as_file_says(old), house?);
        let mut differences = differences::of_settings(old, &self.setup, &setup)?;
        differences.extend(house::differences(&house, tables)?.into_iter().map(|it| it + "."));
        house::seat(&house, &self.ruleset, data, tables)?;
        Ok((setup, differences))
    }

    /// All that decides the final stays as it was, since the organiser can by now work out the draw.
    fn apply_after_deadline(
        &self,
        old: &Setup,
        house: House,
        tables: &Tables,
    ) -> Result<(Setup, Vec<String>)> {
        let Setup { name, guards, settings, .. } = self.as_file_says(old);
        let ServerSettings { deadline, public_value, .. } = old.settings.clone();
        // Tighter guards could get an entry suspended, and looser ones may be needed to reinstate one.
        let guards = guards.at_least(old.guards);
        let setup = Setup {
            name,
            guards,
            settings: ServerSettings { deadline, public_value, ..settings },
            ..old.clone()
        };
        let mut differences = differences::of_settings(old, &self.setup, &setup)?;
        let ignored = |it| format!("{it}. {}", differences::FROZEN);
        let of_house = match house {
            Ok(house) => house::differences(&house, tables)?,
            Err(error) => vec![format!("The file's house bots cannot play: {error}")],
        };
        differences.extend(of_house.into_iter().map(ignored));
        Ok((setup, differences))
    }

    /// A file that is silent about privacy does not end it.
    fn as_file_says(&self, old: &Setup) -> Setup {
        let mut setup = Setup { secret: old.secret.clone(), ..self.setup.clone() };
        setup.settings.private |= old.settings.private && !self.says_whether_private;
        setup
    }
}

pub(crate) fn ruleset_of(setup: &Setup) -> Result<Ruleset> {
    Ruleset::from_terms(&setup.terms, setup.guards)
        .map_err(|it| Error::host(format!("the data folder: {it}")))
}

/// As [`ruleset_of`], for admitting bots.
pub(crate) fn ruleset_in(data: &Data, setup: &Setup) -> Result<Ruleset> {
    Ok(ruleset_of(setup)?.with_interpreter(interpreter_of(data)?))
}

/// The first script settles the contest's interpreter, once that is known to load.
fn interpreter_of(data: &Data) -> Result<InterpreterSource> {
    let active = data.read(|tables| tables.active_submissions())?;
    let recorded = active.into_iter().find_map(|it| it.entrant?.interpreter);
    let kept = KeptInterpreters::new(data.dir());
    Ok(InterpreterSource::new(move |host| {
        let interpreter = kept.first_or_own(host, recorded.as_deref())?;
        host.compile_interpreter(&interpreter)?;
        kept.keep(&interpreter).map(|()| interpreter)
    }))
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
