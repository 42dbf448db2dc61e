//! Every op, type, attribute, enum and interface of the input, with its module and its Rust name.
//!
//! Files are evaluated alone, so one definition can be several records; here it is one item.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::counterparts::{Counterparts, RUNTIME};
use super::fields::text;
use super::homes::{self, Home};
use super::identity::{ItemKind, class_name, cpp_name, dialect_name, identity, kind_of, op_name};
use super::{def, enums, op_interfaces, rust};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::expr::{self};
use crate::model::Options;
use crate::naming::{self, Scope};
use crate::rust::{Path as RustPath, Ty};
use crate::source::{SourceMap, Span};
use crate::tablegen::{Record, Records};

/// The names of types and values that generated code uses unqualified.
pub(super) const RESERVED: &[&str] = &[
    "Attr", "Block", "Box", "Clone", "Context", "Copy", "DIALECT", "Debug", "Default", "Dialect",
    "Eq", "Err", "Fn", "FnMut", "From", "Hash", "Hooks", "Into", "Ir", "Iterator", "M", "Model",
    "None", "Ok", "Op", "Option", "Ord", "PASSES", "RULES", "Region", "Result", "Send", "Sized",
    "Some", "String", "Sync", "T", "ToOwned", "Type", "Value", "Vec",
];

/// An index into [`Catalog::items`].
pub(super) type ItemId = usize;

/// Where an item's Rust code is.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    /// In the module of this home.
    Home(usize),
    /// In the module with this path.
    Module(String),
    /// In this bundled dialect.
    Bundled(&'static str),
    Nowhere,
}

pub(super) struct Item<'r> {
    pub record: Record<'r>,
    pub kind: ItemKind,
    pub rust_name: String,
    /// For an interface that we bundle, MLIR's definition, in whose place `record` is ours.
    pub original: Option<Record<'r>>,
    /// False for an enum from elsewhere, until something uses it.
    pub is_wanted: Cell<bool>,
    place: Place,
    /// The dialect that was defined last before it.
    follows: Option<usize>,
    /// The Rust names of its cases or parameters, by their names in the definition.
    members: OnceCell<Vec<(String, String)>>,
    /// The position of the first member with each name in the definition.
    positions: OnceCell<FxHashMap<String, usize>>,
}

impl Item<'_> {
    pub fn members(&self) -> &[(String, String)] {
        self.members.get_or_init(|| match self.kind {
            ItemKind::Enum => enums::case_names(self.record),
            _ => def::parameter_names(self.record),
        })
    }

    /// The Rust name of the case or parameter `td_name`.
    pub fn member(&self, td_name: &str) -> Option<&str> {
        let members = self.members();
        let positions = self.positions.get_or_init(|| {
            members.iter().enumerate().rev().map(|(at, (name, _))| (name.clone(), at)).collect()
        });
        Some(&members[*positions.get(td_name)?].1)
    }
}

pub(super) struct Catalog<'r> {
    pub homes: Vec<Home<'r>>,
    pub items: Vec<Item<'r>>,
    pub input_names: Vec<String>,
    pub enum_methods: Vec<Record<'r>>,
    /// The dialects of the types and attributes that were asked for and have no Rust code.
    pub missing_dialects: RefCell<BTreeSet<&'r str>>,
    /// The bundled dialects whose interfaces were asked for.
    pub bundled_dialects: RefCell<BTreeSet<&'static str>>,
    /// The records that a TableGen error has touched. They keep their names, and are not checked.
    pub damaged: FxHashSet<Record<'r>>,
    /// The mistakes that an import lets pass, until a module takes them.
    pub tolerated: RefCell<Vec<Diagnostic>>,
    by_place: FxHashMap<(Span, &'r str), ItemId>,
    by_class: FxHashMap<&'r str, Vec<ItemId>>,
    /// The ops, by the names of their records and by those in the IR.
    ops_by_name: OnceCell<FxHashMap<String, ItemId>>,
    enums_by_rust_name: FxHashMap<String, Vec<ItemId>>,
    is_import: bool,
}

