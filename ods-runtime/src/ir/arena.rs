//! The storage behind the IR: tables that never reuse a handle, and pools of short lists.

use std::fmt::Debug;
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

use super::Ir;

pub(super) trait Handle: Copy + Debug + Eq {
    /// Stands for all that an [excerpt](super::excerpt) leaves out.
    const OUTSIDE: Self;

    fn from_index(index: usize) -> Self;
    fn to_index(self) -> usize;
}

macro_rules! impl_handle {
    ($name:ident) => {
        impl Handle for $name {
            const OUTSIDE: Self = Self(NonZeroU32::MAX);

            #[inline]
            fn from_index(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(to_u32(index)))
            }

            #[inline]
            fn to_index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    };
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident in $table:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU32);

        impl $name {
            /// A number that is unique among the objects of this kind in one [`Ir`], for side tables.
            #[inline]
            pub fn index(self) -> usize {
                self.to_index()
            }

            /// Whether the object has not been erased.
            #[inline]
            pub fn is_live(self, ir: &Ir) -> bool {
                ir.$table.get(self).is_some()
            }
        }

        impl_handle!($name);
    )*};
}

handles! {
    /// An operation.
    Op in ops;
    /// The result of an op or the argument of a block.
    Value in values;
    /// A list of ops, with arguments.
    Block in blocks;
    /// A list of blocks inside an op.
    Region in regions;
}

/// Names the rare parts of an op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ExtrasId(NonZeroU32);

impl_handle!(ExtrasId);

#[inline]
pub(super) fn to_u32(index: usize) -> u32 {
    u32::try_from(index).expect("an `Ir` holds fewer than 2^32 objects of a kind")
}

pub(super) struct Arena<H, T> {
    slots: Vec<Option<T>>,
    handle: PhantomData<H>,
}

impl<H, T> Default for Arena<H, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), handle: PhantomData }
    }
}

impl<H: Handle, T> Arena<H, T> {
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn clear(&mut self) {
        self.slots.clear();
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        self.slots.reserve(additional);
    }

    #[inline]
    pub(super) fn push(&mut self, data: T) -> H {
        self.slots.push(Some(data));
        H::from_index(self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn get(&self, handle: H) -> Option<&T> {
        self.slots.get(handle.to_index())?.as_ref()
    }

    #[inline]
    pub(super) fn get_mut(&mut self, handle: H) -> Option<&mut T> {
        self.slots.get_mut(handle.to_index())?.as_mut()
    }

    pub(super) fn remove(&mut self, handle: H) -> T {
        self.slots
            .get_mut(handle.to_index())
            .and_then(Option::take)
            .unwrap_or_else(|| stale(handle))
    }

    /// Puts back what [`Arena::remove`] took.
    pub(super) fn restore(&mut self, handle: H, data: T) {
        self.slots[handle.to_index()] = Some(data);
    }

    pub(super) fn live_since(&self, first: usize) -> impl DoubleEndedIterator<Item = H> {
        (first..self.len()).filter(|&index| self.slots[index].is_some()).map(H::from_index)
    }
}

/// What unwinds the stack when [`Handle::OUTSIDE`] is used.
pub(super) struct WentOutside;

#[cold]
fn stale<H: Handle>(handle: H) -> ! {
    if handle == H::OUTSIDE {
        std::panic::resume_unwind(Box::new(WentOutside));
    }
    panic!("{handle:?} was erased, or belongs to another `Ir`")
}

impl<H: Handle, T> Index<H> for Arena<H, T> {
    type Output = T;

    #[inline]
    fn index(&self, handle: H) -> &T {
        self.get(handle).unwrap_or_else(|| stale(handle))
    }
}

impl<H: Handle, T> IndexMut<H> for Arena<H, T> {
    #[inline]
    fn index_mut(&mut self, handle: H) -> &mut T {
        self.get_mut(handle).unwrap_or_else(|| stale(handle))
    }
}

/// A list in a [`Pool`].
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    start: u32,
    len: u32,
}

impl List {
    #[inline]
    pub(super) fn new(start: usize, len: usize) -> Self {
        Self { start: to_u32(start), len: to_u32(len) }
    }

    #[inline]
    pub(super) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// Many lists of fixed length, end to end, so that an op needs no allocation of its own.
pub(super) struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Pool<T> {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        self.0.reserve(additional);
    }

    #[inline]
    pub(super) fn add(&mut self, items: impl IntoIterator<Item = T>) -> List {
        let start = self.0.len();
        self.0.extend(items);
        List::new(start, self.0.len() - start)
    }
}

impl<T> Index<List> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> Index<usize> for Pool<T> {
    type Output = T;

    #[inline]
    fn index(&self, position: usize) -> &T {
        &self.0[position]
    }
}

impl<T> IndexMut<List> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: List) -> &mut [T] {
        &mut self.0[list.range()]
    }
}
