//! The hooks of constants. An array is written as a dense tensor of its numbers, or as a list of
//! its elements.

use std::fmt::Write;
use std::iter::successors;

use ods_runtime::hooks::MaterializeConstant;
use ods_runtime::prelude::*;
use ods_runtime::{AttrKind, DenseElementsAttr, TensorType, TokenKind, VectorType};

use super::syntax::colon_type;
use super::{
    ArrayType, ConstantOp, CooperativeMatrixType, EXTConstantCompositeReplicateOp, SpirvDialect,
    TensorArmType, is_composite, is_spirv_type, part_type,
};

impl ConstantOp {
    /// The integer that a `spirv.Constant` gives to `value`.
    pub fn int_of(value: Value, ir: &Ir) -> Option<i64> {
        value.defined_by::<Self>(ir)?.value(ir).as_int(ir)
    }

    /// Builds a bool, integer or float of type `ty`, or a vector that is full of one.
    ///
    /// # Errors
    /// `ty` is none of those.
    pub fn number(builder: &mut Builder<'_>, ty: Type, number: i32) -> Result<Value> {
        let Some(value) = Attr::number(builder, ty, number) else {
            bail!("'{}' has no constant {number}", ty.display(builder));
        };
        Ok(Self::build(ty, value).insert(builder)?.constant(builder))
    }
}

impl MaterializeConstant for SpirvDialect {
    fn materialize_constant(builder: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Value> {
        if !is_spirv_type(ty, builder) || verify_value(value, ty, builder).is_err() {
            return None;
        }
        Some(ConstantOp::build(ty, value).insert(builder).ok()?.constant(builder))
    }
}

impl Syntax for ConstantOp {
    fn parse(parser: &mut OpParser<'_>, state: &mut OpState) -> Result {
        let (ctx, value) = (parser.context(), parser.attr()?);
        state.set_attr(ctx, "value", value);
        state.result_types.push(match value.ty(ctx) {
            Some(ty) if ty.is::<TensorArmType>(ctx) && parser.at(TokenKind::Colon) => {
                parser.colon_type()?
            }
            Some(ty) if is_also_result_type(ty, ctx) => ty,
            _ => parser.colon_type()?,
        });
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter<'_>) {
        let ir = printer.ir();
        let ty = self.constant(ir).ty(ir);
        let (value, is_array) = (self.value(ir), ty.is::<ArrayType>(ir));
        let hides_array = |own: Type| is_also_result_type(own, ir) && !own.is::<TensorArmType>(ir);
        if is_array && value.ty(ir).is_some_and(hides_array) {
            return printer.use_generic_form();
        }
        printer.write(" ");
        printer.attr(value);
        if is_array {
            colon_type(printer, ty);
        }
        printer.attr_dict(*self, &["value"]);
    }
}

/// Whether the text needs no second type after a value of type `ty`.
fn is_also_result_type(ty: Type, ctx: &Context) -> bool {
    ty != Type::NONE && !ty.is::<TensorType>(ctx)
}

impl Verify for ConstantOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_value(self.value(ir), self.constant(ir).ty(ir), ir)
    }
}

fn verify_value(value: Attr, ty: Type, ctx: &Context) -> Result {
    ensure!(
        !ty.is::<CooperativeMatrixType>(ctx)
            || value.cast::<DenseElementsAttr>(ctx).is_some_and(|dense| dense.is_splat(ctx)),
        "expected a splat dense attribute for cooperative matrix constant, but found {}",
        value.display(ctx)
    );
    match value.kind(ctx) {
        AttrKind::Integer { .. } | AttrKind::Float(_) => {
            match value.ty(ctx).filter(|&own| own != ty) {
                Some(own) => bail!(
                    "result type ('{}') does not match value type ('{}')",
                    ty.display(ctx),
                    own.display(ctx)
                ),
                None => Ok(()),
            }
        }
        AttrKind::DenseElements { ty: own, .. } | AttrKind::SparseElements { ty: own, .. } => {
            verify_elements(*own, ty, ctx)
        }
        AttrKind::Array(elements) => {
            let Some(array) = ty.cast::<ArrayType>(ctx) else {
                bail!("must have spirv.array result type for array value")
            };
            elements.iter().try_for_each(|&element| verify_value(element, array.element(ctx), ctx))
        }
        _ => bail!("cannot have attribute: {}", value.display(ctx)),
    }
}

