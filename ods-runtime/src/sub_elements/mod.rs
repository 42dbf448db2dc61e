//! Walks and replaces the types and attributes inside a type or an attribute.
//!
//! Each kind says one thing: how to rebuild an instance from the images of the elements directly
//! inside it. Walking and replacing are both made of that.

mod builtin;
mod replacer;
mod values;

use std::any::Any;

pub use replacer::Replacer;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use crate::{Attr, AttrKind, Context, Implementor, Parameters, Result, Type, TypeKind};

/// A type or an attribute, as one that may stand inside another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SubElement {
    /// A type.
    Type(Type),
    /// An attribute.
    Attr(Attr),
}

impl SubElement {
    /// The type, if it is one.
    pub fn as_type(self) -> Option<Type> {
        if let Self::Type(ty) = self { Some(ty) } else { None }
    }

    /// The attribute, if it is one.
    pub fn as_attr(self) -> Option<Attr> {
        if let Self::Attr(attr) = self { Some(attr) } else { None }
    }

    fn display(self, ctx: &Context) -> String {
        match self {
            Self::Type(ty) => ty.display(ctx),
            Self::Attr(attr) => attr.display(ctx),
        }
    }

    /// The element with the images of those directly inside it in their places.
    fn rebuild(self, mapper: &mut Mapper<'_>) -> Result<Self> {
        let ctx = mapper.ctx;
        match self {
            Self::Type(ty) => match ty.kind(ctx) {
                TypeKind::Dialect(parameters) => self.rebuild_defined(parameters, mapper),
                _ => builtin::rebuild_type(ty, mapper).map(Self::Type),
            },
            Self::Attr(attr) => match attr.kind(ctx) {
                AttrKind::Dialect(parameters) => self.rebuild_defined(parameters, mapper),
                _ => builtin::rebuild_attr(attr, mapper).map(Self::Attr),
            },
        }
    }

    fn rebuild_defined(
        self,
        parameters: &Parameters<impl Implementor>,
        mapper: &mut Mapper<'_>,
    ) -> Result<Self> {
        let rebuilder = mapper.ctx.vtable::<Rebuilder>(parameters.info());
        let rebuilt = rebuilder.and_then(|rebuilder| (rebuilder.0)(parameters.as_any(), mapper));
        rebuilt.unwrap_or(Ok(self))
    }

    fn walk(self, ctx: &Context) -> impl Iterator<Item = Self> {
        let (mut pending, mut seen): (SmallVec<[_; 8]>, _) =
            (smallvec![self], FxHashSet::default());
        std::iter::from_fn(move || {
            let (element, start) = (pending.pop()?, pending.len());
            let mut collect = |inner, _| {
                if inner != self && seen.insert(inner) {
                    pending.push(inner);
                }
                Ok(inner)
            };
            // Every element is its own image, so there is no outcome to look at.
            _ = element.rebuild(&mut Mapper::new(ctx, &mut collect));
            pending[start..].reverse();
            Some(element)
        })
    }
}

impl From<Type> for SubElement {
    fn from(ty: Type) -> Self {
        Self::Type(ty)
    }
}

impl From<Attr> for SubElement {
    fn from(attr: Attr) -> Self {
        Self::Attr(attr)
    }
}

impl Type {
    /// The type and all types and attributes inside it, each once, outer ones first.
    pub fn walk(self, ctx: &Context) -> impl Iterator<Item = SubElement> {
        SubElement::Type(self).walk(ctx)
    }
}

impl Attr {
    /// The attribute and all types and attributes inside it, each once, outer ones first.
    pub fn walk(self, ctx: &Context) -> impl Iterator<Item = SubElement> {
        SubElement::Attr(self).walk(ctx)
    }
}

/// A value that may hold types and attributes.
///
/// The type of a `RustParameter` implements this so that walking and replacing see inside it.
///
/// ```
/// use ods_runtime::{Mapper, Result, SubElements, Type};
///
/// struct Field { name: String, ty: Type }
///
/// impl SubElements for Field {
///     fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
///         Ok(Self { name: self.name.clone(), ty: mapper.map(&self.ty)? })
///     }
/// }
/// ```
pub trait SubElements: Sized {
    /// A copy with what [`Mapper::map`] gives for each part that may hold types or attributes.
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self>;
}

/// Where an element stands in the one around it.
#[derive(Clone, Copy)]
enum Place {
    Parameter,
    /// In the [`Body`](crate::Body) of a named type, which is set once and may lead back to the type.
    Body,
}

/// Gives the image of each type and attribute that is directly inside another.
pub struct Mapper<'a> {
    ctx: &'a Context,
    image: &'a mut dyn FnMut(SubElement, Place) -> Result<SubElement>,
    place: Place,
    has_changes: bool,
}

impl<'a> Mapper<'a> {
    fn new(
        ctx: &'a Context,
        image: &'a mut dyn FnMut(SubElement, Place) -> Result<SubElement>,
    ) -> Self {
        Self { ctx, image, place: Place::Parameter, has_changes: false }
    }

    /// The context of the types and attributes.
    pub fn context(&self) -> &'a Context {
        self.ctx
    }

    /// `value` with the images of its types and attributes in their places.
    ///
    /// # Errors
    /// An image does not fit its place.
    pub fn map<T: SubElements>(&mut self, value: &T) -> Result<T> {
        value.map_sub_elements(self)
    }

    fn image(&mut self, element: SubElement) -> Result<SubElement> {
        let image = (self.image)(element, self.place)?;
        self.has_changes |= image != element;
        Ok(image)
    }
}

/// The generated struct that holds the parameters of a type or an attribute.
pub trait Rebuild: Any {
    /// The instance whose parameters are the images of these.
    fn rebuild(&self, mapper: &mut Mapper<'_>) -> Result<SubElement>;
}

/// Stands among the interfaces of a definition whose parameters may hold types or attributes.
pub struct Rebuilder(fn(&dyn Any, &mut Mapper<'_>) -> Option<Result<SubElement>>);

impl Rebuilder {
    /// The entry for a definition that keeps its parameters in an `S`.
    pub const fn of<S: Rebuild>() -> Self {
        Self(|parameters, mapper| Some(parameters.downcast_ref::<S>()?.rebuild(mapper)))
    }
}

/// A parameter of any Rust type. `map` is its own method if the type is [`SubElements`]; else the
/// call goes on to the [`Leaf`].
pub struct Probe<'a, T>(Leaf<'a, T>);

/// A parameter that shows no types or attributes.
pub struct Leaf<'a, T>(&'a T);

/// Wraps `parameter` so that it can be mapped, whatever its type.
pub fn probe<T>(parameter: &T) -> Probe<'_, T> {
    Probe(Leaf(parameter))
}

impl<T: SubElements> Probe<'_, T> {
    /// The image of the parameter.
    pub fn map(&self, mapper: &mut Mapper<'_>) -> Result<T> {
        mapper.map(self.0.0)
    }
}

impl<'a, T> std::ops::Deref for Probe<'a, T> {
    type Target = Leaf<'a, T>;

    fn deref(&self) -> &Leaf<'a, T> {
        &self.0
    }
}

impl<T: Clone> Leaf<'_, T> {
    /// The parameter itself.
    pub fn map(&self, _: &mut Mapper<'_>) -> Result<T> {
        Ok(self.0.clone())
    }
}
