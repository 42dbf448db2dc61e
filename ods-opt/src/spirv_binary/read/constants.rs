//! Reads constants. The dialect has them inside functions, so each use gets an op of its own.

use std::ops::{Index, IndexMut};

use ods_defs::spirv::{
    ArrayType, BuiltIn, CompositeConstructOp, ConstantOp, CooperativeMatrixType, Decoration,
    EXTConstantCompositeReplicateOp, EXTSpecConstantCompositeReplicateOp, ExecutionMode,
    ExecutionModeOp, GraphConstantARMOp, Opcode, ReferenceOfOp, RuntimeArrayType,
    SpecConstantCompositeOp, SpecConstantOp, SpecConstantOperationOp, TensorArmType, UndefOp,
    YieldOp, is_scalar, is_vector, part_count, part_type,
};
use ods_runtime::prelude::*;
use ods_runtime::{DenseElementsAttr, FloatAttr, FloatValue, RankedTensorType};

use super::decorations::word_attr;
use super::instruction::Words;
use super::types::Extent;
use super::{Meaning, PARTS_PER_OP, Reader};
use crate::spirv_binary::format::Id;

#[derive(Clone, Copy)]
pub(super) struct ConstantIndex(u32);

impl<'a> Index<ConstantIndex> for Vec<Constant<'a>> {
    type Output = Constant<'a>;

    fn index(&self, index: ConstantIndex) -> &Constant<'a> {
        &self[index.0 as usize]
    }
}

impl IndexMut<ConstantIndex> for Vec<Constant<'_>> {
    fn index_mut(&mut self, index: ConstantIndex) -> &mut Self::Output {
        &mut self[index.0 as usize]
    }
}

#[derive(Clone)]
pub(super) struct Constant<'a> {
    /// 0 for a part that no instruction declares.
    id: Id,
    ty: Type,
    form: Form<'a>,
    /// The parts of a composite, if the binary lists them.
    parts: Vec<ConstantIndex>,
    extent: Extent,
    /// A reference to the specialization constant that stands for it, once there is one.
    symbol: Option<Attr>,
}

/// The op that gives a constant's value.
#[derive(Clone, Copy)]
enum Form<'a> {
    /// `spirv.Constant` with this value.
    Plain(Attr),
    /// `spirv.EXT.ConstantCompositeReplicate` with this value.
    Replicated(Attr),
    /// `spirv.CompositeConstruct` of the parts, where no attribute can hold them.
    Assembled,
    Undefined,
    /// `spirv.mlir.referenceof` of the symbol.
    Specialized,
    /// `spirv.SpecConstantOperation` around this instruction.
    Operation(Words<'a>),
    /// `spirv.ARM.GraphConstant` with this number.
    Supplied(u32),
}

impl<'a> Reader<'a> {
    pub(super) fn constant(&self, id: Id) -> Result<ConstantIndex> {
        self.meaning(id, "a constant", |meaning| match meaning {
            Meaning::Constant(constant) => Some(constant),
            _ => None,
        })
    }

    /// The value of a constant that must be known before specialization.
    pub(super) fn constant_attr(&self, id: Id) -> Result<Attr> {
        match self.constants[self.constant(id)?].form {
            Form::Plain(value) => Ok(value),
            _ => bail!("the dialect needs a fixed number here, which %{id} is not"),
        }
    }

