//! Buffers, and the strided views through which a program reaches them.
//!
//! A buffer holds scalars of one type. An element of a view is one of them, or a run of them if it
//! is a vector, or if the buffer holds bytes and the view something wider.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::cells::Cells;
use super::elements::{check_bounds, count};
use super::{Datum, Dims, Elements, Races};
use crate::attributes::ElementLayout;
use crate::{Context, Error, IntValue, Location, Result, Type, VectorType, bail, ensure};

/// Where a buffer lives, which decides who may free and write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// The program must free it.
    Heap,
    /// It ends with the nearest automatic allocation scope.
    Stack,
    /// It outlives the program: a global, an argument, or the buffer of a tensor.
    Static,
}

/// A block of memory. It stays an object after it is freed, so that later uses are caught.
#[derive(Debug)]
pub struct Buffer {
    pub(crate) address: i64,
    pub(crate) origin: Location,
    pub(crate) storage: Storage,
    pub(crate) len: usize,
    scalar: Type,
    state: RefCell<State>,
    races: Rc<Races>,
}

#[derive(Debug)]
enum State {
    Writable(Cells),
    Constant(Cells),
    Freed(Location),
}

impl Buffer {
    /// A number that no other buffer of the run has, and that is aligned for any use.
    pub fn address(&self) -> i64 {
        self.address
    }

    /// Where it was allocated.
    pub fn origin(&self) -> Location {
        self.origin
    }

    /// Where it lives.
    pub fn storage(&self) -> Storage {
        self.storage
    }

    /// Makes any later write undefined behaviour.
    pub fn make_constant(&self) {
        let mut state = self.state.borrow_mut();
        if let State::Writable(cells) = &*state {
            *state = State::Constant(cells.clone());
        }
    }

    pub(crate) fn is_constant(&self) -> bool {
        matches!(*self.state.borrow(), State::Constant(_))
    }

    pub(crate) fn free(&self, location: Location) -> Result {
        if let State::Freed(earlier) = *self.state.borrow() {
            return Err(self.misuse("frees a buffer twice").note(earlier, "it was freed here"));
        }
        self.state.replace(State::Freed(location));
        Ok(())
    }

    #[cold]
    pub(crate) fn misuse(&self, message: &str) -> Error {
        Error::new(message).note(self.origin, "the buffer comes from here")
    }

    #[cold]
    fn used_after(&self, freed: Location) -> Error {
        self.misuse("uses a buffer after it is freed").note(freed, "it was freed here")
    }

    #[inline]
    fn check_race(&self, position: usize, is_write: bool) -> Result {
        self.races.access(self.address, position, is_write).map_err(|parallel| {
            self.misuse("races with another iteration on an element of a buffer")
                .note(parallel, "this loop runs them at once")
        })
    }

    #[inline]
    fn cells(&self) -> Result<Ref<'_, Cells>> {
        let cells = Ref::filter_map(self.state.borrow(), |state| match state {
            State::Writable(cells) | State::Constant(cells) => Some(cells),
            State::Freed(_) => None,
        });
        cells.map_err(|state| match *state {
            State::Freed(freed) => self.used_after(freed),
            _ => unreachable!("only a freed buffer has no cells"),
        })
    }

    #[inline]
    fn set(&self, position: usize, value: Datum) -> Result {
        self.check_race(position, true)?;
        match &mut *self.state.borrow_mut() {
            State::Writable(cells) => cells.set(position, value),
            State::Constant(_) => return Err(self.misuse("writes to a constant")),
            State::Freed(freed) => return Err(self.used_after(*freed)),
        }
        Ok(())
    }
}

/// The value of a memref. The element at some indices is the buffer's at `offset` plus each index
/// times its stride.
///
/// An access fails if it is out of the bounds of the view or of the buffer, if the buffer is
/// freed, or if it writes to a constant.
#[derive(Clone, Debug)]
pub struct MemRef {
    /// The position of the first element.
    pub offset: i64,
    /// The size of each dimension.
    pub sizes: Dims,
    /// The distance between neighbours in each dimension.
    pub strides: Dims,
    buffer: Rc<Buffer>,
    /// The scalar of the buffer at which offset zero lies.
    start: i64,
    /// The shape of an element that is a vector.
    lanes: Option<Dims>,
    /// How a scalar lies in a buffer of bytes, unless it is one.
    bytes: Option<ElementLayout>,
}

