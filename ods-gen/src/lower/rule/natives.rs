//! The code in a rule: `NativeCodeCall`, `RustCall`, and constants.

use super::names::{Entity, Origin};
use super::results::{Arguments, Parts};
use super::signature::{Parameter, ResultTypes, Slot};
use super::{Checked, Compiler, ir, no_match, shown};
use crate::diagnostic::Diagnostic;
use crate::expr::{Bound, Held, Kind, Snippet};
use crate::lower::fields::text;
use crate::lower::identity::ItemKind;
use crate::model::Step;
use crate::rust::{Expr, Template};
use crate::source::Span;
use crate::tablegen::{Dag, DagArg, Record, Value, ValueKind};

/// The most values that one call can give.
const MAX_RETURNS: usize = 1000;

pub(super) fn return_count(call: Record<'_>) -> Checked<usize> {
    let count = usize::try_from(call.int("numReturns").unwrap_or(1)).ok();
    count.filter(|&count| count <= MAX_RETURNS).ok_or_else(|| {
        Diagnostic::error(call.span(), format!("a call gives from 0 to {MAX_RETURNS} values"))
    })
}

/// The code of a call, in either language.
fn code_of(call: Record<'_>) -> Value<'_> {
    call.field("rustCode").or(call.field("expression")).expect("a call has an expression")
}

/// Refuses a `$N` in `code` for which `dag` has no argument.
pub(super) fn check_placeholders(code: &str, dag: Dag<'_>, owner: Record<'_>) -> Checked<()> {
    let given = Arguments::of(dag)?.plain.len();
    let numbers = code.split('$').skip(1).filter_map(|rest| {
        let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        rest[..digits].parse::<usize>().ok().filter(|_| !rest[digits..].starts_with("..."))
    });
    match numbers.max().filter(|&last| last >= given) {
        Some(last) => {
            let message =
                format!("`{}` uses `${last}`, but that argument is not given", shown(owner));
            Err(Diagnostic::error(dag.operator().span(), message)
                .help("the first argument is `$0`"))
        }
        None => Ok(()),
    }
}

/// `code` with each `$N...` spelt out as the arguments from `N` on.
fn with_ranges_expanded(code: &str, count: usize) -> String {
    (0..=count).rev().fold(code.to_owned(), |code, first| {
        let rest: Vec<_> = (first..count).map(|index| format!("${index}")).collect();
        let (range, rest) = (format!("${first}..."), rest.join(", "));
        match rest.is_empty() {
            true => code.replace(&format!(", {range}"), "").replace(&range, ""),
            false => code.replace(&range, &rest),
        }
    })
}

/// A call, with its arguments.
struct Call<'a, 'r> {
    record: Record<'r>,
    span: Span,
    subject: Option<Entity<'r>>,
    arguments: Vec<Entity<'r>>,
    /// What to call the variable that holds its value.
    name: Option<&'a str>,
}

impl<'r> Compiler<'_, 'r, '_> {
    /// `(Call $a, $b)` in a result.
    pub(super) fn native_call(
        &mut self,
        record: Record<'r>,
        dag: Dag<'r>,
        name: Option<&str>,
        wanted: Option<&Kind>,
    ) -> Checked<Entity<'r>> {
        let (span, directives) = (dag.operator().span(), Arguments::of(dag)?);
        if let Some(directive) = directives.return_type {
            let error =
                Diagnostic::error(directive.operator().span(), "only an op takes a `returnType`");
            return Err(error.help("pass the type to the call as an argument"));
        }
        check_placeholders(code_of(record).as_str().unwrap_or_default(), dag, record)?;
        let given: Vec<_> =
            directives.plain.iter().map(|&argument| Some((argument, None))).collect();
        let arguments =
            self.arguments(&given)?.into_iter().flatten().map(|(entity, _)| entity).collect();
        let location = directives.location.map(|directive| self.location(directive)).transpose()?;
        if let Some(location) = &location {
            self.building.push(Step::Do(ir().method("use_location", &[location])));
        }
        let result = self.call(Call { record, span, subject: None, arguments, name }, wanted);
        if location.is_some() {
            self.building.push(self.locate());
        }
        result
    }

    /// `Call` or `Call:$subject` in a result.
    pub(super) fn native_leaf(
        &mut self,
        record: Record<'r>,
        span: Span,
        subject: Option<Entity<'r>>,
        wanted: Option<&Kind>,
    ) -> Checked<Entity<'r>> {
        self.call(Call { record, span, subject, arguments: Vec::new(), name: None }, wanted)
    }

    fn call(&mut self, call: Call<'_, 'r>, wanted: Option<&Kind>) -> Checked<Entity<'r>> {
        let count = return_count(call.record)?;
        let wanted = match (count, wanted) {
            (0, Some(Kind::Nothing) | None) => Some(&Kind::Nothing),
            (0, Some(wanted)) => {
                let message = format!(
                    "`{}` gives nothing, but {} is needed",
                    shown(call.record),
                    wanted.noun()
                );
                return Err(Diagnostic::error(call.span, message));
            }
            (1, _) | (_, Some(Kind::Nothing)) => wanted,
            _ => Some(&Kind::Values),
        };
        let code = code_of(call.record);
        let text = with_ranges_expanded(code.as_str().unwrap_or_default(), call.arguments.len());
        let subject = call.subject.as_ref().map(Entity::bound);
        let arguments: Vec<_> = call.arguments.iter().map(Entity::bound).collect();
        let snippet = Snippet {
            owner: call.record,
            text: &text,
            span: code.span(),
            subject: subject.as_ref(),
            arguments: &arguments,
        };
        let mut origins = call.arguments.iter().chain(&call.subject).map(|entity| entity.origin);
        let mut is_late = origins.any(|origin| origin == Origin::Built);
        let name = call.name.unwrap_or(if call.record.is_anonymous() {
            "value"
        } else {
            call.record.name()
        });
        let (translator, diagnostics) =
            (&mut self.lowering.translator, &mut *self.lowering.diagnostics);
        let is_rust = call.record.is_a("RustCall");
        let translated =
            (!is_rust).then(|| translator.rule_value(&snippet, wanted, diagnostics)).flatten();
        let Bound { kind, code } = match translated {
            Some(bound) => {
                // A `RustFunction` may build.
                let builds =
                    bound.kind.is_built() && (text.contains("$_builder") || text.contains("$_loc"));
                self.uses_location |= builds;
                is_late |= builds || bound.kind == Kind::Nothing;
                bound
            }
            None => {
                if let Some(created) =
                    (!is_rust).then(|| self.created_op(&snippet, &call)).flatten()
                {
                    return created;
                }
                let kind = wanted.cloned().unwrap_or_else(|| likely_kind(&text));
                let code = match is_rust {
                    true => rust_call(&snippet)?,
                    false => self.lowering.translator.rule_hook(
                        &snippet,
                        &kind,
                        self.lowering.diagnostics,
                    ),
                };
                let builds = if is_rust {
                    text.contains("$_builder") || text.contains("$_loc")
                } else {
                    kind.is_built()
                };
                self.uses_location |= builds;
                is_late |= builds || kind == Kind::Nothing;
                Bound { kind, code }
            }
        };
        let origin = if is_late { Origin::Built } else { Origin::Matched };
        let entity = Entity::new(kind, code, origin);
        if entity.kind == Kind::Nothing {
            self.push(origin, Step::Do(entity.code.clone()));
            return Ok(entity);
        }
        if entity.code == Expr::path("None") {
            return Ok(entity);
        }
        let entity = self.hold(name, entity);
        if is_rust && is_late {
            self.effects.push(entity.code.clone());
        }
        let parts = if count > 1 { self.elements(&vec![name; count], &entity) } else { Vec::new() };
        Ok(Entity { parts, ..entity })
    }

    /// The op that `snippet` builds, if it hands an op's `create` its result types and its arguments.
    fn created_op(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        call: &Call<'_, 'r>,
    ) -> Option<Checked<Entity<'r>>> {
        let (class, given) =
            self.lowering.translator.rule_creation(snippet, self.lowering.diagnostics)?;
        let id = self.lowering.catalog.resolve(&class, ItemKind::Op, self.lowering.home)?;
        self.signatures.add(self.lowering, vec![id]);
        let signature = self.signatures.get(id)?;
        let (types, given) =
            given.split_at(given.iter().take_while(|bound| bound.kind == Kind::Type).count());
        let types: Vec<_> =
            types.iter().map(|ty| Expr::array([ty.code.clone()]).borrowed()).collect();
        let indices: Vec<_> = (0..given.len()).collect();
        let aligned = signature.align(&indices, |_| call.span, call.span).ok()?;
        let fits = |(parameter, index): (&Parameter<'_>, &Option<usize>)| {
            index.is_none_or(|index| match (&given[index].kind, parameter.kind()) {
                (Kind::Attr(_), Kind::Attr(_)) => true,
                (own, wanted) => *own == wanted,
            })
        };
        let has_types = types.len() == signature.results.len();
        let infers = types.is_empty() && signature.result_types != ResultTypes::Unknown;
        if !(has_types || infers) || !signature.parameters.iter().zip(&aligned).all(fits) {
            return None;
        }
        let argument = |index: usize| {
            let Bound { kind, code } = given[index].clone();
            (Entity::new(kind, code, Origin::Built), call.span)
        };
        let arguments = aligned.into_iter().map(|index| index.map(argument)).collect();
        let parts = Parts { arguments, types: has_types.then_some(types), location: None };
        Some(self.create(&signature, parts, call.name, call.span))
    }

    /// Whether `dag` is a call that is likely to give a type.
    pub(super) fn gives_type(&self, dag: Dag<'r>) -> bool {
        let call = dag.operator().as_record().filter(|call| call.is_a("NativeCodeCall"));
        call.is_some_and(|call| !code_of(call).as_str().unwrap_or_default().contains("$_loc"))
    }

    /// The type that the C++ in `text` makes.
    pub(super) fn type_snippet(&mut self, text: &str, span: Span) -> Checked<Entity<'r>> {
        let snippet = Snippet { owner: self.record, text, span, subject: None, arguments: &[] };
        Ok(self.fixed_value(&snippet, &Kind::Type, None))
    }

    /// The value of `snippet`, or else of `fallback`, or else of a hook that stands for that.
    fn fixed_value(
        &mut self,
        snippet: &Snippet<'_, 'r>,
        wanted: &Kind,
        fallback: Option<&str>,
    ) -> Entity<'r> {
        let (translator, diagnostics) =
            (&mut self.lowering.translator, &mut *self.lowering.diagnostics);
        let last = Snippet { text: fallback.unwrap_or(snippet.text), ..*snippet };
        let translated = translator.rule_value(snippet, Some(wanted), diagnostics);
        let Bound { kind, code } = translated
            .or_else(|| {
                fallback.and_then(|_| translator.rule_value(&last, Some(wanted), diagnostics))
            })
            .unwrap_or_else(|| Bound {
                kind: wanted.clone(),
                code: translator.rule_hook(&last, wanted, diagnostics),
            });
        let entity = Entity::new(kind, code, Origin::Matched);
        if entity.code.is_partial() { self.hold("constant", entity) } else { entity }
    }

    /// The attribute that `leaf` spells, if it is a constant. A literal or a case needs its `slot`.
    pub(super) fn constant(
        &mut self,
        leaf: Value<'r>,
        slot: Option<&Slot<'r>>,
    ) -> Checked<Option<Entity<'r>>> {
        let own = slot.map(|slot| slot.record);
        let (owner, attr, value) = match leaf.kind() {
            ValueKind::Record(record) if record.is_a("ConstantAttr") => {
                (record, record.record("attr"), text(record, "value").to_owned())
            }
            ValueKind::Record(record) if record.is_a("ConstantProp") => {
                (record, own.or(Some(record)), text(record, "value").to_owned())
            }
            ValueKind::Record(case) if is_enum_case(case) => {
                let attr = own.or(Some(case).filter(|case| case.is_a("Attr")));
                (case, attr, case.int("value").unwrap_or_default().to_string())
            }
            ValueKind::Int(number) => (self.record, own, number.to_string()),
            ValueKind::String(text) => (self.record, own, format!("{text:?}")),
            _ => return Ok(None),
        };
        let Some(attr) = attr else {
            return Ok(None);
        };
        let held = Held {
            value: Some(self.lowering.translator.attribute(attr, self.lowering.diagnostics).into()),
            is_optional: false,
            is_property: attr.is_a("Property"),
        };
        let (span, wanted) = (leaf.span(), Kind::Attr(held));
        let snippet = Snippet { owner, text: &value, span, subject: None, arguments: &[] };
        let built = attr
            .filled("constBuilderCall")
            .and_then(Value::as_str)
            .map(|call| call.replace("$0", &value));
        if !owner.is_a("ConstantAttr") && !owner.is_a("ConstantProp") {
            let translated = self.lowering.translator.rule_value(
                &snippet,
                Some(&wanted),
                self.lowering.diagnostics,
            );
            let is_case = |found: &Bound| {
                !is_enum_case(owner) || has_case(attr, owner) && !found.kind.is_optional()
            };
            let Some(Bound { kind, code }) = translated.filter(is_case) else {
                let shown_value = if is_enum_case(owner) { shown(owner) } else { &value };
                let error = Diagnostic::error(
                    span,
                    format!("`{shown_value}` is no value of `{}`", shown(attr)),
                );
                return Err(
                    error.help("write a `ConstantAttr`, or a call that makes the attribute")
                );
            };
            return Ok(Some(Entity::new(kind, code, Origin::Matched)));
        }
        Ok(Some(self.fixed_value(&snippet, &wanted, built.as_deref())))
    }

    /// `(Call $a, ..)` in a source, on the op that defines `value`. Gives what it finds for each argument.
    pub(super) fn native_matcher(
        &mut self,
        call: Record<'r>,
        dag: Dag<'r>,
        value: &Entity<'r>,
    ) -> Checked<Vec<Entity<'r>>> {
        let code = code_of(call);
        let text = code.as_str().unwrap_or_default();
        let finds_constant = finds_constant(call);
        let is_attr = |argument: DagArg<'_>| {
            let constraint = argument.value.as_record();
            finds_constant
                || constraint
                    .is_some_and(|it| it.is_a("AttrConstraint") || it.is_a("PropConstraint"))
        };
        let kind =
            |argument| if is_attr(argument) { Kind::Attr(Held::default()) } else { Kind::Value };
        let kinds: Vec<_> = dag.args().map(kind).collect();
        let span = dag.operator().span();
        let found = if finds_constant {
            if kinds.len() != 1 {
                return Err(Diagnostic::error(
                    span,
                    format!("`{}` takes one argument, for the constant", shown(call)),
                ));
            }
            value.code.method("constant", &[&ir()])
        } else {
            let op =
                value.code.method("defining_op", &[&ir()]).method("ok_or", &[&no_match()]).tried();
            let op = self.hold("producer", Entity::new(Kind::Op, op, Origin::Matched)).bound();
            self.matched_ops.push(op.code.clone());
            let snippet = Snippet {
                owner: call,
                text,
                span: code.span(),
                subject: Some(&op),
                arguments: &[],
            };
            match call.is_a("RustCall") {
                true => rust_call(&snippet)?,
                false => {
                    check_placeholders(text, dag, call)?;
                    self.lowering.translator.rule_matcher(
                        &snippet,
                        &kinds,
                        self.lowering.diagnostics,
                    )
                }
            }
        };
        if kinds.is_empty() {
            self.require(found);
            return Ok(Vec::new());
        }
        let names: Vec<_> =
            dag.args().map(|argument| self.variable(argument.name().unwrap_or("found"))).collect();
        let outputs = names
            .iter()
            .zip(kinds)
            .map(|(name, kind)| Entity::new(kind, Expr::variable(name), Origin::Matched));
        let (outputs, found) = (outputs.collect(), found.method("ok_or", &[&no_match()]).tried());
        self.matching.push(match &names[..] {
            [only] => Step::Let(only.clone(), found),
            _ => Step::Tuple(names, found),
        });
        Ok(outputs)
    }
}

