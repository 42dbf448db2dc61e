//! How an op is written in a SPIR-V binary.
//!
//! The classes of `td/Instruction.td` compute an [`Instruction`] for each op, of any dialect, and
//! list it among the op's interfaces.

use ods_runtime::prelude::*;
use ods_runtime::{AttrInfo, OpInfo};

use super::{Availability, Requirements};

/// The instruction that an op stands for.
#[derive(Clone, Copy)]
pub struct Instruction {
    /// Which instruction it is.
    pub kind: InstructionKind,
    /// Whether the result's type and id, if any, and [`Instruction::operands`] are all there is
    /// to its binary form. The others are written by hand.
    pub is_regular: bool,
    /// What every such op needs. [`Requirements::of_op`] adds what depends on the single op.
    pub availability: Availability,
    attributes: &'static [AttributeOperand],
    pub(super) require: Option<Require>,
}

/// An attribute's position among the op's arguments, its name and its encoding.
type AttributeOperand = (usize, &'static str, Encoding);

type Require = fn(Op, &Ir, &mut Requirements);

/// What identifies an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InstructionKind {
    /// An opcode.
    Core(u16),
    /// An `OpExtInst`.
    Extended {
        /// The name under which the instruction set is imported.
        set: &'static str,
        /// The instruction's number in that set.
        number: u32,
    },
    /// The op stands for several instructions, for one of several, or for none.
    Structure,
}

/// A run of an instruction's operands. Only the last ones can be absent or of varying length.
#[derive(Clone, Copy)]
pub enum Operand {
    /// The ids of the values in the op's operand group with this index.
    Values(usize),
    /// The attribute with this name.
    Attribute(&'static str, Encoding),
}

/// How an attribute is written.
#[derive(Clone, Copy)]
pub enum Encoding {
    /// A 32-bit integer, as one word.
    Literal,
    /// An array of 32-bit integers, as the remaining words.
    Literals,
    /// A string.
    String,
    /// A type, as its id.
    TypeId,
    /// An enum attribute with this definition, as one word.
    Enum(&'static AttrInfo),
    /// Such an attribute, as the id of a 32-bit integer constant.
    EnumId(&'static AttrInfo),
}

/// Converts between an enum attribute and its word: `attr.vtable::<EnumCodec>(ctx)`, or
/// `ctx.vtable::<EnumCodec>(info)`. Every enum that can be an operand has one.
pub struct EnumCodec {
    /// The word of an attribute of this enum.
    pub word: fn(Attr, &Context) -> Option<u32>,
    /// The attribute for a word, if the enum has it.
    pub attr: fn(&Context, u32) -> Option<Attr>,
    /// What the case or single flag with this word needs.
    pub availability: fn(u32) -> Option<Availability>,
    /// Whether a word is a set of flags.
    pub is_flags: bool,
}

impl Instruction {
    /// The instruction of an op, if it is one. For a definition, ask [`Context::vtable`].
    pub fn of(op: Op, ir: &Ir) -> Option<&'static Self> {
        op.vtable(ir)
    }

    /// The operands of a regular instruction in their order, given the definition of its op.
    pub fn operands(&self, info: &OpInfo) -> impl Iterator<Item = Operand> + use<> {
        let (count, mut attributes) =
            (info.operands.len() + self.attributes.len(), self.attributes);
        let mut groups = 0..;
        (0..count).filter_map(move |position| match attributes {
            [(at, name, encoding), rest @ ..] if *at == position => {
                attributes = rest;
                Some(Operand::Attribute(name, *encoding))
            }
            _ => groups.next().map(Operand::Values),
        })
    }
}

/// What the classes of `td/Instruction.td` call.
#[doc(hidden)]
impl Instruction {
    pub const fn core(opcode: u16) -> Self {
        Self::new(InstructionKind::Core(opcode))
    }

    pub const fn extended(set: &'static str, number: u32) -> Self {
        Self::new(InstructionKind::Extended { set, number })
    }

    pub const fn structure() -> Self {
        Self::new(InstructionKind::Structure).irregular()
    }

    pub const fn irregular(self) -> Self {
        Self { is_regular: false, ..self }
    }

    pub const fn with_attributes(self, attributes: &'static [AttributeOperand]) -> Self {
        Self { attributes, ..self }
    }

    pub const fn needs(self, availability: Availability) -> Self {
        Self { availability, ..self }
    }

    pub const fn also_needs(self, require: Require) -> Self {
        Self { require: Some(require), ..self }
    }

    const fn new(kind: InstructionKind) -> Self {
        Self {
            kind,
            is_regular: true,
            availability: Availability::ANY,
            attributes: &[],
            require: None,
        }
    }
}
