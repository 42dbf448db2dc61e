//! Writes the contents of dense and sparse elements, and dense arrays.

use super::Printer;
use crate::attributes::ElementLayout;
use crate::{
    Attr, AttrKind, DenseArrayAttr, DenseElementsAttr, DenseStringElementsAttr, FloatValue,
    IntValue, SparseElementsAttr,
};

/// From which sizes on data is printed in hexadecimal, or left out. A splat is never large.
#[derive(Clone, Copy, Debug)]
pub struct LargeData {
    /// More numbers than this are written in hexadecimal; 100 by default.
    pub hex_above: usize,
    /// More elements than this are written as `dense_resource<__elided__>`.
    pub elide_elements_above: usize,
    /// A resource is left out if its text, with the quotes, is longer than this.
    pub elide_resources_above: usize,
}

impl LargeData {
    /// Leaves nothing out.
    pub const DEFAULT: Self = Self {
        hex_above: 100,
        elide_elements_above: usize::MAX,
        elide_resources_above: usize::MAX,
    };
}

impl Default for LargeData {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Printer<'_> {
    /// Whether `attr` has too many elements to print.
    pub(super) fn is_elided(&self, attr: Attr) -> bool {
        let ctx = self.context;
        match *attr.kind(ctx) {
            AttrKind::SparseElements { indices, values, .. } => {
                self.is_elided(indices) || self.is_elided(values)
            }
            AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. } => {
                let dense = DenseElementsAttr(attr);
                dense.len(ctx) > self.large_data.elide_elements_above && !dense.is_splat(ctx)
            }
            _ => false,
        }
    }

    pub(super) fn dense_array(&mut self, array: DenseArrayAttr) {
        self.write("array<");
        self.ty(array.element_type(self.context));
        if array.len(self.context) > 0 {
            self.write(": ");
            self.dense_array_elements(array);
        }
        self.write(">");
    }

    pub(in crate::text) fn dense_array_elements(&mut self, array: DenseArrayAttr) {
        if let Some(layout) = ElementLayout::of(self.context, array.element_type(self.context)) {
            let bytes = array.bytes(self.context);
            self.comma_separated(bytes.chunks(layout.size()), |printer, bytes| {
                printer.element(layout, bytes)
            });
        }
    }

    pub(super) fn sparse_elements(&mut self, sparse: SparseElementsAttr) {
        let (indices, values) = (sparse.indices(self.context), sparse.values(self.context));
        match (values.len(self.context), indices.len(self.context)) {
            (0, _) => return,
            // The rows of a tensor of rank 0 are empty.
            (rows, 0) => self.delimited("[", "]", std::iter::repeat_n("[]", rows), Self::write),
            _ => self.element_lists(indices.dense()),
        }
        self.write(", ");
        self.dense_elements(values);
    }

    pub(super) fn dense_elements(&mut self, dense: DenseElementsAttr) {
        let ctx = self.context;
        let is_long = dense.len(ctx) > self.large_data.hex_above && !dense.is_splat(ctx);
        let is_hex = is_long && !self.would_be_misread_as_hex(dense);
        match is_hex.then(|| dense.packed_bytes(ctx)).flatten() {
            Some(bytes) => self.hex_string(&[&bytes]),
            None => self.element_lists(dense),
        }
    }

    /// MLIR 22 packs eight `i1` into a byte, and later versions give each its own. The project of an
    /// imported dialect may follow either, and both read a list alike.
    fn would_be_misread_as_hex(&self, dense: DenseElementsAttr) -> bool {
        let ctx = self.context;
        ElementLayout::of(ctx, dense.element_type(ctx)).is_some_and(ElementLayout::is_packed)
            && ctx.dialects().iter().any(|dialect| dialect.is_open)
    }

    /// Writes the one element of a splat, or else all in nested lists.
    fn element_lists(&mut self, dense: DenseElementsAttr) {
        let ctx = self.context;
        let shape = if dense.is_splat(ctx) { &[] } else { dense.ty(ctx).shape(ctx) };
        match dense.bytes(ctx).zip(ElementLayout::of(ctx, dense.element_type(ctx))) {
            Some((bytes, layout)) => {
                self.nested_lists(shape, bytes.chunks(layout.size()), |printer, bytes| {
                    printer.element(layout, bytes)
                })
            }
            None => self.nested_lists(
                shape,
                DenseStringElementsAttr(*dense).strings(ctx).iter().copied(),
                Self::attr_without_type,
            ),
        }
    }

    fn nested_lists<T>(
        &mut self,
        shape: &[i64],
        elements: impl Iterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        // The number of lists that start at a position, which is that of the lists that end before it.
        let boundaries = |position: i64| {
            let spans = shape.iter().rev().scan(1, |span, size| {
                *span *= size;
                Some(*span)
            });
            spans.take_while(|span| position % span == 0).count()
        };
        self.comma_separated((0..).zip(elements), |printer, (position, element)| {
            printer.output.text.extend(std::iter::repeat_n('[', boundaries(position)));
            print(printer, element);
            printer.output.text.extend(std::iter::repeat_n(']', boundaries(position + 1)));
        });
    }

    fn element(&mut self, layout: ElementLayout, bytes: &[u8]) {
        let (open, close) = if layout.is_complex { ("(", ")") } else { ("", "") };
        self.write(open);
        self.separated(",", bytes.chunks(layout.scalar_size()), |printer, bytes| {
            match layout.float {
                Some(kind) => printer.float(FloatValue::from_le_bytes(kind, bytes)),
                None if layout.width == 1 => printer.bool(bytes[0] & 1 == 1),
                None => printer.wide_integer(
                    &IntValue::from_le_bytes(layout.width, bytes),
                    layout.scalar.is_unsigned_integer(printer.context),
                ),
            }
        });
        self.write(close);
    }
}
