//! Counts the CPU time of one guest, so that a busy or stopped machine is not held against it.

use std::time::{Duration, Instant};

use arena_player::HostError;
use cpu_time::ThreadTime;

/// The thread's clock takes a system call to read, which costs more than a short run does. So a
/// run that is this short counts in real time, and a reading that is this young is used again.
const SHORT: Duration = Duration::from_millis(1);

/// The real time after which work that has not used `cpu_limit` is given up all the same.
pub(crate) fn backstop(cpu_limit: Duration) -> Duration {
    (20 * cpu_limit).max(Duration::from_secs(3600))
}

/// It must stay on the thread that made it, as a guest does.
pub(crate) struct Watchdog {
    limit: Duration,
    /// Over the runs that have ended.
    cpu_time: Duration,
    real_time: Duration,
    /// When the current run began.
    began: Instant,
    /// The thread's CPU time at a moment just before that.
    reading: (Instant, Duration),
}

impl Watchdog {
    pub(crate) fn new(limit: Duration) -> Self {
        let now = Instant::now();
        let reading = (now, thread_time());
        Self { limit, cpu_time: Duration::ZERO, real_time: Duration::ZERO, began: now, reading }
    }

    pub(crate) fn begin_run(&mut self) {
        self.began = Instant::now();
        if self.began - self.reading.0 > SHORT {
            self.reading = (self.began, thread_time());
        }
    }

    /// Fails if the current run has used up what was left.
    pub(crate) fn check(&self) -> Result<(), HostError> {
        let real_time = self.began.elapsed();
        // A thread cannot have used more CPU time than real time.
        if self.cpu_time + real_time <= self.limit && self.real_time <= self.limit {
            return Ok(());
        }
        self.judge(self.cpu_time + self.cpu_time_of_run(real_time), self.real_time + real_time)
    }

    pub(crate) fn end_run(&mut self) -> Result<(), HostError> {
        let real_time = self.began.elapsed();
        self.cpu_time += self.cpu_time_of_run(real_time);
        self.real_time += real_time;
        self.judge(self.cpu_time, self.real_time)
    }

    fn cpu_time_of_run(&self, real_time: Duration) -> Duration {
        if real_time <= SHORT {
            return real_time;
        }
        let (read_at, read) = self.reading;
        thread_time().saturating_sub(read + (self.began - read_at))
    }

    fn judge(&self, cpu_time: Duration, real_time: Duration) -> Result<(), HostError> {
        if cpu_time > self.limit {
            Err(HostError::Watchdog(self.limit))
        } else if real_time > self.limit && real_time > backstop(self.limit) {
            Err(HostError::Stalled(real_time))
        } else {
            Ok(())
        }
    }
}

fn thread_time() -> Duration {
    ThreadTime::now().as_duration()
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_millis(50);

    #[test]
    fn time_off_the_cpu_does_not_count_and_time_on_it_does() {
        let mut watchdog = Watchdog::new(LIMIT);
        watchdog.begin_run();
        std::thread::sleep(2 * LIMIT);
        assert_eq!((watchdog.check(), watchdog.end_run()), (Ok(()), Ok(())));

        let spin = || {
            let began = ThreadTime::now();
            while began.elapsed() < 2 * LIMIT {}
        };
        spin();
        watchdog.begin_run();
        assert_eq!(watchdog.check(), Ok(()), "that was between its runs");
        spin();
        assert_eq!(watchdog.check(), Err(HostError::Watchdog(LIMIT)));
    }

    #[test]
    fn the_backstop_blames_nobody() {
        let hours = Duration::from_secs(7200);
        assert_eq!(Watchdog::new(LIMIT).judge(LIMIT, hours), Err(HostError::Stalled(hours)));
    }
}
