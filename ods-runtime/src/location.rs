//! Where an op or a block argument came from.
//!
//! A point in a file, which nearly every op has, is stored inline and never interned. Every other
//! location is an attribute. Each location has one representation, so `==` compares meanings.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::types::owned;
use crate::view::attr_view;
use crate::{Attr, AttrKind, Context, Name, Printer};

/// A place in some source, or an account of how several places came together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(Storage);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Storage {
    Point(FilePosition),
    Attr(Attr),
}

/// A point in a file. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FilePosition {
    /// The name of the file.
    pub file: Name,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// The contents of a [`Location`], to match on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocationKind<'a> {
    /// `unknown`
    Unknown,
    /// `"file":1:2`, or `"file":1:2 to 3:4`
    File {
        /// Where it starts.
        start: FilePosition,
        /// The last line; that of the start for a point.
        end_line: u32,
        /// The last column; that of the start for a point.
        end_column: u32,
    },
    /// `"name"(child)`
    Named {
        /// The name.
        name: Name,
        /// The place that is named, which may be unknown.
        child: Location,
    },
    /// `callsite(callee at caller)`
    CallSite {
        /// The place inside the function.
        callee: Location,
        /// The place of the call.
        caller: Location,
    },
    /// `fused<metadata>[a, b]`
    Fused {
        /// The places that came together.
        locations: Cow<'a, [Location]>,
        /// How they did.
        metadata: Option<Attr>,
    },
    /// `#dialect.name<..>`: an attribute that a dialect defines to be a location.
    Dialect(Attr),
}

/// Marks a dialect's attribute that is a location.
#[doc(hidden)]
pub struct IsLocation;

impl LocationKind<'_> {
    pub(crate) fn into_owned(self) -> LocationKind<'static> {
        use LocationKind::*;
        match self {
            Unknown => Unknown,
            File { start, end_line, end_column } => File { start, end_line, end_column },
            Named { name, child } => Named { name, child },
            CallSite { callee, caller } => CallSite { callee, caller },
            Fused { locations, metadata } => Fused { locations: owned(locations), metadata },
            Dialect(attr) => Dialect(attr),
        }
    }

    fn point(start: FilePosition) -> Self {
        Self::File { start, end_line: start.line, end_column: start.column }
    }
}

impl Location {
    /// No known place.
    pub const UNKNOWN: Self = Self(Storage::Attr(Attr::UNKNOWN_LOCATION));

    /// A point in a file.
    pub const fn file(file: Name, line: u32, column: u32) -> Self {
        Self(Storage::Point(FilePosition { file, line, column }))
    }

    /// A stretch of a file.
    pub fn range(ctx: &Context, start: FilePosition, end_line: u32, end_column: u32) -> Self {
        Self::intern(ctx, LocationKind::File { start, end_line, end_column })
    }

    /// A place with a name.
    pub fn named(ctx: &Context, name: Name, child: Self) -> Self {
        Self::intern(ctx, LocationKind::Named { name, child })
    }

    /// A place in a function, as reached from a call.
    pub fn call_site(ctx: &Context, callee: Self, caller: Self) -> Self {
        Self::intern(ctx, LocationKind::CallSite { callee, caller })
    }

    /// Several places as one. Unknown and repeated places are dropped, and fused ones with the same
    /// metadata are opened.
    pub fn fused(ctx: &Context, locations: &[Self], metadata: Option<Attr>) -> Self {
        let mut parts = Vec::new();
        for &location in locations.iter().filter(|&&location| location != Self::UNKNOWN) {
            match location.kind(ctx) {
                LocationKind::Fused { locations, metadata: inner } if inner == metadata => {
                    parts.extend_from_slice(&locations)
                }
                _ => parts.push(location),
            }
        }
        let mut seen = FxHashSet::default();
        parts.retain(|&part| seen.insert(part));
        if parts.is_empty() {
            parts.push(Self::UNKNOWN);
        }
        match (&parts[..], metadata) {
            (&[only], None) => only,
            _ => Self::intern(ctx, LocationKind::Fused { locations: parts.into(), metadata }),
        }
    }

