//! What a module leaves to its user: the calls of hooks, the `Hooks` trait, and skeletons.

use indexmap::IndexMap;

use super::dialect::CORE_NAMES;
use super::items::{self, Items, doc, function};
use super::layout::Lines;
use super::rustdoc;
use crate::model::{Hook, HookKind, Module, StandardHook, StandardMethod, Unwritten};
use crate::rust::{Code, Fragment, Path, Signature, Ty, code, each, word};

/// Clippy may call a type with more parts than this too complex.
const MOST_PLAIN_TYPE_PARTS: usize = 6;

/// What a table holds to call `method` of the generated type `owner`.
pub fn entry(module: &Module, owner: &str, method: &StandardMethod) -> String {
    let entry = method.entry;
    if module.hooks_are_optional {
        format!("rt::hooks::IfWritten::<{owner}>::{}", entry.to_uppercase())
    } else {
        format!("rt::hooks::table::{entry}::<{owner}>()")
    }
}

/// The `impl`s that allow `owner` to implement `hooks`.
pub fn marks(owner: &str, hooks: impl Iterator<Item = StandardHook>) -> Lines {
    let mut lines = Lines::default();
    for StandardHook { name, .. } in hooks {
        lines.push(format_args!("impl rt::hooks::declared::{name} for {owner} {{}}"));
    }
    lines
}

/// The attribute that makes the compiler say what is `lacking`, and which `impl` to write.
pub fn on_unimplemented(
    lacking: &str,
    name: &str,
    signatures: impl Iterator<Item = Signature>,
) -> Fragment {
    let escaped =
        |signature: Signature| signature.to_string().replace('{', "{{").replace('}', "}}");
    let functions: String = signatures.map(|signature| escaped(signature) + " {{ .. }} ").collect();
    let (message, note) = (
        format!("`{{Self}}` lacks {lacking}"),
        format!("write `impl {name} for {{Self}} {{{{ {functions}}}}}`"),
    );
    code!("#[diagnostic::on_unimplemented(message = $message, note = $note)]", message, note)
}

/// How a hook is called in messages.
fn title(hook: &Hook) -> String {
    match &hook.kind {
        HookKind::Named => format!("Hooks::{}", hook.name),
        HookKind::Interface { path, owner } if hook.name.is_empty() => {
            format!("impl {path} for {owner}")
        }
        HookKind::Trait { owner, .. } | HookKind::Interface { owner, .. } => {
            format!("{owner}::{}", hook.name)
        }
    }
}

