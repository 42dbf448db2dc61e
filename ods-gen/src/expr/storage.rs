//! Chooses the Rust value of an attribute or property, and the kind of `Attr` that holds it.
//!
//! The choice rests on `storageType`, `returnType` and `valueType`, which the prelude and MLIR's
//! own files fill in alike.

use super::conversion::{layers, own_conversion};
use super::names::Class;
use super::parameter::{default_text, has_own_new};
use super::term::Sort;
use super::{AttrValue, RustType, Storage, Translator, cpp, cpp_class, enum_width, has_checks};
use crate::diagnostic::Diagnostics;
use crate::rust::{Expr, Path};
use crate::tablegen::Record;

impl<'r> Translator<'r> {
    /// The Rust value of an `Attr` or `Property` record.
    pub fn attribute(&mut self, record: Record<'r>, diagnostics: &mut Diagnostics) -> AttrValue {
        if let Some(known) = self.attributes.get(&record) {
            return known.clone();
        }
        let base = layers(record).last().unwrap_or(record);
        let mut value = if record.is_a("Property") {
            self.property(base)
        } else {
            self.stored_attribute(base, diagnostics)
        };
        // An enum and a wrapper are read as their definitions say.
        let is_declared = matches!(
            value.storage,
            Storage::IntEnum { .. } | Storage::Wrapper { .. } | Storage::Unit
        ) && !record.is_a("Property");
        if let Some(code) = own_conversion(record).filter(|_| !is_declared) {
            value = self.converted_by_hooks(record, code, value);
        }
        value.optional = record.bool("isOptional") == Some(true);
        let default = record.filled("defaultValue");
        if let Some(text) = default.filter(|_| value.storage != Storage::Unit) {
            value.default = self.evaluate(record, diagnostics, |evaluator| {
                evaluator.attr_default(text, record, &value)
            });
            value.optional |= value.default.is_none();
        }
        self.attributes.insert(record, value.clone());
        value
    }

    fn stored_attribute(&mut self, record: Record<'r>, diagnostics: &mut Diagnostics) -> AttrValue {
        let buildable = record.record("valueType").and_then(|ty| self.buildable(ty, diagnostics));
        let value_type = buildable.filter(|ty| !ty.is_fallible()).map(|ty| ty.code);
        let class = record
            .string("storageType")
            .and_then(cpp::type_name)
            .and_then(|path| self.names.class(&path));
        let plain = match &class {
            _ if record.is_a("EnumAttrInfo") => {
                value_type.as_ref().and_then(|_| self.int_enum(record, None))
            }
            Some((_, Class::Builtin(builtin))) => {
                self.builtin(builtin.name, record, value_type.is_some(), diagnostics)
            }
            Some((_, Class::Def(def))) => self.wrapper(*def, record.string("returnType")),
            _ => None,
        };
        let itself = || {
            let ty = class.map(|(family, class)| self.names.class_type(family, &class));
            let is_attr =
                |ty: &RustType| matches!(ty, RustType::AttrDef(_) | RustType::AttrView(_));
            AttrValue::new(ty.filter(is_attr).unwrap_or(RustType::Attr), Storage::Itself)
        };
        AttrValue { value_type, ..plain.unwrap_or_else(itself) }
    }

