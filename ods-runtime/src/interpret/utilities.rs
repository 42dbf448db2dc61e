//! The functions of `mlir-runner`'s utility libraries, which a program declares and calls.
//!
//! The interpreter and native code both run these.

use std::fmt::Write;
use std::time::SystemTime;

use crate::eval::{Datum, Dims, Elements, MemRef};
use crate::{Error, FloatValue, FunctionType, IntValue, Ir, Op, Result, Type, VectorType};

/// A function that a program need not define, such as `printMemrefF32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Utility(Action);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Text(&'static str),
    Number { is_unsigned: bool },
    MemRef { title: &'static str, has_data: bool, is_unsigned: bool },
    CountDifferences,
    Seconds,
    Nanoseconds,
    Flops,
}

/// An argument of a [`Utility`].
#[derive(Clone, Debug)]
pub struct UtilityArgument {
    /// A number, or the elements of a memref.
    pub value: Datum,
    /// The offset and the strides of a memref; without them it is contiguous.
    pub layout: Option<(i64, Dims)>,
}

impl Utility {
    /// What the declaration `function` stands for, by its name and its type.
    pub fn of(function: Op, ir: &Ir) -> Option<Self> {
        let (name, ty) = (function.symbol_name(ir)?, FunctionType::of(function, ir)?);
        let name = name.strip_prefix("_mlir_ciface_").unwrap_or(name);
        let is_array = |ty: Type| ty.element_type(ir).is_some() && !ty.is::<VectorType>(ir);
        Some(Self(match (name, ty.inputs(ir), ty.results(ir)) {
            ("printOpen", [], []) => Action::Text("( "),
            ("printClose", [], []) => Action::Text(" )"),
            ("printComma", [], []) => Action::Text(", "),
            ("printNewline", [], []) => Action::Text("\n"),
            ("printI64" | "printU64", [Type::I64 | Type::INDEX], [])
            | ("printF16", [Type::F16], [])
            | ("printBF16", [Type::BF16], [])
            | ("printF32", [Type::F32], [])
            | ("printF64", [Type::F64], []) => Action::Number { is_unsigned: name == "printU64" },
            ("printFlops", [Type::F64], []) => Action::Flops,
            ("rtclock", [], [Type::F64]) => Action::Seconds,
            ("nanoTime", [], [Type::I64]) => Action::Nanoseconds,
            (_, &[ty], []) if name.starts_with("printMemref") && is_array(ty) => Action::MemRef {
                title: if ty.has_rank(ir) { "Memref" } else { "Unranked Memref" },
                has_data: !name.starts_with("printMemrefShape"),
                is_unsigned: prints_unsigned(ty.element_or_self(ir), ir),
            },
            (_, &[a, b], [Type::I64])
                if name.starts_with("verifyMemRef") && a == b && is_array(a) =>
            {
                Action::CountDifferences
            }
            _ => return None,
        }))
    }

    /// Whether it has to do with timing, so that no two runs agree.
    pub(super) fn is_timing(self) -> bool {
        matches!(self.0, Action::Seconds | Action::Nanoseconds | Action::Flops)
    }