    fn intern(ctx: &Context, kind: LocationKind<'_>) -> Self {
        Self::inline(&kind)
            .unwrap_or_else(|| Self(Storage::Attr(Attr::intern(ctx, AttrKind::Location(kind)))))
    }

    fn inline(kind: &LocationKind<'_>) -> Option<Self> {
        match *kind {
            LocationKind::File { start, .. } if *kind == LocationKind::point(start) => {
                Some(Self(Storage::Point(start)))
            }
            _ => None,
        }
    }

    /// The point in a file that this is, and that is not interned.
    pub(crate) fn as_point(self) -> Option<FilePosition> {
        if let Storage::Point(point) = self.0 { Some(point) } else { None }
    }

    /// The location that an attribute holds.
    pub fn from_attr(attr: Attr, ctx: &Context) -> Option<Self> {
        let stored = Self(Storage::Attr(attr));
        match attr.kind(ctx) {
            AttrKind::Location(kind) => Some(Self::inline(kind).unwrap_or(stored)),
            // What only the C++ of an imported dialect defines may be one.
            AttrKind::Opaque { dialect, .. } => {
                ctx.dialect(dialect.as_str(ctx))?.is_open.then_some(stored)
            }
            _ => attr.vtable::<IsLocation>(ctx).map(|_| stored),
        }
    }

    /// The location as an attribute.
    pub fn to_attr(self, ctx: &Context) -> Attr {
        match self.0 {
            Storage::Point(start) => {
                Attr::intern(ctx, AttrKind::Location(LocationKind::point(start)))
            }
            Storage::Attr(attr) => attr,
        }
    }

    /// The contents, to match on.
    pub fn kind(self, ctx: &Context) -> LocationKind<'_> {
        let attr = match self.0 {
            Storage::Point(start) => return LocationKind::point(start),
            Storage::Attr(attr) => attr,
        };
        match attr.kind(ctx) {
            AttrKind::Location(LocationKind::Fused { locations, metadata }) => {
                LocationKind::Fused { locations: locations[..].into(), metadata: *metadata }
            }
            AttrKind::Location(kind) => kind.clone(),
            _ => LocationKind::Dialect(attr),
        }
    }

    /// The point to show in a message: the first one found through names, callees and fusions.
    pub fn position(self, ctx: &Context) -> Option<FilePosition> {
        match self.kind(ctx) {
            LocationKind::Unknown | LocationKind::Dialect(_) => None,
            LocationKind::File { start, .. } => Some(start),
            LocationKind::Named { child, .. } => child.position(ctx),
            LocationKind::CallSite { callee, caller } => {
                callee.position(ctx).or_else(|| caller.position(ctx))
            }
            LocationKind::Fused { locations, .. } => {
                locations.iter().find_map(|part| part.position(ctx))
            }
        }
    }

    /// The first name that is found through callees, callers and fusions.
    pub fn first_name(self, ctx: &Context) -> Option<Name> {
        match self.kind(ctx) {
            LocationKind::Named { name, .. } => Some(name),
            LocationKind::CallSite { callee, caller } => {
                callee.first_name(ctx).or_else(|| caller.first_name(ctx))
            }
            LocationKind::Fused { locations, .. } => {
                locations.iter().find_map(|part| part.first_name(ctx))
            }
            LocationKind::Unknown | LocationKind::File { .. } | LocationKind::Dialect(_) => None,
        }
    }

    /// The location as text: `loc(..)`.
    pub fn display(self, ctx: &Context) -> String {
        Printer::display(ctx, |printer| printer.location(self))
    }
}

attr_view! {
    /// A location, as an attribute.
    LocationAttr if |attr, ctx| Location::from_attr(attr, ctx).is_some()
}

impl LocationAttr {
    /// The attribute for `location`.
    pub fn new(ctx: &Context, location: Location) -> Self {
        Self(location.to_attr(ctx))
    }

    /// The location.
    pub fn value(self, ctx: &Context) -> Location {
        Location::from_attr(self.0, ctx).expect("a location attribute holds a location")
    }
}
