//! The plain Rust values of attributes and properties, and their conversions from and to `Attr`.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::is_punct;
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
    /// A value that is required, has no default and carries no type.
    pub(super) fn new(ty: RustType, storage: Storage) -> Self {
        Self {
            ty,
            storage,
            value_type: None,
            optional: false,
            default: None,
            hand_written_syntax: false,
        }
    }

    /// The type that builders and setters take. `lifetime` may be empty.
    pub fn input(&self, lifetime: &TokenStream) -> TokenStream {
        match &self.storage {
            Storage::Array(element) => {
                let element = element.input(lifetime);
                quote!(&#lifetime [#element])
            }
            Storage::Optional { inner, .. } => {
                let inner = inner.input(lifetime);
                quote!(Option<#inner>)
            }
            _ => self.ty.borrowed(lifetime),
        }
    }

    /// The type that getters give.
    pub fn output(&self, lifetime: &TokenStream) -> TokenStream {
        match &self.storage {
            Storage::Array(element) => {
                let element = element.output(lifetime);
                quote!(Vec<#element>)
            }
            Storage::Optional { inner, .. } => {
                let inner = inner.output(lifetime);
                quote!(Option<#inner>)
            }
            Storage::Wrapper { .. } => self.ty.returned(lifetime),
            _ => self.ty.borrowed(lifetime),
        }
    }

    /// Whether [`Self::input`] has a lifetime.
    pub fn input_borrows(&self) -> bool {
        !self.ty.is_copy()
    }

    /// An `Option` of the output in `attr`; `None` for an `Attr` of another kind. `ctx` is a
    /// `&Context` or `&Ir`.
    pub fn read(&self, attr: TokenStream, ctx: &TokenStream) -> TokenStream {
        let (ty, whole) = (self.ty.owned(), attr);
        // A method call dereferences by itself.
        let attr: TokenStream =
            whole.clone().into_iter().skip_while(|token| is_punct(token, '*')).collect();
        match (&self.storage, &self.ty) {
            (Storage::Unit | Storage::UnitProp, _) => quote!(rt::constraints::flag(#whole, #ctx)),
            (Storage::Bool, _) => quote!(#attr.as_bool(#ctx)),
            (Storage::Integer, RustType::Bool) => {
                quote!(#attr.as_int(#ctx).map(|value| value != 0))
            }
            (Storage::Integer, RustType::Int { signed: true, bits: 64 }) => {
                quote!(#attr.as_int(#ctx))
            }
            (Storage::Integer, RustType::Int { signed: false, .. }) => {
                quote!(rt::constraints::bits::<#ty>(#whole, #ctx))
            }
            (Storage::Integer, _) => quote!(#attr.as_int(#ctx).map(|value| value as #ty)),
            (Storage::Float, RustType::F64) => quote!(#attr.as_float(#ctx)),
            (Storage::Float, _) => quote!(#attr.as_float_value(#ctx).map(rt::FloatValue::to_f32)),
            (Storage::String | Storage::SymbolName, _) => quote!(#attr.as_str(#ctx)),
            (Storage::Symbol, _) => quote!(#attr.as_symbol(#ctx)),
            (Storage::Type, RustType::Type) => quote!(#attr.as_type(#ctx)),
            (Storage::Type, _) => quote!(#attr.as_type(#ctx).and_then(|ty| ty.cast::<#ty>(#ctx))),
            (Storage::AffineMap, _) => quote!(#attr.as_affine_map(#ctx)),
            (Storage::DenseArray(view), _) => {
                quote!(#attr.cast::<#view>(#ctx).map(|array| array.value(#ctx)))
            }
            (Storage::Array(element), _) => {
                let read = element.reader(ctx);
                quote!(rt::constraints::each(#whole, #ctx, #read))
            }
            (Storage::Optional { inner, .. }, _) => {
                let read = inner.reader(ctx);
                quote!(rt::constraints::at_most_one(#whole, #ctx, #read))
            }
            (Storage::IntEnum { .. }, _) => {
                quote!(rt::constraints::bits(#whole, #ctx).and_then(#ty::from_value))
            }
            (Storage::Wrapper { def, getter }, _) => {
                let def = &def.path;
                quote!(#attr.cast::<#def>(#ctx).map(|attr| attr.#getter(#ctx)))
            }
            (Storage::Itself, RustType::Attr) => quote!(Some(#whole)),
            (Storage::Itself, _) => quote!(#attr.cast::<#ty>(#ctx)),
        }
    }

    /// [`Self::read`] as a function.
    fn reader(&self, ctx: &TokenStream) -> TokenStream {
        let read = self.read(quote!(element), ctx);
        if self.ty == RustType::Attr { quote!(Some) } else { quote!(|element| #read) }
    }

    /// The `Attr` that holds the input `value`. For [`Storage::Unit`] it is an `Option<Attr>`.
    pub fn write(&self, value: TokenStream, ctx: &TokenStream) -> TokenStream {
        let ty = &self.value_type;
        match (&self.storage, &self.ty) {
            (Storage::Unit, _) => quote!(#value.then_some(Attr::UNIT)),
            (Storage::UnitProp, _) => quote!(if #value { Attr::UNIT } else { Attr::FALSE }),
            (Storage::Bool, _) => quote!(Attr::bool(#value)),
            (Storage::Integer, RustType::Int { signed: true, bits: 64 }) => {
                quote!(Attr::int(#ctx, #ty, #value))
            }
            (Storage::Integer, RustType::Int { bits: 64, .. }) => {
                quote!(Attr::int(#ctx, #ty, #value as i64))
            }
            (Storage::Integer, _) => quote!(Attr::int(#ctx, #ty, i64::from(#value))),
            (Storage::Float, RustType::F64) => quote!(Attr::float(#ctx, #ty, #value)),
            (Storage::Float, _) => quote!(Attr::float(#ctx, #ty, f64::from(#value))),
            (Storage::String | Storage::SymbolName, _) => {
                match ty.as_ref().filter(|ty| ty.as_str() != "Type :: NONE") {
                    Some(ty) => {
                        quote!(Attr::from(rt::StringAttr::from_bytes(#ctx, #value.as_bytes(), #ty)))
                    }
                    None => quote!(Attr::string(#ctx, #value)),
                }
            }
            (Storage::Symbol, _) => quote!(Attr::symbol(#ctx, #value)),
            (Storage::Type, _) => quote!(Attr::of_type(#ctx, #value)),
            (Storage::AffineMap, _) => quote!(Attr::from(rt::AffineMapAttr::new(#ctx, #value))),
            (Storage::DenseArray(view), _) => quote!(Attr::from(#view::new(#ctx, #value))),
            (Storage::Array(inner) | Storage::Optional { inner, .. }, _) => {
                let elements = match (&inner.storage, inner.write(quote!(element), ctx)) {
                    (Storage::Itself, _) => quote!(#value.iter().copied()),
                    (Storage::Bool, _) => quote!(#value.iter().copied().map(Attr::bool)),
                    (_, element) => quote!(#value.iter().map(|&element| #element)),
                };
                quote!(Attr::from(rt::ArrayAttr::collect(#ctx, #elements)))
            }
            (Storage::IntEnum { .. }, _) => quote!(Attr::int(#ctx, #ty, #value.value() as i64)),
            (Storage::Wrapper { def, .. }, _) => {
                let def = &def.path;
                quote!(Attr::from(#def::new(#ctx, #value)))
            }
            (Storage::Itself, RustType::Attr) => value,
            (Storage::Itself, _) => quote!(Attr::from(#value)),
        }
    }
}
