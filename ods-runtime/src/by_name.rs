//! Reads and makes the types and attributes of a dialect whose Rust types are not at hand.
//!
//! It works for the definitions that list `ParametersByName`. A parameter goes by the name of its
//! getter, and has its owned Rust type: `String`, `Vec<i64>`, `Option<Type>`. A float is read as its bits.

use std::any::{Any, type_name};

use smallvec::SmallVec;

use crate::{
    Attr, AttrInfo, AttrKind, Context, Error, Implementor, Result, SubElement, Type, TypeInfo,
    TypeKind, bail,
};

/// The parameters of a type or an attribute that is yet to be made.
#[derive(Default)]
pub struct NamedParameters(SmallVec<[(&'static str, Box<dyn Any>); 4]>);

impl NamedParameters {
    /// None, so that each parameter has its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives the parameter `name`.
    #[must_use]
    pub fn with(mut self, name: &'static str, value: impl Any) -> Self {
        self.0.push((name, Box::new(value)));
        self
    }

    /// The type `!name` with these parameters; `name` is as in `toy.pair`.
    pub fn into_type(self, ctx: &Context, name: &str) -> Result<Type> {
        let made = self.make(ctx, ctx.type_named(name), name)?;
        Ok(made.as_type().expect("the definition is of a type"))
    }

    /// The attribute `#name` with these parameters.
    pub fn into_attr(self, ctx: &Context, name: &str) -> Result<Attr> {
        let made = self.make(ctx, ctx.attr_named(name), name)?;
        Ok(made.as_attr().expect("the definition is of an attribute"))
    }

    fn make(
        mut self,
        ctx: &Context,
        info: Option<&'static impl Implementor>,
        name: &str,
    ) -> Result<SubElement> {
        let Some(info) = info else {
            bail!("no type or attribute `{name}` is registered; is its `.td` file generated?");
        };
        let Some(reflection) = ctx.vtable::<Reflection>(info) else {
            bail!("`{name}` lacks `ParametersByName`");
        };
        let made = (reflection.make)(&mut self, ctx)?;
        match self.0.first() {
            Some((extra, _)) => Err(Error::new(format!("`{name}` has no parameter `{extra}`"))),
            None => Ok(made),
        }
    }

    #[doc(hidden)]
    pub fn take<T: Any>(&mut self, name: &str, default: Option<T>) -> Result<T> {
        let value = match self.0.iter().position(|(own, _)| *own == name) {
            Some(position) => self.0.swap_remove(position).1.downcast().ok().map(|value| *value),
            None => default,
        };
        value.ok_or_else(|| {
            Error::new(format!("the parameter `{name}` needs a `{}`", type_name::<T>()))
        })
    }
}

impl Context {
    /// The definition of the type that is written `!name`, if its dialect is registered.
    pub fn type_named(&self, name: &str) -> Option<&'static TypeInfo> {
        let (dialect, mnemonic) = name.split_once('.')?;
        self.dialect(dialect)?.types.iter().copied().find(|info| info.mnemonic == mnemonic)
    }

    /// The definition of the attribute that is written `#name`, if its dialect is registered.
    pub fn attr_named(&self, name: &str) -> Option<&'static AttrInfo> {
        let (dialect, mnemonic) = name.split_once('.')?;
        self.dialect(dialect)?.attributes.iter().copied().find(|info| info.mnemonic == mnemonic)
    }
}

impl Type {
    /// The parameter `name`, if the type lists `ParametersByName` and has such a `T`.
    pub fn parameter<'c, T: Any>(self, ctx: &'c Context, name: &str) -> Option<&'c T> {
        let TypeKind::Dialect(parameters) = self.kind(ctx) else { return None };
        (self.vtable::<Reflection>(ctx)?.get)(parameters.as_any(), name)?.downcast_ref()
    }
}

impl Attr {
    /// The parameter `name`, if the attribute lists `ParametersByName` and has such a `T`.
    pub fn parameter<'c, T: Any>(self, ctx: &'c Context, name: &str) -> Option<&'c T> {
        let AttrKind::Dialect(parameters) = self.kind(ctx) else { return None };
        (self.vtable::<Reflection>(ctx)?.get)(parameters.as_any(), name)?.downcast_ref()
    }

    /// How its value is written, if it lists `ParametersByName` and holds just an enum.
    pub fn keyword(self, ctx: &Context) -> Option<String> {
        let AttrKind::Dialect(parameters) = self.kind(ctx) else { return None };
        (self.vtable::<Reflection>(ctx)?.keyword)(parameters.as_any())
    }

    /// The attribute `#name` whose [`keyword`](Self::keyword) this is.
    pub fn from_keyword(ctx: &Context, name: &str, keyword: &str) -> Option<Self> {
        (ctx.vtable::<Reflection>(ctx.attr_named(name)?)?.from_keyword)(keyword, ctx)?.as_attr()
    }
}

/// The struct that holds the parameters of a definition that lists `ParametersByName`.
pub trait Reflect: Any {
    /// The parameter `name`.
    fn get(&self, name: &str) -> Option<&dyn Any>;

    /// The instance with the `given` parameters, which it takes out.
    fn make(given: &mut NamedParameters, ctx: &Context) -> Result<SubElement>;

    /// The spelling of the only parameter, if that is an enum.
    fn keyword(&self) -> Option<String> {
        None
    }

    /// The instance with that spelling.
    fn from_keyword(_: &str, _: &Context) -> Option<SubElement> {
        None
    }
}

/// Stands among the interfaces of such a definition.
pub struct Reflection {
    get: for<'p> fn(&'p dyn Any, &str) -> Option<&'p dyn Any>,
    make: fn(&mut NamedParameters, &Context) -> Result<SubElement>,
    keyword: fn(&dyn Any) -> Option<String>,
    from_keyword: fn(&str, &Context) -> Option<SubElement>,
}

impl Reflection {
    /// The entry for a definition that keeps its parameters in an `S`.
    pub const fn of<S: Reflect>() -> Self {
        Self {
            get: |parameters, name| parameters.downcast_ref::<S>()?.get(name),
            make: S::make,
            keyword: |parameters| parameters.downcast_ref::<S>()?.keyword(),
            from_keyword: S::from_keyword,
        }
    }
}
