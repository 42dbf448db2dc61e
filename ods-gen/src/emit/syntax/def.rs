//! The parser and the printer of a type or an attribute.
//!
//! A parser has one variable for each parameter. One that the text may leave out starts as its
//! default; a required one in a `struct` is an `Option` until the `struct` ends.

use super::{Emitter, Loaded, Sides, Subject, with_variables};
use crate::expr::RustType;
use crate::model::syntax::{DefFormat, Element, Place, places};
use crate::model::{Def, DefKind, Parameter};
use crate::rust::{Fragment, Node, ToFragment, after_commas, code, word};

/// The variables of a parser that are not parameters.
const RESERVED: &[&str] = &["parser", "ctx", "keys", "key", "more", "list", "flags"];

struct DefSubject<'a>(&'a Def);

/// The bodies of `fn(parser) -> Result<Type | Attr>` and of `fn(ty | attr, printer)`.
pub fn def(def: &Def, format: &DefFormat) -> (Fragment, Fragment) {
    let (subject, elements) = (DefSubject(def), &format.layout.elements);
    let Sides { parse, print } =
        Emitter { layout: &format.layout, subject: &subject }.sequence(elements, false);
    let declarations = subject.declarations(elements);
    let (view, constructor) = (word(&def.rust_name), word(&def.constructor));
    let arguments = (0..def.parameters.len()).map(|index| subject.lend(Place::Parameter(index)));
    let check = def.is_checked.then(|| code!("?"));
    let parse = code!(
        "$declarations $parse Ok($view::$constructor(ctx$arguments)$check.into())",
        declarations,
        parse,
        view,
        constructor,
        arguments = after_commas(arguments),
        check
    );
    let printed = if def.head.kind == DefKind::Type { code!("ty") } else { code!("attr") };
    (
        with_variables(&[("ctx", code!("parser.context()"))], parse),
        with_variables(
            &[
                ("ctx", code!("printer.context()")),
                ("this", code!("$view($printed)", view, printed)),
            ],
            print,
        ),
    )
}

impl DefSubject<'_> {
    fn parameter(&self, place: Place) -> &Parameter {
        match place {
            Place::Parameter(index) => &self.0.parameters[index],
            _ => unreachable!("the format of a type or an attribute holds only parameters"),
        }
    }

    /// The variables that are not declared where they are read.
    fn declarations(&self, elements: &[Element]) -> Fragment {
        let is_branching =
            |element: &&Element| matches!(element, Element::Group(_) | Element::Struct(_));
        let nested = places(elements.iter().filter(is_branching));
        let read = places(elements);
        let declarations = (0..self.0.parameters.len()).map(Place::Parameter).map(|place| {
            let (parameter, variable) = (self.parameter(place), self.variable(place));
            match &parameter.value.default {
                _ if !read.contains(&place) => self_type(parameter, &variable),
                _ if !nested.contains(&place) => Fragment::default(),
                Some(default) if parameter.is_optional => {
                    code!("let mut $variable = $default;", variable, default)
                }
                _ => code!("let mut $variable = None;", variable),
            }
        });
        declarations.collect()
    }

    fn getter(&self, place: Place) -> Fragment {
        crate::emit::def::value_of(self.0, self.parameter(place), code!("this"))
    }
}

fn self_type(parameter: &Parameter, variable: &Fragment) -> Fragment {
    let ty = &parameter.value.ty;
    let view = if let RustType::Option(inner) = ty { inner } else { ty };
    let given = match view {
        RustType::Type => code!("parser.expected_type()"),
        _ => code!("parser.expected_type().map(|ty| parser.narrow_type(ty)).transpose()?"),
    };
    match (ty, &parameter.value.default) {
        (RustType::Option(_), _) => code!("let $variable = $given;", variable, given),
        (_, Some(default)) => {
            code!(
                "let $variable = if let Some(ty) = $given { ty } else { $default };",
                variable,
                given,
                default
            )
        }
        (RustType::Type, None) => {
            code!("let $variable = $given.unwrap_or(Type::NONE);", variable, given)
        }
        (_, None) => {
            code!(
                r#"let $variable = $given.ok_or_else(|| parser.expected("a type after the attribute"))?;"#,
                variable,
                given
            )
        }
    }
}

impl Subject for DefSubject<'_> {
    fn variable(&self, place: Place) -> Fragment {
        let name = &self.parameter(place).rust_name;
        let is_temporary =
            name.strip_prefix("read").is_some_and(|rest| rest.parse::<usize>().is_ok());
        let suffix = if RESERVED.contains(&name.as_str()) || is_temporary { "_" } else { "" };
        Fragment::word(format!("{name}{suffix}"))
    }

    fn store(&self, place: Place, value: Fragment, is_nested: bool) -> Fragment {
        let variable = self.variable(place);
        match is_nested {
            false => code!("let $variable = $value;", variable, value),
            true if self.parameter(place).is_optional => {
                code!("$variable = $value;", variable, value)
            }
            true => code!("$variable = Some($value);", variable, value),
        }
    }

    fn lend(&self, place: Place) -> Fragment {
        let variable = self.variable(place);
        self.parameter(place).value.ty.borrow(variable.to_fragment())
    }

    fn load(&self, place: Place) -> Loaded {
        Loaded { code: self.give(place), is_borrowed: !self.parameter(place).value.ty.is_copy() }
    }

    fn give(&self, place: Place) -> Fragment {
        let (ty, getter) = (&self.parameter(place).value.ty, self.getter(place));
        if ty.returned() == ty.borrowed() { getter } else { ty.borrow(getter) }
    }

    fn test(&self, place: Place, is_set: bool) -> Fragment {
        let (parameter, value) = (self.parameter(place), self.getter(place));
        let not = |holds: bool| (!holds).then(|| code!("!"));
        let operator = if is_set { code!("!=") } else { code!("==") };
        let Some(default) = &parameter.value.default else {
            return is_set.to_fragment();
        };
        let borrowed_default = default.receiver_of("to_owned");
        match &parameter.value.ty {
            RustType::Option(_) if parameter.default_is_empty() && is_set => {
                code!("$value.is_some()", value)
            }
            RustType::Option(_) if parameter.default_is_empty() => code!("$value.is_none()", value),
            _ if parameter.default_is_empty() => {
                let not = not(!is_set);
                code!("$not$value.is_empty()", not, value)
            }
            RustType::Bool if matches!(default.node(), Node::Bool(_)) => {
                let not = not(is_set == (*default.node() == Node::Bool(false)));
                code!("$not$value", not, value)
            }
            RustType::String if borrowed_default.is_some() => {
                code!("$value $operator $borrowed_default", value, operator, borrowed_default)
            }
            RustType::F32 | RustType::F64 => {
                let float = parameter.value.ty.owned();
                code!(
                    "$value.to_bits() $operator $float::to_bits($default)",
                    value,
                    operator,
                    float,
                    default
                )
            }
            ty if ty.is_copy() && default.is_tight() => {
                code!("$value $operator $default", value, operator, default)
            }
            ty => {
                let (owned, value) = (ty.owned(), self.give(place));
                let borrowed = if *ty == RustType::String {
                    code!("default")
                } else {
                    ty.borrow(code!("default"))
                };
                code!(
                    "Some($default).is_some_and(|default: $owned| $value $operator $borrowed)",
                    default,
                    owned,
                    value,
                    operator,
                    borrowed
                )
            }
        }
    }
}
