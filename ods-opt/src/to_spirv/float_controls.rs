//! Tells the driver to compute with floats as they are written, as far as `fastmath` does not free it.
//!
//! Unless it is told, a driver may fuse and regroup arithmetic, and assume that there are no
//! infinities, NaNs or negative zeros.

use std::collections::BTreeSet;

use ods_defs::arith::{FastMathFlags, fast_math_of};
use ods_defs::spirv::{self, Capability, EntryPointABIAttr, ExecutionMode, TargetEnv};
use ods_runtime::prelude::*;

use super::Rewriter;
use super::adaptor::uses_opencl;

const REGROUPING: FastMathFlags = FastMathFlags::CONTRACT.union(FastMathFlags::REASSOC);
const ORDINARY_VALUES: FastMathFlags =
    FastMathFlags::NNAN.union(FastMathFlags::NINF).union(FastMathFlags::NSZ);

/// Whether the terms of `op` must be combined in their order.
pub(super) fn keeps_order(op: Op, rewriter: &Rewriter<'_>) -> bool {
    rewriter.converter().has_float_controls && !fast_math_of(op, rewriter).contains(REGROUPING)
}

fn can_preserve_values(target: &TargetEnv) -> bool {
    let mut requirements = spirv::Requirements::default();
    requirements.add(ExecutionMode::SignedZeroInfNanPreserve.availability());
    target.allows(&requirements)
}

/// Gives `NoContraction` to the arithmetic that was built for `op`, from the op numbered `first` on.
pub(super) fn forbid_contraction(op: Op, first: usize, rewriter: &mut Rewriter<'_>) {
    if !rewriter.converter().has_float_controls || uses_opencl(rewriter) {
        return;
    }
    let arithmetic = [
        spirv::FAddOp::INFO,
        spirv::FSubOp::INFO,
        spirv::FMulOp::INFO,
        spirv::FDivOp::INFO,
        spirv::FRemOp::INFO,
        spirv::FNegateOp::INFO,
        spirv::DotOp::INFO,
        spirv::GLFmaOp::INFO,
    ];
    let is_arithmetic = |new: &Op| arithmetic.contains(&new.info(rewriter));
    let built: Vec<Op> = rewriter.ops_created_since(first).filter(is_arithmetic).collect();
    // Without the execution mode, only this decoration keeps `x - x` from becoming zero.
    let is_free = || {
        let flags = fast_math_of(op, rewriter);
        flags.contains(REGROUPING)
            && (flags.contains(ORDINARY_VALUES)
                || can_preserve_values(rewriter.converter().target()))
    };
    if !built.is_empty() && !is_free() {
        built.into_iter().for_each(|new| rewriter.set_attr(new, "no_contraction", Attr::UNIT));
    }
}

/// An execution mode of one kernel.
pub(super) struct Mode {
    kernel: String,
    location: Location,
    mode: ExecutionMode,
    width: Option<i32>,
}

impl Mode {
    pub(super) fn declare(&self, module: spirv::ModuleOp, ir: &mut Ir) -> Result {
        let end = InsertPoint::End(ir.ensure_block(module.body(ir)));
        let builder = &mut Builder::at(ir, end);
        builder.use_location(self.location);
        spirv::ExecutionModeOp::build(&self.kernel, self.mode, self.width.as_slice())
            .insert(builder)
            .map(drop)
    }
}

/// The widths of the floats that the ops in `function` compute with, without all of the flags `free`.
fn strict_widths(function: Op, free: FastMathFlags, ir: &Ir) -> impl Iterator<Item = i32> {
    let computes = |op: &Op| {
        matches!(op.dialect_name(ir), "arith" | "math")
            && !op.has_trait(ir, Traits::CONSTANT_LIKE)
            && !op.is::<ods_defs::arith::SelectOp>(ir)
            || op.is::<ods_defs::vector::ReductionOp>(ir)
            || op.is::<ods_defs::vector::FMAOp>(ir)
            || op.is::<ods_defs::gpu::SubgroupReduceOp>(ir)
    };
    let strict =
        function.walk(ir).filter(computes).filter(move |&op| !fast_math_of(op, ir).contains(free));
    let types = strict.flat_map(|op| op.operand_types(ir).chain(op.result_types(ir)));
    types.filter_map(|ty| match ty.element_or_self(ir) {
        Type::F16 => Some(16),
        Type::F32 => Some(32),
        Type::F64 => Some(64),
        _ => None,
    })
}

/// The modes that the kernels of `module` need, before their ops are lowered. Any kernel may call
/// any other function.
pub(super) fn execution_modes(module: spirv::ModuleOp, target: &TargetEnv, ir: &Ir) -> Vec<Mode> {
    let is_opencl = target.allows_capability(Capability::Kernel);
    if !is_opencl && !can_preserve_values(target) {
        return Vec::new();
    }
    let free = if is_opencl { FastMathFlags::CONTRACT } else { ORDINARY_VALUES };
    let (kernels, helpers): (Vec<Op>, Vec<Op>) =
        module.body(ir).ops(ir).partition(|op| op.attr(ir, spirv::ENTRY_POINT_ABI).is_some());
    let of_helpers: BTreeSet<i32> =
        helpers.into_iter().flat_map(|helper| strict_widths(helper, free, ir)).collect();
    let mut modes = Vec::new();
    for kernel in kernels {
        let all = strict_widths(kernel, free, ir).chain(of_helpers.iter().copied());
        let is_emulated =
            |width: i32| width == 16 && !target.allows_capability(Capability::Float16);
        let mut widths: BTreeSet<i32> =
            all.map(|width| if is_emulated(width) { 32 } else { width }).collect();
        let mut add = |mode, width| {
            let name = kernel.symbol_name(ir).unwrap_or_default().to_owned();
            modes.push(Mode { kernel: name, location: kernel.location(ir), mode, width });
        };
        if !is_opencl {
            // The entry point gets the mode for its `target_width` anyway.
            let stated = EntryPointABIAttr::lookup(kernel, ir).and_then(|abi| abi.target_width(ir));
            widths.retain(|&width| Some(width) != stated);
            widths
                .into_iter()
                .for_each(|width| add(ExecutionMode::SignedZeroInfNanPreserve, Some(width)));
        } else if !widths.is_empty() {
            add(ExecutionMode::ContractionOff, None);
        }
    }
    modes
}
