//! Gives the ops of a file, in text or bytecode, their one outermost op.
//!
//! When reading fails, the ops that were made so far are erased again.

use crate::{Error, Ir, Location, Name, Op, OpName, OpState, Result};

/// The name of the op that holds the ops of a file.
const MODULE: &str = "builtin.module";

/// What the outermost op of a file is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TopLevel {
    /// A module: the file's only op, or else one that is put around its ops.
    Module,
    /// The file's only op, of any kind.
    AnyOp,
}

/// Has `fill` put the ops of the file `name` in the body of a new module, and gives the outermost op.
pub(crate) fn read(
    ir: &mut Ir,
    name: &str,
    top: TopLevel,
    fill: impl FnOnce(&mut Ir, Op) -> Result,
) -> Result<Op> {
    let (op_count, region) = (ir.op_count(), ir.create_region());
    ir.ensure_block(region);
    let location = Location::file(Name::new(ir, name), 0, 0);
    let mut state = OpState::new(OpName::new(ir, MODULE)?, location);
    state.regions.push(region);
    let module = ir.create(state)?;
    fill(ir, module).inspect_err(|_| ir.erase_ops_created_since(op_count))?;

    let only = region.ops(ir).next().filter(|op| op.next_op(ir).is_none());
    match only {
        Some(op) if top == TopLevel::AnyOp || op.name(ir) == MODULE => {
            ir.detach(op);
            ir.erase(module);
            Ok(op)
        }
        _ if top == TopLevel::Module => Ok(module),
        _ => {
            let count = region.ops(ir).count();
            ir.erase(module);
            let message =
                format!("source must contain a single top-level operation, found: {count}");
            Err(Error::new(message).at(location))
        }
    }
}
