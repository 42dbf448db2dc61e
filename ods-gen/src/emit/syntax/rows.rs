//! Reads and prints `each(..)` and `argument(..)`.
//!
//! A parser gathers the declared arguments of a region until it comes to the region, and a printer
//! takes them from the entry block one by one.

use super::op::OpSubject;
use super::unwritten::generic_if;
use super::{Emitter, Loaded, Sides, Subject, sides};
use crate::model::syntax::{ArgumentType, Element, EntryArgument, Field, Place, Repeat, Syntax};
use crate::model::{Arity, Presence};
use crate::rust::{Fragment, ToFragment, code, commas, each};

fn arguments_of(region: usize) -> Fragment {
    Fragment::word(format!("arguments_{region}"))
}

impl OpSubject<'_> {
    /// The variables for the regions whose arguments are declared before them.
    pub fn declare_arguments(&self) -> Sides {
        let mut all = Sides::default();
        for element in &self.format.layout.elements {
            if let Element::Field(Field {
                place: place @ Place::Regions(Some(index)),
                syntax: Syntax::RegionAfterArguments(_),
                ..
            }) = element
            {
                let (arguments, region) = (arguments_of(*index), self.load(*place).code);
                all.parse.push(code!(
                    "let mut $arguments = rt::support::DeclaredArguments::default();",
                    arguments
                ));
                all.print.push(code!(
                    "let mut $arguments = $region.arguments(ir).iter();",
                    arguments,
                    region
                ));
            }
        }
        all
    }

    /// The entries of the list at `place`, as a slice.
    fn entries(&self, place: Place) -> Fragment {
        match place {
            Place::Attribute(slot) => {
                code!(
                    "op.property_or_default(ir, $slot).and_then(|list| list.as_array(ctx)).unwrap_or_default()",
                    slot
                )
            }
            _ => self.load(place).code,
        }
    }
}

impl Emitter<'_> {
    /// An argument, which stands in an `each` if it takes its type from a list.
    pub(super) fn entry_argument(&self, argument: &EntryArgument) -> Sides {
        let arguments = arguments_of(argument.region);
        let next = code!(
            "let Some(&argument) = $arguments.next() else { return printer.use_generic_form(); };",
            arguments
        );
        let (parse, expected) = match &argument.ty {
            ArgumentType::Written => {
                let print = code!("$next printer.argument(argument);", next);
                return sides(code!("$arguments.push(parser.argument()?);", arguments), print);
            }
            ArgumentType::Fixed(ty) => (
                code!("$arguments.push(parser.argument_of($ty)?);", arguments, ty),
                code!("Some($ty)", ty),
            ),
            &ArgumentType::Of(place, source) => {
                let is_list = self.op().op.arity_of(place) == Arity::Variadic;
                let values = self.op().values(place);
                let (row, value) = match is_list {
                    true => (code!("row"), code!("$values.get(row)", values)),
                    false => (code!("0"), code!("$values.first()", values)),
                };
                (
                    code!(
                        "$arguments.push_untyped(parser.argument_of(Type::NONE)?, $source, $row);",
                        arguments,
                        source,
                        row
                    ),
                    code!("$value.map(|value| value.ty(ir))", value),
                )
            }
        };
        sides(parse, code!("$next printer.argument_of(argument, $expected);", next, expected))
    }

    pub(super) fn region_after_arguments(
        &self,
        place: Place,
        sources: &[Place],
        region: &Fragment,
    ) -> Sides {
        let Place::Regions(Some(index)) = place else {
            unreachable!("only one region has arguments")
        };
        let (arguments, types) =
            (arguments_of(index), sources.iter().map(|&source| self.op().slice(source)));
        sides(
            code!(
                "parser.body_after(state, $arguments, &[$types])?",
                arguments,
                types = commas(types)
            ),
            code!("printer.body_after($region, $arguments.len());", region, arguments),
        )
    }

    pub(super) fn rows(&self, repeat: Repeat, cells: &[Element], nested: bool) -> Sides {
        let (op, mut row, mut around) = (self.op(), Sides::default(), Sides::default());
        let (mut lengths, mut stores) = (Vec::new(), Fragment::default());
        for cell in cells {
            let Sides { parse, print } = match cell {
                Element::EntryArgument(argument) => self.entry_argument(argument),
                Element::Field(Field { place, syntax, .. }) => {
                    let (column, entries) =
                        (Fragment::word(format!("column_{}", lengths.len())), op.entries(*place));
                    lengths.push(code!("$column.len()", column));
                    around
                        .parse
                        .push(code!("let mut $column = rt::SmallVec::<[_; 4]>::new();", column));
                    around.print.push(code!("let $column = $entries;", column, entries));
                    let Sides { parse, print } = self.column(*place, &column, nested);
                    stores.push(parse);
                    around.print.push(print);
                    let code = if lengths.len() == 1 {
                        code!("entry")
                    } else {
                        code!("$column[row]", column)
                    };
                    let entry = Loaded { code, is_borrowed: false };
                    let Sides { parse, print } = self.value(*place, syntax, &entry);
                    sides(code!("$column.push($parse);", column, parse), print)
                }
                _ => self.sequence(std::slice::from_ref(cell), true),
            };
            row.parse.push(parse);
            row.print.push(print);
        }
        // With no list beside them, the rows take all arguments that are left.
        let rows = match cells.iter().find(|cell| matches!(cell, Element::EntryArgument(_))) {
            Some(Element::EntryArgument(argument)) if lengths.is_empty() => {
                code!("row in 0..$arguments.len()", arguments = arguments_of(argument.region))
            }
            _ => code!("(row, &entry) in column_0.iter().enumerate()"),
        };
        let others = lengths.iter().skip(1);
        let others =
            each(others.map(|length| generic_if(code!("$length != column_0.len()", length))));
        let (first, more) = (self.takes(repeat.first), self.continues(repeat.more, ","));
        // A parser counts the rows only where an argument takes its type from a list.
        let is_typed_by_list = |cell: &Element| {
            matches!(cell, Element::EntryArgument(EntryArgument { ty: ArgumentType::Of(place, _), .. })
                if op.op.arity_of(*place) == Arity::Variadic)
        };
        let step = cells.iter().any(is_typed_by_list).then(|| {
            around.parse.push(code!("let mut row = 0;"));
            code!("row += 1;")
        });
        let (Sides { parse: declare, print: load }, Sides { parse, print }) = (around, row);
        sides(
            code!(
                "$declare
                let mut more = $first;
                while more {
                    $parse
                    $step
                    more = $more;
                }
                $stores",
                declare,
                first,
                more,
                parse,
                step,
                stores
            ),
            code!(
                r#"$load
                $others
                for $rows {
                    printer.write(if row == 0 { "" } else { ", " });
                    $print
                }"#,
                load,
                rows,
                others,
                print
            ),
        )
    }

    /// What keeps the `column` that was read for `place`, and what checks that it will.
    fn column(&self, place: Place, column: &Fragment, nested: bool) -> Sides {
        let Place::Attribute(slot) = place else {
            return sides(
                self.subject.store(place, column.to_fragment(), nested),
                Fragment::default(),
            );
        };
        let store = self.subject.store(place, code!("Attr::array(ctx, &$column)", column), nested);
        if self.op().op.attributes[slot].presence != Presence::Optional {
            return sides(store, Fragment::default());
        }
        // No rows stand for no attribute.
        sides(
            code!("if !$column.is_empty() { $store }", column, store),
            generic_if(code!(
                "$column.is_empty() && op.property(ir, $slot).is_some()",
                column,
                slot
            )),
        )
    }
}
