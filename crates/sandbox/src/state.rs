//! A guest's `Store`: its WASI context, its limits and its metering.

use std::future::poll_fn;
use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use wasmtime::{AsContextMut, CallHook, CallHookHandler, Engine, Memory, Store, StoreContextMut};
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::{WasiCtx, WasiView};

use crate::limiter::Limiter;
use crate::port::{Port, Sink};
use crate::preview2::{Input, Writer};
use crate::profile::{Sampler, Window};
use crate::{Files, Launch, fees};

/// The store is filled once and only ever read, because writing fuel from a hook races with the
/// copy that compiled code keeps in a register. [`Meter`](crate::port::Meter) does the rationing.
const TANK: u64 = 1 << 62;
/// Fuel between two calls of the hook in code that calls nothing, and so the usual overshoot.
pub(crate) const YIELD_INTERVAL: u64 = 100_000;
/// Bytes that `wasmtime-wasi` may copy out of the guest in one call.
pub(crate) const MAX_LIFTED_BYTES: usize = 8 << 10;
/// Streams, pollables and the like that a component may hold at once.
const MAX_HANDLES: usize = 4096;
/// Reading the real clock costs about as much as the rest of the hook.
const CALLS_PER_WATCHDOG_CHECK: u32 = 16;

pub(crate) struct State {
    pub wasi: WasiP1Ctx,
    pub port: Port,
    pub random: ChaCha8Rng,
    pub limiter: Limiter,
    /// The export `memory`, once a host function has looked it up.
    pub memory: Option<Memory>,
    pub files: Option<Arc<Files>>,
    /// A component's memory, once it has asked for random bytes, as Python does at once.
    pub window: Option<Window>,
    sampler: Option<Box<Sampler>>,
    calls: u32,
}

pub(crate) fn new_store(
    engine: &Engine,
    port: Port,
    seed: [u8; 32],
    memory_mb: u32,
    Launch { argument, files, profile }: Launch,
) -> Store<State> {
    // No real folder is opened and no variable is set, so the rest of WASI has nothing to reach.
    let mut random = ChaCha8Rng::from_seed(seed);
    let mut wasi = WasiCtx::builder()
        .arg("bot")
        .args(argument.as_slice())
        .stdin(Input(port.clone()))
        .stdout(Writer(port.clone(), Sink::Stdout))
        .stderr(Writer(port.clone(), Sink::Stderr))
        .secure_random(ChaCha8Rng::from_rng(&mut random))
        .insecure_random(ChaCha8Rng::from_rng(&mut random))
        .insecure_random_seed(u128::from(random.next_u64()) << 64 | u128::from(random.next_u64()))
        .monotonic_clock(port.clone())
        .wall_clock(port.clone())
        .allow_tcp(false)
        .allow_udp(false)
        .allow_ip_name_lookup(false)
        .build_p1();
    wasi.ctx().table.set_max_capacity(MAX_HANDLES);
    let limiter = Limiter::new(memory_mb);
    let sampler = profile.map(|profile| Sampler::new(profile).into());
    let mut store = Store::new(
        engine,
        State { wasi, port, random, limiter, memory: None, files, window: None, sampler, calls: 0 },
    );
    store.limiter(|state| &mut state.limiter);
    store.set_hostcall_fuel(MAX_LIFTED_BYTES);
    store.call_hook_async(FuelHook);
    store.set_fuel(TANK).expect("the engine consumes fuel");
    store.fuel_async_yield_interval(Some(YIELD_INTERVAL)).expect("the engine consumes fuel");
    store
}

/// Makes the next instantiation free, up to about the cost of filling all of the guest's memory.
///
/// Wasmtime charges for copying data segments, which it does only where the system cannot map them.
pub(crate) fn begin_free_instantiation(store: &Store<State>, memory_mb: u32) {
    store.data().port.lock().meter.credit = u64::from(memory_mb + 1) << 20;
}

/// Also starts the interval between two yields afresh, since that decides where a guest is paused.
pub(crate) fn end_instantiation(store: &mut Store<State>) {
    store.data_mut().sampler.iter_mut().for_each(|it| it.begin());
    read_fuel(&store.as_context_mut());
    let port = store.data().port.clone();
    let mut shared = port.lock();
    if shared.meter.credit > 0 {
        let burnt = shared.meter.burnt.saturating_sub(shared.meter.credit);
        (shared.meter.burnt, shared.meter.credit) = (burnt, 0);
        let first_sample =
            store.data_mut().sampler.as_mut().and_then(|it| it.first_interval(&shared));
        drop(shared);
        store.set_fuel(TANK - burnt).expect("the engine consumes fuel");
        if first_sample.is_some() {
            store.fuel_async_yield_interval(first_sample).expect("the engine consumes fuel");
        }
    }
}

/// Brings the meter up to date with the store.
pub(crate) fn read_fuel(store: &StoreContextMut<'_, State>) {
    store.data().port.lock().meter.burnt = TANK - store.get_fuel().unwrap_or(TANK);
}

/// Runs before every call out of wasm, which includes wasmtime's own fuel yields.
struct FuelHook;

#[async_trait::async_trait]
impl CallHookHandler<State> for FuelHook {
    async fn handle_call_event(
        &self,
        mut store: StoreContextMut<'_, State>,
        event: CallHook,
    ) -> wasmtime::Result<()> {
        if matches!(event, CallHook::ReturningFromHost)
            && let Some(mut sampler) = store.data_mut().sampler.take()
        {
            let sampled = sampler.on_return(&mut store);
            store.data_mut().sampler = Some(sampler);
            return sampled;
        } else if !matches!(event, CallHook::CallingHost) {
            return Ok(());
        }
        read_fuel(&store);
        let State { port, calls, .. } = store.data_mut();
        *calls = calls.wrapping_add(1);
        poll_fn(|_| {
            let mut shared = port.lock();
            shared.poll_clearance().map(|()| {
                shared.meter.charge(1, fees::HOST_CALL);
                if calls.is_multiple_of(CALLS_PER_WATCHDOG_CHECK) {
                    shared.watchdog.check()?;
                }
                Ok(())
            })
        })
        .await
    }
}
