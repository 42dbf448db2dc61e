//! The device that code is compiled for, and what it allows.

use ods_runtime::prelude::*;
use ods_runtime::{ArrayAttr, TokenKind};

use super::syntax::keyword_case;
use super::{
    AddressingModel, Capability, ClientAPI, DeviceType, ExecutionModel, Extension, Hooks,
    MemoryModel, Requirements, ResourceLimitsAttr, SpirvDialect, StorageClass, TARGET_ENV,
    TargetEnvAttr, Vendor, VerCapExtAttr, Version,
};

/// A [`TargetEnvAttr`] together with all that its version and capabilities imply.
#[derive(Clone, Debug)]
pub struct TargetEnv {
    attr: TargetEnvAttr,
    version: Version,
    capabilities: Vec<Capability>,
    extensions: Vec<Extension>,
}

impl TargetEnv {
    /// Works out what `attr` implies.
    pub fn new(ctx: &Context, attr: TargetEnvAttr) -> Self {
        let triple = attr.triple(ctx);
        let mut capabilities: Vec<_> = triple
            .capabilities(ctx)
            .iter()
            .flat_map(|capability| capability.with_implied())
            .collect();
        capabilities.sort_unstable();
        capabilities.dedup();
        Self {
            attr,
            version: triple.version(ctx),
            capabilities,
            extensions: triple.extensions(ctx).to_vec(),
        }
    }

    /// The target of `op`: see [`TargetEnvAttr::lookup_or_default`].
    pub fn of(op: Op, ir: &Ir) -> Self {
        Self::new(ir, TargetEnvAttr::lookup_or_default(op, ir))
    }

    /// The same target without the capabilities for which `goes` holds, or that imply such a one.
    pub fn without(&self, ctx: &Context, goes: impl Fn(Capability) -> bool) -> Self {
        let (attr, triple) = (self.attr, self.attr.triple(ctx));
        let mut capabilities = triple.capabilities(ctx).to_vec();
        capabilities.retain(|capability| !capability.with_implied().into_iter().any(&goes));
        let triple = VerCapExtAttr::new(ctx, self.version, &capabilities, &self.extensions);
        let (api, vendor, device) = (attr.client_api(ctx), attr.vendor(ctx), attr.device_type(ctx));
        let (id, limits) = (attr.device_id(ctx), attr.limits(ctx));
        Self::new(ctx, TargetEnvAttr::new(ctx, triple, api, vendor, device, id, limits))
    }

    /// The attribute that describes the target.
    pub fn attr(&self) -> TargetEnvAttr {
        self.attr
    }

    /// The target's version of SPIR-V.
    pub fn version(&self) -> Version {
        self.version
    }

    /// Whether the target has the capability, or one that implies it.
    pub fn allows_capability(&self, capability: Capability) -> bool {
        self.capabilities.contains(&capability)
    }

    /// Whether the target has the extension, or a version that took it in.
    pub fn allows_extension(&self, extension: Extension) -> bool {
        self.extensions.contains(&extension)
            || extension.core_since().is_some_and(|core| self.version >= core)
    }

    /// The first of the capabilities that the target allows.
    pub fn pick_capability(&self, alternatives: &[Capability]) -> Option<Capability> {
        alternatives.iter().copied().find(|&capability| self.allows_capability(capability))
    }

    /// The first of the extensions that the target allows.
    pub fn pick_extension(&self, alternatives: &[Extension]) -> Option<Extension> {
        alternatives.iter().copied().find(|&extension| self.allows_extension(extension))
    }

    /// Whether the target meets the requirements.
    pub fn allows(&self, requirements: &Requirements) -> bool {
        (requirements.min_version..=requirements.max_version).contains(&self.version)
            && requirements.extensions.iter().all(|list| self.pick_extension(list).is_some())
            && requirements.capabilities.iter().all(|list| self.pick_capability(list).is_some())
    }

    /// Whether the target has the type, in memory of the storage class if one is given.
    pub fn allows_type(&self, ty: Type, storage: Option<StorageClass>, ctx: &Context) -> bool {
        self.allows(&Requirements::of_type(ty, storage, ctx))
    }

    /// Whether the target has the op and the types of its operands and results.
    pub fn allows_op(&self, op: Op, ir: &Ir) -> bool {
        let mut requirements = Requirements::of_op(op, ir);
        requirements.add_types_of(op, ir);
        self.allows(&requirements)
    }
}

impl Hooks for SpirvDialect {
    fn default_workgroup_limit(ctx: &Context) -> ArrayAttr {
        ArrayAttr::collect(ctx, [128, 128, 64].map(|size| Attr::int(ctx, Type::I32, size)))
    }
}

impl TargetEnvAttr {
    /// The least target for shaders: SPIR-V 1.0 on any device.
    pub fn baseline(ctx: &Context) -> Self {
        Self::of_triple(ctx, VerCapExtAttr::new(ctx, Version::V1_0, &[Capability::Shader], &[]))
    }

    /// Vulkan 1.1 with its common features. No device is meant, so nothing is limited.
    pub fn common_vulkan(ctx: &Context) -> Self {
        use Capability::*;
        let capabilities = [
            Shader,
            Int16,
            Int64,
            Int64Atomics,
            Float16,
            Float64,
            StorageBuffer16BitAccess,
            GroupNonUniformArithmetic,
            GroupNonUniformClustered,
            GroupNonUniformShuffle,
            GroupNonUniformShuffleRelative,
            SignedZeroInfNanPreserve,
        ];
        let triple =
            VerCapExtAttr::new(ctx, Version::V1_3, &capabilities, &[Extension::KhrFloatControls]);
        let sizes = ArrayAttr::collect(ctx, [Attr::int(ctx, Type::I32, i32::MAX.into()); 3]);
        Self::of_any_device(ctx, triple, [i32::MAX; 2], sizes)
    }

