//! WASI preview 2.
//!
//! `wasmtime-wasi` supplies every interface, over the streams defined here. The functions that
//! would use a real timer, or do work in proportion to an argument, are replaced.

use std::future::poll_fn;

use bytes::Bytes;
use rand_chacha::rand_core::Rng;
use tokio::io::{AsyncRead, AsyncWrite};
use wasmtime::component::{Linker, Resource};
use wasmtime::{Engine, Result, StoreContextMut, ensure};
use wasmtime_wasi::cli::{IsTerminal, StdinStream, StdoutStream};
use wasmtime_wasi::p2::bindings::io::poll::Host as _;
use wasmtime_wasi::p2::bindings::sockets::ip_name_lookup::ResolveAddressStream;
use wasmtime_wasi::p2::bindings::sockets::network::ErrorCode;
use wasmtime_wasi::p2::{
    DynPollable, InputStream, Network, OutputStream, Pollable, StreamError, StreamResult,
};
use wasmtime_wasi::{WasiCtxView, WasiView};

use crate::fees;
use crate::port::{Port, Sink};
use crate::state::State;

/// The version that `wasmtime-wasi` defines. Imports of any other 0.2 resolve to it.
const VERSION: &str = "0.2.12";
/// The most that one write may hold, as for WASI's own blocking writes.
const WRITE_PERMIT: usize = 4096;
const MAX_RANDOM_BYTES: u64 = 1 << 20;

type Context<'a> = StoreContextMut<'a, State>;

impl WasiView for State {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        self.wasi.ctx()
    }
}

pub(crate) fn linker(engine: &Engine) -> Result<Linker<State>> {
    let mut linker = Linker::new(engine);
    wasmtime_wasi::p2::add_to_linker_async(&mut linker)?;
    linker.allow_shadowing(true);
    let interface = |name: &str| format!("wasi:{name}@{VERSION}");

    let mut clock = linker.instance(&interface("clocks/monotonic-clock"))?;
    clock.func_wrap("subscribe-instant", |store, (when,)| subscribe_timer(store, when))?;
    clock.func_wrap("subscribe-duration", |store: Context, (duration,): (u64,)| {
        let when = store.data().port.lock().clock.now().saturating_add(duration);
        subscribe_timer(store, when)
    })?;
    linker
        .instance(&interface("io/poll"))?
        .func_wrap_async("poll", |store, (list,)| Box::new(poll(store, list)))?;
    linker.instance(&interface("random/random"))?.func_wrap("get-random-bytes", random_bytes)?;
    linker
        .instance(&interface("random/insecure"))?
        .func_wrap("get-insecure-random-bytes", random_bytes)?;
    linker
        .instance(&interface("sockets/ip-name-lookup"))?
        .func_wrap("resolve-addresses", refuse_lookup)?;
    Ok(linker)
}

fn subscribe_timer(mut store: Context, when: u64) -> Result<(Resource<DynPollable>,)> {
    let timer = Timer { port: store.data().port.clone(), when };
    let table = store.data_mut().ctx().table;
    let timer = table.push(timer)?;
    Ok((wasmtime_wasi::p2::subscribe(table, timer)?,))
}

async fn poll(mut store: Context<'_>, list: Vec<Resource<DynPollable>>) -> Result<(Vec<u32>,)> {
    store.data().port.lock().meter.charge(list.len(), fees::POLLABLE);
    Ok((store.data_mut().ctx().table.poll(list).await?,))
}

fn random_bytes(mut store: Context, (length,): (u64,)) -> Result<(Vec<u8>,)> {
    ensure!(
        length <= MAX_RANDOM_BYTES,
        "asked for {length} random bytes at once; the limit is {MAX_RANDOM_BYTES}"
    );
    let (state, mut bytes) = (store.data_mut(), vec![0; length as usize]);
    state.port.lock().meter.charge(bytes.len(), fees::RANDOM_BYTE);
    state.random.fill_bytes(&mut bytes);
    Ok((bytes,))
}

/// The one function that a bot with no files and no sockets can pass a string to.
fn refuse_lookup(
    store: Context,
    (_, name): (Resource<Network>, String),
) -> Result<(Result<Resource<ResolveAddressStream>, ErrorCode>,)> {
    store.data().port.lock().meter.charge(name.len(), fees::BYTE_WRITTEN);
    Ok((Err(ErrorCode::PermanentResolverFailure),))
}

struct Timer {
    port: Port,
    when: u64,
}

#[async_trait::async_trait]
impl Pollable for Timer {
    async fn ready(&mut self) {
        poll_fn(|_| self.port.lock().poll_timer(self.when)).await;
    }
}

#[derive(Clone)]
pub(crate) struct Input(pub Port);

impl IsTerminal for Input {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl StdinStream for Input {
    /// Only preview 3 asks for this, and it is not linked.
    fn async_stream(&self) -> Box<dyn AsyncRead + Send + Sync> {
        Box::new(tokio::io::empty())
    }

    fn p2_stream(&self) -> Box<dyn InputStream> {
        Box::new(self.clone())
    }
}

#[async_trait::async_trait]
impl Pollable for Input {
    async fn ready(&mut self) {
        self.0.input().await;
    }
}

impl InputStream for Input {
    fn read(&mut self, size: usize) -> StreamResult<Bytes> {
        let mut shared = self.0.lock();
        if shared.poll_stdin().is_ready() && shared.stdin.unread() == 0 {
            return Err(StreamError::Closed);
        }
        Ok(Bytes::copy_from_slice(shared.read(size)))
    }
}

#[derive(Clone)]
pub(crate) struct Writer(pub Port, pub Sink);

impl IsTerminal for Writer {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl StdoutStream for Writer {
    /// Only preview 3 asks for this, and it is not linked.
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        Box::new(tokio::io::empty())
    }

    fn p2_stream(&self) -> Box<dyn OutputStream> {
        Box::new(self.clone())
    }
}

#[async_trait::async_trait]
impl Pollable for Writer {
    async fn ready(&mut self) {}
}

impl OutputStream for Writer {
    fn write(&mut self, bytes: Bytes) -> StreamResult<()> {
        self.0.lock().write(self.1, &bytes);
        Ok(())
    }

    fn flush(&mut self) -> StreamResult<()> {
        Ok(())
    }

    fn check_write(&mut self) -> StreamResult<usize> {
        Ok(WRITE_PERMIT)
    }
}
