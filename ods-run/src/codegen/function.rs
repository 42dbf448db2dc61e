//! The blocks, branches, calls and checks of one function.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64, I128};
use cranelift_codegen::ir::{
    self as clif, BlockArg, InstBuilder, MemFlags, TrapCode, Type as Part,
};
use cranelift_frontend::{FunctionBuilder, Switch, Variable};
use cranelift_module::{DataDescription, DataId, FuncId, Linkage};
use ods_defs::{cf, func, vector};
use ods_runtime::analysis::{ControlFlowGraph, Edge};
use ods_runtime::{DenseElementsAttr, FunctionType, prelude::*};
use rustc_hash::{FxHashMap, FxHashSet};

use super::simd::register_types;
use super::{Parts, Target, Unit, failure};
use crate::host::Host;
use crate::kind::{Kind, Scalar, Signature, parts_of, unsupported};

const UNREACHABLE: TrapCode = TrapCode::unwrap_user(1);

/// A function while it is translated.
pub(super) struct Function<'f, 'a> {
    pub unit: &'f mut Unit<'a>,
    pub b: FunctionBuilder<'f>,
    pub ir: &'a Ir,
    /// The op that is being translated.
    pub op: Op,
    /// Whether its block can run again before the function returns.
    pub is_in_cycle: bool,
    /// The bytes of the frame that buffers take.
    pub frame_size: usize,
    /// The first of the list of stack buffers that lie on the heap, if there may be any.
    pub spilled: Option<Variable>,
    pub values: FxHashMap<Value, Parts>,
    /// The vectors that lie in registers of several lanes. Their `values` are made for each use.
    pub registers: FxHashMap<Value, Parts>,
    blocks: FxHashMap<Block, clif::Block>,
    imports: FxHashMap<FuncId, clif::FuncRef>,
    /// The block that returns after a fault.
    retreat: Option<clif::Block>,
}

impl<'f, 'a> Function<'f, 'a> {
    /// An empty function, and its arguments.
    pub fn new(unit: &'f mut Unit<'a>, mut b: FunctionBuilder<'f>, op: Op) -> (Self, Parts) {
        let entry = b.create_block();
        b.append_block_params_for_function_params(entry);
        b.switch_to_block(entry);
        let arguments = b.block_params(entry).to_vec();
        let function = Self {
            ir: unit.ir,
            unit,
            b,
            op,
            is_in_cycle: false,
            frame_size: 0,
            spilled: None,
            values: FxHashMap::default(),
            registers: FxHashMap::default(),
            blocks: FxHashMap::default(),
            imports: FxHashMap::default(),
            retreat: None,
        };
        (function, arguments)
    }

    pub fn finish(mut self) {
        if let Some(retreat) = self.retreat {
            self.b.switch_to_block(retreat);
            let parts: Vec<Part> =
                self.b.func.signature.returns.iter().map(|result| result.value_type).collect();
            let zeros: Parts = parts.into_iter().map(|part| self.constant(part, 0)).collect();
            self.b.ins().return_(&zeros);
        }
        self.b.seal_all_blocks();
        self.b.finalize();
    }

    pub fn body(&mut self, function: func::FuncOp, arguments: Parts) -> Result {
        let (ir, graph) = (self.ir, ControlFlowGraph::of(function.body(self.ir), self.ir));
        if let Some(limit) = self.host_field(offset_of!(Host, stack_limit)) {
            let top = self.b.ins().get_stack_pointer(I64);
            let has_room = self.b.ins().icmp(IntCC::UnsignedGreaterThan, top, limit);
            self.check(has_room, "overflows the stack")?;
        }
        let is_cycle =
            |blocks: &Vec<Block>| blocks.len() > 1 || blocks[0].successors(ir).contains(&blocks[0]);
        let cyclic: FxHashSet<Block> =
            graph.components(ir).into_iter().filter(is_cycle).flatten().collect();
        self.prepare_spills(*function);
        let order = graph.reverse_post_order(ir);
        self.bind(order[0].arguments(ir), arguments)?;
        for &block in &order[1..] {
            let new = self.b.create_block();
            for &argument in block.arguments(ir) {
                let (table, types) = match register_types(argument.ty(ir), ir) {
                    Some(types) => (&mut self.registers, types),
                    None => (&mut self.values, Kind::of(argument.ty(ir), ir)?.parts().collect()),
                };
                let parts = types.into_iter().map(|ty| self.b.append_block_param(new, ty));
                table.insert(argument, parts.collect());
            }
            self.blocks.insert(block, new);
        }
        for block in order {
            if let Some(&new) = self.blocks.get(&block) {
                self.b.switch_to_block(new);
            }
            self.is_in_cycle = cyclic.contains(&block);
            for op in block.ops(ir) {
                self.op = op;
                if !self.in_registers(op)? {
                    self.unpack_operands(op);
                    let parts = self.translate(op)?;
                    self.bind(op.results(ir), parts)?;
                }
            }
        }
        Ok(())
    }

