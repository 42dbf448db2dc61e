//! Lowers an op: its name, parts, traits, hooks and syntax, in that order.

use super::catalog::ItemId;
use super::fields::{assembly_format, docs, field_span, set_bit, text};
use super::identity::{ItemKind, op_name};
use super::repeats::repeats;
use super::{Lowering, parts, rust, traits};
use crate::diagnostic::Diagnostic;
use crate::format::Checked;
use crate::model::syntax::continues_keyword;
use crate::model::{
    Behaviour, Docs, Function, GroupSizes, Hook, HookKind, Inference, InterfaceKind, Op,
    ResultNames, StandardHook, Supplier, Syntax, TypeSource, Unwritten,
};
use crate::naming;
use crate::rust::{Code, Ty};
use crate::source::Span;
use crate::tablegen::{Record, Value};
use crate::threads::in_pipeline;

impl<'r> Lowering<'r, '_> {
    /// The ops of the module. Their formats are checked on another thread, while the next are lowered.
    pub(super) fn ops(&mut self) -> Vec<Op> {
        let mut formats = std::mem::take(&mut self.formats);
        let checked = in_pipeline(
            |hand_over| _ = self.each(ItemKind::Op, |this, id| hand_over((id, this.op(id)))),
            |(id, (mut op, format)): (ItemId, (Op, Option<Value<'r>>))| {
                let Some(Checked { format, errors }) =
                    format.map(|text| formats.check_op(&op, text))
                else {
                    return (id, op, Vec::new());
                };
                op.syntax = format.map_or(Syntax::Generic, Syntax::Format);
                (id, op, errors)
            },
        );
        self.formats = formats;
        let ops = checked.into_iter().map(|(id, op, errors)| {
            self.owner = Some(self.catalog.items[id].record);
            errors.into_iter().for_each(|error| self.refuse(self.in_context(error)));
            op
        });
        ops.collect()
    }

    /// The op `id`, and its format if that is to be checked.
    pub(super) fn op(&mut self, id: ItemId) -> (Op, Option<Value<'r>>) {
        let item = &self.catalog.items[id];
        let record = item.record;
        let mut op = Op {
            name: op_name(record),
            rust_name: item.rust_name.clone(),
            table: self.claim_table(&item.rust_name),
            constructor: String::new(),
            span: record.span(),
            docs: docs(record),
            operands: Vec::new(),
            results: Vec::new(),
            attributes: Vec::new(),
            arguments: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
            operand_sizes: GroupSizes::Fixed,
            result_sizes: GroupSizes::Fixed,
            trait_names: Vec::new(),
            implicit_terminator: None,
            relations: Vec::new(),
            inference: Inference::None,
            may_lack_inference: false,
            has_verifier: false,
            syntax: Syntax::Generic,
            format_text: record.string("assemblyFormat").map(str::to_owned),
            listed_traits: traits::listed_names(record),
            behaviour: Behaviour::default(),
        };
        let errors = self.diagnostics.error_count();
        let part_records = self.parts(&mut op, record);
        let traits = self.traits(record, InterfaceKind::Op);
        if part_records.is_complete {
            self.group_sizes(&mut op, &traits);
            self.op_traits(&mut op, record, &traits, &part_records);
        }
        super::bytecode::apply_op_encoding(&mut op, record);
        self.field_hooks(&mut op, record);
        self.check_folds(&op, &traits);
        self.infer(&mut op, record, &traits);
        op.may_lack_inference = self.is_import() && infers_by_hook(&op);
        self.name_results(&mut op);
        self.extra_methods(&mut op, record);
        op.has_verifier = !op.behaviour.checks.is_empty()
            || op.behaviour.has_hook(StandardHook::VERIFY)
            || op.behaviour.has_hook(StandardHook::VERIFY_REGIONS);
        self.check_op_name(&op, record);
        // A format is judged by the parts and their types, so they must be right first.
        let is_sound = self.diagnostics.error_count() == errors;
        let format = self.syntax(&mut op, record).filter(|_| is_sound);
        (op, format)
    }

    /// Gives `op` a hook that it implements itself, unless it has a supplier already.
    pub(super) fn add_hook(&mut self, op: &mut Op, hook: StandardHook, span: Span) {
        if !op.behaviour.has_hook(hook) {
            self.require(hook, &op.rust_name, span);
            op.behaviour.hooks.push((hook, Supplier::Impl));
        }
    }

    fn field_hooks(&mut self, op: &mut Op, record: Record<'r>) {
        for (field, hook) in [
            ("hasVerifier", StandardHook::VERIFY),
            ("hasRegionVerifier", StandardHook::VERIFY_REGIONS),
            ("hasFolder", StandardHook::FOLD),
        ] {
            if let Some(span) = set_bit(record, field) {
                self.add_hook(op, hook, span);
            }
        }
        // Where an import has both, the format wins, as it does in MLIR.
        if let Some(span) = set_bit(record, "hasCustomAssemblyFormat")
            && !(self.is_import() && record.filled("assemblyFormat").is_some())
        {
            self.add_hook(op, StandardHook::SYNTAX, span);
        }
    }

    /// As in MLIR, several results are called by their names unless the op says otherwise.
    fn name_results(&mut self, op: &mut Op) {
        let has_names =
            op.results.len() > 1 && op.results.iter().any(|group| !group.td_name.is_empty());
        if has_names
            && !op.has_trait("OpAsmOpInterface")
            && !op.behaviour.has_hook(StandardHook::RESULT_NAMES)
        {
            op.behaviour.result_names.get_or_insert(ResultNames::Declared);
        }
    }

    fn extra_methods(&mut self, op: &mut Op, record: Record<'r>) {
        let derived =
            record.fields().filter_map(|(name, value)| Some((name, value, value.as_record()?)));
        for (name, value, attr) in derived.filter(|(_, _, attr)| attr.is_a("DerivedAttr")) {
            let getter = self.derived_attr(op, name, attr, value.span());
            op.behaviour.derived.push(getter);
        }
        let is_reserved = |name: &str| name != "build" && parts::RESERVED.contains(&name);
        op.behaviour.builders =
            self.builders(record, |name| is_reserved(name) || op.getters().contains(name));
        op.constructor = rust::constructor_name(&op.behaviour.builders, "build", "build_parts");
    }

    /// The getter of a `DerivedAttr`, which calls a hook since the attribute's body is C++.
    fn derived_attr(&mut self, op: &Op, name: &str, attr: Record<'r>, span: Span) -> Function {
        let mut getter = naming::snake(name);
        if op.getters().contains(&getter) || parts::RESERVED.contains(&getter.as_str()) {
            getter = naming::snake(&format!("derived_{name}"));
        }
        let ty = self.translator.cpp_type(text(attr, "returnType"));
        let returns = ty.map_or(Ty::from("Attr"), |ty| ty.owned()).result();
        let hook = self.named_hook(Hook {
            span,
            kind: HookKind::Named,
            receiver: None,
            name: naming::snake(&format!("{}_{name}", op.rust_name)),
            parameters: vec![
                ("op".into(), op.rust_name.as_str().into()),
                ("ir".into(), "&Ir".into()),
            ],
            returns: returns.clone(),
            purpose: format!("Computes the derived attribute `{name}`."),
            unwritten: Unwritten::Fails,
        });
        Function {
            name: getter,
            docs: Docs {
                summary: String::new(),
                description: format!("The derived attribute `{name}`."),
            },
            parameters: vec![("ir".into(), "&Ir".into())],
            returns: Some(returns),
            body: Code::new(quote::quote!(#hook(self, ir))),
            deprecation: None,
        }
    }

    /// Notes if a hook gives the syntax of `op`, and else gives its format.
    fn syntax(&mut self, op: &mut Op, record: Record<'r>) -> Option<Value<'r>> {
        let has_hook = op.behaviour.has_hook(StandardHook::SYNTAX);
        if has_hook {
            op.syntax = Syntax::Hook;
        }
        let format = assembly_format(record)?;
        if let Some(span) = set_bit(record, "hasCustomAssemblyFormat")
            .filter(|_| record.filled("assemblyFormat").is_some())
        {
            let message =
                format!("`{}` has both an `assemblyFormat` and `hasCustomAssemblyFormat`", op.name);
            let (earlier, later) = (span.min(format.span()), span.max(format.span()));
            self.refuse(
                self.error(later, message)
                    .note(earlier, "the other is here")
                    .help("keep one of them"),
            );
        }
        (!has_hook).then_some(format)
    }

    fn check_op_name(&mut self, op: &Op, record: Record<'r>) {
        let (mnemonic, span) =
            (record.string("opName").unwrap_or_default(), field_span(record, "opName"));
        let has_syntax = op.behaviour.has_hook(StandardHook::SYNTAX)
            || record.filled("assemblyFormat").is_some();
        if mnemonic.is_empty() {
            self.refuse(self.error(span, format!("op `{}` has an empty name", record.name())));
        } else if has_syntax
            && let Some((at, character)) =
                mnemonic.char_indices().find(|&(_, c)| !continues_keyword(c))
        {
            let message = format!(
                "the custom form of `{}` could not be read, since {character:?} ends a name",
                op.name
            );
            let span = record
                .field("opName")
                .map_or(span, |name| name.span_of(at..at + character.len_utf8()));
            self.refuse(
                self.error(span, message).help("use only letters, digits, `_`, `$` and `.`"),
            );
        }
    }

    pub(super) fn check_op_names(&mut self) {
        let mut refusals = Vec::new();
        for (op, first) in repeats(&self.module.ops, |op| &op.name) {
            let note = format!("`{}` has that name already", first.rust_name);
            if [op, first].iter().any(|op| !matches!(op.syntax, Syntax::Generic)) {
                let message = format!(
                    "two ops are called `{}`, so the custom form could not be read",
                    op.name
                );
                refusals.push(
                    Diagnostic::error(op.span, message)
                        .note(first.span, note)
                        .help("rename one of them"),
                );
            } else {
                let warning =
                    Diagnostic::warning(op.span, format!("two ops are called `{}`", op.name));
                let help = "each can be built and verified, but text that uses the name is refused as ambiguous";
                self.diagnostics.push(warning.note(first.span, note).help(help));
            }
        }
        refusals.into_iter().for_each(|error| self.refuse(error));
    }
}

/// Whether the result types of `op` come from a function that its dialect's user writes.
fn infers_by_hook(op: &Op) -> bool {
    match &op.inference {
        Inference::Hook => (op.behaviour.hooks.iter()).any(|(hook, supplier)| {
            *hook == StandardHook::INFER && matches!(supplier, Supplier::Impl)
        }),
        Inference::Steps { steps, .. } => steps.iter().any(|step| match step.source {
            TypeSource::Transform(index) => !op.transform(index).1.is_complete(),
            TypeSource::Buildable => op.buildable(step.target).is_some_and(|ty| !ty.is_complete()),
            TypeSource::FirstOf(_) | TypeSource::SameAs(_) => false,
        }),
        Inference::None | Inference::FirstAttribute => false,
    }
}
