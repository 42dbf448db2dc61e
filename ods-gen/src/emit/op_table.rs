//! The static tables that describe ops and their constraints to the runtime.
//!
//! A field that would have its usual value is left out, and an op that is like an earlier one says
//! only how it differs.

use std::hash::Hash;
use std::sync::Arc;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::items::{Items, ident, number, parameter};
use super::routines::{Kind, Names};
use super::{hooks, interface};
use crate::expr::Code;
use crate::model::{
    Arity, AttrSlot, Check, Constraint, Effect, GroupSizes, Inference, Module, Op, PartGroup,
    Presence, ResultNames, SlotRole, StandardHook, StandardMethod, Subject, Supplier, Typed,
    ValueGroup,
};

/// The fields of a struct expression.
#[derive(Default)]
struct Fields(Vec<(&'static str, Code)>);

impl Fields {
    fn set(&mut self, name: &'static str, value: impl IntoIterator<Item = impl ToTokens>) {
        self.0
            .extend(value.into_iter().map(|value| (name, Code::new(value))));
    }

    fn some(&mut self, name: &'static str, value: Option<impl ToTokens>) {
        self.set(name, value.map(|value| quote!(Some(#value))));
    }

    fn list(&mut self, name: &'static str, elements: impl IntoIterator<Item = impl ToTokens>) {
        let mut elements = elements.into_iter().peekable();
        self.set(
            name,
            elements.peek().is_some().then(|| quote!(&[#(#elements),*])),
        );
    }
}

/// The `OpInfo` of an op.
pub struct Table {
    fields: Fields,
    /// How many of the first fields describe the op's parts.
    parts: usize,
}

impl Table {
    pub fn new(module: &Module, op: &Op, names: &Names) -> Self {
        let mut fields = Fields::default();
        parts(&mut fields, op);
        let parts = fields.0.len();
        traits(&mut fields, op);
        routines(&mut fields, op, names);
        let owner = ident(&op.rust_name);
        for (hook, supplier) in &op.behaviour.hooks {
            for method in hook.methods {
                let entry = match supplier {
                    Supplier::Impl => hooks::entry(module, &owner, method),
                    Supplier::Shared(path) => shared_entry(*hook, method, path),
                };
                fields.set(method.entry, [entry]);
            }
        }
        fields.list(
            "interfaces",
            interface::vtables(&owner, &op.behaviour.interfaces, &op.behaviour.vtables),
        );
        Self { fields, parts }
    }

    /// What is equal in tables of which one can be based on the other: the parts, and the names
    /// of the other fields.
    pub fn outline(&self) -> impl Hash + Eq {
        let (parts, others) = self.fields.0.split_at(self.parts);
        let names: Vec<_> = others.iter().map(|&(name, _)| name).collect();
        (parts, names)
    }

    /// Writes the `static` of `op`, given the earlier op with the same outline if there is one.
    pub fn emit(&self, out: &mut Items, op: &Op, base: Option<(&Op, &Self)>) {
        let base = base.filter(|_| self.parts > 0);
        let fields = self.fields.0.iter().enumerate();
        let own = fields
            .filter(|&(index, field)| base.is_none_or(|(_, base)| base.fields.0[index] != *field))
            .map(|(_, (name, value))| [ident(name)].map(|name| quote!(#name: #value,)));
        let (own, name, table) = (own.flatten(), &op.name, ident(&op.table));
        let rest = match base {
            Some((base, _)) => ident(&base.table).into_token_stream(),
            None => quote!(rt::OpInfo::EMPTY),
        };
        let hooks = op.behaviour.hooks.iter();
        let implemented = hooks.filter(|(_, supplier)| matches!(supplier, Supplier::Impl));
        let marks = hooks::marks(&ident(&op.rust_name), implemented.map(|(hook, _)| *hook));
        out.push(quote! {
            #marks
            static #table: rt::OpInfo = rt::OpInfo { name: #name, #(#own)* ..#rest };
        });
    }
}

fn parts(fields: &mut Fields, op: &Op) {
    fields.list("operands", op.operands.iter().map(value_group));
    fields.set("operand_sizes", group_sizes(op.operand_sizes));
    fields.list("results", op.results.iter().map(value_group));
    fields.set("result_sizes", group_sizes(op.result_sizes));
    fields.list("attributes", op.attributes.iter().map(attr_slot));
    fields.list(
        "regions",
        op.regions
            .iter()
            .map(|group| part_group(group, quote!(RegionGroup))),
    );
    fields.list(
        "successors",
        op.successors
            .iter()
            .map(|group| part_group(group, quote!(SuccessorGroup))),
    );
}

fn traits(fields: &mut Fields, op: &Op) {
    let behaviour = &op.behaviour;
    let flags = behaviour.flags.iter().map(|flag| ident(flag));
    let traits = match flags.len() {
        0 => None,
        1 => Some(quote!(#(rt::Traits::#flags)*)),
        _ => Some(quote!(rt::traits!(#(#flags),*))),
    };
    fields.set("traits", traits);
    fields.list("markers", &behaviour.markers);
    fields.list("parents", &behaviour.parents);
    fields.some("implicit_terminator", op.implicit_terminator.as_ref());
    fields.set("default_dialect", &behaviour.default_dialect);
    if !behaviour.has_hook(StandardHook::EFFECTS) {
        fields.set("effects", behaviour.effects.as_deref().map(effects));
    }
    if !behaviour.has_hook(StandardHook::RESULT_NAMES) {
        fields.some(
            "result_names",
            behaviour.result_names.as_ref().map(result_names),
        );
    }
}

fn routines(fields: &mut Fields, op: &Op, names: &Names) {
    let mut conditions = names.of(Kind::Check);
    for (field, checks) in [
        ("checks", &op.behaviour.checks),
        ("region_checks", &op.behaviour.region_checks),
    ] {
        let functions = checks.iter().map(|check| match check {
            Check::Condition(..) => conditions.next().into_token_stream(),
            Check::Function(path) => path.to_token_stream(),
        });
        fields.list(field, functions);
    }
    let strictness = match op.inference {
        Inference::Steps { binding: true, .. } => quote!(exact),
        _ => quote!(for_builders),
    };
    fields.some(
        "infer",
        names
            .of(Kind::Infer)
            .next()
            .map(|infer| quote!(rt::Inference::#strictness(#infer))),
    );
    fields.some("parse", names.of(Kind::Parse).next());
    fields.some("print", names.of(Kind::Print).next());
}

fn shared_entry(hook: StandardHook, method: &StandardMethod, path: impl ToTokens) -> TokenStream {
    let function = ident(method.name);
    match hook {
        StandardHook::SYNTAX => quote!(Some(#path::#function)),
        StandardHook::INFER => quote!(Some(rt::Inference::exact(#path))),
        StandardHook::EFFECTS => quote!(rt::Effects::Computed(#path)),
        _ => quote!(Some(#path)),
    }
}

fn reference(constraint: Option<&Arc<Constraint>>) -> TokenStream {
    let name: Option<Ident> = constraint.map(|constraint| ident(&constraint.rust_name));
    name.map_or_else(|| quote!(&rt::Constraint::ANY), |name| quote!(&#name))
}

fn value_group(group: &ValueGroup) -> TokenStream {
    let (name, constraint) = (&group.td_name, reference(group.constraint.check.as_ref()));
    match group.arity {
        Arity::Single => quote!(rt::ValueGroup::single(#name, #constraint)),
        Arity::Optional => quote!(rt::ValueGroup::optional(#name, #constraint)),
        Arity::Variadic => quote!(rt::ValueGroup::variadic(#name, #constraint)),
        Arity::Nested { sizes } => {
            let sizes = number(sizes);
            quote!(rt::ValueGroup::new(#name, rt::Arity::VariadicOfVariadic(#sizes), #constraint))
        }
    }
}

fn group_sizes(sizes: GroupSizes) -> Option<TokenStream> {
    let GroupSizes::Segments { slot } = sizes else {
        return None;
    };
    let slot = number(slot);
    Some(quote!(rt::GroupSizes::Listed(#slot)))
}

fn attr_slot(slot: &AttrSlot) -> TokenStream {
    let (name, constraint) = (&slot.td_name, reference(slot.kind.check.as_ref()));
    let with_default = |presence: TokenStream| {
        let default = slot
            .kind
            .value
            .default
            .as_ref()
            .expect("the slot has a default");
        let ctx = default.parameter("ctx");
        quote!(rt::AttrSlot::new(#name, rt::Presence::#presence(|#ctx| #default), #constraint))
    };
    match (slot.role, slot.presence) {
        (SlotRole::OperandSegments, _) => quote!(rt::AttrSlot::OPERAND_SIZES),
        (SlotRole::ResultSegments, _) => quote!(rt::AttrSlot::RESULT_SIZES),
        (_, Presence::Required) => quote!(rt::AttrSlot::required(#name, #constraint)),
        (_, Presence::Optional) => quote!(rt::AttrSlot::optional(#name, #constraint)),
        (_, Presence::Default) => with_default(quote!(Defaulted)),
        (_, Presence::OptionalDefault) => with_default(quote!(OptionalWithDefault)),
    }
}

fn part_group(group: &PartGroup, ty: TokenStream) -> TokenStream {
    let (name, constraint) = (&group.td_name, reference(group.check.as_ref()));
    let arity = if group.arity == Arity::Single {
        quote!(single)
    } else {
        quote!(variadic)
    };
    quote!(rt::#ty::#arity(#name, #constraint))
}

fn effects(effects: &[Effect]) -> TokenStream {
    if effects.is_empty() {
        return quote!(rt::Effects::NONE);
    }
    let declared = effects.iter().map(|effect| {
        let target = match effect.target {
            Some(Typed::Operand(index)) => [quote!(Operand), parenthesized(index)]
                .into_iter()
                .collect(),
            Some(Typed::Result(index)) => {
                [quote!(Result), parenthesized(index)].into_iter().collect()
            }
            _ => quote!(Op),
        };
        let kind = ident(effect.kind);
        let plain =
            quote!(rt::DeclaredEffect::new(rt::EffectKind::#kind, rt::EffectTarget::#target));
        match &effect.resource {
            Some(resource) => quote!(rt::DeclaredEffect { resource: #resource, ..#plain }),
            None => plain,
        }
    });
    quote!(rt::Effects::Declared(&[#(#declared),*]))
}

fn parenthesized(index: usize) -> TokenStream {
    let index = number(index);
    quote!((#index))
}

fn result_names(names: &ResultNames) -> TokenStream {
    match names {
        ResultNames::Declared => quote!(rt::support::name_results_as_declared),
        ResultNames::Fixed(name) => {
            quote!(|op, ir, name| rt::support::name_first_result(op, ir, name, #name))
        }
    }
}

pub fn constraint(out: &mut Items, constraint: &Constraint) {
    let (ty, subject, context) = match constraint.subject {
        Subject::Type => (quote!(TypeConstraint), "ty", "ctx"),
        Subject::Attr => (quote!(AttrConstraint), "attr", "ctx"),
        Subject::Region => (quote!(RegionConstraint), "region", "ir"),
        Subject::Successor => (quote!(SuccessorConstraint), "block", "ir"),
    };
    let (name, summary, condition) = (
        ident(&constraint.rust_name),
        &constraint.summary,
        &constraint.condition.code,
    );
    let condition = condition.to_token_stream();
    let [subject, context] = [subject, context].map(|name| parameter(name, &condition));
    out.push(quote! {
        static #name: rt::#ty = rt::Constraint { summary: #summary, check: |#subject, #context| #condition };
    });
}
