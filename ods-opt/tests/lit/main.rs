//! Runs `ods-opt` on each `.mlir` file under `tests/cases`, as `docs/testing.md` describes.

mod bytecode;
mod command_line;
mod size;

use std::sync::LazyLock;

use libtest_mimic::{Arguments, Failed, Trial};
use ods_lit::{Output, Suite};
use ods_runtime::driver::Streams;

static SUITE: LazyLock<Suite> = LazyLock::new(|| {
    Suite::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases")).function("ods-opt", ods_opt)
});

fn main() {
    let trial = |case: String| Trial::test(case.clone(), move || Ok(SUITE.check(&case)?));
    let cases = SUITE.cases().into_iter().map(trial);
    let manual = Trial::test("manual", the_examples_of_the_manual_pass);
    let trials = cases.chain([manual]).chain(command_line::trials()).chain(size::trials());
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit();
}

fn the_examples_of_the_manual_pass() -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    let blocks = include_str!("../../../docs/testing.md").split("```mlir\n").skip(1);
    for (number, block) in blocks.filter_map(|block| block.split("```").next()).enumerate() {
        std::fs::write(folder.path().join(format!("{number}.mlir")), block)?;
    }
    Suite::new(folder.path()).function("ods-opt", ods_opt).run();
    Ok(())
}

fn ods_opt(arguments: &[String], mut input: &[u8]) -> Output {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let streams = Streams { stdin: &mut input, stdout: &mut stdout, stderr: &mut stderr };
    let words = ["ods-opt"].into_iter().chain(arguments.iter().map(String::as_str));
    let has_failed = !ods_opt::driver().run(words, streams);
    Output { status: Some(has_failed.into()), stdout, stderr }
}

/// What `ods-opt` prints to both streams, if it succeeds.
fn run(flags: &str, input: &str) -> Result<String, Failed> {
    Ok(SUITE.run_driver(flags, input)?)
}
