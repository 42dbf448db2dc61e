//! Reads a whole file: ops, with alias definitions and metadata between them.
//!
//! When reading fails, the ops that were made so far are erased again.

use super::OpParser;
use crate::{
    Block, Error, InsertPoint, Ir, Location, Name, Op, OpName, OpState, Result, TokenKind, verify,
};

/// The name of the op that holds the ops of a file.
const MODULE: &str = "builtin.module";

/// Reads and verifies `text`, and gives the module that it is or is wrapped in. Locations name the
/// file `name`.
///
/// # Errors
/// The text is not valid IR of the registered dialects.
pub fn parse_source(ir: &mut Ir, name: &str, text: &str) -> Result<Op> {
    let module = SourceText::new(name, text).parse_module(ir)?;
    verify(ir, module).inspect_err(|_| ir.erase(module)).map(|()| module)
}

/// Text to read ops from, with the place where it comes from.
#[derive(Clone, Copy, Debug)]
pub struct SourceText<'a> {
    /// The name of the file.
    pub name: &'a str,
    /// The text.
    pub text: &'a str,
    /// The line of the file on which the text starts.
    pub first_line: u32,
}

impl<'a> SourceText<'a> {
    /// All of the file `name`.
    pub fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text, first_line: 1 }
    }

    /// Reads the ops without verifying them, and wraps them in a module unless they are just one.
    ///
    /// # Errors
    /// The text is not well formed.
    pub fn parse_module(self, ir: &mut Ir) -> Result<Op> {
        let module = self.parse_wrapped(ir)?;
        Ok(only_op(module, ir)
            .filter(|op| op.name(ir) == MODULE)
            .map_or(module, |op| unwrap(module, op, ir)))
    }

    /// Reads exactly one op of any kind, without verifying it.
    ///
    /// # Errors
    /// The text is not well formed, or holds more or fewer ops.
    pub fn parse_op(self, ir: &mut Ir) -> Result<Op> {
        let module = self.parse_wrapped(ir)?;
        if let Some(op) = only_op(module, ir) {
            return Ok(unwrap(module, op, ir));
        }
        let count = module.region(ir, 0).ops(ir).count();
        let error =
            Error::new(format!("source must contain a single top-level operation, found: {count}"))
                .at(module.location(ir));
        ir.erase(module);
        Err(error)
    }

    fn parse_wrapped(self, ir: &mut Ir) -> Result<Op> {
        let (context, op_count) = (ir.context().clone(), ir.op_count());
        let region = ir.create_region();
        let body = ir.ensure_block(region);
        let mut state =
            OpState::new(OpName::new(ir, MODULE)?, Location::file(Name::new(ir, self.name), 0, 0));
        state.regions.push(region);
        let module = ir.create(state)?;
        let outcome = OpParser::new(&context, self, ir).file(module, body);
        outcome.inspect_err(|_| ir.erase_ops_created_since(op_count)).map(|()| module)
    }
}

fn only_op(module: Op, ir: &Ir) -> Option<Op> {
    let mut ops = module.region(ir, 0).ops(ir);
    ops.next().filter(|_| ops.next().is_none())
}

fn unwrap(module: Op, op: Op, ir: &mut Ir) -> Op {
    ir.detach(op);
    ir.erase(module);
    op
}

impl OpParser<'_> {
    fn file(mut self, module: Op, body: Block) -> Result {
        let blocks = self.blocks.enter(true);
        while !self.at(TokenKind::Eof) {
            if !self.eat_file_item()? {
                let op = self.op()?;
                self.ir.insert(op, InsertPoint::End(body));
            }
        }
        self.finish_values()?;
        self.leave_blocks(blocks)?;
        self.ir.external_resources = self.take_external_resources();
        self.resolve_deferred_locations(module)
    }
}
