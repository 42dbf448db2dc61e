//! Reads the `traits` of an op, a type or an attribute.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Lowering;
use super::fields::text;
use crate::model::InterfaceKind;
use crate::source::Span;
use crate::tablegen::{Record, Value};

/// One trait of a definition.
#[derive(Clone, Copy)]
pub(super) struct Trait<'r> {
    pub record: Record<'r>,
    /// The entry of the definition's list that it comes from.
    pub span: Span,
    /// Whether it is only there as the base of an interface.
    pub is_implied: bool,
    name: &'r str,
}

impl<'r> Trait<'r> {
    fn new(record: Record<'r>, span: Span, is_implied: bool) -> Self {
        let name = if record.is_a("Interface") {
            text(record, "cppInterfaceName")
        } else {
            let full = text(record, "trait");
            let class = full.split_once('<').map_or(full, |(class, _)| class);
            let class = class.strip_suffix("::Trait").unwrap_or(class);
            class.rsplit(':').next().unwrap_or_default()
        };
        Self { record, span, is_implied, name }
    }

    /// The trait `record`, which is listed by way of this one.
    fn member(self, record: Record<'r>) -> Self {
        Self::new(record, self.span, self.is_implied)
    }

    /// The C++ name, without namespace or parameters; empty for a trait that has none.
    pub fn name(self) -> &'r str {
        self.name
    }

    /// What stands in the angle brackets of the C++ name.
    pub fn parameters(self) -> &'r str {
        let inside =
            text(self.record, "trait").split_once('<').and_then(|(_, rest)| rest.rsplit_once('>'));
        inside.map_or("", |(parameters, _)| parameters)
    }

    /// Whether it is in the namespace of MLIR's own traits.
    pub fn is_standard(self) -> bool {
        let namespace = text(self.record, "cppNamespace");
        let class = text(self.record, "trait").split('<').next().unwrap_or_default();
        self.record.is_a("GenInternalTrait")
            || namespace.starts_with("::mlir::")
                && namespace.ends_with("Trait")
                && !class.contains("::")
    }

    /// Whether it is a `Declare...InterfaceMethods`.
    pub fn is_declared(self) -> bool {
        self.record.is_a("DeclareInterfaceMethods")
    }

    /// The methods with defaults that a `Declare...InterfaceMethods` asks for all the same.
    pub fn overridden(self) -> impl Iterator<Item = Value<'r>> {
        self.record.list("alwaysOverriddenMethods")
    }
}

impl<'r> Lowering<'r, '_> {
    /// The traits of `owner`, which is of the kind `kind`: lists are flattened, the bases of
    /// interfaces come before them, and none is there twice.
    pub(super) fn traits(&mut self, owner: Record<'r>, kind: InterfaceKind) -> Vec<Trait<'r>> {
        let mut traits = Vec::new();
        let mut seen = FxHashSet::default();
        for value in owner.list("traits") {
            let Some(record) = value.as_record() else {
                self.report(self.error(value.span(), "expected a trait"));
                continue;
            };
            flatten(Trait::new(record, value.span(), false), &mut seen, &mut traits);
        }
        traits.retain(|&listed| {
            match subject_of(listed.record).filter(|&subject| subject != kind) {
                Some(subject) => {
                    let message = format!(
                        "`{}` is a trait of {}, not of {}",
                        display(listed),
                        plural(subject),
                        plural(kind)
                    );
                    self.refuse(self.error(listed.span, message));
                    false
                }
                None => true,
            }
        });
        for &listed in &traits {
            self.check_dependencies(listed, &traits);
        }
        traits
    }

    fn check_dependencies(&mut self, listed: Trait<'r>, all: &[Trait<'r>]) {
        let (mut needed, mut seen) = (Vec::new(), FxHashSet::default());
        for record in listed.record.list("dependentTraits").records() {
            flatten(listed.member(record), &mut seen, &mut needed);
        }
        for need in needed {
            let is_it = |other: &Trait<'_>| {
                other.record == need.record
                    || !need.name().is_empty() && other.name() == need.name()
            };
            if !all.iter().any(is_it) {
                let message = format!("`{}` needs the trait `{}`", display(listed), display(need));
                self.refuse(self.error(listed.span, message).help("add it to the list"));
            }
        }
    }
}