    /// The plain value of an attribute of the builtin class `name`, if it has one.
    fn builtin(
        &mut self,
        name: &str,
        record: Record<'r>,
        is_typed: bool,
        diagnostics: &mut Diagnostics,
    ) -> Option<AttrValue> {
        let returned = record.string("returnType").and_then(|ty| self.cpp_type(ty));
        let (ty, storage) = match name {
            _ if matches!(returned, Some(RustType::AttrView(_)))
                && name != "ArrayAttr"
                && record.record("valueType").is_none() =>
            {
                return None;
            }
            "UnitAttr" => (RustType::Bool, Storage::Unit),
            "BoolAttr" => (RustType::Bool, Storage::Bool),
            "IntegerAttr" if is_typed => {
                (integer_of(record.record("valueType")?)?, Storage::Integer)
            }
            "FloatAttr" if is_typed => match record.record("valueType")?.int("bitwidth")? {
                32 => (RustType::F32, Storage::Float),
                64 => (RustType::F64, Storage::Float),
                _ => return None,
            },
            "StringAttr" if record.name() == "SymbolNameAttr" => {
                (RustType::String, Storage::SymbolName)
            }
            "StringAttr" => (RustType::String, Storage::String),
            "FlatSymbolRefAttr" => (RustType::String, Storage::Symbol),
            "TypeAttr" => {
                let is_view =
                    |ty: &RustType| matches!(ty, RustType::TypeView(_) | RustType::TypeDef(_));
                (
                    returned
                        .filter(is_view)
                        .filter(|ty| !self.is_open(ty))
                        .unwrap_or(RustType::Type),
                    Storage::Type,
                )
            }
            "AffineMapAttr" => (self.cpp_type("AffineMap")?, Storage::AffineMap),
            "ArrayAttr" => {
                let element = self.attribute(record.record("elementAttr")?, diagnostics);
                return (element.storage != Storage::Unit).then(|| array_of(element));
            }
            _ => {
                return dense_array(&returned?)
                    .filter(|dense| dense.storage == Storage::DenseArray(Path::runtime(name)));
            }
        };
        Some(AttrValue::new(ty, storage))
    }

    /// Whether an imported type may belong to the class of this view and yet fail the cast to it.
    fn is_open(&self, view: &RustType) -> bool {
        self.names.import
            && matches!(self.names.sort_of(view), Sort::Entity(_, Class::Builtin(class)) if class.is_open())
    }

    fn int_enum(&self, enumeration: Record<'r>, mnemonic: Option<&str>) -> Option<AttrValue> {
        let item = self.names.item(enumeration)?;
        let storage =
            Storage::IntEnum { enumeration: item.clone(), mnemonic: mnemonic.map(str::to_owned) };
        let value_type = Some(integer_type(enum_width(enumeration)));
        Some(AttrValue { value_type, ..AttrValue::new(RustType::Enum(item), storage) })
    }

    /// The one parameter of `def` as the value, if that is what C++'s accessor returns.
    fn wrapper(&self, def: Record<'r>, returned: Option<&str>) -> Option<AttrValue> {
        let parameters: Vec<_> = def.dag("parameters")?.args().collect();
        let [parameter] = parameters[..] else {
            return None;
        };
        let ty = self
            .names
            .declared_type(parameter)
            .filter(|ty| Some(ty) == returned.and_then(|name| self.cpp_type(name)).as_ref())?;
        if has_checks(def)
            || has_own_new(def)
            || self.names.keeps_text(def)
            || (default_text(parameter).is_some() && !matches!(ty, RustType::List(_)))
        {
            return None;
        }
        let getter = self.names.items.getter(def, parameter.name()?);
        Some(AttrValue::new(ty, Storage::Wrapper { def: self.names.item(def)?, getter }))
    }

    fn property(&self, record: Record<'r>) -> AttrValue {
        let ty = record.string("storageType").and_then(|ty| self.cpp_type(ty));
        let known = match record.record("enum") {
            Some(enumeration) => match record
                .record("attrForm")
                .filter(|_| record.bool("storeInCustomAttribute") == Some(true))
            {
                Some(def) => self.wrapper(def, enumeration.string("cppType")),
                None => self.int_enum(enumeration, record.string("mnemonic")),
            },
            None if record.is_a("_cls_UnitProp") => {
                Some(AttrValue::new(RustType::Bool, Storage::UnitProp))
            }
            None if record.is_a("IntArrayProp") => ty.and_then(|ty| dense_array(&ty)),
            None => ty.and_then(|ty| self.held_as_attr(ty)),
        };
        let mut value = known.unwrap_or_else(|| AttrValue::new(RustType::Attr, Storage::Itself));
        if let Storage::Optional { bare, .. } = &mut value.storage {
            *bare = record
                .bool("bareValue")
                .unwrap_or_else(|| !record.string("parser").unwrap_or("").contains("some"));
        }
        value.hand_written_syntax =
            has_own_syntax(record) || (value.ty == RustType::Attr && self.names.import);
        value
    }

