//! Reads a whole file: ops, with alias definitions and metadata between them.

use super::OpParser;
use crate::top_level::{self, TopLevel};
use crate::{InsertPoint, Ir, Op, Result, TokenKind, verify};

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
        self.parse(ir, TopLevel::Module)
    }

    /// Reads exactly one op of any kind, without verifying it.
    ///
    /// # Errors
    /// The text is not well formed, or holds more or fewer ops.
    pub fn parse_op(self, ir: &mut Ir) -> Result<Op> {
        self.parse(ir, TopLevel::AnyOp)
    }

    pub(crate) fn parse(self, ir: &mut Ir, top: TopLevel) -> Result<Op> {
        let context = ir.context().clone();
        top_level::read(ir, self.name, top, |ir, module| {
            OpParser::new(&context, self, ir).file(module)
        })
    }
}

impl OpParser<'_> {
    fn file(mut self, module: Op) -> Result {
        let body = self.ir.ensure_block(module.region(self.ir, 0));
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
