//! The casts that a conversion makes between values of the old types and of the new.
//!
//! A value that becomes several is replaced by a cast that joins them, so replacements stay one to one.

use rustc_hash::FxHashMap;

use crate::rewrite::UNREALIZED_CAST;
use crate::{
    Builder, Definition, InsertPoint, Ir, Location, Op, OpName, OpState, Result, Type, Value,
    Values,
};

/// Which kind of type a cast gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Source,
    Target,
}

/// The casts that were undone stay in here, and are told by their dead handles.
#[derive(Default)]
pub(super) struct Bridges {
    /// In the order of their making, which is that of their handles.
    casts: Vec<(Op, Side)>,
    /// The cast of each value to each type, or to several, so that all users share one.
    by_input: FxHashMap<(Value, Option<Type>), Op>,
}

impl Bridges {
    #[inline]
    pub(super) fn holds(&self, op: Op) -> bool {
        self.casts.last().is_some_and(|last| op <= last.0) && self.side(op).is_some()
    }

    pub(super) fn side(&self, op: Op) -> Option<Side> {
        let index = self.casts.binary_search_by_key(&op, |cast| cast.0).ok()?;
        Some(self.casts[index].1)
    }

    pub(super) fn live_casts(&self, ir: &Ir) -> Vec<Op> {
        self.casts.iter().map(|cast| cast.0).filter(|cast| cast.is_live(ir)).collect()
    }

    /// `input` as values of `types`, through a cast just after its definition if it has another.
    pub(super) fn cast(
        &mut self,
        input: Value,
        types: &[Type],
        side: Side,
        location: Location,
        ir: &mut Ir,
    ) -> Result<Values> {
        let only = if let [only] = *types { Some(only) } else { None };
        if only == Some(input.ty(ir)) {
            return Ok(Values::from_slice(&[input]));
        }
        let fits = |cast: &Op| cast.is_live(ir) && cast.result_types(ir).eq(types.iter().copied());
        if let Some(known) = self.by_input.get(&(input, only)).copied().filter(fits) {
            return Ok(known.results(ir).into());
        }
        let point = match input.definition(ir) {
            Definition::Result(producer, _) => InsertPoint::After(producer),
            Definition::Argument(block, _) => InsertPoint::Start(block),
        };
        let builder = &mut Builder::at(ir, point);
        builder.use_location(location);
        let cast = self.build(&[input], types, side, builder)?;
        self.by_input.insert((input, only), cast);
        Ok(cast.results(ir).into())
    }

    /// One value of the old type `ty` that stands for `parts`.
    pub(super) fn join(
        &mut self,
        parts: &[Value],
        ty: Type,
        builder: &mut Builder<'_>,
    ) -> Result<Value> {
        match *parts {
            [only] => Ok(only),
            _ => Ok(self.build(parts, &[ty], Side::Source, builder)?.result(builder, 0)),
        }
    }

    /// The parts that `value` was joined from.
    pub(super) fn parts<'a>(&self, value: Value, ir: &'a Ir) -> Option<&'a [Value]> {
        let cast = value.defining_op(ir).filter(|&op| self.side(op) == Some(Side::Source))?;
        Some(cast.operands(ir))
    }

    fn build(
        &mut self,
        inputs: &[Value],
        types: &[Type],
        side: Side,
        builder: &mut Builder<'_>,
    ) -> Result<Op> {
        let mut state = OpState::new(OpName::new(builder, UNREALIZED_CAST)?, builder.location());
        (state.operands, state.result_types) = (inputs.into(), types.into());
        let cast = builder.create(&mut state)?;
        self.casts.push((cast, side));
        Ok(cast)
    }
}
