// Two ops of one name. Neither has custom syntax, so it is only a warning.

include "mlir/IR/OpBase.td"

def Twins_Dialect : Dialect { let name = "twins"; }

def Twins_NarrowOp : Op<Twins_Dialect, "twin"> {
  let results = (outs I8:$value);
}

def Twins_WideOp : Op<Twins_Dialect, "twin"> {
  let results = (outs I64:$value);
}
