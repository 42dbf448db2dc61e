//! Random changes to the IR, checked against plain lists; and dominance against its definition.

use std::cell::Cell;

use ods_runtime::prelude::*;
use ods_runtime::{Dominance, Mapping, OpInfo, OpName, verify};

fn new_ir() -> Ir {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    Ir::new(context)
}

fn create(ir: &mut Ir, fill: impl FnOnce(&mut OpState)) -> Op {
    let mut state = OpState::new(OpName::new(ir, "x.op").unwrap(), Location::UNKNOWN);
    fill(&mut state);
    ir.create(state).unwrap()
}

/// An op with one region of `count` empty blocks.
fn holder(ir: &mut Ir, count: usize) -> (Op, Vec<Block>) {
    let region = ir.create_region();
    let blocks = (0..count).map(|_| Builder::new(ir).add_block(region, &[Type::I32])).collect();
    (create(ir, |state| state.regions.push(region)), blocks)
}

/// One block, and what it must hold: each op with its operands.
struct Mirror {
    ir: Ir,
    block: Block,
    ops: Vec<(Op, Vec<Value>)>,
}

impl Mirror {
    fn values(&self) -> Vec<Value> {
        let results = self.ops.iter().map(|(op, _)| op.result(&self.ir, 0));
        results.chain([self.block.argument(&self.ir, 0)]).collect()
    }

    fn place(&mut self, entry: (Op, Vec<Value>), pick: usize) {
        let at = pick % (self.ops.len() + 1);
        let point = self
            .ops
            .get(at)
            .map_or(InsertPoint::End(self.block), |(next, _)| InsertPoint::Before(*next));
        self.ir.insert(entry.0, point);
        self.ops.insert(at, entry);
    }

    fn change(&mut self, kind: u8, [a, b, c]: [usize; 3], picks: &[usize]) {
        let values = self.values();
        let operands: Vec<Value> = picks.iter().map(|pick| values[pick % values.len()]).collect();
        if kind < 2 || self.ops.is_empty() {
            let op = create(&mut self.ir, |state| {
                state.operands = operands.as_slice().into();
                state.result_types.push(Type::I32);
            });
            return self.place((op, operands), a);
        }
        let at = a % self.ops.len();
        let (op, result) = (self.ops[at].0, values[at]);
        match kind {
            2 => {
                let entry = self.ops.remove(at);
                self.place(entry, b);
            }
            3 => {
                let count = self.ops[at].1.len();
                let start = b % (count + 1);
                let range = start..start + c % (count - start + 1);
                self.ir.splice_operands(op, range.clone(), &operands);
                self.ops[at].1.splice(range, operands);
            }
            _ => {
                let other = values[b % values.len()];
                self.ir.replace_all_uses(result, other);
                let all = self.ops.iter_mut().flat_map(|(_, operands)| operands);
                all.filter(|operand| **operand == result).for_each(|operand| *operand = other);
                if other != result {
                    self.ir.erase(op);
                    self.ops.remove(at);
                    assert!(!op.is_live(&self.ir) && !result.is_live(&self.ir));
                }
            }
        }
    }

    fn check(&self) {
        let ir = &self.ir;
        let actual: Vec<_> = self.block.ops(ir).map(|op| (op, op.operands(ir).to_vec())).collect();
        assert_eq!(actual, self.ops);
        assert!(self.block.ops_reversed(ir).eq(self.ops.iter().rev().map(|(op, _)| *op)));
        assert!(self.ops.windows(2).all(|pair| pair[0].0.is_before(ir, pair[1].0)));
        for value in self.values() {
            let all = self.ops.iter().flat_map(|(op, _)| op.operand_uses(ir));
            let mut expected: Vec<Use> = all.filter(|operand| operand.value(ir) == value).collect();
            let mut listed: Vec<Use> = value.uses(ir).collect();
            expected.sort();
            listed.sort();
            assert_eq!(listed, expected);
        }
    }
}

/// Which blocks the entry reaches without passing `avoided`.
fn reached(edges: &[Vec<usize>], avoided: Option<usize>) -> Vec<bool> {
    let mut reached = vec![false; edges.len()];
    let mut pending = vec![0];
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut reached[block], true) {
            pending.extend(&edges[block]);
        }
    }
    reached
}

#[test]
fn changes_keep_order_and_use_lists() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut ir = new_ir();
        let block = holder(&mut ir, 1).1[0];
        let mut mirror = Mirror { ir, block, ops: Vec::new() };
        for _ in 0..50 {
            let picks: Vec<usize> = (0..rng.usize(..4)).map(|_| rng.usize(..)).collect();
            mirror.change(rng.u8(..5), std::array::from_fn(|_| rng.usize(..)), &picks);
            mirror.check();
        }
    }
}

