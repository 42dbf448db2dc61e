//! The ops of `arith` and `math` that take floats. Those of 16 bits are computed in `f64`.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I8, I16, I64, I128};
use cranelift_codegen::ir::{InstBuilder, MemFlags, Value};
use ods_defs::arith::{self, CmpFPredicate, RoundingMode};
use ods_runtime::{FloatKind, Result, TypedOp};

use super::function::{Function, unknown};
use crate::host::UNARY_FUNCTIONS;
use crate::kind::{Element, Scalar, unsupported};

/// The bits after the point in an `f64`, and the bias of its exponent.
const FRACTION: i64 = 52;
const BIAS: i64 = 1023;

/// The same for a float of 16 bits, and the bits of its infinity.
fn half_format(kind: FloatKind) -> (i64, i64, i64) {
    let fraction = i64::from(kind.precision()) - 1;
    (fraction, (1 << (14 - fraction)) - 1, 0x7fff >> fraction << fraction)
}

impl Function<'_, '_> {
    /// The op with the mnemonic `name`, on floats of this `kind`.
    pub(super) fn float(
        &mut self,
        name: &str,
        kind: FloatKind,
        result: Scalar,
        operands: &[Value],
    ) -> Result<Value> {
        let computed = |&value: &Value| match Scalar::Float(kind).is_half() {
            true if self.part_of(value) == I16 => self.exact(value, kind),
            _ => value,
        };
        let values: Vec<Value> = operands.iter().map(computed).collect();
        let (a, b) = (values[0], values[values.len().min(2) - 1]);
        let Scalar::Float(target) = result else {
            return self.float_to_int(name, a, b, result);
        };
        let value = match name {
            "addf" => self.b.ins().fadd(a, b),
            "subf" => self.b.ins().fsub(a, b),
            "mulf" => self.b.ins().fmul(a, b),
            "divf" => self.b.ins().fdiv(a, b),
            "fma" => self.b.ins().fma(a, b, values[2]),
            "negf" => self.b.ins().fneg(a),
            "absf" => self.b.ins().fabs(a),
            "copysign" => self.b.ins().fcopysign(a, b),
            "ceil" => self.b.ins().ceil(a),
            "floor" => self.b.ins().floor(a),
            "trunc" => self.b.ins().trunc(a),
            "roundeven" => self.b.ins().nearest(a),
            "sqrt" => self.b.ins().sqrt(a),
            "rsqrt" => {
                let (root, one) = (self.b.ins().sqrt(a), self.b.ins().f64const(1.0));
                let root = self.rounded(root, kind);
                let root = self.exact(root, kind);
                self.b.ins().fdiv(one, root)
            }
            "maximumf" => self.b.ins().fmax(a, b),
            "minimumf" => self.b.ins().fmin(a, b),
            "maxnumf" | "minnumf" => {
                let [a, b] = [(a, b), (b, a)].map(|(own, other)| {
                    let is_nan = self.b.ins().fcmp(FloatCC::Unordered, own, own);
                    self.b.ins().select(is_nan, other, own)
                });
                if name == "maxnumf" { self.b.ins().fmax(a, b) } else { self.b.ins().fmin(a, b) }
            }
            "extf" => a,
            "truncf" => match arith::TruncFOp::wrap(self.op).roundingmode(self.ir) {
                None | Some(RoundingMode::ToNearestEven) => a,
                Some(_) => return Err(unsupported("has a rounding mode")),
            },
            "remf" => self.call_on_doubles("fmod", &[a, b])?,
            "powf" => self.call_on_doubles("pow", &[a, b])?,
            "atan2" => self.call_on_doubles(name, &[a, b])?,
            "fpowi" => self.whole_power(a, operands[1])?,
            _ if UNARY_FUNCTIONS.iter().any(|&(known, _)| known == name) => {
                self.call_on_doubles(name, &[a])?
            }
            _ => return Err(unknown()),
        };
        Ok(self.rounded(value, target))
    }

