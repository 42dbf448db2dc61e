//! Compiles the kernels beside this file. `cargo xtask conformance` also runs them.

use ods_defs::spirv;
use ods_opt::kernel::{self, Binding, Program};
use ods_opt::spirv_binary::deserialize;
use ods_runtime::driver::Streams;
use ods_runtime::prelude::*;

const BASICS: &str = include_str!("basics.mlir");
const MEMORY: &str = include_str!("memory.mlir");

fn new_ir() -> Ir {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    Ir::new(context)
}

fn compile(text: &str) -> Result<Program> {
    let ir = &mut new_ir();
    let module = ods_runtime::parse_source(ir, "kernel.mlir", text)?;
    let before = module.display(ir);
    let program = kernel::compile(ir, module);
    assert_eq!(module.display(ir), before, "the source stays as it is");
    program
}

/// The binary of `text`, read back and printed.
fn read_back(text: &str) -> Result<String> {
    let ir = &mut new_ir();
    let module: spirv::ModuleOp = deserialize(ir, &compile(text)?.words)?;
    Ok(module.display(ir))
}

/// The text of one function of a printed module.
fn function<'a>(module: &'a str, name: &str) -> &'a str {
    let found = module.split("spirv.func @").find(|text| text.starts_with(&format!("{name}(")));
    found.expect("the module has the function")
}

/// A file with one kernel.
fn kernel_of(arguments: &str, body: &str, helpers: &str) -> String {
    format!(
        "{helpers}\nfunc.func @k({arguments}) attributes {{gpu.kernel, gpu.known_block_size = array<i32: 1, 1, 1>}} {{
           {body}
           return
         }}"
    )
}

/// Whether `ods-translate --kernel-to-spirv` succeeds, with its output and its messages.
fn translate(flags: &[&str], text: &str) -> (bool, Vec<u8>, String) {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let streams = Streams { stdin: &mut text.as_bytes(), stdout: &mut stdout, stderr: &mut stderr };
    let words = ["ods-translate", "--kernel-to-spirv"].iter().chain(flags).map(ToString::to_string);
    let succeeds = ods_opt::translator().run(words.collect::<Vec<_>>(), streams);
    (succeeds, stdout, String::from_utf8_lossy(&stderr).into_owned())
}

#[test]
fn each_kernel_becomes_an_entry_point() -> Result {
    let others = [
        include_str!("control_flow.mlir"),
        include_str!("groups.mlir"),
        include_str!("tensors.mlir"),
        include_str!("vectors.mlir"),
    ];
    for text in [BASICS, MEMORY].into_iter().chain(others) {
        let module = read_back(text)?;
        let count =
            text.matches("known_block_size").count() + text.matches("workgroup_size").count();
        assert_eq!(module.matches("spirv.EntryPoint \"GLCompute\"").count(), count);
        assert_eq!(module.matches("spirv.func").count(), count, "helpers are inlined");
    }
    Ok(())
}

#[test]
fn the_command_writes_the_same_words() -> Result {
    let (succeeds, bytes, messages) = translate(&[], BASICS);
    assert!(succeeds, "{messages}");
    assert_eq!(bytes, ods_opt::spirv_binary::to_bytes(&compile(BASICS)?.words));
    Ok(())
}

#[test]
fn only_static_buffers_of_whole_words_are_accessed_in_bounds() -> Result {
    let module = read_back(BASICS)?;
    for (name, is_in_bounds) in [("sigmoid", true), ("reverse", false), ("packed_bytes", false)] {
        let code = function(&module, name);
        assert_eq!(code.contains("spirv.InBoundsAccessChain"), is_in_bounds, "{code}");
        assert_eq!(code.contains("spirv.AccessChain"), !is_in_bounds, "{code}");
    }
    let code = function(&module, "vector_loads");
    assert!(code.contains("vector<4xf32>") && !code.contains("spirv.Bitcast"), "{code}");
    Ok(())
}

