//! The settings of One-Shot Bufferize.

use ods_runtime::prelude::*;
use ods_runtime::{MemRefType, RankedTensorType, Strides, TensorType, UnrankedMemRefType};

use super::{DynBufferizable, Hooks, Layout};

/// The order in which ops get the chance to work in place. Every order gives a right result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Heuristic {
    /// From the last op to the first.
    #[default]
    BottomUp,
    /// From the first op to the last.
    TopDown,
    /// First the ops that lead to what regions yield, then the others from the last to the first.
    BottomUpFromTerminators,
    /// At random, from this seed.
    Fuzzer(u64),
}

impl Layout {
    /// The memref with this layout that holds a builtin tensor.
    ///
    /// # Errors
    /// `tensor` is no builtin tensor type, or no memref can have its elements or that memory space.
    pub fn memref_for(self, ctx: &Context, tensor: Type, space: Option<Attr>) -> Result<Type> {
        let element = (tensor.cast::<TensorType>(ctx))
            .map(|tensor| tensor.element_type(ctx))
            .filter(|element| element.is_memref_element(ctx));
        let Some(element) = element else {
            bail!("needs a memref for '{}', and there is none", tensor.display(ctx));
        };
        let memref = match tensor.shape(ctx) {
            Some(shape) => {
                let layout = (self == Self::FullyDynamic)
                    .then(|| Strides::dynamic(shape.len()).to_attr(ctx));
                *MemRefType::with_layout(ctx, shape, element, layout, space)
            }
            None => *UnrankedMemRefType::new(ctx, element, space),
        };
        if let Some(space) = space.filter(|_| memref.verify(ctx).is_err()) {
            bail!("needs a memref in the memory space '{}', and there is none", space.display(ctx));
        }
        Ok(memref)
    }
}

/// The memory space of a buffer that does not get one from its op or its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MemorySpace {
    /// The default one.
    #[default]
    Default,
    /// The encoding of the tensor's type.
    Encoding,
    /// None: such a buffer is an error.
    MustInfer,
}

impl MemorySpace {
    pub(super) fn of(self, ctx: &Context, tensor: Type) -> Result<Option<Attr>> {
        match self {
            Self::Default => Ok(None),
            Self::Encoding => {
                Ok(tensor.cast::<RankedTensorType>(ctx).and_then(|tensor| tensor.encoding(ctx)))
            }
            Self::MustInfer => bail!("could not infer memory space"),
        }
    }
}

/// The settings of One-Shot Bufferize.
pub struct Options {
    /// Whether signatures, calls and returns are bufferized too.
    pub bufferize_function_boundaries: bool,
    /// Whether ops that cannot be bufferized stay as they are.
    pub allow_unknown_ops: bool,
    /// Whether a loop may yield another buffer than the one it was given, and not copy into that.
    pub allow_return_allocs_from_loops: bool,
    /// Whether to copy before every write, in place of the analysis.
    pub copy_before_write: bool,
    /// The functions in which to copy before every write.
    pub no_analysis_func_filter: Vec<String>,
    /// If not empty, only ops of these dialects are bufferized.
    pub dialect_filter: Vec<String>,
    /// The order of the analysis.
    pub heuristic: Heuristic,
    /// Whether the runs of a parallel region get their own copy of what they write and read.
    pub check_parallel_regions: bool,
    /// Whether to stop after marking the ops with the decisions of the analysis.
    pub test_analysis_only: bool,
    /// Whether to mark the ops of each conflict too.
    pub print_conflicts: bool,
    /// Whether to mark each op with the aliases of the values that it defines.
    pub dump_alias_sets: bool,
    /// The layout of all arguments and results of functions. Without one, arguments are fully
    /// dynamic, and a result has the layout of what is returned.
    pub function_boundary_layout: Option<Layout>,
    /// The layout of the buffer of a tensor whose op is not bufferized.
    pub unknown_layout: Layout,
    /// The memory space where none can be inferred.
    pub memory_space: MemorySpace,
    /// The alignment of new buffers in bytes, or 0 for none.
    pub buffer_alignment: u32,
    /// Replacements for the ways in which buffers are typed, made, copied and cast.
    pub hooks: Hooks,
}

impl Options {
    /// Whether the op is among those that are to be bufferized.
    pub fn allows(&self, op: Op, ir: &Ir) -> bool {
        let is_listed = self.dialect_filter.is_empty()
            || self.dialect_filter.iter().any(|name| name == op.dialect_name(ir));
        is_listed && (self.bufferize_function_boundaries || op.dialect_name(ir) != "func")
    }

    /// The op's interface, unless it has none or these options leave the op alone.
    pub fn bufferizable(&self, op: Op, ir: &Ir) -> Option<DynBufferizable> {
        op.cast(ir).filter(|_| self.allows(op, ir))
    }

    pub(super) fn alignment(&self) -> Option<i64> {
        (self.buffer_alignment != 0).then_some(self.buffer_alignment.into())
    }
}
