//! Chooses the syntax of an attribute, a property or a parameter from what it holds.

use std::sync::Arc;

use super::readback::{Questions, Skipping, Topic};
use crate::expr::{AttrValue, Item, RustType, Storage};
use crate::model::syntax::{EnumStyle, Label, Literal, Shape, Syntax};
use crate::model::{AttrKind, DefRef, Enum, EnumCase, EnumKind};
use crate::rust::{Node, Path};

/// One variable of a format.
pub(super) struct Variable<'a> {
    pub label: &'a Label,
    pub questions: &'a mut Questions,
    /// Whether it stands in `qualified(..)`.
    pub is_qualified: bool,
    /// The type or attribute that it holds, at whatever depth.
    pub def: Option<&'a Arc<DefRef>>,
    /// The enum that it holds, at whatever depth.
    pub enumeration: Option<&'a Arc<Enum>>,
}

impl Variable<'_> {
    /// The syntax of a type.
    pub fn ty(&self) -> Syntax {
        match self.def {
            Some(def) if !self.is_qualified && def.has_body() => Syntax::Stripped(def.clone()),
            def => Syntax::Type(def.cloned()),
        }
    }

    /// The syntax of an attribute of an op, which may be printed only when it `is_set`.
    pub fn attribute(&mut self, kind: &AttrKind, is_set: bool) -> Syntax {
        let value = &kind.value;
        match (&value.storage, self.enumeration, &value.value_type) {
            (Storage::IntEnum { .. }, Some(enumeration), _) => {
                let names_default = |case: &&EnumCase| {
                    let is_case = |node: &Node| matches!(node, Node::Path(path, _) if path.name() == case.rust_name);
                    value.default.as_ref().is_some_and(|default| default.contains(is_case))
                };
                let style =
                    match enumeration.cases.iter().filter(names_default).collect::<Vec<_>>()[..] {
                        _ if enumeration.is_bits() => EnumStyle::SingleFlag,
                        [default] if is_set => EnumStyle::WordBut(default.value),
                        _ => EnumStyle::Word,
                    };
                stored(value, Syntax::Enum(enumeration.clone(), style))
            }
            (Storage::SymbolName, ..) => Syntax::SymbolName,
            (.., Some(ty)) if value.ty == RustType::Bool && value.storage != Storage::Unit => {
                Syntax::AttrOfType(Shape::Bool, ty.clone())
            }
            (.., Some(ty)) => Syntax::AttrOfType(shape_of(kind), ty.clone()),
            _ => {
                let shape = shape_of(kind);
                self.attr(&kind.storage_type, shape)
            }
        }
    }

    /// The syntax of `enum(..)`: the case alone, whatever the attribute's own syntax is.
    pub fn bare_enum(&mut self, kind: &AttrKind) -> Syntax {
        let enumeration = kind.plain_enum().expect("the directive's argument has been checked");
        stored(&kind.value, self.case(enumeration, true))
    }

    /// The syntax of an attribute of the class `class`, whose type is not known beforehand.
    fn attr(&mut self, class: &str, shape: Shape) -> Syntax {
        if let Some(syntax) = stripped(class, &shape).filter(|_| !self.is_qualified) {
            return syntax;
        }
        match shape {
            Shape::Integer | Shape::Float | Shape::Elements => Syntax::Attr(shape, None),
            _ => Syntax::Attr(
                shape,
                Some(self.questions.ask(self.label, Topic::Suffix, Skipping::Printed)),
            ),
        }
    }

    /// The syntax of a property, as the attribute that stores it.
    pub fn property(&mut self, value: &AttrValue) -> Syntax {
        match &value.storage {
            Storage::UnitProp => Syntax::UnitProp,
            Storage::DenseArray(view) => Syntax::DenseArray(view.clone()),
            Storage::Array(element) => {
                let element = Box::new(self.property(element));
                let list =
                    Syntax::List(self.questions.repeat(self.label, Skipping::Printed), element);
                Syntax::Array(Box::new(enclosed(None, "[", list, "]")))
            }
            Storage::Optional { inner, bare: true } => {
                Syntax::NoneOr(Box::new(self.property(inner)))
            }
            Storage::Optional { inner, .. } => {
                Syntax::NoneOr(Box::new(enclosed(Some("some"), "<", self.property(inner), ">")))
            }
            Storage::IntEnum { mnemonic: Some(mnemonic), .. } => {
                stored(value, enclosed(Some(mnemonic), "<", self.plain(&value.ty, false), ">"))
            }
            Storage::Itself | Storage::Unit => self.attr("Attribute", Shape::Any),
            _ => stored(value, self.plain(&value.ty, false)),
        }
    }

    /// The syntax of a Rust value. `bare_flags` keeps a set of flags out of quotes.
    pub fn plain(&mut self, ty: &RustType, bare_flags: bool) -> Syntax {
        let plain = |shape| Syntax::Plain(shape, ty.owned());
        let view = ty.owned();
        match ty {
            RustType::Bool => plain(Shape::Bool),
            RustType::Int { .. } => plain(Shape::Integer),
            RustType::F32 | RustType::F64 => plain(Shape::Float),
            RustType::String => plain(Shape::String),
            RustType::Other { ty, .. } if ty.is("IntValue") => plain(Shape::Integer),
            RustType::Other { ty, .. } if ty.is("FloatValue") => plain(Shape::Float),
            RustType::Other { .. } => plain(Shape::Unknown),
            RustType::Text => Syntax::Text,
            RustType::Type => Syntax::Type(None),
            RustType::TypeView(_) | RustType::TypeDef(_) => {
                Syntax::TypeView(view, Box::new(self.ty()))
            }
            RustType::Attr => self.attr("Attribute", Shape::Any),
            RustType::AttrView(path) | RustType::AttrDef(Item { path, .. }) => {
                let shape = self
                    .def
                    .map_or_else(|| shape_of_class(path.name()), |def| Shape::Dialect(def.clone()));
                let inner = self.attr(path.name(), shape);
                Syntax::AttrView(view, Box::new(inner))
            }
            RustType::Enum(_) => self
                .enumeration
                .map_or(Syntax::Text, |enumeration| self.case(enumeration, bare_flags)),
            RustType::List(element) => self.list(element, Skipping::Printed),
            RustType::Option(inner) => {
                let choice = self.questions.ask(self.label, Topic::Presence, Skipping::Printed);
                Syntax::Maybe(choice, Box::new(self.plain(inner, bare_flags)))
            }
        }
    }

    /// The syntax of a list, which can be empty as `skipping` says.
    pub fn list(&mut self, element: &RustType, skipping: Skipping) -> Syntax {
        Syntax::List(
            self.questions.repeat(self.label, skipping),
            Box::new(self.plain(element, false)),
        )
    }

    fn case(&mut self, enumeration: &Arc<Enum>, bare_flags: bool) -> Syntax {
        let style = match &enumeration.kind {
            EnumKind::Bits { separator, quoted, .. } if bare_flags || !quoted => {
                let more = self.questions.ask(self.label, Topic::Continuation, Skipping::Printed);
                EnumStyle::Flags(if separator.contains('|') { "|" } else { "," }, more)
            }
            _ => EnumStyle::Word,
        };
        Syntax::Enum(enumeration.clone(), style)
    }
}

