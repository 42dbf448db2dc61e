//! The values of vectors and tensors.
//!
//! Whatever visits all elements first checks their number against a limit, so that no op, however
//! it is written, can take the machine's memory or time.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::Datum;
use super::cells::Cells;
use crate::{Error, Result, ensure};

/// The sizes of a shape, or indices into one.
pub type Dims = SmallVec<[i64; 4]>;

thread_local! {
    static ELEMENT_LIMIT: Cell<usize> = const { Cell::new(crate::interpret::Limits::DEFAULT.memory) };
}

/// Sets the limit on the elements of one value, on this thread, until it is dropped.
pub(crate) struct ElementLimit(usize);

impl ElementLimit {
    pub fn set(limit: usize) -> Self {
        Self(ELEMENT_LIMIT.replace(limit))
    }
}

impl Drop for ElementLimit {
    fn drop(&mut self) {
        ELEMENT_LIMIT.set(self.0);
    }
}

/// The number of elements in `shape`.
pub(super) fn count(shape: &[i64]) -> Result<usize> {
    ensure!(shape.iter().all(|&size| size >= 0), "has a negative size in the shape {shape:?}");
    let product =
        shape.iter().try_fold(1usize, |count, &size| count.checked_mul(size.try_into().ok()?));
    (product.or(shape.contains(&0).then_some(0))).ok_or_else(|| {
        Error::unsupported(format!("needs too many elements for the shape {shape:?}"))
    })
}

/// The number of elements in `shape`, if they may all be visited.
pub(super) fn limited_count(shape: &[i64]) -> Result<usize> {
    let (count, limit) = (count(shape)?, ELEMENT_LIMIT.get());
    match count <= limit {
        true => Ok(count),
        false => Err(Error::unsupported(format!(
            "needs {count} elements, but the limit on memory is {limit}"
        ))),
    }
}

/// Checks that `indices` name an element of `shape`.
#[inline]
pub(super) fn check_bounds(shape: &[i64], indices: &[i64]) -> Result {
    let is_inside = |(index, &size): (&i64, &i64)| (0..size).contains(index);
    ensure!(
        indices.len() == shape.len() && indices.iter().zip(shape).all(is_inside),
        "accesses {indices:?}, which is out of bounds of the shape {shape:?}"
    );
    Ok(())
}

/// Calls `visit` with the indices of each element of `shape`, in row-major order.
///
/// # Errors
/// A size is negative, the elements are more than the limit on memory, or `visit` fails.
pub fn for_each_index(shape: &[i64], mut visit: impl FnMut(&[i64]) -> Result) -> Result {
    let mut indices: Dims = smallvec![0; shape.len()];
    for _ in 0..limited_count(shape)? {
        visit(&indices)?;
        next_index(&mut indices, shape);
    }
    Ok(())
}

/// Moves `indices` to the next element of `shape` in row-major order, and tells whether there is one.
#[inline]
pub(crate) fn next_index(indices: &mut [i64], shape: &[i64]) -> bool {
    indices.iter_mut().zip(shape).rev().any(|(index, &size)| {
        *index = if *index + 1 < size { *index + 1 } else { 0 };
        *index > 0
    })
}

/// A vector or a tensor: a shape, and an element for each place in it.
///
/// Its methods fail on a negative size, an index out of bounds, or more elements than the
/// [limit on memory](crate::interpret::Limits::memory).
#[derive(Clone, Debug)]
pub struct Elements(Rc<Shaped>);

#[derive(Clone, Debug)]
struct Shaped {
    shape: Dims,
    cells: Cells,
}

impl Elements {
    /// `values` in row-major order.
    pub fn new(shape: &[i64], values: Vec<Datum>) -> Result<Self> {
        Self::of_cells(shape, Cells::new(values))
    }

    /// `value` at each place.
    pub fn splat(shape: &[i64], value: Datum) -> Result<Self> {
        Self::of_cells(shape, Cells::splat(count(shape)?, value))
    }

