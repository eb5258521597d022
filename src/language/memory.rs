//! The sizes to tell a runtime that manages its own heap and stack, so that it keeps within the limits.

use crate::support::units::{GIB, KIB, MIB};

/// What the JVM and Node hold besides their heap, at the least and at the most.
const LEAN_RUNTIME_MIB: u64 = 24;
const FULL_RUNTIME_MIB: u64 = 72;
const BUSY_NODE_MIB: u64 = 56;

pub struct MemoryPlan {
    pub heap_mib: u64,
    /// For the run command.
    pub placeholders: [(&'static str, String); 7],
}

impl MemoryPlan {
    pub fn new(memory: u64, stack: u64) -> Self {
        let memory = memory / MIB;
        let heap = memory.saturating_sub(LEAN_RUNTIME_MIB).max(8);
        let young = (heap / 16).clamp(2, 64);
        let sizes = [
            ("memory_mib", memory),
            ("heap_mib", heap),
            // Garbage alone may fill the first heap, so that must fit the limit beside all of the runtime.
            ("start_heap_mib", memory.saturating_sub(FULL_RUNTIME_MIB).max(young + 4)),
            ("young_mib", young),
            // Node lets garbage fill all of its old generation, and keeps three semi-spaces beside that.
            ("old_mib", memory.saturating_sub(BUSY_NODE_MIB).max(heap / 4 * 3)),
            ("semi_mib", (young / 2).min(16)),
            // Node needs space below its own limit to report an overflow, and the JVM takes at most 1 GiB.
            ("stack_kib", (stack.min(GIB) / 16 * 15 / KIB).max(256)),
        ];
        Self { heap_mib: heap, placeholders: sizes.map(|(name, size)| (name, size.to_string())) }
    }
}
