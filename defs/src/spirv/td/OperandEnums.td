// The enums that are operands of instructions and of types.
// The numbers and requirements are those of the SPIR-V grammar, copyright The Khronos Group Inc.

#ifndef SPIRV_OPERANDENUMS_TD
#define SPIRV_OPERANDENUMS_TD

include "Capabilities.td"

defm SPIRV_StorageClass : SPIRV_Enum<"storage_class", [
  SPIRV_Case<"UniformConstant", 0>, SPIRV_Case<"Input", 1>, SPIRV_Case<"Uniform", 2, [CapShader]>,
  SPIRV_Case<"Output", 3, [CapShader]>, SPIRV_Case<"Workgroup", 4>, SPIRV_Case<"CrossWorkgroup", 5>,
  SPIRV_Case<"Private", 6, [CapShader, CapVectorComputeINTEL]>, SPIRV_Case<"Function", 7>,
  SPIRV_Case<"Generic", 8, [CapGenericPointer]>, SPIRV_Case<"PushConstant", 9, [CapShader]>,
  SPIRV_Case<"AtomicCounter", 10, [CapAtomicStorage]>, SPIRV_Case<"Image", 11>,
  SPIRV_Case<"StorageBuffer", 12, [CapShader], [SPV_KHR_storage_buffer_storage_class,
       SPV_KHR_variable_pointers]>,
  SPIRV_Case<"CallableDataKHR", 5328, [CapRayTracingKHR, CapRayTracingNV], [SPV_KHR_ray_tracing,
       SPV_NV_ray_tracing]>,
  SPIRV_Case<"IncomingCallableDataKHR", 5329, [CapRayTracingKHR, CapRayTracingNV],
       [SPV_KHR_ray_tracing, SPV_NV_ray_tracing]>,
  SPIRV_Case<"RayPayloadKHR", 5338, [CapRayTracingKHR, CapRayTracingNV], [SPV_KHR_ray_tracing,
       SPV_NV_ray_tracing]>,
  SPIRV_Case<"HitAttributeKHR", 5339, [CapRayTracingKHR, CapRayTracingNV], [SPV_KHR_ray_tracing,
       SPV_NV_ray_tracing]>,
  SPIRV_Case<"IncomingRayPayloadKHR", 5342, [CapRayTracingKHR, CapRayTracingNV],
       [SPV_KHR_ray_tracing, SPV_NV_ray_tracing]>,
  SPIRV_Case<"ShaderRecordBufferKHR", 5343, [CapRayTracingKHR, CapRayTracingNV],
       [SPV_KHR_ray_tracing, SPV_NV_ray_tracing]>,
  SPIRV_Case<"PhysicalStorageBuffer", 5349, [CapPhysicalStorageBufferAddresses],
       [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]>,
  SPIRV_Case<"TaskPayloadWorkgroupEXT", 5402, [CapMeshShadingEXT], [SPV_EXT_mesh_shader]>,
  SPIRV_Case<"CodeSectionINTEL", 5605, [CapFunctionPointersINTEL], [SPV_INTEL_function_pointers]>,
  SPIRV_Case<"DeviceOnlyINTEL", 5936, [CapUSMStorageClassesINTEL], [SPV_INTEL_usm_storage_classes]>,
  SPIRV_Case<"HostOnlyINTEL", 5937, [CapUSMStorageClassesINTEL], [SPV_INTEL_usm_storage_classes]>,
]>;

defm SPIRV_Scope : SPIRV_Enum<"scope", [
  SPIRV_Case<"CrossDevice", 0>, SPIRV_Case<"Device", 1>, SPIRV_Case<"Workgroup", 2>,
  SPIRV_Case<"Subgroup", 3>, SPIRV_Case<"Invocation", 4>,
  SPIRV_Case<"QueueFamily", 5, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Case<"ShaderCallKHR", 6, [CapRayTracingKHR]>,
], isId = 1>;

