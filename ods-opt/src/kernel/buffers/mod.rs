//! `--kernel-resolve-buffers`: a conversion that turns each memref into numbers.
//!
//! A shader cannot compute with pointers, so a memref exists only as [`Metadata`] whose base is the
//! number of a flat buffer. That can be selected and carried like any other values. An access to a
//! memref that may view several buffers asks which one it is.

mod atomics;
mod buffer;
mod globals;
mod origins;
mod storage;

use buffer::Buffer;
use ods_defs::arith::{self, Arithmetic, CmpIPredicate};
use ods_defs::builtin::ModuleOp;
use ods_defs::memref::{self, Slice};
use ods_defs::spirv::TargetEnv;
use ods_defs::{func, scf, ub};
use ods_runtime::interfaces::Mixed;
use ods_runtime::rewrite::{Conversion, ConversionRewriter, Legality, TypeConverter};
use ods_runtime::{BaseMemRefType, FunctionType, prelude::*};
use origins::{Origins, is_allocation};
pub(super) use storage::{extent, layout_of};

use super::KernelResolveBuffers;
use crate::bounds::UNCHECKED;
use crate::lower::{Metadata, passes_values, poison_results};

impl Run for KernelResolveBuffers {
    fn run(&self, root: Op, ir: &mut Ir) -> Result {
        let (target, mut symbols) = (TargetEnv::of(root, ir), SymbolTables::new());
        let ops: Vec<Op> = ModuleOp::wrap(root).body(ir).ops(ir).collect();
        for &op in &ops {
            if let Some(function) =
                op.cast::<func::FuncOp>(ir).filter(|op| !op.body(ir).is_empty(ir))
            {
                resolve(function, &target, &mut symbols, ir)?;
            }
        }
        let globals: Vec<Op> = ops.into_iter().filter(|op| op.is::<memref::GlobalOp>(ir)).collect();
        globals.into_iter().for_each(|global| ir.erase(global));
        Ok(())
    }
}

fn is_memref(ty: Type, ctx: &Context) -> bool {
    ty.is::<BaseMemRefType>(ctx)
}

fn has_memref(op: Op, ir: &Ir) -> bool {
    op.operand_types(ir).chain(op.result_types(ir)).any(|ty| is_memref(ty, ir))
}

/// Leaves only flat buffers in `function`, all declared at its start. Its arguments are flat already.
fn resolve(
    function: func::FuncOp,
    target: &TargetEnv,
    symbols: &mut SymbolTables,
    ir: &mut Ir,
) -> Result {
    let ops: Vec<Op> = function.walk(ir).filter(|&op| has_memref(op, ir)).collect();
    let (origins, first_new) = (Origins::of(function, &ops, ir)?, ir.op_count());
    let entry = function.body(ir).blocks(ir)[0];
    let needs_bits = atomics::buffers_held_as_bits(&ops, &origins, target, ir);
    let start = InsertPoint::Start(entry).anchored(ir);
    let declare = |(number, &origin)| {
        storage::declare(origin, needs_bits.contains(&number), start, symbols, ir)
    };
    let buffers: Vec<Buffer> =
        origins.buffers().iter().enumerate().map(declare).collect::<Result<_>>()?;

    let resolver = Resolver { buffers: &buffers, origins: &origins, target };
    let mut conversion = Conversion::new(resolver, |op, ir, _| {
        if op.index() < first_new && has_memref(op, ir) {
            Legality::Illegal
        } else {
            Legality::Legal
        }
    });
    let pattern = conversion.pattern("resolve", |op, rewriter| {
        if passes_values(op, rewriter)
            && op.result_types(rewriter).all(|ty| resolver.expand(ty, rewriter).is_some())
        {
            return rewriter.retype(op);
        }
        Ok(resolver.rewrite(op, rewriter).map_err(|error| op.blame(rewriter, error))?)
    });
    conversion.push(pattern).apply(ir, *function)?;

    for origin in origins.buffers().iter().rev() {
        if origin.is_live(ir) && origin.defining_op(ir).is_none() {
            ir.erase_argument(entry, origin.position(ir));
        }
    }
    let inputs: Types = entry.argument_types(ir).collect();
    ir.set_attr(*function, "function_type", Attr::of_type(ir, FunctionType::new(ir, &inputs, &[])));
    Ok(())
}

