//! Finds the op for a regular instruction, among those of all dialects.

use ods_defs::spirv::{Instruction, InstructionKind, SpirvDialect};
use ods_runtime::OpInfo;
use ods_runtime::prelude::*;
use rustc_hash::FxHashMap;

use super::instruction::Words;

type Definition = (&'static OpInfo, &'static Instruction);

/// The place of an extended instruction set among those that have ops.
#[derive(Clone, Copy)]
pub(super) struct SetIndex(u32);

/// The regular ops, by the numbers of their instructions.
#[derive(Default)]
pub(super) struct Definitions {
    core: FxHashMap<u16, Definition>,
    sets: Vec<(&'static str, FxHashMap<u32, Definition>)>,
}

impl Definitions {
    pub fn new(ctx: &Context) -> Self {
        let mut definitions = Self::default();
        // Where two ops are one instruction, that of `spirv` comes last and wins.
        let dialects = ctx.dialects().into_iter().chain([SpirvDialect::INFO]);
        for &info in dialects.flat_map(|dialect| dialect.ops) {
            if let Some(instruction) = ctx.vtable::<Instruction>(info).filter(|it| it.is_regular) {
                definitions.add((info, instruction));
            }
        }
        definitions
    }

    fn add(&mut self, definition @ (_, instruction): Definition) {
        match instruction.kind {
            InstructionKind::Core(number) => _ = self.core.insert(number, definition),
            InstructionKind::Extended { set, number } => {
                match self.sets.iter_mut().find(|(name, _)| *name == set) {
                    Some((_, ops)) => _ = ops.insert(number, definition),
                    None => self.sets.push((set, [(number, definition)].into_iter().collect())),
                }
            }
            InstructionKind::Structure => {}
        }
    }

    pub fn set_named(&self, name: &str) -> Option<SetIndex> {
        self.sets.iter().position(|(own, _)| *own == name).map(|index| SetIndex(index as u32))
    }

    pub fn core(&self, words: &Words<'_>) -> Result<Definition> {
        self.core.get(&words.number).copied().ok_or_else(|| match words.opcode {
            Some(_) => Error::new(format!("{words} cannot stand here")),
            None => Error::new(format!("no dialect has an op for {words}")),
        })
    }

    pub fn extended(&self, set: SetIndex, number: u32) -> Result<Definition> {
        let (name, ops) = &self.sets[set.0 as usize];
        ops.get(&number).copied().ok_or_else(|| {
            Error::new(format!("no dialect has an op for instruction {number} of '{name}'"))
        })
    }
}
