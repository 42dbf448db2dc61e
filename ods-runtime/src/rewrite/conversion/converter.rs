//! What types become in a conversion, and how values cross between the old types and the new.

use smallvec::smallvec;

use crate::{Builder, Context, FunctionType, Ir, Op, Type, Types, Value, Values};

/// Says what each type becomes. Any `Fn(Type, &Context) -> Option<Type>` is one.
pub trait TypeConverter {
    /// The type that stands for `ty` after the conversion; `None` if there is none.
    fn convert(&self, ty: Type, context: &Context) -> Option<Type>;

    /// The types of the values that stand for one `ty`, which may be any number. A converter that
    /// splits some types, or drops them, says so here.
    fn expand(&self, ty: Type, context: &Context) -> Option<Types> {
        self.convert(ty, context).map(|converted| smallvec![converted])
    }

    /// Whether the types of the operands, results, block arguments and signature of `op` all stay as
    /// they are, which is what most targets ask.
    fn keeps_types_of(&self, op: Op, ir: &Ir) -> bool {
        let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let signature = FunctionType::of(op, ir).into_iter();
        let signature =
            signature.flat_map(|ty| ty.inputs(ir).iter().chain(ty.results(ir))).copied();
        (op.operand_types(ir).chain(op.result_types(ir)))
            .chain(blocks.flat_map(|block| block.argument_types(ir)))
            .chain(signature)
            .all(|ty| self.expand(ty, ir).is_some_and(|types| types[..] == [ty]))
    }

    /// Builds ops that turn a converted `value` back into `ty`, for users that were not converted.
    /// With `None`, an unrealized cast stays there.
    fn materialize_source(
        &self,
        _builder: &mut Builder<'_>,
        _value: Value,
        _ty: Type,
    ) -> Option<Value> {
        None
    }

    /// Builds ops that turn a `value` that was not converted into `ty`, for users that were.
    /// With `None`, an unrealized cast stays there.
    fn materialize_target(
        &self,
        _builder: &mut Builder<'_>,
        _value: Value,
        _ty: Type,
    ) -> Option<Value> {
        None
    }

    /// As `materialize_source`, for a value that became any other number of `parts` than one.
    fn join(&self, _builder: &mut Builder<'_>, _parts: &[Value], _ty: Type) -> Option<Value> {
        None
    }

    /// As `materialize_target`, for a value that becomes any other number of parts than one.
    fn split(&self, _builder: &mut Builder<'_>, _value: Value, _types: &[Type]) -> Option<Values> {
        None
    }
}

impl<F: Fn(Type, &Context) -> Option<Type>> TypeConverter for F {
    fn convert(&self, ty: Type, context: &Context) -> Option<Type> {
        self(ty, context)
    }
}
