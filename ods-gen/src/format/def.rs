//! Resolves the format of a type or an attribute.
//!
//! No parameter is ever lost: a group is printed when any parameter in it differs from its
//! default, whether that is the anchor or not.

use rustc_hash::FxHashMap;

use super::directives::{Call, Signature};
use super::draft::{Anchor, Draft};
use super::readback::Skipping;
use super::resolve::{Anchoring, Resolve, Role};
use super::tree::{Kind, Node};
use super::values::Variable;
use super::{Checked, Formats, Owner, brackets};
use crate::diagnostic::Diagnostic;
use crate::expr::RustType;
use crate::model::Def;
use crate::model::syntax::{
    Argument, Condition, DefFormat, Element, Entry, Field, Label, Literal, Place, Places, Struct,
    Syntax, places,
};
use crate::rust::Ty;

/// The directives of the format of a type or an attribute.
pub const DIRECTIVES: &[&str] = &["params", "struct", "qualified", "custom", "ref"];

/// How many parameters `params` may stand for if none is required. Any of them can come first, so
/// the parser grows with the square of their number.
const MAX_ALL_OPTIONAL: usize = 100;

struct Resolver<'r> {
    def: &'r Def,
    draft: Draft<'r>,
    /// The index of each parameter, by its name.
    indices: FxHashMap<&'r str, usize>,
}

