//! What the host charges, in fuel, for work that wasmtime does not meter.
//!
//! Each fee is set so that a bot which does nothing else takes at most five times as long as one
//! that spends the same fuel on arithmetic.

use wasmtime::OperatorCost;

/// Every call out of wasm: WASI functions, `memory.grow` and `table.grow`.
pub(crate) const HOST_CALL: u64 = 1000;
/// Each buffer or subscription in a list that is passed to a preview 1 function.
pub(crate) const LIST_ITEM: u64 = 100;
/// Each entry of the list that is passed to preview 2's `poll`.
pub(crate) const POLLABLE: u64 = 500;
/// Each byte read from stdin or a file.
pub(crate) const BYTE_READ: u64 = 2;
/// Each byte written to stdout or stderr, and each byte of a name that is looked up.
pub(crate) const BYTE_WRITTEN: u64 = 16;
/// Each random byte.
pub(crate) const RANDOM_BYTE: u64 = 4;

/// Wasmtime's price of 1 an instruction, raised for those that take many cycles on every CPU.
pub(crate) fn operators() -> OperatorCost {
    let mut cost = OperatorCost::new();
    macro_rules! price {
        ($fuel:literal: $($operator:ident)*) => { $(cost.$operator = $fuel;)* };
    }
    price!(4: Call ReturnCall);
    price!(8: CallIndirect ReturnCallIndirect BrTable);
    price!(12: I32DivS I32DivU I32RemS I32RemU I64DivS I64DivU I64RemS I64RemU);
    price!(16: F32Div F64Div F32x4Div F64x2Div);
    price!(24: F32Sqrt F64Sqrt F32x4Sqrt F64x2Sqrt);
    // These call into the runtime, however little they move.
    price!(24: MemoryCopy MemoryFill MemoryInit);
    price!(100: RefFunc TableCopy TableFill TableInit ElemDrop);
    cost.variable.table_copy_per_element = 8;
    cost.variable.table_fill_per_element = 8;
    cost.variable.table_init_per_element = 8;
    cost.variable.table_grow_per_element = 8;
    cost
}
