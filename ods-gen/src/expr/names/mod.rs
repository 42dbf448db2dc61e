//! The table of names: what each C++ class and function means in Rust.
//!
//! What a `.td` file declares comes first, then what the dialect defines, then MLIR's own names,
//! and last what other dialects define.

mod builtin;
mod types;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rustc_hash::FxHashMap;

pub(super) use builtin::{Builtin, Test};
pub(super) use types::LISTS;

use super::cpp::{self, Path};
use super::term::Sort;
use super::{Code, ENUM_CLASSES, Item, Items};
use crate::source::Span;
use crate::tablegen::{Record, Records, Value};

/// Whether a class is one of types or of attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Type,
    Attr,
}

impl Family {
    /// The family that a `.td` file calls `Type` or `Attr`.
    pub fn named(name: Option<&str>) -> Self {
        if name == Some("Attr") { Self::Attr } else { Self::Type }
    }

    /// The runtime's handle.
    pub fn handle(self) -> TokenStream {
        match self {
            Self::Type => quote!(Type),
            Self::Attr => quote!(Attr),
        }
    }
}

/// A C++ class of types or of attributes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Class<'r> {
    /// `Type` or `Attribute` itself.
    Any,
    Builtin(&'static Builtin),
    /// That of a `TypeDef` or `AttrDef`.
    Def(Record<'r>),
    /// The integers that are values of an `EnumAttrInfo`.
    IntEnum(Record<'r>),
    Interface(Record<'r>),
    /// One that a `RustClass` declares.
    Declared(Record<'r>),
    /// One that only C++ knows.
    Foreign(Rc<Path>),
}

impl Class<'_> {
    /// Whether a dialect's definition can be a member.
    pub fn may_hold_definitions(&self) -> bool {
        !matches!(self, Self::Builtin(class) if !class.is_open())
    }

    /// Whether each member of this class belongs to `other`.
    pub fn derives_from(&self, other: &Self) -> bool {
        match (self, other) {
            (_, Self::Any) => true,
            (Self::Builtin(class), Self::Builtin(base)) => {
                class.ancestors().any(|ancestor| ancestor == *base)
            }
            (Self::IntEnum(_), Self::Builtin(base)) => base.name == "IntegerAttr",
            (Self::Foreign(class), Self::Foreign(base)) => class.name == base.name,
            _ => self == other,
        }
    }
}

/// What a record gives a C++ name to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Def,
    Enum,
    IntEnum,
    Interface,
    DeclaredClass,
    DeclaredType,
}

struct Entry<'r> {
    namespace: Vec<String>,
    meaning: Meaning,
    record: Record<'r>,
}

/// A function whose Rust is known.
#[derive(Clone)]
pub(super) struct Function<'r> {
    pub parameters: Vec<&'r str>,
    pub result: &'r str,
    pub code: &'r str,
    /// Where a `RustFunction` has its code.
    pub span: Option<Span>,
}

