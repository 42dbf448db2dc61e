//! The parsers, printers, checks and inference routines of a module, each distinct one once.
//!
//! Their bodies speak of groups and slots by number, so ops that are alike have equal bodies. A
//! shared routine is named after the first definition that uses it.

use std::sync::Arc;

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::FxHashMap;

use super::items::{Items, parameter};
use super::layout::{self, Lines, Memo};
use super::{def, inference, syntax};
use crate::model::{Check, Def, DefKind, Module, Op, Syntax};
use crate::naming::{self, Scope};
use crate::threads::in_parallel;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Parse,
    Print,
    Infer,
    Check,
}

/// A function without its name.
#[derive(PartialEq, Eq, Hash)]
struct Unnamed {
    kind: Kind,
    parameters: Vec<String>,
    /// Its return type, after an arrow; empty for none.
    returns: &'static str,
    /// Its block, formatted.
    body: String,
}

type Known = Memo<Arc<Unnamed>>;

/// A function that is emitted.
pub struct Routine {
    name: String,
    function: Arc<Unnamed>,
}

impl Routine {
    pub fn emit(&self, out: &mut Items) {
        let Unnamed { parameters, returns, body, .. } = &*self.function;
        let (brace, rest) = body.split_once('\n').unwrap_or((body, ""));
        let (open, close) = (format!("fn {}(", self.name), format!("){returns} {brace}"));
        let mut lines = Lines::list(0, &open, parameters, &close);
        if !rest.is_empty() {
            lines.push(format_args!("{rest}"));
        }
        out.push_lines(&lines);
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
        let (mut namer, known) = (Namer::default(), &Known::default());
        let defs =
            module.defs.iter().zip(in_parallel(&module.defs, |def| of_def(module, def, known)));
        let of_defs = defs.map(|(def, routines)| namer.name(&def.rust_name, routines)).collect();
        let ops = module.ops.iter().zip(in_parallel(&module.ops, |op| of_op(module, op, known)));
        let of_ops = ops.map(|(op, routines)| namer.name(&op.rust_name, routines)).collect();
        Self { distinct: namer.distinct, of_ops, of_defs }
    }
}

#[derive(Default)]
struct Namer {
    scope: Scope,
    by_code: FxHashMap<Arc<Unnamed>, usize>,
    distinct: Vec<Routine>,
}

impl Namer {
    fn name(&mut self, owner: &str, routines: Vec<Arc<Unnamed>>) -> Names {
        let names = routines.into_iter().map(|function| {
            let kind = function.kind;
            let index = *self.by_code.entry(function.clone()).or_insert_with(|| {
                let verb = match kind {
                    Kind::Parse => "parse",
                    Kind::Print => "print",
                    Kind::Infer => "infer",
                    Kind::Check => "check",
                };
                let name = self.scope.claim(naming::snake(&format!("{verb}_{owner}")));
                self.distinct.push(Routine { name, function });
                self.distinct.len() - 1
            });
            (kind, self.distinct[index].name.clone())
        });
        Names(names.collect())
    }
}

impl Known {
    fn routine(
        &self,
        kind: Kind,
        parameters: &[(&str, &str)],
        returns: &'static str,
        body: TokenStream,
    ) -> Arc<Unnamed> {
        // The first parameter tells the printers of ops, types and attributes apart.
        let key = format!("{} {} {body}", kind as u8, parameters[0].1);
        self.get(key, |_| {
            let declared = |(name, ty): &(&str, &str)| format!("{}: {ty}", parameter(name, &body));
            let parameters = parameters.iter().map(declared).collect();
            let function = layout::format(quote!(fn f() { #body }));
            let body = function["fn f() ".len()..].trim_end().to_owned();
            Arc::new(Unnamed { kind, parameters, returns, body })
        })
    }
}

fn of_op(module: &Module, op: &Op, known: &Known) -> Vec<Arc<Unnamed>> {
    let mut routines = Vec::new();
    if let Syntax::Format(format) = &op.syntax {
        let (parse, print) = syntax::op(op, format, module.hooks_are_optional);
        let parser = [("parser", "&mut rt::OpParser<'_>"), ("state", "&mut rt::OpState")];
        let printer = [("op", "Op"), ("printer", "&mut rt::OpPrinter<'_>")];
        routines.push(known.routine(Kind::Parse, &parser, " -> Result", parse));
        routines.push(known.routine(Kind::Print, &printer, "", print));
    }
    let reader = [("op", "Op"), ("ir", "&Ir")];
    routines.extend(
        inference::body(op)
            .map(|body| known.routine(Kind::Infer, &reader, " -> Result<rt::Types>", body)),
    );
    for check in op.behaviour.checks.iter().chain(&op.behaviour.region_checks) {
        if let Check::Condition(condition, summary) = check {
            let body = quote!(rt::support::verify_that(#summary, #condition));
            routines.push(known.routine(Kind::Check, &reader, " -> Result", body));
        }
    }
    routines
}

fn of_def(module: &Module, def: &Def, known: &Known) -> Vec<Arc<Unnamed>> {
    let (parse, print) = def::syntax(module, def);
    let (printed, returns) = match def.head.kind {
        DefKind::Type => (("ty", "Type"), " -> Result<Type>"),
        DefKind::Attr => (("attr", "Attr"), " -> Result<Attr>"),
    };
    vec![
        known.routine(Kind::Parse, &[("parser", "&mut rt::Parser<'_>")], returns, parse),
        known.routine(Kind::Print, &[printed, ("printer", "&mut rt::Printer<'_>")], "", print),
    ]
}
