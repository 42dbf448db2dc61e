//! `gpu.launch`. Its body takes three ids of the workgroup and three of the invocation, the sizes
//! of the grid and of the workgroup, the ids and sizes of any cluster, and then its memory.

use ods_runtime::{Argument, Arguments, Delimiter, RegionStyle, TokenKind, prelude::*};

use super::function::{print_attributions, verify_attributions, workgroup_count};
use super::{
    AddressSpace, AsyncTokenType, GpuDialect, Hooks, LaunchOp, TerminatorOp, WORKGROUP_COUNT,
};

/// The keyword of each level, with the places of its ids and its sizes among the body's arguments.
const LEVELS: [(&str, usize, usize); 3] =
    [("clusters", 12, 15), ("blocks", 0, 6), ("threads", 3, 9)];

impl LaunchOp {
    /// The number of workgroups along each axis.
    pub fn grid_sizes(self, ir: &Ir) -> [Value; 3] {
        [self.grid_size_x(ir), self.grid_size_y(ir), self.grid_size_z(ir)]
    }

    /// The number of invocations in a workgroup along each axis.
    pub fn block_sizes(self, ir: &Ir) -> [Value; 3] {
        [self.block_size_x(ir), self.block_size_y(ir), self.block_size_z(ir)]
    }

    /// The number of workgroups in a cluster along each axis, if there are clusters.
    pub fn cluster_sizes(self, ir: &Ir) -> Option<[Value; 3]> {
        Some([self.cluster_size_x(ir)?, self.cluster_size_y(ir)?, self.cluster_size_z(ir)?])
    }

    /// How many arguments of the body are ids and sizes.
    pub fn position_count(self, ir: &Ir) -> usize {
        self.cluster_sizes(ir).map_or(12, |_| 18)
    }

    /// The arguments of the body that are buffers which a workgroup shares.
    pub fn workgroup_attributions(self, ir: &Ir) -> &[Value] {
        self.attributions(ir).map_or(&[], |(shared, _)| shared)
    }

    /// The arguments of the body that are buffers of each invocation's own.
    pub fn private_attributions(self, ir: &Ir) -> &[Value] {
        self.attributions(ir).map_or(&[], |(_, private)| private)
    }

    fn attributions(self, ir: &Ir) -> Option<(&[Value], &[Value])> {
        let all = self.body(ir).arguments(ir).get(self.position_count(ir)..)?;
        all.split_at_checked(workgroup_count(*self, ir))
    }
}

impl Verify for LaunchOp {
    fn verify(self, ir: &Ir) -> Result {
        let cluster = [self.cluster_size_x(ir), self.cluster_size_y(ir), self.cluster_size_z(ir)];
        ensure!(
            cluster == [None; 3] || self.cluster_sizes(ir).is_some(),
            "cluster size must be all present"
        );
        let Some((shared, private)) = self.attributions(ir) else {
            bail!("unexpected number of region arguments");
        };
        let positions = &self.body(ir).arguments(ir)[..self.position_count(ir)];
        ensure!(
            ir.types_of(positions).all(|ty| ty == Type::INDEX),
            "expected the ids and sizes to be of index type"
        );
        verify_attributions(shared, AddressSpace::Workgroup, ir)?;
        verify_attributions(private, AddressSpace::Private, ir)?;
        let mut ends = self.body(ir).blocks(ir).iter().filter_map(|block| block.last_op(ir));
        match ends.find(|end| end.successors(ir).is_empty() && !end.is::<TerminatorOp>(ir)) {
            Some(end) => {
                Err(Error::new("expected 'gpu.terminator' or a terminator with successors")
                    .at(end.location(ir))
                    .note(self.location(ir), "in 'gpu.launch' body region"))
            }
            None => Ok(()),
        }
    }
}

