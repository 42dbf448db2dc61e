//! Allocates and frees the buffers of a run, and knows which are left.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Interpreter;
use crate::eval::{Buffer, Datum, Dims, MemRef, Races, Storage};
use crate::{Error, Ir, Location, MemRefType, Op, Result, Type};

/// How far apart the addresses of buffers lie.
const ADDRESS_STEP: i64 = 1 << 32;

/// How many leaks an error lists.
const MAX_LISTED_LEAKS: usize = 20;

#[derive(Default)]
pub(super) struct Memory {
    /// The live buffers, by address.
    heap: BTreeMap<i64, Rc<Buffer>>,
    stack: Vec<Rc<Buffer>>,
    globals: FxHashMap<Op, Datum>,
    live_scalars: usize,
    last_address: i64,
    races: Rc<Races>,
}

impl Memory {
    #[inline]
    pub fn stack_height(&self) -> usize {
        self.stack.len()
    }

    pub fn pop_stack(&mut self, height: usize, scope: Location) {
        for buffer in self.stack.drain(height..) {
            buffer.free(scope).expect("only its scope frees a buffer on the stack");
            self.live_scalars -= buffer.len;
        }
    }
}

impl Interpreter<'_> {
    /// A new, unwritten buffer for a memref of type `ty` and shape `sizes`, made at `origin`.
    /// `symbols` are those of the type's layout; without them, what is dynamic is contiguous.
    ///
    /// # Errors
    /// A size is negative, or the limit on memory is reached.
    pub fn allocate(
        &mut self,
        storage: Storage,
        origin: Location,
        ty: Type,
        sizes: &[i64],
        symbols: &[i64],
    ) -> Result<MemRef> {
        let (ir, memory) = (self.ir, &mut self.memory);
        memory.last_address = memory.last_address.wrapping_add(ADDRESS_STEP);
        let (offset, strides) = layout(ir, ty, sizes, symbols);
        let (layout, place) =
            ((offset, sizes.into(), strides), (storage, origin, memory.last_address));
        let view =
            MemRef::of_new_buffer(ir, ty.element_or_self(ir), layout, place, memory.races.clone())?;
        let (buffer, limit) = (view.buffer().clone(), self.limits.memory);
        if buffer.len > limit.saturating_sub(memory.live_scalars) {
            return Err(Error::unsupported(format!(
                "allocates past the limit on memory of {limit} scalars"
            )));
        }
        memory.live_scalars += buffer.len;
        match storage {
            Storage::Heap => drop(memory.heap.insert(buffer.address, buffer)),
            Storage::Stack => memory.stack.push(buffer),
            Storage::Static => {}
        }
        Ok(view)
    }

    /// Frees the buffer of `view`, at `location`.
    ///
    /// # Errors
    /// It is freed already, or not on the heap.
    pub fn free(&mut self, view: &MemRef, location: Location) -> Result {
        let buffer = view.buffer();
        if buffer.storage != Storage::Heap {
            return Err(buffer.misuse("frees a buffer that is not on the heap"));
        }
        buffer.free(location)?;
        if self.memory.heap.remove(&buffer.address).is_some() {
            self.memory.live_scalars -= buffer.len;
        }
        Ok(())
    }

    /// The value that belongs to the symbol `global` for the whole run. `create` makes it on first use.
    ///
    /// # Errors
    /// `create` fails.
    pub fn global(
        &mut self,
        global: Op,
        create: impl FnOnce(&mut Self) -> Result<Datum>,
    ) -> Result<Datum> {
        if let Some(known) = self.memory.globals.get(&global) {
            return Ok(known.clone());
        }
        let created = create(self)?;
        self.memory.globals.insert(global, created.clone());
        Ok(created)
    }

    /// The globals that the run has used and may have changed.
    pub(super) fn written_globals(&self) -> impl Iterator<Item = (Op, &Datum)> {
        let is_constant =
            |value: &Datum| matches!(value, Datum::MemRef(view) if view.buffer().is_constant());
        self.memory
            .globals
            .iter()
            .filter(move |(_, value)| !is_constant(value))
            .map(|(&global, value)| (global, value))
    }

    /// As [`iterate`](Self::iterate), for the loop at `location` whose iterations run at once. They
    /// run in order, and it is undefined behaviour if one writes an element that another accesses.
    ///
    /// # Errors
    /// Two iterations race, or as for `iterate`.
    pub fn iterate_in_parallel(
        &mut self,
        location: Location,
        trips: &[i64],
        mut body: impl FnMut(&mut Self, &[i64]) -> Result,
    ) -> Result {
        let races = self.memory.races.clone();
        races.enter_loop(location, self.memory.last_address);
        let outcome = self.iterate(trips, |this, counters| {
            races.next_iteration();
            body(this, counters)
        });
        races.leave_loop();
        outcome
    }

    /// The buffers on the heap that are not freed, oldest first.
    pub fn live_buffers(&self) -> impl ExactSizeIterator<Item = &Rc<Buffer>> {
        self.memory.heap.values()
    }

    /// Checks that every buffer on the heap is freed, or is the caller's as one of `results`.
    ///
    /// # Errors
    /// Some are not. The error is at the first one's allocation, with a note for each other.
    pub fn check_leaks(&self, results: &[Datum]) -> Result {
        let is_returned = |buffer| {
            results.iter().any(
                |result| matches!(result, Datum::MemRef(view) if Rc::ptr_eq(view.buffer(), buffer)),
            )
        };
        let leaks: Vec<_> = self.live_buffers().filter(|buffer| !is_returned(buffer)).collect();
        let error = match leaks[..] {
            [] => return Ok(()),
            [_] => Error::new("this buffer is never freed"),
            _ => {
                Error::new(format!("this buffer is never freed, nor are {} more", leaks.len() - 1))
            }
        };
        let mut places: Vec<Location> = leaks.iter().map(|buffer| buffer.origin).collect();
        places.dedup();
        let others = places[1..].iter().take(MAX_LISTED_LEAKS);
        Err(others.fold(error.at(places[0]), |error, &place| {
            error.note(place, "another comes from here")
        }))
    }
}

