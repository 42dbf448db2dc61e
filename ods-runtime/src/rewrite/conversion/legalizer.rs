//! Tries the patterns for an op, and then for all that they build, until the target accepts it.

use std::borrow::Cow;
use std::cell::RefCell;

use smallvec::SmallVec;

use super::Legality;
use super::bridges::Bridges;
use crate::rewrite::greedy::{applied, fold};
use crate::rewrite::{Failure, Pattern, PatternName, Patterns, Rewrite};
use crate::{Builder, Change, Checkpoint, Error, InsertPoint, Ir, Op, OpName, Result};

/// How many failed attempts an error tells of.
const MAX_REPORTED: usize = 4;

pub(super) struct Legalizer<'a, 'p> {
    patterns: &'a Patterns<'p>,
    legality: &'a dyn Fn(Op, &Ir) -> Legality,
    bridges: &'a RefCell<Bridges>,
    root: Op,
    /// The patterns whose results are being legalized. None is applied to its own results.
    running: Vec<&'a Pattern<'p>>,
    /// Why attempts on the present op failed, inner ones first.
    setbacks: Vec<(PatternName, OpName, Setback)>,
}

enum Setback {
    Declined(Cow<'static, str>),
    BuiltIllegal(OpName),
    LeftIllegal,
}

impl<'a, 'p> Legalizer<'a, 'p> {
    pub(super) fn new(
        patterns: &'a Patterns<'p>,
        legality: &'a dyn Fn(Op, &Ir) -> Legality,
        bridges: &'a RefCell<Bridges>,
        root: Op,
    ) -> Self {
        Self { patterns, legality, bridges, root, running: Vec::new(), setbacks: Vec::new() }
    }

    pub(super) fn convert(&mut self, op: Op, ir: &mut Ir) -> Result {
        self.setbacks.clear();
        if self.legalize(op, ir)? || (self.legality)(op, ir) != Legality::Illegal {
            return Ok(());
        }
        let mut message = format!(
            "failed to legalize operation '{}' that was explicitly marked illegal",
            op.name(ir)
        );
        for (pattern, on, setback) in self.setbacks.iter().rev().take(MAX_REPORTED) {
            let on = on.as_str(ir);
            message += &match setback {
                Setback::Declined(reason) => {
                    format!("; pattern '{pattern}' does not apply to '{on}': {reason}")
                }
                Setback::BuiltIllegal(built) => format!(
                    "; pattern '{pattern}' on '{on}' built '{}', which is not legal",
                    built.as_str(ir)
                ),
                Setback::LeftIllegal => format!("; pattern '{pattern}' left '{on}' in place"),
            };
        }
        Err(Error::new(message).at(op.location(ir)))
    }

    fn is_settled(&self, op: Op, ir: &Ir) -> bool {
        !op.is_live(ir) || (self.legality)(op, ir) == Legality::Legal || !ir.stays_in(self.root, op)
    }

    fn legalize(&mut self, op: Op, ir: &mut Ir) -> Result<bool> {
        if self.is_settled(op, ir) {
            return Ok(true);
        }
        let known_setbacks = self.setbacks.len();
        let is_legal = self.try_folder(op, ir)? || self.try_patterns(op, ir)?;
        if is_legal {
            self.setbacks.truncate(known_setbacks);
        }
        Ok(is_legal)
    }

    /// A fold in place stays even if the op is not converted: it keeps the op's meaning and types.
    fn try_folder(&mut self, op: Op, ir: &mut Ir) -> Result<bool> {
        let outcome = ir.try_pattern(PatternName::FOLDER, op, |ir| {
            let start = ir.checkpoint();
            fold(op, ir)?;
            match ir.stays_in(self.root, op) {
                true => Ok(()),
                false => self.legalize_changes(PatternName::FOLDER, op, start, ir),
            }
        });
        Ok(applied(outcome)? && self.is_settled(op, ir))
    }

    fn try_patterns(&mut self, op: Op, ir: &mut Ir) -> Result<bool> {
        for pattern in self.patterns.candidates(op.info(ir)) {
            if self.running.iter().any(|&running| std::ptr::eq(running, pattern)) {
                continue;
            }
            self.running.push(pattern);
            let outcome = ir.try_pattern(pattern.name(), op, |ir| self.apply(pattern, op, ir));
            self.running.pop();
            if applied(outcome)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn apply(&mut self, pattern: &Pattern<'p>, op: Op, ir: &mut Ir) -> Rewrite {
        let start = ir.checkpoint();
        let outcome = pattern.apply(op, &mut Builder::at(ir, InsertPoint::Before(op)));
        if let Err(Failure::Declined(reason)) = &outcome {
            self.setbacks.push((pattern.name(), op.op_name(ir), Setback::Declined(reason.clone())));
        }
        outcome?;
        self.legalize_changes(pattern.name(), op, start, ir)
    }

    /// Legalizes the ops that `pattern` built or changed, and checks that it has settled `op`.
    fn legalize_changes(
        &mut self,
        pattern: PatternName,
        op: Op,
        start: Checkpoint,
        ir: &mut Ir,
    ) -> Rewrite {
        for touched in self.touched_ops(start, ir) {
            if !self.legalize(touched, ir)? && touched != op {
                let built = touched.op_name(ir);
                self.setbacks.push((pattern, op.op_name(ir), Setback::BuiltIllegal(built)));
                return Err(Failure::because("what it built is not legal"));
            }
        }
        if !self.is_settled(op, ir) {
            self.setbacks.push((pattern, op.op_name(ir), Setback::LeftIllegal));
            return Err(Failure::because("it left its op illegal"));
        }
        Ok(())
    }

    /// The ops that were changed or built since `start`, oldest first.
    fn touched_ops(&self, start: Checkpoint, ir: &Ir) -> SmallVec<[Op; 8]> {
        let (mut touched, bridges) = (SmallVec::<[Op; 8]>::new(), self.bridges.borrow());
        ir.changes_since(start).for_each(|change| {
            if let Change::Created(op) | Change::Operands(op) | Change::Modified(op) = change
                && !bridges.holds(op)
            {
                touched.push(op);
            }
        });
        touched.dedup();
        touched
    }
}
