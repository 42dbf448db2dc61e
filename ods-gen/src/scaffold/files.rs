//! The text of each file of a new crate.

use std::path::Path;

use crate::model::Options;
use crate::{Generated, naming};

const OPTIMIZED_EVALUATOR: &str = "
# So does this, for a few seconds of the first build.
[profile.dev.package]
ods-tablegen = { opt-level = \"s\", codegen-units = 1 }
pest = { opt-level = \"s\" }
";

pub(super) fn manifest(
    package: &str,
    bundled: &[&str],
    is_ported: bool,
    checkout: Option<&Path>,
) -> String {
    let source = |folder| match checkout {
        // A JSON string is a TOML string too.
        Some(checkout) => {
            format!("path = {}", serde_json::Value::from(checkout.join(folder).to_string_lossy()))
        }
        None => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    };
    let ports =
        if is_ported { format!("ods-ports = {{ {} }}\n", source("ports")) } else { String::new() };
    // A ported dialect has the longest first build, and its files are another project's to edit.
    let optimized = if is_ported { "" } else { OPTIMIZED_EVALUATOR };
    let [defs, runtime, generator, lit] = ["defs", "ods-runtime", "ods-gen", "ods-lit"].map(source);
    format!(
        r#"[package]
name = "{package}"
version = "0.1.0"
edition = "2024"

[dependencies]
ods-defs = {{ {defs}, default-features = false, features = {bundled:?} }}
{ports}ods-runtime = {{ {runtime} }}

[build-dependencies]
ods-gen = {{ {generator}, default-features = false }}

[dev-dependencies]
ods-lit = {{ {lit} }}

# To make the crate a member of a workspace around it, remove this and move the profiles there.
[workspace]

# Backtraces and stepping work. For a debugger to show variables, set `debug = true`.
[profile.dev]
debug = "line-tables-only"

# This saves a third of the first build.
[profile.dev.package."*"]
debug = false
incremental = false
codegen-units = 4

# This speeds up the build script.
[profile.dev.build-override]
debug-assertions = false
overflow-checks = false
codegen-units = 4
{optimized}"#
    )
}

pub(super) fn build_script(files: &[String], include_dirs: &[String], options: &Options) -> String {
    let calls = (files.iter().map(|file| format!(".file({file:?})")))
        .chain(include_dirs.iter().map(|folder| format!(".include({folder:?})")))
        .chain(options.dialects.iter().map(|dialect| format!(".dialect({dialect:?})")))
        .chain(options.import.then(|| ".import(true)".to_owned()))
        .chain(options.ports.then(|| ".ports(true)".to_owned()));
    let calls: String = calls.map(|call| format!("        {call}\n")).collect();
    format!(
        "//! Generates the dialects from their definitions.

fn main() -> Result<(), ods_gen::Error> {{
    ods_gen::Build::new()
{calls}        .generate()
}}
"
    )
}

pub(super) fn module_name(module: Generated) -> String {
    naming::snake(module.name())
}

pub(super) fn library(modules: &[Generated]) -> String {
    let modules: String =
        modules.iter().map(|&module| format!("pub mod {};\n", module_name(module))).collect();
    format!("//! One module for each dialect.\n\n{modules}")
}

pub(super) fn module(module: Generated, has_hooks: bool) -> String {
    let (name, hooks) = (module.name(), if has_hooks { "mod hooks;\n\n" } else { "" });
    format!(
        "//! The definitions of `{}`.\n\n{hooks}ods_runtime::include_dialect!({name:?});\n",
        name.escape_debug()
    )
}

/// The paths of the functions that register all dialects.
fn registrations(library: &str, bundled: &[&str], modules: &[Generated]) -> Vec<String> {
    let own = modules.iter().filter(|module| module.is_dialect());
    let own = own.map(|&module| format!("{library}::{}", module_name(module)));
    let paths = bundled.iter().map(|name| format!("ods_defs::{name}")).chain(own);
    paths.map(|path| path + "::register").collect()
}

/// The paths of the `RULES` of the modules that have any.
fn rule_sets(library: &str, modules: &[Generated]) -> Vec<String> {
    let with_rules = modules.iter().filter(|module| !module.model().rule_sets.is_empty());
    with_rules.map(|&module| format!("{library}::{}::RULES", module_name(module))).collect()
}

/// The test of all rules, if there are any.
pub(super) fn rule_check(library: &str, bundled: &[&str], modules: &[Generated]) -> Option<String> {
    let rules = Some(rule_sets(library, modules).join(", ")).filter(|rules| !rules.is_empty())?;
    let calls = registrations(library, bundled, modules).into_iter();
    let calls: String = calls.map(|path| format!("    {path}(&mut context);\n")).collect();
    Some(format!(
        "//! Runs small examples of what each rule matches, before and after the rule.

#[test]
fn the_rules_keep_what_programs_compute() {{
    let mut context = ods_runtime::Context::new();
{calls}    let rules = [{rules}].concat();
    match ods_runtime::interpret::check_rules(context, &rules) {{
        Ok(unchecked) => unchecked.iter().for_each(|rule| println!(\"{{rule}}\")),
        Err(error) => panic!(\"{{error}}\"),
    }}
}}
"
    ))
}

/// The test that runs the files in `tests/cases`.
pub(super) fn case_runner(package: &str) -> String {
    format!(
        "//! Runs each `.mlir` file in `tests/cases` by its `RUN` lines, as lit and FileCheck do.

#[test]
fn the_cases_pass() {{
    let driver = env!(\"CARGO_BIN_EXE_{package}\");
    ods_lit::Suite::new(\"tests/cases\").program(\"{package}\", driver).run();
}}
"
    )
}

/// A case that needs no hook to be written.
pub(super) fn first_case(package: &str, bundled: &[&str], modules: &[Generated]) -> String {
    let name =
        modules.iter().find(|module| module.is_dialect()).map_or("builtin", |own| own.name());
    let listing = format!(
        "// RUN: {package} --show-dialects | FileCheck %s --check-prefix=DIALECTS\n// DIALECTS: {name}\n"
    );
    if !["builtin", "func"].iter().all(|name| bundled.contains(name)) {
        return listing;
    }
    format!(
        "{listing}
// Put your ops in this function, and their printed form in the checks.
// RUN: {package} %s | {package} | FileCheck %s

// CHECK-LABEL: func.func @first(
// CHECK-SAME:      %[[X:.+]]: i32)
// CHECK-NEXT:    return %[[X]] : i32
func.func @first(%x: i32) -> i32 {{
  return %x : i32
}}
"
    )
}

pub(super) fn driver(library: &str, bundled: &[&str], modules: &[Generated]) -> String {
    let dialects = registrations(library, bundled, modules).into_iter();
    let with_passes = modules.iter().filter(|module| !module.model().passes.is_empty());
    let passes =
        with_passes.map(|&module| format!(".passes({library}::{}::PASSES)", module_name(module)));
    let calls = dialects.map(|path| format!(".dialects({path})")).chain(passes);
    let calls: String = calls.map(|call| format!("        {call}\n")).collect();
    let rules: String =
        rule_sets(library, modules).iter().map(|set| format!("    {set},\n")).collect();
    format!(
        "//! Reads, verifies, transforms and prints IR, as `ods-opt` does.

use ods_runtime::pass::PassInfo;
use ods_runtime::rewrite::{{Pattern, Patterns, Rule}};

/// The `RULES` of each module whose definitions have any.
const RULES: &[&[Rule]] = &[
{rules}];

const APPLY_PATTERNS: PassInfo =
    PassInfo::new(\"apply-patterns\", \"Applies all rewrite rules greedily\", |_| {{
        let rules = RULES.iter().copied().flatten();
        Ok(Box::new(rules.map(Pattern::from).collect::<Patterns>()))
    }});

fn main() -> std::process::ExitCode {{
    ods_runtime::driver::Driver::new()
{calls}        .passes(&[APPLY_PATTERNS])
        .main()
}}
"
    )
}
