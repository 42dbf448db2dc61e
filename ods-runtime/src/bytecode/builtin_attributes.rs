//! The encoding of builtin attributes and locations: a code, then the parts. Affine maps, integer
//! sets and strided layouts have no code, and are text.
//!
//! The reader refuses what no text could say, so the rest of the runtime need not expect it.

use smallvec::SmallVec;

use super::format::distinct_number;
use super::numbers::{Varints, narrow};
use super::read::AttrOrLocation;
use super::{Reader, Writer};
use crate::attributes::ElementLayout;
use crate::constraints::shape_of_elements;
use crate::{
    Attr, AttrKind, AttrView, DenseArrayAttr, DenseElementsAttr, DenseIntElementsAttr,
    DenseResourceElementsAttr, DictionaryAttr, DistinctAttr, ElementsAttr, Error, FilePosition,
    FlatSymbolRefAttr, FloatAttr, IntegerAttr, Location, LocationKind, Name, NamedAttr, Result,
    ShapedType, SparseElementsAttr, StringAttr, Type, bail, ensure,
};

const ARRAY: u64 = 0;
const DICTIONARY: u64 = 1;
const STRING: u64 = 2;
const TYPED_STRING: u64 = 3;
const FLAT_SYMBOL: u64 = 4;
const NESTED_SYMBOL: u64 = 5;
const TYPE: u64 = 6;
const UNIT: u64 = 7;
const INTEGER: u64 = 8;
const FLOAT: u64 = 9;
const CALL_SITE: u64 = 10;
const FILE_POINT: u64 = 11;
const FUSED: u64 = 12;
const FUSED_WITH_METADATA: u64 = 13;
const NAMED: u64 = 14;
const UNKNOWN: u64 = 15;
const DENSE_RESOURCE: u64 = 16;
const DENSE_ARRAY: u64 = 17;
const DENSE_NUMBERS: u64 = 18;
const DENSE_STRINGS: u64 = 19;
const SPARSE: u64 = 20;
const DISTINCT: u64 = 21;
const FILE_RANGE: u64 = 22;

