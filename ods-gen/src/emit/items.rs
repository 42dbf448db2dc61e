//! Formats items, and holds the fragments that all kinds of items are made of.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use super::layout::{Lines, format};
use super::rustdoc;
use crate::model::{Docs, Function};
use crate::rust::Ty;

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
    pub fn push_methods(&mut self, owner: &Ident, methods: TokenStream) {
        if !methods.is_empty() {
            self.push(quote!(impl #owner { #methods }));
        }
    }

    /// Adds an item that is laid out already.
    pub fn push_lines(&mut self, lines: &Lines) {
        self.text.extend(["\n", lines.as_str()]);
    }

    /// Adds `items` to the last group.
    pub fn extend(&mut self, items: TokenStream) {
        if !items.is_empty() {
            self.text.push_str(&format(items));
        }
    }

    /// Adds the struct `name` around the runtime's `handle`, and the macro that `completes` it.
    pub fn push_handle(&mut self, docs: &[String], [name, handle, completes, table]: [&str; 4]) {
        let mut lines = Lines::docs(docs);
        lines.push(format_args!("#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]"));
        lines.allow(&type_name_lints([name]));
        lines.push(format_args!("pub struct {name}({handle});"));
        lines.push(format_args!("rt::{completes}!({name}, {table});"));
        self.push_lines(&lines);
    }

    /// Adds a group of items.
    pub fn push(&mut self, items: TokenStream) {
        self.push_documented(&[], items);
    }

    /// Adds a group of items, the first of which has the doc comment `docs`.
    pub fn push_documented(&mut self, docs: &[String], items: TokenStream) {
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

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// The tokens of a path or a type that the model holds as text.
pub fn tokens(text: &str) -> TokenStream {
    text.parse().expect("the model's paths and types are made of tokens")
}

/// `text` as a string literal.
pub fn quoted(text: &str) -> String {
    Literal::string(text).to_string()
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// A doc comment of one line of Markdown.
pub fn doc(line: &str) -> TokenStream {
    let line = format!(" {line}");
    quote!(#[doc = #line])
}

/// The doc comment of a function that a definition describes in `docs`, or else `fallback`.
pub fn function_docs(docs: &Docs, fallback: &str) -> TokenStream {
    let lines = rustdoc::description(&docs.description);
    if lines.is_empty() { doc(fallback) } else { lines.iter().map(|line| doc(line)).collect() }
}

/// `statements`, which have `ir` in scope, after what gives them `ctx` if they use it.
pub fn with_context(statements: TokenStream) -> TokenStream {
    let binding = mentions(&statements, "ctx").then(|| quote!(let ctx: &Context = ir;));
    quote!(#binding #statements)
}

/// Whether the code that is being emitted uses `name`, other than as a method or a field.
pub fn mentions(code: &TokenStream, name: &str) -> bool {
    let mut is_member = false;
    code.clone().into_iter().any(|token| {
        let is_dot = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '.');
        let follows_dot = std::mem::replace(&mut is_member, is_dot);
        match token {
            TokenTree::Ident(ident) => !follows_dot && ident == name,
            TokenTree::Group(group) => mentions(&group.stream(), name),
            _ => false,
        }
    })
}

/// `name`, or `_name` for a variable that is not used.
pub fn binding(name: &str, is_used: bool) -> Ident {
    if is_used { ident(name) } else { ident(&format!("_{name}")) }
}

/// A public function that a definition writes in Rust. It returns `usual` unless it says otherwise.
pub fn written_function(
    function: &Function,
    receiver: Option<&'static str>,
    usual: Ty,
    fallback_docs: &str,
) -> TokenStream {
    let function =
        Function { returns: function.returns.clone().or(Some(usual)), ..function.clone() };
    let (docs, body) = (function_docs(&function.docs, fallback_docs), &function.body);
    let lints = signature_lints(
        &function.name,
        receiver.is_some(),
        function.parameters.iter().map(|(name, _)| name),
    );
    let signature = function.signature(receiver).using(|name| function.uses(name));
    let deprecation = function.deprecation.iter();
    quote!(#docs #(#[deprecated = #deprecation])* #lints pub #signature { #body })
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

/// The lints of clippy's that an item allows. Its tokens are an attribute for each.
pub struct Lints(pub Vec<&'static str>);

impl ToTokens for Lints {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(
            self.0.iter().map(|lint| ident(lint)).map(|lint| quote!(#[allow(clippy::#lint)])),
        );
    }
}
