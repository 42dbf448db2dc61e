//! Compares what SPIR-V's instructions and enum cases need, as our definitions state it, with the
//! JSON grammar of the Khronos Group. What the installed grammar does not have yet is only counted.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::{Result, root, tools};

const GRAMMAR: &str = "/usr/include/spirv/unified1/spirv.core.grammar.json";
/// Stands for a version that does not exist.
const NEVER: u64 = u64::MAX;

/// What one instruction or enum case needs, or what one capability implies.
#[derive(Clone, Debug, PartialEq)]
struct Needs {
    /// The numbers of the capabilities.
    capabilities: BTreeSet<u64>,
    /// Any of these brings it to the versions before `core`.
    extensions: BTreeSet<String>,
    /// The first minor version that has it with no extension, and the last one.
    core: u64,
    last: u64,
}

/// The needs of each thing, by the name of its enum and its number.
type Table = BTreeMap<(String, u64), Needs>;

pub fn run() -> Result {
    let path = env::var("SPIRV_GRAMMAR").unwrap_or_else(|_| GRAMMAR.into());
    let text = fs::read_to_string(&path).map_err(|cause| {
        format!("cannot read {path} ({cause}). On Debian, install `spirv-headers`; elsewhere, set SPIRV_GRAMMAR")
    })?;
    let mut dump = Command::new(tools::build("ods-gen", "ods-gen")?);
    dump.arg(root().join("defs/src/spirv/SPIRV.td")).arg("--dump-json");
    let records: Value = serde_json::from_str(&tools::output_of(&mut dump)?)?;
    let (ours, theirs) = (our_table(&records), their_table(&serde_json::from_str(&text)?));
    let known_extensions: BTreeSet<&str> = instances(&records, "SPIRV_ExtensionCase")
        .filter_map(|case| case["str"].as_str())
        .collect();
    let (mut compared, mut different) = (0, 0);
    for key in ours.keys().filter(|key| theirs.contains_key(key)) {
        let [mine, expected] = [&ours, &theirs].map(|table| {
            let mut needs = table[key].clone();
            // Either side may have capabilities that the other lacks.
            needs.capabilities.retain(|&number| {
                [&ours, &theirs].iter().all(|table| table.contains_key(&capability(number)))
            });
            let mut needs = effective(needs, key.0 == "Capability", table);
            needs.extensions = needs.extensions.iter().map(|name| present_name(name)).collect();
            needs.extensions.retain(|name| known_extensions.contains(name.as_str()));
            needs
        });
        compared += 1;
        if mine != expected {
            println!("{} {}\n  ours:    {mine:?}\n  grammar: {expected:?}", key.0, key.1);
            different += 1;
        }
    }
    if compared == 0 || different > 0 {
        return Err(format!("{different} of {compared} entries differ from the grammar").into());
    }
    println!(
        "all {compared} entries agree with the grammar, which lacks {}",
        ours.len() - compared
    );
    Ok(())
}

fn capability(number: u64) -> (String, u64) {
    ("Capability".into(), number)
}

fn present_name(extension: &str) -> String {
    extension.replace("SPV_INTEL_blocking_pipes", "SPV_ALTERA_blocking_pipes")
}

/// An entry may repeat what its capabilities need, or leave it out.
fn effective(mut needs: Needs, is_capability: bool, table: &Table) -> Needs {
    if !is_capability {
        let enablers: Vec<_> =
            needs.capabilities.iter().map(|&one| &table[&capability(one)]).collect();
        needs.core = needs.core.max(enablers.iter().map(|one| one.core).min().unwrap_or(0));
        needs.extensions.extend(enablers.iter().flat_map(|one| one.extensions.clone()));
    }
    if needs.core == 0 {
        needs.extensions.clear();
    }
    needs
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn instances<'a>(records: &'a Value, class: &str) -> impl Iterator<Item = &'a Value> {
    list(&records["!instanceof"][class]).filter_map(|name| records.get(name.as_str()?))
}

fn our_table(records: &Value) -> Table {
    let record = |reference: &Value| &records[reference["def"].as_str().unwrap_or_default()];
    let number = |reference: &Value| record(reference)["value"].as_u64();
    let needs = |entry: &Value| {
        let extensions: Vec<&Value> = list(&entry["extensions"]).map(record).collect();
        let taken_in =
            extensions.iter().map(|one| number(&one["coreSince"]).unwrap_or(NEVER)).min();
        let capabilities = list(entry.get("implied").unwrap_or(&entry["capabilities"]));
        Some(Needs {
            capabilities: capabilities.filter_map(number).collect(),
            extensions: extensions
                .iter()
                .filter_map(|one| Some(one["str"].as_str()?.into()))
                .collect(),
            core: number(&entry["minVersion"])?.max(taken_in.unwrap_or(0)),
            last: number(&entry["maxVersion"])?,
        })
    };
    let instructions = instances(records, "SPIRV_Instruction")
        .filter_map(|op| Some((("Op".into(), op["opcode"].as_u64()?), needs(op)?)));
    let cases = instances(records, "EnumInfo").flat_map(|info| {
        list(&info["enumerants"]).map(record).filter_map(|case| {
            Some(((info["className"].as_str()?.into(), case["value"].as_u64()?), needs(case)?))
        })
    });
    instructions.chain(cases).collect()
}

fn their_table(grammar: &Value) -> Table {
    let kinds = list(&grammar["operand_kinds"]);
    let cases = kinds.flat_map(|kind| {
        let name = kind["kind"].as_str().unwrap_or_default();
        list(&kind["enumerants"]).map(move |case| (name, &case["value"], case))
    });
    let instructions = list(&grammar["instructions"]).map(|op| ("Op", &op["opcode"], op));
    let entries: Vec<_> = cases.chain(instructions).collect();
    let capability_number = |name: &Value| {
        let is_named = |case: &Value| {
            case["enumerant"] == *name || list(&case["aliases"]).any(|alias| alias == name)
        };
        entries.iter().find(|(kind, _, case)| *kind == "Capability" && is_named(case))?.1.as_u64()
    };
    let minor = |version: &Value, default| {
        version.as_str().map_or(default, |text| {
            text.strip_prefix("1.").and_then(|minor| minor.parse().ok()).unwrap_or(NEVER)
        })
    };
    let mut table = Table::new();
    for &(kind, number, entry) in &entries {
        let flag = || u64::from_str_radix(number.as_str()?.strip_prefix("0x")?, 16).ok();
        let Some(number) = number.as_u64().or_else(flag) else { continue };
        // Each other name of a number has an entry of its own.
        let needs = table.entry((kind.into(), number)).or_insert(Needs {
            capabilities: BTreeSet::new(),
            extensions: BTreeSet::new(),
            core: NEVER,
            last: minor(&entry["lastVersion"], 6),
        });
        needs.capabilities.extend(list(&entry["capabilities"]).filter_map(capability_number));
        needs
            .extensions
            .extend(list(&entry["extensions"]).filter_map(|name| Some(name.as_str()?.into())));
        needs.core = needs.core.min(minor(&entry["version"], 0));
    }
    table
}
