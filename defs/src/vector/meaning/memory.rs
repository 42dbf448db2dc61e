//! The ops that read and write memrefs and tensors. A lane that is off accesses nothing.

use ods_runtime::eval::{Dims, Elements, Operands, for_each_index};
use ods_runtime::{VectorType, prelude::*};

use super::{is_on, result_from_fn, result_shape};
use crate::memref::access_meaning::advance;
use crate::shared::vectors::{lane_indices, load_vector, store_vector};
use crate::vector::transfer::Transfer;
use crate::vector::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, MaskedLoadOp, MaskedStoreOp, ScatterOp,
    StoreOp, TransferReadOp, TransferWriteOp, TypeCastOp,
};

fn holds_vectors(ir: &Ir, base: Value) -> bool {
    base.ty(ir).element_or_self(ir).is::<VectorType>(ir)
}

/// The results of an op that has written to `base`: the new tensor, or none for a memref.
fn written(base: Datum) -> Evaluated {
    if matches!(base, Datum::MemRef(_)) { Ok(smallvec![]) } else { base.into() }
}

impl Execute for LoadOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (view, start) = (operands[0].as_memref()?, Datum::as_indices(&operands[1..])?);
        if holds_vectors(ir, self.base(ir)) {
            view.load(&start)
        } else {
            load_vector(view, &start, result_shape(*self, ir))
        }?
        .into()
    }
}

impl Execute for StoreOp {
    fn execute(self, ir: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let (view, start) = (operands[1].as_memref()?, Datum::as_indices(&operands[2..])?);
        match holds_vectors(ir, self.base(ir)) {
            true => view.store(&start, operands[0].clone()).map(|()| smallvec![]),
            false => store_vector(view, &start, operands[0].as_elements()?),
        }
    }
}

/// The operands of an access with a mask of its own: the base, the indices of the start, then any
/// others, and last the mask and the vector that is stored or passed through.
struct Masked<'a> {
    base: &'a Datum,
    start: Dims,
    mask: &'a Elements,
    vector: &'a Datum,
}

impl<'a> Masked<'a> {
    fn new(operands: &'a [Datum]) -> Result<Self> {
        let [base, indices @ .., mask, vector] = operands else {
            unreachable!("the op is verified")
        };
        let start = Datum::as_indices(&indices[..base.shape()?.len()])?;
        Ok(Self { base, start, mask: mask.as_elements()?, vector })
    }

    /// Reads each lane that is on, in `outer` too, from the indices that `place` gives.
    fn read(
        &self,
        outer: Option<&Elements>,
        mut place: impl FnMut(&[i64]) -> Result<Dims>,
    ) -> Evaluated {
        let lanes = Elements::from_fn(self.mask.shape(), |lane| {
            match is_on(outer, lane)? && is_on(Some(self.mask), lane)? {
                true => self.base.read(&place(lane)?),
                false => self.vector.read(lane),
            }
        });
        Datum::from(lanes?).into()
    }

    fn write(&self, mut place: impl FnMut(&[i64]) -> Result<Dims>) -> Evaluated {
        let mut base = self.base.clone();
        for_each_index(self.mask.shape(), |lane| match is_on(Some(self.mask), lane)? {
            true => base.write(&place(lane)?, self.vector.read(lane)?),
            false => Ok(()),
        })?;
        written(base)
    }

    /// The places of adjacent elements, one for each call.
    fn adjacent(&self) -> impl FnMut(&[i64]) -> Result<Dims> {
        let mut count = 0;
        move |_| {
            count += 1;
            Ok(lane_indices(&self.start, &[count - 1]))
        }
    }

    /// The place that each lane of `distances` has from the start.
    fn indexed(&self, distances: &Datum) -> impl FnMut(&[i64]) -> Result<Dims> {
        move |lane| Ok(advance(self.base.shape()?, &self.start, distances.read(lane)?.as_index()?))
    }
}

impl Execute for MaskedLoadOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let access = Masked::new(operands)?;
        access.read(None, |lane| Ok(lane_indices(&access.start, lane)))
    }
}

impl Execute for MaskedStoreOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let access = Masked::new(operands)?;
        access.write(|lane| Ok(lane_indices(&access.start, lane)))
    }
}

impl Execute for ExpandLoadOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let access = Masked::new(operands)?;
        access.read(None, access.adjacent())
    }
}

impl Execute for CompressStoreOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let access = Masked::new(operands)?;
        access.write(access.adjacent())
    }
}

pub(crate) fn gather(
    _: GatherOp,
    _: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let access = Masked::new(operands)?;
    access.read(mask, access.indexed(&operands[operands.len() - 3]))
}

