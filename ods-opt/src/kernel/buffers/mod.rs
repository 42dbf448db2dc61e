//! Turns each access to a memref into one to a flat buffer.
//!
//! A shader cannot compute with pointers, so a memref exists only as numbers: which buffer it views,
//! and its offset, sizes and strides there. Those can be selected and carried like any others. An
//! access to a view that may be of several buffers asks which one it is.

mod atomics;
mod buffer;
mod globals;
mod origins;
mod patterns;
mod storage;
mod views;

use buffer::Buffer;
use ods_defs::arith::{self, CmpIPredicate, IntegerOverflowFlags};
use ods_defs::spirv::TargetEnv;
use ods_defs::{func, memref};
use ods_runtime::{BaseMemRefType, FunctionType, prelude::*};
use origins::Origins;
pub(super) use patterns::add_patterns;
use rustc_hash::FxHashMap;
pub(super) use storage::{extent, flat_type, layout_of, storage_of};
use views::View;
pub(super) use views::row_major_strides;

use super::carried::{pass_parts, passes_values};
use super::code::{Code, choose};
use super::rewrite_at;
use crate::bounds::UNCHECKED;

/// Leaves only flat buffers in `function`, all declared at its start. Its arguments are flat already.
pub(super) fn flatten(
    function: func::FuncOp,
    target: &TargetEnv,
    symbols: &mut SymbolTables,
    ir: &mut Ir,
) -> Result {
    let has_memref =
        |op: &Op| op.operand_types(ir).chain(op.result_types(ir)).any(|ty| is_memref(ty, ir));
    let ops: Vec<Op> = function.walk(ir).filter(has_memref).collect();
    let origins = Origins::of(function, &ops, ir)?;
    let entry = function.body(ir).blocks(ir)[0];
    let mut flattener = Flattener { buffers: Vec::new(), views: FxHashMap::default(), origins };
    let needs_bits = atomics::buffers_held_as_bits(&ops, &flattener.origins, target, ir);
    let start = InsertPoint::Start(entry).anchored(ir);
    for (number, &origin) in flattener.origins.buffers().iter().enumerate() {
        let buffer = storage::declare(origin, needs_bits.contains(&number), start, symbols, ir)?;
        flattener.buffers.push(buffer);
    }
    for argument in Values::from(entry.arguments(ir)) {
        let builder = &mut Builder::at(ir, start);
        builder.use_location(function.location(builder));
        flattener.view_argument(argument, builder)?;
    }
    let inputs: Types = entry.argument_types(ir).collect();
    ir.set_attr(*function, "function_type", Attr::of_type(ir, FunctionType::new(ir, &inputs, &[])));
    for &op in &ops {
        rewrite_at(op, ir, |builder| flattener.rewrite(op, target, builder))?;
    }
    ops.into_iter().rev().for_each(|op| ir.erase(op));
    Ok(())
}

fn is_memref(ty: Type, ctx: &Context) -> bool {
    ty.is::<BaseMemRefType>(ctx)
}

struct Flattener {
    /// The buffers, by their numbers in `origins`.
    buffers: Vec<Buffer>,
    views: FxHashMap<Value, View>,
    origins: Origins,
}

impl Flattener {
    /// Builds what replaces `op`, which is erased later.
    fn rewrite(&mut self, op: Op, target: &TargetEnv, builder: &mut Builder<'_>) -> Result {
        let holds_memrefs =
            |ty: Type| is_memref(ty, builder) && is_memref(ty.element_or_self(builder), builder);
        ensure!(
            !op.operand_types(builder).chain(op.result_types(builder)).any(holds_memrefs),
            "keeps memrefs in memory, which Vulkan's logical addressing does not allow"
        );
        if passes_values(op, builder) {
            return pass_parts(op, self, builder);
        }
        let (operands, first_new) = (Values::from(op.operands(builder)), builder.op_count());
        let results = if op.is::<memref::LoadOp>(builder) {
            self.access(op, &operands, builder, |buffer, position, builder| {
                Ok(smallvec![buffer.load(position, builder)?])
            })?
        } else if op.is::<memref::StoreOp>(builder) {
            self.access(op, &operands[1..], builder, |buffer, position, builder| {
                buffer.store(operands[0], position, builder).map(|()| Values::new())
            })?
        } else if let Some(first) = atomics::memref_operand(op, builder) {
            self.access(op, &operands[first..], builder, |buffer, position, builder| {
                Ok(smallvec![atomics::update(op, buffer, position, target, builder)?])
            })?
        } else if op.is::<memref::DeallocOp>(builder) || op.is::<memref::PrefetchOp>(builder) {
            Values::new()
        } else {
            return self.rewrite_view(op, builder);
        };
        if op.attr(builder, UNCHECKED).is_some() {
            let is_like = |new: &Op| new.info(builder) == op.info(builder);
            let accesses: Vec<Op> = builder.ops_created_since(first_new).filter(is_like).collect();
            accesses.into_iter().for_each(|new| builder.set_attr(new, UNCHECKED, Attr::UNIT));
        }
        for (old, new) in Values::from(op.results(builder)).into_iter().zip(results) {
            builder.replace_all_uses(old, new);
        }
        Ok(())
    }

    /// What `build` gives for the results of `op`, at the `place` that is a memref and its indices.
    fn access(
        &self,
        op: Op,
        place: &[Value],
        builder: &mut Builder<'_>,
        build: impl Fn(Buffer, Value, &mut Builder<'_>) -> Result<Values>,
    ) -> Result<Values> {
        let view = self.view(place[0])?;
        let mut position = view.offset;
        // The element exists, so its position fits an index.
        for (&index, &stride) in place[1..].iter().zip(&view.strides) {
            let distance = arith::MulIOp::build(index, stride)
                .overflow_flags(IntegerOverflowFlags::NSW)
                .value(builder)?;
            let distance = builder.folded(distance);
            let sum = arith::AddIOp::build(distance, position)
                .overflow_flags(IntegerOverflowFlags::NSW)
                .value(builder)?;
            position = builder.folded(sum);
        }
        let types: Types = op.result_types(builder).collect();
        let candidates = self.origins.known(place[0]);
        let mut results: Values =
            types.iter().map(|&ty| builder.poison(ty)).collect::<Result<_>>()?;
        for &number in candidates {
            let is_it = match candidates {
                [_] => builder.int(Type::I1, 1)?,
                _ => builder.compare_int(CmpIPredicate::Eq, view.buffer, number as i64)?,
            };
            results = choose(is_it, &types, builder, |is_it, inside| {
                if is_it {
                    build(self.buffers[number], position, inside)
                } else {
                    Ok(results.clone())
                }
            })?;
        }
        Ok(results)
    }
}