#[test]
fn a_block_dominates_what_cannot_be_reached_without_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..1000 {
        let count = rng.usize(2..14);
        let targets = |_| (0..rng.usize(..4)).map(|_| rng.usize(1..count)).collect();
        let edges: Vec<Vec<usize>> = (0..count).map(targets).collect();
        let mut ir = new_ir();
        let (_, blocks) = holder(&mut ir, count);
        for (&block, targets) in blocks.iter().zip(&edges) {
            let branch = create(&mut ir, |state| {
                state.successors.extend(targets.iter().map(|&to| blocks[to]))
            });
            ir.insert(branch, InsertPoint::End(block));
        }
        let mut dominance = Dominance::new();
        for (index, &block) in blocks.iter().enumerate() {
            assert_eq!(dominance.is_reachable(&ir, block), reached(&edges, None)[index]);
            for (&later, is_reached) in blocks.iter().zip(reached(&edges, Some(index))) {
                assert_eq!(dominance.dominates(&ir, block, later), !is_reached, "{edges:?}");
            }
        }
    }
}

#[test]
fn order_survives_many_insertions_at_one_place() {
    let mut ir = new_ir();
    let block = holder(&mut ir, 1).1[0];
    let last = create(&mut ir, |_| {});
    ir.insert(last, InsertPoint::End(block));
    for point in [InsertPoint::Before(last), InsertPoint::Start(block)] {
        for _ in 0..5000 {
            let op = create(&mut ir, |_| {});
            ir.insert(op, point);
        }
    }
    assert!(block.ops(&ir).zip(block.ops(&ir).skip(1)).all(|(op, next)| op.is_before(&ir, next)));
}

#[test]
#[should_panic(expected = "was erased")]
fn a_stale_handle_is_caught() {
    let mut ir = new_ir();
    let erased = create(&mut ir, |_| {});
    ir.erase(erased);
    create(&mut ir, |_| {});
    erased.name(&ir);
}

#[test]
fn the_verifier_reports_a_use_of_an_erased_value() {
    let mut ir = new_ir();
    let definer = create(&mut ir, |state| state.result_types.push(Type::I32));
    let value = definer.result(&ir, 0);
    let user = create(&mut ir, |state| state.operands.push(value));
    ir.erase(definer);
    assert_eq!(verify(&ir, user).unwrap_err().message(), "'x.op' op operand #0 was erased");
}

#[test]
fn a_clone_refers_to_its_own_values_and_blocks() {
    let mut ir = new_ir();
    let (root, blocks) = holder(&mut ir, 2);
    let later_argument = blocks[1].argument(&ir, 0);
    let branch = create(&mut ir, |state| {
        state.operands.push(later_argument);
        state.successors.push(blocks[1]);
    });
    ir.insert(branch, InsertPoint::End(blocks[0]));

    let copy = ir.clone_op(root, &mut Mapping::new());
    ir.erase(root);
    let &[entry, later] = copy.region(&ir, 0).blocks(&ir) else { panic!("two blocks were copied") };
    let branch = entry.first_op(&ir).unwrap();
    assert_eq!(
        (branch.operands(&ir), branch.successors(&ir)),
        (later.arguments(&ir), &[later][..])
    );
}

#[test]
fn a_context_can_keep_verification_on_the_callers_thread() {
    thread_local!(static VERIFIED: Cell<usize> = const { Cell::new(0) });
    static COUNTED: OpInfo = OpInfo {
        name: "t.counted",
        verify: Some(|_, _| {
            VERIFIED.set(VERIFIED.get() + 1);
            Ok(())
        }),
        ..OpInfo::EMPTY
    };
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    context.allow_threads(false);
    let mut ir = Ir::new(context);
    let mut root = OpState::new(OpName::new(&ir, "t.root").unwrap(), Location::UNKNOWN);
    root.regions.push(ir.create_region());
    let block = ir.ensure_block(root.regions[0]);
    let root = ir.create(root).unwrap();
    for _ in 0..100_000 {
        let op = ir.create(OpState::new(&COUNTED, Location::UNKNOWN)).unwrap();
        ir.insert(op, InsertPoint::End(block));
    }
    ods_runtime::verify(&ir, root).unwrap();
    assert_eq!(VERIFIED.get(), 100_000);
}
