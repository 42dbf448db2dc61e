//! Reads and prints each kind of element.

use proc_macro2::{Literal as RustLiteral, TokenStream};
use quote::{format_ident, quote};

use super::{Emitter, Sides, sides};
use crate::emit::items::number;
use crate::model::syntax::{
    Argument, Brackets, Choice, Condition, Constant, Custom, Dictionary, Element, Field, Group,
    IndexList, Place, Places, Separator, Struct, Syntax, Unit,
};

/// The call of a custom directive's reader, the pattern for its result, and what keeps that.
struct Call {
    call: TokenStream,
    pattern: TokenStream,
    stores: TokenStream,
}

impl Emitter<'_> {
    /// `elements`, which are `nested` in a branch or a loop, or not.
    pub(super) fn sequence(&self, elements: &[Element], nested: bool) -> Sides {
        self.sequence_after(elements, nested, None)
    }

    /// `elements`, of which the one at index `read` has been read already.
    fn sequence_after(&self, elements: &[Element], nested: bool, read: Option<usize>) -> Sides {
        let mut all = Sides::default();
        let mut text = String::new();
        let flush = |text: &mut String| {
            (!text.is_empty())
                .then(|| std::mem::take(text))
                .map(|text| quote!(printer.write(#text);))
        };
        for (index, element) in elements.iter().enumerate() {
            let Sides { parse, print } = self.element(element, nested);
            text.push_str(match element {
                Element::Space | Element::Dictionary(Dictionary::Properties, ..) => " ",
                Element::Literal(literal, _) => literal.as_str(),
                _ => "",
            });
            if !print.is_empty() {
                all.print.extend(flush(&mut text).into_iter().chain([print]));
            }
            if read != Some(index) {
                all.parse.extend(parse);
            }
        }
        all.print.extend(flush(&mut text));
        all
    }

    /// Spaces and literals are printed by [`Self::sequence`], which joins them.
    fn element(&self, element: &Element, nested: bool) -> Sides {
        match element {
            Element::Space => Sides::default(),
            Element::Newline => sides(quote!(), quote!(printer.newline();)),
            Element::Literal(literal, _) => sides(literal.expect(), quote!()),
            Element::Field(Field { place, syntax, .. }) => {
                let Sides { parse, print } = self.value(*place, syntax, &self.subject.load(*place));
                sides(self.subject.store(*place, parse, nested), print)
            }
            Element::Flag(slot) => sides(
                self.subject.store(Place::Attribute(*slot), quote!(Attr::UNIT), nested),
                quote!(),
            ),
            Element::FunctionalType(inputs, outputs, _) => {
                self.op().functional_type(*inputs, *outputs, nested)
            }
            Element::Dictionary(kind, choice, _) => self.dictionary(*kind, *choice),
            Element::Custom(custom) => {
                let Call { call, pattern, stores } = self.read_custom(custom, nested);
                let parse = match custom.outputs().collect::<Vec<_>>()[..] {
                    [] => quote!(#call;),
                    [place] if !matches!(place, Place::Attribute(_)) && !custom.takes_list => {
                        self.subject.store(place, call, nested)
                    }
                    _ => quote!(let #pattern = #call; #stores),
                };
                sides(parse, self.print_custom(custom))
            }
            Element::IndexList(list) => self.index_list(list, nested),
            Element::Group(group) => self.group(group),
            Element::Clauses(clauses, separator) => self.clauses(clauses, separator.as_ref()),
            Element::Struct(pairs) => self.pairs(pairs),
        }
    }

    fn dictionary(&self, kind: Dictionary, choice: Choice) -> Sides {
        let (method, first) = match kind {
            Dictionary::Attributes => (quote!(attr_dict), Unit::Brackets(Brackets::Dictionary)),
            Dictionary::AttributesWithKeyword => {
                (quote!(attr_dict_with_keyword), Unit::keywords(["attributes"]))
            }
            Dictionary::Properties => (quote!(prop_dict_unspaced), Unit::Punctuation("<")),
        };
        let read = match kind {
            Dictionary::Properties => self.read_properties(),
            _ => quote!(parser.#method(state)?;),
        };
        let (takes, elided) = (self.takes(choice), self.elided(kind));
        let parse = if self.hinges_on(choice, &first) { read } else { quote!(if #takes { #read }) };
        sides(parse, quote!(printer.#method(op, #elided);))
    }

    fn read_properties(&self) -> TokenStream {
        let forms = &self.op().format.short_forms;
        let arms = forms.iter().map(|(slot, syntax)| {
            let place = Place::Attribute(*slot);
            let (slot, parse) =
                (number(*slot), self.value(place, syntax, &self.subject.load(place)).parse);
            quote!(#slot => #parse,)
        });
        let short = match forms.is_empty() {
            true => quote!(|parser, _| parser.attr()),
            false => quote!(|parser, slot| Ok(match slot { #(#arms)* _ => parser.attr()? })),
        };
        quote!(parser.prop_dict_or_pairs(state, #short)?;)
    }

    fn index_list(&self, list: &IndexList, nested: bool) -> Sides {
        let brackets = if list.parenthesized { quote!(PAREN) } else { quote!(SQUARE) };
        let with_types = list.types.map(|_| quote!(.with_types()));
        let style = quote!(rt::directives::IndexListStyle::#brackets #with_types);
        let parts = [
            (Some(Place::Attribute(list.integers)), quote!(Attr::i64s(ctx, &list.integers))),
            (
                list.scalable.map(Place::Attribute),
                quote!(*rt::DenseBoolArrayAttr::new(ctx, &list.scalable)),
            ),
            (Some(list.operands), quote!(list.operands)),
            (list.types, quote!(list.types)),
        ];
        let stores = parts
            .into_iter()
            .filter_map(|(place, value)| Some(self.subject.store(place?, value, nested)));
        let operands = self.subject.give(list.operands);
        let [integers, scalable] =
            [Some(list.integers), list.scalable].map(|slot| match slot.map(number) {
                Some(slot) => quote!(op.property_or_default(ir, #slot)),
                None => quote!(None),
            });
        sides(
            quote!(let list = rt::directives::IndexList::parse(parser, #style)?; #(#stores)*),
            quote!(rt::directives::IndexList::print(printer, #style, #operands, #integers, #scalable);),
        )
    }

    fn read_custom(&self, custom: &Custom, nested: bool) -> Call {
        let inputs = custom.arguments.iter().filter_map(|argument| match argument {
            Argument::Output(_) | Argument::Held(_) => None,
            Argument::Input(place) => Some(self.subject.lend(*place)),
            Argument::Constant(value) => Some(constant(value)),
            Argument::Dictionary | Argument::DictionaryInput => Some(quote!(state)),
        });
        let names: Vec<_> =
            (0..custom.outputs().count()).map(|index| format_ident!("read{index}")).collect();
        let stores = custom
            .outputs()
            .zip(&names)
            .map(|(place, name)| self.subject.store(place, quote!(#name), nested));
        let function = &custom.parse;
        if custom.takes_list {
            let count = number(names.len());
            return Call {
                call: quote!({ let list = #function(parser, #count)?; parser.exactly(list)? }),
                stores: stores.collect(),
                pattern: quote!([#(#names),*]),
            };
        }
        Call {
            call: quote!(#function(parser #(, #inputs)*)?),
            stores: stores.collect(),
            pattern: if names.len() == 1 { quote!(#(#names)*) } else { quote!((#(#names),*)) },
        }
    }

    fn print_custom(&self, custom: &Custom) -> TokenStream {
        let arguments = custom.arguments.iter().filter_map(|argument| match argument {
            Argument::Output(place) | Argument::Input(place) => Some(self.subject.give(*place)),
            Argument::Held(slot) => Some(self.subject.load(Place::Attribute(*slot)).code),
            Argument::Constant(value) => Some(constant(value)),
            Argument::Dictionary => Some(self.elided(Dictionary::Attributes)),
            Argument::DictionaryInput => None,
        });
        let (function, op) = (&custom.print, self.subject.as_op().map(|_| quote!(, op)));
        match custom.takes_list {
            true => quote!(#function(printer #op, &[#(#arguments),*]);),
            false => quote!(#function(printer #op #(, #arguments)*);),
        }
    }

    /// The test that opens the first branch of `group`, and the rest of that branch.
    fn open(&self, group: &Group) -> (TokenStream, Sides) {
        let first = group.then.iter().position(|element| !element.is_whitespace());
        match (group.choice, first.map(|index| &group.then[index])) {
            (Some(choice), Some(Element::Literal(literal, _)))
                if self.hinges_on(choice, &literal.into()) =>
            {
                (literal.eat(), self.sequence_after(&group.then, true, first))
            }
            (None, Some(Element::Custom(custom))) => {
                let Call { call, pattern, stores } = self.read_custom(custom, true);
                let Sides { parse, print } = self.sequence_after(&group.then, true, first);
                let test = if stores.is_empty() {
                    quote!(#call.is_some())
                } else {
                    quote!(let Some(#pattern) = #call)
                };
                (test, sides(quote!(#stores #parse), print))
            }
            (choice, _) => (
                choice.map_or(quote!(true), |choice| self.takes(choice)),
                self.sequence(&group.then, true),
            ),
        }
    }

    fn group(&self, group: &Group) -> Sides {
        let (test, then) = self.open(group);
        let otherwise = self.sequence(&group.otherwise, true);
        let is_chain = matches!(group.otherwise[..], [Element::Group(_)]);
        let branches = |test, then, otherwise: TokenStream| match is_chain {
            _ if otherwise.is_empty() => quote!(if #test { #then }),
            true => quote!(if #test { #then } else #otherwise),
            false => quote!(if #test { #then } else { #otherwise }),
        };
        // An `Option` is looked at anyway, to get at its value.
        let tests_itself = group.otherwise.is_empty()
            && matches!(
                group.then[..],
                [Element::Field(Field { syntax: Syntax::Some(_) | Syntax::Maybe(..), .. })]
            );
        let print = if tests_itself {
            then.print
        } else {
            branches(self.subject.condition(&group.when), then.print, otherwise.print)
        };
        sides(branches(test, then.parse, otherwise.parse), print)
    }

    fn clauses(&self, clauses: &[Group], separator: Option<&Separator>) -> Sides {
        let mut all = Sides::default();
        let between = separator.map(|separator| self.sequence(&separator.elements, true));
        for (index, clause) in clauses.iter().enumerate() {
            let test = clause.choice.map(|choice| self.takes(choice));
            let Sides { parse, print } = self.sequence(&clause.then, true);
            let keyword = clause.then.iter().find_map(|element| match element {
                Element::Literal(literal, _) => Some(literal.as_str()),
                _ => None,
            });
            let index = number(index);
            all.parse.extend(
                quote!(if #test { parser.start_clause(&mut seen[#index], #keyword)?; #parse } else),
            );
            if clause.when != Condition::AnyOf(Places::default()) {
                let when = self.subject.condition(&clause.when);
                let before = between.as_ref().map(|Sides { print, .. }| {
                    let is_spaced = clause.then.first().is_some_and(Element::is_whitespace);
                    let space = (!is_spaced).then(|| quote!(printer.write(" ");));
                    quote!(if std::mem::replace(&mut follows_clause, true) { #print #space })
                });
                all.print.extend(quote!(if #when { #before #print }));
            }
        }
        let (count, tests) = (number(clauses.len()), all.parse);
        let Some((separator, Sides { parse, .. })) = separator.zip(between) else {
            let parse = quote!(let mut seen = [false; #count]; loop { #tests { break; } });
            return sides(parse, all.print);
        };
        let (more, print) = (self.takes(separator.more), all.print);
        sides(
            quote! {
                let mut seen = [false; #count];
                loop {
                    #tests if seen.contains(&true) { return Err(parser.expected("a clause")); } else { break; }
                    if #more { #parse } else { break; }
                }
            },
            if print.is_empty() { print } else { quote!(let mut follows_clause = false; #print) },
        )
    }

    fn pairs(&self, pairs: &Struct) -> Sides {
        let starts_optional = pairs.entries[0].is_optional && pairs.entries.len() > 1;
        let (mut arms, mut required, mut print) = (quote!(), quote!(), quote!());
        for (index, entry) in pairs.entries.iter().enumerate() {
            let (value, place, position) = (
                self.element(&entry.value, true),
                Place::Parameter(entry.parameter),
                number(index),
            );
            let (parse, is_last) = (value.parse, index + 1 == pairs.entries.len());
            arms.extend(if is_last {
                quote!({ #parse })
            } else {
                quote!(if key == #position { #parse } else)
            });

            let mut key = format!("{} = ", entry.key);
            let separator = match index {
                _ if starts_optional => {
                    quote!(printer.write(std::mem::replace(&mut separator, ", "));)
                }
                0 => quote!(),
                _ => {
                    key.insert_str(0, ", ");
                    quote!()
                }
            };
            let value = value.print;
            let pair = quote!(#separator printer.write(#key); #value);
            if entry.is_optional {
                let is_set = self.subject.test(place, true);
                print.extend(quote!(if #is_set { #pair }));
            } else {
                let variable = self.subject.variable(place);
                required
                    .extend(quote!(let #variable = keys.require(parser, #position, #variable)?;));
                print.extend(pair);
            }
        }
        let keys = pairs.entries.iter().map(|entry| &entry.key);
        let read_key = if pairs.entries.len() == 1 {
            quote!(keys.read(parser)?;)
        } else {
            quote!(let key = keys.read(parser)?;)
        };
        let (first, more) =
            (self.takes(pairs.repeat.first), self.continues(pairs.repeat.more, ","));
        let separator = starts_optional.then(|| quote!(let mut separator = "";));
        sides(
            quote! {
                let mut keys = rt::StructKeys::new([#(#keys),*]);
                let mut more = #first;
                while more {
                    #read_key
                    #arms
                    more = #more;
                }
                #required
            },
            quote!(#separator #print),
        )
    }
}

fn constant(value: &Constant) -> TokenStream {
    match value {
        Constant::Bool(flag) => quote!(#flag),
        Constant::Integer(number) => {
            let number = RustLiteral::i64_unsuffixed(*number);
            quote!(#number)
        }
        Constant::Text(text) => quote!(#text),
    }
}
