//! An imported dialect, with one of its hooks written.

use ods_runtime::prelude::*;

ods_runtime::include_dialect!("imported");

impl Hooks for ImportedDialect {}

impl Verify for PortedOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(self.count(ir) > 0, "counts nothing");
        Ok(())
    }
}
