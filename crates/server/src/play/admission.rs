//! Puts an upload through the admission test.

use arena_host::{CheckError, Host, Ruleset, Source, TRIES, retry};
use arena_store::data::{Data, Setup, Subfolder, Submission};

use crate::contest::{game_errors, submissions};
use crate::error::{Error, Result};

/// Gives the submission as it is afterwards. If the host fails at every try, that is suspended.
pub(crate) fn admit(
    data: &Data,
    setup: &Setup,
    host: &Host,
    ruleset: &Ruleset,
    submission: &Submission,
) -> Result<Submission> {
    let source = Source::File(data.upload_path(Subfolder::Modules, &submission.module));
    let params = submission.entrant.clone().unwrap_or_default().params;
    let check = retry(TRIES, CheckError::may_pass, || {
        host.check(&source, &params, ruleset, setup.schedule.seats)
    });
    data.write(|tables| match check {
        Ok(check) => submissions::decide(tables, setup, submission.id, check),
        // It stays pending.
        Err(error) if error.is_stall() => Err(Error::host(error)),
        Err(error) => {
            if let CheckError::Game(cause) = &error {
                game_errors::record(tables, &[&submissions::name_of(tables, submission)?], cause)?;
            }
            submissions::suspend(
                tables,
                submission.id,
                &format!("it could not be checked: {error}"),
            )?;
            submissions::by_id(tables, submission.id)
        }
    })
}
