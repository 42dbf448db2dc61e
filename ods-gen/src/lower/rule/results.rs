//! Turns the results of a rule into steps that build ops and replace the root.

use super::names::{Entity, Origin, joined, split_index};
use super::signature::{Group, Parameter, ResultTypes, Signature};
use super::{Checked, Compiler, Operator, ir, mismatch, nested, shown};
use crate::diagnostic::Diagnostic;
use crate::expr::Kind;
use crate::model::{Arity, Step};
use crate::rust::{Expr, Node, Prefix, Ty};
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, ValueKind};

/// The arguments of an op or a call in a result, and the directives among them.
pub(super) struct Arguments<'r> {
    pub plain: Vec<DagArg<'r>>,
    pub location: Option<Dag<'r>>,
    pub return_type: Option<Dag<'r>>,
}

impl<'r> Arguments<'r> {
    pub fn of(dag: Dag<'r>) -> Checked<Self> {
        let mut all = Self { plain: Vec::new(), location: None, return_type: None };
        for argument in dag.args() {
            let inner = argument.value.as_dag();
            let directive = match inner.map(Operator::of) {
                Some(Operator::Location) => &mut all.location,
                Some(Operator::ReturnType) => &mut all.return_type,
                _ => {
                    all.plain.push(argument);
                    continue;
                }
            };
            if std::mem::replace(directive, inner).is_some() {
                return Err(Diagnostic::error(
                    argument.value.span(),
                    "this directive is given twice",
                ));
            }
        }
        Ok(all)
    }
}

/// Whether `argument` is `?` or `$_`.
pub(super) fn is_blank(argument: DagArg<'_>) -> bool {
    argument.value.is_unset() && argument.name().is_none_or(|name| name == "_")
}

/// What the op that is built is given.
pub(super) struct Parts<'r> {
    /// For each parameter, with where it was written.
    pub arguments: Vec<Option<(Entity<'r>, Span)>>,
    /// A slice of types for each group of results, unless they are inferred.
    pub types: Option<Vec<Expr>>,
    pub location: Option<Expr>,
}

