//! The conversions and operators of generated enums and flag sets.
//!
//! They work on tables of numbers, so that little is compiled for each enum. The underscore of
//! `_VALUES` keeps that name apart from every case's.

use std::fmt;

/// Text that is no case of an enum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCase {
    text: String,
    cases: &'static [&'static str],
}

impl fmt::Display for UnknownCase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "'{}' is not one of: {}", self.text, self.cases.join(", "))
    }
}

impl std::error::Error for UnknownCase {}

/// The position of `text` among the spellings `cases`.
pub fn find_case(cases: &'static [&'static str], text: &str) -> Result<usize, UnknownCase> {
    let position = cases.iter().position(|&case| case == text);
    position.ok_or_else(|| UnknownCase { text: text.to_owned(), cases })
}

/// The position of `value` among the rising `values` of an enum's cases.
pub fn find_value(values: &[u64], value: u64) -> Option<usize> {
    values.binary_search(&value).ok()
}

/// The spelling of the case `value`, given the rising `values` and the `names` of all cases.
pub fn spelling(values: &[u64], names: &[&'static str], value: u64) -> &'static str {
    names[values.partition_point(|&other| other < value)]
}

/// Whether `bits` are those of some of the cases `values` together.
pub fn is_union(values: &[u64], bits: u64) -> bool {
    values.iter().filter(|&case| case & !bits == 0).fold(0, |held, case| held | case) == bits
}

/// How a set of flags is written.
pub struct FlagSyntax {
    /// What stands between two cases.
    pub separator: &'static str,
    /// Whether a group is written in place of its members, and not besides them.
    pub prefers_groups: bool,
}

impl FlagSyntax {
    /// Writes the cases that make up `bits`. `values` has the bits of each of `names`.
    pub fn write(
        &self,
        mut bits: u64,
        names: &[&str],
        values: &[u64],
        formatter: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let cases = || values.iter().copied().zip(names.iter().copied());
        if bits == 0 {
            return formatter
                .write_str(cases().find(|&(value, _)| value == 0).map_or("", |(_, name)| name));
        }
        let mut separator = "";
        let mut write =
            |name| write!(formatter, "{}{name}", std::mem::replace(&mut separator, self.separator));
        if self.prefers_groups {
            for (group, name) in cases().rev().filter(|(value, _)| value.count_ones() > 1) {
                if bits & group == group {
                    write(name)?;
                    bits &= !group;
                }
            }
        }
        cases()
            .filter(|&(value, _)| value != 0 && bits & value == value)
            .try_for_each(|(_, name)| write(name))
    }

    /// The bits of the cases in `text`.
    pub fn parse(
        &self,
        text: &str,
        names: &'static [&'static str],
        values: &[u64],
    ) -> Result<u64, UnknownCase> {
        if text.is_empty() {
            return Ok(0);
        }
        let mut cases = text.split(self.separator.trim()).map(|case| find_case(names, case.trim()));
        cases.try_fold(0, |bits, index| Ok(bits | values[index?]))
    }
}

/// Completes an enum, given its cases by rising value, each with its spelling.
#[macro_export]
#[doc(hidden)]
macro_rules! int_enum {
    ($name:ident as $integer:ident $(, $case:ident = $text:tt)* $(,)?) => {
        impl $name {
            /// Every case.
            pub const ALL: &'static [Self] = &[$(Self::$case),*];
            const NAMES: &'static [&'static str] = &[$($text),*];
            const _VALUES: &'static [u64] = &[$(Self::$case as u64),*];

            /// The case's number.
            #[inline]
            pub const fn value(self) -> $integer {
                self as $integer
            }

            /// The case with the number `value`.
            #[inline]
            pub fn from_value(value: $integer) -> ::core::option::Option<Self> {
                let index = $crate::support::find_value(Self::_VALUES, value as u64)?;
                ::core::option::Option::Some(Self::ALL[index])
            }

            /// The case's spelling in the IR.
            #[inline]
            pub fn as_str(self) -> &'static str {
                $crate::support::spelling(Self::_VALUES, Self::NAMES, self as u64)
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::UnknownCase;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::UnknownCase> {
                ::core::result::Result::Ok(Self::ALL[$crate::support::find_case(Self::NAMES, text)?])
            }
        }
    };
}

/// Completes a `struct Name(integer)` that has a `SYNTAX`, given its cases with their spellings.
#[macro_export]
#[doc(hidden)]
macro_rules! bit_enum {
    ($name:ident as $integer:ident $(, $case:ident = $text:tt)* $(,)?) => {
        impl $name {
            /// Every case.
            pub const ALL: &'static [Self] = &[$(Self::$case),*];
            const NAMES: &'static [&'static str] = &[$($text),*];
            const _VALUES: &'static [u64] = &[$(Self::$case.0 as u64),*];

            /// The set with no flag.
            #[inline]
            pub const fn empty() -> Self {
                Self(0)
            }

            /// The bits of the flags.
            #[inline]
            pub const fn value(self) -> $integer {
                self.0
            }

            /// The set with the bits `value`, if they are those of some cases together.
            #[inline]
            pub fn from_value(value: $integer) -> ::core::option::Option<Self> {
                $crate::support::is_union(Self::_VALUES, value as u64).then_some(Self(value))
            }

            /// Whether no flag is set.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether all flags of `other` are set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any flag of `other` is set.
            #[inline]
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// The flags of both sets, as `|` gives them but also in a constant.
            #[inline]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        $crate::bit_enum!(@operator $name, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        $crate::bit_enum!(@operator $name, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        $crate::bit_enum!(@operator $name, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                Self::SYNTAX.write(self.0.into(), Self::NAMES, Self::_VALUES, formatter)
            }
        }

        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(formatter, "{}({self})", stringify!($name))
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::UnknownCase;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::UnknownCase> {
                let bits = Self::SYNTAX.parse(text, Self::NAMES, Self::_VALUES)?;
                ::core::result::Result::Ok(Self(bits as $integer))
            }
        }
    };
    (@operator $name:ident, $trait:ident::$method:ident, $assign_trait:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl ::core::ops::$trait for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl ::core::ops::$assign_trait for $name {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = ::core::ops::$trait::$method(*self, other);
            }
        }
    };
}
