//! Builds valid IR with the shape of a rule's source, choosing types and attributes by chance.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::support::rules::Part;
use crate::{
    Arity, Attr, AttrConstraint, AttrSlot, Block, Builder, ComplexType, Context, DenseElementsAttr,
    Effects, InsertPoint, IntValue, IntegerAttr, IntegerType, Ir, Location, Op, OpInfo, OpState,
    Presence, RankedTensorType, RegionGroup, Signedness, Traits, Type, TypeConstraint, Value,
    ValueGroup, Values, VectorType, verify,
};

/// Holds an example. Its block takes the values that the source leaves open.
static FUNCTION: OpInfo = OpInfo {
    name: "example.function",
    regions: &[RegionGroup::single("body", &crate::Constraint::ANY)],
    traits: Traits::ISOLATED_FROM_ABOVE,
    ..OpInfo::EMPTY
};

static RETURN: OpInfo = OpInfo {
    name: "example.return",
    operands: &[ValueGroup::variadic("results", &TypeConstraint::ANY)],
    traits: Traits::TERMINATOR,
    effects: Effects::NONE,
    ..OpInfo::EMPTY
};

/// How many numbers are tried as the values of an enum.
const ENUM_VALUES: u8 = 128;

/// The types that examples use, those that make the plainest counterexamples first.
pub(super) struct Palette {
    types: Vec<Type>,
    /// For each type, one that is the same for all of its shape.
    shapes: FxHashMap<Type, Type>,
    /// The edge values of each type.
    numbers: FxHashMap<Type, Vec<Attr>>,
}

impl Palette {
    pub fn new(ctx: &Context) -> Self {
        let [i2, i4] = [2, 4].map(|width| Type::integer(ctx, width));
        let signed = [Signedness::Signed, Signedness::Unsigned]
            .map(|sign| *IntegerType::with_signedness(ctx, 4, sign));
        let mut types = vec![i4, Type::F32, Type::I1, i2, Type::I8, Type::I32, Type::INDEX];
        types.extend([
            Type::I16,
            Type::I64,
            Type::F16,
            Type::F64,
            *ComplexType::new(ctx, Type::F32),
        ]);
        types.extend(signed);
        for element in [i4, Type::F32, Type::I1, Type::I32, Type::F64] {
            types.push(*RankedTensorType::new(ctx, &[2], element));
            types.push(*VectorType::new(ctx, &[2], element));
        }
        types.extend([&[][..], &[2, 2]].map(|shape| *RankedTensorType::new(ctx, shape, Type::F32)));
        let shapes = types.iter().map(|&ty| (ty, ty.with_element_type(ctx, Type::I1))).collect();
        Self { shapes, numbers: types.iter().map(|&ty| (ty, numbers(ctx, ty))).collect(), types }
    }
}

/// A function that is in no block, and that returns the results of a rule's root.
pub(super) struct Example {
    pub function: Op,
    pub root: Op,
}

impl Example {
    /// `None` if the choices of this attempt make no valid IR.
    pub fn build(
        source: &[Part],
        palette: &Palette,
        attempt: usize,
        rng: &mut Rng,
        ir: &mut Ir,
    ) -> Option<Self> {
        let mut builder = Builder::new(ir);
        let function = builder.create(OpState::new(&FUNCTION, Location::UNKNOWN)).ok()?;
        let block = builder.add_block(function.region(&builder, 0), &[]);
        builder.move_to(InsertPoint::End(block));
        let mut maker = Maker {
            parts: source.iter(),
            palette,
            usual: palette.types[attempt % palette.types.len()],
            is_plain: attempt < palette.types.len(),
            rng,
            builder,
            block,
            values: FxHashMap::default(),
            attrs: FxHashMap::default(),
        };
        let root = maker.root().filter(|_| verify(ir, function).is_ok());
        if root.is_none() {
            ir.erase(function);
        }
        Some(Self { function, root: root? })
    }

    /// The types that the example `function` returns.
    pub fn result_types(function: Op, ir: &Ir) -> impl Iterator<Item = Type> {
        let last = function.region(ir, 0).ops(ir).last();
        last.into_iter().flat_map(|last| last.operand_types(ir))
    }
}

struct Maker<'a> {
    parts: std::slice::Iter<'a, Part>,
    palette: &'a Palette,
    /// The type that most values get, since ops mostly want theirs to agree.
    usual: Type,
    /// Whether to use that type wherever it fits, and to leave out what may be.
    is_plain: bool,
    rng: &'a mut Rng,
    builder: Builder<'a>,
    block: Block,
    /// What each name stands for.
    values: FxHashMap<&'static str, Values>,
    attrs: FxHashMap<&'static str, Option<Attr>>,
}

