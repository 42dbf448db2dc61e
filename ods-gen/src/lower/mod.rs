//! Turns records into the model, and finds every mistake on the way.
//!
//! Only MLIR's class and field names are relied on, so the records may come from our prelude or
//! from MLIR's own files. A part that is wrong is reported and left out, and what depends on it is
//! not checked, so that one mistake gives one error.

mod bytecode;
mod catalog;
mod class_of;
mod constraints;
mod counterparts;
mod def;
mod deprecated;
mod dialect;
mod enum_methods;
mod enums;
mod fields;
mod folds;
mod homes;
mod identity;
mod implementations;
mod inference;
mod interface;
mod op;
mod op_interfaces;
mod op_traits;
mod parts;
mod pass;
mod pass_option;
mod placement;
mod plain_mistakes;
mod repeats;
mod rule;
mod rust;
mod sizes;
mod symbols;
mod traits;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::catalog::{Catalog, ItemId, View};
pub use self::counterparts::Counterparts;
use self::fields::{docs, set_bit};
use self::identity::ItemKind;
use self::placement::Transforms;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expr::{self, Translator};
use crate::format::{Formats, directives_of_any_length};
use crate::model::{
    AttrKind, Constraint, DefRef, Dialect, Enum, Hook, HookKind, InterfaceRef, Model, Module,
    Options, StandardHook, Subject, TypeConstraint, Unwritten,
};
use crate::naming::{self, Scope};
use crate::rust::{Code, Expr};
use crate::source::{SourceMap, Span};
use crate::tablegen::{Record, Records};
use crate::threads::alongside;

