//! The plain Rust values of attributes and properties, and their conversions from and to `Attr`.

use super::{Item, RustType};
use crate::rust::{Expr, Node, Path, Prefix, Relation, Ty};

/// An attribute or property of an op.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttrValue {
    /// The type of its value, without the `Option` of an attribute that may be absent.
    pub ty: RustType,
    /// The kind of `Attr` that holds the value.
    pub storage: Storage,
    /// The `Type` of that `Attr`, over `ctx`, if its `valueType` is buildable: formats elide it.
    pub value_type: Option<Expr>,
    /// Its `isOptional`: it may be absent, and a default is not filled in.
    pub optional: bool,
    /// Its default, an `Attr` over `ctx`. A `UnitAttr` has none.
    pub default: Option<Expr>,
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
    DenseArray(Path),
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
        getter: String,
    },
    /// Whatever the user's hooks make of it.
    Hooks {
        /// The hook from the `Attr` to an `Option` of the value.
        read: Expr,
        /// The hook from the value to the `Attr`.
        write: Expr,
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

    /// The type that builders and setters take.
    pub fn input(&self) -> Ty {
        match &self.storage {
            Storage::Array(element) => element.input().slice(),
            Storage::Optional { inner, .. } => inner.input().option(),
            _ => self.ty.borrowed(),
        }
    }

    /// The type that getters give.
    pub fn output(&self) -> Ty {
        match &self.storage {
            Storage::Array(element) => element.output().vec(),
            Storage::Optional { inner, .. } => inner.output().option(),
            Storage::Wrapper { .. } => self.ty.returned(),
            _ => self.ty.borrowed(),
        }
    }

    /// An `Option` of the output in `attr`; `None` for an `Attr` of another kind. `ctx` is a
    /// `&Context` or `&Ir`.
    pub fn read(&self, attr: &Expr, ctx: &Expr) -> Expr {
        // A method call dereferences by itself.
        let receiver = match attr.node() {
            Node::Prefix(Prefix::Dereference, reference) => reference,
            _ => attr,
        };
        let (ty, value) = (self.ty.owned(), Expr::variable("value"));
        let get = |name| receiver.method(name, &[ctx]);
        let map = |option: Expr, body| option.method("map", &[&Expr::closure("value", body)]);
        let cast = |of: &Expr, view| of.generic_method("cast", Some(view), &[ctx]);
        let through = |view: &Path, name, getter: &str| {
            let get = Expr::closure(name, Expr::variable(name).method(getter, &[ctx]));
            cast(receiver, view.clone().into()).method("map", &[&get])
        };
        match (&self.storage, &self.ty) {
            (Storage::Unit | Storage::UnitProp, _) => {
                Expr::call("rt::constraints::flag", &[attr, ctx])
            }
            (Storage::Bool, _) => get("as_bool"),
            (Storage::Integer, RustType::Bool) => {
                map(get("as_int"), value.compare(Relation::NotEqual, &Expr::int(0)))
            }
            (Storage::Integer, RustType::Int { signed: true, bits: 64 }) => get("as_int"),
            (Storage::Integer, RustType::Int { signed: false, .. }) => {
                Expr::from(Node::Path("rt::constraints::bits".into(), vec![ty]))
                    .apply([attr.clone(), ctx.clone()])
            }
            (Storage::Integer, _) => map(get("as_int"), value.cast(ty)),
            (Storage::Float, RustType::F64) => get("as_float"),
            (Storage::Float, _) => {
                get("as_float_value").method("map", &[&Expr::path("rt::FloatValue::to_f32")])
            }
            (Storage::String | Storage::SymbolName, _) => get("as_str"),
            (Storage::Symbol, _) => get("as_symbol"),
            (Storage::Type, RustType::Type) => get("as_type"),
            (Storage::Type, _) => get("as_type")
                .method("and_then", &[&Expr::closure("ty", cast(&Expr::variable("ty"), ty))]),
            (Storage::AffineMap, _) => get("as_affine_map"),
            (Storage::DenseArray(view), _) => through(view, "array", "value"),
            (Storage::Array(element), _) => {
                Expr::call("rt::constraints::each", &[attr, ctx, &element.reader(ctx)])
            }
            (Storage::Optional { inner, .. }, _) => {
                Expr::call("rt::constraints::at_most_one", &[attr, ctx, &inner.reader(ctx)])
            }
            (Storage::IntEnum { enumeration, .. }, _) => enumeration.case_in(attr, ctx),
            (Storage::Wrapper { def, getter }, _) => through(&def.path, "attr", getter),
            (Storage::Hooks { read, .. }, _) => read.apply([ctx.clone(), attr.clone()]),
            (Storage::Itself, RustType::Attr) => attr.some(),
            (Storage::Itself, _) => cast(receiver, ty),
        }
    }

    /// [`Self::read`] as a function.
    fn reader(&self, ctx: &Expr) -> Expr {
        match self.ty {
            RustType::Attr => Expr::path("Some"),
            _ => Expr::closure("element", self.read(&Expr::variable("element"), ctx)),
        }
    }

    /// The `Attr` that holds the input `value`. For [`Storage::Unit`] it is an `Option<Attr>`.
    pub fn write(&self, value: &Expr, ctx: &Expr) -> Expr {
        let made = |constructor: Path, argument: &Expr| {
            Expr::call("Attr::from", &[&Expr::call(constructor, &[ctx, argument])])
        };
        match (&self.storage, &self.ty) {
            (Storage::Unit, _) => value.method("then_some", &[&Expr::path("Attr::UNIT")]),
            (Storage::UnitProp, _) => {
                let [set, unset] = ["Attr::UNIT", "Attr::FALSE"].map(Expr::path);
                match *value.node() {
                    Node::Bool(is_set) => {
                        if is_set {
                            set
                        } else {
                            unset
                        }
                    }
                    _ => Node::If(value.clone(), set, unset).into(),
                }
            }
            (Storage::Bool, _) => Expr::call("Attr::bool", &[value]),
            (Storage::Integer, RustType::Int { signed: true, bits: 64 })
            | (Storage::Float, RustType::F64) => self.number(value, ctx),
            (Storage::Integer, RustType::Int { bits: 64, .. }) => {
                self.number(&value.cast("i64"), ctx)
            }
            (Storage::Integer, _) => self.number(&Expr::call("i64::from", &[value]), ctx),
            (Storage::Float, _) => self.number(&Expr::call("f64::from", &[value]), ctx),
            (Storage::String | Storage::SymbolName, _) => match &self.value_type {
                Some(ty) if *ty != Expr::path("Type::NONE") => {
                    let bytes = value.method("as_bytes", &[]);
                    Expr::call(
                        "Attr::from",
                        &[&Expr::call("rt::StringAttr::from_bytes", &[ctx, &bytes, ty])],
                    )
                }
                _ => Expr::call("Attr::string", &[ctx, value]),
            },
            (Storage::Symbol, _) => Expr::call("Attr::symbol", &[ctx, value]),
            (Storage::Type, _) => Expr::call("Attr::of_type", &[ctx, value]),
            (Storage::AffineMap, _) => made("rt::AffineMapAttr::new".into(), value),
            (Storage::DenseArray(view), _) => made(view.join("new"), value),
            (Storage::Array(inner) | Storage::Optional { inner, .. }, _) => {
                let elements = match inner.storage {
                    Storage::Itself => value.elements(),
                    Storage::Bool => value.elements().method("map", &[&Expr::path("Attr::bool")]),
                    _ => {
                        let element = inner.write(&Expr::variable("element"), ctx);
                        value
                            .method("iter", &[])
                            .method("map", &[&Expr::closure_of_reference("element", element)])
                    }
                };
                made("rt::ArrayAttr::collect".into(), &elements)
            }
            (Storage::IntEnum { .. }, _) => {
                self.number(&value.method("value", &[]).cast("i64"), ctx)
            }
            (Storage::Wrapper { def, .. }, _) => made(def.path.join("new"), value),
            (Storage::Hooks { write, .. }, _) => write.apply([ctx.clone(), value.clone()]),
            (Storage::Itself, RustType::Attr) => value.clone(),
            (Storage::Itself, _) => Expr::call("Attr::from", &[value]),
        }
    }

    /// The `Attr` of the value type that holds `number`, an `i64` or an `f64`.
    pub(super) fn number(&self, number: &Expr, ctx: &Expr) -> Expr {
        let ty = self.value_type.as_ref().expect("a number is stored only with its type");
        let constructor = if self.storage == Storage::Float { "Attr::float" } else { "Attr::int" };
        Expr::call(constructor, &[ctx, ty, number])
    }
}

impl Item {
    /// An `Option` of the case of this enum whose value the integer `attr` has.
    pub(super) fn case_in(&self, attr: &Expr, ctx: &Expr) -> Expr {
        let from_value = Expr::path(self.path.join("from_value"));
        Expr::call("rt::constraints::bits", &[attr, ctx]).method("and_then", &[&from_value])
    }
}
