//! Dispatches the bang operators, and evaluates those on numbers and types.
//!
//! Lowering has checked the number of operands.

use std::cmp::Ordering;

use super::{Env, Evaluator, Outcome};
use crate::operator::{Arithmetic, Comparison, Operator, Query};
use crate::program::Expr;
use crate::store::{Data, Fields, Val};
use crate::types::Type;
use crate::unit::Place;

impl<'a> Evaluator<'a> {
    pub(super) fn operation(
        &mut self,
        operator: Operator,
        ty: Type,
        operands: &'a [Expr<'a>],
        env: Env,
        place: Place,
    ) -> Outcome {
        let int = match operator {
            Operator::If => {
                let holds = self.eval_int(&operands[0], env)? != 0;
                return self.eval(&operands[if holds { 1 } else { 2 }], env);
            }
            Operator::Cond => return self.cond(operands, env, place),
            Operator::Switch => return self.switch(operands, env),
            Operator::Binding(binding) => return self.binding(binding, operands, env, place),
            Operator::Cast => {
                return self.eval(&operands[0], env).and_then(|val| self.cast(val, ty, place));
            }
            Operator::List(operator) => {
                return self
                    .eval_all(operands, env)
                    .and_then(|vals| self.on_lists(operator, &vals, place));
            }
            Operator::String(operator) => {
                return self
                    .eval_all(operands, env)
                    .and_then(|vals| self.on_strings(operator, &vals, place));
            }
            Operator::Dag(operator) => {
                return self
                    .eval_all(operands, env)
                    .and_then(|vals| self.on_dags(operator, ty, &vals, place));
            }
            Operator::Query(query) => return self.query(query, ty, operands, env, place),
            Operator::Arithmetic(arithmetic) => {
                self.arithmetic(arithmetic, operands, env, place)?
            }
            Operator::Compare(comparison) => {
                let (left, right) = (self.eval(&operands[0], env)?, self.eval(&operands[1], env)?);
                self.compare(comparison, left, right)?.into()
            }
            Operator::Not => (self.eval_int(&operands[0], env)? == 0).into(),
            Operator::LogTwo => match self.eval_int(&operands[0], env)?.checked_ilog2() {
                Some(logarithm) => logarithm.into(),
                None => return self.fail(place, "`!logtwo` needs a number above zero"),
            },
        };
        Ok(Data::Int(int).at(place))
    }

    fn cond(&mut self, operands: &'a [Expr<'a>], env: Env, place: Place) -> Outcome {
        for case in operands.chunks_exact(2) {
            if self.eval_int(&case[0], env)? != 0 {
                return self.eval(&case[1], env);
            }
        }
        self.fail_with(
            self.error(place, "no condition of this `!cond` holds").help("end it with `true: ...`"),
        )
    }

    fn switch(&mut self, operands: &'a [Expr<'a>], env: Env) -> Outcome {
        let key = self.eval(&operands[0], env)?;
        for case in operands[1..].chunks_exact(2) {
            let candidate = self.eval(&case[0], env)?;
            if self.compare(Comparison::Eq, key, candidate)? {
                return self.eval(&case[1], env);
            }
        }
        self.eval(&operands[operands.len() - 1], env)
    }

    fn arithmetic(
        &mut self,
        arithmetic: Arithmetic,
        operands: &'a [Expr<'a>],
        env: Env,
        place: Place,
    ) -> Outcome<i64> {
        let mut left = self.eval_int(&operands[0], env)?;
        for operand in &operands[1..] {
            if matches!((arithmetic, left), (Arithmetic::And, 0) | (Arithmetic::Or, -1)) {
                break;
            }
            let right = self.eval_int(operand, env)?;
            left = match apply(arithmetic, left, right) {
                Some(result) => result,
                None if arithmetic == Arithmetic::Div => {
                    return self.fail(place, format!("cannot divide {left} by {right}"));
                }
                None => return self.fail(place, format!("cannot shift by {right} bits")),
            };
        }
        Ok(left)
    }

    fn compare(&mut self, comparison: Comparison, left: Val, right: Val) -> Outcome<bool> {
        let order = match left.data {
            Data::String(left) => {
                let right = self.text(right)?;
                self.store.str(left).cmp(self.store.str(right))
            }
            Data::Record(left) if matches!(comparison, Comparison::Eq | Comparison::Ne) => {
                let right = self.record(right)?;
                self.store.identity(left).0.cmp(&self.store.identity(right).0)
            }
            _ => self.int(left)?.cmp(&self.int(right)?),
        };
        Ok(match comparison {
            Comparison::Eq => order == Ordering::Equal,
            Comparison::Ne => order != Ordering::Equal,
            Comparison::Lt => order == Ordering::Less,
            Comparison::Le => order != Ordering::Greater,
            Comparison::Gt => order == Ordering::Greater,
            Comparison::Ge => order != Ordering::Less,
        })
    }

    fn query(
        &mut self,
        query: Query,
        ty: Type,
        operands: &'a [Expr<'a>],
        env: Env,
        place: Place,
    ) -> Outcome {
        let vals = self.eval_all(operands, env)?;
        let int = match query {
            Query::Instances => return self.instances_of(ty, vals.first().copied(), place),
            Query::Size => self.size(vals[0])? as i64,
            Query::Empty => (self.size(vals[0])? == 0).into(),
            Query::Initialized => (!matches!(vals[0].data, Data::Unset)).into(),
            Query::IsA => self.is_of_type(vals[0].data, ty).into(),
            Query::Exists => {
                let name = self.text(vals[0])?;
                let record = self.store.def(self.store.str(name));
                record.is_some_and(|record| self.is_of_type(Data::Record(record), ty)).into()
            }
        };
        Ok(Data::Int(int).at(place))
    }

    pub(super) fn is_of_type(&self, data: Data, ty: Type) -> bool {
        match data {
            Data::Unset => false,
            Data::List(list) if ty.is_list() => self
                .store
                .elements(list)
                .iter()
                .all(|element| self.is_of_type(element.data, ty.element())),
            _ => self.store.may_convert(self.store.type_of(data), ty),
        }
    }

    fn size(&mut self, val: Val) -> Outcome<usize> {
        match val.data {
            Data::String(text) => Ok(self.store.str(text).len()),
            Data::List(list) => Ok(self.store.elements(list).len()),
            Data::Dag(dag) => Ok(self.store.elements(dag).len() / 2 - 1),
            _ => self.unexpected(val, "a string, a list or a dag"),
        }
    }

    /// The finished records of a type, sorted by name.
    fn instances_of(&mut self, ty: Type, pattern: Option<Val>, place: Place) -> Outcome {
        self.spend(self.store.records.len(), place)?;
        let pattern = pattern.map(|pattern| self.regex(pattern)).transpose()?;
        let store = &self.store;
        let mut records: Vec<_> = (store.originals())
            .filter(|&id| matches!(store.record(id).fields, Fields::Done(_)))
            .filter(|&id| self.is_of_type(Data::Record(id), ty))
            .filter(|&id| {
                pattern.as_ref().is_none_or(|regex| regex.is_match(store.record_name(id)))
            })
            .collect();
        records.sort_by_cached_key(|&id| natural_order(store.record_name(id)));
        let records: Vec<_> = records.into_iter().map(|id| Data::Record(id).at(place)).collect();
        self.sequence(Data::List, &records, place)
    }
}

fn apply(arithmetic: Arithmetic, left: i64, right: i64) -> Option<i64> {
    let shift = u32::try_from(right).ok();
    match arithmetic {
        Arithmetic::Add => Some(left.wrapping_add(right)),
        Arithmetic::Sub => Some(left.wrapping_sub(right)),
        Arithmetic::Mul => Some(left.wrapping_mul(right)),
        Arithmetic::Div => left.checked_div(right),
        Arithmetic::And => Some(left & right),
        Arithmetic::Or => Some(left | right),
        Arithmetic::Xor => Some(left ^ right),
        Arithmetic::Shl => left.checked_shl(shift?),
        Arithmetic::Sra => left.checked_shr(shift?),
        Arithmetic::Srl => left.cast_unsigned().checked_shr(shift?).map(u64::cast_signed),
    }
}

/// A key that sorts `r2` before `r10`: a longer run of digits is the greater.
fn natural_order(name: &str) -> Vec<(u8, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run)).collect()
}
