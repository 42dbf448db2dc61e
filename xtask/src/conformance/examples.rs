//! Makes small modules of the examples in the descriptions of ops.
//!
//! An example uses values that it does not define. `mlir-opt` complains of one at a time, first that
//! it is missing and then of its type, and each becomes an argument of a function around the example.

use std::collections::BTreeMap;

use crate::Result;
use crate::tools::{self, Mlir};

/// The flags with which every example is printed.
pub const GENERIC: [&str; 3] =
    ["--allow-unregistered-dialect", "--mlir-print-op-generic", "--mlir-print-local-scope"];

const MARKER: &str = "// -----\n";
const MOST_PER_OP: usize = 3;
const MOST_ROUNDS: usize = 12;

/// A valid module in generic form.
pub struct Example {
    pub op: String,
    pub text: String,
}

/// The code of an example, on its way to being valid.
struct Draft {
    op: String,
    code: String,
    /// The type of each argument; none once it is tried outside a function, as a global must be.
    arguments: Option<BTreeMap<String, String>>,
}

/// The examples in a dialect's `reference` that MLIR accepts.
pub fn valid_examples(mlir: &Mlir, reference: &str) -> Result<Vec<Example>> {
    let mut drafts = Vec::new();
    for section in reference.split("\n### `").skip(1) {
        let op = section.split('`').next().unwrap_or_default();
        let blocks = section.split("```").skip(1).step_by(2);
        let uses = blocks.flat_map(|block| uses_of(op, block)).take(MOST_PER_OP);
        drafts.extend(uses.map(|code| Draft {
            op: op.into(),
            code,
            arguments: Some(BTreeMap::new()),
        }));
    }
    let mut examples = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let texts: Vec<String> = drafts.iter().map(Draft::text).collect();
        let mut verdicts = judge(mlir, &texts)?.into_iter();
        drafts.retain_mut(|draft| match verdicts.next() {
            Some(Ok(text)) => {
                examples.push(Example { op: draft.op.clone(), text });
                false
            }
            Some(Err(complaints)) => draft.mend(&complaints),
            None => false,
        });
    }
    Ok(examples)
}

/// The statements of a block of code that are an `op`.
fn uses_of(op: &str, block: &str) -> Vec<String> {
    let (mut statements, mut open) = (Vec::<(&str, String)>::new(), 0);
    for line in block.lines().map(|line| line.split("//").next().unwrap_or_default().trim()) {
        let after_results = line.split_once("= ").filter(|_| line.starts_with('%'));
        let code = after_results.map_or(line, |(_, code)| code.trim());
        let is_in_name = |c: char| c.is_alphanumeric() || "._".contains(c);
        let name =
            code.trim_start_matches('"').split(|c| !is_in_name(c)).next().unwrap_or_default();
        let is_new = name.contains('.') || name == "return" || line.is_empty() || line == "}";
        match statements.last_mut() {
            Some((first, statement)) if *first == op && (open > 0 || !is_new) => {
                *statement += &format!("\n{line}");
            }
            _ => {
                statements.push((name, code.to_owned()));
                open = 0;
            }
        }
        open += line.matches('{').count() as isize - line.matches('}').count() as isize;
    }
    statements.into_iter().filter(|(name, _)| *name == op).map(|(_, code)| code).collect()
}

impl Draft {
    fn text(&self) -> String {
        let Some(arguments) = &self.arguments else {
            return format!("{}\n", self.code);
        };
        let arguments: Vec<_> =
            arguments.iter().map(|(name, ty)| format!("{name}: {ty}")).collect();
        format!("func.func @example({}) {{\n{}\nreturn\n}}\n", arguments.join(", "), self.code)
    }

    /// Tells whether anything is left to try.
    fn mend(&mut self, complaints: &[Complaint]) -> bool {
        let Some(arguments) = &mut self.arguments else {
            return false;
        };
        let before = arguments.clone();
        for Complaint { message, code } in complaints {
            let is_in_name = |c: char| c.is_alphanumeric() || "%$._-".contains(c);
            let name = code.split(|c| !is_in_name(c)).next().unwrap_or_default().to_owned();
            let wanted =
                message.strip_suffix("' vs 'none'").and_then(|rest| rest.split_once("uses: '"));
            if let Some((_, ty)) = wanted {
                arguments.insert(name, ty.into());
            } else if message.contains("undeclared SSA value") {
                arguments.insert(name, "none".into());
            }
        }
        if arguments.is_empty() {
            self.arguments = None;
            return true;
        }
        *arguments != before
    }
}

/// An error, with the rest of the line at which it points.
struct Complaint {
    message: String,
    code: String,
}

/// What `mlir-opt` prints for a text, or its errors.
type Verdict = std::result::Result<String, Vec<Complaint>>;

fn judge(mlir: &Mlir, texts: &[String]) -> Result<Vec<Verdict>> {
    if texts.is_empty() {
        return Ok(Vec::new());
    }
    let (mut command, input) = (mlir.command("mlir-opt"), texts.join(MARKER));
    let output = tools::filter(command.args(GENERIC).arg("--split-input-file"), input.as_bytes())?;
    let (printed, errors) =
        (String::from_utf8(output.stdout)?, String::from_utf8_lossy(&output.stderr));
    // Some examples crash it.
    if output.status.code().is_none() {
        let (first, second) = texts.split_at(texts.len() / 2);
        return match first {
            [] => Ok(vec![Err(Vec::new())]),
            _ => Ok(judge(mlir, first)?.into_iter().chain(judge(mlir, second)?).collect()),
        };
    }
    let verdict =
        |text: &str| if text.trim().is_empty() { Err(Vec::new()) } else { Ok(text.into()) };
    let mut verdicts: Vec<_> = printed.split(MARKER).map(verdict).collect();
    let lines: Vec<(usize, &str)> = (0..)
        .zip(texts)
        .flat_map(|(index, text)| text.lines().chain([""]).map(move |line| (index, line)))
        .collect();
    let complaint = |error: &str| {
        let (place, message) = error.strip_prefix("<stdin>:")?.split_once(": error: ")?;
        let (line, column) = place.split_once(':')?;
        let &(index, line) = lines.get(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        let code = line.get(column.parse::<usize>().ok()?.checked_sub(1)?..)?;
        Some((index, Complaint { message: message.into(), code: code.into() }))
    };
    for (index, complaint) in errors.lines().filter_map(complaint) {
        if let Some(Err(complaints)) = verdicts.get_mut(index) {
            complaints.push(complaint);
        }
    }
    Ok(verdicts)
}
