// A dialect with a tensor, a buffer, a layout and a cast of its own, for bufferization to work with.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Depot_Dialect : Dialect {
  let name = "depot";
}

def Depot_LayoutAttr : AttrDef<Depot_Dialect, "Layout", [
    RustVtable<"&rt::MemRefLayoutMethods { affine_map: |_, ctx| rt::affine::AffineMap::identity(ctx, 1) }">]> {
  let summary = "the shelf on which a buffer of one dimension lies";
  let mnemonic = "layout";
  let parameters = (ins "unsigned":$shelf);
  let assemblyFormat = "`<` $shelf `>`";
}

def Depot_TensorType : TypeDef<Depot_Dialect, "Tensor"> {
  let summary = "a row of goods, as a value";
  let mnemonic = "tensor";
  let parameters = (ins "int64_t":$size);
  let assemblyFormat = "`<` $size `>`";
}

def Depot_BufferType : TypeDef<Depot_Dialect, "Buffer"> {
  let summary = "a place for a row of goods";
  let mnemonic = "buffer";
  let parameters = (ins "int64_t":$size, OptionalParameter<"::mlir::Attribute">:$layout);
  let assemblyFormat = "`<` $size (`,` $layout^)? `>`";
}

class Depot_Op<string mnemonic, string does> : Op<Depot_Dialect, mnemonic> {
  let summary = does;
}

def Depot_ReceiveOp : Depot_Op<"receive", "gives new goods, which will lie as the layout says"> {
  let arguments = (ins Depot_LayoutAttr:$layout);
  let results = (outs AnyType:$goods);
  let assemblyFormat = "$layout attr-dict `:` type($goods)";
}

def Depot_SortOp : Depot_Op<"sort", "sorts a buffer, or gives a sorted tensor"> {
  let arguments = (ins AnyType:$goods);
  let results = (outs Optional<AnyType>:$sorted);
  let assemblyFormat = "$goods attr-dict `:` type($goods) (`->` type($sorted)^)?";
}

def Depot_AllocOp : Depot_Op<"alloc", "makes a buffer"> {
  let arguments = (ins Variadic<Index>:$sizes);
  let results = (outs Res<AnyType, "", [MemAlloc]>:$buffer);
  let assemblyFormat = "`(` $sizes `)` attr-dict `:` type($buffer)";
}

def Depot_FreeOp : Depot_Op<"free", "frees a buffer"> {
  let arguments = (ins Arg<AnyType, "", [MemFree]>:$buffer);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
}

def Depot_CopyOp : Depot_Op<"copy", "copies one buffer into another"> {
  let arguments = (ins Arg<AnyType, "", [MemRead]>:$source, Arg<AnyType, "", [MemWrite]>:$target);
  let assemblyFormat = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
}

def Depot_CastOp : Depot_Op<"cast", "gives a buffer under another type"> {
  let arguments = (ins AnyType:$source);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$source attr-dict `:` type($source) `to` type($result)";
}
