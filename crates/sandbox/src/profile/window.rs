//! Lets the profiler read a component's memory, to which wasmtime gives no handle.
//!
//! Only the code that lifts a call's arguments sees that memory. So one argument is lifted here,
//! through the items that wasmtime exports for its own macros.

#![expect(unsafe_code, reason = "wasmtime has no safe way to a component's memory")]

use std::ptr;

use wasmtime::component::__internal::{CanonicalAbiInfo, InstanceType, InterfaceType, LiftContext};
use wasmtime::component::{ComponentType, Lift};

use crate::state::State;

/// A `u64` argument, and the memory of the function that passed it.
pub(crate) struct Located {
    pub value: u64,
    pub window: Window,
}

/// Where one memory of a guest is. It must stay in that guest's own [`State`].
#[derive(Clone, Copy)]
pub(crate) struct Window {
    address: usize,
    /// At that time.
    length: usize,
}

// SAFETY: it has the representation of a `u64`, and is checked and lifted as one.
unsafe impl ComponentType for Located {
    type Lower = <u64 as ComponentType>::Lower;

    const ABI: CanonicalAbiInfo = u64::ABI;

    fn typecheck(ty: &InterfaceType, types: &InstanceType<'_>) -> wasmtime::Result<()> {
        u64::typecheck(ty, types)
    }
}

// SAFETY: as above.
unsafe impl Lift for Located {
    fn linear_lift_from_flat(
        cx: &mut LiftContext<'_>,
        ty: InterfaceType,
        src: &Self::Lower,
    ) -> wasmtime::Result<Self> {
        Ok(Self {
            window: Window::on(cx.memory()),
            value: u64::linear_lift_from_flat(cx, ty, src)?,
        })
    }

    fn linear_lift_from_memory(
        cx: &mut LiftContext<'_>,
        ty: InterfaceType,
        bytes: &[u8],
    ) -> wasmtime::Result<Self> {
        Ok(Self {
            window: Window::on(cx.memory()),
            value: u64::linear_lift_from_memory(cx, ty, bytes)?,
        })
    }
}

impl Window {
    fn on(memory: &[u8]) -> Self {
        Self { address: memory.as_ptr().expose_provenance(), length: memory.len() }
    }
}

/// The guest's memory, if it has shown where that is.
pub(super) fn memory_of(state: &State) -> Option<&[u8]> {
    let window = state.window.filter(|it| it.length > 0 && cfg!(target_pointer_width = "64"))?;
    let length = state.limiter.size_of_only_memory().unwrap_or(window.length);
    // SAFETY: the memory lives as long as the store that holds `state`, and the guest cannot run
    // while that is borrowed. A memory never shrinks, and on a 64-bit host it never moves, since
    // all 4 GiB of it are reserved. It has grown to `length`.
    Some(unsafe {
        std::slice::from_raw_parts(ptr::with_exposed_provenance(window.address), length)
    })
}
