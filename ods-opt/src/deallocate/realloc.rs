//! Turns `memref.realloc` into an allocation and a copy, so that the old buffer is its owner's to free.

use ods_defs::arith::{Arithmetic, CmpIPredicate};
use ods_defs::bufferization::MANUAL_DEALLOCATION;
use ods_defs::memref::{self, ReallocOp, Slice, SubViewOp};
use ods_defs::scf::IfOp;
use ods_runtime::MemRefType;
use ods_runtime::interfaces::Mixed;
use ods_runtime::prelude::*;

use crate::bufferize::{Memory, reinterpret};

pub(super) fn expand_all(root: Op, ir: &mut Ir, memory: Memory<'_>) -> Result {
    let is_automatic = |op: &ReallocOp| {
        let makers = [Some(**op), op.source(ir).defining_op(ir)];
        makers.into_iter().flatten().all(|op| op.attr(ir, MANUAL_DEALLOCATION).is_none())
    };
    for op in root.walk(ir).filter_map(|op| op.cast(ir)).filter(is_automatic).collect::<Vec<_>>() {
        let memory = Memory { alignment: op.alignment(ir), ..memory };
        let builder = &mut Builder::at(ir, InsertPoint::Before(*op));
        let resized = expand(op, builder, memory).map_err(|error| op.blame(builder, error))?;
        builder.replace_op(op, &[resized]);
    }
    Ok(())
}

fn expand(op: ReallocOp, builder: &mut Builder<'_>, memory: Memory<'_>) -> Result<Value> {
    let (source, ty) = (op.source(builder), op.result(builder).ty(builder));
    let dynamic_size = op.dynamic_result_size(builder);
    let size =
        dynamic_size.map_or(Mixed::Static(ty.dim_size(builder, 0).unwrap_or(0)), Mixed::Dynamic);
    let old_size = match source.ty(builder).dim_size(builder, 0) {
        Some(size) if size != DYNAMIC => Mixed::Static(size),
        _ => Mixed::Dynamic(builder.dim(source, 0)?),
    };
    let grow = |builder: &mut Builder<'_>| {
        let grown = memory.allocate(builder, ty, dynamic_size.as_slice())?;
        let slice = Slice::from_origin(vec![old_size]);
        let whole = ty.cast::<MemRefType>(builder).expect("the op is defined on ranked memrefs");
        let part = memref::subview_type(builder, whole, &slice)?;
        let part = SubViewOp::build_slice(builder, *part, grown, &slice).value(builder)?;
        memory.copy(builder, source, part).map(|()| [grown])
    };
    let shrink = |builder: &mut Builder<'_>| {
        Ok([reinterpret(builder, ty, source, Mixed::Static(0), &[size], &[Mixed::Static(1)])?])
    };
    let [resized] = match (old_size, size) {
        (Mixed::Static(old), Mixed::Static(new)) if old < new => grow(builder)?,
        (Mixed::Static(_), Mixed::Static(_)) => shrink(builder)?,
        _ => {
            let (old, new) = (builder.mixed(old_size)?, builder.mixed(size)?);
            let grows = builder.compare(CmpIPredicate::Ult, old, new)?;
            [IfOp::create(builder, grows, &[ty], grow, shrink)?.results(builder)[0]]
        }
    };
    Ok(resized)
}
