//! The float formats, and the conversion between their bits and exact numbers.
//!
//! One table describes every format; decoding is exact, and encoding rounds once.

/// How a format spends bit patterns on values that are not finite.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The highest exponent holds infinities and NaNs.
    Ieee,
    /// No infinity; all bits set, apart from the sign, is NaN.
    NanAtTop,
    /// No infinity; what would be the negative zero is NaN.
    NanAtNegativeZero,
    /// Every pattern is a number.
    None,
}

#[derive(Clone, Copy)]
struct Layout {
    exponent_bits: u32,
    /// The stored bits of the significand, without its leading one.
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal: $width:literal, $exponent:literal, $fraction:literal, $bias:literal, $specials:ident;)*) => {
        /// A float format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`")] $kind,)*
        }

        impl FloatKind {
            /// Every format, in the order of declaration.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The format with this type keyword.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$kind),)*
                    _ => None,
                }
            }

            /// The keyword of the type.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            /// The number of bits.
            #[inline]
            pub const fn width(self) -> u32 {
                match self {
                    $(Self::$kind => $width,)*
                }
            }

            const fn layout(self) -> Layout {
                match self {
                    $(Self::$kind => Layout {
                        exponent_bits: $exponent,
                        fraction_bits: $fraction,
                        bias: $bias,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

// Keyword: width, exponent bits, fraction bits, bias, special values.
float_kinds! {
    F4E2M1FN "f4E2M1FN": 4, 2, 1, 1, None;
    F6E2M3FN "f6E2M3FN": 6, 2, 3, 1, None;
    F6E3M2FN "f6E3M2FN": 6, 3, 2, 3, None;
    F8E3M4 "f8E3M4": 8, 3, 4, 3, Ieee;
    F8E4M3 "f8E4M3": 8, 4, 3, 7, Ieee;
    F8E4M3FN "f8E4M3FN": 8, 4, 3, 7, NanAtTop;
    F8E4M3FNUZ "f8E4M3FNUZ": 8, 4, 3, 8, NanAtNegativeZero;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ": 8, 4, 3, 11, NanAtNegativeZero;
    F8E5M2 "f8E5M2": 8, 5, 2, 15, Ieee;
    F8E5M2FNUZ "f8E5M2FNUZ": 8, 5, 2, 16, NanAtNegativeZero;
    F8E8M0FNU "f8E8M0FNU": 8, 8, 0, 127, NanAtTop;
    BF16 "bf16": 16, 8, 7, 127, Ieee;
    F16 "f16": 16, 5, 10, 15, Ieee;
    TF32 "tf32": 19, 8, 10, 127, Ieee;
    F32 "f32": 32, 8, 23, 127, Ieee;
    F64 "f64": 64, 11, 52, 1023, Ieee;
    F80 "f80": 80, 15, 63, 16383, Ieee;
    F128 "f128": 128, 15, 112, 16383, Ieee;
}

/// Where a number goes that lies between two that can be represented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// To the nearer one, and from halfway to the even one.
    NearestEven,
    /// To the nearer one, and from halfway away from zero.
    NearestAway,
    /// To the one of smaller magnitude.
    TowardZero,
    /// To the greater one.
    Upward,
    /// To the lesser one.
    Downward,
}

impl Rounding {
    /// Whether the magnitude that is kept grows by one when the `dropped` low bits of `significand` go.
    pub(super) fn carries(self, negative: bool, significand: u128, dropped: u32) -> bool {
        let (rest, half) = (significand & ones(dropped.min(128)), 1u128.checked_shl(dropped - 1));
        let is_odd = significand.checked_shr(dropped).is_some_and(|kept| kept & 1 == 1);
        match self {
            Self::NearestEven => half.is_some_and(|half| rest > half || rest == half && is_odd),
            Self::NearestAway => half.is_some_and(|half| rest >= half),
            _ => rest != 0 && !self.truncates(negative),
        }
    }

    fn truncates(self, negative: bool) -> bool {
        self == Self::TowardZero || self == if negative { Self::Upward } else { Self::Downward }
    }
}

/// A float apart from its format and sign.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Magnitude {
    /// `significand * 2^exponent`.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    Nan,
}

impl FloatKind {
    /// The number of bits in the significand, its leading one included.
    pub const fn precision(self) -> u32 {
        self.layout().fraction_bits + 1
    }

    /// The sign bit. `f8E8M0FNU` has none.
    pub(super) fn sign_mask(self) -> u128 {
        if self == Self::F8E8M0FNU { 0 } else { 1 << (self.width() - 1) }
    }

    /// Splits bits into whether they are negative, and their magnitude.
    pub(super) fn decode(self, bits: u128) -> (bool, Magnitude) {
        let Layout { exponent_bits, fraction_bits, bias, specials } = self.layout();
        let negative = bits & self.sign_mask() != 0;
        let fraction = bits & ones(fraction_bits);
        let stored_bits = fraction_bits + u32::from(self == Self::F80);
        let biased = (bits >> stored_bits) & ones(exponent_bits);
        let is_top = biased == ones(exponent_bits);
        // `f8E8M0FNU` has no zero, so its lowest exponent is an ordinary one.
        let is_normal = biased != 0 || self == Self::F8E8M0FNU;
        let has_leading_one =
            if self == Self::F80 { bits >> fraction_bits & 1 == 1 } else { is_normal };
        let magnitude = match specials {
            _ if is_normal && !has_leading_one => Magnitude::Nan,
            Specials::Ieee if is_top && fraction == 0 => Magnitude::Infinite,
            Specials::Ieee if is_top => Magnitude::Nan,
            Specials::NanAtTop if is_top && fraction == ones(fraction_bits) => Magnitude::Nan,
            Specials::NanAtNegativeZero if bits == self.sign_mask() => Magnitude::Nan,
            _ => Magnitude::Finite {
                significand: fraction | u128::from(has_leading_one) << fraction_bits,
                exponent: biased as i32 + i32::from(!is_normal) - bias - fraction_bits as i32,
            },
        };
        (negative, magnitude)
    }

    /// The bits of the rounded value. What is too large becomes infinite where the format has an
    /// infinity, else NaN where it has that, else its largest number.
    pub(super) fn encode(self, negative: bool, magnitude: Magnitude, rounding: Rounding) -> u128 {
        let Layout { exponent_bits, fraction_bits, specials, .. } = self.layout();
        let all = ones(exponent_bits + fraction_bits);
        let infinity = ones(exponent_bits) << fraction_bits;
        let rounded = match magnitude {
            Magnitude::Finite { significand, exponent } => {
                let largest = match specials {
                    _ if !rounding.truncates(negative) => u128::MAX,
                    Specials::Ieee => infinity - 1,
                    Specials::NanAtTop => all - 1,
                    Specials::NanAtNegativeZero | Specials::None => all,
                };
                self.round(negative, significand, exponent, rounding).min(largest)
            }
            Magnitude::Infinite | Magnitude::Nan => u128::MAX,
        };
        let unsigned = match specials {
            Specials::Ieee if magnitude == Magnitude::Nan => infinity | 1 << (fraction_bits - 1),
            Specials::Ieee => rounded.min(infinity),
            Specials::NanAtNegativeZero if rounded > all => return self.sign_mask(),
            Specials::NanAtNegativeZero if rounded == 0 => return 0,
            _ if negative && self.sign_mask() == 0 => all,
            _ => rounded.min(all),
        };
        let sign = if negative { self.sign_mask() } else { 0 };
        if self != Self::F80 {
            return sign | unsigned;
        }
        let biased = unsigned >> fraction_bits;
        sign | biased << 64 | u128::from(biased != 0) << 63 | unsigned & ones(fraction_bits)
    }

    /// The exponent and fraction fields of the rounded number, as if the exponent had no upper bound.
    fn round(self, negative: bool, significand: u128, exponent: i32, rounding: Rounding) -> u128 {
        let Layout { exponent_bits, fraction_bits, bias, .. } = self.layout();
        let Some(top) = significand.checked_ilog2() else {
            return 0;
        };
        let lowest_normal = i32::from(self != Self::F8E8M0FNU);
        let biased = (top as i32 + exponent + bias).max(lowest_normal);
        if biased > ones(exponent_bits) as i32 {
            return u128::MAX;
        }
        let excess = biased - bias - fraction_bits as i32 - exponent;
        let kept = match excess {
            ..=0 => significand << -excess,
            _ => {
                significand.checked_shr(excess as u32).unwrap_or(0)
                    + u128::from(rounding.carries(negative, significand, excess as u32))
            }
        };
        // Taking off the leading one lets a carry out of the fraction raise the exponent.
        (((biased as u128) << fraction_bits) + kept).saturating_sub(1 << fraction_bits)
    }
}

/// A mask of the lowest `count` bits.
#[inline]
pub(super) fn ones(count: u32) -> u128 {
    u128::MAX.checked_shr(128 - count).unwrap_or(0)
}
