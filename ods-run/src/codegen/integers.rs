//! The ops of `arith`, `index` and `math` that take integers.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, F64, I8, I64, I128};
use cranelift_codegen::ir::{InstBuilder, Type as Part, Value};
use ods_defs::{arith, index};
use ods_runtime::{FloatKind, Result, TypedOp};

use super::Parts;
use super::function::{Function, unknown};
use crate::kind::Scalar;

/// In the order of `arith::CmpIPredicate` and of `index::IndexCmpPredicate`.
pub(super) const RELATIONS: [IntCC; 10] = [
    IntCC::Equal,
    IntCC::NotEqual,
    IntCC::SignedLessThan,
    IntCC::SignedLessThanOrEqual,
    IntCC::SignedGreaterThan,
    IntCC::SignedGreaterThanOrEqual,
    IntCC::UnsignedLessThan,
    IntCC::UnsignedLessThanOrEqual,
    IntCC::UnsignedGreaterThan,
    IntCC::UnsignedGreaterThanOrEqual,
];

#[derive(Clone, Copy, PartialEq)]
enum Division {
    Remainder,
    TowardZero,
    Upward,
    Downward,
}

impl Function<'_, '_> {
    /// The op with the mnemonic `name`, on integers of `width` bits.
    pub(super) fn integer(
        &mut self,
        name: &str,
        width: u32,
        result: Scalar,
        operands: &[Value],
    ) -> Result<Parts> {
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        let (part, mut extra) = (self.part_of(a), None);
        let spare = part.bits() - width;
        let value = match name {
            "addi" | "add" => self.b.ins().iadd(a, b),
            "subi" | "sub" => self.b.ins().isub(a, b),
            "muli" | "mul" => self.b.ins().imul(a, b),
            "andi" | "and" => self.b.ins().band(a, b),
            "ori" | "or" => self.b.ins().bor(a, b),
            "xori" | "xor" => self.b.ins().bxor(a, b),
            "shli" | "shl" | "shrui" | "shru" | "shrsi" | "shrs" => {
                let (amount, signed) = (self.resize(b, I64, false), self.signed(a, width));
                match name {
                    "shli" | "shl" => self.b.ins().ishl(a, amount),
                    "shrui" | "shru" => self.b.ins().ushr(a, amount),
                    _ => self.b.ins().sshr(signed, amount),
                }
            }
            "divsi" | "divs" => self.divide(a, b, width, true, Division::TowardZero)?,
            "divui" | "divu" => self.divide(a, b, width, false, Division::TowardZero)?,
            "remsi" | "rems" => self.divide(a, b, width, true, Division::Remainder)?,
            "remui" | "remu" => self.divide(a, b, width, false, Division::Remainder)?,
            "ceildivsi" | "ceildivs" => self.divide(a, b, width, true, Division::Upward)?,
            "ceildivui" | "ceildivu" => self.divide(a, b, width, false, Division::Upward)?,
            "floordivsi" | "floordivs" => self.divide(a, b, width, true, Division::Downward)?,
            "maxsi" | "maxs" => self.first_if(IntCC::SignedGreaterThan, a, b, width),
            "maxui" | "maxu" => self.first_if(IntCC::UnsignedGreaterThan, a, b, width),
            "minsi" | "mins" => self.first_if(IntCC::SignedLessThan, a, b, width),
            "minui" | "minu" => self.first_if(IntCC::UnsignedLessThan, a, b, width),
            "cmpi" | "cmp" => {
                let predicate = match self.op.cast::<arith::CmpIOp>(self.ir) {
                    Some(op) => op.predicate(self.ir) as usize,
                    None => index::CmpOp::wrap(self.op).pred(self.ir) as usize,
                };
                return Ok(vec![self.compare(RELATIONS[predicate], a, b, width)]);
            }
            "extui" | "trunci" | "index_castui" | "castu" => self.resize(a, result.part(), false),
            "extsi" | "index_cast" | "casts" => {
                let signed = self.signed(a, width);
                self.resize(signed, result.part(), true)
            }
            "sitofp" | "uitofp" => return Ok(vec![self.int_to_float(a, width, name, result)?]),
            "addui_extended" => {
                let sum = self.b.ins().iadd(a, b);
                let sum = self.wrapped(sum, result);
                extra = Some(self.b.ins().icmp(IntCC::UnsignedLessThan, sum, a));
                sum
            }
            "mulsi_extended" | "mului_extended" => {
                let (low, high) = self.full_product(a, b, width, name == "mulsi_extended");
                extra = Some(self.wrapped(high, result));
                low
            }
            "absi" => {
                let negated = self.b.ins().ineg(a);
                let negated = self.wrapped(negated, result);
                self.first_if(IntCC::SignedGreaterThan, a, negated, width)
            }
            "ctpop" => self.b.ins().popcnt(a),
            "ctlz" => {
                let (zeros, spare) = (self.b.ins().clz(a), self.constant(part, spare.into()));
                self.b.ins().isub(zeros, spare)
            }
            "cttz" => {
                let stops = self.constant(part, !result.mask());
                let stopped = self.b.ins().bor(a, stops);
                self.b.ins().ctz(stopped)
            }
            _ => return Err(unknown()),
        };
        Ok([self.wrapped(value, result)].into_iter().chain(extra).collect())
    }

