//! Compares what each op of `arith`, `math` and `index` computes with `mlir-runner`, on edge values.
//!
//! The interpreter first runs each case alone. Those that are neither poison nor undefined then
//! run natively, as calls, so that MLIR cannot fold them.

mod ops;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::process::Command;

use ops::{Subject, edge_values, width};

use crate::tools::{self, Mlir};
use crate::{Result, root};

const LOWERING: &[&str] = &[
    "--arith-expand=include-f8e8m0",
    "--math-expand-ops=ops=clampf",
    "--convert-math-to-funcs",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-vector-to-scf",
    "--convert-scf-to-cf",
    "--convert-vector-to-llvm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];

/// Whether MLIR's native code is wrong on a case, as `docs/differences.md` tells.
fn mlir_is_wrong(Case { subject, arguments, .. }: &Case) -> bool {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let is_least = |value: &str| value.parse() == Ok(i64::MIN >> (64 - width(subject.operands[0])));
    match (subject.text.split(' ').next().unwrap_or_default(), &arguments[..]) {
        ("arith.remsi" | "index.rems", &[dividend, "-1"]) => is_least(dividend),
        ("index.ceildivs", &[dividend, divisor]) => {
            is_least(dividend) || divisor == "-1" && dividend.parse() == Ok(i64::MAX)
        }
        (
            "arith.maximumf" | "arith.minimumf" | "arith.maxnumf" | "arith.minnumf",
            ["0.0", "-0.0"] | ["-0.0", "0.0"],
        ) => true,
        ("arith.scaling_extf" | "arith.scaling_truncf", [_, "0.0" | "-0.0" | "0x1"]) => true,
        ("math.expm1" | "math.log1p", ["-0.0" | "1.0e-4" | "0x1"]) => true,
        ("math.clampf", [_, least, most]) => least != most,
        _ => false,
    }
}

struct Case<'a> {
    number: usize,
    subject: &'a Subject,
    arguments: Vec<String>,
}

pub fn run() -> Result {
    let (mlir, subjects, folder) =
        (Mlir::find()?, ops::subjects(), tools::target_dir().join("meanings"));
    fs::create_dir_all(&folder)?;
    check_complete(&subjects)?;
    let cases: Vec<Case> =
        subjects.iter().enumerate().flat_map(|(number, subject)| cases(number, subject)).collect();
    let (input, lowered) = (folder.join("input.mlir"), folder.join("lowered.mlir"));
    let part = |(id, case): (usize, &Case)| {
        format!(
            "{}func.func @main() {{\n{}return\n}}\n",
            function(case.number, case.subject),
            call(id, case)
        )
    };
    fs::write(&input, cases.iter().enumerate().map(part).collect::<Vec<_>>().join("// -----\n"))?;
    let interpreted = Command::new(tools::build("ods-run", "ods-run")?)
        .args(["--interpret", "--split-input-file"])
        .arg(&input)
        .output()?;
    let mut ours = printed(&String::from_utf8(interpreted.stdout)?)?;
    let defined = ours.len();
    ours.retain(|&id, _| !mlir_is_wrong(&cases[id]));

    let mut program: String =
        subjects.iter().enumerate().map(|(number, subject)| function(number, subject)).collect();
    let calls: Vec<String> = ours.keys().map(|&id| call(id, &cases[id])).collect();
    let mut main = String::from("func.func @main() {\n");
    // LLVM takes more than linear time for a long function.
    for (batch, calls) in calls.chunks(100).enumerate() {
        write!(program, "func.func @batch{batch}() {{\n{}return\n}}\n", calls.concat())?;
        writeln!(main, "call @batch{batch}() : () -> ()")?;
    }
    // MLIR cannot lower these two, so LLVM's test for a set of classes stands in.
    for (op, classes) in [("math.isinf", 0x204), ("math.isnormal", 0x108)] {
        for ty in ops::FLOATS {
            let test =
                format!("\"llvm.intr.is.fpclass\"(%a) <{{bit = {classes} : i32}}> : ({ty}) -> i1");
            program = program.replace(&format!("{op} %a : {ty}"), &test);
        }
    }
    fs::write(&input, program + &main + "return\n}\n")?;
    tools::output_of(mlir.command("mlir-opt").args(LOWERING).arg(&input).arg("-o").arg(&lowered))?;
    let library =
        format!("--shared-libs={}", mlir.libraries.join("libmlir_c_runner_utils.so").display());
    let theirs = printed(&tools::output_of(
        mlir.command("mlir-runner").args(["--entry-point-result=void", &library]).arg(&lowered),
    )?)?;
    judge(&cases, &ours, &theirs)?;
    let (agreed, undefined) = (ours.len(), cases.len() - defined);
    println!(
        "{agreed} cases agree with mlir-runner; it is wrong on {}, and {undefined} are poison or undefined",
        defined - agreed
    );
    Ok(())
}

