//! Reads and prints the value of one field.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, Loaded, Sides, sides};
use crate::emit::items::tokens;
use crate::expr::{AttrValue, RustType};
use crate::model::syntax::{
    Choice, Decision, EnumStyle, Place, Repeat, Shape, Syntax, Unit, is_keyword,
};
use crate::model::{DefKind, DefRef, Enum};
use crate::rust::{Expr, Prefix};

impl Loaded {
    /// The variable `value`.
    fn variable(is_borrowed: bool) -> Self {
        Self { code: quote!(value), is_borrowed }
    }

    fn copied(&self) -> TokenStream {
        let code = &self.code;
        if self.is_borrowed { quote!(*#code) } else { quote!(#code) }
    }

    fn borrowed(&self) -> TokenStream {
        let code = &self.code;
        if self.is_borrowed { quote!(#code) } else { quote!(&#code) }
    }
}

impl Emitter<'_> {
    /// A value of `place`, which the printer has in `loaded`.
    pub(super) fn value(&self, place: Place, syntax: &Syntax, loaded: &Loaded) -> Sides {
        let (code, value) = (&loaded.code, loaded.copied());
        // A printer is given the values whose types it prints.
        let is_of_value = matches!(place, Place::OperandTypes(_) | Place::ResultTypes(_));
        match syntax {
            Syntax::Operand => sides(quote!(parser.operand()?), quote!(printer.operand(#value);)),
            Syntax::Region => sides(quote!(parser.body(state)?), quote!(printer.body(#value);)),
            Syntax::Successor => {
                sides(quote!(parser.successor()?), quote!(printer.successor(#value);))
            }
            Syntax::Type(_) if is_of_value => {
                sides(quote!(parser.ty()?), quote!(printer.value_type(#value);))
            }
            Syntax::Type(_) => sides(quote!(parser.ty()?), quote!(printer.ty(#value);)),
            Syntax::Attr(_, suffix) => {
                sides(self.read_attr(*suffix), quote!(printer.attr(#value);))
            }
            Syntax::AttrOfType(_, ty) => {
                sides(quote!(parser.attr_of_type(#ty)?), quote!(printer.attr_without_type(#value);))
            }
            Syntax::Stripped(def) if is_of_value => stripped(def, &quote!(#value.ty(ir))),
            Syntax::Stripped(def) => stripped(def, &value),
            Syntax::DenseArray(view) => sides(
                quote!(parser.stripped_array(#view::new)?),
                quote!(printer.stripped_array(#value);),
            ),
            Syntax::SymbolName => {
                sides(quote!(parser.symbol_name_attr()?), quote!(printer.symbol_name_attr(#value);))
            }
            Syntax::UnitProp => sides(
                quote!(parser.unit_property()?),
                quote!(printer.write(if #value == Attr::UNIT { "unit" } else { "unit_absent" });),
            ),
            Syntax::Plain(Shape::String, _) => {
                sides(quote!(parser.value::<String>()?), quote!(printer.string(#code);))
            }
            Syntax::Plain(_, ty) => {
                let value = loaded.borrowed();
                sides(quote!(parser.value::<#ty>()?), quote!(printer.value(#value);))
            }
            Syntax::Text => sides(quote!(parser.unknown_value()?), quote!(printer.write(#code);)),
            Syntax::Enum(enumeration, style) => self.case(enumeration, *style, loaded),
            Syntax::TypeView(view, inner) | Syntax::AttrView(view, inner) => {
                let Sides { parse, print } =
                    self.value(place, inner, &Loaded { code: value, is_borrowed: false });
                let narrow = if matches!(syntax, Syntax::TypeView(..)) {
                    quote!(narrow_type)
                } else {
                    quote!(narrow_attr)
                };
                sides(quote!({ let value = #parse; parser.#narrow::<#view>(value)? }), print)
            }
            Syntax::Stored(conversion, inner) => self.stored(place, conversion, inner, loaded),
            Syntax::Array(inner) => {
                let elements = Loaded {
                    code: quote!(#code.as_array(ctx).unwrap_or_default()),
                    is_borrowed: true,
                };
                let Sides { parse, print } = self.value(place, inner, &elements);
                sides(quote!(Attr::array(ctx, &#parse)), print)
            }
            Syntax::NoneOr(inner) => {
                let Sides { parse, print } = self.value(place, inner, &Loaded::variable(false));
                sides(
                    quote!(if parser.eat_keyword("none") { Attr::array(ctx, &[]) } else { Attr::array(ctx, &[#parse]) }),
                    quote!(if let Some(&[value]) = #code.as_array(ctx) { #print } else { printer.write("none"); }),
                )
            }
            Syntax::Some(inner) => self.option(place, None, inner, loaded),
            Syntax::Maybe(choice, inner) => self.option(place, Some(*choice), inner, loaded),
            Syntax::List(repeat, element) => self.list(place, *repeat, element, code),
            Syntax::Enclosed(open, inner, close) => {
                let Sides { parse, print } = self.value(place, inner, loaded);
                let (expect_open, expect_close) =
                    (open.iter().map(|literal| literal.expect()), close.expect());
                let (open, close) = (
                    open.iter().map(|literal| literal.as_str()).collect::<String>(),
                    close.as_str(),
                );
                sides(
                    quote!({ #(#expect_open)* let value = #parse; #expect_close value }),
                    quote!(printer.write(#open); #print printer.write(#close);),
                )
            }
        }
    }

    fn read_attr(&self, suffix: Option<Choice>) -> TokenStream {
        let (typed, untyped) = (quote!(parser.attr()?), quote!(parser.attr_of_type(Type::NONE)?));
        match suffix {
            Some(choice) => self.choose(choice, typed, untyped),
            None => typed,
        }
    }

    fn choose(&self, choice: Choice, taken: TokenStream, skipped: TokenStream) -> TokenStream {
        match self.layout.decision(choice) {
            Decision::Always => taken,
            Decision::Never => skipped,
            _ => {
                let takes = self.takes(choice);
                quote!(if #takes { #taken } else { #skipped })
            }
        }
    }

    fn stored(&self, place: Place, conversion: &AttrValue, inner: &Syntax, attr: &Loaded) -> Sides {
        let Sides { parse, print } =
            self.value(place, inner, &Loaded::variable(conversion.ty == RustType::String));
        let (ctx, value) = (Expr::variable("ctx"), Expr::variable("value"));
        let write =
            conversion.write(&if conversion.ty.is_copy() { value } else { value.borrowed() }, &ctx);
        let code = Expr::written(&attr.code);
        let read = conversion
            .read(&if attr.is_borrowed { code.prefixed(Prefix::Dereference) } else { code }, &ctx);
        sides(
            quote!({ let value = #parse; #write }),
            quote!(let Some(value) = #read else { return printer.use_generic_form(); }; #print),
        )
    }

    fn option(
        &self,
        place: Place,
        choice: Option<Choice>,
        inner: &Syntax,
        loaded: &Loaded,
    ) -> Sides {
        let Sides { parse, print } =
            self.value(place, inner, &Loaded::variable(loaded.is_borrowed));
        let (code, some) = (&loaded.code, quote!(Some(#parse)));
        let parse = choice.map_or(some.clone(), |choice| self.choose(choice, some, quote!(None)));
        sides(parse, quote!(if let Some(value) = #code { #print }))
    }

    fn list(&self, place: Place, repeat: Repeat, element: &Syntax, values: &TokenStream) -> Sides {
        let is_nested = self.subject.as_op().is_some_and(|op| op.is_nested(place));
        let is_parameter = matches!(place, Place::Parameter(_));
        let Sides { parse, print } = self.value(place, element, &Loaded::variable(is_parameter));
        let pattern = if is_parameter || is_nested { quote!(value) } else { quote!(&value) };
        let print = match (element, place) {
            (Syntax::Operand, _) => quote!(printer.operands(#values);),
            (Syntax::Type(_), Place::OperandTypes(_) | Place::ResultTypes(_)) => {
                quote!(printer.value_types(#values);)
            }
            _ => quote!(printer.comma_separated(#values, |printer, #pattern| { #print });),
        };
        let is_vec = is_nested || matches!(place, Place::Attribute(_) | Place::Parameter(_));
        let is_greedy = !is_vec && self.hinges_on(repeat.more, &Unit::Punctuation(","));
        let parse = match element {
            Syntax::Operand if is_greedy && self.hinges_on(repeat.first, &Unit::Operand) => {
                quote!(parser.operand_list()?)
            }
            Syntax::Operand if is_greedy => self.choose(
                repeat.first,
                quote!(parser.operand_list()?),
                quote!(rt::OperandRefs::new()),
            ),
            Syntax::Type(_) if is_greedy => {
                self.choose(repeat.first, quote!(parser.type_list()?), quote!(rt::Types::new()))
            }
            _ => {
                let new =
                    if is_vec { quote!(Vec::new()) } else { quote!(rt::SmallVec::<[_; 4]>::new()) };
                let (first, more) = (self.takes(repeat.first), self.continues(repeat.more, ","));
                quote!({
                    let mut list = #new;
                    let mut more = #first;
                    while more {
                        list.push(#parse);
                        more = #more;
                    }
                    list
                })
            }
        };
        sides(parse, print)
    }

    fn case(&self, enumeration: &Enum, style: EnumStyle, loaded: &Loaded) -> Sides {
        let (ty, code) = (tokens(&enumeration.path), &loaded.code);
        let case = quote!(parser.case::<#ty>()?);
        let are_words = enumeration.cases.iter().all(|case| is_keyword(&case.text));
        match style {
            EnumStyle::Word | EnumStyle::WordBut(_) if are_words && !enumeration.is_bits() => {
                sides(case, quote!(write!(printer, "{}", #code);))
            }
            EnumStyle::Word | EnumStyle::WordBut(_) => sides(case, quote!(printer.case(#code);)),
            EnumStyle::SingleFlag => sides(
                case,
                quote!(if #code.value().is_power_of_two() { printer.case(#code); } else { printer.string(&#code.to_string()); }),
            ),
            EnumStyle::Flags(separator, more) => {
                let more = self.continues(more, separator);
                sides(
                    quote!({ let mut flags = #case; while #more { flags |= #case; } flags }),
                    if are_words {
                        quote!(printer.flags(#code);)
                    } else {
                        quote!(printer.case(#code);)
                    },
                )
            }
        }
    }
}

fn stripped(def: &DefRef, value: &TokenStream) -> Sides {
    let view = tokens(&def.path);
    match def.kind {
        DefKind::Type => sides(
            quote!(parser.stripped_type(#view::INFO)?),
            quote!(printer.stripped_type(#value);),
        ),
        DefKind::Attr => {
            let print = if def.loses_type_when_stripped() {
                quote!(stripped_typed_attr)
            } else {
                quote!(stripped_attr)
            };
            sides(quote!(parser.stripped_attr(#view::INFO)?), quote!(printer.#print(#value);))
        }
    }
}
