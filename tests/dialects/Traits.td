// The standard traits.

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Traits_Dialect : Dialect { let name = "traits"; }

class Traits_Op<string mnemonic, list<Trait> traits = []> : Op<Traits_Dialect, mnemonic, traits>;

def Traits_ShelfOp : Traits_Op<"shelf", [
    IsolatedFromAbove, SymbolTable, NoRegionArguments, SingleBlockImplicitTerminator<"EndOp">,
    DefaultDialect<"traits">]> {
  let regions = (region AnyRegion:$books);
  let assemblyFormat = "attr-dict-with-keyword $books";
}

def Traits_EndOp : Traits_Op<"end", [Terminator, HasParent<"ShelfOp">]> {
  let assemblyFormat = "attr-dict";
}

def Traits_BookOp : Traits_Op<"book", [Symbol, ParentOneOf<["ShelfOp", "::mlir::ModuleOp"]>]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let assemblyFormat = "$sym_name attr-dict";
}

def Traits_PageOp : Traits_Op<"page", [HasAncestor<"ShelfOp">]>;

def Traits_CircuitOp : Traits_Op<"circuit", [GraphRegionNoTerminator]> {
  let regions = (region AnyRegion:$wires);
}

def Traits_MixOp : Traits_Op<"mix", [
    Pure, Commutative, AllElementTypesMatch<["left", "right"]>, ResultName<"blend">, Marker<"Paint">]> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs I32:$mixed);
}

def Traits_Cellar : Resource<"Cellar">;

def Traits_DecantOp : Traits_Op<"decant", [MemoryEffects<[MemWrite<Traits_Cellar>]>]> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$bottle);
  let results = (outs Res<AnyMemRef, "", [MemAlloc]>:$carafe);
}

def Traits_SplitOp : Traits_Op<"split", [
    PredOpTrait<"the whole is even", RustPred<"$whole.ty($_ir).bit_width($_ir)? % 2 == 0">>]> {
  let arguments = (ins AnyInteger:$whole);
  let results = (outs I8:$low, I8:$high);
}
