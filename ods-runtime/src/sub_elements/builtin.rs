//! The types and attributes inside builtin ones.
//!
//! An instance is built only if a part has changed, so a walk never hashes the bytes of a constant.

use smallvec::SmallVec;

use super::{Mapper, SubElements};
use crate::{
    Attr, AttrKind, DenseElementsAttr, DenseIntElementsAttr, DistinctAttr, Location, LocationKind,
    MemRefType, Result, SparseElementsAttr, Type, TypeKind, UnrankedMemRefType, bail, ensure,
};

impl Mapper<'_> {
    fn map_all<T: SubElements>(&mut self, values: &[T]) -> Result<SmallVec<[T; 8]>> {
        values.iter().map(|value| self.map(value)).collect()
    }

    /// What `build` makes if any part has changed, and else `old`.
    fn if_changed<T>(&self, old: T, build: impl FnOnce() -> T) -> Result<T> {
        Ok(if self.has_changes { build() } else { old })
    }

    fn ty(&self, old: Type, kind: TypeKind<'_>) -> Result<Type> {
        self.if_changed(old, || Type::intern(self.ctx, kind))
    }

    fn attr(&self, old: Attr, kind: AttrKind<'_>) -> Result<Attr> {
        self.if_changed(old, || Attr::intern(self.ctx, kind))
    }

    /// The image of the type of a constant, whose bits must mean the same number under it.
    fn constant_type(&mut self, old: Type) -> Result<Type> {
        let (new, ctx) = (self.map(&old)?, self.ctx);
        let encoding = |ty: Type| {
            let element = ty.element_or_self(ctx);
            let width = element.storage_width(ctx).filter(|_| element.is_int_or_index(ctx));
            (ty.shape(ctx), width.ok_or(element))
        };
        ensure!(
            encoding(old) == encoding(new),
            "cannot change the type of a constant from '{}' to '{}'; replace the constant itself",
            old.display(ctx),
            new.display(ctx)
        );
        Ok(new)
    }
}

pub(super) fn rebuild_type(ty: Type, mapper: &mut Mapper<'_>) -> Result<Type> {
    use TypeKind::*;
    let ctx = mapper.ctx;
    match ty.kind(ctx) {
        Integer { .. } | Index | Float(_) | None | Opaque { .. } | Dialect(_) => Ok(ty),
        Complex(element) => {
            let element = mapper.map(element)?;
            mapper.ty(ty, Complex(element))
        }
        Tuple(types) => {
            let types = mapper.map_all(types)?;
            mapper.ty(ty, Tuple(types[..].into()))
        }
        Function { inputs, results } => {
            let (inputs, results) = (mapper.map_all(inputs)?, mapper.map_all(results)?);
            mapper.ty(ty, Function { inputs: inputs[..].into(), results: results[..].into() })
        }
        Vector { element, .. } | UnrankedTensor { element } => {
            let element = mapper.map(element)?;
            mapper.if_changed(ty, || ty.with_element_type(ctx, element))
        }
        RankedTensor { shape, element, encoding } => {
            let (element, encoding) = mapper.map(&(*element, *encoding))?;
            mapper.ty(ty, RankedTensor { shape: shape[..].into(), element, encoding })
        }
        MemRef { shape, element, layout, memory_space } => {
            let (element, layout, space) = mapper.map(&(*element, *layout, *memory_space))?;
            mapper.if_changed(ty, || *MemRefType::with_layout(ctx, shape, element, layout, space))
        }
        UnrankedMemRef { element, memory_space } => {
            let (element, space) = mapper.map(&(*element, *memory_space))?;
            mapper.if_changed(ty, || *UnrankedMemRefType::new(ctx, element, space))
        }
    }
}

