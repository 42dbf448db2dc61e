//! `vector.print`, as calls of the functions of MLIR's runner library.

use cranelift_codegen::ir::{self as clif, InstBuilder};
use ods_defs::vector::{PrintOp, PrintPunctuation};
use ods_runtime::prelude::*;

use super::function::Function;
use crate::kind::{Scalar, unsupported};

impl Function<'_, '_> {
    pub(super) fn print(&mut self, op: PrintOp) -> Result {
        let ir = self.ir;
        if let Some(source) = op.source(ir) {
            let (ty, lanes) = (source.ty(ir), self.parts(&[source]));
            match ty.shape(ir) {
                Some([]) => self.print_lanes(&lanes, &[1], ty.element_or_self(ir))?,
                shape => self.print_lanes(&lanes, shape.unwrap_or(&[]), ty.element_or_self(ir))?,
            }
        }
        if let Some(text) = op.string_literal(ir) {
            let text = self.text(text)?;
            self.write("printString", &[text])?;
        } else {
            match op.punctuation(ir) {
                PrintPunctuation::NoPunctuation => {}
                PrintPunctuation::NewLine => self.write("printNewline", &[])?,
                PrintPunctuation::Comma => self.write("printComma", &[])?,
                PrintPunctuation::Open => self.write("printOpen", &[])?,
                PrintPunctuation::Close => self.write("printClose", &[])?,
            }
        }
        self.retreat_after_fault();
        Ok(())
    }

    fn print_lanes(&mut self, lanes: &[clif::Value], shape: &[i64], ty: Type) -> Result {
        let Some((&rows, inner)) = shape.split_first() else {
            return self.print_number(lanes[0], ty);
        };
        for (number, row) in lanes.chunks(lanes.len() / rows as usize).enumerate() {
            self.write(if number == 0 { "printOpen" } else { "printComma" }, &[])?;
            self.print_lanes(row, inner, ty)?;
        }
        self.write("printClose", &[])
    }

    fn print_number(&mut self, number: clif::Value, ty: Type) -> Result {
        let width = match Scalar::of(ty, self.ir)? {
            Scalar::Int(width) => width,
            Scalar::Float(kind) => {
                let double = self.exact(number, kind);
                return self.write("printF64", &[double]);
            }
        };
        let is_signed = ty != Type::INDEX && ty != Type::I1 && !ty.is_unsigned_integer(self.ir);
        let wide = self.widened(number, width, is_signed);
        if width <= 64 {
            return self.write(if is_signed { "printI64" } else { "printU64" }, &[wide]);
        } else if self.host().is_none() {
            return Err(unsupported("prints more than 64 bits from an object file"));
        }
        let halves = self.b.ins().isplit(wide);
        self.write(if is_signed { "printI128" } else { "printU128" }, &[halves.0, halves.1])
    }

    fn write(&mut self, function: &str, arguments: &[clif::Value]) -> Result {
        let arguments: Vec<_> = self.host().into_iter().chain(arguments.iter().copied()).collect();
        self.call_c(function, &arguments, &[]).map(drop)
    }
}
