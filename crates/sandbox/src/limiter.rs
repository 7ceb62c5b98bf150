//! Bounds what a guest makes wasmtime allocate.

use wasmtime::ResourceLimiter;

use crate::stop::is_system_failure;

/// Over all tables. CPython needs about a twentieth of this.
const MAX_TABLE_ELEMENTS: usize = 250_000;
const MAX_INSTANCES: usize = 200;
const MAX_TABLES: usize = 32;
const MAX_MEMORIES: usize = 8;

/// Unlike wasmtime's `StoreLimits`, it sums over memories and tables and remembers a refusal.
pub(crate) struct Limiter {
    memory_mb: u32,
    memory_bytes: usize,
    /// How often a memory has been made, or has grown from nothing.
    memories_begun: usize,
    table_elements: usize,
    /// What was last refused, as the end of "it died after …".
    pub refused: Option<String>,
}

impl Limiter {
    pub(crate) fn new(memory_mb: u32) -> Self {
        Self { memory_mb, memory_bytes: 0, memories_begun: 0, table_elements: 0, refused: None }
    }

    /// If there is just one, and it has had all that it asked for.
    pub(crate) fn size_of_only_memory(&self) -> Option<usize> {
        (self.memories_begun == 1 && self.refused.is_none()).then_some(self.memory_bytes)
    }
}

impl ResourceLimiter for Limiter {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let total = self.memory_bytes.saturating_add(desired - current);
        let (wanted_mb, limit_mb) = (total.div_ceil(1 << 20), self.memory_mb);
        if wanted_mb > limit_mb as usize {
            self.refused = Some(format!(
                "asking for {wanted_mb} MiB of memory; the limit, memory_mb, is {limit_mb} MiB"
            ));
        } else if let Some(maximum) = maximum.filter(|&maximum| desired > maximum) {
            self.refused = Some(format!(
                "outgrowing the {} KiB of memory that the module itself allows",
                maximum >> 10
            ));
        } else {
            self.memory_bytes = total;
            self.memories_begun += usize::from(current == 0);
            return Ok(true);
        }
        Ok(false)
    }

    /// A busy host must not look like a limit, or load would decide results.
    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        if is_system_failure(&error) {
            return Err(error);
        }
        self.refused = Some(format!(
            "asking for over 4 GiB of memory; the limit, memory_mb, is {} MiB",
            self.memory_mb
        ));
        Ok(())
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let total = self.table_elements.saturating_add(desired - current);
        if total > MAX_TABLE_ELEMENTS {
            self.refused = Some(format!(
                "asking for {total} table elements; the limit is {MAX_TABLE_ELEMENTS}"
            ));
            return Ok(false);
        }
        let fits = maximum.is_none_or(|maximum| desired <= maximum);
        if fits {
            self.table_elements = total;
        }
        Ok(fits)
    }

    fn instances(&self) -> usize {
        MAX_INSTANCES
    }

    fn tables(&self) -> usize {
        MAX_TABLES
    }

    fn memories(&self) -> usize {
        MAX_MEMORIES
    }
}
