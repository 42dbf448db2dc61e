//! The operators on lists.

use rustc_hash::FxHashSet;

use super::record::Key;
use super::{Env, Evaluator, Outcome, Slot};
use crate::operator::{Binding, DagOperator, ListOperator};
use crate::program::{Assignment, Expr, ExprKind, LetMode};
use crate::store::{Data, Val};
use crate::types::Type;
use crate::unit::Place;

impl<'a> Evaluator<'a> {
    pub(super) fn on_lists(
        &mut self,
        operator: ListOperator,
        operands: &[Val],
        place: Place,
    ) -> Outcome {
        match operator {
            ListOperator::Concat => self.concat_lists(operands, place),
            ListOperator::Flatten => {
                let parts = self.elements(operands[0])?;
                self.flatten(&parts, place)
            }
            ListOperator::Head => {
                let list = self.list(operands[0])?;
                let head = self.store.elements(list).first().copied();
                head.map_or_else(|| self.fail(place, "an empty list has no `!head`"), Ok)
            }
            ListOperator::Tail => match self.elements(operands[0])?.split_first() {
                Some((_, tail)) => self.sequence(Data::List, tail, place),
                None => self.fail(place, "an empty list has no `!tail`"),
            },
            ListOperator::Range => self.range_operator(operands, place),
            ListOperator::Remove => {
                let (mut kept, removed) =
                    (self.elements(operands[0])?, self.elements(operands[1])?);
                self.spend(
                    operands.iter().map(|list| self.store.extent(list.data).size).sum(),
                    place,
                )?;
                let content = |val: &Val| Key::content_of(*val, &self.store);
                let removed: FxHashSet<_> = removed.iter().map(content).collect();
                kept.retain(|val| !removed.contains(&content(val)));
                self.sequence(Data::List, &kept, place)
            }
            ListOperator::Splat => {
                let Ok(count) = usize::try_from(self.int(operands[1])?) else {
                    return self.fail(place, "the count of `!listsplat` is negative");
                };
                self.check_length(count, place)?;
                self.sequence(Data::List, &vec![operands[0]; count], place)
            }
        }
    }

    pub(super) fn concat_lists(&mut self, lists: &[Val], place: Place) -> Outcome {
        for &list in lists {
            self.list(list)?;
        }
        self.flatten(lists, place)
    }

    /// A list of `parts`, with each that is a list replaced by its elements.
    pub(super) fn flatten(&mut self, parts: &[Val], place: Place) -> Outcome {
        let mut elements = Vec::new();
        for &part in parts {
            match part.data {
                Data::List(list) => elements.extend_from_slice(self.store.elements(list)),
                _ => elements.push(part),
            }
            self.check_length(elements.len(), place)?;
        }
        self.sequence(Data::List, &elements, place)
    }

    fn range_operator(&mut self, operands: &[Val], place: Place) -> Outcome {
        let (start, end) = match operands {
            [Val { data: Data::List(list), .. }] => (0, self.store.elements(*list).len() as i64),
            [end] => (0, self.int(*end)?),
            _ => (self.int(operands[0])?, self.int(operands[1])?),
        };
        match operands.get(2).map_or(Ok(1), |&step| self.int(step))? {
            0 => self.fail(place, "the step of `!range` is zero"),
            step => self.range(start, end.into(), step, place),
        }
    }

    /// The numbers from `start` up to `end`, which is left out.
    pub(super) fn range(&mut self, start: i64, end: i128, step: i64, place: Place) -> Outcome {
        let distance =
            ((end - i128::from(start)) * i128::from(step.signum())).max(0).unsigned_abs();
        let count =
            usize::try_from(distance.div_ceil(step.unsigned_abs().into())).unwrap_or(usize::MAX);
        self.check_length(count, place)?;
        let number = |index| Data::Int(start.wrapping_add(step.wrapping_mul(index))).at(place);
        self.sequence(Data::List, &(0..count as i64).map(number).collect::<Vec<_>>(), place)
    }

    pub(super) fn binding(
        &mut self,
        binding: Binding,
        operands: &'a [Expr<'a>],
        env: Env,
        place: Place,
    ) -> Outcome {
        let sequence = self.eval(&operands[1], env)?;
        let body = &operands[operands.len() - 1];
        let mut results = Vec::new();
        match binding {
            Binding::Foreach if matches!(sequence.data, Data::Dag(_)) => {
                return self.map_dag(sequence, &operands[0], body, env);
            }
            Binding::Foreach => {
                for element in self.elements(sequence)? {
                    self.bind(&operands[0], element, env);
                    results.push(self.eval(body, env)?);
                }
            }
            Binding::Filter => {
                for element in self.elements(sequence)? {
                    self.bind(&operands[0], element, env);
                    results.extend((self.eval_int(body, env)? != 0).then_some(element));
                }
            }
            Binding::Sort => {
                let mut keyed = Vec::new();
                for element in self.elements(sequence)? {
                    self.bind(&operands[0], element, env);
                    keyed.push((self.eval(body, env)?, element));
                }
                results = self.sorted(keyed)?;
            }
            Binding::Foldl => {
                let mut total = self.eval(&operands[0], env)?;
                for element in self.elements(sequence)? {
                    self.bind(&operands[2], total, env);
                    self.bind(&operands[3], element, env);
                    total = self.eval(body, env)?;
                }
                return Ok(total);
            }
        }
        self.sequence(Data::List, &results, place)
    }

    /// The elements in the order of their keys, which are all strings or all numbers.
    fn sorted(&mut self, keyed: Vec<(Val, Val)>) -> Outcome<Vec<Val>> {
        let are_strings = matches!(keyed.first(), Some((Val { data: Data::String(_), .. }, _)));
        let mut rows = Vec::new();
        for (key, element) in keyed {
            let key = if are_strings { (0, Some(self.text(key)?)) } else { (self.int(key)?, None) };
            rows.push((key, element));
        }
        rows.sort_by_key(|&((number, text), _)| (number, text.map(|text| self.store.str(text))));
        Ok(rows.into_iter().map(|(_, element)| element).collect())
    }

    /// The value in the slot `before`, with that of a `let append` or a `let prepend` joined to it.
    pub(super) fn join(
        &mut self,
        assignment: &'a Assignment<'a>,
        env: Env,
        before: usize,
        ty: Type,
    ) -> Outcome {
        let place = assignment.value.place;
        let mut parts = [self.read(before, place)?, self.eval_as(&assignment.value, env, ty)?];
        if let Data::Unset = parts[0].data {
            return Ok(parts[1]);
        }
        if assignment.mode == LetMode::Prepend {
            parts.reverse();
        }
        match ty {
            Type::STRING => self.concat_strings(&parts, place),
            Type::DAG => self.on_dags(DagOperator::Concat, ty, &parts, place),
            _ => self.concat_lists(&parts, place),
        }
    }

    pub(super) fn bind(&mut self, variable: &Expr, val: Val, env: Env) {
        let ExprKind::Var(var) = variable.kind else {
            unreachable!("lowering declares the variable")
        };
        self.slots[env.slot(var)] = Slot::Done(Ok(val));
    }
}
