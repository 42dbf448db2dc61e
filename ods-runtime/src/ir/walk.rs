//! Visits all ops inside an op.
//!
//! A walk follows the links of the IR, so it neither recurses nor allocates. To change the IR
//! along the way, collect the ops first.

use crate::{Block, Ir, Op, Region};

/// One step of a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// The op is reached; the ops inside it come next.
    Enter(Op),
    /// All ops inside the op have been visited.
    Leave(Op),
}

/// Enters and leaves an op and each op inside it, in the order of the text.
#[derive(Clone)]
pub struct Visits<'a> {
    ir: &'a Ir,
    root: Op,
    last: Option<Visit>,
}

impl Visits<'_> {
    /// Goes on after the op that was just entered, without the ops inside it and its `Leave`.
    pub fn skip_regions(&mut self) {
        if let Some(Visit::Enter(op)) = self.last {
            self.last = Some(Visit::Leave(op));
        }
    }

    #[inline(always)]
    fn after(&self, op: Op) -> Option<Visit> {
        match op.next_op(self.ir) {
            Some(next) => Some(Visit::Enter(next)),
            None => self.after_block(op.parent_block(self.ir)?),
        }
    }

    #[inline(never)]
    fn after_block(&self, block: Block) -> Option<Visit> {
        let ir = self.ir;
        let region = block.parent_region(ir)?;
        let parent = region.parent_op(ir)?;
        let next = first_in_blocks(&region.blocks(ir)[block.position(ir) + 1..], ir)
            .or_else(|| first_in_regions(&parent.regions(ir)[region.position(ir) + 1..], ir));
        Some(next.map_or(Visit::Leave(parent), Visit::Enter))
    }
}

fn first_in_blocks(blocks: &[Block], ir: &Ir) -> Option<Op> {
    blocks.iter().find_map(|block| block.first_op(ir))
}

#[inline(never)]
fn first_in_regions(regions: &[Region], ir: &Ir) -> Option<Op> {
    regions.iter().find_map(|region| first_in_blocks(region.blocks(ir), ir))
}

impl Iterator for Visits<'_> {
    type Item = Visit;

    // Inlined, entering and leaving an op without regions become one step.
    #[inline(always)]
    fn next(&mut self) -> Option<Visit> {
        let visit = match self.last {
            None => Visit::Enter(self.root),
            Some(Visit::Enter(op)) => match op.regions(self.ir) {
                [] => Visit::Leave(op),
                regions => {
                    first_in_regions(regions, self.ir).map_or(Visit::Leave(op), Visit::Enter)
                }
            },
            Some(Visit::Leave(op)) if op == self.root => return None,
            Some(Visit::Leave(op)) => self.after(op)?,
        };
        self.last = Some(visit);
        self.last
    }
}

/// An op and all ops inside it, each before the ops that it holds.
#[derive(Clone)]
pub struct Walk<'a>(Visits<'a>);

impl Walk<'_> {
    /// Leaves out the ops inside the one that was just returned.
    pub fn skip_regions(&mut self) {
        self.0.skip_regions();
    }
}

impl Iterator for Walk<'_> {
    type Item = Op;

    #[inline]
    fn next(&mut self) -> Option<Op> {
        loop {
            if let Visit::Enter(op) = self.0.next()? {
                return Some(op);
            }
        }
    }
}

impl Op {
    /// Enters and leaves the op and each op inside it.
    pub fn visits(self, ir: &Ir) -> Visits<'_> {
        Visits { ir, root: self, last: None }
    }

    /// The op and all ops inside it, each before the ops that it holds.
    pub fn walk(self, ir: &Ir) -> Walk<'_> {
        Walk(self.visits(ir))
    }

    /// The op and all ops inside it, each after the ops that it holds.
    pub fn walk_post_order(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.visits(ir).filter_map(|visit| match visit {
            Visit::Enter(_) => None,
            Visit::Leave(op) => Some(op),
        })
    }
}

impl Region {
    /// All ops inside the region, each before the ops that it holds.
    pub fn walk(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        self.ops(ir).flat_map(|op| op.walk(ir))
    }
}