impl<'r> Compiler<'_, 'r, '_> {
    /// Builds `results`, and gives the values that replace the groups of results in `root`.
    pub(super) fn build_results(
        &mut self,
        results: &[Dag<'r>],
        root: &[Entity<'r>],
        span: Span,
    ) -> Checked<Vec<Entity<'r>>> {
        let counts = results.iter().map(|&dag| self.count(dag)).collect::<Checked<Vec<_>>>()?;
        let total: usize = counts.iter().sum();
        let Some(auxiliary) = total.checked_sub(root.len()) else {
            let span = results.last().map_or(span, |last| last.operator().span());
            let message =
                format!("the matched op has {} results, but this gives {total}", root.len());
            return Err(Diagnostic::error(span, message.replace("1 results", "1 result"))
                .help("a `Pattern` takes a list, whose last values replace the results"));
        };
        let (mut replacements, mut start) = (Vec::new(), 0_usize);
        for (&dag, count) in results.iter().zip(counts) {
            let span = dag.operator().span();
            if start < auxiliary && start + count > auxiliary {
                let error = Diagnostic::error(
                    span,
                    "only some of these results would replace those of the matched op",
                );
                return Err(
                    error.help("name it, and pick results with `(replaceWithValue $name__0)`")
                );
            }
            let replaced =
                start.checked_sub(auxiliary).map_or(&[][..], |first| &root[first..first + count]);
            start += count;
            let wanted = match replaced {
                [] => self.wanted_of_auxiliary(dag),
                [only] => Some(only.kind.clone()),
                _ => Some(Kind::Values),
            };
            let built = self.build(dag, wanted.as_ref(), replaced)?;
            let parts = if count == 1 { std::slice::from_ref(&built) } else { &built.parts };
            for (new, old) in parts.iter().zip(replaced) {
                let span = match Operator::of(dag) {
                    Operator::ReplaceWithValue => dag.args().next().map_or(span, DagArg::name_span),
                    _ => span,
                };
                self.check_usable(new, span, "replace a result")?;
                self.check_replacement(new, old, span);
                replacements.push(new.clone());
            }
        }
        Ok(replacements)
    }

    /// How many groups of results `dag` stands for.
    fn count(&mut self, dag: Dag<'r>) -> Checked<usize> {
        let head = dag.head();
        Ok(match Operator::of(dag) {
            Operator::Op(_) | Operator::Native(_)
                if head.name().is_some_and(|name| split_index(name).1.is_some()) =>
            {
                1
            }
            Operator::Op(record) => self.signature(record, head.value.span())?.results.len(),
            Operator::Native(call) => super::natives::return_count(call)?,
            _ => 1,
        })
    }

    /// What a call must give that replaces nothing: whatever an op later takes it for.
    pub(super) fn wanted_of_auxiliary(&mut self, dag: Dag<'r>) -> Option<Kind> {
        let Some(name) = dag.head().name() else {
            return Some(Kind::Nothing);
        };
        let lists = ["resultPatterns", "supplementalPatterns"].map(|field| self.record.list(field));
        for user in nested(lists.into_iter().flatten().filter_map(|value| value.as_dag())) {
            let is_use =
                |argument: &DagArg<'_>| argument.value.is_unset() && argument.name() == Some(name);
            match Operator::of(user) {
                _ if !user.args().any(|argument| is_use(&argument)) => {}
                Operator::ReturnType => return Some(Kind::Type).filter(|_| self.gives_type(dag)),
                Operator::Op(record) => {
                    let span = user.operator().span();
                    let signature = self.signature(record, span).ok()?;
                    let aligned = signature
                        .align(&Arguments::of(user).ok()?.plain, DagArg::name_span, span)
                        .ok()?;
                    let position =
                        aligned.iter().position(|given| given.as_ref().is_some_and(is_use))?;
                    return Some(signature.parameters[position].kind());
                }
                _ => {}
            }
        }
        None
    }

    /// What `dag` gives. `replaced` are the root's results whose place it takes.
    pub(super) fn build(
        &mut self,
        dag: Dag<'r>,
        wanted: Option<&Kind>,
        replaced: &[Entity<'r>],
    ) -> Checked<Entity<'r>> {
        let head = dag.head();
        let (name, index) = head.name().map(split_index).unzip();
        let index = index.flatten();
        let entity = match Operator::of(dag) {
            Operator::Op(record) => {
                let signature = self.signature(record, head.value.span())?;
                let replaced =
                    if index.is_some() && signature.results.len() > 1 { &[] } else { replaced };
                self.build_op(dag, &signature, name, replaced)?
            }
            Operator::Native(call) => self.native_call(call, dag, name, wanted)?,
            Operator::ReplaceWithValue => match dag.args().collect::<Vec<_>>()[..] {
                [only] => self.argument(only, wanted)?,
                _ => {
                    let error =
                        Diagnostic::error(head.value.span(), "`replaceWithValue` takes one value");
                    return Err(error.help("for several results, list one for each in a `Pattern`"));
                }
            },
            Operator::Variadic => {
                let arguments: Vec<_> =
                    dag.args().map(|argument| Some((argument, Some(Kind::Value)))).collect();
                let mut values = Vec::new();
                for (value, span) in self.arguments(&arguments)?.into_iter().flatten() {
                    self.check_usable(&value, span, "be an operand")?;
                    values.push(value);
                }
                let origin =
                    values.iter().map(|value| value.origin).max().unwrap_or(Origin::Matched);
                let list = match values[..] {
                    [] => Expr::call("rt::Values::new", &[]),
                    _ => joined(&values),
                };
                Entity::new(Kind::Values, list, origin)
            }
            _ => {
                let help = "write an op, a `NativeCodeCall`, `replaceWithValue` or `variadic`";
                return Err(mismatch(head.value, "a result").help(help));
            }
        };
        let Some(name) = name else {
            return Ok(entity);
        };
        let entity = if entity.kind == Kind::Op { entity } else { self.hold(name, entity) };
        self.define(name, head.name_span(), entity.clone())?;
        index.map_or(Ok(entity.clone()), |index| entity.part(index, head.name_span()))
    }

    /// What each argument gives. Nested ops come first, so that a name may stand before its op.
    pub(super) fn arguments(
        &mut self,
        given: &[Option<(DagArg<'r>, Option<Kind>)>],
    ) -> Checked<Vec<Option<(Entity<'r>, Span)>>> {
        let mut entities = vec![None; given.len()];
        for is_nested in [true, false] {
            for (entity, given) in entities.iter_mut().zip(given) {
                if let Some((argument, wanted)) = given
                    && argument.value.as_dag().is_some() == is_nested
                {
                    let span = argument
                        .value
                        .as_dag()
                        .map_or(argument.name_span(), |dag| dag.operator().span());
                    *entity = Some((self.argument(*argument, wanted.as_ref())?, span));
                }
            }
        }
        Ok(entities)
    }

    fn argument(&mut self, argument: DagArg<'r>, wanted: Option<&Kind>) -> Checked<Entity<'r>> {
        let span = argument.name_span();
        let named = |this: &Self| argument.name().map(|name| this.lookup(name, span)).transpose();
        match argument.value.kind() {
            ValueKind::Dag(dag) => {
                let entity = self.build(dag, wanted, &[])?;
                if let Some(name) = argument.name() {
                    self.define(name, span, entity.clone())?;
                }
                Ok(entity)
            }
            ValueKind::Record(call) if call.is_a("NativeCodeCall") => {
                let subject = named(self)?;
                self.native_leaf(call, argument.value.span(), subject, wanted)
            }
            _ => match self.constant(argument.value, None)? {
                Some(constant) => Ok(constant),
                // As in MLIR, a constraint before a name asks for nothing here.
                None => named(self)?.ok_or_else(|| {
                    mismatch(argument.value, "an argument in a result").help(
                        "write a name, a constant attribute, or an op or a call in parentheses",
                    )
                }),
            },
        }
    }

    fn build_op(
        &mut self,
        dag: Dag<'r>,
        signature: &Signature<'r>,
        name: Option<&str>,
        replaced: &[Entity<'r>],
    ) -> Checked<Entity<'r>> {
        let (span, directives) = (dag.operator().span(), Arguments::of(dag)?);
        let aligned = signature.align(&directives.plain, DagArg::name_span, span)?;
        let (mut given, mut constants) = (Vec::new(), Vec::new());
        for (position, (parameter, argument)) in
            signature.parameters.iter().zip(aligned).enumerate()
        {
            let mut argument =
                argument.filter(|&argument| !(is_blank(argument) && parameter.may_be_left_out()));
            if let (Some(leaf), Parameter::Attribute(slot)) = (argument, parameter)
                && let Some(constant) = self.constant(leaf.value, Some(slot))?
            {
                constants.push((position, (constant, leaf.value.span())));
                argument = None;
            }
            given.push(argument.map(|argument| (argument, Some(parameter.kind()))));
        }
        let mut arguments = self.arguments(&given)?;
        for (position, constant) in constants {
            arguments[position] = Some(constant);
        }
        let types = match (directives.return_type, signature.result_types) {
            (Some(directive), _) => Some(self.return_types(directive, signature)?),
            _ if signature.results.is_empty() => Some(Vec::new()),
            (_, ResultTypes::Copied) => None,
            _ if !replaced.is_empty() => {
                let groups = signature.results.iter().zip(replaced);
                Some(groups.map(|(group, old)| self.types_of(old.clone(), group)).collect())
            }
            _ => None,
        };
        let location = directives.location.map(|directive| self.location(directive)).transpose()?;
        let mut built = self.create(signature, Parts { arguments, types, location }, name, span)?;
        if let Some(directive) = directives.return_type.filter(|_| built.kind == Kind::Value) {
            let given = directive.args().filter_map(|argument| argument.value.as_record());
            built.types.extend(given.filter(|record| record.is_a("TypeConstraint")));
        }
        Ok(built)
    }

    /// Builds an op of `parts`, and gives its results.
    pub(super) fn create(
        &mut self,
        signature: &Signature<'r>,
        parts: Parts<'r>,
        name: Option<&str>,
        span: Span,
    ) -> Checked<Entity<'r>> {
        if signature.has_successors {
            let error = Diagnostic::error(
                span,
                format!("a rule cannot give `{}` its successors", signature.name),
            );
            return Err(error.help("build it in a `RustCall`"));
        }
        let (mut operands, mut attributes, mut types) = (Vec::new(), Vec::new(), Vec::new());
        for (parameter, argument) in signature.parameters.iter().zip(parts.arguments) {
            let Some((entity, span)) = argument else {
                operands.extend(
                    matches!(parameter, Parameter::Operand(_)).then(|| Expr::array([]).borrowed()),
                );
                continue;
            };
            let entity = self.converted(entity, parameter, signature, span)?;
            match parameter {
                Parameter::Operand(group) => {
                    self.check_operand(&entity, group, signature, span);
                    operands.extend(entity.slice());
                    if signature.like_result.contains(&group.index) && parts.types.is_none() {
                        types.extend(entity.types);
                    }
                }
                Parameter::Attribute(_) if entity.code == Expr::path("None") => {}
                Parameter::Attribute(slot) => attributes.push((slot.index, entity.code)),
            }
        }
        let constructor = |name: &str| {
            let path = Ty::from(signature.path.clone());
            Expr::from(Node::Path(name.into(), vec![path]))
        };
        let operands = Expr::array(operands).borrowed();
        let mut draft = match parts.types {
            Some(types) => constructor("typed").apply([Expr::array(types).borrowed(), operands]),
            None => {
                self.check_inference(signature, span)?;
                constructor("inferred").apply([operands])
            }
        };
        for (slot, attr) in attributes {
            draft = draft.method("with_property", &[&slot.into(), &attr]);
        }
        if let Some(location) = parts.location {
            draft = draft.method("location", &[&location]);
        }
        self.uses_location = true;
        let stem = signature.path.name();
        let value_name = name.unwrap_or(stem.strip_suffix("Op").unwrap_or(stem));
        if let [only @ Group { arity: Arity::Single, .. }] = &signature.results[..] {
            let value =
                Entity::new(Kind::Value, draft.method("value", &[&ir()]).tried(), Origin::Built);
            types.push(only.constraint);
            return Ok(self.hold(value_name, Entity { types, ..value }));
        }
        let op = self.hold(
            stem,
            Entity::new(Kind::Op, draft.method("insert", &[&ir()]).tried(), Origin::Built),
        );
        Ok(self.results_of(value_name, &op.code, signature, Origin::Built))
    }

    fn check_inference(&mut self, signature: &Signature<'r>, span: Span) -> Checked<()> {
        match signature.result_types {
            ResultTypes::Unknown => {
                let error = Diagnostic::error(
                    span,
                    format!("nothing tells the result type of `{}`", signature.name),
                );
                Err(error
                    .help(format!(
                        "give it with `returnType`, as in `({} .., (returnType $x))`",
                        shown(signature.record)
                    ))
                    .help("or let the op infer it, as with `SameOperandsAndResultType`"))
            }
            ResultTypes::FromHook if self.lowering.is_import() => {
                let hook = format!("{}::infer_result_types", signature.path.name());
                if !self.hooks.contains(&hook) {
                    self.hooks.push(hook);
                    let path = Ty::from(signature.path.clone());
                    self.require(Expr::from(Node::Path("infers".into(), vec![path])).apply([]));
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// `entity` as `parameter` takes it.
    fn converted(
        &mut self,
        entity: Entity<'r>,
        parameter: &Parameter<'r>,
        signature: &Signature<'r>,
        span: Span,
    ) -> Checked<Entity<'r>> {
        let wanted = parameter.kind();
        match (&entity.kind, &wanted) {
            (Kind::Value | Kind::OptionalValue, Kind::Value | Kind::OptionalValue)
            | (Kind::Value | Kind::OptionalValue | Kind::Values, Kind::Values) => {
                self.check_usable(&entity, span, "be an operand")?
            }
            (Kind::Attr(_), Kind::Attr(_)) => self.check_fit(&entity, &wanted, span),
            (given, _) => {
                let (name, op) = (parameter.name(), &signature.name);
                let message = format!(
                    "`{name}` of `{op}` takes {}, but this is {}",
                    wanted.noun(),
                    given.noun()
                );
                let error = Diagnostic::error(span, message);
                return Err(match (given, &wanted) {
                    (Kind::Values, Kind::Value | Kind::OptionalValue)
                        if !entity.parts.is_empty() =>
                    {
                        error.help("pick one result, as in `$name__0`")
                    }
                    (Kind::Values, Kind::Value | Kind::OptionalValue) => {
                        error.help("name each value in the source, as in `(variadic $a, $b)`")
                    }
                    _ => error.help(signature.listed()),
                });
            }
        }
        let must_be_there = !wanted.is_optional() && wanted != Kind::Values;
        if must_be_there && entity.code == Expr::path("None") {
            let message = format!(
                "this is absent, but `{}` needs its `{}`",
                signature.name,
                parameter.name()
            );
            return Err(Diagnostic::error(span, message));
        }
        Ok(if must_be_there { self.present(parameter.name(), entity) } else { entity })
    }

    /// Refuses what is no value, and the root's own results, which the rule erases.
    fn check_usable(&self, entity: &Entity<'r>, span: Span, purpose: &str) -> Checked<()> {
        match entity.origin {
            _ if entity.slice().is_none() => Err(Diagnostic::error(
                span,
                format!("this is {}, so it cannot {purpose}", entity.kind.noun()),
            )),
            Origin::Root => Err(Diagnostic::error(
                span,
                format!("the rule erases this value, so it cannot {purpose}"),
            )
            .help("it serves only for its type and its location")),
            _ => Ok(()),
        }
    }

    /// The types of the values `like`, as a slice that fits `group`.
    fn types_of(&mut self, like: Entity<'r>, group: &Group<'r>) -> Expr {
        let like = match (&like.kind, group.arity) {
            (Kind::Values, Arity::Single) => self.elements(&["only"], &like).remove(0),
            (Kind::OptionalValue, Arity::Single) => self.present("only", like),
            _ => like,
        };
        match like.slice().filter(|_| like.kind != Kind::Value) {
            Some(values) => Expr::call("rt::constraints::types_of", &[&values, &ir()]).borrowed(),
            None => Expr::array([like.code.method("ty", &[&ir()])]).borrowed(),
        }
    }

    fn return_types(
        &mut self,
        directive: Dag<'r>,
        signature: &Signature<'r>,
    ) -> Checked<Vec<Expr>> {
        let (given, groups) = (directive.args().len(), &signature.results[..]);
        let is_one_list = matches!(groups, [only] if only.arity.is_list());
        if given != groups.len() && !is_one_list {
            let message = format!(
                "`{}` needs a type for each of its {} results, not {given}",
                signature.name,
                groups.len()
            );
            return Err(Diagnostic::error(
                directive.operator().span(),
                message.replace("each of its 1 results", "its one result"),
            ));
        }
        let mut slices = Vec::new();
        for (argument, group) in directive.args().zip(groups.iter().cycle()) {
            let entity = match argument.value.kind() {
                ValueKind::String(text) => self.type_snippet(text, argument.value.span())?,
                ValueKind::Record(constraint)
                    if constraint.is_a("TypeConstraint") && argument.name().is_none() =>
                {
                    let Some(call) = constraint.filled("builderCall") else {
                        let message = format!("`{}` allows more than one type", shown(constraint));
                        return Err(Diagnostic::error(argument.value.span(), message)
                            .help("name one type, or a value that has it"));
                    };
                    self.type_snippet(call.as_str().unwrap_or_default(), argument.value.span())?
                }
                _ => self.argument(argument, Some(&Kind::Type))?,
            };
            slices.push(match &entity.kind {
                Kind::Type => Expr::array([entity.code]).borrowed(),
                _ if entity.slice().is_some() => self.types_of(entity, group),
                other => {
                    let error = Diagnostic::error(
                        argument.name_span(),
                        format!("this is {}, and no type", other.noun()),
                    );
                    return Err(error.help("write a value, a type, or a call that gives one"));
                }
            });
        }
        if given != groups.len() {
            slices = vec![Expr::call("joined", &[&Expr::array(slices).borrowed()]).borrowed()];
        }
        Ok(slices)
    }

    /// The location that a `location` directive describes.
    pub(super) fn location(&mut self, directive: Dag<'r>) -> Checked<Expr> {
        let (mut locations, mut label) = (Vec::new(), None);
        for argument in directive.args() {
            let span = argument.name_span();
            match (argument.value.as_str(), argument.name()) {
                (Some(text), _) if label.is_none() => label = Some(Expr::string(text)),
                (None, Some(name)) => {
                    let entity = self.lookup(name, span)?;
                    let entity = entity.parts.first().unwrap_or(&entity);
                    locations.push(match (&entity.kind, entity.slice()) {
                        (Kind::Value | Kind::Op, _) => entity.code.method("location", &[&ir()]),
                        (_, Some(values)) => Expr::call("location_of", &[&values, &ir()]),
                        (other, _) => {
                            return Err(Diagnostic::error(
                                span,
                                format!("{} has no location", other.noun()),
                            ));
                        }
                    });
                }
                _ => {
                    return Err(Diagnostic::error(
                        span,
                        "`location` takes names, and at most one string",
                    ));
                }
            }
        }
        Ok(match (&locations[..], label) {
            ([], None) => {
                return Err(Diagnostic::error(
                    directive.operator().span(),
                    "`location` needs a name or a string",
                ));
            }
            ([only], None) => only.clone(),
            ([], Some(label)) => Expr::call("named_location", &[&label, &ir()]),
            (_, label) => {
                let metadata = label.map_or(Expr::path("None"), |label| {
                    Expr::call("Attr::string", &[&ir(), &label]).some()
                });
                Expr::call(
                    "rt::Location::fused",
                    &[&ir(), &Expr::array(locations).borrowed(), &metadata],
                )
            }
        })
    }

    /// Makes new ops get the locations of all matched ones.
    pub(super) fn locate(&self) -> Step {
        Step::Do(Expr::call(
            "locate",
            &[&ir(), &Expr::array(self.matched_ops.iter().cloned()).borrowed()],
        ))
    }

    /// The call that replaces the root with `values`.
    pub(super) fn replacement(values: &[Entity<'r>]) -> Expr {
        let op = Expr::variable("op").prefixed(Prefix::Dereference);
        Expr::call("replace", &[&ir(), &op, &joined(values).borrowed()])
    }
}
