//! Views of an op: as one particular kind, or through an interface.

use std::ops::Deref;

use crate::{Draft, Ir, NamedAttr, Op, OpInfo, Type, Value};

/// A wrapper of an [`Op`] that only some ops fit: a typed op or an interface's handle.
pub trait OpView: Copy + Into<Op> + Deref<Target = Op> {
    /// The view of `op`, if it fits.
    fn from_op(op: Op, ir: &Ir) -> Option<Self>;
}

/// The generated handle of one kind of op.
pub trait TypedOp: Copy + Deref<Target = Op> + 'static {
    /// The definition.
    const INFO: &'static OpInfo;

    /// Wraps an op that is known to be of this kind. [`Op::cast`] checks first.
    fn wrap(op: Op) -> Self;

    /// Starts an op from flat lists of its parts.
    fn build_generic(
        result_types: &[Type],
        operands: &[Value],
        attributes: &[NamedAttr],
    ) -> Draft<Self> {
        let mut draft = Draft::new();
        draft.state.result_types = result_types.into();
        draft.state.operands = operands.into();
        draft.state.attributes = attributes.to_vec();
        draft
    }

    /// Starts an op from flat lists of its operands and attributes, and infers its result types.
    fn build_inferred(operands: &[Value], attributes: &[NamedAttr]) -> Draft<Self> {
        Self::build_generic(&[], operands, attributes).inferred()
    }
}

impl<T: TypedOp> OpView for T {
    #[inline]
    fn from_op(op: Op, ir: &Ir) -> Option<Self> {
        if op.info(ir) == T::INFO { Some(T::wrap(op)) } else { None }
    }
}

impl<T: TypedOp> From<T> for Op {
    #[inline]
    fn from(typed: T) -> Self {
        *typed
    }
}

impl Op {
    /// Whether the op is a `T`, or implements the interface `T`.
    #[inline]
    pub fn is<T: OpView>(self, ir: &Ir) -> bool {
        self.cast::<T>(ir).is_some()
    }

    /// The op as a `T`, if it is one.
    #[inline]
    pub fn cast<T: OpView>(self, ir: &Ir) -> Option<T> {
        T::from_op(self, ir)
    }
}