/// Checks that each op in the references of the three dialects is a subject.
fn check_complete(subjects: &[Subject]) -> Result {
    for dialect in ["arith", "math", "index"] {
        let reference = fs::read_to_string(root().join(format!("docs/dialects/{dialect}.md")))?;
        let headings =
            reference.lines().filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
        let names: Vec<&str> = headings.filter(|name| name.starts_with(dialect)).collect();
        let is_missing = |name: &&&str| {
            !subjects.iter().any(|subject| subject.text.split(' ').next() == Some(name))
        };
        if let Some(name) = names.iter().find(is_missing).or(names.is_empty().then_some(&dialect)) {
            return Err(format!("`{name}` is not compared with mlir-runner").into());
        }
    }
    Ok(())
}

fn cases(number: usize, subject: &Subject) -> impl Iterator<Item = Case<'_>> {
    let lists = subject.operands.iter().fold(vec![Vec::new()], |lists, ty| {
        let longer = |list: &Vec<String>| {
            edge_values(ty)
                .into_iter()
                .map(|value| [list.clone(), vec![value]].concat())
                .collect::<Vec<_>>()
        };
        lists.iter().flat_map(longer).collect()
    });
    lists.into_iter().map(move |arguments| Case { number, subject, arguments })
}

/// A function that prints a case's number and the bits of the op's results on one line.
fn function(number: usize, subject: &Subject) -> String {
    let parameters: String = ["a", "b", "c"]
        .iter()
        .zip(&subject.operands)
        .map(|(name, ty)| format!(", %{name}: {ty}"))
        .collect();
    let mut text = format!(
        "func.func @f{number}(%id: i64{parameters}) {{\n%r:{} = {}\n",
        subject.results.len(),
        subject.text
    );
    let mut line = vec!["%id".to_owned()];
    for (position, &ty) in subject.results.iter().enumerate() {
        let (mut value, bits) = (format!("%r#{position}"), format!("i{}", width(ty)));
        let to_integer = (ty != bits)
            .then(|| (if ty == "index" { "index_cast" } else { "bitcast" }, ty, &*bits));
        for (cast, from, to) in
            to_integer.into_iter().chain((bits != "i64").then_some(("extui", &*bits, "i64")))
        {
            text += &format!("%{cast}{position} = arith.{cast} {value} : {from} to {to}\n");
            value = format!("%{cast}{position}");
        }
        line.push(value);
    }
    let ty = format!("vector<{}xi64>", line.len());
    text + &format!(
        "%line = vector.from_elements {} : {ty}\nvector.print %line : {ty}\nreturn\n}}\n",
        line.join(", ")
    )
}

fn call(id: usize, case: &Case) -> String {
    let values = [id.to_string()].into_iter().chain(case.arguments.iter().cloned());
    let types = [&["i64"], &case.subject.operands[..]].concat();
    let names: Vec<String> =
        (0..types.len()).map(|position| format!("%v{id}_{position}")).collect();
    let constants: String = names
        .iter()
        .zip(values)
        .zip(&types)
        .map(|((name, value), ty)| format!("{name} = arith.constant {value} : {ty}\n"))
        .collect();
    format!(
        "{constants}call @f{}({}) : ({}) -> ()\n",
        case.number,
        names.join(", "),
        types.join(", ")
    )
}

type Printed = BTreeMap<usize, Vec<i64>>;

fn printed(text: &str) -> Result<Printed> {
    let line = |line: &str| {
        let numbers: Vec<i64> = line
            .trim_matches(['(', ' ', ')'])
            .split(", ")
            .map(str::parse)
            .collect::<std::result::Result<_, _>>()?;
        Ok((numbers[0] as usize, numbers[1..].to_vec()))
    };
    text.lines().map(line).collect()
}

fn agree(ty: &str, ours: i64, theirs: i64, tolerance: u64) -> bool {
    let is_nan = |bits: i64| match ty {
        "f16" => bits & 0x7FFF > 0x7C00,
        "f32" => f32::from_bits(bits as u32).is_nan(),
        _ => ty == "f64" && f64::from_bits(bits as u64).is_nan(),
    };
    if is_nan(ours) || is_nan(theirs) {
        is_nan(ours) == is_nan(theirs)
    } else {
        ours.abs_diff(theirs) <= tolerance
    }
}

fn judge(cases: &[Case], ours: &Printed, theirs: &Printed) -> Result {
    let mut different = 0;
    for (id, our_bits) in ours {
        let (Case { subject, arguments, .. }, their_bits) =
            (&cases[*id], theirs.get(id).ok_or("mlir-runner stops early")?);
        let mut results = subject.results.iter().zip(our_bits).zip(their_bits);
        if results.all(|((ty, &ours), &theirs)| agree(ty, ours, theirs, subject.tolerance)) {
            continue;
        }
        println!(
            "{} on {arguments:?}: ods gives {our_bits:X?}, mlir-runner {their_bits:X?}",
            subject.text
        );
        different += 1;
    }
    let is_run = |case: &Case| ours.keys().any(|&id| cases[id].number == case.number);
    if let Some(case) =
        cases.chunk_by(|a, b| a.number == b.number).map(|same| &same[0]).find(|case| !is_run(case))
    {
        return Err(format!("the interpreter runs no case of `{}`", case.subject.text).into());
    }
    if different > 0 {
        return Err(format!("{different} of {} cases differ", ours.len()).into());
    }
    Ok(())
}
