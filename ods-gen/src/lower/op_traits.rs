//! Lowers the traits of an op to flags, checks and hooks.

use super::fields::{field_span, text};
use super::identity::{ItemKind, class_name, cpp_name, op_name};
use super::inference::parts_by_name;
use super::parts::PartRecords;
use super::traits::{Trait, display};
use super::{Lowering, rust};
use crate::diagnostic::{Diagnostic, Edit};
use crate::expr::{self, Variable, VariableKind, Variables};
use crate::model::syntax::is_keyword;
use crate::model::{Arity, Check, Effect, Op, ResultNames, StandardHook, Supplier, Typed};
use crate::rust::{Expr, Relation, Ty};
use crate::source::Span;
use crate::tablegen::Record;

/// What an op must declare for a trait to be satisfiable.
#[derive(Clone, Copy, PartialEq)]
enum Needs {
    Nothing,
    Operand,
    Result,
    OperandAndResult,
    OneRegion,
}

/// MLIR's traits that the runtime enforces: the C++ name, and the flag.
const FLAGS: &[(&str, &str, Needs)] = &[
    ("AffineScope", "AFFINE_SCOPE", Needs::Nothing),
    ("AlwaysSpeculatableImplTrait", "ALWAYS_SPECULATABLE", Needs::Nothing),
    ("AutomaticAllocationScope", "AUTOMATIC_ALLOCATION_SCOPE", Needs::Nothing),
    ("ConstantLike", "CONSTANT_LIKE", Needs::Result),
    ("Elementwise", "ELEMENTWISE", Needs::Nothing),
    ("HasOnlyGraphRegion", "GRAPH_REGIONS", Needs::Nothing),
    ("HasRecursiveMemoryEffects", "RECURSIVE_MEMORY_EFFECTS", Needs::Nothing),
    ("IsCommutative", "COMMUTATIVE", Needs::Nothing),
    ("IsIdempotent", "IDEMPOTENT", Needs::OperandAndResult),
    ("IsInvolution", "INVOLUTION", Needs::OperandAndResult),
    ("IsIsolatedFromAbove", "ISOLATED_FROM_ABOVE", Needs::Nothing),
    ("IsTerminator", "TERMINATOR", Needs::Nothing),
    ("MemRefsNormalizable", "MEM_REFS_NORMALIZABLE", Needs::Nothing),
    ("NoRegionArguments", "NO_REGION_ARGUMENTS", Needs::Nothing),
    ("NoTerminator", "NO_TERMINATOR", Needs::Nothing),
    ("OperandsAreFloatLike", "OPERANDS_ARE_FLOAT_LIKE", Needs::Nothing),
    ("OperandsAreSignlessIntegerLike", "OPERANDS_ARE_SIGNLESS_INTEGER_LIKE", Needs::Nothing),
    ("RecursivelySpeculatableImplTrait", "RECURSIVELY_SPECULATABLE", Needs::Nothing),
    ("ResultsAreBoolLike", "RESULTS_ARE_BOOL_LIKE", Needs::Nothing),
    ("ResultsAreFloatLike", "RESULTS_ARE_FLOAT_LIKE", Needs::Nothing),
    ("ResultsAreSignlessIntegerLike", "RESULTS_ARE_SIGNLESS_INTEGER_LIKE", Needs::Nothing),
    ("ResultsBroadcastableShape", "RESULTS_BROADCASTABLE_SHAPE", Needs::Nothing),
    ("ReturnLike", "RETURN_LIKE", Needs::Nothing),
    (
        "SameOperandsAndResultElementType",
        "SAME_OPERANDS_AND_RESULT_ELEMENT_TYPE",
        Needs::OperandAndResult,
    ),
    ("SameOperandsAndResultRank", "SAME_OPERANDS_AND_RESULT_RANK", Needs::Operand),
    ("SameOperandsAndResultShape", "SAME_OPERANDS_AND_RESULT_SHAPE", Needs::OperandAndResult),
    ("SameOperandsAndResultType", "SAME_OPERANDS_AND_RESULT_TYPE", Needs::OperandAndResult),
    ("SameOperandsElementType", "SAME_OPERANDS_ELEMENT_TYPE", Needs::Operand),
    ("SameOperandsShape", "SAME_OPERANDS_SHAPE", Needs::Operand),
    ("SameTypeOperands", "SAME_TYPE_OPERANDS", Needs::Nothing),
    ("Scalarizable", "SCALARIZABLE", Needs::Nothing),
    ("SingleBlock", "SINGLE_BLOCK", Needs::Nothing),
    ("SymbolTable", "SYMBOL_TABLE", Needs::OneRegion),
    ("Tensorizable", "TENSORIZABLE", Needs::Nothing),
    ("Vectorizable", "VECTORIZABLE", Needs::Nothing),
];

