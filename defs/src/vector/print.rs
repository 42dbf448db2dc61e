//! The rule of `vector.print`.

use ods_runtime::prelude::*;

use super::{PrintOp, PrintPunctuation};

impl Verify for PrintOp {
    fn verify(self, ir: &Ir) -> Result {
        ensure!(
            self.string_literal_attr(ir).is_none()
                || self.source(ir).is_none() && self.punctuation(ir) == PrintPunctuation::NewLine,
            "failed to verify that `source` or `punctuation` are not set when printing strings"
        );
        Ok(())
    }
}
