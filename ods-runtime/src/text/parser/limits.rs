//! Bounds how deep and how large what the parser builds can be.
//!
//! An alias counts as if its definition stood in its place. So whatever was read can be walked by
//! recursion, and printed in full, however it was written.

use std::cell::Cell;

use super::Parser;
use crate::{Error, Result};

/// The most levels to which regions, types, attributes and parentheses can be nested together.
pub const MAX_NESTING: u32 = 256;

/// The most levels of operators in one affine expression; each term of a sum adds one.
pub const MAX_AFFINE_HEIGHT: u32 = 1024;

/// By how many bytes one alias, with the aliases in it written out, can be longer than its whole file.
pub const MAX_EXPANSION: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Limits {
    pub(super) depth: u32,
    /// The greatest depth since the innermost measurement began.
    deepest: u32,
    /// The bytes that all uses of aliases so far stand for.
    expanded: usize,
    /// The bytes that all integer elements and copies of aliases so far take.
    pub(super) data: Cell<usize>,
}

/// What a piece of text amounts to with its aliases written out.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) depth: u32,
    pub(super) bytes: usize,
}

impl Parser<'_> {
    /// Runs `read` one level deeper. Syntax that can contain itself must go through this.
    #[inline]
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.enter()?;
        let result = read(self);
        self.leave();
        result
    }

    /// Goes one level deeper, until [`leave`](Self::leave).
    #[inline]
    pub(crate) fn enter(&mut self) -> Result {
        self.reach(1)?;
        self.limits.depth += 1;
        Ok(())
    }

    #[inline]
    pub(crate) fn leave(&mut self) {
        self.limits.depth -= 1;
    }

    #[inline]
    fn reach(&mut self, levels: u32) -> Result {
        let depth = self.limits.depth + levels;
        self.limits.deepest = self.limits.deepest.max(depth);
        if depth > MAX_NESTING { Err(self.too_deep()) } else { Ok(()) }
    }

    #[cold]
    fn too_deep(&self) -> Error {
        self.error(format!("nesting is limited to {MAX_NESTING} levels"))
    }

    /// Runs `read`, and tells what its text amounts to.
    pub(super) fn measured<T>(&mut self, read: fn(&mut Self) -> Result<T>) -> Result<(T, Extent)> {
        let Limits { depth, deepest, expanded, .. } = self.limits;
        let start = self.offset();
        self.limits.deepest = depth;
        let value = read(self);
        let bytes = self
            .limits
            .expanded
            .wrapping_sub(expanded)
            .saturating_add(self.consumed.saturating_sub(start));
        let extent = Extent { depth: self.limits.deepest - depth, bytes };
        self.limits.deepest = self.limits.deepest.max(deepest);
        Ok((value?, extent))
    }

    /// Counts the bytes of an integer element: one digit can stand for megabytes of a very wide one.
    pub(super) fn count_data(&self, bytes: usize) -> Result {
        self.count_bytes(bytes, "these integers are too wide for so many of them")
    }

    /// Counts an alias that is written out in text that is kept.
    pub(super) fn count_copy(&mut self, extent: Extent) -> Result {
        self.count_bytes(
            extent.bytes,
            "the aliases in text that is kept unread expand to too much",
        )?;
        self.count(extent)
    }

    fn count_bytes(&self, bytes: usize, too_many: &str) -> Result {
        let total = self.limits.data.get().saturating_add(bytes);
        self.limits.data.set(total);
        if total > self.source.len().saturating_mul(16).max(MAX_EXPANSION) {
            return Err(self.error(too_many));
        }
        Ok(())
    }

    /// Counts text that was measured earlier as if it stood here.
    #[inline]
    pub(super) fn count(&mut self, extent: Extent) -> Result {
        self.limits.expanded = self.limits.expanded.wrapping_add(extent.bytes);
        self.reach(extent.depth)
    }
}