/// The offset and the strides of a new buffer. A layout that is not strided only moves elements
/// around, which no op can see.
fn layout(ir: &Ir, ty: Type, sizes: &[i64], symbols: &[i64]) -> (i64, Dims) {
    let mut strides = MemRef::row_major_strides(sizes);
    let ty = ty.cast::<MemRefType>(ir).filter(|ty| !ty.has_identity_layout(ir));
    let Some((ty, fixed)) = ty.and_then(|ty| Some((ty, ty.strides_and_offset(ir)?))) else {
        return (0, strides);
    };
    let position = |dimension: Option<usize>| {
        let unit = (0..sizes.len()).map(|other| i64::from(Some(other) == dimension));
        let inputs: Vec<i64> = unit.chain(symbols.iter().copied()).collect();
        Some(ty.layout_map(ir).evaluate(ir, &inputs)?[0])
    };
    let known = |number: i64| Some(number).filter(|&number| number != crate::DYNAMIC);
    let offset = known(fixed.offset).or_else(|| position(None).filter(|_| !symbols.is_empty()));
    // A dynamic stride that nothing gives must step over all the static ones.
    let reach = |(&size, &stride): (&i64, &i64)| {
        Some((size - 1).max(0).saturating_mul(known(stride)?.saturating_abs()))
    };
    let mut span = sizes.iter().zip(&fixed.strides).filter_map(reach).fold(1, i64::saturating_add);
    for (dimension, stride) in strides.iter_mut().enumerate().rev() {
        let given =
            || position(Some(dimension)).filter(|_| !symbols.is_empty())?.checked_sub(offset?);
        *stride = known(fixed.strides[dimension]).or_else(given).unwrap_or_else(|| {
            let next = span.saturating_mul(sizes[dimension].max(1));
            std::mem::replace(&mut span, next)
        });
    }
    (offset.unwrap_or(0), strides)
}