/// Merges what `files` define, and lowers the dialects that `options` ask for.
///
/// The model is fit to be emitted only if no error was added to `diagnostics`.
pub fn lower(
    files: &[Records],
    counterparts: &Counterparts,
    sources: &SourceMap,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Model {
    let mut found = Diagnostics::new();
    let read_uses = || {
        let mut found = Diagnostics::new();
        rust::check_names(files, &mut found);
        deprecated::warn_of_uses(files, &mut found);
        (found, directives_of_any_length(if options.import { files } else { &[] }))
    };
    let (catalog, (of_uses, of_any_length)) =
        alongside(|| Catalog::new(files, counterparts, sources, options, &mut found), read_uses);
    found.append(of_uses);
    // The first module adopts the stray enums that any module uses, so it is lowered last.
    let homes = catalog.generated_homes().rev();
    let transforms = placement::transforms(files, &catalog, sources);
    let lower = |home: usize| {
        let formats = Formats::new(files, &catalog.homes[home].name, of_any_length.clone());
        Lowering::new(files, &catalog, home, formats, options, &mut found).run(&transforms, sources)
    };
    let mut modules: Vec<Module> = homes.map(lower).collect();
    modules.reverse();
    diagnostics.append_sorted(found);
    Model { modules }
}

/// The lowering of one module.
struct Lowering<'r, 'd> {
    files: &'r [Records],
    catalog: &'r Catalog<'r>,
    home: usize,
    diagnostics: &'d mut Diagnostics,
    translator: Translator<'r>,
    formats: Formats<'r>,
    module: Module,
    /// The definition that is being lowered.
    owner: Option<Record<'r>>,
    statics: Scope,
    /// The names of the methods that have been added to `Hooks`.
    named_hooks: FxHashSet<String>,
    constraints: FxHashMap<(Subject, String, Expr), Arc<Constraint>>,
    type_constraints: FxHashMap<Record<'r>, Arc<TypeConstraint>>,
    attr_kinds: FxHashMap<Record<'r>, Arc<AttrKind>>,
    /// The functions that traits such as `RustVerifier` name.
    hook_paths: FxHashMap<Record<'r>, Option<Expr>>,
    enums: FxHashMap<ItemId, Arc<Enum>>,
    defs: FxHashMap<ItemId, Arc<DefRef>>,
    interfaces: FxHashMap<ItemId, Arc<InterfaceRef>>,
    /// The enums whose cases the options of passes list, with their C++ names.
    option_enums: Vec<(String, Arc<Enum>)>,
}

impl<'r, 'd> Lowering<'r, 'd> {
    fn new(
        files: &'r [Records],
        catalog: &'r Catalog<'r>,
        home: usize,
        formats: Formats<'r>,
        options: &Options,
        diagnostics: &'d mut Diagnostics,
    ) -> Self {
        let mut statics = Scope::new(catalog::RESERVED);
        statics.claim(catalog.homes[home].rust_name.clone());
        // A tuple struct is a value too.
        for (_, item) in catalog.items_of(home) {
            statics.claim(item.rust_name.clone());
        }
        Self {
            files,
            catalog,
            home,
            diagnostics,
            translator: Translator::new(files, View { catalog, home }, options.import),
            formats,
            module: Module {
                name: catalog.homes[home].name.clone(),
                sources: catalog.input_names.clone(),
                hooks_are_optional: options.import,
                is_ported: options.ports
                    && crate::ports::exists(&catalog.homes[home].name)
                    && !catalog.homes[home].record.is_some_and(crate::ports::is_namesake),
                ..Module::default()
            },
            owner: None,
            statics,
            named_hooks: FxHashSet::default(),
            constraints: FxHashMap::default(),
            type_constraints: FxHashMap::default(),
            attr_kinds: FxHashMap::default(),
            hook_paths: FxHashMap::default(),
            enums: FxHashMap::default(),
            defs: FxHashMap::default(),
            interfaces: FxHashMap::default(),
            option_enums: Vec::new(),
        }
    }

    fn run(mut self, transforms: &[Transforms<'r>], sources: &SourceMap) -> Module {
        let own: Vec<_> = transforms.iter().filter(|file| file.home == self.home).collect();
        self.module.dialect = self.dialect();
        let bundled = self.catalog.homes.iter().filter(|home| home.is_bundled);
        self.module.bundled_dialects = bundled.map(|home| home.name.clone()).collect();
        self.module.interfaces = self.each(ItemKind::Interface, Self::interface);
        self.module.defs = self.each(ItemKind::Def, Self::def);
        self.module.ops = self.ops();
        let passes: Vec<_> = own.iter().flat_map(|file| &file.passes).copied().collect();
        self.module.passes = self.passes(&passes);
        let checks = self.translator.hook_count();
        self.module.rule_sets = self.rule_sets(&own, sources);
        self.module.canonicalizers = self.canonicalizers();
        self.module.enums = self.each(ItemKind::Enum, Self::enumeration);
        self.module.enums.extend(self.option_enums.drain(..).map(|(_, listed)| listed));
        self.module.enum_methods = self.enum_methods();
        self.depend_on_named_dialects();
        self.check_mnemonics();
        self.module
            .bundled_dialects
            .extend(self.catalog.bundled_dialects.take().into_iter().map(str::to_owned));
        self.check_op_names();
        self.module.missing_dialects =
            self.catalog.missing_dialects.take().into_iter().map(str::to_owned).collect();
        self.module.tolerated.extend(self.catalog.tolerated.take());
        self.module.tolerated.extend(self.translator.tolerated().cloned());
        let hooks = &mut self.module.hooks;
        hooks.extend(self.formats.into_hooks());
        let snippets = self.translator.into_hooks().into_iter().enumerate();
        hooks.extend(snippets.map(|(index, hook)| snippet_hook(hook, index >= checks)));
        self.module
    }

    fn each<T>(&mut self, kind: ItemKind, lower: impl Fn(&mut Self, ItemId) -> T) -> Vec<T> {
        let catalog = self.catalog;
        let wanted = catalog.items_of(self.home).filter(|(_, item)| {
            item.kind == kind && item.is_wanted.get() && !catalog.damaged.contains(&item.record)
        });
        let lowered = wanted.map(|(id, item)| {
            self.owner = Some(item.record);
            lower(self, id)
        });
        lowered.collect()
    }

    fn dialect(&mut self) -> Option<Dialect> {
        let home = &self.catalog.homes[self.home];
        let record = home.record?;
        let fields = [
            ("hasConstantMaterializer", StandardHook::MATERIALIZE_CONSTANT),
            ("hasOperationAttrVerify", StandardHook::VERIFY_OP_ATTRIBUTE),
            ("hasRegionArgAttrVerify", StandardHook::VERIFY_ARGUMENT_ATTRIBUTE),
            ("hasRegionResultAttrVerify", StandardHook::VERIFY_RESULT_ATTRIBUTE),
        ];
        let hooks = fields.into_iter().filter_map(|(field, hook)| {
            self.require(hook, &home.rust_name, set_bit(record, field)?);
            Some(hook)
        });
        let hooks = hooks.collect();
        Some(Dialect {
            hooks,
            dependencies: self.dependencies(record),
            discardable_attrs: self.discardable_attrs(record),
            rust_name: home.rust_name.clone(),
            docs: docs(record),
        })
    }

    /// The dialect and the ops that may have a `Canonicalize` hook.
    fn canonicalizers(&self) -> Vec<String> {
        let home = &self.catalog.homes[self.home];
        let ops = self.catalog.items_of(self.home).filter(|(_, item)| item.kind == ItemKind::Op);
        let owners = home.record.map(|dialect| (dialect, &home.rust_name)).into_iter();
        let owners = owners.chain(ops.map(|(_, op)| (op.record, &op.rust_name)));
        let asks = |record| {
            ["hasCanonicalizer", "hasCanonicalizeMethod"]
                .iter()
                .any(|field| set_bit(record, field).is_some())
        };
        owners.filter(|&(record, _)| asks(record)).map(|(_, name)| name.clone()).collect()
    }

    /// Whether the dialect is imported: the one switch that makes hooks optional and
    /// [`Self::refuse`] lenient.
    fn is_import(&self) -> bool {
        self.module.hooks_are_optional
    }

    /// An error at `span` in the current definition.
    fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.in_context(Diagnostic::error(span, message))
    }

    /// Points at the current definition too if the mistake came to it from a class, and at the
    /// `defm` that made it.
    fn in_context(&self, mut error: Diagnostic) -> Diagnostic {
        let Some(owner) = self.owner else {
            return error;
        };
        if error.span().file() != owner.span().file() || error.span() < owner.span() {
            error = error.note(owner.span(), "in this definition");
        }
        match owner.instantiated_at().last().filter(|_| !owner.is_anonymous()) {
            Some(defm) => error.note(defm, "in a definition that this makes"),
            None => error,
        }
    }

    /// Reports a mistake that leaves nothing sensible to generate.
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// Reports a mistake that `mlir-tblgen` lets pass, and that therefore does not stop an import.
    fn refuse(&mut self, diagnostic: Diagnostic) {
        if self.is_import() {
            self.module.tolerated.push(diagnostic);
        } else {
            self.report(diagnostic);
        }
    }

    /// Notes that the generated type `owner` must implement `hook`.
    fn require(&mut self, hook: StandardHook, owner: &str, span: Span) {
        self.module.hooks.extend(hook.functions(owner, span));
    }

    /// Adds a method to `Hooks`, unless it is there, and gives its path.
    fn named_hook(&mut self, hook: Hook) -> Expr {
        let path = Expr::hook(&hook.name);
        if self.named_hooks.insert(hook.name.clone()) {
            self.module.hooks.push(hook);
        }
        path
    }

    /// The path of the hook that stands for the C++ check of the trait or interface `name`.
    fn check_hook(&mut self, name: &str, span: Span) -> Expr {
        self.named_hook(Hook {
            span,
            kind: HookKind::Named,
            receiver: None,
            name: naming::snake(&format!("verify_{name}")),
            parameters: vec![("op".into(), "Op".into()), ("ir".into(), "&Ir".into())],
            returns: "Result".into(),
            purpose: format!("Checks what `{name}` checks in C++."),
            unwritten: Unwritten::Unknown(code("Ok(())")),
        })
    }

    fn claim_table(&mut self, rust_name: &str) -> String {
        self.statics.claim(naming::shouty(&format!("{rust_name}_info")))
    }
}

fn snippet_hook(hook: expr::Hook, is_for_rules: bool) -> Hook {
    let stand_in = if is_for_rules { Unwritten::Declines } else { Unwritten::Unknown };
    Hook {
        span: hook.span,
        kind: HookKind::Named,
        receiver: None,
        name: hook.name,
        parameters: hook.parameters,
        returns: hook.result,
        purpose: format!("Stands for `{}`.", hook.snippet.replace('`', "'")),
        unwritten: hook.fallback.map(Code::new).map_or(Unwritten::Fails, stand_in),
    }
}

/// Rust that the generator itself spells.
fn code(text: &str) -> Code {
    Code::parse(text).expect("the generator's own code is made of tokens")
}