    /// How generic text holds a property of type `ty`.
    fn held_as_attr(&self, ty: RustType) -> Option<AttrValue> {
        let (storage, value_type) = match &ty {
            RustType::Bool => (Storage::Bool, None),
            RustType::Int { bits, .. } => (Storage::Integer, Some(integer_type(i64::from(*bits)))),
            RustType::F32 => (Storage::Float, Some(Expr::path("Type::F32"))),
            RustType::F64 => (Storage::Float, Some(Expr::path("Type::F64"))),
            RustType::String => (Storage::String, None),
            RustType::Type | RustType::TypeView(_) | RustType::TypeDef(_) => (Storage::Type, None),
            RustType::Attr | RustType::AttrView(_) | RustType::AttrDef(_) => {
                (Storage::Itself, None)
            }
            RustType::Enum(item) => return self.int_enum(self.names.record_of(item)?, None),
            RustType::List(element) => return self.held_as_attr((**element).clone()).map(array_of),
            RustType::Option(inner) => {
                let inner = Box::new(self.held_as_attr((**inner).clone())?);
                (Storage::Optional { bare: !matches!(inner.ty, RustType::Option(_)), inner }, None)
            }
            RustType::Other { .. } | RustType::Text => return None,
        };
        Some(AttrValue { value_type, ..AttrValue::new(ty, storage) })
    }
}

/// Whether a property has a parser that its class does not imply. MLIR's own classes all have
/// C++ for one, which the prelude's leave empty.
fn has_own_syntax(property: Record<'_>) -> bool {
    let (parser, printer) =
        (property.string("parser").unwrap_or(""), property.string("printer").unwrap_or(""));
    if property.field("hashProperty").is_some_and(|field| field.span().in_prelude()) {
        return !parser.is_empty()
            || !printer.is_empty()
            || property.filled("optionalParser").is_some();
    }
    let standard =
        ["IntProp", "_cls_StringProp", "_cls_UnitProp", "ArrayProp", "OptionalProp", "EnumProp"];
    !parser.contains("FieldParser<") && !standard.into_iter().any(|class| property.is_a(class))
}

/// The Rust type of the values of the integer type that a constraint allows.
fn integer_of(ty: Record<'_>) -> Option<RustType> {
    match ty.int("bitwidth") {
        Some(1) => Some(RustType::Bool),
        Some(bits @ 2..=64) => Some(RustType::integer(!ty.is_a("UI"), bits)),
        Some(_) => None,
        None => cpp_class(ty)?.ends_with("IndexType").then(|| RustType::integer(true, 64)),
    }
}

fn integer_type(bits: i64) -> Expr {
    match bits {
        1 | 8 | 16 | 32 | 64 => Expr::path(Path::from("Type").join(&format!("I{bits}"))),
        _ => Expr::call("Type::integer", &[&Expr::variable("ctx"), &Expr::int(bits)]),
    }
}

fn array_of(element: AttrValue) -> AttrValue {
    AttrValue::new(RustType::List(Box::new(element.ty.clone())), Storage::Array(Box::new(element)))
}

/// The dense array that holds the list `ty`.
fn dense_array(ty: &RustType) -> Option<AttrValue> {
    let RustType::List(element) = ty else {
        return None;
    };
    let (name, element) = match **element {
        RustType::Bool => ("Bool".to_owned(), RustType::Bool),
        RustType::Int { bits, .. } => (format!("I{bits}"), RustType::Int { signed: true, bits }),
        RustType::F32 => ("F32".to_owned(), RustType::F32),
        RustType::F64 => ("F64".to_owned(), RustType::F64),
        _ => return None,
    };
    let view = Path::runtime(&format!("Dense{name}ArrayAttr"));
    Some(AttrValue::new(RustType::List(Box::new(element)), Storage::DenseArray(view)))
}
