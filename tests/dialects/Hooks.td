// What definitions leave to Rust, and the Rust that they hold themselves.

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Hooks_Dialect : Dialect {
  let name = "hooks";
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
}

class Hooks_Op<string mnemonic, list<Trait> traits = []> : Op<Hooks_Dialect, mnemonic, traits>;

def Hooks_NumberOp : Hooks_Op<"number", [
    ConstantLike, Pure, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$result);
  let hasCustomAssemblyFormat = 1;
  let hasFolder = 1;
  let hasVerifier = 1;

  let builders = [
    OpBuilder<(ins "bool":$flag), [{ build($_builder, $_state, flag ? 1 : 0); }]>,
    RustBuilder<"from_flag", (ins "bool":$flag), "Self::build(flag.into())">
  ];
  let extraClassDeclaration = [{ bool isZero() { return getValue() == 0; } }];
  DerivedAttr digits = DerivedAttr<"unsigned", [{ return countDigits(getValue()); }]>;
}

def Hooks_PairOp : Hooks_Op<"pair", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let arguments = (ins AnyType:$first, AnyType:$second);
  let results = (outs AnyTuple:$pair);
  let builders = [RustBuilder<"build", (ins "[Value; 2]":$both), "Self::build_parts(both[0], both[1])">];
}

def Hooks_RepeatOp : Hooks_Op<"repeat", [
    NoTerminator, DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let regions = (region SizedRegion<1>:$body);
  let hasRegionVerifier = 1;
}

def Hooks_PeekOp : Hooks_Op<"peek", [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, DeclareOpInterfaceMethods<ConditionallySpeculatable>,
    DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$target, UnitAttr:$cached);
}

def Hooks_Unlabelled : NativeOpTrait<"Unlabelled"> { let cppNamespace = "::hooks"; }

def Hooks_SmallInteger : Type<CPred<"isSmall($_self)">, "small integer">;

def Hooks_SipOp : Hooks_Op<"sip", [Hooks_Unlabelled]> {
  let arguments = (ins Hooks_SmallInteger:$amount);
}

class Hooks_RelayOp<string mnemonic> : Hooks_Op<mnemonic, [
    RustSyntax<"super::relay">, RustVerifier<"super::relay::verify">, RustInference<"super::relay::infer">,
    RustFolder<"super::relay::fold">, RustResultNames<"super::relay::names">,
    RustItems<"/// The length of the op's name.\npub const LENGTH: usize = " # !size(mnemonic) # ";">]> {
  let arguments = (ins AnyType:$input);
  let results = (outs AnyType:$output);
}

def Hooks_EchoOp : Hooks_RelayOp<"echo">;
def Hooks_MirrorOp : Hooks_RelayOp<"mirror">;
