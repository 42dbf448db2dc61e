//! Converts the types of an op that only passes values on, whatever its dialect.

use super::{ConversionRewriter, TypeConverter};
use crate::ir::segment_size;
use crate::rewrite::Rewrite;
use crate::{Attr, FunctionType, Op, OpState, Type, Types};

impl<C: TypeConverter> ConversionRewriter<'_, C> {
    /// Replaces `op` with one of the same kind whose operands, results, block arguments and
    /// signature are converted. Each may become any number of values.
    pub fn retype(&mut self, op: Op) -> Rewrite {
        let operands = self.expanded_operands(op)?;
        let results = self.expand_each(op.result_types(self))?;
        let mut state = OpState::like(op, self);
        state.result_types = results.iter().flatten().copied().collect();
        for group in 0..op.info(self).results.len() {
            let lists = &results[op.result_range(self, group)];
            state.result_sizes.push(lists.iter().map(|list| segment_size(list)).sum());
        }
        for index in 0..op.regions(self).len() {
            let (from, to) = (op.region(self, index), self.create_region());
            self.move_blocks(from, to);
            self.convert_region(to)?;
            state.regions.push(to);
        }
        let new = self.create(state)?;
        self.expand_operands(new, &operands);
        if let Some(signature) = FunctionType::of(op, self) {
            self.retype_function(new, signature)?;
        }
        let all = new.results(self).to_vec();
        let mut rest = &all[..];
        let lists: Vec<_> =
            results.iter().filter_map(|types| rest.split_off(..types.len())).collect();
        Ok(self.replace_op_with_many(op, &lists)?)
    }

    fn expand_each(&self, types: impl IntoIterator<Item = Type>) -> Rewrite<Vec<Types>> {
        types.into_iter().map(|ty| self.expand_type(ty)).collect()
    }

    /// Each part of an argument or a result gets the attributes that the whole had.
    fn retype_function(&mut self, function: Op, signature: FunctionType) -> Rewrite {
        let inputs = self.expand_each(signature.inputs(self).iter().copied())?;
        let results = self.expand_each(signature.results(self).iter().copied())?;
        for (name, parts) in [("arg_attrs", &inputs), ("res_attrs", &results)] {
            if let Some(lists) = function.attr(self, name).and_then(|attr| attr.as_array(self)) {
                let repeated =
                    lists.iter().zip(parts).flat_map(|(&list, parts)| vec![list; parts.len()]);
                let lists = Attr::array(self, &repeated.collect::<Vec<_>>());
                self.set_attr(function, name, lists);
            }
        }
        let flat = |lists: Vec<Types>| lists.into_iter().flatten().collect::<Types>();
        let converted = FunctionType::new(self, &flat(inputs), &flat(results));
        let converted = Attr::of_type(self, *converted);
        self.set_attr(function, "function_type", converted);
        Ok(())
    }
}
