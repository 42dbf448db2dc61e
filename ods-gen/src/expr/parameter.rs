//! The parameters of types and attributes.

use super::directives::needs_hook;
use super::names::{LISTS, Names};
use super::{RustType, Translator, cpp};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::rust::{Expr, Template, Ty};
use crate::tablegen::{DagArg, Record, Value};

/// A parameter of a `TypeDef` or `AttrDef`. If its record has a `predicate`, that is translated
/// in [`Scope::Parameter`](super::Scope::Parameter).
#[derive(Clone, Debug)]
pub struct Parameter {
    /// Its type. An optional type or attribute is an `Option`.
    pub ty: RustType,
    /// The owned value that it has when the text leaves it out, over `ctx`.
    pub default: Option<Expr>,
    /// Whether it has a C++ `parser` or `printer` other than the usual one for its type.
    pub hand_written_syntax: bool,
}

/// Whether the `new` of a `TypeDef` or `AttrDef` checks its parameters, and so returns a `Result`.
pub fn has_checks(def: Record<'_>) -> bool {
    fn any_predicate<'r>(mut traits: impl Iterator<Item = Record<'r>>) -> bool {
        traits.any(|item| item.is_a("PredTrait") || any_predicate(item.list("traits").records()))
    }
    let parameters = def.dag("parameters").into_iter().flat_map(|dag| dag.args());
    def.bool("genVerifyDecl") == Some(true)
        || any_predicate(def.list("traits").records())
        || parameters.filter_map(|argument| argument.value.as_record()).any(is_constrained)
}

/// Whether a parameter's record has a predicate that its Rust type does not already ensure.
pub fn is_constrained(parameter: Record<'_>) -> bool {
    parameter.record("predicate").is_some() && !parameter.is_a("AttrOrTypeDef")
}

/// Whether a builder of a `TypeDef` or `AttrDef` takes the name of its usual constructor.
pub(super) fn has_own_new(def: Record<'_>) -> bool {
    def.list("builders").records().any(|builder| builder.string("name") == Some("new"))
}

/// The string that gives the C++ default of a parameter.
pub(super) fn default_text<'r>(parameter: DagArg<'r>) -> Option<Value<'r>> {
    parameter.value.as_record()?.filled("defaultValue")
}

/// The string that gives the type of a parameter.
fn type_text<'r>(parameter: DagArg<'r>) -> Option<Value<'r>> {
    parameter.value.as_record().map_or(Some(parameter.value), |record| record.field("cppType"))
}

/// Whether C++ reads or writes a parameter in a way that its type does not imply.
fn has_own_syntax(parameter: Record<'_>) -> bool {
    let is_set = |field| parameter.filled(field).is_some();
    !parameter.is_a("EnumParameter")
        && (is_set("parser") || (is_set("printer") && !parameter.is_a("StringRefParameter")))
}

impl<'r> Names<'r> {
    /// The Rust type that a parameter is declared with.
    pub(super) fn declared_type(&self, parameter: DagArg<'r>) -> Option<RustType> {
        let text = type_text(parameter)?.as_str()?;
        let path = cpp::type_name(text);
        let Some(record) =
            parameter.value.as_record().filter(|record| record.is_a("RustParameter"))
        else {
            let known = path.as_ref().and_then(|path| self.rust_type(path));
            let as_text = match path {
                Some(path) if LISTS.contains(&path.name.as_str()) => {
                    RustType::List(Box::new(RustType::Text))
                }
                _ => RustType::Text,
            };
            let handle = parameter
                .value
                .as_record()
                .filter(|record| {
                    record.is_a("TypeConstraint") || record.is_a("AttributeSelfTypeParameter")
                })
                .map(|_| RustType::Type);
            return known.or(handle).or(self.import.then_some(as_text));
        };
        Some(RustType::Other { ty: Ty::parse(text).ok()?, copy: record.bool("isCopy")? })
    }

    /// Whether an instance of `def` may hold just its text, so that its parameters are unknown.
    pub(super) fn keeps_text(&self, def: Record<'r>) -> bool {
        let mut parameters =
            def.dag("parameters").into_iter().flat_map(|dag| dag.args()).peekable();
        let dialect = def.record("dialect").and_then(|dialect| dialect.string("name"));
        let format = def.string("assemblyFormat").unwrap_or("");
        self.import
            && parameters.peek().is_some()
            && (format.is_empty()
                || needs_hook(format, self.files, dialect.unwrap_or_default())
                || parameters
                    .any(|parameter| parameter.value.as_record().is_some_and(has_own_syntax)))
    }
}

impl<'r> Translator<'r> {
    /// One of the `parameters` of a `TypeDef` or `AttrDef`.
    pub fn parameter(&mut self, argument: DagArg<'r>, diagnostics: &mut Diagnostics) -> Parameter {
        let record = argument.value.as_record();
        let ty = match record {
            Some(record) => {
                self.evaluate(record, diagnostics, |evaluator| evaluator.parameter_type(argument))
            }
            None => self.names.declared_type(argument),
        };
        let Some(ty) = ty else {
            diagnostics.push(unknown_type(argument));
            return Parameter { ty: RustType::Text, default: None, hand_written_syntax: false };
        };
        if ty.holds_text() {
            self.hooks.tolerated.insert(unknown_type(argument));
        }
        let in_rust = record.and_then(|record| record.filled("rustDefault"));
        let default = match (in_rust, record) {
            (Some(code), _) => diagnostics.report(rust_default(code)),
            (None, Some(record)) => self.evaluate(record, diagnostics, |evaluator| {
                evaluator.parameter_default(argument, &ty)
            }),
            (None, None) => None,
        };
        Parameter { ty, default, hand_written_syntax: record.is_some_and(has_own_syntax) }
    }
}

/// The expression of a `rustDefault`, over `ctx`.
fn rust_default(text: Value<'_>) -> Result<Expr, Diagnostic> {
    let error = |message| Diagnostic::error(text.span(), message);
    let Template { expr, holes } = Template::parse(text.as_str().unwrap_or(""))
        .map_err(|cause| error(format!("this is not a Rust expression: {cause}")))?;
    match holes.iter().find(|hole| hole.name != "_ctx") {
        Some(hole) => Err(error(format!("`${}` means nothing here", hole.name))),
        None => Ok(expr.fill(&vec![Expr::variable("ctx"); holes.len()])),
    }
}

fn unknown_type(parameter: DagArg<'_>) -> Diagnostic {
    let (name, text) =
        (parameter.name().unwrap_or(""), type_text(parameter).unwrap_or(parameter.value));
    let message = format!(
        "no Rust type is known for `{}`, the type of parameter `{name}`",
        text.as_str().unwrap_or("")
    );
    Diagnostic::error(parameter.value.span(), message)
        .help("use a C++ type such as `int64_t` or `Type`, or a `RustParameter`; or name its Rust type in a `RustType`")
}
