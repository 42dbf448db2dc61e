//! What a C++ type is in Rust, and to a snippet.

use std::rc::Rc;

use super::{Builtin, Class, Family, Meaning, Names};
use crate::expr::RustType;
use crate::expr::cpp::Path;
use crate::expr::term::Sort;
use crate::rust::Ty;

/// The C++ templates that hold a list.
pub(in crate::expr) const LISTS: &[&str] =
    &["ArrayRef", "MutableArrayRef", "SmallVector", "SmallVectorImpl", "vector"];

impl<'r> Names<'r> {
    /// The Rust type for a C++ type.
    pub fn rust_type(&self, path: &Path) -> Option<RustType> {
        let entry = self.entry(path);
        if let Some(entry) = entry.filter(|entry| entry.meaning == Meaning::DeclaredType) {
            let ty = Ty::parse(entry.record.string("rustType")?).ok()?;
            return Some(RustType::Other { ty, copy: entry.record.bool("isCopy")? });
        }
        if let Some(enumeration) = self.enumeration(path) {
            return self.item(enumeration).map(RustType::Enum);
        }
        if let Some((family, class)) = self.class(path) {
            return Some(self.class_type(family, &class));
        }
        let argument = || self.rust_type(path.arguments.first()?).map(Box::new);
        let other = |ty: &str, copy| Some(RustType::Other { ty: ty.into(), copy });
        match path.name.as_str() {
            name if LISTS.contains(&name) => argument().map(RustType::List),
            "optional" | "Optional" => argument().map(RustType::Option),
            "TypeRange" => Some(RustType::List(Box::new(RustType::Type))),
            "bool" => Some(RustType::Bool),
            "float" => Some(RustType::F32),
            "double" => Some(RustType::F64),
            "StringRef" | "string" | "StringLiteral" => Some(RustType::String),
            "APInt" | "APSInt" => other("rt::IntValue", false),
            "APFloat" => other("rt::FloatValue", true),
            "AffineMap" => other("rt::affine::AffineMap", true),
            "AffineExpr" => other("rt::affine::AffineExpr", true),
            "IntegerSet" => other("rt::affine::IntegerSet", true),
            "ConstantMatcher" => other("rt::constraints::Matcher", true),
            "Location" => Some(RustType::AttrView("rt::LocationAttr".into())),
            name => integer_type(name)
                .or_else(|| Some(self.class_type(self.family_of_base(name)?, &Class::Any))),
        }
    }

    /// The most precise Rust type that holds the members of a class.
    pub fn class_type(&self, family: Family, class: &Class<'r>) -> RustType {
        let item = if let Class::Def(def) = class { self.item(*def) } else { None };
        match (family, item, self.view(class)) {
            (Family::Type, Some(item), _) => RustType::TypeDef(item),
            (Family::Attr, Some(item), _) => RustType::AttrDef(item),
            (Family::Type, None, view) => view.map_or(RustType::Type, RustType::TypeView),
            (Family::Attr, None, view) => view.map_or(RustType::Attr, RustType::AttrView),
        }
    }

    /// What the values of a C++ type are, to a snippet.
    pub fn sort(&self, path: &Path) -> Option<Sort<'r>> {
        if let Some(enumeration) = self.enumeration(path) {
            return self.item(enumeration).map(|_| Sort::Enum(enumeration));
        }
        if let Some((family, class)) = self.class(path) {
            return Some(Sort::Entity(family, class));
        }
        let argument = || self.sort(path.arguments.first()?).map(Box::new);
        match path.name.as_str() {
            name if LISTS.contains(&name) => argument().map(Sort::List),
            "optional" => argument().map(Sort::Option),
            "nullptr_t" | "void" => Some(Sort::Null),
            "Value" => Some(Sort::Value),
            "ValueRange" => Some(Sort::List(Box::new(Sort::Value))),
            "Operation" => Some(Sort::Op),
            "Region" => Some(Sort::Region),
            "Block" => Some(Sort::Block),
            _ => self.rust_type(path).map(|ty| self.sort_of(&ty)).or_else(|| foreign_sort(path)),
        }
    }

    /// What the values of a Rust type are, to a snippet.
    pub fn sort_of(&self, ty: &RustType) -> Sort<'r> {
        let builtin = |view| Builtin::of_view(view).map_or(Class::Any, Class::Builtin);
        let def = |item| self.record_of(item).map_or(Class::Any, Class::Def);
        match ty {
            RustType::Bool => Sort::Bool,
            RustType::Int { .. } => Sort::Int,
            RustType::F32 | RustType::F64 => Sort::Float,
            RustType::String => Sort::String,
            RustType::Type => Sort::TYPE,
            RustType::Attr => Sort::ATTR,
            RustType::TypeView(view) => Sort::Entity(Family::Type, builtin(view)),
            RustType::AttrView(view) => Sort::Entity(Family::Attr, builtin(view)),
            RustType::TypeDef(item) => Sort::Entity(Family::Type, def(item)),
            RustType::AttrDef(item) => Sort::Entity(Family::Attr, def(item)),
            RustType::Enum(item) => {
                self.record_of(item).map_or_else(|| Sort::Other(ty.clone()), Sort::Enum)
            }
            RustType::List(inner) if inner.is_copy() => Sort::List(Box::new(self.sort_of(inner))),
            RustType::Option(inner) if inner.is_copy() => {
                Sort::Option(Box::new(self.sort_of(inner)))
            }
            _ => Sort::Other(ty.clone()),
        }
    }
}

/// The sort of a C++ class that is unknown, but is named as types and attributes are.
fn foreign_sort<'r>(path: &Path) -> Option<Sort<'r>> {
    let family = [("Type", Family::Type), ("Attr", Family::Attr)]
        .into_iter()
        .find(|(suffix, _)| path.name.ends_with(suffix))?;
    Some(Sort::Entity(family.1, Class::Foreign(Rc::new(path.clone()))))
}

fn integer_type(name: &str) -> Option<RustType> {
    let signed = !name.starts_with('u') && name != "size_t";
    let is_integer_word =
        |word| ["signed", "unsigned", "char", "short", "int", "long"].contains(&word);
    let bits = match name.trim_start_matches('u') {
        "int8_t" => 8,
        "int16_t" => 16,
        "int32_t" => 32,
        "int64_t" | "size_t" | "ssize_t" | "intptr_t" | "ptrdiff_t" => 64,
        _ if !name.split(' ').all(is_integer_word) => return None,
        _ if name.contains("long") => 64,
        _ if name.contains("short") => 16,
        _ if name.contains("char") => 8,
        _ => 32,
    };
    Some(RustType::Int { signed, bits })
}
