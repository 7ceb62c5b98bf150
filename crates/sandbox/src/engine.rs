//! The engine's settings. Each can change a result, so all of them are stated here.

use std::num::NonZeroUsize;

use wasmtime::{Config, Engine, WasmBacktraceDetails, WasmFeatures};

use crate::fees;

/// Bytes of native stack for a guest's own frames.
const WASM_STACK: usize = 1 << 20;
/// Bytes of native stack above that, for host functions.
const HOST_STACK: usize = 1 << 20;
/// Of a backtrace, from the innermost.
pub(crate) const MAX_FRAMES: usize = 200;

/// WebAssembly 2.0 and a few harmless extensions. Threads, memory64, GC and exceptions are off.
const FEATURES: WasmFeatures = WasmFeatures::WASM2
    .difference(WasmFeatures::GC_TYPES)
    .union(WasmFeatures::COMPONENT_MODEL)
    .union(WasmFeatures::EXTENDED_CONST)
    .union(WasmFeatures::MULTI_MEMORY)
    .union(WasmFeatures::RELAXED_SIMD)
    .union(WasmFeatures::TAIL_CALL);

pub(crate) fn new() -> wasmtime::Result<Engine> {
    Engine::new(
        Config::new()
            .wasm_features(WasmFeatures::all(), false)
            .wasm_features(FEATURES, true)
            .consume_fuel(true)
            .operator_cost(fees::operators())
            .cranelift_nan_canonicalization(true)
            .relaxed_simd_deterministic(true)
            .max_wasm_stack(WASM_STACK)
            .async_stack_size(WASM_STACK + HOST_STACK)
            .wasm_backtrace_max_frames(NonZeroUsize::new(MAX_FRAMES))
            // Names come from the name section. A contestant's DWARF is never parsed.
            .wasm_backtrace_details(WasmBacktraceDetails::Disable),
    )
}
