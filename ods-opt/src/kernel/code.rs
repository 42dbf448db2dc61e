//! Short ways to build `arith` and `scf`. Whatever is constant is folded at once.

use ods_defs::arith::{self, CmpIPredicate};
use ods_defs::vector::CombiningKind;
use ods_defs::{memref, scf, ub};
use ods_runtime::interfaces::Mixed;
use ods_runtime::{OpInfo, prelude::*};

/// Builds ops on scalars.
pub(super) trait Code {
    /// The one result, of type `ty`, of an op with this definition.
    fn op(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value>;

    fn type_of(&self, value: Value) -> Type;

    fn int(&mut self, ty: Type, number: i64) -> Result<Value>;

    fn float(&mut self, ty: Type, number: f64) -> Result<Value>;

    fn compare(&mut self, predicate: CmpIPredicate, lhs: Value, rhs: Value) -> Result<Value>;

    fn index(&mut self, number: i64) -> Result<Value> {
        self.int(Type::INDEX, number)
    }

    fn mixed(&mut self, number: Mixed) -> Result<Value> {
        match number {
            Mixed::Static(number) => self.index(number),
            Mixed::Dynamic(value) => Ok(value),
        }
    }

    fn all_mixed(&mut self, numbers: &[Mixed]) -> Result<Values> {
        numbers.iter().map(|&number| self.mixed(number)).collect()
    }

    fn poison(&mut self, ty: Type) -> Result<Value>;

    /// A `T` with the type of its first operand.
    fn apply<T: TypedOp>(&mut self, operands: &[Value]) -> Result<Value> {
        self.op(T::INFO, self.type_of(operands[0]), operands)
    }

    /// A `T` of `value` and an integer of the same type.
    fn apply_int<T: TypedOp>(&mut self, value: Value, number: i64) -> Result<Value> {
        let number = self.int(self.type_of(value), number)?;
        self.apply::<T>(&[value, number])
    }

    /// `value` as a `ty`, through the cast `T` unless it is one already.
    fn convert<T: TypedOp>(&mut self, value: Value, ty: Type) -> Result<Value> {
        if self.type_of(value) == ty { Ok(value) } else { self.op(T::INFO, ty, &[value]) }
    }

    /// `base + count * step`.
    fn advance(&mut self, base: Value, count: Value, step: Value) -> Result<Value> {
        let distance = self.apply::<arith::MulIOp>(&[count, step])?;
        self.apply::<arith::AddIOp>(&[base, distance])
    }

    fn compare_int(
        &mut self,
        predicate: CmpIPredicate,
        value: Value,
        number: i64,
    ) -> Result<Value> {
        let number = self.int(self.type_of(value), number)?;
        self.compare(predicate, value, number)
    }

    fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Result<Value> {
        self.op(arith::SelectOp::INFO, self.type_of(if_true), &[condition, if_true, if_false])
    }

    /// The size of one dimension of a memref.
    fn dim(&mut self, memref: Value, dimension: usize) -> Result<Value> {
        let dimension = self.index(dimension as i64)?;
        self.op(memref::DimOp::INFO, Type::INDEX, &[memref, dimension])
    }
}

impl Code for Builder<'_> {
    fn op(&mut self, info: &'static OpInfo, ty: Type, operands: &[Value]) -> Result<Value> {
        let mut state = OpState::new(info, self.location());
        state.operands = operands.into();
        state.result_types.push(ty);
        let value = self.create(state)?.result(self, 0);
        Ok(self.folded(value))
    }

    fn type_of(&self, value: Value) -> Type {
        value.ty(self)
    }

    fn int(&mut self, ty: Type, number: i64) -> Result<Value> {
        arith::constant_int(self, ty, number)
    }

    fn float(&mut self, ty: Type, number: f64) -> Result<Value> {
        let number = Attr::float(self, ty, number);
        arith::constant(self, number)
    }

    fn compare(&mut self, predicate: CmpIPredicate, lhs: Value, rhs: Value) -> Result<Value> {
        let value = arith::CmpIOp::build(predicate, lhs, rhs).value(self)?;
        Ok(self.folded(value))
    }

    fn poison(&mut self, ty: Type) -> Result<Value> {
        ub::PoisonOp::build(ty).value(self)
    }
}

