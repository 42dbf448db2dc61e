//! The C++ functions whose Rust is known: those that `.td` files declare, and MLIR's own.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Names;
use crate::expr::cpp::Path;
use crate::source::Span;
use crate::tablegen::Record;

/// A function whose Rust is known.
#[derive(Clone)]
pub(in crate::expr) struct Function<'r> {
    pub parameters: Vec<&'r str>,
    pub result: &'r str,
    pub code: &'r str,
    /// Where a `RustFunction` has its code.
    pub span: Option<Span>,
}

impl<'r> Names<'r> {
    /// The functions that a call of `path` may mean, the declared ones first. Of MLIR's own, those
    /// that the table calls `standard` are considered.
    pub fn functions(&self, path: &Path, standard: Option<&str>) -> Vec<Function<'r>> {
        let named = self.functions.get(&path.name).into_iter().flatten();
        let declared = named.filter_map(|(name, record)| self.declared(path, name, *record));
        let known = standard.and_then(|name| STANDARD.get(name)).into_iter().flatten();
        declared.chain(known.cloned()).collect()
    }

    /// The `RustFunction` called `name`, if a call of `path` may mean it.
    fn declared(&self, path: &Path, name: &Path, record: Record<'r>) -> Option<Function<'r>> {
        // A static method is only found through its class.
        if !name.may_share_namespace(path) || is_static(name) != is_static(path) {
            return None;
        }
        let code = record.field("rustCode")?;
        let span = code.span();
        if span.in_prelude() && !self.may_guess(path, name) {
            return None;
        }
        Some(Function {
            parameters: record.list("parameterTypes").strings().collect(),
            result: record.string("resultType")?,
            code: code.as_str()?,
            span: Some(span),
        })
    }
}

/// Whether what stands before the last `::` is a class, and not a namespace.
fn is_static(function: &Path) -> bool {
    let is_class = |scope: &String| ["Type", "Attr", "Op"].iter().any(|end| scope.ends_with(end));
    function.namespace.last().is_some_and(is_class)
}

/// The functions in `functions.txt`, by name.
static STANDARD: LazyLock<FxHashMap<&str, Vec<Function>>> = LazyLock::new(|| {
    let mut functions = FxHashMap::<_, Vec<_>>::default();
    let lines = include_str!("functions.txt").lines().filter(|line| !line.starts_with('#'));
    for (names, rest) in lines.filter_map(|line| line.split_once(" (")) {
        let function = standard_function(rest);
        for name in names.split(' ') {
            functions.entry(name).or_default().extend(function.clone());
        }
    }
    functions
});

fn standard_function(line: &str) -> Option<Function<'_>> {
    let (parameters, rest) = line.split_once(") ")?;
    let (result, code) = rest.split_once(" = ")?;
    let parameters = parameters.split(", ").filter(|parameter| !parameter.is_empty()).collect();
    Some(Function { parameters, result, code, span: None })
}
