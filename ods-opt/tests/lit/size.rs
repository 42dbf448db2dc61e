//! Runs `ods-opt` on input that is too long, too wide or too deep to keep in a case file.

use std::thread;

use libtest_mimic::{Failed, Trial};
use ods_runtime::MAX_NESTING;

use super::run;

/// Enough ops to be shared out among threads.
const MANY: usize = 9000;

const OPEN: &str = "--allow-unregistered-dialect";

type Outcome = Result<(), Failed>;
type Test = fn() -> Outcome;

pub fn trials() -> impl Iterator<Item = Trial> {
    let tests: [(&str, Test); 10] = [
        ("kernels_share_a_chain_of_calls", kernels_share_a_chain_of_calls),
        ("aliases_keep_their_order", aliases_keep_their_order),
        ("the_first_fault_is_found", the_first_fault_is_found),
        ("long_chains_are_followed", long_chains_are_followed),
        ("each_global_is_read", each_global_is_read),
        ("nested_casts_cancel", nested_casts_cancel),
        ("wide_calls_are_bufferized", wide_calls_are_bufferized),
        ("many_loops_are_freed", many_loops_are_freed),
        ("a_wide_switch_passes_one_number", a_wide_switch_passes_one_number),
        ("depth_fits_a_default_stack", depth_fits_a_default_stack),
    ];
    tests.into_iter().map(|(name, test)| Trial::test(format!("size/{name}"), test))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

fn refusal(flags: &str, input: &str) -> String {
    let failure = run(flags, input).expect_err("the input is invalid");
    failure.message().unwrap_or_default().to_owned()
}

/// The second module has the same names for other numbers, which no index of the first may give.
fn each_global_is_read() -> Outcome {
    let module = |first: usize| {
        let globals = lines(MANY / 9, |n| {
            format!("memref.global constant @g{n} : memref<i32> = dense<{}>", first + n)
        });
        let loads = lines(MANY / 9, |n| {
            format!(
                "%g{n} = memref.get_global @g{n} : memref<i32>  %x{n} = affine.load %g{n}[] : memref<i32>  vector.print %x{n} : i32"
            )
        });
        format!("{globals}func.func @main() {{\n{loads}return }}\n")
    };
    let output =
        run("--canonicalize --split-input-file", &[module(0), module(MANY)].join("// -----\n"))?;
    let printed = output.lines().filter_map(|line| line.trim().strip_prefix("vector.print %c"));
    let numbers = printed.filter_map(|rest| rest.split('_').next()?.parse::<usize>().ok());
    assert!(numbers.eq((0..MANY / 9).chain(MANY..MANY + MANY / 9)));
    Ok(())
}

/// The text has a large op between two long runs of small ones.
fn aliases_keep_their_order() -> Outcome {
    let alias = |number: usize| match number / 100 {
        0 => "#map".to_owned(),
        hundreds => format!("#map{hundreds}"),
    };
    let ops = |first: usize, indentation: &str| {
        lines(MANY, |count| {
            let (number, alias) = (first + count, alias(first + count));
            format!(
                "{indentation}\"t.op\"() {{a = [{alias}], b = distinct[{number}]<>}} : () -> ()"
            )
        })
    };
    let definitions = lines(3 * MANY / 100, |number| {
        format!("{} = affine_map<() -> ({number})>", alias(100 * number))
    });
    let (before, inside, after) = (ops(0, "  "), ops(MANY, "    "), ops(2 * MANY, "  "));
    let text = format!("{definitions}module {{\n{before}  module {{\n{inside}  }}\n{after}}}\n\n");
    assert!(run(OPEN, &text)? == text, "the text changed");
    Ok(())
}

fn the_first_fault_is_found() -> Outcome {
    let functions = lines(MANY, |number| {
        let result = if number % 4000 == 3999 { "-> i1" } else { "" };
        format!("func.func @f{number}() {result} {{ return }}")
    });
    let message = refusal("", &functions);
    assert!(message.contains(":4000:28: error: 'func.return' op has 0 operands"), "{message}");
    Ok(())
}

fn long_chains_are_followed() -> Outcome {
    let steps = lines(MANY, |number| {
        let next = number + 1;
        format!(
            "%{next} = affine.apply affine_map<(i) -> (i + 1)>(%{number})
             affine.store %x, %m[%{next}] : memref<?xi8>"
        )
    });
    let function = |header| {
        format!(
            "func.func @f(%n: index, %x: i8, %m: memref<?xi8>) {{ {header} {{ {steps} }} return }}"
        )
    };
    run("", &function("affine.for %0 = 0 to %n"))?;
    let message = refusal("", &function("scf.for %0 = %n to %n step %n"));
    assert!(message.contains(":2:14: error: 'affine.store' op operand cannot"), "{message}");
    Ok(())
}

fn nested_casts_cancel() -> Outcome {
    let width = |number: usize| 1 + number.min(MANY - number);
    let casts = lines(MANY, |number| {
        let (next, from, to) = (number + 1, width(number), width(number + 1));
        format!("%{next} = builtin.unrealized_conversion_cast %{number} : i{from} to i{to}")
    });
    let input = format!("func.func @f(%0: i1) -> i1 {{ {casts} return %{MANY} : i1 }}");
    assert_eq!(
        run("--reconcile-unrealized-casts", &input)?,
        "module {\n  func.func @f(%arg0: i1) -> i1 {\n    return %arg0 : i1\n  }\n}\n\n"
    );
    Ok(())
}

/// Any operand may be any result, in a call of a declaration, a recursive call and an unknown op.
fn wide_calls_are_bufferized() -> Outcome {
    let list = |item: fn(usize) -> String| (0..MANY).map(item).collect::<Vec<_>>().join(", ");
    let types = list(|_| "tensor<i8>".into());
    let (arguments, operands) = (list(|n| format!("%{n}: tensor<i8>")), list(|n| format!("%{n}")));
    // The results share memory, so a call can write to only one operand in place.
    for (op, copies) in [("call @g", MANY - 1), ("call @f", MANY - 1), (r#""t.op""#, 0)] {
        let input = format!(
            "func.func private @g({types}) -> ({types})
             func.func @f({arguments}) -> ({types}) {{
               %r:{MANY} = {op}({operands}) : ({types}) -> ({types})
               return {} : {types}
             }}",
            list(|n| format!("%r#{n}"))
        );
        let pass = "--one-shot-bufferize='bufferize-function-boundaries allow-unknown-ops'";
        let output = run(&format!("{OPEN} {pass}"), &input)?;
        assert_eq!(output.matches("memref.copy").count(), copies, "{op}");
    }
    Ok(())
}

/// The chain ends in a function that calls itself, or not, and that uses few variables or many.
fn kernels_share_a_chain_of_calls() -> Outcome {
    let pointer = "!spirv.ptr<i32, Input>";
    let call = |number| format!("spirv.FunctionCall @f{number}() : () -> ()");
    for (length, count, last) in
        [(MANY, 2, String::new()), (3, 100, String::new()), (3, 2, call(1))]
    {
        let variables = lines(count, |n| format!("spirv.GlobalVariable @v{n} : {pointer}"));
        let uses = lines(count, |n| format!("%{n} = spirv.mlir.addressof @v{n} : {pointer}"));
        let functions = lines(length, |n| {
            format!(
                r#"spirv.func @f{n}() "None" {{ {} spirv.Return }}
                   spirv.func @k{n}() "None" attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<>}} {{
                     {} spirv.Return
                   }}"#,
                call(n + 1),
                call(n)
            )
        });
        let input = format!(
            r#"spirv.module Logical GLSL450 attributes {{
                 spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>
               }} {{ {variables} {functions} spirv.func @f{length}() "None" {{ {uses} {last} spirv.Return }} }}"#
        );
        let interface: String = (0..count).map(|n| format!(", @v{n}")).collect();
        let output = run("--spirv-lower-abi-attrs", &input)?;
        assert_eq!(output.matches(&(interface + "\n")).count(), length);
    }
    Ok(())
}

