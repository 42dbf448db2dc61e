//! Turns the source of a rule, and its constraints, into tests that change nothing.

use super::names::{Entity, Origin, split_index};
use super::signature::{Parameter, Signature, Slot, element_constraint};
use super::{Checked, Compiler, Operator, ir, mismatch, no_match, shown};
use crate::diagnostic::Diagnostic;
use crate::expr::{self, Bound, Held, Kind};
use crate::model::{Step, Subject};
use crate::rust::{Expr, Prefix, Relation, Ty};
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, Record, ValueKind};

/// An argument in a source, out of any `either`.
#[derive(Clone, Copy)]
pub(super) struct Given<'r> {
    pub argument: DagArg<'r>,
    /// The `either`, if this is the first of its two.
    pub either: Option<Span>,
}

impl Given<'_> {
    pub fn span(self) -> Span {
        self.argument.name_span()
    }
}

/// The arguments of `dag`, with those of each `either` in its place.
pub(super) fn arguments(dag: Dag<'_>) -> Checked<Vec<Given<'_>>> {
    let mut given = Vec::new();
    for argument in dag.args() {
        let inner = argument.value.as_dag();
        let Some(pair) = inner.filter(|&inner| Operator::of(inner) == Operator::Either) else {
            given.push(Given { argument, either: None });
            continue;
        };
        let span = pair.operator().span();
        let [first, second] = pair.args().collect::<Vec<_>>()[..] else {
            return Err(Diagnostic::error(span, "`either` takes two operands"));
        };
        given.push(Given { argument: first, either: Some(span) });
        given.push(Given { argument: second, either: None });
    }
    Ok(given)
}

/// The name that `argument` binds, on itself or on its operator.
fn bound_name(argument: DagArg<'_>) -> Option<&str> {
    let on_operator = || argument.value.as_dag()?.head().name();
    argument.name().or_else(on_operator).filter(|&name| name != "_").map(|name| split_index(name).0)
}

impl<'r> Compiler<'_, 'r, '_> {
    pub(super) fn match_root(&mut self, dag: Dag<'r>, root: &Signature<'r>) -> Checked<Entity<'r>> {
        let (op, head) = (Expr::variable("op"), dag.head());
        let name = head.name().map(|name| split_index(name).0);
        let mut results = self.results_of(name.unwrap_or("result"), &op, root, Origin::Root);
        if let Some(name) = name {
            self.bind(name, head.name_span(), results.clone())?;
        }
        let types = self.match_op(dag, root, &op)?;
        results
            .parts
            .first_mut()
            .map(|first| &mut first.types)
            .unwrap_or(&mut results.types)
            .extend(types);
        Ok(results)
    }

    /// Matches the arguments of the typed op `op`. Gives what they tell of its first result's type.
    fn match_op(
        &mut self,
        dag: Dag<'r>,
        signature: &Signature<'r>,
        op: &Expr,
    ) -> Checked<Vec<Record<'r>>> {
        self.matched_ops.push(op.prefixed(Prefix::Dereference));
        let aligned = signature.align(&arguments(dag)?, Given::span, dag.operator().span())?;
        let (mut parts, mut types) = (Vec::new(), Vec::new());
        for (parameter, given) in signature.parameters.iter().zip(aligned) {
            let entity = match parameter {
                Parameter::Operand(group) => Entity {
                    types: vec![group.constraint],
                    ..Entity::new(group.kind(), signature.read(op, group), Origin::Matched)
                },
                Parameter::Attribute(slot) => {
                    let getter =
                        if slot.held.is_optional { "property" } else { "required_property" };
                    let code = signature.call(op, getter, &[&ir(), &slot.index.into()]);
                    Entity::new(Kind::Attr(slot.held.clone()), code, Origin::Matched)
                }
            };
            match (given, parameter) {
                (Some(given), _) => {
                    if let Parameter::Operand(group) = parameter
                        && signature.like_result.contains(&group.index)
                    {
                        types.extend(given.argument.value.as_record().map(element_constraint));
                    }
                    parts.push((given, entity, Some(parameter)));
                }
                // What a rule does not mention must not matter.
                (None, Parameter::Operand(_)) => self.require(entity.code.method("is_none", &[])),
                (None, Parameter::Attribute(slot)) => self.require(signature.call(
                    op,
                    "property_is_default",
                    &[&ir(), &slot.index.into()],
                )),
            }
        }
        self.match_all(parts)?;
        Ok(types)
    }

    fn match_all(
        &mut self,
        mut parts: Vec<(Given<'r>, Entity<'r>, Option<&Parameter<'r>>)>,
    ) -> Checked<()> {
        for at in 0..parts.len() {
            if let Some(span) = parts[at].0.either {
                let pair = &mut parts[at..at + 2];
                if pair.iter().any(|(_, entity, _)| entity.kind != Kind::Value) {
                    return Err(Diagnostic::error(
                        span,
                        "`either` takes two operands of one value each",
                    ));
                }
                self.eithers += 1;
                let names = [0, 1].map(|side| {
                    self.variable(bound_name(pair[side].0.argument).unwrap_or("operand"))
                });
                let values = [0, 1].map(|side| {
                    let swapped =
                        Entity::new(Kind::Value, Expr::variable(&names[side]), Origin::Matched);
                    std::mem::replace(&mut pair[side].1, swapped).code
                });
                self.matching.push(Step::Either(names, values));
            }
            let (Given { argument, .. }, entity, parameter) = parts[at].clone();
            let name = bound_name(argument).or(parameter.map(Parameter::name)).unwrap_or("value");
            let entity = match (argument.value.kind(), parameter) {
                (ValueKind::Unset, _) => entity,
                (_, Some(Parameter::Attribute(slot))) => {
                    self.match_attr(argument, name, entity, Some(slot))?
                }
                _ if matches!(entity.kind, Kind::Attr(_)) => {
                    self.match_attr(argument, name, entity, None)?
                }
                _ => self.match_values(argument, name, entity)?,
            };
            if let Some(name) = argument.name() {
                self.bind(name, argument.name_span(), entity)?;
            }
        }
        Ok(())
    }

    /// Lets `$name` stand for `entity` or, if it is bound already, requires that the two are equal.
    fn bind(&mut self, name: &'r str, span: Span, entity: Entity<'r>) -> Checked<()> {
        if name == "_" {
            return Ok(());
        }
        let Ok(first) = self.lookup(name, span) else {
            let entity = self.hold(name, entity);
            return self.define(name, span, entity);
        };
        let is_optional = |entity: &Entity<'_>| match &entity.kind {
            Kind::Attr(held) => held.is_optional,
            kind => *kind == Kind::OptionalValue,
        };
        let side =
            |own: &Entity<'_>, other: &Entity<'_>| match is_optional(other) && !is_optional(own) {
                true => own.code.some(),
                false => own.code.clone(),
            };
        match (&first.kind, &entity.kind) {
            (Kind::Value | Kind::OptionalValue, Kind::Value | Kind::OptionalValue)
            | (Kind::Attr(_), Kind::Attr(_)) => {
                self.require(side(&entity, &first).compare(Relation::Equal, &side(&first, &entity)))
            }
            (Kind::Values, Kind::Values) => {
                let [first, again] = [first, entity].map(|list| list.code.method("as_slice", &[]));
                self.require(again.compare(Relation::Equal, &first))
            }
            (was, is) => {
                let message = format!("`${name}` is {} here, but {} before", is.noun(), was.noun());
                return Err(Diagnostic::error(span, message).help(
                    "a name that is used twice asks for equal things; give this one another",
                ));
            }
        }
        Ok(())
    }

    fn match_values(
        &mut self,
        argument: DagArg<'r>,
        name: &str,
        entity: Entity<'r>,
    ) -> Checked<Entity<'r>> {
        let span = argument.value.span();
        let dag = match argument.value.kind() {
            ValueKind::Record(record) if record.is_a("TypeConstraint") => {
                let mut entity = self.hold(name, entity);
                entity.types.push(element_constraint(record));
                self.require_type(element_constraint(record), &entity);
                return Ok(entity);
            }
            ValueKind::Dag(dag) => dag,
            _ => {
                return Err(mismatch(argument.value, "an operand")
                    .help("write a name, a type constraint, or an op in parentheses"));
            }
        };
        let (operator, head) = (Operator::of(dag), dag.head());
        if operator == Operator::Variadic {
            return self.match_elements(dag, name, entity);
        }
        if entity.kind == Kind::Values {
            let error = Diagnostic::error(span, "this operand is a list of values");
            return Err(
                error.help("match its values one by one, as in `(variadic (SomeOp $x), $y)`")
            );
        }
        let value = self.present(name, entity);
        let mut value = self.hold(name, value);
        let mut named = value.clone();
        match operator {
            Operator::Op(record) => {
                let signature = self.signature(record, head.value.span())?;
                if signature.results.is_empty() {
                    let message = format!("`{}` has no result to be an operand", signature.name);
                    return Err(Diagnostic::error(head.value.span(), message));
                }
                let variable = self.variable(signature.path.name());
                let producer = value.code.generic_method(
                    "defined_by",
                    Ty::from(signature.path.clone()),
                    &[&ir()],
                );
                let op = Expr::variable(&variable);
                self.matching
                    .push(Step::Let(variable, producer.method("ok_or", &[&no_match()]).tried()));
                let types = self.match_op(dag, &signature, &op)?;
                match &signature.results[..] {
                    [only] if only.kind() == Kind::Value => {
                        value.types.extend(types.into_iter().chain([only.constraint]));
                        named = value.clone();
                    }
                    _ => named = self.results_of(name, &op, &signature, Origin::Matched),
                }
            }
            Operator::Native(call) => {
                let outputs = self.native_matcher(call, dag, &value)?;
                let given = dag.args().map(|argument| Given { argument, either: None });
                self.match_all(
                    given.zip(outputs).map(|(given, output)| (given, output, None)).collect(),
                )?;
            }
            _ => {
                return Err(mismatch(head.value, "an operand in a source")
                    .help("write an op, a `NativeCodeCall`, `either` or `variadic`"));
            }
        }
        if let Some((name, index)) = head.name().map(split_index) {
            if let Some(index) = index {
                let part = named.part(index, head.name_span())?;
                match &part.kind {
                    _ if part.code == value.code => {}
                    Kind::Value => self.require(part.code.compare(Relation::Equal, &value.code)),
                    _ => self.require(
                        part.code
                            .method("as_slice", &[])
                            .method("contains", &[&value.code.borrowed()]),
                    ),
                }
            }
            self.bind(name, head.name_span(), named)?;
        }
        Ok(value)
    }

    fn match_elements(
        &mut self,
        dag: Dag<'r>,
        name: &str,
        list: Entity<'r>,
    ) -> Checked<Entity<'r>> {
        let head = dag.head();
        let list = match list.kind {
            Kind::Values => self.hold(name, list),
            _ => {
                let error = Diagnostic::error(head.value.span(), "this operand is not variadic");
                return Err(error.help("leave out `variadic`"));
            }
        };
        let given = arguments(dag)?;
        let names: Vec<_> =
            given.iter().map(|given| bound_name(given.argument).unwrap_or("element")).collect();
        let elements = self.elements(&names, &list);
        self.match_all(
            given
                .into_iter()
                .zip(elements)
                .map(|(given, element)| (given, element, None))
                .collect(),
        )?;
        if let Some(name) = head.name() {
            self.bind(name, head.name_span(), list.clone())?;
        }
        Ok(list)
    }

    fn match_attr(
        &mut self,
        argument: DagArg<'r>,
        name: &str,
        entity: Entity<'r>,
        slot: Option<&Slot<'r>>,
    ) -> Checked<Entity<'r>> {
        let entity = self.hold(name, entity);
        let constraint = argument
            .value
            .as_record()
            .filter(|&record| record.is_a("AttrConstraint") || record.is_a("PropConstraint"));
        // Two constants of a property are equal as values; its predicate compares those.
        if !constraint.is_some_and(|record| record.is_a("PropConstraint"))
            && let Some(constant) = self.constant(argument.value, slot)?
        {
            self.check_fit(&constant, &entity.kind, argument.value.span());
            let equal = match (constant.kind.is_optional(), entity.kind.is_optional()) {
                (false, true) => entity.code.compare(Relation::Equal, &constant.code.some()),
                (true, false) => entity.code.some().compare(Relation::Equal, &constant.code),
                _ if constant.code == Expr::path("None") => entity.code.method("is_none", &[]),
                _ => entity.code.compare(Relation::Equal, &constant.code),
            };
            self.require(equal);
            return Ok(entity);
        }
        let Some(constraint) = constraint else {
            return Err(mismatch(argument.value, "an attribute")
                .help("write a name, a constant, or a constraint on attributes"));
        };
        Ok(self.require_attr(constraint, name, entity))
    }

    /// The static that checks `constraint`, unless a hook is needed or everything passes.
    fn table_of(&mut self, constraint: Record<'r>, subject: Subject) -> Option<Expr> {
        let scope = if subject == Subject::Type { expr::Scope::Type } else { expr::Scope::Attr };
        let condition =
            self.lowering.condition(constraint, scope).filter(|condition| condition.complete);
        let table = condition.and_then(|_| self.lowering.constraint(constraint, subject))?;
        Some(Expr::path(&*table.rust_name).borrowed())
    }

    /// Declines unless the type of each value of `entity` meets `constraint`.
    fn require_type(&mut self, constraint: Record<'r>, entity: &Entity<'r>) {
        let slice = entity.slice().expect("only values have types");
        if let Some(table) = self.table_of(constraint, Subject::Type) {
            let call = match entity.kind {
                Kind::Value => Expr::call("require_type", &[&table, &entity.code, &ir()]),
                _ => Expr::call("require_types", &[&table, &slice, &ir()]),
            };
            return self.matching.push(Step::Do(call.tried()));
        }
        let each = (entity.kind != Kind::Value).then(|| self.variable("each"));
        let value = each.as_deref().map_or(entity.code.clone(), Expr::variable);
        let ty = Bound { kind: Kind::Type, code: value.method("ty", &[&ir()]) };
        let condition = self.condition(constraint, Some(&ty), &[]);
        self.require(match each {
            Some(each) if condition != true.into() => entity
                .code
                .method("iter", &[])
                .method("all", &[&Expr::closure_of_reference(&each, condition)]),
            _ => condition,
        });
    }

    /// Declines unless the attribute `entity` meets `constraint`; one that is absent meets only a
    /// constraint that asks for that. Gives the attribute, as far as it is then known.
    fn require_attr(
        &mut self,
        constraint: Record<'r>,
        name: &str,
        entity: Entity<'r>,
    ) -> Entity<'r> {
        let Kind::Attr(held) = &entity.kind else { unreachable!("the caller has an attribute") };
        let is_property = constraint.is_a("PropConstraint");
        let mut held = Held { is_property, ..held.clone() };
        if constraint.is_a("Attr")
            && held.value.as_ref().is_none_or(|value| value.storage == expr::Storage::Itself)
        {
            held.value = Some(
                self.lowering.translator.attribute(constraint, self.lowering.diagnostics).into(),
            );
        }
        if held.is_optional
            && constraint.record("predicate").and_then(holds_if_absent) == Some(true)
        {
            let variable = self.variable("present");
            let kind = Kind::Attr(Held { is_optional: false, ..held });
            let condition = self.condition(
                constraint,
                Some(&Bound { kind, code: Expr::variable(&variable) }),
                &[],
            );
            self.require(match condition {
                _ if condition == false.into() => entity.code.method("is_none", &[]),
                _ if condition == true.into() => condition,
                _ => entity.code.method("is_none_or", &[&Expr::closure(&variable, condition)]),
            });
            return entity;
        }
        let entity = self.present(name, Entity { kind: Kind::Attr(held), ..entity });
        match (!is_property).then(|| self.table_of(constraint, Subject::Attr)).flatten() {
            Some(table) => self
                .matching
                .push(Step::Do(Expr::call("require_attr", &[&table, &entity.code, &ir()]).tried())),
            None => {
                let condition = self.condition(constraint, Some(&entity.bound()), &[]);
                self.require(condition);
            }
        }
        entity
    }

    fn condition(
        &mut self,
        constraint: Record<'r>,
        subject: Option<&Bound>,
        arguments: &[Bound],
    ) -> Expr {
        self.lowering.translator.rule_condition(
            constraint,
            subject,
            arguments,
            self.lowering.diagnostics,
        )
    }

    /// One entry of the rule's list of constraints.
    pub(super) fn constrain(&mut self, dag: Dag<'r>) -> Checked<()> {
        let head = dag.head();
        let Some(constraint) = head.value.as_record().filter(|record| record.is_a("Constraint"))
        else {
            return Err(mismatch(head.value, "a constraint")
                .help("define one as `Constraint<CPred<\"..\">>`"));
        };
        let named = |argument: DagArg<'r>| match argument.name() {
            Some(name) => self.lookup(name, argument.name_span()),
            None => Err(mismatch(argument.value, "the argument of a constraint")
                .help("write a name that the source binds")),
        };
        let subject = head.name().map(|_| named(head)).transpose()?;
        let arguments = dag.args().map(named).collect::<Checked<Vec<_>>>()?;
        let is_of_types = constraint.is_a("TypeConstraint");
        if is_of_types || constraint.is_a("AttrConstraint") || constraint.is_a("PropConstraint") {
            let (Some(only), 1) = (
                subject.iter().chain(&arguments).next(),
                usize::from(subject.is_some()) + arguments.len(),
            ) else {
                return Err(Diagnostic::error(
                    head.value.span(),
                    format!("`{}` takes one argument", shown(constraint)),
                ));
            };
            match &only.kind {
                Kind::Attr(_) if !is_of_types => {
                    _ = self.require_attr(constraint, "present", only.clone())
                }
                _ if is_of_types && only.slice().is_some() => {
                    self.require_type(element_constraint(constraint), only)
                }
                other => {
                    let message =
                        format!("`{}` cannot be asked of {}", shown(constraint), other.noun());
                    return Err(Diagnostic::error(head.value.span(), message));
                }
            }
            return Ok(());
        }
        if let Some(text) = constraint
            .record("predicate")
            .and_then(|pred| pred.string("predExpr").or(pred.string("rustCode")))
        {
            super::natives::check_placeholders(text, dag, constraint)?;
        }
        let arguments: Vec<_> = arguments.iter().map(Entity::bound).collect();
        let first =
            arguments.first().filter(|_| constraint.record("predicate").is_some_and(mentions_self));
        let subject = subject.as_ref().map(Entity::bound).or_else(|| first.cloned());
        let condition = self.condition(constraint, subject.as_ref(), &arguments);
        self.require(condition);
        Ok(())
    }
}

/// Whether `pred` holds of an attribute that is absent; `None` if it needs the attribute.
fn holds_if_absent(pred: Record<'_>) -> Option<bool> {
    if let Some(text) = pred.string("predExpr") {
        let text = text.replace(['(', ')', ' '], "");
        return (text == "!$_self" || text.starts_with("!$_self||")).then_some(true);
    }
    let mut children = pred.list("children").records().map(holds_if_absent);
    match pred.record("kind")?.name().trim_start_matches("PredCombiner") {
        "And" => children.all(|child| child == Some(true)).then_some(true),
        "Or" => children.any(|child| child == Some(true)).then_some(true),
        _ => None,
    }
}

fn mentions_self(pred: Record<'_>) -> bool {
    let texts = ["predExpr", "rustCode", "prefix", "suffix", "replacement"];
    texts.into_iter().any(|field| pred.string(field).is_some_and(|text| text.contains("$_self")))
        || pred.list("children").records().any(mentions_self)
}
