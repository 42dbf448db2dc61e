//! Lowers a `TypeDef` or an `AttrDef`.

use std::sync::Arc;

use quote::{format_ident, quote};

use super::catalog::ItemId;
use super::fields::{assembly_format, docs, field_span, set_bit, text};
use super::identity::dialect_name;
use super::repeats::repeats;
use super::traits::{Trait, display};
use super::{Lowering, code, rust};
use crate::diagnostic::Diagnostic;
use crate::expr::{self, RustType, Variable, VariableKind, Variables};
use crate::model::syntax::is_keyword;
use crate::model::{
    Alias, Def, DefKind, DefRef, Hook, HookKind, InterfaceKind, Parameter, StandardHook, Unwritten,
};
use crate::naming::{self, Scope};
use crate::rust::{Expr, Path};
use crate::source::Span;
use crate::tablegen::{DagArg, Record};

/// The methods of every handle, and the variables beside the parameters in its functions.
const RESERVED: &[&str] = &[
    "cast",
    "clone",
    "ctx",
    "deref",
    "eq",
    "from_parts",
    "into",
    "is",
    "ne",
    "new",
    "parser",
    "printer",
    "stored",
    "wrap",
];

/// The `comparator`s that say what `Eq` does, without their spaces.
const EXACT_COMPARATORS: &[&str] = &[
    "$_lhs==$_rhs",
    "$_lhs.bitwiseIsEqual($_rhs)",
    "$_lhs.getBitWidth()==$_rhs.getBitWidth()&&$_lhs==$_rhs",
];

