//! The hooks of arithmetic, comparisons and library functions.

use ods_runtime::VectorType;
use ods_runtime::prelude::*;

use super::types::{lanes, total_bits};
use super::{
    Capability, Extension, GLFrexpStructOp, GLLdexpOp, Member, Requirements, SelectOp, StructType,
    VectorTimesScalarOp,
};

/// The two members of the struct `ty`.
fn pair(ty: Type, ctx: &Context) -> Option<(Type, Type)> {
    match ty.cast::<StructType>(ctx)?.members(ctx) {
        [Member { ty: first, .. }, Member { ty: second, .. }] => Some((*first, *second)),
        _ => None,
    }
}

pub(super) fn verify_widening(op: Op, ir: &Ir) -> Result {
    let Some((low, high)) = pair(op.result(ir, 0).ty(ir), ir) else {
        bail!("expected result struct type containing two members");
    };
    ensure!(
        op.operand_types(ir).chain([high]).all(|ty| ty == low),
        "expected all operand types and struct member types are the same"
    );
    Ok(())
}

/// `%a, %b : !spirv.struct<(type, type)>`
pub(super) mod widening {
    use ods_runtime::prelude::*;

    pub(in crate::spirv) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        parser.attr_dict(state)?;
        let operands = parser.operand_list()?;
        let (start, ty) = (parser.offset(), parser.colon_type()?);
        let Some((half, _)) = super::pair(ty, parser.context()) else {
            return Err(parser.error_at(start, "expected spirv.struct type with two members"));
        };
        state.operands = parser.resolve_all_as(&operands, half)?;
        state.result_types.push(ty);
        Ok(())
    }

    pub(in crate::spirv) fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        printer.write(" ");
        printer.attr_dict(op, &[]);
        printer.operands(op.operands(ir));
        crate::spirv::syntax::colon_type(printer, op.result(ir, 0).ty(ir));
    }
}

/// `%a, %b, %c : type`, for as long as all types are that one.
pub(super) mod one_type {
    use ods_runtime::prelude::*;

    pub(in crate::spirv) fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let operands = parser.operand_list()?;
        parser.attr_dict(state)?;
        let ty = parser.colon_type()?;
        state.operands = parser.resolve_all_as(&operands, ty)?;
        state.result_types.push(ty);
        Ok(())
    }

    pub(in crate::spirv) fn print(op: Op, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let ty = op.result(ir, 0).ty(ir);
        if op.operand_types(ir).any(|operand| operand != ty) {
            return printer.use_generic_form();
        }
        printer.write(" ");
        printer.operands(op.operands(ir));
        printer.attr_dict(op, &[]);
        crate::spirv::syntax::colon_type(printer, ty);
    }
}

impl Verify for VectorTimesScalarOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.result(ir).ty(ir);
        ensure!(self.vector(ir).ty(ir) == ty, "vector operand and result type mismatch");
        ensure!(
            self.scalar(ir).ty(ir) == ty.element_or_self(ir),
            "scalar operand and result element type match"
        );
        Ok(())
    }
}

pub(super) fn require_float_dot(op: Op, ir: &Ir, requirements: &mut Requirements) {
    if op.result_types(ir).any(|ty| ty == Type::BF16) {
        requirements.add_extension(&[Extension::KhrBfloat16]);
        requirements.add_capability(&[Capability::BFloat16DotProductKHR]);
    }
}

pub(super) fn verify_integer_dot(op: Op, ir: &Ir) -> Result {
    let factor = op.operand(ir, 0).ty(ir);
    let bits = |ty| total_bits(ty, ir).unwrap_or_default();
    match (factor.is_integer(ir), op.attr(ir, "format")) {
        (true, None) => {
            bail!("requires Packed Vector Format attribute for integer vector operands")
        }
        (true, Some(_)) => ensure!(
            bits(factor) == 32,
            "with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer vector operands to be 32-bits wide"
        ),
        (false, Some(_)) => bail!(
            "with invalid format attribute for vector operands of type '{}'",
            factor.display(ir)
        ),
        (false, None) => {}
    }
    let (needed, given) = (bits(factor), bits(op.result(ir, 0).ty(ir)));
    ensure!(
        needed <= given,
        "result type has insufficient bit-width ({given} bits) for the specified vector operand type ({needed} bits)"
    );
    Ok(())
}

pub(super) fn require_integer_dot(op: Op, ir: &Ir, requirements: &mut Requirements) {
    let element = op.operand_types(ir).next().and_then(|factor| factor.element_type(ir));
    requirements.add_capability(match element.map(|element| element.bit_width(ir)) {
        None => &[Capability::DotProductInput4x8BitPacked],
        Some(Some(8)) => &[Capability::DotProductInput4x8Bit],
        Some(_) => &[Capability::DotProductInputAll],
    });
}

impl Verify for SelectOp {
    fn verify(self, ir: &Ir) -> Result {
        let (condition, result) = (self.condition(ir).ty(ir), self.result(ir).ty(ir));
        if condition.is::<VectorType>(ir) {
            ensure!(
                result.is::<VectorType>(ir),
                "result expected to be of vector type when condition is of vector type"
            );
            ensure!(
                lanes(result, ir) == lanes(condition, ir),
                "result should have the same number of elements as the condition when condition is of vector type"
            );
        }
        Ok(())
    }
}

impl Verify for GLFrexpStructOp {
    fn verify(self, ir: &Ir) -> Result {
        let operand = self.operand(ir).ty(ir);
        let Some((significand, exponent)) = pair(self.result(ir).ty(ir), ir) else {
            bail!("result type must be a struct type with two members");
        };
        ensure!(
            significand == operand,
            "member zero of the resulting struct type must be the same type as the operand"
        );
        let element =
            exponent.element_type(ir).filter(|_| exponent.is::<VectorType>(ir)).unwrap_or(exponent);
        ensure!(
            element.is_integer(ir) && element.bit_width(ir) == Some(32),
            "member one of the resulting struct type must be a scalar or vector of 32 bit integer type"
        );
        ensure!(
            lanes(exponent, ir) == lanes(operand, ir)
                && exponent.has_rank(ir) == operand.has_rank(ir),
            "member one of the resulting struct type must have the same number of components as the operand type"
        );
        Ok(())
    }
}

impl Verify for GLLdexpOp {
    fn verify(self, ir: &Ir) -> Result {
        let (significand, exponent) = (self.x(ir).ty(ir), self.exp(ir).ty(ir));
        ensure!(
            significand.has_rank(ir) == exponent.has_rank(ir),
            "operands must both be scalars or vectors"
        );
        ensure!(
            lanes(significand, ir) == lanes(exponent, ir),
            "operands must have the same number of elements"
        );
        Ok(())
    }
}
