//! The handle, the constructor, the getters and the table of a type or an attribute.

use super::items::{self, Items, doc};
use super::routines::{Kind, Names};
use super::{by_name, hooks, interface, rustdoc, sub_elements};
use crate::expr::RustType;
use crate::model::{Alias, Def, DefKind, Module, Parameter, StandardHook};
use crate::rust::{Fragment, ToFragment, Ty, after_commas, code, commas, each, word};

/// The names that differ between types and attributes.
struct Words {
    handle: Fragment,
    variable: Fragment,
    info: Fragment,
    implement: Fragment,
    keep_text: Fragment,
}

impl Words {
    fn of(def: &Def) -> Self {
        let [handle, variable, info, implement, keep_text] = match def.head.kind {
            DefKind::Type => ["Type", "ty", "TypeInfo", "dialect_type", "type_of_text"],
            DefKind::Attr => ["Attr", "attr", "AttrInfo", "dialect_attr", "attr_of_text"],
        };
        let variable = Fragment::variable(variable);
        let [handle, info, implement, keep_text] = [handle, info, implement, keep_text].map(word);
        Self { handle, variable, info, implement, keep_text }
    }
}

pub fn emit(out: &mut Items, module: &Module, def: &Def, names: &Names) {
    let Words { handle, implement, .. } = Words::of(def);
    let title = rustdoc::code(&def.spelling());
    out.push_handle(
        &rustdoc::lines(&title, &def.docs),
        [&def.rust_name, &handle.to_string(), &implement.to_string(), &def.table],
    );
    out.extend(storage(def));
    let name = word(&def.rust_name);
    let (constructor, getters, extra) = (constructor(module, def), getters(def), &def.items);
    let builders = def
        .builders
        .iter()
        .map(|builder| items::written_function(builder, None, constructed(def), "Makes one."));
    out.push(code!(
        "impl $name {
            $constructor
            $builders
            $getters
            $extra
        }",
        name,
        constructor,
        builders = each(builders),
        getters,
        extra = each(extra)
    ));
    out.push(sub_elements::rebuild(def));
    out.push(by_name::implementation(def));
    interface::implementations(out, &name, &def.interfaces);
    out.push_lines(&hooks::marks(&def.rust_name, def.hooks.iter().copied()));
    out.extend(table(module, def, names));
}

fn storage(def: &Def) -> Fragment {
    let name = word(&def.storage);
    let fields = def.parameters.iter().map(|parameter| {
        let (name, ty) = (word(&parameter.rust_name), parameter.value.ty.stored());
        code!("$name: $ty,", name, ty)
    });
    match fields.len() {
        0 => Fragment::default(),
        _ => code!(
            "#[derive(PartialEq, Eq, Hash)] struct $name { $fields }",
            name,
            fields = each(fields)
        ),
    }
}

fn constructed(def: &Def) -> Ty {
    if def.is_checked { "Result<Self>" } else { "Self" }.into()
}

fn constructor(module: &Module, def: &Def) -> Fragment {
    let (handle, storage) = (Words::of(def).handle, word(&def.storage));
    let fields = def.parameters.iter().map(|parameter| {
        let (name, ty) = (word(&parameter.rust_name), &parameter.value.ty);
        let hook = parameter.to_storage.as_ref();
        let stored = ty.store(
            hook.map_or_else(|| name.to_fragment(), |hook| code!("$hook(ctx, $name)", hook, name)),
        );
        if ty.is_stored_as_given() && hook.is_none() {
            name.to_fragment()
        } else {
            code!("$name: $stored", name, stored)
        }
    });
    let stored = if def.parameters.is_empty() {
        code!("()")
    } else {
        code!("$storage { $fields }", storage, fields = commas(fields))
    };
    let made = code!("Self($handle::define(ctx, Self::INFO, $stored))", handle, stored);
    let conditions = def.conditions.iter().map(|(condition, failure)| {
        code!("rt::support::require($condition, $failure)?;", condition, failure)
    });
    let verify = hook_entry(module, def, StandardHook::VERIFY_PARAMETERS, 0);
    let (docs, body) = match (def.is_checked, verify) {
        (false, _) => ("The one with these parameters.", made),
        (true, None) => {
            (CHECKED_DOCS, code!("$conditions Ok($made)", conditions = each(conditions), made))
        }
        (true, Some(verify)) => (
            CHECKED_DOCS,
            code!(
                "$conditions let made = $made; $verify(made, ctx)?; Ok(made)",
                conditions = each(conditions),
                made,
                verify
            ),
        ),
    };
    let names = || def.parameters.iter().map(|parameter| parameter.rust_name.as_str());
    let lints = items::signature_lints(&def.constructor, false, names().chain(["ctx"]));
    let (docs, name, returns, names) =
        (doc(docs), word(&def.constructor), constructed(def), names().map(word));
    let types = def.parameters.iter().map(|parameter| parameter.value.ty.borrowed());
    let parameters = after_commas(names.zip(types).map(|(name, ty)| code!("$name: $ty", name, ty)));
    code!(
        "$docs $lints pub fn $name(ctx: &Context$parameters) -> $returns { $body }",
        docs,
        lints,
        name,
        parameters,
        returns,
        body
    )
}

