//! The steps that the parsers and printers of declarative formats share.
//!
//! Each takes what it needs to know of the op from its definition, so that ops with one format can
//! share their functions.

use crate::{
    Argument, Arguments, Attr, GroupSizes, OpParser, OpPrinter, OpState, OperandRef, Region,
    RegionStyle, Result, Traits, Type, Value, ValueGroup,
};

#[doc(hidden)]
impl ValueGroup {
    /// The items of the group at `index` of `groups`, among which all `items` are shared evenly.
    /// If there are too few, it has none.
    pub fn share<'a, T>(groups: &[Self], items: &'a [T], index: usize) -> &'a [T] {
        items.get(GroupSizes::even_range(groups, items.len(), index)).unwrap_or_default()
    }
}

/// The arguments that a format has read for a region that is yet to come.
#[derive(Default)]
pub struct DeclaredArguments {
    arguments: Arguments,
    /// For each argument whose type is not known yet: its position, a list of types, and an index.
    untyped: Vec<[usize; 3]>,
}

impl DeclaredArguments {
    /// Adds an argument.
    pub fn push(&mut self, argument: Argument) {
        self.arguments.push(argument);
    }

    /// Adds an argument that will have the type at `index` of the list `source`.
    pub fn push_untyped(&mut self, argument: Argument, source: usize, index: usize) {
        self.untyped.push([self.arguments.len(), source, index]);
        self.push(argument);
    }
}

#[doc(hidden)]
impl OpParser<'_> {
    /// Reads a region of the op in `state`, and adds the block and the terminator that it implies.
    pub fn body(&mut self, state: &OpState) -> Result<Region> {
        let region = self.region(&[])?;
        self.complete_body(region, state)
    }

    /// As [`Self::body`], for a region with `declared` arguments, whose types are in `sources`.
    pub fn body_after(
        &mut self,
        state: &OpState,
        declared: DeclaredArguments,
        sources: &[&[Type]],
    ) -> Result<Region> {
        let DeclaredArguments { mut arguments, untyped } = declared;
        for [position, source, index] in untyped {
            let argument = &mut arguments[position];
            let missing =
                || self.error_at(argument.name.offset(), "no type is given for this argument");
            argument.ty = *sources[source].get(index).ok_or_else(missing)?;
        }
        let region = match state.info().traits.contains(Traits::ISOLATED_FROM_ABOVE) {
            true => self.isolated_region(&arguments)?,
            false => self.region(&arguments)?,
        };
        self.complete_body(region, state)
    }

    /// Reads one of `words` as a string attribute; if there are none, any word or string.
    pub fn keyword_attr(&mut self, words: &[&str]) -> Result<Attr> {
        if !words.is_empty() && !words.iter().any(|word| self.at_keyword(word)) {
            return Err(self.expected(&format!("one of `{}`", words.join("`, `"))));
        }
        let word = self.keyword_or_string()?;
        Ok(Attr::string(self.context(), &word))
    }

    fn complete_body(&mut self, region: Region, state: &OpState) -> Result<Region> {
        if state.info().implicit_terminator.is_some() {
            self.ensure_terminator(region, state)?;
        } else if state.info().traits.contains(Traits::SINGLE_BLOCK) {
            self.ensure_block(region);
        }
        Ok(region)
    }

    /// Notes that the clause `keyword` of an `oilist` starts here, which it must not do twice.
    pub fn start_clause(&self, seen: &mut bool, keyword: &str) -> Result {
        if std::mem::replace(seen, true) {
            return Err(self.error(format!("`{keyword}` clause can appear at most once")));
        }
        Ok(())
    }

    /// The type in a list that has room for one at most.
    pub fn at_most_one(&self, types: &[Type]) -> Result<Option<Type>> {
        match *types {
            [] => Ok(None),
            [ty] => Ok(Some(ty)),
            _ => Err(self.expected(&format!("at most one type, but got {}", types.len()))),
        }
    }

    /// The type in a list that must have one.
    pub fn exactly_one(&self, types: &[Type]) -> Result<Type> {
        self.at_most_one(types)?.ok_or_else(|| self.expected("a type"))
    }

    /// The first of `types`, from which another type follows.
    pub fn first_type(&self, types: &[Type]) -> Result<Type> {
        types.first().copied().ok_or_else(|| self.expected("a type from which the others follow"))
    }

    /// The attribute that has been read for `slot`, or its default.
    pub fn property(&self, state: &OpState, slot: usize) -> Result<Attr> {
        let (declared, context) = (&state.info().attributes[slot], self.context());
        let attr = state.properties[slot].or_else(|| state.attr(context, declared.name));
        (attr.or_else(|| declared.default_value(context)))
            .ok_or_else(|| self.expected(&format!("attribute '{}'", declared.name)))
    }

    /// The type of the attribute that has been read for `slot`, or of its default.
    pub fn property_type(&self, state: &OpState, slot: usize) -> Result<Type> {
        let ty = self.property(state, slot)?.ty(self.context());
        ty.ok_or_else(|| {
            self.expected(&format!(
                "attribute '{}' to have a type",
                state.info().attributes[slot].name
            ))
        })
    }

    /// Joins the lists of a variadic of variadics, and stores their lengths in `slot`.
    pub fn join_operands(
        &self,
        state: &mut OpState,
        slot: usize,
        lists: &[Vec<OperandRef>],
    ) -> Vec<OperandRef> {
        let sizes: Vec<i32> = lists.iter().map(|list| crate::ir::segment_size(list)).collect();
        state.set_property(slot, Attr::i32s(self.context(), &sizes));
        lists.concat()
    }

    /// Adds all `groups` of operands to `state`, given the `types` of all their values.
    pub fn resolve_groups(
        &mut self,
        state: &mut OpState,
        groups: &[&[OperandRef]],
        types: &[Type],
    ) -> Result {
        let operands: crate::OperandRefs = groups.iter().copied().flatten().copied().collect();
        state.operands = self.resolve_all(&operands, types)?;
        state.operand_sizes = groups.iter().map(|group| crate::ir::segment_size(group)).collect();
        Ok(())
    }
}

