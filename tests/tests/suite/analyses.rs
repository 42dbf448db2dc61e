//! The shared analyses.

use ods_runtime::analysis::graph::{post_order, strongly_connected_components};
use ods_runtime::analysis::{
    BufferFlow, CallGraph, ControlFlowGraph, Liveness, SymbolUses, ViewBases,
};
use ods_runtime::prelude::*;
use ods_runtime::{Mapping, MemRefType, parse_source, verify};

fn read(text: &str) -> (Ir, Op) {
    let mut context = Context::new();
    context.allow_unregistered_dialects(true);
    ods_defs::register_all(&mut context);
    ods_tests::depot::register(&mut context);
    let mut ir = Ir::new(context);
    let module = parse_source(&mut ir, "test.mlir", text).unwrap();
    (ir, module)
}

fn symbol(root: Op, name: &str, ir: &Ir) -> Op {
    root.walk(ir).find(|op| op.symbol_name(ir) == Some(name)).unwrap()
}

/// The op with the unit attribute `mark`.
fn marked(root: Op, mark: &str, ir: &Ir) -> Op {
    root.walk(ir).find(|op| op.attr(ir, mark).is_some()).unwrap()
}

#[test]
fn components_are_the_sets_of_nodes_that_reach_each_other() {
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let nodes = Vec::from_iter(0..random.usize(1..10));
        let mut targets = |_| (0..random.usize(..3)).map(|_| random.usize(..nodes.len())).collect();
        let edges: Vec<Vec<usize>> = nodes.iter().map(&mut targets).collect();
        let successors = |node: usize| edges[node].iter().copied();
        let components = strongly_connected_components(&nodes, successors);
        assert_eq!(components.concat().len(), nodes.len());
        let place = |node| components.iter().position(|members| members.contains(&node)).unwrap();
        let reaches = |from, to| post_order(&[from], successors).contains(&to);
        for (&a, &b) in nodes.iter().flat_map(|a| nodes.iter().map(move |b| (a, b))) {
            assert_eq!(place(a) == place(b), reaches(a, b) && reaches(b, a), "seed {seed}");
            assert!(!reaches(a, b) || place(b) <= place(a), "seed {seed}");
        }
    }
}

const SYMBOLS: &str = r#"
    module @outer {
      func.func private @f()
      func.func @inside() { call @f() : () -> ()  return }
    }
    func.func private @f()
    func.func private @unused()
    "some.user"() {a = [{b = @outer::@f}], c = !depot.buffer<4, @outer::@f>, d = @f} : () -> ()
    "some.scope"() ({ "some.inner"() {e = @f, f = @nothing} : () -> () }) : () -> ()"#;

#[test]
fn symbol_uses_are_found_at_any_depth_and_in_their_own_scope() {
    let (ir, module) = read(SYMBOLS);
    let uses = SymbolUses::of(module, &ir);
    let users = |symbol| Vec::from_iter(uses.uses(symbol).map(|at| at.user.name(&ir)));
    let outer = symbol(module, "outer", &ir);
    assert_eq!(users(outer), ["some.user"]);
    assert_eq!(users(symbol(outer, "f", &ir)), ["func.call", "some.user"]);
    assert_eq!(users(outer.next_op(&ir).unwrap()), ["some.user", "some.inner"]);
    assert!(!uses.is_used(symbol(module, "unused", &ir)));
    assert_eq!(uses.used_by(marked(module, "e", &ir)).len(), 1);
}

#[test]
fn renaming_changes_every_reference_and_no_other() {
    let (mut ir, module) = read(SYMBOLS);
    let (mut uses, outer) = (SymbolUses::of(module, &ir), symbol(module, "outer", &ir));
    let inner = symbol(outer, "f", &ir);
    uses.rename(&mut ir, inner, "g").unwrap();
    uses.rename(&mut ir, outer, "shell").unwrap();
    uses.rename(&mut ir, inner, "h").unwrap();
    verify(&ir, module).unwrap();
    let text = module.display(&ir);
    let user = "{a = [{b = @shell::@h}], c = !depot.buffer<4, @shell::@h>, d = @f}";
    assert!(text.contains(user) && text.contains("call @h()"), "{text}");
    let refusal = uses.rename(&mut ir, outer, "unused").unwrap_err();
    assert!(refusal.message().contains("'unused' is taken"));
    assert_eq!(module.display(&ir), text);
}

#[test]
fn an_inserted_symbol_gets_a_name_of_its_own() {
    let (mut ir, module) = read("func.func private @f()  func.func private @f_0()");
    let (original, mut tables) = (symbol(module, "f", &ir), SymbolTables::new());
    let insert = |tables: &mut SymbolTables, ir: &mut Ir, original| {
        let copy = ir.clone_op(original, &mut Mapping::new());
        let end = InsertPoint::End(module.region(ir, 0).blocks(ir)[0]);
        (copy, tables.insert(ir, copy, end).unwrap().display(ir))
    };
    let (copy, name) = insert(&mut tables, &mut ir, original);
    assert_eq!(name, "@f_1");
    assert_eq!(insert(&mut tables, &mut ir, original).1, "@f_2");
    assert_eq!(tables.lookup_in(&ir, module, "f_1"), Some(copy));
    tables.erase(&mut ir, original);
    assert_eq!(tables.unique_name(&ir, module, "f"), "f");
    verify(&ir, module).unwrap();
}

