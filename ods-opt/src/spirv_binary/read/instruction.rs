//! Cuts a binary into instructions, and an instruction into operands.

use std::fmt;
use std::sync::LazyLock;

use ods_defs::spirv::Opcode;
use ods_runtime::{Error, Result, bail, ensure};

/// The opcode with each number, which saves a search for each instruction.
static OPCODES: LazyLock<Vec<Option<Opcode>>> = LazyLock::new(|| {
    let mut opcodes = vec![None; Opcode::ALL.last().map_or(0, |last| last.value() as usize + 1)];
    for &opcode in Opcode::ALL {
        opcodes[opcode.value() as usize] = Some(opcode);
    }
    opcodes
});

/// One instruction, which is also a cursor over the operands that are not read yet.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    /// The position of its first word in the binary.
    pub offset: u32,
    pub number: u16,
    /// `None` if the dialect does not know the number.
    pub opcode: Option<Opcode>,
    pub rest: &'a [u32],
}

/// A run of instructions whose lengths were checked.
#[derive(Clone, Copy)]
pub(super) struct Stream<'a> {
    offset: u32,
    words: &'a [u32],
}

impl<'a> Stream<'a> {
    /// The instructions from `start` on. An error comes with the offset of the one at fault.
    pub fn new(binary: &'a [u32], start: usize) -> std::result::Result<Self, (usize, Error)> {
        let mut offset = start;
        while let Some(first) = binary.get(offset) {
            let (length, left) = ((first >> 16) as usize, binary.len() - offset);
            if !(1..=left).contains(&length) {
                let message = match length {
                    0 => "an instruction cannot have 0 words".to_owned(),
                    _ => format!(
                        "the binary is cut off: this instruction has {length} words, but only {left} are left"
                    ),
                };
                return Err((offset, Error::new(message)));
            }
            offset += length;
        }
        Ok(Self { offset: start as u32, words: &binary[start..] })
    }

    /// Takes off the instructions up to the next `end`, and that one.
    pub fn until(&mut self, end: Opcode) -> Result<Self> {
        let mut length = 0;
        while let Some(&first) = self.words.get(length) {
            if first & 0xFFFF == end.value() {
                let taken = Self { words: &self.words[..length], ..*self };
                self.skip_words(length + (first >> 16) as usize);
                return Ok(taken);
            }
            length += (first >> 16) as usize;
        }
        bail!("the binary is cut off: what starts here has no {end}");
    }

    fn skip_words(&mut self, count: usize) {
        (self.offset, self.words) = (self.offset + count as u32, &self.words[count..]);
    }
}

impl<'a> Iterator for Stream<'a> {
    type Item = Words<'a>;

    fn next(&mut self) -> Option<Words<'a>> {
        let first = *self.words.first()?;
        let length = (first >> 16) as usize;
        let words = Words {
            offset: self.offset,
            number: first as u16,
            opcode: OPCODES.get(first as u16 as usize).copied().flatten(),
            rest: &self.words[1..length],
        };
        self.skip_words(length);
        Some(words)
    }
}

impl<'a> Words<'a> {
    pub fn is(&self, opcode: Opcode) -> bool {
        self.opcode == Some(opcode)
    }

    pub fn optional(&mut self) -> Option<u32> {
        self.rest.split_off_first().copied()
    }

    pub fn word(&mut self) -> Result<u32> {
        self.optional().ok_or_else(|| Error::new(format!("{self} has too few operands")))
    }

    pub fn words<const N: usize>(&mut self) -> Result<[u32; N]> {
        let mut words = [0; N];
        for word in &mut words {
            *word = self.word()?;
        }
        Ok(words)
    }

    pub fn remaining(&mut self) -> &'a [u32] {
        std::mem::take(&mut self.rest)
    }

    /// Reads a case or the flags of the enum called `noun`.
    pub fn case<T>(&mut self, noun: &str, from_value: fn(u32) -> Option<T>) -> Result<T> {
        known(noun, self.word()?, from_value)
    }

    /// Reads a number of `width` bits, which takes one word or two.
    pub fn literal(&mut self, width: u32) -> Result<u64> {
        let low = u64::from(self.word()?);
        Ok(if width > u32::BITS { u64::from(self.word()?) << u32::BITS | low } else { low })
    }

    pub fn string(&mut self) -> Result<String> {
        let mut bytes = Vec::new();
        loop {
            let Some(word) = self.optional().map(u32::to_le_bytes) else {
                return Err(Error::new(format!("a string of {self} has no end")));
            };
            bytes.extend(word.iter().take_while(|&&byte| byte != 0));
            if word.contains(&0) {
                return String::from_utf8(bytes)
                    .map_err(|_| Error::new(format!("a string of {self} is not UTF-8")));
            }
        }
    }

    pub fn finish(&self) -> Result {
        ensure!(self.rest.is_empty(), "{self} has more operands than the dialect can hold");
        Ok(())
    }
}

/// The case or the flags with the number `word` in the enum called `noun`.
pub(super) fn known<T>(
    noun: &str,
    word: u32,
    from_value: impl FnOnce(u32) -> Option<T>,
) -> Result<T> {
    from_value(word)
        .ok_or_else(|| Error::new(format!("the dialect has no {noun} with the number {word}")))
}

impl fmt::Display for Words<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.opcode {
            Some(opcode) => opcode.fmt(formatter),
            None => write!(formatter, "the instruction with opcode {}", self.number),
        }
    }
}
