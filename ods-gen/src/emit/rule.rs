//! Rewrite rules: a function and a constant for each, and the sets that list them.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::items::{Items, ident};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Module, Rule, Step};

/// The lists of rules, and the names that their functions use.
pub fn sets(out: &mut Items, module: &Module) {
    if module.rule_sets.is_empty() {
        return;
    }
    out.push(quote!(
        #[allow(unused_imports)]
        use rt::support::rules::*;
    ));
    for set in &module.rule_sets {
        let docs = format!("The rules of {}.", rustdoc::code(&set.file));
        out.push_lines(&list(&docs, &set.constant, set.rules.iter()));
    }
    out.push_lines(&list("All the rules that are defined here.", "RULES", module.rules()));
}

fn list<'m>(docs: &str, name: &str, rules: impl Iterator<Item = &'m Rule>) -> Lines {
    let constants: Vec<_> = rules.map(|rule| &rule.constant).collect();
    let mut lines = Lines::docs(&[docs.to_owned()]);
    let open = format!("pub const {name}: &[rt::rewrite::Rule] = &[");
    lines.append(&Lines::filled(0, &open, &constants, "];"));
    lines
}

/// What the rule says, as a block of Markdown.
pub fn listing(rule: &Rule) -> Vec<String> {
    rustdoc::description(&format!("```tablegen\n{}```", rule.text))
}

pub fn emit(out: &mut Items, rule: &Rule) {
    let (function, root, name) = (ident(&rule.function), &rule.root, &rule.name);
    let mut docs = vec![format!("The rule {}.", rustdoc::code(name)), String::new()];
    docs.extend(listing(rule));
    let outcome = &rule.outcome;
    let body = statements(&rule.steps, quote!(#outcome));
    out.push_documented(
        &docs,
        quote!(pub fn #function(op: #root, ir: &mut rt::Builder<'_>) -> rt::rewrite::Rewrite { #body }),
    );
    let mut lines = Lines::default();
    if rule.is_named {
        lines.doc(&format!("[`{function}`], for a set of patterns."));
    }
    let (visibility, constant) = (if rule.is_named { "pub " } else { "" }, &rule.constant);
    let arguments = [
        Literal::string(name).to_string(),
        rule.benefit.to_string(),
        root.to_string(),
        function.to_string(),
    ];
    let open = format!("{visibility}const {constant}: rt::rewrite::Rule = rt::rule!(");
    lines.append(&Lines::filled(0, &open, &arguments, ");"));
    out.push_lines(&lines);
}

fn statements(steps: &[Step], outcome: TokenStream) -> TokenStream {
    let mut code = TokenStream::new();
    for (at, step) in steps.iter().enumerate() {
        let names = |names: &[String]| names.iter().map(|name| ident(name)).collect::<Vec<_>>();
        code.extend(match step {
            Step::Do(effect) => quote!(#effect;),
            Step::Let(name, value) => {
                let name = ident(name);
                quote!(let #name = #value;)
            }
            Step::Tuple(parts, value) => {
                let parts = names(parts);
                quote!(let (#(#parts),*) = #value;)
            }
            Step::Elements(elements, list) => {
                let elements = names(elements);
                quote!(let [#(#elements),*] = elements(&#list)?;)
            }
            Step::Either(pair, [first, second]) => {
                let (pair, rest) = (names(pair), statements(&steps[at + 1..], outcome));
                return quote!(#code either(ir, #first, #second, |ir, #(#pair),*| { #rest }));
            }
        });
    }
    quote!(#code #outcome)
}
