//! The types and attributes in the Rust values that parameters are made of.

use super::{Mapper, Place, SubElement, SubElements};
use crate::affine::{AffineExpr, AffineMap, IntegerSet};
use crate::{
    Attr, AttrView, Body, Error, FloatValue, IntValue, Location, LocationAttr, Name, NamedAttr,
    Result, Type, TypeView,
};

impl SubElements for Type {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(mapper.image((*self).into())?.as_type().expect("the image of a type is a type"))
    }
}

impl SubElements for Attr {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(mapper.image((*self).into())?.as_attr().expect("the image of an attribute is one"))
    }
}

#[doc(hidden)]
impl Mapper<'_> {
    pub fn map_type_view<V: TypeView>(&mut self, view: V) -> Result<V> {
        let image = self.map(&*view)?;
        image.cast(self.ctx).ok_or_else(|| self.misfit::<V>(*view, image))
    }

    pub fn map_attr_view<V: AttrView>(&mut self, view: V) -> Result<V> {
        let image = self.map(&*view)?;
        image.cast(self.ctx).ok_or_else(|| self.misfit::<V>(*view, image))
    }

    fn misfit<V>(&self, old: impl Into<SubElement>, new: impl Into<SubElement>) -> Error {
        let [old, new] = [old.into(), new.into()].map(|element| element.display(self.ctx));
        let kind = std::any::type_name::<V>().rsplit(':').next().unwrap_or_default();
        Error::new(format!("cannot replace '{old}' with '{new}', which is no {kind}"))
    }
}

/// Lets a view of a `Type` or an `Attr` be a parameter that walking and replacing see.
#[macro_export]
#[doc(hidden)]
macro_rules! sub_element {
    ($name:ident, Op) => {};
    ($name:ident, Type) => {
        $crate::sub_element!($name, Type, map_type_view);
    };
    ($name:ident, Attr) => {
        $crate::sub_element!($name, Attr, map_attr_view);
    };
    ($name:ident, $handle:ident, $map:ident) => {
        impl $crate::SubElements for $name {
            #[inline]
            fn map_sub_elements(&self, mapper: &mut $crate::Mapper<'_>) -> $crate::Result<Self> {
                mapper.$map(*self)
            }
        }

        impl ::core::convert::From<$name> for $crate::SubElement {
            #[inline]
            fn from(view: $name) -> Self {
                Self::$handle(*view)
            }
        }
    };
}

impl SubElements for Location {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        let ctx = mapper.ctx;
        Ok(mapper.map(&LocationAttr::new(ctx, *self))?.value(ctx))
    }
}

impl SubElements for NamedAttr {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok(Self { name: self.name, value: mapper.map(&self.value)? })
    }
}

impl<T: SubElements + Clone> SubElements for Body<T> {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        let outer = std::mem::replace(&mut mapper.place, Place::Body);
        let outcome = self.get().map(|contents| mapper.map(contents)).transpose();
        mapper.place = outer;
        outcome.map(|_| self.clone())
    }
}

impl<T: SubElements> SubElements for Option<T> {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        self.as_ref().map(|value| mapper.map(value)).transpose()
    }
}

impl<T: SubElements> SubElements for Box<T> {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        mapper.map(&**self).map(Box::new)
    }
}

impl<T: SubElements> SubElements for Vec<T> {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        self.iter().map(|value| mapper.map(value)).collect()
    }
}

impl<T: SubElements + Clone, const N: usize> SubElements for [T; N] {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        let mut images = self.clone();
        for value in &mut images {
            *value = mapper.map(value)?;
        }
        Ok(images)
    }
}

impl<A: SubElements, B: SubElements> SubElements for (A, B) {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok((mapper.map(&self.0)?, mapper.map(&self.1)?))
    }
}

impl<A: SubElements, B: SubElements, C: SubElements> SubElements for (A, B, C) {
    fn map_sub_elements(&self, mapper: &mut Mapper<'_>) -> Result<Self> {
        Ok((mapper.map(&self.0)?, mapper.map(&self.1)?, mapper.map(&self.2)?))
    }
}

/// These hold nothing, but may stand in a tuple beside what does.
macro_rules! leaves {
    ($($leaf:ty),*) => {$(
        impl SubElements for $leaf {
            fn map_sub_elements(&self, _: &mut Mapper<'_>) -> Result<Self> {
                Ok(self.clone())
            }
        }
    )*};
}

leaves!(bool, i8, i16, i32, i64, u8, u16, u32, u64, usize, String, Name);
leaves!(IntValue, FloatValue, AffineExpr, AffineMap, IntegerSet);