fn arguments(record: Record<'_>) -> impl Iterator<Item = DagArg<'_>> {
    record.dag("parameters").into_iter().flat_map(|dag| dag.args())
}

fn is_self_type(argument: DagArg<'_>) -> bool {
    argument.value.as_record().is_some_and(|record| record.is_a("AttributeSelfTypeParameter"))
}

/// The name in the definition and the Rust name of each parameter.
pub(super) fn parameter_names(record: Record<'_>) -> Vec<(String, String)> {
    let mut scope = Scope::new(RESERVED);
    let names = arguments(record).map(|argument| argument.name().unwrap_or_default());
    names.map(|name| (name.to_owned(), scope.claim(naming::snake(name)))).collect()
}

impl<'r> Lowering<'r, '_> {
    /// The type or attribute `id`, if its Rust code is at hand.
    pub(super) fn def_ref(&mut self, id: ItemId) -> Option<Arc<DefRef>> {
        if let Some(known) = self.defs.get(&id) {
            return Some(known.clone());
        }
        let record = self.catalog.items[id].record;
        let path = self.catalog.path(id, self.home)?;
        let enumeration =
            record.record("enum").and_then(|enumeration| self.catalog.find(enumeration));
        let head = Arc::new(DefRef {
            kind: if record.is_a("TypeDef") { DefKind::Type } else { DefKind::Attr },
            path,
            dialect: dialect_name(record).to_owned(),
            mnemonic: record.string("mnemonic").map(str::to_owned),
            format: record.string("assemblyFormat").map(str::to_owned),
            has_custom_format: has_syntax_hook(record),
            is_typed: arguments(record).any(is_self_type),
            enumeration: enumeration.map(|id| self.enumeration(id)),
        });
        self.defs.insert(id, head.clone());
        Some(head)
    }

    pub(super) fn def(&mut self, id: ItemId) -> Def {
        let item = &self.catalog.items[id];
        let record = item.record;
        let errors = self.diagnostics.error_count();
        let named = arguments(record).zip(item.members());
        let parameters: Vec<Parameter> =
            named.filter_map(|(argument, (_, name))| self.parameter(argument, name)).collect();
        let builders = self.builders(record, |name| {
            name != "new" && RESERVED.contains(&name)
                || parameters.iter().any(|parameter| parameter.rust_name == name)
        });
        let mut def = Def {
            head: self.def_ref(id).expect("a generated definition has a path"),
            rust_name: item.rust_name.clone(),
            span: record.span(),
            docs: docs(record),
            type_parameter: parameters.iter().position(|parameter| parameter.is_self_type),
            parameters,
            is_checked: expr::has_checks(record),
            table: self.claim_table(&item.rust_name),
            storage: naming::storage(&item.rust_name),
            mnemonic: mnemonic(record),
            mnemonic_span: field_span(record, "mnemonic"),
            vtables: Vec::new(),
            constructor: rust::constructor_name(&builders, "new", "from_parts"),
            conditions: Vec::new(),
            format: None,
            keeps_text: false,
            lists_typed_attr: false,
            has_parameters_by_name: false,
            alias: set_bit(record, "genMnemonicAlias").map(|_| Alias::Mnemonic),
            hooks: Vec::new(),
            interfaces: Vec::new(),
            builders,
            items: Vec::new(),
        };
        self.check_parameters(&def, record);
        let is_sound = self.diagnostics.error_count() == errors;
        let traits = if is_sound { self.def_checks(&mut def, record) } else { Vec::new() };
        self.def_syntax(&mut def, record, is_sound);
        // What is kept as text has no parameters to give to an interface.
        let accessors = || if def.keeps_text { Vec::new() } else { def.accessors() };
        def.interfaces = self.implementations(&def.rust_name, &traits, &accessors);
        def
    }

    fn parameter(&mut self, argument: DagArg<'r>, rust_name: &str) -> Option<Parameter> {
        let record = argument.value.as_record();
        let is_usable = |record: Record<'_>| {
            record.string("cppType").is_some()
                && !record.is_a("EnumInfo")
                && !record.is_a("Variadic")
                && !record.is_a("Optional")
        };
        let Some(td_name) = argument.name() else {
            self.report(
                self.error(argument.name_span(), "a parameter needs a name")
                    .help("add one, as in `\"unsigned\":$width`"),
            );
            return None;
        };
        if let Some(record) =
            record.filter(|&record| !is_usable(record) && !record.is_a("EnumAttrInfo"))
        {
            let error = self.misplaced(argument, record, "a parameter");
            let error = error.help("give a type in quotes, such as \"int64_t\", or a class such as `ArrayRefParameter`");
            if !self.is_import() || record.string("cppType").is_none() {
                self.report(error);
                return None;
            }
            self.refuse(error);
        } else if record.is_none() && argument.value.as_str().is_none_or(|ty| ty.trim().is_empty())
        {
            self.refuse(
                self.error(argument.name_span(), format!("parameter `{td_name}` has no type")),
            );
            if !self.is_import() {
                return None;
            }
        }
        let value = self.translator.parameter(argument, self.diagnostics);
        let (def, enumeration) = self.held_items(&value.ty);
        if let Some(record) = record {
            self.check_default(record, &value.ty, enumeration.as_deref(), value.default.as_ref());
        }
        let [to_storage, from_storage] =
            record.map_or([None, None], |record| self.storage_hooks(record, rust_name, &value.ty));
        Some(Parameter {
            to_storage,
            from_storage,
            td_name: td_name.to_owned(),
            rust_name: rust_name.to_owned(),
            span: argument.name_span(),
            summary: record.map_or("", |record| text(record, "summary")).to_owned(),
            is_optional: value.default.is_some(),
            is_self_type: is_self_type(argument),
            value,
            def,
            enumeration,
        })
    }

    /// The hooks through which a parameter's value goes into storage, and comes out of it.
    fn storage_hooks(
        &mut self,
        record: Record<'r>,
        name: &str,
        ty: &RustType,
    ) -> [Option<Expr>; 2] {
        let owner = self.owner.map_or("", |owner| text(owner, "cppClassName"));
        let own = |field, plain: &[&str]| {
            record.filled(field).filter(|code| {
                let words: String = code.as_str().unwrap_or_default().split_whitespace().collect();
                !code.span().in_base_file() && !plain.contains(&words.as_str())
            })
        };
        // Between two C++ types a conversion only undoes the way in which C++ keeps the value.
        let keeps_type = record.string("cppStorageType") == record.string("cppAccessorType");
        let hooks = [
            (
                own("comparator", EXACT_COMPARATORS),
                format!("canonical_{owner}_{name}"),
                ty.borrowed(),
                "Gives the one value that stands for all which the `comparator` holds equal.",
            ),
            (
                own("convertFromStorage", &["$_self"]).filter(|_| keeps_type),
                format!("{owner}_{name}_from_storage"),
                ty.returned(),
                "Gives what the getter returns for the value that is kept.",
            ),
        ];
        hooks.map(|(written, name, ty, purpose)| {
            let context = if ty.borrows() { "&'a Context" } else { "&Context" };
            let ty = ty.with_lifetime();
            Some(self.named_hook(Hook {
                span: written?.span(),
                kind: HookKind::Named,
                receiver: None,
                name: naming::snake(&name),
                parameters: vec![("ctx".into(), context.into()), ("value".into(), ty.clone())],
                returns: ty,
                purpose: purpose.to_owned(),
                unwritten: Unwritten::Unknown(code("value")),
            }))
        })
    }

    /// Lets the verifier ask the attribute `def` about the symbols that it refers to.
    fn symbol_user(&mut self, def: &mut Def, span: Span) {
        let parameters = [
            ("attr", def.rust_name.as_str()),
            ("op", "Op"),
            ("ir", "&Ir"),
            ("symbols", "&mut rt::SymbolTables"),
        ];
        let hook = self.named_hook(Hook {
            span,
            kind: HookKind::Named,
            receiver: None,
            name: naming::snake(&format!("verify_{}_symbol_uses", def.rust_name)),
            parameters: parameters.map(|(name, ty)| (name.to_owned(), ty.into())).into(),
            returns: "Result".into(),
            purpose: "Checks the symbols that the attribute of `op` refers to.".to_owned(),
            unwritten: Unwritten::Unknown(code("Ok(())")),
        });
        let owner = format_ident!("{}", def.rust_name);
        def.vtables.push(Expr::written(quote!(
            rt::SymbolUserAttr(|attr, op, ir, symbols| #hook(#owner(attr), op, ir, symbols))
        )));
    }

    fn check_parameters(&mut self, def: &Def, record: Record<'r>) {
        let operator = record.dag("parameters").map(|dag| dag.operator());
        if let Some(operator) =
            operator.filter(|operator| operator.as_record().is_none_or(|ins| ins.name() != "ins"))
        {
            self.refuse(self.error(operator.span(), "the list of `parameters` starts with `ins`"));
        }
        for (parameter, first) in repeats(&def.parameters, |parameter| &parameter.td_name) {
            let message =
                format!("`{}` already has a parameter called `{}`", def.rust_name, first.td_name);
            self.report(
                self.error(parameter.span, message).note(first.span, "the name is first used here"),
            );
        }
        for (index, parameter) in
            def.parameters.iter().filter(|parameter| parameter.is_self_type).enumerate()
        {
            let why = match def.head.kind {
                DefKind::Type => "only an attribute has a type of its own",
                DefKind::Attr if index > 0 => "the attribute has one already",
                DefKind::Attr => continue,
            };
            self.refuse(self.error(
                parameter.span,
                format!("`{}` cannot be a self type, since {why}", parameter.td_name),
            ));
        }
    }

    /// Lowers the constraints on the parameters, the traits and the verifier, and gives the traits.
    fn def_checks(&mut self, def: &mut Def, record: Record<'r>) -> Vec<Trait<'r>> {
        let variables: Variables = def.parameters.iter().map(variable).collect();
        for (argument, variable) in arguments(record).zip(variables.iter()) {
            if let Some(constraint) = argument
                .value
                .as_record()
                // The Rust type of an enum holds nothing else.
                .filter(|&record| expr::is_constrained(record) && !record.is_a("EnumInfo"))
            {
                let failure = format!(
                    "failed to verify '{}': {}",
                    variable.name,
                    text(constraint, "summary")
                );
                self.add_condition(def, constraint, expr::Scope::Parameter(variable), failure);
            }
        }
        let kind =
            if def.head.kind == DefKind::Type { InterfaceKind::Type } else { InterfaceKind::Attr };
        let traits = self.traits(record, kind);
        for &listed in &traits {
            self.def_trait(def, record, listed, &variables);
        }
        if let Some(span) = set_bit(record, "genVerifyDecl") {
            self.require(StandardHook::VERIFY_PARAMETERS, &def.rust_name, span);
            def.hooks.push(StandardHook::VERIFY_PARAMETERS);
        }
        traits
    }

    fn add_condition(
        &mut self,
        def: &mut Def,
        owner: Record<'r>,
        scope: expr::Scope<'_>,
        failure: String,
    ) {
        let condition = self.condition(owner, scope);
        def.conditions.extend(condition.map(|condition| (condition.code, failure)));
    }

    /// Native traits of types and attributes have no verifiers in MLIR, so they are passed over.
    fn def_trait(
        &mut self,
        def: &mut Def,
        record: Record<'r>,
        listed: Trait<'r>,
        variables: &Variables,
    ) {
        if listed.record.is_a("PredTrait") {
            let summary =
                Some(text(listed.record, "summary")).filter(|summary| !summary.is_empty());
            let failure = format!("failed to verify that {}", summary.unwrap_or(display(listed)));
            self.add_condition(def, listed.record, expr::Scope::Parameters(variables), failure);
        } else if listed.record.name() == "ParametersByName" {
            def.has_parameters_by_name = !def.parameters.is_empty();
        } else if listed.record.is_a("RustItems") {
            def.items.extend(self.extra_items(listed.record));
        } else if listed.record.is_a("RustVtable") {
            def.vtables.extend(self.extra_vtable(listed.record));
        } else if let Some(element @ ("MemRefElement" | "VectorElement")) =
            listed.name().strip_suffix("TypeInterface")
        {
            def.vtables.push(Expr::path(Path::runtime(element)));
        } else if listed.name() == "SymbolUserAttrInterface" {
            self.symbol_user(def, listed.span);
        } else if listed.name() == "IsLocation" {
            def.vtables.push(Expr::path("rt::IsLocation"));
        } else if listed.name() == "ShapedType" && self.is_import() {
            def.vtables.push(Expr::path("rt::constraints::HiddenShape"));
            let message = format!(
                "only C++ knows the shape of `{}`, so it passes checks of shapes and elements",
                def.rust_name
            );
            self.refuse(
                self.error(listed.span, message).help("attach `rt::ShapedTypeMethods` to it"),
            );
        } else if listed.name() == "TypedAttr" && def.type_parameter.is_none() {
            def.lists_typed_attr = true;
            let is_type = |ty: &RustType| {
                matches!(ty, RustType::Type | RustType::TypeView(_) | RustType::TypeDef(_))
            };
            def.type_parameter = def
                .parameters
                .iter()
                .position(|parameter| parameter.td_name == "type" && is_type(&parameter.value.ty));
        } else if matches!(listed.name(), "OpAsmTypeInterface" | "OpAsmAttrInterface")
            && def.alias.is_none()
        {
            let is_listed = listed.overridden().any(|name| name.as_str() == Some("getAlias"));
            if is_listed || text(record, "extraClassDeclaration").contains("getAlias") {
                self.require(StandardHook::ALIAS, &def.rust_name, listed.span);
                def.hooks.push(StandardHook::ALIAS);
                def.alias = Some(Alias::Hook);
            }
        }
    }

    fn def_syntax(&mut self, def: &mut Def, record: Record<'r>, is_sound: bool) {
        if let Some(error) = self.syntax_mistake(def, record) {
            self.refuse(error);
            def.keeps_text = true;
        } else if def.head.has_custom_format {
            let span = set_bit(record, "hasCustomAssemblyFormat").unwrap_or(def.span);
            self.require(StandardHook::PARAMETER_SYNTAX, &def.rust_name, span);
            def.hooks.push(StandardHook::PARAMETER_SYNTAX);
            def.keeps_text = self.is_import();
        } else if let Some(format) = assembly_format(record).filter(|_| is_sound) {
            let checked = self.formats.check_def(def, format);
            for error in checked.errors {
                self.refuse(self.in_context(error));
            }
            def.keeps_text =
                self.is_import() && checked.format.as_ref().is_none_or(|format| format.calls_hooks);
            def.format = checked.format;
        }
    }

    fn syntax_mistake(&self, def: &Def, record: Record<'r>) -> Option<Diagnostic> {
        let (name, custom) = (&def.rust_name, set_bit(record, "hasCustomAssemblyFormat"));
        let format = assembly_format(record).map(|_| field_span(record, "assemblyFormat"));
        Some(match (&def.head.mnemonic, format, custom) {
            (_, Some(format), Some(custom)) => {
                let message =
                    format!("`{name}` has both an `assemblyFormat` and `hasCustomAssemblyFormat`");
                self.error(format.max(custom), message).help("keep one of them")
            }
            (None, None, None) if given_mnemonic(record).is_some() => return None,
            (None, ..) => {
                let error = self.error(
                    def.span,
                    format!("`{name}` has no `mnemonic`, so it could not be written"),
                );
                error.help(format!("add `let mnemonic = \"{}\";`", def.mnemonic))
            }
            (Some(mnemonic), ..) if !is_keyword(mnemonic) => {
                let message = format!(
                    "the mnemonic `{mnemonic}` of `{name}` is not one word, so it could not be read"
                );
                self.error(field_span(record, "mnemonic"), message)
                    .help("use a letter or `_`, then letters, digits, `_`, `$` and `.`")
            }
            (Some(_), None, None) if !def.parameters.is_empty() => {
                let error = self.error(
                    def.span,
                    format!("nothing says how the parameters of `{name}` are written"),
                );
                error.help("add an `assemblyFormat`, such as \"`<` params `>`\", or set `hasCustomAssemblyFormat`")
            }
            _ => return None,
        })
    }

    pub(super) fn check_mnemonics(&mut self) {
        let repeated = repeats(&self.module.defs, |def| (def.head.kind, &def.mnemonic));
        let errors = repeated.into_iter().map(|(def, first)| {
            let message = format!(
                "`{}` has the same mnemonic, `{}`, as `{}`",
                def.rust_name, def.mnemonic, first.rust_name
            );
            Diagnostic::error(def.mnemonic_span, message)
                .note(def.span, "in this definition")
                .note(first.span, "the other is here")
        });
        errors.collect::<Vec<_>>().into_iter().for_each(|error| self.refuse(error));
    }
}

/// Without a mnemonic, MLIR leaves the syntax to the dialect's C++.
fn has_syntax_hook(record: Record<'_>) -> bool {
    set_bit(record, "hasCustomAssemblyFormat").is_some()
        || record.string("mnemonic").is_none() && arguments(record).next().is_some()
}

fn given_mnemonic(record: Record<'_>) -> Option<&str> {
    let full = record.string("typeName").or_else(|| record.string("attrName"));
    record.string("mnemonic").or_else(|| Some(full?.split_once('.')?.1))
}

fn mnemonic(record: Record<'_>) -> String {
    given_mnemonic(record).map(str::to_owned).unwrap_or_else(|| {
        let class = text(record, "cppClassName");
        let stem =
            class.strip_suffix("Type").or_else(|| class.strip_suffix("Attr")).unwrap_or(class);
        naming::stem(&naming::snake(stem)).to_owned()
    })
}

fn variable(parameter: &Parameter) -> Variable {
    Variable {
        name: parameter.td_name.clone(),
        kind: VariableKind::Parameter(parameter.value.ty.clone()),
        code: Expr::variable(&parameter.rust_name),
    }
}