impl<'r> Catalog<'r> {
    pub fn new(
        files: &'r [Records],
        counterparts: &'r Counterparts,
        sources: &SourceMap,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let file_name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
        let input_names: Vec<String> = sources.inputs().filter_map(file_name).collect();
        let first_input = input_names.first().map_or("", String::as_str);
        // Its definitions take nothing from a dialect but its name.
        let is_harmless =
            |record: Record<'_>| record.is_a("Dialect") && !text(record, "name").is_empty();
        let damaged = files.iter().flat_map(|file| file.damaged(is_harmless)).collect();
        let mut catalog = Self {
            homes: homes::homes(files, sources, options, first_input, &damaged, diagnostics),
            items: Vec::new(),
            input_names,
            enum_methods: files
                .iter()
                .flat_map(|file| file.derived_from("RustEnumMethod"))
                .filter(|method| !damaged.contains(method))
                .collect(),
            damaged,
            missing_dialects: RefCell::default(),
            bundled_dialects: RefCell::default(),
            tolerated: RefCell::default(),
            by_place: FxHashMap::default(),
            by_class: FxHashMap::default(),
            ops_by_name: OnceCell::new(),
            enums_by_rust_name: FxHashMap::default(),
            is_import: options.import,
        };
        catalog.collect(files, diagnostics);
        for id in 0..catalog.items.len() {
            catalog.items[id].place = catalog.place(&catalog.items[id], sources);
            catalog.use_counterpart(id, counterparts, sources);
        }
        for record in files.iter().flat_map(|file| file.derived_from("RustInterfaceModule")) {
            diagnostics.report(catalog.move_interface(record, sources));
        }
        catalog.name_items();
        for (id, item) in catalog.items.iter().enumerate() {
            if item.kind == ItemKind::Enum {
                catalog.enums_by_rust_name.entry(item.rust_name.clone()).or_default().push(id);
            }
        }
        catalog
    }

    fn collect(&mut self, files: &'r [Records], diagnostics: &mut Diagnostics) {
        let mut by_identity: FxHashMap<_, ItemId> = FxHashMap::default();
        for file in files {
            let mut follows = None;
            for record in file.iter() {
                if record.is_a("Dialect") && text(record, "name") != "builtin" {
                    let home = self.home_named(text(record, "name"));
                    follows = home.filter(|&home| !self.homes[home].is_bundled).or(follows);
                }
                let Some(kind) = kind_of(record) else {
                    continue;
                };
                let id = *by_identity.entry(identity(record, kind)).or_insert(self.items.len());
                self.by_place.insert((record.span(), record.name()), id);
                match self.items.get(id) {
                    Some(known) if self.is_import => {
                        self.tolerated.get_mut().extend(redefinition(known, record))
                    }
                    Some(known) => diagnostics.extend(redefinition(known, record)),
                    None => self.add(record, kind, follows),
                }
            }
        }
    }

    fn add(&mut self, record: Record<'r>, kind: ItemKind, follows: Option<usize>) {
        self.by_class.entry(class_name(record, kind)).or_default().push(self.items.len());
        self.items.push(Item {
            record,
            kind,
            rust_name: String::new(),
            original: None,
            is_wanted: Cell::new(true),
            place: Place::Nowhere,
            follows,
            members: OnceCell::new(),
            positions: OnceCell::new(),
        });
    }

    fn home_named(&self, name: &str) -> Option<usize> {
        self.homes.iter().position(|home| home.name == name)
    }