defm SPIRV_MemorySemantics : SPIRV_BitEnum<"memory_semantics", [
  SPIRV_NoFlags, SPIRV_Flag<"Acquire", 1>, SPIRV_Flag<"Release", 2>,
  SPIRV_Flag<"AcquireRelease", 3>, SPIRV_Flag<"SequentiallyConsistent", 4>,
  SPIRV_Flag<"UniformMemory", 6, [CapShader]>, SPIRV_Flag<"SubgroupMemory", 7>,
  SPIRV_Flag<"WorkgroupMemory", 8>, SPIRV_Flag<"CrossWorkgroupMemory", 9>,
  SPIRV_Flag<"AtomicCounterMemory", 10, [CapAtomicStorage]>, SPIRV_Flag<"ImageMemory", 11>,
  SPIRV_Flag<"OutputMemory", 12, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"MakeAvailable", 13, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"MakeVisible", 14, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"Volatile", 15, [CapVulkanMemoryModel], [SPV_KHR_vulkan_memory_model]>,
], isId = 1>;

defm SPIRV_MemoryAccess : SPIRV_BitEnum<"memory_access", [
  SPIRV_NoFlags, SPIRV_Flag<"Volatile", 0>, SPIRV_Flag<"Aligned", 1>, SPIRV_Flag<"Nontemporal", 2>,
  SPIRV_Flag<"MakePointerAvailable", 3, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"MakePointerVisible", 4, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"NonPrivatePointer", 5, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"AliasScopeINTELMask", 16, [CapMemoryAccessAliasingINTEL],
       [SPV_INTEL_memory_access_aliasing]>,
  SPIRV_Flag<"NoAliasINTELMask", 17, [CapMemoryAccessAliasingINTEL],
       [SPV_INTEL_memory_access_aliasing]>,
]>;

defm SPIRV_GroupOperation : SPIRV_Enum<"group_operation", [
  SPIRV_Case<"Reduce", 0, [CapGroupNonUniformArithmetic, CapGroupNonUniformBallot, CapKernel]>,
  SPIRV_Case<"InclusiveScan", 1, [CapGroupNonUniformArithmetic, CapGroupNonUniformBallot,
       CapKernel]>,
  SPIRV_Case<"ExclusiveScan", 2, [CapGroupNonUniformArithmetic, CapGroupNonUniformBallot,
       CapKernel]>,
  SPIRV_Case<"ClusteredReduce", 3, [CapGroupNonUniformClustered], since = SPIRV_V1_3>,
  SPIRV_Case<"PartitionedReduceNV", 6, [CapGroupNonUniformPartitionedNV],
       [SPV_NV_shader_subgroup_partitioned]>,
  SPIRV_Case<"PartitionedInclusiveScanNV", 7, [CapGroupNonUniformPartitionedNV],
       [SPV_NV_shader_subgroup_partitioned]>,
  SPIRV_Case<"PartitionedExclusiveScanNV", 8, [CapGroupNonUniformPartitionedNV],
       [SPV_NV_shader_subgroup_partitioned]>,
]>;

defm SPIRV_PackedVectorFormat : SPIRV_Enum<"packed_vector_format", [
  SPIRV_Case<"PackedVectorFormat4x8Bit", 0, exts = [SPV_KHR_integer_dot_product]>,
]>;

defm SPIRV_FunctionControl : SPIRV_BitEnum<"function_control", [
  SPIRV_NoFlags, SPIRV_Flag<"Inline", 0>, SPIRV_Flag<"DontInline", 1>, SPIRV_Flag<"Pure", 2>,
  SPIRV_Flag<"Const", 3>, SPIRV_Flag<"OptNoneINTEL", 16, [CapOptNoneINTEL]>,
]>;

defm SPIRV_LoopControl : SPIRV_BitEnum<"loop_control", [
  SPIRV_NoFlags, SPIRV_Flag<"Unroll", 0>, SPIRV_Flag<"DontUnroll", 1>,
  SPIRV_Flag<"DependencyInfinite", 2, since = SPIRV_V1_1>,
  SPIRV_Flag<"DependencyLength", 3, since = SPIRV_V1_1>,
  SPIRV_Flag<"MinIterations", 4, since = SPIRV_V1_4>,
  SPIRV_Flag<"MaxIterations", 5, since = SPIRV_V1_4>,
  SPIRV_Flag<"IterationMultiple", 6, since = SPIRV_V1_4>,
  SPIRV_Flag<"PeelCount", 7, since = SPIRV_V1_4>, SPIRV_Flag<"PartialCount", 8, since = SPIRV_V1_4>,
  SPIRV_Flag<"InitiationIntervalINTEL", 16, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"MaxConcurrencyINTEL", 17, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"DependencyArrayINTEL", 18, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"PipelineEnableINTEL", 19, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"LoopCoalesceINTEL", 20, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"MaxInterleavingINTEL", 21, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"SpeculatedIterationsINTEL", 22, [CapFPGALoopControlsINTEL]>,
  SPIRV_Flag<"NoFusionINTEL", 23, [CapFPGALoopControlsINTEL]>,
]>;

