//! What lets code that lacks a definition's Rust type read its parameters and make instances.

use crate::expr::RustType;
use crate::model::Def;
use crate::rust::{Fragment, after_commas, code, each, word};

/// The entry among the interfaces in the table of `def`, if it asks for one.
pub fn vtable(def: &Def) -> Option<Fragment> {
    let storage = word(&def.storage);
    def.has_parameters_by_name.then(|| code!("&rt::support::Reflection::of::<$storage>()", storage))
}

pub fn implementation(def: &Def) -> Fragment {
    if !def.has_parameters_by_name {
        return Fragment::default();
    }
    let [storage, owner, constructor] =
        [&def.storage, &def.rust_name, &def.constructor].map(|name| word(name));
    let arms = def.parameters.iter().map(|parameter| {
        let (name, field) = (&parameter.rust_name, word(&parameter.rust_name));
        code!("$name => Some(&self.$field),", name, field)
    });
    let arguments = def.parameters.iter().map(|parameter| {
        let (name, ty) = (&parameter.rust_name, &parameter.value.ty);
        let (owned, default) = (ty.owned(), &parameter.value.default);
        let default =
            default.as_ref().map_or(code!("None"), |default| code!("Some($default)", default));
        ty.borrow(code!("given.take::<$owned>($name, $default)?", owned, name, default))
    });
    let checked = def.is_checked.then(|| code!("?"));
    let keyword = match &def.parameters[..] {
        [only] if matches!(only.value.ty, RustType::Enum(_)) => {
            let field = word(&only.rust_name);
            let made = def.is_checked.then(|| code!(".ok()?"));
            code!(
                "fn keyword(&self) -> Option<String> { Some(self.$field.to_string()) }
                fn from_keyword(keyword: &str, ctx: &Context) -> Option<rt::SubElement> {
                    Some($owner::$constructor(ctx, keyword.parse().ok()?)$made.into())
                }",
                field,
                owner,
                constructor,
                made
            )
        }
        _ => Fragment::default(),
    };
    code!(
        "impl rt::support::Reflect for $storage {
            fn get(&self, name: &str) -> Option<&dyn std::any::Any> {
                match name { $arms _ => None }
            }
            fn make(given: &mut rt::NamedParameters, ctx: &Context) -> Result<rt::SubElement> {
                Ok($owner::$constructor(ctx$arguments)$checked.into())
            }
            $keyword
        }",
        storage,
        arms = each(arms),
        owner,
        constructor,
        arguments = after_commas(arguments),
        checked,
        keyword
    )
}
