//! Chooses the arguments that a function is tried on.
//!
//! Where the arguments have few values, all are tried. Otherwise come all combinations of edge
//! values if there is room, and then seeded random ones, which also favour the edges and the
//! function's own constants. An `index` stays within 32 bits, as on the narrowest target.

use fastrand::Rng;

use crate::eval::{Datum, Dims, Elements};
use crate::{ComplexType, DYNAMIC, Error, FloatKind, FloatValue, IntValue, Ir, Op, Result, Type};

/// How many of a function's constants serve as arguments.
const MAX_CONSTANTS: usize = 32;

/// How wild the numbers of a sample are.
#[derive(Clone, Copy, PartialEq)]
enum Mood {
    /// Each index is 1, and all else small and positive: what most functions are defined for.
    Plain,
    Small,
    Wild,
}

pub(super) struct Samples<'a> {
    ir: &'a Ir,
    types: &'a [Type],
    rng: Rng,
    constants: Vec<Datum>,
    /// For each argument, the values whose combinations are all tried.
    grid: Option<Vec<Vec<Datum>>>,
    /// How many samples there are.
    pub count: usize,
    /// Whether to keep to small numbers, since large ones make the function run too long.
    pub is_tamed: bool,
}

impl<'a> Samples<'a> {
    pub fn new(ir: &'a Ir, function: Op, types: &'a [Type], count: usize) -> Self {
        let numbers = function.walk(ir).flat_map(|op| op.results(ir)).filter_map(|value| {
            let constant = value.constant(ir)?;
            (constant.as_int_value(ir).cloned().map(Datum::Int))
                .or_else(|| constant.as_float_value(ir).map(Datum::Float))
        });
        let grid = |values: &dyn Fn(Type) -> Option<Vec<Datum>>, room: usize| {
            let grid: Vec<_> = types.iter().map(|&ty| values(ty)).collect::<Option<_>>()?;
            let size =
                grid.iter().try_fold(1usize, |size, values| size.checked_mul(values.len()))?;
            (size <= room).then_some((grid, size))
        };
        let (grid, count) = match grid(&|ty| every_value(ir, ty, count), count) {
            Some((grid, size)) => (Some(grid), size),
            None => (grid(&|ty| edge_values(ir, ty), count * 3 / 4).map(|(grid, _)| grid), count),
        };
        let constants = numbers.take(MAX_CONSTANTS).collect();
        Self { ir, types, rng: Rng::with_seed(0), constants, grid, count, is_tamed: false }
    }

    /// The sample with this number. A memref is given as its elements.
    pub fn get(&mut self, number: usize) -> Result<Vec<Datum>> {
        if let Some(sample) = self.on_grid(number) {
            return Ok(sample);
        }
        let mood = match number {
            0 => Mood::Plain,
            _ if self.is_tamed || number % 4 == 1 => Mood::Small,
            _ => Mood::Wild,
        };
        // Dynamic sizes mostly have to agree.
        let size = if mood == Mood::Plain { 4 } else { self.rng.i64(0..6) };
        let size = Some(size).filter(|_| number % 8 != 7);
        let mut sample = Vec::<Datum>::new();
        for (position, &ty) in self.types.iter().enumerate() {
            let earlier = self.types[..position].iter().rposition(|&other| other == ty);
            sample.push(match earlier.filter(|_| mood == Mood::Wild && self.rng.u8(..8) == 0) {
                Some(earlier) => sample[earlier].clone(),
                None => self.value(ty, mood, size)?,
            });
        }
        Ok(sample)
    }

    fn on_grid(&self, mut number: usize) -> Option<Vec<Datum>> {
        let pick = |values: &Vec<Datum>| {
            let value = values[number % values.len()].clone();
            number /= values.len();
            value
        };
        let sample = self.grid.as_ref()?.iter().map(pick).collect();
        (number == 0).then_some(sample)
    }

    fn value(&mut self, ty: Type, mood: Mood, size: Option<i64>) -> Result<Datum> {
        let ir = self.ir;
        if let Some(complex) = ty.cast::<ComplexType>(ir) {
            let parts = [(); 2].map(|()| self.value(complex.element_type(ir), mood, size));
            return Ok(Datum::Tuple(parts.into_iter().collect::<Result<_>>()?));
        }
        if let Some(element) = ty.element_type(ir).filter(|_| ty.info(ir).is_none()) {
            let sizes = ty.shape(ir).unwrap_or(&[DYNAMIC]).iter();
            let sizes = sizes.map(|&stated| {
                if stated == DYNAMIC { size.unwrap_or_else(|| self.rng.i64(0..6)) } else { stated }
            });
            return Ok(Elements::from_fn(&sizes.collect::<Dims>(), |_| {
                self.value(element, mood, size)
            })?
            .into());
        }
        match (ty.float_kind(ir), ty.storage_width(ir)) {
            (Some(kind), _) => Ok(self.float(kind, mood).into()),
            (_, Some(width)) => Ok(self.integer(ty, width, mood).into()),
            _ => Err(Error::unsupported(format!(
                "no argument of type '{}' can be made up",
                ty.display(ir)
            ))),
        }
    }

