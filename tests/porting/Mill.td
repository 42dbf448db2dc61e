include "mlir/IR/OpBase.td"

def Mill_Dialect : Dialect {
  let name = "mill";
  let cppNamespace = "::mill";
}

def Mill_Sack : TypeDef<Mill_Dialect, "Sack"> {
  let mnemonic = "sack";
  let parameters = (ins "unsigned":$kilos);
  let hasCustomAssemblyFormat = 1;
}

def Mill_Stone : Type<CPred<"mill::isHard($_self)">, "hard type">;
def Mill_Sieve : Type<CPred<"isa<MeshType>($_self) && mill::holes($_self) >= 4">, "sieve">;

def Mill_GrindOp : Op<Mill_Dialect, "grind"> {
  let arguments = (ins Mill_Sack:$grain, Mill_Stone:$stone, Optional<Mill_Sieve>:$sieve);
  let results = (outs Mill_Sack:$flour);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
  let hasVerifier = 1;
}
