//! How the ops of `arith` use buffers.

use ods_defs::arith::{ConstantOp, IndexCastOp, SelectOp};
use ods_runtime::prelude::*;

use super::Bundled;
use crate::bufferize::{Alias, Aliases, Bufferizable, Facts};

pub(super) fn attach(context: &mut Context) {
    attach!(context, ConstantOp, IndexCastOp, SelectOp);
}

impl Bufferizable<Bundled> for ConstantOp {
    lowering!();

    fn is_writable(self, _: &Ir, _: Value, _: &Facts) -> bool {
        false
    }
}

impl Bufferizable<Bundled> for IndexCastOp {
    lowering!();
    never_reads!();

    fn aliases(self, ir: &Ir, _: usize, _: &Facts) -> Aliases {
        Alias::equivalent(self.out(ir)).into()
    }
}

impl Bufferizable<Bundled> for SelectOp {
    lowering!();
    never_reads!();

    fn aliases(self, ir: &Ir, _: usize, _: &Facts) -> Aliases {
        Alias::equivalent(self.result(ir)).perhaps().into()
    }
}