    fn integer(&mut self, ty: Type, width: u32, mood: Mood) -> IntValue {
        let used = used_bits(ty, width);
        let value = match (mood, self.rng.u8(..10), self.rng.choice(&self.constants)) {
            (Mood::Plain, ..) if ty == Type::INDEX => IntValue::new(used, 1),
            (Mood::Plain, ..) => IntValue::new(used, self.rng.i64(1..4)),
            (Mood::Small, ..) => IntValue::new(used, self.rng.i64(0..5)),
            (_, 0..2, Some(Datum::Int(constant))) => constant
                .resize_signed(used)
                .wrapping_add(&IntValue::new(used, self.rng.i64(-1..=1))),
            (_, 0..6, _) => integer_edge(used, self.rng.usize(..INTEGER_EDGES)),
            (_, 6..8, _) => IntValue::new(used, self.rng.i64(-9..=i64::from(used) + 1)),
            _ => IntValue::from_le_bytes(
                used,
                &(0..used.div_ceil(8)).map(|_| self.rng.u8(..)).collect::<Vec<_>>(),
            ),
        };
        value.resize_signed(width)
    }

    fn float(&mut self, kind: FloatKind, mood: Mood) -> FloatValue {
        match (mood, self.rng.u8(..10), self.rng.choice(&self.constants)) {
            (Mood::Plain | Mood::Small, ..) => {
                FloatValue::new(kind, f64::from(self.rng.u8(1..16)) / 4.0)
            }
            (_, 0, Some(Datum::Float(constant))) => constant.convert(kind),
            (_, 0..5, _) => float_edge(kind, self.rng.usize(..FLOAT_EDGES)),
            (_, 5..8, _) => FloatValue::new(kind, self.rng.f64() * 20.0 - 10.0),
            _ => plain_nan(FloatValue::from_bits(kind, self.rng.u128(..))),
        }
    }
}

/// No op promises to keep the bits of a NaN, so only one NaN is tried.
fn plain_nan(value: FloatValue) -> FloatValue {
    if value.is_nan() { FloatValue::new(value.kind(), f64::NAN) } else { value }
}

fn used_bits(ty: Type, width: u32) -> u32 {
    if ty == Type::INDEX { 32 } else { width }
}

const INTEGER_EDGES: usize = 8;

fn integer_edge(width: u32, number: usize) -> IntValue {
    match [1, 0, -1, 2, -2, 3].get(number) {
        Some(&small) => IntValue::new(width, small),
        None if number.is_multiple_of(2) => IntValue::signed_min(width),
        None => IntValue::signed_max(width),
    }
}

const FLOAT_EDGES: usize = 9;

fn float_edge(kind: FloatKind, number: usize) -> FloatValue {
    match [1.0, 0.0, -0.0, -1.0, 0.1, f64::INFINITY, f64::NEG_INFINITY, f64::NAN].get(number) {
        Some(&value) => FloatValue::new(kind, value),
        None => FloatValue::from(f64::MAX).convert_rounding(kind, crate::Rounding::TowardZero),
    }
}

fn edge_values(ir: &Ir, ty: Type) -> Option<Vec<Datum>> {
    let width = ty.storage_width(ir)?;
    Some(match ty.float_kind(ir) {
        Some(kind) => (0..FLOAT_EDGES).map(|number| float_edge(kind, number).into()).collect(),
        None => every_value(ir, ty, INTEGER_EDGES).unwrap_or_else(|| {
            (0..INTEGER_EDGES)
                .map(|number| {
                    integer_edge(used_bits(ty, width), number).resize_signed(width).into()
                })
                .collect()
        }),
    })
}

/// All values of a scalar type that has at most `room`.
fn every_value(ir: &Ir, ty: Type, room: usize) -> Option<Vec<Datum>> {
    let width = ty.storage_width(ir)?;
    let value = |bits: usize| match ty.float_kind(ir) {
        Some(kind) => plain_nan(FloatValue::from_bits(kind, bits as u128)).into(),
        None => IntValue::new(width, bits as i64).into(),
    };
    Some((0..1usize.checked_shl(width).filter(|&count| count <= room)?).map(value).collect())
}
