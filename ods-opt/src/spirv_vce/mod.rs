//! Works out the least version, the capabilities and the extensions that a `spirv.module` needs.

mod features;
#[rustfmt::skip]
mod generated;

use std::fmt::Display;

use ods_defs::spirv::{
    self, Availability, BuiltIn, Capability, Decoration, Extension, Requirements, TargetEnv,
    TargetEnvAttr, VerCapExtAttr, Version,
};
use ods_runtime::pass::PassInfo;
use ods_runtime::prelude::*;
use rustc_hash::FxHashSet;

use crate::spirv_abi::interface::is_listed;

pub use self::features::vulkan_features;
pub use self::generated::*;

/// `--spirv-update-vce`.
pub const PASS: PassInfo = UpdateVce::INFO;

impl Run for UpdateVce {
    fn run(&self, module: spirv::ModuleOp, ir: &mut Ir) -> Result {
        update_vce(module, ir)
    }
}

/// Sets the `vce_triple` of `module` to the least that its ops need.
///
/// # Errors
/// There is no `spirv.target_env` on or around the module, or an op needs what that target lacks.
pub fn update_vce(module: spirv::ModuleOp, ir: &mut Ir) -> Result {
    let Some(target) = TargetEnvAttr::lookup(*module, ir) else {
        return Err(module.error(ir, "missing 'spirv.target_env' attribute"));
    };
    let mut used = Used {
        target: TargetEnv::new(ir, target),
        version: Version::V1_0,
        capabilities: Vec::new(),
        extensions: Vec::new(),
    };
    let mut seen = FxHashSet::default();
    for op in module.walk_post_order(ir) {
        let mut requirements = Requirements::of_op(op, ir);
        let new_types = Requirements::types_of(op, ir).filter(|&ty| seen.insert(ty));
        new_types.for_each(|ty| requirements.add_type(ty, None, ir));
        used.add(&requirements, op, ir)?;
    }
    used.add_implied();
    // What MLIR overlooks comes last, so that the lists agree with its own as far as those go.
    let mut symbols = SymbolTables::new();
    for op in module.walk_post_order(ir) {
        used.add(&indirect_requirements(op, ir, &mut symbols), op, ir)?;
    }
    used.add_implied();
    used.add_what_capabilities_need();
    let triple = VerCapExtAttr::new(ir, used.version, &used.capabilities, &used.extensions);
    ir.set_attr(*module, "vce_triple", *triple);
    Ok(())
}

/// The first of `requirements` that `target` does not meet, as words that follow a subject.
pub(crate) fn shortfall(requirements: &Requirements, target: &TargetEnv) -> Option<String> {
    fn none_of(noun: &str, alternatives: &[impl Display]) -> String {
        let names: Vec<String> = alternatives.iter().map(ToString::to_string).collect();
        format!(
            "requires at least one {noun} in [{}] but none allowed in target environment",
            names.join(", ")
        )
    }
    let Requirements { min_version, max_version, extensions, capabilities } = requirements;
    let version = target.version();
    if version < *min_version {
        Some(format!(
            "requires min version {min_version} but target environment allows up to {version}"
        ))
    } else if version > *max_version {
        Some(format!("requires max version {max_version} but target environment has {version}"))
    } else if let Some(list) =
        capabilities.iter().find(|list| target.pick_capability(list).is_none())
    {
        Some(none_of("capability", list))
    } else {
        let list = extensions.iter().find(|list| target.pick_extension(list).is_none())?;
        Some(none_of("extension", list))
    }
}

/// What the ops so far use of a target, in the order of first use.
struct Used {
    target: TargetEnv,
    version: Version,
    capabilities: Vec<Capability>,
    extensions: Vec<Extension>,
}

fn add_new<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

