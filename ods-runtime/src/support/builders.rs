//! What the builders of generated ops are made of.

use crate::{BuildOp, Draft, OpState, Type, TypedOp, Value};

#[doc(hidden)]
impl<T: TypedOp> Draft<T> {
    /// A draft with these groups of results and of operands.
    #[inline]
    pub fn of(results: &[&[Type]], operands: &[&[Value]]) -> Self {
        let mut draft = Self::new();
        add_groups(&mut draft.state, results, operands);
        draft
    }

    /// A draft with these groups of operands, whose result types are inferred.
    #[inline]
    pub fn inferring(operands: &[&[Value]]) -> Self {
        Self::of(&[], operands).inferred()
    }
}

/// `builder`, with these groups of results in place of inferred ones.
#[inline]
pub fn typed<B: BuildOp>(mut builder: B, results: &[&[Type]]) -> B {
    let state = &mut builder.draft().state;
    state.infer_result_types = false;
    add_groups(state, results, &[]);
    builder
}

/// Copies of what `parts` point to.
pub fn copy_each<T: ToOwned + ?Sized>(parts: &[&T]) -> Vec<T::Owned> {
    parts.iter().map(|&part| part.to_owned()).collect()
}

#[inline(always)]
fn add_groups(state: &mut OpState, results: &[&[Type]], operands: &[&[Value]]) {
    for types in results {
        state.add_result_group(types);
    }
    for values in operands {
        state.add_operand_group(values);
    }
}

/// Declares a builder for `$op` and for ops with the same parts. Each field holds a part until the
/// op is inserted, and names the function of [`add`] that then takes it. Setters follow the fields.
#[macro_export]
#[doc(hidden)]
macro_rules! builder {
    (
        #[doc = $doc:tt]
        $name:ident $(<$lifetime:lifetime>)? $(for $op:ident)? {
            $($field:ident: $held:ty = $add:ident($($argument:tt),*),)*
        }
        $(#[doc = $setter_doc:tt] $setter:ident($target:ident: $given:ty) $(= $copy:path)?;)*
    ) => {
        #[doc = $doc]
        #[must_use = "the op exists only once `insert` is called"]
        pub struct $name<$($lifetime,)? Op $(= $op)?> {
            draft: $crate::Draft<Op>,
            $($field: $held,)*
        }

        impl<$($lifetime,)? Op> $name<$($lifetime,)? Op> {$(
            #[doc = $setter_doc]
            #[inline]
            pub fn $setter(mut self, value: $given) -> Self {
                self.$target = ::core::convert::Into::into($($copy)?(value));
                self
            }
        )*}

        impl<$($lifetime,)? Op: $crate::TypedOp> $crate::BuildOp for $name<$($lifetime,)? Op> {
            type Op = Op;

            #[inline]
            fn draft(&mut self) -> &mut $crate::Draft<Op> {
                &mut self.draft
            }

            #[inline]
            fn finish(mut self, ctx: &$crate::Context) -> $crate::Result<$crate::Draft<Op>> {
                $($crate::support::add::$add(&mut self.draft.state, ctx, $($argument,)* self.$field);)*
                ::core::result::Result::Ok(self.draft)
            }
        }
    };
}

/// Adds a part that a builder has held to the op. Groups of operands come in their order.
pub mod add {
    use std::borrow::Borrow;

    use super::super::accessors::Write;
    use crate::{Attr, Context, OpState, Value};

    /// A single operand.
    pub fn operand(state: &mut OpState, _: &Context, value: Value) {
        state.add_operand_group(&[value]);
    }

    /// An optional operand.
    pub fn optional_operand(state: &mut OpState, _: &Context, value: Option<Value>) {
        state.add_operand_group(value.as_slice());
    }

    /// A variadic operand.
    pub fn operands(state: &mut OpState, _: &Context, values: Vec<Value>) {
        state.add_operand_group(&values);
    }

    /// A variadic of variadics.
    pub fn operand_lists(state: &mut OpState, ctx: &Context, lists: Vec<Vec<Value>>) {
        state.add_operand_subgroups(ctx, &lists.iter().map(Vec::as_slice).collect::<Vec<_>>());
    }

    /// An attribute that has no plain value.
    #[inline]
    pub fn attr(state: &mut OpState, _: &Context, slot: usize, attr: impl Into<Option<Attr>>) {
        state.set_property(slot, attr);
    }

    /// A unit attribute.
    #[inline]
    pub fn flag(state: &mut OpState, _: &Context, slot: usize, is_set: bool) {
        state.set_property(slot, is_set.then_some(Attr::UNIT));
    }

    /// The plain value of an attribute.
    #[inline]
    pub fn value<T>(state: &mut OpState, ctx: &Context, slot: usize, write: Write<T>, value: T) {
        state.set_property(slot, write(value, ctx));
    }

    /// The copy of an attribute's plain value, if that was given.
    #[inline]
    pub fn copied<T: ToOwned + ?Sized>(
        state: &mut OpState,
        ctx: &Context,
        slot: usize,
        write: fn(&T, &Context) -> Attr,
        value: impl Into<Option<T::Owned>>,
    ) {
        state.set_property(slot, value.into().map(|value| write(value.borrow(), ctx)));
    }

    /// The copies of the elements of an attribute's plain value, if that was given.
    pub fn each_copied<T: ToOwned + ?Sized>(
        state: &mut OpState,
        ctx: &Context,
        slot: usize,
        write: fn(&[&T], &Context) -> Attr,
        copies: impl Into<Option<Vec<T::Owned>>>,
    ) {
        let write = |copies: Vec<T::Owned>| {
            write(&copies.iter().map(Borrow::borrow).collect::<Vec<_>>(), ctx)
        };
        state.set_property(slot, copies.into().map(write));
    }

    /// The plain value of an attribute that need not be given.
    #[inline]
    pub fn option<T>(
        state: &mut OpState,
        ctx: &Context,
        slot: usize,
        write: Write<T>,
        value: Option<T>,
    ) {
        state.set_property(slot, value.map(|value| write(value, ctx)));
    }
}
