// Enums and flag sets, and the attributes, parameters and properties that hold them.

#ifndef ENUMATTR_TD
#define ENUMATTR_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/Properties.td"
include "ods/prelude/EnumCases.td"

class EnumInfo<string name, string summaryValue, list<EnumCase> cases, int width> {
  string className = name;
  string summary = summaryValue;
  string description = "";
  list<EnumCase> enumerants = cases;
  int bitwidth = width;
  string cppNamespace = "";
  string cppType = cppNamespace # "::" # className;

  // These matter to C++ alone.
  string underlyingType = "uint" # width # "_t";
  string symbolToStringFnName = "stringify" # name;
  string symbolToStringFnRetType = "::llvm::StringRef";
  string stringToSymbolFnName = "symbolize" # name;
  string underlyingToSymbolFnName = stringToSymbolFnName;
  string maxEnumValFnName = "getMaxEnumValFor" # name;
}

class _CasesSummary<string summary, string type, list<EnumCase> cases>
    : StrFunc<!if(!empty(summary),
                  "allowed " # type # " cases: " # !interleave(!foreach(c, cases, c.value), ", "), summary)>;

// Enums: one case at a time.

class IntEnum<string name, string summary, list<EnumCase> cases, int width>
    : EnumInfo<name, _CasesSummary<summary, "i" # width, cases>.result, cases, width>;
class I32Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 32>;
class I64Enum<string name, string summary, list<EnumCase> cases> : IntEnum<name, summary, cases, 64>;

// Flag sets: any number of cases at once.

class BitEnumBase<list<BitEnumCaseBase> cases> {
  int validBits = !foldl(0, cases, all, c, !or(all, c.value));
  string separator = "|";
  // Whether a group is printed in place of its flags, and not beside them.
  bit printBitEnumPrimaryGroups = 0;
  bit printBitEnumQuoted = 0;

  assert !ne(!subst("|", "", !subst(",", "", separator)), separator), "flags are separated by `|` or `,`";
}

class BitEnum<string name, string summary, list<BitEnumCaseBase> cases, int width>
    : EnumInfo<name, summary, cases, width>, BitEnumBase<cases>;
class I8BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 8>;
class I16BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 16>;
class I32BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 32>;
class I64BitEnum<string name, string summary, list<BitEnumCaseBase> cases> : BitEnum<name, summary, cases, 64>;

// Enums that are also attributes, stored as plain integers.

class EnumAttrInfo<string name, list<EnumCase> cases, SignlessIntegerAttrBase baseClass>
    : EnumInfo<name, baseClass.summary, cases, !cast<I>(baseClass.valueType).bitwidth>,
      Attr<?, baseClass.summary> {
  Attr baseAttrClass = baseClass;
  let predicate = IsDefinedAs<cppType>;
  let storageType = baseClass.storageType;
  let returnType = cppType;
  let valueType = baseClass.valueType;
  let constBuilderCall = baseClass.constBuilderCall;

  // These matter to C++ alone.
  bit genSpecializedAttr = 1;
  string specializedAttrClassName = name # "Attr";
  string parameterParser = ?;
  string parameterPrinter = ?;
}

class IntEnumAttrBase<I intType, list<IntEnumAttrCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = ConfinedAttr<SignlessIntegerAttrBase<intType, "">,
                               [IntIsOneOf<!foreach(c, cases, c.value)>]>.predicate;
}

class IntEnumAttr<I intType, string name, string summary, list<IntEnumAttrCaseBase> cases>
    : EnumAttrInfo<name, cases,
                   SignlessIntegerAttrBase<intType, _CasesSummary<summary, intType.summary, cases>.result>>;
class I32EnumAttr<string name, string summary, list<I32EnumAttrCase> cases>
    : IntEnumAttr<I32, name, summary, cases>;
class I64EnumAttr<string name, string summary, list<I64EnumAttrCase> cases>
    : IntEnumAttr<I64, name, summary, cases>;

class BitEnumAttrBase<I intType, list<BitEnumCaseBase> cases, string summary>
    : SignlessIntegerAttrBase<intType, summary> {
  let predicate = And<[SignlessIntegerAttrBase<intType, "">.predicate,
      RustPred<"rt::constraints::bits::<u64>($_self, $_ctx).is_some_and(|bits| bits & !("
               # BitEnumBase<cases>.validBits # "_i64 as u64) == 0)">]>;
}

class BitEnumAttr<I intType, string name, string summary, list<BitEnumCaseBase> cases>
    : EnumAttrInfo<name, cases, SignlessIntegerAttrBase<intType, summary>>, BitEnumBase<cases> {
  let printBitEnumQuoted = 1;
}
class I8BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I8, name, summary, cases>;
class I16BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I16, name, summary, cases>;
class I32BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I32, name, summary, cases>;
class I64BitEnumAttr<string name, string summary, list<BitEnumCaseBase> cases>
    : BitEnumAttr<I64, name, summary, cases>;

class DefaultValuedEnumAttr<EnumAttrInfo attr, EnumCase case>
    : DefaultValuedAttr<attr, attr.cppType # "::" # case.symbol>;

// An enum as a parameter, and as an attribute of a dialect's own.

class EnumParameter<EnumInfo enumInfo>
    : AttrParameter<enumInfo.cppType, "an enum of type " # enumInfo.className>;

class EnumAttr<Dialect dialect, EnumInfo enumInfo, string name = "", list<Trait> traits = []>
    : AttrDef<dialect, enumInfo.className, traits> {
  EnumInfo enum = enumInfo;
  let mnemonic = name;
  let parameters = (ins EnumParameter<enumInfo>:$value);
  let assemblyFormat = "$value";
  let summary = enumInfo.summary;
  let description = enumInfo.description;
  let cppNamespace = enumInfo.cppNamespace;
  let returnType = enumInfo.cppType;
  let constBuilderCall = cppType # "::get($_ctxt, $0)";
}

// An enum as a property. A named one is written `mnemonic<case>`.

class EnumProp<EnumInfo enumInfo> : Property<enumInfo.cppType, enumInfo.summary> {
  EnumInfo enum = enumInfo;
}
class NamedEnumProp<EnumInfo enumInfo, string name> : EnumProp<enumInfo> { string mnemonic = name; }

class EnumPropWithAttrForm<EnumInfo enumInfo, Attr attributeForm> : EnumProp<enumInfo> {
  Attr attrForm = attributeForm;
  // Whether generic text has `attrForm`, and not an integer.
  bit storeInCustomAttribute = 0;
}
class NamedEnumPropWithAttrForm<EnumInfo enumInfo, string name, Attr attributeForm>
    : EnumPropWithAttrForm<enumInfo, attributeForm> { string mnemonic = name; }

// The attribute has just this case, or these flags: `"a|b"`.

class ConstantEnumCaseBase<Attr attribute, EnumInfo enumInfo, string case>
    : ConstantAttr<attribute, !interleave(
          !foreach(c, !filter(c, enumInfo.enumerants, !ge(!find("|" # case # "|", "|" # c.str # "|"), 0)),
                   enumInfo.cppType # "::" # c.symbol), " | ")> {
  assert !not(!empty(value)), "`" # enumInfo.className # "` has no case `" # case # "`";
}
class ConstantEnumCase<Attr attribute, string case>
    : ConstantEnumCaseBase<attribute, !if(!isa<EnumAttr>(attribute), !cast<EnumAttr>(attribute).enum,
                                          !cast<EnumInfo>(attribute)), case>;

#endif