impl Maker<'_> {
    fn root(&mut self) -> Option<Op> {
        let Part::Op(info, name) = *self.parts.next()? else {
            return None;
        };
        let root = self.op(info, name, &TypeConstraint::ANY)?;
        let mut state = OpState::new(&RETURN, Location::UNKNOWN);
        state.operands = root.results(&self.builder).into();
        // A rule may ask that a result is unused.
        if state.operands.len() > 1 && !self.is_plain && self.rng.bool() {
            state.operands.remove(self.rng.usize(..state.operands.len()));
        }
        self.builder.create(state).ok().and(Some(root))
    }

    /// Builds an op from the parts that follow. Its results should meet `wanted`.
    fn op(
        &mut self,
        info: &'static OpInfo,
        name: &'static str,
        wanted: &TypeConstraint,
    ) -> Option<Op> {
        let mut state = OpState::new(info, Location::UNKNOWN);
        for group in info.operands {
            let values = self.operands(group.arity, group.constraint)?;
            let fits =
                |value: &Value| (group.constraint.check)(value.ty(&self.builder), &self.builder);
            values.iter().all(fits).then(|| state.add_operand_group(&values))?;
        }
        let sizes = [AttrSlot::OPERAND_SIZES.name, AttrSlot::RESULT_SIZES.name];
        for (index, slot) in
            info.attributes.iter().enumerate().filter(|(_, slot)| !sizes.contains(&slot.name))
        {
            let attr = self.attr(
                slot.constraint,
                !matches!(slot.presence, Presence::Required),
                self.usual,
            )?;
            state.set_property(index, attr);
        }
        state.infer_result_types = info.infer.is_some();
        for group in info.results.iter().filter(|_| info.infer.is_none()) {
            let types = (0..self.count(group.arity)).map(|_| self.ty(&[group.constraint, wanted]));
            state.add_result_group(&types.collect::<Option<Vec<_>>>()?);
        }
        let op = self.builder.create(state).ok()?;
        self.values.insert(name, op.results(&self.builder).into());
        Some(op)
    }

    fn operands(&mut self, arity: Arity, constraint: &TypeConstraint) -> Option<Values> {
        let only = |value| Some(Values::from_slice(&[value]));
        match *self.parts.next()? {
            Part::Op(info, name) => {
                let op = self.op(info, name, constraint)?;
                only(*self.rng.choice(op.results(&self.builder))?)
            }
            Part::Pick(group) => {
                let value = self.operands(arity, constraint)?[0];
                only(
                    *value
                        .defining_op(&self.builder)?
                        .result_group(&self.builder, group)
                        .first()?,
                )
            }
            Part::List(length) => (0..length)
                .map(|_| Some(*self.operands(Arity::Single, constraint)?.first()?))
                .collect(),
            Part::Constant => {
                let ty = self.ty(&[constraint])?;
                let attr = self.attr(&AttrConstraint::ANY, false, ty)??;
                only(self.constant(attr)?)
            }
            Part::Any(name) if !name.is_empty() && self.values.contains_key(name) => {
                self.values.get(name).cloned()
            }
            Part::Any(name) => {
                let values = (0..self.count(arity)).map(|_| {
                    let ty = self.ty(&[constraint])?;
                    // A constraint of the rule may ask for a constant.
                    let is_constant = !self.is_plain && self.rng.u8(..8) == 0;
                    let number =
                        self.rng.choice(&self.palette.numbers[&ty]).filter(|_| is_constant);
                    let constant = number.and_then(|&number| self.constant(number));
                    Some(constant.unwrap_or_else(|| {
                        self.builder.add_argument(self.block, ty, Location::UNKNOWN)
                    }))
                });
                let values: Values = values.collect::<Option<_>>()?;
                self.values.insert(name, values.clone());
                Some(values)
            }
            Part::Absent => Some(Values::new()),
            Part::Fixed(_) | Part::Case(..) => None,
        }
    }

    fn constant(&mut self, attr: Attr) -> Option<Value> {
        let (ty, dialects) = (attr.ty(&self.builder)?, self.builder.dialects());
        let mut materializers =
            dialects.into_iter().filter_map(|dialect| dialect.materialize_constant);
        materializers.find_map(|materialize| materialize(&mut self.builder, attr, ty))
    }

    fn count(&mut self, arity: Arity) -> usize {
        match arity {
            Arity::Single => 1,
            Arity::Optional => usize::from(!self.is_plain && self.rng.bool()),
            Arity::Variadic | Arity::VariadicOfVariadic(_) => self.rng.usize(0..4),
        }
    }

    /// A type that meets all `constraints`.
    fn ty(&mut self, constraints: &[&TypeConstraint]) -> Option<Type> {
        let fits =
            |&ty: &Type| constraints.iter().all(|constraint| (constraint.check)(ty, &self.builder));
        if fits(&self.usual) && (self.is_plain || self.rng.u8(..6) > 0) {
            return Some(self.usual);
        }
        // A cast or a comparison keeps the shape.
        let all: Vec<Type> = self.palette.types.iter().copied().filter(fits).collect();
        let shape = self.palette.shapes[&self.usual];
        let has_shape = |ty: &Type| self.palette.shapes[ty] == shape;
        let alike: Vec<Type> = all.iter().copied().filter(has_shape).collect();
        let choices = if alike.is_empty() || self.rng.u8(..8) == 0 { all } else { alike };
        self.rng.choice(choices)
    }

    /// The attribute that the next part stands for, if any; one of type `ty` where that can be.
    fn attr(
        &mut self,
        constraint: &AttrConstraint,
        may_be_absent: bool,
        ty: Type,
    ) -> Option<Option<Attr>> {
        let (name, cases) = match *self.parts.next()? {
            Part::Fixed(make) => return Some(Some(make(&self.builder))),
            Part::Any(name) => (name, None),
            Part::Case(name, make) => (name, Some(make)),
            _ => return Some(None),
        };
        if let Some(&known) = self.attrs.get(name).filter(|_| !name.is_empty()) {
            return Some(known);
        }
        let ctx: &Context = &self.builder;
        let fitting = |mut attrs: Vec<Attr>| {
            attrs.retain(|&attr| (constraint.check)(attr, ctx));
            Some(attrs).filter(|attrs| !attrs.is_empty())
        };
        let choices = match cases {
            _ if may_be_absent && (self.is_plain || self.rng.u8(..3) == 0) => None,
            Some(make) => {
                fitting((0..ENUM_VALUES).filter_map(|number| make(ctx, number)).collect())
            }
            None => fitting(self.palette.numbers[&ty].clone()).or_else(|| {
                let all = self.palette.types.iter().flat_map(|ty| &self.palette.numbers[ty]);
                fitting(all.copied().chain(others(ctx, ty)).collect())
            }),
        };
        let attr = self.rng.choice(choices.unwrap_or_default());
        self.attrs.insert(name, attr);
        (may_be_absent || attr.is_some()).then_some(attr)
    }
}