/// The scalars `lhs` and `rhs`, combined.
pub(super) fn combine(
    kind: CombiningKind,
    lhs: Value,
    rhs: Value,
    builder: &mut Builder<'_>,
) -> Result<Value> {
    let ty = lhs.ty(builder);
    let info = match kind {
        CombiningKind::Add if ty.is_float(builder) => arith::AddFOp::INFO,
        CombiningKind::Mul if ty.is_float(builder) => arith::MulFOp::INFO,
        // As a signed number, true is -1.
        CombiningKind::Minui | CombiningKind::Maxsi if ty == Type::I1 => arith::AndIOp::INFO,
        CombiningKind::Maxui | CombiningKind::Minsi if ty == Type::I1 => arith::OrIOp::INFO,
        CombiningKind::Add => arith::AddIOp::INFO,
        CombiningKind::Mul => arith::MulIOp::INFO,
        CombiningKind::And => arith::AndIOp::INFO,
        CombiningKind::Or => arith::OrIOp::INFO,
        CombiningKind::Xor => arith::XOrIOp::INFO,
        CombiningKind::Minsi => arith::MinSIOp::INFO,
        CombiningKind::Minui => arith::MinUIOp::INFO,
        CombiningKind::Maxsi => arith::MaxSIOp::INFO,
        CombiningKind::Maxui => arith::MaxUIOp::INFO,
        CombiningKind::Minimumf => arith::MinimumFOp::INFO,
        CombiningKind::Maximumf => arith::MaximumFOp::INFO,
        CombiningKind::Minnumf => arith::MinNumFOp::INFO,
        CombiningKind::Maxnumf => arith::MaxNumFOp::INFO,
    };
    builder.op(info, ty, &[lhs, rhs])
}

/// Gives `region` a block that takes `types`, and that yields what `fill` gives.
fn fill_region(
    region: Region,
    types: &[Type],
    builder: &mut Builder<'_>,
    fill: impl FnOnce(&[Value], &mut Builder<'_>) -> Result<Values>,
) -> Result {
    builder.clear_region(region);
    let block = builder.add_block(region, types);
    let arguments = Values::from(block.arguments(builder));
    let inside = &mut builder.nested(InsertPoint::End(block));
    let yielded = fill(&arguments, inside)?;
    scf::YieldOp::build(&yielded).insert(inside).map(drop)
}

/// Values of `types`: those that `arm` builds for `true` if `condition` holds, and else those for `false`.
pub(super) fn choose(
    condition: Value,
    types: &[Type],
    builder: &mut Builder<'_>,
    mut arm: impl FnMut(bool, &mut Builder<'_>) -> Result<Values>,
) -> Result<Values> {
    if let Some(known) = condition.constant(builder).and_then(|known| known.as_bool(builder)) {
        return arm(known, builder);
    }
    let op = scf::IfOp::build(types, condition).insert(builder)?;
    for (region, holds) in [(op.then_region(builder), true), (op.else_region(builder), false)] {
        fill_region(region, &[], builder, |_, inside| arm(holds, inside))?;
    }
    Ok(op.results(builder).into())
}

/// What `then` builds if `condition` holds, and else `otherwise`.
pub(super) fn when(
    condition: Value,
    otherwise: &[Value],
    builder: &mut Builder<'_>,
    mut then: impl FnMut(&mut Builder<'_>) -> Result<Values>,
) -> Result<Values> {
    let types: Types = builder.types_of(otherwise).collect();
    choose(
        condition,
        &types,
        builder,
        |holds, inside| {
            if holds { then(inside) } else { Ok(otherwise.into()) }
        },
    )
}

/// Runs `body` once, and again while the condition that it gives holds. It gives values of `types`
/// too, the first of which take the place of `initial` in the next run.
pub(super) fn repeat(
    initial: &[Value],
    types: &[Type],
    builder: &mut Builder<'_>,
    body: impl FnOnce(&[Value], &mut Builder<'_>) -> Result<(Value, Values)>,
) -> Result<Values> {
    let op = scf::WhileOp::build(types, initial).insert(builder)?;
    let (before, after) = (op.before(builder), op.after(builder));
    builder.clear_region(before);
    let block = builder.add_block(before, &types[..initial.len()]);
    let carried = Values::from(block.arguments(builder));
    let inside = &mut builder.nested(InsertPoint::End(block));
    let (goes_on, results) = body(&carried, inside)?;
    scf::ConditionOp::build(goes_on, &results).insert(inside)?;
    fill_region(after, types, builder, |results, _| Ok(results[..initial.len()].into()))?;
    Ok(op.results(builder).into())
}

/// Moves all of `block` but its terminator to the builder, and gives that op's operands.
pub(super) fn splice(block: Block, arguments: &[Value], builder: &mut Builder<'_>) -> Values {
    for (index, &value) in arguments.iter().enumerate() {
        let argument = block.argument(builder, index);
        builder.replace_all_uses(argument, value);
    }
    let end = block.last_op(builder);
    while let Some(op) = block.first_op(builder).filter(|&op| Some(op) != end) {
        builder.detach(op);
        builder.place(op);
    }
    end.map(|end| end.operands(builder).into()).unwrap_or_default()
}

/// [`splice`] for a region, which must have one block.
pub(super) fn splice_region(
    region: Region,
    arguments: &[Value],
    builder: &mut Builder<'_>,
) -> Result<Values> {
    let &[block] = region.blocks(builder) else {
        bail!("needs a body of one block in a kernel");
    };
    Ok(splice(block, arguments, builder))
}
