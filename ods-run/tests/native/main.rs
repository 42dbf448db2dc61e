//! Native code agrees with the interpreter, stops at faults, and links to C.

#[cfg(target_os = "linux")]
mod objects;
mod random;

use std::fmt::Write;
use std::process::Command;

/// The exit status and the two streams of a program.
type Outcome = (Option<i32>, String, String);

fn outcome_of(command: &mut Command) -> Outcome {
    let (output, text) = (command.output().unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    (output.status.code(), text(output.stdout), text(output.stderr))
}

fn run(text: &str, flags: &[&str]) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    outcome_of(Command::new(env!("CARGO_BIN_EXE_ods-run")).arg(file.path()).args(flags))
}

/// Applies each of `ops` to seeded pairs of the `numbers`, which arrive as arguments.
fn assert_agreement(ty: &str, ops: &str, mut number: impl FnMut() -> String) {
    let mut text = format!("func.func @f(%a: {ty}, %b: {ty}) {{\n");
    for (index, op) in ops.split(';').enumerate() {
        let (op, result) = op.split_once("=>").unwrap_or((op, ty));
        let name = if op.contains("_extended") { format!("%low{index}, ") } else { String::new() };
        let op = if op.contains(" to ") { op.replace('T', ty) } else { format!("{op} : {ty}") };
        _ = writeln!(text, "{name}%r{index} = {op}\nvector.print %r{index} : {result}");
    }
    text += "return }\nfunc.func @main() {\n";
    for n in 0..20 {
        _ = writeln!(text, "%a{n} = arith.constant {} : {ty}", number());
        _ = writeln!(text, "%b{n} = arith.constant {} : {ty}", number());
        _ = writeln!(text, "call @f(%a{n}, %b{n}) : ({ty}, {ty}) -> ()");
    }
    text += "return }";
    let expected = run(&text, &["--interpret"]);
    assert_eq!(expected.0, Some(0), "{}", expected.2);
    assert_eq!(run(&text, &[]), expected, "{ty}");
}

#[test]
fn integers_agree_with_the_interpreter() {
    let binary = "addi subi muli divsi divui remsi remui ceildivsi ceildivui floordivsi maxsi minui \
                  mulsi_extended mului_extended";
    let binary: String = binary.split(' ').map(|name| format!("arith.{name} %a, %b;")).collect();
    let ops = binary
        + "math.ctlz %a; math.cttz %a; math.ctpop %a; math.absi %a; arith.cmpi slt, %a, %b => i1;
           arith.sitofp %a : T to f32 => f32; arith.uitofp %a : T to f64 => f64";
    let mut random = fastrand::Rng::with_seed(0);
    for width in [3, 8, 33, 64, 100, 128] {
        // An odd number is neither zero nor the least.
        let number = || (random.i128(..) >> random.u32(128 - width..128) | 1).to_string();
        assert_agreement(&format!("i{width}"), &ops, number);
    }
}

#[test]
fn floats_agree_with_the_interpreter() {
    let ops =
        "arith.addf %a, %b; arith.mulf %a, %b; arith.minnumf %a, %b; math.exp %a; math.round %a;
               math.fma %a, %b, %a; arith.cmpf ueq, %a, %b => i1; arith.cmpf uge, %a, %b => i1";
    let mut random = fastrand::Rng::with_seed(0);
    for ty in ["f16", "bf16", "f32", "f64"] {
        let number = || format!("{:.9e}", (random.f64() - 0.5) * 2_f64.powi(random.i32(-20..14)));
        assert_agreement(ty, ops, number);
    }
}

#[test]
fn faults_end_with_an_error() {
    for (body, complaint) in [
        ("%x = memref.load %m[%n] : memref<2xindex>", ":3:6: error: 'memref.load' op is out of"),
        ("%z = index.sub %n, %n %x = index.divu %n, %z", "'index.divu' op divides by zero"),
        ("call @main(%n) : (index) -> ()", "overflows the stack"),
        ("%x = arith.constant 1.0 : f80", "try '--interpret'"),
    ] {
        let text = format!(
            "func.func @main(%n: index) {{\n%m = memref.alloca() : memref<2xindex>\n{body}\nreturn }}"
        );
        let (status, _, errors) = run(&text, &["--arg=2"]);
        assert!(status == Some(1) && errors.contains(complaint), "{errors}");
    }
}