#[test]
fn a_binary_declares_only_what_it_uses() -> Result {
    let basics = read_back(BASICS)?;
    let extensions = "[SPV_KHR_storage_buffer_storage_class, SPV_KHR_no_integer_wrap_decoration]";
    assert!(
        basics.contains(&format!("vce<v1.0, [Shader, Matrix], {extensions}>"))
            && basics.contains("no_signed_wrap")
    );
    let doubles = read_back(&kernel_of(
        "%x: f64, %y: memref<f64>",
        "memref.store %x, %y[] : memref<f64>",
        "",
    ))?;
    assert!(
        doubles.contains(
            "vce<v1.0, [Float64, Shader, Matrix], [SPV_KHR_storage_buffer_storage_class]>"
        ),
        "{doubles}"
    );
    Ok(())
}

#[test]
fn the_host_learns_the_bindings() -> Result {
    let at = |set, binding| Binding { set, binding };
    let kernels = compile(MEMORY)?.kernels;
    assert_eq!((kernels[0].name.as_str(), kernels[0].shapes), ("passed_shapes", Some(at(0, 2))));
    assert_eq!((kernels[1].workgroup_size, kernels[1].shapes), ([4, 1, 1], None));
    let arguments = "%x: memref<?xi8> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 5)>},
                     %y: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(1, 7), Uniform>}";
    let text = kernel_of(arguments, "", "");
    let kernel = &compile(&text)?.kernels[0];
    assert_eq!((&kernel.arguments[..], kernel.shapes), (&[at(0, 5), at(1, 7)][..], Some(at(0, 6))));
    assert!(
        read_back(&text)?
            .contains("bind(1, 7) : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, Uniform>")
    );
    Ok(())
}

#[test]
fn floats_are_computed_as_written_unless_flags_free_them() -> Result {
    let doubled = |flags: &str| {
        let body =
            format!("%s = arith.addf %x, %x {flags} : f32  memref.store %s, %y[] : memref<f32>");
        let module = read_back(&kernel_of("%x: f32, %y: memref<f32>", &body, ""))?;
        Ok::<_, Error>(
            ["no_contraction", "\"SignedZeroInfNanPreserve\", 32"]
                .map(|mark| module.contains(mark)),
        )
    };
    assert_eq!(doubled("")?, [true, true]);
    assert_eq!(doubled("fastmath<contract>")?, [true, true]);
    assert_eq!(doubled("fastmath<reassoc,contract>")?, [false, true]);
    assert_eq!(doubled("fastmath<nnan,ninf,nsz>")?, [true, false]);
    assert_eq!(doubled("fastmath<fast>")?, [false, false]);
    Ok(())
}

#[test]
fn only_lanes_that_are_sure_to_be_inside_are_accessed_in_bounds() -> Result {
    let unproven = |start: &str| {
        let body = format!(
            "%c0 = arith.constant 0 : index  %c4 = arith.constant 4 : index  %c8 = arith.constant 8 : index
             scf.for %i = %c0 to %c8 step %c4 {{
               %v = vector.load %x[{start}] : memref<10xf32>, vector<4xf32>
               vector.store %v, %y[%i] : memref<8xf32>, vector<4xf32>
             }}"
        );
        let module =
            read_back(&kernel_of("%n: index, %x: memref<10xf32>, %y: memref<8xf32>", &body, ""))?;
        Ok::<_, Error>(module.matches("spirv.AccessChain").count())
    };
    assert_eq!([unproven("%i")?, unproven("%c8")?, unproven("%n")?], [0, 2, 3]);
    Ok(())
}

#[test]
fn buffers_that_are_written_around_a_barrier_are_coherent() -> Result {
    let coherent = |barrier: &str| {
        let body = format!(
            "%v = memref.load %x[] : memref<i32>  memref.store %v, %y[] : memref<i32>  {barrier}"
        );
        let module = read_back(&kernel_of("%x: memref<i32>, %y: memref<i32>", &body, ""))?;
        let variables = module.lines().filter(|line| line.contains("spirv.GlobalVariable"));
        Ok::<_, Error>(variables.map(|line| line.contains("coherent")).collect::<Vec<_>>())
    };
    assert_eq!([coherent("")?, coherent("gpu.barrier")?], [[false, false], [false, true]]);
    Ok(())
}

