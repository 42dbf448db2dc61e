//! Writes values and records as TableGen, for `!repr`, messages and the JSON dump.

use std::fmt::{self, Display, Formatter};

use super::store::{Data, RecordId, Store, Val};

/// A value that displays as TableGen writes it.
pub(super) struct Printed<'s>(pub &'s Store, pub Data);

impl Printed<'_> {
    fn separated<'v>(&self, f: &mut Formatter, vals: impl Iterator<Item = &'v Val>) -> fmt::Result {
        for (index, val) in vals.enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            Printed(self.0, val.data).fmt(f)?;
        }
        Ok(())
    }

    fn dag(&self, f: &mut Formatter, parts: &[Val]) -> fmt::Result {
        for (index, pair) in parts.chunks_exact(2).enumerate() {
            f.write_str(["(", " ", ", "][index.min(2)])?;
            Printed(self.0, pair[0].data).fmt(f)?;
            if let Data::String(name) = pair[1].data {
                write!(f, ":${}", self.0.str(name))?;
            }
        }
        f.write_str(")")
    }
}

impl Display for Printed<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let store = self.0;
        match self.1 {
            Data::Unset => f.write_str("?"),
            Data::Int(int) => int.fmt(f),
            Data::Bits(bits) => {
                f.write_str("{ ")?;
                self.separated(f, store.elements(bits).iter().rev())?;
                f.write_str(" }")
            }
            Data::FieldBit(field, index) => write!(f, "{}{{{index}}}", store.name(field)),
            Data::String(id) if store.text(id).is_code => write!(f, "[{{{}}}]", store.str(id)),
            Data::String(id) => write!(f, "\"{}\"", store.str(id)),
            Data::List(list) => {
                f.write_str("[")?;
                self.separated(f, store.elements(list).iter())?;
                f.write_str("]")
            }
            Data::Dag(dag) => self.dag(f, store.elements(dag)),
            Data::Record(id) => f.write_str(store.record_name(id)),
        }
    }
}

/// A record that displays with its classes and fields.
pub(super) struct PrintedRecord<'s>(pub &'s Store, pub RecordId);

impl Display for PrintedRecord<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self(store, id) = *self;
        let shape = store.record_shape(id);
        write!(f, "{} {{", store.record_name(id))?;
        for (index, &class) in shape.classes.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "\t// " } else { " " }, store.name(class))?;
        }
        let fields = shape.fields.iter().zip(store.field_values(id));
        let (first, rest): (Vec<_>, Vec<_>) =
            fields.partition(|((_, field), _)| field.may_be_unknown);
        for ((&name, field), val) in [first, rest].concat() {
            let keyword = if field.may_be_unknown { "field " } else { "" };
            let ty = match val.data {
                Data::String(text) if store.text(text).is_code => "code".to_owned(),
                _ => store.type_name(field.ty),
            };
            write!(f, "\n  {keyword}{ty} {} = {};", store.name(name), Printed(store, val.data))?;
        }
        f.write_str("\n}\n")
    }
}
