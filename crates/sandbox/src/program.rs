//! A compiled bot, in either of WASI's two forms.

use wasmtime::component::Component;
use wasmtime::{Engine, InstancePre, Linker, Module, Precompiled, Store};
use wasmtime_wasi::I32Exit;
use wasmtime_wasi::p2::bindings::CommandPre;

use crate::state::State;
use crate::{Guest, GuestLimits, LoadError, inspect, preview1, preview2};

/// A bot that is compiled and linked. Cloning it is cheap.
#[derive(Clone)]
pub struct Program(Linked);

#[derive(Clone)]
enum Linked {
    Module(InstancePre<State>),
    Component(CommandPre<State>),
}

/// The host functions of both previews.
pub(crate) struct Linkers {
    modules: Linker<State>,
    components: wasmtime::component::Linker<State>,
}

impl Linkers {
    pub(crate) fn new(engine: &Engine) -> wasmtime::Result<Self> {
        Ok(Self { modules: preview1::linker(engine)?, components: preview2::linker(engine)? })
    }

    /// # Safety
    ///
    /// `artifact` must be the unchanged output of this program's own compiler.
    #[expect(unsafe_code, reason = "wasmtime cannot check compiled code")]
    pub(crate) unsafe fn link(&self, artifact: &[u8]) -> Result<Program, LoadError> {
        let engine = self.modules.engine();
        Ok(Program(
            if matches!(Engine::detect_precompiled(artifact), Some(Precompiled::Component)) {
                // SAFETY: the caller vouches for the bytes.
                let component =
                    unsafe { Component::deserialize(engine, artifact) }.map_err(LoadError::host)?;
                inspect::check_component(&component)?;
                let linked = self.components.instantiate_pre(&component).and_then(CommandPre::new);
                Linked::Component(linked.map_err(|error| inspect::explain_link_error(&error))?)
            } else {
                // SAFETY: the caller vouches for the bytes.
                let module =
                    unsafe { Module::deserialize(engine, artifact) }.map_err(LoadError::host)?;
                inspect::check_module(&module)?;
                Linked::Module(
                    self.modules
                        .instantiate_pre(&module)
                        .map_err(|error| inspect::explain_link_error(&error))?,
                )
            },
        ))
    }
}

impl Program {
    /// A fresh instance whose random streams come from `seed`. It starts on its first `run`.
    pub fn start(&self, seed: [u8; 32], limits: GuestLimits) -> Guest {
        Guest::new(self.clone(), seed, limits)
    }

    /// Whether it is a preview 2 component, and not a preview 1 module.
    pub fn is_component(&self) -> bool {
        matches!(self.0, Linked::Component(_))
    }

    /// Whether it imports a way to open a file. It finds none, but many runtimes import one anyway.
    pub fn imports_files(&self) -> bool {
        self.imports_any("path_", "wasi:filesystem/")
    }

    /// Whether it imports a way to use the network. Every attempt fails.
    pub fn imports_sockets(&self) -> bool {
        self.imports_any("sock_", "wasi:sockets/")
    }

    pub(crate) fn engine(&self) -> &Engine {
        match &self.0 {
            Linked::Module(linked) => linked.module().engine(),
            Linked::Component(linked) => linked.engine(),
        }
    }

    pub(crate) async fn run_main(&self, store: &mut Store<State>) -> wasmtime::Result<()> {
        match &self.0 {
            Linked::Module(linked) => {
                let instance = linked.instantiate_async(&mut *store).await?;
                instance
                    .get_typed_func::<(), ()>(&mut *store, "_start")?
                    .call_async(store, ())
                    .await
            }
            Linked::Component(linked) => {
                let command = linked.instantiate_async(&mut *store).await?;
                Ok(command.wasi_cli_run().call_run(store).await?.map_err(|()| I32Exit(1))?)
            }
        }
    }

    fn imports_any(&self, function_prefix: &str, interface_prefix: &str) -> bool {
        match &self.0 {
            Linked::Module(linked) => {
                linked.module().imports().any(|import| import.name().starts_with(function_prefix))
            }
            Linked::Component(linked) => {
                let signature = linked.instance_pre().component().component_type();
                signature.imports(self.engine()).any(|(name, _)| name.starts_with(interface_prefix))
            }
        }
    }
}
