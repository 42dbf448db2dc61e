//! Ops on vectors, in registers of 128 bits where both kinds of processor have the instruction.
//!
//! A vector lies in such registers, or else has one machine value for each lane. A vector of `i1`
//! in registers is a mask, whose lanes are as wide as the numbers that were compared.

use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlags, Type as Part};
use ods_defs::arith;
use ods_runtime::{FloatKind, prelude::*};

use super::Parts;
use super::function::{Function, unknown};
use super::integers::RELATIONS;
use crate::kind::{Element, Kind, Scalar};

const REGISTER_BYTES: usize = 16;

/// The registers that a value of type `ty` fills, if it is such a vector.
pub(super) fn register_types(ty: Type, ctx: &Context) -> Option<Vec<Part>> {
    let Ok(Kind::Vector(Element { scalar, lanes }, _)) = Kind::of(ty, ctx) else { return None };
    let is_native = matches!(
        scalar,
        Scalar::Int(8 | 16 | 32 | 64) | Scalar::Float(FloatKind::F32 | FloatKind::F64)
    );
    let each =
        Some(REGISTER_BYTES / scalar.size()).filter(|each| is_native && lanes % each == 0)?;
    Some(vec![scalar.part().by(each as u32)?; lanes / each])
}

impl Function<'_, '_> {
    /// Translates `op` if it loads or stores a vector, or can work on the registers of its operands.
    pub(super) fn in_registers(&mut self, op: Op) -> Result<bool> {
        let (ir, flags) = (self.ir, MemFlags::new().with_notrap());
        let offsets = (0..).step_by(REGISTER_BYTES);
        let registers = match op.name(ir) {
            "vector.load" => {
                let ty = op.result(ir, 0).ty(ir);
                let (address, element) = self.vector_address(op.operands(ir), ty)?;
                let Some(types) = register_types(ty, ir) else {
                    let lanes = self.load(address, element);
                    self.values.insert(op.result(ir, 0), lanes);
                    return Ok(true);
                };
                let load = |(part, offset)| self.b.ins().load(part, flags, address, offset);
                types.into_iter().zip(offsets).map(load).collect()
            }
            "vector.store" => {
                let value = op.operand(ir, 0);
                let (address, element) =
                    self.vector_address(&op.operands(ir)[1..], value.ty(ir))?;
                let Some(registers) = self.registers_of(value) else {
                    self.store(&self.parts(&[value]), address, element);
                    return Ok(true);
                };
                for (register, offset) in registers.into_iter().zip(offsets) {
                    self.b.ins().store(flags, register, address, offset);
                }
                return Ok(true);
            }
            _ if op.has_trait(ir, Traits::ELEMENTWISE)
                && op.operands(ir).iter().any(|value| self.registers.contains_key(value)) =>
            {
                let Some(registers) = self.elementwise(op) else { return Ok(false) };
                registers
            }
            _ => return Ok(false),
        };
        self.registers.insert(op.result(ir, 0), registers);
        Ok(true)
    }

