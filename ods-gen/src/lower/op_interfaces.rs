//! Lowers the interfaces of an op. Some of MLIR's are fields of the op's table, not Rust traits.

use super::Lowering;
use super::fields::text;
use super::identity::cpp_name;
use super::traits::Trait;
use crate::model::{Check, Op, StandardHook};
use crate::rust::{Expr, Path};
use crate::tablegen::Record;

/// MLIR's interfaces that the runtime has built in.
const BUILT_IN: &[&str] = &[
    "ConditionallySpeculatable",
    "InferTypeOpInterface",
    "MemoryEffectOpInterface",
    "OpAsmAttrInterface",
    "OpAsmOpInterface",
    "OpAsmTypeInterface",
    "RegionKindInterface",
    "SymbolOpInterface",
    "SymbolUserOpInterface",
    "TypedAttr",
];

const ASM_METHODS: &[&str] =
    &["getAsmResultNames", "getAsmBlockArgumentNames", "getAsmBlockNames", "getDefaultDialect"];

pub(super) fn is_built_in(interface: Record<'_>) -> bool {
    let namespace = text(interface, "cppNamespace");
    !namespace.is_empty()
        && cpp_name(namespace).is_empty()
        && BUILT_IN.contains(&text(interface, "cppInterfaceName"))
}

impl<'r> Lowering<'r, '_> {
    pub(super) fn op_interfaces(&mut self, op: &mut Op, record: Record<'r>, traits: &[Trait<'r>]) {
        for &listed in traits.iter().filter(|listed| listed.record.is_a("Interface")) {
            if is_built_in(listed.record) {
                self.built_in_interface(op, record, listed);
            } else {
                self.interface_check(op, listed);
            }
        }
        self.symbol(op, record, traits);
        op.behaviour.interfaces = self.implementations(&op.rust_name, traits, &|| op.accessors());
    }

    fn built_in_interface(&mut self, op: &mut Op, record: Record<'r>, listed: Trait<'r>) {
        let has_flag = |flag| op.behaviour.flags.contains(&flag);
        match listed.name() {
            "SymbolUserOpInterface" => {
                self.add_hook(op, StandardHook::VERIFY_SYMBOL_USES, listed.span)
            }
            "MemoryEffectOpInterface" if op.behaviour.effects.is_none() => {
                self.add_hook(op, StandardHook::EFFECTS, listed.span);
            }
            "ConditionallySpeculatable"
                if !has_flag("ALWAYS_SPECULATABLE") && !has_flag("RECURSIVELY_SPECULATABLE") =>
            {
                self.add_hook(op, StandardHook::SPECULATION, listed.span);
            }
            "RegionKindInterface" if !has_flag("GRAPH_REGIONS") => {
                self.region_kind(op, record, listed)
            }
            "OpAsmOpInterface" => self.asm_interface(op, record, listed),
            _ => {}
        }
    }

    /// The kind of the regions is a C++ method, which must be plain enough to read.
    fn region_kind(&mut self, op: &mut Op, record: Record<'r>, listed: Trait<'r>) {
        let members = text(record, "extraClassDeclaration");
        match (members.contains("RegionKind::Graph"), members.contains("RegionKind::SSACFG")) {
            (false, true) => {}
            (true, false) => op.behaviour.add_flag("GRAPH_REGIONS"),
            _ => {
                let error = self.error(
                    listed.span,
                    format!("nothing says which kind the regions of `{}` are", op.name),
                );
                self.refuse(error.help(
                    "add `HasOnlyGraphRegion`, or remove the interface if uses follow definitions",
                ));
                op.behaviour.add_flag("GRAPH_REGIONS");
            }
        }
    }

    fn asm_interface(&mut self, op: &mut Op, record: Record<'r>, listed: Trait<'r>) {
        self.check_overridden(listed, |name| ASM_METHODS.contains(&name), ASM_METHODS);
        let members = text(record, "extraClassDeclaration");
        let declares = |method| {
            members.contains(method)
                || listed.overridden().any(|name| name.as_str() == Some(method))
        };
        if declares("getAsmResultNames") && op.behaviour.result_names.is_none() {
            self.add_hook(op, StandardHook::RESULT_NAMES, listed.span);
        }
        if declares("getAsmBlockArgumentNames") {
            self.add_hook(op, StandardHook::ARGUMENT_NAMES, listed.span);
        }
        if declares("getAsmBlockNames") {
            self.add_hook(op, StandardHook::BLOCK_NAMES, listed.span);
        }
        if declares("getDefaultDialect") && op.behaviour.default_dialect.is_none() {
            // Ops return the name of their own dialect, so that stands in for C++ that is elsewhere.
            let dialect =
                returned_string(members, "getDefaultDialect").unwrap_or(&self.module.name);
            op.behaviour.default_dialect = Some(dialect.to_owned());
        }
    }

    /// Adds what an interface checks in every op that lists it.
    fn interface_check(&mut self, op: &mut Op, listed: Trait<'r>) {
        let Some(id) = self.catalog.find(listed.record) else {
            return;
        };
        let item = &self.catalog.items[id];
        // An imported op does not implement our interface until its user says so.
        let record = item.original.filter(|_| self.is_import()).unwrap_or(item.record);
        let path = match (record.filled("rustVerify"), record.filled("verify")) {
            (Some(_), _) => match self.interface_ref(id) {
                Some(interface) => Expr::path(Path::from(interface.handle.as_str()).join("check")),
                None => return,
            },
            (None, Some(_)) if self.is_checked_by_overlay(listed) => return,
            (None, Some(_)) => self.check_hook(listed.name(), listed.span),
            (None, None) => return,
        };
        let checks = match record.bool("verifyWithRegions") {
            Some(true) => &mut op.behaviour.region_checks,
            _ => &mut op.behaviour.checks,
        };
        if !checks.iter().any(|check| matches!(check, Check::Function(known) if *known == path)) {
            checks.push(Check::Function(path));
        }
    }
}

/// The string in the C++ `method() { return "..."; }`.
fn returned_string<'a>(members: &'a str, method: &str) -> Option<&'a str> {
    let (_, after) = members.split_once(method)?;
    let body = after.trim_start().strip_prefix("()")?.trim_start().strip_prefix('{')?;
    let literal = body.trim_start().strip_prefix("return")?.trim_start().strip_prefix('"')?;
    Some(literal.split_once('"')?.0)
}
