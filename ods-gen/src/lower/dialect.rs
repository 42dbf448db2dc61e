//! Lowers the fields of a dialect that name other dialects and its attributes on other ops.

use std::collections::BTreeSet;

use super::Lowering;
use super::homes::Home;
use super::identity::cpp_name;
use crate::diagnostic::Diagnostic;
use crate::expr::RustType;
use crate::model::{Check, Dependency, DiscardableAttr, Module};
use crate::naming::{self, Scope};
use crate::rust::Node;
use crate::tablegen::{Record, Value};

/// The bundled dialects, by their C++ classes without `Dialect`.
const BUNDLED: &[(&str, &str)] = &[
    ("Affine", "affine"),
    ("Arith", "arith"),
    ("Bufferization", "bufferization"),
    ("Builtin", "builtin"),
    ("Complex", "complex"),
    ("ControlFlow", "cf"),
    ("Func", "func"),
    ("GPU", "gpu"),
    ("Index", "index"),
    ("Linalg", "linalg"),
    ("Math", "math"),
    ("MemRef", "memref"),
    ("SCF", "scf"),
    ("SPIRV", "spirv"),
    ("Tensor", "tensor"),
    ("UB", "ub"),
    ("Vector", "vector"),
];

impl<'r> Lowering<'r, '_> {
    /// The dialects that are registered along with `dialect`.
    pub(super) fn dependencies(&mut self, dialect: Record<'r>) -> Vec<Dependency> {
        let mut all: Vec<Dependency> = Vec::new();
        for listed in dialect.list("dependentDialects") {
            let is_new = |found: &Dependency| all.iter().all(|known| known.name != found.name);
            let found = self.dependency(listed).filter(is_new);
            all.extend(found.filter(|found| found.name != self.module.name));
        }
        all
    }

    fn dependency(&mut self, listed: Value<'r>) -> Option<Dependency> {
        let written = listed.as_str()?;
        let (namespace, class) =
            cpp_name(written).rsplit_once("::").unwrap_or(("", cpp_name(written)));
        let is_it = |home: &&Home<'_>| {
            home.record.is_some_and(|record| record.name().replace('_', "") == class)
                && home.namespace.ends_with(namespace)
        };
        let home = self.catalog.homes.iter().find(is_it);
        if let Some(Home { name, path: Some(path), .. }) = home {
            return Some(Dependency { name: name.clone(), module: Some(path.clone()) });
        }
        let stem = class.strip_suffix("Dialect").unwrap_or(class);
        let bundled = BUNDLED.iter().find(|(known, _)| *known == stem).map(|&(_, name)| name);
        if self.is_import() {
            // A dialect's namespace nearly always has its name.
            let guess =
                || namespace.rsplit("::").next().filter(|last| !last.is_empty()).unwrap_or(stem);
            let name = home.map(|home| home.name.as_str()).or(bundled).unwrap_or_else(guess);
            return Some(Dependency { name: name.to_lowercase(), module: None });
        }
        if let Some(name) = bundled {
            self.module.bundled_dialects.insert(name.to_owned());
            return Some(Dependency {
                name: name.to_owned(),
                module: Some(format!("ods_defs::{name}")),
            });
        }
        let message = format!("`{written}` is not known, so it is not registered with the dialect");
        let warning = Diagnostic::warning(listed.span(), message);
        self.diagnostics.push(warning.help("include the file that defines it"));
        None
    }

    /// Lets an import read the dialects whose types or attributes its checks know only by their text.
    pub(super) fn depend_on_named_dialects(&mut self) {
        let Module { name: own, dialect: Some(dialect), constraints, ops, .. } = &mut self.module
        else {
            return;
        };
        let checks =
            ops.iter().flat_map(|op| &op.behaviour.checks).filter_map(|check| match check {
                Check::Condition(condition, _) => Some(condition),
                Check::Function(_) => None,
            });
        let mut named = BTreeSet::new();
        for condition in
            constraints.iter().map(|constraint| &constraint.condition.code).chain(checks)
        {
            condition.walk(&mut |part| {
                if let Some((function, [_, _, dialect, ..])) = part.as_call()
                    && ["is_spelled", "belongs_to"].contains(&function.name())
                    && let Node::Str(name) = dialect.node()
                {
                    named.insert(name.clone());
                }
            });
        }
        named.retain(|name| {
            name != own && dialect.dependencies.iter().all(|known| known.name != *name)
        });
        dialect
            .dependencies
            .extend(named.into_iter().map(|name| Dependency { name, module: None }));
    }

    pub(super) fn discardable_attrs(&mut self, dialect: Record<'r>) -> Vec<DiscardableAttr> {
        let mut constants = Scope::new(&["INFO"]);
        let arguments = dialect.dag("discardableAttrs").into_iter().flat_map(|dag| dag.args());
        let attrs = arguments.filter_map(|argument| {
            let Some((name, class)) = argument.name().zip(argument.value.as_str()) else {
                let error =
                    self.error(argument.name_span(), "expected a class of attributes and a name");
                self.refuse(error.help("write it as `\"::mlir::UnitAttr\":$kernel`"));
                return None;
            };
            let is_view =
                |ty: &RustType| matches!(ty, RustType::AttrView(_) | RustType::AttrDef(_));
            Some(DiscardableAttr {
                name: format!("{}.{name}", self.module.name),
                constant: constants.claim(naming::shouty(name)),
                view: self
                    .translator
                    .cpp_type(class)
                    .filter(is_view)
                    .unwrap_or(RustType::Attr)
                    .owned(),
            })
        });
        attrs.collect()
    }
}
