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

macro_rules! attach {
    ($context:ident, $($op:ty),+ $(,)?) => {
        $($context.attach($crate::bufferize::DynBufferizable::model::<$op, Bundled>());)+
    };
}

mod arith;
mod bufferization;
#[cfg(feature = "cf")]
mod cf;
mod func;
#[cfg(feature = "scf")]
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
    #[cfg(feature = "cf")]
    cf::attach(context);
    func::attach(context);
    #[cfg(feature = "scf")]
    scf::attach(context);
    tensor::attach(context);
    #[cfg(feature = "vector")]
    vector::attach(context);
}
