//! The C++ classes of MLIR's builtin types and attributes.

use super::Family::{self, Attr, Type};
use Test::{Constant, Template, View};

/// A class of builtin types or attributes.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::expr) struct Builtin {
    pub name: &'static str,
    pub family: Family,
    parent: &'static str,
    pub test: Test,
}

/// How to tell that something belongs to a [`Builtin`].
#[derive(Debug, PartialEq, Eq)]
pub(in crate::expr) enum Test {
    /// The runtime has a view of the same name.
    View,
    /// The class has this one member.
    Constant(&'static str),
    /// This holds of `$0`.
    Template(&'static str),
}

impl Builtin {
    pub fn named(name: &str) -> Option<&'static Self> {
        CLASSES.iter().find(|class| class.name == name)
    }

    /// The class that has this view in the runtime.
    pub fn of_view(view: &crate::rust::Path) -> Option<&'static Self> {
        Self::named(view.name()).filter(|_| view.is_in("rt"))
    }

    /// Whether a dialect's definition can join the class by listing it among its traits.
    pub fn is_open(&self) -> bool {
        ["ShapedType", "FloatType", "ElementsAttr", "MemRefLayoutAttrInterface"]
            .contains(&self.name)
    }

    /// Whether the runtime cannot tell which of a dialect's definitions list the class.
    pub fn is_only_listed(&self) -> bool {
        ["ValueSemantics", "PtrLikeTypeInterface"].contains(&self.name)
    }

    /// The class and those that it derives from.
    pub fn ancestors(&'static self) -> impl Iterator<Item = &'static Self> {
        std::iter::successors(Some(self), |class| Self::named(class.parent))
    }
}

macro_rules! classes {
    ($($family:ident $($name:ident)|+ $(: $parent:ident)? = $test:expr;)*) => {
        classes!(@flat $($family [$($name)+] concat!($(stringify!($parent))?), $test;)*)
    };
    (@flat $($family:ident [$($name:ident)+] $parent:expr, $test:expr;)*) => {
        &[$($(Builtin { name: stringify!($name), family: $family, parent: $parent, test: $test },)+)*]
    };
}

const CLASSES: &[Builtin] = classes! {
    Type IntegerType | FloatType | ComplexType | TupleType | FunctionType | OpaqueType | ShapedType = View;
    Type VectorType | TensorType | BaseMemRefType : ShapedType = View;
    Type RankedTensorType | UnrankedTensorType : TensorType = View;
    Type MemRefType | UnrankedMemRefType : BaseMemRefType = View;
    Type FixedVectorType : VectorType = Template("rt::constraints::is_fixed_vector($0, $_ctx)");
    Type ScalableVectorType : VectorType = Template("rt::constraints::is_scalable_vector($0, $_ctx)");
    Type VectorElementTypeInterface = Template("$0.is_vector_element($_ctx)");
    Type MemRefElementTypeInterface = Template("$0.is_memref_element($_ctx)");
    Type PtrLikeTypeInterface = Template("$0.is::<rt::BaseMemRefType>($_ctx)");
    Type ValueSemantics = Template("rt::constraints::has_value_semantics($0, $_ctx)");
    Type IndexType = Constant("Type::INDEX");
    Type NoneType = Constant("Type::NONE");
    Type BFloat16Type : FloatType = Constant("Type::BF16");
    Type Float16Type : FloatType = Constant("Type::F16");
    Type Float32Type : FloatType = Constant("Type::F32");
    Type Float64Type : FloatType = Constant("Type::F64");
    Type Float80Type : FloatType = Constant("Type::float(rt::FloatKind::F80)");
    Type Float128Type : FloatType = Constant("Type::float(rt::FloatKind::F128)");
    Type FloatTF32Type : FloatType = Constant("Type::float(rt::FloatKind::TF32)");
    Type Float4E2M1FNType : FloatType = Constant("Type::float(rt::FloatKind::F4E2M1FN)");
    Type Float6E2M3FNType : FloatType = Constant("Type::float(rt::FloatKind::F6E2M3FN)");
    Type Float6E3M2FNType : FloatType = Constant("Type::float(rt::FloatKind::F6E3M2FN)");
    Type Float8E3M4Type : FloatType = Constant("Type::float(rt::FloatKind::F8E3M4)");
    Type Float8E4M3Type : FloatType = Constant("Type::float(rt::FloatKind::F8E4M3)");
    Type Float8E4M3FNType : FloatType = Constant("Type::float(rt::FloatKind::F8E4M3FN)");
    Type Float8E4M3FNUZType : FloatType = Constant("Type::float(rt::FloatKind::F8E4M3FNUZ)");
    Type Float8E4M3B11FNUZType : FloatType = Constant("Type::float(rt::FloatKind::F8E4M3B11FNUZ)");
    Type Float8E5M2Type : FloatType = Constant("Type::float(rt::FloatKind::F8E5M2)");
    Type Float8E5M2FNUZType : FloatType = Constant("Type::float(rt::FloatKind::F8E5M2FNUZ)");
    Type Float8E8M0FNUType : FloatType = Constant("Type::float(rt::FloatKind::F8E8M0FNU)");

    Attr UnitAttr | TypeAttr | ArrayAttr | DictionaryAttr | SymbolRefAttr | DenseArrayAttr | TypedAttr = View;
    Attr AffineMapAttr | IntegerSetAttr | StridedLayoutAttr | DistinctAttr | LocationAttr = View;
    Attr BoolAttr | IntegerAttr | FloatAttr | StringAttr | OpaqueAttr | ElementsAttr : TypedAttr = View;
    Attr FlatSymbolRefAttr : SymbolRefAttr = View;
    Attr DenseBoolArrayAttr | DenseF32ArrayAttr | DenseF64ArrayAttr : DenseArrayAttr = View;
    Attr DenseI8ArrayAttr | DenseI16ArrayAttr | DenseI32ArrayAttr | DenseI64ArrayAttr : DenseArrayAttr = View;
    Attr DenseElementsAttr | SparseElementsAttr | DenseResourceElementsAttr : ElementsAttr = View;
    Attr DenseIntElementsAttr | DenseFPElementsAttr | DenseStringElementsAttr : DenseElementsAttr = View;
    Attr DenseIntOrFPElementsAttr : DenseElementsAttr =
        Template("matches!($0.kind($_ctx), rt::AttrKind::DenseElements { .. })");
    Attr SplatElementsAttr : DenseElementsAttr =
        Template("$0.cast::<rt::DenseElementsAttr>($_ctx).is_some_and(|dense| dense.is_splat($_ctx))");
    Attr MemRefLayoutAttrInterface = Template("$0.is_memref_layout($_ctx)");
    Attr UnknownLoc : LocationAttr = Template("$0 == rt::Location::UNKNOWN.to_attr($_ctx)");
    Attr FileLineColLoc | FileLineColRange : LocationAttr =
        Template("matches!($0.kind($_ctx), rt::AttrKind::Location(rt::LocationKind::File { .. }))");
    Attr NameLoc : LocationAttr =
        Template("matches!($0.kind($_ctx), rt::AttrKind::Location(rt::LocationKind::Named { .. }))");
    Attr CallSiteLoc : LocationAttr =
        Template("matches!($0.kind($_ctx), rt::AttrKind::Location(rt::LocationKind::CallSite { .. }))");
    Attr FusedLoc : LocationAttr =
        Template("matches!($0.kind($_ctx), rt::AttrKind::Location(rt::LocationKind::Fused { .. }))");
};
