//! Evaluates ops at compile time: reads constants, and folds ops whose operands all are.

use smallvec::SmallVec;

use super::{Data, Datum, ElementLimit, Evaluated};
use crate::{Attr, Error, Ir, Op, Traits, Type, Value, VectorType};

/// Vectors and tensors with more elements than this fold only as splats.
const MAX_FOLDED_ELEMENTS: usize = 1 << 16;

/// The meaning of a constant op that gives its first attribute; see `GivesAttribute` in `ods/Rust.td`.
#[doc(hidden)]
pub fn constant_attribute(op: Op, ir: &Ir, _: &[Datum]) -> Evaluated {
    let first = op.info(ir).attributes.first().and_then(|_| op.property_or_default(ir, 0));
    Datum::Attr(first.ok_or_else(|| Error::unsupported("has no attribute to give"))?).into()
}

impl Value {
    /// The attribute that a constant op gives to this value, through its `Evaluate` hook.
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        let op = self.defining_op(ir).filter(|op| op.has_trait(ir, Traits::CONSTANT_LIKE))?;
        let results = op.info(ir).evaluate?(op, ir, &[]).ok()?;
        results.get(self.position(ir))?.to_attr(ir, self.ty(ir))
    }
}

impl Op {
    /// The constants that the op gives if its operands are the constants `operands`, through its
    /// `Evaluate` hook. None if that is poison, undefined, very large, or depends on the target.
    pub fn fold_constants(self, ir: &Ir, operands: &[Attr]) -> Option<SmallVec<[Attr; 1]>> {
        let evaluate = self.info(ir).evaluate?;
        let is_scalable = |ty: Type| ty.cast::<VectorType>(ir).is_some_and(|ty| ty.is_scalable(ir));
        let depends_on_vscale = !self.has_trait(ir, Traits::ELEMENTWISE)
            && self.operand_types(ir).chain(self.result_types(ir)).any(is_scalable);
        if depends_on_vscale || self.has_marker(ir, "NeverFolded") || self.results(ir).is_empty() {
            return None;
        }
        let _limit = ElementLimit::set(MAX_FOLDED_ELEMENTS);
        let datum = |(&attr, ty)| Datum::from_attr(ir, attr, ty, self.location(ir)).ok();
        let operands: Data =
            operands.iter().zip(self.operand_types(ir)).map(datum).collect::<Option<_>>()?;
        let results = evaluate(self, ir, &operands).ok()?;
        if self.has_marker(ir, "AnyIndexWidth") {
            let narrow =
                evaluate(self, ir, &narrow_indices(&operands, self.operand_types(ir))).ok()?;
            let [narrow, wide] =
                [&narrow, &results].map(|data| narrow_indices(data, self.result_types(ir)));
            narrow
                .iter()
                .zip(&wide)
                .all(|(narrow, wide)| !narrow.is_poison() && wide.refines(narrow))
                .then_some(())?;
        }
        (results.len() == self.results(ir).len()).then_some(())?;
        results
            .iter()
            .zip(self.result_types(ir))
            .map(|(result, ty)| result.to_attr(ir, ty))
            .collect()
    }
}

/// `data` as on a target whose indices have 32 bits.
fn narrow_indices(data: &[Datum], types: impl Iterator<Item = Type>) -> Data {
    let narrow = |(datum, ty): (&Datum, Type)| match datum {
        Datum::Int(value) if ty == Type::INDEX => value.resize_signed(32).into(),
        other => other.clone(),
    };
    data.iter().zip(types).map(narrow).collect()
}
