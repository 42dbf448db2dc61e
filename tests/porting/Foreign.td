// Two dialects in one file, in the ways of projects that are written for C++.

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Yard_Dialect : Dialect {
  let name = "yard";
  let cppNamespace = "::mlir::yard";
}

def Yard_Wood : I32EnumAttr<"Wood", "wood", [I32EnumAttrCase<"Oak", 0>, I32EnumAttrCase<"Ash", 1>]> {
  let cppNamespace = "::mlir::yard";
  let genSpecializedAttr = 0;
}
def Yard_WoodAttr : EnumAttr<Yard_Dialect, Yard_Wood, "wood">;

def Yard_Plank : TypeDef<Yard_Dialect, "Plank"> {
  let mnemonic = "plank";
  let parameters = (ins "unsigned":$length, EnumParameter<Yard_Wood>:$wood);
  let assemblyFormat = "`<` $length `,` $wood `>`";
}

def Dock_Dialect : Dialect {
  let name = "dock";
  let cppNamespace = "::mlir::dock";
}

class Dock_Op<string mnemonic, list<Trait> traits = []> : Op<Dock_Dialect, mnemonic, traits>;

// These have the names of classes of MLIR's.
def Dock_Tuple : TypeDef<Dock_Dialect, "Tuple"> { let mnemonic = "tuple"; }
def Dock_Type : I32EnumAttr<"Type", "type", [I32EnumAttrCase<"Ketch", 0>]> {
  let cppNamespace = "::mlir::dock";
}

def Dock_ModuleOp : Dock_Op<"module", [HasParent<"mlir::ModuleOp">]>;

def Dock_SawOp : Dock_Op<"saw"> {
  let arguments = (ins
    Type<CPred<"cast<yard::PlankType>($_self).getLength() > 2">, "long plank", "yard::PlankType">:$plank,
    Type<CPred<"cast<::mlir::TupleType>($_self).size() == 1">, "single">:$blade,
    DefaultValuedAttr<Yard_WoodAttr, "yard::Wood::Ash">:$wood);
  let assemblyFormat = "$plank `,` $blade (`as` $wood^)? attr-dict `:` type($plank) `,` type($blade)";
}

// Ops whose custom form leaves out a type that only C++ can work out.

def Dock_UnloadOp : Dock_Op<"unload", [
    TypesMatchWith<"cargo", "ship", "cargo", "type_cast<ShipType>($_self).getCargo()">]> {
  let arguments = (ins AnyType:$ship);
  let results = (outs AnyType:$cargo);
  let assemblyFormat = "$ship attr-dict `:` type($ship)";
}
def Dock_WeighOp : Dock_Op<"weigh", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType:$weight);
  let assemblyFormat = "attr-dict";
}
def Dock_Rope : Type<CPred<"isa<RopeType>($_self)">>, BuildableType<"$_builder.getType<RopeType>()">;
def Dock_MoorOp : Dock_Op<"moor"> {
  let arguments = (ins Dock_Rope:$rope);
  let assemblyFormat = "$rope attr-dict";
}
// The tests write this hook.
def Dock_TowOp : Dock_Op<"tow", [TypesMatchWith<"tug", "ship", "tug", "tugFor($_self)">]> {
  let arguments = (ins AnyType:$ship, AnyType:$tug);
  let assemblyFormat = "$ship `by` $tug attr-dict `:` type($ship)";
}

def Dock_Tonnage : AttrDef<Dock_Dialect, "Tonnage", [TypedAttrInterface]> {
  let mnemonic = "tonnage";
  let parameters = (ins "::llvm::APInt":$tons);
  let hasCustomAssemblyFormat = 1;
}

def Dock_Berth : AttrDef<Dock_Dialect, "Berth"> {
  let mnemonic = "berth";
  let parameters = (ins
    DefaultValuedParameter<"::mlir::BoolAttr", "BoolAttr::get($_ctxt, true)">:$wet,
    "::dock::Bearing":$bearing);
  let assemblyFormat = "`<` struct(params) `>`";
}

