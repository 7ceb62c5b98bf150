//! Brings a data folder into line with the contest's file.

use arena_game::SettingError;
use arena_host::{GameOptions, Host, InterpreterSource, Ruleset};
use arena_runner::{AdmittedEntry, KeptGames, KeptInterpreters, TournamentFile};
use arena_store::data::{Data, FileChanges, Finale, Setup, State, Tables};
use arena_tournament::config::ServerSettings;
use arena_tournament::{Format, Schedule};
use jiff::Timestamp;

use super::clock::{self, Phase};
use super::{deadline, differences, final_size, house, secrets, submissions};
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
        let (config, (mut ruleset, schedule)) = (file.config, settings_of(file, host, data)?);
        // An upgrade of arena then changes nothing in a contest that is under way.
        let state = data.map(|it| it.read(|tables| tables.state())).transpose()?;
        if let Some(old) = state.and_then(|it| it.setup).filter(|_| config.runtime.is_none()) {
            ruleset = ruleset.on_runtime_of(&old.terms);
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
            format: config.structure.format,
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
                Some(old) => {
                    let (setup, differences) =
                        self.apply_over(&old, house, &mut state, data, tables)?;
                    if setup.terms.program != old.terms.program
                        && state.game_errors.take().is_some()
                    {
                        submissions::check_suspended_again(tables)?;
                    }
                    (setup, differences)
                }
                None => {
                    state.deadline = self.deadline;
                    house::seat(&house?, &self.ruleset, data, tables)?;
                    (self.setup.clone(), Vec::new())
                }
            };
            if setup.terms.program == self.setup.terms.program {
                KeptGames::new(data.dir()).keep(&self.ruleset.game)?;
            }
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
            deadline::move_common(tables, state, self.deadline.map(|it| it.max(now)), now)?;
        } else if Phase::at(now, state) != Phase::Open {
            return self.apply_after_deadline(old, house, state, tables);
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
        state: &mut State,
        tables: &Tables,
    ) -> Result<(Setup, Vec<String>)> {
        let Setup { name, guards, settings, .. } = self.as_file_says(old);
        let ServerSettings { deadline, public_value, mut finale, .. } = old.settings.clone();
        // A final that cannot be played at all may still be given another format.
        if state.finale == Finale::NotStarted
            && final_size::problem(old, submissions::field(tables)?.len()).is_some()
        {
            finale = settings.finale;
        }
        // Tighter guards could get an entry suspended, and looser ones may be needed to reinstate one.
        let guards = guards.at_least(old.guards);
        let mut setup = Setup {
            name,
            guards,
            settings: ServerSettings { deadline, public_value, finale, ..settings },
            ..old.clone()
        };
        if self.mends_game(old, state) {
            setup.terms.program.clone_from(&self.setup.terms.program);
            setup.terms.rules.clone_from(&self.setup.terms.rules);
            state.replaced_games.extend(old.terms.game_hash().map(str::to_owned));
        }
        let mut differences = differences::of_settings(old, &self.setup, &setup)?;
        let ignored = |it| format!("{it}. {}", differences::FROZEN);
        let of_house = match house {
            Ok(house) => house::differences(&house, tables)?,
            Err(error) => vec![format!("The file's house bots cannot play: {error}")],
        };
        differences.extend(of_house.into_iter().map(ignored));
        Ok((setup, differences))
    }

    /// A game that has broken down would otherwise keep the final from ever ending. The mended one
    /// may have more settings, but must keep the values of the old ones, and the seats.
    fn mends_game(&self, old: &Setup, state: &State) -> bool {
        let (new, mut settings) = (&self.setup, old.terms.rules.as_object().into_iter().flatten());
        state.finale != Finale::Finished
            && state.game_errors.is_some()
            && new.terms.program != old.terms.program
            && new.schedule.seats == old.schedule.seats
            && settings.all(|(key, value)| new.terms.rules[key] == *value)
    }

    /// A file that is silent about privacy does not end it.
    fn as_file_says(&self, old: &Setup) -> Setup {
        let mut setup = Setup { secret: old.secret.clone(), ..self.setup.clone() };
        setup.settings.private |= old.settings.private && !self.says_whether_private;
        setup
    }
}

/// What the contest's `file` says. `data` is its folder, unless that is still to be made.
pub(crate) fn settings_of(
    file: &TournamentFile,
    host: &Host,
    data: Option<&Data>,
) -> Result<(Ruleset, Schedule)> {
    let options =
        GameOptions { allows_exec: false, interpreter: data.map(interpreter_of).transpose()? };
    let structure = file.config.structure;
    if structure.playoff.is_some()
        || !matches!(structure.format, Format::RoundRobin | Format::Dynahill)
    {
        let key = if structure.format == Format::RoundRobin { "playoff" } else { "format" };
        let problem = "is for a tournament with an end, and a server's ladder has none; for the final, move it to [server.final] with any `rounds` and `playoff`";
        return Err(file.document.blame(SettingError::new(key, problem)).into());
    }
    let (ruleset, schedule) = file.settings(host, options)?;
    let blame = |error: SettingError| file.document.blame(error.within("server.final"));
    file.config.server.finale.check_seats(schedule.seats).map_err(blame)?;
    Ok((ruleset, schedule))
}

/// What the contest in `data` is played under.
pub(crate) fn ruleset_in(host: &Host, data: &Data, setup: &Setup) -> Result<Ruleset> {
    let ruleset =
        Ruleset::from_terms(host, &setup.terms, setup.guards, &KeptGames::new(data.dir()));
    let ruleset = ruleset.map_err(|it| Error::host(format!("the data folder: {it}")))?;
    Ok(ruleset.with_interpreter(interpreter_of(data)?))
}

/// The first script settles the contest's interpreter, once that is known to load.
fn interpreter_of(data: &Data) -> Result<InterpreterSource> {
    let (state, active) =
        data.read(|tables| Ok::<_, Error>((tables.state()?, tables.active_submissions()?)))?;
    let of_game = state.setup.and_then(|it| it.terms.program?.interpreter);
    let recorded = of_game.or_else(|| active.into_iter().find_map(|it| it.entrant?.interpreter));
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
