// A dialect from elsewhere, all of whose syntax is in C++. `KilnOverlay.td` gives it that.

include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Kiln_Dialect : Dialect { let name = "kiln"; let cppNamespace = "::kiln"; }

def Kiln_Rack : TypeDef<Kiln_Dialect, "Rack"> {
  let mnemonic = "rack";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shelves, "Type":$load);
  let hasCustomAssemblyFormat = 1;
}
def Kiln_Pot : TypeDef<Kiln_Dialect, "Pot"> { let mnemonic = "pot"; }

def Kiln_Number : Type<CPred<"kiln::type_isa<IntegerType>($_self) && kiln::type_cast<IntegerType>($_self).getWidth() > 1">, "number">;
def Kiln_Even : NativeOpTrait<"Even"> { let cppNamespace = "::kiln"; }

class Kiln_Op<string name, dag ins, dag outs, list<Trait> traits = []> : Op<Kiln_Dialect, name, traits> {
  let arguments = ins;
  let results = outs;
}
class Kiln_Custom<string name, dag ins, dag outs, list<Trait> traits = []> : Kiln_Op<name, ins, outs, traits> {
  let hasCustomAssemblyFormat = 1;
}

def Kiln_MixOp : Kiln_Custom<"mix", (ins Kiln_Number:$a, AnyType:$b), (outs AnyType:$result), [Kiln_Even]>;
def Kiln_CoolOp : Kiln_Custom<"cool", (ins AnyType:$a), (outs)>;
def Kiln_HeatOp : Kiln_Custom<"heat", (ins I64Attr:$degrees), (outs AnyType:$result)>;
def Kiln_GlazeOp : Kiln_Custom<"glaze", (ins StrAttr:$sym_name, TypeAttr:$function_type), (outs), [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}

def Kiln_TurnOp : Kiln_Op<"turn", (ins AnyType:$a), (outs AnyType:$result)> {
  let assemblyFormat = "$a attr-dict `:` custom<Types>(type($a), type($result))";
}
def Kiln_JoinOp : Kiln_Op<"join", (ins AnyType:$a, AnyType:$b), (outs AnyType:$result)> {
  let assemblyFormat = "$a `,` $b attr-dict `:` custom<Types>(type($a), type($b), type($result))";
}
def Kiln_FireOp : Kiln_Op<"fire", (ins StrAttr:$oven, Optional<I32>:$minutes, DenseI64ArrayAttr:$from,
                                       DenseI64ArrayAttr:$to, DenseI64ArrayAttr:$by), (outs), [NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = [{
    custom<Oven>($oven) (custom<Duration>($minutes)^)? custom<Steps>($from, $to, $by) attr-dict custom<Body>($body)
  }];
}

def Kiln_ShelfOp : Kiln_Op<"shelf", (ins OptionalAttr<StrAttr>:$sym_visibility, SymbolNameAttr:$sym_name, TypeAttr:$kind,
                                         OptionalAttr<AnyAttr>:$load, I64Attr:$height), (outs)> {
  let assemblyFormat = [{
    custom<Access>($sym_visibility) $sym_name attr-dict custom<Load>($kind, $load) custom<Usual>($height, "1 : i64")
  }];
}

def Kiln_OpenOp : Kiln_Op<"open", (ins), (outs Variadic<AnyType>:$pots)> {
  let assemblyFormat = "attr-dict custom<Yield>(type($pots))";
}

def Kiln_PairOp : Kiln_Op<"pair", (ins I64Attr:$a, I64Attr:$b), (outs)> {
  let assemblyFormat = "custom<Digits>($a, $b) attr-dict";
}
def Kiln_TripleOp : Kiln_Op<"triple", (ins I64Attr:$a, I64Attr:$b, I64Attr:$c), (outs)> {
  let assemblyFormat = "custom<Digits>($a, $b, $c) attr-dict";
}
def Kiln_CrackOp : Kiln_Custom<"crack", (ins), (outs)>;