    fn place(&self, item: &Item<'r>, sources: &SourceMap) -> Place {
        let record = item.record;
        if let ItemKind::Op | ItemKind::Def = item.kind {
            let home = self.home_named(dialect_name(record));
            return home.map_or(Place::Nowhere, Place::Home);
        }
        let bundled = sources.bundled_dialect(record.span().file());
        if let Some(home) = bundled.and_then(|dialect| self.home_named(dialect)) {
            return Place::Home(home);
        }
        let Some(first) = self.generated_homes().next() else {
            return Place::Nowhere;
        };
        let has_no_dialect = self.homes[first].record.is_none();
        if item.kind == ItemKind::Interface {
            if op_interfaces::is_built_in(record) {
                return Place::Nowhere;
            } else if record.is_a("StandardInterface") {
                // A file with nothing else in it is the runtime's own list of them.
                let is_runtime = has_no_dialect
                    && self.items.iter().all(|item| item.record.span().in_base_file());
                return if is_runtime {
                    Place::Home(first)
                } else {
                    Place::Module("rt::interfaces".to_owned())
                };
            } else if record.span().in_base_file() {
                return Place::Nowhere;
            }
        }
        if has_no_dialect && homes::is_in_input(record, sources) {
            return Place::Home(first);
        }
        let home = self.home_by_namespace(item).or(item.follows).unwrap_or(first);
        let is_at_hand = self.homes[home].is_generated || self.homes[home].path.is_some();
        if is_at_hand && !record.span().in_prelude() {
            Place::Home(home)
        } else if item.kind == ItemKind::Enum {
            item.is_wanted.set(false);
            Place::Home(first)
        } else {
            Place::Nowhere
        }
    }

    /// Puts our definition in the place of the item `id`, if it is an interface that we bundle.
    fn use_counterpart(&mut self, id: ItemId, all: &'r Counterparts, sources: &SourceMap) {
        let Some((ours, holder)) = all.of(self.items[id].record, sources) else {
            return;
        };
        let is_generated =
            |name| self.home_named(name).is_some_and(|home| self.homes[home].is_generated);
        // An imported dialect takes the place of the bundled one, and of those that are built on it.
        if is_generated(holder) || ["linalg", "vector"].contains(&holder) && is_generated("arith") {
            return;
        }
        self.by_place.insert((ours.span(), ours.name()), id);
        let item = &mut self.items[id];
        item.original = Some(std::mem::replace(&mut item.record, ours));
        item.place = match holder {
            RUNTIME => Place::Module("rt::interfaces".to_owned()),
            dialect => Place::Bundled(dialect),
        };
    }