/// The shape, if `element` is a vector, and the type of its scalars.
fn split_element(ctx: &Context, element: Type) -> (Option<Dims>, Type) {
    match element.cast::<VectorType>(ctx) {
        Some(vector) => (Some(vector.shape(ctx).into()), vector.element_type(ctx)),
        None => (None, element),
    }
}

impl MemRef {
    /// A view of a new, unwritten buffer that is just large enough.
    pub(crate) fn of_new_buffer(
        ctx: &Context,
        element: Type,
        (offset, sizes, strides): (i64, Dims, Dims),
        (storage, origin, address): (Storage, Location, i64),
        races: Rc<Races>,
    ) -> Result<Self> {
        let (lanes, scalar) = split_element(ctx, element);
        let width = count(lanes.as_deref().unwrap_or_default())? as i128;
        let (mut first, mut last) = (i128::from(offset), i128::from(offset));
        for (&size, &stride) in sizes.iter().zip(&strides) {
            let end = if stride < 0 { &mut first } else { &mut last };
            *end = end.saturating_add((i128::from(size) - 1) * i128::from(stride));
        }
        let start = first.min(0).saturating_neg().saturating_mul(width);
        let len = if count(&sizes)? == 0 {
            0
        } else {
            last.saturating_add(1).saturating_mul(width).saturating_add(start)
        };
        let len = usize::try_from(len).unwrap_or(usize::MAX);
        let state = RefCell::new(State::Writable(Cells::splat(len, Datum::Poison(origin))));
        let buffer = Rc::new(Buffer { address, origin, storage, len, scalar, state, races });
        Ok(Self { offset, sizes, strides, buffer, start: start as i64, lanes, bytes: None })
    }

    /// The buffer that this is a view of.
    pub fn buffer(&self) -> &Rc<Buffer> {
        &self.buffer
    }

    /// The address of offset zero.
    pub fn address(&self) -> i64 {
        self.buffer.address.wrapping_add(self.start)
    }

    /// Another view of the same elements.
    pub fn with_layout(&self, offset: i64, sizes: Dims, strides: Dims) -> Self {
        Self {
            offset,
            sizes,
            strides,
            buffer: self.buffer.clone(),
            lanes: self.lanes.clone(),
            ..*self
        }
    }

    /// A contiguous view with other elements, from `skipped` elements after this view's first.
    ///
    /// # Errors
    /// The elements have other scalars than the buffer, which does not hold bytes.
    pub fn reinterpret(
        &self,
        ctx: &Context,
        element: Type,
        skipped: i64,
        sizes: Dims,
    ) -> Result<Self> {
        count(&sizes)?;
        let (lanes, scalar) = split_element(ctx, element);
        let bytes = match ElementLayout::of(ctx, scalar) {
            _ if scalar == self.buffer.scalar => None,
            Some(layout) if self.buffer.scalar == Type::I8 => Some(layout),
            _ => {
                return Err(Error::unsupported(format!(
                    "cannot view memory as '{}'",
                    element.display(ctx)
                )));
            }
        };
        let start = self
            .offset
            .wrapping_add(skipped)
            .wrapping_mul(self.element_len())
            .wrapping_add(self.start);
        let strides = Self::row_major_strides(&sizes);
        Ok(Self { offset: 0, sizes, strides, buffer: self.buffer.clone(), start, lanes, bytes })
    }

    /// The strides of contiguous elements with the shape `sizes`.
    pub fn row_major_strides(sizes: &[i64]) -> Dims {
        let mut strides = Dims::from_elem(1, sizes.len());
        for dimension in (1..sizes.len()).rev() {
            strides[dimension - 1] = strides[dimension].wrapping_mul(sizes[dimension]);
        }
        strides
    }

