include "Base.inc"

def Bad_StepOp : Bad_Op<"step">;

def Bad_ChildOp : Bad_Op<"child", [HasParent<"SetpOp">]>; // error
def Bad_TornOp : Bad_Op<"torn", [HasParent<"StepOp">, HasParent<"ChildOp">]>; // error

def Bad_LoopOp : Bad_Op<"loop", [SingleBlockImplicitTerminator<"StepOp">]> { // error
  let regions = (region AnyRegion:$body);
}

def Bad_TableOp : Bad_Op<"table", [SymbolTable]>; // error
def Bad_VoidOp : Bad_Op<"void", [ConstantLike]>; // error
def Bad_LaneOp : Bad_Op<"lane", [Vectorizable]>; // error
def Bad_MutableOp : Bad_Op<"mutable", [MutableType]>; // error
def Bad_KindOp : Bad_Op<"kind", [RegionKindInterface]>; // error

def Bad_NamedOp : Bad_Op<"named", [
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultName"]>]>; // error

def Bad_BranchOp : Bad_Op<"branch"> {
  let successors = (successor AnySuccessor:$next); // error
}

def Bad_TwoFormsOp : Bad_Op<"two_forms"> {
  let assemblyFormat = "attr-dict";
  let hasCustomAssemblyFormat = 1; // error
}
