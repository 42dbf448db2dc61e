//! Decides how an op's flat lists of operands and results are split into their groups.

use super::Lowering;
use super::traits::{Trait, listed_at};
use crate::diagnostic::Edit;
use crate::model::{Arity, AttrKind, AttrSlot, GroupSizes, Op, Presence, SlotRole, ValueGroup};
use crate::naming;
use crate::source::Span;

impl<'r> Lowering<'r, '_> {
    pub(super) fn group_sizes(&mut self, op: &mut Op, traits: &[Trait<'r>]) {
        op.operand_sizes = self.sizes(op, traits, SlotRole::OperandSegments);
        op.result_sizes = self.sizes(op, traits, SlotRole::ResultSegments);
    }

    fn sizes(&mut self, op: &mut Op, traits: &[Trait<'r>], role: SlotRole) -> GroupSizes {
        let (groups, noun, listed, equal) = match role {
            SlotRole::OperandSegments => {
                (&op.operands, "operand", "AttrSizedOperandSegments", "SameVariadicOperandSize")
            }
            _ => (&op.results, "result", "AttrSizedResultSegments", "SameVariadicResultSize"),
        };
        let varying: Vec<&ValueGroup> =
            groups.iter().filter(|group| group.arity != Arity::Single).collect();
        match (listed_at(traits, listed), listed_at(traits, equal), varying.as_slice()) {
            (Some(first), Some(second), _) => {
                let message = format!("`{listed}` and `{equal}` exclude each other");
                self.report(self.error(first.max(second), message).help("keep the one that fits"));
                GroupSizes::Equal
            }
            (Some(span), None, [] | [_]) => {
                let message = format!(
                    "`{listed}` is for an op with at least two variadic or optional {noun}s"
                );
                self.report(self.error(span, message).help("remove the trait"));
                GroupSizes::OneVaries
            }
            (Some(span), None, _) => {
                GroupSizes::Segments { slot: self.add_segments(op, noun, role, span) }
            }
            (None, _, []) => GroupSizes::Fixed,
            (None, _, [_]) => GroupSizes::OneVaries,
            (None, Some(_), _) => GroupSizes::Equal,
            (None, None, [first, second, ..]) => {
                let message = format!(
                    "nothing says how to split the {noun}s of `{}` between `{}` and `{}`",
                    op.name, first.td_name, second.td_name
                );
                let help =
                    format!("add the trait `{listed}`, or `{equal}` if they are always as many");
                self.report(
                    self.error(second.span, message)
                        .help(help)
                        .fix(Edit::AddTrait(listed.to_string())),
                );
                GroupSizes::Equal
            }
        }
    }

    fn add_segments(&mut self, op: &mut Op, noun: &str, role: SlotRole, span: Span) -> usize {
        let td_name = format!("{noun}SegmentSizes");
        if let Some(slot) = op.attributes.iter().find(|slot| slot.td_name == td_name) {
            let error = self.error(
                slot.span,
                format!("a trait already gives the op the attribute `{td_name}`"),
            );
            self.report(error.note(span, "the trait is here").help("remove it from the arguments"));
        }
        op.attributes.push(AttrSlot {
            rust_name: naming::snake(&td_name),
            td_name,
            span,
            summary: String::new(),
            role,
            presence: Presence::Required,
            kind: AttrKind::segment_sizes().into(),
            encoding: Default::default(),
        });
        op.attributes.len() - 1
    }
}
