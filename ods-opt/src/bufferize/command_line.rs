//! `--one-shot-bufferize`: reads [`Options`] from the names that MLIR gives them.

use ods_runtime::pass::{self, PassInfo};
use ods_runtime::prelude::*;

use super::{Heuristic, Layout, MemorySpace, Options, one_shot_bufferize};

/// `--one-shot-bufferize`.
pub const PASS: PassInfo =
    PassInfo::new("one-shot-bufferize", "Turns tensors into buffers, with few copies", |given| {
        let options = read_options(given)?;
        Ok(Box::new(move |root: Op, ir: &mut Ir| one_shot_bufferize(root, ir, &options)))
    })
    .with_options(OPTIONS);

#[rustfmt::skip]
const OPTIONS: &[(&str, &str)] = &[
    ("allow-return-allocs-from-loops", "Let a loop yield another buffer than it was given"),
    ("allow-unknown-ops", "Leave ops that cannot be bufferized as they are"),
    ("analysis-fuzzer-seed", "The seed of the heuristic `fuzzer`"),
    ("analysis-heuristic", "bottom-up, top-down, bottom-up-from-terminators or fuzzer"),
    ("buffer-alignment", "The alignment of new buffers in bytes (64), or 0 for none"),
    ("bufferize-function-boundaries", "Bufferize signatures, calls and returns too"),
    ("check-parallel-regions", "Give the runs of a parallel region their own buffers (on)"),
    ("copy-before-write", "Copy before every write, in place of the analysis"),
    ("dialect-filter", "Bufferize only the ops of these dialects"),
    ("dump-alias-sets", "With test-analysis-only: mark ops with the aliases of their values"),
    ("function-boundary-type-conversion", "infer-layout-map, identity-layout-map or fully-dynamic-layout-map"),
    ("must-infer-memory-space", "Refuse a buffer whose memory space nothing tells"),
    ("no-analysis-func-filter", "Copy before every write in these functions"),
    ("print-conflicts", "With test-analysis-only: mark the ops of each conflict"),
    ("test-analysis-only", "Only mark the ops with the decisions of the analysis"),
    ("unknown-type-conversion", "fully-dynamic-layout-map or identity-layout-map"),
    ("use-encoding-for-memory-space", "Take a tensor's encoding as its memory space"),
];

const LAYOUTS: [(&str, Layout); 2] =
    [("fully-dynamic-layout-map", Layout::FullyDynamic), ("identity-layout-map", Layout::Identity)];

fn read_options(given: &pass::Options<'_>) -> Result<Options> {
    let defaults = Options::default();
    let flag = |name| given.flag(name, false);
    let [dynamic, identity] = LAYOUTS.map(|(name, layout)| (name, Some(layout)));
    let options = Options {
        bufferize_function_boundaries: flag("bufferize-function-boundaries")?,
        allow_unknown_ops: flag("allow-unknown-ops")?,
        allow_return_allocs_from_loops: flag("allow-return-allocs-from-loops")?,
        copy_before_write: flag("copy-before-write")?,
        no_analysis_func_filter: given.list("no-analysis-func-filter")?,
        dialect_filter: given.list("dialect-filter")?,
        heuristic: heuristic(given)?,
        check_parallel_regions: given
            .flag("check-parallel-regions", defaults.check_parallel_regions)?,
        test_analysis_only: flag("test-analysis-only")?,
        print_conflicts: flag("print-conflicts")?,
        dump_alias_sets: flag("dump-alias-sets")?,
        function_boundary_layout: choice(
            given,
            "function-boundary-type-conversion",
            &[("infer-layout-map", None), dynamic, identity],
        )?,
        unknown_layout: choice(given, "unknown-type-conversion", &LAYOUTS)?,
        memory_space: memory_space(given)?,
        buffer_alignment: given.get("buffer-alignment")?.unwrap_or(defaults.buffer_alignment),
        hooks: defaults.hooks,
    };
    check(&options).map(|()| options)
}

/// The value that an option names. The first of `choices` is the default.
fn choice<T: Copy>(given: &pass::Options<'_>, option: &str, choices: &[(&str, T)]) -> Result<T> {
    let text: Option<String> = given.get(option)?;
    let text = text.as_deref().unwrap_or(choices[0].0);
    if let Some(&(_, value)) = choices.iter().find(|(name, _)| *name == text) {
        return Ok(value);
    }
    let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
    bail!("'{text}' is not a valid value for '{option}': expected one of {}", names.join(", "))
}

fn heuristic(given: &pass::Options<'_>) -> Result<Heuristic> {
    let seed = given.get("analysis-fuzzer-seed")?.unwrap_or(0);
    let choices = [
        ("bottom-up", Heuristic::BottomUp),
        ("top-down", Heuristic::TopDown),
        ("bottom-up-from-terminators", Heuristic::BottomUpFromTerminators),
        ("fuzzer", Heuristic::Fuzzer(seed)),
    ];
    choice(given, "analysis-heuristic", &choices)
}

fn memory_space(given: &pass::Options<'_>) -> Result<MemorySpace> {
    let (infer, encoding) = ("must-infer-memory-space", "use-encoding-for-memory-space");
    match (given.flag(infer, false)?, given.flag(encoding, false)?) {
        (false, false) => Ok(MemorySpace::Default),
        (true, false) => Ok(MemorySpace::MustInfer),
        (false, true) => Ok(MemorySpace::Encoding),
        (true, true) => bail!("only one of '{infer}' and '{encoding}' may be given"),
    }
}

fn check(options: &Options) -> Result {
    ensure!(
        !(options.copy_before_write && options.test_analysis_only),
        "'copy-before-write' cannot be used with 'test-analysis-only'"
    );
    for (name, is_given) in
        [("print-conflicts", options.print_conflicts), ("dump-alias-sets", options.dump_alias_sets)]
    {
        ensure!(!is_given || options.test_analysis_only, "'{name}' requires 'test-analysis-only'");
    }
    ensure!(
        options.buffer_alignment == 0 || options.buffer_alignment.is_power_of_two(),
        "'buffer-alignment' must be 0 or a power of two"
    );
    Ok(())
}
