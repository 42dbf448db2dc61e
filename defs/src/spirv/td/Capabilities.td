// The capabilities of SPIR-V, each with those that declaring it declares too.
// The numbers and requirements are those of the SPIR-V grammar, copyright The Khronos Group Inc.

#ifndef SPIRV_CAPABILITIES_TD
#define SPIRV_CAPABILITIES_TD

include "Extensions.td"

defset list<SPIRV_CapabilityCase> SPIRV_Capabilities = {
  def CapMatrix : SPIRV_CapabilityCase<0>;
  def CapShader : SPIRV_CapabilityCase<1, [CapMatrix]>;
  def CapGeometry : SPIRV_CapabilityCase<2, [CapShader]>;
  def CapTessellation : SPIRV_CapabilityCase<3, [CapShader]>;
  def CapAddresses : SPIRV_CapabilityCase<4>;
  def CapLinkage : SPIRV_CapabilityCase<5>;
  def CapKernel : SPIRV_CapabilityCase<6>;
  def CapVector16 : SPIRV_CapabilityCase<7, [CapKernel]>;
  def CapFloat16Buffer : SPIRV_CapabilityCase<8, [CapKernel]>;
  def CapFloat16 : SPIRV_CapabilityCase<9>;
  def CapFloat64 : SPIRV_CapabilityCase<10>;
  def CapInt64 : SPIRV_CapabilityCase<11>;
  def CapInt64Atomics : SPIRV_CapabilityCase<12, [CapInt64]>;
  def CapImageBasic : SPIRV_CapabilityCase<13, [CapKernel]>;
  def CapImageReadWrite : SPIRV_CapabilityCase<14, [CapImageBasic]>;
  def CapImageMipmap : SPIRV_CapabilityCase<15, [CapImageBasic]>;
  def CapPipes : SPIRV_CapabilityCase<17, [CapKernel]>;
  def CapGroups : SPIRV_CapabilityCase<18>;
  def CapDeviceEnqueue : SPIRV_CapabilityCase<19, [CapKernel]>;
  def CapLiteralSampler : SPIRV_CapabilityCase<20, [CapKernel]>;
  def CapAtomicStorage : SPIRV_CapabilityCase<21, [CapShader]>;
  def CapInt16 : SPIRV_CapabilityCase<22>;
  def CapTessellationPointSize : SPIRV_CapabilityCase<23, [CapTessellation]>;
  def CapGeometryPointSize : SPIRV_CapabilityCase<24, [CapGeometry]>;
  def CapImageGatherExtended : SPIRV_CapabilityCase<25, [CapShader]>;
  def CapStorageImageMultisample : SPIRV_CapabilityCase<27, [CapShader]>;
  def CapUniformBufferArrayDynamicIndexing : SPIRV_CapabilityCase<28, [CapShader]>;
  def CapSampledImageArrayDynamicIndexing : SPIRV_CapabilityCase<29, [CapShader]>;
  def CapStorageBufferArrayDynamicIndexing : SPIRV_CapabilityCase<30, [CapShader]>;
  def CapStorageImageArrayDynamicIndexing : SPIRV_CapabilityCase<31, [CapShader]>;
  def CapClipDistance : SPIRV_CapabilityCase<32, [CapShader]>;
  def CapCullDistance : SPIRV_CapabilityCase<33, [CapShader]>;
  def CapSampledCubeArray : SPIRV_CapabilityCase<45, [CapShader]>;
  def CapImageCubeArray : SPIRV_CapabilityCase<34, [CapSampledCubeArray]>;
  def CapSampleRateShading : SPIRV_CapabilityCase<35, [CapShader]>;
  def CapSampledRect : SPIRV_CapabilityCase<37, [CapShader]>;
  def CapImageRect : SPIRV_CapabilityCase<36, [CapSampledRect]>;
  def CapGenericPointer : SPIRV_CapabilityCase<38, [CapAddresses]>;
  def CapInt8 : SPIRV_CapabilityCase<39>;
  def CapInputAttachment : SPIRV_CapabilityCase<40, [CapShader]>;
  def CapSparseResidency : SPIRV_CapabilityCase<41, [CapShader]>;
  def CapMinLod : SPIRV_CapabilityCase<42, [CapShader]>;
  def CapSampled1D : SPIRV_CapabilityCase<43>;
  def CapImage1D : SPIRV_CapabilityCase<44, [CapSampled1D]>;
  def CapSampledBuffer : SPIRV_CapabilityCase<46>;
  def CapImageBuffer : SPIRV_CapabilityCase<47, [CapSampledBuffer]>;
  def CapImageMSArray : SPIRV_CapabilityCase<48, [CapShader]>;
  def CapStorageImageExtendedFormats : SPIRV_CapabilityCase<49, [CapShader]>;
  def CapImageQuery : SPIRV_CapabilityCase<50, [CapShader]>;
  def CapDerivativeControl : SPIRV_CapabilityCase<51, [CapShader]>;
  def CapInterpolationFunction : SPIRV_CapabilityCase<52, [CapShader]>;
  def CapTransformFeedback : SPIRV_CapabilityCase<53, [CapShader]>;
  def CapGeometryStreams : SPIRV_CapabilityCase<54, [CapGeometry]>;
  def CapStorageImageReadWithoutFormat : SPIRV_CapabilityCase<55, [CapShader]>;
  def CapStorageImageWriteWithoutFormat : SPIRV_CapabilityCase<56, [CapShader]>;
  def CapMultiViewport : SPIRV_CapabilityCase<57, [CapGeometry]>;
  def CapSubgroupDispatch : SPIRV_CapabilityCase<58, [CapDeviceEnqueue], since = SPIRV_V1_1>;
  def CapNamedBarrier : SPIRV_CapabilityCase<59, [CapKernel], since = SPIRV_V1_1>;
  def CapPipeStorage : SPIRV_CapabilityCase<60, [CapPipes], since = SPIRV_V1_1>;
  def CapGroupNonUniform : SPIRV_CapabilityCase<61, since = SPIRV_V1_3>;
  def CapGroupNonUniformVote : SPIRV_CapabilityCase<62, [CapGroupNonUniform], since = SPIRV_V1_3>;
  def CapGroupNonUniformArithmetic : SPIRV_CapabilityCase<63, [CapGroupNonUniform],
      since = SPIRV_V1_3>;
  def CapGroupNonUniformBallot : SPIRV_CapabilityCase<64, [CapGroupNonUniform], since = SPIRV_V1_3>;
  def CapGroupNonUniformShuffle : SPIRV_CapabilityCase<65, [CapGroupNonUniform],
      since = SPIRV_V1_3>;
  def CapGroupNonUniformShuffleRelative : SPIRV_CapabilityCase<66, [CapGroupNonUniform],
      since = SPIRV_V1_3>;
  def CapGroupNonUniformClustered : SPIRV_CapabilityCase<67, [CapGroupNonUniform],
      since = SPIRV_V1_3>;
  def CapGroupNonUniformQuad : SPIRV_CapabilityCase<68, [CapGroupNonUniform], since = SPIRV_V1_3>;
  def CapShaderLayer : SPIRV_CapabilityCase<69, since = SPIRV_V1_5>;
  def CapShaderViewportIndex : SPIRV_CapabilityCase<70, since = SPIRV_V1_5>;
  def CapUniformDecoration : SPIRV_CapabilityCase<71, since = SPIRV_V1_6>;
  def CapTensorsARM : SPIRV_CapabilityCase<4174, exts = [SPV_ARM_tensors]>;
  def CapStorageTensorArrayDynamicIndexingEXT : SPIRV_CapabilityCase<4175,
      exts = [SPV_ARM_tensors]>;
  def CapStorageTensorArrayNonUniformIndexingEXT : SPIRV_CapabilityCase<4176,
      exts = [SPV_ARM_tensors]>;
  def CapGraphARM : SPIRV_CapabilityCase<4191, exts = [SPV_ARM_graph]>;
  def CapFragmentShadingRateKHR : SPIRV_CapabilityCase<4422, [CapShader],
      [SPV_KHR_fragment_shading_rate]>;
  def CapSubgroupBallotKHR : SPIRV_CapabilityCase<4423, exts = [SPV_KHR_shader_ballot]>;
  def CapDrawParameters : SPIRV_CapabilityCase<4427, [CapShader], [SPV_KHR_shader_draw_parameters]>;
  def CapWorkgroupMemoryExplicitLayoutKHR : SPIRV_CapabilityCase<4428, [CapShader],
      [SPV_KHR_workgroup_memory_explicit_layout]>;
  def CapWorkgroupMemoryExplicitLayout8BitAccessKHR : SPIRV_CapabilityCase<4429,
      [CapWorkgroupMemoryExplicitLayoutKHR], [SPV_KHR_workgroup_memory_explicit_layout]>;
  def CapWorkgroupMemoryExplicitLayout16BitAccessKHR : SPIRV_CapabilityCase<4430, [CapShader],
      [SPV_KHR_workgroup_memory_explicit_layout]>;
  def CapSubgroupVoteKHR : SPIRV_CapabilityCase<4431, exts = [SPV_KHR_subgroup_vote]>;
  def CapStorageBuffer16BitAccess : SPIRV_CapabilityCase<4433, exts = [SPV_KHR_16bit_storage]>;
  def CapStorageUniform16 : SPIRV_CapabilityCase<4434, [CapStorageBuffer16BitAccess],
      [SPV_KHR_16bit_storage]>;
  def CapStoragePushConstant16 : SPIRV_CapabilityCase<4435, exts = [SPV_KHR_16bit_storage]>;
  def CapStorageInputOutput16 : SPIRV_CapabilityCase<4436, exts = [SPV_KHR_16bit_storage]>;
  def CapDeviceGroup : SPIRV_CapabilityCase<4437, exts = [SPV_KHR_device_group]>;
  def CapMultiView : SPIRV_CapabilityCase<4439, [CapShader], [SPV_KHR_multiview]>;
  def CapVariablePointersStorageBuffer : SPIRV_CapabilityCase<4441, [CapShader],
      [SPV_KHR_variable_pointers]>;
  def CapVariablePointers : SPIRV_CapabilityCase<4442, [CapVariablePointersStorageBuffer],
      [SPV_KHR_variable_pointers]>;
  def CapAtomicStorageOps : SPIRV_CapabilityCase<4445, exts = [SPV_KHR_shader_atomic_counter_ops]>;
  def CapSampleMaskPostDepthCoverage : SPIRV_CapabilityCase<4447,
      exts = [SPV_KHR_post_depth_coverage]>;
  def CapStorageBuffer8BitAccess : SPIRV_CapabilityCase<4448, exts = [SPV_KHR_8bit_storage]>;
  def CapUniformAndStorageBuffer8BitAccess : SPIRV_CapabilityCase<4449,
      [CapStorageBuffer8BitAccess], [SPV_KHR_8bit_storage]>;
  def CapStoragePushConstant8 : SPIRV_CapabilityCase<4450, exts = [SPV_KHR_8bit_storage]>;
  def CapDenormPreserve : SPIRV_CapabilityCase<4464, exts = [SPV_KHR_float_controls]>;
  def CapDenormFlushToZero : SPIRV_CapabilityCase<4465, exts = [SPV_KHR_float_controls]>;
  def CapSignedZeroInfNanPreserve : SPIRV_CapabilityCase<4466, exts = [SPV_KHR_float_controls]>;
  def CapRoundingModeRTE : SPIRV_CapabilityCase<4467, exts = [SPV_KHR_float_controls]>;
  def CapRoundingModeRTZ : SPIRV_CapabilityCase<4468, exts = [SPV_KHR_float_controls]>;
  def CapRayQueryProvisionalKHR : SPIRV_CapabilityCase<4471, [CapShader], [SPV_KHR_ray_query]>;
  def CapRayQueryKHR : SPIRV_CapabilityCase<4472, [CapShader], [SPV_KHR_ray_query]>;
  def CapRayTracingKHR : SPIRV_CapabilityCase<4479, [CapShader], [SPV_KHR_ray_tracing]>;
  def CapRayTraversalPrimitiveCullingKHR : SPIRV_CapabilityCase<4478, [CapRayQueryKHR,
      CapRayTracingKHR], [SPV_KHR_ray_query, SPV_KHR_ray_tracing]>;
  def CapFloat16ImageAMD : SPIRV_CapabilityCase<5008, [CapShader],
      [SPV_AMD_gpu_shader_half_float_fetch]>;
  def CapImageGatherBiasLodAMD : SPIRV_CapabilityCase<5009, [CapShader],
      [SPV_AMD_texture_gather_bias_lod]>;
  def CapFragmentMaskAMD : SPIRV_CapabilityCase<5010, [CapShader], [SPV_AMD_shader_fragment_mask]>;
  def CapStencilExportEXT : SPIRV_CapabilityCase<5013, [CapShader],
      [SPV_EXT_shader_stencil_export]>;
  def CapImageReadWriteLodAMD : SPIRV_CapabilityCase<5015, [CapShader],
      [SPV_AMD_shader_image_load_store_lod]>;
  def CapInt64ImageEXT : SPIRV_CapabilityCase<5016, [CapShader], [SPV_EXT_shader_image_int64]>;
  def CapShaderClockKHR : SPIRV_CapabilityCase<5055, [CapShader], [SPV_KHR_shader_clock]>;
  def CapBFloat16TypeKHR : SPIRV_CapabilityCase<5116, exts = [SPV_KHR_bfloat16]>;
  def CapBFloat16DotProductKHR : SPIRV_CapabilityCase<5117, [CapBFloat16TypeKHR],
      [SPV_KHR_bfloat16]>;
  def CapCooperativeMatrixKHR : SPIRV_CapabilityCase<6022, exts = [SPV_KHR_cooperative_matrix]>;
  def CapBFloat16CooperativeMatrixKHR : SPIRV_CapabilityCase<5118, [CapBFloat16TypeKHR,
      CapCooperativeMatrixKHR], [SPV_KHR_bfloat16]>;
  def CapSampleMaskOverrideCoverageNV : SPIRV_CapabilityCase<5249, [CapSampleRateShading],
      [SPV_NV_sample_mask_override_coverage]>;
  def CapGeometryShaderPassthroughNV : SPIRV_CapabilityCase<5251, [CapGeometry],
      [SPV_NV_geometry_shader_passthrough]>;
  def CapShaderViewportIndexLayerEXT : SPIRV_CapabilityCase<5254, [CapMultiViewport],
      [SPV_EXT_shader_viewport_index_layer, SPV_NV_viewport_array2]>;
  def CapShaderViewportMaskNV : SPIRV_CapabilityCase<5255, [CapShaderViewportIndexLayerEXT],
      [SPV_NV_viewport_array2]>;
  def CapShaderStereoViewNV : SPIRV_CapabilityCase<5259, [CapShaderViewportMaskNV],
      [SPV_NV_stereo_view_rendering]>;
  def CapPerViewAttributesNV : SPIRV_CapabilityCase<5260, [CapMultiView],
      [SPV_NVX_multiview_per_view_attributes]>;
  def CapFragmentFullyCoveredEXT : SPIRV_CapabilityCase<5265, [CapShader],
      [SPV_EXT_fragment_fully_covered]>;
  def CapImageFootprintNV : SPIRV_CapabilityCase<5282, exts = [SPV_NV_shader_image_footprint]>;
  def CapMeshShadingEXT : SPIRV_CapabilityCase<5283, [CapShader], [SPV_EXT_mesh_shader]>;
  def CapFragmentBarycentricKHR : SPIRV_CapabilityCase<5284,
      exts = [SPV_KHR_fragment_shader_barycentric, SPV_NV_fragment_shader_barycentric]>;
  def CapComputeDerivativeGroupQuadsNV : SPIRV_CapabilityCase<5288,
      exts = [SPV_NV_compute_shader_derivatives]>;
  def CapFragmentDensityEXT : SPIRV_CapabilityCase<5291, [CapShader],
      [SPV_EXT_fragment_invocation_density, SPV_NV_shading_rate]>;
  def CapGroupNonUniformPartitionedNV : SPIRV_CapabilityCase<5297,
      exts = [SPV_NV_shader_subgroup_partitioned]>;
  def CapShaderNonUniform : SPIRV_CapabilityCase<5301, [CapShader], [SPV_EXT_descriptor_indexing]>;
  def CapRuntimeDescriptorArray : SPIRV_CapabilityCase<5302, [CapShader], [SPV_EXT_descriptor_indexing]>;
  def CapInputAttachmentArrayDynamicIndexing : SPIRV_CapabilityCase<5303, [CapInputAttachment],
      [SPV_EXT_descriptor_indexing]>;
  def CapUniformTexelBufferArrayDynamicIndexing : SPIRV_CapabilityCase<5304, [CapSampledBuffer],
      [SPV_EXT_descriptor_indexing]>;
  def CapStorageTexelBufferArrayDynamicIndexing : SPIRV_CapabilityCase<5305, [CapImageBuffer],
      [SPV_EXT_descriptor_indexing]>;
  def CapUniformBufferArrayNonUniformIndexing : SPIRV_CapabilityCase<5306, [CapShaderNonUniform],
      [SPV_EXT_descriptor_indexing]>;
  def CapSampledImageArrayNonUniformIndexing : SPIRV_CapabilityCase<5307, [CapShaderNonUniform],
      [SPV_EXT_descriptor_indexing]>;
  def CapStorageBufferArrayNonUniformIndexing : SPIRV_CapabilityCase<5308, [CapShaderNonUniform],
      [SPV_EXT_descriptor_indexing]>;
  def CapStorageImageArrayNonUniformIndexing : SPIRV_CapabilityCase<5309, [CapShaderNonUniform],
      [SPV_EXT_descriptor_indexing]>;
  def CapInputAttachmentArrayNonUniformIndexing : SPIRV_CapabilityCase<5310, [CapInputAttachment,
      CapShaderNonUniform], [SPV_EXT_descriptor_indexing]>;
  def CapUniformTexelBufferArrayNonUniformIndexing : SPIRV_CapabilityCase<5311, [CapSampledBuffer,
      CapShaderNonUniform], [SPV_EXT_descriptor_indexing]>;
  def CapStorageTexelBufferArrayNonUniformIndexing : SPIRV_CapabilityCase<5312, [CapImageBuffer,
      CapShaderNonUniform], [SPV_EXT_descriptor_indexing]>;
  def CapRayTracingNV : SPIRV_CapabilityCase<5340, [CapShader], [SPV_NV_ray_tracing]>;
  def CapRayTracingMotionBlurNV : SPIRV_CapabilityCase<5341, [CapShader],
      [SPV_NV_ray_tracing_motion_blur]>;
  def CapVulkanMemoryModel : SPIRV_CapabilityCase<5345, exts = [SPV_KHR_vulkan_memory_model]>;
  def CapVulkanMemoryModelDeviceScope : SPIRV_CapabilityCase<5346, exts = [SPV_KHR_vulkan_memory_model]>;
  def CapPhysicalStorageBufferAddresses : SPIRV_CapabilityCase<5347, [CapShader],
      [SPV_EXT_physical_storage_buffer, SPV_KHR_physical_storage_buffer]>;
  def CapComputeDerivativeGroupLinearNV : SPIRV_CapabilityCase<5350,
      exts = [SPV_NV_compute_shader_derivatives]>;
  def CapRayTracingProvisionalKHR : SPIRV_CapabilityCase<5353, [CapShader], [SPV_KHR_ray_tracing]>;
  def CapFragmentShaderSampleInterlockEXT : SPIRV_CapabilityCase<5363, [CapShader],
      [SPV_EXT_fragment_shader_interlock]>;
  def CapFragmentShaderShadingRateInterlockEXT : SPIRV_CapabilityCase<5372, [CapShader],
      [SPV_EXT_fragment_shader_interlock]>;
  def CapShaderSMBuiltinsNV : SPIRV_CapabilityCase<5373, [CapShader], [SPV_NV_shader_sm_builtins]>;
  def CapFragmentShaderPixelInterlockEXT : SPIRV_CapabilityCase<5378, [CapShader],
      [SPV_EXT_fragment_shader_interlock]>;
  def CapDemoteToHelperInvocation : SPIRV_CapabilityCase<5379, [CapShader],
      [SPV_EXT_demote_to_helper_invocation]>;
  def CapBindlessTextureNV : SPIRV_CapabilityCase<5390, exts = [SPV_NV_bindless_texture]>;
  def CapSubgroupShuffleINTEL : SPIRV_CapabilityCase<5568, exts = [SPV_INTEL_subgroups]>;
  def CapSubgroupBufferBlockIOINTEL : SPIRV_CapabilityCase<5569, exts = [SPV_INTEL_subgroups]>;
  def CapSubgroupImageBlockIOINTEL : SPIRV_CapabilityCase<5570, exts = [SPV_INTEL_subgroups]>;
  def CapSubgroupImageMediaBlockIOINTEL : SPIRV_CapabilityCase<5579,
      exts = [SPV_INTEL_media_block_io]>;
  def CapRoundToInfinityINTEL : SPIRV_CapabilityCase<5582, exts = [SPV_INTEL_float_controls2]>;
  def CapFloatingPointModeINTEL : SPIRV_CapabilityCase<5583, exts = [SPV_INTEL_float_controls2]>;
  def CapIntegerFunctions2INTEL : SPIRV_CapabilityCase<5584, [CapShader],
      [SPV_INTEL_shader_integer_functions2]>;
  def CapFunctionPointersINTEL : SPIRV_CapabilityCase<5603, exts = [SPV_INTEL_function_pointers]>;
  def CapIndirectReferencesINTEL : SPIRV_CapabilityCase<5604, exts = [SPV_INTEL_function_pointers]>;
  def CapAsmINTEL : SPIRV_CapabilityCase<5606, exts = [SPV_INTEL_inline_assembly]>;
  def CapAtomicFloat32MinMaxEXT : SPIRV_CapabilityCase<5612,
      exts = [SPV_EXT_shader_atomic_float_min_max]>;
  def CapAtomicFloat64MinMaxEXT : SPIRV_CapabilityCase<5613,
      exts = [SPV_EXT_shader_atomic_float_min_max]>;
  def CapAtomicFloat16MinMaxEXT : SPIRV_CapabilityCase<5616,
      exts = [SPV_EXT_shader_atomic_float_min_max]>;
  def CapVectorAnyINTEL : SPIRV_CapabilityCase<5619, exts = [SPV_INTEL_vector_compute]>;
  def CapVectorComputeINTEL : SPIRV_CapabilityCase<5617, [CapVectorAnyINTEL],
      [SPV_INTEL_vector_compute]>;
  def CapExpectAssumeKHR : SPIRV_CapabilityCase<5629, exts = [SPV_KHR_expect_assume]>;
  def CapSubgroupAvcMotionEstimationINTEL : SPIRV_CapabilityCase<5696,
      exts = [SPV_INTEL_device_side_avc_motion_estimation]>;
  def CapSubgroupAvcMotionEstimationIntraINTEL : SPIRV_CapabilityCase<5697,
      exts = [SPV_INTEL_device_side_avc_motion_estimation]>;
  def CapSubgroupAvcMotionEstimationChromaINTEL : SPIRV_CapabilityCase<5698,
      exts = [SPV_INTEL_device_side_avc_motion_estimation]>;
  def CapVariableLengthArrayINTEL : SPIRV_CapabilityCase<5817,
      exts = [SPV_INTEL_variable_length_array]>;
  def CapFunctionFloatControlINTEL : SPIRV_CapabilityCase<5821, exts = [SPV_INTEL_float_controls2]>;
  def CapFPGAMemoryAttributesINTEL : SPIRV_CapabilityCase<5824,
      exts = [SPV_INTEL_fpga_memory_attributes]>;
  def CapFPFastMathModeINTEL : SPIRV_CapabilityCase<5837, [CapKernel],
      [SPV_INTEL_fp_fast_math_mode]>;
  def CapArbitraryPrecisionIntegersINTEL : SPIRV_CapabilityCase<5844,
      exts = [SPV_INTEL_arbitrary_precision_integers]>;
  def CapArbitraryPrecisionFloatingPointINTEL : SPIRV_CapabilityCase<5845,
      exts = [SPV_INTEL_arbitrary_precision_floating_point]>;
  def CapUnstructuredLoopControlsINTEL : SPIRV_CapabilityCase<5886,
      exts = [SPV_INTEL_unstructured_loop_controls]>;
  def CapFPGALoopControlsINTEL : SPIRV_CapabilityCase<5888, exts = [SPV_INTEL_fpga_loop_controls]>;
  def CapKernelAttributesINTEL : SPIRV_CapabilityCase<5892, exts = [SPV_INTEL_kernel_attributes]>;
  def CapFPGAKernelAttributesINTEL : SPIRV_CapabilityCase<5897,
      exts = [SPV_INTEL_kernel_attributes]>;
  def CapFPGAMemoryAccessesINTEL : SPIRV_CapabilityCase<5898,
      exts = [SPV_INTEL_fpga_memory_accesses]>;
  def CapFPGAClusterAttributesINTEL : SPIRV_CapabilityCase<5904,
      exts = [SPV_INTEL_fpga_cluster_attributes]>;
  def CapLoopFuseINTEL : SPIRV_CapabilityCase<5906, exts = [SPV_INTEL_loop_fuse]>;
  def CapMemoryAccessAliasingINTEL : SPIRV_CapabilityCase<5910,
      exts = [SPV_INTEL_memory_access_aliasing]>;
  def CapFPGABufferLocationINTEL : SPIRV_CapabilityCase<5920,
      exts = [SPV_INTEL_fpga_buffer_location]>;
  def CapArbitraryPrecisionFixedPointINTEL : SPIRV_CapabilityCase<5922,
      exts = [SPV_INTEL_arbitrary_precision_fixed_point]>;
  def CapUSMStorageClassesINTEL : SPIRV_CapabilityCase<5935,
      exts = [SPV_INTEL_usm_storage_classes]>;
  def CapIOPipesINTEL : SPIRV_CapabilityCase<5943, exts = [SPV_INTEL_io_pipes]>;
  def CapBlockingPipesALTERA : SPIRV_CapabilityCase<5945, exts = [SPV_ALTERA_blocking_pipes]>;
  def CapFPGARegINTEL : SPIRV_CapabilityCase<5948, exts = [SPV_INTEL_fpga_reg]>;
  def CapDotProductInputAll : SPIRV_CapabilityCase<6016, exts = [SPV_KHR_integer_dot_product]>;
  def CapDotProductInput4x8Bit : SPIRV_CapabilityCase<6017, [CapInt8],
      [SPV_KHR_integer_dot_product]>;
  def CapDotProductInput4x8BitPacked : SPIRV_CapabilityCase<6018,
      exts = [SPV_KHR_integer_dot_product]>;
  def CapDotProduct : SPIRV_CapabilityCase<6019, exts = [SPV_KHR_integer_dot_product]>;
  def CapRayCullMaskKHR : SPIRV_CapabilityCase<6020, exts = [SPV_KHR_ray_cull_mask]>;
  def CapReplicatedCompositesEXT : SPIRV_CapabilityCase<6024,
      exts = [SPV_EXT_replicated_composites]>;
  def CapBitInstructions : SPIRV_CapabilityCase<6025, exts = [SPV_KHR_bit_instructions]>;
  def CapGroupNonUniformRotateKHR : SPIRV_CapabilityCase<6026, [CapGroupNonUniform],
      [SPV_KHR_subgroup_rotate]>;
  def CapAtomicFloat32AddEXT : SPIRV_CapabilityCase<6033, exts = [SPV_EXT_shader_atomic_float_add]>;
  def CapAtomicFloat64AddEXT : SPIRV_CapabilityCase<6034, exts = [SPV_EXT_shader_atomic_float_add]>;
  def CapLongConstantCompositeINTEL : SPIRV_CapabilityCase<6089,
      exts = [SPV_INTEL_long_constant_composite]>;
  def CapOptNoneINTEL : SPIRV_CapabilityCase<6094, exts = [SPV_INTEL_optnone]>;
  def CapAtomicFloat16AddEXT : SPIRV_CapabilityCase<6095,
      exts = [SPV_EXT_shader_atomic_float16_add]>;
  def CapDebugInfoModuleINTEL : SPIRV_CapabilityCase<6114, exts = [SPV_INTEL_debug_module]>;
  def CapBfloat16ConversionINTEL : SPIRV_CapabilityCase<6115,
      exts = [SPV_INTEL_bfloat16_conversion]>;
  def CapSplitBarrierINTEL : SPIRV_CapabilityCase<6141, exts = [SPV_INTEL_split_barrier]>;
  def CapGroupUniformArithmeticKHR : SPIRV_CapabilityCase<6400,
      exts = [SPV_KHR_uniform_group_instructions]>;
  def CapTensorFloat32RoundingINTEL : SPIRV_CapabilityCase<6425,
      exts = [SPV_INTEL_tensor_float32_conversion]>;
  def CapCacheControlsINTEL : SPIRV_CapabilityCase<6441, exts = [SPV_INTEL_cache_controls]>;
}

defm SPIRV_Capability : SPIRV_Enum<"capability", SPIRV_Capabilities>;
def : RustEnumMethod<SPIRV_Capability, "implied", "&'static [Capability]", "implied">;

#endif
