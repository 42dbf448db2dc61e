//! Turns rewrite rules into the steps of their functions.
//!
//! A rule is compiled in the order in which it runs: its source, its constraints, then its results.
//! The first mistake ends it, so that one mistake gives one error.

mod checks;
mod names;
mod natives;
mod outline;
mod results;
mod signature;
mod source;
mod text;

use std::cell::RefCell;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use self::names::Entity;
use self::signature::Signatures;
use super::Lowering;
use super::identity::ItemKind;
use super::placement::{Transforms, site};
use crate::diagnostic::Diagnostic;
use crate::model::{Rule, RuleSet, Step};
use crate::naming::{self, Scope};
use crate::rust::{Expr, Node};
use crate::source::{SourceMap, Span};
use crate::tablegen::{Dag, Record, Value, ValueKind};

type Checked<T> = Result<T, Diagnostic>;

/// The variables of every rule's function, and the functions that it calls by their names alone.
const RESERVED: &[&str] = &[
    "attr",
    "baz",
    "ctx",
    "either",
    "elements",
    "foo",
    "inferred",
    "infers",
    "ir",
    "joined",
    "locate",
    "location_of",
    "named_location",
    "op",
    "quux",
    "replace",
    "require",
    "require_attr",
    "require_type",
    "require_types",
    "ty",
    "typed",
];

/// Each `either` doubles the attempts at a match.
const MAX_EITHERS: usize = 12;

/// Variables let a short text stand for a rule of any size.
const MAX_DAGS: usize = 10_000;

/// What stands first in a dag.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Operator<'r> {
    Op(Record<'r>),
    Native(Record<'r>),
    Either,
    Location,
    ReplaceWithValue,
    ReturnType,
    Variadic,
    Other,
}

impl<'r> Operator<'r> {
    fn of(dag: Dag<'r>) -> Self {
        let Some(record) = dag.operator().as_record() else {
            return Self::Other;
        };
        match record.name() {
            "either" => Self::Either,
            "location" => Self::Location,
            "replaceWithValue" => Self::ReplaceWithValue,
            "returnType" => Self::ReturnType,
            "variadic" => Self::Variadic,
            _ if record.is_a("Op") => Self::Op(record),
            _ if record.is_a("NativeCodeCall") => Self::Native(record),
            _ => Self::Other,
        }
    }
}

/// The state of compiling one rule.
struct Compiler<'l, 'r, 'd> {
    lowering: &'l mut Lowering<'r, 'd>,
    signatures: &'l mut Signatures<'r>,
    record: Record<'r>,
    /// What each `$name` stands for, and where it is bound.
    names: IndexMap<&'r str, (Entity<'r>, Span)>,
    variables: Scope,
    /// The steps that change nothing.
    matching: Vec<Step>,
    /// The steps that follow those.
    building: Vec<Step>,
    /// The ops of the source, from the root on.
    matched_ops: Vec<Expr>,
    /// The variables whose code may build, and so must run even if nothing uses them.
    effects: Vec<Expr>,
    uses_location: bool,
    eithers: usize,
    /// The hooks of ops that it needs.
    hooks: Vec<String>,
    /// What an import only reports.
    doubts: Vec<Diagnostic>,
}

impl<'r> Lowering<'r, '_> {
    /// The rules of each of `files` that has any.
    pub(super) fn rule_sets(
        &mut self,
        files: &[&Transforms<'r>],
        sources: &SourceMap,
    ) -> Vec<RuleSet> {
        let files: Vec<_> = files.iter().filter(|file| !file.rules.is_empty()).collect();
        let mut signatures = Signatures::default();
        let rules = files.iter().flat_map(|file| &file.rules);
        let operators = rules.flat_map(|&rule| all_dags(rule).take(MAX_DAGS)).map(Dag::operator);
        let ops = operators.filter_map(|operator| self.catalog.find(operator.as_record()?));
        let ops = ops.filter(|&id| self.catalog.items[id].kind == ItemKind::Op).collect();
        signatures.add(self, ops);
        let mut functions = Scope::default();
        let mut sets = Vec::new();
        for file in files {
            let mut records = file.rules.clone();
            records.sort_by_cached_key(|record| name_order(record.name()));
            let file = sources.path(site(records[0]).file());
            let [name, stem] = [file.file_name(), file.file_stem()]
                .map(|part| part.unwrap_or_default().to_string_lossy());
            let stem = naming::shouty(&stem);
            let stem = stem.strip_suffix("_RULES").unwrap_or(&stem);
            let constant = self.statics.claim(format!("{stem}_RULES"));
            let rules = records
                .into_iter()
                .filter_map(|record| self.rule(record, &mut signatures, &mut functions, sources));
            sets.push(RuleSet { rules: rules.collect(), file: name.into_owned(), constant });
        }
        sets
    }

    fn rule(
        &mut self,
        record: Record<'r>,
        signatures: &mut Signatures<'r>,
        functions: &mut Scope,
        sources: &SourceMap,
    ) -> Option<Rule> {
        self.owner = Some(record);
        let tables = self.module.constraints.len();
        let mut compiler = Compiler {
            lowering: self,
            signatures,
            record,
            names: IndexMap::new(),
            variables: Scope::new(RESERVED),
            matching: Vec::new(),
            building: Vec::new(),
            matched_ops: Vec::new(),
            effects: Vec::new(),
            uses_location: false,
            eithers: 0,
            hooks: Vec::new(),
            doubts: Vec::new(),
        };
        let compiled = compiler.rule(functions, sources);
        let doubts = compiler.doubts;
        if compiled.is_err() {
            // Nothing would use the constraints that only this rule has.
            let unused = self.module.constraints.split_off(tables);
            self.constraints
                .retain(|_, known| !unused.iter().any(|table| Arc::ptr_eq(table, known)));
        }
        for doubt in doubts {
            self.refuse(self.in_context(doubt));
        }
        let left_out = |error: Diagnostic| {
            if self.is_import() { error.help("the rule is left out") } else { error }
        };
        let compiled = compiled.map_err(|error| self.in_context(left_out(error)));
        compiled.map_err(|error| self.refuse(error)).ok()
    }
}