    /// Any device that has `triple` and the default limits.
    pub fn of_triple(ctx: &Context, triple: VerCapExtAttr) -> Self {
        Self::of_any_device(ctx, triple, [16384, 128], SpirvDialect::default_workgroup_limit(ctx))
    }

    /// A workgroup has at most so many bytes and invocations, and at most these `sizes`.
    fn of_any_device(
        ctx: &Context,
        triple: VerCapExtAttr,
        [bytes, invocations]: [i32; 2],
        sizes: ArrayAttr,
    ) -> Self {
        let limits =
            ResourceLimitsAttr::new(ctx, bytes, invocations, sizes, 32, None, None, None, None);
        Self::new(
            ctx,
            triple,
            ClientAPI::Unknown,
            Vendor::Unknown,
            DeviceType::Unknown,
            None,
            limits,
        )
    }

    /// The `spirv.target_env` of the innermost symbol table that has one and is or holds `op`.
    pub fn lookup(op: Op, ir: &Ir) -> Option<Self> {
        let mut tables = op.ancestors(ir).filter(|op| op.has_trait(ir, Traits::SYMBOL_TABLE));
        tables.find_map(|table| table.attr(ir, TARGET_ENV)?.cast(ir))
    }

    /// What [`TargetEnvAttr::lookup`] finds, or else the [baseline](TargetEnvAttr::baseline).
    pub fn lookup_or_default(op: Op, ir: &Ir) -> Self {
        Self::lookup(op, ir).unwrap_or_else(|| Self::baseline(ir))
    }

    /// The kind of entry point that runs compute work here: the first of the capabilities `Kernel`
    /// and `Shader` decides.
    pub fn execution_model(self, ctx: &Context) -> Option<ExecutionModel> {
        self.triple(ctx).capabilities(ctx).iter().find_map(|capability| match capability {
            Capability::Kernel => Some(ExecutionModel::Kernel),
            Capability::Shader => Some(ExecutionModel::GLCompute),
            _ => None,
        })
    }

    /// The memory model that goes with the [execution model](TargetEnvAttr::execution_model).
    pub fn memory_model(self, ctx: &Context) -> Option<MemoryModel> {
        let is_kernel = self.execution_model(ctx)? == ExecutionModel::Kernel;
        Some(if is_kernel { MemoryModel::OpenCL } else { MemoryModel::GLSL450 })
    }

    /// How pointers work here. Only a kernel's can have a chosen width.
    pub fn addressing_model(self, ctx: &Context, is_64_bit: bool) -> AddressingModel {
        let physical =
            self.triple(ctx).capabilities(ctx).iter().find_map(|capability| match capability {
                Capability::Kernel if is_64_bit => Some(AddressingModel::Physical64),
                Capability::Kernel => Some(AddressingModel::Physical32),
                Capability::PhysicalStorageBufferAddresses => {
                    Some(AddressingModel::PhysicalStorageBuffer64)
                }
                _ => None,
            });
        physical.unwrap_or(AddressingModel::Logical)
    }
}

impl ParameterSyntax for TargetEnvAttr {
    fn parse(parser: &mut Parser<'_>) -> Result<Self> {
        parser.expect(TokenKind::Less)?;
        let triple = parser.attr_as()?;
        parser.expect(TokenKind::Comma)?;
        let (mut api, mut vendor, mut device, mut id) =
            (ClientAPI::Unknown, Vendor::Unknown, DeviceType::Unknown, None);
        if parser.eat_keyword("api") {
            parser.expect(TokenKind::Equal)?;
            api = keyword_case(parser, "client API")?;
            parser.expect(TokenKind::Comma)?;
        }
        if parser.at(TokenKind::BareId) {
            vendor = keyword_case(parser, "vendor")?;
            if parser.eat(TokenKind::Colon) {
                device = keyword_case(parser, "device type")?;
                id = parser.eat(TokenKind::Colon).then(|| parser.integer()).transpose()?;
            }
            parser.expect(TokenKind::Comma)?;
        }
        let limits: ResourceLimitsAttr = parser.attr_as()?;
        parser.expect(TokenKind::Greater)?;
        Ok(Self::new(parser.context(), triple, api, vendor, device, id, limits))
    }

    fn print(self, printer: &mut Printer<'_>) {
        let ctx = printer.context();
        printer.write("<");
        printer.attr(self.triple(ctx));
        if self.client_api(ctx) != ClientAPI::Unknown {
            write!(printer, ", api={}", self.client_api(ctx));
        }
        // Each part of the device narrows the one before it, and means nothing without it.
        if self.vendor(ctx) != Vendor::Unknown {
            write!(printer, ", {}", self.vendor(ctx));
            if self.device_type(ctx) != DeviceType::Unknown {
                write!(printer, ":{}", self.device_type(ctx));
                if let Some(id) = self.device_id(ctx) {
                    write!(printer, ":{id}");
                }
            }
        }
        printer.write(", ");
        printer.attr(self.limits(ctx));
        printer.write(">");
    }
}
