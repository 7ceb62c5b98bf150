//! Puts an upload through the admission test.

use std::thread;
use std::time::Duration;

use arena_host::{Contest, Host, Source};
use arena_store::data::{Data, Setup, Shelf, Submission};

use crate::contest::submissions;
use crate::error::Result;

/// Ctrl-C also ends the compiler's process. A server that is stopping never gets past this wait,
/// so it leaves the upload pending.
const SECOND_TRY_AFTER: Duration = Duration::from_secs(12);

/// Gives the submission as it is afterwards. If the host fails twice, that is suspended.
pub(crate) fn admit(
    data: &Data,
    setup: &Setup,
    host: &Host,
    contest: &Contest,
    submission: &Submission,
) -> Result<Submission> {
    let path = data.upload_path(Shelf::Modules, &submission.module);
    let check = || host.check(&Source::File(path.clone()), contest);
    let check = check().or_else(|_| {
        thread::sleep(SECOND_TRY_AFTER);
        check()
    });
    data.write(|tables| match check {
        Ok(check) => submissions::decide(tables, setup, submission.id, check),
        Err(error) => {
            let cause = error.to_string().replace(&format!("{}: ", path.display()), "");
            submissions::suspend(
                tables,
                submission.id,
                &format!("it could not be checked: {cause}"),
            )?;
            submissions::by_id(tables, submission.id)
        }
    })
}
