//! Random changes of every kind, and a description of IR that need not verify.
//!
//! Both go by places in the IR, never by handles, so equal IR gets equal changes and descriptions.

use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use ods_runtime::prelude::*;
use ods_runtime::{Mapping, Name, OpName};

/// A function with blocks, nested regions and values that have several uses.
pub const FUNCTION: &str = r#""demo.function"() ({
^entry(%a: i32, %b: i32):
  %one = "demo.constant"() <{value = 1 : i32}> : () -> i32
  %sum = "demo.add"(%a, %one) {tag} : (i32, i32) -> i32
  %pair:2 = "x.nest"(%sum, %a) ({
  ^inner(%c: i32):
    %d = "demo.add"(%c, %sum) : (i32, i32) -> i32
    "x.yield"(%d, %one) : (i32, i32) -> ()
  }) : (i32, i32) -> (i32, i32)
  "x.branch"(%pair#0, %b)[^next, ^last] : (i32, i32) -> ()
^next(%e: i32):
  "x.branch"(%e, %one)[^last] : (i32, i32) -> ()
^last:
  "x.return"(%pair#1, %sum) : (i32, i32) -> ()
}) : () -> ()
"#;

fn blocks_in(root: Op, ir: &Ir) -> Vec<Block> {
    let regions = root.walk(ir).flat_map(|op| op.regions(ir));
    regions.flat_map(|region| region.blocks(ir)).copied().collect()
}

fn values_in(root: Op, ir: &Ir) -> Vec<Value> {
    let arguments = blocks_in(root, ir).into_iter().flat_map(|block| block.arguments(ir));
    arguments.chain(root.walk(ir).flat_map(|op| op.results(ir))).copied().collect()
}

/// Makes one random change inside `root`. It may leave uses of erased values.
pub fn mutate(root: Op, ir: &mut Ir, rng: &mut Rng) {
    let ops: Vec<Op> = root.walk(ir).skip(1).collect();
    let (blocks, values) = (blocks_in(root, ir), values_in(root, ir));
    let (Some(&op), Some(&block), Some(&value), Some(&other)) =
        (rng.choice(&ops), rng.choice(&blocks), rng.choice(&values), rng.choice(&values))
    else {
        return;
    };
    let is_inside_op = block.parent_op(ir).is_some_and(|parent| op.is_ancestor_of(ir, parent));
    let (own_block, operands) = (op.parent_block(ir).unwrap(), op.operands(ir).len());
    let own_region = op.parent_region(ir).unwrap();
    match rng.u8(..19) {
        0 => {
            let mut state = OpState::new(OpName::new(ir, "x.new").unwrap(), Location::UNKNOWN);
            (state.operands, state.result_types) = (smallvec![value, other], smallvec![Type::I8]);
            state.regions.push(ir.create_region());
            ir.ensure_block(state.regions[0]);
            Builder::at(ir, InsertPoint::After(op)).create(state).unwrap();
        }
        1 if !is_inside_op => ir.insert(op, InsertPoint::Start(block)),
        2 if operands > 0 => ir.set_operand(op, rng.usize(..operands), value),
        3 => ir.splice_operands(op, operands / 2..operands, &[value, other, value]),
        4 => ir.replace_all_uses(value, other),
        5 => ir.erase(op),
        6 => ir.set_attr(op, "tag", rng.bool().then(|| Attr::int(ir, Type::I8, 5))),
        7 => ir.set_attr(op, "value", Attr::int(ir, Type::I32, 7)),
        8 => ir.set_type(value, Type::F32),
        9 => ir.set_location(op, Location::file(Name::new(ir, "moved"), 1, 2)),
        10 => _ = ir.insert_argument(block, 0, Type::I1, Location::UNKNOWN),
        11 if !block.arguments(ir).is_empty() => ir.erase_argument(block, 0),
        12 => _ = ir.split_block_before(op),
        13 if !op.successors(ir).is_empty() => ir.set_successor(op, 0, own_block),
        14 if !block.is_entry(ir) => ir.erase_block(block),
        15 => {
            let copy = ir.clone_op(op, &mut Mapping::new());
            ir.insert(copy, InsertPoint::Before(op));
        }
        16 if !op.regions(ir).is_empty() => ir.insert_blocks(op.region(ir, 0), own_region, 1),
        17 if !block.arguments(ir).is_empty() => {
            ir.set_argument_location(block, 0, op.location(ir))
        }
        18 => ir.insert_block(own_region, 0, own_block),
        _ => {}
    }
}

/// All parts of `root`. Each value lists its uses, in the order of its use list if `exactly`.
pub fn describe(root: Op, ir: &Ir, exactly: bool) -> String {
    let ops: HashMap<Op, usize> = root.walk(ir).zip(0..).collect();
    let blocks: HashMap<Block, usize> = blocks_in(root, ir).into_iter().zip(0..).collect();
    let values: HashMap<Value, usize> = values_in(root, ir).into_iter().zip(0..).collect();
    let mut text = String::new();
    for op in root.walk(ir) {
        let operands: Vec<_> = op.operands(ir).iter().map(|value| values.get(value)).collect();
        let successors: Vec<_> = op.successors(ir).iter().map(|to| blocks.get(to)).collect();
        let parent = op.parent_block(ir).and_then(|block| blocks.get(&block));
        let attrs = op.properties(ir).iter().flatten().copied();
        let attrs = attrs.chain(op.discardable_attrs(ir).iter().map(|attr| attr.value));
        let attrs: Vec<_> = attrs.map(|attr| attr.display(ir)).collect();
        let (name, location) = (op.name(ir), op.location(ir).display(ir));
        _ = writeln!(text, "{name} in {parent:?} {operands:?} {successors:?} {attrs:?} {location}");
        assert!(op == root || op.next_op(ir).is_none_or(|next| op.is_before(ir, next)));
    }
    for block in blocks_in(root, ir) {
        let owner = ops[&block.parent_op(ir).unwrap()];
        _ = writeln!(text, "block {} of {owner}", block.position(ir));
        assert_eq!(block.ops(ir).count(), block.ops_reversed(ir).count());
    }
    for value in values_in(root, ir) {
        let mut uses: Vec<_> = value.uses(ir).map(|used| (ops[&used.op], used.index)).collect();
        if !exactly {
            uses.sort_unstable();
        }
        let (ty, location) = (value.ty(ir).display(ir), value.location(ir).display(ir));
        let block = blocks[&value.parent_block(ir).unwrap()];
        _ = writeln!(text, "{ty} #{} in {block} {location} {uses:?}", value.position(ir));
    }
    text
}