/// The edge values of `ty`, or splats of those of its elements.
fn numbers(ctx: &Context, ty: Type) -> Vec<Attr> {
    let element = if ty.shape(ctx).is_some() { ty.element_or_self(ctx) } else { ty };
    let scalars: Vec<Attr> = match element.storage_width(ctx) {
        _ if element.is_float(ctx) => {
            [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 3.0, f64::INFINITY, f64::NAN]
                .map(|value| Attr::float(ctx, element, value))
                .into()
        }
        Some(width) => {
            let small = [0, 1, -1, 2, 3, 4, -2, i64::from(width) - 1]
                .map(|value| IntValue::new(width, value));
            let all =
                small.into_iter().chain([IntValue::signed_min(width), IntValue::signed_max(width)]);
            all.map(|value| *IntegerAttr::from_value(ctx, element, value)).collect()
        }
        None => Vec::new(),
    };
    let splat = |&scalar: &Attr| DenseElementsAttr::splat(ctx, ty, scalar).ok().map(Attr::from);
    if element == ty { scalars } else { scalars.iter().filter_map(splat).collect() }
}

/// Attributes that are no numbers.
fn others(ctx: &Context, ty: Type) -> impl Iterator<Item = Attr> {
    let lists = [&[][..], &[0], &[1], &[0, 1], &[1, 0]].into_iter();
    let lists =
        lists.flat_map(|list| [Attr::i64s(ctx, list), Attr::int_array(ctx, Type::I64, list)]);
    lists.chain([
        Attr::UNIT,
        Attr::string(ctx, "a"),
        Attr::string(ctx, "b"),
        Attr::of_type(ctx, ty),
    ])
}
