//! Formats items, and holds the fragments that all kinds of items are made of.

use std::fmt::{self, Write};
use std::sync::{PoisonError, RwLock};

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use rustc_hash::FxHashMap;

use super::rustdoc;
use crate::expr::Code;
use crate::model::{Docs, Function};

/// Formatted Rust, with an empty line before each group of items.
#[derive(Default)]
pub struct Items {
    text: String,
}

impl Items {
    /// Adds the inherent `impl` of `owner`, whose `methods` are indented.
    pub fn push_impl(&mut self, owner: &str, methods: &Lines) {
        self.text
            .extend(["\nimpl ", owner, " {\n", &methods.0, "}\n"]);
    }

    /// Adds an item that is laid out already.
    pub fn push_lines(&mut self, lines: &Lines) {
        self.text.extend(["\n", &lines.0]);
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
        self.text.push('\n');
        for line in docs {
            self.text
                .extend([if line.is_empty() { "///" } else { "/// " }, line, "\n"]);
        }
        self.text.push_str(&format(items));
    }

    pub fn into_text(self) -> String {
        self.text
    }
}

/// Whole lines of code. The runtime's macros take their entries so: `prettyplease` would run the
/// tokens of a macro together.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Lines(String);

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, line: fmt::Arguments<'_>) {
        _ = writeln!(self.0, "{line}");
    }

    /// Adds a doc comment of one line of Markdown.
    pub fn doc(&mut self, line: &str) {
        self.0.extend(["/// ", line, "\n"]);
    }

    pub fn append(&mut self, lines: &Self) {
        self.0.push_str(&lines.0);
    }

    pub fn indented(&self) -> Self {
        Self(
            self.0
                .lines()
                .flat_map(|line| ["    ", line, "\n"])
                .collect(),
        )
    }

    /// These lines in braces after `head`; nothing if there are none.
    pub fn inside(&self, head: &str) -> Self {
        match self.is_empty() {
            true => Self::default(),
            false => Self([head, " {\n", &self.indented().0, "}\n"].concat()),
        }
    }
}

/// Formats parts of items, each distinct one once: most recur in many ops.
#[derive(Default)]
pub struct Formatter {
    known: RwLock<FxHashMap<String, String>>,
}

impl Formatter {
    /// A type, on one line.
    pub fn ty(&self, ty: TokenStream) -> String {
        self.remembered(ty, |ty| {
            let alias = unwrapped(&format(quote!(type T = #ty;)));
            alias["type T = ".len()..alias.len() - ";".len()].to_owned()
        })
    }

    /// The items of an `impl`, with the indentation and the line width that they have there.
    pub fn methods(&self, methods: impl IntoIterator<Item = TokenStream>) -> Lines {
        let texts = methods.into_iter().filter(|method| !method.is_empty());
        let texts = texts.map(|method| {
            self.remembered(method, |method| {
                let whole = format(quote!(impl T { #method }));
                whole["impl T {\n".len()..whole.len() - "}\n".len()].to_owned()
            })
        });
        Lines(texts.collect())
    }

    fn remembered(&self, tokens: TokenStream, format: fn(TokenStream) -> String) -> String {
        let key = tokens.to_string();
        let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
        if let Some(text) = known.get(&key) {
            return text.clone();
        }
        drop(known);
        let text = format(tokens);
        let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
        known.insert(key, text.clone());
        text
    }
}

/// Formatted code without literals, on one line.
pub fn unwrapped(code: &str) -> String {
    let words: Vec<&str> = code.split_whitespace().collect();
    let line = words.join(" ").replace("( ", "(").replace(", )", ")");
    line.replace("< ", "<").replace(", >", ">")
}

pub fn format(items: TokenStream) -> String {
    prettyplease::unparse(&syn::parse2(items).expect("the model holds only code that parses"))
}

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// The tokens of a path or a type that the model holds as text.
pub fn tokens(text: &str) -> TokenStream {
    text.parse()
        .expect("the model's paths and types are made of tokens")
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
    if lines.is_empty() {
        doc(fallback)
    } else {
        lines.iter().map(|line| doc(line)).collect()
    }
}

/// `statements`, which have `ir` in scope, after what gives them `ctx` if they use it.
pub fn with_context(statements: TokenStream) -> TokenStream {
    let binding = mentions(&statements, "ctx").then(|| quote!(let ctx: &Context = ir;));
    quote!(#binding #statements)
}

pub fn mentions(tokens: &TokenStream, name: &str) -> bool {
    tokens.clone().into_iter().any(|token| match token {
        proc_macro2::TokenTree::Ident(ident) => ident == name,
        proc_macro2::TokenTree::Group(group) => mentions(&group.stream(), name),
        _ => false,
    })
}

/// `name` as a parameter of a function with the body `body`.
pub fn parameter(name: &str, body: &TokenStream) -> Ident {
    if mentions(body, name) {
        ident(name)
    } else {
        ident(&format!("_{name}"))
    }
}

/// A public function that a definition writes in Rust. It returns `usual` unless it says otherwise.
pub fn written_function(
    function: &Function,
    receiver: Option<TokenStream>,
    usual: impl ToTokens,
    fallback_docs: &str,
) -> TokenStream {
    let function = Function {
        returns: function.returns.clone().or_else(|| Some(Code::new(usual))),
        ..function.clone()
    };
    let (docs, body) = (function_docs(&function.docs, fallback_docs), &function.body);
    let lints = signature_lints(
        &function.name,
        receiver.is_some(),
        function.parameters.iter().map(|(name, _)| name),
    );
    let signature = function.signature(receiver, |name| function.uses(name));
    quote!(#docs #lints pub #signature { #body })
}

/// Silences the lints that the author's choice of names or of parts would set off in a function.
pub fn signature_lints(
    name: &str,
    is_method: bool,
    parameters: impl IntoIterator<Item = impl AsRef<str>>,
) -> TokenStream {
    const OPERATORS: &[&str] = &[
        "add", "bitand", "bitor", "bitxor", "div", "mul", "rem", "shl", "shr", "sub",
    ];
    let (mut count, mut has_placeholder) = (usize::from(is_method), false);
    for parameter in parameters {
        count += 1;
        has_placeholder |= matches!(parameter.as_ref(), "foo" | "baz" | "quux");
    }
    let is_conversion =
        name.starts_with("from_") || name.starts_with("to_") && name.ends_with("_mut");
    allow(&[
        ("too_many_arguments", count > 7),
        ("disallowed_names", has_placeholder),
        (
            "should_implement_trait",
            is_method && OPERATORS.contains(&name),
        ),
        ("wrong_self_convention", is_method && is_conversion),
    ])
}

/// Silences the lint that a type or variant with a name in capitals would set off.
pub fn type_name_lints<'a>(names: impl IntoIterator<Item = &'a String>) -> TokenStream {
    let is_acronym =
        |name: &String| name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
    allow(&[("upper_case_acronyms", names.into_iter().any(is_acronym))])
}

/// An attribute that allows those of clippy's `lints` that apply.
pub fn allow(lints: &[(&str, bool)]) -> TokenStream {
    let applying = lints
        .iter()
        .filter(|(_, applies)| *applies)
        .map(|(lint, _)| ident(lint));
    applying
        .map(|lint| quote!(#[allow(clippy::#lint)]))
        .collect()
}
