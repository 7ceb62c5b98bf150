//! How many games this machine can play at once.

use std::num::NonZeroUsize;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Ruleset;
use crate::program::MEMORY_MB;

/// What a seat may use besides its linear memory: tables, stack, messages and its answer.
const SEAT_OVERHEAD_MB: u64 = 16;

impl Ruleset {
    /// One for each core, or fewer if bots that used all their memory would not fit in what is free.
    pub fn default_jobs(&self, seats: usize) -> usize {
        usable_mb().map_or(cores(), |usable| jobs_within(usable, self.game_mb(seats)).min(cores()))
    }

    /// The most MiB that one game and its bots can use.
    pub fn game_mb(&self, seats: usize) -> u64 {
        let memory_mb = if self.game.source.is_some() { 0 } else { self.limits.bot.memory_mb };
        game_mb(memory_mb, seats) + self.game.program.as_ref().map_or(0, |_| u64::from(MEMORY_MB))
    }
}

/// Those that this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// The MiB that games may use: what is free, within the limit of this process's cgroup, less a
/// quarter for compiled code, results and other programs.
pub fn usable_mb() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let own = sysinfo::get_current_pid().ok().and_then(|pid| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            ProcessRefreshKind::nothing(),
        );
        system.process(pid)?.cgroup_limits()
    });
    // A container may hide the process's own cgroup, and show its limit at the root.
    let limit = own
        .or_else(|| system.cgroup_limits())
        .map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
    // Where the system does not say what is free, it says 0.
    let free = Some(system.available_memory()).filter(|&it| it > 0)?;
    Some(((free.min(limit) >> 20) * 3 / 4).max(1))
}

fn game_mb(memory_mb: u32, seats: usize) -> u64 {
    (u64::from(memory_mb) + SEAT_OVERHEAD_MB) * seats.max(1) as u64
}

fn jobs_within(usable_mb: u64, game_mb: u64) -> usize {
    (usable_mb / game_mb).max(1) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_whose_bots_use_all_their_memory_fit_in_the_machine() {
        assert_eq!(jobs_within(6144, game_mb(256, 2)), 11);
        assert_eq!(jobs_within(49_152, game_mb(256, 20)), 9);
        assert_eq!(jobs_within(384, game_mb(4096, 2)), 1);
    }
}
