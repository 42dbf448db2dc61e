//! Finds the functions behind each `custom<X>`, and declares those that are hooks.
//!
//! A hook has one signature: a directive that is used with another gets the next free name.

use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

use super::element::Constant;
use crate::expr::Code;
use crate::model::{Hook, HookKind, Unwritten};
use crate::naming;
use crate::source::Span;
use crate::tablegen::Records;

/// The directives that the runtime has and that are called like any other.
const SHARED: &[&str] = &["DimensionList"];

/// What a custom directive's two functions take and give, besides the parser or the printer.
#[derive(Debug, Default)]
pub(super) struct Signature {
    /// Whether it is in the format of an op.
    pub in_op: bool,
    /// Whether it starts an optional group, so that its reader may find nothing.
    pub is_optional: bool,
    /// The names and types of the reader's parameters.
    pub inputs: Vec<(String, String)>,
    /// The types that the reader returns.
    pub outputs: Vec<String>,
    /// The names and types of the printer's parameters.
    pub printed: Vec<(String, String)>,
}

impl Signature {
    /// Gives both functions a parameter for `constant`.
    pub fn constant(&mut self, constant: &Constant) {
        let (name, ty) = match constant {
            Constant::Bool(_) => ("flag", "bool"),
            Constant::Integer(_) => ("number", "i64"),
            Constant::Text(_) => ("text", "&str"),
        };
        self.inputs.push((name.to_owned(), ty.to_owned()));
        self.printed.push((name.to_owned(), ty.to_owned()));
    }

    fn returns(&self) -> String {
        let values = match &self.outputs[..] {
            [one] => one.clone(),
            all => format!("({})", all.join(", ")),
        };
        match values.as_str() {
            _ if self.is_optional => format!("Result<Option<{values}>>"),
            "()" => "Result".to_owned(),
            _ => format!("Result<{values}>"),
        }
    }

    /// What two uses must agree on to share their functions.
    fn key(&self) -> String {
        let types = self.inputs.iter().chain(&self.printed).map(|(_, ty)| ty.as_str());
        format!("{} {} {}", self.in_op, self.returns(), types.collect::<Vec<_>>().join(";"))
    }

    fn hooks(self, stem: &str, what: &str, span: Span) -> [Hook; 2] {
        let pair = |name: &str, ty: &str| (name.to_owned(), ty.to_owned());
        let (parser, printer, unprinted) = if self.in_op {
            let printer = vec![pair("printer", "&mut rt::OpPrinter<'_>"), pair("op", "Op")];
            (pair("parser", "&mut rt::OpParser<'_>"), printer, quote!(printer.use_generic_form();))
        } else {
            (
                pair("parser", "&mut rt::Parser<'_>"),
                vec![pair("printer", "&mut rt::Printer<'_>")],
                quote!(),
            )
        };
        let absent = if self.is_optional { ", or nothing if it is not there" } else { "" };
        let parse = Hook {
            span,
            kind: HookKind::Named,
            name: format!("parse_{stem}"),
            returns: self.returns(),
            parameters: distinct([parser].into_iter().chain(self.inputs)),
            purpose: format!("Reads {what}{absent}."),
            unwritten: Unwritten::Fails,
        };
        let print = Hook {
            span,
            kind: HookKind::Named,
            name: format!("print_{stem}"),
            returns: String::new(),
            parameters: distinct(printer.into_iter().chain(self.printed)),
            purpose: format!("Prints {what}."),
            unwritten: Unwritten::Harmless(Code::new(unprinted)),
        };
        [parse, print]
    }
}

fn distinct(parameters: impl Iterator<Item = (String, String)>) -> Vec<(String, String)> {
    let mut names = naming::Scope::default();
    parameters.map(|(name, ty)| (names.claim(name), ty)).collect()
}

/// The paths of a reader and a printer.
pub(super) struct Functions {
    pub parse: Code,
    pub print: Code,
    pub are_hooks: bool,
}

#[derive(Debug)]
pub(super) struct Directives {
    /// The module of each directive that is written already.
    written: FxHashMap<String, Code>,
    /// The stem of the hooks' names, by directive and signature.
    stems: FxHashMap<(String, String), String>,
    names: naming::Scope,
    hooks: Vec<Hook>,
}

impl Directives {
    pub fn new(files: &[Records]) -> Self {
        let records = files.iter().flat_map(|file| file.derived_from("RustDirective"));
        let written = records.filter_map(|record| {
            Some((record.string("name")?.to_owned(), Code::parse(record.string("module")?)?))
        });
        Self {
            written: written.collect(),
            stems: FxHashMap::default(),
            names: naming::Scope::default(),
            hooks: Vec::new(),
        }
    }

    /// Whether `custom<name>` in the format of an op is the runtime's.
    pub fn is_shared(&self, name: &str) -> bool {
        (SHARED.contains(&name) || name == "DynamicIndexList") && !self.written.contains_key(name)
    }

    /// The functions called after `name`, which read and print `what`.
    pub fn functions(
        &mut self,
        name: &str,
        what: &str,
        signature: Signature,
        span: Span,
    ) -> Functions {
        let stem = naming::stem(&naming::snake(name)).to_owned();
        let (owner, stem, are_hooks) = match self.written.get(name) {
            Some(module) => (quote!(#module), stem, false),
            None if signature.in_op && SHARED.contains(&name) => {
                (quote!(rt::directives), stem, false)
            }
            None => (quote!(<Dialect as Hooks>), self.declare(stem, what, signature, span), true),
        };
        let (parse, print) = (format_ident!("parse_{stem}"), format_ident!("print_{stem}"));
        Functions {
            parse: Code::new(quote!(#owner::#parse)),
            print: Code::new(quote!(#owner::#print)),
            are_hooks,
        }
    }

    fn declare(&mut self, stem: String, what: &str, signature: Signature, span: Span) -> String {
        let key = (what.to_owned(), signature.key());
        let stem = self.stems.entry(key).or_insert_with(|| {
            let stem = self.names.claim(stem);
            self.hooks.extend(signature.hooks(&stem, what, span));
            stem
        });
        stem.clone()
    }

    pub fn into_hooks(self) -> Vec<Hook> {
        self.hooks
    }
}

/// The value that the string argument `text` spells.
pub(super) fn constant(text: &str) -> Constant {
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let (flag, number) =
        (text.trim().parse().map(Constant::Bool), text.trim().parse().map(Constant::Integer));
    (flag.ok().or(number.ok()))
        .unwrap_or_else(|| Constant::Text(unquoted.unwrap_or(text).to_owned()))
}
