// The types of MLIR's quant dialect, which its own files do not define.

include "ods/Overlay.td"

def Quant_Dialect : Dialect, SuppliedDialect {
  let name = "quant";
  let cppNamespace = "::mlir::quant";
  let summary = "Types of quantized numbers";
}

let dialects = ["quant"] in
foreach name = ["Uniform", "Any", "Calibrated"] in
  def : RustDirective<name, "ods_ports::quant">;

def Quant_Storage : RustParameter<"ods_ports::quant::Storage", "how a number is stored", "", 1>;

class Quant_Type<string name, string word, dag held, string body>
    : TypeDef<Quant_Dialect, name, [ParametersByName]> {
  let mnemonic = word;
  let parameters = held;
  let assemblyFormat = "`<` custom<" # name # ">(" # body # ") `>`";
}

def : Quant_Type<"Uniform", "uniform",
    (ins Quant_Storage:$storage, "Type":$expressed,
         RustParameter<"ods_ports::quant::Granularity", "what each scale is for">:$granularity,
         ArrayRefParameter<"double">:$scales, ArrayRefParameter<"int64_t">:$zeroPoints),
    "$storage, $expressed, $granularity, $scales, $zeroPoints"> {
  let summary = "A stored number `n` stands for `(n - zero point) * scale`";
}

def : Quant_Type<"Any", "any", (ins Quant_Storage:$storage, OptionalParameter<"Type">:$expressed),
                 "$storage, $expressed"> {
  let summary = "A quantized number whose scale is not chosen yet";
}

def : Quant_Type<"Calibrated", "calibrated", (ins "Type":$expressed, "double":$least, "double":$most),
                 "$expressed, $least, $most"> {
  let summary = "A float that has been seen to lie in a range";
}

// The classes that C++ has for them.

class Uniform<string name, string test>
    : RustClass<"::mlir::quant::" # name, RustPred<"ods_ports::quant::" # test # "($_self, $_ctx)">>;

def : Uniform<"UniformQuantizedType", "is_per_tensor">;
def : Uniform<"UniformQuantizedPerAxisType", "is_per_axis">;
def : Uniform<"UniformQuantizedSubChannelType", "is_per_block">;

foreach name = ["UniformQuantizedType", "UniformQuantizedPerAxisType", "UniformQuantizedSubChannelType",
                "AnyQuantizedType", "QuantizedType"] in {
  defvar self = ["::mlir::quant::" # name];
  def : RustFunction<"getStorageType", "Type", self, "ods_ports::quant::storage_type($0, $_ctx)?">;
  def : RustFunction<"getStorageTypeIntegralWidth", "int", self, "ods_ports::quant::storage_width($0, $_ctx)?">;
  def : RustFunction<"isSigned", "bool", self, "ods_ports::quant::is_signed($0, $_ctx)?">;
}
