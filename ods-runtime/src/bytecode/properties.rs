//! The encoding of an op's properties, which follows from its definition as it does in C++.
//!
//! The inherent attributes come first, by name. Native properties follow as they are declared, and
//! then the sizes of the operand and result groups; before version 6 those count as attributes.

use super::format::since;
use super::numbers::{Varints, narrow};
use super::{Reader, Writer};
use crate::{
    Attr, Context, DenseArrayAttr, DenseI32ArrayAttr, Error, GroupSizes, IntValue, IntegerAttr, Ir,
    Op, OpInfo, OpState, Presence, Result, StringAttr, Type, ensure,
};

/// How bytecode holds the contents of a slot.
#[derive(Clone, Copy)]
pub enum SlotEncoding {
    /// As an attribute among the op's properties.
    Attribute,
    /// In the op's attribute dictionary, as in a dialect without `usePropertiesForAttributes`.
    InDictionary,
    /// As a native property.
    Property(PropertyEncoding),
    /// As only the dialect's [`DialectEncoding`](super::DialectEncoding) knows.
    Own,
}

/// How bytecode holds a native property, and which attribute stands for it in a slot.
#[derive(Clone, Copy)]
pub enum PropertyEncoding {
    /// The attribute itself.
    Attribute,
    /// A byte, for `unit` or `false`.
    Unit,
    /// A byte, for `true` or `false`.
    Bool,
    /// A number, for a signless integer of this width.
    Integer(u32),
    /// A string.
    String,
    /// The number of an enum's case, for a dialect's attribute.
    Case {
        /// The attribute for a number, if that is a case.
        attr: fn(u64, &Context) -> Option<Attr>,
        /// The number of an attribute, if it is of the right kind.
        number: fn(Attr, &Context) -> Option<u64>,
    },
    /// A count and the elements, for an array.
    Array(&'static Self),
    /// A count and the elements, for a dense array of integers of this width.
    DenseArray(u32),
    /// A byte and perhaps the value, for an array of at most one element.
    Optional(&'static Self),
}

/// The [`PropertyEncoding::Case`] of an enum, the attribute that holds it, and that one's getter.
#[macro_export]
#[doc(hidden)]
macro_rules! case_encoding {
    ($cases:ty, $attr:ty, $getter:ident) => {
        $crate::bytecode::PropertyEncoding::Case {
            attr: |number, ctx| {
                let case = <$cases>::from_value(::core::convert::TryFrom::try_from(number).ok()?)?;
                ::core::option::Option::Some(<$attr>::new(ctx, case).into())
            },
            number: |attr, ctx| {
                attr.cast::<$attr>(ctx).map(|attr| attr.$getter(ctx).value() as u64)
            },
        }
    };
}

/// What comes next in the properties of an op.
#[derive(Clone, Copy)]
enum Field {
    Required,
    Optional,
    Native(PropertyEncoding),
    /// The sizes of so many groups.
    Sizes(usize),
}

/// The properties of one kind of op, in one version of the format.
#[derive(Default)]
pub(super) struct Layout {
    /// Each with its slot, in the order of the file.
    fields: Vec<(usize, Field)>,
    /// The slots that go in the attribute dictionary.
    pub in_dictionary: Vec<usize>,
    /// Whether the dialect's hooks take the place of `fields`.
    pub is_own: bool,
}

impl Layout {
    pub fn new(info: &OpInfo, version: u64) -> Self {
        let groups_of = |slot| {
            let sized = [(info.operand_sizes, info.operands), (info.result_sizes, info.results)];
            (1..).zip(sized).find(|(_, (sizes, _))| *sizes == GroupSizes::Listed(slot))
        };
        let (mut layout, mut ranked) = (Self::default(), Vec::new());
        for (slot, declared) in info.attributes.iter().enumerate() {
            let by_name = (0, declared.name, 0);
            match (declared.encoding, groups_of(slot), declared.presence) {
                _ if version < since::PROPERTIES => layout.in_dictionary.push(slot),
                (SlotEncoding::InDictionary, ..) => layout.in_dictionary.push(slot),
                (SlotEncoding::Own, ..) => layout.is_own = true,
                (SlotEncoding::Property(native), ..) => {
                    ranked.push(((1, "", slot), slot, Field::Native(native)));
                }
                (_, Some((rank, (_, groups))), _) if version >= since::PACKED_SEGMENT_SIZES => {
                    ranked.push(((2, "", rank), slot, Field::Sizes(groups.len())));
                }
                (.., Presence::Required) => ranked.push((by_name, slot, Field::Required)),
                _ => ranked.push((by_name, slot, Field::Optional)),
            }
        }
        ranked.sort_by_key(|&(rank, ..)| rank);
        layout.fields = ranked.into_iter().map(|(_, slot, field)| (slot, field)).collect();
        layout
    }

    pub fn has_properties(&self) -> bool {
        self.is_own || !self.fields.is_empty()
    }
}

/// Sizes are listed in full unless most are zero; then each other one is packed with its index,
/// which has at most this many bits.
const MOST_INDEX_BITS: u32 = 8;

impl Writer<'_> {
    pub(super) fn properties(&mut self, op: Op, ir: &Ir, layout: &Layout) -> Result {
        for &(slot, field) in &layout.fields {
            let value = op.property(ir, slot);
            let written = match field {
                Field::Required => value.map(|attr| self.attr(attr)),
                Field::Optional => {
                    self.optional_attr(value);
                    Some(())
                }
                Field::Native(native) => self.native(native, op.property_or_default(ir, slot)),
                Field::Sizes(_) => op.sizes_in(ir, slot).map(|sizes| self.sizes(sizes)),
            };
            let name = op.info(ir).attributes[slot].name;
            ensure!(written.is_some(), "has no value for '{name}' that bytecode can hold");
        }
        Ok(())
    }

    /// Gives none if the value is not of the kind that `encoding` is for.
    fn native(&mut self, encoding: PropertyEncoding, value: Option<Attr>) -> Option<()> {
        let ctx = self.context();
        match encoding {
            PropertyEncoding::Attribute => self.attr(value?),
            PropertyEncoding::Unit => self.bool(matches!(value, Some(Attr::UNIT | Attr::TRUE))),
            PropertyEncoding::Bool => self.bool(value?.as_bool(ctx)?),
            PropertyEncoding::Integer(_) => self.varint(value?.as_int_value(ctx)?.to_u64()?),
            PropertyEncoding::String => self.string(value?.cast::<StringAttr>(ctx)?.bytes(ctx)),
            PropertyEncoding::Case { number, .. } => self.varint(number(value?, ctx)?),
            PropertyEncoding::Array(element) => {
                let elements = value?.as_array(ctx)?;
                self.out.count(elements.len());
                elements.iter().try_for_each(|&attr| self.native(*element, Some(attr)))?;
            }
            PropertyEncoding::DenseArray(width) => {
                let bytes = value?.cast::<DenseArrayAttr>(ctx)?.bytes(ctx);
                self.list(bytes.chunks(width.div_ceil(8) as usize), |writer, bytes| match width {
                    1 => writer.bool(bytes[0] != 0),
                    _ => writer.varint(IntValue::from_le_bytes(64, bytes).low_bits() as u64),
                });
            }
            PropertyEncoding::Optional(inner) => {
                let present = value.map_or(Some(&[][..]), |attr| attr.as_array(ctx))?.first();
                self.bool(present.is_some());
                present.map_or(Some(()), |&attr| self.native(*inner, Some(attr)))?;
            }
        }
        Some(())
    }

    fn sizes(&mut self, sizes: &[i32]) {
        let filled = || (0..).zip(sizes).filter(|&(_, &size)| size != 0);
        let index_bits = filled().last().map_or(0, |(last, _): (u64, _)| 64 - last.leading_zeros());
        let count = filled().count();
        // C++ packs the two in 32 bits.
        let fits = |(_, &size): (u64, &i32)| i64::from(size) << index_bits <= i32::MAX.into();
        if count > sizes.len() / 2 || index_bits > MOST_INDEX_BITS || !filled().all(fits) {
            self.out.flagged(sizes.len(), false);
            return sizes.iter().for_each(|&size| self.varint(size as u64));
        }
        self.out.flagged(count, true);
        if count > 0 {
            self.varint(index_bits.into());
            filled().for_each(|(index, &size)| self.varint((size as u64) << index_bits | index));
        }
    }
}

impl Reader<'_> {
    pub(super) fn properties(&mut self, state: &mut OpState, layout: &Layout) -> Result {
        for &(slot, field) in &layout.fields {
            state.properties[slot] = match field {
                Field::Required => Some(self.attr()?),
                Field::Optional => self.optional_attr()?,
                Field::Native(native) => Some(self.native(native)?),
                Field::Sizes(groups) => Some(self.sizes(groups)?),
            };
        }
        Ok(())
    }

