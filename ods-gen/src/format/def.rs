//! Resolves the format of a type or an attribute.
//!
//! No parameter is ever lost: a group is printed when any parameter in it differs from its
//! default, whether that is the anchor or not.

use std::cmp::Ordering;
use std::ptr;

use super::directives::{Directives, Signature, constant};
use super::draft::{Anchor, Draft, first_read};
use super::element::{
    Argument, Condition, Custom, Element, Entry, Field, Group, Label, Layout, Literal, Place,
    Struct, Syntax,
};
use super::readback::{self, Owner, Skipping, Topic};
use super::tree::{Kind, Node, Source};
use super::values::Variable;
use super::{Checked, Formats, brackets};
use crate::diagnostic::Diagnostic;
use crate::expr::RustType;
use crate::model::Def;

/// The directives of the format of a type or an attribute.
const DIRECTIVES: &[&str] = &["params", "struct", "qualified", "custom", "ref"];

/// The checked format of a type or an attribute.
#[derive(Debug)]
pub struct DefFormat {
    /// What is read and printed.
    pub layout: Layout,
    /// Whether it calls a method of `Hooks`.
    pub calls_hooks: bool,
}

struct Resolver<'a, 'r> {
    def: &'a Def,
    draft: Draft<'r>,
    directives: &'a mut Directives,
    /// For each branch around the current element, the parameters of which one is not its default.
    guards: Vec<Vec<usize>>,
    calls_hooks: bool,
    /// The errors that leave the format fit for use.
    refusals: Vec<Diagnostic>,
}

pub(super) fn check(def: &Def, source: Source<'_>, formats: &mut Formats) -> Checked<DefFormat> {
    let nodes = match source.parse() {
        Ok(nodes) => nodes,
        Err(error) => return Checked::senseless(vec![error]),
    };
    let directives = &mut formats.directives;
    let mut resolver = Resolver {
        def,
        draft: Draft::new(source),
        directives,
        guards: Vec::new(),
        calls_hooks: false,
        refusals: Vec::new(),
    };
    resolver.draft.report(resolver.draft.forbid_anchors(&nodes));
    let elements = resolver.sequence(&nodes, false);
    if resolver.draft.errors.is_empty() {
        resolver.check_completeness();
    }
    let Resolver { draft, calls_hooks, refusals: mut errors, .. } = resolver;
    if !draft.errors.is_empty() {
        return Checked::senseless(draft.errors);
    }
    let owner = Owner { name: &def.rust_name, is_op: false, source };
    let (outline, clashes) = readback::analyse(owner, elements, draft.questions, &formats.outlines);
    errors.extend(brackets::check(&nodes, source, &def.rust_name));
    errors.extend(clashes);
    let format = DefFormat { layout: outline.layout.clone(), calls_hooks };
    formats.outlines.insert(&def.head, outline);
    Checked { format: Some(format), errors }
}

fn any_of(parameters: &[usize]) -> Vec<Place> {
    parameters.iter().copied().map(Place::Parameter).collect()
}

