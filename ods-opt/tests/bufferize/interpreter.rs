//! Runs the ops of the generated programs, and those that they are bufferized to.
//!
//! An op on tensors does what its counterpart on memrefs does, but to a copy of its destination.

use std::collections::HashMap;

use ods_defs::linalg::DynLinalgOp;
use ods_defs::tensor::Slice;
use ods_runtime::interfaces::{DynBranchOpInterface, DynDestinationStyleOpInterface, Mixed};
use ods_runtime::prelude::*;
use ods_runtime::{DenseElementsAttr, MemRefType, TensorType, shape};

use crate::memory::{Memory, View, points};

/// What `@main` prints.
pub fn run(module: Op, ir: &Ir) -> Result<Vec<i64>> {
    let symbols = module.region(ir, 0).ops(ir).map(|op| (op.symbol_name(ir).unwrap(), op));
    let mut machine = Machine {
        ir,
        symbols: symbols.collect(),
        values: HashMap::new(),
        memory: Memory::default(),
        point: Vec::new(),
        printed: Vec::new(),
    };
    machine.region(machine.symbols["main"].region(ir, 0), Vec::new())?;
    Ok(machine.printed)
}

#[derive(Clone)]
enum Data {
    Number(i64),
    Vector(Vec<i64>),
    Array(View),
}

use Data::{Array, Number, Vector};

impl Data {
    fn number(&self) -> i64 {
        let &Number(number) = self else { panic!("expected a number") };
        number
    }

    fn lanes(&self) -> &[i64] {
        let Vector(lanes) = self else { panic!("expected a vector") };
        lanes
    }

    fn view(&self) -> &View {
        let Array(view) = self else { panic!("expected a tensor or a memref") };
        view
    }
}

fn numbers(list: &[Data]) -> Vec<i64> {
    list.iter().map(Data::number).collect()
}

struct Machine<'a> {
    ir: &'a Ir,
    symbols: HashMap<&'a str, Op>,
    values: HashMap<Value, Data>,
    memory: Memory,
    /// The counters of the running `linalg` op.
    point: Vec<i64>,
    printed: Vec<i64>,
}

impl<'a> Machine<'a> {
    /// Gives the operands of the terminator that leaves the region.
    fn region(&mut self, region: Region, mut arguments: Vec<Data>) -> Result<Vec<Data>> {
        let ir = self.ir;
        let mut block = region.entry(ir).unwrap();
        loop {
            self.bind(block.arguments(ir), arguments)?;
            let last = block.last_op(ir).unwrap();
            for op in
                block.ops(ir).filter(|&op| op != last || op.name(ir) == "scf.forall.in_parallel")
            {
                self.step(op)?;
            }
            let given = self.operands(last);
            let Some(branch) = last.cast::<DynBranchOpInterface>(ir) else {
                return Ok(given);
            };
            let taken = usize::from(last.name(ir) == "cf.cond_br" && given[0].number() == 0);
            arguments = given[branch.successor_operands(ir, taken)].to_vec();
            block = last.successor(ir, taken);
        }
    }

    fn operands(&self, op: Op) -> Vec<Data> {
        op.operands(self.ir).iter().map(|value| self.values[value].clone()).collect()
    }

    fn bind(&mut self, values: &[Value], list: Vec<Data>) -> Result {
        for (&value, data) in values.iter().zip(list) {
            let memref = value.ty(self.ir).cast::<MemRefType>(self.ir);
            ensure!(
                memref.is_none_or(|ty| data.view().fits(ty, self.ir)),
                "has a buffer that belies its type"
            );
            self.values.insert(value, data);
        }
        Ok(())
    }

    fn step(&mut self, op: Op) -> Result {
        let (ir, mut given) = (self.ir, self.operands(op));
        let destination_style = op.cast::<DynDestinationStyleOpInterface>(ir);
        let destinations = destination_style.map_or(0..0, |op| op.destination_operands(ir));
        for index in destinations.clone() {
            if op.operand(ir, index).ty(ir).is::<TensorType>(ir) {
                given[index] = Array(self.memory.duplicate(given[index].view()));
            }
        }
        let results = match op.dialect_name(ir) {
            "arith" => Ok(vec![self.arith(op, &given)]),
            "scf" | "func" => self.control(op, given.clone()),
            "linalg" if op.name(ir) == "linalg.index" => {
                Ok(vec![Number(self.point[self.int(op, "dim") as usize])])
            }
            "linalg" => self.structured(op.cast(ir).unwrap(), &given).map(|()| Vec::new()),
            _ => self.array(op, &given).map(Vec::from_iter),
        };
        let bound = results.and_then(|results| match destinations.is_empty() {
            true => self.bind(op.results(ir), results),
            false => self.bind(op.results(ir), given[destinations].to_vec()),
        });
        bound.map_err(|error| op.blame(ir, error))
    }

    fn int(&self, op: Op, name: &str) -> i64 {
        op.attr(self.ir, name).unwrap().as_int(self.ir).unwrap()
    }

