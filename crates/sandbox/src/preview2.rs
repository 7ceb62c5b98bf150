//! WASI preview 2.
//!
//! `wasmtime-wasi` supplies every interface, over the streams defined here. The functions that
//! would use a real timer, or do work in proportion to an argument, are replaced.

use std::future::poll_fn;

use bytes::Bytes;
use rand_chacha::rand_core::Rng;
use tokio::io::{AsyncRead, AsyncWrite};
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, InstancePre, Linker, Resource, ResourceType};
use wasmtime::{Engine, Result, StoreContextMut, ensure, format_err};
use wasmtime_wasi::cli::{IsTerminal, StdinStream, StdoutStream};
use wasmtime_wasi::p2::bindings::io::poll::Host as _;
use wasmtime_wasi::p2::bindings::sockets::ip_name_lookup::ResolveAddressStream;
use wasmtime_wasi::p2::bindings::sockets::network::ErrorCode;
use wasmtime_wasi::p2::{
    DynPollable, InputStream, Network, OutputStream, Pollable, StreamError, StreamResult,
};
use wasmtime_wasi::{WasiCtxView, WasiView};

use crate::port::{Port, Sink};
use crate::profile::Located;
use crate::state::State;
use crate::{fees, filesystem, inspect};

/// The version that `wasmtime-wasi` defines. Imports of any other 0.2 resolve to it.
pub(crate) const VERSION: &str = "0.2.12";
/// The one interface that is not WASI's.
pub(crate) const OWN_INTERFACE: &str = "arena:host/fuel";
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
    filesystem::add_to_linker(&mut linker)?;
    let interface = |name: &str| format!("wasi:{name}@{VERSION}");

    let mut clock = linker.instance(&interface("clocks/monotonic-clock"))?;
    clock.func_wrap("subscribe-instant", |store, (when,)| subscribe_timer(store, when))?;
    clock.func_wrap("subscribe-duration", |store: Context, (duration,): (u64,)| {
        let when = store.data().port.lock().now().saturating_add(duration);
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
    linker
        .instance(OWN_INTERFACE)?
        .func_wrap("left", |store: Context, ()| Ok((store.data().port.lock().fuel_left(),)))?;
    Ok(linker)
}

/// A WASI function that the sandbox lacks traps when it is called, since a language's engine may
/// import many that the bot never uses.
pub(crate) fn link(shared: &Linker<State>, component: &Component) -> Result<InstancePre<State>> {
    if let Ok(linked) = shared.instantiate_pre(component) {
        return Ok(linked);
    }
    let (mut linker, mut resources, engine) = (shared.clone(), Vec::new(), component.engine());
    for (name, import) in component.component_type().imports(engine) {
        let ComponentItem::ComponentInstance(interface) = import.ty else { continue };
        // Under the exact name it would hide the sandbox's own version.
        let defined_as = match name.split_once("@0.2.") {
            Some((unversioned, patch)) if !patch.contains('-') => {
                format!("{unversioned}@{VERSION}")
            }
            _ => name.to_owned(),
        };
        let mut instance = linker.allow_shadowing(false).instance(&defined_as)?;
        for (item, export) in interface.exports(engine) {
            // Each definition fails if the sandbox has that item.
            match export.ty {
                ComponentItem::ComponentFunc(_) if name != OWN_INTERFACE => {
                    let trap = inspect::call_of_missing(&format!("{name}#{item}"));
                    let _ = instance.func_new(item, move |_, _, _, _| Err(format_err!("{trap}")));
                }
                ComponentItem::Resource(resource) if !resources.contains(&resource) => {
                    resources.push(resource);
                    let _ = instance.resource(item, ResourceType::host::<()>(), |_, _| Ok(()));
                }
                _ => {}
            }
        }
    }
    linker.instantiate_pre(component)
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

fn random_bytes(mut store: Context, (argument,): (Located,)) -> Result<(Vec<u8>,)> {
    let length = argument.value;
    store.data_mut().window = Some(argument.window);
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