impl Writer<'_> {
    /// Encodes `attr`, if it has a code.
    pub(super) fn builtin_attr(&mut self, attr: Attr) -> bool {
        let ctx = self.context();
        match attr.kind(ctx) {
            AttrKind::Unit => self.varint(UNIT),
            AttrKind::Type(ty) => self.typed(TYPE, *ty),
            AttrKind::Integer { ty, value } => {
                self.typed(INTEGER, *ty);
                self.int(value);
            }
            AttrKind::Float(value) => {
                self.typed(FLOAT, Type::float(value.kind()));
                self.float(*value);
            }
            AttrKind::String { bytes, ty: Type::NONE } => {
                self.varint(STRING);
                self.string(bytes);
            }
            AttrKind::String { bytes, ty } => {
                self.varint(TYPED_STRING);
                self.string(bytes);
                self.ty(*ty);
            }
            AttrKind::Array(elements) => {
                self.varint(ARRAY);
                self.list(elements.iter().copied(), Self::attr);
            }
            AttrKind::Dictionary(entries) => {
                self.varint(DICTIONARY);
                self.list(entries.iter(), |writer, entry| {
                    writer.name(entry.name);
                    writer.attr(entry.value);
                });
            }
            AttrKind::SymbolRef(path) => self.symbol_ref(path),
            AttrKind::Distinct { referenced, .. } => {
                self.varint(DISTINCT);
                self.attr(*referenced);
            }
            AttrKind::Location(kind) => self.builtin_location(kind),
            _ => return self.elements(attr),
        }
        true
    }

    fn typed(&mut self, code: u64, ty: Type) {
        self.varint(code);
        self.ty(ty);
    }

    fn symbol_ref(&mut self, path: &[Name]) {
        self.varint(if path.len() == 1 { FLAT_SYMBOL } else { NESTED_SYMBOL });
        self.name(path[0]);
        if path.len() > 1 {
            let ctx = self.context();
            self.list(&path[1..], |writer, name| writer.attr(Attr::symbol(ctx, name.as_str(ctx))));
        }
    }

    fn elements(&mut self, attr: Attr) -> bool {
        let ctx = self.context();
        match attr.kind(ctx) {
            AttrKind::DenseArray(_) => {
                let array = DenseArrayAttr(attr);
                self.typed(DENSE_ARRAY, array.element_type(ctx));
                self.out.count(array.len(ctx));
                self.blob(&array.bytes(ctx));
            }
            AttrKind::DenseElements { ty, .. } => {
                self.typed(DENSE_NUMBERS, *ty);
                self.blob(&DenseElementsAttr(attr).packed_bytes(ctx).unwrap_or_default());
            }
            AttrKind::DenseStrings { ty, strings } => {
                self.typed(DENSE_STRINGS, *ty);
                self.varint((strings.len() == 1).into());
                strings.iter().for_each(|&string| self.string(StringAttr(string).bytes(ctx)));
            }
            AttrKind::DenseResource { ty, resource } => {
                self.typed(DENSE_RESOURCE, *ty);
                self.resource(*resource);
            }
            AttrKind::SparseElements { ty, indices, values } => {
                self.typed(SPARSE, *ty);
                self.attr(*indices);
                self.attr(*values);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn builtin_location(&mut self, kind: &LocationKind<'_>) {
        match *kind {
            LocationKind::Unknown => self.varint(UNKNOWN),
            LocationKind::File {
                start: FilePosition { file, line, column },
                end_line,
                end_column,
            } => {
                let is_point = (line, column) == (end_line, end_column);
                self.varint(if is_point { FILE_POINT } else { FILE_RANGE });
                self.name(file);
                let numbers: &[u32] = match () {
                    _ if is_point => &[line, column],
                    _ if line == end_line => &[3, line, column, end_column],
                    _ => &[4, line, column, end_line, end_column],
                };
                numbers.iter().for_each(|&number| self.varint(number.into()));
            }
            LocationKind::Named { name, child } => {
                self.varint(NAMED);
                self.name(name);
                self.location(child);
            }
            LocationKind::CallSite { callee, caller } => {
                self.varint(CALL_SITE);
                self.location(callee);
                self.location(caller);
            }
            LocationKind::Fused { ref locations, metadata } => {
                self.varint(if metadata.is_some() { FUSED_WITH_METADATA } else { FUSED });
                self.list(locations.iter().copied(), Self::location);
                metadata.into_iter().for_each(|metadata| self.attr(metadata));
            }
            LocationKind::Dialect(_) => unreachable!("a dialect's location is its own attribute"),
        }
    }
}

impl Reader<'_> {
    /// Decodes the entry at `index` of the table.
    pub(super) fn builtin_attr(&mut self, index: usize) -> Result<AttrOrLocation> {
        let code = self.varint()?;
        // One function for each kind keeps the frames of the recursion small.
        let read: fn(&mut Self, u64) -> Result<Attr> = match code {
            CALL_SITE..=UNKNOWN | FILE_RANGE => {
                return self.builtin_location(code).map(AttrOrLocation::Location);
            }
            DISTINCT => return self.distinct(index).map(AttrOrLocation::Attr),
            UNIT => |_, _| Ok(Attr::UNIT),
            TYPE => |reader, _| Ok(Attr::of_type(reader.context(), reader.ty()?)),
            ARRAY => |reader, _| Ok(Attr::array(reader.context(), &reader.list(Self::attr)?)),
            DICTIONARY => |reader, _| reader.dictionary(),
            STRING => |reader, _| reader.string_attr(),
            TYPED_STRING => |reader, _| reader.typed_string(),
            FLAT_SYMBOL | NESTED_SYMBOL => Self::symbol_ref,
            INTEGER | FLOAT => Self::number,
            DENSE_ARRAY => |reader, _| reader.dense_array(),
            DENSE_RESOURCE | DENSE_NUMBERS | DENSE_STRINGS | SPARSE => Self::elements,
            _ => bail!("no builtin attribute has the code {code}"),
        };
        read(self, code).map(AttrOrLocation::Attr)
    }

    /// Reads an attribute that must be a `V`, which `what` describes.
    pub(super) fn attr_as<V: AttrView>(&mut self, what: &str) -> Result<V> {
        let attr = self.attr()?;
        self.cast(attr, what)
    }

    pub(super) fn cast<V: AttrView>(&self, attr: Attr, what: &str) -> Result<V> {
        let ctx = self.context();
        attr.cast(ctx)
            .ok_or_else(|| Error::new(format!("expected {what}, found {}", attr.display(ctx))))
    }

    fn dictionary(&mut self) -> Result<Attr> {
        let ctx = self.context();
        let entries = self.list(|reader| {
            let name = reader.name()?;
            ensure!(!name.as_str(ctx).is_empty(), "a key of a dictionary is empty");
            Ok(NamedAttr { name, value: reader.attr()? })
        })?;
        let dictionary = DictionaryAttr::new(ctx, &entries);
        ensure!(dictionary.value(ctx).len() == entries.len(), "a dictionary has a key twice");
        Ok(*dictionary)
    }

    fn typed_string(&mut self) -> Result<Attr> {
        let bytes = self.string()?;
        self.spend(bytes.len())?;
        Ok(*StringAttr::from_bytes(self.context(), bytes, self.ty()?))
    }

    fn symbol_ref(&mut self, code: u64) -> Result<Attr> {
        let ctx = self.context();
        let mut path: SmallVec<[Name; 4]> = SmallVec::from_slice(&[self.name()?]);
        if code == NESTED_SYMBOL {
            let nested =
                self.list(|reader| reader.attr_as::<FlatSymbolRefAttr>("a flat symbol"))?;
            path.extend(
                nested.iter().flat_map(|symbol| symbol.symbol_path(ctx)).map(|path| path[0]),
            );
        }
        Ok(Attr::intern(ctx, AttrKind::SymbolRef(path[..].into())))
    }

    fn number(&mut self, code: u64) -> Result<Attr> {
        let (ctx, ty) = (self.context(), self.ty()?);
        match (code, ty.float_kind(ctx), ty.storage_width(ctx)) {
            (FLOAT, Some(kind), _) => Ok(*FloatAttr::from_value(ctx, self.float(kind)?)),
            (INTEGER, None, Some(width)) => Ok(*IntegerAttr::from_value(ctx, ty, self.int(width)?)),
            (FLOAT, ..) => bail!("a float cannot have the type '{}'", ty.display(ctx)),
            _ => bail!("an integer cannot have the type '{}'", ty.display(ctx)),
        }
    }

    fn distinct(&mut self, index: usize) -> Result<Attr> {
        let (ctx, referenced) = (self.context(), self.attr()?);
        let known = self.embedded.distinct.entry(distinct_number(index));
        Ok(**known.or_insert_with(|| DistinctAttr::new(ctx, referenced)))
    }

    fn dense_array(&mut self) -> Result<Attr> {
        let (ctx, element, len, bytes) = (self.context(), self.ty()?, self.varint()?, self.blob()?);
        let size = ElementLayout::of_dense_array(ctx, element)?.size() as u64;
        ensure!(
            len.checked_mul(size) == Some(bytes.len() as u64),
            "a dense array of {len} elements has {} bytes",
            bytes.len()
        );
        Ok(*DenseArrayAttr::from_bytes(ctx, element, bytes))
    }

    fn elements(&mut self, code: u64) -> Result<Attr> {
        let (ctx, ty) = (self.context(), self.ty()?);
        let Some(shaped) = shape_of_elements(ty, ctx) else {
            bail!("elements need a shaped type, not '{}'", ty.display(ctx));
        };
        let elements = match code {
            DENSE_RESOURCE => *DenseResourceElementsAttr::new(ctx, ty, self.resource()?),
            DENSE_NUMBERS => {
                *DenseElementsAttr::from_packed_bytes(ctx, shaped, self.blob()?.into())?
            }
            DENSE_STRINGS => self.dense_strings(shaped)?,
            _ => self.sparse(shaped)?,
        };
        Ok(ElementsAttr(elements).retyped(ctx, ty))
    }

    fn dense_strings(&mut self, ty: ShapedType) -> Result<Attr> {
        let ctx = self.context();
        let count = if self.varint()? == 0 { ty.element_count(ctx).unwrap_or(0) } else { 1 };
        let strings: Vec<_> = (0..count).map(|_| self.string_attr()).collect::<Result<_>>()?;
        DenseElementsAttr::new(ctx, *ty, &strings).map(Attr::from)
    }

    fn sparse(&mut self, ty: ShapedType) -> Result<Attr> {
        let ctx = self.context();
        let indices: DenseIntElementsAttr = self.attr_as("dense integers as sparse indices")?;
        let values: DenseElementsAttr = self.attr_as("dense elements as sparse values")?;
        ensure!(ty.has_static_shape(ctx), "sparse elements need a static shape");
        ensure!(
            (indices.element_type(ctx), values.element_type(ctx))
                == (Type::I64, ty.element_type(ctx)),
            "sparse elements need indices of 'i64' and values of their element type"
        );
        // Splats can stand for any number of rows.
        self.spend(values.len(ctx).max(indices.len(ctx)))?;
        SparseElementsAttr::new(ctx, *ty, indices, values).map(Attr::from)
    }

    fn builtin_location(&mut self, code: u64) -> Result<Location> {
        let ctx = self.context();
        Ok(match code {
            FILE_POINT => Location::file(self.name()?, self.position()?, self.position()?),
            FILE_RANGE => self.file_range()?,
            NAMED => Location::named(ctx, self.name()?, self.location()?),
            CALL_SITE => Location::call_site(ctx, self.location()?, self.location()?),
            FUSED | FUSED_WITH_METADATA => self.fused(code)?,
            _ => Location::UNKNOWN,
        })
    }

    fn position(&mut self) -> Result<u32> {
        narrow(self.varint()?, "a line or a column")
    }

    fn file_range(&mut self) -> Result<Location> {
        let file = self.name()?;
        let [line, column, end_line, end_column] = match self.list(Self::position)?[..] {
            [] => [0; 4],
            [line] => [line, 0, line, 0],
            [line, column] => [line, column, line, column],
            [line, column, end_column] => [line, column, line, end_column],
            [line, column, end_line, end_column] => [line, column, end_line, end_column],
            _ => bail!("a range in a file has more than four numbers"),
        };
        Ok(Location::range(
            self.context(),
            FilePosition { file, line, column },
            end_line,
            end_column,
        ))
    }

    fn fused(&mut self, code: u64) -> Result<Location> {
        let (ctx, parts) = (self.context(), self.list(Self::location)?);
        let metadata = (code == FUSED_WITH_METADATA).then(|| self.attr()).transpose()?;
        for part in &parts {
            if let LocationKind::Fused { locations, .. } = part.kind(ctx) {
                self.spend(locations.len())?;
            }
        }
        Ok(Location::fused(ctx, &parts, metadata))
    }
}
