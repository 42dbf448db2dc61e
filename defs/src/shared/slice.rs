//! Boxes of elements, as the slicing ops of tensors and memrefs describe them.

use ods_runtime::Draft;
use ods_runtime::interfaces::{DynOffsetSizeAndStrideOpInterface, Mixed};
use ods_runtime::prelude::*;

/// A part of a tensor or memref. Each list has an entry for each dimension of the whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slice {
    /// The index of the first element.
    pub offsets: Vec<Mixed>,
    /// The number of elements.
    pub sizes: Vec<Mixed>,
    /// The distance from one element's index to the next one's.
    pub strides: Vec<Mixed>,
}

impl Slice {
    /// The slice that an op describes, if it is one with offsets, sizes and strides.
    pub fn of(ir: &Ir, op: impl Into<Op>) -> Option<Self> {
        let op = op.into().cast::<DynOffsetSizeAndStrideOpInterface>(ir)?;
        Some(Self {
            offsets: op.mixed_offsets(ir),
            sizes: op.mixed_sizes(ir),
            strides: op.mixed_strides(ir),
        })
    }

    /// The slice of these sizes that starts at the origin and skips nothing.
    pub fn from_origin(sizes: Vec<Mixed>) -> Self {
        Self {
            offsets: vec![Mixed::Static(0); sizes.len()],
            strides: vec![Mixed::Static(1); sizes.len()],
            sizes,
        }
    }

    /// The offsets, sizes and strides, with [`DYNAMIC`] for each value.
    pub fn static_lists(&self) -> [Vec<i64>; 3] {
        self.lists().map(|list| Mixed::split(list).0)
    }

    /// Whether the static numbers keep the slice inside a value of type `whole`.
    pub fn fits(&self, whole: Type, ctx: &Context) -> bool {
        let lists = self.static_lists();
        whole.shape(ctx).is_some_and(|shape| {
            verify_in_bounds(shape, lists.each_ref().map(Vec::as_slice)).is_ok()
        })
    }

    fn lists(&self) -> [&[Mixed]; 3] {
        [&self.offsets, &self.sizes, &self.strides]
    }

    /// Adds the lists to an op that has its other operands already.
    pub(crate) fn complete<T: TypedOp>(&self, ctx: &Context, draft: Draft<T>) -> Draft<T> {
        let names = ["static_offsets", "static_sizes", "static_strides"];
        names.into_iter().zip(self.lists()).fold(draft, |draft, (name, list)| {
            let (statics, dynamics) = Mixed::split(list);
            draft.with_operands(&dynamics).attr(name, Attr::i64s(ctx, &statics))
        })
    }
}

/// Checks that a slice stays inside `shape`, as far as the static numbers tell.
pub(crate) fn verify_in_bounds(shape: &[i64], [offsets, sizes, strides]: [&[i64]; 3]) -> Result {
    let dimensions = shape.iter().zip(offsets).zip(sizes.iter().zip(strides));
    for (dimension, ((&bound, &offset), (&size, &stride))) in dimensions.enumerate() {
        if bound == DYNAMIC || offset == DYNAMIC {
            continue;
        }
        ensure!(offset < bound, "offset {dimension} is out-of-bounds: {offset} >= {bound}");
        let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
        ensure!(
            size == DYNAMIC || stride == DYNAMIC || last < bound.into(),
            "slice along dimension {dimension} runs out-of-bounds: {last} >= {bound}"
        );
    }
    Ok(())
}
