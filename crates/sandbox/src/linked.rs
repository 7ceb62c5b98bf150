//! A compiled bot in memory, in either of WASI's two forms.

use wasmtime::component::Component;
use wasmtime::{Engine, InstancePre, Linker, Module, Precompiled, Store};
use wasmtime_wasi::I32Exit;
use wasmtime_wasi::p2::bindings::CommandPre;

use crate::state::{State, end_instantiation};
use crate::{LoadError, Runtime, inspect, preview1, preview2};

/// Cloning it is cheap.
#[derive(Clone)]
pub(crate) enum Linked {
    /// For each of [`Runtime::ALL`].
    Module(Vec<InstancePre<State>>),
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
    pub(crate) unsafe fn link(&self, artifact: &[u8]) -> Result<Linked, LoadError> {
        let engine = self.modules.engine();
        let linked = if matches!(Engine::detect_precompiled(artifact), Some(Precompiled::Component))
        {
            // SAFETY: the caller vouches for the bytes.
            let component =
                unsafe { Component::deserialize(engine, artifact) }.map_err(LoadError::host)?;
            inspect::check_component(&component)?;
            preview2::link(&self.components, &component)
                .and_then(CommandPre::new)
                .map(Linked::Component)
        } else {
            // SAFETY: the caller vouches for the bytes.
            let module =
                unsafe { Module::deserialize(engine, artifact) }.map_err(LoadError::host)?;
            inspect::check_module(&module)?;
            let link = |&runtime| preview1::link(&self.modules, &module, runtime);
            Runtime::ALL.iter().map(link).collect::<Result<_, _>>().map(Linked::Module)
        };
        Ok(linked.map_err(|error| inspect::explain_link_error(&error))?)
    }
}

impl Linked {
    pub(crate) fn engine(&self) -> &Engine {
        match self {
            Self::Module(linked) => linked[0].module().engine(),
            Self::Component(linked) => linked.engine(),
        }
    }

    pub(crate) async fn run_main(
        &self,
        store: &mut Store<State>,
        runtime: Runtime,
    ) -> wasmtime::Result<()> {
        match self {
            Self::Module(linked) => {
                let instance = linked[runtime as usize - 1].instantiate_async(&mut *store).await?;
                end_instantiation(store);
                instance
                    .get_typed_func::<(), ()>(&mut *store, "_start")?
                    .call_async(store, ())
                    .await
            }
            Self::Component(linked) => {
                let command = linked.instantiate_async(&mut *store).await?;
                end_instantiation(store);
                Ok(command.wasi_cli_run().call_run(store).await?.map_err(|()| I32Exit(1))?)
            }
        }
    }

    pub(crate) fn imports_any(&self, function_prefix: &str, interface_prefix: &str) -> bool {
        match self {
            Self::Module(linked) => linked[0]
                .module()
                .imports()
                .any(|import| import.name().starts_with(function_prefix)),
            Self::Component(linked) => {
                let signature = linked.instance_pre().component().component_type();
                signature.imports(self.engine()).any(|(name, _)| name.starts_with(interface_prefix))
            }
        }
    }
}
