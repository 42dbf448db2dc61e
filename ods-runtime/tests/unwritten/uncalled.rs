// A hook that the definition does not ask for would never be called.

use ods_runtime::prelude::*;

mod twins {
    include!("../../../tests/golden/twins.rs");
}

impl Verify for twins::WideOp {
    fn verify(self, _: &Ir) -> Result {
        Ok(())
    }
}

fn main() {}
