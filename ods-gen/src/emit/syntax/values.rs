//! Reads and prints the value of one field.

use super::{Emitter, Loaded, Sides, sides};
use crate::expr::{AttrValue, RustType};
use crate::model::syntax::{
    Choice, Decision, EnumStyle, Place, Repeat, Shape, Syntax, Unit, is_keyword,
};
use crate::model::{DefKind, DefRef, Enum};
use crate::rust::{Expr, Fragment, Prefix, ToFragment, code, commas, each, word};

impl Loaded {
    /// The variable `value`.
    fn variable(is_borrowed: bool) -> Self {
        Self { code: code!("value"), is_borrowed }
    }

    fn copied(&self) -> Fragment {
        let code = &self.code;
        if self.is_borrowed { code!("*$code", code) } else { code.to_fragment() }
    }

    fn borrowed(&self) -> Fragment {
        let code = &self.code;
        if self.is_borrowed { code.to_fragment() } else { code!("&$code", code) }
    }
}

impl Emitter<'_> {
    /// A value of `place`, which the printer has in `loaded`.
    pub(super) fn value(&self, place: Place, syntax: &Syntax, loaded: &Loaded) -> Sides {
        let (code, value) = (&loaded.code, loaded.copied());
        // A printer is given the values whose types it prints.
        let is_of_value = matches!(place, Place::OperandTypes(_) | Place::ResultTypes(_));
        match syntax {
            Syntax::Operand => {
                sides(code!("parser.operand()?"), code!("printer.operand($value);", value))
            }
            Syntax::Region => {
                sides(code!("parser.body(state)?"), code!("printer.body($value);", value))
            }
            Syntax::RegionAfterArguments(sources) => {
                self.region_after_arguments(place, sources, &value)
            }
            Syntax::Keyword(words) => {
                let words = commas(words.iter().map(String::as_str));
                sides(
                    code!("parser.keyword_attr(&[$words])?", words),
                    code!("printer.keyword_attr($value, &[$words]);", value, words),
                )
            }
            Syntax::Successor => {
                sides(code!("parser.successor()?"), code!("printer.successor($value);", value))
            }
            Syntax::Type(_) if is_of_value => {
                sides(code!("parser.ty()?"), code!("printer.value_type($value);", value))
            }
            Syntax::Type(_) => sides(code!("parser.ty()?"), code!("printer.ty($value);", value)),
            Syntax::Attr(_, suffix) => {
                sides(self.read_attr(*suffix), code!("printer.attr($value);", value))
            }
            Syntax::AttrOfType(_, ty) => sides(
                code!("parser.attr_of_type($ty)?", ty),
                code!("printer.attr_without_type($value);", value),
            ),
            Syntax::Stripped(def) if is_of_value => stripped(def, &code!("$value.ty(ir)", value)),
            Syntax::Stripped(def) => stripped(def, &value),
            Syntax::DenseArray(view) => sides(
                code!("parser.stripped_array($view::new)?", view),
                code!("printer.stripped_array($value);", value),
            ),
            Syntax::SymbolName => sides(
                code!("parser.symbol_name_attr()?"),
                code!("printer.symbol_name_attr($value);", value),
            ),
            Syntax::UnitProp => sides(
                code!("parser.unit_property()?"),
                code!(
                    r#"printer.write(if $value == Attr::UNIT { "unit" } else { "unit_absent" });"#,
                    value
                ),
            ),
            Syntax::Plain(Shape::String, _) => {
                sides(code!("parser.value::<String>()?"), code!("printer.string($code);", code))
            }
            Syntax::Plain(_, ty) => {
                let value = loaded.borrowed();
                sides(code!("parser.value::<$ty>()?", ty), code!("printer.value($value);", value))
            }
            Syntax::Text => {
                sides(code!("parser.unknown_value()?"), code!("printer.write($code);", code))
            }
            Syntax::Enum(enumeration, style) => self.case(enumeration, *style, loaded),
            Syntax::TypeView(view, inner) | Syntax::AttrView(view, inner) => {
                let Sides { parse, print } =
                    self.value(place, inner, &Loaded { code: value, is_borrowed: false });
                let narrow = if matches!(syntax, Syntax::TypeView(..)) {
                    code!("narrow_type")
                } else {
                    code!("narrow_attr")
                };
                sides(
                    code!(
                        "{ let value = $parse; parser.$narrow::<$view>(value)? }",
                        parse,
                        narrow,
                        view
                    ),
                    print,
                )
            }
            Syntax::Stored(conversion, inner) => self.stored(place, conversion, inner, loaded),
            Syntax::Array(inner) => {
                let elements = Loaded {
                    code: code!("$code.as_array(ctx).unwrap_or_default()", code),
                    is_borrowed: true,
                };
                let Sides { parse, print } = self.value(place, inner, &elements);
                sides(code!("Attr::array(ctx, &$parse)", parse), print)
            }
            Syntax::NoneOr(inner) => {
                let Sides { parse, print } = self.value(place, inner, &Loaded::variable(false));
                sides(
                    code!(
                        r#"if parser.eat_keyword("none") { Attr::array(ctx, &[]) } else { Attr::array(ctx, &[$parse]) }"#,
                        parse
                    ),
                    code!(
                        r#"if let Some(&[value]) = $code.as_array(ctx) { $print } else { printer.write("none"); }"#,
                        code,
                        print
                    ),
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
                    code!(
                        "{ $expect_open let value = $parse; $expect_close value }",
                        expect_open = each(expect_open),
                        parse,
                        expect_close
                    ),
                    code!(
                        "printer.write($open); $print printer.write($close);",
                        open,
                        print,
                        close
                    ),
                )
            }
        }
    }

    fn read_attr(&self, suffix: Option<Choice>) -> Fragment {
        let (typed, untyped) = (code!("parser.attr()?"), code!("parser.attr_of_type(Type::NONE)?"));
        match suffix {
            Some(choice) => self.choose(choice, typed, untyped),
            None => typed,
        }
    }

    fn choose(&self, choice: Choice, taken: Fragment, skipped: Fragment) -> Fragment {
        match self.layout.decision(choice) {
            Decision::Always => taken,
            Decision::Never => skipped,
            _ => {
                let takes = self.takes(choice);
                code!("if $takes { $taken } else { $skipped }", takes, taken, skipped)
            }
        }
    }

    fn stored(&self, place: Place, conversion: &AttrValue, inner: &Syntax, attr: &Loaded) -> Sides {
        let Sides { parse, print } =
            self.value(place, inner, &Loaded::variable(conversion.ty == RustType::String));
        let (ctx, value) = (Expr::variable("ctx"), Expr::variable("value"));
        let write =
            conversion.write(&if conversion.ty.is_copy() { value } else { value.borrowed() }, &ctx);
        let code = Expr::hole();
        let read = conversion
            .read(&if attr.is_borrowed { code.prefixed(Prefix::Dereference) } else { code }, &ctx)
            .code_with(std::slice::from_ref(&attr.code));
        sides(
            code!("{ let value = $parse; $write }", parse, write),
            code!(
                "let Some(value) = $read else { return printer.use_generic_form(); }; $print",
                read,
                print
            ),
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
        let (code, some) = (&loaded.code, code!("Some($parse)", parse));
        let parse = choice.map_or(some.clone(), |choice| self.choose(choice, some, code!("None")));
        sides(parse, code!("if let Some(value) = $code { $print }", code, print))
    }

    fn list(&self, place: Place, repeat: Repeat, element: &Syntax, values: &Fragment) -> Sides {
        let is_nested = self.subject.as_op().is_some_and(|op| op.is_nested(place));
        let is_parameter = matches!(place, Place::Parameter(_));
        let Sides { parse, print } = self.value(place, element, &Loaded::variable(is_parameter));
        let pattern = if is_parameter || is_nested { code!("value") } else { code!("&value") };
        let print = match (element, place) {
            (Syntax::Operand, _) => code!("printer.operands($values);", values),
            (Syntax::Type(_), Place::OperandTypes(_) | Place::ResultTypes(_)) => {
                code!("printer.value_types($values);", values)
            }
            _ => code!(
                "printer.comma_separated($values, |printer, $pattern| { $print });",
                values,
                pattern,
                print
            ),
        };
        let is_vec = is_nested || matches!(place, Place::Attribute(_) | Place::Parameter(_));
        let is_greedy = !is_vec && self.hinges_on(repeat.more, &Unit::Punctuation(","));
        let parse = match element {
            Syntax::Operand if is_greedy && self.hinges_on(repeat.first, &Unit::Operand) => {
                code!("parser.operand_list()?")
            }
            Syntax::Operand if is_greedy => self.choose(
                repeat.first,
                code!("parser.operand_list()?"),
                code!("rt::OperandRefs::new()"),
            ),
            Syntax::Type(_) if is_greedy => {
                self.choose(repeat.first, code!("parser.type_list()?"), code!("rt::Types::new()"))
            }
            _ => {
                let new = if is_vec {
                    code!("Vec::new()")
                } else {
                    code!("rt::SmallVec::<[_; 4]>::new()")
                };
                let (first, more) = (self.takes(repeat.first), self.continues(repeat.more, ","));
                code!(
                    "{
                    let mut list = $new;
                    let mut more = $first;
                    while more {
                        list.push($parse);
                        more = $more;
                    }
                    list
                }",
                    new,
                    first,
                    parse,
                    more
                )
            }
        };
        sides(parse, print)
    }

    fn case(&self, enumeration: &Enum, style: EnumStyle, loaded: &Loaded) -> Sides {
        let (ty, code) = (word(&enumeration.path), &loaded.code);
        let case = code!("parser.case::<$ty>()?", ty);
        let are_words = enumeration.cases.iter().all(|case| is_keyword(&case.text));
        match style {
            EnumStyle::Word | EnumStyle::WordBut(_) if are_words && !enumeration.is_bits() => {
                sides(case, code!(r#"write!(printer, "{}", $code);"#, code))
            }
            EnumStyle::Word | EnumStyle::WordBut(_) => {
                sides(case, code!("printer.case($code);", code))
            }
            EnumStyle::SingleFlag => sides(
                case,
                code!(
                    "if $code.value().is_power_of_two() { printer.case($code); } else { printer.string(&$code.to_string()); }",
                    code
                ),
            ),
            EnumStyle::Flags(separator, more) => {
                let more = self.continues(more, separator);
                sides(
                    code!(
                        "{ let mut flags = $case; while $more { flags |= $case; } flags }",
                        case,
                        more
                    ),
                    if are_words {
                        code!("printer.flags($code);", code)
                    } else {
                        code!("printer.case($code);", code)
                    },
                )
            }
        }
    }
}

fn stripped(def: &DefRef, value: &Fragment) -> Sides {
    let view = word(&def.path);
    match def.kind {
        DefKind::Type => sides(
            code!("parser.stripped_type($view::INFO)?", view),
            code!("printer.stripped_type($value);", value),
        ),
        DefKind::Attr => {
            let print = if def.loses_type_when_stripped() {
                code!("stripped_typed_attr")
            } else {
                code!("stripped_attr")
            };
            sides(
                code!("parser.stripped_attr($view::INFO)?", view),
                code!("printer.$print($value);", print, value),
            )
        }
    }
}
