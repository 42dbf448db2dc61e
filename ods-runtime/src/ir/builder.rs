//! Creates ops at an insertion point.

use std::borrow::BorrowMut;
use std::ops::{Deref, DerefMut};

use crate::verify::structure;
use crate::{
    Block, InsertPoint, Ir, Location, Op, OpState, Region, RegionGroup, Result, Type, Value,
};

/// An [`Ir`] with the place where new ops go, and the location that they get.
///
/// It is also what patterns rewrite with: the IR itself tells their driver of each change.
pub struct Builder<'a> {
    ir: &'a mut Ir,
    point: Option<InsertPoint>,
    location: Location,
}

impl<'a> Builder<'a> {
    /// A builder whose ops are put in no block.
    pub fn new(ir: &'a mut Ir) -> Self {
        Self { ir, point: None, location: Location::UNKNOWN }
    }

    /// A builder that inserts at `point`. Beside an op, it takes that op's location.
    pub fn at(ir: &'a mut Ir, point: InsertPoint) -> Self {
        let mut builder = Self::new(ir);
        builder.move_to(point);
        if let InsertPoint::Before(op) | InsertPoint::After(op) = point {
            builder.location = op.location(builder.ir);
        }
        builder
    }

    /// A builder that inserts at `point` for a while, with this one's location.
    pub fn nested(&mut self, point: InsertPoint) -> Builder<'_> {
        Builder { point: Some(point.anchored(self.ir)), location: self.location, ir: self.ir }
    }

    /// A builder at this one's place, whose own moves leave this one where it is.
    pub fn reborrow(&mut self) -> Builder<'_> {
        Builder { point: self.point, location: self.location, ir: self.ir }
    }

    /// Makes new ops go to `point`, one after the other.
    pub fn move_to(&mut self, point: InsertPoint) {
        self.point = Some(point.anchored(self.ir));
    }

    /// Where new ops go.
    pub fn insert_point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// The location that new ops get.
    pub fn location(&self) -> Location {
        self.location
    }

    /// Sets the location that new ops get.
    pub fn use_location(&mut self, location: Location) {
        self.location = location;
    }

    /// Creates an op as [`Ir::create`] does, and inserts it. Declared regions that `state` lacks start empty.
    ///
    /// # Errors
    /// The number of operands, results, regions or successors does not fit the definition, or
    /// inference fails. Nothing else is verified.
    #[inline]
    pub fn create(&mut self, mut state: impl BorrowMut<OpState>) -> Result<Op> {
        self.create_from(state.borrow_mut())
    }

    fn create_from(&mut self, state: &mut OpState) -> Result<Op> {
        for _ in state.regions.len()..RegionGroup::count_singles(state.info().regions) {
            state.regions.push(self.ir.create_region());
        }
        let op = self.ir.create(&mut *state)?;
        if op.is_registered(self.ir) {
            // Inference has checked all but the results.
            let check = if state.infer_result_types {
                structure::check_result_counts
            } else {
                structure::check_counts
            };
            check(op, self.ir).map_err(|error| self.ir.abandon(op, error))?;
        }
        self.place(op);
        Ok(op)
    }

    /// Moves an existing op to the insertion point.
    pub fn place(&mut self, op: Op) {
        if let Some(point) = self.point {
            self.ir.insert(op, point);
        }
    }

    /// Adds a block with arguments of `types` to the end of `region`. The builder does not move.
    pub fn add_block(&mut self, region: Region, types: &[Type]) -> Block {
        let block = self.ir.create_block();
        self.ir.append_block(region, block);
        for &ty in types {
            self.ir.add_argument(block, ty, self.location);
        }
        block
    }

    /// Erases `op`. If the builder stands just before it, it stays at that place.
    pub fn erase(&mut self, op: impl Into<Op>) {
        let op = op.into();
        self.keeping_place(op, |ir| ir.erase(op));
    }

    /// Lets `values` replace the results of `op`, and erases it as [`Builder::erase`] does.
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        self.keeping_place(op, |ir| ir.replace_op(op, values));
    }

    /// Moves `op` to `point`. If the builder stands just before it, it does not move along.
    pub fn move_op(&mut self, op: impl Into<Op>, point: InsertPoint) {
        let op = op.into();
        self.keeping_place(op, |ir| ir.insert(op, point));
    }

    /// Runs `change`, which may take `op` from its place.
    #[inline]
    fn keeping_place(&mut self, op: Op, change: impl FnOnce(&mut Ir)) {
        let is_anchor = self.point == Some(InsertPoint::Before(op));
        let place = is_anchor.then(|| InsertPoint::After(op).anchored(self.ir));
        change(self.ir);
        let has_stayed = |place: &InsertPoint| {
            op.is_live(self.ir) && InsertPoint::After(op).anchored(self.ir) == *place
        };
        self.point = place.filter(|place| !has_stayed(place)).or(self.point);
    }
}

/// Repeats changing methods on a type that dereferences to their owner. Only then may their
/// arguments borrow the receiver, as in `builder.move_blocks(op.body(builder), to)`.
macro_rules! forward {
    ($inner:ident: $(fn $name:ident($($parameter:ident: $ty:ty),*);)*) => {
        $(
            #[doc = concat!("As [`Ir::", stringify!($name), "`](crate::Ir::", stringify!($name), ").")]
            #[inline]
            pub fn $name(&mut self, $($parameter: $ty),*) {
                self.$inner.$name($($parameter),*)
            }
        )*

        /// As [`Ir::modify`](crate::Ir::modify).
        pub fn modify<T>(&mut self, op: impl Into<Op>, change: impl FnOnce(&mut Ir) -> T) -> T {
            self.$inner.modify(op, change)
        }
    };
}
pub(crate) use forward;

impl Builder<'_> {
    forward! { ir:
        fn replace_all_uses(from: Value, to: Value);
        fn set_operand(op: Op, index: usize, value: Value);
        fn move_blocks(from: Region, to: Region);
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
