//! `arena env`: another program steps games, and answers for some of their seats.
//!
//! This module reads and writes the lines, `session` carries out each request, and an `Episode` is
//! one game in progress.

mod episode;
mod messages;
mod session;

use std::io::{self, BufRead, Read};

use anyhow::Result;

use self::messages::{Failure, MAX_REQUEST_BYTES};
use self::session::Session;
use crate::failure::bad_input;
use crate::setup::RulesetArgs;
use crate::{json, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    ruleset: RulesetArgs,
    /// Show the log, rejected actions and missed ticks of every seat and the log of the game, on stderr
    #[arg(long)]
    log: bool,
}

pub(crate) fn execute(args: Args) -> Result<()> {
    #[cfg(unix)]
    exit_with_the_reader()?;
    let session = Session::new(&args.ruleset, args.log);
    let mut session = session.inspect_err(|error| _ = json::print(&Failure::new(error)))?;
    json::print(&session.greeting())?;

    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    while (&mut stdin).take(MAX_REQUEST_BYTES + 1).read_until(b'\n', &mut line)? > 0 {
        let reply = if line.len() as u64 > MAX_REQUEST_BYTES && !line.ends_with(b"\n") {
            stdin.skip_until(b'\n')?;
            Err(bad_input(
                "the request",
                format!("it is over the limit of {} MiB", MAX_REQUEST_BYTES >> 20),
            ))
        } else {
            session.respond(arena_text::without_bom(&line))
        };
        terminal::write_out(&reply.or_else(|error| json::line(&Failure::new(&error)))?)?;
        line.clear();
    }
    Ok(())
}

/// The end of stdin goes unseen during a step, and an `exec:` bot can make a step last for ever.
#[cfg(unix)]
fn exit_with_the_reader() -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    let watch = || {
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        {
            arena_host::exit_with_children(0);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}