    pub(super) fn constant_word(&self, id: Id) -> Result<u32> {
        let number =
            self.constant_attr(id)?.as_int_value(self.ir).and_then(|number| number.to_u64());
        number
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| Error::new(format!("%{id} must be an integer that fits 32 bits")))
    }

    /// Whether the constant becomes an op that may be the first value of a variable.
    pub(super) fn can_initialize(&self, id: Id) -> bool {
        match self.ids.get(id) {
            Some(Meaning::Constant(constant)) => {
                matches!(self.constants[constant].form, Form::Plain(_) | Form::Specialized)
            }
            _ => true,
        }
    }

    /// Reads the instruction if it declares a constant, and tells whether it does.
    pub(super) fn read_constant(&mut self, opcode: Opcode, words: &mut Words<'a>) -> Result<bool> {
        use Opcode::*;
        if opcode != Undef && !opcode.as_str().contains("Constant") {
            return Ok(false);
        }
        let [ty, id] = words.words()?;
        let (ty, type_extent) = self.measured_type(ty)?;
        let mut constant = match opcode {
            ConstantTrue | SpecConstantTrue | ConstantFalse | SpecConstantFalse => {
                ensure!(ty == Type::I1, "{words} must have the type bool");
                leaf(ty, Form::Plain(Attr::bool(matches!(opcode, ConstantTrue | SpecConstantTrue))))
            }
            Constant | SpecConstant => leaf(ty, Form::Plain(number(ty, words, self.ir)?)),
            ConstantComposite | SpecConstantComposite => {
                let parts = words
                    .remaining()
                    .iter()
                    .map(|&part| self.constant(part))
                    .collect::<Result<_>>()?;
                self.composite(ty, parts)?
            }
            ConstantCompositeReplicateEXT | SpecConstantCompositeReplicateEXT => {
                self.replicated(ty, self.constant(words.word()?)?, opcode)?
            }
            ConstantNull => self.null(ty).map(|null| self.constants[null].clone())?,
            SpecConstantOp => self.operation(ty, words)?,
            GraphConstantARM => leaf(ty, Form::Supplied(words.word()?)),
            _ => leaf(ty, Form::Undefined),
        };
        constant.extent.parts = constant.extent.parts.saturating_add(type_extent.parts);
        constant.id = id;
        let index = self.push_constant(constant);
        let is_specialized = match opcode {
            SpecConstantTrue
            | SpecConstantFalse
            | SpecConstant
            | SpecConstantCompositeReplicateEXT => true,
            SpecConstantComposite => {
                self.constants[index].parts.iter().all(|part| self.can_be_symbol(*part))
            }
            _ => false,
        };
        if is_specialized {
            self.symbol_of_constant(index)?;
            let constant = &mut self.constants[index];
            (constant.form, constant.extent) = (Form::Specialized, type_extent);
        }
        self.define(id, Meaning::Constant(index)).map(|()| true)
    }

    fn push_constant(&mut self, constant: Constant<'a>) -> ConstantIndex {
        self.constants.push(constant);
        ConstantIndex(self.constants.len() as u32 - 1)
    }

    fn composite(&mut self, ty: Type, parts: Vec<ConstantIndex>) -> Result<Constant<'a>> {
        let ir = &*self.ir;
        let (mut extent, mut values) = (Extent::LEAF, Some(Vec::new()));
        let is_tensor = ty.is::<TensorArmType>(ir);
        let count = match ty.shape(ir) {
            _ if ty.is::<CooperativeMatrixType>(ir) => Some(1),
            Some(&[first, ..]) if is_tensor => first.try_into().ok(),
            _ => part_count(ty, ir),
        };
        ensure!(
            count == Some(parts.len()),
            "'{}' cannot be made of {} parts",
            ty.display(ir),
            parts.len()
        );
        for (index, part) in parts.iter().enumerate() {
            let part = &self.constants[*part];
            let expected = match ty.shape(ir) {
                Some([_, rest @ ..]) if is_tensor && !rest.is_empty() => {
                    Some(ty.with_shape(ir, rest))
                }
                _ => part_type(ty, index, ir),
            };
            ensure!(
                expected == Some(part.ty),
                "part {index} of '{}' has another type",
                ty.display(ir)
            );
            extent.hold(part.extent, 1)?;
            match (part.form, &mut values) {
                (Form::Plain(value), Some(values)) => values.push(value),
                _ => values = None,
            }
        }
        self.spend(extent.parts)?;
        let form = match values {
            Some(values) if ty.is::<ArrayType>(self.ir) => {
                Form::Plain(Attr::array(self.ir, &values))
            }
            Some(values) if ty.shape(self.ir).is_some() => Form::Plain(self.dense(ty, &values)?),
            _ => Form::Assembled,
        };
        Ok(Constant { parts, extent, ..leaf(ty, form) })
    }

    /// The numbers of `ty`, given those of each slice along its first dimension.
    fn dense(&mut self, ty: Type, slices: &[Attr]) -> Result<Attr> {
        let count = ty.element_count(self.ir).filter(|_| ty.is::<TensorArmType>(self.ir));
        self.spend(count.map_or(0, |count| count as usize))?;
        let mut numbers = Vec::new();
        for slice in slices {
            match slice.cast::<DenseElementsAttr>(self.ir) {
                Some(dense) => numbers.extend(dense.values(self.ir)),
                None => numbers.push(*slice),
            }
        }
        DenseElementsAttr::new(self.ir, ty, &numbers).map(Into::into)
    }

    fn replicated(
        &mut self,
        ty: Type,
        part: ConstantIndex,
        opcode: Opcode,
    ) -> Result<Constant<'a>> {
        let Constant { ty: inner, form, extent, .. } = self.constants[part];
        ensure!(
            part_type(ty, 0, self.ir) == Some(inner),
            "the part of '{}' has another type",
            ty.display(self.ir)
        );
        let mut constant = match form {
            _ if opcode == Opcode::SpecConstantCompositeReplicateEXT => leaf(ty, Form::Specialized),
            Form::Plain(value) | Form::Replicated(value) => leaf(ty, Form::Replicated(value)),
            _ => return self.repeated(ty, |_, _| Ok(part)),
        };
        constant.parts.push(part);
        constant.extent.hold(extent, 1).map(|()| constant)
    }

    /// A composite with as many parts as `ty` has, which `part` gives from their types.
    fn repeated(
        &mut self,
        ty: Type,
        part: impl Fn(&mut Self, Type) -> Result<ConstantIndex>,
    ) -> Result<Constant<'a>> {
        let Some(count) = part_count(ty, self.ir).filter(|_| !ty.is::<RuntimeArrayType>(self.ir))
        else {
            bail!("the dialect has no such constant of type '{}'", ty.display(self.ir));
        };
        self.spend(count.saturating_mul(PARTS_PER_OP))?;
        let mut parts = Vec::new();
        while let Some(inner) = part_type(ty, parts.len(), self.ir).filter(|_| parts.len() < count)
        {
            parts.push(part(self, inner)?);
        }
        self.composite(ty, parts)
    }

    fn null(&mut self, ty: Type) -> Result<ConstantIndex> {
        if let Some(&null) = self.null_constants.get(&ty) {
            return Ok(null);
        }
        let ir = &*self.ir;
        let (mut element, mut sizes) = (ty, Vec::new());
        while let Some(array) = element.cast::<ArrayType>(ir) {
            sizes.push(array.count(ir).into());
            element = array.element(ir);
        }
        let numbers = match &sizes[..] {
            [] => Some(ty).filter(|ty| ty.shape(ir).is_some() && !is_vector(*ty, ir)),
            sizes => is_scalar(element, ir).then(|| *RankedTensorType::new(ir, sizes, element)),
        };
        let constant = match (numbers, Attr::zero(ir, element.element_or_self(ir))) {
            (Some(shaped), Some(zero)) => {
                leaf(ty, Form::Plain(*DenseElementsAttr::splat(ir, shaped, zero)?))
            }
            (_, Some(zero)) if is_scalar(ty, ir) => leaf(ty, Form::Plain(zero)),
            _ => self.repeated(ty, Self::null)?,
        };
        let null = self.push_constant(constant);
        self.null_constants.insert(ty, null);
        Ok(null)
    }

    fn operation(&mut self, ty: Type, words: &mut Words<'a>) -> Result<Constant<'a>> {
        let number = words.word()?;
        let wrapped = Words {
            number: number.try_into().unwrap_or(u16::MAX),
            opcode: Opcode::from_value(number),
            rest: words.remaining(),
            offset: words.offset,
        };
        let mut constant = leaf(ty, Form::Operation(wrapped));
        for &operand in &wrapped.rest[..self.leading_values(&wrapped)?] {
            constant.extent.hold(self.constants[self.constant(operand)?].extent, 1)?;
        }
        Ok(constant)
    }

    fn can_be_symbol(&self, index: ConstantIndex) -> bool {
        let constant = &self.constants[index];
        match constant.form {
            Form::Specialized | Form::Replicated(_) => true,
            Form::Plain(_) if is_scalar(constant.ty, self.ir) => true,
            Form::Plain(_) | Form::Assembled => {
                part_count(constant.ty, self.ir) == Some(constant.parts.len())
                    && constant.parts.iter().all(|&part| self.can_be_symbol(part))
            }
            Form::Undefined | Form::Operation(_) | Form::Supplied(_) => false,
        }
    }

    /// A reference to a specialization constant with this value. Outside functions, the dialect has
    /// no other kind of constant; one that has no `spec_id` never changes.
    pub(super) fn symbol_of_constant(&mut self, index: ConstantIndex) -> Result<Attr> {
        let Constant { id, ty, form, symbol, .. } = self.constants[index];
        if let Some(symbol) = symbol {
            return Ok(symbol);
        }
        ensure!(
            self.can_be_symbol(index),
            "the dialect cannot use such a constant outside a function"
        );
        let parts = self.constants[index].parts.clone();
        let parts = parts
            .into_iter()
            .map(|part| self.symbol_of_constant(part))
            .collect::<Result<Vec<_>>>()?;
        let (mut state, name, value) = match (form, &parts[..]) {
            (Form::Plain(value), []) => (self.state::<SpecConstantOp>(), "default_value", value),
            (Form::Specialized | Form::Replicated(_), &[part]) => {
                (self.state::<EXTSpecConstantCompositeReplicateOp>(), "constituent", part)
            }
            _ => (
                self.state::<SpecConstantCompositeOp>(),
                "constituents",
                Attr::array(self.ir, &parts),
            ),
        };
        state.set_attr(self.ir, name, value);
        if !is_scalar(ty, self.ir) {
            state.set_attr(self.ir, "type", Attr::of_type(self.ir, ty));
        }
        let name = self.name_symbol(&mut state, id, "spec_const");
        let symbol = self.reference(name);
        self.decorate(&mut state, id)?;
        self.add(&mut state)?;
        self.constants[index].symbol = Some(symbol);
        Ok(symbol)
    }

    /// A constant that is the built-in `WorkgroupSize` overrules the execution modes. So it stays,
    /// as a symbol, unless they say the same.
    pub(super) fn settle_workgroup_size(&mut self) -> Result {
        let marker = [Decoration::BuiltIn.value(), BuiltIn::WorkgroupSize.value()];
        let marked = self
            .decorations
            .iter()
            .filter(|(_, list)| list.iter().any(|words| words.rest == marker));
        let Some(index) =
            marked.filter_map(|(&id, _)| self.constant(id).ok()).min_by_key(|index| index.0)
        else {
            return Ok(());
        };
        let ir = &*self.ir;
        let size = match self.constants[index].form {
            Form::Plain(value) => {
                value.cast::<DenseElementsAttr>(ir).filter(|dense| dense.len(ir) == 3)
            }
            _ => None,
        };
        let size = size.map(|size| {
            size.values(ir).map(|lane| lane.as_int(ir).unwrap_or(0) as i32).collect::<Vec<_>>()
        });
        let modes = self.top.ops(ir).filter_map(|op| op.cast::<ExecutionModeOp>(ir));
        let modes: Vec<_> =
            modes.filter(|mode| mode.execution_mode(ir) == ExecutionMode::LocalSize).collect();
        if modes.is_empty() || modes.iter().any(|mode| Some(mode.values(ir)) != size) {
            self.symbol_of_constant(index)?;
        }
        Ok(())
    }

    /// Adds the ops that give a constant's value to the current block.
    pub(super) fn use_constant(&mut self, index: ConstantIndex) -> Result<Value> {
        let Constant { ty, form, extent, symbol, .. } = self.constants[index];
        self.spend(extent.parts.saturating_add(PARTS_PER_OP))?;
        match form {
            Form::Plain(value) => self.add_nullary::<ConstantOp>(ty, value),
            Form::Replicated(value) => {
                self.add_nullary::<EXTConstantCompositeReplicateOp>(ty, value)
            }
            Form::Supplied(number) => {
                self.add_nullary::<GraphConstantARMOp>(ty, word_attr(number, self.ir))
            }
            Form::Specialized => {
                self.add_nullary::<ReferenceOfOp>(ty, symbol.unwrap_or(Attr::UNIT))
            }
            Form::Undefined => UndefOp::build(ty).value(&mut self.builder()),
            Form::Assembled => {
                let parts = self.constants[index].parts.clone();
                let parts = parts
                    .into_iter()
                    .map(|part| self.use_constant(part))
                    .collect::<Result<Values>>()?;
                CompositeConstructOp::build(ty, &parts).value(&mut self.builder())
            }
            Form::Operation(wrapped) => self.use_operation(ty, wrapped),
        }
    }

    fn use_operation(&mut self, ty: Type, mut words: Words<'a>) -> Result<Value> {
        let mut wrapped = self.wrapped_state(&mut words)?;
        wrapped.result_types.push(ty);
        let (region, outer) = (self.ir.create_region(), self.block);
        self.block = self.ir.ensure_block(region);
        let result = self.add(&mut wrapped)?.result(self.ir, 0);
        YieldOp::build(result).insert(&mut self.builder())?;
        self.block = outer;
        SpecConstantOperationOp::build(ty).regions(&[region]).value(&mut self.builder())
    }
}

fn leaf(ty: Type, form: Form<'_>) -> Constant<'_> {
    Constant { id: 0, ty, form, parts: Vec::new(), extent: Extent::LEAF, symbol: None }
}

fn number(ty: Type, words: &mut Words<'_>, ctx: &Context) -> Result<Attr> {
    let Some(width) = ty.bit_width(ctx).filter(|&width| width > 1) else {
        bail!("{words} must have an integer or a float as its type");
    };
    let bits = words.literal(width)? & u64::MAX >> (u64::BITS - width);
    Ok(match ty.float_kind(ctx) {
        Some(kind) => *FloatAttr::from_value(ctx, FloatValue::from_bits(kind, bits.into())),
        None => Attr::int(ctx, ty, bits as i64),
    })
}