const BUFFER_PASSES: &str = "--buffer-hoisting --buffer-loop-hoisting --promote-buffers-to-stack --buffer-deallocation-pipeline";

/// Each loop of blocks learns only from its back edge that it owns its buffer.
fn many_loops_are_freed() -> Outcome {
    const COUNT: usize = 2_000;
    let loops = lines(COUNT, |n| {
        format!(
            "cf.br ^head{n}(%x{n} : memref<f32>)
            ^head{n}(%x{}: memref<f32>): cf.cond_br %c, ^body{n}, ^exit{n}
            ^body{n}: %new{n} = memref.alloc() : memref<f32>  cf.br ^head{n}(%new{n} : memref<f32>)
            ^exit{n}:",
            n + 1
        )
    });
    let input = format!("func.func @f(%x0: memref<f32>, %c: i1) {{ {loops} return }}");
    let output = run(&format!("--check-passes=false {BUFFER_PASSES}"), &input)?;
    assert_eq!(output.matches("memref.dealloc").count(), COUNT);
    Ok(())
}

/// The returned buffer is one of many, and the others are freed.
fn a_wide_switch_passes_one_number() -> Outcome {
    const COUNT: usize = 1_000;
    let buffers = lines(COUNT, |n| format!("%{n} = memref.alloc() : memref<f32>"));
    let cases = lines(COUNT, |n| format!("case {n} {{ scf.yield %{n} : memref<f32> }}"));
    let input = format!(
        "func.func @f(%i: index) -> memref<f32> {{ {buffers}
          %r = scf.index_switch %i -> memref<f32> {cases} default {{ scf.yield %0 : memref<f32> }}
          return %r : memref<f32> }}"
    );
    let output = run("--check-passes=false --buffer-deallocation-pipeline", &input)?;
    assert!(output.contains("-> memref<f32>, i1, index"));
    assert_eq!(output.matches("memref.dealloc").count(), COUNT);
    Ok(())
}

