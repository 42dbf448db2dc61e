//! An interface's trait, its table of methods and its handle, and the `impl`s of interfaces.
//!
//! The trait's `Model` parameter lets a crate that owns neither the trait nor the implementor
//! write an `impl`, with a type of its own as the model.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::items::{self, Items, ident, number, tokens};
use super::{hooks, rustdoc};
use crate::model::{Function, Implementation, Interface, InterfaceKind, InterfaceRef, Method};
use crate::rust::{Code, Expr};

/// The runtime's handle that an interface is about, the trait of its generated kinds, and the
/// macro that completes the interface's handle.
fn words(kind: InterfaceKind) -> [TokenStream; 3] {
    match kind {
        InterfaceKind::Op => ["Op", "TypedOp", "op_interface"],
        InterfaceKind::Type => ["Type", "DialectType", "type_interface"],
        InterfaceKind::Attr => ["Attr", "DialectAttr", "attr_interface"],
        InterfaceKind::Dialect => ["&'static rt::DialectInfo", "TypedDialect", "dialect_interface"],
    }
    .map(tokens)
}

pub fn emit(out: &mut Items, interface: &Interface) {
    let head = &interface.head;
    let noun = match head.kind {
        InterfaceKind::Op => "op",
        InterfaceKind::Type => "type",
        InterfaceKind::Attr => "attribute",
        InterfaceKind::Dialect => "dialect",
    };
    let mut docs = rustdoc::description(&interface.docs.description);
    docs.extend((!docs.is_empty()).then(String::new));
    docs.push(format!(
        "An interface of {noun}s; [`{}`] is any {noun} that implements it.",
        head.handle
    ));
    out.push_documented(&docs, definition(head));
    let ([subject, _, complete], handle, vtable) =
        (words(head.kind), ident(&head.handle), ident(&head.vtable));
    let condition = interface.class_of.as_ref().map(|_| quote!(, classof));
    out.push_documented(
        &[format!("Any {noun} that implements [`{}`].", head.path)],
        quote! {
            #[derive(Clone, Copy)]
            pub struct #handle(#subject, &'static #vtable);
            rt::#complete!(#handle, #vtable #condition);
        },
    );
    out.push(handle_methods(interface));
    out.push(upcasts(head));
    out.push(table(head));
}