const CHECKED_DOCS: &str =
    "The one with these parameters, or an error if they fail the definition's checks.";

fn getters(def: &Def) -> Fragment {
    if def.parameters.is_empty() {
        return Fragment::default();
    }
    let (getters, storage) =
        (def.parameters.iter().map(|parameter| getter(def, parameter)), word(&def.storage));
    code!(
        "$getters
        fn stored(self, ctx: &Context) -> &$storage {
            self.0.parameters(ctx).expect(rt::support::ONLY_TEXT)
        }",
        getters = each(getters),
        storage
    )
}

/// The value of `parameter` in the instance `view`, which must not be kept as text.
pub fn value_of(def: &Def, parameter: &Parameter, view: Fragment) -> Fragment {
    let name = word(&parameter.rust_name);
    if def.keeps_text {
        stored_value(parameter, view)
    } else {
        code!("$view.$name(ctx)", view, name)
    }
}

fn stored_value(parameter: &Parameter, view: Fragment) -> Fragment {
    let name = word(&parameter.rust_name);
    let value = parameter.value.ty.load(code!("$view.stored(ctx).$name", view, name));
    match &parameter.from_storage {
        Some(hook) => code!("$hook(ctx, $value)", hook, value),
        None => value,
    }
}

fn getter(def: &Def, parameter: &Parameter) -> Fragment {
    let docs = doc(&rustdoc::sentence(
        &format!("The parameter `{}`", parameter.td_name),
        &parameter.summary,
    ));
    let (lints, name) =
        (items::signature_lints(&parameter.rust_name, true, ["ctx"]), word(&parameter.rust_name));
    let (returns, value) = (parameter.value.ty.returned(), stored_value(parameter, code!("self")));
    // Without `for`, the compiler would refuse the definition, and not just a call.
    let bound = def.keeps_text.then(|| code!("where for<'any> Self: rt::hooks::WrittenSyntax"));
    code!(
        "$docs #[inline] $lints pub fn $name(self, ctx: &Context) -> $returns $bound { $value }",
        docs,
        lints,
        name,
        returns,
        bound,
        value
    )
}

/// The table entry of method `index` of `hook`, if `def` has that hook.
fn hook_entry(module: &Module, def: &Def, hook: StandardHook, index: usize) -> Option<Fragment> {
    def.hooks
        .contains(&hook)
        .then(|| word(&hooks::entry(module, &def.rust_name, &hook.methods[index])))
}

fn table(module: &Module, def: &Def, names: &Names) -> Fragment {
    let Words { variable, info, .. } = Words::of(def);
    let (owner, table, dialect, mnemonic) =
        (word(&def.rust_name), word(&def.table), &def.head.dialect, &def.mnemonic);
    let [parse, print] = [Kind::Parse, Kind::Print].map(|kind| names.of(kind).next().map(word));
    let alias = match (def.alias, hook_entry(module, def, StandardHook::ALIAS, 0)) {
        (Some(Alias::Mnemonic), _) => code!("Some(|_, _| Some($mnemonic.to_owned()))", mnemonic),
        (_, Some(alias)) => {
            code!("Some(|$variable, ctx| $alias($owner($variable), ctx))", variable, alias, owner)
        }
        _ => code!("None"),
    };
    let ty = (def.head.kind == DefKind::Attr).then(|| code!("ty: $ty,", ty = own_type(def)));
    let vtables = interface::vtables(&def.rust_name, &def.interfaces, &def.vtables);
    let vtables = vtables.chain(sub_elements::vtable(def)).chain(by_name::vtable(def));
    code!(
        "static $table: rt::$info = rt::$info {
            dialect: $dialect,
            mnemonic: $mnemonic,
            parse: $parse,
            print: $print,
            $ty
            alias: $alias,
            interfaces: &[$vtables],
        };",
        table,
        info,
        dialect,
        mnemonic,
        parse,
        print,
        ty,
        alias,
        vtables = commas(vtables)
    )
}

