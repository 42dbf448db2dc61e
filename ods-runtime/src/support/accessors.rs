//! The getters and setters of generated ops, and the structs that name their operands.
//!
//! All are `#[inline]` or generic, so the compiler makes code only for those that are used.

use crate::{Attr, Block, Context, Ir, Op, Region, Value};

/// Gives the plain value of an attribute, unless that is of another kind.
type Read<'a, T> = fn(Attr, &'a Context) -> Option<T>;

/// Gives the attribute that holds a plain value.
pub(super) type Write<T> = fn(T, &Context) -> Attr;

/// Declares methods of a typed op. `lhs: Value = operand(0)` is a getter that calls
/// `Op::operand`, and `set_lhs: Value = set_operand(0)` after it a setter that calls
/// `Ir::set_operand`.
#[macro_export]
#[doc(hidden)]
macro_rules! accessors {
    ($(
        #[doc = $doc:tt]
        $getter:ident: $output:ty = $get:ident($($source:tt),*)
        $(, #[doc = $setter_doc:tt] $setter:ident: $input:ty = $set:ident($($target:tt),*))?;
    )*) => {$(
        #[doc = $doc]
        #[inline]
        pub fn $getter(self, ir: &$crate::Ir) -> $output {
            self.0.$get(ir, $($source),*)
        }
        $(
            #[doc = $setter_doc]
            #[inline]
            pub fn $setter(self, ir: &mut $crate::Ir, value: $input) {
                ir.$set(self.0, $($target,)* value);
            }
        )?
    )*};
}

/// Declares the method of a typed op that fills a struct from [`operands!`](crate::operands).
#[macro_export]
#[doc(hidden)]
macro_rules! named_operands {
    ($name:ident<$($lifetime:lifetime,)? T>) => {
        /// Names `values`, which are one for each operand.
        pub fn named_operands<$($lifetime,)? T: Copy>(
            self,
            ir: &$crate::Ir,
            values: &$($lifetime)? [T],
        ) -> $name<$($lifetime,)? T> {
            $name::share(self.0, ir, values)
        }
    };
}

/// Declares a struct with a field for each group of operands, and the function of [`share`] that
/// fills it.
#[macro_export]
#[doc(hidden)]
macro_rules! operands {
    (
        #[doc = $doc:tt]
        $name:ident<$($lifetime:lifetime,)? T> {
            $(#[doc = $field_doc:tt] $field:ident: $ty:ty = $share:ident($group:tt),)*
        }
    ) => {
        #[doc = $doc]
        pub struct $name<$($lifetime,)? T> {$(
            #[doc = $field_doc]
            pub $field: $ty,
        )*}

        impl<$($lifetime,)? T: Copy> $name<$($lifetime,)? T> {
            fn share(op: $crate::Op, ir: &$crate::Ir, values: &$($lifetime)? [T]) -> Self {
                Self { $($field: $crate::support::share::$share(op, ir, $group, values),)* }
            }
        }
    };
}

/// What belongs to one group of an op's operands, out of one item for each operand.
pub mod share {
    use crate::{Ir, Op};

    /// For a single operand that only single ones precede.
    pub fn fixed<T: Copy>(_: Op, _: &Ir, group: usize, items: &[T]) -> T {
        items[group]
    }

    /// For any other single operand.
    pub fn single<T: Copy>(op: Op, ir: &Ir, group: usize, items: &[T]) -> T {
        variadic(op, ir, group, items)[0]
    }

    /// For an optional operand.
    pub fn optional<T: Copy>(op: Op, ir: &Ir, group: usize, items: &[T]) -> Option<T> {
        variadic(op, ir, group, items).first().copied()
    }

    /// For a variadic operand.
    pub fn variadic<'a, T>(op: Op, ir: &Ir, group: usize, items: &'a [T]) -> &'a [T] {
        &items[op.operand_range(ir, group)]
    }

    /// For a variadic of variadics.
    pub fn nested<'a, T>(op: Op, ir: &Ir, group: usize, items: &'a [T]) -> Vec<&'a [T]> {
        op.subgroups_in(ir, group, items)
    }
}

#[doc(hidden)]
impl Op {
    #[inline]
    pub fn single_operand(self, ir: &Ir, group: usize) -> Value {
        self.operand_group(ir, group)[0]
    }

    #[inline]
    pub fn optional_operand(self, ir: &Ir, group: usize) -> Option<Value> {
        self.operand_group(ir, group).first().copied()
    }

    #[inline]
    pub fn single_result(self, ir: &Ir, group: usize) -> Value {
        self.result_group(ir, group)[0]
    }

    #[inline]
    pub fn optional_result(self, ir: &Ir, group: usize) -> Option<Value> {
        self.result_group(ir, group).first().copied()
    }

    #[inline]
    pub fn regions_from(self, ir: &Ir, first: usize) -> &[Region] {
        &self.regions(ir)[first..]
    }

    #[inline]
    pub fn successors_from(self, ir: &Ir, first: usize) -> &[Block] {
        &self.successors(ir)[first..]
    }

    #[inline]
    pub fn slot_flag(self, ir: &Ir, slot: usize) -> bool {
        self.property(ir, slot).is_some()
    }

    /// The plain value of the attribute in `slot`, as a verified op has one.
    #[inline]
    pub fn slot_value<'a, T>(self, ir: &'a Ir, slot: usize, read: Read<'a, T>) -> T {
        match read(self.required_property(ir, slot), ir) {
            Some(value) => value,
            None => self.wrong_attribute(ir, slot),
        }
    }

    #[inline]
    pub fn slot_option<'a, T>(self, ir: &'a Ir, slot: usize, read: Read<'a, T>) -> Option<T> {
        read(self.property(ir, slot)?, ir)
    }

    #[cold]
    fn wrong_attribute(self, ir: &Ir, slot: usize) -> ! {
        let slot = &self.info(ir).attributes[slot];
        panic!("attribute '{}' of '{}' is no {}", slot.name, self.name(ir), slot.constraint.summary)
    }
}

#[doc(hidden)]
impl Ir {
    pub fn set_single_operand(&mut self, op: Op, group: usize, value: Value) {
        self.set_operand_group(op, group, &[value]);
    }

    pub fn set_optional_operand(&mut self, op: Op, group: usize, value: Option<Value>) {
        self.set_operand_group(op, group, value.as_slice());
    }

    pub fn set_slot_flag(&mut self, op: Op, slot: usize, is_set: bool) {
        self.set_property(op, slot, is_set.then_some(Attr::UNIT));
    }

    #[inline]
    pub fn set_slot_value<T>(&mut self, op: Op, slot: usize, write: Write<T>, value: T) {
        self.set_property(op, slot, write(value, self));
    }

    #[inline]
    pub fn set_slot_option<T>(&mut self, op: Op, slot: usize, write: Write<T>, value: Option<T>) {
        self.set_property(op, slot, value.map(|value| write(value, self)));
    }
}