defm SPIRV_SelectionControl : SPIRV_BitEnum<"selection_control", [
  SPIRV_NoFlags, SPIRV_Flag<"Flatten", 0>, SPIRV_Flag<"DontFlatten", 1>,
]>;

defm SPIRV_Dim : SPIRV_Enum<"dim", [
  SPIRV_Case<"Dim1D", 0, [CapImage1D, CapSampled1D]>,
  SPIRV_Case<"Dim2D", 1, [CapImageMSArray, CapKernel, CapShader]>, SPIRV_Case<"Dim3D", 2>,
  SPIRV_Case<"Cube", 3, [CapImageCubeArray, CapShader]>,
  SPIRV_Case<"Rect", 4, [CapImageRect, CapSampledRect]>,
  SPIRV_Case<"Buffer", 5, [CapImageBuffer, CapSampledBuffer]>,
  SPIRV_Case<"SubpassData", 6, [CapInputAttachment]>,
]>;

defm SPIRV_ImageFormat : SPIRV_Enum<"image_format", [
  SPIRV_Case<"Unknown", 0>, SPIRV_Case<"Rgba32f", 1, [CapShader]>,
  SPIRV_Case<"Rgba16f", 2, [CapShader]>, SPIRV_Case<"R32f", 3, [CapShader]>,
  SPIRV_Case<"Rgba8", 4, [CapShader]>, SPIRV_Case<"Rgba8Snorm", 5, [CapShader]>,
  SPIRV_Case<"Rg32f", 6, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg16f", 7, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R11fG11fB10f", 8, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R16f", 9, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rgba16", 10, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rgb10A2", 11, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg16", 12, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg8", 13, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R16", 14, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R8", 15, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rgba16Snorm", 16, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg16Snorm", 17, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg8Snorm", 18, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R16Snorm", 19, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R8Snorm", 20, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rgba32i", 21, [CapShader]>, SPIRV_Case<"Rgba16i", 22, [CapShader]>,
  SPIRV_Case<"Rgba8i", 23, [CapShader]>, SPIRV_Case<"R32i", 24, [CapShader]>,
  SPIRV_Case<"Rg32i", 25, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg16i", 26, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg8i", 27, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R16i", 28, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R8i", 29, [CapStorageImageExtendedFormats]>, SPIRV_Case<"Rgba32ui", 30, [CapShader]>,
  SPIRV_Case<"Rgba16ui", 31, [CapShader]>, SPIRV_Case<"Rgba8ui", 32, [CapShader]>,
  SPIRV_Case<"R32ui", 33, [CapShader]>,
  SPIRV_Case<"Rgb10a2ui", 34, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg32ui", 35, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg16ui", 36, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"Rg8ui", 37, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R16ui", 38, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R8ui", 39, [CapStorageImageExtendedFormats]>,
  SPIRV_Case<"R64ui", 40, [CapInt64ImageEXT]>, SPIRV_Case<"R64i", 41, [CapInt64ImageEXT]>,
]>;

defm SPIRV_ImageOperands : SPIRV_BitEnum<"image_operands", [
  SPIRV_NoFlags, SPIRV_Flag<"Bias", 0, [CapShader]>, SPIRV_Flag<"Lod", 1>, SPIRV_Flag<"Grad", 2>,
  SPIRV_Flag<"ConstOffset", 3>, SPIRV_Flag<"Offset", 4, [CapImageGatherExtended]>,
  SPIRV_Flag<"ConstOffsets", 5, [CapImageGatherExtended]>, SPIRV_Flag<"Sample", 6>,
  SPIRV_Flag<"MinLod", 7, [CapMinLod]>,
  SPIRV_Flag<"MakeTexelAvailable", 8, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"MakeTexelVisible", 9, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"NonPrivateTexel", 10, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"VolatileTexel", 11, [CapVulkanMemoryModel], since = SPIRV_V1_5>,
  SPIRV_Flag<"SignExtend", 12, since = SPIRV_V1_4>,
  SPIRV_Flag<"ZeroExtend", 13, since = SPIRV_V1_4>,
  SPIRV_Flag<"Nontemporal", 14, since = SPIRV_V1_6>, SPIRV_Flag<"Offsets", 16>,
]>;

#endif
