//! The capabilities and extensions that a binary declares: those that its module lists, and those
//! that it turns out to use.

use std::fmt::Display;

use ods_defs::spirv::{
    Availability, Capability, Extension, Instruction, InstructionKind, MemoryModel, Opcode,
    PointerType, Requirements, StorageClass, TargetEnv, VerCapExtAttr, Version,
};
use ods_runtime::prelude::*;

use super::section::Section;
use crate::spirv_vce::atomic_capability;

pub(super) struct Target {
    version: Version,
    capabilities: Vec<Capability>,
    /// The capabilities with all that they imply.
    enabled: Vec<Capability>,
    extensions: Vec<Extension>,
    /// What limits the additions.
    device: Option<TargetEnv>,
    /// Whether some narrow type is allowed only in memory, and not in arithmetic.
    has_stored_only_type: bool,
    is_shader: bool,
}

impl Target {
    pub fn new(
        ctx: &Context,
        triple: VerCapExtAttr,
        model: MemoryModel,
        device: Option<TargetEnv>,
    ) -> Result<Self> {
        let mut target = Self {
            version: triple.version(ctx),
            capabilities: Vec::new(),
            enabled: Vec::new(),
            extensions: Vec::new(),
            device,
            has_stored_only_type: false,
            is_shader: matches!(model, MemoryModel::GLSL450 | MemoryModel::Vulkan),
        };
        for &extension in triple.extensions(ctx) {
            if !target.extensions.contains(&extension) {
                target.extensions.push(extension);
            }
        }
        for &capability in triple.capabilities(ctx) {
            if !target.capabilities.contains(&capability) {
                target.add_capability(capability)?;
            }
        }
        Ok(target)
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.enabled.contains(&capability)
    }

    pub fn declare_in(&self, section: &mut Section) -> Result {
        for capability in &self.capabilities {
            section.add(Opcode::Capability, &[capability.value()])?;
        }
        for extension in &self.extensions {
            section.add_with_string(Opcode::Extension, &[], extension.as_str())?;
        }
        Ok(())
    }

    pub fn require_op(&mut self, op: Op, ir: &Ir) -> Result {
        let mut needs = Requirements::of_op(op, ir);
        // GLSL's barriers name the memory of atomic counters, in shaders that have none too.
        needs.capabilities.retain(|&list| list != [Capability::AtomicStorage]);
        if let exact @ [_, ..] = atomic_capability(op, ir) {
            self.require_capability(exact)?;
        }
        if self.has_stored_only_type && !moves_narrow_values(op, ir) {
            let types = op.operand_types(ir).chain(op.result_types(ir));
            for ty in types.filter(|ty| ty.element_or_self(ir).is_int_or_float(ir)) {
                needs.add_type(ty, None, ir);
            }
        }
        self.require(&needs)
    }

    /// Makes sure that a type can be declared, which asks less than computing with it.
    pub fn require_type(&mut self, ty: Type, ctx: &Context) -> Result {
        use StorageClass::{Function, Private};
        let mut needs = Requirements::of_type(ty, None, ctx);
        let storage = ty.cast::<PointerType>(ctx).map(|pointer| pointer.storage_class(ctx));
        if !matches!(storage, Some(Function | Private)) {
            let count = needs.capabilities.len();
            needs.capabilities.retain(|list| self.has_any(list) || !self.has_any(stand_ins(list)));
            self.has_stored_only_type |= needs.capabilities.len() < count;
        }
        self.require(&needs)
    }

    pub fn require_case(&mut self, availability: Availability) -> Result {
        let mut needs = Requirements::default();
        needs.add(availability);
        self.require(&needs)
    }

    pub fn require(&mut self, needs: &Requirements) -> Result {
        for list in &needs.capabilities {
            self.require_capability(list)?;
        }
        for list in &needs.extensions {
            self.require_extension(list)?;
        }
        // The extension that brings a capability brings its features too, before the core has them.
        let is_brought_early = || {
            let mut capabilities = needs.capabilities.iter().copied().flatten();
            needs.extensions.is_empty()
                && capabilities
                    .any(|&one| self.has(one) && !one.availability().extensions.is_empty())
        };
        let (version, first, last) = (self.version, needs.min_version, needs.max_version);
        ensure!(
            version >= first || is_brought_early(),
            "needs SPIR-V {first} or later, but the module is for {version}"
        );
        ensure!(version <= last, "needs SPIR-V {last} or earlier, but the module is for {version}");
        Ok(())
    }

    pub fn require_capability(&mut self, alternatives: &[Capability]) -> Result {
        if self.has_any(alternatives) {
            return Ok(());
        }
        ensure!(
            alternatives != [Capability::Kernel] || !self.is_shader,
            "needs the capability Kernel, which a shader cannot have"
        );
        let capability = self.pick("capability", alternatives, TargetEnv::pick_capability)?;
        self.add_capability(capability)
    }

    pub fn require_extension(&mut self, alternatives: &[Extension]) -> Result {
        let is_there = |extension: &Extension| {
            self.extensions.contains(extension)
                || extension.core_since().is_some_and(|core| self.version >= core)
        };
        if !alternatives.iter().any(is_there) {
            let extension = self.pick("extension", alternatives, TargetEnv::pick_extension)?;
            self.extensions.push(extension);
        }
        Ok(())
    }

    fn has_any(&self, capabilities: &[Capability]) -> bool {
        capabilities.iter().any(|&capability| self.has(capability))
    }

    fn add_capability(&mut self, capability: Capability) -> Result {
        self.capabilities.push(capability);
        self.enabled.extend(capability.with_implied());
        self.require_case(capability.availability())
            .map_err(|error| Error::new(format!("uses the capability {capability}, which {error}")))
    }

    /// The first of the alternatives that the device has, if one is known.
    fn pick<T: Copy + Display>(
        &self,
        noun: &str,
        alternatives: &[T],
        pick: fn(&TargetEnv, &[T]) -> Option<T>,
    ) -> Result<T> {
        let picked = match &self.device {
            Some(device) => pick(device, alternatives),
            None => alternatives.first().copied(),
        };
        picked.ok_or_else(|| {
            let names: Vec<_> = alternatives.iter().map(T::to_string).collect();
            Error::new(format!("needs the {noun} {}, which the target lacks", names.join(" or ")))
        })
    }
}

/// The capabilities that let a type be declared although `needed` is missing.
fn stand_ins(needed: &[Capability]) -> &'static [Capability] {
    use Capability::*;
    match needed {
        [Int8] => &[StorageBuffer8BitAccess, StoragePushConstant8],
        [Int16] => &[StorageBuffer16BitAccess, StoragePushConstant16, StorageInputOutput16],
        [Float16] => {
            &[StorageBuffer16BitAccess, StoragePushConstant16, StorageInputOutput16, Float16Buffer]
        }
        // Before SPIR-V 1.3, storage buffers are in the class `Uniform` too.
        [StorageUniform16] => &[StorageBuffer16BitAccess],
        _ => &[],
    }
}

/// Whether the op may have a type that is allowed only in memory.
fn moves_narrow_values(op: Op, ir: &Ir) -> bool {
    use Opcode::*;
    let Some(&Instruction { kind: InstructionKind::Core(number), .. }) = Instruction::of(op, ir)
    else {
        return false;
    };
    matches!(Opcode::from_value(number.into()), Some(Load | Store | UConvert | SConvert | FConvert))
}
