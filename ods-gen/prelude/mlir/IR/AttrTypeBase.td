// A dialect's own types and attributes, and their parameters.

#ifndef ATTRTYPEBASE_TD
#define ATTRTYPEBASE_TD

include "mlir/IR/CommonAttrConstraints.td"
include "mlir/IR/Traits.td"

// Parameters. A bare string is one too: its C++ type, which the table of names makes a Rust type.

class AttrOrTypeParameter<string type, string desc, string accessorType = ""> {
  string cppType = type;
  string summary = desc;
  // A parameter with a default may be left out of the text.
  string defaultValue = "";
  // Setting any of these asks for a hook.
  string parser = ?;
  string printer = ?;
  code comparator = ?;
  string convertFromStorage = "$_self";

  // These matter to C++ alone.
  string syntax = ?;
  string cppStorageType = cppType;
  string cppAccessorType = !if(!empty(accessorType), type, accessorType);
  code allocator = ?;
}

class TypeParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;
class AttrParameter<string type, string desc, string accessorType = "">
    : AttrOrTypeParameter<type, desc, accessorType>;

class DefaultValuedParameter<string type, string value, string desc = "">
    : AttrOrTypeParameter<type, desc> { let defaultValue = value; }
class OptionalParameter<string type, string desc = "">
    : AttrOrTypeParameter<type, desc> { let defaultValue = type # "()"; }
class StringRefParameter<string desc = "", string value = "">
    : AttrOrTypeParameter<"::llvm::StringRef", desc> { let defaultValue = value; }

class APIntParameter<string desc> : AttrOrTypeParameter<"::llvm::APInt", desc>;
class APFloatParameter<string desc> : AttrOrTypeParameter<"::llvm::APFloat", desc>;
class SelfAllocationParameter<string type, string desc> : AttrOrTypeParameter<type, desc>;

class ArrayRefParameter<string arrayOf, string desc = "">
    : AttrOrTypeParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
class OptionalArrayRefParameter<string arrayOf, string desc = "">
    : OptionalParameter<"::llvm::ArrayRef<" # arrayOf # ">", desc>;
class ArrayRefOfSelfAllocationParameter<string arrayOf, string desc> : ArrayRefParameter<arrayOf, desc>;

// The type after the colon of a typed attribute.
class AttributeSelfTypeParameter<string desc, string derivedType = "::mlir::Type", string typeBuilder = "">
    : AttrOrTypeParameter<derivedType, desc> {
  let defaultValue = !cond(!not(!empty(typeBuilder)): typeBuilder,
                           !eq(derivedType, "::mlir::Type"): "::mlir::NoneType::get($_ctxt)",
                           true: "");
}

// Builders.

class AttrOrTypeBuilder<dag parameters, code bodyCode = "", string returnTypeStr = ""> {
  dag dagParams = parameters;
  code body = bodyCode;
  string returnType = returnTypeStr;
  bit hasInferredContextParam = 0;
}
class TypeBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;
class AttrBuilder<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilder<parameters, bodyCode, returnType>;

let hasInferredContextParam = 1 in
class AttrOrTypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : TypeBuilder<parameters, bodyCode, returnType>;
class TypeBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;
class AttrBuilderWithInferredContext<dag parameters, code bodyCode = "", string returnType = "">
    : AttrOrTypeBuilderWithInferredContext<parameters, bodyCode, returnType>;

// Traits.

class PredTypeTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class NativeTypeTrait<string name, code extraTypeDeclaration = "", code extraTypeDefinition = "">
    : NativeTrait<name, "Type", extraTypeDeclaration, extraTypeDefinition>;
class ParamNativeTypeTrait<string prop, string params> : ParamNativeTrait<prop, params, "Type">;
class GenInternalTypeTrait<string prop> : GenInternalTrait<prop, "Type">;

class PredAttrTrait<string descr, Pred pred> : PredTrait<descr, pred>;
class NativeAttrTrait<string name, code extraAttrDeclaration = "", code extraAttrDefinition = "">
    : NativeTrait<name, "Attribute", extraAttrDeclaration, extraAttrDefinition>;
class ParamNativeAttrTrait<string prop, string params> : ParamNativeTrait<prop, params, "Attribute">;
class GenInternalAttrTrait<string prop> : GenInternalTrait<prop, "Attribute">;

def MutableType : NativeTypeTrait<"IsMutable">;

// Definitions. Each is also the constraint that allows its instances.

class AttrOrTypeDef<string valueType, string name, list<Trait> defTraits, string baseCppClass> {
  string cppClassName = name # valueType;
  string description = "";
  dag parameters = (ins);
  list<Trait> traits = defTraits;
  list<AttrOrTypeBuilder> builders = ?;
  bit skipDefaultBuilders = 0;

  string mnemonic = ?;
  string assemblyFormat = ?;
  bit genMnemonicAlias = 0;

  // Each of these asks for a hook.
  bit hasCustomAssemblyFormat = 0;
  bit genVerifyDecl = 0;

  // These matter to C++ alone.
  string cppBaseClassName = baseCppClass;
  string storageClass = name # valueType # "Storage";
  string storageNamespace = "detail";
  bit genAccessors = 1;
  bit genStorageClass = 1;
  bit hasStorageCustomConstructor = 0;
  code extraClassDeclaration = "";
  code extraClassDefinition = "";
}

class TypeDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Type">
    : DialectType<dialect, ?>, AttrOrTypeDef<"Type", name, traits, baseCppClass> {
  string typeName = !if(!initialized(mnemonic), dialect.name # "." # mnemonic, "");
  let cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = IsDefinedAs<cppType>;
  let builderCall = !if(!empty(parameters), cppType # "::get($_ctxt)", "");
}

class AttrDef<Dialect dialect, string name, list<Trait> traits = [], string baseCppClass = "::mlir::Attribute">
    : DialectAttr<dialect, ?>, AttrOrTypeDef<"Attr", name, traits, baseCppClass> {
  string attrName = !if(!initialized(mnemonic), dialect.name # "." # mnemonic, "");
  string cppType = dialect.cppNamespace # "::" # cppClassName;
  let predicate = IsDefinedAs<cppType>;
  let storageType = cppType;
  let returnType = cppType;
}

class LocationAttrDef<Dialect dialect, string name, list<Trait> traits = []>
    : AttrDef<dialect, name, !listconcat(traits, [NativeAttrTrait<"IsLocation">]), "::mlir::LocationAttr">;

// A list in square brackets.
class ArrayOfAttr<Dialect dialect, string name, string attrMnemonic, string eltName, list<Trait> traits = []>
    : AttrDef<dialect, name, traits> {
  let mnemonic = attrMnemonic;
  let parameters = (ins OptionalArrayRefParameter<eltName>:$value);
  let assemblyFormat = "`[` (`]`) : ($value^ `]`)?";
  let returnType = "::llvm::ArrayRef<" # eltName # ">";
  let constBuilderCall = cppType # "::get($_ctxt, $0)";
}

#endif
