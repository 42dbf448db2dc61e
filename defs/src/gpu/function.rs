//! `gpu.func`. Its body takes the arguments, then the workgroup's memory, then the private memory.

use ods_runtime::{Arguments, Delimiter, MemRefType, RegionStyle, TokenKind, prelude::*};

use super::{AddressSpace, AddressSpaceAttr, FuncOp, KERNEL, ReturnOp, WORKGROUP_COUNT, is_kernel};

const WORKGROUP_ATTRS: &str = "workgroup_attrib_attrs";
const PRIVATE_ATTRS: &str = "private_attrib_attrs";

impl FuncOp {
    /// The arguments of the body that are buffers which a workgroup shares.
    pub fn workgroup_attributions(self, ir: &Ir) -> &[Value] {
        self.attributions(ir).map_or(&[], |(shared, _)| shared)
    }

    /// The arguments of the body that are buffers of each invocation's own.
    pub fn private_attributions(self, ir: &Ir) -> &[Value] {
        self.attributions(ir).map_or(&[], |(_, private)| private)
    }

    fn attributions(self, ir: &Ir) -> Option<(&[Value], &[Value])> {
        let inputs = self.function_type(ir).inputs(ir).len();
        let all = self.body(ir).arguments(ir).get(inputs..)?;
        all.split_at_checked(workgroup_count(*self, ir))
    }
}

pub(super) fn workgroup_count(op: Op, ir: &Ir) -> usize {
    let count = op.attr(ir, WORKGROUP_COUNT).and_then(|count| count.as_int(ir));
    count.map_or(0, |count| count.try_into().unwrap_or(usize::MAX))
}

pub(super) fn verify_body(op: FuncOp, ir: &Ir) -> Result {
    let signature = op.function_type(ir);
    ensure!(
        !is_kernel(*op, ir) || signature.results(ir).is_empty(),
        "expected void return type for kernel function"
    );
    ensure!(!op.body(ir).is_empty(ir), "expected body with at least one block");
    let Some((shared, private)) = op.attributions(ir) else {
        let count = workgroup_count(*op, ir).saturating_add(signature.inputs(ir).len());
        bail!("expected at least {count} arguments to body region");
    };
    let found = ir.types_of(op.body(ir).arguments(ir));
    for (index, (found, &expected)) in found.zip(signature.inputs(ir)).enumerate() {
        ensure!(
            found == expected,
            "expected body region argument #{index} to be of type '{}', got '{}'",
            expected.display(ir),
            found.display(ir)
        );
    }
    verify_attributions(shared, AddressSpace::Workgroup, ir)?;
    verify_attributions(private, AddressSpace::Private, ir)
}

pub(super) fn verify_attributions(buffers: &[Value], expected: AddressSpace, ir: &Ir) -> Result {
    for ty in ir.types_of(buffers) {
        let Some(memref) = ty.cast::<MemRefType>(ir) else {
            bail!("expected memref type in attribution");
        };
        // Any other kind of memory space is the target's business.
        let space = memref.memory_space(ir).and_then(|space| space.cast::<AddressSpaceAttr>(ir));
        ensure!(
            space.is_none_or(|space| space.value(ir) == expected),
            "expected memory space {expected} in attribution"
        );
    }
    Ok(())
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> Result {
        let Some(function) = self.enclosing::<FuncOp>(ir) else {
            return Ok(());
        };
        let expected = function.function_type(ir).results(ir);
        if self.operand_types(ir).len() != expected.len() {
            let error = Error::new(format!("expected {} result operands", expected.len()));
            return Err(error.note(function.location(ir), "return type declared here"));
        }
        for (index, (found, &expected)) in self.operand_types(ir).zip(expected).enumerate() {
            ensure!(
                found == expected,
                "unexpected type `'{}'' for operand #{index}",
                found.display(ir)
            );
        }
        Ok(())
    }
}

impl Syntax for FuncOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let ctx = parser.context();
        parser.defined_symbol(state)?;
        let (start, signature) = (parser.offset(), parser.signature()?);
        if signature.arguments.len() != signature.inputs.len() {
            return Err(parser.error_at(start, "gpu.func requires named arguments"));
        }
        signature.add_to(state, ctx);
        let shared = parse_attributions(parser, "workgroup", WORKGROUP_ATTRS, state)?;
        let private = parse_attributions(parser, "private", PRIVATE_ATTRS, state)?;
        state.set_attr(ctx, WORKGROUP_COUNT, Attr::int(ctx, Type::I64, shared.len() as i64));
        if parser.eat_keyword("kernel") {
            state.set_attr(ctx, KERNEL, Attr::UNIT);
        }
        parser.attr_dict_with_keyword(state)?;
        let arguments = [&signature.arguments[..], &shared, &private].concat();
        state.regions.push(parser.region(&arguments)?);
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.defined_symbol(*self);
        printer.signature(*self);
        for (keyword, buffers, attrs) in [
            (" workgroup(", self.workgroup_attributions(ir), WORKGROUP_ATTRS),
            (" private(", self.private_attributions(ir), PRIVATE_ATTRS),
        ] {
            print_attributions(printer, keyword, buffers, self.attr(ir, attrs));
        }
        if is_kernel(*self, ir) {
            printer.write(" kernel");
        }
        printer
            .function_attributes(*self, &[KERNEL, WORKGROUP_COUNT, WORKGROUP_ATTRS, PRIVATE_ATTRS]);
        printer.write(" ");
        printer.region(self.body(ir), RegionStyle::BODY);
    }
}

/// Reads `keyword(%name : type {attributes}, ..)` if it comes next. The attributes go to `list`.
fn parse_attributions(
    parser: &mut OpParser<'_>,
    keyword: &str,
    list: &str,
    state: &mut OpState,
) -> Result<Arguments> {
    if !parser.eat_keyword(keyword) {
        return Ok(Arguments::new());
    }
    let ctx = parser.context();
    let (buffers, attrs): (Arguments, Vec<Attr>) =
        parser.collect_delimited(Delimiter::Paren, |parser| {
            let mut buffer = parser.argument()?;
            let entries = parser.at(TokenKind::LBrace).then(|| parser.dictionary_entries());
            let attrs = Attr::dictionary(ctx, &entries.transpose()?.unwrap_or_default());
            buffer.location = parser.optional_location()?.unwrap_or(buffer.location);
            Ok((buffer, attrs))
        })?;
    if attrs.iter().any(|&attrs| attrs != Attr::dictionary(ctx, &[])) {
        state.set_attr(ctx, list, Attr::array(ctx, &attrs));
    }
    Ok(buffers)
}

pub(super) fn print_attributions(
    printer: &mut OpPrinter<'_>,
    open: &str,
    buffers: &[Value],
    attrs: Option<Attr>,
) {
    if buffers.is_empty() {
        return;
    }
    let ir = printer.ir();
    let attrs = attrs.and_then(|attrs| attrs.as_array(ir)).unwrap_or_default();
    printer.delimited(open, ")", buffers.iter().enumerate(), |printer, (index, &buffer)| {
        printer.operand(buffer);
        printer.write(" : ");
        printer.value_type(buffer);
        let own = attrs.get(index).and_then(|attrs| attrs.as_dictionary(ir));
        printer.named_attrs(own.unwrap_or_default());
    });
}
