//! The parser and the printer of an op.
//!
//! A parser puts attributes into the op's state as it reads them. All else waits in one variable
//! for each place until the end, since the types of operands may come later in the text.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Emitter, Loaded, Sides, Subject, with_variables};
use crate::emit::items::number;
use crate::model::syntax::{Condition, Dictionary, Element, OpFormat, Place, Places, places};
use crate::model::{Arity, Op, PartGroup, Presence, Typed};

pub(super) struct OpSubject<'a> {
    pub op: &'a Op,
    pub format: &'a OpFormat,
    /// The places that the format reads.
    read: Places,
    /// Those of them that are read in a branch or a loop.
    nested: Places,
}

/// The bodies of `fn(parser, state) -> Result` and of `fn(op, printer)`.
pub fn op(op: &Op, format: &OpFormat, hooks_are_optional: bool) -> (TokenStream, TokenStream) {
    let elements = &format.layout.elements;
    let mut subject = OpSubject { op, format, read: places(elements), nested: Places::default() };
    let declarations = subject.declare_nested();
    let Sides { parse, print } =
        Emitter { layout: &format.layout, subject: &subject }.sequence(elements, false);
    let values = subject.add_values();
    let regions = subject.add_parts(&op.regions, Place::Regions, quote!(state.regions));
    let successors = subject.add_parts(&op.successors, Place::Successors, quote!(state.successors));
    let gaps = format.gaps.iter().map(|conditions| subject.all(conditions));
    let parse = quote!(#declarations #parse #values #regions #successors Ok(()));
    let start = hooks_are_optional.then(|| super::unwritten::unless_types_follow(op, format));
    let print = quote!(#start #(if #gaps { return printer.use_generic_form(); })* #print);
    (
        with_variables(&[("ctx", quote!(parser.context()))], parse),
        with_variables(&[("ir", quote!(printer.ir())), ("ctx", quote!(printer.context()))], print),
    )
}

impl OpSubject<'_> {
    pub fn reads(&self, place: Place) -> bool {
        self.read.contains(&place)
    }

    /// Whether `place` is a variadic of variadics.
    pub fn is_nested(&self, place: Place) -> bool {
        matches!(self.op.arity_of(place), Arity::Nested { .. })
    }

    /// Declares the variables that stay empty unless some branch is taken.
    fn declare_nested(&mut self) -> TokenStream {
        let mut declarations = TokenStream::new();
        let is_branching =
            |element: &&Element| matches!(element, Element::Group(_) | Element::Clauses(..));
        for element in self.format.layout.elements.iter().filter(is_branching) {
            element.each_place(&mut |place, reader| {
                let empty = match self.op.arity_of(place) {
                    _ if matches!(place, Place::Attribute(_)) => return,
                    Arity::Single | Arity::Optional => quote!(None),
                    Arity::Variadic if !matches!(reader, Element::Custom(_)) => {
                        quote!(rt::SmallVec::new())
                    }
                    Arity::Variadic | Arity::Nested { .. } => quote!(Vec::new()),
                };
                let variable = self.variable(place);
                declarations.extend(quote!(let mut #variable = #empty;));
                self.nested.insert(place);
            });
        }
        declarations
    }

    /// What has been read for `place`, as something that derefs to a slice.
    pub fn list(&self, place: Place) -> TokenStream {
        let variable = self.variable(place);
        match self.op.arity_of(place) {
            Arity::Single => quote!([#variable]),
            Arity::Optional => quote!(#variable.as_slice()),
            Arity::Variadic | Arity::Nested { .. } => quote!(#variable),
        }
    }

    /// What has been read for `place`, as a slice.
    pub fn slice(&self, place: Place) -> TokenStream {
        let list = self.list(place);
        if self.op.arity_of(place) == Arity::Optional { list } else { quote!(&#list) }
    }

    /// The operands that have been read for `group`, as something that derefs to a slice.
    pub fn operand_list(&self, group: usize) -> TokenStream {
        if !self.reads(Place::Operands(None)) {
            return self.list(Place::Operands(Some(group)));
        }
        let group = number(group);
        quote!(rt::ValueGroup::share(state.info().operands, &operands, #group))
    }

    /// Whether any operand has been read for `group`.
    pub fn has_operands(&self, group: usize) -> TokenStream {
        let place = Place::Operands(Some(group));
        let (variable, list) = (self.variable(place), self.operand_list(group));
        if self.reads(place) && self.op.arity_of(place) == Arity::Optional {
            quote!(#variable.is_some())
        } else {
            quote!(!#list.is_empty())
        }
    }

    fn add_parts(
        &self,
        groups: &[PartGroup],
        place: fn(Option<usize>) -> Place,
        list: TokenStream,
    ) -> TokenStream {
        let places =
            (0..groups.len()).map(Some).chain([None]).map(place).filter(|&place| self.reads(place));
        let additions = places.map(|place| {
            let variable = self.variable(place);
            match self.op.arity_of(place) {
                Arity::Single if self.nested.contains(&place) => {
                    let empty = quote!(parser.ir_mut().create_region());
                    quote!(#list.push(#variable.unwrap_or_else(|| #empty));)
                }
                Arity::Single => quote!(#list.push(#variable);),
                _ => quote!(#list.extend(#variable);),
            }
        });
        additions.collect()
    }

    pub fn functional_type(&self, inputs: Place, outputs: Place, is_nested: bool) -> Sides {
        let names = [(inputs, quote!(inputs)), (outputs, quote!(outputs))];
        let stores = names.into_iter().map(|(place, types)| {
            let types = match self.op.arity_of(place) {
                Arity::Single => quote!(parser.exactly_one(&#types)?),
                Arity::Optional => quote!(parser.at_most_one(&#types)?),
                Arity::Variadic => types,
                Arity::Nested { .. } => quote!(vec![#types.into_vec()]),
            };
            self.store(place, types, is_nested)
        });
        let parse = quote!(let (inputs, outputs) = parser.functional_type()?; #(#stores)*);
        let print = if (inputs, outputs) == (Place::OperandTypes(None), Place::ResultTypes(None)) {
            quote!(printer.op_type(op);)
        } else {
            let (inputs, outputs) = (self.values(inputs), self.values(outputs));
            quote!(printer.functional_type(#inputs.iter().map(|value| value.ty(ir)), #outputs.iter().map(|value| value.ty(ir)));)
        };
        Sides { parse, print }
    }

    /// The names that `dictionary` leaves out.
    pub fn elided(&self, dictionary: Dictionary) -> TokenStream {
        let slots = &self.op.attributes;
        if self.format.has_prop_dict && dictionary != Dictionary::Properties {
            let names = slots.iter().map(|slot| &slot.td_name);
            return quote!(&[#(#names),*]);
        }
        let names = self.format.elisions.iter().map(|elision| {
            let (name, when) = (&slots[elision.slot].td_name, self.all(&elision.when));
            if when.is_empty() { quote!(#name) } else { quote!(if #when { #name } else { "" }) }
        });
        quote!(&[#(#names),*])
    }

    fn all(&self, conditions: &[Condition]) -> TokenStream {
        let tests = conditions.iter().map(|condition| {
            let test = self.condition(condition);
            match condition {
                Condition::AnyOf(places) if places.len() > 1 && conditions.len() > 1 => {
                    quote!((#test))
                }
                _ => test,
            }
        });
        quote!(#(#tests)&&*)
    }

    /// The values of `place` as a slice; or all regions or successors.
    fn values(&self, place: Place) -> TokenStream {
        let (all, of_group, index) = match place {
            Place::Operands(index) | Place::OperandTypes(index) => {
                (quote!(op.operands(ir)), Some(quote!(operand_group)), index)
            }
            Place::ResultTypes(index) => {
                (quote!(op.results(ir)), Some(quote!(result_group)), index)
            }
            Place::Regions(index) => (quote!(op.regions(ir)), None, index),
            Place::Successors(index) => (quote!(op.successors(ir)), None, index),
            Place::Attribute(_) | Place::Parameter(_) => unreachable!("an attribute is no list"),
        };
        match (index.map(number), of_group) {
            (Some(index), Some(of_group)) => quote!(op.#of_group(ir, #index)),
            _ => all,
        }
    }
}

impl Subject for OpSubject<'_> {
    fn as_op(&self) -> Option<&OpSubject<'_>> {
        Some(self)
    }

    fn variable(&self, place: Place) -> Ident {
        let (name, index) = match place {
            Place::Operands(index) => ("operand", index),
            Place::OperandTypes(index) => ("operand_type", index),
            Place::ResultTypes(index) => ("result_type", index),
            Place::Regions(index) => ("region", index),
            Place::Successors(index) => ("successor", index),
            Place::Attribute(index) | Place::Parameter(index) => ("attribute", Some(index)),
        };
        let plural = if self.op.arity_of(place).is_list() { "s" } else { "" };
        match index {
            Some(index) => format_ident!("{name}{plural}_{index}"),
            None => format_ident!("{name}s"),
        }
    }

    fn store(&self, place: Place, value: TokenStream, is_nested: bool) -> TokenStream {
        let variable = self.variable(place);
        match place {
            Place::Attribute(slot) => {
                let slot = number(slot);
                quote!(state.set_property(#slot, #value);)
            }
            _ if !is_nested => quote!(let #variable = #value;),
            _ if self.op.arity_of(place) == Arity::Single => quote!(#variable = Some(#value);),
            _ => quote!(#variable = #value;),
        }
    }

    fn lend(&self, place: Place) -> TokenStream {
        let variable = self.variable(place);
        match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                let (is_required, slot) =
                    (self.op.attributes[slot].presence == Presence::Required, number(slot));
                if is_required {
                    quote!(parser.property(state, #slot)?)
                } else {
                    quote!(state.properties[#slot])
                }
            }
            (_, Arity::Single | Arity::Optional) => quote!(#variable),
            _ => quote!(&#variable),
        }
    }

    fn load(&self, place: Place) -> Loaded {
        let code = match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                let slot = number(slot);
                quote!(op.required_property(ir, #slot))
            }
            (
                Place::Operands(Some(group)) | Place::OperandTypes(Some(group)),
                Arity::Nested { .. },
            ) => {
                let group = number(group);
                quote!(op.operand_subgroups(ir, #group))
            }
            (Place::Operands(Some(group)) | Place::OperandTypes(Some(group)), _) => {
                self.op.access(Typed::Operand(group)).into_token_stream()
            }
            (Place::ResultTypes(Some(group)), _) => {
                self.op.access(Typed::Result(group)).into_token_stream()
            }
            (Place::Regions(Some(index)) | Place::Successors(Some(index)), arity)
                if index > 0 || arity == Arity::Single =>
            {
                let (all, index) = (self.values(place), number(index));
                if arity == Arity::Single { quote!(#all[#index]) } else { quote!(&#all[#index..]) }
            }
            _ => self.values(place),
        };
        Loaded { code, is_borrowed: false }
    }

    fn give(&self, place: Place) -> TokenStream {
        let value = self.load(place).code;
        let is_type = matches!(place, Place::OperandTypes(_) | Place::ResultTypes(_));
        let types = quote!(iter().map(|value| value.ty(ir)));
        match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _)
                if self.op.attributes[slot].presence != Presence::Required =>
            {
                let slot = number(slot);
                quote!(op.property(ir, #slot))
            }
            (_, Arity::Single) if is_type => quote!(#value.ty(ir)),
            (_, Arity::Optional) if is_type => quote!(#value.map(|value| value.ty(ir))),
            (_, Arity::Variadic) if is_type => quote!(&#value.#types.collect::<rt::Types>()),
            (_, Arity::Nested { .. }) if is_type => {
                quote!(&#value.iter().map(|list| list.#types.collect()).collect::<Vec<_>>())
            }
            (_, Arity::Nested { .. }) => {
                quote!(&#value.iter().map(|list| list.to_vec()).collect::<Vec<_>>())
            }
            _ => value,
        }
    }

    fn test(&self, place: Place, is_set: bool) -> TokenStream {
        let not = is_set.then(|| quote!(!));
        let list = match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                let slot = number(slot);
                return quote!(#not op.property_is_default(ir, #slot));
            }
            (Place::Regions(_), Arity::Single) => {
                let region = self.load(place).code;
                quote!(#region.blocks(ir))
            }
            (Place::Regions(Some(index)) | Place::Successors(Some(index)), _) if index > 0 => {
                let (all, index) = (self.values(place), number(index));
                quote!(#all[#index..])
            }
            (_, Arity::Nested { .. }) => self.load(place).code,
            _ => self.values(place),
        };
        quote!(#not #list.is_empty())
    }
}