    fn bind(&mut self, values: &[Value], parts: Parts) -> Result {
        let mut parts = parts.into_iter();
        for &value in values {
            let count = Kind::of(value.ty(self.ir), self.ir)?.parts().len();
            self.values.insert(value, parts.by_ref().take(count).collect());
        }
        Ok(())
    }

    pub fn parts(&self, values: &[Value]) -> Parts {
        values.iter().flat_map(|value| &self.values[value]).copied().collect()
    }

    /// The parts of the results of `op`.
    fn translate(&mut self, op: Op) -> Result<Parts> {
        let ir = self.ir;
        let results: Vec<Kind> =
            op.result_types(ir).map(|ty| Kind::of(ty, ir)).collect::<Result<_>>()?;
        let operands = self.parts(op.operands(ir));
        Ok(match op.name(ir) {
            "arith.constant" | "index.constant" | "index.bool.constant" => {
                let result = op.result(ir, 0);
                let attr = op.attr(ir, "value").ok_or_else(unknown)?;
                let datum = Datum::from_attr(ir, attr, result.ty(ir), op.location(ir))?;
                let bits = crate::data::bits_of(&datum)?;
                results[0].parts().zip(bits).map(|(part, bits)| self.constant(part, bits)).collect()
            }
            "ub.poison" => parts_of(&results).into_iter().map(|ty| self.constant(ty, 0)).collect(),
            "arith.select" if op.operand(ir, 0).ty(ir) == Type::I1 => {
                let (chosen, others) = operands[1..].split_at(operands.len() / 2);
                let pairs = chosen.iter().zip(others);
                pairs.map(|(&a, &b)| self.select(operands[0], a, b)).collect()
            }
            "vector.from_elements" | "vector.to_elements" => operands,
            "vector.broadcast" if operands.len() == 1 => {
                vec![operands[0]; results[0].parts().len()]
            }
            "vector.print" => self.print(vector::PrintOp::wrap(op)).map(|()| Parts::new())?,
            "func.call" => {
                let callee = self.unit.symbol(op, func::CallOp::wrap(op).callee(ir))?;
                self.call(callee, &operands)?
            }
            "func.constant" => {
                let function = self.unit.symbol(op, func::ConstantOp::wrap(op).value(ir))?;
                let id = self.unit.function(function)?;
                let function = self.import(id);
                vec![self.b.ins().func_addr(I64, function)]
            }
            "func.call_indirect" => {
                let ty = op.operand(ir, 0).ty(ir).cast::<FunctionType>(ir).ok_or_else(unknown)?;
                let Signature { inputs, results } = Signature::of(ty, ir)?;
                let signature =
                    self.unit.machine_signature(&parts_of(&inputs), &parts_of(&results));
                let signature = self.b.import_signature(signature);
                let call = self.b.ins().call_indirect(signature, operands[0], &operands[1..]);
                self.after_call(call)
            }
            "cf.assert" => {
                let message = format!("fails: {}", cf::AssertOp::wrap(op).msg(ir));
                self.require(operands[0], &message).map(|()| Parts::new())?
            }
            _ if op.has_trait(ir, Traits::TERMINATOR) => {
                self.leave(op, &operands).map(|()| Parts::new())?
            }
            name => match (op.dialect_name(ir), &results[..]) {
                ("memref", _) => self.memory(&name["memref.".len()..], &operands)?,
                _ if name == "vector.type_cast" => self.memory("type_cast", &operands)?,
                ("arith" | "index" | "math", &[Kind::Scalar(result), ..]) => {
                    self.compute(result, &operands)?
                }
                ("arith" | "math", &[Kind::Vector(result, _), ..]) => self.by_lanes(result)?,
                _ => return Err(unknown()),
            },
        })
    }