/// The function as it stands until it is written.
fn stand_in(hook: &Hook, is_optional: bool) -> Fragment {
    let Some(body) = stand_in_body(hook, is_optional) else {
        let error = code!("rt::hooks::unwritten($title)", title = title(hook));
        let body = match &hook.returns {
            returns if returns.is("Result") => code!("Err($error)", error),
            returns if returns.is("Rewrite") => code!("Err($error.into())", error),
            _ => code!(r#"panic!("{}", $error.message())"#, error),
        };
        return function(hook.signature().using(|_| false), body);
    };
    function(hook.signature().using(|name| body.uses(name)), body)
}

/// What [`stand_in`] does, unless it fails.
fn stand_in_body(hook: &Hook, is_optional: bool) -> Option<&Code> {
    match &hook.unwritten {
        Unwritten::Harmless(body) => Some(body),
        Unwritten::Unknown(body) | Unwritten::Declines(body) if is_optional => Some(body),
        _ => None,
    }
}

/// Whether the skeleton of `hook` names `item`: the runtime, or one of its core names.
fn skeleton_uses(hook: &Hook, item: &str) -> bool {
    let implemented = match &hook.kind {
        HookKind::Named => None,
        HookKind::Trait { path, .. } | HookKind::Interface { path, .. } => {
            Some(Path::from(&**path))
        }
    };
    let mut types = hook.parameters.iter().map(|(_, ty)| ty).chain([&hook.returns]);
    let in_body = || stand_in_body(hook, false).map_or(item == "rt", |body| body.uses(item));
    implemented.is_some_and(|path| Ty::from(path).uses(item))
        || !hook.name.is_empty() && (types.any(|ty| ty.uses(item)) || in_body())
}

fn attributes(hook: &Hook) -> Fragment {
    let docs = (!hook.purpose.is_empty()).then(|| doc(&rustdoc::line(&hook.purpose)));
    let lints = items::signature_lints(
        "",
        hook.receiver.is_some(),
        hook.parameters.iter().map(|(name, _)| name),
    );
    // A custom directive returns a tuple of all that it reads.
    let is_complex = hook.returns.parts().count() > MOST_PLAIN_TYPE_PARTS;
    let complexity = items::allow(&[("type_complexity", is_complex)]);
    code!("$docs $lints $complexity", docs, lints, complexity)
}

fn named(module: &Module) -> impl Iterator<Item = &Hook> {
    module.hooks.iter().filter(|hook| hook.kind == HookKind::Named)
}

/// An imported dialect always has the trait, so that its `impl` outlasts changes to the definitions.
fn has_named_hooks(module: &Module) -> bool {
    let has_owner = module.dialect.is_some() || !module.rule_sets.is_empty();
    has_owner && (module.hooks_are_optional || named(module).next().is_some())
}

/// The trait `Hooks`.
pub fn named_hooks(out: &mut Items, module: &Module) {
    if !has_named_hooks(module) {
        return;
    }
    if module.dialect.is_none() {
        let owner = word(module.hooks_owner());
        out.push(code!(
            "/// Implements [`Hooks`], as there is no dialect here to do that.
            pub struct $owner;
            #[allow(dead_code)]
            type Dialect = $owner;",
            owner
        ));
    }
    let methods = named(module).map(|hook| {
        let (attributes, signature) = (attributes(hook), hook.signature());
        let method = if module.hooks_are_optional {
            stand_in(hook, true)
        } else {
            code!("$signature;", signature)
        };
        code!("$attributes $method", attributes, method)
    });
    let required = named(module).filter(|_| !module.hooks_are_optional).map(Hook::signature);
    let hint = on_unimplemented("the functions that its definitions call", "Hooks", required);
    out.push(code!(
        "/// The functions that the definitions call by name. The dialect's struct implements them.
        $hint
        pub trait Hooks { $methods }",
        hint,
        methods = each(methods)
    ));
}

/// A module with an `impl` for each hook that must be written; empty if there is none.
pub fn hook_skeletons(module: &Module) -> String {
    let mut impls: IndexMap<(&str, &str), Vec<&Hook>> = IndexMap::new();
    if has_named_hooks(module) {
        let required = named(module).filter(|_| !module.hooks_are_optional);
        impls.insert(("Hooks", module.hooks_owner()), required.collect());
    }
    for hook in module.hooks.iter().filter(|_| !module.hooks_are_optional) {
        if let HookKind::Trait { path, owner } | HookKind::Interface { path, owner } = &hook.kind {
            impls.entry((path, owner)).or_default().push(hook);
        }
    }
    if impls.is_empty() {
        return String::new();
    }
    let is_used = |name: &&str| impls.values().flatten().any(|hook| skeleton_uses(hook, name));
    let names = CORE_NAMES.into_iter().filter(is_used);
    let imports: Vec<&str> =
        is_used(&"rt").then_some("self as rt").into_iter().chain(names).collect();
    let mut out = Items::default();
    if module.hooks_are_optional {
        // So that a line of the report compiles here as it stands.
        out.push(Fragment::line(
            "#[allow(unused_imports)]\nuse ods_runtime::{self as rt, prelude::*};".to_owned(),
        ));
    } else if !imports.is_empty() {
        out.push_lines(&Lines::filled(0, "use ods_runtime::{", &imports, "};"));
    }
    out.push(code!("use super::*;"));
    impls.iter().for_each(|(&(path, owner), hooks)| out.push(skeleton(path, owner, hooks)));
    format!(
        "//! What the definitions of {} leave to Rust.\n{}",
        rustdoc::code(&module.name),
        out.into_text()
    )
}

fn skeleton(path: &str, owner: &str, hooks: &[&Hook]) -> Fragment {
    let functions = hooks.iter().filter(|hook| !hook.name.is_empty()).map(|hook| {
        let (attributes, function) = (attributes(hook), stand_in(hook, false));
        code!("$attributes $function", attributes, function)
    });
    let (path, owner) = (word(path), word(owner));
    code!("impl $path for $owner { $functions }", path, owner, functions = each(functions))
}