    /// What `element` gives for the indices of each place.
    pub fn from_fn(
        shape: &[i64],
        mut element: impl FnMut(&[i64]) -> Result<Datum>,
    ) -> Result<Self> {
        let mut values = Vec::with_capacity(limited_count(shape)?);
        for_each_index(shape, |indices| element(indices).map(|value| values.push(value)))?;
        Self::new(shape, values)
    }

    fn of_cells(shape: &[i64], cells: Cells) -> Result<Self> {
        ensure!(
            count(shape)? == cells.len(),
            "cannot give {} elements the shape {shape:?}",
            cells.len()
        );
        Ok(Self(Rc::new(Shaped { shape: Dims::from_slice(shape), cells })))
    }

    /// The size of each dimension.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.0.shape
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.0.cells.len()
    }

    /// Whether a dimension has size zero.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The one element, if this was made by [`splat`](Self::splat) and is not empty.
    pub fn splat_value(&self) -> Option<&Datum> {
        self.0.cells.splat_value()
    }

    /// The element at `indices`.
    #[inline]
    pub fn get(&self, indices: &[i64]) -> Result<&Datum> {
        Ok(self.at(self.position(indices)?))
    }

    /// Replaces the element at `indices`. Clones keep theirs.
    pub fn set(&mut self, indices: &[i64], value: Datum) -> Result {
        let position = self.position(indices)?;
        Rc::make_mut(&mut self.0).cells.set(position, value);
        Ok(())
    }

    /// All elements, in row-major order.
    pub fn values(&self) -> Result<impl Iterator<Item = &Datum> + Clone> {
        Ok((0..limited_count(self.shape())?).map(|position| self.at(position)))
    }

    /// The same elements in another shape, which must have as many.
    pub fn reshape(&self, shape: &[i64]) -> Result<Self> {
        Self::of_cells(shape, self.0.cells.clone())
    }

    /// The elements of `shape`, each taken from the indices that `source` pushes for its own.
    pub fn gather(&self, shape: &[i64], source: impl Fn(&[i64], &mut Dims)) -> Result<Self> {
        let mut from = Dims::new();
        Self::from_fn(shape, |indices| {
            from.clear();
            source(indices, &mut from);
            self.get(&from).cloned()
        })
    }

    #[inline]
    pub(super) fn at(&self, position: usize) -> &Datum {
        self.0.cells.get(position)
    }

    pub(super) fn refines(&self, old: &Self) -> bool {
        let count =
            if self.splat_value().and(old.splat_value()).is_some() { 1 } else { self.len() };
        self.shape() == old.shape() && (0..count).all(|at| self.at(at).refines(old.at(at)))
    }

    #[inline]
    fn position(&self, indices: &[i64]) -> Result<usize> {
        check_bounds(self.shape(), indices)?;
        let pairs = indices.iter().zip(self.shape());
        Ok(pairs.fold(0, |position, (&index, &size)| position * size as usize + index as usize))
    }
}

/// Shows nested lists, or the first elements if there are many.
impl fmt::Display for Elements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_SHOWN: usize = 64;
        if self.is_empty() {
            return write!(f, "[] of shape {:?}", self.shape());
        }
        // How many lists start at a position.
        let starts = |position: usize| {
            let runs = self.shape().iter().rev().scan(1, |run, &size| {
                *run *= size as usize;
                Some(*run)
            });
            runs.take_while(|&run| position.is_multiple_of(run)).count()
        };
        for position in 0..self.len().min(MAX_SHOWN) {
            let comma = if position == 0 { "" } else { ", " };
            let (open, close) = ("[".repeat(starts(position)), "]".repeat(starts(position + 1)));
            write!(f, "{comma}{open}{}{close}", self.at(position))?;
        }
        f.write_str(if self.len() > MAX_SHOWN { ", ..." } else { "" })
    }
}
