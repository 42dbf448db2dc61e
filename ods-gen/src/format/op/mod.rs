//! Resolves the format of an op.

mod arguments;
mod custom;
mod groups;
mod names;
mod rows;
mod types;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::types::Types;
use super::directives::{Call, Signature};
use super::draft::{Anchor, Draft};
use super::readback::{Skipping, Topic};
use super::resolve::{Anchoring, Resolve, Role};
use super::tree::{Kind, Node};
use super::values::{Variable, enclosed, short_form};
use super::{Checked, Formats, Owner};
use crate::diagnostic::Diagnostic;
use crate::expr::{AttrValue, RustType, Storage};
use crate::model::syntax::{
    Argument, Condition, Dictionary, Element, Elision, Field, Label, OpFormat, Place, Places,
    Syntax, is_keyword,
};
use crate::model::{Arity, Op, Presence, SlotRole};

/// The directives of an op's format.
pub const DIRECTIVES: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "prop-dict",
    "operands",
    "results",
    "regions",
    "successors",
    "type",
    "qualified",
    "enum",
    "functional-type",
    "custom",
    "ref",
    "oilist",
    "each",
    "argument",
    "keyword",
];

struct Resolver<'r> {
    op: &'r Op,
    draft: Draft<'r>,
    /// The place of each variable, by its name.
    variables: FxHashMap<&'r str, Place>,
    /// The operand groups that have certainly been read before the current element.
    counted: IndexSet<usize, FxBuildHasher>,
    /// The regions that are read inside a group.
    conditional_regions: FxHashSet<Place>,
    /// For each region that is yet to be read, where its first argument is declared, and the places
    /// that give its arguments their types.
    declared: IndexMap<usize, (Label, Vec<Place>), FxBuildHasher>,
    has_attr_dict: bool,
    has_prop_dict: bool,
    elisions: Vec<Elision>,
    gaps: Vec<Vec<Condition>>,
}

