//! [`Bufferizable`](super::Bufferizable) for the bundled ops, one file for each dialect.
//!
//! These files say how ops use buffers. How they are rewritten is in `lower`.

/// Forwards the rewriting methods to the op's `Lower`.
macro_rules! lowering {
    () => {
        fn buffer_type(
            self,
            value: Value,
            rewriter: &mut $crate::bufferize::Rewriter,
        ) -> Result<Type> {
            $crate::bufferize::lower::Lower::buffer_type(self, value, rewriter)
        }

        fn bufferize(self, rewriter: &mut $crate::bufferize::Rewriter) -> Result {
            $crate::bufferize::lower::Lower::bufferize(self, rewriter)
        }
    };
}

/// The op does not look at the contents of its operands.
macro_rules! never_reads {
    () => {
        fn reads(self, _: &Ir, _: usize, _: &$crate::bufferize::Facts) -> bool {
            false
        }
    };
}

/// The op's operands are in place before any others.
macro_rules! always_in_place {
    () => {
        fn must_be_in_place(self, _: &Ir, _: usize) -> bool {
            true
        }
    };
}

/// The op's results may get new buffers.
macro_rules! allocating {
    () => {
        fn allocates(self, _: &Ir, _: Value) -> bool {
            true
        }
    };
}

/// Implements the interface for ops whose answers all come from one macro.
macro_rules! models {
    ($($op:ty),+ => $answers:ident) => {$(
        impl $crate::bufferize::Bufferizable<Bundled> for $op {
            lowering!();
            $answers!();
        }
    )+};
}

macro_rules! attach {
    ($context:ident, $($op:ty),+ $(,)?) => {
        $($context.attach($crate::bufferize::DynBufferizable::model::<$op, Bundled>());)+
    };
}

mod arith;
mod bufferization;
mod cf;
mod func;
mod linalg;
mod scf;
mod tensor;
#[cfg(feature = "vector")]
mod vector;

use ods_runtime::Context;

/// The model under which the bundled ops implement the interface.
struct Bundled;

/// Makes the ops of the bundled dialects [`Bufferizable`](super::Bufferizable).
pub fn attach_models(context: &mut Context) {
    arith::attach(context);
    bufferization::attach(context);
    cf::attach(context);
    func::attach(context);
    linalg::attach(context);
    scf::attach(context);
    tensor::attach(context);
    #[cfg(feature = "vector")]
    vector::attach(context);
}
