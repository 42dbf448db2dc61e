//! The bytes of a file, in pieces, so that the data of a resource is never copied.

use std::io::{self, Write};

use crate::Bytes;
use crate::bytecode::format::{PADDING, Section};
use crate::bytecode::numbers::Varints;

/// An encoded file. It shares the data of resources with the IR.
#[derive(Clone, Debug)]
pub struct Bytecode(Vec<Bytes>);

impl Bytecode {
    /// Writes the file to `output`.
    ///
    /// # Errors
    /// `output` fails.
    pub fn write_to(&self, mut output: impl Write) -> io::Result<()> {
        self.0.iter().try_for_each(|piece| output.write_all(piece))
    }

    /// A copy of the file in one piece.
    pub fn to_vec(&self) -> Vec<u8> {
        self.0.concat()
    }

    /// The pieces that make up the file, in order.
    pub fn into_pieces(self) -> Vec<Bytes> {
        self.0
    }
}

/// A file or a section that is being put together.
#[derive(Default)]
pub(in crate::bytecode) struct Pieces {
    done: Vec<Bytes>,
    done_len: usize,
    /// The bytes after those that are done.
    pub tail: Vec<u8>,
}

impl Pieces {
    pub fn len(&self) -> usize {
        self.done_len + self.tail.len()
    }

    pub fn push(&mut self, piece: Bytes) {
        // Each piece costs a call to the system.
        if piece.len() < 4096 {
            return self.tail.extend_from_slice(&piece);
        }
        self.done_len = self.len() + piece.len();
        self.done.extend([std::mem::take(&mut self.tail).into(), piece]);
    }

    pub fn align(&mut self, alignment: u32) {
        static FILLER: [u8; 1 << 14] = [PADDING; 1 << 14];
        let size = self.len().wrapping_neg() % alignment as usize;
        for start in (0..size).step_by(FILLER.len()) {
            self.push(Bytes::from_static(&FILLER[..FILLER.len().min(size - start)]));
        }
    }

    pub fn section<const N: usize>(&mut self, id: Section, contents: [Vec<u8>; N]) {
        self.tail.push(id as u8);
        self.tail.count(contents.iter().map(Vec::len).sum());
        contents.into_iter().for_each(|piece| self.push(piece.into()));
    }

    pub fn aligned_section(&mut self, id: Section, alignment: u32, contents: Self) {
        self.tail.push(id as u8 | Section::IS_ALIGNED);
        self.tail.count(contents.len());
        self.tail.varint(alignment.into());
        self.align(alignment);
        contents.finish().0.into_iter().for_each(|piece| self.push(piece));
    }

    pub fn finish(mut self) -> Bytecode {
        self.done.push(self.tail.into());
        Bytecode(self.done)
    }
}

/// Makes a section of the bytes of `out` from `start` on.
pub(super) fn wrap_in_section(out: &mut Vec<u8>, start: usize, id: Section) {
    let end = out.len();
    out.push(id as u8);
    out.count(end - start);
    let header = out.len() - end;
    out[start..].rotate_right(header);
}
