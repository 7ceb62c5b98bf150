//! The admission test: everything that can be learnt of a bot before it plays for points.

use std::cell::RefCell;

use arena_game::{Description, Seed};
use arena_player::HostError;
use arena_referee::{GameRecord, Incident, Observer, PlayError};
use arena_sandbox::LoadError;
use arena_text::{counted, excerpt};

use crate::{
    AdmissionError, Bot, Error, Host, ModuleInfo, NOT_A_BOT, Params, Ruleset, Source, catch_panic,
};

/// What came of checking a bot. All its text is safe to print.
#[derive(Clone, Debug, Default)]
pub struct Check {
    /// Why it may not play. `None` means that it is admitted.
    pub refusal: Option<String>,
    /// Known once it has loaded.
    pub module: Option<ModuleInfo>,
    /// What its source calls it, and its author.
    pub credits: [Option<String>; 2],
    /// For source that the game runs itself: completes "It is …".
    pub summary: Option<String>,
    /// A short game with the bot in seat 0.
    pub trial: Option<GameRecord>,
    /// The built-in bot in the trial's other seats. Without one, those have copies of the bot.
    pub opponent: Option<String>,
    /// What its author may want to know, though it bars nothing.
    pub notes: Vec<String>,
}

/// Why a bot could not be checked. That is no verdict on it.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error(transparent)]
    Admission(#[from] AdmissionError),
    #[error("{}", if let PlayError::Seat { cause, .. } = .0 { cause.to_string() } else { .0.to_string() })]
    Trial(#[from] PlayError),
    /// The game broke down, and the text ends with a command that shows that again.
    #[error("{0}")]
    Game(String),
    #[error("{0}")]
    Panic(String),
}

impl CheckError {
    /// Says so of the bot at `origin`.
    pub fn at(self, origin: String) -> Error {
        match self {
            Self::Admission(error) => error.at(origin),
            _ => Error::Host(format!("{origin}: {self}")),
        }
    }

    /// Whether another try could end otherwise.
    pub fn may_pass(&self) -> bool {
        !matches!(
            self,
            Self::Trial(PlayError::Seat { cause: HostError::Watchdog(_), .. }) | Self::Game(_)
        )
    }

    /// Whether the machine stood still, which says nothing about the bot.
    pub fn is_stall(&self) -> bool {
        matches!(self, Self::Admission(error) if error.is_stall())
            || matches!(self, Self::Trial(PlayError::Seat { cause: HostError::Stalled(_), .. }))
    }
}

impl Host {
    /// Checks the format, size and imports, compiles within limits, and plays a trial game with
    /// so many `seats`. It never panics.
    pub fn check(
        &self,
        source: &Source,
        params: &Params,
        ruleset: &Ruleset,
        seats: usize,
    ) -> Result<Check, CheckError> {
        catch_panic(|| self.examine(source, params, ruleset, seats)).map_err(CheckError::Panic)?
    }

    fn examine(
        &self,
        source: &Source,
        params: &Params,
        ruleset: &Ruleset,
        seats: usize,
    ) -> Result<Check, CheckError> {
        let bot = match self.admit(source, ruleset) {
            Err(AdmissionError::Load(LoadError::Refused(refusal))) => {
                return Ok(Check { refusal: Some(refusal.to_string()), ..Check::default() });
            }
            Err(AdmissionError::Refused(refusal)) => {
                return Ok(Check { refusal: Some(refusal), ..Check::default() });
            }
            admission => admission?.admit_params(params)?,
        };
        let Trial { record: trial, opponent, firsts } = self.play_trial(&bot, ruleset, seats)?;
        let own_seats = if opponent.is_some() { &trial.seats[..1] } else { &trial.seats };
        let fault = own_seats.iter().find_map(|seat| seat.fault.as_ref());
        let refusal = match bot.is_a_game(ruleset) {
            true => Some(NOT_A_BOT.to_owned()),
            false => fault.map(|fault| format!("in the trial game it had a {fault}")),
        };
        let notes = notes(&bot, &ruleset.game, &trial, firsts);
        let summary = bot.assembled().map(|entry| match bot.credits() {
            [Some(title), Some(author)] => format!("{title} by {author}, {}", entry.summary),
            [Some(title), None] => format!("{title}, {}", entry.summary),
            [None, _] => entry.summary.clone(),
        });
        Ok(Check {
            refusal,
            credits: bot.credits(),
            summary,
            module: bot.module().cloned(),
            trial: Some(trial),
            opponent,
            notes,
        })
    }

    /// The opponent is the game's first built-in bot. If that cannot play under these rules and
    /// limits, the bot meets copies of itself, so that no verdict is the opponent's doing.
    fn play_trial(&self, bot: &Bot, ruleset: &Ruleset, seats: usize) -> Result<Trial, CheckError> {
        let against = |rival: &Bot, opponent: Option<&String>| {
            let (mut bots, firsts) = (vec![rival; seats], FirstIncidents::default());
            bots[0] = bot;
            let position = Seed::from_text("trial");
            let record =
                ruleset.for_trial().play(&bots, position, &firsts, &mut Default::default());
            let record = record.map_err(|error| match error {
                PlayError::Game(error) => CheckError::Game(ruleset.with_reproduction(
                    &error.to_string(),
                    &bots,
                    position,
                    false,
                )),
                error => error.into(),
            })?;
            Ok(Trial { record, opponent: opponent.cloned(), firsts })
        };
        if let Some(builtin) = ruleset.game.builtins.first().filter(|_| seats > 1)
            && let Ok(rival) = self.admit_builtin(builtin, None, ruleset)
        {
            let trial = against(&rival, Some(&builtin.name));
            let has_rival_failed = match &trial {
                Ok(Trial { record, .. }) => record
                    .seats
                    .iter()
                    .position(|it| it.fault.is_some())
                    .is_some_and(|seat| seat > 0),
                Err(error) => matches!(error, CheckError::Trial(PlayError::Seat { seat: 1.., .. })),
            };
            // A program outside the sandbox may not be able to take several seats.
            if !has_rival_failed || bot.module().is_none() {
                return trial;
            }
        }
        against(bot, None)
    }
}

struct Trial {
    record: GameRecord,
    opponent: Option<String>,
    firsts: FirstIncidents,
}

fn notes(bot: &Bot, game: &Description, trial: &GameRecord, firsts: FirstIncidents) -> Vec<String> {
    let (seat, mut notes) = (&trial.seats[0], Vec::new());
    let warnings = bot.assembled().into_iter().flat_map(|entry| &entry.warnings);
    notes.extend(warnings.map(|warning| format!("Warning at {}", excerpt(warning, 1000))));
    if seat.missed_ticks > 0 && seat.fault.is_none() {
        let advice = match game.late_answers_apply {
            true => "Ask for delta views, or spread its work over several ticks",
            false => "This game drops a late answer, so do less on each tick",
        };
        notes.push(format!(
            "It missed {} of {} ticks for lack of fuel. {advice}.",
            seat.missed_ticks, trial.ticks
        ));
    }
    // Such as for want of a legal move.
    let is_blamed = trial.reason.as_ref().is_some_and(|it| it.starts_with("{0}"));
    if is_blamed && seat.placing.rank > 1 && seat.fault.is_none() {
        let mut names = vec!["its rival"; trial.seats.len()];
        names[0] = "it";
        let (length, reason) =
            (counted(trial.ticks as usize, &game.tick), trial.reason_for(&names));
        notes.extend(
            reason.map(|reason| format!("It lost the trial game after {length}: {reason}.")),
        );
    }
    notes.extend(
        firsts.rejection.take().map(|first| {
            format!("Rejected actions: {}. The first, {first}", seat.rejected_actions)
        }),
    );
    notes.extend(
        firsts.warning.take().map(|first| format!("Its log has warnings. The first, {first}")),
    );
    // The tools that make components import all of WASI, whatever the bot uses.
    let is_component = bot.module().is_some_and(|it| it.is_component);
    let lacking = match bot
        .program()
        .filter(|_| !is_component)
        .map(|program| (program.imports_files, program.imports_sockets))
    {
        Some((true, true)) => "files and sockets",
        Some((true, false)) => "files",
        Some((false, true)) => "sockets",
        _ => return notes,
    };
    notes.push(format!(
        "It imports functions for {lacking}, as some languages always do. The sandbox has none, so any use fails: \
         build what data it needs into the program."
    ));
    notes
}

/// Seat 0's first incident of each kind.
#[derive(Default)]
struct FirstIncidents {
    rejection: RefCell<Option<String>>,
    warning: RefCell<Option<String>>,
}

impl Observer for FirstIncidents {
    fn observe(&self, seat: usize, tick: u32, incident: Incident<'_>) {
        match (seat, incident) {
            (0, Incident::Rejected { action, reason }) => {
                self.rejection
                    .borrow_mut()
                    .get_or_insert_with(|| format!("at tick {tick}: {action}: {reason}"));
            }
            (0, Incident::Warning(warning)) => {
                self.warning
                    .borrow_mut()
                    .get_or_insert_with(|| format!("at tick {tick}: {warning}"));
            }
            _ => {}
        }
    }
}
