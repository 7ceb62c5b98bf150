//! WASI preview 1.
//!
//! `wasmtime-wasi` supplies every function. Those that move bytes or wait are replaced here, to
//! charge for their arguments and to keep off the real clock.

use std::future::poll_fn;
use std::ops::Range;
use std::task::Poll;

use rand_chacha::rand_core::Rng;
use wasmtime::{
    Caller, Engine, Extern, ExternType, InstancePre, Linker, Module, Result, Val, format_err,
};
use wasmtime_wasi::I32Exit;

use crate::port::{CHUNK, Shared, Sink};
use crate::state::State;
use crate::{Runtime, fees, inspect};

pub(crate) const MODULE: &str = "wasi_snapshot_preview1";
/// Has the one function that is not WASI's.
pub(crate) const OWN_MODULE: &str = "arena";

const SUCCESS: u32 = 0;
const BAD_DESCRIPTOR: u32 = 8;
const INVALID: u32 = 28;
const IS_A_PIPE: u32 = 70;

/// The most buffers or subscriptions in one call, like POSIX's `IOV_MAX`.
const MAX_LIST: u32 = 1024;
const IOVEC_BYTES: u32 = 8;
const SUBSCRIPTION_BYTES: u32 = 48;
const EVENT_BYTES: usize = 32;

pub(crate) fn linker(engine: &Engine) -> Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    wasmtime_wasi::p1::add_to_linker_async(&mut linker, |state: &mut State| &mut state.wasi)?;
    linker
        .allow_shadowing(true)
        .func_wrap_async(MODULE, "fd_read", |caller, args| Box::new(fd_read(caller, args)))?
        .func_wrap_async(MODULE, "fd_write", |caller, args| Box::new(fd_write(caller, args)))?
        .func_wrap_async(MODULE, "poll_oneoff", |caller, args| Box::new(poll_oneoff(caller, args)))?
        .func_wrap_async(MODULE, "random_get", |caller, args| Box::new(random_get(caller, args)))?
        .func_wrap(OWN_MODULE, "fuel_left", |caller: Caller<'_, State>| {
            caller.data().port.lock().fuel_left()
        })?
        // The original makes a status above 125 an error of its own.
        .func_wrap(MODULE, "proc_exit", |status: i32| -> Result<()> {
            Err(I32Exit(status).into())
        })?;
    Ok(linker)
}

/// A WASI function that the sandbox lacks traps when it is called, since a library may import one
/// that the bot never uses.
pub(crate) fn link(
    shared: &Linker<State>,
    module: &Module,
    runtime: Runtime,
) -> Result<InstancePre<State>> {
    let mut linker = shared.clone();
    linker.allow_shadowing(false);
    for import in module.imports().filter(|it| it.module() == MODULE) {
        let (name, ExternType::Func(signature)) = (import.name(), import.ty()) else { continue };
        let trap = inspect::call_of_missing(name);
        // That fails for each function that the sandbox has.
        let is_missing = linker
            .func_new(MODULE, name, signature.clone(), move |_, _, _| Err(format_err!("{trap}")))
            .is_ok();
        if runtime >= Runtime::V2 && !is_missing && error_without_files(name, 0).is_some() {
            let name_again = name.to_owned();
            linker
                .allow_shadowing(true)
                .func_new(MODULE, name, signature, move |_, arguments, results| {
                    let error = error_without_files(
                        &name_again,
                        arguments.first().and_then(Val::i32).unwrap_or(-1),
                    );
                    results.fill(Val::I32(error.unwrap_or_default() as i32));
                    Ok(())
                })?
                .allow_shadowing(false);
        }
    }
    linker.instantiate_pre(module)
}

/// The error of a function that needs a file. The originals first copy their buffers, and so fail
/// otherwise when one is large.
fn error_without_files(function: &str, descriptor: i32) -> Option<u32> {
    match (function, descriptor) {
        ("fd_pread", 0) | ("fd_pwrite", 1 | 2) => Some(IS_A_PIPE),
        ("fd_pread" | "fd_pwrite", _) => Some(BAD_DESCRIPTOR),
        _ => function.starts_with("path_").then_some(BAD_DESCRIPTOR),
    }
}

async fn fd_read(
    mut caller: Caller<'_, State>,
    (fd, iovecs, count, result): (u32, u32, u32, u32),
) -> Result<u32> {
    if fd != 0 {
        return Ok(BAD_DESCRIPTOR);
    } else if count > MAX_LIST {
        return Ok(INVALID);
    }
    let (mut memory, state) = split(&mut caller)?;
    state.port.lock().meter.charge(count as usize, fees::LIST_ITEM);
    let mut total = 0;
    for index in 0..count {
        let buffer = memory.iovec(iovecs, index)?;
        if total == 0 && !buffer.is_empty() {
            state.port.input().await;
        }
        let mut shared = state.port.lock();
        let bytes = shared.read(buffer.len());
        memory.0[buffer][..bytes.len()].copy_from_slice(bytes);
        total += bytes.len();
    }
    memory.store(result, &(total as u32).to_le_bytes())?;
    Ok(SUCCESS)
}

