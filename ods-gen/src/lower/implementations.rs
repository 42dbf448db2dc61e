//! Decides who writes the `impl` of each interface that an op, a type or an attribute lists.
//!
//! The generator does when `RustImpl`s and accessors give every required method, unless
//! `Declare...InterfaceMethods` asks for the user's. Otherwise the `impl` is a hook.

use std::cell::LazyCell;
use std::sync::Arc;

use indexmap::IndexMap;
use quote::{format_ident, quote};
use rustc_hash::FxBuildHasher;

use super::catalog::ItemId;
use super::fields::field_span;
use super::traits::{Trait, display, implemented};
use super::{Lowering, rust};
use crate::model::{
    Accessor, Function, Hook, HookKind, Implementation, InterfaceRef, Method, Unwritten,
};
use crate::rust::{Code, Ty};

impl<'r> Lowering<'r, '_> {
    /// The interfaces among the `traits` of the generated type `owner`.
    pub(super) fn implementations(
        &mut self,
        owner: &str,
        traits: &[Trait<'r>],
        accessors: &dyn Fn() -> Vec<Accessor>,
    ) -> Vec<Implementation> {
        let mut mentions: IndexMap<ItemId, Vec<Trait<'r>>, FxBuildHasher> = IndexMap::default();
        for &listed in traits {
            if let Some(id) = self.catalog.find(implemented(listed.record).unwrap_or(listed.record))
            {
                mentions.entry(id).or_default().push(listed);
            }
        }
        let accessors = LazyCell::new(accessors);
        let mut implementations: Vec<Implementation> = Vec::new();
        for (id, mentions) in mentions {
            let Some(interface) = self.interface_ref(id) else {
                if let Some(listed) = mentions.iter().find(|listed| listed.record.is_a("RustImpl"))
                {
                    self.report(
                        self.error(listed.span, "this interface has no Rust trait to implement"),
                    );
                }
                continue;
            };
            let items = self.impl_items(&interface, &mentions, &accessors);
            // The C++ of an imported definition may depart from the defaults of our interface.
            let trusts_defaults = !self.is_import()
                || self.catalog.items[id].original.is_none()
                || mentions.iter().any(|listed| listed.record.is_a("RustImpl"));
            let items = items.filter(|_| trusts_defaults);
            let has_bases = interface.bases.iter().all(|base| {
                implementations.iter().any(|known| Arc::ptr_eq(&known.interface, base))
            });
            if items.is_none() || !has_bases {
                self.require_impl(owner, &interface, &mentions);
            }
            // An imported definition compiles without the impl, which `Context::attach` adds later.
            if has_bases && (items.is_some() || !self.is_import()) {
                implementations.push(Implementation { interface, items });
            }
        }
        implementations
    }

    /// The items of the `impl`, if the generator can write it.
    fn impl_items(
        &mut self,
        interface: &InterfaceRef,
        mentions: &[Trait<'r>],
        accessors: &LazyCell<Vec<Accessor>, &dyn Fn() -> Vec<Accessor>>,
    ) -> Option<Code> {
        let method_names: Vec<&str> =
            interface.methods.iter().map(|method| method.function.name.as_str()).collect();
        let mut written: IndexMap<String, Code, FxBuildHasher> = IndexMap::default();
        let mut last_impl = None;
        for &listed in mentions {
            let all =
                || interface.bases.iter().flat_map(|base| &base.methods).chain(&interface.methods);
            if interface.is_complete {
                self.check_overridden(
                    listed,
                    |name| all().any(|method| method.is_called(name)),
                    &method_names,
                );
            }
            if !listed.record.is_a("RustImpl") {
                continue;
            }
            last_impl = Some(listed);
            for (name, item) in
                self.diagnostics.report(rust::field(listed.record, "body", rust::items))?
            {
                let name = name.unwrap_or_default();
                if !method_names.contains(&name.as_str()) {
                    let message = format!("`{}` has no method `{name}`", interface.path);
                    let error = self.error(field_span(listed.record, "body"), message);
                    self.report(error.did_you_mean(&name, &method_names));
                }
                written.insert(name, item);
            }
        }
        if last_impl.is_none() && mentions.iter().any(|listed| listed.is_declared()) {
            return None;
        }
        let mut items = Vec::new();
        for Method { function, is_required, .. } in &interface.methods {
            let item = written.swap_remove(&function.name).or_else(|| forward(function, accessors));
            if item.is_none() && *is_required {
                let message = format!("`{}` needs the method `{}`", interface.path, function.name);
                self.report(self.error(last_impl?.span, message).help("add it to the `RustImpl`"));
            }
            items.extend(item);
        }
        Some(Code::new(quote!(#(#items)*)))
    }

    /// Checks the names of the methods that a `Declare...InterfaceMethods` lists.
    pub(super) fn check_overridden(
        &mut self,
        listed: Trait<'r>,
        exists: impl Fn(&str) -> bool,
        names: &[&str],
    ) {
        for value in listed.overridden() {
            if let Some(name) = value.as_str().filter(|name| !exists(name)) {
                let message = format!(
                    "`{}` names the method `{name}`, which `{}` lacks",
                    display(listed),
                    listed.name()
                );
                self.refuse(self.error(value.span(), message).did_you_mean(name, names));
            }
        }
    }

    fn require_impl(&mut self, owner: &str, interface: &InterfaceRef, mentions: &[Trait<'r>]) {
        let listed = mentions.iter().find(|listed| !listed.is_implied).unwrap_or(&mentions[0]);
        let blank = Hook {
            span: listed.span,
            kind: HookKind::Interface { path: interface.path.clone(), owner: owner.to_owned() },
            name: String::new(),
            receiver: Some("self"),
            parameters: Vec::new(),
            returns: Ty::default(),
            purpose: String::new(),
            unwritten: Unwritten::Fails,
        };
        let overridden = || {
            mentions.iter().flat_map(|listed| listed.overridden()).filter_map(|name| name.as_str())
        };
        let needed = interface
            .methods
            .iter()
            .filter(|method| method.is_required || overridden().any(|name| method.is_called(name)));
        let mut hooks: Vec<Hook> =
            needed.map(|method| method_hook(&method.function, &blank)).collect();
        if hooks.is_empty() {
            hooks.push(blank);
        }
        self.module.hooks.extend(hooks);
    }
}

fn method_hook(function: &Function, blank: &Hook) -> Hook {
    Hook {
        name: function.name.clone(),
        parameters: function.parameters.clone(),
        returns: function.returns.clone().unwrap_or_default(),
        ..blank.clone()
    }
}

/// The method that calls the accessor with the name and the types of `function`, if there is one.
fn forward(function: &Function, accessors: &[Accessor]) -> Option<Code> {
    let plain = |ty: &Ty| ty.clone().without_lifetime();
    let types = function.parameters.iter().map(|(_, ty)| ty).chain(&function.returns);
    let accessor = accessors.iter().find(|accessor| accessor.name == function.name)?;
    accessor.types.iter().map(plain).eq(types.map(plain)).then(|| {
        let (signature, name) =
            (function.signature(Some("self")), format_ident!("{}", function.name));
        let arguments = function.parameters.iter().map(|(name, _)| format_ident!("{name}"));
        Code::new(quote!(#signature { self.#name(#(#arguments),*) }))
    })
}