    fn float_to_int(&mut self, name: &str, a: Value, b: Value, result: Scalar) -> Result<Value> {
        let (double, infinity) = (self.promoted(a), self.b.ins().f64const(f64::INFINITY));
        let size = self.b.ins().fabs(double);
        let value = match (name, result.width() > 64) {
            ("cmpf", _) => return Ok(self.compare_floats(a, b)),
            ("isnan", _) => self.b.ins().fcmp(FloatCC::Unordered, a, a),
            ("isinf", _) => self.b.ins().fcmp(FloatCC::Equal, size, infinity),
            ("isfinite", _) => self.b.ins().fcmp(FloatCC::LessThan, size, infinity),
            ("fptosi", false) => self.b.ins().fcvt_to_sint_sat(I64, a),
            ("fptoui", false) => self.b.ins().fcvt_to_uint_sat(I64, a),
            ("fptosi", true) => self.call_c("__fixdfti", &[double], &[I128])?[0],
            ("fptoui", true) => self.call_c("__fixunsdfti", &[double], &[I128])?[0],
            _ => return Err(unknown()),
        };
        let value = self.resize(value, result.part(), false);
        Ok(self.wrapped(value, result))
    }

    /// AArch64 has only these four relations, so the others are made of them.
    pub(super) fn compare_floats(&mut self, a: Value, b: Value) -> Value {
        use CmpFPredicate::*;
        use FloatCC::{Equal, LessThan, LessThanOrEqual, Unordered};
        let predicate = arith::CmpFOp::wrap(self.op).predicate(self.ir);
        let holds = match predicate {
            AlwaysFalse | AlwaysTrue => self.b.ins().fcmp(LessThan, a, a),
            Oeq | Une => self.b.ins().fcmp(Equal, a, b),
            Olt | Uge => self.b.ins().fcmp(LessThan, a, b),
            Ogt | Ule => self.b.ins().fcmp(LessThan, b, a),
            Ole | Ugt => self.b.ins().fcmp(LessThanOrEqual, a, b),
            Oge | Ult => self.b.ins().fcmp(LessThanOrEqual, b, a),
            Uno | Ord => self.b.ins().fcmp(Unordered, a, b),
            One | Ueq => {
                let [less, greater] =
                    [(a, b), (b, a)].map(|(a, b)| self.b.ins().fcmp(LessThan, a, b));
                self.b.ins().bor(less, greater)
            }
        };
        match predicate {
            AlwaysTrue | Une | Uge | Ule | Ugt | Ult | Ord | Ueq => {
                match self.part_of(holds).is_vector() {
                    true => self.b.ins().bnot(holds),
                    false => self.b.ins().bxor_imm(holds, 1),
                }
            }
            _ => holds,
        }
    }

    fn call_on_doubles(&mut self, name: &str, arguments: &[Value]) -> Result<Value> {
        let arguments: Vec<Value> = arguments.iter().map(|&value| self.promoted(value)).collect();
        Ok(self.call_c(name, &arguments, &[F64])?[0])
    }

    /// A large exponent loses its last bit as a float, so the sign is settled apart.
    fn whole_power(&mut self, base: Value, exponent: Value) -> Result<Value> {
        let width = Element::of(self.op.operand(self.ir, 1).ty(self.ir), self.ir)?.scalar.width();
        let real = self.integer("sitofp", width, Scalar::Float(FloatKind::F64), &[exponent])?[0];
        let base = self.promoted(base);
        let size = self.b.ins().fabs(base);
        let power = self.call_on_doubles("pow", &[size, real])?;
        let (signed, low) = (self.b.ins().fcopysign(power, base), self.resize(exponent, I8, false));
        let is_odd = self.b.ins().band_imm(low, 1);
        Ok(self.b.ins().select(is_odd, signed, power))
    }