    fn symbol(&self, op: Op, name: &str) -> Op {
        self.symbols[op.attr(self.ir, name).unwrap().as_symbol(self.ir).unwrap()]
    }

    fn result_shape(&self, op: Op) -> &'a [i64] {
        op.result(self.ir, 0).ty(self.ir).shape(self.ir).unwrap()
    }

    fn constant(&mut self, op: Op, value: Attr) -> Data {
        let number =
            |attr: Attr| attr.as_bool(self.ir).map(i64::from).or(attr.as_int(self.ir)).unwrap();
        let Some(elements) = value.cast::<DenseElementsAttr>(self.ir) else {
            return Number(number(value));
        };
        let values: Vec<i64> = elements.values(self.ir).map(number).collect();
        if op.result(self.ir, 0).ty(self.ir).is::<ods_runtime::VectorType>(self.ir) {
            return Vector(values);
        }
        let view = self.memory.filled(self.result_shape(op), &values);
        Array(self.memory.freeze(view))
    }

    fn arith(&mut self, op: Op, given: &[Data]) -> Data {
        let binary =
            |apply: fn(i64, i64) -> i64| Number(apply(given[0].number(), given[1].number()));
        match op.name(self.ir) {
            "arith.constant" => self.constant(op, op.attr(self.ir, "value").unwrap()),
            "arith.select" => given[if given[0].number() != 0 { 1 } else { 2 }].clone(),
            "arith.index_cast" => given[0].clone(),
            "arith.addi" => binary(i64::wrapping_add),
            "arith.muli" => binary(i64::wrapping_mul),
            "arith.remui" => binary(|a, b| (a as u64 % b as u64) as i64),
            "arith.cmpi" => binary(|a, b| (a < b).into()),
            name => panic!("cannot run {name}"),
        }
    }

    fn control(&mut self, op: Op, mut given: Vec<Data>) -> Result<Vec<Data>> {
        let ir = self.ir;
        let region = |index| op.region(ir, index);
        match op.name(ir) {
            "func.call" => {
                let caller = std::mem::take(&mut self.values);
                let results = self.region(self.symbol(op, "callee").region(ir, 0), given);
                self.values = caller;
                results
            }
            "scf.execute_region" => self.region(region(0), given),
            "scf.if" => self.region(region(usize::from(given[0].number() == 0)), Vec::new()),
            // The cases are 0 and 1, and the default comes first.
            "scf.index_switch" => {
                self.region(region((given[0].number() as usize + 1) % 3), Vec::new())
            }
            "scf.for" => {
                let mut state = given.split_off(3);
                for counter in given[0].number()..given[1].number() {
                    state.insert(0, Number(counter));
                    state = self.region(region(0), state)?;
                }
                Ok(state)
            }
            "scf.while" => loop {
                let mut passed = self.region(region(0), given)?;
                if passed.remove(0).number() == 0 {
                    return Ok(passed);
                }
                given = self.region(region(1), passed)?;
            },
            "scf.forall" => {
                let mut threads = Vec::new();
                for thread in 0..op.attr(ir, "staticUpperBound").unwrap().as_i64s(ir).unwrap()[0] {
                    let start = self.memory.time();
                    self.region(region(0), [&[Number(thread)], &given[..]].concat())?;
                    threads.push(start..self.memory.time());
                }
                self.memory.check_independent(&threads).map(|()| Vec::new())
            }
            "scf.forall.in_parallel" => {
                region(0).ops(ir).try_for_each(|op| self.step(op)).map(|()| Vec::new())
            }
            name => panic!("cannot run {name}"),
        }
    }

    fn structured(&mut self, op: DynLinalgOp, given: &[Data]) -> Result {
        let (ir, nest) = (self.ir, op.loop_nest(self.ir));
        let (maps, mut extents) = (nest.indexing_maps(), vec![0; nest.iterator_types().len()]);
        for (map, data) in maps.iter().zip(given) {
            for (axis, dim) in map.dim_positions(ir).into_iter().flatten().enumerate() {
                extents[dim] = data.view().sizes[axis];
            }
        }
        let body = op.region(ir, 0);
        for point in points(&extents) {
            let address = |index: usize| {
                given[index].view().address(&maps[index].evaluate(ir, &point).unwrap())
            };
            let arguments = body.arguments(ir).iter().enumerate().map(|(index, argument)| {
                match &given[index] {
                    Array(_) if argument.has_uses(ir) => Number(self.memory.load(address(index))),
                    other => other.clone(),
                }
            });
            let arguments = arguments.collect();
            self.point.clone_from(&point);
            let yielded = self.region(body, arguments)?;
            for (index, value) in (given.len() - yielded.len()..).zip(numbers(&yielded)) {
                self.memory.store(address(index), value)?;
            }
        }
        Ok(())
    }

    fn slice(&self, op: Op, whole: &View, rank: usize) -> View {
        let Slice { offsets, sizes, strides } = Slice::of(self.ir, op).unwrap();
        let number = |entry| match entry {
            Mixed::Static(number) => number,
            Mixed::Dynamic(value) => self.values[&value].number(),
        };
        whole.slice(
            [offsets, sizes, strides].map(|list| list.into_iter().map(number).collect()),
            rank,
        )
    }

    /// A tensor whose elements come from the body of `op`.
    fn generate(&mut self, op: Op) -> Result<View> {
        let (sizes, mut values) = (self.result_shape(op), Vec::new());
        for point in points(sizes) {
            let indices = point.into_iter().map(Number).collect();
            values.push(self.region(op.region(self.ir, 0), indices)?[0].number());
        }
        Ok(self.memory.filled(sizes, &values))
    }

    /// The ops on tensors, memrefs and vectors. One that updates a destination gives nothing.
    fn array(&mut self, op: Op, given: &[Data]) -> Result<Option<Data>> {
        let ir = self.ir;
        let view = |index: usize| given[index].view();
        let result = match op.name(ir).split_once('.').unwrap().1 {
            "print" => {
                self.printed.push(given[0].number());
                return Ok(None);
            }
            "dealloc" => return Ok(None),
            "insert" | "store" => {
                return self
                    .memory
                    .store(view(1).address(&numbers(&given[2..])), given[0].number())
                    .map(|()| None);
            }
            "copy" | "materialize_in_destination" => {
                return self.memory.copy(view(0), view(1)).map(|()| None);
            }
            "insert_slice" | "parallel_insert_slice" => {
                let part = self.slice(op, view(1), view(0).sizes.len());
                return self.memory.copy(view(0), &part).map(|()| None);
            }
            "transfer_write" => {
                for (lane, &value) in given[0].lanes().iter().enumerate() {
                    if given.get(3).is_none_or(|mask| mask.lanes()[lane] != 0) {
                        self.memory
                            .store(view(1).address(&[given[2].number() + lane as i64]), value)?;
                    }
                }
                return Ok(None);
            }
            "transfer_read" => {
                let lanes = (0..self.result_shape(op)[0])
                    .map(|lane| view(0).address(&[given[1].number() + lane]));
                Vector(lanes.map(|address| self.memory.load(address)).collect())
            }
            "extract" | "load" => Number(self.memory.load(view(0).address(&numbers(&given[1..])))),
            "dim" => Number(view(0).sizes[given[1].number() as usize]),
            "rank" => Number(view(0).sizes.len() as i64),
            "get_global" => {
                self.constant(op, self.symbol(op, "name").attr(ir, "initial_value").unwrap())
            }
            "cast" => given[0].clone(),
            "subview" => Array(self.slice(op, view(0), self.result_shape(op).len())),
            "extract_slice" => {
                let part = self.slice(op, view(0), self.result_shape(op).len());
                Array(self.memory.duplicate(&part))
            }
            _ => Array(self.construct(op, given)?),
        };
        Ok(Some(result))
    }

    fn construct(&mut self, op: Op, given: &[Data]) -> Result<View> {
        let ir = self.ir;
        let sizes = &match op.name(ir).ends_with(".reshape") {
            true => self.memory.load_all(given[1].view()),
            false => op.result(ir, 0).ty(ir).shape(ir).unwrap_or_default().to_vec(),
        };
        Ok(match op.name(ir) {
            "memref.alloc" | "tensor.empty" if given.is_empty() => self.memory.allocate(sizes),
            "memref.alloc" => self.memory.allocate(&numbers(given)),
            "bufferization.alloc_tensor" | "bufferization.to_tensor" => {
                self.memory.duplicate(given[0].view())
            }
            "bufferization.to_buffer" => {
                let buffer = self.memory.duplicate(given[0].view());
                match op.attr(ir, "test.written") {
                    Some(_) => buffer,
                    None => self.memory.freeze(buffer),
                }
            }
            "tensor.collapse_shape" | "tensor.expand_shape" | "tensor.reshape" => {
                self.memory.duplicate(given[0].view()).reshape(sizes)?
            }
            "memref.collapse_shape" | "memref.expand_shape" | "memref.reshape" => {
                given[0].view().reshape(sizes)?
            }
            "tensor.from_elements" => self.memory.filled(sizes, &numbers(given)),
            "tensor.splat" => {
                self.memory.filled(sizes, &numbers(given).repeat(shape::product(sizes) as usize))
            }
            "tensor.concat" => {
                let values: Vec<i64> =
                    given.iter().flat_map(|part| self.memory.load_all(part.view())).collect();
                self.memory.filled(sizes, &values)
            }
            "tensor.generate" => self.generate(op)?,
            "tensor.pad" => {
                let (source, padded) = (given[0].view(), self.generate(op)?);
                let low = op.attr(ir, "static_low").unwrap().as_i64s(ir).unwrap();
                self.memory.copy(
                    source,
                    &padded.slice([low.to_vec(), source.sizes.clone(), vec![1]], 1),
                )?;
                padded
            }
            name => panic!("cannot run {name}"),
        })
    }
}
