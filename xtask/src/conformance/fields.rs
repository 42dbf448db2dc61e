//! Checks that the manual says what becomes of every field of MLIR's base classes.

use std::collections::BTreeSet;
use std::fs;

use crate::tools::{self, Mlir};
use crate::{Result, root};

const PAGE: &str = "docs/fields.md";

/// Between them, they include all base classes.
const FILES: [&str; 3] =
    ["IR/OpBase.td", "IR/EnumAttr.td", "Interfaces/SideEffectInterfaceBase.td"];

pub fn run() -> Result {
    let mlir = Mlir::find()?;
    let mut fields = BTreeSet::new();
    for file in FILES {
        let mut tblgen = mlir.command("mlir-tblgen");
        tblgen.arg("-I").arg(&mlir.include).arg(mlir.include.join("mlir").join(file));
        fields.extend(declared_fields(&tools::output_of(&mut tblgen)?).map(str::to_owned));
    }
    let page = fs::read_to_string(root().join(PAGE))?;
    let table = page.split("\n## ").next().unwrap_or_default();
    let listed: BTreeSet<&str> = table.split('`').skip(1).step_by(2).collect();
    let missing: Vec<&str> =
        fields.iter().map(String::as_str).filter(|field| !listed.contains(field)).collect();
    if fields.is_empty() {
        return Err("mlir-tblgen printed no field".into());
    } else if !missing.is_empty() {
        return Err(format!("{PAGE} does not say what becomes of {}", missing.join(", ")).into());
    }
    println!("{PAGE} has all {} fields of MLIR's base classes", fields.len());
    Ok(())
}

/// The names in the lines `  type name = value;` of the classes that `mlir-tblgen` prints.
fn declared_fields(records: &str) -> impl Iterator<Item = &str> {
    let classes = records.lines().take_while(|line| !line.contains("- Defs -"));
    classes.filter_map(|line| {
        let (declaration, _) = line.strip_prefix("  ")?.split_once(" = ")?;
        let (ty, name) = declaration.split_once(' ')?;
        let is_word = |text: &str, also: &str| {
            !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || also.contains(c))
        };
        (is_word(ty, "<>") && is_word(name, "_")).then_some(name)
    })
}