/// The C++ names that the files and MLIR define.
pub(super) struct Names<'r> {
    pub items: Box<dyn Items<'r> + 'r>,
    pub import: bool,
    files: &'r [Records],
    entries: FxHashMap<String, Vec<Entry<'r>>>,
    by_span: FxHashMap<(Span, &'r str), Record<'r>>,
    functions: Vec<(Path, Record<'r>)>,
    shaped_types: OnceCell<Vec<Code>>,
    /// A definition that derives from each C++ base class.
    derived_defs: OnceCell<FxHashMap<&'r str, Record<'r>>>,
    /// The sorts of the types in the signatures of declared functions, and of MLIR's own.
    sorts: [RefCell<FxHashMap<String, Option<Sort<'r>>>>; 2],
}

impl<'r> Names<'r> {
    pub fn new(files: &'r [Records], items: Box<dyn Items<'r> + 'r>, import: bool) -> Self {
        let derived = |class| files.iter().flat_map(move |file| file.derived_from(class));
        let mut names = Self {
            items,
            import,
            files,
            entries: FxHashMap::default(),
            by_span: FxHashMap::default(),
            shaped_types: OnceCell::new(),
            derived_defs: OnceCell::new(),
            sorts: Default::default(),
            functions: derived("RustFunction")
                .filter_map(|function| {
                    Some((cpp::type_name(function.string("cppName")?)?, function))
                })
                .collect(),
        };
        for (class, meaning) in
            [("RustClass", Meaning::DeclaredClass), ("RustType", Meaning::DeclaredType)]
        {
            derived(class)
                .for_each(|record| names.add(record, meaning, "", record.string("cppName")));
        }
        for def in derived("AttrOrTypeDef") {
            let dialect = def.record("dialect");
            if dialect.and_then(|dialect| dialect.string("name")) != Some("builtin") {
                let namespace = dialect.and_then(|dialect| dialect.string("cppNamespace"));
                names.add(def, Meaning::Def, namespace.unwrap_or(""), def.string("cppClassName"));
            }
        }
        for record in ENUM_CLASSES.into_iter().flat_map(derived) {
            let namespace = record.string("cppNamespace").unwrap_or("");
            names.add(record, Meaning::Enum, namespace, record.string("className"));
            if record.bool("genSpecializedAttr") == Some(true) {
                names.add(
                    record,
                    Meaning::IntEnum,
                    namespace,
                    record.string("specializedAttrClassName"),
                );
            }
        }
        for interface in derived("TypeInterface").chain(derived("AttrInterface")) {
            if !interface.is_a("DeclareInterfaceMethods") {
                let namespace = interface.string("cppNamespace").unwrap_or("");
                names.add(
                    interface,
                    Meaning::Interface,
                    namespace,
                    interface.string("cppInterfaceName"),
                );
            }
        }
        names
    }

    fn add(&mut self, record: Record<'r>, meaning: Meaning, namespace: &str, name: Option<&str>) {
        let Some(path) = name.and_then(|name| cpp::type_name(&format!("{namespace}::{name}")))
        else {
            return;
        };
        let record = *self.by_span.entry((record.span(), record.name())).or_insert(record);
        let entries = self.entries.entry(path.name).or_default();
        if !entries.iter().any(|entry| entry.record == record) {
            entries.push(Entry { namespace: path.namespace, meaning, record });
        }
    }

    /// The entry that `path` names, unless it names something of MLIR's own.
    fn entry(&self, path: &Path) -> Option<&Entry<'r>> {
        let entries = self.entries.get(&path.name)?;
        let declared = |entry: &&Entry<'r>| {
            matches!(entry.meaning, Meaning::DeclaredClass | Meaning::DeclaredType)
                && !entry.record.span().in_prelude()
                && (entry.namespace.ends_with(&path.namespace)
                    || path.namespace.ends_with(&entry.namespace))
        };
        let fits = |entry: &&Entry<'r>| {
            entry.namespace.ends_with(&path.namespace)
                && (!path.absolute || entry.namespace.len() == path.namespace.len())
        };
        let local = |entry: &&Entry<'r>| {
            entry.meaning != Meaning::Interface
                && self.items.path(entry.record).is_some_and(|path| !path.contains("::"))
        };
        // A `using` in a C++ header can lift a name out of its namespace.
        let lifted =
            |entry: &&Entry<'r>| path.namespace.iter().all(|part| entry.namespace.contains(part));
        let own = entries.iter().find(declared).or_else(|| entries.iter().filter(fits).find(local));
        if own.is_some() || (path.may_be_standard() && is_standard_class(&path.name)) {
            return own;
        }

        let is_guess = |entry: &&Entry<'r>| {
            entry.meaning == Meaning::DeclaredClass && entry.record.span().in_prelude()
        };
        let (guesses, defined): (Vec<_>, Vec<_>) = entries.iter().partition(is_guess);
        let guess = || {
            guesses.into_iter().find(fits).filter(|entry| self.may_guess(path, &entry.namespace))
        };
        defined
            .iter()
            .copied()
            .find(fits)
            .or_else(guess)
            .or_else(|| defined.into_iter().find(lifted))
    }

    /// Whether `path` may mean what the prelude has in `namespace`: it must say which dialect it
    /// means, or be used in that dialect.
    fn may_guess(&self, path: &Path, namespace: &[String]) -> bool {
        !path.namespace.is_empty()
            || namespace.last().is_none_or(|dialect| dialect == self.items.namespace())
    }

    /// The class of types or attributes that `path` names.
    pub fn class(&self, path: &Path) -> Option<(Family, Class<'r>)> {
        let Some(&Entry { meaning, record, .. }) = self.entry(path) else {
            return match path.name.as_str() {
                _ if !path.may_be_standard() => None,
                "Type" => Some((Family::Type, Class::Any)),
                "Attribute" => Some((Family::Attr, Class::Any)),
                name => Builtin::named(name).map(|class| (class.family, Class::Builtin(class))),
            };
        };
        let family = if record.is_a("Attr") { Family::Attr } else { Family::Type };
        match meaning {
            Meaning::Def => Some((family, Class::Def(record))),
            Meaning::Interface => Some((family, Class::Interface(record))),
            Meaning::IntEnum | Meaning::Enum if family == Family::Attr => {
                Some((family, Class::IntEnum(record)))
            }
            Meaning::DeclaredClass => {
                Some((Family::named(record.string("classKind")), Class::Declared(record)))
            }
            _ => None,
        }
    }

    /// The `EnumInfo` that `path` names.
    pub fn enumeration(&self, path: &Path) -> Option<Record<'r>> {
        self.entry(path).filter(|entry| entry.meaning == Meaning::Enum).map(|entry| entry.record)
    }

    /// The generated item of a record.
    pub fn item(&self, record: Record<'r>) -> Option<Item> {
        let path = Code::parse(&self.items.path(record)?)?;
        Some(Item { path, record: record.name().to_owned(), span: record.span() })
    }

    /// The record of a generated item.
    pub fn record_of(&self, item: &Item) -> Option<Record<'r>> {
        self.by_span.get(&(item.span, item.record.as_str())).copied()
    }

    /// The view that all members of a class can be cast to.
    pub fn view(&self, class: &Class<'r>) -> Option<TokenStream> {
        match class {
            Class::Builtin(class) => {
                let name = format_ident!(
                    "{}",
                    class.ancestors().find(|class| class.test == Test::View)?.name
                );
                Some(quote!(rt::#name))
            }
            Class::IntEnum(_) => Some(quote!(rt::IntegerAttr)),
            Class::Interface(_) if self.import => None,
            Class::Def(record) | Class::Interface(record) => self.items.path(*record)?.parse().ok(),
            Class::Any | Class::Declared(_) | Class::Foreign(_) => None,
        }
    }

    /// The functions that a call of `path` may mean, the declared ones first. Of MLIR's own, those
    /// that the table calls `standard` are considered.
    pub fn functions(&self, path: &Path, standard: Option<&str>) -> Vec<Function<'r>> {
        let named = self.functions.iter().filter(|(name, _)| name.name == path.name);
        let declared = named.filter_map(|(name, function)| {
            let fits = name.namespace.ends_with(&path.namespace)
                || path.namespace.ends_with(&name.namespace);
            // A static method is only found through its class.
            let is_static =
                |path: &Path| path.namespace.last().is_some_and(|scope| is_class_name(scope));
            let code = function
                .field("rustCode")
                .filter(|_| fits && is_static(name) == is_static(path))
                .filter(|code| {
                    !code.span().in_prelude() || self.may_guess(path, &name.namespace)
                })?;
            Some(Function {
                parameters: function.list("parameterTypes").strings().collect(),
                result: function.string("resultType")?,
                code: code.as_str()?,
                span: Some(code.span()),
            })
        });
        let known = standard.and_then(|name| STANDARD_FUNCTIONS.get(name)).into_iter().flatten();
        declared.chain(known.cloned()).collect()
    }

    /// The types or attributes that list the interface or trait `name`. Under `--import`, those that
    /// have it for a base class too.
    pub fn implementers(&self, name: &str) -> Vec<Record<'r>> {
        fn offers(item: Record<'_>, name: &str) -> bool {
            item.string("cppInterfaceName").or(item.string("trait")) == Some(name)
                || item
                    .list("traits")
                    .chain(item.list("baseInterfaces"))
                    .filter_map(Value::as_record)
                    .any(|inner| offers(inner, name))
        }
        let mut defs: Vec<_> = self
            .entries
            .values()
            .flatten()
            .filter(|entry| entry.meaning == Meaning::Def)
            .map(|entry| entry.record)
            .filter(|&def| offers(def, name) || self.import && base_class(def) == Some(name))
            .collect();
        defs.sort_by_key(|def| (def.span(), def.name()));
        defs
    }

    /// Whether `class` is taken to hold nothing builtin, and no definition of the dialects of its
    /// `implementers` but those.
    pub fn lists_all(&self, class: &Path, implementers: &[Record<'r>]) -> bool {
        let namespace = |record: Record<'r>| {
            let home = record.record("dialect").unwrap_or(record);
            home.string("cppNamespace")?.rsplit("::").next()
        };
        let mut named = self.entries.get(&class.name).into_iter().flatten();
        if let Some(interface) = named.find(|entry| entry.meaning == Meaning::Interface) {
            // C++ often attaches an interface of attributes, or one from elsewhere, to builtin classes.
            let is_beside = |def: &Record<'r>| namespace(*def) == namespace(interface.record);
            return interface.record.is_a("TypeInterface") && implementers.iter().any(is_beside);
        }
        // One base class may derive from another.
        let dialect = |def: &Record<'r>| def.record("dialect")?.string("name");
        let is_unsure = |def: &Record<'r>| {
            base_class(*def).is_some_and(|base| base != class.name && !is_standard_class(base))
                && implementers.iter().any(|own| {
                    base_class(*own) == Some(&class.name) && dialect(own) == dialect(def)
                })
        };
        !self.entries.values().flatten().any(|entry| is_unsure(&entry.record))
    }

    /// The views of the imported definitions that say that they are shaped types.
    pub fn imported_shaped_types(&self) -> &[Code] {
        self.shaped_types.get_or_init(|| {
            let defs = self.implementers("ShapedType").into_iter().filter(|_| self.import);
            defs.filter_map(|def| Some(self.item(def)?.path)).collect()
        })
    }

    /// The dialect that a C++ class belongs to, if a `DialectType` or `DialectAttr` tests for the
    /// class or derives from it.
    pub fn dialect_of(&self, class: &Path) -> Option<&'r str> {
        let tests = |record: &Record<'r>| {
            let text =
                record.record("predicate").and_then(|predicate| predicate.string("predExpr"));
            text.is_some_and(|text| {
                text.contains(&format!("{class}>($_self)")) && !text.contains("||")
            })
        };
        let derived = |class| self.files.iter().flat_map(move |file| file.derived_from(class));

        let mut records = derived("DialectType").chain(derived("DialectAttr"));
        records
            .find(|record| tests(record) || base_class(*record) == Some(&class.name))?
            .record("dialect")?
            .string("name")
    }

    /// What the values of the C++ type `text` are, to a snippet. A dialect's own `FloatType`, say,
    /// does not hide one that `is_standard`.
    pub fn sort_named(&self, text: &str, is_standard: bool) -> Option<Sort<'r>> {
        let known = &self.sorts[usize::from(is_standard)];
        if let Some(sort) = known.borrow().get(text) {
            return sort.clone();
        }
        let path = cpp::type_name(text)?;
        let sort = self.sort(&if is_standard { path.in_mlir() } else { path });
        known.borrow_mut().insert(text.to_owned(), sort.clone());
        sort
    }
}

