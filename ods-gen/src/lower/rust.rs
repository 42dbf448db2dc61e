//! Checks the Rust that a definition holds, so that emission can always parse it.
//!
//! Only syntax is checked here. What the code means is left to the compiler.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::Lowering;
use super::fields::text;
use crate::diagnostic::{Diagnostic, Diagnostics};

use crate::model::{Docs, Function};
use crate::naming::{self, Scope};
use crate::rust::printable::{self, Syntax};
use crate::rust::{Code, Expr, Ty};
use crate::tablegen::{Record, Records, Value};

type Checked<T = Code> = Result<T, Diagnostic>;

/// Parses the text of `value` as a `T`, once `wrap` has put it in its context.
fn parse<T: Syntax>(
    value: Value<'_>,
    what: &str,
    wrap: fn(&Code) -> TokenStream,
) -> Checked<(Code, T)> {
    let refuse = |why: &dyn std::fmt::Display| {
        Diagnostic::error(value.span(), format!("expected {what} in Rust: {why}"))
    };
    let text = value.as_str().ok_or_else(|| refuse(&"this is no string"))?;
    let code =
        Code::parse(text).ok_or_else(|| refuse(&"a bracket, a quote or a comment is left open"))?;
    let parsed = printable::parse(wrap(&code)).map_err(|error| refuse(&error))?;
    Ok((code, parsed))
}

pub(super) fn path(value: Value<'_>) -> Checked<Expr> {
    let (_, path) = parse(value, "a path", Code::to_token_stream)?;
    Ok(Expr::from_syn(&syn::Expr::Path(path)))
}

/// A path that names can be joined to.
pub(super) fn module_path(value: Value<'_>) -> Checked<String> {
    Ok(path(value)?.to_string())
}

pub(super) fn ty(value: Value<'_>) -> Checked<Ty> {
    Ok(Ty::from_syn(&parse(value, "a type", Code::to_token_stream)?.1))
}

pub(super) fn expression(value: Value<'_>) -> Checked<Expr> {
    Ok(Expr::from_syn(&parse(value, "an expression", Code::to_token_stream)?.1))
}

pub(super) fn statements(value: Value<'_>) -> Checked {
    Ok(parse::<syn::Block>(value, "statements", |code| quote!({ #code }))?.0)
}

/// The items of an `impl`, each with its name if it is a function.
pub(super) fn items(value: Value<'_>) -> Checked<Vec<(Option<String>, Code)>> {
    let (_, parsed) =
        parse::<syn::ItemImpl>(value, "the items of an `impl`", |code| quote!(impl T { #code }))?;
    let name = |item: &syn::ImplItem| match item {
        syn::ImplItem::Fn(function) => Some(function.sig.ident.to_string()),
        _ => None,
    };
    Ok(parsed.items.iter().map(|item| (name(item), Code::new(item))).collect())
}

/// Checks the Rust types and paths that stand for C++ names, wherever they may be used.
pub(super) fn check_names(files: &[Records], diagnostics: &mut Diagnostics) {
    let records = |class| files.iter().flat_map(move |file| file.derived_from(class));
    for (class, name) in [("RustType", "rustType"), ("RustParameter", "cppType")] {
        diagnostics.extend(records(class).filter_map(|record| field(record, name, ty).err()));
    }
    diagnostics
        .extend(records("RustDirective").filter_map(|record| field(record, "module", path).err()));
}

/// What `check` makes of the field `name`.
pub(super) fn field<T>(
    record: Record<'_>,
    name: &str,
    check: fn(Value<'_>) -> Checked<T>,
) -> Checked<T> {
    let missing = || Diagnostic::error(record.span(), format!("`{name}` is not set"));
    check(record.field(name).ok_or_else(missing)?)
}

/// The names of the fields in which a record describes a function.
pub(super) struct FunctionFields {
    pub parameters: &'static str,
    pub body: &'static str,
    pub summary: &'static str,
}

pub(super) fn function(record: Record<'_>, fields: &FunctionFields) -> Checked<Function> {
    let mut names = Scope::default();
    let arguments = record.dag(fields.parameters).into_iter().flat_map(|dag| dag.args());
    let parameters = arguments.map(|argument| {
        let name = argument.name().map(naming::snake).filter(|name| names.is_free(name));
        let unnamed =
            || Diagnostic::error(argument.name_span(), "this parameter needs a name of its own");
        Ok((names.claim(name.ok_or_else(unnamed)?), ty(argument.value)?))
    });
    Ok(Function {
        name: naming::snake(text(record, "name")),
        docs: Docs {
            summary: String::new(),
            description: record.string(fields.summary).unwrap_or_default().to_owned(),
        },
        parameters: parameters.collect::<Checked<_>>()?,
        returns: record.filled("returnType").map(ty).transpose()?,
        body: field(record, fields.body, statements)?,
        deprecation: record.string("odsCppDeprecated").map(str::to_owned),
    })
}

impl<'r> Lowering<'r, '_> {
    /// The `RustBuilder`s of `owner`, whose other methods `is_taken` knows.
    ///
    /// A builder in C++ holds no check and nothing generated calls it, so it is passed over.
    pub(super) fn builders(
        &mut self,
        owner: Record<'r>,
        is_taken: impl Fn(&str) -> bool,
    ) -> Vec<Function> {
        const FIELDS: FunctionFields =
            FunctionFields { parameters: "dagParams", body: "body", summary: "summary" };
        let mut builders: Vec<Function> = Vec::new();
        for listed in owner.list("builders") {
            let record = listed.as_record().filter(|record| record.is_a("RustBuilder"));
            let Some(builder) =
                record.and_then(|record| self.diagnostics.report(function(record, &FIELDS)))
            else {
                continue;
            };
            if is_taken(&builder.name) || builders.iter().any(|other| other.name == builder.name) {
                self.report(
                    self.error(
                        listed.span(),
                        format!("there is already a method `{}`", builder.name),
                    ),
                );
            }
            builders.push(builder);
        }
        builders
    }

    /// The expression of a `RustVtable`.
    pub(super) fn extra_vtable(&mut self, record: Record<'r>) -> Option<Expr> {
        self.diagnostics.report(field(record, "value", expression))
    }

    /// The items of a `RustItems`.
    pub(super) fn extra_items(&mut self, record: Record<'r>) -> impl Iterator<Item = Code> + use<> {
        let items = self.diagnostics.report(field(record, "body", items));
        items.into_iter().flatten().map(|(_, item)| item)
    }
}

/// `usual`, unless one of `builders` has taken that name.
pub(super) fn constructor_name(builders: &[Function], usual: &str, otherwise: &str) -> String {
    let is_taken = builders.iter().any(|builder| builder.name == usual);
    if is_taken { otherwise } else { usual }.to_owned()
}