    /// The dialect with the innermost C++ namespace that holds `item`.
    fn home_by_namespace(&self, item: &Item<'r>) -> Option<usize> {
        let namespace = cpp_name(text(item.record, "cppNamespace"));
        let holds = |home: &Home<'_>| {
            let inner = namespace.strip_prefix(home.namespace);
            !home.namespace.is_empty()
                && !home.is_bundled
                && inner.is_some_and(|inner| inner.is_empty() || inner.starts_with("::"))
        };
        let holders = self.homes.iter().enumerate().filter(|(_, home)| holds(home));
        let best = holders
            .max_by_key(|&(index, home)| (home.namespace.len(), item.follows == Some(index)));
        best.map(|(index, _)| index)
    }

    fn move_interface(
        &mut self,
        module: Record<'r>,
        sources: &SourceMap,
    ) -> Result<(), Diagnostic> {
        let interface = module.record("interface").and_then(|interface| self.find(interface));
        if let (Some(id), Some(path)) = (interface, module.field("path"))
            && !homes::is_in_input(self.items[id].record, sources)
        {
            self.items[id].place = Place::Module(rust::module_path(path)?);
        }
        Ok(())
    }

    /// Gives each item a name that is free in its module, along with the names made from it.
    fn name_items(&mut self) {
        let mut scopes: Vec<Scope> = self.homes.iter().map(|_| Scope::new(RESERVED)).collect();
        for (scope, home) in scopes.iter_mut().zip(&self.homes) {
            scope.claim(home.rust_name.clone());
        }
        let plain = |item: &Item<'r>| {
            (item.place.clone(), naming::camel(class_name(item.record, item.kind)))
        };
        let mut classes: FxHashMap<_, FxHashSet<&str>> = FxHashMap::default();
        for item in &self.items {
            classes.entry(plain(item)).or_default().insert(class_name(item.record, item.kind));
        }
        // Adopted enums come last, so that they change no other name.
        let mut items: Vec<&mut Item<'r>> = self.items.iter_mut().collect();
        items.sort_by_key(|item| !item.is_wanted.get());
        for item in items {
            let name = match (item.kind, item.record.is_anonymous()) {
                (ItemKind::Op, true) => {
                    naming::camel(&format!("{}_op", text(item.record, "opName")))
                }
                // Classes that differ only in their underscores have those spelled out.
                _ if classes[&plain(item)].len() > 1 => {
                    naming::camel(&class_name(item.record, item.kind).replace('_', "_underscore_"))
                }
                _ => plain(item).1,
            };
            let Place::Home(home) = item.place else {
                item.rust_name = name;
                continue;
            };
            let scope = &mut scopes[home];
            let prefixed = || naming::camel(&format!("{}_{name}", self.homes[home].name));
            let name = match naming::camel(item.record.name()) {
                _ if scope.is_free(&name) => name,
                full if !item.record.is_anonymous() && scope.is_free(&full) => full,
                _ if RESERVED.contains(&name.as_str()) => prefixed(),
                _ => name,
            };
            item.rust_name = scope.claim_family(name, |name| relatives(name, item.kind));
        }
    }

    pub fn generated_homes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.homes.len()).filter(|&home| self.homes[home].is_generated)
    }

    pub fn items_of(&self, home: usize) -> impl Iterator<Item = (ItemId, &Item<'r>)> {
        self.items.iter().enumerate().filter(move |(_, item)| item.place == Place::Home(home))
    }

    pub fn is_in(&self, id: ItemId, home: usize) -> bool {
        self.items[id].place == Place::Home(home)
    }

    pub fn find(&self, record: Record<'r>) -> Option<ItemId> {
        self.find_at(record.span(), record.name())
    }

    pub fn find_at(&self, span: Span, name: &str) -> Option<ItemId> {
        let by_place: &FxHashMap<(Span, &str), ItemId> = &self.by_place;
        by_place.get(&(span, name)).copied()
    }

    pub fn ops(&self) -> impl DoubleEndedIterator<Item = (ItemId, Record<'r>)> {
        let ops = self.items.iter().enumerate().filter(|(_, item)| item.kind == ItemKind::Op);
        ops.map(|(id, item)| (id, item.record))
    }

    /// The first op that is called `name` as a record or in the IR.
    pub fn op_called(&self, name: &str) -> Option<ItemId> {
        let names = |(id, op): (_, Record<'_>)| [(op.name().to_owned(), id), (op_name(op), id)];
        let by_name = self.ops_by_name.get_or_init(|| self.ops().rev().flat_map(names).collect());
        by_name.get(name).copied()
    }

    /// The enums whose Rust names occur in the type `ty`, in the order of their definitions.
    pub fn enums_named_in(&self, ty: &Ty) -> Vec<ItemId> {
        let named = ty.parts().filter_map(|part| match part {
            Ty::Named(path, _) => self.enums_by_rust_name.get(path.name()),
            _ => None,
        });
        let mut ids: Vec<ItemId> = named.flatten().copied().collect();
        ids.sort_unstable();
        ids
    }

    /// The item that the C++ name `name` means in `home`.
    pub fn resolve(&self, name: &str, kind: ItemKind, home: usize) -> Option<ItemId> {
        let (is_bare, name) = (!name.contains("::"), cpp_name(name));
        let (namespace, class) = name.rsplit_once("::").unwrap_or(("", name));
        let fits = |id: &ItemId| {
            let record = self.items[*id].original.unwrap_or(self.items[*id].record);
            let own = record.record("dialect").filter(|_| kind == ItemKind::Def).unwrap_or(record);
            let ends_well = |own| {
                let outer = cpp_name(text(own, "cppNamespace")).strip_suffix(namespace);
                outer.is_some_and(|outer| outer.is_empty() || outer.ends_with("::"))
            };
            let is_near = self.items[*id].place == Place::Home(home);
            self.items[*id].kind == kind
                && (ends_well(own) || ends_well(record) || is_bare && is_near)
        };
        let candidates = self.by_class.get(class)?.iter().copied().filter(fits);
        candidates.min_by_key(|&id| self.items[id].place != Place::Home(home))
    }

    /// The path from `home` to `name` in the module of the item `id`, if it has one.
    pub fn path_beside(&self, id: ItemId, name: &str, home: usize) -> Option<String> {
        let item = &self.items[id];
        item.is_wanted.set(true);
        let module = match &item.place {
            Place::Home(own) if *own == home => return Some(name.to_owned()),
            Place::Home(own) => self.homes[*own].path.as_ref()?,
            Place::Module(module) => module,
            Place::Bundled(dialect) => {
                self.bundled_dialects.borrow_mut().insert(dialect);
                return Some(format!("ods_defs::{dialect}::{name}"));
            }
            Place::Nowhere => return None,
        };
        Some(format!("{module}::{name}"))
    }

    pub fn path(&self, id: ItemId, home: usize) -> Option<String> {
        self.path_beside(id, &self.items[id].rust_name, home)
    }

    fn member(&self, owner: Record<'r>, name: &str) -> String {
        let member = self.find(owner).and_then(|id| self.items[id].member(name));
        member.map_or_else(|| naming::snake(name), str::to_owned)
    }
}