    /// An op on numbers.
    pub fn compute(&mut self, result: Scalar, operands: &[clif::Value]) -> Result<Parts> {
        let (ir, op) = (self.ir, self.op);
        let name = &op.name(ir)[op.dialect_name(ir).len() + 1..];
        match op
            .operand_types(ir)
            .next()
            .map(|ty| Scalar::of(ty.element_or_self(ir), ir))
            .transpose()?
        {
            Some(source) if name == "bitcast" => Ok(vec![match source.part() == result.part() {
                true => operands[0],
                false => self.b.ins().bitcast(result.part(), MemFlags::new(), operands[0]),
            }]),
            Some(Scalar::Int(width)) => self.integer(name, width, result, operands),
            Some(Scalar::Float(kind)) => Ok(vec![self.float(name, kind, result, operands)?]),
            None if name == "sizeof" => Ok(vec![self.index(64)]),
            None => Err(unknown()),
        }
    }

    fn leave(&mut self, op: Op, operands: &[clif::Value]) -> Result {
        let ir = self.ir;
        let edge = |edge: Edge| {
            let passed = |&value: &Value| match register_types(value.ty(ir), ir) {
                Some(_) => self.registers_of(value).expect("it fills registers"),
                None => self.parts(&[value]),
            };
            let parts: Parts =
                edge.values(ir).unwrap_or_default().iter().flat_map(passed).collect();
            (self.blocks[&edge.target(ir)], parts.into_iter().map(BlockArg::Value).collect())
        };
        let block = op.parent_block(ir).expect("the op is in a function");
        let edges: Vec<(clif::Block, Vec<_>)> = Edge::leaving(block, ir).map(edge).collect();
        match (op.name(ir), &edges[..]) {
            ("func.return", _) => {
                self.free_spills()?;
                self.b.ins().return_(operands);
            }
            ("ub.unreachable", _) => {
                self.fail("is reached")?;
            }
            ("cf.br", [(target, values)]) => _ = self.b.ins().jump(*target, values),
            ("cf.cond_br", [(then, values), (otherwise, others)]) => {
                // Cranelift puts the second target next, and the first is the body of a loop.
                let fails = self.b.ins().icmp_imm(IntCC::Equal, operands[0], 0);
                self.b.ins().brif(fails, *otherwise, others, *then, values);
            }
            ("cf.switch", _) => {
                let ways: Vec<clif::Block> = edges.iter().map(|_| self.b.create_block()).collect();
                let cases = op.attr(ir, "case_values");
                let cases = cases.and_then(|cases| cases.cast::<DenseElementsAttr>(ir));
                let (mut switch, ty) = (Switch::new(), op.operand(ir, 0).ty(ir));
                for (case, &way) in cases.into_iter().flat_map(|all| all.values(ir)).zip(&ways[1..])
                {
                    let case = Datum::from_attr(ir, case, ty, op.location(ir))?;
                    let case = crate::data::bits_of(&case)?[0];
                    if !switch.entries().contains_key(&case) {
                        switch.set_entry(case, way);
                    }
                }
                switch.emit(&mut self.b, operands[0], ways[0]);
                for (way, (target, values)) in ways.into_iter().zip(edges) {
                    self.b.switch_to_block(way);
                    self.b.ins().jump(target, &values);
                }
            }
            _ => return Err(unknown()),
        }
        Ok(())
    }

    pub fn constant(&mut self, part: Part, bits: u128) -> clif::Value {
        match part {
            clif::types::F32 => self.b.ins().f32const(f32::from_bits(bits as u32)),
            clif::types::F64 => self.b.ins().f64const(f64::from_bits(bits as u64)),
            I128 => {
                let [low, high] = [bits, bits >> 64].map(|half| self.index(half as i64));
                self.b.ins().iconcat(low, high)
            }
            _ => self.b.ins().iconst(part, (bits as u64 & (u64::MAX >> (64 - part.bits()))) as i64),
        }
    }

    pub fn index(&mut self, number: i64) -> clif::Value {
        self.b.ins().iconst(I64, number)
    }

    pub fn part_of(&self, value: clif::Value) -> Part {
        self.b.func.dfg.value_type(value)
    }

    pub fn address_of(&mut self, data: DataId) -> clif::Value {
        let global = self.unit.module.declare_data_in_func(data, self.b.func);
        self.b.ins().symbol_value(I64, global)
    }

