//! The points at which a user's compiler decides how buffers are typed, made, copied, cast and freed.

use ods_runtime::prelude::*;

/// A request for a new buffer.
#[derive(Clone, Copy, Debug)]
pub struct Allocation<'a> {
    /// The buffer's type.
    pub ty: Type,
    /// The size of each dynamic dimension, if the type is a memref.
    pub dynamic_sizes: &'a [Value],
    /// The alignment in bytes.
    pub alignment: Option<i64>,
    /// The buffer whose sizes the new one takes, if any.
    pub original: Option<Value>,
}

type Allocate = dyn Fn(&mut Builder<'_>, Allocation<'_>) -> Result<Value>;
type Deallocate = dyn Fn(&mut Builder<'_>, Value) -> Result;
type CopyTo = dyn Fn(&mut Builder<'_>, Value, Value) -> Result;
type Retype = dyn Fn(&mut Builder<'_>, Value, Type) -> Result<Value>;
type UnknownType = dyn Fn(&Context, Type, Option<Attr>) -> Result<Type>;
type BoundaryType = dyn Fn(&Ir, Op, Type, Option<Attr>) -> Result<Type>;
type Reconcile = dyn Fn(&Context, Type, Type) -> Result<Type>;

/// Replacements for what bufferization and deallocation do with memrefs. A hook serves builtin types and users' alike.
///
/// An error from a hook is reported at the op that needed it.
#[derive(Default)]
pub struct Hooks {
    pub(super) allocate: Option<Box<Allocate>>,
    pub(super) deallocate: Option<Box<Deallocate>>,
    pub(super) clone: Option<Box<Retype>>,
    pub(super) copy: Option<Box<CopyTo>>,
    pub(super) cast: Option<Box<Retype>>,
    pub(super) unknown_type: Option<Box<UnknownType>>,
    pub(super) boundary_type: Option<Box<BoundaryType>>,
    pub(super) reconcile: Option<Box<Reconcile>>,
}

impl Hooks {
    /// Makes a buffer, in place of `memref.alloc`.
    #[must_use]
    pub fn allocate(
        mut self,
        hook: impl Fn(&mut Builder<'_>, Allocation<'_>) -> Result<Value> + 'static,
    ) -> Self {
        self.allocate = Some(Box::new(hook));
        self
    }

    /// Frees the allocation of a buffer, in place of `memref.dealloc`. The buffer may be a view.
    #[must_use]
    pub fn deallocate(
        mut self,
        hook: impl Fn(&mut Builder<'_>, Value) -> Result + 'static,
    ) -> Self {
        self.deallocate = Some(Box::new(hook));
        self
    }

    /// Gives a new buffer of a type with the contents of another, in place of an allocation and a
    /// copy. Deallocation asks for one where a function returns what it does not own.
    #[must_use]
    pub fn clone(
        mut self,
        hook: impl Fn(&mut Builder<'_>, Value, Type) -> Result<Value> + 'static,
    ) -> Self {
        self.clone = Some(Box::new(hook));
        self
    }

    pub(crate) fn can_deallocate(&self) -> bool {
        self.deallocate.is_some()
    }

    /// Copies the first buffer into the second, in place of `memref.copy`.
    #[must_use]
    pub fn copy(
        mut self,
        hook: impl Fn(&mut Builder<'_>, Value, Value) -> Result + 'static,
    ) -> Self {
        self.copy = Some(Box::new(hook));
        self
    }

    /// Gives the same memory under another type, in place of `memref.cast`. The two types differ.
    #[must_use]
    pub fn cast(
        mut self,
        hook: impl Fn(&mut Builder<'_>, Value, Type) -> Result<Value> + 'static,
    ) -> Self {
        self.cast = Some(Box::new(hook));
        self
    }

    /// Gives the buffer type for a tensor type and a memory space, where no op tells it.
    #[must_use]
    pub fn unknown_type(
        mut self,
        hook: impl Fn(&Context, Type, Option<Attr>) -> Result<Type> + 'static,
    ) -> Self {
        self.unknown_type = Some(Box::new(hook));
        self
    }

    /// Gives the buffer type for a tensor type and a memory space in the signature of a function.
    /// With this hook, the layouts of results are not inferred.
    #[must_use]
    pub fn boundary_type(
        mut self,
        hook: impl Fn(&Ir, Op, Type, Option<Attr>) -> Result<Type> + 'static,
    ) -> Self {
        self.boundary_type = Some(Box::new(hook));
        self
    }

    /// Gives a type to which buffers of two different types can be cast, where control flow joins.
    /// Without this hook, two memrefs meet in the fully dynamic layout.
    #[must_use]
    pub fn reconcile(
        mut self,
        hook: impl Fn(&Context, Type, Type) -> Result<Type> + 'static,
    ) -> Self {
        self.reconcile = Some(Box::new(hook));
        self
    }
}
