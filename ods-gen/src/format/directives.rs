//! Finds the functions behind each `custom<X>`, and declares those that are hooks.
//!
//! A hook has one signature: a directive that is used with another gets the next free name.
//! In an import, one whose uses differ only in the number of like arguments takes those as a list.

use quote::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Owner;
use super::tree::{Kind, Source};
use crate::expr::directives_of;
use crate::model::syntax::{Argument, Constant, Custom, Label};
use crate::model::{Hook, HookKind, Unwritten};
use crate::naming;
use crate::rust::{Code, Expr, Path, Ty};
use crate::tablegen::Records;

/// The directives that the runtime has for ops.
const SHARED: &[&str] = &["DimensionList", "DynamicIndexList"];

/// What a custom directive's two functions take and give, besides the parser or the printer.
#[derive(Debug, Default)]
pub(super) struct Signature {
    /// Whether it starts an optional group, so that its reader may find nothing.
    pub is_optional: bool,
    /// The names and types of the reader's parameters.
    pub inputs: Vec<(String, Ty)>,
    /// The types that the reader returns.
    pub outputs: Vec<Ty>,
    /// The names and types of the printer's parameters.
    pub printed: Vec<(String, Ty)>,
}

impl Signature {
    /// Gives both functions a parameter for `constant`.
    pub fn constant(&mut self, constant: &Constant) {
        let (name, ty) = match constant {
            Constant::Bool(_) => ("flag", "bool"),
            Constant::Integer(_) => ("number", "i64"),
            Constant::Text(_) => ("text", "&str"),
        };
        self.inputs.push((name.to_owned(), Ty::from(ty)));
        self.printed.push((name.to_owned(), Ty::from(ty)));
    }

    /// Makes one list of the outputs, if there is nothing else and they have one type.
    fn merge_outputs(&mut self) -> bool {
        let ([output, ..], [(_, printed), ..]) = (&self.outputs[..], &self.printed[..]) else {
            return false;
        };
        let is_uniform = !self.is_optional
            && self.inputs.is_empty()
            && self.outputs.iter().all(|other| other == output);
        if is_uniform {
            (self.outputs, self.printed) =
                (vec![output.clone().vec()], vec![("values".to_owned(), printed.clone().slice())]);
            self.inputs.push(("count".to_owned(), "usize".into()));
        }
        is_uniform
    }

    fn returns(&self) -> Ty {
        let values = match &self.outputs[..] {
            [one] => one.clone(),
            all => Ty::Tuple(all.to_vec()),
        };
        if self.is_optional { values.option() } else { values }.result()
    }

    /// What two uses must agree on to share their functions.
    fn key(&self) -> Vec<Ty> {
        let types = self.inputs.iter().chain(&self.printed).map(|(_, ty)| ty.clone());
        types.chain([self.returns()]).collect()
    }

