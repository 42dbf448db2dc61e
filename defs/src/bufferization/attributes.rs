//! The attributes with which other dialects' ops steer bufferization.

use ods_runtime::EffectKind;
use ods_runtime::hooks::{VerifyArgumentAttribute, VerifyOpAttribute};
use ods_runtime::prelude::*;

use super::BufferizationDialect;

/// On a function's argument: a boolean that says whether its buffer may be written in place.
pub const WRITABLE: &str = "bufferization.writable";
/// On a function's argument: `"none"`, `"read"`, `"write"` or `"read-write"`.
pub const ACCESS: &str = "bufferization.access";
/// On a function's argument: the layout of its buffer.
pub const BUFFER_LAYOUT: &str = "bufferization.buffer_layout";
/// On an op that allocates or frees: its buffer is not to be freed automatically.
pub const MANUAL_DEALLOCATION: &str = "bufferization.manual_deallocation";

impl VerifyArgumentAttribute for BufferizationDialect {
    fn verify_argument_attribute(function: Op, ir: &Ir, _: usize, attr: NamedAttr) -> Result {
        let (name, value) = (attr.name.as_str(ir), attr.value);
        match name {
            WRITABLE => {
                ensure!(
                    value.as_bool(ir).is_some(),
                    "'{name}' is expected to be a boolean attribute"
                );
                let has_body = function.regions(ir).iter().any(|region| !region.is_empty(ir));
                ensure!(has_body, "'{name}' is invalid on external functions");
            }
            ACCESS => match value.as_str(ir) {
                Some("none" | "read" | "write" | "read-write") => {}
                Some(_) => bail!("invalid value for '{name}'"),
                None => bail!("'{name}' is expected to be a string attribute"),
            },
            BUFFER_LAYOUT => {
                ensure!(
                    value.is_memref_layout(ir),
                    "'{name}' is expected to be a memref layout attribute"
                );
            }
            _ => bail!(
                "attribute '{name}' not supported as a region arg attribute by the bufferization dialect"
            ),
        }
        Ok(())
    }
}

impl VerifyOpAttribute for BufferizationDialect {
    fn verify_op_attribute(op: Op, ir: &Ir, attr: NamedAttr) -> Result {
        let name = attr.name.as_str(ir);
        ensure!(
            name == MANUAL_DEALLOCATION,
            "attribute '{name}' not supported as an op attribute by the bufferization dialect"
        );
        let effects = op.own_effects(ir).unwrap_or_default();
        ensure!(
            effects
                .iter()
                .any(|effect| matches!(effect.kind, EffectKind::Allocate | EffectKind::Free)),
            "attribute '{name}' can be used only on ops that have an allocation and/or free side effect"
        );
        Ok(())
    }
}
