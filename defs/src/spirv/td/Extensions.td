// The extensions of SPIR-V. They have no numbers in the binary format, so ours only count them.
// The numbers and requirements are those of the SPIR-V grammar, copyright The Khronos Group Inc.

#ifndef SPIRV_EXTENSIONS_TD
#define SPIRV_EXTENSIONS_TD

include "Availability.td"

defset list<SPIRV_ExtensionCase> SPIRV_Extensions = {
  def SPV_ALTERA_blocking_pipes : SPIRV_ExtensionCase<0, "AlteraBlockingPipes">;
  def SPV_AMD_gpu_shader_half_float_fetch : SPIRV_ExtensionCase<1, "AmdGpuShaderHalfFloatFetch">;
  def SPV_AMD_shader_ballot : SPIRV_ExtensionCase<2, "AmdShaderBallot">;
  def SPV_AMD_shader_early_and_late_fragment_tests : SPIRV_ExtensionCase<3,
      "AmdShaderEarlyAndLateFragmentTests">;
  def SPV_AMD_shader_explicit_vertex_parameter : SPIRV_ExtensionCase<4,
      "AmdShaderExplicitVertexParameter">;
  def SPV_AMD_shader_fragment_mask : SPIRV_ExtensionCase<5, "AmdShaderFragmentMask">;
  def SPV_AMD_shader_image_load_store_lod : SPIRV_ExtensionCase<6, "AmdShaderImageLoadStoreLod">;
  def SPV_AMD_texture_gather_bias_lod : SPIRV_ExtensionCase<7, "AmdTextureGatherBiasLod">;
  def SPV_ARM_graph : SPIRV_ExtensionCase<8, "ArmGraph">;
  def SPV_ARM_tensors : SPIRV_ExtensionCase<9, "ArmTensors">;
  def SPV_EXT_demote_to_helper_invocation : SPIRV_ExtensionCase<10, "ExtDemoteToHelperInvocation",
      SPIRV_V1_6>;
  def SPV_EXT_descriptor_indexing : SPIRV_ExtensionCase<11, "ExtDescriptorIndexing", SPIRV_V1_5>;
  def SPV_EXT_fragment_fully_covered : SPIRV_ExtensionCase<12, "ExtFragmentFullyCovered">;
  def SPV_EXT_fragment_invocation_density : SPIRV_ExtensionCase<13, "ExtFragmentInvocationDensity">;
  def SPV_EXT_fragment_shader_interlock : SPIRV_ExtensionCase<14, "ExtFragmentShaderInterlock">;
  def SPV_EXT_mesh_shader : SPIRV_ExtensionCase<15, "ExtMeshShader">;
  def SPV_EXT_physical_storage_buffer : SPIRV_ExtensionCase<16, "ExtPhysicalStorageBuffer",
      SPIRV_V1_5>;
  def SPV_EXT_replicated_composites : SPIRV_ExtensionCase<17, "ExtReplicatedComposites">;
  def SPV_EXT_shader_atomic_float16_add : SPIRV_ExtensionCase<18, "ExtShaderAtomicFloat16Add">;
  def SPV_EXT_shader_atomic_float_add : SPIRV_ExtensionCase<19, "ExtShaderAtomicFloatAdd">;
  def SPV_EXT_shader_atomic_float_min_max : SPIRV_ExtensionCase<20, "ExtShaderAtomicFloatMinMax">;
  def SPV_EXT_shader_image_int64 : SPIRV_ExtensionCase<21, "ExtShaderImageInt64">;
  def SPV_EXT_shader_stencil_export : SPIRV_ExtensionCase<22, "ExtShaderStencilExport">;
  def SPV_EXT_shader_viewport_index_layer : SPIRV_ExtensionCase<23, "ExtShaderViewportIndexLayer">;
  def SPV_GOOGLE_decorate_string : SPIRV_ExtensionCase<24, "GoogleDecorateString", SPIRV_V1_4>;
  def SPV_GOOGLE_hlsl_functionality1 : SPIRV_ExtensionCase<25, "GoogleHlslFunctionality1",
      SPIRV_V1_4>;
  def SPV_GOOGLE_user_type : SPIRV_ExtensionCase<26, "GoogleUserType">;
  def SPV_INTEL_arbitrary_precision_fixed_point : SPIRV_ExtensionCase<27,
      "IntelArbitraryPrecisionFixedPoint">;
  def SPV_INTEL_arbitrary_precision_floating_point : SPIRV_ExtensionCase<28,
      "IntelArbitraryPrecisionFloatingPoint">;
  def SPV_INTEL_arbitrary_precision_integers : SPIRV_ExtensionCase<29,
      "IntelArbitraryPrecisionIntegers">;
  def SPV_INTEL_bfloat16_conversion : SPIRV_ExtensionCase<30, "IntelBfloat16Conversion">;
  def SPV_INTEL_cache_controls : SPIRV_ExtensionCase<31, "IntelCacheControls">;
  def SPV_INTEL_debug_module : SPIRV_ExtensionCase<32, "IntelDebugModule">;
  def SPV_INTEL_device_side_avc_motion_estimation : SPIRV_ExtensionCase<33,
      "IntelDeviceSideAvcMotionEstimation">;
  def SPV_INTEL_float_controls2 : SPIRV_ExtensionCase<34, "IntelFloatControls2">;
  def SPV_INTEL_fp_fast_math_mode : SPIRV_ExtensionCase<35, "IntelFpFastMathMode">;
  def SPV_INTEL_fpga_buffer_location : SPIRV_ExtensionCase<36, "IntelFpgaBufferLocation">;
  def SPV_INTEL_fpga_cluster_attributes : SPIRV_ExtensionCase<37, "IntelFpgaClusterAttributes">;
  def SPV_INTEL_fpga_loop_controls : SPIRV_ExtensionCase<38, "IntelFpgaLoopControls">;
  def SPV_INTEL_fpga_memory_accesses : SPIRV_ExtensionCase<39, "IntelFpgaMemoryAccesses">;
  def SPV_INTEL_fpga_memory_attributes : SPIRV_ExtensionCase<40, "IntelFpgaMemoryAttributes">;
  def SPV_INTEL_fpga_reg : SPIRV_ExtensionCase<41, "IntelFpgaReg">;
  def SPV_INTEL_function_pointers : SPIRV_ExtensionCase<42, "IntelFunctionPointers">;
  def SPV_INTEL_inline_assembly : SPIRV_ExtensionCase<43, "IntelInlineAssembly">;
  def SPV_INTEL_io_pipes : SPIRV_ExtensionCase<44, "IntelIoPipes">;
  def SPV_INTEL_kernel_attributes : SPIRV_ExtensionCase<45, "IntelKernelAttributes">;
  def SPV_INTEL_long_constant_composite : SPIRV_ExtensionCase<46, "IntelLongConstantComposite">;
  def SPV_INTEL_loop_fuse : SPIRV_ExtensionCase<47, "IntelLoopFuse">;
  def SPV_INTEL_media_block_io : SPIRV_ExtensionCase<48, "IntelMediaBlockIo">;
  def SPV_INTEL_memory_access_aliasing : SPIRV_ExtensionCase<49, "IntelMemoryAccessAliasing">;
  def SPV_INTEL_optnone : SPIRV_ExtensionCase<50, "IntelOptnone">;
  def SPV_INTEL_shader_integer_functions2 : SPIRV_ExtensionCase<51, "IntelShaderIntegerFunctions2">;
  def SPV_INTEL_split_barrier : SPIRV_ExtensionCase<52, "IntelSplitBarrier">;
  def SPV_INTEL_subgroups : SPIRV_ExtensionCase<53, "IntelSubgroups">;
  def SPV_INTEL_tensor_float32_conversion : SPIRV_ExtensionCase<54, "IntelTensorFloat32Conversion">;
  def SPV_INTEL_unstructured_loop_controls : SPIRV_ExtensionCase<55,
      "IntelUnstructuredLoopControls">;
  def SPV_INTEL_usm_storage_classes : SPIRV_ExtensionCase<56, "IntelUsmStorageClasses">;
  def SPV_INTEL_variable_length_array : SPIRV_ExtensionCase<57, "IntelVariableLengthArray">;
  def SPV_INTEL_vector_compute : SPIRV_ExtensionCase<58, "IntelVectorCompute">;
  def SPV_KHR_16bit_storage : SPIRV_ExtensionCase<59, "Khr16bitStorage", SPIRV_V1_3>;
  def SPV_KHR_8bit_storage : SPIRV_ExtensionCase<60, "Khr8bitStorage", SPIRV_V1_5>;
  def SPV_KHR_bfloat16 : SPIRV_ExtensionCase<61, "KhrBfloat16">;
  def SPV_KHR_bit_instructions : SPIRV_ExtensionCase<62, "KhrBitInstructions">;
  def SPV_KHR_cooperative_matrix : SPIRV_ExtensionCase<63, "KhrCooperativeMatrix">;
  def SPV_KHR_device_group : SPIRV_ExtensionCase<64, "KhrDeviceGroup", SPIRV_V1_3>;
  def SPV_KHR_expect_assume : SPIRV_ExtensionCase<65, "KhrExpectAssume">;
  def SPV_KHR_float_controls : SPIRV_ExtensionCase<66, "KhrFloatControls", SPIRV_V1_4>;
  def SPV_KHR_fragment_shader_barycentric : SPIRV_ExtensionCase<67, "KhrFragmentShaderBarycentric">;
  def SPV_KHR_fragment_shading_rate : SPIRV_ExtensionCase<68, "KhrFragmentShadingRate">;
  def SPV_KHR_integer_dot_product : SPIRV_ExtensionCase<69, "KhrIntegerDotProduct", SPIRV_V1_6>;
  def SPV_KHR_linkonce_odr : SPIRV_ExtensionCase<70, "KhrLinkonceOdr">;
  def SPV_KHR_multiview : SPIRV_ExtensionCase<71, "KhrMultiview", SPIRV_V1_3>;
  def SPV_KHR_no_integer_wrap_decoration : SPIRV_ExtensionCase<72, "KhrNoIntegerWrapDecoration",
      SPIRV_V1_4>;
  def SPV_KHR_non_semantic_info : SPIRV_ExtensionCase<73, "KhrNonSemanticInfo", SPIRV_V1_6>;
  def SPV_KHR_physical_storage_buffer : SPIRV_ExtensionCase<74, "KhrPhysicalStorageBuffer",
      SPIRV_V1_5>;
  def SPV_KHR_post_depth_coverage : SPIRV_ExtensionCase<75, "KhrPostDepthCoverage">;
  def SPV_KHR_ray_cull_mask : SPIRV_ExtensionCase<76, "KhrRayCullMask">;
  def SPV_KHR_ray_query : SPIRV_ExtensionCase<77, "KhrRayQuery">;
  def SPV_KHR_ray_tracing : SPIRV_ExtensionCase<78, "KhrRayTracing">;
  def SPV_KHR_shader_atomic_counter_ops : SPIRV_ExtensionCase<79, "KhrShaderAtomicCounterOps">;
  def SPV_KHR_shader_ballot : SPIRV_ExtensionCase<80, "KhrShaderBallot">;
  def SPV_KHR_shader_clock : SPIRV_ExtensionCase<81, "KhrShaderClock">;
  def SPV_KHR_shader_draw_parameters : SPIRV_ExtensionCase<82, "KhrShaderDrawParameters",
      SPIRV_V1_3>;
  def SPV_KHR_storage_buffer_storage_class : SPIRV_ExtensionCase<83, "KhrStorageBufferStorageClass",
      SPIRV_V1_3>;
  def SPV_KHR_subgroup_rotate : SPIRV_ExtensionCase<84, "KhrSubgroupRotate">;
  def SPV_KHR_subgroup_uniform_control_flow : SPIRV_ExtensionCase<85,
      "KhrSubgroupUniformControlFlow">;
  def SPV_KHR_subgroup_vote : SPIRV_ExtensionCase<86, "KhrSubgroupVote">;
  def SPV_KHR_terminate_invocation : SPIRV_ExtensionCase<87, "KhrTerminateInvocation", SPIRV_V1_6>;
  def SPV_KHR_uniform_group_instructions : SPIRV_ExtensionCase<88, "KhrUniformGroupInstructions">;
  def SPV_KHR_variable_pointers : SPIRV_ExtensionCase<89, "KhrVariablePointers", SPIRV_V1_3>;
  def SPV_KHR_vulkan_memory_model : SPIRV_ExtensionCase<90, "KhrVulkanMemoryModel", SPIRV_V1_5>;
  def SPV_KHR_workgroup_memory_explicit_layout : SPIRV_ExtensionCase<91,
      "KhrWorkgroupMemoryExplicitLayout">;
  def SPV_NV_bindless_texture : SPIRV_ExtensionCase<92, "NvBindlessTexture">;
  def SPV_NV_compute_shader_derivatives : SPIRV_ExtensionCase<93, "NvComputeShaderDerivatives">;
  def SPV_NV_cooperative_matrix : SPIRV_ExtensionCase<94, "NvCooperativeMatrix">;
  def SPV_NV_fragment_shader_barycentric : SPIRV_ExtensionCase<95, "NvFragmentShaderBarycentric">;
  def SPV_NV_geometry_shader_passthrough : SPIRV_ExtensionCase<96, "NvGeometryShaderPassthrough">;
  def SPV_NV_ray_tracing : SPIRV_ExtensionCase<97, "NvRayTracing">;
  def SPV_NV_ray_tracing_motion_blur : SPIRV_ExtensionCase<98, "NvRayTracingMotionBlur">;
  def SPV_NV_sample_mask_override_coverage : SPIRV_ExtensionCase<99,
      "NvSampleMaskOverrideCoverage">;
  def SPV_NV_shader_image_footprint : SPIRV_ExtensionCase<100, "NvShaderImageFootprint">;
  def SPV_NV_shader_sm_builtins : SPIRV_ExtensionCase<101, "NvShaderSmBuiltins">;
  def SPV_NV_shader_subgroup_partitioned : SPIRV_ExtensionCase<102, "NvShaderSubgroupPartitioned">;
  def SPV_NV_shading_rate : SPIRV_ExtensionCase<103, "NvShadingRate">;
  def SPV_NV_stereo_view_rendering : SPIRV_ExtensionCase<104, "NvStereoViewRendering">;
  def SPV_NV_viewport_array2 : SPIRV_ExtensionCase<105, "NvViewportArray2">;
  def SPV_NVX_multiview_per_view_attributes : SPIRV_ExtensionCase<106,
      "NvxMultiviewPerViewAttributes">;
}

defm SPIRV_Extension : SPIRV_PlainEnum<"ext", SPIRV_Extensions>;
def : RustEnumMethod<SPIRV_Extension, "core_since", "Option<Version>", "coreSince">;

#endif