fn stored(value: &AttrValue, inner: Syntax) -> Syntax {
    Syntax::Stored(Box::new(value.clone()), Box::new(inner))
}

/// `inner` in brackets, after a keyword if there is one.
pub(super) fn enclosed(
    keyword: Option<&str>,
    open: &'static str,
    inner: Syntax,
    close: &'static str,
) -> Syntax {
    let keyword = keyword.map(|word| Literal::Keyword(word.to_owned()));
    let open = keyword.into_iter().chain([Literal::Punctuation(open)]).collect();
    Syntax::Enclosed(open, Box::new(inner), Literal::Punctuation(close))
}

fn last_segment(path: &str) -> &str {
    path.rsplit(':').next().unwrap_or(path).trim()
}

/// The shape of the attributes of a class, by its name in C++.
fn shape_of_class(path: &str) -> Shape {
    match last_segment(path) {
        "Attribute" | "Attr" => Shape::Any,
        "BoolAttr" => Shape::Bool,
        "IntegerAttr" => Shape::Integer,
        "FloatAttr" => Shape::Float,
        "StringAttr" => Shape::String,
        "SymbolRefAttr" | "FlatSymbolRefAttr" => Shape::Symbol,
        "TypeAttr" => Shape::Type,
        "UnitAttr" => Shape::Unit,
        "ArrayAttr" => Shape::Array,
        "DictionaryAttr" => Shape::Dictionary,
        "LocationAttr" => Shape::Location,
        "AffineMapAttr" => Shape::Angled(&["affine_map"]),
        "IntegerSetAttr" => Shape::Angled(&["affine_set"]),
        "StridedLayoutAttr" => Shape::Angled(&["strided"]),
        "DenseArrayAttr" | "DenseBoolArrayAttr" | "DenseI8ArrayAttr" | "DenseI16ArrayAttr"
        | "DenseI32ArrayAttr" | "DenseI64ArrayAttr" | "DenseF32ArrayAttr" | "DenseF64ArrayAttr" => {
            Shape::Angled(&["array"])
        }
        class if class.starts_with("Dense") && class.ends_with("ElementsAttr") => Shape::Elements,
        _ => Shape::Interface,
    }
}

fn shape_of(kind: &AttrKind) -> Shape {
    match (&kind.def, &kind.alternatives[..]) {
        (Some(def), _) => Shape::Dialect(def.clone()),
        (None, []) => shape_of_class(&kind.storage_type),
        (None, alternatives) => {
            Shape::OneOf(alternatives.iter().map(|class| shape_of_class(class)).collect())
        }
    }
}

/// The syntax that leaves out the name of an attribute's class, if it has one.
fn stripped(class: &str, shape: &Shape) -> Option<Syntax> {
    let class = last_segment(class);
    match shape {
        Shape::Dialect(def) if def.has_body() => Some(Syntax::Stripped(def.clone())),
        Shape::Angled(["array"]) if class != "DenseArrayAttr" => {
            Some(Syntax::DenseArray(Path::runtime(class)))
        }
        _ => None,
    }
}

/// The short form that an attribute may have after `name =` in a `prop-dict` without braces.
pub(super) fn short_form(kind: &AttrKind) -> Option<Syntax> {
    match &kind.value.value_type {
        Some(ty) => Some(Syntax::AttrOfType(shape_of(kind), ty.clone())),
        None => stripped(&kind.storage_type, &shape_of(kind)),
    }
}