/// The catalog as one module sees it.
pub(super) struct View<'r> {
    pub catalog: &'r Catalog<'r>,
    pub home: usize,
}

impl<'r> expr::Items<'r> for View<'r> {
    fn namespace(&self) -> &'r str {
        self.catalog.homes[self.home].namespace
    }

    fn path(&self, record: Record<'r>) -> Option<RustPath> {
        let (catalog, id) = (self.catalog, self.catalog.find(record)?);
        let path = match catalog.items[id].kind {
            // An imported type may list an interface that nobody has implemented for it yet.
            ItemKind::Interface if catalog.is_import => None,
            ItemKind::Interface => {
                catalog.path_beside(id, &naming::handle(&catalog.items[id].rust_name), self.home)
            }
            ItemKind::Def => catalog.path(id, self.home).or_else(|| {
                catalog.missing_dialects.borrow_mut().insert(dialect_name(record));
                None
            }),
            _ => catalog.path(id, self.home),
        };
        path.as_deref().map(RustPath::from)
    }

    fn op(&self, class: &str) -> Option<crate::rust::Path> {
        let id = self.catalog.resolve(class, ItemKind::Op, self.home)?;
        Some(self.catalog.path(id, self.home)?.as_str().into())
    }

    fn trait_flag(&self, name: &str) -> Option<&'static str> {
        super::op_traits::flag_of(name)
    }

    fn case(&self, enumeration: Record<'r>, case: Record<'r>) -> String {
        let mut cases = enumeration.list("enumerants").records();
        let first = cases
            .find(|other| other.int("value") == case.int("value"))
            .filter(|_| !expr::is_flag_set(enumeration));
        self.catalog.member(enumeration, text(first.unwrap_or(case), "symbol"))
    }

    fn getter(&self, def: Record<'r>, parameter: &str) -> String {
        self.catalog.member(def, parameter)
    }
}

fn redefinition(known: &Item<'_>, record: Record<'_>) -> Option<Diagnostic> {
    let is_copy = record.span() == known.record.span()
        || record.is_anonymous()
        || record.is_a("DeclareInterfaceMethods");
    (known.kind == ItemKind::Interface && !is_copy && !op_interfaces::is_built_in(record)).then(
        || {
            let message =
                format!("there is already an interface `{}`", class_name(record, known.kind));
            Diagnostic::error(record.span(), message)
                .note(known.record.span(), "it is defined here")
        },
    )
}

/// The other names that an item's code takes.
fn relatives(name: &str, kind: ItemKind) -> Vec<String> {
    match kind {
        ItemKind::Op => vec![naming::builder(name), naming::operands(name)],
        ItemKind::Def => vec![naming::storage(name)],
        ItemKind::Interface => vec![naming::handle(name), naming::vtable(name)],
        ItemKind::Enum => Vec::new(),
    }
}