pub(super) fn check(
    def: &Def,
    owner: Owner<'_>,
    nodes: &[Node<'_>],
    formats: &mut Formats<'_>,
) -> Result<Checked<DefFormat>, Vec<Diagnostic>> {
    let names = def.parameters.iter().map(|parameter| parameter.td_name.as_str());
    let draft = Draft::new(owner, &mut formats.directives);
    let mut resolver = Resolver { def, draft, indices: names.zip(0..).collect() };
    let elements = resolver.format(nodes);
    if resolver.draft.errors.is_empty() {
        resolver.check_completeness();
    }
    let calls_hooks = resolver.draft.calls_hooks;
    let (outline, refusals) = resolver.draft.finish(elements, &formats.outlines)?;
    let errors = brackets::check(nodes, owner).into_iter().chain(refusals).collect();
    let format = DefFormat { layout: outline.layout.clone(), calls_hooks };
    formats.outlines.insert(&def.head, outline);
    Ok(Checked { format: Some(format), errors })
}

impl<'r> Resolve<'r> for Resolver<'r> {
    fn draft(&mut self) -> &mut Draft<'r> {
        &mut self.draft
    }

    fn own_element(
        &mut self,
        node: &Node<'r>,
        _: Role,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        match &node.kind {
            Kind::Directive("struct", arguments) => {
                out.extend(self.draft.spacing.value());
                out.push(Element::Struct(self.pairs(node, arguments)?));
            }
            _ if matches!(node.unqualified().kind, Kind::Directive("params", _)) => {
                out.extend(self.draft.spacing.value());
                let parameters = self.bind_all(node)?;
                out.extend(self.list(node, &parameters)?);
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

    fn anchoring(&self, anchor: &Anchor<'_, 'r>) -> Result<Anchoring, Diagnostic> {
        if matches!(anchor.node.kind, Kind::Literal(_) | Kind::Group(..)) {
            return Err(self.draft.cannot_anchor(anchor.node));
        }
        let places = self.parameters_in(anchor.branch).into_iter().map(Place::Parameter).collect();
        Ok(Anchoring { places, fills_branch: true, ..Anchoring::default() })
    }

    /// Only the branch without the anchor can lose a parameter, and a verifier may rule that out.
    fn check_hidden(&mut self, branch: &[Element], hidden: &Condition, anchor: &Label) {
        if matches!(hidden, Condition::AnyOf(_))
            && !self.def.is_checked
            && let Some(&Place::Parameter(first)) = places(branch).first()
        {
            self.draft.refuse_hidden(&self.def.parameters[first].td_name, hidden, anchor);
        }
    }

    fn output(
        &mut self,
        node: &Node<'r>,
        signature: &mut Signature,
    ) -> Result<Argument, Diagnostic> {
        let parameter = self.bind_variable(node)?;
        Ok(self.returned(parameter, signature))
    }

    fn input(&self, node: &Node<'r>, signature: &mut Signature) -> Result<Argument, Diagnostic> {
        let parameter = self.parameter(node)?;
        self.draft.refer(Place::Parameter(parameter), node)?;
        signature.inputs.push(self.borrowed(parameter));
        signature.printed.push(self.borrowed(parameter));
        Ok(Argument::Input(Place::Parameter(parameter)))
    }
}

impl<'r> Resolver<'r> {
    /// The name and the type under which a hand-written function is given a parameter.
    fn borrowed(&self, index: usize) -> (String, Ty) {
        let parameter = &self.def.parameters[index];
        (parameter.rust_name.clone(), parameter.value.ty.borrowed())
    }

    /// The argument for a parameter that a hand-written reader returns.
    fn returned(&self, parameter: usize, signature: &mut Signature) -> Argument {
        signature.outputs.push(self.def.parameters[parameter].value.ty.owned());
        signature.printed.push(self.borrowed(parameter));
        Argument::Output(Place::Parameter(parameter))
    }

    fn label(&self, node: &Node<'_>, parameter: usize) -> Label {
        Label { at: node.at, name: format!("`${}`", self.def.parameters[parameter].td_name) }
    }

    fn may_be_absent(&self, parameter: usize) -> bool {
        self.def.parameters[parameter].is_optional
            && !self.draft.is_present(&[Place::Parameter(parameter)])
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
        let when = Condition::AnyOf(Places::from_iter([Place::Parameter(parameter)]));
        vec![self.draft.implied_group(&self.label(node, parameter), when, then, otherwise)]
    }

    /// The value of a parameter that is not at its default. It `stands_alone` outside `struct`.
    fn field(&mut self, node: &Node<'r>, index: usize, stands_alone: bool) -> Element {
        let (parameter, label) = (&self.def.parameters[index], self.label(node, index));
        if parameter.value.hand_written_syntax {
            let name = format!("{}_{}", self.def.rust_name, parameter.td_name);
            let what = format!("the parameter `{}` of `{}`", parameter.td_name, self.def.rust_name);
            let mut signature = Signature::default();
            let arguments = vec![self.returned(index, &mut signature)];
            return self.draft.call(Call { name, what, signature, arguments, label });
        }
        let mut variable = Variable {
            label: &label,
            questions: &mut self.draft.questions,
            is_qualified: node.is_qualified(),
            def: parameter.def.as_ref(),
            enumeration: parameter.enumeration.as_ref(),
        };
        let default_is_empty = parameter.default_is_empty();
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
        self.indices.get(name).copied().ok_or_else(|| {
            let known =
                self.def.parameters.iter().map(|parameter| format!("${}", parameter.td_name));
            let message = format!("`{}` has no parameter called `{name}`", self.def.rust_name);
            self.draft.error(variable, message).did_you_mean(&format!("${name}"), known)
        })
    }

    fn bind(&mut self, node: &Node<'r>, parameter: usize) -> Result<usize, Diagnostic> {
        let label = self.label(node, parameter);
        self.draft.bind(Place::Parameter(parameter), &label)?;
        if !self.draft.guards.is_empty() && !self.def.parameters[parameter].is_optional {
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

    /// The parameters that `nodes` read. Mistakes are left for their resolution to report.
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

    /// `parameters` with commas between those that are printed.
    fn list(&mut self, node: &Node<'r>, parameters: &[usize]) -> Result<Vec<Element>, Diagnostic> {
        let required = parameters.iter().position(|&parameter| !self.may_be_absent(parameter));
        let Some(required) = required else {
            return self.all_optional(node, parameters);
        };
        let mut elements = Vec::new();
        for &parameter in &parameters[..required] {
            let mut then = vec![self.field(node, parameter, true)];
            then.extend(self.comma(node, parameter));
            elements.extend(self.unless_default(node, parameter, then, Vec::new()));
        }
        elements.extend(self.starting_list(
            node,
            parameters[required],
            &parameters[required + 1..],
        ));
        Ok(elements)
    }

    /// The list of `parameters`, of which any can be the first to be printed.
    fn all_optional(
        &mut self,
        node: &Node<'r>,
        parameters: &[usize],
    ) -> Result<Vec<Element>, Diagnostic> {
        if parameters.len() > MAX_ALL_OPTIONAL {
            let message = format!(
                "`params` stands for more than {MAX_ALL_OPTIONAL} parameters, of which none is required"
            );
            return Err(self.draft.error(node, message).help("use `struct(params)`"));
        }
        let [first, rest @ ..] = parameters else {
            return Ok(Vec::new());
        };
        let then = self.starting_list(node, *first, rest);
        let otherwise = self.all_optional(node, rest)?;
        Ok(self.unless_default(node, *first, then, otherwise))
    }

    /// `first`, which is printed, and each of `rest` that is after a comma.
    fn starting_list(&mut self, node: &Node<'r>, first: usize, rest: &[usize]) -> Vec<Element> {
        let mut elements = vec![self.field(node, first, true)];
        for &parameter in rest {
            let mut then = Vec::from(self.comma(node, parameter));
            then.push(self.field(node, parameter, true));
            elements.extend(self.unless_default(node, parameter, then, Vec::new()));
        }
        elements
    }

    fn comma(&self, node: &Node<'r>, parameter: usize) -> [Element; 2] {
        [Element::Literal(Literal::Punctuation(","), self.label(node, parameter)), Element::Space]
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
                    values.push((parameter, self.custom(argument, name, nodes, Role::Ordinary)?))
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
        if values.is_empty() {
            return Err(self.draft.error(node, "this `struct` has no parameter"));
        }
        let parameters = values.iter().map(|&(parameter, _)| parameter);
        let places: Vec<Place> = parameters.clone().map(Place::Parameter).collect();
        let skipping = match parameters.clone().all(|index| self.def.parameters[index].is_optional)
        {
            true if self.draft.is_present(&places) => Skipping::Tolerated,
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

    fn check_completeness(&mut self) {
        for parameter in self.all() {
            if !self.draft.is_bound(Place::Parameter(parameter)) {
                let name = &self.def.parameters[parameter].td_name;
                let error = self.draft.owner.incomplete(&format!("leaves out parameter `{name}`"));
                let help = format!("add `${name}` to the format, or use the `params` directive");
                self.draft.errors.push(error.help(help));
            }
        }
    }
}
