//! Formats items, and holds the fragments that all kinds of items are made of.

use super::layout::Lines;
use super::rustdoc;
use crate::model::{Docs, Function};
use crate::rust::{Fragment, ToFragment, Ty, code, word};

/// Formatted Rust, with an empty line before each group of items.
#[derive(Default)]
pub struct Items {
    text: String,
}

impl Items {
    /// Adds the inherent `impl` of `owner`, whose `methods` are indented.
    pub fn push_impl(&mut self, owner: &str, methods: &Lines) {
        self.text.extend(["\nimpl ", owner, " {\n", methods.as_str(), "}\n"]);
    }

    /// Adds an inherent `impl` of `owner`, unless there are no `methods`.
    pub fn push_methods(&mut self, owner: &Fragment, methods: Fragment) {
        if !methods.is_empty() {
            self.push(code!("impl $owner { $methods }", owner, methods));
        }
    }

    /// Adds an item that is laid out already.
    pub fn push_lines(&mut self, lines: &Lines) {
        self.text.extend(["\n", lines.as_str()]);
    }

    /// Adds `items` to the last group.
    pub fn extend(&mut self, items: Fragment) {
        if !items.is_empty() {
            self.text.push_str(Lines::items(&items).as_str());
        }
    }

    /// Adds the struct `name` around the runtime's `handle`, and the macro that `completes` it.
    pub fn push_handle(&mut self, docs: &[String], [name, handle, completes, table]: [&str; 4]) {
        let mut lines = Lines::docs(docs);
        // The macro for ops has these traits, in a form that is quicker to compile again.
        if handle != "Op" {
            lines.push(format_args!("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]"));
        }
        lines.allow(&type_name_lints([name]));
        lines.push(format_args!("pub struct {name}({handle});"));
        lines.push(format_args!("rt::{completes}!({name}, {table});"));
        self.push_lines(&lines);
    }

    /// Adds a group of items.
    pub fn push(&mut self, items: Fragment) {
        self.push_documented(&[], items);
    }

    /// Adds a group of items, the first of which has the doc comment `docs`.
    pub fn push_documented(&mut self, docs: &[String], items: Fragment) {
        if items.is_empty() {
            return;
        }
        self.push_lines(&Lines::docs(docs));
        self.extend(items);
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

/// `text` as a string literal.
pub fn quoted(text: &str) -> String {
    format!("{text:?}")
}

/// A doc comment of one line of Markdown.
pub fn doc(line: &str) -> Fragment {
    Fragment::line(if line.is_empty() { "///".to_owned() } else { format!("/// {line}") })
}

/// The function with this `signature` and `body`.
pub fn function(signature: impl ToFragment, body: impl ToFragment) -> Fragment {
    code!("$signature {\n$body }", signature, body)
}

/// The doc comment of a function that a definition describes in `docs`, or else `fallback`.
pub fn function_docs(docs: &Docs, fallback: &str) -> Fragment {
    let lines = rustdoc::description(&docs.description);
    if lines.is_empty() { doc(fallback) } else { lines.iter().map(|line| doc(line)).collect() }
}

/// `statements`, which have `ir` in scope, after what gives them `ctx` if they use it.
pub fn with_context(statements: Fragment) -> Fragment {
    let binding = statements.uses("ctx").then(|| code!("let ctx: &Context = ir;"));
    code!("$binding$statements", binding, statements)
}

/// `name`, or `_name` for a variable that is not used.
pub fn binding(name: &str, is_used: bool) -> Fragment {
    if is_used { word(name) } else { word(&format!("_{name}")) }
}

/// A public function that a definition writes in Rust. It returns `usual` unless it says otherwise.
pub fn written_function(
    function: &Function,
    receiver: Option<&'static str>,
    usual: Ty,
    fallback_docs: &str,
) -> Fragment {
    let function =
        Function { returns: function.returns.clone().or(Some(usual)), ..function.clone() };
    let (docs, body) = (function_docs(&function.docs, fallback_docs), &function.body);
    let lints = signature_lints(
        &function.name,
        receiver.is_some(),
        function.parameters.iter().map(|(name, _)| name),
    );
    let signature = function.signature(receiver).using(|name| function.uses(name));
    let deprecation = function.deprecation.as_ref().map(|why| code!("#[deprecated = $why]", why));
    code!(
        "$docs$deprecation$lints pub $code",
        docs,
        deprecation,
        lints,
        code = self::function(signature, body)
    )
}

/// Silences the lints that the author's choice of names or of parts would set off in a function.
pub fn signature_lints(
    name: &str,
    is_method: bool,
    parameters: impl IntoIterator<Item = impl AsRef<str>>,
) -> Lints {
    const CLIPPY_MOST_ARGUMENTS: usize = 7;
    const OPERATORS: &[&str] =
        &["add", "bitand", "bitor", "bitxor", "div", "mul", "rem", "shl", "shr", "sub"];
    let (mut count, mut has_placeholder) = (usize::from(is_method), false);
    for parameter in parameters {
        count += 1;
        has_placeholder |= matches!(parameter.as_ref(), "foo" | "baz" | "quux");
    }
    let is_conversion =
        name.starts_with("from_") || name.starts_with("to_") && name.ends_with("_mut");
    allow(&[
        ("too_many_arguments", count > CLIPPY_MOST_ARGUMENTS),
        ("disallowed_names", has_placeholder),
        ("should_implement_trait", is_method && OPERATORS.contains(&name)),
        ("wrong_self_convention", is_method && is_conversion),
    ])
}

/// Silences the lint that a type or variant with a name in capitals would set off.
pub fn type_name_lints<'a>(names: impl IntoIterator<Item = &'a str>) -> Lints {
    let is_acronym =
        |name: &str| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    allow(&[("upper_case_acronyms", names.into_iter().any(is_acronym))])
}

/// Those of clippy's `lints` that apply.
pub fn allow(lints: &[(&'static str, bool)]) -> Lints {
    Lints(lints.iter().filter(|(_, applies)| *applies).map(|&(lint, _)| lint).collect())
}

/// The lints of clippy's that an item allows. Its code is an attribute for each.
pub struct Lints(pub Vec<&'static str>);

impl ToFragment for Lints {
    fn to_fragment(&self) -> Fragment {
        self.0.iter().map(|lint| code!("#[allow(clippy::$lint)]", lint = word(lint))).collect()
    }
}