#[doc(hidden)]
impl OpPrinter<'_> {
    /// Prints a region so that [`OpParser::body`] reads it back: without a terminator that is
    /// implied, and with an empty block that is not.
    pub fn body(&mut self, region: Region) {
        self.body_with(region, true);
    }

    /// As [`Self::body`], once all arguments but the last `undeclared` have been printed.
    pub fn body_after(&mut self, region: Region, undeclared: usize) {
        match undeclared {
            _ if undeclared == region.arguments(self.ir()).len() => self.body(region),
            0 => self.body_with(region, false),
            _ => self.use_generic_form(),
        }
    }

    /// Prints `%name` for an argument that is read back with the type `ty`.
    pub fn argument_of(&mut self, argument: Value, ty: Option<Type>) {
        match ty == Some(argument.ty(self.ir())) {
            true => self.argument_without_type(argument),
            false => self.use_generic_form(),
        }
    }

    /// Prints a string attribute so that [`OpParser::keyword_attr`] reads it back.
    pub fn keyword_attr(&mut self, attr: Attr, words: &[&str]) {
        match attr.as_str(self.context()).filter(|word| words.is_empty() || words.contains(word)) {
            Some(word) => self.keyword_or_string(word),
            None => self.use_generic_form(),
        }
    }

    fn body_with(&mut self, region: Region, may_have_label: bool) {
        let ir = self.ir();
        let info = region.parent_op(ir).map(|op| op.info(ir));
        let implicit = info.and_then(|info| info.implicit_terminator);
        let implies_block = info.is_some_and(|info| info.traits.contains(Traits::SINGLE_BLOCK));
        if implies_block && region.entry(ir).is_none() {
            return self.use_generic_form();
        }
        let is_implied = region.entry(ir).and_then(|block| block.last_op(ir)).is_some_and(|last| {
            implicit == Some(last.name(ir))
                && last.operands(ir).is_empty()
                && last.results(ir).is_empty()
                && last.discardable_attrs(ir).is_empty()
                && last.inherent_attrs(ir).next().is_none()
        });
        let style = RegionStyle {
            entry_arguments: may_have_label,
            empty_block: may_have_label && !implies_block,
            terminator: !is_implied,
        };
        self.region(region, style);
    }
}

impl OpParser<'_> {
    /// What a directive that takes a list has read, which must be one value for each argument.
    #[doc(hidden)]
    pub fn exactly<T, const N: usize>(&self, list: Vec<T>) -> Result<[T; N]> {
        list.try_into()
            .map_err(|list: Vec<T>| self.error(format!("expected {N} values, not {}", list.len())))
    }
}
