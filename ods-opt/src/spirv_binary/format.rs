//! The numbers that the specification fixes for the layout of a binary.

use ods_defs::spirv::{LoopControl, MemoryAccess};

/// The number that names a type, a value, a function or a block in a binary. It is never 0.
pub(super) type Id = u32;

/// The first word of a binary.
pub(super) const MAGIC: u32 = 0x0723_0203;

/// The words before the first instruction.
pub(super) const HEADER_WORDS: usize = 5;

/// The most words in one instruction, its first one included.
pub(super) const MAX_INSTRUCTION_WORDS: usize = 0xFFFF;

/// The greatest bound on ids that every consumer must accept.
pub(super) const MAX_ID_BOUND: Id = 0x3F_FFFF;

/// The flags of an access that no operand follows, but for the alignment.
pub(super) fn is_plain_access(flags: MemoryAccess) -> bool {
    [
        MemoryAccess::MAKE_POINTER_AVAILABLE,
        MemoryAccess::MAKE_POINTER_VISIBLE,
        MemoryAccess::ALIAS_SCOPE_INTEL_MASK,
        MemoryAccess::NO_ALIAS_INTEL_MASK,
    ]
    .iter()
    .all(|&flag| !flags.contains(flag))
}

/// The hints for a loop that no operand follows. The dialect has no place for the others' operands.
pub(super) const PLAIN_LOOP_CONTROL: u32 = LoopControl::UNROLL.value()
    | LoopControl::DONT_UNROLL.value()
    | LoopControl::DEPENDENCY_INFINITE.value()
    | LoopControl::NO_FUSION_INTEL.value();

/// The bytes of a `.spv` file with these words.
pub fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