pub(super) fn rebuild_attr(attr: Attr, mapper: &mut Mapper<'_>) -> Result<Attr> {
    let ctx = mapper.ctx;
    match attr.kind(ctx) {
        AttrKind::Unit
        | AttrKind::SymbolRef(_)
        | AttrKind::DenseArray(_)
        | AttrKind::AffineMap { .. }
        | AttrKind::IntegerSet { .. }
        | AttrKind::StridedLayout { .. }
        | AttrKind::String { ty: Type::NONE, .. }
        | AttrKind::Opaque { ty: Type::NONE, .. }
        | AttrKind::Dialect(_) => Ok(attr),
        AttrKind::Integer { ty, value } => {
            let ty = mapper.constant_type(*ty)?;
            mapper.attr(attr, AttrKind::Integer { ty, value: value.clone() })
        }
        AttrKind::Float(value) => mapper.constant_type(Type::float(value.kind())).map(|_| attr),
        AttrKind::String { bytes, ty } => {
            let ty = mapper.map(ty)?;
            mapper.attr(attr, AttrKind::String { bytes: bytes[..].into(), ty })
        }
        AttrKind::Opaque { dialect, data, ty } => {
            let ty = mapper.map(ty)?;
            mapper.attr(attr, AttrKind::Opaque { dialect: *dialect, data: data[..].into(), ty })
        }
        AttrKind::Type(ty) => {
            let ty = mapper.map(ty)?;
            mapper.attr(attr, AttrKind::Type(ty))
        }
        AttrKind::Array(elements) => {
            let elements = mapper.map_all(elements)?;
            mapper.attr(attr, AttrKind::Array(elements[..].into()))
        }
        AttrKind::Dictionary(entries) => {
            let entries = mapper.map_all(entries)?;
            mapper.attr(attr, AttrKind::Dictionary(entries[..].into()))
        }
        AttrKind::DenseElements { ty, bytes } => {
            let ty = mapper.constant_type(*ty)?;
            mapper.attr(attr, AttrKind::DenseElements { ty, bytes: bytes[..].into() })
        }
        AttrKind::DenseStrings { ty, strings } => {
            let ty = mapper.constant_type(*ty)?;
            mapper.attr(attr, AttrKind::DenseStrings { ty, strings: strings[..].into() })
        }
        AttrKind::DenseResource { ty, resource } => {
            let ty = mapper.constant_type(*ty)?;
            mapper.attr(attr, AttrKind::DenseResource { ty, resource: *resource })
        }
        AttrKind::SparseElements { ty, indices, values } => {
            let ty = mapper.constant_type(*ty)?;
            let parts = (DenseIntElementsAttr(*indices), DenseElementsAttr(*values));
            let (indices, values) = mapper.map(&parts)?;
            if !mapper.has_changes {
                return Ok(attr);
            }
            if values.ty(ctx).element_type(ctx) != ty.element_or_self(ctx) {
                bail!("the values of sparse elements no longer fit '{}'", ty.display(ctx));
            }
            SparseElementsAttr::new(ctx, ty, indices, values).map(Attr::from)
        }
        AttrKind::Distinct { referenced, .. } => {
            let referenced = mapper.map(referenced)?;
            mapper.if_changed(attr, || *DistinctAttr::new(ctx, referenced))
        }
        AttrKind::Location(kind) => rebuild_location(attr, kind, mapper),
    }
}

fn rebuild_location(attr: Attr, kind: &LocationKind<'_>, mapper: &mut Mapper<'_>) -> Result<Attr> {
    let ctx = mapper.ctx;
    let location = match kind {
        LocationKind::Unknown | LocationKind::File { .. } | LocationKind::Dialect(_) => {
            return Ok(attr);
        }
        LocationKind::Named { name, child } => Location::named(ctx, *name, mapper.map(child)?),
        LocationKind::CallSite { callee, caller } => {
            Location::call_site(ctx, mapper.map(callee)?, mapper.map(caller)?)
        }
        LocationKind::Fused { locations, metadata } => {
            Location::fused(ctx, &mapper.map_all(locations)?, mapper.map(metadata)?)
        }
    };
    mapper.if_changed(attr, || location.to_attr(ctx))
}
