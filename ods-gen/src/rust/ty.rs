//! Types.

use std::cell::RefCell;
use std::fmt;

use quote::ToTokens;
use rustc_hash::FxHashMap;
use syn::{GenericArgument, PathArguments, ReturnType, TypeParamBound};

use super::print::Commas;
use super::{Code, Fragment, Path, ToFragment};

/// The lifetime that generated signatures name.
const LIFETIME: &str = "'a";

/// A Rust type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    /// `Name`, or `Name<arguments>`.
    Named(Path, Vec<Ty>),
    /// A lifetime among such arguments, with its apostrophe.
    Lifetime(String),
    /// `&'a mut T`.
    Reference {
        /// Its lifetime, unless that is elided.
        lifetime: Option<String>,
        /// Whether it is `&mut`.
        is_mutable: bool,
        /// What it refers to.
        target: Box<Ty>,
    },
    /// `[T]`.
    Slice(Box<Ty>),
    /// `[T; N]`.
    Array(Box<Ty>, Code),
    /// `(A, B)`, or `()`.
    Tuple(Vec<Ty>),
    /// `dyn FnMut(A, B) -> R`: the trait, the parameters and the result.
    Closure(Path, Vec<Ty>, Box<Ty>),
    /// Any other type, as its author wrote it.
    Written(Code),
}

impl Ty {
    /// `name<argument>`.
    pub fn generic(name: &str, argument: Self) -> Self {
        Self::Named(name.into(), vec![argument])
    }

    /// `Option<Self>`.
    pub fn option(self) -> Self {
        Self::generic("Option", self)
    }

    /// `Vec<Self>`.
    pub fn vec(self) -> Self {
        Self::generic("Vec", self)
    }

    /// `Result<Self>`, or `Result` for `()`.
    pub fn result(self) -> Self {
        if self.is_unit() { "Result".into() } else { Self::generic("Result", self) }
    }

    /// `&Self`.
    pub fn reference(self) -> Self {
        Self::Reference { lifetime: None, is_mutable: false, target: Box::new(self) }
    }

    /// `&[Self]`.
    pub fn slice(self) -> Self {
        Self::Slice(Box::new(self)).reference()
    }

    /// Whether it is `()`.
    pub fn is_unit(&self) -> bool {
        matches!(self, Self::Tuple(members) if members.is_empty())
    }

    /// Whether it is called `name`, whatever its module and its arguments.
    pub fn is(&self, name: &str) -> bool {
        matches!(self, Self::Named(path, _) if path.name() == name)
    }

