//! `vector.print`, which writes what MLIR's runner library does.

use ods_runtime::eval::for_each_index;
use ods_runtime::interpret::{number_text, prints_unsigned};
use ods_runtime::prelude::*;

use crate::vector::{PrintOp, PrintPunctuation};

impl Execute for PrintOp {
    fn execute(self, ir: &Ir, operands: &[Datum], interpreter: &mut Interpreter<'_>) -> Evaluated {
        let mut text = String::new();
        if let Some((value, source)) = operands.first().zip(self.source(ir)) {
            let element = source.ty(ir).element_or_self(ir);
            write_value(&mut text, value, prints_unsigned(element, ir))?;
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
        _ => text.push_str(&number_text(value, is_unsigned)?),
    }
    Ok(())
}