#[test]
fn the_call_graph_has_callees_first_and_knows_recursion() {
    let (ir, module) = read(
        "func.func @main(%any: () -> ()) {
          call @even() : () -> ()  call_indirect %any() : () -> ()  return
        }
        func.func @even() { call @odd() : () -> ()  return }
        func.func @odd() { call @even() : () -> ()  call @again() : () -> ()  return }
        func.func @again() { call @again() : () -> ()  call @leaf() : () -> ()  return }
        func.func private @leaf()",
    );
    let graph = CallGraph::of(module, &ir);
    let &[main, even, odd, again, leaf] = graph.functions() else { panic!() };
    assert_eq!(graph.bottom_up(), [vec![leaf], vec![again], vec![odd, even], vec![main]]);
    let recursion = [main, even, odd, again, leaf].map(|function| graph.is_recursive(function));
    assert_eq!(recursion, [false, true, true, true, false]);
    let callees = Vec::from_iter(graph.calls_in(main).iter().map(|call| graph.callee(**call)));
    assert_eq!(callees, [Some(even), None]);
    assert_eq!(graph.call_sites(even).len(), 2);
}

const BLOCKS: &str = r#"func.func @f(%c: i1, %early: i8, %late: i8) {
      "some.use"(%early) {first} : (i8) -> ()
      cf.br ^head(%early : i8)
    ^head(%carried: i8):
      cf.cond_br %c, ^body, ^exit
    ^body:
      %next = "some.step"(%carried, %late) {step} : (i8, i8) -> i8
      cf.cond_br %c, ^head(%next : i8), ^head(%late : i8)
    ^exit:
      scf.if %c { "some.use"(%carried) {once} : (i8) -> () } else { "some.use"(%carried) : (i8) -> () }
      "some.loop"() ({ "some.use"(%c) {again} : (i1) -> () }) : () -> ()
      return
    ^dead:
      cf.br ^exit
    }"#;

#[test]
fn blocks_know_their_predecessors_and_cycles() {
    let (ir, module) = read(BLOCKS);
    let region = symbol(module, "f", &ir).region(&ir, 0);
    let &[entry, head, body, exit, dead] = region.blocks(&ir) else { panic!() };
    let graph = ControlFlowGraph::of(region, &ir);
    assert!(graph.predecessors(head, &ir).eq([entry, body, body]));
    assert!(graph.predecessors(exit, &ir).eq([head, dead]));
    assert_eq!(graph.incoming(head, &ir)[2].values(&ir), Some(&[entry.argument(&ir, 2)][..]));
    assert_eq!(graph.components(&ir), [vec![entry], vec![head, body], vec![exit]]);
    assert_eq!(graph.reverse_post_order(&ir), [entry, head, exit, body]);
}

#[test]
fn a_value_is_live_through_loops_and_until_its_last_use() {
    let (ir, module) = read(BLOCKS);
    let function = symbol(module, "f", &ir);
    let &[entry, head, body, exit, _] = function.region(&ir, 0).blocks(&ir) else { panic!() };
    let (&[c, early, late], carried) = (entry.arguments(&ir), head.argument(&ir, 0)) else {
        panic!()
    };
    let (liveness, at) = (Liveness::of(function, &ir), |mark| marked(module, mark, &ir));
    assert_eq!(liveness.live_in(head), [c, late]);
    assert_eq!(liveness.live_in(exit), [c, carried]);
    assert!(liveness.is_live_out(body, late) && !liveness.is_live_out(entry, early));
    assert_eq!(liveness.last_user(entry, early), entry.last_op(&ir));
    assert_eq!(liveness.last_uses(at("step")), [carried]);
    assert!(!liveness.is_dead_after(&ir, early, at("first")));
    assert!(liveness.is_dead_after(&ir, carried, at("once")));
    assert!(!liveness.is_dead_after(&ir, c, at("again")));
}

#[test]
fn buffers_flow_through_views_selects_loops_and_opaque_ops() {
    let (ir, module) = read(
        r#"!m = memref<4xi8>
        func.func @f(%given: !m, %c: i1, %n: index) {
          %a = memref.alloc() {a} : !m
          %b = memref.alloc() {b} : !m
          %x, %y = memref.distinct_objects %a, %b : !m, !m
          %view = memref.subview %y[0] [4] [1] {view} : !m to memref<4xi8, strided<[1]>>
          %last = scf.for %i = %n to %n step %n iter_args(%old = %given) -> !m {
            %either = arith.select %c, %old, %x : !m
            scf.yield %either : !m
          } {last}
          %any = "some.op"(%b) {any} : (!m) -> !m
          return
        }"#,
    );
    let function = symbol(module, "f", &ir);
    let [a, b, view, last, any] =
        ["a", "b", "view", "last", "any"].map(|mark| marked(module, mark, &ir).result(&ir, 0));
    let given = function.region(&ir, 0).arguments(&ir)[0];
    let flow = BufferFlow::of(function, &ir, |ty| ty.is::<MemRefType>(&ir));
    assert_eq!(flow.origins(view), [b]);
    assert_eq!(flow.origins(last), [given, a]);
    assert_eq!(flow.origins(any), [b, any]);
    assert!(flow.aliases(&[a]).contains(&last) && !flow.aliases(&[a]).contains(&view));
    let mut bases = ViewBases::new();
    assert_eq!([view, last].map(|value| bases.base(value, &ir)), [b, last]);
}