    /// The type and all that it is made of, each before its own parts.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            match next {
                Self::Named(_, parts) | Self::Tuple(parts) => pending.extend(parts.iter().rev()),
                Self::Reference { target: part, .. } | Self::Slice(part) | Self::Array(part, _) => {
                    pending.push(part)
                }
                Self::Closure(_, parameters, result) => {
                    pending.extend(parameters.iter().chain([&**result]).rev())
                }
                Self::Lifetime(_) | Self::Written(_) => {}
            }
            Some(next)
        })
    }

    /// Whether some part has `name` for its name, its module or its lifetime.
    pub fn uses(&self, name: &str) -> bool {
        self.parts().any(|part| match part {
            Self::Named(path, _) => std::iter::successors(Some(path.clone()), Path::parent)
                .any(|path| path.name() == name),
            Self::Lifetime(own) | Self::Reference { lifetime: Some(own), .. } => own == name,
            Self::Written(code) => code.uses(name),
            _ => false,
        })
    }

    /// Whether it names the lifetime `'a`.
    pub fn has_lifetime(&self) -> bool {
        self.uses(LIFETIME)
    }

    /// Whether it may hold a reference.
    pub fn borrows(&self) -> bool {
        self.parts().any(|part| {
            matches!(part, Self::Reference { .. } | Self::Lifetime(_) | Self::Written(_))
        })
    }

    /// The type with `'a` on each reference that has no lifetime.
    pub fn with_lifetime(self) -> Self {
        self.with_references(None, Some(LIFETIME))
    }

    /// The type with the `'a` of each reference elided.
    pub fn without_lifetime(self) -> Self {
        self.with_references(Some(LIFETIME), None)
    }

    fn with_references(self, old: Option<&str>, new: Option<&str>) -> Self {
        self.rewritten(&|part| match part {
            Self::Reference { lifetime, is_mutable, target } if lifetime.as_deref() == old => {
                Self::Reference { lifetime: new.map(str::to_owned), is_mutable, target }
            }
            other => other,
        })
    }

    /// The type with an owned value in the place of each reference for `'a`.
    pub fn into_owned(self) -> Self {
        self.rewritten(&|part| match part {
            Self::Reference { lifetime: Some(own), target, .. } if own == LIFETIME => match *target
            {
                Self::Slice(element) => element.vec(),
                text if text.is("str") => "String".into(),
                other => other,
            },
            other => other,
        })
    }

    /// The type with `module` for each `super`.
    pub fn with_super(self, module: &Path) -> Self {
        self.rewritten(&|part| match part {
            Self::Named(path, arguments) => Self::Named(path.with_super(module), arguments),
            Self::Written(code) => Self::Written(code.replaced("super", &module.to_token_stream())),
            other => other,
        })
    }

    /// The type with `rewrite` applied to each part, from the inside out.
    fn rewritten(self, rewrite: &dyn Fn(Self) -> Self) -> Self {
        let one = |part: Box<Self>| Box::new(part.rewritten(rewrite));
        let all =
            |parts: Vec<Self>| parts.into_iter().map(|part| part.rewritten(rewrite)).collect();
        rewrite(match self {
            Self::Named(path, arguments) => Self::Named(path, all(arguments)),
            Self::Reference { lifetime, is_mutable, target } => {
                Self::Reference { lifetime, is_mutable, target: one(target) }
            }
            Self::Slice(element) => Self::Slice(one(element)),
            Self::Array(element, length) => Self::Array(one(element), length),
            Self::Tuple(members) => Self::Tuple(all(members)),
            Self::Closure(path, parameters, result) => {
                Self::Closure(path, all(parameters), one(result))
            }
            leaf @ (Self::Lifetime(_) | Self::Written(_)) => leaf,
        })
    }

    /// The type that `text` spells.
    pub fn parse(text: &str) -> syn::Result<Self> {
        Ok(Self::from_syn(&syn::parse_str(text)?))
    }

    /// The tree of a parsed type.
    pub fn from_syn(ty: &syn::Type) -> Self {
        Self::known_form(ty).unwrap_or_else(|| Self::Written(Code::new(ty)))
    }

    fn known_form(ty: &syn::Type) -> Option<Self> {
        Some(match ty {
            syn::Type::Path(named) if named.qself.is_none() => {
                let (path, arguments) = Self::path_from_syn(&named.path)?;
                Self::Named(path, arguments)
            }
            syn::Type::Reference(reference) => Self::Reference {
                lifetime: reference.lifetime.as_ref().map(ToString::to_string),
                is_mutable: reference.mutability.is_some(),
                target: Box::new(Self::from_syn(&reference.elem)),
            },
            syn::Type::Slice(slice) => Self::Slice(Box::new(Self::from_syn(&slice.elem))),
            syn::Type::Array(array) if matches!(array.len, syn::Expr::Lit(_)) => {
                Self::Array(Box::new(Self::from_syn(&array.elem)), Code::new(&array.len))
            }
            syn::Type::Tuple(tuple) => {
                Self::Tuple(tuple.elems.iter().map(Self::from_syn).collect())
            }
            syn::Type::Infer(_) => Self::Named("_".into(), Vec::new()),
            syn::Type::TraitObject(object) if object.bounds.len() == 1 => {
                let TypeParamBound::Trait(bound) = &object.bounds[0] else { return None };
                let last = bound.path.segments.last().filter(|_| bound.lifetimes.is_none())?;
                let PathArguments::Parenthesized(signature) = &last.arguments else { return None };
                let result = match &signature.output {
                    ReturnType::Default => Self::default(),
                    ReturnType::Type(_, ty) => Self::from_syn(ty),
                };
                let parameters =
                    signature.inputs.iter().map(|input| Self::from_syn(&input.ty)).collect();
                Self::Closure(Path::from_syn(&bound.path), parameters, Box::new(result))
            }
            _ => return None,
        })
    }

    /// `path` and its arguments, if only its last identifier has any.
    pub(super) fn path_from_syn(path: &syn::Path) -> Option<(Path, Vec<Self>)> {
        let mut arguments = path.segments.iter().rev().map(|segment| &segment.arguments);
        let last = match arguments.next()? {
            PathArguments::None => Vec::new(),
            PathArguments::AngleBracketed(list) => Self::arguments_from_syn(list)?,
            PathArguments::Parenthesized(_) => return None,
        };
        arguments.all(PathArguments::is_none).then(|| (Path::from_syn(path), last))
    }

    /// The arguments in angle brackets, if all are types or lifetimes.
    pub(super) fn arguments_from_syn(
        list: &syn::AngleBracketedGenericArguments,
    ) -> Option<Vec<Self>> {
        let each = list.args.iter().map(|argument| match argument {
            GenericArgument::Type(ty) => Some(Self::from_syn(ty)),
            GenericArgument::Lifetime(lifetime) => Some(Self::Lifetime(lifetime.to_string())),
            _ => None,
        });
        each.collect()
    }
}

/// `()`.
impl Default for Ty {
    fn default() -> Self {
        Self::Tuple(Vec::new())
    }
}

impl From<Path> for Ty {
    fn from(path: Path) -> Self {
        Self::Named(path, Vec::new())
    }
}

/// A type that the generator itself spells. Each is parsed once.
impl From<&str> for Ty {
    fn from(text: &str) -> Self {
        thread_local!(static PARSED: RefCell<FxHashMap<String, Ty>> = RefCell::default());
        if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b':')) {
            return Path::from(text).into();
        }
        PARSED.with_borrow_mut(|parsed| {
            let parse = || Self::parse(text).expect("the generator's own types parse");
            parsed.entry(text.to_owned()).or_insert_with(parse).clone()
        })
    }
}

impl ToFragment for Ty {
    fn to_fragment(&self) -> Fragment {
        match self.parts().any(|part| matches!(part, Self::Written(_))) {
            true => Fragment::written(&self.to_string(), &[]),
            false => Fragment::word(self.to_string()),
        }
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(path, arguments) if arguments.is_empty() => path.fmt(out),
            Self::Named(path, arguments) => write!(out, "{path}<{}>", Commas(arguments)),
            Self::Lifetime(name) => out.write_str(name),
            Self::Reference { lifetime, is_mutable, target } => {
                out.write_str("&")?;
                lifetime.iter().try_for_each(|name| write!(out, "{name} "))?;
                write!(out, "{}{target}", if *is_mutable { "mut " } else { "" })
            }
            Self::Slice(element) => write!(out, "[{element}]"),
            Self::Array(element, length) => write!(out, "[{element}; {length}]"),
            Self::Tuple(members) if members.len() == 1 => write!(out, "({},)", members[0]),
            Self::Tuple(members) => write!(out, "({})", Commas(members)),
            Self::Closure(path, parameters, result) => {
                write!(out, "dyn {path}({})", Commas(parameters))?;
                if result.is_unit() { Ok(()) } else { write!(out, " -> {result}") }
            }
            Self::Written(code) => code.fmt(out),
        }
    }
}
