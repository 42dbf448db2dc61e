// A dialect whose hooks are skeletons here, and are left out in the tests of `ods-runtime`.

include "ods/Rust.td"

def Oven_Dialect : Dialect { let name = "oven"; }

def Timed : OpInterface<"Timed"> { let methods = [RustMethod<"minutes", "u32">]; }

def Oven_BakeOp : Op<Oven_Dialect, "bake", [DeclareOpInterfaceMethods<Timed>]> {
  let arguments = (ins Type<CPred<"isDough($_self)">, "dough">:$dough);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}