pub(super) fn check(
    op: &Op,
    owner: Owner<'_>,
    nodes: &[Node<'_>],
    formats: &mut Formats<'_>,
) -> Result<Checked<OpFormat>, Vec<Diagnostic>> {
    let mut resolver = Resolver {
        op,
        draft: Draft::new(owner, &mut formats.directives),
        variables: op.variables().collect(),
        counted: IndexSet::default(),
        conditional_regions: FxHashSet::default(),
        declared: IndexMap::default(),
        has_attr_dict: false,
        has_prop_dict: false,
        elisions: Vec::new(),
        gaps: Vec::new(),
    };
    let elements = resolver.format(nodes);
    // What is missing after an error is most likely what the error is about.
    if !resolver.draft.errors.is_empty() {
        return Err(resolver.draft.errors);
    }
    resolver.check_completeness();
    resolver.check_arguments_are_used();
    let Types { steps, infers_results } = resolver.solve_types();
    resolver.elide_the_rest();
    resolver.note_absent_sources(&steps);
    let short_forms = resolver.short_forms();
    let Resolver { draft, elisions, has_prop_dict, gaps, .. } = resolver;
    let (outline, errors) = draft.finish(elements, &formats.outlines)?;
    let format = OpFormat {
        layout: outline.layout,
        steps,
        infers_results,
        elisions,
        has_prop_dict,
        short_forms,
        gaps,
    };
    Ok(Checked { format: Some(format), errors })
}

impl<'r> Resolve<'r> for Resolver<'r> {
    fn draft(&mut self) -> &mut Draft<'r> {
        &mut self.draft
    }

    fn own_element(
        &mut self,
        node: &Node<'r>,
        role: Role,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        match &node.kind {
            Kind::OiList(clauses, separator) => {
                let separator = separator.as_deref().map(|text| self.separator(node, text));
                let clauses = self.clauses(node, clauses, separator.is_some())?;
                out.push(Element::Clauses(clauses, separator.transpose()?));
            }
            Kind::Directive("functional-type", arguments) => {
                let [inputs, outputs] = self.draft.arguments(node, arguments)?;
                let (inputs, outputs) = (self.bind_types_of(inputs)?, self.bind_types_of(outputs)?);
                out.extend(self.draft.spacing.value());
                out.push(Element::FunctionalType(inputs, outputs, self.draft.label(node)));
            }
            Kind::Directive("each", cells) => self.rows(node, cells, out)?,
            Kind::Directive("argument", arguments) => {
                out.extend(self.draft.spacing.value());
                out.push(self.entry_argument(node, arguments, false)?);
            }
            _ => match self.dictionary(node)? {
                Some(kind) => {
                    let label = self.draft.label(node);
                    let choice =
                        self.draft.questions.ask(&label, Topic::Dictionary, Skipping::Printed);
                    self.draft.spacing.dictionary();
                    out.push(Element::Dictionary(kind, choice, label));
                }
                None => self.field(node, role, out)?,
            },
        }
        Ok(())
    }

    fn anchoring(&self, anchor: &Anchor<'_, 'r>) -> Result<Anchoring, Diagnostic> {
        let places = self.anchored_places(anchor.node)?;
        let counted = match places[..] {
            [only] if !anchor.is_inverted => self.counted_by(only),
            _ => None,
        };
        let places = places.into_iter().map(Place::holder).collect();
        Ok(Anchoring { places, is_flag: self.is_unit(anchor.node), fills_branch: false, counted })
    }

    fn check_hidden(&mut self, branch: &[Element], hidden: &Condition, anchor: &Label) {
        self.note_gap(branch, hidden, anchor);
    }

    fn output(
        &mut self,
        node: &Node<'r>,
        signature: &mut Signature,
    ) -> Result<Argument, Diagnostic> {
        if self.dictionary(node)?.is_some() {
            signature.inputs.push(("state".into(), "&mut rt::OpState".into()));
            signature.printed.push(("elided".into(), "&[&str]".into()));
            return Ok(Argument::Dictionary);
        }
        let place = self.qualified_place(node)?;
        self.bind(place, &self.draft.label(node))?;
        Ok(self.returned(place, signature))
    }

    fn input(&self, node: &Node<'r>, signature: &mut Signature) -> Result<Argument, Diagnostic> {
        if let Kind::Directive("attr-dict" | "attr-dict-with-keyword" | "prop-dict", _) = node.kind
        {
            signature.inputs.push(("state".into(), "&rt::OpState".into()));
            return Ok(Argument::DictionaryInput);
        }
        let place = self.qualified_place(node)?;
        self.draft.refer(place, node)?;
        Ok(self.referred(place, signature))
    }

    fn custom_element(&mut self, call: Call) -> Result<Element, Diagnostic> {
        match self.draft.is_shared(&call.name) {
            true => self.shared_directive(call),
            false => Ok(self.draft.call(call)),
        }
    }
}

impl<'r> Resolver<'r> {
    /// Notes the dictionary that `node` stands for, if any.
    fn dictionary(&mut self, node: &Node<'_>) -> Result<Option<Dictionary>, Diagnostic> {
        let (kind, seen) = match node.kind {
            Kind::Directive("attr-dict", _) => (Dictionary::Attributes, &mut self.has_attr_dict),
            Kind::Directive("attr-dict-with-keyword", _) => {
                (Dictionary::AttributesWithKeyword, &mut self.has_attr_dict)
            }
            Kind::Directive("prop-dict", _) => (Dictionary::Properties, &mut self.has_prop_dict),
            _ => return Ok(None),
        };
        let problem = match std::mem::replace(seen, true) {
            true => "is in the format already",
            false if self.draft.guards.is_empty() => return Ok(Some(kind)),
            false => "cannot be in an optional group or an `oilist`",
        };
        Err(self.draft.error(node, format!("{} {problem}", self.draft.label(node).name)))
    }