#[derive(Clone, Copy)]
struct Resolver<'a> {
    /// The buffers, by their numbers in `origins`.
    buffers: &'a [Buffer],
    origins: &'a Origins,
    target: &'a TargetEnv,
}

type Rewriter<'r, 'a> = ConversionRewriter<'r, Resolver<'a>>;

impl TypeConverter for Resolver<'_> {
    fn convert(&self, ty: Type, ctx: &Context) -> Option<Type> {
        (!is_memref(ty, ctx)).then_some(ty)
    }

    fn expand(&self, ty: Type, ctx: &Context) -> Option<Types> {
        match self.convert(ty, ctx) {
            Some(same) => Some(smallvec![same]),
            None => Some(smallvec![Type::INDEX; 2 + 2 * ty.rank(ctx)?]),
        }
    }

    /// Only an argument has no op that gives its numbers.
    fn split(&self, builder: &mut Builder<'_>, argument: Value, _: &[Type]) -> Option<Values> {
        let length = self.buffers[*self.origins.known(argument).first()?].length(builder).ok()?;
        self.whole(argument, &[length], builder).ok()
    }
}

impl<'a> Resolver<'a> {
    /// The numbers of a `memref` that is all of its buffer. `sizes` are those that its type leaves open.
    fn whole(&self, memref: Value, sizes: &[Value], builder: &mut Builder<'_>) -> Result<Values> {
        let number = self.origins.known(memref).first().map_or(0, |&number| number as i64);
        let sizes = Mixed::join(memref.ty(builder).shape(builder).unwrap_or_default(), sizes);
        let (number, sizes) = (builder.index(number)?, builder.all_mixed(&sizes)?);
        Ok(Metadata::dense(builder, number, sizes)?.values())
    }

    /// The numbers of a memref, with constants for those that its type states.
    fn metadata(&self, mut memref: Value, rewriter: &mut Rewriter<'_, 'a>) -> Result<Metadata> {
        while let Some(cast) = memref.defined_by::<memref::CastOp>(rewriter)
            && !memref.ty(rewriter).has_rank(rewriter)
        {
            memref = cast.source(rewriter);
        }
        let Some((ty, values)) =
            memref.ty(rewriter).cast(rewriter).zip(rewriter.expanded(memref).ok())
        else {
            bail!("cannot pass on an unranked memref in a kernel");
        };
        Metadata::from_values(&values).settled(rewriter, ty)
    }

    fn rewrite(&self, op: Op, rewriter: &mut Rewriter<'_, 'a>) -> Result {
        let holds_memrefs =
            |ty: Type| is_memref(ty, rewriter) && is_memref(ty.element_or_self(rewriter), rewriter);
        ensure!(
            !op.operand_types(rewriter).chain(op.result_types(rewriter)).any(holds_memrefs),
            "keeps memrefs in memory, which Vulkan's logical addressing does not allow"
        );
        let (operands, first_new) = (Values::from(op.operands(rewriter)), rewriter.op_count());
        let results = if op.is::<memref::LoadOp>(rewriter) {
            self.access(op, &operands, rewriter, |buffer, position, builder| {
                Ok(smallvec![buffer.load(position, builder)?])
            })?
        } else if op.is::<memref::StoreOp>(rewriter) {
            self.access(op, &operands[1..], rewriter, |buffer, position, builder| {
                buffer.store(operands[0], position, builder).map(|()| Values::new())
            })?
        } else if let Some(first) = atomics::memref_operand(op, rewriter) {
            self.access(op, &operands[first..], rewriter, |buffer, position, builder| {
                Ok(smallvec![atomics::update(op, buffer, position, self.target, builder)?])
            })?
        } else if op.is::<memref::DeallocOp>(rewriter)
            || op.is::<memref::PrefetchOp>(rewriter)
            || (op.is::<memref::CastOp>(rewriter)
                && !op.result(rewriter, 0).ty(rewriter).has_rank(rewriter))
        {
            rewriter.erase(op);
            return Ok(());
        } else {
            let lists = self.describe(op, &operands, rewriter)?;
            return rewriter.replace_op_with_many(op, &lists);
        };
        if op.attr(rewriter, UNCHECKED).is_some() {
            let is_like = |new: &Op| new.info(rewriter) == op.info(rewriter);
            let accesses: Vec<Op> = rewriter.ops_created_since(first_new).filter(is_like).collect();
            accesses.into_iter().for_each(|new| rewriter.set_attr(new, UNCHECKED, Attr::UNIT));
        }
        rewriter.replace_op(op, &results);
        Ok(())
    }

