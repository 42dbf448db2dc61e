// The attributes that describe targets, interfaces and linkage.

#ifndef SPIRV_ATTRIBUTES_TD
#define SPIRV_ATTRIBUTES_TD

include "ModeEnums.td"
include "OperandEnums.td"

def SPIRV_UnknownCase : I32EnumCase<"Unknown", 0xFFFFFFFF>;

// The cases count from 0.
class SPIRV_CasesOrUnknown<list<string> names> {
  list<EnumCase> cases =
      !listconcat(!foreach(at, !range(names), I32EnumCase<names[at], at>), [SPIRV_UnknownCase]);
}

defm SPIRV_ClientAPI : SPIRV_PlainEnum<"client_api",
    SPIRV_CasesOrUnknown<["Metal", "OpenCL", "Vulkan", "WebGPU"]>.cases>;
defm SPIRV_DeviceType : SPIRV_PlainEnum<"device_type",
    SPIRV_CasesOrUnknown<["CPU", "DiscreteGPU", "IntegratedGPU", "Other"]>.cases>;
defm SPIRV_Vendor : SPIRV_PlainEnum<"vendor", SPIRV_CasesOrUnknown<[
  "AMD", "Apple", "ARM", "Broadcom", "Imagination", "Intel", "NVIDIA", "Qualcomm", "SwiftShader",
]>.cases>;

defm SPIRV_LoadCacheControl : SPIRV_Enum<"load_cache_control", [
  SPIRV_Case<"Uncached", 0>, SPIRV_Case<"Cached", 1>, SPIRV_Case<"Streaming", 2>,
  SPIRV_Case<"InvalidateAfterR", 3>, SPIRV_Case<"ConstCached", 4>,
]>;
defm SPIRV_StoreCacheControl : SPIRV_Enum<"store_cache_control", [
  SPIRV_Case<"Uncached", 0>, SPIRV_Case<"WriteThrough", 1>, SPIRV_Case<"WriteBack", 2>,
  SPIRV_Case<"Streaming", 3>,
]>;

class SPIRV_Attr<string name, string keyword, string docs, dag fields> : AttrDef<SPIRV_Dialect, name> {
  let mnemonic = keyword;
  let summary = docs;
  let parameters = fields;
  let assemblyFormat = "`<` struct(params) `>`";
}

def SPIRV_VerCapExtAttr : SPIRV_Attr<"VerCapExt", "vce",
    "A version, with the capabilities and extensions that a module uses or a target has.", (ins
  EnumParameter<SPIRV_Version>:$version,
  OptionalArrayRefParameter<"Capability">:$capabilities,
  OptionalArrayRefParameter<"Extension">:$extensions)> {
  let assemblyFormat = "`<` $version `,` `[` ($capabilities^)? `]` `,` `[` ($extensions^)? `]` `>`";
}

def SPIRV_ResourceLimitsAttr : SPIRV_Attr<"ResourceLimits", "resource_limits",
    "The limits of a device. The defaults are the least that Vulkan allows.", (ins
  DefaultValuedParameter<"int", "16384">:$max_compute_shared_memory_size,
  DefaultValuedParameter<"int", "128">:$max_compute_workgroup_invocations,
  DefaultValuedParameter<"ArrayAttr", "workgroupLimit()">:$max_compute_workgroup_size,
  DefaultValuedParameter<"int", "32">:$subgroup_size,
  OptionalParameter<"std::optional<int>">:$min_subgroup_size,
  OptionalParameter<"std::optional<int>">:$max_subgroup_size,
  OptionalParameter<"ArrayAttr">:$cooperative_matrix_properties_khr,
  OptionalParameter<"ArrayAttr">:$cooperative_matrix_properties_nv)>;

def SPIRV_TargetEnvAttr : SPIRV_Attr<"TargetEnv", "target_env",
    "The device and the API that code is compiled for.", (ins
  SPIRV_VerCapExtAttr:$triple,
  EnumParameter<SPIRV_ClientAPI>:$client_api,
  EnumParameter<SPIRV_Vendor>:$vendor,
  EnumParameter<SPIRV_DeviceType>:$device_type,
  OptionalParameter<"std::optional<uint32_t>">:$device_id,
  SPIRV_ResourceLimitsAttr:$limits)> {
  let assemblyFormat = ?;
  let hasCustomAssemblyFormat = 1;
}

def SPIRV_InterfaceVarABIAttr : SPIRV_Attr<"InterfaceVarABI", "interface_var_abi",
    "Where the host binds an argument of a kernel. Only a scalar names its storage class.", (ins
  "uint32_t":$descriptor_set,
  "uint32_t":$binding,
  OptionalParameter<"std::optional<StorageClass>">:$storage_class)> {
  let assemblyFormat = "`<` `(` $descriptor_set `,` $binding `)` (`,` $storage_class^)? `>`";
}

def SPIRV_EntryPointABIAttr : SPIRV_Attr<"EntryPointABI", "entry_point_abi",
    "Marks a function as a kernel, and says how it is launched.", (ins
  OptionalParameter<"DenseI32ArrayAttr">:$workgroup_size,
  OptionalParameter<"std::optional<int>">:$subgroup_size,
  OptionalParameter<"std::optional<int>">:$target_width)>;

def SPIRV_LinkageAttributesAttr : SPIRV_Attr<"LinkageAttributes", "linkage_attributes",
    "The name under which a symbol is imported or exported.",
    (ins "StringAttr":$linkage_name, SPIRV_LinkageTypeAttr:$linkage_type)>;

defvar SPIRV_ProductTypes = (ins "Type":$a_type, "Type":$b_type, "Type":$c_type, "Type":$result_type);

def SPIRV_CooperativeMatrixPropertiesKHRAttr : SPIRV_Attr<"CooperativeMatrixPropertiesKHR",
    "coop_matrix_props_khr", "A product of cooperative matrices that a device can compute.",
    !con((ins "uint32_t":$m_size, "uint32_t":$n_size, "uint32_t":$k_size), SPIRV_ProductTypes,
         (ins "bool":$acc_sat, SPIRV_ScopeAttr:$scope))>;

def SPIRV_CooperativeMatrixPropertiesNVAttr : SPIRV_Attr<"CooperativeMatrixPropertiesNV",
    "coop_matrix_props_nv", "A product of NVIDIA's cooperative matrices that a device can compute.",
    !con((ins "int":$m_size, "int":$n_size, "int":$k_size), SPIRV_ProductTypes,
         (ins SPIRV_ScopeAttr:$scope))>;

def SPIRV_CacheControlLoadINTELAttr : SPIRV_Attr<"CacheControlLoadINTEL", "cache_control_load_intel",
    "How loads use one level of cache.",
    (ins "unsigned":$cache_level, EnumParameter<SPIRV_LoadCacheControl>:$load_cache_control)>;

def SPIRV_CacheControlStoreINTELAttr : SPIRV_Attr<"CacheControlStoreINTEL", "cache_control_store_intel",
    "How stores use one level of cache.",
    (ins "unsigned":$cache_level, EnumParameter<SPIRV_StoreCacheControl>:$store_cache_control)>;

#endif