    fn field(
        &mut self,
        node: &Node<'r>,
        role: Role,
        out: &mut Vec<Element>,
    ) -> Result<(), Diagnostic> {
        let label = self.draft.label(node);
        let (place, is_qualified) = (self.field_place(node)?, node.is_qualified());
        self.bind(place, &label)?;
        let Place::Attribute(slot) = place else {
            let syntax = match self.region_after_arguments(place, node)? {
                Some(syntax) => syntax,
                None => self.syntax(place, &label, is_qualified, role),
            };
            out.extend(self.draft.spacing.value());
            out.push(Element::Field(Field { place, syntax, label }));
            return Ok(());
        };
        if role == Role::Flag {
            out.push(Element::Flag(slot));
            return Ok(());
        }
        let mut then = Vec::from_iter(self.draft.spacing.value());
        then.push(match self.keyword(node, &self.op.attributes[slot].kind.value)? {
            Some(syntax) => Element::Field(Field { place, syntax, label: label.clone() }),
            None => self.attribute(slot, &label, node),
        });
        let may_be_absent = matches!(
            self.op.attributes[slot].presence,
            Presence::Optional | Presence::OptionalDefault
        );
        if may_be_absent && !self.draft.is_present(&[place]) {
            out.push(self.draft.implied_group(&label, Condition::Stored(slot), then, Vec::new()));
        } else {
            out.append(&mut then);
        }
        Ok(())
    }

    /// The syntax of `node`, which holds such a `value`, if it is `keyword(..)`.
    fn keyword(&self, node: &Node<'r>, value: &AttrValue) -> Result<Option<Syntax>, Diagnostic> {
        let Kind::Directive("keyword", arguments) = &node.kind else { return Ok(None) };
        if value.ty != RustType::String || value.storage != Storage::String {
            return Err(self.draft.error(node, "`keyword` takes a string attribute"));
        }
        let words = arguments.iter().skip(1).map(|word| match &word.kind {
            Kind::String(text) if is_keyword(text) => Ok(text.clone()),
            _ => Err(self.draft.error(word, "expected one word in quotes")),
        });
        Ok(Some(Syntax::Keyword(words.collect::<Result<_, _>>()?)))
    }

    fn attribute(&mut self, slot: usize, label: &Label, node: &Node<'r>) -> Element {
        let attribute = &self.op.attributes[slot];
        let kind = &attribute.kind;
        let is_bare_enum = matches!(node.kind, Kind::Directive("enum", _));
        if kind.value.hand_written_syntax && !is_bare_enum {
            return self.hand_written(slot, label);
        }
        let is_set = self.draft.is_present(&[Place::Attribute(slot)]);
        let (def, enumeration) = (kind.def.as_ref(), kind.enumeration.as_ref());
        let mut variable = Variable {
            label,
            questions: &mut self.draft.questions,
            is_qualified: node.is_qualified(),
            def,
            enumeration,
        };
        let syntax = match attribute.role {
            _ if is_bare_enum => variable.bare_enum(kind),
            SlotRole::Property => variable.property(&kind.value),
            _ => variable.attribute(kind, is_set),
        };
        Element::Field(Field { place: Place::Attribute(slot), syntax, label: label.clone() })
    }

    /// The syntax of operands, types, regions or successors.
    fn syntax(&mut self, place: Place, label: &Label, is_qualified: bool, role: Role) -> Syntax {
        let arity = self.op.arity_of(place);
        let skipping = match role {
            _ if !self.draft.is_present(&[place]) => Skipping::Printed,
            Role::Opener => Skipping::Never,
            _ => Skipping::Tolerated,
        };
        let counted = self.counted_by(place);
        let questions = &mut self.draft.questions;
        let one = match (place, self.op.value_group(place)) {
            (Place::Operands(_), _) => Syntax::Operand,
            (Place::Regions(_), _) => Syntax::Region,
            (Place::Successors(_), _) => Syntax::Successor,
            (_, Some(group)) if arity == Arity::Single => Variable {
                label,
                questions,
                is_qualified,
                def: group.constraint.def.as_ref(),
                enumeration: None,
            }
            .ty(),
            (_, group) => Syntax::Type(group.and_then(|group| group.constraint.def.clone())),
        };
        match arity {
            Arity::Single => one,
            Arity::Optional => {
                let choice = questions.ask(label, Topic::Presence, skipping);
                questions.count(choice, counted);
                Syntax::Maybe(choice, Box::new(one))
            }
            Arity::Variadic => {
                let repeat = questions.repeat(label, skipping);
                questions.count(repeat.first, counted);
                questions.count(repeat.more, counted);
                Syntax::List(repeat, Box::new(one))
            }
            Arity::Nested { .. } => {
                let inner = Syntax::List(questions.repeat(label, Skipping::Printed), Box::new(one));
                Syntax::List(
                    questions.repeat(label, skipping),
                    Box::new(enclosed(None, "(", inner, ")")),
                )
            }
        }
    }