impl<'r> Resolver<'_, 'r> {
    /// The elements of `nodes`, whose first tells whether its group is there if `opens_group`.
    fn sequence(&mut self, nodes: &[Node<'r>], opens_group: bool) -> Vec<Element> {
        let opener = first_read(nodes).filter(|_| opens_group);
        let mut elements = Vec::new();
        for node in nodes {
            let result = self.element(
                node,
                opener.is_some_and(|opener| ptr::eq(opener, node)),
                &mut elements,
            );
            self.draft.report(result);
        }
        elements
    }

    fn element(
        &mut self,
        node: &Node<'r>,
        opens_group: bool,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        match &node.kind {
            Kind::Literal(text) if node.is_whitespace() => {
                out.extend(self.draft.spacing.def_whitespace(text))
            }
            Kind::Literal(text) => self.draft.literal(node, text, out)?,
            Kind::Group(then, otherwise) => {
                out.push(Element::Group(self.group(node, then, otherwise)?))
            }
            Kind::Custom(name, arguments) => {
                out.extend(self.draft.spacing.value());
                out.push(self.custom(node, name, arguments, opens_group)?);
            }
            Kind::Directive("struct", arguments) => {
                out.extend(self.draft.spacing.value());
                out.push(Element::Struct(self.pairs(node, arguments)?));
            }
            _ if matches!(node.unqualified().kind, Kind::Directive("params", _)) => {
                out.extend(self.draft.spacing.value());
                let parameters = self.bind_all(node)?;
                out.extend(self.list(node, &parameters, false));
            }
            _ => {
                let parameter = self.bind_variable(node)?;
                let mut then = Vec::from_iter(self.draft.spacing.value());
                then.push(self.field(node, parameter, true));
                out.extend(self.unless_default(node, parameter, then, Vec::new()));
            }
        }
        Ok(())
    }

    fn label(&self, node: &Node<'_>, parameter: usize) -> Label {
        Label { at: node.at, name: format!("`${}`", self.def.parameters[parameter].td_name) }
    }

    fn may_be_absent(&self, parameter: usize) -> bool {
        self.def.parameters[parameter].is_optional
            && !self.guards.iter().any(|guard| guard[..] == [parameter])
    }

    /// `then`, or `otherwise` if the parameter may have its default, and does.
    fn unless_default(
        &mut self,
        node: &Node<'_>,
        parameter: usize,
        then: Vec<Element>,
        otherwise: Vec<Element>,
    ) -> Vec<Element> {
        if !self.may_be_absent(parameter) {
            return then;
        }
        let choice = Some(self.draft.questions.ask(
            &self.label(node, parameter),
            Topic::Presence,
            Skipping::Printed,
        ));
        vec![Element::Group(Group {
            when: Condition::AnyOf(any_of(&[parameter])),
            choice,
            then,
            otherwise,
        })]
    }

    /// The value of a parameter that is not at its default. It `stands_alone` outside `struct`.
    fn field(&mut self, node: &Node<'r>, index: usize, stands_alone: bool) -> Element {
        let (parameter, label) = (&self.def.parameters[index], self.label(node, index));
        if parameter.value.hand_written_syntax {
            let name = format!("{}_{}", self.def.rust_name, parameter.td_name);
            let what = format!("the parameter `{}` of `{}`", parameter.td_name, self.def.rust_name);
            return self.call(
                &name,
                &what,
                vec![Argument::Output(Place::Parameter(index))],
                false,
                label,
            );
        }
        let mut variable = Variable {
            label: &label,
            questions: &mut self.draft.questions,
            is_qualified: matches!(node.kind, Kind::Directive("qualified", _)),
            def: parameter.def.as_ref(),
            enumeration: parameter.enumeration.as_ref(),
        };
        let default_is_empty = parameter.value.default_is_empty();
        let syntax = match &parameter.value.ty {
            RustType::Option(inner) if default_is_empty => {
                Syntax::Some(Box::new(variable.plain(inner, false)))
            }
            RustType::List(element) if default_is_empty => variable
                .list(element, if stands_alone { Skipping::Tolerated } else { Skipping::Never }),
            ty => variable.plain(ty, self.def.head.enumeration.is_some()),
        };
        Element::Field(Field { place: Place::Parameter(index), syntax, label })
    }

    fn parameter(&self, node: &Node<'r>) -> Result<usize, Diagnostic> {
        let variable = match &node.kind {
            Kind::Directive("qualified", arguments) => {
                &self.draft.arguments::<1>(node, arguments)?[0]
            }
            _ => node,
        };
        let Kind::Variable(name) = variable.kind else {
            return Err(self.draft.misplaced(variable, DIRECTIVES));
        };
        let parameters = &self.def.parameters;
        parameters.iter().position(|parameter| parameter.td_name == name).ok_or_else(|| {
            let known = parameters.iter().map(|parameter| format!("${}", parameter.td_name));
            let message = format!("`{}` has no parameter called `{name}`", self.def.rust_name);
            self.draft.error(variable, message).did_you_mean(&format!("${name}"), known)
        })
    }

    fn bind(&mut self, node: &Node<'r>, parameter: usize) -> Result<usize, Diagnostic> {
        let label = self.label(node, parameter);
        self.draft.bind(Place::Parameter(parameter), &label)?;
        if !self.guards.is_empty() && !self.def.parameters[parameter].is_optional {
            let error = self.draft.error(
                node,
                format!("{} has no default, so it cannot be in an optional group", label.name),
            );
            return Err(
                error.help("move it out of the group, or declare it `OptionalParameter<..>`")
            );
        }
        Ok(parameter)
    }

    fn bind_variable(&mut self, node: &Node<'r>) -> Result<usize, Diagnostic> {
        self.bind(node, self.parameter(node)?)
    }

    /// The parameters that `params` stands for.
    fn all(&self) -> Vec<usize> {
        let parameters = &self.def.parameters;
        (0..parameters.len()).filter(|&index| !parameters[index].is_self_type).collect()
    }

    fn bind_all(&mut self, node: &Node<'r>) -> Result<Vec<usize>, Diagnostic> {
        self.all().into_iter().map(|parameter| self.bind(node, parameter)).collect()
    }

    /// The parameters that `node` reads. Mistakes are left for its resolution to report.
    fn parameters_in(&self, nodes: &[Node<'r>]) -> Vec<usize> {
        let each = nodes.iter().flat_map(|node| match &node.kind {
            Kind::Variable(_) => self.parameter(node).into_iter().collect(),
            Kind::Directive("params", _) => self.all(),
            Kind::Custom(_, nodes) | Kind::Directive("struct" | "qualified", nodes) => {
                self.parameters_in(nodes)
            }
            Kind::Group(then, otherwise) => {
                [self.parameters_in(then), self.parameters_in(otherwise)].concat()
            }
            _ => Vec::new(),
        });
        each.collect()
    }

    /// `parameters` with commas between those that are printed, and before all if `continues`.
    fn list(&mut self, node: &Node<'r>, parameters: &[usize], continues: bool) -> Vec<Element> {
        let required = parameters.iter().position(|&parameter| !self.may_be_absent(parameter));
        if let (false, None, &[first, ref rest @ ..]) = (continues, required, parameters) {
            let mut then = vec![self.field(node, first, true)];
            then.extend(self.list(node, rest, true));
            let otherwise = self.list(node, rest, false);
            return self.unless_default(node, first, then, otherwise);
        }
        let mut elements = Vec::new();
        for (position, &parameter) in parameters.iter().enumerate() {
            let mut then = vec![
                Element::Literal(Literal::Punctuation(","), self.label(node, parameter)),
                Element::Space,
            ];
            let field = self.field(node, parameter, true);
            match required.filter(|_| !continues).map(|required| position.cmp(&required)) {
                Some(Ordering::Less) => then.insert(0, field),
                Some(Ordering::Equal) => then = vec![field],
                Some(Ordering::Greater) | None => then.push(field),
            }
            elements.extend(self.unless_default(node, parameter, then, Vec::new()));
        }
        elements
    }

    fn pairs(&mut self, node: &Node<'r>, arguments: &[Node<'r>]) -> Result<Struct, Diagnostic> {
        self.draft.forbid_anchors(arguments)?;
        let mut values = Vec::new();
        for argument in arguments {
            match (
                &argument.unqualified().kind,
                &self.parameters_in(std::slice::from_ref(argument))[..],
            ) {
                (Kind::Directive("params", _), _) => {
                    for parameter in self.bind_all(argument)? {
                        values.push((parameter, self.field(argument, parameter, false)));
                    }
                }
                (Kind::Custom(name, nodes), &[parameter]) => {
                    values.push((parameter, self.custom(argument, name, nodes, false)?))
                }
                (Kind::Custom(..), _) => {
                    return Err(self.draft.error(
                        argument,
                        "a custom directive in `struct` reads exactly one parameter",
                    ));
                }
                _ => {
                    let parameter = self.bind_variable(argument)?;
                    values.push((parameter, self.field(argument, parameter, false)));
                }
            }
        }
        let parameters: Vec<usize> = values.iter().map(|&(parameter, _)| parameter).collect();
        let skipping =
            match parameters.iter().all(|&parameter| self.def.parameters[parameter].is_optional) {
                _ if parameters.is_empty() => {
                    return Err(self.draft.error(node, "this `struct` has no parameter"));
                }
                true if self.guards.contains(&parameters) => Skipping::Tolerated,
                true => Skipping::Printed,
                false => Skipping::Never,
            };
        let entry = |(parameter, value): (usize, _)| {
            let declared = &self.def.parameters[parameter];
            Entry {
                key: declared.td_name.clone(),
                parameter,
                is_optional: declared.is_optional,
                value,
            }
        };
        let entries = values.into_iter().map(entry).collect();
        Ok(Struct {
            entries,
            repeat: self.draft.questions.repeat(&self.draft.label(node), skipping),
        })
    }

    fn group(
        &mut self,
        node: &Node<'r>,
        then: &[Node<'r>],
        otherwise: &[Node<'r>],
    ) -> Result<Group, Diagnostic> {
        let Anchor { node: anchor, is_inverted } = self.draft.anchor(node, then, otherwise)?;
        if matches!(anchor.kind, Kind::Literal(_) | Kind::Group(..)) {
            return Err(self.draft.cannot_anchor(anchor));
        }
        let label = self.draft.label(anchor);
        let (own, other) = if is_inverted { (otherwise, then) } else { (then, otherwise) };
        let anchors = self.parameters_in(own);
        self.refuse_hidden(other, &label);
        let is_hooks_choice = matches!(first_read(then), Some(Node { kind: Kind::Custom(..), .. }));
        let topic = if otherwise.is_empty() { Topic::FilledGroup } else { Topic::Presence };
        let choice =
            (!is_hooks_choice).then(|| self.draft.questions.ask(&label, topic, Skipping::Printed));
        let mut branch = |nodes, is_anchored: bool, opens_group| {
            self.guards.push(if is_anchored { anchors.clone() } else { Vec::new() });
            let elements = self.sequence(nodes, opens_group);
            self.guards.pop();
            elements
        };
        let (then, otherwise) =
            (branch(then, !is_inverted, true), branch(otherwise, is_inverted, false));
        let when = if is_inverted {
            Condition::NoneOf(any_of(&anchors))
        } else {
            Condition::AnyOf(any_of(&anchors))
        };
        Ok(Group { when, choice, then, otherwise })
    }

    /// Refuses parameters in the branch that `anchor` hides, unless a verifier may rule that out.
    fn refuse_hidden(&mut self, branch: &[Node<'r>], anchor: &Label) {
        if let (false, Some(&hidden)) = (self.def.is_checked, self.parameters_in(branch).first()) {
            let (owner, name) = (&self.def.rust_name, &self.def.parameters[hidden].td_name);
            let message = format!(
                "the format of `{owner}` does not read back: `${name}` is not printed when {} is present",
                anchor.name
            );
            let help = format!(
                "give `${name}` an optional group of its own, or set `genVerifyDecl` and forbid that state"
            );
            self.refusals.push(self.draft.source.error(anchor.at, message).help(help));
        }
    }

    fn custom(
        &mut self,
        node: &Node<'r>,
        name: &str,
        nodes: &[Node<'r>],
        opens_group: bool,
    ) -> Result<Element, Diagnostic> {
        self.draft.forbid_anchors(nodes)?;
        let mut arguments = Vec::new();
        for node in nodes {
            arguments.push(match &node.kind {
                Kind::String(text) => Argument::Constant(constant(text)),
                Kind::Directive("ref", nodes) => {
                    let [referred] = self.draft.arguments(node, nodes)?;
                    let place = Place::Parameter(self.parameter(referred)?);
                    self.draft.refer(place, referred)?;
                    Argument::Input(place)
                }
                _ => Argument::Output(Place::Parameter(self.bind_variable(node)?)),
            });
        }
        let label = self.draft.label(node);
        Ok(self.call(name, &label.name.clone(), arguments, opens_group, label))
    }

    fn call(
        &mut self,
        name: &str,
        what: &str,
        arguments: Vec<Argument>,
        is_optional: bool,
        label: Label,
    ) -> Element {
        let mut signature = Signature { is_optional, ..Signature::default() };
        for argument in &arguments {
            match *argument {
                Argument::Constant(ref constant) => signature.constant(constant),
                Argument::Input(Place::Parameter(index))
                | Argument::Output(Place::Parameter(index)) => {
                    let parameter = &self.def.parameters[index];
                    let borrowed = (
                        parameter.rust_name.clone(),
                        parameter.value.ty.borrowed(&Default::default()).to_string(),
                    );
                    match argument {
                        Argument::Input(_) => signature.inputs.push(borrowed.clone()),
                        _ => signature.outputs.push(parameter.value.ty.owned().to_string()),
                    }
                    signature.printed.push(borrowed);
                }
                _ => {}
            }
        }
        let functions =
            self.directives.functions(name, what, signature, self.draft.source.span(label.at));
        self.calls_hooks |= functions.are_hooks;
        Element::Custom(Custom { parse: functions.parse, print: functions.print, arguments, label })
    }

    fn check_completeness(&mut self) {
        for parameter in self.all() {
            if !self.draft.is_bound(Place::Parameter(parameter)) {
                let name = &self.def.parameters[parameter].td_name;
                let message =
                    format!("the format of `{}` leaves out parameter `{name}`", self.def.rust_name);
                let help = format!("add `${name}` to the format, or use the `params` directive");
                self.draft
                    .errors
                    .push(Diagnostic::error(self.draft.source.whole(), message).help(help));
            }
        }
    }
}
