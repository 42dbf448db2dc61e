//! The parsers, printers, checks and inference routines of a module, each distinct one once.
//!
//! Their bodies speak of groups and slots by number, so ops that are alike have equal bodies. A
//! routine is named for its definition or, if several share it, for what it does.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::items::Items;
use super::layout::Lines;
use super::{def, inference, shapes, syntax};
use crate::model::{Check, Def, DefKind, Module, Op, Syntax};
use crate::naming::{self, Scope};
use crate::rust::{Fragment, code};
use crate::threads::in_parallel;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Parse,
    Print,
    Infer,
    Check,
}

type Parameters = &'static [(&'static str, &'static str)];

/// A function without its name.
#[derive(PartialEq, Eq, Hash)]
struct Unnamed {
    kind: Kind,
    /// Each with its type, and with a `_` if it is not used.
    parameters: Vec<String>,
    returns: &'static str,
    body: Lines,
    holds_tokens: bool,
}

/// A function that a definition needs, and a few words for what it does.
type Needed = (Unnamed, String);

fn needed(
    kind: Kind,
    parameters: Parameters,
    returns: &'static str,
    body: Fragment,
    shape: &str,
) -> Needed {
    let parameter = |(name, ty): &(&str, &str)| {
        format!("{}{name}: {ty}", if body.uses(name) { "" } else { "_" })
    };
    let (parameters, holds_tokens) =
        (parameters.iter().map(parameter).collect(), body.is_written());
    let body = Lines::of(&body, 1);
    (Unnamed { kind, parameters, returns, body, holds_tokens }, shape.to_owned())
}

/// A function that is emitted.
pub struct Routine {
    name: String,
    function: Unnamed,
}

impl Routine {
    pub fn emit(&self, out: &mut Items) {
        let Unnamed { parameters, returns, body, holds_tokens, .. } = &self.function;
        let end = if *returns == "()" { ") {".to_owned() } else { format!(") -> {returns} {{") };
        let mut lines = Lines::list(0, &format!("fn {}(", self.name), parameters, &end);
        lines.append(body);
        lines.push(format_args!("}}"));
        out.push_lines(&lines.tidy(*holds_tokens));
    }
}

/// The names of the routines of one definition.
pub struct Names(Vec<(Kind, String)>);

impl Names {
    /// Those of one kind. An op has a check for each of its conditions, in their order.
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(own, _)| *own == kind).map(|(_, name)| name.as_str())
    }
}

pub struct Routines {
    pub distinct: Vec<Routine>,
    pub of_ops: Vec<Names>,
    pub of_defs: Vec<Names>,
}

impl Routines {
    pub fn new(module: &Module) -> Self {
        let defs = module
            .defs
            .iter()
            .map(|def| &def.rust_name)
            .zip(in_parallel(&module.defs, |def| of_def(module, def)));
        let ops = module
            .ops
            .iter()
            .map(|op| &op.rust_name)
            .zip(in_parallel(&module.ops, |op| of_op(module, op)));

        // Each distinct function, with what it is to be named for.
        let mut subjects = IndexMap::<Unnamed, (String, bool), FxBuildHasher>::default();
        let positions = defs.chain(ops).map(|(owner, routines)| {
            let each = routines.into_iter().map(|(function, shape)| {
                let entry = subjects.entry(function);
                let position = entry.index();
                let shared = entry.and_modify(|subject| {
                    if !subject.1 {
                        *subject = (shape, true)
                    }
                });
                shared.or_insert_with(|| (owner.clone(), false));
                position
            });
            each.collect()
        });
        let positions: Vec<Vec<usize>> = positions.collect();

        let mut scope = Scope::default();
        let distinct = subjects.into_iter().map(|(function, (subject, _))| {
            let verb = match function.kind {
                Kind::Parse => "parse",
                Kind::Print => "print",
                Kind::Infer => "infer",
                Kind::Check => "check",
            };
            Routine { name: scope.claim(naming::snake(&format!("{verb}_{subject}"))), function }
        });
        let distinct: Vec<Routine> = distinct.collect();
        let name =
            |&position: &usize| (distinct[position].function.kind, distinct[position].name.clone());
        let mut of_defs: Vec<_> =
            positions.iter().map(|own| Names(own.iter().map(name).collect())).collect();
        let of_ops = of_defs.split_off(module.defs.len());
        Self { distinct, of_ops, of_defs }
    }
}

fn of_op(module: &Module, op: &Op) -> Vec<Needed> {
    const READER: Parameters = &[("op", "Op"), ("ir", "&Ir")];
    let mut routines = Vec::new();
    if let Syntax::Format(format) = &op.syntax {
        let (parse, print) = syntax::op(op, format, module.hooks_are_optional);
        let parser = &[("parser", "&mut rt::OpParser<'_>"), ("state", "&mut rt::OpState")];
        let printer = &[("op", "Op"), ("printer", "&mut rt::OpPrinter<'_>")];
        let shape = shapes::format_name(op, &format.layout.elements);
        routines.push(needed(Kind::Parse, parser, "Result", parse, &shape));
        routines.push(needed(Kind::Print, printer, "()", print, &shape));
    }
    if let Some(body) = inference::body(op) {
        routines.push(needed(
            Kind::Infer,
            READER,
            "Result<rt::Types>",
            body,
            &shapes::inference_name(op),
        ));
    }
    for check in op.behaviour.checks.iter().chain(&op.behaviour.region_checks) {
        if let Check::Condition(condition, summary) = check {
            let body = code!("rt::support::verify_that($summary, $condition)", summary, condition);
            routines.push(needed(
                Kind::Check,
                READER,
                "Result",
                body,
                &shapes::phrase(summary.split(' ')),
            ));
        }
    }
    routines
}

fn of_def(module: &Module, def: &Def) -> Vec<Needed> {
    const PRINTER: (&str, &str) = ("printer", "&mut rt::Printer<'_>");
    let (parse, print) = def::syntax(module, def);
    let (printer, returns, noun): (Parameters, _, _) = match def.head.kind {
        DefKind::Type => (&[("ty", "Type"), PRINTER], "Result<Type>", "type"),
        DefKind::Attr => (&[("attr", "Attr"), PRINTER], "Result<Attr>", "attr"),
    };
    // A routine that looks at parameters names its definition, and so is not shared.
    let shape = format!("{}_{noun}", if def.keeps_text { "kept" } else { "plain" });
    vec![
        needed(Kind::Parse, &[("parser", "&mut rt::Parser<'_>")], returns, parse, &shape),
        needed(Kind::Print, printer, "()", print, &shape),
    ]
}
