//! Reads regions, their blocks, and references to blocks.

use smallvec::smallvec;

use super::scopes::Scope;
use super::{Argument, OpParser};
use crate::{Block, Delimiter, InsertPoint, OpState, Region, Result, TokenKind, Values};

pub(super) struct BlockName {
    block: Block,
    /// The first mention of the block, while it is not defined.
    undefined_at: Option<usize>,
}

impl OpParser<'_> {
    /// Whether a region comes next.
    pub fn at_region(&self) -> bool {
        self.at(TokenKind::LBrace)
    }

    /// Reads `{ .. }`. If there are `arguments`, the entry block has these and no label.
    pub fn region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.scoped_region(arguments, false)
    }

    /// Reads a region if one comes next, and gives an empty one otherwise.
    pub fn optional_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        if self.at_region() { self.region(arguments) } else { Ok(self.ir.create_region()) }
    }

    /// Reads a region that cannot see the names around it, and so may reuse them.
    pub fn isolated_region(&mut self, arguments: &[Argument]) -> Result<Region> {
        self.scoped_region(arguments, true)
    }

    /// The entry block of `region`, which is added if the region is empty.
    pub fn ensure_block(&mut self, region: Region) -> Block {
        self.ir.ensure_block(region)
    }

    /// Ends `region` with the implicit terminator of the op in `state`, unless it has a terminator.
    pub fn ensure_terminator(&mut self, region: Region, state: &OpState) -> Result {
        self.ir.ensure_terminator(region, state.info(), state.location)
    }

    /// Whether the name of a block comes next.
    pub fn at_successor(&self) -> bool {
        self.at(TokenKind::CaretId)
    }

    /// Reads `^name`, a block of the region that the op is in.
    pub fn successor(&mut self) -> Result<Block> {
        Ok(self.block_name()?.block)
    }

    /// Reads `^name` or `^name(%a, %b : type, type)`.
    pub fn successor_with_operands(&mut self) -> Result<(Block, Values)> {
        let block = self.successor()?;
        if !self.at(TokenKind::LParen) {
            return Ok((block, Values::new()));
        }
        let operands = self.enclosed(Delimiter::Paren, |parser| {
            let operands = parser.operand_list()?;
            if operands.is_empty() {
                return Ok(Values::new());
            }
            parser.expect_in(TokenKind::Colon, "in operand list")?;
            let types = parser.type_list()?;
            parser.resolve_all(&operands, &types)
        })?;
        Ok((block, operands))
    }

    fn scoped_region(&mut self, arguments: &[Argument], isolated: bool) -> Result<Region> {
        self.parser.enter()?;
        self.expect_in(TokenKind::LBrace, "to begin a region")?;
        let region = self.ir.create_region();
        if !arguments.is_empty() || !self.at(TokenKind::RBrace) {
            let (values, blocks) = (self.enter_values(isolated), self.blocks.enter(true));
            let mut block = self.entry_block(region, arguments)?;
            while !self.at(TokenKind::RBrace) {
                if self.at_successor() {
                    block = self.labelled_block(region)?;
                } else {
                    let op = self.op()?;
                    self.ir.insert(op, InsertPoint::End(block));
                }
            }
            self.leave_blocks(blocks)?;
            self.leave_values(values)?;
        }
        self.advance();
        self.parser.leave();
        Ok(region)
    }

    pub(super) fn leave_blocks(&mut self, scope: Scope) -> Result {
        if let Some(offset) = self.blocks.bound_in(scope).find_map(|name| name.undefined_at) {
            return Err(self.error_at(offset, "reference to an undefined block"));
        }
        self.blocks.leave(scope);
        Ok(())
    }

    fn entry_block(&mut self, region: Region, arguments: &[Argument]) -> Result<Block> {
        if self.at_successor() {
            if !arguments.is_empty() {
                return Err(self.error("invalid block name in region with named arguments"));
            }
            return self.labelled_block(region);
        }
        let block = self.ir.ensure_block(region);
        for &argument in arguments {
            self.check_unused(argument.name)?;
            self.add_argument(block, argument)?;
        }
        Ok(block)
    }

    /// Reads `^name(arguments):`, and adds that block to `region`.
    fn labelled_block(&mut self, region: Region) -> Result<Block> {
        let label = self.peek();
        let name = self.block_name()?;
        let block = name.block;
        if name.undefined_at.take().is_none() {
            return Err(
                self.error_at(label.offset, format!("redefinition of block '{}'", label.text))
            );
        }
        self.ir.append_block(region, block);
        if self.at(TokenKind::LParen) {
            self.collect_delimited::<(), ()>(Delimiter::Paren, |parser| {
                let argument = parser.argument()?;
                parser.add_argument(block, argument)
            })?;
        }
        self.expect_in(TokenKind::Colon, "after block name")?;
        Ok(block)
    }

    fn add_argument(&mut self, block: Block, argument: Argument) -> Result {
        let value = self.ir.add_argument(block, argument.ty, argument.location);
        self.define(argument.name, smallvec![value])
    }

    fn block_name(&mut self) -> Result<&mut BlockName> {
        if !self.at_successor() {
            return Err(self.expected("block name"));
        }
        let token = self.advance();
        let spelling = self.blocks.spelling(token.text);
        Ok(self.blocks.get_or_bind(spelling, || BlockName {
            block: self.ir.create_block(),
            undefined_at: Some(token.offset),
        }))
    }
}
