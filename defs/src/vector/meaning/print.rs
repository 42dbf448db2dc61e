//! `vector.print`, which writes what MLIR's runner library does.

use std::fmt::Write;

use ods_runtime::eval::for_each_index;
use ods_runtime::{FloatValue, prelude::*};

use crate::vector::{PrintOp, PrintPunctuation};

impl Execute for PrintOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let mut text = String::new();
        if let Some((value, source)) = operands.first().zip(self.source(ir)) {
            let element = source.ty(ir).element_or_self(ir);
            write_value(
                &mut text,
                value,
                element == Type::INDEX || element == Type::I1 || element.is_unsigned_integer(ir),
            )?;
        }
        text += self.string_literal(ir).unwrap_or(match self.punctuation(ir) {
            PrintPunctuation::NoPunctuation => "",
            PrintPunctuation::NewLine => "\n",
            PrintPunctuation::Comma => ", ",
            PrintPunctuation::Open => "( ",
            PrintPunctuation::Close => " )",
        });
        interpreter.print(&text)?;
        Ok(smallvec![])
    }
}

fn write_value(text: &mut String, value: &Datum, is_unsigned: bool) -> Result {
    match value {
        Datum::Elements(vector) => for_each_index(vector.shape(), |lane| {
            let rank = lane.len().max(1);
            let opened = lane.iter().rev().position(|&index| index > 0).unwrap_or(rank);
            let closed = lane
                .iter()
                .zip(vector.shape())
                .rev()
                .position(|(index, size)| index + 1 < *size)
                .unwrap_or(rank);
            text.push_str(&"( ".repeat(opened));
            write_value(text, vector.get(lane)?, is_unsigned)?;
            text.push_str(&" )".repeat(closed));
            text.push_str(if closed < rank { ", " } else { "" });
            Ok(())
        })?,
        Datum::Float(float) => text.push_str(&float_text(*float)),
        _ if is_unsigned => _ = write!(text, "{}", value.as_int()?.unsigned()),
        _ => _ = write!(text, "{}", value.as_int()?),
    }
    Ok(())
}

/// A float as `vector.print` writes it.
pub fn float_text(float: FloatValue) -> String {
    match (float.is_nan(), float.is_negative()) {
        (true, true) => "-nan".to_owned(),
        (true, false) => "nan".to_owned(),
        (false, _) => general_notation(float.to_f64()),
    }
}

/// C's `%g`: six digits without the zeros at their end, with an exponent if that is far from zero.
fn general_notation(value: f64) -> String {
    let scientific = format!("{value:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific;
    };
    let trim = |digits: &str| {
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            digits
        }
        .to_owned()
    };
    match exponent.parse::<i32>().expect("an exponent is a number") {
        exponent @ -4..6 => trim(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}