impl<'r> Compiler<'_, 'r, '_> {
    fn rule(&mut self, functions: &mut Scope, sources: &SourceMap) -> Checked<Rule> {
        let (record, span) = (self.record, site(self.record));
        if all_dags(record).nth(MAX_DAGS).is_some() {
            return Err(Diagnostic::error(
                span,
                format!("a rule can have at most {MAX_DAGS} ops and directives"),
            ));
        }
        let dags = |field| {
            let each = record
                .list(field)
                .map(|value| value.as_dag().ok_or_else(|| mismatch(value, "a part of a rule")));
            each.collect::<Checked<Vec<_>>>()
        };
        let source = record
            .dag("sourcePattern")
            .ok_or_else(|| Diagnostic::error(span, "the rule has no source"))?;
        let (constraints, results) = (dags("constraints")?, dags("resultPatterns")?);
        let Operator::Op(root) = Operator::of(source) else {
            return Err(mismatch(source.operator(), "the root of a source")
                .help("a source starts with an op"));
        };
        let root = self.signature(root, source.operator().span())?;
        let replaced = self.match_root(source, &root)?;
        if self.eithers > MAX_EITHERS {
            return Err(Diagnostic::error(
                span,
                format!("a rule can have at most {MAX_EITHERS} `either`"),
            ));
        }
        let mut outline = Vec::new();
        self.outline(root.record, source, &mut outline)?;
        let benefit = self.benefit(source)?;
        constraints.iter().try_for_each(|&constraint| self.constrain(constraint))?;
        let replaced = match root.results.len() {
            1 => vec![replaced],
            _ => replaced.parts,
        };
        let replacements = self.build_results(&results, &replaced, span)?;
        for supplement in dags("supplementalPatterns")? {
            let wanted = self.wanted_of_auxiliary(supplement);
            self.build(supplement, wanted.as_ref(), &[])?;
        }
        if constraints.is_empty() && record.list("supplementalPatterns").len() == 0 {
            self.check_progress(source, &results);
        }
        let is_canonical = record.is_a("Canonical");
        if is_canonical && self.lowering.module.dialect.is_none() {
            let error = Diagnostic::error(
                span,
                "a canonical rule is registered with a dialect, and none is generated here",
            );
            return Err(
                error.help("define it in a file of your dialect, or add it to a pass's `Patterns`")
            );
        }

        let outcome = Self::replacement(&replacements);
        let mut steps = std::mem::take(&mut self.matching);
        steps.extend(self.uses_location.then(|| self.locate()));
        steps.append(&mut self.building);
        let steps = without_unused(steps, &outcome, &self.effects);
        let root_name = root.path.name();
        let wanted = if record.is_anonymous() {
            root_name.strip_suffix("Op").unwrap_or(root_name)
        } else {
            record.name()
        };
        let function = functions.claim(naming::snake(&format!("rewrite_{wanted}")));
        let (file, (line, _)) = (
            sources.path(span.file()).file_name().unwrap_or_default(),
            sources.line_and_column(span),
        );
        Ok(Rule {
            name: if record.is_anonymous() {
                format!("{}:{line}", file.display())
            } else {
                record.name().to_owned()
            },
            is_named: !record.is_anonymous(),
            constant: self.lowering.statics.claim(naming::shouty(if record.is_anonymous() {
                &function
            } else {
                record.name()
            })),
            function,
            span,
            text: text::rule(record, sources),
            root: root.path.clone(),
            benefit,
            is_canonical,
            hooks: called_hooks(&steps).into_iter().chain(self.hooks.drain(..)).collect(),
            source: outline,
            steps,
            outcome,
        })
    }

