//! The definition of an op.

use smallvec::SmallVec;

use super::{AttrSlot, GroupSizes, RegionGroup, SuccessorGroup, Traits, ValueGroup};
use crate::eval::{Datum, Evaluated};
use crate::hooks::Folded;
use crate::interpret::Interpreter;
use crate::{
    Attr, Block, Context, Effects, Ir, Op, OpParser, OpPrinter, OpState, Result, SymbolTables,
    Type, Value, Vtable,
};

/// A list of types that is usually short.
pub type Types = SmallVec<[Type; 4]>;

/// One step of an op's verification. A bare message gets the op's name and location.
pub type Check = fn(Op, &Ir) -> Result;

/// Checks the symbols that an op refers to.
pub type SymbolCheck = fn(Op, &Ir, &mut SymbolTables) -> Result;

/// Reads an op's custom form, after the name.
pub type ParseOp = fn(&mut OpParser<'_>, &mut OpState) -> Result;

/// Prints an op's custom form, after the name.
pub type PrintOp = fn(Op, &mut OpPrinter<'_>);

/// Simplifies an op, given the value of each operand that is a constant.
pub type Folder = fn(Op, &mut Ir, &[Option<Attr>]) -> Folded;

/// Computes an op's results from the values of its operands.
pub type Evaluator = fn(Op, &Ir, &[Datum]) -> Evaluated;

/// Runs an op that has regions, successors or effects.
pub type Executor = fn(Op, &Ir, &[Datum], &mut Interpreter<'_>) -> Evaluated;

/// Suggests names for values, by calling the last argument once for each.
pub type NameValues = fn(Op, &Ir, &mut dyn FnMut(Value, &str));

/// Suggests names for blocks, by calling the last argument once for each.
pub type NameBlocks = fn(Op, &Ir, &mut dyn FnMut(Block, &str));

/// How the types of an op's results follow from the rest of it.
#[derive(Clone, Copy)]
pub struct Inference {
    /// The routine that builder, parser and verifier share. It must not look at the op's results.
    pub infer: fn(Op, &Ir) -> Result<Types>,
    /// Whether the op may have a result of the second type where the first is inferred.
    /// Without it, inference only guides builders.
    pub accepts: Option<fn(Type, Type, &Context) -> bool>,
}

impl Inference {
    /// Inference whose types the op must have.
    #[doc(hidden)]
    pub const fn exact(infer: fn(Op, &Ir) -> Result<Types>) -> Self {
        Self { infer, accepts: Some(|inferred, actual, _| inferred == actual) }
    }

    /// Inference that the verifier does not hold the op to.
    #[doc(hidden)]
    pub const fn for_builders(infer: fn(Op, &Ir) -> Result<Types>) -> Self {
        Self { infer, accepts: None }
    }
}

/// Everything that the runtime knows about one kind of op.
pub struct OpInfo {
    /// The full name, such as `arith.addi`.
    pub name: &'static str,
    /// The declared operands.
    pub operands: &'static [ValueGroup],
    /// How the operands are shared out among their groups.
    pub operand_sizes: GroupSizes,
    /// The declared results.
    pub results: &'static [ValueGroup],
    /// How the results are shared out among their groups.
    pub result_sizes: GroupSizes,
    /// The inherent attributes and properties, segment sizes included.
    pub attributes: &'static [AttrSlot],
    /// The declared regions. Only the last may be variadic.
    pub regions: &'static [RegionGroup],
    /// The declared successors. Only the last may be variadic.
    pub successors: &'static [SuccessorGroup],
    /// The standard traits, which the verifier enforces.
    pub traits: Traits,
    /// The names of the dialect's own traits, which passes can ask for.
    pub markers: &'static [&'static str],
    /// The full names of the ops that this one may be directly inside; empty for any.
    pub parents: &'static [&'static str],
    /// The full name of the op that ends each of its regions, and that its text may leave out.
    pub implicit_terminator: Option<&'static str>,
    /// The dialect whose prefix is left out in its regions.
    pub default_dialect: &'static str,
    /// What it does to memory.
    pub effects: Effects,
    /// Decides for each op whether it may run where it otherwise would not.
    pub is_speculatable: Option<fn(Op, &Ir) -> bool>,
    /// Checks from its traits and interfaces, which run once its parts fit their constraints.
    pub checks: &'static [Check],
    /// Its own verifier, which runs after `checks`.
    pub verify: Option<Check>,
    /// Checks from its traits and interfaces that run after the ops in its regions are verified.
    pub region_checks: &'static [Check],
    /// Its own verifier of regions, which runs after `region_checks`.
    pub verify_regions: Option<Check>,
    /// Checks the symbols that it refers to, after all else is verified.
    pub verify_symbol_uses: Option<SymbolCheck>,
    /// Infers the types of its results.
    pub infer: Option<Inference>,
    /// Reads its custom form, after the name.
    pub parse: Option<ParseOp>,
    /// Prints its custom form, after the name.
    pub print: Option<PrintOp>,
    /// Simplifies it, given the operands that are constants.
    pub fold: Option<Folder>,
    /// Computes its results, if they depend on the values of its operands alone.
    pub evaluate: Option<Evaluator>,
    /// Runs it, if they do not.
    pub execute: Option<Executor>,
    /// Names its results in text.
    pub result_names: Option<NameValues>,
    /// Names the block arguments of its regions in text.
    pub argument_names: Option<NameValues>,
    /// Names the blocks of its regions in text.
    pub block_names: Option<NameBlocks>,
    /// The interfaces that it declares.
    pub interfaces: &'static [Vtable],
}

impl OpInfo {
    /// The base of a struct update.
    pub const EMPTY: Self = Self {
        name: "",
        operands: &[],
        operand_sizes: GroupSizes::Even,
        results: &[],
        result_sizes: GroupSizes::Even,
        attributes: &[],
        regions: &[],
        successors: &[],
        traits: Traits::empty(),
        markers: &[],
        parents: &[],
        implicit_terminator: None,
        default_dialect: "",
        effects: Effects::Unknown,
        is_speculatable: None,
        checks: &[],
        verify: None,
        region_checks: &[],
        verify_regions: None,
        verify_symbol_uses: None,
        infer: None,
        parse: None,
        print: None,
        fold: None,
        evaluate: None,
        execute: None,
        result_names: None,
        argument_names: None,
        block_names: None,
        interfaces: &[],
    };

    /// The slot of the inherent attribute called `name`.
    pub fn slot_named(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|slot| slot.name == name)
    }
}

impl PartialEq for OpInfo {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for OpInfo {}

impl std::hash::Hash for OpInfo {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        std::ptr::hash(self, state);
    }
}

impl std::fmt::Debug for OpInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