/// The name of the C++ class that a definition derives from.
fn base_class(def: Record<'_>) -> Option<&str> {
    def.string("cppBaseClassName")?.rsplit("::").next()
}

/// Whether a part of a path is a class, and not a namespace.
fn is_class_name(name: &str) -> bool {
    ["Type", "Attr", "Op"].iter().any(|suffix| name.ends_with(suffix))
}

fn is_standard_class(name: &str) -> bool {
    ["Type", "Attribute", "Value", "Operation", "Region", "Block"].contains(&name)
        || Builtin::named(name).is_some()
}

/// The functions in `functions.txt`, by name.
static STANDARD_FUNCTIONS: std::sync::LazyLock<FxHashMap<&str, Vec<Function>>> =
    std::sync::LazyLock::new(|| {
        let mut functions = FxHashMap::<_, Vec<_>>::default();
        let lines = include_str!("functions.txt").lines().filter(|line| !line.starts_with('#'));
        for (names, rest) in lines.filter_map(|line| line.split_once(" (")) {
            let function = standard_function(rest);
            for name in names.split(' ') {
                functions.entry(name).or_default().extend(function.clone());
            }
        }
        functions
    });

fn standard_function(line: &str) -> Option<Function<'_>> {
    let (parameters, rest) = line.split_once(") ")?;
    let (result, code) = rest.split_once(" = ")?;
    let parameters = parameters.split(", ").filter(|parameter| !parameter.is_empty()).collect();
    Some(Function { parameters, result, code, span: None })
}
