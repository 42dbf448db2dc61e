// Adds to definitions from outside, without editing them. Give `ods-gen` a file of overlays beside
// the others. It names what it changes, and so need not include it.

#ifndef ODS_OVERLAY
#define ODS_OVERLAY

include "ods/Rust.td"

// A test of an op, a type or an attribute, as its own files define it.
class OverlayFilter;

// It has one of these names: "toy.add", "!toy.pair", "#toy.mode", or that of its record.
// A final `*` stands for any ending.
class IsNamed<list<string> anyOf> : OverlayFilter { list<string> names = anyOf; }

// Its record derives from this class.
class IsOfClass<string className> : OverlayFilter { string name = className; }

// It lists the trait or interface with this C++ name, which is given without its namespace.
class HasTraitNamed<string traitName> : OverlayFilter { string name = traitName; }

// It sets `hasCustomAssemblyFormat`, and has no `assemblyFormat`.
def HasCppSyntax : OverlayFilter;

// The op declares this many groups of operands, or of results.
class HasOperandCount<int groups> : OverlayFilter { int count = groups; }
class HasResultCount<int groups> : OverlayFilter { int count = groups; }

class Unless<OverlayFilter opposite> : OverlayFilter { OverlayFilter filter = opposite; }

// Changes every definition that passes all of `allOf`. Where two set one field, the later wins.
class Overlay<list<OverlayFilter> allOf> {
  list<OverlayFilter> filters = allOf;

  // Each of these that is set takes the place of the definition's own.
  string assemblyFormat = ?;
  string mnemonic = ?;
  dag parameters = ?;
  bit hasVerifier = ?;
  bit genVerifyDecl = ?;

  // These are added to its own.
  list<Trait> traits = [];
  // The C++ traits and interfaces whose checks `traits` makes, or that check nothing.
  list<string> checkedTraits = [];
}

class SyntaxOf<string name, string format> : Overlay<[IsNamed<[name]>]> {
  let assemblyFormat = format;
}

class TraitsOf<string name, list<Trait> more> : Overlay<[IsNamed<[name]>]> { let traits = more; }

// Gives a plain type to the parameters whose records pass all of `allOf`, and so its usual syntax in
// place of their C++ `parser` and `printer`.
class ParameterOverlay<list<OverlayFilter> allOf, string type, string default = ""> {
  list<OverlayFilter> filters = allOf;
  string cppType = type;
  string defaultValue = default;
}

// A second base class for the `Dialect` of a port that defines what the dialect's own files lack.
// It is generated whenever the port is used.
class SuppliedDialect;

// `custom<directive>(a, b)` stands for this piece of format, with `a` for `$0` and `b` for `$1`.
class FormatDirective<string directive, string piece> {
  string name = directive;
  string format = piece;
  // The dialects in whose formats it does; all if there are none.
  list<string> dialects = [];
}

// Stock syntax. Each class makes `custom<directive>` one of the runtime's.
class StockDirective<string directive, string stock> : RustDirective<directive, "rt::stock"> {
  let function = stock;
}

// (type($a), type($b), type($result)), with any number of operands: `i32` if all are that, and
// else `(i32, i8) -> i1`.
class TypeOrFunctionTypeDirective<string directive>
    : StockDirective<directive, "type_or_function_type"> { let takesList = 1; }

// The same for (ref($inputs), type($inputs), type($result)), where `$inputs` is variadic.
class VariadicTypeOrFunctionTypeDirective<string directive>
    : StockDirective<directive, "variadic_type_or_function_type">;

// ($name), a string attribute: `@name`.
class SymbolNameDirective<string directive> : StockDirective<directive, "symbol_name">;

// ($starts, $limits, $strides), dense arrays: `[0:4, 1:9:2]`.
class RangesDirective<string directive> : StockDirective<directive, "ranges">;

// ($sizes), a parameter that is a list of `int64_t`: `[2, ?, 4]`.
class DimensionsDirective<string directive> : StockDirective<directive, "dimensions">;

// ($sizes, $element), parameters: `2x?xf32`.
class ShapeDirective<string directive> : StockDirective<directive, "shape">;

// ($visibility), an optional string attribute: `private`.
class VisibilityDirective<string directive>
    : FormatDirective<directive, [{keyword($0, "public", "private", "nested")}]>;

// ($type, $value), a type attribute and an optional attribute: `: i32`, `= 1 : i32`, or
// `: i32 = 1 : i8` where the types differ.
class TypeOrValueDirective<string directive> : StockDirective<directive, "type_or_value">;

// Stock syntax that prints its own space, if it prints anything.
class OptionalStockDirective<string directive, string stock, string arguments>
    : StockDirective<directive, stock>, FormatDirective<directive, "`` custom<" # directive # ">(" # arguments # ")">;

// ($attribute, "text"): no text. The attribute is the one that the string spells.
class ImpliedDirective<string directive> : OptionalStockDirective<directive, "implied", "$0, $1">;

// (type($results)), variadic: `-> i32`, `-> (i32, i1)`, or no text for none.
class ArrowTypesDirective<string directive> : OptionalStockDirective<directive, "arrow_types", "$0">;

// ($name), a string attribute: `name "sum"`, or no text if the result is `%sum`.
class ResultNameDirective<string directive> : OptionalStockDirective<directive, "result_name", "$0">;

// ($body), a region: `(%a: i32, %b: f32) { .. }`.
class RegionWithArgumentsDirective<string directive>
    : StockDirective<directive, "region_with_arguments">;

// ($type, "toy") and ($types, "toy"), parameters: types, of which toy's own lack `!toy.`.
class ShortTypeDirective<string directive> : StockDirective<directive, "short_type">;
class ShortTypesDirective<string directive> : StockDirective<directive, "short_types">;

// The whole op is `attr-dict $value`, and the result has the type of that attribute. Without a
// value it is `attr-dict : type`.
def ConstantSyntax : RustSyntax<"rt::stock::constant">;

// The first result is printed by the name in the attribute `name`.
def NamedResult : RustResultNames<"rt::stock::name_result">;

// The whole op is written as `func.func` is.
def FunctionSyntax : RustSyntax<"rt::stock::function">;

#endif