    fn elementwise(&mut self, op: Op) -> Option<Parts> {
        let ir = self.ir;
        let operands = op.operands(ir).iter().map(|&operand| self.registers_of(operand));
        let operands: Vec<Parts> = operands.collect::<Option<_>>()?;
        let (first, last) = (&operands[0], &operands[operands.len() - 1]);
        let (count, part) = (last.len(), self.part_of(last[0]));
        let is_mask = |value: &Value| value.ty(ir).element_or_self(ir) == Type::I1;
        let are_numbers =
            !op.operands(ir)[usize::from(op.is::<arith::SelectOp>(ir))..].iter().any(is_mask);
        if first.len() != count || !are_numbers {
            return None;
        }
        let result = register_types(op.result(ir, 0).ty(ir), ir).filter(|all| all.len() == count);
        let amount = self.splat_of(*op.operands(ir).last()?);
        let instruction = |number: usize| {
            let (a, b, ins) = (first[number], last[number], self.b.ins());
            Some(match (op.name(ir), part.lane_bits()) {
                ("arith.addf", _) => ins.fadd(a, b),
                ("arith.subf", _) => ins.fsub(a, b),
                ("arith.mulf", _) => ins.fmul(a, b),
                ("arith.divf", _) => ins.fdiv(a, b),
                ("arith.negf", _) => ins.fneg(a),
                ("arith.maximumf", _) => ins.fmax(a, b),
                ("arith.minimumf", _) => ins.fmin(a, b),
                ("math.absf", _) => ins.fabs(a),
                ("math.sqrt", _) => ins.sqrt(a),
                ("arith.addi", _) => ins.iadd(a, b),
                ("arith.subi", _) => ins.isub(a, b),
                ("arith.muli", 16..) => ins.imul(a, b),
                ("arith.andi", _) => ins.band(a, b),
                ("arith.ori", _) => ins.bor(a, b),
                ("arith.xori", _) => ins.bxor(a, b),
                ("arith.shli", _) => ins.ishl(a, amount?),
                ("arith.shrui", _) => ins.ushr(a, amount?),
                ("arith.shrsi", _) => ins.sshr(a, amount?),
                ("arith.maxsi", ..64) => ins.smax(a, b),
                ("arith.maxui", ..64) => ins.umax(a, b),
                ("arith.minsi", ..64) => ins.smin(a, b),
                ("arith.minui", ..64) => ins.umin(a, b),
                ("arith.sitofp", 32) => ins.fcvt_from_sint(result.as_ref()?[0], a),
                ("arith.fptosi", 32) => ins.fcvt_to_sint_sat(result.as_ref()?[0], a),
                ("arith.cmpi", _) => {
                    ins.icmp(RELATIONS[arith::CmpIOp::wrap(op).predicate(ir) as usize], a, b)
                }
                ("arith.cmpf", _) => self.compare_floats(a, b),
                ("arith.select", _) => {
                    let mask = ins.bitcast(part, MemFlags::new(), a);
                    self.b.ins().bitselect(mask, operands[1][number], b)
                }
                _ => return None,
            })
        };
        (0..count).map(instruction).collect()
    }

    /// The one number in all lanes of `vector`, if it has only one.
    fn splat_of(&self, vector: Value) -> Option<clif::Value> {
        let lanes = self.values.get(&vector).filter(|_| !self.registers.contains_key(&vector))?;
        lanes.iter().all(|&lane| lane == lanes[0]).then_some(lanes[0])
    }

    /// The registers of `value`, into which its lanes are put if need be.
    pub(super) fn registers_of(&mut self, value: Value) -> Option<Parts> {
        if let Some(registers) = self.registers.get(&value) {
            return Some(registers.clone());
        }
        let (types, lanes) = (register_types(value.ty(self.ir), self.ir)?, self.parts(&[value]));
        let pack = |lanes: &[clif::Value]| {
            let all = self.b.ins().splat(types[0], lanes[0]);
            let others = (0_u8..).zip(lanes).filter(|(_, lane)| **lane != lanes[0]);
            others.fold(all, |all, (place, &lane)| self.b.ins().insertlane(all, lane, place))
        };
        Some(lanes.chunks(lanes.len() / types.len()).map(pack).collect())
    }

    /// Gives lanes to the operands of `op` that lie in registers.
    pub(super) fn unpack_operands(&mut self, op: Op) {
        for operand in op.operands(self.ir) {
            let Some(registers) = self.registers.get(operand).cloned() else { continue };
            let is_mask = operand.ty(self.ir).element_or_self(self.ir) == Type::I1;
            let mut lanes = Parts::new();
            for register in registers {
                for place in 0..self.part_of(register).lane_count() as u8 {
                    let mut lane = self.b.ins().extractlane(register, place);
                    if is_mask {
                        lane = self.resize(lane, clif::types::I8, false);
                        lane = self.wrapped(lane, Scalar::Int(1));
                    }
                    lanes.push(lane);
                }
            }
            self.values.insert(*operand, lanes);
        }
    }

    /// An elementwise op on vectors of `lanes`, one lane at a time.
    pub(super) fn by_lanes(&mut self, Element { scalar, lanes }: Element) -> Result<Parts> {
        let (ir, op) = (self.ir, self.op);
        let operands = self.parts(op.operands(ir));
        if operands.len() != lanes * op.operands(ir).len() {
            return Err(unknown());
        }
        let mut results = vec![Parts::new(); op.results(ir).len()];
        for lane in 0..lanes {
            let own: Parts = operands.iter().copied().skip(lane).step_by(lanes).collect();
            let computed = match op.is::<arith::SelectOp>(ir) {
                true => vec![self.select(own[0], own[1], own[2])],
                false => self.compute(scalar, &own)?,
            };
            results.iter_mut().zip(computed).for_each(|(result, lane)| result.push(lane));
        }
        Ok(results.concat())
    }
}