    /// `value` without the bits that `scalar` lacks.
    pub(super) fn wrapped(&mut self, value: Value, scalar: Scalar) -> Value {
        if scalar.width() == scalar.part().bits() {
            return value;
        }
        let mask = self.constant(scalar.part(), scalar.mask());
        self.b.ins().band(value, mask)
    }

    /// `value` with its sign in all spare bits of its register.
    pub(super) fn signed(&mut self, value: Value, width: u32) -> Value {
        let spare = self.part_of(value).bits() - width;
        if spare == 0 {
            return value;
        }
        let spare = self.index(spare.into());
        let raised = self.b.ins().ishl(value, spare);
        self.b.ins().sshr(raised, spare)
    }

    pub(super) fn resize(&mut self, value: Value, part: Part, is_signed: bool) -> Value {
        match self.part_of(value).bits().cmp(&part.bits()) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.b.ins().ireduce(part, value),
            std::cmp::Ordering::Less if is_signed => self.b.ins().sextend(part, value),
            std::cmp::Ordering::Less => self.b.ins().uextend(part, value),
        }
    }

    /// `value` in at least 64 bits.
    pub(super) fn widened(&mut self, value: Value, width: u32, is_signed: bool) -> Value {
        let value = if is_signed { self.signed(value, width) } else { value };
        self.resize(value, if width > 64 { I128 } else { I64 }, is_signed)
    }

    fn compare(&mut self, relation: IntCC, a: Value, b: Value, width: u32) -> Value {
        let is_signed = relation != relation.unsigned();
        let [a, b] = [a, b].map(|value| if is_signed { self.signed(value, width) } else { value });
        self.b.ins().icmp(relation, a, b)
    }

    fn compare_with(&mut self, relation: IntCC, value: Value, bits: u128) -> Value {
        let other = self.constant(self.part_of(value), bits);
        self.b.ins().icmp(relation, value, other)
    }

    fn first_if(&mut self, relation: IntCC, a: Value, b: Value, width: u32) -> Value {
        let holds = self.compare(relation, a, b, width);
        self.select(holds, a, b)
    }

    /// Chooses 128 bits by halves. Cranelift would make an extremum of it, and has no code for that.
    pub(super) fn select(&mut self, holds: Value, a: Value, b: Value) -> Value {
        if self.part_of(a) != I128 {
            return self.b.ins().select(holds, a, b);
        }
        let [a, b] = [a, b].map(|whole| self.b.ins().isplit(whole));
        let [low, high] = [(a.0, b.0), (a.1, b.1)].map(|(a, b)| self.b.ins().select(holds, a, b));
        self.b.ins().iconcat(low, high)
    }

    fn divide(
        &mut self,
        a: Value,
        b: Value,
        width: u32,
        is_signed: bool,
        division: Division,
    ) -> Result<Value> {
        let is_divisor = self.compare_with(IntCC::NotEqual, b, 0);
        self.check(is_divisor, "divides by zero")?;
        if is_signed && division != Division::Remainder {
            let is_not_least = self.compare_with(IntCC::NotEqual, a, 1 << (width - 1));
            let keeps_sign = self.compare_with(IntCC::NotEqual, b, Scalar::Int(width).mask());
            let fits = self.b.ins().bor(is_not_least, keeps_sign);
            self.check(fits, "overflows: it divides the least number by -1")?;
        }
        let part = self.part_of(a);
        let [a, b] = [a, b].map(|value| self.widened(value, width, is_signed));
        let value = match (width > 64, is_signed, division == Division::Remainder) {
            (false, true, true) => self.b.ins().srem(a, b),
            (false, true, false) => self.b.ins().sdiv(a, b),
            (false, false, true) => self.b.ins().urem(a, b),
            (false, false, false) => self.b.ins().udiv(a, b),
            (true, true, true) => self.call_c("__modti3", &[a, b], &[I128])?[0],
            (true, true, false) => self.call_c("__divti3", &[a, b], &[I128])?[0],
            (true, false, true) => self.call_c("__umodti3", &[a, b], &[I128])?[0],
            (true, false, false) => self.call_c("__udivti3", &[a, b], &[I128])?[0],
        };
        if matches!(division, Division::Remainder | Division::TowardZero) {
            return Ok(self.resize(value, part, false));
        }
        let product = self.b.ins().imul(value, b);
        let is_inexact = self.b.ins().icmp(IntCC::NotEqual, product, a);
        let signs = self.b.ins().bxor(a, b);
        let is_on_that_side = match division {
            _ if !is_signed => self.constant(I8, 1),
            Division::Upward => self.compare_with(IntCC::SignedGreaterThanOrEqual, signs, 0),
            _ => self.compare_with(IntCC::SignedLessThan, signs, 0),
        };
        let moves = self.b.ins().band(is_inexact, is_on_that_side);
        let (value, step) = (self.resize(value, part, false), self.resize(moves, part, false));
        Ok(match division {
            Division::Upward => self.b.ins().iadd(value, step),
            _ => self.b.ins().isub(value, step),
        })
    }

    /// The low and the high `width` bits of a product, each perhaps with more above.
    fn full_product(&mut self, a: Value, b: Value, width: u32, is_signed: bool) -> (Value, Value) {
        let (part, low) = (self.part_of(a), self.b.ins().imul(a, b));
        // With one factor at the top of the register, the wanted bits are those beyond it.
        let [wide_a, wide_b] = [a, b].map(|value| self.widened(value, width, false));
        let spare = self.index((self.part_of(wide_a).bits() - width).into());
        let raised = self.b.ins().ishl(wide_a, spare);
        let high = self.high_half(raised, wide_b);
        let mut high = self.resize(high, part, false);
        for (factor, other) in [(a, b), (b, a)].into_iter().filter(|_| is_signed) {
            let zero = self.constant(part, 0);
            let is_negative = self.compare(IntCC::SignedLessThan, factor, zero, width);
            let excess = self.select(is_negative, other, zero);
            high = self.b.ins().isub(high, excess);
        }
        (low, high)
    }

    /// The upper half of an unsigned product of 64 or 128 bits each.
    fn high_half(&mut self, a: Value, b: Value) -> Value {
        if self.part_of(a) == I64 {
            return self.b.ins().umulhi(a, b);
        }
        let halves = |code: &mut Self, value| {
            let (low, high) = code.b.ins().isplit(value);
            [low, high].map(|half| code.b.ins().uextend(I128, half))
        };
        let multiply_and_add = |code: &mut Self, a, b, addend| {
            let product = code.b.ins().imul(a, b);
            code.b.ins().iadd(product, addend)
        };
        let ([a0, a1], [b0, b1]) = (halves(self, a), halves(self, b));
        let lowest = self.b.ins().imul(a0, b0);
        let [_, carry] = halves(self, lowest);
        let first = multiply_and_add(self, a1, b0, carry);
        let [middle, first_carry] = halves(self, first);
        let second = multiply_and_add(self, a0, b1, middle);
        let [_, second_carry] = halves(self, second);
        let carries = self.b.ins().iadd(first_carry, second_carry);
        multiply_and_add(self, a1, b1, carries)
    }

    fn int_to_float(&mut self, a: Value, width: u32, name: &str, result: Scalar) -> Result<Value> {
        let Scalar::Float(kind) = result else { return Err(unknown()) };
        let (is_signed, part) = (name == "sitofp", if kind == FloatKind::F32 { F32 } else { F64 });
        let wide = self.widened(a, width, is_signed);
        let float = match (width > 64, is_signed) {
            (false, true) => self.b.ins().fcvt_from_sint(part, wide),
            (false, false) => self.b.ins().fcvt_from_uint(part, wide),
            (true, _) => {
                let sign = if is_signed { "" } else { "un" };
                let name = format!("__float{sign}ti{}f", if part == F32 { 's' } else { 'd' });
                self.call_c(&name, &[wide], &[part])?[0]
            }
        };
        Ok(self.rounded(float, kind))
    }
}