/// The text before and after the body of some ops whose syntax is written by hand. `N` is the level.
const HOLDERS: [(&str, &str); 8] = [
    ("scf.for %aN = %i to %i step %i {", "}"),
    ("scf.forall (%aN) in (4) {", "}"),
    ("scf.parallel (%aN) = (%i) to (%i) step (%i) {", "}"),
    ("scf.if %c {", "}"),
    ("affine.for %aN = 0 to 4 {", "}"),
    ("affine.parallel (%aN) = (0) to (4) {", "}"),
    ("linalg.map outs(%m : memref<i1>) (%aN: i1) {", "linalg.yield %c : i1 }"),
    (
        r#"linalg.generic {indexing_maps = [#map], iterator_types = []} outs(%m : memref<i1>) { ^bb0(%aN: i1):"#,
        "linalg.yield %c : i1 }",
    ),
];

fn depth_fits_a_default_stack() -> Outcome {
    let nest = |(open, close): (&str, &str), depth| {
        format!(
            "#map = affine_map<() -> ()> func.func @f(%i: index, %c: i1, %m: memref<i1>) {{\n{}{} return }}",
            lines(depth, |level| open.replace('N', &level.to_string())),
            lines(depth, |_| close.to_owned())
        )
    };
    let check = move || {
        HOLDERS.into_iter().try_for_each(|holder| {
            run(&format!("--cse {BUFFER_PASSES}"), &nest(holder, MAX_NESTING as usize - 4))?;
            assert!(refusal("", &nest(holder, MANY)).contains("nesting is limited"));
            Ok(())
        })
    };
    thread::spawn(check).join().expect("the checks hold")
}