/// Loops are vectorized, and some of their checks are proved away.
#[test]
fn a_loop_stops_at_the_first_element_that_is_out_of_bounds() {
    for (size, range, index, is_wrong) in [
        (32, "0 to 32", "%i", false),
        (31, "0 to 32", "%i", true),
        (35, "0 to 36", "%i", true),
        (32, "0 to 32", "%i - 1", true),
        (33, "0 to 32", "%i + 1", false),
        (32, "0 to 32", "32 - %i", true),
        (32, "0 to 33 step 3", "%i + 1", false),
        (31, "0 to 33 step 3", "%i + 1", true),
        (32, "0 to 16", "%i * 2 + 2", true),
        (32, "0 to %size", "%i", false),
        (32, "-1 to %size", "%i", true),
        (32, "0 to %size", "%i + 1", true),
    ] {
        for (ty, sizes) in [(format!("memref<{size}xi32>"), ""), ("memref<?xi32>".into(), "%n")] {
            let text = format!(
                "func.func @main(%n: index, %x: i32) {{
                   %m = memref.alloc({sizes}) : {ty}  %c0 = index.constant 0  %size = memref.dim %m, %c0 : {ty}
                   affine.for %i = {range} {{
                     affine.store %x, %m[{index}] : {ty}
                   }}
                   return
                 }}"
            );
            let (status, _, errors) = run(&text, &["--arg", &size.to_string(), "--arg=1"]);
            let is_found = errors.contains(":4:22: error: ") && errors.contains("out of bounds");
            assert_eq!((status, is_found), (Some(is_wrong.into()), is_wrong), "{text}\n{errors}");
        }
    }
}

#[test]
#[expect(unsafe_code, reason = "calls a program that frees nothing")]
fn rust_and_a_program_call_each_other() -> ods_runtime::Result {
    let mut context = ods_runtime::Context::new();
    ods_opt::register_all(&mut context);
    let ir = &mut ods_runtime::Ir::new(context);
    let text = "func.func private @reverse(memref<?xf32>) -> f32
      func.func @f(%m: memref<?xf32>) -> f32 {
        %x = call @reverse(%m) : (memref<?xf32>) -> f32
        return %x : f32
      }";
    let module = ods_runtime::parse_source(ir, "f.mlir", text)?;
    let compiler = |signature| {
        ods_run::Compiler::new().define("reverse", signature, |arguments| {
            arguments[0].as_mut_slice::<f32>().unwrap().reverse();
            Ok(vec![0.5.into()])
        })
    };
    assert!(compiler("() -> f32").compile(ir, module).is_err());
    let mut program = compiler("(memref<?xf32>) -> f32").compile(ir, module)?;
    let mut numbers = [1.0_f32, 2.0];
    assert!(unsafe { program.call("f", &mut [1.into()]) }.is_err());
    let results = unsafe { program.call("f", &mut [numbers.as_mut_slice().into()]) }?;
    assert_eq!((results[0].as_float(), numbers), (Some(0.5), [2.0, 1.0]));
    Ok(())
}

/// The files in `tests/programs` and the interpreter's own cases each print their `.out` file.
#[test]
fn programs_print_the_same_in_both_modes() {
    let own = ["utilities", "whole_tensors"].map(|name| format!("tests/programs/{name}"));
    let shared = ["control_flow", "memory", "tensors", "vectors"];
    let shared = shared.map(|name| format!("../ods-opt/tests/cases/interpret/{name}"));
    for case in own.into_iter().chain(shared) {
        let read = |extension| std::fs::read_to_string(format!("{case}.{extension}")).unwrap();
        for flags in [&["--interpret"][..], &[], &["--unchecked"]] {
            assert_eq!(run(&read("mlir"), flags), (Some(0), read("out"), String::new()), "{case}");
        }
    }
}
