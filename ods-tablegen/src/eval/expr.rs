//! Evaluates every kind of expression but the bang operators.

use super::{Env, Evaluator, Failure, Outcome};
use crate::program::{Assignment, Expr, ExprKind};
use crate::store::{Data, RecordId, SequenceId, Symbol, Val};
use crate::types::{Base, Type};
use crate::unit::Place;

impl<'a> Evaluator<'a> {
    pub(super) fn eval(&mut self, expr: &'a Expr<'a>, env: Env) -> Outcome {
        match expr.kind {
            ExprKind::Constant(data) => Ok(data.at(expr.place)),
            _ => self.nested(expr.place, |this| this.compute(expr, env)),
        }
    }

    pub(super) fn eval_as(&mut self, expr: &'a Expr<'a>, env: Env, ty: Type) -> Outcome {
        let val = self.eval(expr, env)?;
        if expr.ty == ty { Ok(val) } else { self.convert(val, ty) }
    }

    pub(super) fn eval_int(&mut self, expr: &'a Expr<'a>, env: Env) -> Outcome<i64> {
        let val = self.eval(expr, env)?;
        self.int(val)
    }

    pub(super) fn eval_all(&mut self, exprs: &'a [Expr<'a>], env: Env) -> Outcome<Vec<Val>> {
        let (mut vals, mut failure) = (Vec::with_capacity(exprs.len()), None);
        // The rest may hold mistakes of their own.
        for expr in exprs {
            match self.eval(expr, env) {
                Ok(val) => vals.push(val),
                Err(cause) => failure = failure.or(Some(cause)),
            }
        }
        failure.map_or(Ok(vals), Err)
    }

    fn compute(&mut self, expr: &'a Expr<'a>, env: Env) -> Outcome {
        let place = expr.place;
        let this = || env.record.expect("only the body of a record names the record or its fields");
        match expr.kind {
            ExprKind::Invalid => Err(Failure::Reported),
            ExprKind::Constant(data) => Ok(data.at(place)),
            ExprKind::Var(var) => self.read(env.slot(var), place),
            ExprKind::Field(field) => self.own_field(this(), field, place),
            ExprKind::This => Ok(Data::Record(this()).at(place)),
            ExprKind::FreshName => {
                let name = self.fresh_name();
                self.computed_string(&name, place)
            }
            ExprKind::List(elements) => self.literal(Data::List, elements, env, place),
            ExprKind::Dag(parts) => self.literal(Data::Dag, parts, env, place),
            ExprKind::Bits(parts) => self.bits_literal(parts, env, place),
            ExprKind::Paste(parts) => self.paste(parts, env, place),
            ExprKind::Instance(class, arguments) => self.instance(class, arguments, env, place),
            ExprKind::Member(record, field) => {
                let record = self.eval(record, env).and_then(|val| self.record(val))?;
                self.field(record, field, place)
            }
            ExprKind::Elements([list, index]) => self.select(list, index, env, place),
            ExprKind::BitSlice([bits, indices]) => self.bit_slice(bits, indices, env, place),
            ExprKind::Range([first, last]) => {
                let (first, last) = (self.eval_int(first, env)?, self.eval_int(last, env)?);
                let step = if first <= last { 1 } else { -1 };
                self.range(first, i128::from(last) + i128::from(step), step, place)
            }
            ExprKind::Indices(parts) => {
                let parts = self.eval_all(parts, env)?;
                self.flatten(&parts, place)
            }
            ExprKind::Operation(operator, &ty, operands) => {
                self.operation(operator, ty, operands, env, place)
            }
        }
    }

    fn literal(
        &mut self,
        kind: fn(SequenceId) -> Data,
        elements: &'a [Expr<'a>],
        env: Env,
        place: Place,
    ) -> Outcome {
        let elements = self.eval_all(elements, env)?;
        self.sequence(kind, &elements, place)
    }

    /// Bits that are unset are read as references, since a back end may fill them in.
    fn own_field(&mut self, record: RecordId, field: Symbol, place: Place) -> Outcome {
        let val = self.field(record, field, place)?;
        let Data::Bits(_) = val.data else {
            return Ok(val);
        };
        let mut bits = self.bits(val)?;
        for (index, bit) in (0..).zip(&mut bits) {
            if let Data::Unset = bit.data {
                bit.data = Data::FieldBit(field, index);
            }
        }
        self.sequence(Data::Bits, &bits, val.place)
    }

    fn bits_literal(&mut self, parts: &'a [Expr<'a>], env: Env, place: Place) -> Outcome {
        let mut bits = Vec::new();
        for part in self.eval_all(parts, env)?.into_iter().rev() {
            match part.data {
                Data::Bits(_) => bits.extend(self.bits(part)?),
                _ => bits.push(self.convert(part, Type::BIT)?),
            }
            self.check_length(bits.len(), place)?;
        }
        self.sequence(Data::Bits, &bits, place)
    }

    fn paste(&mut self, parts: &'a [Expr<'a>], env: Env, place: Place) -> Outcome {
        let mut parts = self.eval_all(parts, env)?;
        if let Data::List(_) = parts[0].data {
            return self.concat_lists(&parts, place);
        }
        for part in &mut parts {
            *part = self.stringify(*part)?;
        }
        self.concat_strings(&parts, place)
    }

    fn select(
        &mut self,
        list: &'a Expr<'a>,
        index: &'a Expr<'a>,
        env: Env,
        place: Place,
    ) -> Outcome {
        let list = self.eval(list, env).and_then(|val| self.list(val))?;
        let index = self.eval(index, env)?;
        let Data::List(_) = index.data else {
            return self.element(list, index, place);
        };
        let mut elements = self.elements(index)?;
        for element in &mut elements {
            *element = self.element(list, *element, place)?;
        }
        self.sequence(Data::List, &elements, place)
    }

    fn element(&mut self, list: SequenceId, index: Val, place: Place) -> Outcome {
        let index = self.index(index, self.store.elements(list).len(), place)?;
        Ok(self.store.elements(list)[index])
    }

    /// The positions in `{indices}`, that of the least significant bit first.
    fn bit_indices(
        &mut self,
        indices: &'a Expr<'a>,
        width: usize,
        env: Env,
    ) -> Outcome<Vec<usize>> {
        let listed = self.eval(indices, env).and_then(|val| self.elements(val))?;
        listed.into_iter().rev().map(|index| self.index(index, width, indices.place)).collect()
    }

    fn bit_slice(
        &mut self,
        bits: &'a Expr<'a>,
        indices: &'a Expr<'a>,
        env: Env,
        place: Place,
    ) -> Outcome {
        let bits = self.eval(bits, env).and_then(|val| self.bits(val))?;
        let indices = self.bit_indices(indices, bits.len(), env)?;
        let slice: Vec<_> = indices.into_iter().map(|index| bits[index]).collect();
        self.sequence(Data::Bits, &slice, place)
    }

    /// The bits in the slot `before`, after `let field{indices} = value`.
    pub(super) fn patch(
        &mut self,
        assignment: &'a Assignment<'a>,
        env: Env,
        before: usize,
    ) -> Outcome {
        let place = assignment.place;
        let mut bits = self.read(before, place).and_then(|val| self.bits(val))?;
        let indices = assignment.bits.expect("only an assignment to some bits is a patch");
        let indices = self.bit_indices(indices, bits.len(), env)?;
        let ty = Type::of(Base::Bits(indices.len() as u32));
        let replacement =
            self.eval_as(&assignment.value, env, ty).and_then(|val| self.bits(val))?;
        for (index, bit) in indices.into_iter().zip(replacement) {
            bits[index] = bit;
        }
        self.sequence(Data::Bits, &bits, place)
    }
}
