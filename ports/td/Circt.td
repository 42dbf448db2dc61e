// CIRCT's hw, comb and seq, which the files of its other dialects use too.

include "ods/Overlay.td"

let dialects = ["hw", "comb", "seq"] in {
  foreach name = ["HWArray", "Fields", "Ports", "Declaration", "InnerSymbols", "Parameters", "ParamValue",
                  "ArrayOf", "ArrayConcatTypes", "SliceTypes", "FieldTypes", "EnumField", "AddressTypes",
                  "TypeIfPresent", "Threshold"] in
    def : RustDirective<name, "ods_ports::circt">;
  def : ShortTypeDirective<"Short">;
  def : ShapeDirective<"Shape">;
  def : ResultNameDirective<"ImplicitSSAName">;

  def : FormatDirective<"HWElementType", [{custom<Short>($0, "hw")}]>;
  def : FormatDirective<"OptionalTypeMatch", [{`` custom<TypeIfPresent>($0, $1, $2, "false")}]>;
  def : FormatDirective<"OptionalImmutableTypeMatch", [{`` custom<TypeIfPresent>($0, $1, $2, "true")}]>;
  def : FormatDirective<"FIFOAFThreshold", [{`` custom<Threshold>($0, $1, "almost_full")}]>;
  def : FormatDirective<"FIFOAEThreshold", [{`` custom<Threshold>($0, $1, "almost_empty")}]>;
}

// Types and attributes

defvar Names = ArrayRefParameter<"std::string">;
defvar Types = ArrayRefParameter<"::mlir::Type">;
defvar Numbers = ArrayRefParameter<"uint64_t">;

class Holds<string name, dag held, string format> : SyntaxOf<name, format> { let parameters = held; }

foreach name = ["!hw.struct", "!hw.union"] in
  def : Holds<name, (ins Names:$names, Types:$types, Numbers:$offsets), "`<` custom<Fields>($names, $types, $offsets) `>`">;
def : Holds<"!hw.modty", (ins ArrayRefParameter<"::ods::Direction">:$directions, Names:$names, Types:$types),
            "`<` custom<Ports>($directions, $names, $types) `>`">;
def : RustType<"::ods::Direction", "ods_ports::circt::Direction", 1>;
def : Holds<"!hw.typealias", (ins "::mlir::SymbolRefAttr":$ref, "::mlir::Type":$innerType), "`<` $ref `,` $innerType `>`">;
def : SyntaxOf<"!seq.hlmem", "`<` custom<Shape>($shape, $elementType) `>`">;

def : Holds<"#hw.param.decl",
            (ins "::mlir::StringAttr":$name, "::mlir::Type":$type, OptionalParameter<"::mlir::Attribute">:$value),
            "`<` custom<Declaration>($name, $type, $value) `>`">;
def : Holds<"#hw.innerSym", (ins Names:$names, Numbers:$fields, Names:$visibilities),
            "`` custom<InnerSymbols>($names, $fields, $visibilities)">;
def : Holds<"#hw.innerNameRef", (ins "::mlir::SymbolRefAttr":$path), "`<` $path `>`">;
def : Holds<"#hw.enum.field", (ins "::ods::Word":$field, "::mlir::Type":$type), "`<` $field `,` $type `>`">;
def : RustType<"::ods::Word", "ods_ports::circt::Word">;

def : Overlay<[IsNamed<["!hw.array", "!hw.inout", "!hw.struct", "!hw.union", "!hw.modty", "!hw.typealias", "!seq.immutable",
                        "!seq.hlmem", "#hw.param.decl", "#hw.innerNameRef", "#hw.enum.field"]>]> {
  let traits = [ParametersByName];
}

def : RustFunction<"::circt::hw::getCanonicalType", "Type", ["Type"], "ods_ports::circt::without_alias($0, $_ctx)">;
foreach cast = ["isa", "cast", "dyn_cast"] in
  def : ActsAs<"::circt::hw::type_" # cast, cast, "::circt::hw::getCanonicalType">;
def : RustFunction<"::circt::hw::isHWIntegerType", "bool", ["Type"], "ods_ports::circt::is_integer($0, $_ctx)">;

// Ops

def : Overlay<[IsNamed<["hw.module", "hw.module.extern", "hw.module.generated"]>]> {
  let traits = [RustSyntax<"ods_ports::circt::module">, RustArgumentNames<"ods_ports::circt::module::name_arguments">];
}
def : SyntaxOf<"hw.instance", [{
  $instanceName (`sym` $inner_sym^)? $moduleName `` custom<Parameters>($parameters)
  `(` each(keyword($argNames) `` `:` $inputs `` `:` type($inputs)) `)`
  `->` `(` each(keyword($resultNames) `` `:` type($results)) `)` attr-dict
}]>;
def : Overlay<[IsNamed<["hw.hierpath"]>]> { let traits = [RustSyntax<"ods_ports::circt::path">]; }

def : SyntaxOf<"hw.constant", "$value attr-dict"> { let traits = [AllTypesMatch<["value", "result"]>]; }
def : SyntaxOf<"hw.enum.constant", "custom<EnumField>($field, type($result)) attr-dict">;
def : SyntaxOf<"hw.array_create", "$inputs attr-dict `:` custom<ArrayOf>(ref($inputs), type($inputs), type($result))">;
def : SyntaxOf<"hw.struct_create",
    "` ` `(` $input `)` attr-dict `:` type($result) `` custom<FieldTypes>(ref(type($result)), type($input))">;
def : SyntaxOf<"hw.struct_explode",
    "$input attr-dict `:` type($input) `` custom<FieldTypes>(ref(type($input)), type($result))">;
def : Overlay<[IsNamed<["hw.struct_extract", "hw.struct_inject", "hw.union_extract"]>]> {
  let traits = [RustSyntax<"ods_ports::circt::field_access">];
}
def : TraitsOf<"hw.union_create", [RustSyntax<"ods_ports::circt::union_create">]>;

def : SyntaxOf<"comb.concat", "$inputs attr-dict `:` type($inputs)"> {
  let traits = [RustInference<"ods_ports::circt::concatenation">];
}

def : TraitsOf<"seq.firreg", [RustSyntax<"ods_ports::circt::register">]>;
def : SyntaxOf<"seq.read", [{
  $memory `[` $addresses `]` (`rden` $rdEn^)? attr-dict `:` qualified(type($memory))
  `` custom<AddressTypes>(ref(type($memory)), type($addresses))
}]> {
  let traits = [TypesMatchWith<"the data has the memory's element type", "memory", "readData",
                               "::llvm::cast<::circt::seq::HLMemType>($_self).getElementType()">];
}
def : SyntaxOf<"seq.write", [{
  $memory `[` $addresses `]` $inData `wren` $wrEn attr-dict `:` qualified(type($memory))
  `` custom<AddressTypes>(ref(type($memory)), type($addresses))
}]>;
def : Overlay<[IsNamed<["hw.wire", "seq.firreg", "seq.compreg*", "seq.shiftreg", "seq.firmem"]>]> { let traits = [NamedResult]; }
