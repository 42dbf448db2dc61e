// An op whose hand-written parser reads another op's name, or hands over to the generic parser.

include "mlir/IR/OpBase.td"

def Test_Dialect : Dialect { let name = "test"; }

def Test_ReturnOp : Op<Test_Dialect, "return", [Terminator]> {
  let arguments = (ins Variadic<AnyType>:$values);
}

def Test_PrettyPrintedRegionOp
    : Op<Test_Dialect, "pretty_printed_region", [SingleBlockImplicitTerminator<"ReturnOp">]> {
  let arguments = (ins AnyType:$left, AnyType:$right);
  let results = (outs AnyType:$result);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
