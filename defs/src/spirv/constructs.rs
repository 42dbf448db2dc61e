//! Selections and loops: regions whose blocks have fixed roles by their position. An empty region
//! stands for a construct that does nothing.

use std::fmt::Display;
use std::str::FromStr;

use ods_runtime::prelude::*;
use ods_runtime::{RegionStyle, TokenKind};

use super::syntax::clause;
use super::{
    BranchOp, LoopControl, LoopControlAttr, LoopOp, MergeOp, SelectionControl,
    SelectionControlAttr, SelectionOp,
};

impl SelectionOp {
    /// The first block, which ends in the branch that chooses.
    pub fn header_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).entry(ir)
    }

    /// The last block, where all paths meet.
    pub fn merge_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).blocks(ir).last().copied()
    }
}

impl LoopOp {
    /// The second block, where each iteration starts.
    pub fn header_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).blocks(ir).get(1).copied()
    }

    /// The last block but one, which branches back to the header.
    pub fn continue_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).blocks(ir).iter().nth_back(1).copied()
    }

    /// The last block, which leaves the loop.
    pub fn merge_block(self, ir: &Ir) -> Option<Block> {
        self.body(ir).blocks(ir).last().copied()
    }
}

/// Checks that only the last block merges, and gives the others. An empty region gives `None`.
fn blocks_before_merge(body: Region, ir: &Ir) -> Result<Option<&[Block]>> {
    let Some((last, others)) = body.blocks(ir).split_last() else {
        return Ok(None);
    };
    ensure!(
        only_op(*last, ir).is_some_and(|op| op.is::<MergeOp>(ir)),
        "last block must be the merge block with only one 'spirv.mlir.merge' op"
    );
    ensure!(
        !others.iter().filter_map(|block| block.last_op(ir)).any(|op| op.is::<MergeOp>(ir)),
        "should not have 'spirv.mlir.merge' op outside the merge block"
    );
    Ok(Some(others))
}

fn only_op(block: Block, ir: &Ir) -> Option<Op> {
    block.first_op(ir).filter(|&op| block.last_op(ir) == Some(op))
}

impl VerifyRegions for SelectionOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let blocks = blocks_before_merge(self.body(ir), ir)?;
        ensure!(!matches!(blocks, Some([])), "must have a selection header block");
        Ok(())
    }
}

impl VerifyRegions for LoopOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let (entry, header, rest) = match blocks_before_merge(self.body(ir), ir)? {
            None => return Ok(()),
            Some([]) => bail!("must have an entry block branching to the loop header block"),
            Some([_]) => bail!("must have a loop header block branched from the entry block"),
            Some([entry, header, rest @ ..]) => (*entry, *header, rest),
        };
        let enters = only_op(entry, ir).and_then(|op| op.cast::<BranchOp>(ir));
        ensure!(
            enters.is_some_and(|branch| branch.target(ir) == header),
            "entry block must only have one 'spirv.Branch' op to the second block"
        );
        let Some((last, body)) = rest.split_last() else {
            bail!("requires a loop continue block branching to the loop header block");
        };
        let repeats = |block: &Block| block.successors(ir).contains(&header);
        ensure!(
            repeats(last),
            "second to last block must be the loop continue block that branches to the loop header block"
        );
        ensure!(
            !body.iter().any(repeats),
            "can only have the entry and loop continue block branching to the loop header block"
        );
        Ok(())
    }
}

impl Syntax for SelectionOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, control) = (parser.context(), parse_construct(parser, state)?);
        state.set_property(
            0,
            *SelectionControlAttr::new(ctx, control.unwrap_or(SelectionControl::NONE)),
        );
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let control = Some(self.selection_control(printer.ir()))
            .filter(|&flags| flags != SelectionControl::NONE);
        print_construct(*self, printer, control, "selection_control");
    }
}

impl Syntax for LoopOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, control) = (parser.context(), parse_construct(parser, state)?);
        state.set_property(0, *LoopControlAttr::new(ctx, control.unwrap_or(LoopControl::NONE)));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let control =
            Some(self.loop_control(printer.ir())).filter(|&flags| flags != LoopControl::NONE);
        print_construct(*self, printer, control, "loop_control");
    }
}

/// Reads `control(Flag|Flag) -> types attributes {..} { body }`, and gives the flags.
fn parse_construct<Flags: FromStr>(
    parser: &mut OpParser<'_>,
    state: &mut OpState,
) -> Result<Option<Flags>> {
    let control = clause(parser, "control", |parser| {
        let (start, mut flags) = (parser.offset(), parser.keyword()?.to_owned());
        while parser.eat(TokenKind::VerticalBar) {
            flags = format!("{flags}|{}", parser.keyword()?);
        }
        flags.parse().map_err(|_| {
            parser.error_at(start, format!("invalid control attribute specification: {flags}"))
        })
    })?;
    if parser.eat(TokenKind::Arrow) {
        state.result_types = parser.type_list()?.into_iter().collect();
    }
    parser.attr_dict_with_keyword(state)?;
    state.regions.push(parser.region(&[])?);
    Ok(control)
}

fn print_construct(op: Op, printer: &mut OpPrinter<'_>, control: Option<impl Display>, name: &str) {
    let ir = printer.ir();
    if let Some(flags) = control {
        write!(printer, " control({flags})");
    }
    if !op.results(ir).is_empty() {
        printer.write(" -> ");
        printer.types(op.result_types(ir));
    }
    printer.attr_dict_with_keyword(op, &[name]);
    printer.write(" ");
    printer.region(op.region(ir, 0), RegionStyle::DEFAULT);
}
