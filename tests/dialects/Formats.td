// One op, type or attribute for each feature of `assemblyFormat`.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Formats_Dialect : Dialect {
  let name = "formats";
  let cppNamespace = "::formats";
}

class FormatsOp<string mnemonic, dag inputs, string format, list<Trait> traits = []>
    : Op<Formats_Dialect, mnemonic, traits> {
  let arguments = inputs;
  let assemblyFormat = format;
}

class FormatsAttr<string name, string word, dag inputs, string format>
    : AttrDef<Formats_Dialect, name> {
  let mnemonic = word;
  let parameters = inputs;
  let assemblyFormat = format;
}

// Enums.

let cppNamespace = "::formats" in {
  def Side : I32EnumAttr<"Side", "a side", [
    I32EnumAttrCase<"Left", 0, "left">,
    I32EnumAttrCase<"Right", 1, "right">,
    I32EnumAttrCase<"Both", 2, "2 sides">
  ]>;
  def Access : I32BitEnumAttr<"Access", "kinds of access", [
    I32BitEnumAttrCaseNone<"None">,
    I32BitEnumAttrCaseBit<"Read", 0>,
    I32BitEnumAttrCaseBit<"Write", 1>
  ]>;
  def Pace : I32Enum<"Pace", "a pace", [I32EnumCase<"Slow", 0, "slow">, I32EnumCase<"Fast", 1, "fast">]>;
  def Trim : I32BitEnum<"Trim", "edges to trim", [
    I32BitEnumCaseBit<"Top", 0, "top">,
    I32BitEnumCaseBit<"Bottom", 1, "bottom">
  ]> { let separator = ", "; }
}

def PaceAttr : EnumAttr<Formats_Dialect, Pace, "pace"> { let assemblyFormat = "`<` $value `>`"; }
def TrimAttr : EnumAttr<Formats_Dialect, Trim, "trim">;

// Types and attributes.

def BoxType : TypeDef<Formats_Dialect, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $content (`x` $count^)? `>`";
}

def PlainAttr : FormatsAttr<"Plain", "plain",
    (ins "int8_t":$small, "bool":$flag, "double":$ratio, StringRefParameter<>:$text,
         "::mlir::AffineMap":$map, APFloatParameter<"">:$exact),
    "`<` $small $flag $ratio $text `by` $map $exact `>`">;
def NestedAttr : FormatsAttr<"Nested", "nested",
    (ins BoxType:$short, BoxType:$long, "::mlir::StringAttr":$name, "::mlir::IntegerType":$width,
         EnumParameter<Side>:$side),
    "`<` $short `,` qualified($long) `,` $name `:` $width `,` $side `>`">;
def ListedAttr : FormatsAttr<"Listed", "listed",
    (ins OptionalParameter<"::mlir::StringAttr">:$name, "int":$size, OptionalParameter<"::mlir::Type">:$kind),
    "`<` params `>`">;
def SparseAttr : FormatsAttr<"Sparse", "sparse",
    (ins OptionalParameter<"std::optional<int>">:$size, StringRefParameter<"", "\"none\"">:$name,
         DefaultValuedParameter<"bool", "false">:$flag),
    "(`<` params^ `>`)?">;
def KeyedAttr : FormatsAttr<"Keyed", "keyed",
    (ins DefaultValuedParameter<"float", "0.5">:$scale, ArrayRefParameter<"int64_t">:$sizes,
         "Trim":$trim, OptionalArrayRefParameter<"::mlir::Type">:$kinds, "unsigned":$mask),
    "`<` struct($scale, $sizes, $trim, $kinds, custom<Hex>($mask)) `>`">;
def PairedAttr : FormatsAttr<"Paired", "paired",
    (ins OptionalParameter<"::mlir::StringAttr">:$first, OptionalParameter<"::mlir::TypeAttr">:$second),
    "`<` (`(` $first^ `,` $second `)`):(`nothing`)? `>`">;
