//! The builders that take a body as a closure.

use ods_defs::arith::{AddIOp, Arithmetic, CmpIPredicate, MulIOp};
use ods_defs::builtin::ModuleOp;
use ods_defs::func::FuncOp;
use ods_defs::{affine, linalg, memref, scf, tensor};
use ods_runtime::affine::AffineMap;
use ods_runtime::{MemRefType, RankedTensorType, prelude::*};

/// Checks that `body` builds the same as `text`, in a function that takes an index `%n` and a `!m` `%m`.
fn assert_builds(
    text: &str,
    body: impl FnOnce(&mut Builder<'_>, Value, Value) -> Result<Values>,
) -> Result {
    let mut context = Context::new();
    ods_defs::register_all(&mut context);
    let ir = &mut Ir::new(context);
    let module = ModuleOp::create(ir, Location::UNKNOWN)?;
    let inputs = [Type::INDEX, *MemRefType::new(ir, &[4, 4], Type::INDEX)];
    let top = InsertPoint::End(module.body(ir));
    FuncOp::create(&mut Builder::at(ir, top), "f", &inputs, |builder, arguments| {
        body(builder, arguments[0], arguments[1])
    })?;
    ods_runtime::verify(ir, *module)?;
    let source = format!("!m = memref<4x4xindex>\nfunc.func @f(%n: index, %m: !m) {text}");
    let expected = ods_runtime::parse_source(ir, "expected.mlir", &source)?;
    assert_eq!(module.display(ir), expected.display(ir));
    Ok(())
}

#[test]
fn a_nest_carries_values_through_each_loop() -> Result {
    let text = "-> index {
      %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {
        %1 = scf.for %j = %n to %n step %n iter_args(%b = %a) -> index {
          %2 = arith.muli %i, %j : index
          %3 = arith.addi %b, %2 : index
          scf.yield %3 : index
        }
        scf.yield %1 : index
      }
      return %0 : index
    }";
    assert_builds(text, |builder, n, _| {
        scf::loop_nest(builder, &[[n; 3]; 2], &[n], |inside, counters, carried| {
            Ok([inside.advance(carried[0], counters[0], counters[1])?])
        })
    })
}

#[test]
fn affine_bounds_are_numbers_or_symbols() -> Result {
    let text = "{
      affine.for %i = 0 to 4 { affine.for %j = 0 to %n { affine.store %n, %m[%i, %j] : !m } }
      return
    }";
    assert_builds(text, |builder, n, m| {
        let sizes = [affine::Bound::from(4), n.into()];
        affine::loop_nest(builder, &sizes, &[], |inside, indices, _| {
            affine::store(inside, n, m, indices).map(|()| [])
        })
    })
}

#[test]
fn conditionals_and_while_loops_yield_what_their_closures_give() -> Result {
    let text = "-> index {
      %0:2 = scf.while (%a = %n) : (index) -> (index, i1) {
        %c9 = arith.constant 9 : index
        %1 = arith.cmpi slt, %a, %c9 : index
        scf.condition(%1) %a, %1 : index, i1
      } do {
      ^bb0(%b: index, %c: i1):
        scf.yield %b : index
      }
      %2 = scf.if %0#1 -> index { scf.yield %0#0 : index } else { scf.yield %n : index }
      %3 = scf.index_switch %2 -> index
      case 7 { scf.yield %2 : index }
      default { scf.yield %n : index }
      return %3 : index
    }";
    assert_builds(text, |builder, n, _| {
        let last = scf::do_while(builder, &[n], &[Type::INDEX, Type::I1], |inside, carried| {
            let goes_on = inside.compare_int(CmpIPredicate::Slt, carried[0], 9)?;
            Ok((goes_on, [carried[0], goes_on]))
        })?;
        let chosen = scf::when(builder, last[1], &[n], |_| Ok([last[0]]))?[0];
        let switch =
            scf::IndexSwitchOp::create(builder, chosen, &[7], &[Type::INDEX], |_, case| {
                Ok([case.map_or(n, |_| chosen)])
            })?;
        Ok(switch.results(builder).into())
    })
}

#[test]
fn bodies_get_elements_indices_and_terms() -> Result {
    let text = "-> (tensor<?xindex>, index) {
      linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = [\"parallel\", \"parallel\"]}
          outs(%m : !m) {
      ^bb0(%old: index):
        %square = arith.muli %old, %old : index
        linalg.yield %square : index
      }
      %0 = tensor.generate %n { ^bb0(%i: index): tensor.yield %i : index } : tensor<?xindex>
      %1 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
        %2 = memref.load %m[%i, %i] : !m
        scf.reduce(%2 : index) {
        ^bb0(%a: index, %b: index):
          %3 = arith.addi %a, %b : index
          scf.reduce.return %3 : index
        }
      }
      return %0, %1 : tensor<?xindex>, index
    }";
    assert_builds(text, |builder, n, m| {
        let (maps, kinds) =
            ([AffineMap::identity(builder, 2)], [linalg::IteratorType::Parallel; 2]);
        linalg::GenericOp::create(builder, &[], &[m], &maps, &kinds, |inside, elements| {
            Ok([inside.apply::<MulIOp>(&[elements[0]; 2])?])
        })?;
        let ty = *RankedTensorType::new(builder, &[DYNAMIC], Type::INDEX);
        let steps = tensor::GenerateOp::create(builder, ty, &[n], |_, indices| Ok(indices[0]))?;
        let trace = scf::ParallelOp::create(
            builder,
            &[[n; 3]],
            &[n],
            |inside, i| Ok([memref::LoadOp::build(m, &[i[0]; 2]).value(inside)?]),
            |inside, _, lhs, rhs| inside.apply::<AddIOp>(&[lhs, rhs]),
        )?;
        Ok(smallvec![steps.result(builder), trace.result(builder, 0)])
    })
}
