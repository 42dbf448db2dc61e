// The types and attributes that no op of the other cases shows.

func.func private @structs(!spirv.struct<()>, !spirv.struct<(f32 [0, NonWritable, Location=2], i8 [4]), Block>, !spirv.struct<(i1 [RelaxedPrecision])>)
func.func private @recursive(!spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<edge, (!spirv.struct<node>, !spirv.ptr<!spirv.struct<edge>, Generic>)>, Generic>)>)
func.func private @arrays(!spirv.array<2 x !spirv.array<3 x f16, stride=2>, stride=6>, !spirv.rtarray<vector<3xi8>>)
func.func private @tensors(!spirv.arm.tensor<*xi8>, !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<1x8xi16>)
func.func private @kernel(f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}, !spirv.ptr<f32, Uniform> {spirv.interface_var_abi = #spirv.interface_var_abi<(2, 3)>}) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1], subgroup_size = 16>}
func.func private @enums() attributes {a = #spirv.fastmath_mode<NotNaN|NSZ>, b = #spirv.opcode<OpGroupFMulKHR>, c = #spirv.ext<SPV_KHR_bfloat16>, d = #spirv.version<v1.4>, e = #spirv.cache_control_store_intel<cache_level = 1, store_cache_control = WriteBack>}
func.func private @limits() attributes {a = #spirv.resource_limits<max_compute_workgroup_size = [64, 64, 8], cooperative_matrix_properties_khr = [#spirv.coop_matrix_props_khr<m_size = 16, n_size = 8, k_size = 4, a_type = f16, b_type = f16, c_type = f32, result_type = f32, acc_sat = false, scope = <Subgroup>>]>}
