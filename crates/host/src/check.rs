//! The admission test: everything that can be learnt of a bot before it plays for points.

use std::cell::RefCell;

use arena_game::Seed;
use arena_player::excerpt;
use arena_referee::{GameRecord, Incident, Observer};
use arena_sandbox::LoadError;

use crate::{AdmissionError, Bot, Contest, Error, Host, ModuleInfo, Source};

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
    /// A short game with the bot in seat 0, and the game's first built-in bot in the others.
    pub trial: Option<GameRecord>,
    /// What its author may want to know, though it bars nothing.
    pub notes: Vec<String>,
}

impl Host {
    /// Checks the format, size and imports, compiles within limits, and plays a trial game.
    ///
    /// # Errors
    ///
    /// When there is no such bot, or the host fails.
    pub fn check(&self, source: &Source, contest: &Contest) -> Result<Check, Error> {
        let bot = match self.admit(source, contest) {
            Err(AdmissionError::Load(LoadError::Refused(refusal))) => {
                return Ok(Check { refusal: Some(refusal.to_string()), ..Check::default() });
            }
            Err(AdmissionError::Refused(refusal)) => {
                return Ok(Check { refusal: Some(refusal), ..Check::default() });
            }
            admission => admission.map_err(|error| error.at(source.to_string()))?,
        };
        let opponent = Source::Builtin(contest.game.builtins[0].name.to_owned());
        let opponent =
            self.admit(&opponent, contest).map_err(|error| error.at(opponent.to_string()))?;
        let mut seats = vec![&opponent; *contest.game.seats.start()];
        seats[0] = &bot;

        let firsts = FirstIncidents::default();
        let trial = contest.for_trial().play(
            &seats,
            Seed::from_text("trial"),
            &firsts,
            &mut Default::default(),
        );
        let trial = trial.map_err(|error| Error::Host(format!("{source}: {}", error.cause)))?;
        let fault = trial.seats[0].fault.as_ref();
        let refusal = fault.map(|fault| format!("in the trial game it had a {fault}"));
        let notes = notes(&bot, &trial, firsts);
        let summary = bot.entry().map(|entry| match bot.credits() {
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
            notes,
        })
    }
}

fn notes(bot: &Bot, trial: &GameRecord, firsts: FirstIncidents) -> Vec<String> {
    let (seat, mut notes) = (&trial.seats[0], Vec::new());
    let warnings = bot.entry().into_iter().flat_map(|entry| &entry.warnings);
    notes.extend(warnings.map(|warning| format!("Warning at {}", excerpt(warning, 1000))));
    if seat.missed_ticks > 0 && seat.fault.is_none() {
        notes.push(format!(
            "It missed {} of {} ticks for lack of fuel. Ask for delta views, or spread its work over several ticks.",
            seat.missed_ticks, trial.ticks
        ));
    }
    notes.extend(
        firsts.rejection.take().map(|first| {
            format!("Rejected actions: {}. The first, {first}", seat.rejected_actions)
        }),
    );
    notes.extend(
        firsts.warning.take().map(|first| format!("Its log has warnings. The first, {first}")),
    );
    let lacking =
        match bot.program().map(|program| (program.imports_files(), program.imports_sockets())) {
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