fn is_enum_case(record: Record<'_>) -> bool {
    record.is_a("EnumCase") || record.is_a("EnumAttrCaseInfo")
}

/// Whether the attribute or property `attr` can hold `case`.
fn has_case<'r>(attr: Record<'r>, case: Record<'r>) -> bool {
    let inner = |record: &Record<'r>| {
        ["baseAttr", "baseProperty", "enum"].into_iter().find_map(|field| record.record(field))
    };
    let mut cases = std::iter::successors(Some(attr), inner)
        .flat_map(|record| record.list("enumerants").records())
        .peekable();
    cases.peek().is_none() || cases.any(|own| own == case)
}

/// Whether `call` only asks for the constant that `$_self` makes.
pub(super) fn finds_constant(call: Record<'_>) -> bool {
    let code = text(call, "expression");
    let bare = code.replace("::mlir::", "").replace("mlir::", "").replace(char::is_whitespace, "");
    bare.replace("->getResult(0)", "") == "success(matchPattern($_self,m_Constant(&$0)))"
}

/// What code gives whose use does not tell, going by the last word of the function that it calls.
fn likely_kind(code: &str) -> Kind {
    let function = code
        .split(['(', '<'])
        .next()
        .unwrap_or(code)
        .trim_end_matches("::get")
        .trim_end_matches("::new");
    match function {
        _ if code.contains("$_loc") => Kind::Value,
        _ if function.ends_with("Attr") || function.starts_with("Attr::") => {
            Kind::Attr(Held::default())
        }
        _ if function.ends_with("Type") || function.starts_with("Type::") => Kind::Type,
        _ => Kind::Value,
    }
}

/// The code of a `RustCall`, with its holes filled.
fn rust_call(snippet: &Snippet<'_, '_>) -> Checked<Expr> {
    let refuse = |message: String| Diagnostic::error(snippet.span, message);
    let template = Template::parse(snippet.text)
        .map_err(|cause| refuse(format!("this is not a Rust expression: {cause}")))?;
    let values = template.holes.iter().map(|hole| {
        let bound = match hole.name.as_str() {
            "_builder" | "_ir" | "_ctx" => return Ok(ir()),
            "_loc" => return Ok(ir().method("location", &[])),
            "_self" => snippet.subject,
            number => number.parse().ok().and_then(|index: usize| snippet.arguments.get(index)),
        };
        let known = ["_builder", "_ir", "_loc", "_self"].map(|name| format!("${name}"));
        let name = format!("${}", hole.name);
        let bound = bound.ok_or_else(|| {
            refuse(format!("`{name}` means nothing here")).did_you_mean(&name, known)
        })?;
        Ok(if bound.kind == Kind::Values {
            bound.code.method("as_slice", &[])
        } else {
            bound.code.clone()
        })
    });
    Ok(template.expr.fill(&values.collect::<Checked<Vec<_>>>()?))
}
