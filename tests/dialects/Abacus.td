// A whole small language that the general passes have never seen.

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "ods/Promotion.td"
include "ods/Rules.td"

def Abacus : Dialect {
  let name = "abacus";
  let hasConstantMaterializer = 1;
}

class AbacusOp<string name, dag given, dag gives, list<Trait> traits, string format = ""> : Op<Abacus, name, traits> {
  let arguments = given;
  let results = gives;
  let assemblyFormat = !if(!empty(format), ?, format);
}

def RoutineOp : AbacusOp<"routine",
    (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type, OptionalAttr<StrAttr>:$sym_visibility),
    (outs), [FunctionOpInterface, IsolatedFromAbove], "$sym_name $function_type attr-dict-with-keyword $body"> {
  let regions = (region AnyRegion:$body);
}
def GiveOp : AbacusOp<"give", (ins I64:$value), (outs), [Pure, ReturnLike, Terminator], "$value attr-dict">;
def AskOp : AbacusOp<"ask", (ins FlatSymbolRefAttr:$callee, AnyInteger:$input), (outs I64:$output),
    [DeclareOpInterfaceMethods<CallOpInterface>], "$callee $input `:` type($input) attr-dict">;
def WidenOp : AbacusOp<"widen", (ins I8:$input), (outs I64:$output), [Pure], "$input attr-dict">;

def GoOp : AbacusOp<"go", (ins Variadic<I64>:$values), (outs), [Terminator,
    RustImpl<BranchOpInterface, "fn successor_operands(self, ir: &Ir, _: usize) -> std::ops::Range<usize> { self.operand_range(ir, 0) }">],
    "$to `(` $values `)` attr-dict"> {
  let successors = (successor AnySuccessor:$to);
}

def NumberOp : AbacusOp<"number", (ins I64Attr:$value), (outs I64:$output), [ConstantLike, GivesAttribute, Pure], "$value attr-dict">;
def SumOp : AbacusOp<"sum", (ins I64:$lhs, I64:$rhs), (outs I64:$output), [Pure, Commutative, Evaluates], "$lhs `,` $rhs attr-dict">;
def SumWithZero : Pat<(SumOp $x, (NumberOp 0)), (replaceWithValue $x)>, Canonical;

def RepeatOp : AbacusOp<"repeat", (ins I64:$times), (outs), [LoopLikeOpInterface, NoTerminator, SingleBlock], "$times $body attr-dict"> {
  let regions = (region SizedRegion<1>:$body);
}
def ShowOp : AbacusOp<"show", (ins I64:$value), (outs), [], "$value attr-dict">;

def CellOp : AbacusOp<"cell", (ins), (outs Index:$address), [DeclareOpInterfaceMethods<PromotableAllocation>], "attr-dict">;
def PutOp : AbacusOp<"put", (ins Index:$cell, I64:$value), (outs), [Stores<0, 1>], "$cell `,` $value attr-dict">;
def GetOp : AbacusOp<"get", (ins Index:$cell), (outs I64:$value), [Loads<0>], "$cell attr-dict">;