    fn promoted(&mut self, value: Value) -> Value {
        if self.part_of(value) == F32 { self.b.ins().fpromote(F64, value) } else { value }
    }

    /// The `f64` that equals `value`.
    pub(super) fn exact(&mut self, value: Value, kind: FloatKind) -> Value {
        if !Scalar::Float(kind).is_half() {
            return self.promoted(value);
        }
        let ((fraction, bias, infinity), flags) = (half_format(kind), MemFlags::new());
        let bits = self.b.ins().uextend(I64, value);
        let size = self.b.ins().band_imm(bits, 0x7fff);
        let moved = self.b.ins().ishl_imm(size, FRACTION - fraction);
        let tiny = self.b.ins().bitcast(F64, flags, moved);
        let scale = self.constant(F64, ((2 * BIAS - bias) << FRACTION) as u128);
        let finite = self.b.ins().fmul(tiny, scale);
        let special = self.b.ins().bor_imm(moved, f64::INFINITY.to_bits() as i64);
        let special = self.b.ins().bitcast(F64, flags, special);
        let is_finite = self.b.ins().icmp_imm(IntCC::UnsignedLessThan, size, infinity);
        let magnitude = self.b.ins().select(is_finite, finite, special);
        let sign = self.b.ins().ishl_imm(bits, 48);
        let sign = self.b.ins().bitcast(F64, flags, sign);
        self.b.ins().fcopysign(magnitude, sign)
    }

    /// The float of this `kind` that is nearest to an `f32` or `f64`.
    pub(super) fn rounded(&mut self, value: Value, kind: FloatKind) -> Value {
        match kind {
            FloatKind::F32 if self.part_of(value) == F32 => return value,
            FloatKind::F32 => return self.b.ins().fdemote(F32, value),
            FloatKind::F64 => return self.promoted(value),
            _ => {}
        }
        let ((fraction, bias, infinity), flags) = (half_format(kind), MemFlags::new());
        let (value, dropped) = (self.promoted(value), FRACTION - fraction);
        let size = self.b.ins().fabs(value);
        let [bits, size_bits] = [value, size].map(|float| self.b.ins().bitcast(I64, flags, float));
        // A normal number rounds by an addition that carries; a tie carries if the last bit is odd.
        let rebased = self.b.ins().iadd_imm(size_bits, (bias - BIAS) << FRACTION);
        let kept = self.b.ins().ushr_imm(rebased, dropped);
        let last = self.b.ins().band_imm(kept, 1);
        let nudged = self.b.ins().iadd_imm(rebased, (1 << (dropped - 1)) - 1);
        let nudged = self.b.ins().iadd(nudged, last);
        let (normal, most) = (self.b.ins().ushr_imm(nudged, dropped), self.index(infinity));
        let normal = self.b.ins().umin(normal, most);
        // A subnormal one is added to a number whose last bit is worth the least subnormal.
        let anchor_bits = (BIAS + 1 - bias + dropped) << FRACTION;
        let anchor = self.constant(F64, anchor_bits as u128);
        let sum = self.b.ins().fadd(size, anchor);
        let sum = self.b.ins().bitcast(I64, flags, sum);
        let subnormal = self.b.ins().iadd_imm(sum, -anchor_bits);
        let is_normal =
            self.b.ins().icmp_imm(IntCC::SignedGreaterThanOrEqual, rebased, 1 << FRACTION);
        let number = self.b.ins().select(is_normal, normal, subnormal);
        let is_nan = self.b.ins().fcmp(FloatCC::Unordered, value, value);
        let nan = self.index(infinity | 1 << (fraction - 1));
        let magnitude = self.b.ins().select(is_nan, nan, number);
        let sign = self.b.ins().ushr_imm(bits, 48);
        let sign = self.b.ins().band_imm(sign, 0x8000);
        let whole = self.b.ins().bor(magnitude, sign);
        self.b.ins().ireduce(I16, whole)
    }
}