    /// The number of ops in the source, and what `addBenefit` adds.
    fn benefit(&self, source: Dag<'r>) -> Checked<u16> {
        let is_op = |&dag: &Dag<'_>| matches!(Operator::of(dag), Operator::Op(_));
        let ops = nested([source]).filter(is_op).count() as i64;
        let delta = self.record.field("benefitDelta").expect("a rule has a benefit");
        let numbers: Vec<_> =
            delta.as_dag().into_iter().flat_map(Dag::args).map(|it| it.value.as_int()).collect();
        let [Some(added)] = numbers[..] else {
            return Err(Diagnostic::error(delta.span(), "a benefit is written `(addBenefit 2)`"));
        };
        u16::try_from(ops.saturating_add(added)).map_err(|_| {
            let message = format!(
                "the benefit comes to {}, and must be from 0 to {}",
                ops.saturating_add(added),
                u16::MAX
            );
            Diagnostic::error(delta.span(), message)
        })
    }
}

fn all_dags(rule: Record<'_>) -> impl Iterator<Item = Dag<'_>> {
    let lists =
        ["constraints", "resultPatterns", "supplementalPatterns"].map(|field| rule.list(field));
    let fields = rule.field("sourcePattern").into_iter().chain(lists.into_iter().flatten());
    nested(fields.filter_map(Value::as_dag))
}

/// `dags` and all the dags inside them.
fn nested<'r>(dags: impl IntoIterator<Item = Dag<'r>>) -> impl Iterator<Item = Dag<'r>> {
    let mut pending = Vec::from_iter(dags);
    std::iter::from_fn(move || {
        let dag = pending.pop()?;
        pending.extend(dag.args().filter_map(|argument| argument.value.as_dag()));
        Some(dag)
    })
}

/// The builder of a rule's function, which serves as its `Ir` and its `Context` too.
fn ir() -> Expr {
    Expr::variable("ir")
}

fn no_match() -> Expr {
    Expr::path("NoMatch")
}

/// What to call `record` in a message.
fn shown(record: Record<'_>) -> &str {
    match record.string("summary").filter(|summary| !summary.is_empty()) {
        _ if !record.is_anonymous() => record.name(),
        Some(summary) => summary,
        None => record.superclasses().next_back().unwrap_or_default(),
    }
}

/// The error for `value`, which stands where `role` is needed.
fn mismatch(value: Value<'_>, role: &str) -> Diagnostic {
    let what = match value.kind() {
        ValueKind::Record(record) => format!("`{}`", shown(record)),
        ValueKind::Dag(dag) => return mismatch(dag.operator(), role),
        ValueKind::Int(_) => "a number".to_owned(),
        ValueKind::String(_) => "a string".to_owned(),
        ValueKind::List(_) => "a list".to_owned(),
        ValueKind::Unset => "`?`".to_owned(),
    };
    Diagnostic::error(value.span(), format!("{what} cannot stand for {role}"))
}

/// A key that sorts names as TableGen does, with numbers by their values. MLIR tries rules of equal
/// benefit in this order.
pub(super) fn name_order(name: &str) -> Vec<u8> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    let mut key = Vec::new();
    for run in runs {
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run);
    }
    key
}

/// `steps` without the names that nothing uses, and without the steps that only give such a name.
fn without_unused(steps: Vec<Step>, outcome: &Expr, effects: &[Expr]) -> Vec<Step> {
    let mut kept: Vec<Step> = Vec::new();
    for mut step in steps.into_iter().rev() {
        let later = || kept.iter().rev().flat_map(Step::expressions).chain([outcome]);
        let is_used = |name: &str| later().any(|expr| expr.uses(name));
        let names: &mut [String] = match &mut step {
            Step::Let(name, value) if !is_used(name) => {
                let has_effect = value.is_partial() || effects.contains(&Expr::variable(name));
                kept.extend(has_effect.then(|| Step::Do(value.clone())));
                continue;
            }
            Step::Do(_) | Step::Let(..) => &mut [],
            Step::Tuple(names, _) | Step::Elements(names, _) => names,
            Step::Either(names, _) => names,
        };
        names.iter_mut().filter(|name| !is_used(name)).for_each(|name| *name = "_".to_owned());
        kept.push(step);
    }
    kept.reverse();
    kept
}

fn called_hooks(steps: &[Step]) -> IndexSet<String> {
    let hooks = RefCell::new(IndexSet::new());
    for expr in steps.iter().flat_map(Step::expressions).filter(|expr| expr.calls_hook()) {
        expr.contains(|node| matches!(node, Node::Hook(name) if hooks.borrow_mut().insert(format!("Hooks::{name}"))));
    }
    hooks.into_inner()
}