def MeasureAttr : AttrDef<Formats_Dialect, "Measure", [TypedAttrInterface]> {
  let mnemonic = "measure";
  let parameters = (ins "int":$amount, AttributeSelfTypeParameter<"">:$type);
  let assemblyFormat = "`<` $amount `>`";
}

def HoldOp : FormatsOp<"hold", (ins AnyAttr:$item), "$item attr-dict">;

// Literals and spacing.

def SpacingOp : FormatsOp<"spacing", (ins I32:$a, I32:$b),
    [{`(` $a `)` `->` `[` `]` `<` `>` `{` `}` `=` `?` `+` `-` `*` `...` `,` `` `word` ` ` `(` `\n` $b `)` attr-dict}]>;

// Operands and their types.

def ValuesOp : FormatsOp<"values", (ins AnyType:$one, Optional<AnyType>:$maybe, Variadic<Index>:$many),
    "$one `[` $many `]` (`or` $maybe^ `:` type($maybe))? attr-dict `:` type($one)", [AttrSizedOperandSegments]>;
def ListsOp : FormatsOp<"lists", (ins VariadicOfVariadic<AnyType, "sizes">:$lists, DenseI32ArrayAttr:$sizes),
    "($lists^ `:` type($lists))? attr-dict">;
def AllOp : FormatsOp<"all", (ins Variadic<AnyType>:$left, Variadic<AnyType>:$right),
    "operands attr-dict `:` functional-type(operands, results)", [AttrSizedOperandSegments]> {
  let results = (outs Variadic<AnyType>:$outputs);
}
def CallOp : FormatsOp<"call", (ins AnyType:$callee, Variadic<AnyType>:$inputs),
    "$callee `(` $inputs `)` attr-dict `:` type($callee) `,` functional-type($inputs, $output)"> {
  let results = (outs Optional<AnyType>:$output);
}
def BuiltOp : FormatsOp<"built", (ins I32:$first, Variadic<Index>:$rest), "operands attr-dict"> {
  let results = (outs I1:$output);
}
def SameOp : FormatsOp<"same", (ins Variadic<AnyType>:$inputs), "$inputs attr-dict `:` type($output)",
    [SameOperandsAndResultType]> {
  let results = (outs AnyType:$output);
}
def FollowOp : FormatsOp<"follow", (ins AnyVectorOfNonZeroRank:$vector, Optional<AnyType>:$element),
    "$vector (`,` $element^)? attr-dict `:` type($vector)",
    [OptionalTypesMatchWith<"it is an element", "vector", "element",
                            "::llvm::cast<::mlir::VectorType>($_self).getElementType()">,
     AllTypesMatch<["vector", "output"]>]> {
  let results = (outs AnyType:$output);
}
def ConstantOp : FormatsOp<"constant", (ins TypedAttrInterface:$value), "attr-dict $value",
    [AllTypesMatch<["value", "output"]>]> {
  let results = (outs AnyType:$output);
}
def SplitOp : FormatsOp<"split", (ins), "attr-dict `:` `(` type($left) `)` `,` type($right)",
    [AttrSizedResultSegments]> {
  let results = (outs Variadic<AnyType>:$left, Optional<AnyType>:$right);
}
def UnboxOp : FormatsOp<"unbox", (ins BoxType:$short, BoxType:$long),
    "$short `,` $long attr-dict `:` type($short) `,` qualified(type($long))">;

// Attributes and properties.

def AttrsOp : FormatsOp<"attrs",
    (ins SymbolNameAttr:$name, I8Attr:$small, F32Attr:$ratio, StrAttr:$text, FlatSymbolRefAttr:$target,
         TypeAttr:$kind, DenseI64ArrayAttr:$sizes, APIntAttr:$wide, AffineMapAttr:$map),
    "$name $small $ratio $text $target $kind $sizes $wide `by` $map attr-dict">;
def EnumsOp : FormatsOp<"enums",
    (ins Side:$side, OptionalAttr<Access>:$access, DefaultValuedAttr<PaceAttr, "Pace::Slow">:$pace),
    "$side ($access^)? (`pace` `` $pace^)? attr-dict">;