fn definition(head: &InterfaceRef) -> TokenStream {
    let ([_, implementor, _], name) = (words(head.kind), ident(&head.path));
    let bases = head.bases.iter().map(|base| tokens(&base.path));
    let methods = head.methods.iter().map(|Method { function, is_required, .. }| {
        let (attributes, body) = (attributes(function), &function.body);
        let signature =
            function.signature(Some("self")).using(|name| *is_required || function.uses(name));
        if *is_required {
            quote!(#attributes #signature;)
        } else {
            quote!(#attributes #signature { #body })
        }
    });
    let required = head.methods.iter().filter(|method| method.is_required);
    let signatures = required.map(|method| method.function.signature(Some("self")));
    let hint =
        hooks::on_unimplemented(&format!("its implementation of `{name}`"), &head.path, signatures);
    quote! {
        #hint
        pub trait #name<Model = ()>: rt::#implementor #(+ #bases<Model>)* { #(#methods)* }
    }
}

fn attributes(function: &Function) -> TokenStream {
    let docs = items::function_docs(&function.docs, &format!("The method `{}`.", function.name));
    let lints = items::signature_lints(
        &function.name,
        true,
        function.parameters.iter().map(|(name, _)| name),
    );
    quote!(#docs #lints)
}

fn arguments(function: &Function) -> Vec<Ident> {
    function.parameters.iter().map(|(name, _)| ident(name)).collect()
}

fn table(head: &InterfaceRef) -> TokenStream {
    let ([subject, ..], name) = (words(head.kind), ident(&head.vtable));
    let bases = head.bases.iter().map(|base| tokens(&base.vtable));
    let bases = (bases.len() > 0).then(|| quote!(bases: (#(&'static #bases,)*),));
    let fields = head.methods.iter().map(|Method { function, .. }| {
        let (name, lifetime) =
            (ident(&function.name), function.has_lifetime().then(|| quote!(for<'a>)));
        let (types, returns) =
            (function.parameters.iter().map(|(_, ty)| ty), function.returns.iter());
        quote!(#name: #lifetime fn(#subject #(, #types)*) #(-> #returns)*)
    });
    let lints = items::allow(&[("type_complexity", !head.methods.is_empty())]);
    quote!(#[doc(hidden)] #lints pub struct #name { #bases #(#fields),* })
}

fn handle_methods(interface: &Interface) -> TokenStream {
    let head = &interface.head;
    let (name, handle, table) = (ident(&head.path), ident(&head.handle), table_value(head));
    let vtable = ident(&head.vtable);
    let own = head.methods.iter().map(|Method { function, .. }| {
        let (field, arguments) = (ident(&function.name), arguments(function));
        handle_method(function, quote!((self.1.#field)(self.0 #(, #arguments)*)))
    });
    let inherited = head.bases.iter().flat_map(|base| {
        base.methods.iter().map(|Method { function, .. }| {
            let (base, method, arguments) =
                (tokens(&base.handle), ident(&function.name), arguments(function));
            handle_method(function, quote!(#base::from(self).#method(#(#arguments),*)))
        })
    });
    let check = interface.verify.as_ref().map(check);
    let class_of = interface.class_of.as_ref().map(|condition| class_of(head.kind, condition));
    quote! {
        impl #handle {
            /// The implementation for `T` under the model `M`, to give to `Context::attach`.
            pub fn model<T: #name<M>, M>() -> rt::Model {
                rt::Model::new(T::INFO, Self::vtable::<T, M>())
            }
            #[doc(hidden)]
            pub const fn vtable<T: #name<M>, M>() -> &'static #vtable {
                &const { #table }
            }
            #check
            #class_of
            #(#own)*
            #(#inherited)*
        }
    }
}

fn handle_method(function: &Function, call: TokenStream) -> TokenStream {
    let (attributes, signature) = (attributes(function), function.signature(Some("self")));
    quote!(#attributes #[inline] pub #signature { #call })
}

/// The table of `T`'s methods under the model `M`.
fn table_value(head: &InterfaceRef) -> TokenStream {
    let vtable = ident(&head.vtable);
    let bases = head.bases.iter().map(|base| tokens(&base.handle));
    let bases = (bases.len() > 0).then(|| quote!(bases: (#(#bases::vtable::<T, M>(),)*),));
    let fields = head.methods.iter().map(|Method { function, .. }| {
        let (method, arguments) = (ident(&function.name), arguments(function));
        quote!(#method: |receiver #(, #arguments)*| T::#method(T::wrap(receiver) #(, #arguments)*))
    });
    quote!(#vtable { #bases #(#fields),* })
}

fn check(body: &Code) -> TokenStream {
    let ir = items::binding("ir", body.uses("ir"));
    quote! {
        /// Checks the interface's rules, if `op` implements it.
        pub fn check(op: Op, ir: &Ir) -> Result {
            op.cast::<Self>(ir).map_or(Ok(()), |op| op.check_rules(ir))
        }
        fn check_rules(self, #ir: &Ir) -> Result { #body }
    }
}

fn class_of(kind: InterfaceKind, condition: &Expr) -> TokenStream {
    let (context, ty) = kind.context();
    let (context, ty) = (items::binding(context, condition.uses(context)), tokens(ty));
    let subject = ["op", "ty", "attr"].into_iter().filter(|name| condition.uses(name)).map(ident);
    quote!(fn classof(self, #context: #ty) -> bool { #(let #subject = self.0;)* #condition })
}

fn upcasts(head: &InterfaceRef) -> TokenStream {
    let handle = ident(&head.handle);
    let upcasts = head.bases.iter().enumerate().map(|(index, base)| {
        let (base, index) = (tokens(&base.handle), number(index));
        quote! {
            impl From<#handle> for #base {
                fn from(derived: #handle) -> Self { Self::wrap(derived.0, derived.1.bases.#index) }
            }
        }
    });
    upcasts.collect()
}

/// The `impl`s that the generator writes for `owner`.
pub fn implementations(out: &mut Items, owner: &Ident, implementations: &[Implementation]) {
    let written = implementations.iter().filter_map(|implementation| {
        let (name, items) =
            (tokens(&implementation.interface.path), implementation.items.as_ref()?);
        Some(quote!(impl #name for #owner { #items }))
    });
    out.push(written.collect());
}

/// The entries of the list of interfaces in the table of `owner`.
pub fn vtables(
    owner: &str,
    implementations: &[Implementation],
    constants: &[Expr],
) -> impl Iterator<Item = String> {
    let handles = implementations.iter().map(|own| &own.interface.handle);
    let tables = handles.map(move |handle| format!("{handle}::vtable::<{owner}, ()>()"));
    let constants = constants.iter().map(|constant| constant.borrowed().to_string());
    tables.chain(constants)
}
