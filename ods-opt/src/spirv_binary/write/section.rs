//! Runs of instructions.

use ods_defs::spirv::Opcode;
use ods_runtime::{Result, ensure};
use smallvec::SmallVec;

use crate::spirv_binary::format::MAX_INSTRUCTION_WORDS;

/// The operands of one instruction.
pub(super) type Words = SmallVec<[u32; 8]>;

/// Whole instructions, one after another.
#[derive(Default)]
pub(super) struct Section {
    pub words: Vec<u32>,
}

impl Section {
    pub fn add(&mut self, opcode: Opcode, operands: &[u32]) -> Result {
        self.add_numbered(opcode.value(), operands)
    }

    /// Adds an instruction that the dialect may not know.
    pub fn add_numbered(&mut self, opcode: u32, operands: &[u32]) -> Result {
        check_length(operands.len())?;
        self.words.push((operands.len() as u32 + 1) << 16 | opcode);
        self.words.extend_from_slice(operands);
        Ok(())
    }

    /// Adds an instruction whose last operand is a string.
    pub fn add_with_string(&mut self, opcode: Opcode, before: &[u32], text: &str) -> Result {
        let mut operands = Words::from_slice(before);
        push_string(&mut operands, text)?;
        self.add(opcode, &operands)
    }
}

/// Refuses more operands than one instruction can have.
pub(super) fn check_length(operands: usize) -> Result {
    ensure!(
        operands < MAX_INSTRUCTION_WORDS,
        "needs an instruction of {} words, but the most is {MAX_INSTRUCTION_WORDS}",
        operands + 1
    );
    Ok(())
}

/// Adds the bytes of `text`, and one to four zeros.
pub(super) fn push_string(words: &mut Words, text: &str) -> Result {
    ensure!(!text.contains('\0'), "has a string with a zero byte, which SPIR-V cannot hold");
    let (whole, rest) = text.as_bytes().as_chunks();
    let mut last = [0; 4];
    last[..rest.len()].copy_from_slice(rest);
    words.extend(whole.iter().copied().chain([last]).map(u32::from_le_bytes));
    Ok(())
}
