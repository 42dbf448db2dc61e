// The dialect, what its ops and enum cases can need of a target, and the classes of its enums.

#ifndef SPIRV_AVAILABILITY_TD
#define SPIRV_AVAILABILITY_TD

include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "ods/Rust.td"

def SPIRV_Dialect : Dialect {
  let name = "spirv";
  let cppNamespace = "::mlir::spirv";
  let summary = "SPIR-V, the language of shaders and kernels for Vulkan and OpenCL";
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let hasCanonicalizer = 1;
}

// Other dialects use these classes, so their Rust names this one by its full path.
defvar SPIRV_Rust = "ods_defs::spirv::";
def : RustModule<SPIRV_Dialect, "ods_defs::spirv">;

let cppNamespace = "::mlir::spirv" in {
  class SPIRV_IntEnumInfo<string name, list<EnumCase> cases>
      : I32Enum<!substr(name, 6), "valid SPIR-V " # !substr(name, 6), cases>;
  class SPIRV_BitEnumInfo<string name, list<BitEnumCaseBase> cases>
      : I32BitEnum<!substr(name, 6), "valid SPIR-V " # !substr(name, 6), cases>;
}

class SPIRV_EnumAttr<EnumInfo info, string mnemonic, list<Trait> traits = []>
    : EnumAttr<SPIRV_Dialect, info, mnemonic, traits> {
  let assemblyFormat = "`<` $value `>`";
}

// `defm SPIRV_X` defines the enum `SPIRV_X` and its attribute `SPIRV_XAttr`. The cases of a plain
// enum need nothing, and are no operands of instructions.
multiclass SPIRV_PlainEnum<string mnemonic, list<EnumCase> cases> {
  def "" : SPIRV_IntEnumInfo<NAME, cases>;
  def Attr : SPIRV_EnumAttr<!cast<EnumInfo>(NAME), mnemonic>;
}

class SPIRV_VersionCase<int minor> : I32EnumCase<"V1_" # minor, minor, "v1." # minor>;
defset list<SPIRV_VersionCase> SPIRV_Versions = {
  foreach minor = 0...6 in def SPIRV_V1_ # minor : SPIRV_VersionCase<minor>;
}
defm SPIRV_Version : SPIRV_PlainEnum<"version", SPIRV_Versions>;

// Version `core` and all later ones have the extension's features without it.
class SPIRV_ExtensionCase<int number, string rustName, SPIRV_VersionCase core = ?>
    : I32EnumCase<rustName, number, NAME> {
  SPIRV_VersionCase coreSince = core;
}

class SPIRV_CapabilityName<string name, int number> : I32EnumCase<name, number>;

class SPIRV_AnyOf<string method, string enum, list<EnumCase> cases> {
  string call = !if(!empty(cases), "",
      "." # method # "(&[" # !interleave(!foreach(c, cases, enum # "::" # c.symbol), ", ") # "])");
}

// What a target must offer: one of the capabilities, one of the extensions, and a version in the
// range. `scope` is the Rust path of this dialect where the code lands.
class SPIRV_Availability<string scope, list<SPIRV_CapabilityName> caps = [],
                         list<SPIRV_ExtensionCase> exts = [],
                         SPIRV_VersionCase since = SPIRV_V1_0,
                         SPIRV_VersionCase until = SPIRV_V1_6> {
  list<SPIRV_CapabilityName> capabilities = caps;
  list<SPIRV_ExtensionCase> extensions = exts;
  SPIRV_VersionCase minVersion = since;
  SPIRV_VersionCase maxVersion = until;

  string rustConditions =
      SPIRV_AnyOf<"capabilities", scope # "Capability", capabilities>.call #
      SPIRV_AnyOf<"extensions", scope # "Extension", extensions>.call #
      !if(!eq(minVersion, SPIRV_V1_0), "", ".since(" # scope # "Version::" # minVersion.symbol # ")") #
      !if(!eq(maxVersion, SPIRV_V1_6), "", ".until(" # scope # "Version::" # maxVersion.symbol # ")");
  string rustAvailability = !if(!empty(scope), "super::", scope) # "Availability::ANY" # rustConditions;
}

class SPIRV_CapabilityCase<int number, list<SPIRV_CapabilityName> implies = [],
                           list<SPIRV_ExtensionCase> exts = [],
                           SPIRV_VersionCase since = SPIRV_V1_0>
    : SPIRV_CapabilityName<!substr(NAME, 3), number>, SPIRV_Availability<"", [], exts, since> {
  list<SPIRV_CapabilityName> implied = implies;
}

class SPIRV_Case<string name, int number, list<SPIRV_CapabilityName> caps = [],
                 list<SPIRV_ExtensionCase> exts = [], SPIRV_VersionCase since = SPIRV_V1_0,
                 SPIRV_VersionCase until = SPIRV_V1_6>
    : I32EnumCase<name, number>, SPIRV_Availability<"", caps, exts, since, until>;

class SPIRV_Flag<string name, int position, list<SPIRV_CapabilityName> caps = [],
                 list<SPIRV_ExtensionCase> exts = [], SPIRV_VersionCase since = SPIRV_V1_0>
    : I32BitEnumCaseBit<name, position>, SPIRV_Availability<"", caps, exts, since>;

def SPIRV_NoFlags : I32BitEnumCaseNone<"None">, SPIRV_Availability<"">;

// The attribute of an enum that instructions hold as a word, or else as the id of a constant.
class SPIRV_OperandAttr<EnumInfo info, string mnemonic, bit id>
    : SPIRV_EnumAttr<info, mnemonic, [RustVtable<
        "super::EnumCodec {" #
        "  word: |attr, ctx| Some(attr.cast::<" # info.className # "Attr>(ctx)?.value(ctx).value())," #
        "  attr: |ctx, word| Some(*" # info.className # "Attr::new(ctx, " # info.className # "::from_value(word)?))," #
        "  availability: |word| " # info.className # "::from_value(word).map(" # info.className # "::availability)," #
        "  is_flags: " # !if(!isa<BitEnumBase>(info), "true", "false") #
        "}">]> {
  bit isId = id;
}

multiclass SPIRV_Operand<string mnemonic, bit isId> {
  def Attr : SPIRV_OperandAttr<!cast<EnumInfo>(NAME), mnemonic, isId>;
  def : RustEnumMethod<!cast<EnumInfo>(NAME), "availability", "super::Availability", "rustAvailability">;
}

// Like `SPIRV_PlainEnum`, for enums of `SPIRV_Case`s and of `SPIRV_Flag`s.
multiclass SPIRV_Enum<string mnemonic, list<EnumCase> cases, bit isId = 0> {
  def "" : SPIRV_IntEnumInfo<NAME, cases>;
  defm "" : SPIRV_Operand<mnemonic, isId>;
}

multiclass SPIRV_BitEnum<string mnemonic, list<BitEnumCaseBase> cases, bit isId = 0> {
  def "" : SPIRV_BitEnumInfo<NAME, cases> { let printBitEnumQuoted = 1; }
  defm "" : SPIRV_Operand<mnemonic, isId>;
}

#endif