def FlagsOp : FormatsOp<"flags", (ins UnitAttr:$loud, UnitAttr:$quiet, DefaultValuedAttr<I32Attr, "3">:$unnamed),
    "(`loud` $loud^)? (`usual`):(`quiet` $quiet^)? attr-dict-with-keyword">;
def StrayOp : FormatsOp<"stray", (ins OptionalAttr<I32Attr>:$low, OptionalAttr<I32Attr>:$high),
    "(`from` $low^ `[` $high `]`)? attr-dict">;
def TypedOp : FormatsOp<"typed", (ins MeasureAttr:$measure, TypedAttrInterface:$value, AnyType:$input),
    "$input $measure `,` $value `:` type($input) attr-dict">;
def PropsOp : FormatsOp<"props",
    (ins I64Prop:$count, StringProp:$text, BoolProp:$flag, IntArrayProp<I32Prop>:$sizes,
         ArrayProp<StringProp>:$names, OptionalProp<I64Prop>:$limit, UnitProp:$marked, EnumProp<Pace>:$pace,
         NamedEnumProp<Trim, "trim">:$trim, DefaultValuedProp<I32Prop, "7">:$hidden, OptionalAttr<I32Attr>:$other),
    "$count $text $flag $sizes $names $limit (`marked` $marked^)? $pace $trim prop-dict attr-dict">;
def ClausesOp : FormatsOp<"clauses",
    (ins Variadic<AnyType>:$shared, Optional<I32>:$limit, UnitAttr:$eager, OptionalAttr<StrAttr>:$name),
    [{oilist(`shared` `(` $shared `:` type($shared) `)` | `limit` $limit | `eager` $eager | `name` `=` $name)
      attr-dict}], [AttrSizedOperandSegments]>;
def PartedOp : FormatsOp<"parted",
    (ins Optional<I32>:$limit, UnitAttr:$eager, OptionalAttr<I32Attr>:$low, OptionalAttr<I32Attr>:$high, I32:$last),
    [{`[` oilist<`and`>(`low` $low | `high` $high) `]` oilist<`,`>(`limit` `=` $limit | `eager` $eager)
      `,` $last attr-dict}]>;

def BareOp : FormatsOp<"bare", (ins PaceAttr:$pace, OptionalAttr<TrimAttr>:$trim, I32:$last),
    "enum($pace) (`trim` enum($trim)^)? `,` $last attr-dict">;

// Regions and successors.

def EndOp : FormatsOp<"end", (ins Variadic<AnyType>:$values), "attr-dict ($values^ `:` type($values))?",
    [Terminator]>;
def BranchesOp : FormatsOp<"branches", (ins), "$first (`else` $second^)? (`cases` $cases^)? attr-dict",
    [SingleBlockImplicitTerminator<"EndOp">]> {
  let regions = (region AnyRegion:$first, AnyRegion:$second, VariadicRegion<AnyRegion>:$cases);
}
def ScopesOp : FormatsOp<"scopes", (ins), "attr-dict-with-keyword regions", [NoTerminator]> {
  let regions = (region VariadicRegion<AnyRegion>:$scopes);
}
def JumpOp : FormatsOp<"jump", (ins), "$first (`or` $others^)? attr-dict", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$others);
}
def ForkOp : FormatsOp<"fork", (ins), "successors attr-dict", [Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$targets);
}

// Custom directives.

def IndicesOp : FormatsOp<"indices",
    (ins Variadic<Index>:$offsets, DenseI64ArrayAttr:$static_offsets, Variadic<AnyType>:$sizes,
         DenseI64ArrayAttr:$static_sizes, DenseBoolArrayAttr:$scalable, DenseI64ArrayAttr:$shape),
    [{custom<DynamicIndexList>($offsets, $static_offsets, "{}", "::mlir::AsmParser::Delimiter::Paren")
      custom<DynamicIndexList>($sizes, $static_sizes, $scalable, type($sizes))
      `shape` custom<DimensionList>($shape) attr-dict}], [AttrSizedOperandSegments]>;
