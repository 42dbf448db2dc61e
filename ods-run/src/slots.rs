//! Puts [`Data`] in the slots of a call, and takes it out.

use ods_runtime::eval::for_each_index;
use ods_runtime::interpret::UtilityArgument;
use ods_runtime::{prelude::*, shape};

use crate::data::{Array, Data};
use crate::kind::{Element, Kind, Layout};

/// Where the numbers of an array lie for the program: the pointer to free, and that to the data.
pub(crate) type Place<'p> = &'p mut dyn FnMut(&mut Array<'_>) -> Result<[usize; 2]>;

/// The parts of all `values`, each of which is a `role` such as "argument".
pub(crate) fn pack(
    values: &mut [Data<'_>],
    kinds: &[Kind],
    role: &str,
    place: Place<'_>,
) -> Result<Vec<u128>> {
    ensure!(values.len() == kinds.len(), "has {} {role}s, not {}", kinds.len(), values.len());
    let mut slots = Vec::new();
    for (number, (value, kind)) in values.iter_mut().zip(kinds).enumerate() {
        let misfit = || Error::new(format!("has a type for {role} #{number} that it does not fit"));
        match (value, kind) {
            (value, &Kind::Scalar(scalar)) => slots.push(value.to_bits(scalar).ok_or_else(misfit)?),
            (Data::Array(array), Kind::Vector(Element { scalar, .. }, shape))
                if array.format == (*scalar).into() && array.shape() == shape =>
            {
                slots.extend(array.bits().map(|bits| bits & scalar.mask()));
            }
            (Data::Array(array), Kind::MemRef(element, layout)) => {
                let numbers = describe(array, *element, layout).ok_or_else(misfit)?;
                slots.extend(place(array)?.map(|address| address as u128));
                slots.extend(numbers.into_iter().map(|number| number as u128));
            }
            _ => return Err(misfit()),
        }
    }
    Ok(slots)
}

/// The length, offset, sizes and strides of `array`, if it has that element and layout.
fn describe(array: &Array<'_>, element: Element, layout: &Layout) -> Option<Vec<i64>> {
    let (sizes, lanes) = array.shape().split_at_checked(layout.sizes.len())?;
    let strides = (1..=sizes.len()).map(|inner| shape::product(&sizes[inner..]));
    let numbers: Vec<i64> = [0].into_iter().chain(sizes.iter().copied()).chain(strides).collect();
    let stated = [&layout.offset].into_iter().chain(&layout.sizes).chain(&layout.strides);
    let fits = array.format == element.scalar.into()
        && lanes == lane_dimension(element).as_slice()
        && stated.zip(&numbers).all(|(stated, number)| stated == number || *stated == DYNAMIC);
    fits.then(|| [&[array.bytes().len() as i64], &numbers[..]].concat())
}

fn lane_dimension(element: Element) -> Option<i64> {
    (element.lanes > 1).then_some(element.lanes as i64)
}

/// The slots of each of `kinds`.
pub(crate) fn split<'s>(
    mut slots: &'s [u128],
    kinds: &'s [Kind],
) -> impl Iterator<Item = (&'s [u128], &'s Kind)> {
    kinds.iter().map(move |kind| {
        (slots.split_off(..kind.parts().len()).expect("each part has a slot"), kind)
    })
}

/// A copy of the value whose parts are `slots`.
///
/// # Safety
/// The buffer of a memref must be alive.
pub(crate) unsafe fn unpack(slots: &[u128], kind: &Kind) -> Result<Data<'static>> {
    Ok(match kind {
        &Kind::Scalar(scalar) => Data::from_bits(slots[0], scalar),
        Kind::Vector(element, shape) => {
            Array::from_bits(element.scalar.into(), shape.clone(), slots).into()
        }
        &Kind::MemRef(element, _) | &Kind::Unranked(element) => {
            let memref = MemRef::new(slots, element);
            let shape: Vec<i64> =
                memref.sizes.iter().copied().chain(lane_dimension(element)).collect();
            let mut bytes = Vec::new();
            // SAFETY: the element lies in a buffer that is alive.
            memref.for_each(|own| bytes.extend_from_slice(unsafe { &*own }))?;
            let mut array = Array::zeros(element.scalar.into(), shape);
            array.bytes_mut().copy_from_slice(&bytes);
            array.into()
        }
        Kind::Function => bail!("gives Rust a function"),
    })
}

/// The number or the memref whose parts are `slots`.
///
/// # Safety
/// As for [`unpack`].
pub(crate) unsafe fn for_utility(slots: &[u128], kind: &Kind) -> Result<UtilityArgument> {
    let (scalar, layout) = match *kind {
        Kind::Scalar(scalar) => (scalar, None),
        Kind::MemRef(element, _) | Kind::Unranked(element) if element.lanes == 1 => {
            let MemRef { offset, strides, .. } = MemRef::new(slots, element);
            (element.scalar, Some((offset, strides.into())))
        }
        _ => bail!("cannot print a memref of vectors"),
    };
    // SAFETY: the caller promises it.
    let value = unsafe { unpack(slots, kind) }?.to_datum(scalar)?;
    Ok(UtilityArgument { value, layout })
}

/// Writes the elements in which `new` differs from `old` to the memref that both came from.
///
/// # Safety
/// As for [`unpack`].
pub(crate) unsafe fn write_back(slots: &[u128], kind: &Kind, old: &[u8], new: &[u8]) -> Result {
    let (&Kind::MemRef(element, _) | &Kind::Unranked(element)) = kind else { return Ok(()) };
    let mut pairs = old.chunks(element.size()).zip(new.chunks(element.size()));
    MemRef::new(slots, element).for_each(|own| {
        if let Some((_, new)) = pairs.next().filter(|(old, new)| old != new) {
            // SAFETY: the element lies in a buffer that is alive, and the program waits.
            unsafe { &mut *own }.copy_from_slice(new);
        }
    })
}

struct MemRef {
    element_size: usize,
    data: usize,
    length: usize,
    offset: i64,
    sizes: Vec<i64>,
    strides: Vec<i64>,
}

impl MemRef {
    fn new(slots: &[u128], element: Element) -> Self {
        let mut sizes: Vec<i64> = slots[4..].iter().map(|&slot| slot as i64).collect();
        // An unranked memref has one more part, which says how many dimensions count.
        let rank = if sizes.len() % 2 == 1 { sizes.pop() } else { None };
        let mut strides = sizes.split_off(sizes.len() / 2);
        if let Some(rank) = rank {
            sizes.truncate(rank as usize);
            strides.truncate(rank as usize);
        }
        let (data, length, offset) = (slots[1] as usize, slots[2] as usize, slots[3] as i64);
        Self { element_size: element.size(), data, length, offset, sizes, strides }
    }

    /// Visits the bytes of each element, all of which lie in the buffer.
    fn for_each(&self, mut visit: impl FnMut(*mut [u8])) -> Result {
        const OUTSIDE: &str = "gives Rust a memref that is out of bounds of its buffer";
        ensure!(self.sizes.iter().all(|&size| size >= 0), "{OUTSIDE}");
        for_each_index(&self.sizes, |indices| {
            let step = |all: i64, (index, &stride): (&i64, _)| {
                all.wrapping_add(index.wrapping_mul(stride))
            };
            let position = indices.iter().zip(&self.strides).fold(self.offset, step) as usize;
            ensure!(position < self.length / self.element_size, "{OUTSIDE}");
            let start =
                std::ptr::with_exposed_provenance_mut(self.data + position * self.element_size);
            visit(std::ptr::slice_from_raw_parts_mut(start, self.element_size));
            Ok(())
        })
    }
}