    /// Runs it on arguments of the declared types, and gives what it prints and its result.
    ///
    /// # Errors
    /// It depends on poison.
    pub fn call(self, arguments: &[UtilityArgument]) -> Result<(String, Option<Datum>)> {
        let now = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let (mut text, mut result) = (String::new(), None);
        match self.0 {
            Action::Text(fixed) => text += fixed,
            Action::Number { is_unsigned } => text = number_text(&arguments[0].value, is_unsigned)?,
            Action::MemRef { title, has_data, is_unsigned } => {
                let elements = arguments[0].value.as_elements()?;
                let sizes = elements.shape();
                let layout = arguments[0].layout.clone();
                let (offset, strides) = layout.unwrap_or((0, MemRef::row_major_strides(sizes)));
                // A true address would differ from run to run.
                text = format!(
                    "{title} base@ = 0x0 rank = {} offset = {offset} sizes = {sizes:?} strides = {strides:?}",
                    sizes.len()
                );
                if has_data {
                    let [open, close] = if sizes.is_empty() { ["[", "]"] } else { [""; 2] };
                    _ = write!(text, " data = \n{open}");
                    write_rows(&mut text, elements, &mut Dims::new(), is_unsigned)?;
                    text += close;
                }
                text.push('\n');
            }
            Action::CountDifferences => {
                let [actual, expected] = [0, 1].map(|index| arguments[index].value.as_elements());
                result = Some(Datum::index(count_differences(actual?, expected?)?));
            }
            Action::Seconds => result = Some(FloatValue::from(now().as_secs_f64()).into()),
            Action::Nanoseconds => result = Some(IntValue::new(64, now().as_nanos() as i64).into()),
            Action::Flops => {
                eprintln!("{:.6} GFLOPS", arguments[0].value.as_float()?.to_f64() / 1e9)
            }
        }
        Ok((text, result))
    }
}

/// Whether `mlir-runner` prints an integer of this type without a sign.
pub fn prints_unsigned(ty: Type, ir: &Ir) -> bool {
    ty == Type::INDEX || ty == Type::I1 || ty.is_unsigned_integer(ir)
}

/// A number as `vector.print` writes it.
///
/// # Errors
/// It is poison, or no number.
pub fn number_text(number: &Datum, is_unsigned: bool) -> Result<String> {
    Ok(match number {
        Datum::Float(float) => float_text(*float),
        Datum::Tuple(parts) => {
            let parts: Result<Vec<_>> = parts.iter().map(|part| number_text(part, false)).collect();
            format!("({})", parts?.join(","))
        }
        _ if is_unsigned => number.as_int()?.unsigned().to_string(),
        _ => number.as_int()?.to_string(),
    })
}

/// A float as C's `%g` writes it: six digits without the zeros at their end, and an exponent if that
/// is far from zero.
pub fn float_text(float: FloatValue) -> String {
    if float.is_nan() {
        return if float.is_negative() { "-nan" } else { "nan" }.to_owned();
    }
    let value = float.to_f64();
    let scientific = format!("{value:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific;
    };
    let trim = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    match exponent.parse::<i32>().expect("an exponent is a number") {
        exponent @ -4..6 => trim(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}

/// Writes the elements whose indices start with `indices`.
fn write_rows(text: &mut String, all: &Elements, indices: &mut Dims, is_unsigned: bool) -> Result {
    let depth = indices.len();
    let Some(&size) = all.shape().get(depth) else {
        return match all.get(indices)? {
            Datum::Elements(_) => Err(Error::unsupported("cannot print a memref of vectors")),
            element => number_text(element, is_unsigned).map(|number| text.push_str(&number)),
        };
    };
    text.push('[');
    for index in 0..size {
        if index > 0 {
            text.push_str(if depth + 1 < all.shape().len() { ", \n" } else { ", " });
            text.push_str(&" ".repeat(depth + 1));
        }
        indices.push(index);
        write_rows(text, all, indices, is_unsigned)?;
        indices.pop();
    }
    text.push(']');
    Ok(())
}

/// How many elements differ, floats by more than a small fraction; -1 if the shapes do.
fn count_differences(actual: &Elements, expected: &Elements) -> Result<i64> {
    if actual.shape() != expected.shape() {
        return Ok(-1);
    }
    actual.values()?.zip(expected.values()?).try_fold(0, |count, (actual, expected)| {
        actual.check_defined()?;
        expected.check_defined()?;
        let is_close = match (actual, expected) {
            (Datum::Float(actual), Datum::Float(expected)) => {
                let tolerance = if expected.kind().width() < 64 { 1e-6 } else { 1e-12 };
                let (actual, expected) = (actual.to_f64(), expected.to_f64());
                expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs()
            }
            _ => actual.refines(expected),
        };
        Ok(count + i64::from(!is_close))
    })
}
