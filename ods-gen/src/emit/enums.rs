//! Enums and flag sets. Their conversions and operators come from two macros of the runtime.

use super::items::{self, Items, Lints, doc, quoted};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Enum, EnumCase, EnumKind, EnumMethod};
use crate::rust::{Fragment, Separator, ToFragment, code, each, word};

pub fn emit(out: &mut Items, enumeration: &Enum, methods: &[EnumMethod]) {
    let name = &enumeration.rust_name;
    let integer = format!("u{}", enumeration.width.next_power_of_two().max(8));
    let mut cases: Vec<&EnumCase> = enumeration.cases.iter().collect();
    let (mut lines, completes, members) = match &enumeration.kind {
        EnumKind::Int => {
            // The runtime finds a case by halving the list.
            cases.sort_by_key(|case| case.value);
            (int_enum(enumeration, &integer), "rt::int_enum!(", Lines::default())
        }
        EnumKind::Bits { separator, prefers_groups, .. } => {
            let constants = flags(enumeration, separator, *prefers_groups);
            (flag_set(enumeration, &integer), "rt::bit_enum!(", constants)
        }
    };
    let spelled = |case: &EnumCase| format!("{} = {}", case.rust_name, quoted(&case.text));
    let mut entries = vec![format!("{name} as {integer}")];
    entries.extend(cases.into_iter().map(spelled));
    lines.append(&Lines::filled(0, completes, &entries, ");"));
    out.push_lines(&lines);

    if !members.is_empty() {
        out.push_impl(name, &members);
    }
    out.push_methods(&word(name), methods.iter().map(|own| method(own, enumeration)).collect());
}

fn int_enum(enumeration: &Enum, integer: &str) -> Lines {
    let mut lines = Lines::docs(&rustdoc::lines("An enum", &enumeration.docs));
    lines.push(format_args!("#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]"));
    lines.allow(&variant_lints(enumeration));
    if !enumeration.cases.is_empty() {
        lines.push(format_args!("#[repr({integer})]"));
    }
    lines.push(format_args!("pub enum {} {{", enumeration.rust_name));
    lines.append(&each_case(enumeration, |name, value| format!("{name} = {value},")));
    lines.push(format_args!("}}"));
    lines
}

fn flag_set(enumeration: &Enum, integer: &str) -> Lines {
    let name = enumeration.rust_name.as_str();
    let mut lines = Lines::docs(&rustdoc::lines("A set of flags", &enumeration.docs));
    lines.push(format_args!("#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]"));
    lines.allow(&items::type_name_lints([name]));
    lines.push(format_args!("pub struct {name}({integer});"));
    lines
}

/// The constants of a set of flags.
fn flags(enumeration: &Enum, separator: &str, prefers_groups: bool) -> Lines {
    let mut lines =
        each_case(enumeration, |name, bits| format!("pub const {name}: Self = Self({bits:#x});"));
    let fields = [
        format!("separator: {},", quoted(separator)),
        format!("prefers_groups: {prefers_groups},"),
    ];
    lines.push(format_args!(
        "    const SYNTAX: rt::support::FlagSyntax = rt::support::FlagSyntax {{"
    ));
    fields.iter().for_each(|field| lines.push(format_args!("        {field}")));
    lines.push(format_args!("    }};"));
    lines
}

/// A member for each case, which `declare` makes of its name and its value.
fn each_case(enumeration: &Enum, declare: fn(&str, u64) -> String) -> Lines {
    let mut lines = Lines::default();
    for case in &enumeration.cases {
        lines.doc(&format!("Written {}.", rustdoc::code(&case.text)));
        lines.push(format_args!("{}", declare(&case.rust_name, case.value)));
    }
    lines.indented()
}

fn variant_lints(enumeration: &Enum) -> Lints {
    let (name, names) =
        (&enumeration.rust_name, || enumeration.cases.iter().map(|case| &case.rust_name));
    let all_alike = |part: fn(&str) -> Option<&str>| {
        names().all(|other| part(other) == names().next().and_then(|first| part(first)))
    };
    let repeats = names().any(|case| case.starts_with(name) || case.ends_with(name))
        || all_alike(|name| name.get(..2))
        || all_alike(|name| name.get(name.len().saturating_sub(2)..));
    let mut lints = items::type_name_lints(names().chain([name]).map(String::as_str));
    lints.0.extend((repeats && names().len() > 2).then_some("enum_variant_names"));
    lints
}

fn method(method: &EnumMethod, enumeration: &Enum) -> Fragment {
    let (name, returns) = (word(&method.name), &method.returns);
    let docs = doc(&format!("The {} of the case.", rustdoc::code(&method.field)));
    // The most common value goes last, where it needs no pattern.
    let commonest = method.arms.iter().max_by_key(|(cases, _)| cases.len());
    let rest = commonest.map(|(_, value)| value).filter(|_| !enumeration.is_bits());
    let arms = method.arms.iter().filter(|(_, value)| Some(value) != rest).map(|(cases, value)| {
        let cases = cases.iter().map(|case| Fragment::word(format!("Self::{case}")));
        code!(
            "$cases => $value,",
            cases = Fragment::joined(Separator::Operator("| "), cases),
            value
        )
    });
    let body = match rest {
        Some(only) if method.arms.len() == 1 => only.to_fragment(),
        Some(rest) => code!("match self { $arms _ => $rest }", arms = each(arms), rest),
        None => code!("match self { $arms _ => Default::default() }", arms = each(arms)),
    };
    let lints = items::allow(&[("match_like_matches_macro", returns.is("bool"))]);
    code!("$docs $lints pub fn $name(self) -> $returns { $body }", docs, lints, name, returns, body)
}