impl Execute for ScatterOp {
    fn execute(self, _: &Ir, operands: &[Datum], _: &mut Interpreter<'_>) -> Evaluated {
        let access = Masked::new(operands)?;
        access.write(access.indexed(&operands[operands.len() - 3]))
    }
}

/// Where the lanes of a transfer lie in its base.
struct Lanes<'a> {
    sizes: &'a [i64],
    start: Dims,
    /// For each mapped dimension of the vector, that of the base, and whether it is in bounds.
    sources: Vec<(Option<usize>, bool)>,
    masks: [Option<&'a Elements>; 2],
}

impl<'a> Lanes<'a> {
    fn new(
        transfer: &Transfer<'_>,
        ir: &'a Ir,
        operands: &'a [Datum],
        outer: Option<&'a Elements>,
    ) -> Result<Self> {
        let (given, element) =
            (Operands::new(transfer.op, ir, operands), transfer.base.ty(ir).element_or_self(ir));
        let inner = &transfer.vector.shape(ir).unwrap_or_default()[transfer.in_bounds.len()..];
        if element.element_or_self(ir) != transfer.vector.element_or_self(ir)
            || element.shape(ir).unwrap_or_default() != inner
        {
            return Err(Error::unsupported(
                "cannot be interpreted on a base with other elements than the vector's",
            ));
        }
        let sources = transfer.map.results(ir).iter().zip(transfer.in_bounds);
        Ok(Self {
            sizes: given.get(transfer.base).shape()?,
            start: given.indices(transfer.indices)?,
            sources: sources
                .map(|(result, &in_bounds)| (result.as_dim(ir), in_bounds == Attr::TRUE))
                .collect(),
            masks: [transfer.mask.map(|mask| given.get(mask).as_elements()).transpose()?, outer],
        })
    }

    /// The indices of the element for `lane`; none if it is off, or past a bound that it may pass.
    fn locate(&self, lane: &[i64]) -> Result<Option<Dims>> {
        let (mut indices, mut in_mask) = (self.start.clone(), Dims::new());
        for (dimension, index) in indices.iter_mut().enumerate() {
            if let Some(along) =
                self.sources.iter().position(|&(source, _)| source == Some(dimension))
            {
                *index = index.saturating_add(lane[along]);
                in_mask.push(lane[along]);
                if *index >= self.sizes[dimension] && !self.sources[along].1 {
                    return Ok(None);
                }
            }
        }
        let in_mask = if in_mask.is_empty() { &[0] } else { &in_mask[..] };
        Ok((is_on(self.masks[0], in_mask)? && is_on(self.masks[1], in_mask)?).then_some(indices))
    }
}

pub(crate) fn transfer_read(
    op: TransferReadOp,
    ir: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let lanes = Lanes::new(&op.transfer(ir), ir, operands, mask)?;
    let padding = Operands::new(*op, ir, operands).get(op.padding(ir));
    result_from_fn(*op, ir, |lane| {
        match lanes
            .locate(lane)?
            .map_or(Ok(padding.clone()), |indices| operands[0].read(&indices))?
        {
            Datum::Elements(inner) => inner.get(&lane[lanes.sources.len()..]).cloned(),
            scalar => Ok(scalar),
        }
    })
}

pub(crate) fn transfer_write(
    op: TransferWriteOp,
    ir: &Ir,
    operands: &[Datum],
    mask: Option<&Elements>,
) -> Evaluated {
    let (lanes, vector, mut base) = (
        Lanes::new(&op.transfer(ir), ir, operands, mask)?,
        operands[0].as_elements()?,
        operands[1].clone(),
    );
    let (outer, inner) = vector.shape().split_at(lanes.sources.len());
    for_each_index(outer, |lane| match lanes.locate(lane)? {
        Some(indices) if holds_vectors(ir, op.base(ir)) => base.write(
            &indices,
            vector
                .gather(inner, |rest, from| from.extend(lane.iter().chain(rest).copied()))?
                .into(),
        ),
        Some(indices) => base.write(&indices, vector.get(lane)?.clone()),
        None => Ok(()),
    })?;
    written(base)
}

impl Evaluate for TypeCastOp {
    fn evaluate(self, ir: &Ir, operands: &[Datum]) -> Evaluated {
        let element = self.result(ir).ty(ir).element_or_self(ir);
        Datum::from(operands[0].as_memref()?.reinterpret(
            ir,
            element,
            0,
            result_shape(*self, ir).into(),
        )?)
        .into()
    }
}