def Dock_Route : AttrDef<Dock_Dialect, "Route"> {
  let mnemonic = "route";
  let parameters = (ins ArrayRefParameter<"::dock::Bearing">:$legs);
  let assemblyFormat = "`<` `[` $legs `]` `>`";
}

def Dock_Crane : OpInterface<"Crane"> {
  let cppNamespace = "::mlir::dock";
  let methods = [InterfaceMethod<"", "::mlir::ValueRange", "lift", (ins "::mlir::OpBuilder &":$builder)>,
                 InterfaceMethod<"", "::llvm::SmallVector<::mlir::Value>", "loads", (ins "::mlir::OpResult":$hook)>];
}

def Dock_Buoy : LocationAttrDef<Dock_Dialect, "Buoy"> {
  let mnemonic = "buoy";
  let parameters = (ins "unsigned":$number);
  let assemblyFormat = "`<` $number `>`";
}

def Dock_ChartOp : Dock_Op<"chart"> {
  let arguments = (ins
    OptionalAttr<IndexAttr>:$page, OptionalAttr<DenseI32ArrayAttr>:$depths, OptionalAttr<Yard_WoodAttr>:$frame,
    OptionalAttr<LocationAttr>:$origin, OptionalAttr<AnyIntElementsAttr>:$soundings);
  let assemblyFormat = "prop-dict attr-dict";
}

// Hand-written syntax that has no brackets of its own.

def Dock_Flag : AttrDef<Dock_Dialect, "Flag"> {
  let mnemonic = "flag";
  let parameters = (ins "unsigned":$code);
  let hasCustomAssemblyFormat = 1;
}
def Dock_Signal : AttrDef<Dock_Dialect, "Signal"> {
  let mnemonic = "signal";
  let parameters = (ins ArrayRefParameter<"FlagAttr">:$flags, "FlagAttr":$last, "unsigned":$mast);
  let assemblyFormat = "`<` `[` $flags `]` $last `on` $mast `>`";
}
def Dock_HoistOp : Dock_Op<"hoist"> {
  let arguments = (ins Dock_Flag:$flag);
  let assemblyFormat = "$flag attr-dict";
}

// What `mlir-tblgen` accepts, and only an import tolerates.

def Dock_Tide : I32EnumAttr<"Tide", "tide", [I32EnumAttrCase<"Low", 0>, I32EnumAttrCase<"Ebb", 0>]>;
def Dock_Nothing : I32EnumAttr<"Nothing", "nothing", []>;

def Dock_WaitOp : Dock_Op<"wait", [HasParent<"harbour::PortOp">]> {
  let arguments = (ins
    DefaultValuedAttr<Dock_Tide, "Tide::Ebb">:$tide,
    DefaultValuedAttr<Dock_Tide, "Tide::Neap">:$next,
    VariadicOfVariadic<I32, "missing">:$crews);
  let assemblyFormat = "`for` $crews attr-dict";
  let hasCustomAssemblyFormat = 1;
}

// Only a constraint names the dialect of this type.
def Dock_GaugeOp : Op<Dock_Dialect, "gauge"> {
  let results = (outs Type<CPred<"isa<::mlir::quant::QuantizedType>($_self)">, "quantized">:$weight);
}

// Syntax that is in C++, for all of an op or for a part.

def Dock_HailOp : Dock_Op<"hail"> { let hasCustomAssemblyFormat = 1; }
def Dock_SteerOp : Dock_Op<"steer"> {
  let arguments = (ins I32Attr:$course);
  let assemblyFormat = "custom<Compass>($course) attr-dict";
}
def Dock_SailOp : Dock_Op<"sail"> {
  let arguments = (ins I1:$flag, Variadic<I32>:$crew);
  let assemblyFormat = "$flag (custom<Crew>($crew)^)? attr-dict";
}