    /// The operand group that says how many types `place` has, if it has been read.
    fn counted_by(&self, place: Place) -> Option<usize> {
        match place {
            Place::OperandTypes(Some(group)) if self.counted.contains(&group) => Some(group),
            _ => None,
        }
    }

    /// Notes that the element called `label` reads `place`.
    fn bind(&mut self, place: Place, label: &Label) -> Result<(), Diagnostic> {
        self.draft.bind(place, label)?;
        let is_conditional = !self.draft.guards.is_empty();
        match (place, self.op.arity_of(place)) {
            (Place::Attribute(slot), _) => {
                let is_implied = |guard: &&Condition| matches!(guard, Condition::AnyOf(places) if places.contains(&place));
                let when =
                    self.draft.guards.iter().filter(|guard| !is_implied(guard)).cloned().collect();
                self.elisions.push(Elision { slot, when });
            }
            (Place::Regions(Some(_)), Arity::Single) if is_conditional => {
                self.conditional_regions.insert(place);
            }
            _ if is_conditional && self.op.is_never_empty(place) => {
                let message = format!(
                    "{} is always there, so it cannot be in an optional group or an `oilist`",
                    label.name
                );
                let help =
                    "move it out of the group, or declare it `Optional<..>` or `Variadic<..>`";
                return Err(self.draft.owner.source.error(label.at, message).help(help));
            }
            (Place::Operands(Some(group)), Arity::Optional | Arity::Variadic) => {
                self.counted.insert(group);
            }
            _ => {}
        }
        Ok(())
    }

    fn short_forms(&self) -> Vec<(usize, Syntax)> {
        let slots = self.op.attributes.iter().enumerate();
        let left = slots.filter(|&(slot, _)| {
            self.has_prop_dict && !self.draft.is_bound(Place::Attribute(slot))
        });
        left.filter_map(|(slot, attribute)| Some((slot, short_form(&attribute.kind)?))).collect()
    }

    /// Keeps sizes that the text shows, and defaults, out of the dictionaries.
    fn elide_the_rest(&mut self) {
        let always = self.elisions.iter().filter(|elision| elision.when.is_empty());
        let elided: FxHashSet<usize> = always.map(|elision| elision.slot).collect();
        let keeps_defaults = self.op.behaviour.markers.iter().any(|name| name == "KeepsDefaults");
        for (slot, attribute) in self.op.attributes.iter().enumerate() {
            let is_shown = match attribute.role {
                SlotRole::OperandSegments | SlotRole::NestedSizes => {
                    !self.draft.is_bound(Place::Operands(None))
                }
                SlotRole::ResultSegments => !self.draft.is_bound(Place::ResultTypes(None)),
                SlotRole::Attribute | SlotRole::Property => false,
            };
            let when = match attribute.presence {
                _ if elided.contains(&slot) => continue,
                _ if is_shown => Vec::new(),
                Presence::OptionalDefault if keeps_defaults => continue,
                Presence::Default | Presence::OptionalDefault => {
                    vec![Condition::NoneOf(Places::from_iter([Place::Attribute(slot)]))]
                }
                Presence::Required | Presence::Optional => continue,
            };
            self.elisions.push(Elision { slot, when });
        }
    }
}
