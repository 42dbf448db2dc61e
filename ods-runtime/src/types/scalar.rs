//! Views of the builtin types that have no shape.

use crate::view::{getters, type_view};
use crate::{Context, FloatKind, Name, Signedness, Type, TypeKind};

type_view! {
    /// An integer type of any width and signedness.
    IntegerType: TypeKind::Integer { .. }
}

impl IntegerType {
    /// The greatest number of bits.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// The signless type of a width.
    pub fn new(ctx: &Context, width: u32) -> Self {
        Self::with_signedness(ctx, width, Signedness::Signless)
    }

    /// The type of a width and signedness.
    pub fn with_signedness(ctx: &Context, width: u32, signedness: Signedness) -> Self {
        Self(match (signedness, width) {
            (Signedness::Signless, 1) => Type::I1,
            (Signedness::Signless, 8) => Type::I8,
            (Signedness::Signless, 16) => Type::I16,
            (Signedness::Signless, 32) => Type::I32,
            (Signedness::Signless, 64) => Type::I64,
            _ => Type::intern(ctx, TypeKind::Integer { width, signedness }),
        })
    }

    getters! {
        /// The number of bits.
        width -> u32 { TypeKind::Integer { width, .. } => *width }
        /// How the highest bit is read.
        signedness -> Signedness { TypeKind::Integer { signedness, .. } => *signedness }
    }
}

type_view! {
    /// The type `index`.
    IndexType: TypeKind::Index
}

impl IndexType {
    /// The number of bits in which attributes keep an index.
    pub const STORAGE_WIDTH: u32 = 64;

    /// The one index type.
    pub fn new(_: &Context) -> Self {
        Self(Type::INDEX)
    }
}

type_view! {
    /// A float type of any format.
    FloatType: TypeKind::Float(_)
}

impl FloatType {
    /// The type of a format.
    pub fn new(_: &Context, kind: FloatKind) -> Self {
        Self(Type::float(kind))
    }

    getters! {
        /// The format.
        format -> FloatKind { TypeKind::Float(kind) => *kind }
        /// The number of bits.
        width -> u32 { TypeKind::Float(kind) => kind.width() }
    }
}

type_view! {
    /// The type `none`.
    NoneType: TypeKind::None
}

impl NoneType {
    /// The one none type.
    pub fn new(_: &Context) -> Self {
        Self(Type::NONE)
    }
}

type_view! {
    /// A complex number type.
    ComplexType: TypeKind::Complex(_)
}

impl ComplexType {
    /// The complex numbers whose parts have the type `element`.
    pub fn new(ctx: &Context, element: Type) -> Self {
        Self(Type::intern(ctx, TypeKind::Complex(element)))
    }

    getters! {
        /// The type of the real and the imaginary part.
        element_type -> Type { TypeKind::Complex(element) => *element }
    }
}

type_view! {
    /// A fixed list of types.
    TupleType: TypeKind::Tuple(_)
}

impl TupleType {
    /// The tuple of `types`.
    pub fn new(ctx: &Context, types: &[Type]) -> Self {
        Self(Type::intern(ctx, TypeKind::Tuple(types.into())))
    }

    getters! {
        /// The members.
        types -> &[Type] { TypeKind::Tuple(types) => types }
    }

    /// The members, with each nested tuple replaced by its own.
    pub fn flattened_types(self, ctx: &Context) -> Vec<Type> {
        let flatten = |&ty: &Type| {
            ty.cast::<Self>(ctx).map_or_else(|| vec![ty], |tuple| tuple.flattened_types(ctx))
        };
        self.types(ctx).iter().flat_map(flatten).collect()
    }
}

type_view! {
    /// The signature of a function.
    FunctionType: TypeKind::Function { .. }
}

impl FunctionType {
    /// The signature from `inputs` to `results`.
    pub fn new(ctx: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self(Type::intern(
            ctx,
            TypeKind::Function { inputs: inputs.into(), results: results.into() },
        ))
    }

    getters! {
        /// The types of the arguments.
        inputs -> &[Type] { TypeKind::Function { inputs, .. } => inputs }
        /// The types of the results.
        results -> &[Type] { TypeKind::Function { results, .. } => results }
    }
}

type_view! {
    /// A type of a dialect that is not registered, kept as text.
    OpaqueType: TypeKind::Opaque { .. }
}

impl OpaqueType {
    /// The type `!dialect<data>`.
    pub fn new(ctx: &Context, dialect: &str, data: &str) -> Self {
        Self(Type::intern(
            ctx,
            TypeKind::Opaque { dialect: Name::new(ctx, dialect), data: data.into() },
        ))
    }

    getters! {
        /// The name of the dialect.
        dialect -> Name { TypeKind::Opaque { dialect, .. } => *dialect }
        /// The text after the dialect's name.
        data -> &str { TypeKind::Opaque { data, .. } => data }
    }
}
