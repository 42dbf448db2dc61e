//! Passes: a struct of options for each, its entry for drivers, and the list of them all.

use proc_macro2::TokenStream;
use quote::quote;

use super::items::{self, Items, doc, ident, tokens};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Anchor, Module, OptionForm, Pass, PassOption};
use crate::rust::Ty;

pub fn emit(out: &mut Items, module: &Module, pass: &Pass) {
    let title = format!("The pass {}", rustdoc::code(&format!("--{}", pass.name)));
    out.push_documented(&rustdoc::lines(&title, &pass.docs), structure(pass));
    out.push(defaults(pass));
    out.push(info(module, pass));
    out.push(declaration(pass));
}

/// The constant that a driver takes.
pub fn list(out: &mut Items, module: &Module) {
    if module.passes.is_empty() {
        return;
    }
    let infos: Vec<_> =
        module.passes.iter().map(|pass| format!("{}::INFO", pass.rust_name)).collect();
    let mut lines = Lines::docs(&["The passes that are declared here.".to_owned()]);
    lines.append(&Lines::filled(0, "pub const PASSES: &[rt::pass::PassInfo] = &[", &infos, "];"));
    out.push_lines(&lines);
}

fn derives_default(pass: &Pass) -> bool {
    pass.statistics.is_empty() && pass.options.iter().all(|option| option.default.is_none())
}

/// The Rust type of the option's field.
pub fn field_type(option: &PassOption) -> Ty {
    let ty = option.ty.clone();
    match option.form {
        OptionForm::Switch | OptionForm::Single => ty,
        OptionForm::Optional => ty.option(),
        OptionForm::List => ty.vec(),
    }
}

fn structure(pass: &Pass) -> TokenStream {
    let field = |label: &str, description: &str, name: &str, ty: Ty| {
        let (docs, name) =
            (doc(&rustdoc::sentence(&rustdoc::code(label), description)), ident(name));
        quote!(#docs pub #name: #ty,)
    };
    let options = (pass.options.iter()).map(|option| {
        field(&option.name, &option.description, &option.rust_name, field_type(option))
    });
    let statistics = pass.statistics.iter().map(|counter| {
        field(&counter.name, &counter.description, &counter.rust_name, "rt::pass::Statistic".into())
    });
    let fields: TokenStream = options.chain(statistics).collect();
    let body = if fields.is_empty() { quote!(;) } else { quote!({ #fields }) };
    let default = derives_default(pass).then(|| quote!(, Default));
    let (name, lints) = (ident(&pass.rust_name), items::type_name_lints([pass.rust_name.as_str()]));
    quote!(#[derive(Clone, Debug #default)] #lints pub struct #name #body)
}

fn defaults(pass: &Pass) -> TokenStream {
    if derives_default(pass) {
        return TokenStream::new();
    }
    let options = pass.options.iter().map(|option| {
        let name = ident(&option.rust_name);
        match (&option.default, option.form) {
            (Some((value, _)), OptionForm::Optional) => quote!(#name: Some(#value)),
            (Some((value, _)), OptionForm::List) => quote!(#name: Vec::from([#value])),
            (Some((value, _)), _) => quote!(#name: #value),
            (None, OptionForm::Switch) => quote!(#name: false),
            (None, _) => quote!(#name: Default::default()),
        }
    });
    let statistics = pass.statistics.iter().map(|counter| {
        let (field, name) = (ident(&counter.rust_name), &counter.name);
        let description = one_line(&counter.description);
        quote!(#field: rt::pass::Statistic::new(#name, #description))
    });
    let (name, fields) = (ident(&pass.rust_name), options.chain(statistics));
    quote!(impl Default for #name { fn default() -> Self { Self { #(#fields),* } } })
}

fn info(module: &Module, pass: &Pass) -> TokenStream {
    let (name, flag, summary) = (ident(&pass.rust_name), &pass.name, one_line(&pass.docs.summary));
    let create = match module.hooks_are_optional {
        true => quote!(rt::hooks::IfWritten::<Self>::CREATE_PASS),
        false => quote!(rt::pass::create::<Self>),
    };
    let anchor = match &pass.anchor {
        Anchor::Op { name, .. } => Some(quote!(.on(#name))),
        Anchor::Any | Anchor::Interface { .. } => None,
    };
    let options = pass.options.iter().map(|option| {
        let (name, help) = (&option.name, help(option));
        quote!((#name, #help))
    });
    let options = (!pass.options.is_empty()).then(|| quote!(.with_options(&[#(#options),*])));
    quote! {
        impl #name {
            /// What drivers and pipelines know of the pass.
            pub const INFO: rt::pass::PassInfo =
                rt::pass::PassInfo::new(#flag, #summary, #create).in_parallel() #anchor #options;
        }
    }
}

/// The option's line in `--help`.
fn help(option: &PassOption) -> String {
    let cases = (!option.cases.is_empty()).then(|| format!("[{}]", option.cases.join(", ")));
    let default = option.default.as_ref().map(|(_, written)| format!("(default: {written})"));
    let parts = [Some(option.description.clone()), cases, default];
    one_line(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn declaration(pass: &Pass) -> TokenStream {
    let (name, root) = (ident(&pass.rust_name), tokens(pass.anchor.root_type()));
    let reads = pass.options.iter().map(|option| {
        let (field, flag) = (ident(&option.rust_name), &option.name);
        let read = ident(match option.form {
            OptionForm::Switch => "read_flag",
            OptionForm::Single => "read",
            OptionForm::Optional => "read_optional",
            OptionForm::List => "read_list",
        });
        quote!(options.#read(#flag, &mut self.#field)?;)
    });
    let read_options = (!pass.options.is_empty()).then(|| {
        quote! {
            fn read_options(&mut self, options: &rt::pass::Options<'_>) -> Result {
                #(#reads)*
                Ok(())
            }
        }
    });
    let counters = pass.statistics.iter().map(|counter| ident(&counter.rust_name));
    let statistics = (!pass.statistics.is_empty()).then(|| {
        quote! {
            fn statistics(&self) -> Vec<&rt::pass::Statistic> {
                Vec::from([#(&self.#counters),*])
            }
        }
    });
    quote! {
        impl rt::pass::DeclaredPass for #name {
            type Root = #root;
            #read_options
            #statistics
        }
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
