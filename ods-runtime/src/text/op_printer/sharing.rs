//! Prints the ops of a large block on several threads.

use rustc_hash::FxHashSet;

use super::OpPrinter;
use crate::Op;
use crate::parallel::{self, DIVIDED_LEVELS, Piece};

impl OpPrinter<'_> {
    /// Prints each of `ops` on a new line.
    pub(super) fn op_lines(&mut self, ops: impl Iterator<Item = Op>) {
        if self.is_in_run || self.depth > DIVIDED_LEVELS {
            return ops.for_each(|op| self.op_line(op));
        }
        let pieces = parallel::divide(self.ir, ops);
        let runs: Vec<_> = pieces.iter().filter_map(Piece::as_run).collect();
        let threads = parallel::thread_count(self.ir, runs.len());
        if threads == 1 {
            return self.pieces(&pieces, Self::run);
        }
        let mut helpers: Vec<_> = (0..threads).map(|index| (index, self.helper())).collect();
        let mut parts = parallel::share(&mut helpers, &runs, |(index, helper), run| {
            helper.run(run);
            (*index, helper.take_part())
        })
        .into_iter();
        let shifts: Vec<_> =
            helpers.into_iter().map(|(_, helper)| self.adopt(helper.printer)).collect();
        self.pieces(&pieces, |printer, _| {
            let (index, part) = parts.next().expect("each run was printed");
            printer.part(part, shifts[index]);
        });
    }

    fn pieces(&mut self, pieces: &[Piece], mut print_run: impl FnMut(&mut Self, &[Op])) {
        for piece in pieces {
            match piece {
                Piece::Run(ops) => print_run(self, ops),
                Piece::Large(op) => self.op_line(*op),
            }
        }
    }

    fn run(&mut self, ops: &[Op]) {
        self.is_in_run = true;
        ops.iter().for_each(|&op| self.op_line(op));
        self.is_in_run = false;
    }

    fn op_line(&mut self, op: Op) {
        self.newline();
        self.op(op);
    }

    fn helper(&self) -> Self {
        Self {
            printer: self.printer.helper(),
            shadowed: self.shadowed.clone(),
            generic_ops: FxHashSet::default(),
            ..*self
        }
    }
}
