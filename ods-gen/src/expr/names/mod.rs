//! The table of names: what each C++ class and function means in Rust.
//!
//! What a `.td` file declares comes first, then what the dialect defines, then MLIR's own names,
//! and last what other dialects define.

mod builtin;
mod functions;
mod members;
mod types;

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use builtin::{Builtin, Test};
pub(super) use functions::Function;
pub(super) use members::UNLESS_SHAPE_IS_HIDDEN;
pub(super) use types::LISTS;

use super::cpp::{self, Path};
use super::term::Sort;
use super::{ENUM_CLASSES, Item, Items};
use crate::rust::{self, Ty};
use crate::source::Span;
use crate::tablegen::{Record, Records};
use members::Members;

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

    /// The family of a definition, an interface or a constraint.
    pub fn of(record: Record<'_>) -> Self {
        if record.is_a("Attr") { Self::Attr } else { Self::Type }
    }

    /// The runtime's handle.
    pub fn handle(self) -> rust::Path {
        match self {
            Self::Type => "Type".into(),
            Self::Attr => "Attr".into(),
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
    path: Path,
    meaning: Meaning,
    record: Record<'r>,
}

/// The C++ names that the files and MLIR define.
pub(super) struct Names<'r> {
    pub items: Box<dyn Items<'r> + 'r>,
    pub import: bool,
    pub files: &'r [Records],
    /// Each `ActsAs`: the function, the one that it acts as, and the one that it looks through.
    aliases: Vec<(Path, Path, Option<Path>)>,
    entries: FxHashMap<String, Vec<Entry<'r>>>,
    by_span: FxHashMap<(Span, &'r str), Record<'r>>,
    /// Each `RustFunction`, by the last part of its name.
    functions: FxHashMap<String, Vec<(Path, Record<'r>)>>,
    /// The name of each `RustListedClass`.
    listed_classes: Vec<Path>,
    members: OnceCell<Members<'r>>,
    shaped_types: OnceCell<Vec<Ty>>,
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
            aliases: derived("ActsAs")
                .filter_map(|alias| {
                    let named = |field| cpp::type_name(alias.string(field)?);
                    Some((declared_name(alias)?, named("standardName")?, named("throughName")))
                })
                .collect(),
            entries: FxHashMap::default(),
            by_span: FxHashMap::default(),
            shaped_types: OnceCell::new(),
            members: OnceCell::new(),
            sorts: Default::default(),
            functions: FxHashMap::default(),
            listed_classes: derived("RustListedClass").filter_map(declared_name).collect(),
        };
        for function in derived("RustFunction") {
            if let Some(path) = declared_name(function) {
                names.functions.entry(path.name.clone()).or_default().push((path, function));
            }
        }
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
        let entries = self.entries.entry(path.name.clone()).or_default();
        if !entries.iter().any(|entry| entry.record == record) {
            entries.push(Entry { path, meaning, record });
        }
    }

    /// The entry that `path` names, unless it names something of MLIR's own.
    fn entry(&self, path: &Path) -> Option<&Entry<'r>> {
        let entries = self.entries.get(&path.name)?;
        let declared = |entry: &&Entry<'r>| {
            matches!(entry.meaning, Meaning::DeclaredClass | Meaning::DeclaredType)
                && (!entry.record.span().in_prelude() || entry.record.is_a("_Certain"))
                && entry.path.may_share_namespace(path)
        };
        let fits = |entry: &&Entry<'r>| {
            entry.path.namespace.ends_with(&path.namespace)
                && (!path.absolute || entry.path.namespace.len() == path.namespace.len())
        };
        let local = |entry: &&Entry<'r>| {
            entry.meaning != Meaning::Interface
                && self.items.path(entry.record).is_some_and(|path| path.parent().is_none())
        };
        // A `using` in a C++ header can lift a name out of its namespace.
        let lifted = |entry: &&Entry<'r>| {
            path.namespace.iter().all(|part| entry.path.namespace.contains(part))
        };
        let own = entries.iter().find(declared).or_else(|| entries.iter().filter(fits).find(local));
        if own.is_some() || (path.may_be_standard() && is_standard_class(&path.name)) {
            return own;
        }

        let is_guess = |entry: &&Entry<'r>| {
            entry.meaning == Meaning::DeclaredClass && entry.record.span().in_prelude()
        };
        let (guesses, defined): (Vec<_>, Vec<_>) = entries.iter().partition(is_guess);
        let guess =
            || guesses.into_iter().find(fits).filter(|entry| self.may_guess(path, &entry.path));
        defined
            .iter()
            .copied()
            .find(fits)
            .or_else(guess)
            .or_else(|| defined.into_iter().find(lifted))
    }

    /// Whether `path` may mean what the prelude calls `guess`: it must say which dialect it
    /// means, or be used in that dialect.
    fn may_guess(&self, path: &Path, guess: &Path) -> bool {
        !path.namespace.is_empty()
            || guess
                .namespace
                .last()
                .is_none_or(|dialect| self.items.namespace().rsplit("::").next() == Some(dialect))
    }

    /// The function that a call of `path` means: the one that it acts as, if any.
    pub fn meant<'p>(&self, path: &'p Path) -> Cow<'p, Path> {
        self.alias(path).map_or(Cow::Borrowed(path), |(_, standard, _)| {
            Cow::Owned(Path { arguments: path.arguments.clone(), ..standard.clone() })
        })
    }

    /// The function to which a call of `path` first gives its argument, if any.
    pub fn seen_through(&self, path: &Path) -> Option<Path> {
        self.alias(path)?.2.clone()
    }

    fn alias(&self, path: &Path) -> Option<&(Path, Path, Option<Path>)> {
        self.aliases.iter().find(|(own, ..)| own.name == path.name && own.may_share_namespace(path))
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
        let family = Family::of(record);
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
        let path = self.items.path(record)?;
        Some(Item { path, record: record.name().to_owned(), span: record.span() })
    }

    /// The record of a generated item.
    pub fn record_of(&self, item: &Item) -> Option<Record<'r>> {
        self.by_span.get(&(item.span, item.record.as_str())).copied()
    }

    /// The view that all members of a class can be cast to.
    pub fn view(&self, class: &Class<'r>) -> Option<rust::Path> {
        match class {
            Class::Builtin(class) => Some(rust::Path::runtime(
                class.ancestors().find(|class| class.test == Test::View)?.name,
            )),
            Class::IntEnum(_) => Some(rust::Path::runtime("IntegerAttr")),
            Class::Interface(_) if self.import => None,
            Class::Def(record) | Class::Interface(record) => self.items.path(*record),
            Class::Any | Class::Declared(_) | Class::Foreign(_) => None,
        }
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

fn declared_name(record: Record<'_>) -> Option<Path> {
    cpp::type_name(record.string("cppName")?)
}

fn is_standard_class(name: &str) -> bool {
    ["Type", "Attribute", "Value", "Operation", "Region", "Block"].contains(&name)
        || Builtin::named(name).is_some()
}
