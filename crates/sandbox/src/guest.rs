//! Drives one running bot.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use arena_player::{HostError, Output, Player, RunState};
use wasmtime::AsContextMut;

use crate::linked::Linked;
use crate::port::{Port, Wait};

use crate::{GuestLimits, Launch, Profile, Runtime, fees, state, stop};

/// One instance of a [`Program`](crate::Program), for one seat of one game.
pub struct Guest {
    life: Life,
    port: Port,
    /// The timeout of the poll that it is in, which expires if it is run with no new input.
    timeout: Option<u64>,
    profile: Option<Profile>,
}

enum Life {
    Running(Pin<Box<dyn Future<Output = Result<RunState, HostError>>>>),
    Over(Result<RunState, HostError>),
}

impl Guest {
    pub(crate) fn new(
        program: Linked,
        seed: [u8; 32],
        limits: GuestLimits,
        launch: Launch,
    ) -> Self {
        let (port, profile) = (Port::new(limits), launch.profile.clone());
        let mut store =
            state::new_store(program.engine(), port.clone(), seed, limits.memory_mb, launch);
        if limits.runtime >= Runtime::V2 {
            state::begin_free_instantiation(&store, limits.memory_mb);
        }
        let life = Life::Running(Box::pin(async move {
            let result = program.run_main(&mut store, limits.runtime).await;
            state::read_fuel(&store.as_context_mut());
            stop::explain(result, store.data().limiter.refused.as_deref())
        }));
        Self { life, port, timeout: None, profile }
    }

    fn finish_profile(&mut self) {
        self.profile.take().inspect(|it| it.finish(&self.port.lock().meter));
    }

    fn poll_until_status(&mut self) -> Result<RunState, HostError> {
        loop {
            match &mut self.life {
                Life::Over(ending) => return ending.clone(),
                Life::Running(future) => {
                    if let Poll::Ready(ending) =
                        future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
                    {
                        self.life = Life::Over(ending);
                        continue;
                    }
                }
            }
            let mut shared = self.port.lock();
            match std::mem::take(&mut shared.wait) {
                Wait { parked: Some(status), .. } => return Ok(status),
                Wait { for_input: true, until, .. } => {
                    self.timeout = until;
                    return Ok(if until.is_some() {
                        RunState::Listening
                    } else {
                        RunState::Blocked
                    });
                }
                Wait { until: Some(when), .. } => shared.sleep_until(when),
                // The hook cannot tell a fuel yield from a call, and charged for one.
                Wait { .. } => {
                    shared.meter.fees = shared.meter.fees.saturating_sub(fees::HOST_CALL);
                    shared.has_yielded = true;
                }
            }
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.finish_profile();
    }
}

impl Player for Guest {
    fn grant(&mut self, tick: u32, fuel: u64) {
        let mut shared = self.port.lock();
        shared.tick = tick;
        shared.meter.grant(fuel);
    }

    fn charge(&mut self, fuel: u64) {
        self.port.lock().meter.charge(1, fuel);
        self.profile.iter().for_each(|it| it.add_answer_fee(fuel));
    }

    fn fuel_used(&self) -> u64 {
        self.port.lock().meter.used()
    }

    fn send(&mut self, bytes: &[u8]) {
        self.port.lock().stdin.push(bytes);
    }

    fn close(&mut self) {
        // What it does with its last message is no part of the game.
        self.finish_profile();
        self.port.lock().stdin.closed = true;
    }

    fn run(&mut self, output: &mut Output) -> Result<RunState, HostError> {
        let mut shared = self.port.lock();
        shared.watchdog.begin_run();
        if let Some(when) = self.timeout.take().filter(|_| !shared.stdin.is_ready()) {
            shared.sleep_until(when);
        }
        drop(shared);

        let status = self.poll_until_status();

        let mut shared = self.port.lock();
        output.stdout.append(&mut shared.output.stdout);
        output.stderr.append(&mut shared.output.stderr);
        shared.watchdog.end_run().and(status)
    }
}