fn flatten<'r>(
    listed: Trait<'r>,
    seen: &mut FxHashSet<(Record<'r>, bool)>,
    all: &mut Vec<Trait<'r>>,
) {
    let record = listed.record;
    if !seen.insert((record, listed.is_implied)) {
        return;
    }
    if record.is_a("TraitList") {
        for record in record.list("traits").records() {
            flatten(listed.member(record), seen, all);
        }
        return;
    }
    for record in record.list("baseInterfaces").records().chain(implemented(record)) {
        flatten(Trait::new(record, listed.span, true), seen, all);
    }
    all.push(listed);
}

/// The interface that `record` implements, if it is a `RustImpl`.
pub(super) fn implemented(record: Record<'_>) -> Option<Record<'_>> {
    record.record("interface").filter(|_| record.is_a("RustImpl"))
}

/// Where the trait with the C++ name `name` is listed, if it is among `traits`.
pub(super) fn listed_at(traits: &[Trait<'_>], name: &str) -> Option<Span> {
    traits.iter().find(|listed| listed.name() == name).map(|listed| listed.span)
}

fn subject_of(record: Record<'_>) -> Option<InterfaceKind> {
    if record.is_a("DialectInterface") {
        return Some(InterfaceKind::Dialect);
    }
    record.superclasses().find_map(|class| match class {
        "NativeOpTrait" | "ParamNativeOpTrait" | "GenInternalOpTrait" | "PredOpTrait"
        | "OpInterfaceTrait" | "RustHook" | "ResultName" | "DefaultDialect" | "Marker" => {
            Some(InterfaceKind::Op)
        }
        "NativeTypeTrait" | "ParamNativeTypeTrait" | "PredTypeTrait" | "TypeInterface" => {
            Some(InterfaceKind::Type)
        }
        "NativeAttrTrait" | "ParamNativeAttrTrait" | "PredAttrTrait" | "AttrInterface" => {
            Some(InterfaceKind::Attr)
        }
        _ => None,
    })
}

/// The kind of the interface `record`.
pub(super) fn interface_kind(record: Record<'_>) -> InterfaceKind {
    subject_of(record).unwrap_or(InterfaceKind::Op)
}

/// A trait's name as its user wrote it.
pub(super) fn display(listed: Trait<'_>) -> &str {
    match listed.record.is_anonymous() {
        true => class_of(listed.record),
        false => listed.record.name(),
    }
}

/// The names of the entries of `owner`'s list, but not of those that only say how its Rust is made.
pub(super) fn listed_names(owner: Record<'_>) -> Vec<String> {
    let names = owner.list("traits").records().filter_map(|record| {
        let record = implemented(record).unwrap_or(record);
        let is_rust = ["RustHook", "RustItems", "RustVtable", "ResultName"]
            .iter()
            .any(|class| record.is_a(class));
        (!is_rust).then(|| match record.is_anonymous() {
            true => record.string("cppInterfaceName").unwrap_or(class_of(record)),
            false => record.name(),
        })
    });
    names.collect::<IndexSet<_, FxBuildHasher>>().into_iter().map(str::to_owned).collect()
}

/// The last class that `record` derives from.
pub(super) fn class_of(record: Record<'_>) -> &str {
    record.superclasses().next_back().unwrap_or_default()
}

pub(super) fn plural(kind: InterfaceKind) -> &'static str {
    match kind {
        InterfaceKind::Op => "ops",
        InterfaceKind::Type => "types",
        InterfaceKind::Attr => "attributes",
        InterfaceKind::Dialect => "dialects",
    }
}
