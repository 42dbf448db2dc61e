// The ub dialect.

include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Rust.td"

def Ub_Dialect : Dialect {
  let name = "ub";
  let summary = "values and places whose use is undefined behaviour";
  let hasConstantMaterializer = 1;
}

def Ub_PoisonAttrInterface : AttrInterface<"PoisonAttrInterface"> {
  let description = "Says which parts of a value are poison.";
}

def Ub_PoisonAttr : AttrDef<Ub_Dialect, "Poison", [Ub_PoisonAttrInterface, RustVtable<"super::POISON">]> {
  let summary = "the whole value is poison";
  let mnemonic = "poison";
}

def Ub_PoisonOp : Op<Ub_Dialect, "poison", [ConstantLike, GivesAttribute, Pure]> {
  let summary = "gives a value that taints whatever is computed from it";
  let arguments = (ins DefaultValuedAttr<Ub_PoisonAttrInterface, "PoisonAttr::get($_ctxt)">:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "attr-dict (`<` $value^ `>`)? `:` type($result)";
}

def Ub_UnreachableOp : Op<Ub_Dialect, "unreachable", [Terminator, Executes]> {
  let summary = "ends a block that control never gets to";
  let assemblyFormat = "attr-dict";
}