/// The function that gives the type of a typed attribute.
fn own_type(def: &Def) -> Fragment {
    let Some(parameter) = def.type_parameter.map(|index| &def.parameters[index]) else {
        // Only C++ can work the type out, so the one in the text is kept.
        return match def.keeps_text && def.lists_typed_attr {
            true => code!(
                "Some(|attr, ctx| attr
                .parameters(ctx)
                .map_or(Type::NONE, rt::support::KeptText::ty))"
            ),
            false => code!("None"),
        };
    };
    let owner = word(&def.rust_name);
    let value = value_of(def, parameter, code!("$owner(attr)", owner));
    let conversion = match &parameter.value.ty {
        RustType::Type => Fragment::default(),
        RustType::Option(inner) if **inner == RustType::Type => code!(".unwrap_or(Type::NONE)"),
        RustType::Option(_) => code!(".map_or(Type::NONE, Type::from)"),
        _ => code!(".into()"),
    };
    let ty = code!("$value$conversion", value, conversion);
    match def.keeps_text {
        true => {
            code!(
                "Some(|attr, ctx| attr.parameters(ctx).map_or_else(|| $ty, rt::support::KeptText::ty))",
                ty
            )
        }
        false => code!("Some(|attr, ctx| $ty)", ty),
    }
}

/// The bodies of the parser and the printer.
pub fn syntax(module: &Module, def: &Def) -> (Fragment, Fragment) {
    let Words { handle, variable, keep_text, .. } = Words::of(def);
    let (owner, constructor) = (word(&def.rust_name), word(&def.constructor));
    let kept = code!("rt::support::$keep_text(parser, $owner::INFO)", keep_text, owner);
    let hook = |index| hook_entry(module, def, StandardHook::PARAMETER_SYNTAX, index);
    let (parse, print) = match (hook(0).zip(hook(1)), &def.format) {
        (Some((parse, print)), _) if def.keeps_text => (
            code!(
                "match $parse { Some(parse) => parse(parser).map($handle::from), None => $kept }",
                parse,
                handle,
                kept
            ),
            code!(
                "if let Some(print) = $print { print($owner($variable), printer); }",
                print,
                owner,
                variable
            ),
        ),
        (Some(_), _) => (
            code!(
                "<$owner as rt::hooks::ParameterSyntax>::parse(parser).map($handle::from)",
                owner,
                handle
            ),
            code!(
                "rt::hooks::ParameterSyntax::print($owner($variable), printer);",
                owner,
                variable
            ),
        ),
        (None, Some(format)) if def.keeps_text => {
            let (parse, print) = super::syntax::def(def, format);
            (
                code!(
                    "rt::support::unless_unwritten(parser, |parser| { $parse }).unwrap_or_else(|| $kept)",
                    parse,
                    kept
                ),
                print,
            )
        }
        (None, Some(format)) => super::syntax::def(def, format),
        (None, None) if def.keeps_text => (kept, Fragment::default()),
        (None, None) if def.is_checked => (
            code!(
                "$owner::$constructor(parser.context()).map($handle::from)",
                owner,
                constructor,
                handle
            ),
            Fragment::default(),
        ),
        (None, None) => (
            code!("Ok($owner::$constructor(parser.context()).into())", owner, constructor),
            Fragment::default(),
        ),
    };
    let print_text = code!(
        "rt::support::print_kept_text($variable.parameters(printer.context()), printer)",
        variable
    );
    match (def.keeps_text, print.is_empty()) {
        (false, _) => (parse, print),
        (true, true) => (parse, code!("$print_text;", print_text)),
        (true, false) => (parse, code!("if $print_text { return; } $print", print_text, print)),
    }
}
