//! The end of an op's parser: the types that the text does not show, then operands and results.

use proc_macro2::TokenStream;
use quote::quote;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::op::OpSubject;
use crate::emit::items::number;
use crate::expr::TypeExpr;
use crate::model::syntax::Place;
use crate::model::{Arity, GroupSizes, TypeSource, TypeStep, Typed};
use crate::rust::Expr;

/// The types of one group of values.
#[derive(Clone)]
enum Types {
    /// A `Type` that each value has.
    Each { ty: TokenStream, can_fail: bool },
    /// A `&[Type]`.
    List(TokenStream),
}

impl Types {
    fn first(self) -> Self {
        match self {
            Self::List(list) => {
                Self::Each { ty: quote!(parser.first_type(#list)?), can_fail: true }
            }
            each => each,
        }
    }

    /// What `expression` makes of `source`.
    fn of(expression: &TypeExpr, source: TokenStream) -> Self {
        let code = expression.apply(Expr::written(source));
        if expression.list {
            Self::List(quote!(&#code))
        } else {
            Self::Each { ty: quote!(#code), can_fail: expression.is_fallible() }
        }
    }

    fn code(self) -> TokenStream {
        match self {
            Self::Each { ty: code, .. } | Self::List(code) => code,
        }
    }
}

fn place_of(typed: Typed) -> Place {
    match typed {
        Typed::Operand(group) => Place::OperandTypes(Some(group)),
        Typed::Result(group) => Place::ResultTypes(Some(group)),
        Typed::Attribute(slot) => Place::Attribute(slot),
    }
}

/// Whether the op is told the size of each group, to store or to compare.
fn needs_sizes(sizes: GroupSizes) -> bool {
    matches!(sizes, GroupSizes::Segments { .. } | GroupSizes::Equal)
}

/// The types that steps have given so far.
type Derived = FxHashMap<Typed, Types>;

impl OpSubject<'_> {
    pub fn add_values(&self) -> TokenStream {
        let mut code = self.join_nested();
        let steps = self.format.steps.iter().copied();
        let sources: FxHashSet<Typed> =
            steps.clone().filter_map(|step| self.op.source_of_step(step)).collect();
        let mut derived = Derived::default();
        for step in steps {
            let types = self.derive(step, &derived, &sources, &mut code);
            derived.insert(step.target, types);
        }
        code.extend([self.add_operands(&derived), self.add_results(&derived)]);
        code
    }

    /// Makes one list of each variadic of variadics.
    fn join_nested(&self) -> TokenStream {
        let mut code = TokenStream::new();
        for (group, operands) in self.op.operands.iter().enumerate() {
            let Arity::Nested { sizes } = operands.arity else {
                continue;
            };
            let (values, types) = (Place::Operands(Some(group)), Place::OperandTypes(Some(group)));
            if self.reads(values) {
                let (variable, sizes) = (self.variable(values), number(sizes));
                code.extend(
                    quote!(let #variable = parser.join_operands(state, #sizes, &#variable);),
                );
            }
            if self.reads(types) {
                let variable = self.variable(types);
                code.extend(quote!(let #variable = #variable.concat();));
            }
        }
        code
    }

    fn types(&self, typed: Typed, derived: &Derived) -> Types {
        if let Some(types) = derived.get(&typed) {
            return types.clone();
        }
        let place = place_of(typed);
        let (groups, index) = match typed {
            Typed::Operand(group) => (quote!(operands), number(group)),
            Typed::Result(group) => (quote!(results), number(group)),
            Typed::Attribute(slot) => {
                let slot = number(slot);
                return Types::Each {
                    ty: quote!(parser.property_type(state, #slot)?),
                    can_fail: true,
                };
            }
        };
        let (variable, all) = (self.variable(place), self.variable(place.all()));
        match self.op.arity(typed) {
            _ if !self.reads(place) => {
                Types::List(quote!(rt::ValueGroup::share(state.info().#groups, &#all, #index)))
            }
            Arity::Single => Types::Each { ty: quote!(#variable), can_fail: false },
            _ => Types::List(self.slice(place)),
        }
    }

    /// The types that `step` gives, after what it adds to `code`. Other steps read `sources`.
    fn derive(
        &self,
        step: TypeStep,
        derived: &Derived,
        sources: &FxHashSet<Typed>,
        code: &mut TokenStream,
    ) -> Types {
        let (op, variable) = (self.op, self.variable(place_of(step.target)));
        let types = match step.source {
            TypeSource::FirstOf(source) => self.types(source, derived).first(),
            TypeSource::SameAs(source) => self.types(source, derived),
            TypeSource::Buildable => {
                let buildable =
                    op.buildable(step.target).expect("the solver builds only buildable types");
                Types::of(buildable, quote!())
            }
            TypeSource::Transform(index) => {
                let (from, transform) = op.transform(index);
                match (op.arity(from), self.types(from, derived)) {
                    (Arity::Optional, Types::List(sources))
                        if op.arity(step.target) != Arity::Single && !transform.list =>
                    {
                        let ty = transform.apply(Expr::variable("source"));
                        code.extend(quote!(let #variable = if let &[source] = #sources { Some(#ty) } else { None };));
                        return Types::List(quote!(#variable.as_slice()));
                    }
                    (Arity::Single | Arity::Optional, source) => {
                        Types::of(transform, source.first().code())
                    }
                    (_, Types::List(sources)) => {
                        code.extend(quote!(let sources: &[Type] = #sources;));
                        Types::of(transform, quote!(sources))
                    }
                    (_, each) => Types::of(transform, each.code()),
                }
            }
        };
        let is_single = op.arity(step.target) == Arity::Single;
        match if is_single { types.first() } else { types } {
            each @ Types::Each { can_fail: false, .. } if !sources.contains(&step.target) => each,
            types => self.keep(step.target, types, code),
        }
    }

    /// Computes `types` once, and only if `target` has a value.
    fn keep(&self, target: Typed, types: Types, code: &mut TokenStream) -> Types {
        let variable = self.variable(place_of(target));
        let is_single = self.op.arity(target) == Arity::Single;
        let (value, kept) = match (types, target) {
            (Types::Each { ty, .. }, _) if is_single => {
                (ty, Types::Each { ty: quote!(#variable), can_fail: false })
            }
            (Types::Each { ty, .. }, Typed::Operand(group)) => {
                let (has_operands, operands) = (self.has_operands(group), self.operand_list(group));
                let repeated = quote!(if #has_operands { rt::Types::from_elem(#ty, #operands.len()) } else { rt::Types::new() });
                (repeated, Types::List(quote!(&#variable)))
            }
            (Types::Each { ty, .. }, _) => (quote!([#ty]), Types::List(quote!(&#variable))),
            (Types::List(list), _) => {
                (quote!(rt::Types::from_slice(#list)), Types::List(quote!(&#variable)))
            }
        };
        code.extend(quote!(let #variable = #value;));
        kept
    }

    fn add_operands(&self, derived: &Derived) -> TokenStream {
        let groups = 0..self.op.operands.len();
        let resolve_all = quote!(state.operands = parser.resolve_all(&operands, &operand_types)?;);
        match (self.reads(Place::Operands(None)), self.reads(Place::OperandTypes(None))) {
            (true, true) => resolve_all,
            (true, false) => {
                let types = groups.map(|group| self.append_operand_types(group, derived));
                let mutable = (!self.op.operands.is_empty()).then(|| quote!(mut));
                quote!(let #mutable operand_types = rt::Types::new(); #(#types)* #resolve_all)
            }
            (false, true) => {
                let groups = groups.map(|group| self.slice(Place::Operands(Some(group))));
                quote!(parser.resolve_groups(state, &[#(#groups),*], &operand_types)?;)
            }
            (false, false) => groups.map(|group| self.add_operand_group(group, derived)).collect(),
        }
    }

    fn append_operand_types(&self, group: usize, derived: &Derived) -> TokenStream {
        match self.types(Typed::Operand(group), derived) {
            Types::List(list) => quote!(operand_types.extend_from_slice(#list);),
            Types::Each { ty, .. } if self.op.operands[group].arity == Arity::Single => {
                quote!(operand_types.push(#ty);)
            }
            Types::Each { ty, .. } => {
                let operands = self.operand_list(group);
                quote!(operand_types.extend(std::iter::repeat_n(#ty, #operands.len()));)
            }
        }
    }

    fn add_operand_group(&self, group: usize, derived: &Derived) -> TokenStream {
        let place = Place::Operands(Some(group));
        let (variable, operands) = (self.variable(place), self.slice(place));
        let is_counted = needs_sizes(self.op.operand_sizes);
        let values = match (self.types(Typed::Operand(group), derived), self.op.arity_of(place)) {
            (Types::Each { ty, .. }, Arity::Single) if !is_counted => {
                return quote!(state.operands.push(parser.resolve(#variable, #ty)?););
            }
            (Types::Each { ty, .. }, Arity::Single) => quote!([parser.resolve(#variable, #ty)?]),
            (Types::Each { ty, .. }, _) => quote!(parser.resolve_all_as(#operands, #ty)?),
            (Types::List(types), _) => quote!(parser.resolve_all(#operands, #types)?),
        };
        if is_counted {
            quote!(state.add_operand_group(&#values);)
        } else {
            quote!(state.operands.extend(#values);)
        }
    }

    fn add_results(&self, derived: &Derived) -> TokenStream {
        if self.format.infers_results {
            return quote!(state.infer_result_types = true;);
        } else if self.reads(Place::ResultTypes(None)) {
            return quote!(state.result_types.extend(result_types););
        }
        let is_counted = needs_sizes(self.op.result_sizes);
        let groups = (0..self.op.results.len()).map(|group| {
            match self.types(Typed::Result(group), derived) {
                Types::Each { ty, .. } if is_counted => quote!(state.add_result_group(&[#ty]);),
                Types::Each { ty, .. } => quote!(state.result_types.push(#ty);),
                Types::List(types) if is_counted => quote!(state.add_result_group(#types);),
                Types::List(types) => quote!(state.result_types.extend_from_slice(#types);),
            }
        });
        groups.collect()
    }
}