    fn native(&mut self, encoding: PropertyEncoding) -> Result<Attr> {
        let ctx = self.context();
        Ok(match encoding {
            PropertyEncoding::Attribute => self.attr()?,
            PropertyEncoding::Unit => [Attr::FALSE, Attr::UNIT][usize::from(self.bool()?)],
            PropertyEncoding::Bool => Attr::bool(self.bool()?),
            PropertyEncoding::Integer(width) => {
                let value = IntValue::from_u64(width, self.varint()?);
                *IntegerAttr::from_value(ctx, Type::integer(ctx, width), value)
            }
            PropertyEncoding::String => self.string_attr()?,
            PropertyEncoding::Case { attr, .. } => {
                let number = self.varint()?;
                let no_case = || Error::new(format!("{number} is no case of the property's enum"));
                attr(number, ctx).ok_or_else(no_case)?
            }
            PropertyEncoding::Array(element) => {
                Attr::array(ctx, &self.list(|reader| reader.native(*element))?)
            }
            PropertyEncoding::DenseArray(width) => {
                let numbers = self.list(|reader| match width {
                    1 => reader.bool().map(u64::from),
                    _ => reader.varint(),
                })?;
                let low = |number: &u64| {
                    number.to_le_bytes().into_iter().take(width.div_ceil(8) as usize)
                };
                let bytes: Vec<u8> = numbers.iter().flat_map(low).collect();
                *DenseArrayAttr::from_bytes(ctx, Type::integer(ctx, width), &bytes)
            }
            PropertyEncoding::Optional(inner) => {
                Attr::array(ctx, self.bool()?.then(|| self.native(*inner)).transpose()?.as_slice())
            }
        })
    }

    fn sizes(&mut self, groups: usize) -> Result<Attr> {
        let mut sizes = crate::SmallVec::<[i32; 8]>::from_elem(0, groups);
        let (count, is_packed) = self.flagged()?;
        let index_bits = if is_packed && count > 0 { self.varint()? } else { 0 };
        ensure!(index_bits <= MOST_INDEX_BITS.into(), "segment sizes have too wide an index");
        for position in 0..count {
            let bits = self.varint()?;
            let index = if is_packed { bits & ((1 << index_bits) - 1) } else { position };
            ensure!(index < groups as u64, "there are more segment sizes than the {groups} groups");
            sizes[index as usize] = narrow(bits >> index_bits, "a segment size")?;
        }
        Ok(*DenseI32ArrayAttr::new(self.context(), &sizes))
    }
}