    fn hooks(self, stem: &str, what: &str, owner: Owner<'_>, label: &Label) -> [Hook; 2] {
        let span = owner.source.span(label.at);
        let pair = |name: &str, ty: &str| (name.to_owned(), Ty::from(ty));
        let (parser, printer, unprinted) = if owner.is_op {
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
        let name = format!("parse_{stem}");
        let directive = quote!(rt::support::Directive { name: #what, hook: #name });
        // Such a group is printed only if the directive has something to print, and then in generic form.
        let unread = match (owner.is_op, self.is_optional) {
            (true, true) => {
                Unwritten::Unknown(Code::new(quote!(parser.skip_directive(#directive))))
            }
            (true, false) => Unwritten::Unknown(Code::new(quote!(Err(#directive.missing())))),
            (false, _) => Unwritten::Fails,
        };
        let parse = Hook {
            span,
            kind: HookKind::Named,
            receiver: None,
            name,
            returns: self.returns(),
            parameters: distinct([parser].into_iter().chain(self.inputs)),
            purpose: format!("Reads {what}{absent}."),
            unwritten: unread,
        };
        let print = Hook {
            span,
            kind: HookKind::Named,
            receiver: None,
            name: format!("print_{stem}"),
            returns: Ty::default(),
            parameters: distinct(printer.into_iter().chain(self.printed)),
            purpose: format!("Prints {what}."),
            unwritten: Unwritten::Harmless(Code::new(unprinted)),
        };
        [parse, print]
    }
}

fn distinct(parameters: impl Iterator<Item = (String, Ty)>) -> Vec<(String, Ty)> {
    let mut names = naming::Scope::default();
    parameters.map(|(name, ty)| (names.claim(name), ty)).collect()
}

/// A use of a pair of hand-written functions.
pub(super) struct Call {
    /// What the functions are called after.
    pub name: String,
    /// What they read and print, in words.
    pub what: String,
    pub signature: Signature,
    pub arguments: Vec<Argument>,
    pub label: Label,
}

/// A `RustDirective`.
#[derive(Debug)]
struct Written {
    module: Path,
    /// What follows `parse_` and `print_`, if the record says.
    stem: Option<String>,
    takes_list: bool,
}

#[derive(Debug, Default)]
pub(super) struct Directives {
    /// Each directive that is written already.
    written: FxHashMap<String, Written>,
    /// The directives of an import that are used with several numbers of arguments.
    of_any_length: FxHashSet<String>,
    /// The stem of the hooks' names, by whether they are for ops, by directive and by signature.
    stems: FxHashMap<(bool, String, Vec<Ty>), String>,
    names: naming::Scope,
    hooks: Vec<Hook>,
}

impl Directives {
    pub fn new(files: &[Records], dialect: &str, of_any_length: FxHashSet<String>) -> Self {
        let written =
            directives_of(files, "RustDirective", dialect).filter_map(|(name, record)| {
                let written = Written {
                    module: Path::parse(record.string("module")?)?,
                    stem: record
                        .filled("function")
                        .and_then(|stem| stem.as_str())
                        .map(naming::snake),
                    takes_list: record.bool("takesList") == Some(true),
                };
                Some((name.to_owned(), written))
            });
        Self {
            written: written.collect(),
            of_any_length,
            stems: FxHashMap::default(),
            names: naming::Scope::default(),
            hooks: Vec::new(),
        }
    }

    /// Whether `custom<name>` in the format of `owner` is the runtime's.
    pub fn is_shared(&self, name: &str, owner: Owner<'_>) -> bool {
        owner.is_op && SHARED.contains(&name) && !self.written.contains_key(name)
    }

    /// Whether `custom<name>` in the format of `owner` calls methods of `Hooks`.
    pub fn is_hook(&self, name: &str, owner: Owner<'_>) -> bool {
        !self.written.contains_key(name) && !self.is_shared(name, owner)
    }

    /// Finds the functions for `call`, or declares them.
    pub fn resolve(&mut self, call: Call, owner: Owner<'_>) -> Custom {
        let Call { name, what, mut signature, arguments, label } = call;
        let wants_list = self
            .written
            .get(&name)
            .map_or(self.of_any_length.contains(&name), |written| written.takes_list);
        let takes_list = wants_list && owner.is_op && signature.merge_outputs();
        let stem = naming::stem(&naming::snake(&name)).to_owned();
        let (module, stem) = match self.written.get(&name) {
            Some(written) => (Some(written.module.clone()), written.stem.clone().unwrap_or(stem)),
            None if self.is_shared(&name, owner) => (Some(Path::runtime("directives")), stem),
            None => {
                let key = (owner.is_op, what.clone(), signature.key());
                let stem = self.stems.entry(key).or_insert_with(|| {
                    let stem = self.names.claim(stem);
                    self.hooks.extend(signature.hooks(&stem, &what, owner, &label));
                    stem
                });
                (None, stem.clone())
            }
        };
        let [parse, print] = ["parse", "print"].map(|verb| {
            let function = format!("{verb}_{stem}");
            module
                .as_ref()
                .map_or_else(|| Expr::hook(&function), |module| Expr::path(module.join(&function)))
        });
        Custom { parse, print, takes_list, arguments, label }
    }

    pub fn into_hooks(self) -> Vec<Hook> {
        self.hooks
    }
}

/// The directives that the ops of `files` use with more than one number of arguments.
pub fn directives_of_any_length(files: &[Records]) -> FxHashSet<String> {
    let formats = files
        .iter()
        .flat_map(|file| file.derived_from("Op"))
        .filter_map(|op| op.field("assemblyFormat"));
    let (mut seen, mut lengths, mut varied) =
        (FxHashSet::default(), FxHashMap::default(), FxHashSet::default());
    let formats = formats.filter(|format| {
        format.as_str().is_some_and(|text| text.contains("custom<") && seen.insert(text))
    });
    let mut pending: Vec<_> =
        formats.flat_map(|format| Source::new(format).parse().unwrap_or_default()).collect();
    while let Some(mut node) = pending.pop() {
        if let Kind::Custom(name, arguments) = &node.kind
            && *lengths.entry(*name).or_insert(arguments.len()) != arguments.len()
        {
            varied.insert((*name).to_owned());
        }
        node.kind.children().into_iter().for_each(|children| pending.append(children));
    }
    varied
}

/// The value that the string argument `text` spells.
pub(super) fn constant(text: &str) -> Constant {
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let (flag, number) =
        (text.trim().parse().map(Constant::Bool), text.trim().parse().map(Constant::Integer));
    (flag.ok().or(number.ok()))
        .unwrap_or_else(|| Constant::Text(unquoted.unwrap_or(text).to_owned()))
}