    /// The address of `text`, which a zero follows.
    pub fn text(&mut self, text: &str) -> Result<clif::Value> {
        let mut data = DataDescription::new();
        data.define([text.as_bytes(), &[0]].concat().into());
        let data = self.unit.data(&data, false)?;
        Ok(self.address_of(data))
    }

    fn import(&mut self, id: FuncId) -> clif::FuncRef {
        let declare = || self.unit.module.declare_func_in_func(id, self.b.func);
        *self.imports.entry(id).or_insert_with(declare)
    }

    pub fn call(&mut self, callee: func::FuncOp, arguments: &[clif::Value]) -> Result<Parts> {
        let id = self.unit.function(callee)?;
        let callee = self.import(id);
        let call = self.b.ins().call(callee, arguments);
        Ok(self.after_call(call))
    }

    fn after_call(&mut self, call: clif::Inst) -> Parts {
        let results = self.b.inst_results(call).to_vec();
        self.retreat_after_fault();
        results
    }

    pub fn retreat_after_fault(&mut self) {
        if let Some(fault) = self.host_field(offset_of!(Host, fault)) {
            let (retreat, next) = (self.retreat(), self.b.create_block());
            self.b.ins().brif(fault, retreat, &[], next, &[]);
            self.b.switch_to_block(next);
        }
    }

    /// Calls a function of C, or its stand-in from [`crate::host`].
    pub fn call_c(
        &mut self,
        name: &str,
        arguments: &[clif::Value],
        results: &[Part],
    ) -> Result<Parts> {
        let inputs: Vec<Part> = arguments.iter().map(|&value| self.part_of(value)).collect();
        let signature = self.unit.machine_signature(&inputs, results);
        let id = self.unit.module.declare_function(name, Linkage::Import, &signature);
        let callee = self.import(id.map_err(failure)?);
        let call = self.b.ins().call(callee, arguments);
        Ok(self.b.inst_results(call).to_vec())
    }

    /// The address of the host, for a program in memory.
    pub fn host(&mut self) -> Option<clif::Value> {
        match self.unit.target {
            Target::Memory { host, .. } => Some(self.index(host as i64)),
            Target::Object => None,
        }
    }

    fn host_field(&mut self, offset: usize) -> Option<clif::Value> {
        let host = self.host()?;
        Some(self.b.ins().load(I64, MemFlags::trusted(), host, offset as i32))
    }

    fn retreat(&mut self) -> clif::Block {
        let retreat = *self.retreat.get_or_insert_with(|| self.b.create_block());
        self.b.set_cold_block(retreat);
        retreat
    }

    /// [`Function::require`], unless the checks are off.
    pub fn check(&mut self, holds: clif::Value, otherwise: &str) -> Result {
        if self.unit.is_checked { self.require(holds, otherwise) } else { Ok(()) }
    }

    /// Ends the program with an error at the op, if `holds` is zero.
    pub fn require(&mut self, holds: clif::Value, otherwise: &str) -> Result {
        let (next, failed) = (self.b.create_block(), self.b.create_block());
        self.b.ins().brif(holds, next, &[], failed, &[]);
        self.b.set_cold_block(failed);
        self.b.switch_to_block(failed);
        self.fail(otherwise)?;
        self.b.switch_to_block(next);
        Ok(())
    }

    /// The number by which the host knows an error at the op.
    pub fn fault(&mut self, problem: &str) -> clif::Value {
        self.unit.faults.push(self.op.error(self.ir, problem));
        self.index(self.unit.faults.len() as i64)
    }

    fn fail(&mut self, problem: &str) -> Result {
        if let Some(host) = self.host() {
            let (number, retreat) = (self.fault(problem), self.retreat());
            self.b.ins().store(MemFlags::trusted(), number, host, offset_of!(Host, fault) as i32);
            self.b.ins().jump(retreat, &[]);
            return Ok(());
        }
        let (place, name) = (self.op.location(self.ir).display(self.ir), self.op.name(self.ir));
        let message = format!("{place}: error: '{name}' op {problem}\n");
        let (stream, status) = (self.constant(I32, 2), self.constant(I32, 1));
        let (text, length) = (self.text(&message)?, self.index(message.len() as i64));
        self.call_c("write", &[stream, text, length], &[I64])?;
        self.call_c("exit", &[status], &[])?;
        self.b.ins().trap(UNREACHABLE);
        Ok(())
    }
}

/// The error for an op that has no translation.
pub(super) fn unknown() -> Error {
    unsupported("is left after the lowerings")
}