/// MLIR's traits that other steps of the lowering read, or that only shape its C++.
const READ_ELSEWHERE: &[&str] = &[
    "AttrSizedOperandSegments",
    "AttrSizedResultSegments",
    "FirstAttrDerivedResultType",
    "InferShapedTypeOpAdaptor",
    "InferTensorType",
    "InferTypeOpAdaptor",
    "SameVariadicOperandSize",
    "SameVariadicResultSize",
];

/// The ops that a definition may name without including theirs.
const BUNDLED_OPS: &[(&str, &str)] = &[
    ("ModuleOp", "builtin.module"),
    ("func::FuncOp", "func.func"),
    ("func::ReturnOp", "func.return"),
];

impl<'r> Lowering<'r, '_> {
    pub(super) fn op_traits(
        &mut self,
        op: &mut Op,
        record: Record<'r>,
        traits: &[Trait<'r>],
        parts: &PartRecords<'r>,
    ) {
        let names = traits.iter().map(|listed| listed.name()).filter(|name| !name.is_empty());
        op.trait_names = names.map(str::to_owned).collect();
        op.behaviour.checks =
            parts.least_sizes.iter().map(|&(group, size)| least_size(op, group, size)).collect();
        let mut names = None;
        for &listed in traits {
            let is_a = |class| listed.record.is_a(class);
            if is_a("PredTrait") {
                let (variables, by_name) =
                    names.get_or_insert_with(|| (variables(op), parts_by_name(op)));
                if self.relate_types(op, listed, by_name) {
                    let members = text(record, "extraClassDeclaration");
                    self.predicate_trait(op, listed, expr::Scope::Op { variables, members });
                }
            } else if is_a("SideEffectsTraitBase") {
                add_effects(op, listed.record, listed.record.list("effects").records(), None);
            } else if is_a("RustHook") {
                self.shared_hook(op, listed);
            } else if is_a("NativeTrait") && !is_a("Interface") || is_a("GenInternalTrait") {
                self.native_trait(op, listed);
            } else {
                self.rust_trait(op, listed);
            }
        }
        for &(decorator, target) in &parts.decorators {
            add_effects(op, decorator, [decorator].into_iter(), target);
        }
        self.op_interfaces(op, record, traits);
        if let Some(first) = op.successors.first().filter(|_| !op.has_trait("IsTerminator")) {
            let error = self.error(
                first.span,
                format!("`{}` has successors, so it must end its block", op.name),
            );
            self.refuse(
                error.help("add the trait `Terminator`").fix(Edit::AddTrait("Terminator".into())),
            );
        }
    }

    fn predicate_trait(&mut self, op: &mut Op, listed: Trait<'r>, scope: expr::Scope<'_>) {
        if let Some(condition) = self.condition(listed.record, scope) {
            let summary = match text(listed.record, "summary") {
                "" => format!("`{}` holds", display(listed)),
                summary => summary.to_owned(),
            };
            op.behaviour.checks.push(Check::Condition(condition.code, summary));
        }
    }

    fn native_trait(&mut self, op: &mut Op, listed: Trait<'r>) {
        let name = if listed.is_standard() { listed.name() } else { "" };
        if let Some(&(_, flag, needs)) = FLAGS.iter().find(|(known, ..)| *known == name) {
            op.behaviour.add_flag(flag);
            self.relate_all_types(op, listed);
            return self.check_needs(op, listed, needs);
        }
        match name {
            "HasParent" => self.parents(op, listed),
            "HasAncestor" => self.ancestors(op, listed),
            "SingleBlockImplicitTerminator" => self.implicit_terminator(op, listed),
            _ if READ_ELSEWHERE.contains(&name) || listed.record.is_a("GenInternalTrait") => {}
            _ => {
                let full = format!("{} {}", listed.name(), listed.parameters());
                if !self.is_checked_by_overlay(listed) {
                    let hook = self.check_hook(full.trim_end(), listed.span);
                    op.behaviour.checks.push(Check::Function(hook));
                }
                op.behaviour.markers.push(listed.name().to_owned());
            }
        }
    }

    /// Whether an overlay says that the op's Rust makes the C++ check of `listed`.
    pub(super) fn is_checked_by_overlay(&self, listed: Trait<'r>) -> bool {
        self.owner
            .is_some_and(|op| op.list("checkedTraits").strings().any(|name| name == listed.name()))
    }

    fn check_needs(&mut self, op: &Op, listed: Trait<'r>, needs: Needs) {
        let lacking = match needs {
            Needs::Operand | Needs::OperandAndResult if op.operands.is_empty() => "an operand",
            Needs::Result | Needs::OperandAndResult if op.results.is_empty() => "a result",
            Needs::OneRegion if op.regions.len() != 1 => "exactly one region",
            _ => return,
        };
        let message =
            format!("no `{}` could be valid, since `{}` needs {lacking}", op.name, display(listed));
        self.refuse(self.error(listed.span, message));
    }

    fn parents(&mut self, op: &mut Op, listed: Trait<'r>) {
        let interface = self.catalog.resolve(listed.parameters(), ItemKind::Interface, self.home);
        if let Some(interface) =
            interface.and_then(|id| self.interface_ref(id)).filter(|_| !self.is_import())
        {
            let (ir, handle) = (Expr::variable("ir"), Ty::from(interface.handle.as_str()));
            let implements = Expr::closure(
                "parent",
                Expr::variable("parent").generic_method("is", handle, &[&ir]),
            );
            let condition = Expr::variable("op")
                .method("parent_op", &[&ir])
                .method("is_some_and", &[&implements]);
            let summary = format!("the parent op implements {}", listed.parameters());
            return op.behaviour.checks.push(Check::Condition(condition, summary));
        }
        match self.listed_ops(listed) {
            Ok(parents) if op.behaviour.parents.is_empty() => op.behaviour.parents = parents,
            Ok(parents) => {
                op.behaviour.parents.retain(|parent| parents.contains(parent));
                if op.behaviour.parents.is_empty() {
                    let error = self
                        .error(listed.span, format!("no op could be the parent of `{}`", op.name));
                    self.refuse(error.help("list the choices in one `ParentOneOf`"));
                }
            }
            Err(error) => self.refuse(error),
        }
    }

    fn ancestors(&mut self, op: &mut Op, listed: Trait<'r>) {
        match self.listed_ops(listed) {
            Ok(names) => {
                let check =
                    quote::quote!(|op, ir| rt::support::has_ancestor(op, ir, &[#(#names),*]));
                op.behaviour.checks.push(Check::Function(Expr::written(check)));
            }
            Err(error) => self.refuse(error),
        }
    }

    /// The full names of the ops that are the parameters of a trait.
    fn listed_ops(&self, listed: Trait<'r>) -> Result<Vec<String>, Diagnostic> {
        let names = listed.parameters().split(',');
        names.map(|name| self.resolve_op(name, listed.span).map(|(name, _)| name)).collect()
    }

    fn implicit_terminator(&mut self, op: &mut Op, listed: Trait<'r>) {
        op.behaviour.add_flag("SINGLE_BLOCK");
        match self.resolve_op(listed.parameters(), listed.span) {
            Ok((name, Some(record))) if !is_terminator(record) => {
                let error =
                    self.error(listed.span, format!("`{}` is no terminator", listed.parameters()));
                self.refuse(
                    error.note(record.span(), format!("add the trait `Terminator` to `{name}`")),
                );
            }
            Ok((name, _)) => op.implicit_terminator = Some(name),
            Err(error) => self.refuse(error),
        }
    }

    /// The full name of the op that `name` means, with its record if that is at hand. `name` is
    /// that of a C++ class, of a record, or of an op in the IR.
    fn resolve_op(
        &self,
        name: &str,
        span: Span,
    ) -> Result<(String, Option<Record<'r>>), Diagnostic> {
        let name = name.trim();
        let class = self.catalog.resolve(name, ItemKind::Op, self.home);
        if let Some(id) = class.or_else(|| self.catalog.op_called(name)) {
            let record = self.catalog.items[id].record;
            return Ok((op_name(record), Some(record)));
        }
        if let Some((_, full)) = BUNDLED_OPS.iter().find(|(class, _)| *class == cpp_name(name)) {
            return Ok(((*full).to_owned(), None));
        }
        if name.split_once('.').is_some_and(|(dialect, _)| dialect != self.module.name) {
            return Ok((name.to_owned(), None));
        }
        let ops = self.catalog.ops().map(|(_, op)| op);
        let known = ops.flat_map(|op| [class_name(op, ItemKind::Op).to_owned(), op_name(op)]);
        let error = self.error(span, format!("there is no op `{name}`"));
        let error = error.did_you_mean(name.rsplit("::").next().unwrap_or(name), known);
        Err(error.help(
            "an op that is not included can be given by its name in the IR, as in \"scf.for\"",
        ))
    }

    fn shared_hook(&mut self, op: &mut Op, listed: Trait<'r>) {
        let record = listed.record;
        if let Some(hook @ (StandardHook::EVALUATE | StandardHook::EXECUTE)) =
            StandardHook::named(text(record, "hook"))
            && text(record, "path").is_empty()
            && !op.behaviour.has_hook(hook)
        {
            return self.add_hook(op, hook, listed.span);
        }
        let read = || self.diagnostics.report(rust::field(record, "path", rust::path));
        let Some(path) = self.hook_paths.entry(record).or_insert_with(read).clone() else {
            return;
        };
        let behaviour = &mut op.behaviour;
        behaviour.infers_loosely |= record.is_a("RustLooseInference");
        match StandardHook::named(text(record, "hook")) {
            Some(StandardHook::VERIFY) => behaviour.checks.push(Check::Function(path)),
            Some(StandardHook::VERIFY_REGIONS) => {
                behaviour.region_checks.push(Check::Function(path))
            }
            Some(hook) if !behaviour.has_hook(hook) => {
                behaviour.hooks.push((hook, Supplier::Shared(path)))
            }
            Some(_) => self.report(self.error(
                listed.span,
                format!("`{}` has more than one `{}`", op.name, display(listed)),
            )),
            None => self.report(self.error(field_span(record, "hook"), "there is no such hook")),
        }
    }

    fn rust_trait(&mut self, op: &mut Op, listed: Trait<'r>) {
        let (record, behaviour) = (listed.record, &mut op.behaviour);
        let name = || text(record, "name").to_owned();
        if record.is_a("RustItems") {
            behaviour.items.extend(self.extra_items(record));
        } else if record.is_a("RustVtable") {
            behaviour.vtables.extend(self.extra_vtable(record));
        } else if record.is_a("Marker") {
            behaviour.markers.push(name());
        } else if record.is_a("ResultName") {
            behaviour.result_names = Some(ResultNames::Fixed(name()));
        } else if record.is_a("DefaultDialect") {
            if !name().is_empty() && !is_keyword(&name()) {
                self.report(
                    self.error(
                        listed.span,
                        format!("`{}` cannot be the name of a dialect", name()),
                    ),
                );
            }
            behaviour.default_dialect = Some(name());
        }
    }
}

fn is_terminator(record: Record<'_>) -> bool {
    let mut traits = record.list("traits").records();
    traits.any(|listed| text(listed, "trait") == "IsTerminator" || is_terminator(listed))
}

fn least_size(op: &Op, group: Typed, size: usize) -> Check {
    let condition = match size {
        1 => op.access(group).method("is_empty", &[]).negated(),
        _ => op.access(group).method("len", &[]).compare(Relation::AtLeast, &size.into()),
    };
    let name = op.group(group).map_or("", |group| &group.td_name);
    Check::Condition(condition, format!("`{name}` has at least {size} of its values"))
}

/// Adds `effects`, if `declaration` is about memory.
fn add_effects<'r>(
    op: &mut Op,
    declaration: Record<'r>,
    effects: impl Iterator<Item = Record<'r>>,
    target: Option<Typed>,
) {
    if !text(declaration, "baseEffectName").ends_with("MemoryEffects::Effect") {
        return;
    }
    let last_word = |effect, field| text(effect, field).rsplit("::").next().unwrap_or_default();
    let lowered = effects.map(|effect| Effect {
        // An effect of a dialect's own kind is taken to be the strongest.
        kind: ["Allocate", "Free", "Read"]
            .into_iter()
            .find(|&kind| kind == last_word(effect, "effect"))
            .unwrap_or("Write"),
        target,
        resource: Some(last_word(effect, "resource"))
            .filter(|&name| name != "DefaultResource")
            .map(str::to_owned),
    });
    op.behaviour.effects.get_or_insert_default().extend(lowered);
}

/// The parts of `op` as a predicate names them.
pub(super) fn variables(op: &Op) -> Variables {
    let variable = |name: &String, kind, code| Variable { name: name.clone(), kind, code };
    let typed = op.typed_parts().filter(|(_, name)| !name.is_empty()).map(|(typed, name)| {
        let kind = match (typed, op.arity(typed)) {
            (Typed::Attribute(slot), _) => {
                VariableKind::Attribute(op.attributes[slot].kind.value.clone())
            }
            (_, Arity::Single) => VariableKind::Value,
            (_, Arity::Optional) => VariableKind::OptionalValue,
            _ => VariableKind::Values,
        };
        variable(name, kind, op.access(typed))
    });
    let regions = op.regions.iter().enumerate().filter(|(_, region)| region.arity == Arity::Single);
    let regions = regions.map(|(index, region)| {
        let code = Expr::variable("op").method("region", &[&Expr::variable("ir"), &index.into()]);
        variable(&region.td_name, VariableKind::Region, code)
    });
    typed.chain(regions).collect()
}

/// The runtime's flag for the trait that C++ calls `name`.
pub(super) fn flag_of(name: &str) -> Option<&'static str> {
    FLAGS.iter().find(|(known, ..)| *known == name).map(|(_, flag, _)| *flag)
}
