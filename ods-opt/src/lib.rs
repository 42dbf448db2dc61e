//! Passes for the dialects of `ods-defs`, one folder each.

#[cfg(any(feature = "lower", feature = "to-spirv"))]
pub mod bounds;
#[cfg(feature = "bufferization")]
pub mod buffer_placement;
#[cfg(feature = "bufferization")]
pub mod buffer_results_to_out_params;
#[cfg(feature = "bufferization")]
pub mod bufferization_to_memref;
#[cfg(feature = "bufferization")]
pub mod bufferize;
#[cfg(feature = "bufferization")]
pub mod deallocate;
#[cfg(feature = "lower")]
pub mod decompose;
#[cfg(feature = "bufferization")]
pub mod drop_equivalent_buffer_results;
#[cfg(feature = "bufferization")]
pub mod eliminate_empty_tensors;
#[cfg(feature = "bufferization")]
pub mod empty_tensor_to_alloc_tensor;
#[cfg(feature = "kernel")]
pub mod kernel;
#[cfg(feature = "lower")]
pub mod lower;
pub mod reconcile_unrealized_casts;
pub mod signature;
#[cfg(feature = "spirv")]
pub mod spirv_abi;
#[cfg(feature = "spirv")]
pub mod spirv_binary;
#[cfg(feature = "spirv")]
pub mod spirv_vce;
#[cfg(feature = "to-spirv")]
pub mod to_spirv;
#[cfg(feature = "lower")]
pub mod vectorize;

use ods_runtime::Context;
use ods_runtime::driver::{Driver, Translation};
use ods_runtime::pass::PassInfo;
pub use ods_runtime::transforms::cse;

/// Every pass whose dialects are on.
pub const PASSES: &[PassInfo] = &[
    #[cfg(feature = "bufferization")]
    buffer_placement::BufferHoisting::INFO,
    #[cfg(feature = "bufferization")]
    buffer_placement::BufferLoopHoisting::INFO,
    #[cfg(feature = "bufferization")]
    buffer_placement::PromoteBuffersToStack::INFO,
    #[cfg(feature = "bufferization")]
    buffer_results_to_out_params::BufferResultsToOutParams::INFO,
    #[cfg(feature = "bufferization")]
    bufferization_to_memref::ConvertBufferizationToMemRef::INFO,
    #[cfg(feature = "bufferization")]
    bufferize::PASS,
    #[cfg(feature = "bufferization")]
    deallocate::BufferDeallocationPipeline::INFO,
    cse::PASS,
    #[cfg(feature = "lower")]
    decompose::DecomposeToLoops::INFO,
    #[cfg(feature = "bufferization")]
    drop_equivalent_buffer_results::PASS,
    #[cfg(feature = "bufferization")]
    eliminate_empty_tensors::EliminateEmptyTensors::INFO,
    #[cfg(feature = "bufferization")]
    empty_tensor_to_alloc_tensor::PASS,
    #[cfg(feature = "kernel")]
    kernel::PIPELINE,
    #[cfg(feature = "kernel")]
    kernel::KernelEntryPoints::INFO,
    #[cfg(feature = "kernel")]
    kernel::KernelExpandOps::INFO,
    #[cfg(feature = "kernel")]
    kernel::KernelResolveBuffers::INFO,
    #[cfg(feature = "kernel")]
    kernel::KernelConvert::INFO,
    #[cfg(feature = "lower")]
    lower::ArithExpand::INFO,
    #[cfg(feature = "lower")]
    lower::ConvertLinalgToLoops::INFO,
    #[cfg(feature = "lower")]
    lower::ConvertScfToCf::INFO,
    #[cfg(feature = "lower")]
    lower::ExpandMemrefCopy::INFO,
    #[cfg(feature = "lower")]
    lower::ExpandStridedMetadata::INFO,
    #[cfg(feature = "lower")]
    lower::FlattenMemref::INFO,
    #[cfg(feature = "lower")]
    lower::GpuKernelOutlining::INFO,
    #[cfg(feature = "lower")]
    lower::LiftCfToScf::INFO,
    #[cfg(feature = "lower")]
    lower::LowerAffine::INFO,
    #[cfg(feature = "lower")]
    lower::MathExpandOps::INFO,
    #[cfg(feature = "lower")]
    lower::ScfForallToFor::INFO,
    #[cfg(feature = "lower")]
    lower::ScfIndexSwitchToIf::INFO,
    #[cfg(feature = "lower")]
    lower::ScfParallelToFor::INFO,
    #[cfg(feature = "lower")]
    lower::VectorUnroll::INFO,
    reconcile_unrealized_casts::PASS,
    #[cfg(feature = "spirv")]
    spirv_abi::PASS,
    #[cfg(feature = "spirv")]
    spirv_vce::PASS,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertArith::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertCf::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertFunc::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertGpu::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertIndex::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertMath::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertMemRef::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertScf::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::ConvertVector::INFO,
    #[cfg(feature = "to-spirv")]
    to_spirv::MapStorageClass::INFO,
    #[cfg(feature = "lower")]
    vectorize::VectorizeLoops::INFO,
];

/// Every translation whose dialects are on.
pub const TRANSLATIONS: &[Translation] = &[
    #[cfg(feature = "kernel")]
    kernel::TRANSLATION,
    #[cfg(feature = "spirv")]
    spirv_binary::SERIALIZE,
    #[cfg(feature = "spirv")]
    spirv_binary::DESERIALIZE,
];

/// Registers the bundled dialects, and attaches the interfaces that passes implement for them.
pub fn register_all(context: &mut Context) {
    ods_defs::register_all(context);
    #[cfg(feature = "bufferization")]
    bufferize::attach_models(context);
}

/// The driver of `ods-opt`, to which a binary can add its own dialects and passes.
pub fn driver() -> Driver {
    Driver::new().dialects(register_all).passes(PASSES)
}

/// The driver of `ods-translate`, to which a binary can add its own dialects and translations.
pub fn translator() -> Driver {
    Driver::new().dialects(register_all).translations(TRANSLATIONS)
}
