include "Base.inc"
include "mlir/IR/EnumAttr.td"

class Written<string name, dag inputs, string format, list<Trait> traits = []> : Bad_Op<name, traits> {
  let arguments = inputs;
  let assemblyFormat = format;
}

class WrittenAttr<string name, dag inputs, string format> : AttrDef<Bad_Dialect, name> {
  let mnemonic = !tolower(name);
  let parameters = inputs;
  let assemblyFormat = format;
}

def Sizes : WrittenAttr<"Sizes", (ins ArrayRefParameter<"int">:$sizes), "$sizes">;
defvar TwoInts = (ins DefaultValuedParameter<"int", "0">:$low, DefaultValuedParameter<"int", "0">:$high);

def Bad_ParamsAttr : WrittenAttr<"Params", TwoInts, "`<` params `>`">; // error
def Bad_ElseAttr : WrittenAttr<"Else", TwoInts, "`<` (`low` $low^):(`high` $high)? `>`">; // error
def Bad_FusedAttr : WrittenAttr<"Fused", (ins "int":$rows, "int":$columns),
    "`<` $rows `` `x` `` $columns `>`">; // error
def Bad_UnclosedAttr : WrittenAttr<"Unclosed", (ins "int":$size), "`<` $size">; // error
def Bad_HalfOpenAttr : WrittenAttr<"HalfOpen", TwoInts, "`<` $low (`,` $high^ `>`)?">; // error

def Bad_WordOp : Written<"word", (ins OptionalAttr<I32EnumAttr<"Way", "", [I32EnumAttrCase<"up", 0>]>>:$way, UnitAttr:$up),
    "($way^)? (`up` $up^)? attr-dict">; // error
def Bad_TwoListsOp : Written<"two_lists", (ins Variadic<I32>:$heads, Variadic<I32>:$tails),
    "$heads `,` $tails attr-dict", [AttrSizedOperandSegments]>; // error
def Bad_TwoOptionsOp : Written<"two_options", (ins Optional<I32>:$mask, Optional<I32>:$fill),
    "(`,` $mask^)? (`,` $fill^)? attr-dict", [AttrSizedOperandSegments]>; // error
def Bad_HiddenOp : Written<"hidden", (ins Optional<I32>:$low, Optional<I32>:$high),
    "(`from` $low^ `to` $high)? attr-dict", [AttrSizedOperandSegments]>; // error
def Bad_ColonOp : Written<"colon", (ins AnyAttr:$value, AnyType:$input),
    "$input $value attr-dict `:` type($input)">; // error
def Bad_DictionaryOp : Written<"dictionary", (ins DictionaryAttr:$options), "attr-dict $options">; // error
def Bad_MaybeDictionaryOp : Written<"maybe_dictionary", (ins OptionalAttr<DictionaryAttr>:$options),
    "($options^)? attr-dict">; // error
def Bad_LocationOp : Written<"location", (ins OptionalAttr<StrAttr>:$name),
    "attr-dict (`loc` `(` $name^ `)`)?">; // error
def Bad_SameKeywordOp : Written<"same_keyword", (ins UnitAttr:$first, UnitAttr:$second),
    "oilist(`flag` $first | `flag` $second) attr-dict">; // error
def Bad_OpenListOp : Written<"open_list", (ins Sizes:$sizes, I32Attr:$step),
    "$sizes `,` $step attr-dict">; // error
def Bad_BodyOp : Written<"body", (ins AnyType:$input, I32Attr:$size),
    "$input attr-dict `:` type($input) `<` $size `>`">; // error
def Bad_RegionOp : Written<"region", (ins), "attr-dict $body"> { // error
  let regions = (region AnyRegion:$body);
}
