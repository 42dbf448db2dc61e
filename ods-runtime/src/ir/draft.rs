//! What all generated builders share.

use std::borrow::Cow;
use std::marker::PhantomData;

use crate::{
    Attr, Block, Builder, Context, Location, Op, OpState, Region, Result, Type, TypedOp, Types,
    Value,
};

/// An op of type `T` that is being put together.
///
/// Generated code adds the declared parts in order; the methods of [`BuildOp`] come on top.
#[must_use = "the op exists only once `insert` is called"]
pub struct Draft<T> {
    /// The declared parts.
    pub state: OpState,
    overrides: Overrides,
    op: PhantomData<T>,
}

/// What the caller set through [`BuildOp`]. It is applied last, so the order of calls is free.
#[derive(Default)]
struct Overrides {
    location: Option<Location>,
    result_types: Option<Types>,
    attributes: Vec<(Cow<'static, str>, Attr)>,
}

impl Overrides {
    // Not generic, so that it is compiled once and not for each op.
    fn create(&mut self, state: &mut OpState, builder: &mut Builder<'_>) -> Result<Op> {
        state.location = self.location.unwrap_or(builder.location());
        if let Some(types) = self.result_types.take() {
            if types.len() != state.result_types.len() {
                state.result_sizes.clear();
            }
            (state.result_types, state.infer_result_types) = (types, false);
        }
        for (name, value) in &self.attributes {
            state.set_attr(builder, name, *value);
        }
        builder.create(state)
    }
}

impl<T: TypedOp> Default for Draft<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[doc(hidden)]
impl<T: TypedOp> Draft<T> {
    /// A draft with no parts.
    pub fn new() -> Self {
        Self {
            state: OpState::new(T::INFO, Location::UNKNOWN),
            overrides: Overrides::default(),
            op: PhantomData,
        }
    }

    /// Asks for the result types to be inferred.
    pub fn inferred(mut self) -> Self {
        self.state.infer_result_types = true;
        self
    }

    /// Adds the values of the next declared operand.
    pub fn with_operands(mut self, values: &[Value]) -> Self {
        self.state.add_operand_group(values);
        self
    }

    /// Adds the lists of the next declared operand, which is a variadic of variadics.
    pub fn with_operand_lists(mut self, context: &Context, lists: &[&[Value]]) -> Self {
        self.state.add_operand_subgroups(context, lists);
        self
    }

    /// Adds the types of the next declared result.
    pub fn with_results(mut self, types: &[Type]) -> Self {
        self.state.add_result_group(types);
        self
    }

    /// Adds successors.
    pub fn with_successors(mut self, blocks: &[Block]) -> Self {
        self.state.successors.extend_from_slice(blocks);
        self
    }

    /// Fills or empties a slot.
    pub fn with_property(mut self, slot: usize, value: impl Into<Option<Attr>>) -> Self {
        self.state.set_property(slot, value);
        self
    }
}

/// The methods of every op's builder.
pub trait BuildOp: Sized {
    /// The op that is built.
    type Op: TypedOp;

    /// The draft inside the builder.
    #[doc(hidden)]
    fn draft(&mut self) -> &mut Draft<Self::Op>;

    /// The draft with all declared parts in it.
    #[doc(hidden)]
    fn finish(self, context: &Context) -> Result<Draft<Self::Op>>;

    /// Creates the op at the builder's insertion point.
    ///
    /// # Errors
    /// A count does not fit the definition, or inference fails. Nothing else is verified.
    fn insert(self, builder: &mut Builder<'_>) -> Result<Self::Op> {
        // Borrowed where it lies, since `?` would copy it.
        match &mut self.finish(builder) {
            Ok(draft) => draft.overrides.create(&mut draft.state, builder).map(Self::Op::wrap),
            Err(error) => Err(error.clone()),
        }
    }

    /// Creates the op as [`BuildOp::insert`] does, and gives its only result.
    ///
    /// # Errors
    /// As for `insert`, or the op does not have exactly one result.
    fn value(self, builder: &mut Builder<'_>) -> Result<Value> {
        let op: Op = self.insert(builder)?.into();
        match *op.results(builder) {
            [result] => Ok(result),
            ref results => {
                let error = crate::Error::new(format!("has {} results, not one", results.len()));
                Err(builder.abandon(op, error))
            }
        }
    }

    /// Gives the types of all results, in place of those inferred or given before.
    #[must_use]
    fn result_types(mut self, types: &[Type]) -> Self {
        self.draft().overrides.result_types = Some(types.into());
        self
    }

    /// Gives the op this location, in place of the builder's.
    #[must_use]
    fn location(mut self, location: Location) -> Self {
        self.draft().overrides.location = Some(location);
        self
    }

    /// Sets any attribute by its name.
    #[must_use]
    fn attr(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Attr>) -> Self {
        self.draft().overrides.attributes.push((name.into(), value.into()));
        self
    }

    /// Gives the op these regions, which must be in no op yet, in place of empty ones.
    #[must_use]
    fn regions(mut self, regions: &[Region]) -> Self {
        self.draft().state.regions = regions.into();
        self
    }
}

impl<T: TypedOp> BuildOp for Draft<T> {
    type Op = T;

    fn draft(&mut self) -> &mut Self {
        self
    }

    fn finish(self, _: &Context) -> Result<Self> {
        Ok(self)
    }
}