impl Used {
    fn add(&mut self, requirements: &Requirements, op: Op, ir: &Ir) -> Result {
        if let Some(shortfall) = shortfall(requirements, &self.target) {
            return Err(Error::new(format!("'{}' {shortfall}", op.name(ir))).at(op.location(ir)));
        }
        self.version = self.version.max(requirements.min_version);
        let capabilities = requirements.capabilities.iter();
        add_new(
            &mut self.capabilities,
            capabilities.filter_map(|list| self.target.pick_capability(list)),
        );
        let extensions = requirements.extensions.iter();
        add_new(
            &mut self.extensions,
            extensions.filter_map(|list| self.target.pick_extension(list)),
        );
        Ok(())
    }

    fn add_implied(&mut self) {
        let implied: Vec<_> =
            self.capabilities.iter().flat_map(|capability| capability.with_implied()).collect();
        add_new(&mut self.capabilities, implied);
    }

    /// A target that has a capability has what that needs, even if its lists leave it out.
    fn add_what_capabilities_need(&mut self) {
        for needed in self.capabilities.iter().map(|capability| capability.availability()) {
            self.version = self.version.max(needed.min_version);
            if !needed.extensions.iter().any(|extension| self.extensions.contains(extension)) {
                let picked = self.target.pick_extension(needed.extensions);
                self.extensions.extend(picked.or(needed.extensions.first().copied()));
            }
        }
    }
}

/// What an op needs through its decorations, its interface, the buffers that it passes, or the
/// width of what it updates atomically.
fn indirect_requirements(op: Op, ir: &Ir, symbols: &mut SymbolTables) -> Requirements {
    let mut requirements = Requirements::default();
    for attr in op.discardable_attrs(ir) {
        match attr.name.as_str(ir) {
            "no_signed_wrap" => requirements.add(Decoration::NoSignedWrap.availability()),
            "no_unsigned_wrap" => requirements.add(Decoration::NoUnsignedWrap.availability()),
            _ => {}
        }
    }
    if let Some(variable) = op.cast::<spirv::GlobalVariableOp>(ir) {
        let built_in = variable.built_in(ir).and_then(|name| name.parse::<BuiltIn>().ok());
        requirements.add(built_in.map(BuiltIn::availability).unwrap_or_default());
    } else if op.is::<spirv::EntryPointOp>(ir) {
        let interface = op.attr(ir, "interface").and_then(|list| list.as_array(ir));
        let mut variables = (interface.unwrap_or_default().iter())
            .filter_map(|&name| symbols.resolve(ir, op, name)?.cast::<spirv::GlobalVariableOp>(ir));
        if variables.any(|variable| !is_listed(variable.type_(ir), Version::V1_3, ir)) {
            requirements.add(Availability::ANY.since(Version::V1_4));
        }
    } else if op.is::<spirv::FunctionCallOp>(ir) {
        let mut pointers = op.operand_types(ir).filter_map(|ty| ty.cast::<spirv::PointerType>(ir));
        if pointers.any(|pointer| pointer.storage_class(ir) == spirv::StorageClass::StorageBuffer) {
            requirements.add_capability(&[Capability::VariablePointersStorageBuffer]);
        }
    }
    requirements.add_capability(atomic_capability(op, ir));
    requirements
}

/// What an atomic op needs for the width of its result, beyond what all of its kind need.
pub(crate) fn atomic_capability(op: Op, ir: &Ir) -> &'static [Capability] {
    let Some(ty) = op.result_types(ir).next() else {
        return &[];
    };
    match (op.is::<spirv::EXTAtomicFAddOp>(ir), ty.bit_width(ir)) {
        (true, Some(16)) => &[Capability::AtomicFloat16AddEXT],
        (true, Some(32)) => &[Capability::AtomicFloat32AddEXT],
        (true, _) => &[Capability::AtomicFloat64AddEXT],
        (false, Some(64)) if ty.is_integer(ir) && op.attr(ir, "memory_scope").is_some() => {
            &[Capability::Int64Atomics]
        }
        (false, _) => &[],
    }
}