def HookedOp : FormatsOp<"hooked", (ins Variadic<AnyType>:$inputs, OptionalAttr<I64Attr>:$mask),
    [{$inputs custom<OneType>(type($inputs), ref($inputs), "\"of\"") (custom<Hex>($mask)^ `masked`)?
      custom<Notes>(attr-dict)}]>;

// Choices that take more than one token.

def MiddleOp : FormatsOp<"middle", (ins I32:$first, Variadic<I32>:$middle, I32:$last),
    "$first (`,` $middle^)? `,` $last attr-dict">;
def TrailingOp : FormatsOp<"trailing", (ins Variadic<I32>:$values, OptionalAttr<StrAttr>:$text, UnitAttr:$flag),
    "$values ($text^)? (`return` $flag^)? attr-dict">;
def CountedOp : FormatsOp<"counted", (ins Variadic<AnyType>:$left, Variadic<AnyType>:$right),
    "`(` $left `)` `[` $right `]` attr-dict `:` type($left) `,` type($right)", [AttrSizedOperandSegments]>;
def FarOp : FormatsOp<"far", (ins Variadic<I32>:$before, Variadic<I32>:$after),
    "(`[` $before^ `]` `then`)? `[` $after `]` attr-dict", [AttrSizedOperandSegments]>;
def BracedOp : FormatsOp<"braced", (ins I32:$value, TrimAttr:$trim, I32:$other),
    "attr-dict `{` $value `}` $trim `,` $other">;
def EitherOp : FormatsOp<"either", (ins OptionalAttr<PaceAttr>:$pace, OptionalAttr<TrimAttr>:$trim),
    "`[` (qualified($pace)^)? (qualified($trim)^)? `]` attr-dict">;
def LateOp : FormatsOp<"late", (ins), "($body^)? attr-dict", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
def TightOp : FormatsOp<"tight", (ins TrimAttr:$trim, AnyType:$input, AnyAttrOf<[I8Attr, StrAttr]>:$value),
    "`` $trim `(` $input `)` attr-dict $value `:` type($input)">;
def GuardedOp : FormatsOp<"guarded", (ins Optional<I32>:$low, Optional<I32>:$high),
    "(`from` $low^ (`to` $high^)?)? attr-dict", [AttrSizedOperandSegments]> {
  let hasVerifier = 1;
}

// What the text could lose.

def MirrorOp : FormatsOp<"mirror", (ins Optional<AnyType>:$input), "$input attr-dict `:` type($input)",
    [AllTypesMatch<["input", "output"]>]> {
  let results = (outs AnyType:$output);
}
def EvenOp : FormatsOp<"even", (ins Variadic<I32>:$left, Variadic<I32>:$right),
    "`(` $left `)` `[` $right `]` attr-dict", [SameVariadicOperandSize]>;

// Lists that are written entry by entry, and the arguments of regions.

def RowsOp : FormatsOp<"rows", (ins StrArrayAttr:$names, Variadic<AnyType>:$values, OptionalAttr<I64ArrayAttr>:$weights),
    "`(` each(keyword($names) `=` $values `:` type($values)) `)` (`weights` each($weights)^)? attr-dict">;
def LoopOp : FormatsOp<"loop", (ins AnyType:$limit, Variadic<AnyType>:$starts), [{
  argument($body, type($limit)) `below` $limit `:` type($limit)
  (`with` each(argument($body, type($starts)) `=` $starts `:` type($starts))^)? attr-dict-with-keyword $body
}], [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
def ScopeOp : FormatsOp<"scope", (ins OptionalAttr<StrAttr>:$access), [{
  keyword($access, "open", "shut") argument($body, "index") `(` each(argument($body)) `)` attr-dict-with-keyword $body
}], [NoTerminator]> {
  let regions = (region AnyRegion:$body);
}
def GapsOp : FormatsOp<"gaps", (ins ArrayProp<OptionalProp<StringProp>>:$names), "$names attr-dict">;
