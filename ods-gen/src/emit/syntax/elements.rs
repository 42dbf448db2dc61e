//! Reads and prints each kind of element.

use super::{Emitter, Sides, sides};
use crate::model::syntax::{
    Argument, Brackets, Choice, Condition, Constant, Custom, Dictionary, Element, Field, Group,
    IndexList, Place, Places, Separator, Struct, Syntax, Unit,
};
use crate::rust::{Fragment, ToFragment, after_commas, code, commas, each};

/// The call of a custom directive's reader, the pattern for its result, and what keeps that.
struct Call {
    call: Fragment,
    pattern: Fragment,
    stores: Fragment,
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
                .map(|text| code!("printer.write($text);", text))
                .unwrap_or_default()
        };
        for (index, element) in elements.iter().enumerate() {
            let Sides { parse, print } = self.element(element, nested);
            text.push_str(match element {
                Element::Space | Element::Dictionary(Dictionary::Properties, ..) => " ",
                Element::Literal(literal, _) => literal.as_str(),
                _ => "",
            });
            if !print.is_empty() {
                all.print.push(flush(&mut text));
                all.print.push(print);
            }
            if read != Some(index) {
                all.parse.push(parse);
            }
        }
        all.print.push(flush(&mut text));
        all
    }

    /// Spaces and literals are printed by [`Self::sequence`], which joins them.
    fn element(&self, element: &Element, nested: bool) -> Sides {
        match element {
            Element::Space => Sides::default(),
            Element::Newline => sides(Fragment::default(), code!("printer.newline();")),
            Element::Literal(literal, _) => sides(literal.expect(), Fragment::default()),
            Element::Field(Field { place, syntax, .. }) => {
                let Sides { parse, print } = self.value(*place, syntax, &self.subject.load(*place));
                sides(self.subject.store(*place, parse, nested), print)
            }
            Element::Flag(slot) => sides(
                self.subject.store(Place::Attribute(*slot), code!("Attr::UNIT"), nested),
                Fragment::default(),
            ),
            Element::FunctionalType(inputs, outputs, _) => {
                self.op().functional_type(*inputs, *outputs, nested)
            }
            Element::Dictionary(kind, choice, _) => self.dictionary(*kind, *choice),
            Element::Custom(custom) => {
                let Call { call, pattern, stores } = self.read_custom(custom, nested);
                let parse = match custom.outputs().collect::<Vec<_>>()[..] {
                    [] => code!("$call;", call),
                    [place] if !matches!(place, Place::Attribute(_)) && !custom.takes_list => {
                        self.subject.store(place, call, nested)
                    }
                    _ => code!("let $pattern = $call; $stores", pattern, call, stores),
                };
                sides(parse, self.print_custom(custom))
            }
            Element::IndexList(list) => self.index_list(list, nested),
            Element::Group(group) => self.group(group),
            Element::Clauses(clauses, separator) => self.clauses(clauses, separator.as_ref()),
            Element::Struct(pairs) => self.pairs(pairs),
            Element::Rows(repeat, cells) => self.rows(*repeat, cells, nested),
            Element::EntryArgument(argument) => self.entry_argument(argument),
        }
    }

    fn dictionary(&self, kind: Dictionary, choice: Choice) -> Sides {
        let (method, first) = match kind {
            Dictionary::Attributes => (code!("attr_dict"), Unit::Brackets(Brackets::Dictionary)),
            Dictionary::AttributesWithKeyword => {
                (code!("attr_dict_with_keyword"), Unit::keywords(["attributes"]))
            }
            Dictionary::Properties => (code!("prop_dict_unspaced"), Unit::Punctuation("<")),
        };
        let read = match kind {
            Dictionary::Properties => self.read_properties(),
            _ => code!("parser.$method(state)?;", method),
        };
        let (takes, elided) = (self.takes(choice), self.elided(kind));
        let parse = if self.hinges_on(choice, &first) {
            read
        } else {
            code!("if $takes { $read }", takes, read)
        };
        sides(parse, code!("printer.$method(op, $elided);", method, elided))
    }

    fn read_properties(&self) -> Fragment {
        let forms = &self.op().format.short_forms;
        let arms = forms.iter().map(|(slot, syntax)| {
            let place = Place::Attribute(*slot);
            let (slot, parse) = (*slot, self.value(place, syntax, &self.subject.load(place)).parse);
            code!("$slot => $parse,", slot, parse)
        });
        let short = match forms.is_empty() {
            true => code!("|parser, _| parser.attr()"),
            false => code!(
                "|parser, slot| Ok(match slot { $arms _ => parser.attr()? })",
                arms = each(arms)
            ),
        };
        code!("parser.prop_dict_or_pairs(state, $short)?;", short)
    }

    fn index_list(&self, list: &IndexList, nested: bool) -> Sides {
        let brackets = if list.parenthesized { code!("PAREN") } else { code!("SQUARE") };
        let with_types = list.types.map(|_| code!(".with_types()"));
        let style =
            code!("rt::directives::IndexListStyle::$brackets$with_types", brackets, with_types);
        let parts = [
            (Some(Place::Attribute(list.integers)), code!("Attr::i64s(ctx, &list.integers)")),
            (
                list.scalable.map(Place::Attribute),
                code!("*rt::DenseBoolArrayAttr::new(ctx, &list.scalable)"),
            ),
            (Some(list.operands), code!("list.operands")),
            (list.types, code!("list.types")),
        ];
        let stores = parts
            .into_iter()
            .filter_map(|(place, value)| Some(self.subject.store(place?, value, nested)));
        let operands = self.subject.give(list.operands);
        let [integers, scalable] = [Some(list.integers), list.scalable].map(|slot| match slot {
            Some(slot) => code!("op.property_or_default(ir, $slot)", slot),
            None => code!("None"),
        });
        sides(
            code!(
                "let list = rt::directives::IndexList::parse(parser, $style)?; $stores",
                style,
                stores = each(stores)
            ),
            code!(
                "rt::directives::IndexList::print(printer, $style, $operands, $integers, $scalable);",
                style,
                operands,
                integers,
                scalable
            ),
        )
    }

    fn read_custom(&self, custom: &Custom, nested: bool) -> Call {
        let inputs = custom.arguments.iter().filter_map(|argument| match argument {
            Argument::Output(_) | Argument::Held(_) => None,
            Argument::Input(place) => Some(self.subject.lend(*place)),
            Argument::Constant(value) => Some(constant(value)),
            Argument::Dictionary | Argument::DictionaryInput => Some(code!("state")),
        });
        let names: Vec<_> = (0..custom.outputs().count())
            .map(|index| Fragment::word(format!("read{index}")))
            .collect();
        let stores = custom
            .outputs()
            .zip(&names)
            .map(|(place, name)| self.subject.store(place, name.to_fragment(), nested));
        let function = &custom.parse;
        if custom.takes_list {
            let count = names.len();
            return Call {
                call: code!(
                    "{ let list = $function(parser, $count)?; parser.exactly(list)? }",
                    function,
                    count
                ),
                stores: stores.collect(),
                pattern: code!("[$names]", names = commas(names)),
            };
        }
        Call {
            call: code!("$function(parser$inputs)?", function, inputs = after_commas(inputs)),
            stores: stores.collect(),
            pattern: if names.len() == 1 {
                each(names)
            } else {
                code!("($names)", names = commas(names))
            },
        }
    }

    fn print_custom(&self, custom: &Custom) -> Fragment {
        let arguments = custom.arguments.iter().filter_map(|argument| match argument {
            Argument::Output(place) | Argument::Input(place) => Some(self.subject.give(*place)),
            Argument::Held(slot) => Some(self.subject.load(Place::Attribute(*slot)).code),
            Argument::Constant(value) => Some(constant(value)),
            Argument::Dictionary => Some(self.elided(Dictionary::Attributes)),
            Argument::DictionaryInput => None,
        });
        let (function, op) = (&custom.print, self.subject.as_op().map(|_| code!(", op")));
        match custom.takes_list {
            true => code!(
                "$function(printer$op, &[$arguments]);",
                function,
                op,
                arguments = commas(arguments)
            ),
            false => code!(
                "$function(printer$op$arguments);",
                function,
                op,
                arguments = after_commas(arguments)
            ),
        }
    }

    /// The test that opens the first branch of `group`, and the rest of that branch.
    fn open(&self, group: &Group) -> (Fragment, Sides) {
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
                    code!("$call.is_some()", call)
                } else {
                    code!("let Some($pattern) = $call", pattern, call)
                };
                (test, sides(code!("$stores $parse", stores, parse), print))
            }
            (choice, _) => (
                choice.map_or(code!("true"), |choice| self.takes(choice)),
                self.sequence(&group.then, true),
            ),
        }
    }

    fn group(&self, group: &Group) -> Sides {
        let (test, then) = self.open(group);
        let otherwise = self.sequence(&group.otherwise, true);
        let is_chain = matches!(group.otherwise[..], [Element::Group(_)]);
        let branches = |test, then, otherwise: Fragment| match is_chain {
            _ if otherwise.is_empty() => code!("if $test { $then }", test, then),
            true => code!("if $test { $then } else $otherwise", test, then, otherwise),
            false => code!("if $test { $then } else { $otherwise }", test, then, otherwise),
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
            all.parse.push(code!(
                "if $test { parser.start_clause(&mut seen[$index], $keyword)?; $parse } else ",
                test,
                index,
                keyword,
                parse
            ));
            if clause.when != Condition::AnyOf(Places::default()) {
                let when = self.subject.condition(&clause.when);
                let before = between.as_ref().map(|Sides { print, .. }| {
                    let is_spaced = clause.then.first().is_some_and(Element::is_whitespace);
                    let space = (!is_spaced).then(|| code!(r#"printer.write(" ");"#));
                    code!(
                        "if std::mem::replace(&mut follows_clause, true) { $print $space }",
                        print,
                        space
                    )
                });
                all.print.push(code!("if $when { $before $print }", when, before, print));
            }
        }
        let (count, tests) = (clauses.len(), all.parse);
        let Some((separator, Sides { parse, .. })) = separator.zip(between) else {
            let parse =
                code!("let mut seen = [false; $count]; loop { $tests { break; } }", count, tests);
            return sides(parse, all.print);
        };
        let (more, print) = (self.takes(separator.more), all.print);
        sides(
            code!(
                r#"let mut seen = [false; $count];
                loop {
                    $tests if seen.contains(&true) { return Err(parser.expected("a clause")); } else { break; }
                    if $more { $parse } else { break; }
                }"#,
                count,
                tests,
                more,
                parse
            ),
            if print.is_empty() {
                print
            } else {
                code!("let mut follows_clause = false; $print", print)
            },
        )
    }

    fn pairs(&self, pairs: &Struct) -> Sides {
        let starts_optional = pairs.entries[0].is_optional && pairs.entries.len() > 1;
        let (mut arms, mut required, mut print) =
            (Fragment::default(), Fragment::default(), Fragment::default());
        for (index, entry) in pairs.entries.iter().enumerate() {
            let (value, place, position) =
                (self.element(&entry.value, true), Place::Parameter(entry.parameter), index);
            let (parse, is_last) = (value.parse, index + 1 == pairs.entries.len());
            arms.push(if is_last {
                code!("{ $parse }", parse)
            } else {
                code!("if key == $position { $parse } else ", position, parse)
            });

            let mut key = format!("{} = ", entry.key);
            let separator = match index {
                _ if starts_optional => {
                    code!(r#"printer.write(std::mem::replace(&mut separator, ", "));"#)
                }
                0 => Fragment::default(),
                _ => {
                    key.insert_str(0, ", ");
                    Fragment::default()
                }
            };
            let value = value.print;
            let pair = code!("$separator printer.write($key); $value", separator, key, value);
            if entry.is_optional {
                let is_set = self.subject.test(place, true);
                print.push(code!("if $is_set { $pair }", is_set, pair));
            } else {
                let variable = self.subject.variable(place);
                required.push(code!(
                    "let $variable = keys.require(parser, $position, $variable)?;",
                    variable,
                    position
                ));
                print.push(pair);
            }
        }
        let keys = pairs.entries.iter().map(|entry| &entry.key);
        let read_key = if pairs.entries.len() == 1 {
            code!("keys.read(parser)?;")
        } else {
            code!("let key = keys.read(parser)?;")
        };
        let (first, more) =
            (self.takes(pairs.repeat.first), self.continues(pairs.repeat.more, ","));
        let separator = starts_optional.then(|| code!(r#"let mut separator = "";"#));
        sides(
            code!(
                "let mut keys = rt::StructKeys::new([$keys]);
                let mut more = $first;
                while more {
                    $read_key
                    $arms
                    more = $more;
                }
                $required",
                keys = commas(keys),
                first,
                read_key,
                arms,
                more,
                required
            ),
            code!("$separator $print", separator, print),
        )
    }
}

fn constant(value: &Constant) -> Fragment {
    match value {
        Constant::Bool(flag) => flag.to_fragment(),
        Constant::Integer(number) => number.to_fragment(),
        Constant::Text(text) => text.to_fragment(),
    }
}