#[test]
fn the_host_learns_the_features() -> Result {
    let body = "%s = gpu.subgroup_reduce add %x : (i64) -> i64
                memref.atomic_rmw addi %s, %y[] : (i64, memref<i64>) -> i64";
    assert_eq!(
        compile(&kernel_of("%x: i64, %y: memref<i64>", body, ""))?.features,
        ["shaderBufferInt64Atomics", "shaderInt64", "shaderSubgroupExtendedTypes"]
    );
    assert!(compile(BASICS)?.features.is_empty());
    Ok(())
}

#[test]
fn a_long_chain_of_insertions_takes_linear_room() -> Result {
    const LENGTH: usize = 12_000;
    let link = |n: usize| {
        format!(
            "%v{} = vector.insert %e{n}, %v{n}[{n}] : i32 into !v
             %e{0} = vector.extract %v{0}[{}] : i32 from !v\n",
            n + 1,
            n / 2
        )
    };
    let body = format!(
        "%v0 = ub.poison : !v {} %r = vector.extract %v{LENGTH}[7] : i32 from !v
         memref.store %r, %y[] : memref<i32>",
        (0..LENGTH).map(link).collect::<String>()
    );
    let alias = format!("!v = vector<{LENGTH}xi32>");
    let module = read_back(&kernel_of("%e0: i32, %y: memref<i32>", &body, &alias))?;
    assert!(!module.contains("spirv.Undef"), "each lane is the argument");
    Ok(())
}

#[test]
fn refusals_are_at_the_op_and_name_the_cause() {
    let (succeeds, _, messages) =
        translate(&["--split-input-file", "--verify-diagnostics"], include_str!("refused.mlir"));
    assert!(succeeds, "{messages}");
}

#[test]
fn calls_that_nest_too_deeply_are_refused() {
    let helper = |level: usize| {
        let call = if level < 250 {
            format!("func.call @f{}(%c) : (i1) -> ()", level + 1)
        } else {
            String::new()
        };
        format!("func.func private @f{level}(%c: i1) {{ scf.if %c {{ {call} }} return }}\n")
    };
    let text = kernel_of(
        "%c: i1",
        "call @f0(%c) : (i1) -> ()",
        &(0..=250).map(helper).collect::<String>(),
    );
    assert!(
        compile(&text).is_err_and(|error| error.message().contains("nested more than 200 deep"))
    );
}

#[test]
fn a_memref_may_view_only_so_many_buffers() {
    let viewing = |count: usize| {
        let choice = |n: usize| {
            format!(
                "%a{n} = memref.alloca() : memref<i32>
                 %n{n} = arith.constant {n} : i32
                 %c{n} = arith.cmpi ne, %x, %n{n} : i32
                 %s{} = arith.select %c{n}, %s{n}, %a{n} : memref<i32>\n",
                n + 1
            )
        };
        let choices: String = (1..count).map(choice).collect();
        let body = format!("{choices} memref.store %x, %s{count}[] : memref<i32>");
        compile(&kernel_of("%x: i32, %s1: memref<i32>", &body, ""))
    };
    assert!(viewing(256).is_ok());
    assert!(viewing(257).is_err_and(|error| error.message().contains("more than 256 buffers")));
}

#[test]
fn the_translation_shows_each_stage() -> Result {
    let (succeeds, bytes, stages) = translate(&["--mlir-print-ir-after-all"], BASICS);
    assert!(succeeds);
    assert_eq!(bytes, ods_opt::spirv_binary::to_bytes(&compile(BASICS)?.words));
    for stage in ["kernel-entry-points", "inline", "lower-affine", "spirv-update-vce"] {
        assert!(stages.contains(&format!("IR Dump After {stage} ")), "{stage} is missing");
    }
    Ok(())
}

#[test]
fn every_stage_leaves_valid_ir() {
    let others = [
        include_str!("control_flow.mlir"),
        include_str!("groups.mlir"),
        include_str!("tensors.mlir"),
        include_str!("vectors.mlir"),
    ];
    for text in [BASICS, MEMORY].into_iter().chain(others) {
        let (succeeds, _, messages) = translate(&["--verify-each"], text);
        assert!(succeeds, "{messages}");
    }
}
