//! Short ways to build arithmetic.

use std::ops::Deref;

use ods_runtime::interfaces::Mixed;
use ods_runtime::{OpInfo, prelude::*};

use super::*;
use crate::shared::arithmetic::{arithmetic_methods, build_value, splat_attr};

/// Builds ops of `arith`, `math` and the like. An op that folds is folded at once, so a result may
/// be a constant or an older value.
///
/// ```
/// use ods_defs::arith::{Arithmetic, MulIOp};
/// use ods_defs::{builtin::ModuleOp, shared::constant_int};
/// use ods_runtime::prelude::*;
///
/// let mut context = Context::new();
/// ods_defs::register_all(&mut context);
/// let mut ir = Ir::new(context);
/// let top = InsertPoint::End(ModuleOp::create(&mut ir, Location::UNKNOWN)?.body(&ir));
/// let builder = &mut Builder::at(&mut ir, top);
/// let six = builder.index(6)?;
/// let product = builder.apply_int::<MulIOp>(six, 7)?;
/// assert_eq!(constant_int(product, builder), Some(42));
/// # Ok::<(), Error>(())
/// ```
pub trait Arithmetic: Deref<Target = Ir> {
    arithmetic_methods!(SelectOp);

    /// Whether the integers `lhs` and `rhs` stand in this relation.
    fn compare(&mut self, predicate: CmpIPredicate, lhs: Value, rhs: Value) -> Result<Value>;

    /// Whether the floats `lhs` and `rhs` stand in this relation.
    fn compare_floats(&mut self, predicate: CmpFPredicate, lhs: Value, rhs: Value)
    -> Result<Value>;

    /// Compares `value` with an integer of the same type.
    fn compare_int(&mut self, predicate: CmpIPredicate, value: Value, with: i64) -> Result<Value> {
        let with = self.int(value.ty(self), with)?;
        self.compare(predicate, value, with)
    }

    /// Compares `value` with a float of the same type.
    fn compare_float(
        &mut self,
        predicate: CmpFPredicate,
        value: Value,
        with: f64,
    ) -> Result<Value> {
        let with = self.float(value.ty(self), with)?;
        self.compare_floats(predicate, value, with)
    }

    /// A constant of type `index`.
    fn index(&mut self, number: i64) -> Result<Value> {
        self.int(Type::INDEX, number)
    }

    /// The value of an entry in a list of sizes or offsets.
    fn mixed(&mut self, entry: Mixed) -> Result<Value> {
        match entry {
            Mixed::Static(number) => self.index(number),
            Mixed::Dynamic(value) => Ok(value),
        }
    }

    /// The values of a list of sizes or offsets.
    fn all_mixed(&mut self, entries: &[Mixed]) -> Result<Values> {
        entries.iter().map(|&entry| self.mixed(entry)).collect()
    }

    /// The integer `base + count * step`.
    fn advance(&mut self, base: Value, count: Value, step: Value) -> Result<Value> {
        let distance = self.apply::<MulIOp>(&[count, step])?;
        self.apply::<AddIOp>(&[base, distance])
    }

    /// The size of one dimension of a ranked memref.
    #[cfg(feature = "memref")]
    fn dim(&mut self, memref: Value, dimension: usize) -> Result<Value> {
        if let Some(size @ 0..) = memref.ty(self).dim_size(self, dimension) {
            return self.index(size);
        }
        let dimension = self.index(dimension as i64)?;
        self.op(crate::memref::DimOp::INFO, Type::INDEX, &[memref, dimension])
    }
}

impl Arithmetic for Builder<'_> {
    fn op(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value> {
        let value = build_value(self, info, ty, operands)?;
        Ok(self.folded(value))
    }

    fn splat(&mut self, ty: Type, scalar: Attr) -> Result<Value> {
        let value = splat_attr(self, ty, scalar)?;
        constant(self, value)
    }

    fn compare(&mut self, predicate: CmpIPredicate, lhs: Value, rhs: Value) -> Result<Value> {
        let value = CmpIOp::build(predicate, lhs, rhs).value(self)?;
        Ok(self.folded(value))
    }

    fn compare_floats(
        &mut self,
        predicate: CmpFPredicate,
        lhs: Value,
        rhs: Value,
    ) -> Result<Value> {
        let value = CmpFOp::build(predicate, lhs, rhs).value(self)?;
        Ok(self.folded(value))
    }
}

/// The `fastmath` flags of an op of any dialect; none if it has no such attribute.
pub fn fast_math_of(op: Op, ir: &Ir) -> FastMathFlags {
    let flags = op.attr(ir, "fastmath").and_then(|attr| attr.cast::<FastMathFlagsAttr>(ir));
    flags.map_or(FastMathFlags::empty(), |flags| flags.value(ir))
}

impl AtomicRMWKind {
    /// Builds the op that combines `lhs` and `rhs` in this way.
    pub fn combine(self, builder: &mut Builder<'_>, lhs: Value, rhs: Value) -> Result<Value> {
        let info = match self {
            Self::Assign => return Ok(rhs),
            Self::Addf => AddFOp::INFO,
            Self::Addi => AddIOp::INFO,
            Self::Mulf => MulFOp::INFO,
            Self::Muli => MulIOp::INFO,
            Self::Andi => AndIOp::INFO,
            Self::Ori => OrIOp::INFO,
            Self::Xori => XOrIOp::INFO,
            Self::Maxs => MaxSIOp::INFO,
            Self::Maxu => MaxUIOp::INFO,
            Self::Mins => MinSIOp::INFO,
            Self::Minu => MinUIOp::INFO,
            Self::Maximumf => MaximumFOp::INFO,
            Self::Maxnumf => MaxNumFOp::INFO,
            Self::Minimumf => MinimumFOp::INFO,
            Self::Minnumf => MinNumFOp::INFO,
        };
        builder.op(info, lhs.ty(builder), &[lhs, rhs])
    }

    /// Builds the number that a reduction of this kind starts with. An `index` has `index_bits`.
    ///
    /// # Errors
    /// The kind is `assign`, which has none.
    pub fn identity(self, builder: &mut Builder<'_>, ty: Type, index_bits: u32) -> Result<Value> {
        builder.splat(ty, self.identity_attr(builder, ty.element_or_self(builder), index_bits)?)
    }
}
