//! Writes attributes.

use super::Printer;
use super::memo::{Form, Hole};
use crate::affine::{AffineMap, IntegerSet};
use crate::{
    Attr, AttrKind, DenseArrayAttr, DenseElementsAttr, NamedAttr, SparseElementsAttr, Type,
};

impl Printer<'_> {
    /// Prints an attribute with its type, or its alias.
    #[inline]
    pub fn attr(&mut self, attr: impl Into<Attr>) {
        self.print(attr.into().into(), Form::Full);
    }

    /// Prints an attribute without the `: type` after it.
    pub fn attr_without_type(&mut self, attr: impl Into<Attr>) {
        self.print(attr.into().into(), Form::WithoutType);
    }

    /// Prints a dialect's attribute without `#dialect.name`, unless it has an alias or nothing would be
    /// left. Any other attribute is printed in full.
    pub fn stripped_attr(&mut self, attr: impl Into<Attr>) {
        let attr = attr.into();
        self.print(
            attr.into(),
            if attr.info(self.context).is_some() { Form::Stripped } else { Form::Full },
        );
    }

    /// Prints `name = value`, or only the name if the value is `unit`.
    pub fn named_attr(&mut self, name: &str, value: Attr) {
        self.keyword_or_string(name);
        if value != Attr::UNIT {
            self.write(" = ");
            self.attr(value);
        }
    }

    pub(super) fn spell_attr(&mut self, attr: Attr, form: Form) {
        let ctx = self.context;
        match attr.kind(ctx) {
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(elements) => {
                self.delimited("[", "]", &elements[..], |printer, &element| {
                    printer.print(element.into(), Form::WithoutDefaultType)
                });
            }
            AttrKind::Dictionary(entries) => {
                self.delimited("{", "}", &entries[..], |printer, &NamedAttr { name, value }| {
                    printer.named_attr(name.as_str(ctx), value)
                });
            }
            AttrKind::Distinct { referenced, .. } => self.distinct(attr, *referenced),
            AttrKind::Location(location) if form == Form::Stripped => self.spell_location(location),
            AttrKind::Location(location) => {
                self.delimited("loc(", ")", [location], Self::spell_location)
            }
            AttrKind::Dialect(parameters) => {
                let info = parameters.info();
                let body = |printer: &mut Self| (info.print)(attr, printer);
                if self.try_stripped(form, parameters.get(), body) {
                    return;
                }
                self.qualified("#", info.dialect, info.mnemonic, body);
            }
            _ => self.spell_flat_attr(attr),
        }
        if let Some(ty) = self.written_type(attr, form) {
            self.write(" : ");
            self.ty(ty);
        }
    }

    /// Writes an attribute that holds no other. This keeps the frames of the recursion small.
    fn spell_flat_attr(&mut self, attr: Attr) {
        let ctx = self.context;
        match attr.kind(ctx) {
            _ if self.is_elided(attr) => self.write("dense_resource<__elided__>"),
            AttrKind::Unit => self.write("unit"),
            AttrKind::Integer { ty: Type::I1, value } => self.bool(!value.is_zero()),
            AttrKind::Integer { ty, value } => {
                self.wide_integer(value, ty.is_unsigned_integer(ctx))
            }
            AttrKind::Float(value) => self.float(*value),
            AttrKind::String { bytes, .. } => self.bytes(bytes),
            AttrKind::SymbolRef(path) => self
                .separated("::", &path[..], |printer, name| printer.symbol_name(name.as_str(ctx))),
            AttrKind::DenseArray(_) => self.dense_array(DenseArrayAttr(attr)),
            AttrKind::DenseElements { .. } | AttrKind::DenseStrings { .. } => {
                self.delimited("dense<", ">", [DenseElementsAttr(attr)], Self::dense_elements)
            }
            AttrKind::DenseResource { resource, .. } => self.delimited(
                "dense_resource<",
                ">",
                [Hole::Resource(*resource)],
                Self::leave_hole,
            ),
            AttrKind::SparseElements { .. } => {
                self.delimited("sparse<", ">", [SparseElementsAttr(attr)], Self::sparse_elements)
            }
            AttrKind::AffineMap { .. } => {
                self.delimited("affine_map<", ">", [AffineMap(attr)], Self::affine_map)
            }
            AttrKind::IntegerSet { .. } => {
                self.delimited("affine_set<", ">", [IntegerSet(attr)], Self::integer_set)
            }
            AttrKind::StridedLayout { offset, strides } => self.strided_layout(*offset, strides),
            AttrKind::Opaque { dialect, data, .. } => {
                self.qualified("#", dialect.as_str(ctx), data, |_| {})
            }
            AttrKind::Type(_)
            | AttrKind::Array(_)
            | AttrKind::Dictionary(_)
            | AttrKind::Distinct { .. }
            | AttrKind::Location(_)
            | AttrKind::Dialect(_) => {
                unreachable!("`spell_attr` writes the attributes that hold others")
            }
        }
    }

    /// The type to write after an attribute.
    fn written_type(&self, attr: Attr, form: Form) -> Option<Type> {
        let ty =
            attr.ty(self.context).filter(|&ty| ty != Type::NONE && form != Form::WithoutType)?;
        let may_elide = form == Form::WithoutDefaultType;
        let is_implied = match (attr.kind(self.context), ty) {
            (AttrKind::Integer { .. }, Type::I1) => true,
            (AttrKind::Integer { .. }, Type::I64) => may_elide,
            // Without its type, a float in hexadecimal would read as an integer.
            (AttrKind::Float(value), Type::F64) => {
                may_elide && !value.to_string().starts_with("0x")
            }
            _ => false,
        };
        (!is_implied).then_some(ty)
    }

    fn distinct(&mut self, attr: Attr, referenced: Attr) {
        self.delimited("distinct[", "]", [Hole::Distinct(attr)], Self::leave_hole);
        self.delimited(
            "<",
            ">",
            Some(referenced).filter(|&referenced| referenced != Attr::UNIT),
            Self::attr,
        );
    }

    fn strided_layout(&mut self, offset: i64, strides: &[i64]) {
        self.delimited("strided<[", "]", strides.iter().copied(), Self::size);
        if offset != 0 {
            self.write(", offset: ");
            self.size(offset);
        }
        self.write(">");
    }
}
