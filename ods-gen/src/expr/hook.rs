//! The methods of `Hooks` that stand in for snippets that do not translate.

use indexmap::{IndexMap, IndexSet};
use proc_macro2::Ident;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Diagnostic;
use crate::rust::{Expr, Ty};
use crate::source::Span;

/// A method of the dialect's `Hooks` trait. It takes no `self`.
#[derive(Clone, Debug)]
pub struct Hook {
    /// The method's name, which no other hook of this translator has.
    pub name: String,
    /// The names and types of its parameters.
    pub parameters: Vec<(String, Ty)>,
    /// Its return type.
    pub result: Ty,
    /// Under `--import`, the default body, which uses no parameter and means "unknown".
    pub fallback: Option<Expr>,
    /// The C++ that it stands in for, on one line.
    pub snippet: String,
    /// Where that was written.
    pub span: Span,
}

/// What is equal for calls of one hook: a key, the parameters and the result.
type Identity = (String, Vec<(String, Ty)>, Ty);

struct Declared {
    hook: Hook,
    /// Its name, without the number that tells it from its namesakes.
    stem: String,
}

/// The hooks that one dialect's snippets have asked for.
#[derive(Default)]
pub(super) struct Hooks {
    declared: IndexMap<Identity, Declared>,
    names: FxHashSet<String>,
    /// How many hooks wanted each name.
    namesakes: FxHashMap<String, usize>,
    /// What an import leaves open with no hook for it.
    pub tolerated: IndexSet<Diagnostic>,
}

impl Hooks {
    pub fn len(&self) -> usize {
        self.declared.len()
    }

    /// Forgets all but the first `length`.
    pub fn truncate(&mut self, length: usize) {
        for (_, Declared { hook, stem }) in self.declared.drain(length..) {
            self.names.remove(&hook.name);
            self.namesakes.entry(stem).and_modify(|count| *count -= 1);
        }
    }

    /// The name of the hook with this `key` and signature, which is added unless it is there.
    pub fn declare(&mut self, key: &str, hook: Hook) -> &str {
        let identity = (key.to_owned(), hook.parameters.clone(), hook.result.clone());
        let declared = self.declared.entry(identity).or_insert_with(|| {
            let stem = method_name(&hook.name);
            let count = self.namesakes.entry(stem.clone()).or_default();
            *count += 1;
            let numbered =
                |number| if number == 1 { stem.clone() } else { format!("{stem}_{number}") };
            let name = (*count..).map(numbered).find(|name| self.names.insert(name.clone()));
            Declared { hook: Hook { name: name.expect("there are endless names"), ..hook }, stem }
        });
        &declared.hook.name
    }

    pub fn into_vec(self) -> Vec<Hook> {
        self.declared.into_values().map(|declared| declared.hook).collect()
    }
}

/// `wanted`, as a name that a method of `Hooks` can have.
fn method_name(wanted: &str) -> String {
    let name: String = wanted.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
    let name = name.trim_matches('_');
    // `parse_x` and `print_x` belong to custom directives.
    let is_reserved = syn::parse_str::<Ident>(name).is_err()
        || name == "gen"
        || name.starts_with("parse_")
        || name.starts_with("print_");
    if is_reserved { format!("call_{name}") } else { name.to_owned() }
}
