//! The target of IR text: what verifies must read back, and no pass may panic on it.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use ods_opt::{kernel, spirv_binary};
use ods_runtime::pass::{PassManager, Pipeline};
use ods_runtime::{Context, Ir, Op, PrintOptions, parse_source, verify};

use crate::mutation::{Mutator, pick};
use crate::{Target, Verdict, read_all};

const PIPELINES: &[&str] = &[
    "cse,reconcile-unrealized-casts",
    "one-shot-bufferize{bufferize-function-boundaries allow-unknown-ops},drop-equivalent-buffer-results",
    "map-memref-spirv-storage-class,convert-math-to-spirv,convert-vector-to-spirv,convert-scf-to-spirv,convert-cf-to-spirv",
    "map-memref-spirv-storage-class,convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce)",
];

pub fn new_ir() -> Ir {
    let mut context = Context::new();
    ods_opt::register_all(&mut context);
    context.allow_unregistered_dialects(true);
    Ir::new(context)
}

/// The module in `text`, if it is valid.
pub fn read(text: &str) -> ods_runtime::Result<(Ir, Op)> {
    let mut ir = new_ir();
    let module = parse_source(&mut ir, "input.mlir", text)?;
    verify(&ir, module)?;
    Ok((ir, module))
}

fn print(ir: &Ir, module: Op, generic: bool) -> String {
    module.to_text(ir, PrintOptions { generic, assume_verified: true, ..PrintOptions::default() })
}

/// Checks that a valid module prints, in both forms, as text that reads back the same.
pub fn check_reads_back(ir: &Ir, module: Op) -> Result<(), String> {
    for (form, generic) in [("custom", false), ("generic", true)] {
        let text = print(ir, module, generic);
        let (ir, module) = read(&text)
            .map_err(|error| format!("{form} form is refused: {}\n{text}", error.message()))?;
        let again = print(&ir, module, generic);
        if let Some((first, second)) =
            text.lines().zip(again.lines()).find(|(first, second)| first != second)
        {
            return Err(format!("{form} form reads back otherwise\n{first}\n{second}"));
        }
    }
    Ok(())
}

/// The parts of the lit cases under `folder`.
pub fn cases(folder: &str) -> Vec<String> {
    let without_comments = |part: &str| {
        part.split_inclusive('\n').filter(|line| !line.trim().starts_with("//")).collect()
    };
    read_all(&[folder], "mlir")
        .iter()
        .flat_map(|file| file.split("// -----").map(without_comments))
        .collect()
}

/// Mutates lit cases, as written and in generic form.
pub struct Text {
    seeds: Vec<String>,
    mutator: Mutator,
}

impl Text {
    pub fn new() -> Self {
        let mut seeds = cases("ods-opt/tests");
        for (ir, module) in seeds.clone().iter().filter_map(|seed| read(seed).ok()) {
            // Small seeds run faster, and most of the large ones are valid, so each op counts alone.
            for op in module.region(&ir, 0).ops(&ir) {
                let options = |generic: bool| PrintOptions {
                    generic,
                    local_scope: true,
                    assume_verified: true,
                    ..PrintOptions::default()
                };
                seeds.extend(
                    [false, true, false, true].map(|generic| op.to_text(&ir, options(generic))),
                );
            }
        }
        let mutator = Mutator::new(seeds.iter().map(String::as_str));
        Self { seeds, mutator }
    }
}

impl Target for Text {
    fn extension(&self) -> &'static str {
        "mlir"
    }

    fn mutant(&self, rng: &mut Rng) -> Vec<u8> {
        self.mutator.mutate(pick(&self.seeds, rng), rng).into()
    }

    fn check(&self, file: &Path) -> Result<Verdict, String> {
        let text = fs::read_to_string(file).map_err(|cause| cause.to_string())?;
        let (mut ir, module) = match read(&text) {
            Ok(valid) => valid,
            Err(error) if error.location().is_some() => return Ok(Verdict::Refused),
            Err(error) => return Err(format!("an error has no place: {}", error.message())),
        };
        check_reads_back(&ir, module)?;
        _ = spirv_binary::only_module(&ir, module)
            .and_then(|module| spirv_binary::serialize(&ir, module));
        _ = kernel::compile(&mut ir, module);
        let passes = format!("builtin.module({})", PIPELINES[text.len() % PIPELINES.len()]);
        let pipeline = Pipeline::parse(&passes, ods_opt::PASSES)
            .map_err(|error| error.message().to_owned())?;
        if PassManager::new().run(&pipeline, module, &mut ir).is_ok() {
            check_reads_back(&ir, module)?;
        }
        Ok(Verdict::Accepted)
    }
}