    /// The values for each result of an op that makes a memref, or asks about one.
    fn describe(
        &self,
        op: Op,
        operands: &[Value],
        rewriter: &mut Rewriter<'_, 'a>,
    ) -> Result<Vec<Values>> {
        let is_ranked = |ty: Type| self.expand(ty, rewriter).is_some();
        ensure!(
            op.result_types(rewriter).all(is_ranked),
            "cannot pass on an unranked memref in a kernel"
        );
        if is_allocation(op, rewriter) || op.is::<memref::GetGlobalOp>(rewriter) {
            return Ok(vec![self.whole(op.result(rewriter, 0), operands, rewriter)?]);
        } else if op.is::<ub::PoisonOp>(rewriter) {
            let result = op.result(rewriter, 0);
            let sizes = vec![rewriter.index(0)?; result.ty(rewriter).dynamic_dim_count(rewriter)];
            return Ok(vec![self.whole(result, &sizes, rewriter)?]);
        }
        let memrefs: Values = operands
            .iter()
            .copied()
            .filter(|operand| is_memref(operand.ty(rewriter), rewriter))
            .collect();
        let all = memrefs.into_iter().map(|memref| self.metadata(memref, rewriter));
        let all: Vec<Metadata> = all.collect::<Result<_>>()?;
        let Some(source) = all.first() else {
            bail!("has no lowering to SPIR-V");
        };
        Ok(if op.is::<arith::SelectOp>(rewriter) {
            let pairs = source.values().into_iter().zip(all[1].values());
            vec![pairs.map(|(a, b)| rewriter.select(operands[0], a, b)).collect::<Result<_>>()?]
        } else if op.is::<memref::CastOp>(rewriter)
            || op.is::<memref::MemorySpaceCastOp>(rewriter)
            || op.is::<memref::AssumeAlignmentOp>(rewriter)
            || op.is::<memref::DistinctObjectsOp>(rewriter)
        {
            let rank = op.result(rewriter, 0).ty(rewriter).rank(rewriter);
            ensure!(rank == Some(source.sizes.len()), "changes the rank of a memref");
            all.iter().map(Metadata::values).collect()
        } else if let Some(slice) =
            Slice::of(rewriter, op).filter(|_| op.is::<memref::ReinterpretCastOp>(rewriter))
        {
            vec![Metadata::of_slice(rewriter, source.base, &slice)?.values()]
        } else if op.is::<memref::ExtractStridedMetadataOp>(rewriter) {
            let numbers = source.values().into_iter().skip(1).map(|number| smallvec![number]);
            [smallvec![source.base, rewriter.index(0)?]].into_iter().chain(numbers).collect()
        } else if op.is::<memref::DimOp>(rewriter) {
            let size =
                (0..).zip(&source.sizes).try_fold(rewriter.index(0)?, |other, (number, &size)| {
                    let is_it = rewriter.compare_int(CmpIPredicate::Eq, operands[1], number)?;
                    rewriter.select(is_it, size, other)
                });
            vec![smallvec![size?]]
        } else if op.is::<memref::RankOp>(rewriter) {
            vec![smallvec![rewriter.index(source.sizes.len() as i64)?]]
        } else if op.is::<memref::ViewOp>(rewriter)
            || op.is::<memref::ExtractAlignedPointerAsIndexOp>(rewriter)
        {
            bail!("needs the address of a buffer, which Vulkan's logical addressing does not give")
        } else {
            bail!("has no lowering to SPIR-V")
        })
    }

    /// What `build` gives for the results of `op`, at the `place` that is a memref and its indices.
    fn access(
        &self,
        op: Op,
        place: &[Value],
        rewriter: &mut Rewriter<'_, 'a>,
        build: impl Fn(Buffer, Value, &mut Builder<'_>) -> Result<Values>,
    ) -> Result<Values> {
        let view = self.metadata(place[0], rewriter)?;
        let position = view.position(rewriter, &place[1..])?;
        let candidates = self.origins.known(place[0]);
        if let &[only] = candidates {
            return build(self.buffers[only], position, rewriter);
        }
        candidates.iter().try_fold(poison_results(op, rewriter)?, |results, &number| {
            let is_it = rewriter.compare_int(CmpIPredicate::Eq, view.base, number as i64)?;
            scf::when(rewriter, is_it, &results, |inside| {
                build(self.buffers[number], position, inside)
            })
        })
    }
}
