//! The target of the ports and of stock syntax: the custom form must lose nothing.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use ods_runtime::{Context, Ir, PrintOptions, parse_source, verify};

use crate::mutation::{Mutator, pick};
use crate::{Target, Verdict, read_all};

/// The module of `text` in custom and in generic form, if it is valid.
fn forms(text: &str) -> ods_runtime::Result<[String; 2]> {
    let mut context = Context::new();
    ods_defs::builtin::register(&mut context);
    ods_tests::ported::register(&mut context);
    context.allow_unregistered_dialects(true);
    let mut ir = Ir::new(context);
    let module = parse_source(&mut ir, "input.mlir", text)?;
    verify(&ir, module)?;
    let options =
        |generic| PrintOptions { generic, assume_verified: true, ..PrintOptions::default() };
    Ok([false, true].map(|generic| module.to_text(&ir, options(generic))))
}

/// Mutates one line of the files of the stand-in dialects, as written and in generic form.
pub struct Ported {
    seeds: Vec<String>,
    mutator: Mutator,
}

impl Ported {
    pub fn new() -> Self {
        let files = read_all(&["tests/ports"], "mlir");
        let seeds: Vec<_> =
            files.iter().flat_map(|file| forms(file).expect("a seed is valid")).collect();
        let mutator = Mutator::new(seeds.iter().map(String::as_str));
        Self { seeds, mutator }
    }
}

impl Target for Ported {
    fn extension(&self) -> &'static str {
        "mlir"
    }

    fn mutant(&self, rng: &mut Rng) -> Vec<u8> {
        let mut lines: Vec<&str> = pick(&self.seeds, rng).lines().collect();
        let chosen = rng.usize(..lines.len());
        let mutated = self.mutator.mutate(lines[chosen], rng);
        lines[chosen] = &mutated;
        lines.join("\n").into()
    }

    fn check(&self, file: &Path) -> Result<Verdict, String> {
        let text = fs::read_to_string(file).map_err(|cause| cause.to_string())?;
        let [custom, generic] = match forms(&text) {
            Ok(forms) => forms,
            Err(error) if error.location().is_some() => return Ok(Verdict::Refused),
            Err(error) => return Err(format!("an error has no place: {}", error.message())),
        };
        for (form, text) in [("custom", &custom), ("generic", &generic)] {
            let [_, again] = forms(text)
                .map_err(|error| format!("{form} form is refused: {}\n{text}", error.message()))?;
            if let Some((first, second)) =
                generic.lines().zip(again.lines()).find(|(first, second)| first != second)
            {
                return Err(format!("{form} form reads back otherwise\n{first}\n{second}"));
            }
        }
        Ok(Verdict::Accepted)
    }
}
