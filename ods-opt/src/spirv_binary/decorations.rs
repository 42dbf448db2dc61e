//! How decorations stand in the IR: as attributes that have their names in snake case.

use std::sync::LazyLock;

use heck::ToSnakeCase;
use ods_defs::spirv::{Decoration, FPFastMathModeAttr, FPRoundingModeAttr};
use ods_runtime::AttrInfo;
use rustc_hash::FxHashMap;

/// What follows a decoration in a binary, and so what its attribute holds.
#[derive(Clone, Copy)]
pub(super) enum Payload {
    /// Nothing: a unit attribute.
    Nothing,
    /// One word: an integer.
    Number,
    /// A built-in: its name on a variable, and its number on a member.
    BuiltIn,
    /// One word: an enum attribute with this definition.
    Enum(&'static AttrInfo),
    /// A string.
    Text,
    /// A name and a kind of linkage.
    Linkage,
    /// A level and a policy. The attribute lists one pair for each such decoration.
    CacheControl,
    /// Ids or several values, for which the dialect has no attribute.
    Unsupported,
}

impl Payload {
    pub fn of(decoration: Decoration) -> Self {
        use Decoration::*;
        match decoration {
            SpecId
            | ArrayStride
            | MatrixStride
            | Stream
            | Location
            | Component
            | Index
            | Binding
            | DescriptorSet
            | Offset
            | XfbBuffer
            | XfbStride
            | FuncParamAttr
            | InputAttachmentIndex
            | Alignment
            | MaxByteOffset
            | SecondaryViewportRelativeNV
            | SIMTCallINTEL
            | FuncParamIOKindINTEL
            | GlobalVariableOffsetINTEL
            | NumbanksINTEL
            | BankwidthINTEL
            | MaxPrivateCopiesINTEL
            | MaxReplicatesINTEL
            | ForcePow2DepthINTEL
            | CacheSizeINTEL
            | PrefetchINTEL
            | BufferLocationINTEL
            | IOPipeStorageINTEL => Self::Number,
            BuiltIn => Self::BuiltIn,
            FPRoundingMode => Self::Enum(FPRoundingModeAttr::INFO),
            FPFastMathMode => Self::Enum(FPFastMathModeAttr::INFO),
            UserSemantic | UserTypeGOOGLE | ClobberINTEL | MemoryINTEL => Self::Text,
            LinkageAttributes => Self::Linkage,
            CacheControlLoadINTEL | CacheControlStoreINTEL => Self::CacheControl,
            UniformId
            | AlignmentId
            | MaxByteOffsetId
            | CounterBuffer
            | AliasScopeINTEL
            | NoAliasINTEL
            | MergeINTEL
            | BankBitsINTEL
            | FunctionRoundingModeINTEL
            | FunctionDenormModeINTEL
            | FunctionFloatingPointModeINTEL => Self::Unsupported,
            _ => Self::Nothing,
        }
    }
}

/// The name of a decoration's attribute.
pub(super) fn attribute_name(decoration: Decoration) -> &'static str {
    static NAMES: LazyLock<FxHashMap<Decoration, String>> = LazyLock::new(|| {
        let named = |&decoration: &Decoration| (decoration, decoration.as_str().to_snake_case());
        Decoration::ALL.iter().map(named).collect()
    });
    &NAMES[&decoration]
}

/// The decoration that the attribute called `name` stands for.
pub(super) fn decoration_named(name: &str) -> Option<Decoration> {
    static BY_NAME: LazyLock<FxHashMap<&str, Decoration>> = LazyLock::new(|| {
        let named = |&decoration| (attribute_name(decoration), decoration);
        Decoration::ALL.iter().map(named).collect()
    });
    BY_NAME.get(name).copied()
}