/// Checks that numbers of the shaped type `own` are a value of `ty`, or fill its nested arrays.
fn verify_elements(own: Type, ty: Type, ctx: &Context) -> Result {
    if own == ty {
        return Ok(());
    }
    ensure!(
        ty.is::<ArrayType>(ctx),
        "result or element type ('{}') does not match value type ('{}'), must be the same or spirv.array",
        ty.display(ctx),
        own.display(ctx)
    );
    let (mut element, mut count) = (ty, 1_i64);
    while let Some(array) = element.cast::<ArrayType>(ctx) {
        (element, count) = (array.element(ctx), count.saturating_mul(array.count(ctx).into()));
    }
    ensure!(element.is_int_or_float(ctx), "only support nested array result type");
    let (own_element, own_count) =
        (own.element_or_self(ctx), own.element_count(ctx).unwrap_or_default());
    ensure!(
        element == own_element,
        "result element type ('{}') does not match value element type ('{}')",
        element.display(ctx),
        own_element.display(ctx)
    );
    ensure!(
        count == own_count,
        "result number of elements ({count}) does not match value number of elements ({own_count})"
    );
    Ok(())
}

/// Names a constant after its value and type: `%true`, `%cst4_i32` or `%cst_vec_2xf32`.
pub(super) fn name_constant(op: Op, ir: &Ir, name: &mut dyn FnMut(Value, &str)) {
    let (result, value) = (op.result(ir, 0), op.attr(ir, "value"));
    let (ty, mut text) = (result.ty(ir), String::with_capacity(32) + "cst");
    match value.and_then(|value| value.as_int_value(ir)) {
        Some(bit) if bit.width() == 1 => {
            return name(result, if bit.is_zero() { "false" } else { "true" });
        }
        Some(integer) if ty.is_unsigned_integer(ir) => _ = write!(text, "{}", integer.unsigned()),
        Some(integer) => _ = write!(text, "{integer}"),
        None => {}
    }
    text += ir.memoize(ty, type_suffix).as_str();
    name(result, &text);
}

fn type_suffix(ctx: &Context, &ty: &Type) -> String {
    match ty.cast::<VectorType>(ctx).and_then(|vector| vector.shape(ctx).first()) {
        Some(length) => format!("_vec_{length}x{}", ty.element_or_self(ctx).display(ctx)),
        None if ty.is_int_or_float(ctx) => format!("_{}", ty.display(ctx)),
        None => String::new(),
    }
}

/// The type of a typed attribute, or of a list as an array of its first element.
fn value_type(value: Attr, ctx: &Context) -> Option<Type> {
    let Some(elements) = value.as_array(ctx) else {
        return value.ty(ctx);
    };
    Some(*ArrayType::new(
        ctx,
        value_type(*elements.first()?, ctx)?,
        elements.len().try_into().ok()?,
        0,
    ))
}

impl Verify for EXTConstantCompositeReplicateOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.replicated_constant(ir).ty(ir);
        let Some(given) = value_type(self.value(ir), ir) else {
            bail!("unknown value attribute type")
        };
        ensure!(is_composite(ty, ir), "result type is not a composite type");
        let parts = || successors(Some(ty), |&ty| part_type(ty, 0, ir)).skip(1);
        ensure!(
            parts().any(|part| part == given),
            "expected value attribute type {}, but got: '{}'",
            parts().map(|part| format!("'{}'", part.display(ir))).collect::<Vec<_>>().join(" or "),
            given.display(ir)
        );
        Ok(())
    }
}