    /// The element at `indices`.
    #[inline]
    pub fn load(&self, indices: &[i64]) -> Result<Datum> {
        let cells = self.buffer.cells()?;
        let mut position = self.position(indices)?;
        (position..position + self.element_len() as usize)
            .try_for_each(|at| self.buffer.check_race(at, false))?;
        if self.lanes.is_none() && self.bytes.is_none() {
            return Ok(cells.get(position).clone());
        }
        let mut next_scalar = || {
            let run = position..position + self.bytes.map_or(1, ElementLayout::size);
            position = run.end;
            let Some(layout) = self.bytes else { return cells.get(run.start).clone() };
            let byte = |at| match cells.get(at) {
                Datum::Int(byte) => Ok(byte.low_bits() as u8),
                poison => Err(poison),
            };
            run.map(byte)
                .collect::<std::result::Result<Vec<_>, _>>()
                .map_or_else(Datum::clone, |bytes| layout.decode(&bytes))
        };
        match &self.lanes {
            Some(lanes) => Elements::from_fn(lanes, |_| Ok(next_scalar())).map(Datum::from),
            None => Ok(next_scalar()),
        }
    }

    /// Replaces the element at `indices`.
    #[inline]
    pub fn store(&self, indices: &[i64], value: Datum) -> Result {
        let mut position = self.position(indices)?;
        if self.lanes.is_none() && self.bytes.is_none() {
            return self.buffer.set(position, value);
        }
        let mut put = |cell| {
            position += 1;
            self.buffer.set(position - 1, cell)
        };
        let mut put_scalar = |scalar: &Datum| {
            let Some(layout) = self.bytes else { return put(scalar.clone()) };
            let mut bytes = Vec::new();
            match layout.encode(scalar, &mut bytes) {
                Some(()) => {
                    bytes.into_iter().try_for_each(|byte| put(IntValue::new(8, byte.into()).into()))
                }
                None => (0..layout.size()).try_for_each(|_| put(scalar.clone())),
            }
        };
        match &self.lanes {
            Some(_) => value.as_elements()?.values()?.try_for_each(put_scalar),
            None => put_scalar(&value),
        }
    }

    /// Replaces the element at `indices` with what `update` makes of it, and gives the old one. The
    /// iterations of a parallel loop may all do this to one element.
    pub fn update_atomically(
        &self,
        indices: &[i64],
        update: impl FnOnce(Datum) -> Result<Datum>,
    ) -> Result<Datum> {
        let old = self.buffer.races.unwatched(|| self.load(indices))?;
        let new = update(old.clone())?;
        self.buffer.races.unwatched(|| self.store(indices, new))?;
        Ok(old)
    }

    /// All elements, as they are now.
    pub fn contents(&self) -> Result<Elements> {
        self.buffer.cells()?;
        Elements::from_fn(&self.sizes, |indices| self.load(indices))
    }

    /// Replaces all elements with those of `source`, which must have the same shape.
    pub fn assign(&self, source: &Elements) -> Result {
        ensure!(
            source.shape() == &self.sizes[..],
            "copies the shape {:?} to the shape {:?}",
            source.shape(),
            self.sizes
        );
        self.buffer.cells()?;
        super::for_each_index(&self.sizes, |indices| {
            self.store(indices, source.get(indices)?.clone())
        })
    }

    /// How many of the buffer's scalars an element takes.
    #[inline]
    fn element_len(&self) -> i64 {
        let lanes = self.lanes.as_ref().map_or(1, |lanes| lanes.iter().product());
        lanes * self.bytes.map_or(1, ElementLayout::size) as i64
    }

    #[inline]
    fn position(&self, indices: &[i64]) -> Result<usize> {
        check_bounds(&self.sizes, indices)?;
        let mut terms = indices.iter().zip(&self.strides);
        let element = terms.try_fold(self.offset, |sum, (&index, &stride)| {
            sum.checked_add(index.checked_mul(stride)?)
        });
        let len = self.element_len();
        match element.and_then(|element| {
            usize::try_from(element.checked_mul(len)?.checked_add(self.start)?).ok()
        }) {
            Some(position) if position + len as usize <= self.buffer.len => Ok(position),
            _ => bail!("accesses {indices:?} of a view, which is out of bounds of its buffer"),
        }
    }
}
