//! How many games this machine can play at once.

use std::num::NonZeroUsize;

use sysinfo::System;

use crate::Contest;

/// What a seat may use besides its linear memory: tables, stack, messages and its answer.
const SEAT_OVERHEAD_MB: u64 = 16;

impl Contest {
    /// One for each core, or fewer if bots that used all their memory would not fit in what is free.
    pub fn default_jobs(&self, seats: usize) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match (&self.game.source, available_mb()) {
            (None, Some(available)) => {
                jobs_within(available, self.limits.bot.memory_mb, seats).min(cores)
            }
            _ => cores,
        }
    }
}

/// A quarter is left for compiled code, results and other programs.
fn jobs_within(available_mb: u64, memory_mb: u32, seats: usize) -> usize {
    let game_mb = (u64::from(memory_mb) + SEAT_OVERHEAD_MB) * seats.max(1) as u64;
    (available_mb * 3 / 4 / game_mb).max(1) as usize
}

/// Within a container's limit, if there is one.
fn available_mb() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let limit =
        system.cgroup_limits().map_or(u64::MAX, |it| it.total_memory.saturating_sub(it.rss));
    Some(system.available_memory().min(limit) >> 20).filter(|&it| it > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_whose_bots_use_all_their_memory_fit_in_the_machine() {
        assert_eq!(jobs_within(8192, 256, 2), 11);
        assert_eq!(jobs_within(65_536, 256, 20), 9);
        assert_eq!(jobs_within(512, 4096, 2), 1);
    }
}
