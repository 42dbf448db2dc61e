//! The operators on dags.
//!
//! A dag's parts are a value and its name for the operator, then for each argument.

use super::{Env, Evaluator, Outcome};
use crate::operator::DagOperator;
use crate::program::Expr;
use crate::store::{Data, Val};
use crate::types::Type;
use crate::unit::Place;

const OPERATOR: usize = 0;
const OPERATOR_NAME: usize = 1;
const FIRST_ARGUMENT: usize = 2;

impl<'a> Evaluator<'a> {
    pub(super) fn on_dags(
        &mut self,
        operator: DagOperator,
        ty: Type,
        operands: &[Val],
        place: Place,
    ) -> Outcome {
        let mut parts = match operator {
            DagOperator::New => vec![operands[0], Data::Unset.at(place)],
            _ => self.parts(operands[0])?,
        };
        match operator {
            DagOperator::GetOp => return self.convert(parts[OPERATOR], ty),
            DagOperator::GetOpName => return Ok(parts[OPERATOR_NAME]),
            DagOperator::GetName => {
                return Ok(parts[self.argument(&parts, operands[1], place)? + 1]);
            }
            DagOperator::GetArg => {
                let val = parts[self.argument(&parts, operands[1], place)?];
                let val = if self.is_of_type(val.data, ty) { val } else { Data::Unset.at(place) };
                return self.convert(val, ty);
            }
            DagOperator::New => self.zip(&mut parts, operands[1], operands[2], place)?,
            DagOperator::Concat => {
                operands[1..].iter().try_for_each(|&dag| self.append(&mut parts, dag, place))?;
            }
            DagOperator::SetOp => {
                self.record(operands[1])?;
                parts.splice(..FIRST_ARGUMENT, [operands[1], Data::Unset.at(place)]);
            }
            DagOperator::SetOpName => {
                parts[OPERATOR_NAME] = self.convert(operands[1], Type::STRING)?
            }
            DagOperator::SetArg => {
                let position = self.argument(&parts, operands[1], place)?;
                parts[position] = operands[2];
            }
            DagOperator::SetName => {
                let position = self.argument(&parts, operands[1], place)?;
                parts[position + 1] = self.convert(operands[2], Type::STRING)?;
            }
        }
        self.sequence(Data::Dag, &parts, place)
    }

    fn parts(&mut self, val: Val) -> Outcome<Vec<Val>> {
        let Data::Dag(dag) = val.data else {
            return self.unexpected(val, "a dag");
        };
        self.spend(self.store.elements(dag).len(), val.place)?;
        Ok(self.store.elements(dag).to_vec())
    }

    /// The position among `parts` of the argument whose index or name is `key`.
    fn argument(&mut self, parts: &[Val], key: Val, place: Place) -> Outcome<usize> {
        let mut arguments = parts[FIRST_ARGUMENT..].chunks_exact(2);
        let index = match key.data {
            Data::String(key) => {
                let key = self.store.str(key);
                let is_key = |name: Val| matches!(name.data, Data::String(name) if self.store.str(name) == key);
                match arguments.position(|argument| is_key(argument[1])) {
                    Some(index) => index,
                    None => return self.fail(place, format!("the dag has no argument `${key}`")),
                }
            }
            _ => self.index(key, arguments.len(), place)?,
        };
        Ok(FIRST_ARGUMENT + 2 * index)
    }

    /// Adds arguments from a list of values and a list of names, either of which may be `?`.
    fn zip(&mut self, parts: &mut Vec<Val>, values: Val, names: Val, place: Place) -> Outcome<()> {
        let names = self.convert(names, Type::STRING.list())?;
        let (values, names) = match (values.data, names.data) {
            (Data::Unset, _) => {
                self.elements(names).map(|names| (vec![values; names.len()], names))?
            }
            (_, Data::Unset) => {
                self.elements(values).map(|values| (values.clone(), vec![names; values.len()]))?
            }
            _ => (self.elements(values)?, self.elements(names)?),
        };
        if values.len() != names.len() {
            return self.fail(
                place,
                format!("`!dag` has {} values but {} names", values.len(), names.len()),
            );
        }
        parts.extend(values.into_iter().zip(names).flat_map(<[Val; 2]>::from));
        Ok(())
    }

    fn append(&mut self, parts: &mut Vec<Val>, dag: Val, place: Place) -> Outcome<()> {
        let more = self.parts(dag)?;
        if let (Data::Record(first), Data::Record(second)) =
            (parts[OPERATOR].data, more[OPERATOR].data)
            && self.store.identity(first) != self.store.identity(second)
        {
            let (first, second) = (self.store.record_name(first), self.store.record_name(second));
            let message =
                format!("`!con` joins dags with different operators, `{first}` and `{second}`");
            return self.fail(more[OPERATOR].place, message);
        }
        for position in [OPERATOR, OPERATOR_NAME] {
            if let Data::Unset = parts[position].data {
                parts[position] = more[position];
            }
        }
        parts.extend(&more[FIRST_ARGUMENT..]);
        self.check_length(parts.len(), place)
    }

    /// `!foreach` over the operator and the arguments, and those of the dags among them.
    pub(super) fn map_dag(
        &mut self,
        dag: Val,
        variable: &Expr,
        body: &'a Expr<'a>,
        env: Env,
    ) -> Outcome {
        let mut parts = self.parts(dag)?;
        for val in parts.iter_mut().step_by(2) {
            self.bind(variable, *val, env);
            *val = match val.data {
                Data::Dag(_) => {
                    self.nested(dag.place, |this| this.map_dag(*val, variable, body, env))?
                }
                _ => self.eval(body, env)?,
            };
        }
        self.sequence(Data::Dag, &parts, dag.place)
    }
}