async fn fd_write(
    mut caller: Caller<'_, State>,
    (fd, iovecs, count, result): (u32, u32, u32, u32),
) -> Result<u32> {
    let sink = match fd {
        _ if count > MAX_LIST => return Ok(INVALID),
        1 => Sink::Stdout,
        2 => Sink::Stderr,
        _ => return Ok(BAD_DESCRIPTOR),
    };
    let (mut memory, state) = split(&mut caller)?;
    state.port.lock().meter.charge(count as usize, fees::LIST_ITEM);
    let mut total = 0_usize;
    for index in 0..count {
        for chunk in memory.0[memory.iovec(iovecs, index)?].chunks(CHUNK) {
            if total >= CHUNK {
                state.port.clearance().await;
            }
            state.port.lock().write(sink, chunk);
            total += chunk.len();
        }
    }
    memory.store(result, &(total as u32).to_le_bytes())?;
    Ok(SUCCESS)
}

async fn random_get(mut caller: Caller<'_, State>, (address, length): (u32, u32)) -> Result<u32> {
    let (memory, state) = split(&mut caller)?;
    let buffer = memory.range(address.into(), length)?;
    for chunk in memory.0[buffer].chunks_mut(CHUNK) {
        state.port.clearance().await;
        state.port.lock().meter.charge(chunk.len(), fees::RANDOM_BYTE);
        state.random.fill_bytes(chunk);
    }
    Ok(SUCCESS)
}

async fn poll_oneoff(
    mut caller: Caller<'_, State>,
    (list, events, count, result): (u32, u32, u32, u32),
) -> Result<u32> {
    if count == 0 || count > MAX_LIST {
        return Ok(INVALID);
    }
    let (mut memory, state) = split(&mut caller)?;
    state.port.lock().meter.charge(count as usize, fees::LIST_ITEM);
    let began = state.port.lock().now();
    let subscriptions = &memory.0[memory.range(list.into(), count * SUBSCRIPTION_BYTES)?];
    let ready: Vec<[u8; EVENT_BYTES]> = poll_fn(|_| {
        let mut shared = state.port.lock();
        let (subscriptions, _) = subscriptions.as_chunks();
        let ready: Vec<_> =
            subscriptions.iter().filter_map(|it| event_of(it, began, &mut shared)).collect();
        if ready.is_empty() { Poll::Pending } else { Poll::Ready(ready) }
    })
    .await;
    memory.store(events, ready.as_flattened())?;
    memory.store(result, &(ready.len() as u32).to_le_bytes())?;
    Ok(SUCCESS)
}

/// The event that a subscription gives now, if any. The offsets are those of WASI's structs.
fn event_of(
    subscription: &[u8; SUBSCRIPTION_BYTES as usize],
    began: u64,
    shared: &mut Shared,
) -> Option<[u8; EVENT_BYTES]> {
    const CLOCK: u8 = 0;
    const FD_READ: u8 = 1;
    const FD_WRITE: u8 = 2;
    let (tag, fd) = (subscription[8], u32::from_le_bytes(array_at(subscription, 16)));
    let (readiness, error, bytes) = match (tag, fd) {
        (CLOCK, _) => {
            let (timeout, is_absolute) =
                (u64::from_le_bytes(array_at(subscription, 24)), subscription[40] & 1 == 1);
            (
                shared.poll_timer(if is_absolute {
                    timeout
                } else {
                    began.saturating_add(timeout)
                }),
                SUCCESS,
                0,
            )
        }
        (FD_READ, 0) => (shared.poll_stdin(), SUCCESS, shared.stdin.unread()),
        (FD_WRITE, 1 | 2) => (Poll::Ready(()), SUCCESS, CHUNK),
        (FD_READ | FD_WRITE, _) => (Poll::Ready(()), BAD_DESCRIPTOR, 0),
        _ => (Poll::Ready(()), INVALID, 0),
    };
    readiness.is_ready().then(|| {
        let mut event = [0; EVENT_BYTES];
        event[..8].copy_from_slice(&subscription[..8]);
        event[8..10].copy_from_slice(&(error as u16).to_le_bytes());
        event[10] = tag;
        event[16..24].copy_from_slice(&(bytes as u64).to_le_bytes());
        event
    })
}

fn split<'a>(caller: &'a mut Caller<'_, State>) -> Result<(GuestMemory<'a>, &'a mut State)> {
    if caller.data().memory.is_none() {
        caller.data_mut().memory = caller.get_export("memory").and_then(Extern::into_memory);
    }
    let memory =
        caller.data().memory.ok_or_else(|| format_err!("WASI needs an exported `memory`"))?;
    let (bytes, state) = memory.data_and_store_mut(caller);
    Ok((GuestMemory(bytes), state))
}

/// Linear memory. A pointer out of bounds is a trap, as WASI prescribes.
struct GuestMemory<'a>(&'a mut [u8]);

impl GuestMemory<'_> {
    fn range(&self, address: u64, length: u32) -> Result<Range<usize>> {
        let end = address + u64::from(length);
        if end > self.0.len() as u64 {
            return Err(format_err!(
                "passed WASI {length} bytes at {address:#x}, which is out of bounds"
            ));
        }
        Ok(address as usize..end as usize)
    }

    /// The buffer that entry `index` of a list of iovecs points to.
    fn iovec(&self, list: u32, index: u32) -> Result<Range<usize>> {
        let entry =
            &self.0[self.range(u64::from(list) + u64::from(index * IOVEC_BYTES), IOVEC_BYTES)?];
        let [address, length] = [0, 4].map(|offset| u32::from_le_bytes(array_at(entry, offset)));
        self.range(address.into(), length)
    }

    fn store(&mut self, address: u32, bytes: &[u8]) -> Result<()> {
        let range = self.range(address.into(), bytes.len() as u32)?;
        self.0[range].copy_from_slice(bytes);
        Ok(())
    }
}

fn array_at<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    std::array::from_fn(|index| bytes[offset + index])
}
