//! The parsers, printers, checks and inference routines of a module, each distinct one once.
//!
//! Their bodies speak of groups and slots by number, so ops that are alike have equal bodies. A
//! shared routine is named after the first definition that uses it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use rustc_hash::FxHashMap;

use super::items::{ident, parameter};
use super::{def, in_parallel, inference, syntax};
use crate::expr::Code;
use crate::model::{Check, Def, DefKind, Module, Op, Syntax};
use crate::naming::{self, Scope};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Parse,
    Print,
    Infer,
    Check,
}

/// A function without its name.
struct Unnamed {
    kind: Kind,
    /// Its parameters, return type and body.
    code: Code,
}

/// A function that is emitted.
pub struct Routine {
    name: String,
    code: Code,
}

impl Routine {
    pub fn to_item(&self) -> TokenStream {
        let (name, code) = (ident(&self.name), &self.code);
        quote!(fn #name #code)
    }
}

/// The names of the routines of one definition.
pub struct Names(Vec<(Kind, String)>);

impl Names {
    /// Those of one kind. An op has a check for each of its conditions, in their order.
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = Ident> {
        self.0
            .iter()
            .filter(move |(own, _)| *own == kind)
            .map(|(_, name)| ident(name))
    }
}

pub struct Routines {
    pub distinct: Vec<Routine>,
    pub of_ops: Vec<Names>,
    pub of_defs: Vec<Names>,
}

impl Routines {
    pub fn new(module: &Module) -> Self {
        let mut namer = Namer::default();
        let defs = module
            .defs
            .iter()
            .zip(in_parallel(&module.defs, |def| of_def(module, def)));
        let of_defs = defs
            .map(|(def, routines)| namer.name(&def.rust_name, routines))
            .collect();
        let ops = module.ops.iter().zip(in_parallel(&module.ops, of_op));
        let of_ops = ops
            .map(|(op, routines)| namer.name(&op.rust_name, routines))
            .collect();
        Self {
            distinct: namer.distinct,
            of_ops,
            of_defs,
        }
    }
}

#[derive(Default)]
struct Namer {
    scope: Scope,
    by_code: FxHashMap<Code, usize>,
    distinct: Vec<Routine>,
}

impl Namer {
    fn name(&mut self, owner: &str, routines: Vec<Unnamed>) -> Names {
        let names = routines.into_iter().map(|Unnamed { kind, code }| {
            let index = *self.by_code.entry(code.clone()).or_insert_with(|| {
                let verb = match kind {
                    Kind::Parse => "parse",
                    Kind::Print => "print",
                    Kind::Infer => "infer",
                    Kind::Check => "check",
                };
                let name = self.scope.claim(naming::snake(&format!("{verb}_{owner}")));
                self.distinct.push(Routine { name, code });
                self.distinct.len() - 1
            });
            (kind, self.distinct[index].name.clone())
        });
        Names(names.collect())
    }
}

fn routine(
    kind: Kind,
    parameters: &[(&str, TokenStream)],
    returns: TokenStream,
    body: &TokenStream,
) -> Unnamed {
    let names = parameters.iter().map(|(name, _)| parameter(name, body));
    let types = parameters.iter().map(|(_, ty)| ty);
    Unnamed {
        kind,
        code: Code::new(quote!((#(#names: #types),*) #returns { #body })),
    }
}

fn of_op(op: &Op) -> Vec<Unnamed> {
    let mut routines = Vec::new();
    if let Syntax::Format(format) = &op.syntax {
        let (parse, print) = syntax::op(op, format);
        let parser = [
            ("parser", quote!(&mut rt::OpParser<'_>)),
            ("state", quote!(&mut rt::OpState)),
        ];
        let printer = [
            ("op", quote!(Op)),
            ("printer", quote!(&mut rt::OpPrinter<'_>)),
        ];
        routines.push(routine(Kind::Parse, &parser, quote!(-> Result), &parse));
        routines.push(routine(Kind::Print, &printer, quote!(), &print));
    }
    let reader = [("op", quote!(Op)), ("ir", quote!(&Ir))];
    routines.extend(
        inference::body(op)
            .map(|body| routine(Kind::Infer, &reader, quote!(-> Result<rt::Types>), &body)),
    );
    for check in op
        .behaviour
        .checks
        .iter()
        .chain(&op.behaviour.region_checks)
    {
        if let Check::Condition(condition, summary) = check {
            let body = quote!(rt::support::verify_that(#summary, #condition));
            routines.push(routine(Kind::Check, &reader, quote!(-> Result), &body));
        }
    }
    routines
}

fn of_def(module: &Module, def: &Def) -> Vec<Unnamed> {
    let (parse, print) = def::syntax(module, def);
    let (name, handle) = match def.head.kind {
        DefKind::Type => ("ty", quote!(Type)),
        DefKind::Attr => ("attr", quote!(Attr)),
    };
    vec![
        routine(
            Kind::Parse,
            &[("parser", quote!(&mut rt::Parser<'_>))],
            quote!(-> Result<#handle>),
            &parse,
        ),
        routine(
            Kind::Print,
            &[(name, handle), ("printer", quote!(&mut rt::Printer<'_>))],
            quote!(),
            &print,
        ),
    ]
}