/// Reads `(%x, %y, %z) in (%a = %size, ..)`: the ids and sizes in the body, and the operands.
fn parse_level(parser: &mut OpParser<'_>) -> Result<(Arguments, Arguments, Values)> {
    let start = parser.offset();
    let ids: Arguments =
        parser.collect_delimited(Delimiter::Paren, |parser| parser.argument_of(Type::INDEX))?;
    parser.expect_keyword("in")?;
    let (sizes, operands): (Arguments, Values) =
        parser.collect_delimited(Delimiter::Paren, |parser| {
            let size = parser.argument_of(Type::INDEX)?;
            parser.expect(TokenKind::Equal)?;
            let operand = parser.operand()?;
            Ok((size, parser.resolve(operand, Type::INDEX)?))
        })?;
    if ids.len() != 3 || sizes.len() != 3 {
        return Err(parser.error_at(start, "expected three ids and three sizes"));
    }
    Ok((ids, sizes, operands))
}

fn parse_buffers(parser: &mut OpParser<'_>, keyword: &str) -> Result<Vec<Argument>> {
    match parser.eat_keyword(keyword) {
        true => parser.collect_delimited(Delimiter::Paren, OpParser::argument),
        false => Ok(Vec::new()),
    }
}

impl Syntax for LaunchOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, (token, dependencies)) =
            (parser.context(), GpuDialect::parse_dependencies(parser)?);
        state.result_types.extend(token);
        state.add_operand_group(&parser.resolve_all_as(&dependencies, *AsyncTokenType::new(ctx))?);
        let cluster = parser.eat_keyword("clusters").then(|| parse_level(parser)).transpose()?;
        let cluster = cluster.unwrap_or_default();
        parser.expect_keyword("blocks")?;
        let grid = parse_level(parser)?;
        parser.expect_keyword("threads")?;
        let block = parse_level(parser)?;
        for sizes in [&grid.2, &block.2, &cluster.2] {
            (0..3).for_each(|axis| {
                state.add_operand_group(sizes.get(axis..=axis).unwrap_or_default())
            });
        }
        let bytes = parser
            .eat_keyword("dynamic_shared_memory_size")
            .then(|| parser.operand())
            .transpose()?;
        state.add_operand_group(&parser.resolve_all_as(bytes.as_slice(), Type::I32)?);
        for name in ["module", "function"] {
            if parser.eat_keyword(name) {
                parser.expect(TokenKind::LParen)?;
                state.set_attr(ctx, name, parser.attr()?);
                parser.expect(TokenKind::RParen)?;
            }
        }
        let (shared, private) =
            (parse_buffers(parser, "workgroup")?, parse_buffers(parser, "private")?);
        state.set_attr(ctx, WORKGROUP_COUNT, Attr::int(ctx, Type::I64, shared.len() as i64));
        let arguments =
            [&grid.0[..], &block.0, &grid.1, &block.1, &cluster.0, &cluster.1, &shared, &private];
        state.regions.push(parser.region(&arguments.concat())?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let (token, dependencies) = (self.result_types(ir).next(), self.async_dependencies(ir));
        if token.is_some() || !dependencies.is_empty() {
            printer.write(" ");
            GpuDialect::print_dependencies(printer, *self, token, dependencies);
        }
        let arguments = self.body(ir).arguments(ir);
        let operands =
            [self.cluster_sizes(ir), Some(self.grid_sizes(ir)), Some(self.block_sizes(ir))];
        for ((keyword, ids, sizes), operands) in LEVELS.into_iter().zip(operands) {
            let Some(operands) = operands else { continue };
            write!(printer, " {keyword}(");
            printer.operands(&arguments[ids..ids + 3]);
            printer.write(") in ");
            printer.assignment_list(&arguments[sizes..sizes + 3], &operands);
        }
        if let Some(bytes) = self.dynamic_shared_memory_size(ir) {
            printer.write(" dynamic_shared_memory_size ");
            printer.operand(bytes);
        }
        for name in ["module", "function"] {
            if let Some(symbol) = self.attr(ir, name) {
                write!(printer, " {name}(");
                printer.attr(symbol);
                printer.write(")");
            }
        }
        print_attributions(printer, " workgroup(", self.workgroup_attributions(ir), None);
        print_attributions(printer, " private(", self.private_attributions(ir), None);
        printer.write(" ");
        printer.region(self.body(ir), RegionStyle::BODY);
        printer.attr_dict(*self, &["function", "module", "operandSegmentSizes", WORKGROUP_COUNT]);
    }
}
