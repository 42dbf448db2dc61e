//! The standard traits of ops.

bitflags::bitflags! {
    /// A set of standard traits. The verifier enforces each one that constrains an op.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Traits: u64 {
        /// It ends its block.
        const TERMINATOR = 1 << 0;
        /// Its single-block regions need no terminator.
        const NO_TERMINATOR = 1 << 1;
        /// Each of its regions has at most one block.
        const SINGLE_BLOCK = 1 << 2;
        /// Its regions take no arguments.
        const NO_REGION_ARGUMENTS = 1 << 3;
        /// Its regions use no value from outside.
        const ISOLATED_FROM_ABOVE = 1 << 4;
        /// In its regions a use may come before the definition.
        const GRAPH_REGIONS = 1 << 5;
        /// It defines the symbol named by its `sym_name`.
        const SYMBOL = 1 << 6;
        /// The symbols directly inside it have distinct names, and can be looked up.
        const SYMBOL_TABLE = 1 << 7;
        /// The values defined directly inside it are valid affine symbols.
        const AFFINE_SCOPE = 1 << 8;
        /// Stack allocations inside it end when control leaves it.
        const AUTOMATIC_ALLOCATION_SCOPE = 1 << 9;
        /// The layouts of its memrefs may be normalized.
        const MEM_REFS_NORMALIZABLE = 1 << 10;
        /// It hands its operands to the op around it.
        const RETURN_LIKE = 1 << 11;
        /// It always folds to an attribute.
        const CONSTANT_LIKE = 1 << 12;
        /// The order of its operands does not matter.
        const COMMUTATIVE = 1 << 13;
        /// Applying it twice is applying it once.
        const IDEMPOTENT = 1 << 14;
        /// Applying it twice gives the operand back.
        const INVOLUTION = 1 << 15;
        /// It treats each element of its vectors or tensors alone.
        const ELEMENTWISE = 1 << 16;
        /// It also works on the elements of its operands.
        const SCALARIZABLE = 1 << 17;
        /// It also works on vectors of its operands.
        const VECTORIZABLE = 1 << 18;
        /// It also works on tensors of its operands.
        const TENSORIZABLE = 1 << 19;
        /// It may run where it otherwise would not.
        const ALWAYS_SPECULATABLE = 1 << 20;
        /// It is speculatable if all ops inside it are.
        const RECURSIVELY_SPECULATABLE = 1 << 21;
        /// It has the effects of the ops inside it, besides its own.
        const RECURSIVE_MEMORY_EFFECTS = 1 << 22;
        /// All operands have one type.
        const SAME_TYPE_OPERANDS = 1 << 23;
        /// All operands have compatible shapes.
        const SAME_OPERANDS_SHAPE = 1 << 24;
        /// All operands have one element type.
        const SAME_OPERANDS_ELEMENT_TYPE = 1 << 25;
        /// All operands and results have one type, up to dynamic sizes.
        const SAME_OPERANDS_AND_RESULT_TYPE = 1 << 26;
        /// All operands and results have compatible shapes.
        const SAME_OPERANDS_AND_RESULT_SHAPE = 1 << 27;
        /// All operands and results have one element type.
        const SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE = 1 << 28;
        /// All ranked operands and results have one rank.
        const SAME_OPERANDS_AND_RESULT_RANK = 1 << 29;
        /// The results have the shape that the operands broadcast to.
        const RESULTS_BROADCASTABLE_SHAPE = 1 << 30;
        /// The results are `i1`, or vectors or tensors of it.
        const RESULTS_ARE_BOOL_LIKE = 1 << 31;
        /// The results are floats, or vectors or tensors of them.
        const RESULTS_ARE_FLOAT_LIKE = 1 << 32;
        /// The results are signless integers or indices, or vectors or tensors of them.
        const RESULTS_ARE_SIGNLESS_INTEGER_LIKE = 1 << 33;
        /// The operands are floats, or vectors or tensors of them.
        const OPERANDS_ARE_FLOAT_LIKE = 1 << 34;
        /// The operands are signless integers or indices, or vectors or tensors of them.
        const OPERANDS_ARE_SIGNLESS_INTEGER_LIKE = 1 << 35;
    }
}

impl Traits {
    /// The union of `traits`, usable in a `static`.
    pub const fn of(mut traits: &[Self]) -> Self {
        let mut all = Self::empty();
        while let [first, rest @ ..] = traits {
            all = all.union(*first);
            traits = rest;
        }
        all
    }
}
