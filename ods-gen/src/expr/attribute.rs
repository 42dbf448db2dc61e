//! The plain Rust values of attributes and properties, and their conversions from and to `Attr`.

use proc_macro2::TokenStream;

use super::{Code, Item, RustType};

/// An attribute or property of an op.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttrValue {
    /// The type of its value, without the `Option` of an attribute that may be absent.
    pub ty: RustType,
    /// The kind of `Attr` that holds the value.
    pub storage: Storage,
    /// The `Type` of that `Attr`, over `ctx`, if its `valueType` is buildable: formats elide it.
    pub value_type: Option<Code>,
    /// Its `isOptional`: it may be absent, and a default is not filled in.
    pub optional: bool,
    /// Its default, an `Attr` over `ctx`. A `UnitAttr` has none.
    pub default: Option<Code>,
    /// Whether it is a property with a C++ `parser` or `printer` of its own.
    pub hand_written_syntax: bool,
}

/// The kind of `Attr` that holds a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// `UnitAttr`: a `bool` that is true when the attribute is present.
    Unit,
    /// `UnitProp`: `unit` or `false`, written `unit` or `unit_absent`.
    UnitProp,
    /// `true` or `false`.
    Bool,
    /// An integer of the value type.
    Integer,
    /// A float of the value type.
    Float,
    /// A string.
    String,
    /// A string that is written `@name`.
    SymbolName,
    /// A flat symbol reference.
    Symbol,
    /// A type.
    Type,
    /// An affine map.
    AffineMap,
    /// A dense array, with the path of its view.
    DenseArray(Code),
    /// An array of attributes.
    Array(Box<AttrValue>),
    /// `OptionalProp`: an array of at most one attribute, written `none` or `some<value>`.
    Optional {
        /// The value when there is one.
        inner: Box<AttrValue>,
        /// Whether the value is written without `some<>`.
        bare: bool,
    },
    /// An enum's value, as an integer of the value type.
    IntEnum {
        /// The enum.
        enumeration: Item,
        /// For a `NamedEnumProp`, which is written `mnemonic<case>`.
        mnemonic: Option<String>,
    },
    /// An `AttrDef` whose one parameter is the value: an `EnumAttr` or an `ArrayOfAttr`.
    Wrapper {
        /// The `AttrDef`.
        def: Item,
        /// The getter of its parameter.
        getter: Code,
    },
    /// The value is the attribute itself: `Attr`, or a view.
    Itself,
}

impl AttrValue {
    /// The type that builders and setters take. `lifetime` may be empty.
    pub fn input(&self, _lifetime: &TokenStream) -> TokenStream {
        todo!()
    }

    /// The type that getters give.
    pub fn output(&self, _lifetime: &TokenStream) -> TokenStream {
        todo!()
    }

    /// Whether [`Self::input`] has a lifetime.
    pub fn input_borrows(&self) -> bool {
        todo!()
    }

    /// An `Option` of the output in `attr`; `None` for an `Attr` of another kind. `ctx` is a
    /// `&Context` or `&Ir`.
    pub fn read(&self, _attr: TokenStream, _ctx: &TokenStream) -> TokenStream {
        todo!()
    }

    /// The `Attr` that holds the input `value`. For [`Storage::Unit`] it is an `Option<Attr>`.
    pub fn write(&self, _value: TokenStream, _ctx: &TokenStream) -> TokenStream {
        todo!()
    }
}
